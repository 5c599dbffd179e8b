use glam::UVec2;

use crate::error::Error;

/// Something that happened on the render thread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The thread has a surface: after an attach, a resume or a lost context.
    SurfaceCreated,
    /// A frame has been drawn at a new size, in pixels.
    SurfaceChanged(UVec2),
    /// The first frame since [`Self::SurfaceCreated`] is on the surface.
    FirstFrame,
    /// The thread has let go of the surface.
    SurfaceDestroyed,
    /// The driver lost the context. It is rebuilt with no help from the app.
    ContextLost,
    /// The device is so hot that the app should pause AR, or whatever else it can.
    Overheated,
    /// Drawing failed. An error that repeats frame after frame is reported once.
    Error(Error),
}
