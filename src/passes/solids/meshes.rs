use std::collections::{BTreeMap, BTreeSet};

use super::item::{Attributes, COLOR_LOCATION};
use crate::error::Result;
use crate::geometry::{Form, Mesh, Vertex};
use crate::gl::{Buffer, Gl, Rate, VertexArray};

pub(super) struct GpuMesh {
    vertices: Buffer,
    indices: Buffer,
    /// Has positions and normals only.
    pub plain: VertexArray,
    pub triangles: usize,
}

impl GpuMesh {
    pub fn new(gl: &Gl, mesh: &Mesh) -> Result<Self> {
        let uploaded = Self {
            vertices: Buffer::with_data(gl, &mesh.vertices)?,
            indices: Buffer::with_data(gl, &mesh.triangles)?,
            plain: VertexArray::new(gl)?,
            triangles: mesh.triangles.len(),
        };
        uploaded.attach_to(&uploaded.plain);
        Ok(uploaded)
    }

    pub fn attach_to(&self, array: &VertexArray) {
        array.attach::<Vertex>(&self.vertices, 0, &[3, 3], Rate::Vertex);
        array.attach_indices(&self.indices);
    }

    pub fn draw_once(&self, attributes: &Attributes) {
        self.plain.set_constants(COLOR_LOCATION, attributes);
        self.plain.draw_indexed(self.triangles, 1);
    }
}

/// The meshes of the forms that are drawn on their own.
#[derive(Default)]
pub(super) struct MeshCache(BTreeMap<Form, GpuMesh>);

impl MeshCache {
    pub fn keep_only(&mut self, gl: &Gl, forms: impl Iterator<Item = Form>) -> Result<()> {
        let mut missing: BTreeSet<Form> = forms.collect();
        self.0.retain(|form, _| missing.remove(form));
        for form in missing {
            self.0.insert(form, GpuMesh::new(gl, &form.mesh())?);
        }
        Ok(())
    }

    pub fn get(&self, form: Form) -> &GpuMesh {
        &self.0[&form]
    }
}
