use glam::DVec3;

use crate::color::Color;
use crate::error::{Result, ensure, ensure_not_negative};

/// Where diffuse light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightSource {
    /// From above and to the left of the viewer, wherever the camera goes.
    Headlight,
    /// From far away; the vector points towards the light.
    Direction(DVec3),
    /// From this point, with no fall-off.
    Point(DVec3),
}

/// The light on solids: in linear light, `surface * color * (ambient + diffuse * max(n·l, 0))`.
///
/// Splats and particles carry their own light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// Where the diffuse light comes from.
    pub source: LightSource,
    /// The colour of both kinds of light.
    pub color: Color,
    /// The strength of the light that reaches every face.
    pub ambient: f32,
    /// The strength of the light from `source`.
    pub diffuse: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { source: LightSource::Headlight, color: Color::WHITE, ambient: 0.25, diffuse: 0.75 }
    }
}

impl Lighting {
    pub(super) fn validate(&self) -> Result<()> {
        match self.source {
            LightSource::Headlight => {}
            LightSource::Direction(toward) => {
                ensure!(toward.try_normalize().is_some(), InvalidArgument, "the light's direction must not be zero");
            }
            LightSource::Point(position) => {
                ensure!(position.as_vec3().is_finite(), InvalidArgument, "the light's position must be finite");
            }
        }
        ensure_not_negative("ambient", self.ambient)?;
        ensure_not_negative("diffuse", self.diffuse)
    }
}
