use napi_derive_ohos::napi;

use crate::ParticleEffect;
use crate::error::Result;
use crate::napi::arguments::{float, set, whole};
use crate::napi::numbers::Numbers;

/// Glowing dots, each reborn as it dies. With no options they are embers that rise in a slow whirl.
#[napi(object, object_to_js = false)]
#[derive(Default)]
pub struct ParticleOptions {
    /// How many are alive at any time, up to 4,000,000. The default is 20,000.
    pub count: Option<f64>,
    /// The sides of the box in which they are born.
    pub emitter_size: Option<Numbers>,
    /// The shortest and the longest life, in seconds.
    pub lifetime: Option<Numbers>,
    /// The mean velocity at birth.
    pub velocity: Option<Numbers>,
    /// The most that is added to or taken from each component of `velocity`.
    pub velocity_spread: Option<f64>,
    /// After t seconds, exp(-drag * t) of a velocity is left.
    pub drag: Option<f64>,
    /// The typical acceleration of the curl noise; 0 turns it off.
    pub noise_strength: Option<f64>,
    /// The width of an eddy of the noise.
    pub noise_scale: Option<f64>,
    /// The direction of the vortex's axis.
    pub vortex_axis: Option<Numbers>,
    /// Radians a second on the vortex's axis; 0 turns it off.
    pub vortex_speed: Option<f64>,
    /// The distance from the axis at which the vortex turns half as fast.
    pub vortex_radius: Option<f64>,
    /// A dot's width in vp, at the distance of the camera's target.
    pub size: Option<f64>,
    /// The colour at birth.
    pub color: Option<String>,
    /// The colour at death. If only `color` is given, the dots fade out in it.
    pub end_color: Option<String>,
    /// The same seed gives the same motion.
    pub seed: Option<f64>,
}

impl ParticleOptions {
    pub fn into_effect(self) -> Result<ParticleEffect> {
        let mut effect = ParticleEffect::default();
        let vec3 = |name| move |values: Numbers| values.vector(name).map(|vector| vector.as_vec3());
        set(&mut effect.count, self.count, |count| whole("count", count))?;
        set(&mut effect.emitter_size, self.emitter_size, vec3("emitterSize"))?;
        set(&mut effect.lifetime, self.lifetime, |values| Ok(values.exactly("lifetime")?.map(|life| life as f32)))?;
        set(&mut effect.velocity, self.velocity, vec3("velocity"))?;
        set(&mut effect.velocity_spread, self.velocity_spread, float)?;
        set(&mut effect.drag, self.drag, float)?;
        set(&mut effect.noise.strength, self.noise_strength, float)?;
        set(&mut effect.noise.scale, self.noise_scale, float)?;
        set(&mut effect.vortex.axis, self.vortex_axis, vec3("vortexAxis"))?;
        set(&mut effect.vortex.speed, self.vortex_speed, float)?;
        set(&mut effect.vortex.radius, self.vortex_radius, float)?;
        set(&mut effect.size_vp, self.size, float)?;
        if let Some(color) = self.color {
            effect.color = color.parse()?;
            effect.end_color = effect.color;
            effect.end_color.rgba[3] = 0;
        }
        set(&mut effect.end_color, self.end_color, |color| color.parse())?;
        set(&mut effect.seed, self.seed, |seed| whole("seed", seed))?;
        Ok(effect)
    }
}
