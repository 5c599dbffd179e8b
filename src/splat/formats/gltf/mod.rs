//! glTF and GLB with `KHR_gaussian_splatting`, plain or compressed as SPZ. The nodes' transforms are applied.

mod attributes;
mod buffers;
mod document;

use std::path::Path;

use super::source::{Input, read_plain};
use super::stream::{Opened, ensure_plausible};
use super::{json, spz};
use crate::error::{Result, ensure};
use crate::splat::UpAxis;
use crate::splat::sink::Contents;
use crate::splat::warp::Warp;
use buffers::Buffers;
use document::{Document, Instance};

const GLB_HEADER_BYTES: u64 = 12;
const CHUNK_HEADER_BYTES: u64 = 8;

pub(super) fn open_binary<'a>(input: Input<'a>, path: Option<&Path>) -> Result<Opened<'a>> {
    let [_, version, length]: [u32; 3] = read_plain(input.clone())?;
    ensure!(version == 2, UnsupportedFormat, "it is glTF {version}; version 2 can be read");
    let input = input.part(0, length.into())?;
    let chunk = |offset: u64| {
        let [length, _]: [u32; 2] = read_plain(input.rest(offset)?)?;
        input.part(offset + CHUNK_HEADER_BYTES, length.into())
    };
    let text = chunk(GLB_HEADER_BYTES)?.into_bytes()?;
    let text_end = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + text.len() as u64;
    open(&text, (text_end < input.len()).then(|| chunk(text_end)).transpose()?, path)
}

/// `binary` is a GLB's own buffer.
pub(super) fn open<'a>(text: &[u8], binary: Option<Input<'a>>, path: Option<&Path>) -> Result<Opened<'a>> {
    let document: Document = json::parse(text)?;
    let instances = document.instances()?;
    ensure!(!instances.is_empty(), UnsupportedFormat, "it is a glTF of meshes, not splats (KHR_gaussian_splatting)");
    for name in &document.extensions_required {
        let is_unreadable = name.contains("compression") && name != "KHR_gaussian_splatting_compression_spz_2";
        ensure!(!is_unreadable, UnsupportedFormat, "it needs {name:.80?}, which cannot be read");
    }

    let mut buffers = Buffers::new(&document, binary, path);
    let mut contents = Contents { count: 0, sh_degree: 0, is_antialiased: false };
    let mut parts = Vec::new();
    for Instance { primitive, splatting, to_scene } in instances {
        let kernel = splatting.kernel.as_deref().unwrap_or("ellipse");
        ensure!(kernel == "ellipse", UnsupportedFormat, "its splats have the kernel {kernel:.80?}, not ellipse");
        let part = match &splatting.extensions.spz {
            Some(compressed) => {
                // Opened again in its turn, so that only one part holds decompressors.
                let input = buffers.view(compressed.buffer_view)?;
                Opened::new(spz::open(input.clone())?.contents, move |feed| (spz::open(input)?.decode)(feed))
            }
            None => attributes::open(&document, &mut buffers, primitive, splatting)?,
        };
        contents.count += part.contents.count;
        contents.sh_degree = contents.sh_degree.max(part.contents.sh_degree);
        contents.is_antialiased |= part.contents.is_antialiased;
        ensure_plausible(contents.count, buffers.bytes())?;
        parts.push((part.decode, to_scene));
    }
    let opened = Opened::new(contents, move |feed| {
        parts.into_iter().try_for_each(|(decode, to_scene)| {
            feed.warp = Warp::new(to_scene);
            decode(feed)
        })
    });
    Ok(Opened { up: UpAxis::PositiveY, ..opened })
}
