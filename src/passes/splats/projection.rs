//! Projects and shades every splat, one fragment each.

use glam::{DAffine3, Mat3, Mat4, UVec2, Vec2, Vec4};

use super::Placement;
use super::resident::ResidentCloud;
use crate::error::Result;
use crate::gl::{
    Blend, DataTarget, DataTexture, Depth, Faces, Gl, Program, Raster, Sampler, Uniform, VertexArray, uniforms,
};
use crate::passes::get_or_make;
use crate::passes::shaders::SPLAT_PROJECT_BY_DEGREE;
use crate::passes::viewpoint::Viewpoint;

uniforms! {
    struct ProjectProgram {
        stored: Sampler<0>,
        harmonics: Sampler<1>,
        first_row: u32,
        to_clip: Mat4,
        half_size: Vec2,
        center_step: f32,
        gradients: Mat3,
        eye: Vec4,
    }
}

/// The splats as they lie on a screen of `size`: the texels of `splat_on_screen.glsl`, and their depths.
#[derive(Clone, Copy)]
pub(super) struct Projected<'a> {
    textures: &'a [DataTexture; 2],
    size: UVec2,
}

/// The uniforms through which a program reads [`Projected`], on texture units 0 and 1.
pub(super) struct ScreenUniforms {
    splats: Uniform<Sampler<0>>,
    depths: Uniform<Sampler<1>>,
    width_bits: Uniform<u32>,
    half_size: Uniform<Vec2>,
    center_step: Uniform<f32>,
}

impl ScreenUniforms {
    pub fn locate(program: &Program) -> Self {
        Self {
            splats: Uniform::locate(program, "u_splats"),
            depths: Uniform::locate(program, "u_depths"),
            width_bits: Uniform::locate(program, "u_width_bits"),
            half_size: Uniform::locate(program, "u_half_size"),
            center_step: Uniform::locate(program, "u_center_step"),
        }
    }

    pub fn set(&self, Projected { textures: [splats, depths], size }: Projected) {
        self.splats.set(splats);
        self.depths.set(depths);
        self.width_bits.set(splats.size().x.ilog2());
        self.half_size.set(size.as_vec2() / 2.0);
        self.center_step.set(center_step(size));
    }
}

fn center_step(size: UVec2) -> f32 {
    size.max_element().max(1024) as f32 / 65536.0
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

    pub fn projected(&self) -> Option<Projected<'_>> {
        Some(Projected { textures: &self.target.as_ref()?.textures, size: self.made_for?.size })
    }

    /// Says that the clouds or their places have changed.
    pub fn forget(&mut self) {
        self.made_for = None;
    }

    /// Returns whether anything has changed.
    pub fn project<'a>(
        &mut self,
        viewpoint: &Viewpoint,
        rows: u32,
        clouds: impl Iterator<Item = (&'a Placement, &'a ResidentCloud)>,
    ) -> Result<bool> {
        if self.made_for.as_ref() == Some(viewpoint) {
            return Ok(false);
        }
        let (gl, size) = (&self.gl, UVec2::new(self.width, rows));
        self.target.take_if(|target| target.size() != size);
        let texture = |words| DataTexture::new(gl, words, size, 1);
        let target = get_or_make(&mut self.target, || DataTarget::new(gl, [texture(4)?, texture(1)?]))?;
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
        Ok(true)
    }
}

impl ProjectProgram {
    fn bind(&self, viewpoint: &Viewpoint, placement: &Placement, resident: &ResidentCloud) {
        let seen = placement.on_screen(resident, viewpoint);
        let from_world = (placement.to_world * DAffine3::from_translation(resident.cloud.origin)).inverse();
        let eye = match viewpoint.is_perspective() {
            true => from_world.transform_point3(viewpoint.camera.eye).extend(1.0),
            false => from_world.transform_vector3(-viewpoint.camera.forward()).extend(0.0),
        };
        self.program.bind();
        self.stored.set(&resident.splats);
        if let Some(harmonics) = &resident.harmonics {
            self.harmonics.set(harmonics);
        }
        self.first_row.set(placement.first_row);
        self.to_clip.set(seen.to_clip);
        self.half_size.set(seen.half_size);
        self.center_step.set(center_step(viewpoint.size));
        self.gradients.set(seen.gradients());
        self.eye.set(eye.as_vec4());
    }
}
