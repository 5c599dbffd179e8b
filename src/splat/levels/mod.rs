//! Levels of detail.
//!
//! A cloud is stored in blocks of sixteen neighbouring splats. After the file's own come coarser levels, in which
//! each block stands for eight blocks of the level before, and each splat for eight splats. That adds a seventh to
//! the cloud. A frame draws a selection of blocks, which with no budget is the first level.

mod merge;
mod select;

use std::ops::Range;

use glam::Vec3;

use super::lanes::LANES;
pub(super) use merge::build_levels;
pub(crate) use select::Chosen;
pub(super) use select::Selector;

/// How many blocks a coarser one stands for, and how many splats a merged one.
const BRANCHING: usize = 8;

/// What is known of sixteen splats without reading them.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// With `radius`, a sphere that holds all that is drawn of its splats and of those that they stand for.
    pub center: Vec3,
    pub radius: f32,
    /// About how far its splats are from those that they stand for. Zero on the first level.
    pub error: f32,
    /// Fewer than sixteen at the end of a level; the rest are invisible.
    pub splats: u8,
}

/// The blocks of each level of a cloud of `count` splats. The last level is one block.
pub(super) fn level_ranges(count: usize) -> impl Iterator<Item = Range<usize>> {
    let coarser =
        |level: &Range<usize>| (level.len() > 1).then(|| level.end..level.end + level.len().div_ceil(BRANCHING));
    std::iter::successors(Some(0..count.div_ceil(LANES)), coarser)
}
