//! The part of a glTF's JSON that splats use.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use serde::Deserialize;

use crate::error::{Result, ensure, error};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document<'a> {
    pub extensions_required: Vec<String>,
    scene: usize,
    scenes: Vec<Scene>,
    nodes: Vec<Node>,
    meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    #[serde(borrow)]
    pub buffers: Vec<Buffer<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    mesh: Option<usize>,
    children: Vec<usize>,
    matrix: Option<Box<[f64; 16]>>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

#[derive(Deserialize)]
struct Mesh {
    primitives: Vec<Primitive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: HashMap<String, usize>,
    pub indices: Option<usize>,
    extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
struct PrimitiveExtensions {
    #[serde(rename = "KHR_gaussian_splatting")]
    splatting: Option<Splatting>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Splatting {
    pub kernel: Option<String>,
    pub color_space: Option<String>,
    pub extensions: SplattingExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct SplattingExtensions {
    #[serde(rename = "KHR_gaussian_splatting_compression_spz_2")]
    pub spz: Option<Compressed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compressed {
    pub buffer_view: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: u32,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub sparse: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    pub byte_stride: Option<u8>,
}

#[derive(Deserialize)]
pub(super) struct Buffer<'a> {
    #[serde(borrow)]
    pub uri: Option<Cow<'a, str>>,
}

/// A primitive of splats, and where it stands.
pub(super) struct Instance<'a> {
    pub primitive: &'a Primitive,
    pub splatting: &'a Splatting,
    pub to_scene: DAffine3,
}

const MAX_INSTANCES: usize = 1024;

pub(super) fn look_up<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| error!(CorruptFile, "it names {what} {index}, which it does not have"))
}

impl Document<'_> {
    /// The splats of the default scene, or with no scenes of every mesh.
    pub fn instances(&self) -> Result<Vec<Instance<'_>>> {
        let placed = if self.scenes.is_empty() {
            self.meshes.iter().map(|mesh| (mesh, DAffine3::IDENTITY)).collect()
        } else {
            self.placed_meshes()?
        };
        let primitives = placed.iter().map(|(mesh, _)| mesh.primitives.len()).sum::<usize>();
        ensure!(
            primitives <= MAX_INSTANCES,
            LimitExceeded,
            "it has {primitives} primitives; the limit is {MAX_INSTANCES}"
        );
        let instances = placed.into_iter().flat_map(|(mesh, to_scene)| {
            mesh.primitives.iter().filter_map(move |primitive| {
                Some(Instance { primitive, splatting: primitive.extensions.splatting.as_ref()?, to_scene })
            })
        });
        Ok(instances.collect())
    }

    fn placed_meshes(&self) -> Result<Vec<(&Mesh, DAffine3)>> {
        let roots = &look_up(&self.scenes, self.scene, "scene")?.nodes;
        let mut pending: Vec<_> = roots.iter().rev().map(|&node| (node, DAffine3::IDENTITY)).collect();
        let (mut placed, mut is_visited) = (Vec::new(), vec![false; self.nodes.len()]);
        while let Some((index, parent)) = pending.pop() {
            let node = look_up(&self.nodes, index, "node")?;
            ensure!(!std::mem::replace(&mut is_visited[index], true), CorruptFile, "its node {index} has two parents");
            let to_scene = parent * node.transform();
            pending.extend(node.children.iter().rev().map(|&child| (child, to_scene)));
            // A node that is scaled flat has nothing to show.
            if let Some(mesh) = node.mesh.filter(|_| to_scene.matrix3.determinant().is_normal()) {
                placed.push((look_up(&self.meshes, mesh, "mesh")?, to_scene));
            }
        }
        Ok(placed)
    }
}

impl Node {
    fn transform(&self) -> DAffine3 {
        match &self.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => DAffine3::from_scale_rotation_translation(
                self.scale.map_or(DVec3::ONE, DVec3::from),
                self.rotation.map_or(DQuat::IDENTITY, |parts| DQuat::from_array(parts).normalize()),
                self.translation.into(),
            ),
        }
    }
}
