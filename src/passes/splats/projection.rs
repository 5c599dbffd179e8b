//! Turns every splat into a quad on the screen, one fragment each.

use glam::{DAffine3, Mat3, Mat4, UVec2, Vec2, Vec4};

use super::Placement;
use super::resident::ResidentCloud;
use crate::error::Result;
use crate::gl::{Blend, DataTarget, DataTexture, Depth, Faces, Gl, Raster, Sampler, VertexArray, uniforms};
use crate::passes::get_or_make;
use crate::passes::shaders::SPLAT_PROJECT_BY_DEGREE;
use crate::passes::viewpoint::Viewpoint;

uniforms! {
    struct ProjectProgram {
        splats: Sampler<0>,
        harmonics: Sampler<1>,
        first_row: u32,
        to_clip: Mat4,
        half_size: Vec2,
        to_pixels: Mat3,
        eye: Vec4,
    }
}

pub(super) struct Projection {
    gl: Gl,
    width: u32,
    programs: [Option<ProjectProgram>; 4],
    no_attributes: VertexArray,
    target: Option<DataTarget>,
    /// What the target's contents were made for.
    made_for: Option<Viewpoint>,
}

impl Projection {
    pub fn new(gl: &Gl, width: u32) -> Result<Self> {
        let (programs, target, made_for) = Default::default();
        Ok(Self { gl: gl.clone(), width, programs, no_attributes: VertexArray::new(gl)?, target, made_for })
    }

    /// The quads' places and looks.
    pub fn textures(&self) -> Option<&[DataTexture; 2]> {
        self.target.as_ref().map(|target| &target.textures)
    }

    /// Says that the clouds or their places have changed.
    pub fn forget(&mut self) {
        self.made_for = None;
    }

    pub fn project<'a>(
        &mut self,
        viewpoint: &Viewpoint,
        rows: u32,
        clouds: impl Iterator<Item = (&'a Placement, &'a ResidentCloud)>,
    ) -> Result<()> {
        if self.made_for.as_ref() == Some(viewpoint) {
            return Ok(());
        }
        let gl = &self.gl;
        self.target.take_if(|target| target.textures[0].rows() != rows);
        let texture = |words| DataTexture::new(gl, words, UVec2::new(self.width, rows), 1);
        let target = get_or_make(&mut self.target, || DataTarget::new(gl, [texture(4)?, texture(2)?]))?;
        target.begin();
        gl.set_raster(Raster { blend: Blend::Replace, depth: Depth::Ignore, faces: Faces::Both });
        for (placement, resident) in clouds {
            let degree = resident.cloud.sh_degree() as usize;
            let program =
                get_or_make(&mut self.programs[degree], || ProjectProgram::new(gl, &SPLAT_PROJECT_BY_DEGREE[degree]))?;
            program.bind(viewpoint, placement, resident);
            target.select_rows(placement.first_row, resident.rows());
            self.no_attributes.draw_one_triangle();
        }
        self.made_for = Some(*viewpoint);
        Ok(())
    }
}

impl ProjectProgram {
    fn bind(&self, viewpoint: &Viewpoint, placement: &Placement, resident: &ResidentCloud) {
        let to_world = placement.to_world * DAffine3::from_translation(resident.cloud.origin);
        let to_clip = viewpoint.clip_from(&to_world);
        let half_size = viewpoint.size.as_vec2() / 2.0;
        let row = |index| to_clip.row(index).truncate();
        let eye = match (to_world.inverse(), viewpoint.is_perspective()) {
            (from_world, true) => from_world.transform_point3(viewpoint.camera.eye).extend(1.0),
            (from_world, false) => from_world.transform_vector3(-viewpoint.camera.forward()).extend(0.0),
        };
        self.program.bind();
        self.splats.set(&resident.splats);
        if let Some(harmonics) = &resident.harmonics {
            self.harmonics.set(harmonics);
        }
        self.first_row.set(placement.first_row);
        self.to_clip.set(to_clip);
        self.half_size.set(half_size);
        self.to_pixels.set(Mat3::from_cols(row(0) * half_size.x, row(1) * half_size.y, row(3)));
        self.eye.set(eye.as_vec4());
    }
}
