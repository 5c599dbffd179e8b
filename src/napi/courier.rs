//! Carries messages from any thread to a JavaScript thread.

use napi_ohos::Env;
use napi_ohos::bindgen_prelude::Function;
use napi_ohos::threadsafe_function::{ThreadsafeCallContext, ThreadsafeFunctionCallMode};

use super::runtime_error;
use crate::error::Result;

/// Returns a function that posts to `receive`, in order. `receive` is called and dropped on the thread of `env`, so
/// it may hold JavaScript references. Once that thread has ended, posting does nothing.
///
/// A `WEAK` courier does not keep the thread's event loop alive.
pub fn courier<T: Send + 'static, const WEAK: bool>(
    env: &Env,
    receive: impl Fn(&Env, T) -> napi_ohos::Result<()> + 'static,
) -> Result<impl Fn(T) + Send + Sync + 'static> {
    // A thread-safe function ends in a call to JavaScript, which has nothing left to do here.
    let nothing: Function<(), ()> = env.create_function_from_closure("glintkit", |_| Ok(())).map_err(runtime_error)?;
    let function = nothing
        .build_threadsafe_function()
        .weak::<WEAK>()
        .build_callback(move |context: ThreadsafeCallContext<T>| receive(&context.env, context.value))
        .map_err(runtime_error)?;
    Ok(move |message| _ = function.call(message, ThreadsafeFunctionCallMode::NonBlocking))
}
