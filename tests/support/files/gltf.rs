use base64::Engine;
use glintkit::Gaussian;
use serde_json::{Value, json};

use super::dc;

/// A glTF with one buffer, and a node in its scene for each mesh.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

/// A name, a component type, and a row of bytes for each splat.
type Attribute = (String, u32, Vec<Vec<u8>>);

impl Default for Gltf {
    fn default() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }], "nodes": [], "meshes": [],
            "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        Self { json, buffer: Vec::new() }
    }
}

impl Gltf {
    pub fn of(splats: &[Gaussian], sh_degree: usize) -> Self {
        let mut gltf = Self::default();
        gltf.add(splats, sh_degree, false);
        gltf
    }

    /// `is_compact` interleaves the attributes, and stores as integers those that may be.
    pub fn add(&mut self, splats: &[Gaussian], sh_degree: usize, is_compact: bool) {
        let attributes = attributes(splats, sh_degree, is_compact);
        let mut named = serde_json::Map::new();
        for group in attributes.chunks(if is_compact { attributes.len() } else { 1 }) {
            let stride: usize = group.iter().map(|(.., rows)| rows[0].len().next_multiple_of(4)).sum();
            let (mut bytes, mut offset, mut end) = (vec![0; stride * splats.len()], 0, 0);
            let view = self.json["bufferViews"].as_array().unwrap().len();
            for (name, component_type, rows) in group {
                let width = rows[0].len();
                bytes.chunks_mut(stride).zip(rows).for_each(|(row, own)| row[offset..][..width].copy_from_slice(own));
                let kind = ["SCALAR", "", "VEC3", "VEC4"][width / if *component_type == 5126 { 4 } else { 2 } - 1];
                let accessor = json!({
                    "bufferView": view, "byteOffset": offset, "componentType": component_type,
                    "normalized": *component_type != 5126, "count": splats.len(), "type": kind,
                });
                named.insert(name.clone(), self.push("accessors", accessor).into());
                (end, offset) = (offset + width, offset + width.next_multiple_of(4));
            }
            self.add_view(&bytes[..bytes.len() - stride + end]);
            if is_compact {
                self.json["bufferViews"][view]["byteStride"] = stride.into();
            }
        }
        self.add_mesh(named.into(), json!({ "kernel": "ellipse", "colorSpace": "srgb_rec709_display" }));
    }

    pub fn add_spz(&mut self, file: &[u8]) {
        let compression = json!({ "KHR_gaussian_splatting_compression_spz_2": { "bufferView": self.add_view(file) } });
        self.add_mesh(json!({}), json!({ "extensions": compression }));
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + text.len() + self.buffer.len();
        let head = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        [head.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    pub fn with_uri(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string().into()
    }

    pub fn embedded(&self) -> Vec<u8> {
        self.with_uri(&format!(
            "data:application/octet-stream;base64,{}",
            base64::prelude::BASE64_STANDARD.encode(&self.buffer)
        ))
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    fn add_mesh(&mut self, attributes: Value, splatting: Value) {
        let primitive =
            json!({ "mode": 0, "attributes": attributes, "extensions": { "KHR_gaussian_splatting": splatting } });
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        let node = self.push("nodes", json!({ "mesh": mesh }));
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }
}

fn attributes(splats: &[Gaussian], sh_degree: usize, is_compact: bool) -> Vec<Attribute> {
    let attribute = |name: &str, compact_type: u32, values: &dyn Fn(&Gaussian) -> Vec<f32>| {
        let component_type = if is_compact { compact_type } else { 5126 };
        let encode = |value: f32| match component_type {
            5122 => ((value * 32767.0).round() as i16).to_le_bytes().to_vec(),
            5123 => ((value * 65535.0).round() as u16).to_le_bytes().to_vec(),
            _ => value.to_le_bytes().to_vec(),
        };
        let name = if name == "POSITION" { name.into() } else { format!("KHR_gaussian_splatting:{name}") };
        (
            name,
            component_type,
            splats.iter().map(|splat| values(splat).into_iter().flat_map(encode).collect()).collect(),
        )
    };
    let mut all = vec![
        attribute("POSITION", 5126, &|splat| splat.position.as_vec3().to_array().into()),
        attribute("ROTATION", 5122, &|splat| splat.rotation.normalize().to_array().into()),
        attribute("SCALE", 5123, &|splat| splat.log_scale.exp().to_array().into()),
        attribute("SH_DEGREE_0_COEF_0", 5126, &|splat| dc(splat).to_array().into()),
    ];
    let harmonics = (1..=sh_degree).flat_map(|degree| (0..=2 * degree).map(move |order| (degree, order)));
    for (index, (degree, order)) in harmonics.enumerate() {
        all.push(attribute(&format!("SH_DEGREE_{degree}_COEF_{order}"), 5126, &|splat| {
            splat.sh.map(|channel| channel[index]).into()
        }));
    }
    all.push(attribute("OPACITY", 5123, &|splat| vec![splat.opacity]));
    all
}
