//! The render thread, live, on an EGL that counts what is made and can be told to fail.
#![expect(unsafe_code, reason = "stands in for EGL's C functions")]

#[path = "../support/mod.rs"]
mod support;

mod faulty_egl;
mod random_calls;
mod rules;
mod small_gpu;
