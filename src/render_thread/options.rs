use std::time::Duration;

/// When frames are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderMode {
    /// When something has changed or is moving. A still scene draws nothing and wakes nobody.
    #[default]
    OnDemand,
    /// At every refresh of the display.
    Continuous,
    /// Only for [`RenderThread::snapshot`](super::RenderThread::snapshot) and
    /// [`draw_now`](super::RenderThread::draw_now), with a clock that only
    /// [`advance_clock`](super::RenderThread::advance_clock) moves. The same calls then give the same pictures.
    Manual,
}

/// Settings that hold for the life of a [`RenderThread`](super::RenderThread).
#[derive(Clone, Copy, Debug)]
pub struct ThreadOptions {
    /// The mode to start in.
    pub mode: RenderMode,
    /// Whether a pause keeps the context, so that resuming uploads nothing. On by default.
    pub keep_context_when_paused: bool,
    /// Whether the surface has a depth buffer. On by default; a [`View`](crate::View) brings its own.
    pub depth_buffer: bool,
    /// Whether known faults of drivers are worked around. On by default.
    pub driver_workarounds: bool,
    /// How long detaching, pausing and exiting may wait, in all, while a thread makes such calls one after another.
    /// One second by default, since HarmonyOS reports an app whose UI thread is blocked for three.
    pub patience: Duration,
}

impl Default for ThreadOptions {
    fn default() -> Self {
        Self {
            mode: RenderMode::default(),
            keep_context_when_paused: true,
            depth_buffer: true,
            driver_workarounds: true,
            patience: Duration::from_secs(1),
        }
    }
}
