use glam::DQuat;

use super::touch::Gesture;
use crate::scene::{Camera, Projection};

const RADIANS_PER_VP: f64 = 0.01;
/// Short of the poles, where the picture would flip.
const MAX_ELEVATION: f64 = 1.5;
const MIN_ZOOM: f64 = 0.2;
const MAX_ZOOM: f64 = 5.0;

/// How far the user has turned and zoomed away from a home camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orbit {
    yaw: f64,
    pitch: f64,
    zoom: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, zoom: 1.0 }
    }
}

impl Orbit {
    /// Moves the camera so that the scene follows the fingers.
    pub fn follow(&mut self, gesture: Gesture, home: &Camera) {
        match gesture {
            Gesture::Drag { by_vp } => {
                let by = by_vp.as_dvec2() * RADIANS_PER_VP;
                let elevation = (-home.forward()).dot(home.up.normalize()).asin();
                // A home beyond the limit stays reachable, so the first drag does not jump.
                let (lowest, highest) = ((-MAX_ELEVATION - elevation).min(0.0), (MAX_ELEVATION - elevation).max(0.0));
                self.yaw -= by.x;
                self.pitch = (self.pitch + by.y).clamp(lowest, highest);
            }
            Gesture::Pinch { ratio } => self.zoom = (self.zoom * f64::from(ratio)).clamp(MIN_ZOOM, MAX_ZOOM),
        }
    }

    pub fn apply_to(self, home: &Camera) -> Camera {
        if self == Self::default() {
            return *home;
        }
        let up = home.up.normalize();
        let right = home.forward().cross(up).normalize();
        let turn = DQuat::from_axis_angle(up, self.yaw) * DQuat::from_axis_angle(right, -self.pitch);
        let (approach, projection) = match home.projection {
            Projection::Perspective { .. } => (self.zoom, home.projection),
            Projection::Orthographic { height } => (1.0, Projection::Orthographic { height: height / self.zoom }),
        };
        Camera { eye: home.target + turn * (home.eye - home.target) / approach, projection, ..*home }
    }
}
