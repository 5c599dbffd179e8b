use std::sync::Arc;

use glam::UVec2;

use super::model::Model;
use crate::error::Result;
use crate::gl::Gl;
use crate::passes::{FrameInput, Passes, SplatSettings};
use crate::render_thread::{Frame, Governor, Motion, Observation, Plan, Renderer};
use crate::scene::{Camera, Scene, SplatPath};

/// Stands for an edit of the scene, whose size is unknown: a movement, but not a fast one.
const EDIT_MOVEMENT: f32 = 1e-6;

/// Draws a view's model with the passes, as the governor plans.
pub(super) struct SceneRenderer {
    model: Arc<Model>,
    passes: Passes,
    governor: Governor,
    size: UVec2,
    previous: Option<(Arc<Scene>, Camera)>,
}

impl Renderer for SceneRenderer {
    type Model = Model;

    fn surface_created(gl: &Gl, model: &Arc<Model>) -> Result<Self> {
        log::info!("drawing with {}, {}", gl.capabilities().renderer, gl.capabilities().version);
        let (passes, governor) = (Passes::new(gl), Governor::default());
        Ok(Self { model: model.clone(), passes, governor, size: UVec2::ONE, previous: None })
    }

    fn surface_changed(&mut self, _: &Gl, size: UVec2) -> Result<()> {
        self.size = size;
        Ok(())
    }

    fn draw_frame(&mut self, _: &Gl, frame: Frame) -> Result<Motion> {
        let (scene, camera) = self.model.snapshot(self.size);
        let plan = self.plan(&scene, camera, frame);
        let splats = SplatSettings {
            uses_quads: scene.splat_path == SplatPath::Quads
                || (scene.splat_path == SplatPath::Auto && plan.prefers_quads),
            budget: scene.splat_budget(),
            scale: plan.scale,
            may_sort: plan.may_sort,
            must_be_exact: frame.must_be_exact,
        };
        let pixels_per_vp = *self.model.pixels_per_vp.lock();
        let input = FrameInput { scene, camera, size: self.size, pixels_per_vp, elapsed: frame.elapsed, splats };
        let (stats, is_moving) = self.passes.draw(input)?;
        *self.model.stats.lock() = stats;
        Ok(if is_moving || plan.is_reduced() { Motion::Moving } else { Motion::Still })
    }

    fn trim_memory(&mut self, gl: &Gl, is_hidden: bool) {
        if is_hidden {
            (self.passes, self.previous) = (Passes::new(gl), None);
        }
        self.passes.trim_memory(&mut self.model.stats.lock());
    }
}

impl SceneRenderer {
    fn plan(&mut self, scene: &Arc<Scene>, camera: Camera, frame: Frame) -> Plan {
        let previous = self.previous.replace((scene.clone(), camera));
        let (Some((previous_scene, previous_camera)), Some(subject)) = (previous, self.passes.bounds()) else {
            return self.governor.at_rest();
        };
        if frame.must_be_exact || !scene.has_splats() {
            return self.governor.at_rest();
        }
        let edit = if Arc::ptr_eq(&previous_scene, scene) { 0.0 } else { EDIT_MOVEMENT };
        let now = self.model.created.elapsed();
        self.governor.plan(Observation {
            now,
            interval: frame.interval,
            movement: camera.movement_from(&previous_camera) as f32 + edit,
            size_on_screen: (2.0 * subject.radius() / camera.height_at(subject.center())) as f32,
            heat: self.model.heat.lock().step(now),
        })
    }
}
