//! Descriptions of particle effects. The particles themselves exist only on the GPU.

use glam::{Vec3, vec3};

use crate::color::Color;
use crate::error::{Result, ensure, ensure_not_negative, ensure_positive};
use crate::geometry::Bounds;

/// The most particles in one scene.
pub const MAX_PARTICLES: u32 = 4_000_000;

/// A fixed number of glowing dots, each reborn as it dies. Lengths are in the node's units, times in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleEffect {
    /// How many are alive at any time.
    pub count: u32,
    /// The sides of the box, centred on the node, in which they are born.
    pub emitter_size: Vec3,
    /// The shortest and the longest life.
    pub lifetime: [f32; 2],
    /// The mean velocity at birth.
    pub velocity: Vec3,
    /// The most that is added to or taken from each component of `velocity`, at random.
    pub velocity_spread: f32,
    /// The rate at which velocity decays: after `t` seconds, `exp(-drag * t)` of it is left.
    pub drag: f32,
    /// Turbulence.
    pub noise: CurlNoise,
    /// A whirl about an axis through the node's origin.
    pub vortex: Vortex,
    /// A dot's width in vp, at the distance of the camera's target.
    pub size_vp: f32,
    /// The colour at birth. Dots add their light to the picture.
    pub color: Color,
    /// The colour at death.
    pub end_color: Color,
    /// The same seed gives the same motion.
    pub seed: u32,
}

/// An acceleration that has no sources or sinks, so it stirs particles without clumping them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurlNoise {
    /// The typical acceleration. Zero turns the noise off.
    pub strength: f32,
    /// The width of an eddy.
    pub scale: f32,
}

/// A rotation that is fastest on its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vortex {
    /// The direction of the axis; the turn is counter-clockwise when it points at the viewer.
    pub axis: Vec3,
    /// Radians a second on the axis. Zero turns the vortex off.
    pub speed: f32,
    /// The distance from the axis at which the angular speed is halved.
    pub radius: f32,
}

impl Default for ParticleEffect {
    /// Embers that rise in a slow whirl.
    fn default() -> Self {
        Self {
            count: 20_000,
            emitter_size: vec3(1.6, 0.1, 1.6),
            lifetime: [2.0, 4.0],
            velocity: vec3(0.0, 0.8, 0.0),
            velocity_spread: 0.03,
            drag: 0.3,
            noise: CurlNoise { strength: 0.25, scale: 0.35 },
            vortex: Vortex { axis: Vec3::Y, speed: 2.0, radius: 0.7 },
            size_vp: 3.0,
            color: Color::argb(0x90ff9a30),
            end_color: Color::argb(0x18ff2d8a),
            seed: 0,
        }
    }
}

impl ParticleEffect {
    pub(crate) fn validate(&self) -> Result<()> {
        let Self { count, lifetime: [shortest, longest], noise, vortex, .. } = *self;
        ensure!(count > 0, InvalidArgument, "count must be at least 1");
        ensure!(count <= MAX_PARTICLES, LimitExceeded, "count must be at most {MAX_PARTICLES}, not {count}");
        self.emitter_size
            .to_array()
            .into_iter()
            .try_for_each(|side| ensure_not_negative("the emitter's size", side))?;
        ensure_positive("lifetime", shortest)?;
        ensure_positive("lifetime", longest)?;
        ensure!(shortest <= longest, InvalidArgument, "lifetime must list the shortest life first");
        ensure!(self.velocity.is_finite(), InvalidArgument, "velocity must be finite");
        ensure_not_negative("the velocity's spread", self.velocity_spread)?;
        ensure_not_negative("drag", self.drag)?;
        ensure_not_negative("the noise's strength", noise.strength)?;
        ensure_positive("the noise's scale", noise.scale)?;
        ensure!(vortex.axis.try_normalize().is_some(), InvalidArgument, "the vortex's axis must be a direction");
        ensure!(vortex.speed.is_finite(), InvalidArgument, "the vortex's speed must be finite");
        ensure_positive("the vortex's radius", vortex.radius)?;
        ensure_positive("size", self.size_vp)
    }

    /// Roughly where the particles go, for framing.
    pub(crate) fn bounds(&self) -> Bounds {
        let life = f64::from(self.lifetime[0].midpoint(self.lifetime[1]));
        let drag = f64::from(self.drag);
        let coasting = if drag > 0.0 { -(-drag * life).exp_m1() / drag } else { life };
        let scatter = (f64::from(self.velocity_spread) + f64::from(self.noise.strength) / 2.0) * coasting;
        let start = Bounds::centered(self.emitter_size.as_dvec3() / 2.0);
        let travel = self.velocity.as_dvec3() * coasting;
        start.union(Bounds { min: start.min + travel - scatter, max: start.max + travel + scatter })
    }
}
