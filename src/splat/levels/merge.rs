//! Makes the coarser levels, by giving each merged splat the mean and covariance of those that it stands for.

use glam::{DVec3, Mat3, Quat, Vec3, Vec4};
use rayon::prelude::*;

use super::{BRANCHING, Block, level_ranges};
use crate::error::{Result, try_resize};
use crate::splat::lanes::LANES;
use crate::splat::packed::{Center, REACH, ShGroup, Unpacked, pack, unpack};
use crate::splat::principal_axes::principal_axes;
use crate::splat::{Gaussian, SplatCloud};

/// Opacity cannot pass 1, so a merged splat of a dense patch grows instead, by at most this much in area.
const MAX_GROWTH: f32 = 1.8;
/// Splats are merged when they are about a pixel apart, and there even the smallest covers this much of their square.
const LEAST_AREA: f32 = 0.03;

/// Fills everything after the first level of `cloud`, which has the room, and describes all its blocks.
pub(in crate::splat) fn build_levels(cloud: &mut SplatCloud) -> Result<()> {
    let (groups, degree) = (cloud.sh_groups(), cloud.sh_degree);
    let mut count = cloud.count();
    try_resize(&mut cloud.blocks, cloud.centers.len() / LANES)?;
    let first_level = cloud.centers[..count].par_chunks(LANES).zip(cloud.bodies.par_chunks(LANES));
    cloud.blocks.par_iter_mut().zip(first_level).for_each(|(block, (centers, bodies))| {
        let spheres = centers.iter().zip(bodies).map(|(center, body)| (center.position, REACH * body.largest_scale()));
        *block = Block { splats: centers.len() as u8, ..around(spheres) };
    });

    for (finer, coarser) in level_ranges(count).zip(level_ranges(count).skip(1)) {
        let (centers, new_centers) = cloud.centers.split_at_mut(coarser.start * LANES);
        let (bodies, new_bodies) = cloud.bodies.split_at_mut(coarser.start * LANES);
        let (harmonics, mut new_harmonics) = cloud.harmonics.split_at_mut(coarser.start * LANES * groups);
        let (blocks, new_blocks) = cloud.blocks.split_at_mut(coarser.start);
        let tasks =
            new_blocks[..coarser.len()].iter_mut().zip(new_centers.chunks_mut(LANES).zip(new_bodies.chunks_mut(LANES)));
        let tasks: Vec<_> =
            tasks.map(|task| (task, new_harmonics.split_off_mut(..LANES * groups).unwrap_or_default())).collect();
        let end = finer.start * LANES + count;

        let tasks = tasks.into_par_iter().zip(blocks[finer.clone()].par_chunks(BRANCHING)).enumerate();
        tasks.for_each(|(index, (((block, (new_centers, new_bodies)), new_sh), children))| {
            let first = (finer.start + index * BRANCHING) * LANES;
            let source = |at: usize| (unpack(&centers[at], &bodies[at]), &harmonics[at * groups..][..groups]);
            let last = end.min(first + BRANCHING * LANES);
            let (mut squared_error, mut reach) = (0.0, 0f32);
            let bounds = around(children.iter().map(|child| (child.center, child.radius)));
            for (slot, start) in (first..last).step_by(BRANCHING).enumerate() {
                let members = start..last.min(start + BRANCHING);
                let (merged, squared_spread) = merge(&centers[members.clone()], members.map(source));
                // One that overflows stays invisible.
                if let Some(packed) = pack(&merged, DVec3::ZERO, degree, &mut new_sh[slot * groups..][..groups]) {
                    (new_centers[slot], new_bodies[slot]) = packed;
                    squared_error += squared_spread / LANES as f32;
                    reach = reach.max(packed.0.position.distance(bounds.center) + REACH * packed.1.largest_scale());
                }
            }
            let splats = (last - first).div_ceil(BRANCHING) as u8;
            *block = Block { radius: bounds.radius.max(reach), error: squared_error.sqrt(), splats, ..bounds };
        });
        count = count.div_ceil(BRANCHING);
    }
    Ok(())
}

fn extent(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}

fn around(spheres: impl Iterator<Item = (Vec3, f32)> + Clone) -> Block {
    let (low, high) = extent(spheres.clone().map(|(center, _)| center));
    let center = low.midpoint(high);
    let radius = spheres.map(|(other, radius)| other.distance(center) + radius).fold(0.0, f32::max);
    Block { center, radius, ..Block::default() }
}

/// About what a splat covers, seen from a typical direction.
fn area(scale: Vec3) -> f32 {
    (scale * Vec3::new(scale.y, scale.z, scale.x)).length()
}

/// Also returns the mean squared distance of the members from the merged splat.
fn merge<'a>(centers: &[Center], members: impl Iterator<Item = (Unpacked, &'a [ShGroup])>) -> (Gaussian, f32) {
    let mut merged = Gaussian { color: Vec3::ZERO, ..Gaussian::default() };
    let (mut total, mut mean, mut moments, mut squared_spread) = (0.0, Vec3::ZERO, Mat3::ZERO, 0.0);
    let outer = |vector: Vec3| Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z);
    let (low, high) = extent(centers.iter().map(|center| center.position));
    let (least_area, mut covered) = (LEAST_AREA * low.distance_squared(high), 0.0);
    let mut sh_sums = [[Vec4::ZERO; 3]; 4];
    for (splat, groups) in members {
        let (scale, offset) = (splat.scale, splat.position - centers[0].position);
        let weight = (splat.opacity * (area(scale) + least_area)).max(1e-24);
        covered += splat.opacity * area(scale);
        let axes = Mat3::from_quat(splat.rotation).mul_diagonal_scale(scale);
        total += weight;
        mean += weight * offset;
        moments += (axes * axes.transpose() + outer(offset)) * weight;
        squared_spread += weight * offset.length_squared();
        merged.color += weight * splat.color;
        for (sum, bytes) in sh_sums.as_flattened_mut().iter_mut().zip(groups.as_flattened()) {
            *sum += weight * splat.sh_step * Vec4::from(bytes.map(f32::from));
        }
    }
    mean /= total;
    merged.color /= total;
    for (channel, sh) in merged.sh.iter_mut().enumerate() {
        sh.copy_from_slice(&sh_sums.map(|group| (group[channel] / total).to_array()).as_flattened()[..15]);
    }

    let (axes, variances) = principal_axes(moments / total - outer(mean));
    let scale = variances.max(Vec3::ZERO).sqrt();
    let coverage = covered / area(scale).max(1e-24);
    merged.position = (centers[0].position + mean).into();
    merged.rotation = Quat::from_mat3(&axes);
    merged.log_scale = (scale * coverage.clamp(1.0, MAX_GROWTH).sqrt()).ln();
    merged.opacity = coverage.min(1.0);
    (merged, (squared_spread / total - mean.length_squared()).max(0.0))
}
