//! The WebP images that hold a SOG's values.

use std::io::Cursor;

use image_webp::WebPDecoder;

use crate::error::{Result, ensure, error, try_zeroed};

pub(super) struct DataImage {
    pub width: usize,
    bytes: Vec<u8>,
    channels: usize,
}

impl DataImage {
    /// Refuses, before allocating, an image whose number of pixels is not in `pixels`.
    pub fn decode(file: &[u8], pixels: std::ops::RangeInclusive<usize>) -> Result<Self> {
        let damaged = |cause| error!(CorruptFile, "the WebP image is damaged: {cause}");
        let promised = file.get(4..8).map(|size| u64::from(bytemuck::pod_read_unaligned::<u32>(size)) + 8);
        ensure!(file.starts_with(b"RIFF") || file.len() < 4, CorruptFile, "it is not a WebP image");
        ensure!(promised.is_some_and(|bytes| bytes <= file.len() as u64), CorruptFile, "the WebP image is cut short");
        let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let area = (width as usize).saturating_mul(height as usize);
        ensure!(pixels.contains(&area), CorruptFile, "its size, {width}x{height}, does not fit the count in meta.json");
        let is_plain = !decoder.is_animated() && lossy_frames(file).all(|frame| frame == (width, height));
        ensure!(is_plain, CorruptFile, "the WebP image is animated, or its frame has another size than its canvas");
        let channels = if decoder.has_alpha() { 4 } else { 3 };
        let mut bytes = try_zeroed(area * channels)?;
        decoder.read_image(&mut bytes).map_err(damaged)?;
        Ok(Self { width: width as usize, bytes, channels })
    }

    pub fn pixel_count(&self) -> usize {
        self.bytes.len() / self.channels
    }

    pub fn rgb(&self, index: usize) -> [u8; 3] {
        bytemuck::pod_read_unaligned(&self.bytes[index * self.channels..][..3])
    }

    /// An encoder drops the alpha channel of an image that is opaque all over.
    pub fn alpha(&self, index: usize) -> u8 {
        if self.channels == 4 { self.bytes[index * 4 + 3] } else { u8::MAX }
    }
}

/// The size that each lossy frame claims. The decoder allocates for that before it compares it with the canvas.
fn lossy_frames(file: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    let word = |chunk: &[u8], at: usize| chunk.get(at..at + 4).map(bytemuck::pod_read_unaligned::<u32>);
    let chunks = std::iter::successors(file.get(12..), move |chunk| {
        chunk.get(8 + (word(chunk, 4)? as usize).next_multiple_of(2)..)
    });
    let sizes = chunks.filter(|chunk| chunk.starts_with(b"VP8 ")).filter_map(move |chunk| word(chunk, 14));
    sizes.map(|sizes| (sizes & 0x3fff, sizes >> 16 & 0x3fff))
}
