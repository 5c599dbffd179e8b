use std::sync::Arc;

use glam::{DAffine3, Vec3};

use crate::passes::viewpoint::Viewpoint;
use crate::scene::Splats;
use crate::splat::{Lens, SplatCloud};

/// A node's use of a cloud.
#[derive(Clone)]
pub(super) struct Placement {
    pub cloud: Arc<SplatCloud>,
    /// From stored positions.
    pub to_world: DAffine3,
    /// The lowest and highest stored position that is shown.
    pub crop: [Vec3; 2],
}

impl Placement {
    pub fn new(scan: &Splats, node_to_world: &DAffine3) -> Self {
        let origin = scan.cloud.origin;
        let crop = scan.stored_crop().map(|crop| [crop.min, crop.max].map(|corner| (corner - origin).as_vec3()));
        Self {
            cloud: scan.cloud.clone(),
            to_world: *node_to_world * scan.up.upright() * DAffine3::from_translation(origin),
            crop: crop.unwrap_or([Vec3::MIN, Vec3::MAX]),
        }
    }

    pub fn lens(&self, viewpoint: &Viewpoint) -> Lens {
        Lens { to_clip: viewpoint.clip_from(&self.to_world), half_size: viewpoint.size.as_vec2() / 2.0 }
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cloud, &other.cloud) && (self.to_world, self.crop) == (other.to_world, other.crop)
    }
}
