//! Still solids, baked into shared buffers.

use std::collections::BTreeMap;

use glam::{DVec3, Vec4};

use super::Painter;
use super::item::{COLOR_LOCATION, Item};
use super::meshes::GpuMesh;
use crate::error::Result;
use crate::geometry::Mesh;
use crate::gl::{Blend, Buffer, Gl, Rate};
use crate::scene::NodeId;

/// A batch is closed at this size, which bounds the work of baking it again when one member leaves.
const FULL_VERTICES: usize = 1 << 15;
const FRAMES_TO_REST: u32 = 60;

#[derive(Default)]
pub(super) struct Batches {
    batches: Vec<Batch>,
    /// Solids that have lately changed and will likely change again, with the frames left until they count as still.
    restless: BTreeMap<NodeId, (Item, u32)>,
}

struct Batch {
    members: Vec<Item>,
    mesh: GpuMesh,
    _colors: Buffer,
    is_full: bool,
}

impl Batches {
    /// Makes the batches hold the still ones of `candidates`, and returns the others.
    pub fn update(&mut self, gl: &Gl, candidates: Vec<Item>) -> Result<Vec<Item>> {
        let mut loose: BTreeMap<NodeId, Item> = candidates.into_iter().map(|item| (item.id, item)).collect();
        let baked = self.batches.iter().flat_map(|batch| &batch.members);
        let known = baked.chain(self.restless.values().map(|(item, _)| item));
        // A new form comes from a change of quality, which is not motion.
        let moved = known.filter_map(|old| loose.get(&old.id).filter(|new| *new != old && new.form == old.form));
        let moved: Vec<_> = moved.map(|&item| (item.id, (item, FRAMES_TO_REST))).collect();
        self.restless.extend(moved);
        self.restless.retain(|id, (_, frames_left)| *frames_left > 0 && loose.contains_key(id));
        let stays_out = |id: &NodeId, item: &mut Item| self.restless.contains_key(id) || item.form.is_dense();
        let left_out = loose.extract_if(.., stays_out).map(|(_, item)| item).collect();

        self.batches.retain(|batch| batch.members.iter().all(|member| loose.get(&member.id) == Some(member)));
        if self.batches.iter().map(|batch| batch.members.len()).sum::<usize>() < loose.len() {
            // Newcomers fill up the open batch rather than start one of their own.
            self.batches.retain(|batch| batch.is_full);
        }
        for member in self.batches.iter().flat_map(|batch| &batch.members) {
            loose.remove(&member.id);
        }
        let mut loose = loose.into_values().peekable();
        while let Some(first) = loose.peek() {
            let anchor = first.to_world.translation;
            self.batches.push(Batch::bake(gl, anchor, &mut loose)?);
        }
        Ok(left_out)
    }

    /// Returns whether a solid has come to rest.
    pub fn count_frame(&mut self) -> bool {
        self.restless.values_mut().for_each(|(_, frames_left)| *frames_left = frames_left.saturating_sub(1));
        self.restless.values().any(|&(_, frames_left)| frames_left == 0)
    }

    pub fn draw(&self, painter: &mut Painter, blend: Blend) {
        for Batch { members, mesh, .. } in &self.batches {
            painter.begin_draw(members[0].to_world.translation, false, blend, mesh.triangles);
            mesh.draw_once(&[Vec4::ZERO, Vec4::X, Vec4::Y, Vec4::Z]);
        }
    }
}

impl Batch {
    /// Takes from `items` until it is full.
    fn bake(gl: &Gl, anchor: DVec3, items: &mut impl Iterator<Item = Item>) -> Result<Self> {
        let (mut members, mut mesh, mut colors) = (Vec::new(), Mesh::default(), Vec::new());
        while mesh.vertices.len() < FULL_VERTICES
            && let Some(item) = items.next()
        {
            mesh.append(&item.form.mesh(), &item.relative_to(anchor));
            colors.resize(mesh.vertices.len(), item.linear_color());
            members.push(item);
        }
        let is_full = mesh.vertices.len() >= FULL_VERTICES;
        let (mesh, colors) = (GpuMesh::new(gl, &mesh)?, Buffer::with_data(gl, &colors)?);
        mesh.plain.attach::<Vec4>(&colors, COLOR_LOCATION, &[4], Rate::Vertex);
        Ok(Self { members, mesh, _colors: colors, is_full })
    }
}
