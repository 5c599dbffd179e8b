//! Orders the splats of any number of clouds from far to near.
//!
//! A key is the signed depth from the middle of the scene, in radii, on a scale that is linear within one radius and
//! logarithmic beyond it. The subject gets 2^18 steps a radius however far its outliers lie, and the order depends
//! only on the direction of view, so zooming needs no new sort unless there is a budget.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use glam::{DAffine3, DVec3, Vec4};

use super::lanes::{LANES, Vec3s};
use super::levels::{Chosen, Selector};
use super::radix::{MAX_KEY, RadixSort, split_into_runs};
use super::{ID_ALIGNMENT, Lens, Sorted, SplatCloud};
use crate::error::Result;
use crate::geometry::Bounds;

/// Leaves 18 of a float's 23 fraction bits, and so 5 bits of exponent in half a key's range.
const DROPPED_FRACTION_BITS: u32 = 5;
/// Stands for a change of the camera that matters only to the choice of detail: worth a sort, but not a wait.
const DETAIL_IS_STALE: f32 = 1e-3;

/// A cloud, and where it stands.
#[derive(Clone)]
pub(crate) struct SortedCloud {
    pub cloud: Arc<SplatCloud>,
    /// From stored positions.
    pub to_world: DAffine3,
    pub lens: Lens,
}

/// What to sort, and for which view.
#[derive(Clone, Default)]
pub(crate) struct SortRequest {
    clouds: Vec<SortedCloud>,
    /// For each cloud, the plane that gives a stored position's nearness in radii.
    planes: Vec<Vec4>,
    /// Only if the clouds have more splats than that.
    budget: Option<usize>,
}

/// The working memory of a sort.
#[derive(Default)]
pub(super) struct Scratch {
    selector: Selector,
    pub radix: RadixSort,
}

impl SortRequest {
    /// Starts over, keeping the memory.
    pub fn reset(&mut self, clouds: impl Iterator<Item = SortedCloud>, forward: DVec3, budget: Option<usize>) {
        self.clouds.clear();
        self.clouds.extend(clouds);
        self.planes.clear();
        self.budget =
            budget.filter(|&budget| self.clouds.iter().map(|placed| placed.cloud.count()).sum::<usize>() > budget);
        let subject = |SortedCloud { cloud, to_world, .. }: &SortedCloud| {
            cloud.subject().transformed(&(*to_world * DAffine3::from_translation(-cloud.origin)))
        };
        let Some(scene) = self.clouds.iter().map(subject).reduce(Bounds::union) else { return };
        let toward_viewer = -forward / if scene.radius() > 0.0 { scene.radius() } else { 1.0 };
        self.planes.extend(self.clouds.iter().map(|SortedCloud { to_world, .. }| {
            let offset = toward_viewer.dot(to_world.translation - scene.center());
            (to_world.matrix3.transpose() * toward_viewer).extend(offset).as_vec4()
        }));
    }

    /// Takes over `other`'s contents, keeping the memory.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.clouds.clone_from(&other.clouds);
        self.planes.clone_from(&other.planes);
        self.budget = other.budget;
    }

    /// How wrong an order made for `other` is here: about the angle between their views, in radians, or infinity if
    /// it lists other clouds.
    pub(super) fn distance_to(&self, other: &Self) -> f32 {
        let mut pairs = self.clouds.iter().zip(&other.clouds);
        if self.clouds.len() != other.clouds.len() || !pairs.clone().all(|(a, b)| Arc::ptr_eq(&a.cloud, &b.cloud)) {
            return f32::INFINITY;
        }
        let is_detail_stale =
            self.budget != other.budget || (self.budget.is_some() && pairs.any(|(a, b)| a.lens != b.lens));
        let turn = |a: Vec4, b: Vec4| a.truncate().distance(b.truncate()) / a.truncate().length();
        // One cloud's offset moves all keys alike; with several, it changes how they interleave.
        let shift = |a: Vec4, b: Vec4| if self.planes.len() > 1 { (a.w - b.w).abs() } else { 0.0 };
        let distances = self.planes.iter().zip(&other.planes).map(|(&a, &b)| turn(a, b) + shift(a, b));
        distances.fold(if is_detail_stale { DETAIL_IS_STALE } else { 0.0 }, f32::max)
    }

    pub(super) fn sort(&self, level: Level, scratch: &mut Scratch, sorted: &mut Sorted) -> Result<()> {
        self.choose_blocks(&mut scratch.selector, sorted)?;
        let mut runs = Vec::new();
        for ((placed, &plane), blocks) in self.clouds.iter().zip(&self.planes).zip(&sorted.clouds) {
            let cut = split_into_runs(&sorted.blocks[blocks.clone()], LANES, (blocks.start * LANES) as u32);
            runs.extend(cut.map(|run| run.map(|blocks| (&*placed.cloud, blocks, plane))));
        }
        scratch.radix.sort(&runs, &mut sorted.order, |run, keys| {
            let (cloud, blocks, plane) = run.source;
            dispatch!(level, simd => fill_keys(simd, cloud, blocks, plane, keys));
        })
    }

    fn choose_blocks(&self, selector: &mut Selector, sorted: &mut Sorted) -> Result<()> {
        if let Some(budget) = self.budget {
            selector.weigh(self.clouds.iter().map(|placed| (&*placed.cloud, placed.lens)), budget)?;
        }
        let Sorted { blocks, clouds, splats, .. } = sorted;
        blocks.clear();
        clouds.clear();
        *splats = 0;
        for (index, SortedCloud { cloud, .. }) in self.clouds.iter().enumerate() {
            let start = blocks.len();
            match self.budget {
                Some(_) => selector.choose(index, cloud, blocks),
                None => Selector::choose_all(cloud, blocks),
            }
            *splats +=
                blocks[start..].iter().map(|chosen| usize::from(cloud.blocks[chosen.block()].splats)).sum::<usize>();
            clouds.push(start..blocks.len());
            blocks.resize(blocks.len().next_multiple_of(ID_ALIGNMENT / LANES), Chosen::default());
        }
        Ok(())
    }
}

