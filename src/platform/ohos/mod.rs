//! HarmonyOS, at API level 12.

mod hilog;
mod vsync;
mod window;
pub(crate) mod xcomponent;

use ohos_qos_binding::{QosLevel, set_thread_qos};

use crate::jobs::{self, Urgency};

/// Sends the log to hilog and gives our threads their QoS. Later calls do nothing.
pub(crate) fn init() {
    hilog::install();
    jobs::on_thread_start(|urgency| {
        let level = match urgency {
            Urgency::Frame => QosLevel::UserInteractive,
            Urgency::Loading => QosLevel::UserInitiated,
            Urgency::Converting => QosLevel::Utility,
        };
        if set_thread_qos(level).is_err() {
            log::debug!("the system refused QoS {level:?}");
        }
    });
}

/// Pixels to a vp on the default display.
pub(crate) fn display_density() -> Option<f32> {
    let mut density = 0.0;
    // SAFETY: the call writes one float through the pointer.
    let status = unsafe { ohos_display_sys::OH_NativeDisplayManager_GetDefaultDisplayDensityPixels(&mut density) };
    (status == 0 && density > 0.0).then_some(density)
}
