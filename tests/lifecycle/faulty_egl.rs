//! The program's own definitions of these functions win over the library's, which they pass on to.

use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32};

use parking_lot::{Mutex, MutexGuard};

type Handle = *mut c_void;

pub const BAD_SURFACE: i32 = 0x300d;
pub const CONTEXT_LOST: i32 = 0x300e;

pub static CONTEXTS: AtomicI32 = AtomicI32::new(0);
pub static SURFACES: AtomicI32 = AtomicI32::new(0);
pub static SWAPS: AtomicU32 = AtomicU32::new(0);
/// The errors that the coming swaps fail with.
pub static SWAP_ERRORS: Mutex<Vec<i32>> = Mutex::new(Vec::new());
pub static SWAP_STALLS: AtomicBool = AtomicBool::new(false);
pub static SWAP_IS_STALLED: AtomicBool = AtomicBool::new(false);

thread_local!(static INJECTED_ERROR: std::cell::Cell<Option<i32>> = const { std::cell::Cell::new(None) });

/// Gives one test at a time the counters, and checks that it leaves nothing behind.
pub struct Exclusive(#[expect(dead_code, reason = "held for its lock")] MutexGuard<'static, ()>);

pub fn exclusive() -> Exclusive {
    static TURN: Mutex<()> = Mutex::new(());
    Exclusive(TURN.lock())
}

impl Drop for Exclusive {
    fn drop(&mut self) {
        SWAP_ERRORS.lock().clear();
        SWAP_STALLS.store(false, SeqCst);
        assert!(std::thread::panicking() || live() == (0, 0), "{:?} contexts and surfaces have leaked", live());
    }
}

/// Contexts and surfaces.
pub fn live() -> (i32, i32) {
    (CONTEXTS.load(SeqCst), SURFACES.load(SeqCst))
}

macro_rules! stand_in {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = |$real:ident| $body:expr;)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $kind),*) -> $result {
            let name = CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()).unwrap();
            // SAFETY: the next definition of this name is EGL's, and has this signature.
            let function: extern "C" fn($($kind),*) -> $result = unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_NEXT, name.as_ptr())) };
            let $real = || function($($argument),*);
            $body
        }
    )+};
}

fn count<T>(counter: &AtomicI32, result: T, change: impl Fn(&T) -> i32) -> T {
    counter.fetch_add(change(&result), SeqCst);
    result
}

fn swap(real: impl Fn() -> u32) -> u32 {
    while SWAP_STALLS.load(SeqCst) {
        SWAP_IS_STALLED.store(true, SeqCst);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    SWAP_IS_STALLED.store(false, SeqCst);
    SWAPS.fetch_add(1, SeqCst);
    INJECTED_ERROR.set(SWAP_ERRORS.lock().pop());
    if INJECTED_ERROR.get().is_some() { 0 } else { real() }
}

stand_in! {
    fn eglCreateContext(display: Handle, config: Handle, shared: Handle, list: Handle) -> Handle =
        |real| count(&CONTEXTS, real(), |made| i32::from(!made.is_null()));
    fn eglDestroyContext(display: Handle, context: Handle) -> i32 = |real| count(&CONTEXTS, real(), |done| -done);
    fn eglCreatePbufferSurface(display: Handle, config: Handle, list: Handle) -> Handle =
        |real| count(&SURFACES, real(), |made| i32::from(!made.is_null()));
    fn eglDestroySurface(display: Handle, surface: Handle) -> i32 = |real| count(&SURFACES, real(), |done| -done);
    fn eglSwapBuffers(display: Handle, surface: Handle) -> u32 = |real| swap(real);
    fn eglGetProcAddress(name: *const c_char) -> Handle = |real| crate::small_gpu::interpose(name, real());
    fn eglGetError() -> i32 = |real| INJECTED_ERROR.take().unwrap_or_else(real);
}
