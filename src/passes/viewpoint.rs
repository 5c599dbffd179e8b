use glam::{DAffine3, DMat4, DVec3, Mat4, UVec2};

use crate::geometry::Bounds;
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
    pub fn new(camera: Camera, size: UVec2, scene: Option<Bounds>) -> Self {
        let clearance = scene.map_or(0.0, |bounds| bounds.distance_to(camera.eye));
        let view_to_clip = camera.view_to_clip(f64::from(size.x) / f64::from(size.y), clearance);
        Self { camera, size, world_to_view: camera.world_to_view(), view_to_clip }
    }

    /// The same view with fewer pixels.
    pub fn scaled(&self, scale: f32) -> Self {
        Self { size: (self.size.as_vec2() * scale).ceil().as_uvec2(), ..*self }
    }

    /// The same view, one pixel larger, so that its pixels' centres fall on the corners of these.
    pub fn at_pixel_corners(&self) -> Self {
        let size = self.size + 1;
        let shrink = DMat4::from_scale((self.size.as_dvec2() / size.as_dvec2()).extend(1.0));
        Self { size, view_to_clip: shrink * self.view_to_clip, ..*self }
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
