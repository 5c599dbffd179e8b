//! Cameras all round a subject.

use glam::{DVec3, Mat3, Quat, UVec2, Vec3};

use crate::geometry::Bounds;
use crate::splat::raster::Pinhole;

/// In radii of the subject's box: about where a view frames it from.
pub(super) const FRAMING_DISTANCE: f64 = 2.0;
const SIDE: u32 = 1024;
const GOLDEN_ANGLE: f32 = 2.399_963_2;

/// `count` directions spread evenly over the sphere, with no pole on an axis. No two counts share one.
pub(super) fn directions(count: usize) -> impl Iterator<Item = Vec3> {
    let tilt = Quat::from_scaled_axis(Vec3::new(0.3, 0.5, 0.2) * count as f32);
    (0..count).map(move |index| {
        let (y, (sin, cos)) = (1.0 - (2 * index + 1) as f32 / count as f32, (GOLDEN_ANGLE * index as f32).sin_cos());
        tilt * (Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vec3::Y * y)
    })
}

pub(super) fn radius(subject: Bounds) -> f64 {
    if subject.radius() > 0.0 { subject.radius() } else { 1.0 }
}

/// Looks along `forward` at the subject's middle from `distance` radii. A nearer camera has a wider view.
pub(super) fn camera(subject: Bounds, forward: Vec3, distance: f64) -> Pinhole {
    let (right, down) = forward.any_orthonormal_pair();
    Pinhole {
        eye: subject.center() - DVec3::from(forward) * distance * radius(subject),
        to_view: Mat3::from_cols(right, down, forward).transpose(),
        focal_length: (f64::from(SIDE) * (distance / FRAMING_DISTANCE).max(0.5)) as f32,
        size: UVec2::splat(SIDE),
        near: (radius(subject) / 20.0) as f32,
    }
}
