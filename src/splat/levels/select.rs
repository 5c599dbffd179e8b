//! Chooses the blocks to draw within a budget.
//!
//! Each coarse block has an error in pixels. One threshold for the whole scene, the lowest that the budget allows,
//! decides which give way to their finer blocks. Just above it both are drawn: first the finer ones fade in, and then
//! the coarse one fades out. So the picture is a continuous function of the camera, and nothing pops.

use bytemuck::{Pod, Zeroable};

use super::{BRANCHING, level_ranges};
use crate::error::Result;
use crate::splat::lanes::LANES;
use crate::splat::{Lens, SplatCloud};

/// The errors, as multiples of the threshold, over which a block fades into its finer ones.
const FADE_SPAN: f32 = 1.12;
/// In pixels. Even a block with no error is refined once the budget allows.
const LEAST_ERROR: f32 = 1e-9;

/// A block's index in its cloud, and in the high byte how strongly it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Chosen(u32);

impl Chosen {
    fn new(block: usize, strength: f32) -> Self {
        Self(block as u32 | ((strength.min(1.0) * 255.0 + 0.5) as u32) << 24)
    }

    pub(in crate::splat) fn block(self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }

    pub(in crate::splat) fn strength(self) -> f32 {
        (self.0 >> 24) as f32 / 255.0
    }
}

/// Working memory, kept from one selection to the next.
#[derive(Default)]
pub(in crate::splat) struct Selector {
    /// For each cloud, the error of each block after the first level.
    errors: Vec<Vec<f32>>,
    /// The same in one list, in any order.
    ranked: Vec<f32>,
    threshold: f32,
}

impl Selector {
    /// Appends the whole first level.
    pub fn choose_all(cloud: &SplatCloud, chosen: &mut Vec<Chosen>) {
        chosen.extend((0..cloud.count().div_ceil(LANES)).map(|block| Chosen::new(block, 1.0)));
    }

    /// Finds the threshold at which `clouds` come to at most `budget` splats, or to one block each.
    pub fn weigh<'a>(
        &mut self,
        clouds: impl ExactSizeIterator<Item = (&'a SplatCloud, Lens)>,
        budget: usize,
    ) -> Result<()> {
        self.errors.resize_with(clouds.len(), Vec::new);
        for (errors, (cloud, lens)) in self.errors.iter_mut().zip(clouds) {
            measure(cloud, &lens, errors)?;
        }
        self.ranked.clear();
        self.ranked.try_reserve(self.errors.iter().map(Vec::len).sum())?;
        self.ranked.extend(self.errors.iter().flatten());
        // Each block that gives way costs eight, and pays one back when it is gone. Counting those a little late, and
        // from the round before, keeps the threshold a continuous function of the errors.
        let spare = (budget / LANES).saturating_sub(self.errors.len()) as f32;
        self.threshold = f32::INFINITY;
        for _ in 0..3 {
            let gone = |error: &f32| ((error / self.threshold - FADE_SPAN) / (FADE_SPAN - 1.0)).clamp(0.0, 1.0);
            let giving_way = (spare + self.ranked.iter().map(gone).sum::<f32>()) / BRANCHING as f32;
            self.threshold = limit_passed_by(giving_way, &mut self.ranked);
        }
        Ok(())
    }

    /// Appends the blocks of the cloud that was `index`th in [`Self::weigh`].
    pub fn choose(&self, index: usize, cloud: &SplatCloud, chosen: &mut Vec<Chosen>) {
        let first_coarse = cloud.count().div_ceil(LANES);
        // From 0 where a block starts to give way, to 1 where it is gone.
        let progress = |block: usize| match block.checked_sub(first_coarse) {
            Some(coarse) => (self.errors[index][coarse] / self.threshold - 1.0) / (FADE_SPAN - 1.0),
            None => 0.0,
        };
        let mut offer = |block: usize, parent_progress: f32| {
            if progress(block) < 1.0 {
                chosen.push(Chosen::new(block, 2.0 * parent_progress.min(1.0 - progress(block))));
            }
        };
        for (finer, coarser) in level_ranges(cloud.count()).zip(level_ranges(cloud.count()).skip(1)) {
            for (parent, first) in
                coarser.zip(finer.clone().step_by(BRANCHING)).filter(|&(parent, _)| progress(parent) > 0.0)
            {
                (first..finer.end.min(first + BRANCHING)).for_each(|block| offer(block, progress(parent)));
            }
        }
        offer(cloud.blocks.len() - 1, 1.0);
    }
}

/// A limit that at most `count` of `values` are above. It moves smoothly with both.
fn limit_passed_by(count: f32, values: &mut [f32]) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return f32::INFINITY };
    let count = count.min(last as f32);
    let (above, &mut next, _) = values.select_nth_unstable_by(count as usize, |a, b| b.total_cmp(a));
    let least_above = above.iter().copied().reduce(f32::min).unwrap_or(next);
    next + (least_above - next) * (1.0 - count.fract())
}

/// No block starts to give way before the one that stands for it is gone.
fn measure(cloud: &SplatCloud, lens: &Lens, errors: &mut Vec<f32>) -> Result<()> {
    let (first_coarse, frustum) = (cloud.count().div_ceil(LANES), lens.frustum());
    errors.clear();
    errors.try_reserve(cloud.blocks.len() - first_coarse)?;
    errors.extend(cloud.blocks[first_coarse..].iter().map(|block| {
        let pixels_per_unit = frustum.pixels_per_unit(block.center);
        // What is off the screen counts for less and less, so that it is still there when a turn brings it in.
        let screens_away =
            (frustum.distance_outside(block.center) - block.radius).max(0.0) * pixels_per_unit / lens.half_size.y;
        let error = block.error * pixels_per_unit / (1.0 + 4.0 * screens_away).powi(2);
        if error.is_nan() { LEAST_ERROR } else { error.clamp(LEAST_ERROR, f32::MAX) }
    }));
    let levels: Vec<_> =
        level_ranges(cloud.count()).skip(1).map(|level| level.start - first_coarse..level.end - first_coarse).collect();
    // A coarse block is as wrong as the worst of those that it stands for.
    for [finer, coarser] in levels.array_windows() {
        for (place, block) in finer.clone().enumerate() {
            let parent = coarser.start + place / BRANCHING;
            errors[parent] = errors[parent].max(errors[block] * FADE_SPAN).min(f32::MAX);
        }
    }
    Ok(())
}
