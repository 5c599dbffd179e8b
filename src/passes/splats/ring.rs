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
        self.textures.rotate_right(1);
        let needed = words.len().div_ceil(self.width as usize) as u32;
        let rows = rows_with_room(&self.gl, needed, self.textures[0].as_ref().map(DataTexture::rows))?;
        self.textures[0].take_if(|texture| texture.rows() != rows);
        let size = UVec2::new(self.width, rows);
        get_or_make(&mut self.textures[0], || DataTexture::new(&self.gl, 1, size, 1))?.write(0, 0, words);
        Ok(size_of_val(words))
    }

    pub fn newest(&self) -> Option<&DataTexture> {
        self.textures[0].as_ref()
    }
}

/// The height for a texture that must hold `needed` rows: `current` if that will do. Once the need has changed, a
/// new height has room to spare, so that a moving camera seldom needs another texture.
pub(super) fn rows_with_room(gl: &Gl, needed: u32, current: Option<u32>) -> Result<u32> {
    let (needed, most) = (needed.max(1), gl.capabilities().max_side);
    ensure!(needed <= most, LimitExceeded, "there are more splats than this GPU's textures hold");
    Ok(current.map_or(
        needed,
        |rows| if (needed..=8 * needed).contains(&rows) { rows } else { most.min(needed + needed / 8) },
    ))
}
