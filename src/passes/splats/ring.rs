use glam::UVec2;

use crate::error::{Result, ensure};
use crate::gl::{DataTexture, Gl};
use crate::passes::get_or_make;

/// Textures that take turns to hold a frame's words, since overwriting one that a frame in flight reads would stall.
pub(super) struct WordRing {
    gl: Gl,
    width: u32,
    /// The newest is first.
    textures: [Option<DataTexture>; 3],
}

impl WordRing {
    pub fn new(gl: &Gl, width: u32) -> Self {
        Self { gl: gl.clone(), width, textures: Default::default() }
    }

    /// Returns the bytes uploaded.
    pub fn push(&mut self, words: &[u32]) -> Result<usize> {
        let (rows, max_rows) = (words.len().div_ceil(self.width as usize).max(1), self.gl.capabilities().max_side);
        ensure!(rows <= max_rows as usize, LimitExceeded, "the frame needs more data than this GPU's textures hold");
        let rows = rows as u32;
        self.textures.rotate_right(1);
        // With room to spare, so that a moving camera seldom needs a new texture.
        self.textures[0].take_if(|texture| !(rows..=8 * rows).contains(&texture.rows()));
        let size = UVec2::new(self.width, max_rows.min(rows + rows / 4));
        get_or_make(&mut self.textures[0], || DataTexture::new(&self.gl, 1, size, 1))?.write(0, 0, words);
        Ok(size_of_val(words))
    }

    pub fn newest(&self) -> Option<&DataTexture> {
        self.textures[0].as_ref()
    }
}
