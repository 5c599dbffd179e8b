//! `NativeView`'s surface, lifecycle, input and frames.

use glam::{UVec2, dvec2};
use napi_derive_ohos::napi;
use napi_ohos::Env;
use napi_ohos::bindgen_prelude::{ArrayBuffer, Object};

use super::arguments::{Checked, choice};
use super::native_view::NativeView;
use super::promises::Message;
use super::stats::ViewStats;
use super::{Result, runtime_error};
use crate::error::error;
use crate::{Image, RenderMode, Target, Touch, TouchPhase};

/// A picture of a view.
#[napi(object, object_from_js = false)]
pub struct Snapshot<'env> {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// RGBA_8888 with premultiplied alpha, top row first.
    pub pixels: ArrayBuffer<'env>,
}

#[napi]
impl NativeView {
    /// Draws into an image in memory, which `snapshot` reads. Sizes are in pixels.
    #[napi]
    pub fn attach_offscreen(&self, width: Checked<f64>, height: Checked<f64>) -> Result<()> {
        self.with_view(|view| {
            view.thread().attach(Target::offscreen(), size(width, height)?)?;
            #[cfg(feature = "ohos")]
            super::components::unbind(view);
            Ok(())
        })
    }

    /// Reports the surface's size in pixels. A frame at that size follows.
    #[napi]
    pub fn resize(&self, width: Checked<f64>, height: Checked<f64>) -> Result<()> {
        self.with_view(|view| view.thread().resize(size(width, height)?))
    }

    /// Returns once the render thread has let go of the surface. The scene and the GL context stay.
    #[napi]
    pub fn detach(&self) -> Result<()> {
        // A component is often destroyed after its page has disposed the view.
        if self.disposed() {
            return Ok(());
        }
        self.with_view(|view| {
            view.thread().detach();
            #[cfg(feature = "ohos")]
            super::components::unbind(view);
            Ok(())
        })
    }

    /// Returns once the render thread has let go of the surface, and draws nothing until `resume`.
    #[napi]
    pub fn pause(&self) -> Result<()> {
        self.tell_view(|view| view.thread().pause())
    }

    /// Ends a pause, and draws a frame.
    #[napi]
    pub fn resume(&self) -> Result<()> {
        self.tell_view(|view| view.thread().resume())
    }

    /// Stops frames while the view is scrolled out of sight. It never waits, and does not end a pause.
    #[napi]
    pub fn set_hidden(&self, hidden: Checked<bool>) -> Result<()> {
        self.with_view(|view| hidden.get("hidden").map(|hidden| view.thread().set_hidden(hidden)))
    }

    /// `onDemand` draws when something changes or moves; `continuous` at every refresh of the display.
    #[napi]
    pub fn set_render_mode(
        &self,
        #[napi(ts_arg_type = "'onDemand' | 'continuous'")] mode: Checked<String>,
    ) -> Result<()> {
        self.with_view(|view| render_mode(&mode.get("mode")?).map(|mode| view.thread().set_mode(mode)))
    }

    /// Asks for a frame. Edits and touches do that by themselves.
    #[napi]
    pub fn request_frame(&self) -> Result<()> {
        self.tell_view(|view| view.thread().request_frame())
    }

    /// Sets the pixels to a vp. A new view takes the default display's.
    #[napi]
    pub fn set_density(&self, pixels_per_vp: Checked<f64>) -> Result<()> {
        self.with_view(|view| view.set_density(pixels_per_vp.get("density")? as f32))
    }

    /// Feeds in a raw touch, with ArkUI's `TouchType` and a position in vp. One finger turns the camera; two zoom.
    #[napi]
    pub fn touch(&self, id: Checked<f64>, touch_type: Checked<f64>, x: Checked<f64>, y: Checked<f64>) -> Result<()> {
        self.with_view(|view| {
            let touch_type = touch_type.whole("touchType")?;
            let phase = TouchPhase::from_platform(touch_type)
                .ok_or_else(|| error!(InvalidArgument, "touchType must be 0 to 3, not {touch_type}"))?;
            view.touch(Touch {
                id: id.whole("id")? as i32,
                phase,
                position_vp: dvec2(x.get("x")?, y.get("y")?).as_vec2(),
            })
        })
    }

    /// Draws a settled frame and reads it back. With no surface yet it waits for one; a paused view rejects.
    #[napi(ts_return_type = "Promise<Snapshot>")]
    pub fn snapshot(&self, env: &Env) -> Result<Object<'static>> {
        self.promise(env, None, to_snapshot, |view, report| {
            view.thread().request_snapshot(move |image| report(Message::Done(image)));
            Ok(())
        })
    }

    /// Passes on the `ThermalLevel` of `@ohos.thermal`. From WARM, moving splats are drawn at 80% resolution; from HOT
    /// they are sorted every third frame; OVERHEATED and above also send the event `overheated`.
    #[napi]
    pub fn set_thermal_level(&self, level: Checked<f64>) -> Result<()> {
        self.with_view(|view| level.whole("level").map(|level| view.set_thermal_level(level)))
    }

    /// Call this from `onMemoryLevel`. It frees working memory, and all GPU memory of a hidden or paused view.
    #[napi]
    pub fn trim_memory(&self) -> Result<()> {
        self.tell_view(|view| view.thread().trim_memory())
    }

    /// What the view has drawn.
    #[napi]
    pub fn get_stats(&self) -> Result<ViewStats> {
        self.with_view(|view| Ok(ViewStats::of(view)))
    }
}

pub(super) fn render_mode(text: &str) -> crate::Result<RenderMode> {
    choice("the render mode", text, &[("onDemand", RenderMode::OnDemand), ("continuous", RenderMode::Continuous)])
}

/// ArkUI reports sizes that are not whole.
fn size(width: Checked<f64>, height: Checked<f64>) -> crate::Result<UVec2> {
    let side = |name, side: Checked<f64>| super::arguments::whole(name, side.get(name)?.round());
    Ok(UVec2::new(side("width", width)?, side("height", height)?))
}

fn to_snapshot(env: &Env, Image { size, rgba }: Image) -> crate::Result<Snapshot<'static>> {
    Ok(Snapshot { width: size.x, height: size.y, pixels: ArrayBuffer::from_data(env, rgba).map_err(runtime_error)? })
}
