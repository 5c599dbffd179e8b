//! Projects and shades every splat, one fragment each.

use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::placement::Placement;
use super::resident::ResidentCloud;
use super::ring::{WordRing, rows_with_room};
use crate::error::Result;
use crate::gl::{
    Blend, DataTarget, DataTexture, Depth, Faces, Gl, Program, Raster, Sampler, Uniform, VertexArray, uniforms,
};
use crate::passes::get_or_make;
use crate::passes::shaders::SPLAT_PROJECT_BY_DEGREE;
use crate::passes::viewpoint::Viewpoint;
use crate::splat::{Chosen, Sorted};

uniforms! {
    struct ProjectProgram {
        stored: Sampler<0>,
        harmonics: Sampler<1>,
        blocks: Sampler<2>,
        width_bits: u32,
        crop_low: Vec3,
        crop_high: Vec3,
        to_clip: Mat4,
        half_size: Vec2,
        center_step: f32,
        gradients: Mat3,
        eye: Vec4,
        is_antialiased: u32,
    }
}

/// The splats as they lie on a screen of `size`: the texels of `splat_on_screen.glsl`, and maybe their depths.
#[derive(Clone, Copy)]
pub(super) struct Projected<'a> {
    textures: &'a [DataTexture],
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

    pub fn set(&self, Projected { textures, size }: Projected) {
        let (splats, depths) = (&textures[0], &textures[textures.len() - 1]);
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
    blocks: WordRing,
    target: Option<DataTarget>,
    screen_size: UVec2,
}

impl Projection {
    pub fn new(gl: &Gl, width: u32) -> Result<Self> {
        let (programs, target, screen_size) = Default::default();
        let (no_attributes, blocks) = (VertexArray::new(gl)?, WordRing::new(gl, width));
        Ok(Self { gl: gl.clone(), width, programs, no_attributes, blocks, target, screen_size })
    }

    pub fn projected(&self) -> Option<Projected<'_>> {
        Some(Projected { textures: &self.target.as_ref()?.textures, size: self.screen_size })
    }

    /// Returns the bytes uploaded.
    pub fn set_blocks(&mut self, blocks: &[Chosen]) -> Result<usize> {
        self.blocks.push(bytemuck::cast_slice(blocks))
    }

    /// `sorted` was made for `clouds`, and its blocks have been set.
    pub fn project<'a>(
        &mut self,
        viewpoint: &Viewpoint,
        sorted: &Sorted,
        with_depths: bool,
        clouds: impl Iterator<Item = (&'a Placement, &'a ResidentCloud)>,
    ) -> Result<()> {
        let (gl, Some(blocks)) = (&self.gl, self.blocks.newest()) else { return Ok(()) };
        let row_of = |id: usize| id.div_ceil(self.width as usize) as u32;
        let ids = sorted.ids().last().map_or(0, |ids| ids.end);
        let rows = rows_with_room(gl, row_of(ids), self.target.as_ref().map(|target| target.size().y))?;
        let words: &[_] = if with_depths { &[4, 1] } else { &[4] };
        self.target.take_if(|target| (target.size().y, target.textures.len()) != (rows, words.len()));
        let texture = |&words| DataTexture::new(gl, words, UVec2::new(self.width, rows), 1);
        let target =
            get_or_make(&mut self.target, || DataTarget::new(gl, words.iter().map(texture).collect::<Result<_>>()?))?;
        target.begin();
        gl.set_raster(Raster { blend: Blend::Replace, depth: Depth::Ignore, faces: Faces::Both });
        for ((placement, resident), ids) in clouds.zip(sorted.ids()) {
            let degree = resident.cloud.sh_degree() as usize;
            let program =
                get_or_make(&mut self.programs[degree], || ProjectProgram::new(gl, &SPLAT_PROJECT_BY_DEGREE[degree]))?;
            program.bind(viewpoint, placement, resident);
            program.blocks.set(blocks);
            target.select_rows(row_of(ids.start), row_of(ids.len()));
            self.no_attributes.draw_one_triangle();
        }
        self.screen_size = viewpoint.size;
        Ok(())
    }
}

impl ProjectProgram {
    fn bind(&self, viewpoint: &Viewpoint, placement: &Placement, resident: &ResidentCloud) {
        let (lens, from_world) = (placement.lens(viewpoint), placement.to_world.inverse());
        let eye = match viewpoint.is_perspective() {
            true => from_world.transform_point3(viewpoint.camera.eye).extend(1.0),
            false => from_world.transform_vector3(-viewpoint.camera.forward()).extend(0.0),
        };
        self.program.bind();
        self.stored.set(&resident.splats);
        if let Some(harmonics) = &resident.harmonics {
            self.harmonics.set(harmonics);
        }
        self.width_bits.set(resident.splats.size().x.ilog2());
        self.crop_low.set(placement.crop[0]);
        self.crop_high.set(placement.crop[1]);
        self.to_clip.set(lens.to_clip);
        self.half_size.set(lens.half_size);
        self.center_step.set(center_step(viewpoint.size));
        self.gradients.set(lens.gradients());
        self.eye.set(eye.as_vec4());
        self.is_antialiased.set(resident.cloud.is_antialiased().into());
    }
}
