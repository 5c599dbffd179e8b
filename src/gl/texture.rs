use bytemuck::Pod;
use glam::UVec2;
use glow::HasContext;

use super::Gl;
use super::context::{Allocation, creation_failed};
use crate::error::Result;

const TARGET: u32 = glow::TEXTURE_2D_ARRAY;

/// Layers of records of one to four 32-bit words, which shaders read with `texelFetch`.
pub(crate) struct DataTexture {
    gl: Gl,
    pub(super) raw: glow::Texture,
    size: UVec2,
    words: usize,
    _allocation: Allocation,
}

impl DataTexture {
    pub fn new(gl: &Gl, words: usize, size: UVec2, layers: u32) -> Result<Self> {
        let format = [glow::R32UI, glow::RG32UI, glow::RGB32UI, glow::RGBA32UI][words - 1];
        Self::with_format(gl, format, words, size, layers)
    }

    /// One layer of depths, which can be drawn and not written.
    pub(super) fn depth(gl: &Gl, size: UVec2) -> Result<Self> {
        Self::with_format(gl, glow::DEPTH_COMPONENT24, 1, size, 1)
    }

    /// One layer of RGBA8, likewise, that is filtered when it is read.
    pub(super) fn picture(gl: &Gl, size: UVec2) -> Result<Self> {
        Self::with_format(gl, glow::RGBA8, 1, size, 1)
    }

    fn with_format(gl: &Gl, format: u32, words: usize, size: UVec2, layers: u32) -> Result<Self> {
        // SAFETY: the context is current, and no memory of ours is read.
        let texture = unsafe {
            let raw = gl.raw().create_texture().map_err(creation_failed)?;
            gl.raw().bind_texture(TARGET, Some(raw));
            gl.raw().tex_storage_3d(TARGET, 1, format, size.x as i32, size.y as i32, layers as i32);
            // An integer or depth texture reads as zero if it is filtered.
            let filter = if format == glow::RGBA8 { glow::LINEAR } else { glow::NEAREST };
            let filters = [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER].map(|name| (name, filter));
            let edges = [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T].map(|name| (name, glow::CLAMP_TO_EDGE));
            filters
                .into_iter()
                .chain(edges)
                .for_each(|(name, value)| gl.raw().tex_parameter_i32(TARGET, name, value as i32));
            let _allocation = gl.count_allocation(4 * words * size.element_product() as usize * layers as usize);
            Self { gl: gl.clone(), raw, size, words, _allocation }
        };
        gl.check_allocation("a data texture")?;
        Ok(texture)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn rows(&self) -> u32 {
        self.size.y
    }

    /// Writes `records` row after row. The last row may be short.
    pub fn write<T: Pod>(&self, layer: u32, first_row: u32, records: &[T]) {
        assert_eq!(size_of::<T>(), 4 * self.words);
        let format = [glow::RED_INTEGER, glow::RG_INTEGER, glow::RGB_INTEGER, glow::RGBA_INTEGER][self.words - 1];
        let width = self.size.x as usize;
        let full_rows = records.len() / width;
        let (full, rest) = records.split_at(full_rows * width);
        for (records, row, rows) in [(full, first_row, full_rows), (rest, first_row + full_rows as u32, 1)] {
            if records.is_empty() {
                continue;
            }
            let (y, z, width, height) = (row as i32, layer as i32, (records.len() / rows) as i32, rows as i32);
            let data = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(records)));
            // SAFETY: the context is current, and `width * height` records are exactly the slice.
            unsafe {
                self.gl.raw().bind_texture(TARGET, Some(self.raw));
                self.gl.raw().tex_sub_image_3d(TARGET, 0, 0, y, z, width, height, 1, format, glow::UNSIGNED_INT, data);
            }
        }
    }

    pub(super) fn bind(&self, unit: u32) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.raw().active_texture(glow::TEXTURE0 + unit);
            self.gl.raw().bind_texture(TARGET, Some(self.raw));
        }
    }
}

impl Drop for DataTexture {
    fn drop(&mut self) {
        if let Some(gl) = self.gl.if_alive() {
            // SAFETY: the context is current, and the name is not used again.
            unsafe { gl.delete_texture(self.raw) };
        }
    }
}
