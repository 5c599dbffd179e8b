//! Blends the projected quads far to near. They test the depth of solids, and write none.

use glam::{UVec2, Vec2};

use crate::error::Result;
use crate::gl::{Blend, Buffer, DataTexture, Depth, Faces, Gl, Raster, Sampler, VertexArray, uniforms};
use crate::passes::get_or_make;
use crate::passes::shaders::SPLAT_DRAW;
use crate::passes::viewpoint::Viewpoint;

/// GPUs schedule tiny instances poorly, so each holds many quads.
const QUADS_PER_INSTANCE: u32 = 1024;
/// Frames in flight still read the older orders, and overwriting one would stall.
const ORDER_RING: usize = 3;

uniforms! {
    struct QuadProgram {
        order: Sampler<0>,
        places: Sampler<1>,
        looks: Sampler<2>,
        width_bits: u32,
        first_quad: u32,
        quads_per_instance: u32,
        pixel_size: Vec2,
    }
}

pub(super) struct Quads {
    gl: Gl,
    width: u32,
    program: QuadProgram,
    corners: VertexArray,
    _indices: Buffer,
    /// The newest is first.
    orders: [Option<DataTexture>; ORDER_RING],
    count: u32,
}

impl Quads {
    pub fn new(gl: &Gl, width: u32) -> Result<Self> {
        let triangles: Vec<_> =
            (0..QUADS_PER_INSTANCE).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
        let (corners, indices) = (VertexArray::new(gl)?, Buffer::with_data(gl, &triangles)?);
        corners.attach_indices(&indices);
        let program = QuadProgram::new(gl, &SPLAT_DRAW)?;
        Ok(Self { gl: gl.clone(), width, program, corners, _indices: indices, orders: Default::default(), count: 0 })
    }

    pub fn set_order(&mut self, order: &[u32]) -> Result<()> {
        let size = UVec2::new(self.width, (order.len() as u32).div_ceil(self.width).max(1));
        self.orders.rotate_right(1);
        self.orders[0].take_if(|texture| texture.rows() != size.y);
        get_or_make(&mut self.orders[0], || DataTexture::new(&self.gl, 1, size, 1))?.write(0, 0, order);
        self.count = order.len() as u32;
        Ok(())
    }

    /// Returns the number of quads.
    pub fn draw(&self, [places, looks]: &[DataTexture; 2], viewpoint: &Viewpoint) -> usize {
        let (Some(order), program) = (&self.orders[0], &self.program) else { return 0 };
        program.program.bind();
        program.order.set(order);
        program.places.set(places);
        program.looks.set(looks);
        program.width_bits.set(self.width.ilog2());
        program.quads_per_instance.set(QUADS_PER_INSTANCE);
        program.pixel_size.set(2.0 / viewpoint.size.as_vec2());
        self.gl.set_raster(Raster { blend: Blend::Over, depth: Depth::Test, faces: Faces::Both });

        let (instances, rest) = (self.count / QUADS_PER_INSTANCE, self.count % QUADS_PER_INSTANCE);
        for (first, quads, instances) in [(0, QUADS_PER_INSTANCE, instances), (self.count - rest, rest, 1)] {
            program.first_quad.set(first);
            self.corners.draw_indexed(2 * quads as usize, instances as usize);
        }
        self.count as usize
    }
}
