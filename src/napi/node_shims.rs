//! Lets Node load a module that napi-ohos built for Ark. `build.rs` has the linker send two calls through here.
#![expect(unsafe_code, reason = "stands between two C interfaces")]

use std::ffi::c_void;

use napi_ohos::sys::{napi_env, napi_finalize, napi_module, napi_ref, napi_reference_ref, napi_status, napi_value};

unsafe extern "C" {
    fn __real_napi_wrap(
        env: napi_env,
        object: napi_value,
        native: *mut c_void,
        finalize: napi_finalize,
        hint: *mut c_void,
        reference: *mut napi_ref,
    ) -> napi_status;
}

/// Node finds the module by its exported entry point, and crashes on a second load of one that registers itself too.
#[unsafe(no_mangle)]
extern "C" fn __wrap_napi_module_register(_: *mut napi_module) {}

/// The reference that `napi_wrap` returns starts with a count of 1 in Ark, and of 0 in Node.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_napi_wrap(
    env: napi_env,
    object: napi_value,
    native: *mut c_void,
    finalize: napi_finalize,
    hint: *mut c_void,
    reference: *mut napi_ref,
) -> napi_status {
    // SAFETY: the arguments are passed on as they came, and on success Node has written the reference.
    unsafe {
        let status = __real_napi_wrap(env, object, native, finalize, hint, reference);
        if status == 0 && !reference.is_null() { napi_reference_ref(env, *reference, &mut 0) } else { status }
    }
}