#[inline(always)]
fn fill_keys<S: Simd>(simd: S, cloud: &SplatCloud, blocks: &[Chosen], plane: Vec4, keys: &mut [u32]) {
    let middle = u32x16::splat(simd, MAX_KEY / 2);
    for (chosen, keys) in blocks.iter().zip(keys.as_chunks_mut::<LANES>().0) {
        let nearness = Vec3s::positions(simd, &cloud.centers.as_chunks().0[chosen.block()]).measure(plane);
        let steps = (((nearness.abs() + 1.0).to_bits() - 1f32.to_bits()) >> DROPPED_FRACTION_BITS).min(MAX_KEY / 2);
        nearness.simd_lt(0.0).select(middle - steps, middle + steps).store_slice(keys);
    }
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, dvec3};

    use super::*;
    use crate::splat::Gaussian;

    /// A unit ball of splats, with a few more at up to a million times its size.
    fn cloud(random: &mut fastrand::Rng, count: usize) -> Arc<SplatCloud> {
        let splat = |index: usize| {
            let reach = if index.is_multiple_of(100) { 1e6 } else { 1.0 };
            Gaussian { position: (dvec3(random.f64(), random.f64(), random.f64()) - 0.5) * reach, ..Default::default() }
        };
        Arc::new(SplatCloud::new(&(0..count).map(splat).collect::<Vec<_>>(), 0).unwrap())
    }

    #[test]
    fn orders_several_clouds_far_to_near_despite_outliers() {
        let mut random = fastrand::Rng::with_seed(2);
        let turned =
            DAffine3::from_scale_rotation_translation(dvec3(1.0, 2.0, 0.5), DQuat::from_rotation_y(1.0), DVec3::X);
        let lens = Lens { to_clip: glam::Mat4::IDENTITY, half_size: glam::Vec2::ONE };
        let clouds = [
            SortedCloud { cloud: cloud(&mut random, 40_003), to_world: DAffine3::IDENTITY, lens },
            SortedCloud { cloud: cloud(&mut random, 1_009), to_world: turned, lens },
        ];
        let forward = dvec3(0.3, -0.5, 0.8).normalize();
        let second_ids = 40_960;
        let depth = |id: u32| {
            let SortedCloud { cloud, to_world, .. } = &clouds[(id / second_ids) as usize];
            to_world.transform_point3(cloud.centers[(id % second_ids) as usize].position.into()).dot(forward)
        };
        let mut request = SortRequest::default();
        request.reset(clouds.iter().cloned(), forward, None);

        for level in [Level::new(), Level::baseline()] {
            let mut sorted = Sorted::default();
            request.sort(level, &mut Scratch::default(), &mut sorted).unwrap();
            for pair in sorted.order.windows(2) {
                let (far, near) = (depth(pair[0]), depth(pair[1]));
                assert!(near - far < 1e-5 * (2.0 + far.abs()), "{level:?}: {far} is drawn before {near}");
            }
            sorted.order.sort_unstable();
            assert!(sorted.order.into_iter().eq((0..40_016).chain(second_ids..second_ids + 1024)));
            assert_eq!(sorted.splats, 41_012);
        }
    }

    #[cfg(target_arch = "aarch64")]
    #[test]
    fn uses_neon() {
        assert!(Level::new().as_neon().is_some());
    }
}
