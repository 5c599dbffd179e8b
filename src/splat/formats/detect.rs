//! Tells from a file's first bytes what it is, or what it is instead.

use super::SplatFormat;
use crate::error::{Result, ensure, error};

pub(super) const BYTES_NEEDED: u64 = 4096;
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) enum Container {
    Ply,
    Zip,
    Json,
    Headerless,
}

pub(super) fn container(start: &[u8], hint: Option<SplatFormat>) -> Result<Container> {
    ensure!(!start.is_empty(), CorruptFile, "the file is empty");
    let text = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start().to_ascii_lowercase();
    // A headerless file can begin with any byte, so a signature of one character counts only in text.
    let is_text = !start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let unsupported = |what| error!(UnsupportedFormat, "it is {what}; PLY, .splat and SOG v2 can be read");

    if text.starts_with(b"ply") && text.get(3).is_none_or(u8::is_ascii_whitespace) {
        Ok(Container::Ply)
    } else if start.starts_with(b"PK\x03\x04") {
        Ok(Container::Zip)
    } else if is_text && text.starts_with(b"{") {
        Ok(Container::Json)
    } else if text.starts_with(b"version https://git-lfs") {
        Err(error!(UnsupportedFormat, "it is a Git LFS pointer, not the file itself; run `git lfs pull`"))
    } else if is_text && text.starts_with(b"<") {
        Err(error!(UnsupportedFormat, "it is a web page, not a splat file; the download probably failed"))
    } else if start.starts_with(b"glTF") {
        Err(unsupported("glTF"))
    } else if hint == Some(SplatFormat::Splat) && !is_text {
        Ok(Container::Headerless)
    } else if start.starts_with(b"NGSP") || start.starts_with(b"\x1f\x8b\x08") {
        Err(unsupported("SPZ or gzip"))
    } else {
        Err(unsupported("not a known splat file (a .splat needs its extension, or the format option)"))
    }
}
