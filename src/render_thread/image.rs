use glam::UVec2;

use crate::error::{Result, ensure};

/// The most pixels in a surface: 8192 × 8192.
pub const MAX_IMAGE_PIXELS: u64 = 64 << 20;

/// A picture read from a surface.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// The width and height.
    pub size: UVec2,
    /// sRGB with premultiplied alpha, four bytes a pixel, top row first.
    pub rgba: Vec<u8>,
}

impl Image {
    pub(super) fn from_bottom_up(size: UVec2, mut rgba: Vec<u8>) -> Self {
        let mut rows = rgba.chunks_exact_mut(4 * size.x as usize);
        while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
            top.swap_with_slice(bottom);
        }
        Self { size, rgba }
    }

    /// The pixels with straight alpha, as PNG stores them.
    pub fn into_straight_rgba(mut self) -> Vec<u8> {
        for [color @ .., alpha] in self.rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
            // A splat can be brighter than white. Raising alpha keeps the light that straight colour cannot hold.
            *alpha = color.iter().fold(*alpha, |most, &channel| most.max(channel));
            let alpha = u32::from(*alpha).max(1);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha) as u8);
        }
        self.rgba
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

pub(super) fn ensure_size(UVec2 { x, y }: UVec2) -> Result<()> {
    ensure!(u64::from(x) * u64::from(y) <= MAX_IMAGE_PIXELS, LimitExceeded, "{x}x{y} is more than 64 megapixels");
    Ok(())
}
