//! Niantic's SPZ: six planes of quantised values, in one gzip stream (versions 2 and 3) or six of Zstandard (4).

mod read;
mod row;
mod write;

use bytemuck::{Pod, Zeroable};

pub(super) use read::open;
pub(in crate::splat) use row::{Grid, Steps};
pub(in crate::splat) use write::{Effort, write};

const ANTIALIASED: u8 = 1;
const HAS_EXTENSIONS: u8 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: u32,
    count: u32,
    sh_degree: u8,
    fraction_bits: u8,
    flags: u8,
    /// In version 4, where the offset of the table of streams and twelve spare bytes follow.
    streams: u8,
}

const V4_HEADER_BYTES: u32 = 32;

impl Header {
    /// A splat's bytes in each plane: position, alpha, colour, scale, rotation and harmonics.
    fn strides(&self) -> [usize; 6] {
        let harmonics = 3 * crate::splat::gaussian::sh_coefficients(self.sh_degree.into());
        [9, 1, 3, 3, if self.version == 2 { 3 } else { 4 }, harmonics]
    }
}
