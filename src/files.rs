//! Output files that appear whole or not at all.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::error::{Error, ErrorCode, Result};

/// Makes the file at `path` from what `write` writes. If that fails, whatever was there stays.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let named = |error: Error| match error.code() {
        ErrorCode::Io => error.about(format!("cannot write {}", path.display())),
        _ => error,
    };
    replace(path, write).map_err(named)
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // Renaming over a link or a device would replace it, where the user meant what it leads to.
    let resolved = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut File::create(path)?);
    }
    let folder = resolved.parent().unwrap_or(Path::new("."));
    let permissions = path.metadata().map_or(Permissions::from_mode(0o666), |metadata| metadata.permissions());
    let mut temporary = tempfile::Builder::new()
        .permissions(permissions)
        .tempfile_in(folder)
        .map_err(|cause| io::Error::from(cause.kind()))?;
    let mut file = BufWriter::new(&mut temporary);
    let written = write(&mut file)?;
    file.into_inner().map_err(io::Error::from)?.as_file().sync_all()?;
    temporary.persist(resolved).map_err(io::Error::from)?;
    Ok(written)
}
