//! Finds what a scan is of, undisturbed by stray splats.

use glam::DVec3;

use crate::geometry::Bounds;

const SAMPLES: usize = 4096;
/// The subject reaches twice as far from the median as this share of the splats does.
const CORE_SHARE: f64 = 0.9;

/// A sample of the finite ones among `count` positions.
pub(super) fn sample(count: usize, position: impl Fn(usize) -> DVec3) -> Vec<DVec3> {
    // Steps of the golden ratio cover the file evenly, and cannot fall in with a pattern in it as a fixed stride can.
    let scattered = |step: usize| ((step as f64 * std::f64::consts::GOLDEN_RATIO).fract() * count as f64) as usize;
    let indices = (0..count.min(SAMPLES)).map(|step| if count <= SAMPLES { step } else { scattered(step) });
    indices.map(position).filter(|position| position.is_finite()).collect()
}

/// The median along each axis.
pub(super) fn median(points: &[DVec3]) -> Option<DVec3> {
    let along = |axis: usize| quantile(points.iter().map(|point| point[axis]), 0.5);
    Some(DVec3::new(along(0)?, along(1)?, along(2)?))
}

/// The box around those of `all` that lie near the bulk of `sample`.
pub(super) fn bounds(sample: &[DVec3], all: impl Iterator<Item = DVec3>) -> Option<Bounds> {
    let middle = median(sample)?;
    let reach = 2.0 * quantile(sample.iter().map(|point| point.distance(middle)), CORE_SHARE)?;
    Bounds::around(all.filter(|point| point.distance_squared(middle) <= reach * reach))
}

pub(super) fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let rank = (values.len() as f64 * share) as usize;
    (rank < values.len()).then(|| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
