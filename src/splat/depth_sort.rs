//! Orders the splats of any number of clouds from far to near.
//!
//! A key is the signed depth from the middle of the scene, in radii, on a scale that is linear within one radius and
//! logarithmic beyond it. The subject gets 2^18 steps a radius however far its outliers lie, and the order depends
//! only on the direction of view, so zooming needs no new sort.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use glam::{DAffine3, DVec3, Vec4};

use super::SplatCloud;
use super::lanes::{LANES, Vec3s, padded};
use super::packed::Center;
use super::radix::{MAX_KEY, RadixSort, split_into_runs};
use crate::error::Result;
use crate::geometry::Bounds;

/// Leaves 18 of a float's 23 fraction bits, and so 5 bits of exponent in half a key's range.
const DROPPED_FRACTION_BITS: u32 = 5;

/// A cloud, where it stands, and the id of its first splat in the order.
#[derive(Clone)]
pub(crate) struct SortedCloud {
    pub cloud: Arc<SplatCloud>,
    pub to_world: DAffine3,
    pub first_id: u32,
}

/// What to sort, and for which direction of view.
#[derive(Clone, Default)]
pub(crate) struct SortRequest {
    clouds: Vec<SortedCloud>,
    /// For each cloud, the plane that gives a stored position's nearness in radii.
    planes: Vec<Vec4>,
}

impl SortRequest {
    /// Starts over, keeping the memory.
    pub fn reset(&mut self, clouds: impl Iterator<Item = SortedCloud>, forward: DVec3) {
        self.clouds.clear();
        self.clouds.extend(clouds);
        self.planes.clear();
        let subjects = self.clouds.iter().map(|placed| placed.cloud.subject().transformed(&placed.to_world));
        let Some(scene) = subjects.reduce(Bounds::union) else { return };
        let toward_viewer = -forward / if scene.radius() > 0.0 { scene.radius() } else { 1.0 };
        self.planes.extend(self.clouds.iter().map(|SortedCloud { cloud, to_world, .. }| {
            let offset = toward_viewer.dot(to_world.transform_point3(cloud.origin) - scene.center());
            (to_world.matrix3.transpose() * toward_viewer).extend(offset).as_vec4()
        }));
    }

    /// Takes over `other`'s contents, keeping the memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.clouds.clone_from(&other.clouds);
        self.planes.clone_from(&other.planes);
    }

    /// How wrong an order made for `other` is here: about the angle between their views, in radians, or infinity if
    /// it lists other splats.
    pub fn distance_to(&self, other: &Self) -> f32 {
        let is_same =
            |(a, b): (&SortedCloud, &SortedCloud)| Arc::ptr_eq(&a.cloud, &b.cloud) && a.first_id == b.first_id;
        if self.clouds.len() != other.clouds.len() || !self.clouds.iter().zip(&other.clouds).all(is_same) {
            return f32::INFINITY;
        }
        let turn = |a: Vec4, b: Vec4| a.truncate().distance(b.truncate()) / a.truncate().length();
        // One cloud's offset moves all keys alike; with several, it changes how they interleave.
        let shift = |a: Vec4, b: Vec4| if self.planes.len() > 1 { (a.w - b.w).abs() } else { 0.0 };
        self.planes.iter().zip(&other.planes).map(|(&a, &b)| turn(a, b) + shift(a, b)).fold(0.0, f32::max)
    }

    pub(super) fn sort(&self, level: Level, radix: &mut RadixSort, order: &mut Vec<u32>) -> Result<()> {
        let mut runs = Vec::new();
        for (placed, &plane) in self.clouds.iter().zip(&self.planes) {
            let centers = split_into_runs(&placed.cloud.centers, placed.first_id);
            runs.extend(centers.map(|run| run.map(|centers| (centers, plane))));
        }
        radix.sort(&runs, order, |run, keys| {
            let (centers, plane) = run.source;
            dispatch!(level, simd => fill_keys(simd, centers, plane, keys));
        })
    }
}

#[inline(always)]
fn fill_keys<S: Simd>(simd: S, centers: &[Center], plane: Vec4, keys: &mut [u32]) {
    let (blocks, rest) = centers.as_chunks::<LANES>();
    let (key_blocks, rest_keys) = keys.as_chunks_mut::<LANES>();
    for (block, keys) in blocks.iter().zip(key_blocks) {
        block_keys(simd, block, plane).store_slice(keys);
    }
    rest_keys.copy_from_slice(&block_keys(simd, &padded(rest), plane).as_slice()[..rest.len()]);
}

#[inline(always)]
fn block_keys<S: Simd>(simd: S, block: &[Center; LANES], plane: Vec4) -> u32x16<S> {
    let nearness = Vec3s::positions(simd, block).measure(plane);
    let steps = (((nearness.abs() + 1.0).to_bits() - 1f32.to_bits()) >> DROPPED_FRACTION_BITS).min(MAX_KEY / 2);
    let middle = u32x16::splat(simd, MAX_KEY / 2);
    nearness.simd_lt(0.0).select(middle - steps, middle + steps)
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
        let clouds = [
            SortedCloud { cloud: cloud(&mut random, 40_003), to_world: DAffine3::IDENTITY, first_id: 0 },
            SortedCloud { cloud: cloud(&mut random, 1_009), to_world: turned, first_id: 50_000 },
        ];
        let forward = dvec3(0.3, -0.5, 0.8).normalize();
        let depth = |id: u32| {
            let SortedCloud { cloud, to_world, first_id } = &clouds[usize::from(id >= 50_000)];
            let stored = cloud.centers[(id - first_id) as usize].position;
            to_world.transform_point3(cloud.origin + stored.as_dvec3()).dot(forward)
        };
        let mut request = SortRequest::default();
        request.reset(clouds.iter().cloned(), forward);

        for level in [Level::new(), Level::baseline()] {
            let mut order = Vec::new();
            request.sort(level, &mut RadixSort::default(), &mut order).unwrap();
            for pair in order.windows(2) {
                let (far, near) = (depth(pair[0]), depth(pair[1]));
                assert!(near - far < 1e-5 * (2.0 + far.abs()), "{level:?}: {far} is drawn before {near}");
            }
            order.sort_unstable();
            assert!(order.into_iter().eq((0..40_003).chain(50_000..51_009)));
        }
    }

    #[cfg(target_arch = "aarch64")]
    #[test]
    fn uses_neon() {
        assert!(Level::new().as_neon().is_some());
    }
}
