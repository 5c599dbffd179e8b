//! Packs splats as a reader produces them, so that a file is never held at full precision.

use bytemuck::Pod;
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::lanes::LANES;
use super::levels::{build_levels, level_ranges};
use super::packed::{Body, Center, ShGroup, pack, sh_groups};
use super::radix::{MAX_KEY, RadixSort, split_into_runs};
use super::{Gaussian, MAX_SPLATS, SplatCloud, subject};
use crate::error::{Result, ensure, error, try_zeroed};
use crate::geometry::Bounds;

const SPLATS_PER_TASK: usize = 1024;

pub(super) struct CloudBuilder {
    centers: Vec<Center>,
    bodies: Vec<Body>,
    harmonics: Vec<ShGroup>,
    sh_degree: u32,
    origin: Option<DVec3>,
    filled: usize,
}

pub(super) fn ensure_count(count: usize) -> Result<()> {
    ensure!(count > 0, CorruptFile, "it holds no splats");
    ensure!(count <= MAX_SPLATS, LimitExceeded, "it has {count} splats, and the limit is {MAX_SPLATS}");
    Ok(())
}

impl CloudBuilder {
    pub fn new(count: usize, sh_degree: u32) -> Result<Self> {
        ensure_count(count)?;
        Ok(Self {
            centers: try_zeroed(count)?,
            bodies: try_zeroed(count)?,
            harmonics: try_zeroed(count * sh_groups(sh_degree))?,
            sh_degree,
            origin: None,
            filled: 0,
        })
    }

    /// Packs the next `count` splats, in parallel.
    pub fn append(&mut self, count: usize, splat: impl Fn(usize) -> Gaussian + Sync) {
        self.origin = self.origin.or_else(|| subject::median(&subject::sample(count, |index| splat(index).position)));
        let origin = *self.origin.get_or_insert_default();
        let (sh_degree, groups) = (self.sh_degree, sh_groups(self.sh_degree));

        let mut harmonics = &mut self.harmonics[self.filled * groups..];
        let tasks: Vec<_> = self.centers[self.filled..][..count]
            .chunks_mut(SPLATS_PER_TASK)
            .zip(self.bodies[self.filled..].chunks_mut(SPLATS_PER_TASK))
            .map(|(centers, bodies)| (harmonics.split_off_mut(..centers.len() * groups), centers, bodies))
            .collect();
        tasks.into_par_iter().enumerate().for_each(|(task, (harmonics, centers, bodies))| {
            let harmonics = harmonics.expect("room was made for every splat");
            for (index, (center, body)) in centers.iter_mut().zip(bodies).enumerate() {
                let sh = &mut harmonics[index * groups..][..groups];
                match pack(&splat(task * SPLATS_PER_TASK + index), origin, sh_degree, sh) {
                    Some(packed) => (*center, *body) = packed,
                    None => center.position = Vec3::NAN,
                }
            }
        });
        self.filled += count;
    }

    pub fn finish(self) -> Result<SplatCloud> {
        let Self { centers, bodies, harmonics, sh_degree, origin, filled } = self;
        let origin = origin.unwrap_or_default();
        let position = |index: usize| origin + centers[index].position.as_dvec3();
        let valid = || (0..filled).map(position).filter(|position| !position.x.is_nan());
        let (bounds, subject) =
            rayon::join(|| Bounds::around(valid()), || subject::bounds(&subject::sample(filled, position), valid()));
        let bounds = bounds.ok_or_else(|| error!(CorruptFile, "every splat holds a value that is not a number"))?;
        let subject = subject.unwrap_or(bounds);

        let mut order = spatial_order(&centers, Bounds { min: subject.min - origin, max: subject.max - origin })?;
        order.truncate(order.partition_point(|&index| !centers[index as usize].position.is_nan()));
        let mut cloud = SplatCloud {
            centers: gather(centers, 1, &order)?,
            bodies: gather(bodies, 1, &order)?,
            harmonics: gather(harmonics, sh_groups(sh_degree), &order)?,
            origin,
            sh_degree,
            dropped: filled - order.len(),
            bounds,
            subject,
            blocks: Vec::new(),
            count: order.len(),
        };
        build_levels(&mut cloud)?;
        Ok(cloud)
    }
}

/// The splats along a Morton curve through `within`, with the dropped ones last.
fn spatial_order(centers: &[Center], within: Bounds) -> Result<Vec<u32>> {
    let corner = within.min.as_vec3();
    let cells_per_unit = (256.0 / (within.max - within.min).max_element()) as f32;
    let spread: [u32; 256] = std::array::from_fn(|cell| (0..8).map(|bit| (cell as u32 >> bit & 1) << (3 * bit)).sum());
    let key = |center: &Center| {
        let [x, y, z] =
            ((center.position - corner) * cells_per_unit).to_array().map(|cell| spread[cell as u8 as usize]);
        if center.position.is_nan() { MAX_KEY } else { (x | y << 1 | z << 2).min(MAX_KEY - 1) }
    };
    let runs: Vec<_> = split_into_runs(centers, 1, 0).collect();
    let mut order = Vec::new();
    RadixSort::default().sort(&runs, &mut order, |run, keys| {
        keys.iter_mut().zip(run.source).for_each(|(slot, center)| *slot = key(center));
    })?;
    Ok(order)
}

/// Reorders records of `stride` items, and leaves room for the coarser levels.
///
/// Taking them by value frees each array before the next is copied.
fn gather<T: Pod + Send + Sync>(records: Vec<T>, stride: usize, order: &[u32]) -> Result<Vec<T>> {
    let mut gathered = try_zeroed(level_ranges(order.len()).last().map_or(0, |top| top.end) * LANES * stride)?;
    gathered.par_chunks_mut(stride.max(1)).zip(order).for_each(|(record, &index)| {
        record.copy_from_slice(&records[index as usize * stride..][..stride]);
    });
    Ok(gathered)
}
