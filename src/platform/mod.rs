//! The narrow seam to the operating system: EGL, windows and vsync.
#![expect(unsafe_code, reason = "calls into EGL and the platform's C libraries")]

pub(crate) mod egl;
#[cfg(feature = "ohos")]
pub(crate) mod ohos;
mod target;

pub use target::Target;
pub(crate) use target::Vsync;
