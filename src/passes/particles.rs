//! Particles that live on the GPU.
//!
//! Each effect has two buffers of 32 bytes a particle. A step runs a vertex shader over one and captures its output in
//! the other with Transform Feedback; then they swap. They are drawn as points, a quarter of the vertices of quads,
//! and their light adds up, so they need no sorting. A steady frame uploads only uniforms.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{DAffine3, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4, vec2};

use super::FrameStats;
use super::get_or_make;
use super::shaders::{PARTICLE_DRAW, PARTICLE_STEP};
use super::viewpoint::Viewpoint;
use crate::error::Result;
use crate::gl::{Blend, Buffer, Depth, DepthMap, Faces, Gl, Raster, Rate, VertexArray, uniforms};
use crate::particles::ParticleEffect;
use crate::scene::{Content, NodeId, PlacedNode};

/// Position and age, then velocity and length of life.
type Particle = [Vec4; 2];

/// Longer frames are split, which keeps the motion the same at any frame rate.
const MAX_STEP_SECONDS: f32 = 1.0 / 20.0;
const MAX_STEPS_PER_FRAME: f32 = 256.0;
const PREWARM_STEPS: u32 = 16;
/// The noise moves through its field, in cells a second, so that its eddies change.
const NOISE_DRIFT: DVec3 = DVec3::new(0.11, 0.07, 0.13);
const NOISE_PERIOD_CELLS: f64 = 256.0;

uniforms! {
    struct StepProgram {
        seconds: f32,
        seed: u32,
        is_first: u32,
        emitter_half_size: Vec3,
        lifetime: Vec2,
        birth_velocity: Vec4,
        damping: f32,
        noise: Vec2,
        noise_offset: Vec3,
        vortex_axis: Vec3,
        vortex: Vec2,
    }
}

uniforms! {
    struct DrawProgram { to_clip: Mat4, size: Vec2, color: Vec4, end_color: Vec4 }
}

pub(super) struct ParticlePass {
    gl: Gl,
    systems: BTreeMap<NodeId, System>,
    step_program: Option<StepProgram>,
    draw_program: Option<DrawProgram>,
    /// Steps draw no pixel, yet on the surface they would make a tile-based GPU load and store all of it.
    step_target: Option<DepthMap>,
}

struct System {
    effect: Arc<ParticleEffect>,
    to_world: DAffine3,
    /// The first holds the latest state.
    buffers: [(Buffer, VertexArray); 2],
    steps: u32,
    clock_seconds: f64,
}

impl ParticlePass {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), systems: BTreeMap::new(), step_program: None, draw_program: None, step_target: None }
    }

    pub fn mirror(&mut self, nodes: &[PlacedNode]) -> Result<()> {
        let mut previous = std::mem::take(&mut self.systems);
        for &PlacedNode { id, content, to_world } in nodes {
            let Content::Particles(effect) = content else { continue };
            let system = match previous.remove(&id).filter(|system| system.effect.count == effect.count) {
                Some(running) => System { effect: effect.clone(), to_world, ..running },
                None => System::new(&self.gl, effect.clone(), to_world)?,
            };
            self.systems.insert(id, system);
        }
        Ok(())
    }

    pub fn step(&mut self, elapsed: Duration) -> Result<()> {
        for system in self.systems.values_mut() {
            let program = get_or_make(&mut self.step_program, || StepProgram::new(&self.gl, &PARTICLE_STEP))?;
            get_or_make(&mut self.step_target, || DepthMap::new(&self.gl, UVec2::ONE))?.begin();
            system.advance(program, elapsed.as_secs_f32());
        }
        Ok(())
    }

    pub fn draw(&mut self, viewpoint: &Viewpoint, pixels_per_vp: f32, stats: &mut FrameStats) -> Result<()> {
        let target_clip_w = if viewpoint.is_perspective() { viewpoint.camera.distance() as f32 } else { 1.0 };
        for System { effect, to_world, buffers, .. } in self.systems.values() {
            let program = get_or_make(&mut self.draw_program, || DrawProgram::new(&self.gl, &PARTICLE_DRAW))?;
            program.program.bind();
            program.to_clip.set(viewpoint.clip_from(to_world));
            program
                .size
                .set(vec2(effect.size_vp * pixels_per_vp * target_clip_w, self.gl.capabilities().max_point_size));
            program.color.set(effect.color.to_vec4());
            program.end_color.set(effect.end_color.to_vec4());
            self.gl.set_raster(Raster { blend: Blend::Add, depth: Depth::Test, faces: Faces::Both });
            buffers[0].1.draw_points(effect.count);
            stats.particles += effect.count as usize;
        }
        Ok(())
    }
}

impl System {
    fn new(gl: &Gl, effect: Arc<ParticleEffect>, to_world: DAffine3) -> Result<Self> {
        let buffer = || -> Result<_> {
            let buffer = Buffer::for_feedback(gl, effect.count as usize * size_of::<Particle>())?;
            let vertices = VertexArray::new(gl)?;
            vertices.attach::<Particle>(&buffer, 0, &[4, 4], Rate::Vertex);
            Ok((buffer, vertices))
        };
        Ok(Self { buffers: [buffer()?, buffer()?], effect, to_world, steps: 0, clock_seconds: 0.0 })
    }

    fn advance(&mut self, program: &StepProgram, seconds: f32) {
        let ParticleEffect { lifetime, noise, vortex, .. } = *self.effect;
        program.program.bind();
        program.emitter_half_size.set(self.effect.emitter_size / 2.0);
        program.lifetime.set(lifetime.into());
        program.birth_velocity.set(self.effect.velocity.extend(self.effect.velocity_spread));
        program.noise.set(vec2(noise.strength, noise.scale.recip()));
        program.vortex_axis.set(vortex.axis.normalize());
        program.vortex.set(vec2(vortex.speed, vortex.radius.powi(2).max(f32::MIN_POSITIVE)));

        if self.steps == 0 {
            // One whole life, so that the effect is first seen in full flow.
            (0..=PREWARM_STEPS).for_each(|_| self.step_once(program, lifetime[1] / PREWARM_STEPS as f32));
        }
        // No particle is older than the longest life, so the time before that leaves no trace but on the clock.
        let simulated = seconds.min(lifetime[1]);
        self.clock_seconds += f64::from(seconds - simulated);
        let steps = (simulated / MAX_STEP_SECONDS).ceil().min(MAX_STEPS_PER_FRAME);
        (0..steps as u32).for_each(|_| self.step_once(program, simulated / steps));
    }

    fn step_once(&mut self, program: &StepProgram, seconds: f32) {
        program.seconds.set(seconds);
        program.is_first.set((self.steps == 0).into());
        program.seed.set(self.effect.seed.wrapping_mul(0x9e37_79b9).wrapping_add(self.steps));
        program.damping.set((-self.effect.drag * seconds).exp());
        program.noise_offset.set((NOISE_DRIFT * self.clock_seconds % NOISE_PERIOD_CELLS).as_vec3());
        self.buffers[0].1.feed_back_points(self.effect.count, &self.buffers[1].0);
        self.buffers.swap(0, 1);
        self.steps = self.steps.wrapping_add(1).max(1);
        self.clock_seconds += f64::from(seconds);
    }
}
