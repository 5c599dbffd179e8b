//! `NativeView`'s scene and camera.

use glam::dvec2;
use napi_derive_ohos::napi;

use super::Result;
use super::arguments::{Checked, Placed, choice};
use super::native_view::NativeView;
use super::numbers::Numbers;
use super::options::{CameraOptions, LightingOptions, ParticleOptions, Placement, ProjectionOptions, SolidOptions};
use crate::error::error;
use crate::{Content, Node, Quality, View};

/// The surface under a point of the view.
#[napi(object, object_from_js = false)]
pub struct Hit {
    /// The id of the solid or scan that it belongs to.
    pub node: f64,
    /// Its x, y and z in the world.
    pub point: Numbers,
}

#[napi]
impl NativeView {
    /// Adds a node that only holds others, and returns its id.
    #[napi]
    pub fn add_group(&self, placement: Checked<Option<Placement>>) -> Result<f64> {
        self.with_view(|view| add(view, placement.get("placement")?.unwrap_or_default().place(Content::Group)?))
    }

    /// Adds a solid, and returns its id.
    #[napi]
    pub fn add_solid(&self, options: Checked<Placed<SolidOptions>>) -> Result<f64> {
        self.with_view(|view| {
            let Placed(solid, placement) = options.get("options")?;
            add(view, placement.place(solid.into_solid()?)?)
        })
    }

    /// Adds a particle effect, already in full flow, and returns its id.
    #[napi]
    pub fn add_particles(&self, options: Checked<Option<Placed<ParticleOptions>>>) -> Result<f64> {
        self.with_view(|view| {
            let Placed(effect, placement) = options.get("options")?.unwrap_or_default();
            add(view, placement.place(effect.into_effect()?)?)
        })
    }

    /// Moves, turns, scales, hides or re-parents a node.
    #[napi]
    pub fn set_placement(&self, id: Checked<f64>, placement: Checked<Placement>) -> Result<()> {
        self.with_view(|view| {
            let (id, placement) = (id.node_id()?, placement.get("placement")?);
            view.edit(|scene| scene.update(id, |node| placement.apply_to(node)))
        })
    }

    /// Changes a solid's colour.
    #[napi]
    pub fn set_color(&self, id: Checked<f64>, color: Checked<String>) -> Result<()> {
        self.with_view(|view| {
            let (id, color) = (id.node_id()?, color.get("color")?.parse()?);
            view.edit(|scene| {
                scene.update(id, |node| match &mut node.content {
                    Content::Solid(solid) => {
                        solid.color = color;
                        Ok(())
                    }
                    _ => Err(error!(InvalidArgument, "node {} is not a solid", id.0)),
                })
            })
        })
    }

    /// Removes a node and its descendants.
    #[napi]
    pub fn remove(&self, id: Checked<f64>) -> Result<()> {
        self.with_view(|view| id.node_id().and_then(|id| view.edit(|scene| scene.remove(id))))
    }

    /// Removes every node, and cancels unfinished loads.
    #[napi]
    pub fn clear(&self) -> Result<()> {
        self.tell_view(|view| {
            view.cancel_loads();
            view.edit(|scene| scene.clear());
        })
    }

    /// Sets the colour behind everything, as `#RRGGBB` or `#AARRGGBB`. A new view is transparent.
    #[napi]
    pub fn set_background(&self, color: Checked<String>) -> Result<()> {
        self.with_view(|view| color.get("color")?.parse().map(|color| view.edit(|scene| scene.background = color)))
    }

    /// Replaces the light on solids.
    #[napi]
    pub fn set_lighting(&self, options: Checked<LightingOptions>) -> Result<()> {
        self.with_view(|view| {
            let lighting = options.get("options")?.into_lighting()?;
            view.edit(|scene| scene.set_lighting(lighting))
        })
    }

    /// Gives round solids 16, 32, 64 or 128 segments. The default is `high`, which is 64.
    #[napi]
    pub fn set_quality(
        &self,
        #[napi(ts_arg_type = "'low' | 'medium' | 'high' | 'ultra'")] quality: Checked<String>,
    ) -> Result<()> {
        let tiers =
            [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High), ("ultra", Quality::Ultra)];
        self.with_view(|view| {
            choice("quality", &quality.get("quality")?, &tiers)
                .map(|quality| view.edit(|scene| scene.quality = quality))
        })
    }

    /// Turns 4x MSAA of solids off or on. It is on at first.
    #[napi]
    pub fn set_antialias(&self, enabled: Checked<bool>) -> Result<()> {
        self.with_view(|view| enabled.get("enabled").map(|enabled| view.edit(|scene| scene.antialias = enabled)))
    }

    /// The solid or scan under a point, in vp from the view's top left corner, or null. It does not wait for a frame.
    #[napi]
    pub fn pick(&self, x: Checked<f64>, y: Checked<f64>) -> Result<Option<Hit>> {
        self.with_view(|view| {
            let hit = view.pick(dvec2(x.get("x")?, y.get("y")?).as_vec2())?;
            Ok(hit.map(|hit| Hit { node: hit.node.0 as f64, point: hit.point.into() }))
        })
    }

    /// Places the camera, which then no longer frames the scene by itself.
    #[napi]
    pub fn set_camera(&self, camera: Checked<CameraOptions>) -> Result<()> {
        self.with_view(|view| view.set_camera(camera.get("camera")?.into_camera()?))
    }

    /// The camera as the user has turned it, in the form that `setCamera` takes.
    #[napi]
    pub fn get_camera(&self) -> Result<CameraOptions> {
        self.with_view(|view| Ok(view.camera().into()))
    }

    /// Frames the whole scene, now and whenever a node is added or removed, as a new view does.
    #[napi]
    pub fn frame_scene(&self, options: Checked<Option<ProjectionOptions>>) -> Result<()> {
        self.with_view(|view| view.frame_scene(options.get("options")?.unwrap_or_default().into_projection(1.0)?))
    }
}

fn add(view: &View, node: Node) -> crate::Result<f64> {
    view.add(node).map(|id| id.0 as f64)
}
