//! The camera's one cell: a home pose, and the user's orbit about it. It is apart from the scene, so that an edit
//! never resets a drag.

use glam::{DVec3, UVec2};

use crate::geometry::Bounds;
use crate::input::{Fingers, Orbit, Touch};
use crate::scene::{Camera, Projection, Scene};

const UNIT_SUBJECT: Bounds = Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE };

#[derive(Clone, Copy)]
pub(super) enum Home {
    Framed(Projection),
    Fixed(Camera),
}

pub(super) struct Rig {
    home: Home,
    /// What is framed, and the scene's membership then. Moving a node does not make the camera chase it.
    subject: Option<(Bounds, u64)>,
    orbit: Orbit,
    fingers: Fingers,
}

impl Default for Rig {
    fn default() -> Self {
        let (subject, orbit, fingers) = Default::default();
        Self { home: Home::Framed(Projection::default()), subject, orbit, fingers }
    }
}

impl Rig {
    pub fn go_home(&mut self, home: Home) {
        (self.home, self.subject, self.orbit) = (home, None, Orbit::default());
    }

    pub fn camera(&mut self, scene: &Scene, size: UVec2) -> Camera {
        let home = self.home(scene, size);
        self.orbit.apply_to(&home)
    }

    /// Returns whether the camera has moved.
    pub fn touch(&mut self, touch: Touch, scene: &Scene, size: UVec2) -> bool {
        let before = self.orbit;
        if let Some(gesture) = self.fingers.track(touch) {
            let home = self.home(scene, size);
            self.orbit.follow(gesture, &home);
        }
        self.orbit != before
    }

    fn home(&mut self, scene: &Scene, size: UVec2) -> Camera {
        let projection = match self.home {
            Home::Fixed(camera) => return camera,
            Home::Framed(projection) => projection,
        };
        let revision = scene.membership_revision();
        if self.subject.is_none_or(|(_, framed)| framed < revision) {
            self.subject = scene.bounds().map(|bounds| (bounds, revision));
        }
        let subject = self.subject.map_or(UNIT_SUBJECT, |(bounds, _)| bounds);
        let aspect = if size.min_element() > 0 { f64::from(size.x) / f64::from(size.y) } else { 1.0 };
        // Finite parts can add up to a scene that no camera takes in.
        let framed = Some(Camera::framing(subject, projection, aspect)).filter(|camera| camera.validate().is_ok());
        framed.unwrap_or_else(|| Camera::framing(UNIT_SUBJECT, Projection::default(), aspect))
    }
}
