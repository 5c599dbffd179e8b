//! Counted references to an `OHNativeWindow`.

use std::ffi::c_void;
use std::sync::Arc;

use ohos_native_window_sys as sys;

use super::vsync::NativeVsync;
use crate::error::{Result, ensure};
use crate::platform::target::Window;
use crate::platform::{Target, Vsync};

struct NativeWindow {
    raw: *mut sys::OHNativeWindow,
    origin: Origin,
}

/// Each way to get a reference has its own way to give it back.
enum Origin {
    SurfaceId,
    Callback,
}

// SAFETY: the render thread only hands the pointer to EGL. The reference is given back by whoever detaches it, after
// the render thread has let go; only if that thread is stuck does it do so itself, when nobody else holds this value.
unsafe impl Send for NativeWindow {}
// SAFETY: as above; `&NativeWindow` gives no more than the pointer.
unsafe impl Sync for NativeWindow {}

impl Target {
    /// The window of the XComponent whose controller reported `surface_id`. Call this on the UI thread.
    pub fn from_surface_id(surface_id: u64) -> Result<Self> {
        super::init();
        let mut raw = std::ptr::null_mut();
        // SAFETY: the call writes one pointer, and fails cleanly on an unknown id.
        let status = unsafe { sys::OH_NativeWindow_CreateNativeWindowFromSurfaceId(surface_id, &mut raw) };
        ensure!(status == 0 && !raw.is_null(), Surface, "there is no surface with id {surface_id} (status {status})");
        Ok(Self { window: Some(Arc::new(NativeWindow { raw, origin: Origin::SurfaceId })) })
    }

    /// Takes a reference of our own on the window that a callback lends.
    ///
    /// # Safety
    /// `window` must be a live `OHNativeWindow`.
    pub(super) unsafe fn from_borrowed_window(window: *mut c_void) -> Result<Self> {
        // SAFETY: the caller vouches for the pointer.
        let status = unsafe { sys::OH_NativeWindow_NativeObjectReference(window) };
        ensure!(status == 0, Surface, "cannot take a reference on the window (status {status})");
        Ok(Self { window: Some(Arc::new(NativeWindow { raw: window.cast(), origin: Origin::Callback })) })
    }
}

impl Window for NativeWindow {
    fn handle(&self) -> *mut c_void {
        self.raw.cast()
    }

    fn vsync(&self, on_tick: Box<dyn Fn() + Send + Sync>) -> Option<Box<dyn Vsync>> {
        Some(Box::new(NativeVsync::new(on_tick.into())?))
    }
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        // SAFETY: this value holds exactly one reference, which is given back here.
        unsafe {
            match self.origin {
                Origin::SurfaceId => sys::OH_NativeWindow_DestroyNativeWindow(self.raw),
                Origin::Callback => _ = sys::OH_NativeWindow_NativeObjectUnreference(self.raw.cast()),
            }
        }
    }
}
