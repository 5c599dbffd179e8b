//! Reads splat files into packed clouds.

mod detect;
mod dot_splat;
mod ply;
mod rows;
mod sog;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::SplatCloud;
use crate::error::{Error, Result, ensure, error};
use crate::jobs::{Job, Urgency};
use detect::Container;

/// The largest input file.
pub const MAX_FILE_BYTES: u64 = 4 << 30;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplatFormat {
    /// The PLY of 3D Gaussian splatting, binary or ASCII.
    Ply,
    /// 32 bytes a splat, with no header.
    Splat,
    /// SOG version 2, as an archive or a folder.
    Sog,
}

impl SplatFormat {
    /// The usual extension.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ply => "ply",
            Self::Splat => "splat",
            Self::Sog => "sog",
        }
    }
}

impl FromStr for SplatFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        [Self::Ply, Self::Splat, Self::Sog]
            .into_iter()
            .find(|format| format.as_str().eq_ignore_ascii_case(text))
            .ok_or_else(|| error!(InvalidArgument, "format must be ply, splat or sog, not {text:?}"))
    }
}

/// Where a splat file is.
#[derive(Clone, Debug)]
pub enum SplatSource {
    /// A file, or the folder of an unbundled SOG.
    Path(PathBuf),
    /// A whole file in memory.
    Bytes(Vec<u8>),
}

/// A decoded file.
#[derive(Debug)]
pub struct SplatFile {
    /// The format that it turned out to have.
    pub format: SplatFormat,
    /// Its splats, in the coordinates that it stores.
    pub cloud: SplatCloud,
}

impl SplatFile {
    /// Decodes `source` on the loading threads, and waits for it.
    ///
    /// The content decides the format. `hint` is needed only for a `.splat` file that lacks that extension.
    pub fn read(source: &SplatSource, hint: Option<SplatFormat>, job: &Job) -> Result<Self> {
        Urgency::Loading.pool()?.install(|| match source {
            SplatSource::Path(path) => Self::read_path(path, hint, job).map_err(|error| error.about(path.display())),
            SplatSource::Bytes(bytes) => Self::read_stream(Cursor::new(bytes), None, hint, job),
        })
    }

    fn read_path(path: &Path, hint: Option<SplatFormat>, job: &Job) -> Result<Self> {
        let path = if path.is_dir() { &path.join(sog::META_NAME) } else { path };
        // Opening a pipe would block the loading threads for good.
        ensure!(path.metadata()?.is_file(), Io, "it is not a regular file");
        let hint = hint.or_else(|| path.extension()?.to_str()?.parse().ok());
        Self::read_stream(BufReader::new(File::open(path)?), Some(path), hint, job)
    }

    fn read_stream(
        mut input: impl BufRead + Seek,
        path: Option<&Path>,
        hint: Option<SplatFormat>,
        job: &Job,
    ) -> Result<Self> {
        let length = input.seek(SeekFrom::End(0))?;
        ensure!(length <= MAX_FILE_BYTES, LimitExceeded, "it has {length} bytes, and the limit is 4 GiB");
        input.rewind()?;
        let mut start = Vec::new();
        input.by_ref().take(detect::BYTES_NEEDED).read_to_end(&mut start)?;
        input.rewind()?;

        let (format, builder) = match detect::container(&start, hint)? {
            Container::Ply => (SplatFormat::Ply, ply::read(input, length, job)?),
            Container::Headerless => (SplatFormat::Splat, dot_splat::read(input, &start, length, job)?),
            Container::Zip => (SplatFormat::Sog, sog::read_archive(input, job)?),
            Container::Json => (SplatFormat::Sog, sog::read_folder(input, path, job)?),
        };
        let cloud = builder.finish()?;
        job.advance_to(1.0)?;
        Ok(Self { format, cloud })
    }
}
