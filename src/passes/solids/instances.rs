use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::DVec3;

use super::Painter;
use super::item::{Attributes, COLOR_LOCATION, GroupKey, Item};
use super::meshes::MeshCache;
use crate::error::Result;
use crate::gl::{Blend, Buffer, Gl, Rate, VertexArray};

/// One instanced draw for each form.
#[derive(Default)]
pub(super) struct InstanceGroups(BTreeMap<GroupKey, Group>);

struct Group {
    items: Vec<Item>,
    anchor: DVec3,
    attributes: Buffer,
    array: VertexArray,
    triangles: usize,
}

impl InstanceGroups {
    /// Uploads only the groups that have changed.
    pub fn update(&mut self, gl: &Gl, wanted: BTreeMap<GroupKey, Vec<Item>>, meshes: &MeshCache) -> Result<()> {
        self.0.retain(|key, _| wanted.contains_key(key));
        for (key, items) in wanted {
            let group = match self.0.entry(key) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let (mesh, attributes, array) = (meshes.get(key.form), Buffer::empty(gl)?, VertexArray::new(gl)?);
                    mesh.attach_to(&array);
                    array.attach::<Attributes>(&attributes, COLOR_LOCATION, &[4; 4], Rate::Instance);
                    let (items, anchor) = Default::default();
                    entry.insert(Group { items, anchor, attributes, array, triangles: mesh.triangles })
                }
            };
            if group.items != items {
                group.anchor = items[0].to_world.translation;
                group.attributes.replace(&items.iter().map(|item| item.attributes(group.anchor)).collect::<Vec<_>>());
                group.items = items;
            }
        }
        Ok(())
    }

    pub fn draw(&self, painter: &mut Painter, blend: Blend) {
        for (key, group) in &self.0 {
            painter.begin_draw(group.anchor, key.is_mirrored, blend, group.triangles * group.items.len());
            group.array.draw_indexed(group.triangles, group.items.len());
        }
    }
}
