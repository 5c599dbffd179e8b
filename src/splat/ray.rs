//! Finds the splats along a ray.

use glam::{DVec3, Vec3};

use super::SplatCloud;
use super::gaussian::DRAWN_ALPHA;
use super::lanes::LANES;
use super::packed::{REACH, unpack};
use crate::geometry::{Bounds, Ray};

impl SplatCloud {
    /// Visits each splat that `ray` passes through, with the distance to its densest point on the ray, and its alpha
    /// there. The ray and `crop` are in the input's coordinates.
    pub(crate) fn trace(&self, ray: &Ray, crop: Option<Bounds>, mut visit: impl FnMut(f64, f32)) {
        let ray = Ray { origin: ray.origin - self.origin, ..*ray };
        let is_near = |center: DVec3, radius: f32| {
            let distance = ray.distance_to_nearest(center);
            ray.at(distance).distance(center) <= f64::from(radius) + f64::from(REACH) * ray.width_at(distance)
        };
        let blocks = self.blocks[..self.count().div_ceil(LANES)].iter().enumerate();
        for (index, _) in blocks.filter(|(_, block)| is_near(block.center.into(), block.radius)) {
            for splat in (index * LANES..(index + 1) * LANES).map(|at| unpack(&self.centers[at], &self.bodies[at])) {
                let position = splat.position.as_dvec3();
                // As wide as it is drawn, so that splats smaller than a pixel are hit too.
                let width = ray.width_at(ray.distance_to_nearest(position)) as f32;
                let scale = (splat.scale * splat.scale + Vec3::splat(width * width)).sqrt().as_dvec3();
                let whiten = |vector: DVec3| splat.rotation.inverse().as_dquat() * vector / scale;
                let round = Ray { origin: whiten(ray.origin - position), direction: whiten(ray.direction), ..ray };
                let distance = round.distance_to_nearest(DVec3::ZERO);
                let alpha = splat.opacity * (-0.5 * round.at(distance).length_squared() as f32).exp();
                if alpha >= DRAWN_ALPHA && crop.is_none_or(|crop| crop.distance_to(self.origin + position) == 0.0) {
                    visit(distance, alpha);
                }
            }
        }
    }
}
