//! The public handle on a scene, its camera and the thread that draws them.

mod handle;
mod loading;
mod model;
mod renderer;
mod rig;

pub use handle::View;
pub use loading::SplatOptions;
