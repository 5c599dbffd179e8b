//! Packs splats as a reader produces them, so that a file is never held at full precision.

use bytemuck::Pod;
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::lanes::LANES;
use super::levels::{build_levels, level_ranges};
use super::neighbours;
use super::packed::{Body, Center, ShGroup, pack, sh_groups};
use super::sink::{Contents, Sink, Splats, ensure_count, nothing_is_valid};
use super::{SplatCloud, subject};
use crate::error::{Result, try_zeroed};
use crate::geometry::Bounds;

const SPLATS_PER_TASK: usize = 1024;

pub(super) struct CloudBuilder {
    centers: Vec<Center>,
    bodies: Vec<Body>,
    harmonics: Vec<ShGroup>,
    sh_degree: u32,
    is_antialiased: bool,
    origin: Option<DVec3>,
    filled: usize,
}

impl CloudBuilder {
    pub fn new(Contents { count, sh_degree, is_antialiased }: Contents) -> Result<Self> {
        ensure_count(count)?;
        Ok(Self {
            centers: try_zeroed(count)?,
            bodies: try_zeroed(count)?,
            harmonics: try_zeroed(count * sh_groups(sh_degree))?,
            sh_degree,
            is_antialiased,
            origin: None,
            filled: 0,
        })
    }

    pub fn finish(self) -> Result<SplatCloud> {
        let Self { centers, bodies, harmonics, sh_degree, is_antialiased, origin, filled } = self;
        let origin = origin.unwrap_or_default();
        let position = |index: usize| origin + centers[index].position.as_dvec3();
        let valid = || (0..filled).map(position).filter(|position| !position.x.is_nan());
        let (bounds, subject) =
            rayon::join(|| Bounds::around(valid()), || subject::bounds(&subject::sample(filled, position), valid()));
        let bounds = bounds.ok_or_else(nothing_is_valid)?;
        let subject = subject.unwrap_or(bounds);

        let order = spatial_order(&centers)?;
        let mut cloud = SplatCloud {
            centers: gather(centers, 1, &order)?,
            bodies: gather(bodies, 1, &order)?,
            harmonics: gather(harmonics, sh_groups(sh_degree), &order)?,
            origin,
            sh_degree,
            is_antialiased,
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

impl Sink for CloudBuilder {
    fn append(&mut self, count: usize, splat: Splats) {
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
}

/// Leaves out the dropped splats.
fn spatial_order(centers: &[Center]) -> Result<Vec<u32>> {
    let mut points = Vec::new();
    points.try_reserve_exact(centers.len())?;
    points.extend(centers.iter().map(|center| center.position).zip(0..).filter(|point| !point.0.is_nan()));
    neighbours::order(&mut points);
    let mut order = try_zeroed(points.len())?;
    order.iter_mut().zip(points).for_each(|(index, point)| *index = point.1);
    Ok(order)
}

/// Reorders records of `stride` items, and leaves room for the coarser levels.
///
/// Taking them by value frees each array before the next is copied.
fn gather<T: Pod + Send + Sync>(records: Vec<T>, stride: usize, order: &[u32]) -> Result<Vec<T>> {
    let mut gathered = try_zeroed(level_ranges(order.len()).last().map_or(0, |top| top.end) * LANES * stride)?;
    gathered.par_chunks_mut((SPLATS_PER_TASK * stride).max(1)).zip(order.par_chunks(SPLATS_PER_TASK)).for_each(
        |(slots, order)| match stride {
            1 => copy_records::<T, 1>(&records, order, slots),
            2 => copy_records::<T, 2>(&records, order, slots),
            _ => copy_records::<T, 4>(&records, order, slots),
        },
    );
    Ok(gathered)
}

/// With a stride that the compiler knows, a copy is no call, and the cache misses overlap.
fn copy_records<T: Copy, const STRIDE: usize>(records: &[T], order: &[u32], slots: &mut [T]) {
    let records = records.as_chunks::<STRIDE>().0;
    slots.as_chunks_mut().0.iter_mut().zip(order).for_each(|(slot, &index)| *slot = records[index as usize]);
}
