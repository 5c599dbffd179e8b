use napi_derive_ohos::napi;

use crate::error::{Result, ensure};
use crate::napi::arguments::{float, set};
use crate::napi::numbers::Numbers;
use crate::{LightSource, Lighting};

/// The light on solids. With neither a direction nor a position, it comes from above the viewer's left shoulder.
#[napi(object, object_to_js = false)]
pub struct LightingOptions {
    /// Points towards a distant light.
    pub direction: Option<Numbers>,
    /// The position of a point light.
    pub position: Option<Numbers>,
    /// The light's colour. The default is white.
    pub color: Option<String>,
    /// The strength of the light that reaches every face. The default is 0.25.
    pub ambient: Option<f64>,
    /// The strength of the directed light. The default is 0.75.
    pub diffuse: Option<f64>,
}

impl LightingOptions {
    pub fn into_lighting(self) -> Result<Lighting> {
        let has_both = self.direction.is_some() && self.position.is_some();
        ensure!(!has_both, InvalidArgument, "a light has a direction or a position, not both");
        let mut lighting = Lighting::default();
        set(&mut lighting.source, self.direction, |values| values.vector("direction").map(LightSource::Direction))?;
        set(&mut lighting.source, self.position, |values| values.vector("position").map(LightSource::Point))?;
        set(&mut lighting.color, self.color, |color| color.parse())?;
        set(&mut lighting.ambient, self.ambient, float)?;
        set(&mut lighting.diffuse, self.diffuse, float)?;
        Ok(lighting)
    }
}
