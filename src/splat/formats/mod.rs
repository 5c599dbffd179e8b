//! Reads and writes splat files.

mod detect;
mod dot_splat;
mod field;
mod gltf;
mod json;
pub(super) mod ply;
mod quaternion;
mod sog;
mod source;
pub(super) mod spz;
mod stream;

use std::path::Path;
use std::str::FromStr;

use super::builder::CloudBuilder;
use super::sink::{Contents, Sink};
use super::{SplatCloud, UpAxis};
use crate::error::{Error, Result, ensure, error};
use crate::jobs::{Job, Urgency};
use detect::Container;
use source::Input;
pub use source::{MAX_FILE_BYTES, SplatSource};
use stream::Opened;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplatFormat {
    /// The PLY of 3D Gaussian splatting, binary or ASCII, or of a point cloud.
    Ply,
    /// PlayCanvas's compressed PLY.
    CompressedPly,
    /// 32 bytes a splat, with no header.
    Splat,
    /// SPZ, versions 2 to 4.
    Spz,
    /// SOG, versions 1 to 3, as an archive or a folder.
    Sog,
    /// glTF with `KHR_gaussian_splatting`, as JSON.
    Gltf,
    /// The same as one binary file.
    Glb,
}

impl SplatFormat {
    /// The usual extension.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ply => "ply",
            Self::CompressedPly => "compressed.ply",
            Self::Splat => "splat",
            Self::Spz => "spz",
            Self::Sog => "sog",
            Self::Gltf => "gltf",
            Self::Glb => "glb",
        }
    }

    pub(super) fn of_extension(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

impl FromStr for SplatFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        [Self::Ply, Self::CompressedPly, Self::Splat, Self::Spz, Self::Sog, Self::Gltf, Self::Glb]
            .into_iter()
            .find(|format| format.as_str().eq_ignore_ascii_case(text))
            .ok_or_else(|| error!(InvalidArgument, "format must be ply, splat, spz, sog, gltf or glb, not {text:?}"))
    }
}

/// A decoded file.
#[derive(Debug)]
#[non_exhaustive]
pub struct SplatFile {
    /// The format that it turned out to have.
    pub format: SplatFormat,
    /// The axis that points up in it, by what it says or else by the custom of its format.
    pub up: UpAxis,
    /// Its splats, in the coordinates that it stores.
    pub cloud: SplatCloud,
}

impl SplatFile {
    /// Decodes `source` on the loading threads, and waits for it.
    ///
    /// The content decides the format. `hint` is needed only for a `.splat` file that lacks that extension.
    pub fn read(source: &SplatSource, hint: Option<SplatFormat>, job: &Job) -> Result<Self> {
        Urgency::Loading.pool()?.install(|| {
            let (format, up, cloud) = read_into(source, hint, job, CloudBuilder::new, CloudBuilder::finish)?;
            job.advance_to(1.0)?;
            Ok(Self { format, up, cloud })
        })
    }
}

/// Pours a file into the sink that `start` makes, and then calls `finish`.
pub(super) fn read_into<S: Sink, T>(
    source: &SplatSource,
    hint: Option<SplatFormat>,
    job: &Job,
    start: fn(Contents) -> Result<S>,
    finish: fn(S) -> Result<T>,
) -> Result<(SplatFormat, UpAxis, T)> {
    let read = || {
        let (format, opened) = open_source(source, hint, job)?;
        let (up, mut sink) = (opened.up, start(opened.contents)?);
        opened.pour(&mut sink, job)?;
        Ok((format, up, finish(sink)?))
    };
    read().map_err(|error: Error| match source {
        SplatSource::Path(path) => error.about(path.display()),
        SplatSource::Descriptor { name: Some(name), .. } => error.about(name),
        _ => error,
    })
}

fn open_source<'a>(source: &'a SplatSource, hint: Option<SplatFormat>, job: &Job) -> Result<(SplatFormat, Opened<'a>)> {
    job.ensure_wanted()?;
    match source {
        SplatSource::Bytes(bytes) => open(Input::borrowed(bytes), None, hint, job),
        SplatSource::Descriptor { file, offset, length, name } => {
            let rest = Input::of_file(file.clone())?.rest(*offset)?;
            let hint = hint.or_else(|| SplatFormat::of_extension(name.as_ref()?.as_ref()));
            open(rest.part(0, length.unwrap_or(rest.len()))?, None, hint, job)
        }
        SplatSource::Path(path) if path.is_dir() => {
            let meta = path.join(sog::META_NAME);
            ensure!(meta.exists(), UnsupportedFormat, "it is a folder without a {}", sog::META_NAME);
            open(Input::open(&meta)?, Some(&meta), None, job)
        }
        SplatSource::Path(path) => open(Input::open(path)?, Some(path), hint.or(SplatFormat::of_extension(path)), job),
    }
}

fn open<'a>(
    input: Input<'a>,
    path: Option<&Path>,
    hint: Option<SplatFormat>,
    job: &Job,
) -> Result<(SplatFormat, Opened<'a>)> {
    ensure!(input.len() <= MAX_FILE_BYTES, LimitExceeded, "it has {} bytes, and the limit is 4 GiB", input.len());
    let start = input.part(0, input.len().min(detect::BYTES_NEEDED))?.into_bytes()?;
    Ok(match detect::container(&start, hint)? {
        Container::Ply => ply::open(input)?,
        Container::Headerless => (SplatFormat::Splat, dot_splat::open(input, &start)?),
        Container::Spz => (SplatFormat::Spz, spz::open(input)?),
        Container::Zip => (SplatFormat::Sog, sog::open_archive(input, job)?),
        Container::Glb => (SplatFormat::Glb, gltf::open_binary(input, path)?),
        Container::Json => match input.into_bytes()? {
            text if json::is_sog(&text)? => (SplatFormat::Sog, sog::open_folder(&text, path, job)?),
            text => (SplatFormat::Gltf, gltf::open(&text, None, path)?),
        },
    })
}
