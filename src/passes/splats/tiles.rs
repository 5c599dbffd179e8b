//! Blends splats front to back from a list for each tile of the screen, in two full-screen passes.
//!
//! The first runs one fragment for each block of pixels. It walks its tile's list with the sums in registers, so no
//! splat is rasterised and nothing is blended through memory. The second lays the blocks over the picture.

use glam::UVec2;

use super::projection::{Projected, ScreenUniforms};
use super::ring::WordRing;
use crate::error::Result;
use crate::gl::{Blend, DataTarget, DataTexture, Depth, Faces, Gl, Raster, Sampler, VertexArray, uniforms};
use crate::passes::get_or_make;
use crate::passes::shaders::{TILE_BLEND_BY_SOLIDS, TILE_SHOW_BY_SOLIDS};
use crate::splat::{TILE_SIDE, TileLists};

/// The pixels that one fragment blends; `splat_tile.glsl` agrees.
const BLOCK_SIZE: UVec2 = UVec2::new(2, 4);

uniforms! {
    struct BlendProgram {
        lists: Sampler<2>,
        tile_columns: u32,
        solid_depth: Sampler<3>,
    } with screen: ScreenUniforms
}

uniforms! {
    struct ShowProgram {
        lists: Sampler<2>,
        tile_columns: u32,
        left: Sampler<3>,
        right: Sampler<4>,
    } with screen: ScreenUniforms
}

pub(super) struct Tiles {
    gl: Gl,
    pub lists: TileLists,
    uploaded: WordRing,
    blend_programs: [Option<BlendProgram>; 2],
    show_programs: [Option<ShowProgram>; 2],
    no_attributes: VertexArray,
    blocks: Option<DataTarget>,
    has_solids: bool,
    /// A frame in which only particles move shows the same blocks again.
    is_blended: bool,
}

impl Tiles {
    pub fn new(gl: &Gl, width: u32) -> Result<Self> {
        let (lists, blend_programs, show_programs, blocks, has_solids, is_blended) = Default::default();
        let (uploaded, no_attributes) = (WordRing::new(gl, width), VertexArray::new(gl)?);
        Ok(Self {
            gl: gl.clone(),
            lists,
            uploaded,
            blend_programs,
            show_programs,
            no_attributes,
            blocks,
            has_solids,
            is_blended,
        })
    }

    /// Returns the bytes uploaded.
    pub fn upload_lists(&mut self) -> Result<usize> {
        self.blend_again();
        self.uploaded.push(&self.lists.words)
    }

    pub fn must_blend(&self) -> bool {
        !self.is_blended
    }

    pub fn blend_again(&mut self) {
        self.is_blended = false;
    }

    pub fn blend(&mut self, projected: Projected, solid_depth: Option<&DataTexture>) -> Result<()> {
        let (gl, grid, Some(lists)) = (&self.gl, self.lists.grid, self.uploaded.newest()) else { return Ok(()) };
        let size = grid * TILE_SIDE / BLOCK_SIZE;
        self.blocks.take_if(|blocks| blocks.size() != size);
        let column = || DataTexture::new(gl, 4, size, 1);
        let blocks = get_or_make(&mut self.blocks, || DataTarget::new(gl, vec![column()?, column()?]))?;
        self.has_solids = solid_depth.is_some();
        let variant = usize::from(self.has_solids);
        let program =
            get_or_make(&mut self.blend_programs[variant], || BlendProgram::new(gl, &TILE_BLEND_BY_SOLIDS[variant]))?;

        blocks.begin();
        blocks.select_rows(0, size.y);
        program.program.bind();
        program.screen.set(projected);
        program.lists.set(lists);
        program.tile_columns.set(grid.x);
        if let Some(depth) = solid_depth {
            program.solid_depth.set(depth);
        }
        gl.set_raster(Raster { blend: Blend::Replace, depth: Depth::Ignore, faces: Faces::Both });
        self.no_attributes.draw_one_triangle();
        self.is_blended = true;
        Ok(())
    }

    pub fn show(&mut self, projected: Projected) -> Result<()> {
        let (gl, Some(lists), Some(blocks)) = (&self.gl, self.uploaded.newest(), &self.blocks) else { return Ok(()) };
        let variant = usize::from(self.has_solids);
        let program =
            get_or_make(&mut self.show_programs[variant], || ShowProgram::new(gl, &TILE_SHOW_BY_SOLIDS[variant]))?;
        program.program.bind();
        program.screen.set(projected);
        program.lists.set(lists);
        program.tile_columns.set(self.lists.grid.x);
        program.left.set(&blocks.textures[0]);
        program.right.set(&blocks.textures[1]);
        let depth = if self.has_solids { Depth::Test } else { Depth::Ignore };
        gl.set_raster(Raster { blend: Blend::Over, depth, faces: Faces::Both });
        self.no_attributes.draw_one_triangle();
        Ok(())
    }
}
