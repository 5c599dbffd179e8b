//! Where a file's bytes come from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::error::{Result, ensure, error};

/// The largest input file.
pub const MAX_FILE_BYTES: u64 = 4 << 30;

/// Where a splat file is.
#[derive(Clone, Debug)]
pub enum SplatSource {
    /// A file, or the folder of an unbundled SOG.
    Path(PathBuf),
    /// A whole file in memory.
    Bytes(Vec<u8>),
    /// An open file or a part of one, such as a rawfile within an app's package. Its position is not moved.
    Descriptor {
        /// What holds it.
        file: Arc<File>,
        /// Where it starts.
        offset: u64,
        /// Its size, or none for all the rest.
        length: Option<u64>,
        /// Its name, for messages and to tell a `.splat` by its extension.
        name: Option<String>,
    },
}

/// A stretch of bytes with a position of its own, so that several parts of a file can be read side by side.
#[derive(Clone)]
pub(super) struct Input<'a> {
    store: Store<'a>,
    start: u64,
    length: u64,
    position: u64,
}

#[derive(Clone)]
enum Store<'a> {
    File(Arc<File>),
    Borrowed(&'a [u8]),
    Owned(Arc<Vec<u8>>),
}

impl<'a> Input<'a> {
    pub fn borrowed(bytes: &'a [u8]) -> Self {
        Self { length: bytes.len() as u64, store: Store::Borrowed(bytes), start: 0, position: 0 }
    }

    pub fn owned(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len() as u64, store: Store::Owned(Arc::new(bytes)), start: 0, position: 0 }
    }

    pub fn of_file(file: Arc<File>) -> Result<Self> {
        let metadata = file.metadata()?;
        ensure!(metadata.is_file(), Io, "it is not a regular file");
        Ok(Self { store: Store::File(file), start: 0, length: metadata.len(), position: 0 })
    }

    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe would block the loading threads for good.
        ensure!(path.metadata()?.is_file(), Io, "it is not a regular file");
        Self::of_file(Arc::new(File::open(path)?))
    }

    /// Opens a file that the one at `path` names. The name, and any link in it, must stay within that one's folder.
    pub fn open_beside(path: Option<&Path>, name: &str) -> Result<Self> {
        let outside = || error!(CorruptFile, "it lies outside the scan's folder");
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.contains(':') || !Path::new(name).components().all(is_plain) {
            return Err(outside());
        }
        let path = path.ok_or_else(|| error!(UnsupportedFormat, "it is a file apart, so the scan needs a path"))?;
        let folder = std::path::absolute(path)?.with_file_name(".").canonicalize()?;
        let file = folder.join(name).canonicalize()?;
        if file.starts_with(folder) { Self::open(&file) } else { Err(outside()) }
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    /// Fails if this ends before the part does.
    pub fn part(&self, offset: u64, length: u64) -> Result<Self> {
        ensure!(offset.saturating_add(length) <= self.length, CorruptFile, "the file is cut short");
        Ok(Self { store: self.store.clone(), start: self.start + offset, length, position: 0 })
    }

    pub fn rest(&self, offset: u64) -> Result<Self> {
        self.part(offset, self.length.saturating_sub(offset))
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = crate::error::try_zeroed(self.length as usize)?;
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.length.saturating_sub(self.position).min(buffer.len() as u64);
        let (buffer, at) = (&mut buffer[..wanted as usize], self.start + self.position.min(self.length));
        let read = match &self.store {
            Store::File(file) => file.read_at(buffer, at),
            Store::Borrowed(bytes) => (&bytes[at as usize..]).read(buffer),
            Store::Owned(bytes) => (&bytes[at as usize..]).read(buffer),
        }?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for Input<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Reads a header of little-endian numbers.
pub(super) fn read_plain<T: bytemuck::Pod>(mut input: impl Read) -> io::Result<T> {
    let mut value = T::zeroed();
    input.read_exact(bytemuck::bytes_of_mut(&mut value))?;
    Ok(value)
}
