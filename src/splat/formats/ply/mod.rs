//! PLY files: of 3D Gaussian splatting, compressed, or of bare points.

mod compressed;
mod header;
mod points;
mod standard;
mod table;
mod text;
mod write;

use std::io::{BufReader, Seek};

use super::SplatFormat;
use super::source::Input;
use super::stream::Opened;
use crate::error::{Result, ensure};
use crate::splat::sink::ensure_count;
use header::Header;
use table::Body;
pub(in crate::splat) use write::{count_within, file_bytes, write};

pub(super) fn open(input: Input<'_>) -> Result<(SplatFormat, Opened<'_>)> {
    let mut reader = BufReader::new(input.clone());
    let header = Header::read(&mut reader)?;
    let body = Body { input: input.rest(reader.stream_position()?)?, header };
    let vertex = body.element("vertex")?;
    let has_splats = ["scale_0", "rot_0"].iter().any(|name| vertex.has(name));
    let has_faces = body.element("face").is_ok_and(|faces| faces.count > 0);
    ensure!(has_splats || !has_faces, UnsupportedFormat, "it is a mesh, not splats");
    ensure_count(usize::try_from(vertex.count).unwrap_or(usize::MAX))?;

    let (format, mut opened) = match has_splats {
        true => (SplatFormat::Ply, standard::open(&body)?),
        false if vertex.has("packed_position") => (SplatFormat::CompressedPly, compressed::open(&body)?),
        false => (SplatFormat::Ply, points::open(&body)?),
    };
    opened.contents.is_antialiased = body.header.is_antialiased;
    Ok((format, opened))
}
