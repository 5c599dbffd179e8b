//! From raw touches to the motion of the camera.

mod orbit;
mod touch;

pub(crate) use orbit::Orbit;
pub(crate) use touch::Fingers;
pub use touch::{Touch, TouchPhase};
