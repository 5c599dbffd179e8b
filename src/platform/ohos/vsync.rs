//! NativeVSync. A callback may come after its source is destroyed, so it carries a key and never a pointer.

use std::collections::BTreeMap;
use std::ffi::{c_longlong, c_void};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ohos_native_vsync_sys::{
    OH_NativeVSync, OH_NativeVSync_Create, OH_NativeVSync_Destroy, OH_NativeVSync_RequestFrame,
};
use parking_lot::Mutex;

use crate::platform::Vsync;

type Listener = Arc<dyn Fn() + Send + Sync>;

static LISTENERS: Mutex<BTreeMap<usize, Listener>> = Mutex::new(BTreeMap::new());
static NEXT_KEY: AtomicUsize = AtomicUsize::new(1);

pub(super) struct NativeVsync {
    raw: NonNull<OH_NativeVSync>,
    key: usize,
}

impl NativeVsync {
    pub fn new(on_tick: Listener) -> Option<Self> {
        let name = c"glintkit";
        // SAFETY: the pointer and the length describe one static string.
        let raw = NonNull::new(unsafe { OH_NativeVSync_Create(name.as_ptr(), name.count_bytes() as u32) })?;
        let key = NEXT_KEY.fetch_add(1, Ordering::Relaxed);
        LISTENERS.lock().insert(key, on_tick);
        Some(Self { raw, key })
    }
}

impl Vsync for NativeVsync {
    fn request(&self) {
        // SAFETY: `raw` lives until `drop`, and nobody dereferences the key.
        // A refusal is the same as a tick that never comes, which the caller's timeout covers.
        unsafe { OH_NativeVSync_RequestFrame(self.raw.as_ptr(), Some(on_vsync), self.key as *mut c_void) };
    }
}

impl Drop for NativeVsync {
    fn drop(&mut self) {
        LISTENERS.lock().remove(&self.key);
        // SAFETY: `raw` came from Create and is not used again.
        unsafe { OH_NativeVSync_Destroy(self.raw.as_ptr()) };
    }
}

extern "C" fn on_vsync(_timestamp: c_longlong, key: *mut c_void) {
    let listener = LISTENERS.lock().get(&(key as usize)).cloned();
    if let Some(listener) = listener {
        listener();
    }
}
