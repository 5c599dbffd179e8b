use glam::{DAffine3, DMat4, DVec3, Mat4, UVec2};

use crate::scene::{Camera, Projection};

/// A frame's camera, worked out once for all passes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Viewpoint {
    pub camera: Camera,
    pub size: UVec2,
    pub world_to_view: DAffine3,
    view_to_clip: DMat4,
}

impl Viewpoint {
    pub fn new(camera: Camera, size: UVec2) -> Self {
        let view_to_clip = camera.view_to_clip(f64::from(size.x) / f64::from(size.y));
        Self { camera, size, world_to_view: camera.world_to_view(), view_to_clip }
    }

    /// Multiplied in double precision, so that a scene far from the origin does not shake.
    pub fn clip_from(&self, to_world: &DAffine3) -> Mat4 {
        (self.view_to_clip * (self.world_to_view * *to_world)).as_mat4()
    }

    pub fn is_perspective(&self) -> bool {
        matches!(self.camera.projection, Projection::Perspective { .. })
    }

    pub fn depth_of(&self, point: DVec3) -> f64 {
        -self.world_to_view.transform_point3(point).z
    }
}
