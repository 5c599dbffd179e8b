//! Tells from a file's first bytes what it is, or what it is instead.

use super::SplatFormat;
use super::source::read_plain;
use crate::error::{Result, ensure, error};

pub(super) const BYTES_NEEDED: u64 = 4096;
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
pub(super) const SPZ_MAGIC: [u8; 4] = *b"NGSP";
pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const GLB_MAGIC: &[u8] = b"glTF";

pub(super) enum Container {
    Ply,
    Zip,
    Json,
    Glb,
    Spz,
    Headerless,
}

pub(super) fn container(start: &[u8], hint: Option<SplatFormat>) -> Result<Container> {
    ensure!(!start.is_empty(), CorruptFile, "the file is empty");
    let text = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start().to_ascii_lowercase();
    // A headerless file can begin with any byte, so a short signature counts only in text, or if more confirms it.
    let is_text = !start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let may_be_headerless = hint == Some(SplatFormat::Splat) && !is_text;
    let is_gzipped_spz =
        || read_plain(flate2::bufread::GzDecoder::new(start)).is_ok_and(|magic: [u8; 4]| magic == SPZ_MAGIC);

    if text.starts_with(b"ply") && text.get(3).is_none_or(u8::is_ascii_whitespace) {
        Ok(Container::Ply)
    } else if start.starts_with(ZIP_MAGIC) {
        Ok(Container::Zip)
    } else if start.starts_with(GLB_MAGIC) {
        Ok(Container::Glb)
    } else if start.starts_with(&SPZ_MAGIC)
        || (start.starts_with(GZIP_MAGIC) && (!may_be_headerless || is_gzipped_spz()))
    {
        Ok(Container::Spz)
    } else if is_text && text.starts_with(b"{") {
        Ok(Container::Json)
    } else if text.starts_with(b"version https://git-lfs") {
        Err(error!(UnsupportedFormat, "it is a Git LFS pointer, not the file itself; run `git lfs pull`"))
    } else if is_text && text.starts_with(b"<") {
        Err(error!(UnsupportedFormat, "it is a web page, not a splat file; the download probably failed"))
    } else if [b"ply", ZIP_MAGIC, GLB_MAGIC, &SPZ_MAGIC, GZIP_MAGIC].iter().any(|magic| magic.starts_with(start)) {
        Err(error!(CorruptFile, "the file is cut short"))
    } else if may_be_headerless {
        Ok(Container::Headerless)
    } else {
        Err(error!(
            UnsupportedFormat,
            "it is not a known splat file: PLY, SPZ, SOG, glTF, or a .splat with its extension or the format option"
        ))
    }
}
