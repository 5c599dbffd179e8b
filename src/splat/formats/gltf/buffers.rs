//! A glTF's buffers: its own, data in a URI, or files in its folder. Each is opened when it is first needed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::document::{Document, look_up};
use crate::error::{Result, error};
use crate::splat::formats::source::Input;

pub(super) struct Buffers<'d, 'a> {
    document: &'d Document<'d>,
    path: Option<&'d Path>,
    /// A GLB's own has no URI.
    opened: HashMap<Option<&'d str>, Input<'a>>,
    by_index: HashMap<usize, Input<'a>>,
}

impl<'d, 'a> Buffers<'d, 'a> {
    pub fn new(document: &'d Document<'d>, binary: Option<Input<'a>>, path: Option<&'d Path>) -> Self {
        let opened = binary.map(|binary| (None, binary)).into_iter().collect();
        Self { document, path, opened, by_index: HashMap::new() }
    }

    /// Of those opened so far.
    pub fn bytes(&self) -> u64 {
        self.opened.values().map(Input::len).sum()
    }

    pub fn view(&mut self, index: usize) -> Result<Input<'a>> {
        let view = look_up(&self.document.buffer_views, index, "buffer view")?;
        let buffer = match self.by_index.entry(view.buffer) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let uri = look_up(&self.document.buffers, view.buffer, "buffer")?.uri.as_deref();
                slot.insert(match self.opened.entry(uri) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(slot) => slot.insert(open(uri, self.path)?).clone(),
                })
            }
        };
        buffer.part(view.byte_offset, view.byte_length)
    }
}

fn open(uri: Option<&str>, path: Option<&Path>) -> Result<Input<'static>> {
    let uri = uri.ok_or_else(|| error!(CorruptFile, "the file is cut short: it has a buffer with no data"))?;
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
        let bytes = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        return bytes.map(Input::owned).map_err(|cause| error!(CorruptFile, "a buffer's base64 is damaged: {cause}"));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    Input::open_beside(path, &name).map_err(|error| error.about(format!("{name:.200?}")))
}
