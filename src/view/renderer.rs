use std::sync::Arc;

use glam::UVec2;

use super::model::Model;
use crate::error::Result;
use crate::gl::Gl;
use crate::passes::{FrameInput, Passes};
use crate::render_thread::{Frame, Motion, Renderer};

/// Draws a view's model with the passes.
pub(super) struct SceneRenderer {
    model: Arc<Model>,
    passes: Passes,
    size: UVec2,
}

impl Renderer for SceneRenderer {
    type Model = Model;

    fn surface_created(gl: &Gl, model: &Arc<Model>) -> Result<Self> {
        log::info!("drawing with {}, {}", gl.capabilities().renderer, gl.capabilities().version);
        Ok(Self { model: model.clone(), passes: Passes::new(gl), size: UVec2::ONE })
    }

    fn surface_changed(&mut self, _: &Gl, size: UVec2) -> Result<()> {
        self.size = size;
        Ok(())
    }

    fn draw_frame(&mut self, _: &Gl, Frame { elapsed, must_be_exact }: Frame) -> Result<Motion> {
        let (scene, camera) = self.model.snapshot(self.size);
        let pixels_per_vp = *self.model.pixels_per_vp.lock();
        let input = FrameInput { scene, camera, size: self.size, pixels_per_vp, elapsed, must_be_exact };
        let (stats, is_moving) = self.passes.draw(input)?;
        *self.model.stats.lock() = stats;
        Ok(if is_moving { Motion::Moving } else { Motion::Still })
    }
}
