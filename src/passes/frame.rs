//! Runs the passes of one frame in order.
//!
//! All work that draws elsewhere comes first, so that a tile-based GPU enters the picture's target once. Depth and
//! multisampling exist only while the scene has solids.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::get_or_make;
use super::particles::ParticlePass;
use super::solids::SolidPass;
use super::splats::SplatPass;
use super::viewpoint::Viewpoint;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::gl::{DepthMap, DepthTarget, Gl};
use crate::scene::{Camera, Scene};

const MSAA_SAMPLES: u32 = 4;

/// What a frame drew.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The draw calls for solids.
    pub solid_draws: usize,
    /// The triangles of solids.
    pub triangles: usize,
    /// The particles.
    pub particles: usize,
    /// The splats.
    pub splats: usize,
    /// The wall time of the latest sort of splats.
    pub sort_time: Duration,
    /// The wall time of making and uploading the tiles' lists.
    pub listing_time: Duration,
    /// How often a splat was weighed at a pixel, on the tile path.
    pub pixel_splat_pairs: u64,
    /// The bytes of splats, orders and lists sent to the GPU.
    pub uploaded_bytes: usize,
}

pub(crate) struct FrameInput {
    pub scene: Arc<Scene>,
    pub camera: Camera,
    pub size: UVec2,
    pub pixels_per_vp: f32,
    pub elapsed: Duration,
    /// Wait for uploads and sorting rather than leave them to later frames.
    pub must_be_exact: bool,
}

pub(crate) struct Passes {
    gl: Gl,
    /// The scene that the passes mirror.
    scene: Option<Arc<Scene>>,
    bounds: Option<Bounds>,
    solids: SolidPass,
    particles: ParticlePass,
    splats: SplatPass,
    target: Option<DepthTarget>,
    depth_map: Option<DepthMap>,
}

impl Passes {
    pub fn new(gl: &Gl) -> Self {
        let (solids, particles, splats) = (SolidPass::new(gl), ParticlePass::new(gl), SplatPass::new(gl));
        Self { gl: gl.clone(), scene: None, bounds: None, solids, particles, splats, target: None, depth_map: None }
    }

    /// Returns what was drawn, and whether the next frame would differ even if nothing were changed.
    pub fn draw(&mut self, input: FrameInput) -> Result<(FrameStats, bool)> {
        let FrameInput { scene, size, .. } = &input;
        self.mirror(scene)?;
        let viewpoint = Viewpoint::new(input.camera, *size, self.bounds);
        self.particles.step(input.elapsed)?;
        let mut stats = FrameStats::default();
        let is_refining = self.splats.prepare(&viewpoint, scene.splat_path, input.must_be_exact, &mut stats)?;
        self.blend_tiles(&viewpoint, scene)?;

        self.fit_target(*size, if scene.antialias { MSAA_SAMPLES } else { 0 })?;
        let background = scene.background.premultiplied();
        match &self.target {
            Some(target) => target.begin(background),
            None => self.gl.begin_on_surface(*size, background),
        }
        self.solids.draw_opaque(&viewpoint, &scene.lighting(), &mut stats)?;
        self.splats.draw()?;
        self.solids.draw_see_through(&viewpoint, &scene.lighting(), &mut stats)?;
        self.particles.draw(&viewpoint, input.pixels_per_vp, &mut stats)?;
        if let Some(target) = &self.target {
            target.resolve_to_surface();
        }
        Ok((stats, is_refining || stats.particles > 0))
    }

    fn mirror(&mut self, scene: &Arc<Scene>) -> Result<()> {
        // Taken, so that after a failure the next frame starts over.
        let is_current = self.scene.take().is_some_and(|mirrored| Arc::ptr_eq(&mirrored, scene));
        if self.solids.count_frame() || !is_current {
            self.bounds = scene.bounds();
            let nodes: Vec<_> = scene.placed().collect();
            self.solids.mirror(&nodes, scene.quality)?;
            self.particles.mirror(&nodes)?;
            self.splats.mirror(&nodes)?;
        }
        self.scene = Some(scene.clone());
        Ok(())
    }

    /// Tiles stop at the solids, whose depth they read from a map of its own.
    fn blend_tiles(&mut self, viewpoint: &Viewpoint, scene: &Scene) -> Result<()> {
        let (is_needed, corners) = (self.splats.uses_tiles() && !self.solids.is_empty(), viewpoint.at_pixel_corners());
        self.depth_map.take_if(|map| !is_needed || map.texture.size() != corners.size);
        if is_needed {
            get_or_make(&mut self.depth_map, || DepthMap::new(&self.gl, corners.size))?.begin();
            self.solids.draw_opaque(&corners, &scene.lighting(), &mut FrameStats::default())?;
        }
        self.splats.blend(self.depth_map.as_ref().map(|map| &map.texture))
    }

    fn fit_target(&mut self, size: UVec2, samples: u32) -> Result<()> {
        let is_needed = !self.solids.is_empty();
        self.target.take_if(|target| !is_needed || (target.size, target.samples) != (size, samples));
        if is_needed && self.target.is_none() {
            self.target = Some(DepthTarget::new(&self.gl, size, samples)?);
        }
        Ok(())
    }
}
