use std::ops::Range;

use super::lanes::LANES;
use super::levels::Chosen;

/// Each cloud's ids start at a multiple of this, so that they start a row of a texture.
pub(crate) const ID_ALIGNMENT: usize = 4096;

/// What a frame draws, and in which order. A splat's id is sixteen times its block's place here, plus its own place.
#[derive(Default)]
pub(crate) struct Sorted {
    /// The chosen blocks of each cloud in turn, with padding between the clouds.
    pub blocks: Vec<Chosen>,
    /// Where each cloud's lie in `blocks`.
    pub(super) clouds: Vec<Range<usize>>,
    /// The ids, far to near.
    pub order: Vec<u32>,
    /// How many of them are not the padding of a short block.
    pub splats: usize,
}

impl Sorted {
    /// The ids of each cloud.
    pub fn ids(&self) -> impl Iterator<Item = Range<usize>> {
        self.clouds.iter().map(|blocks| blocks.start * LANES..blocks.end * LANES)
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.blocks.capacity() + self.order.capacity())
    }
}
