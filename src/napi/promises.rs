//! Promises that other threads settle.
//!
//! napi-ohos's `JsDeferred` is no use here: it cannot be rejected early, and it dangles if its thread ends first.
#![expect(unsafe_code, reason = "napi-ohos has no safe way to hold a promise's deferred")]

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use napi_ohos::bindgen_prelude::{Object, ToNapiValue};
use napi_ohos::{Env, JsError, check_status, sys};

use super::callback::Callback;
use super::courier::courier;
use super::{runtime_error, to_js_error};
use crate::error::{Error, Result};

pub enum Message<T> {
    Progress(f32),
    Done(Result<T>),
}

/// Reports to a promise, from any thread.
pub type Report<T> = Arc<dyn Fn(Message<T>) + Send + Sync>;

/// Empty once the promise is settled.
struct Deferred(Cell<Option<sys::napi_deferred>>);

/// A view's promises, so that disposing it can reject them.
#[derive(Default)]
pub struct Promises(RefCell<Vec<Weak<Deferred>>>);

impl Promises {
    /// `convert` makes the promise's value.
    pub fn start<T: Send + 'static, Value: ToNapiValue>(
        &self,
        env: &Env,
        on_progress: Option<Callback<f64>>,
        convert: impl Fn(&Env, T) -> Result<Value> + 'static,
    ) -> Result<(Object<'static>, Report<T>)> {
        let (mut raw, mut promise) = (std::ptr::null_mut(), std::ptr::null_mut());
        // SAFETY: `env` is this thread's, and the call writes both pointers.
        check_status!(unsafe { sys::napi_create_promise(env.raw(), &mut raw, &mut promise) }).map_err(runtime_error)?;
        let deferred = Rc::new(Deferred(Cell::new(Some(raw))));
        let mut pending = self.0.borrow_mut();
        pending.retain(|deferred| deferred.strong_count() > 0);
        pending.push(Rc::downgrade(&deferred));

        let report = courier::<_, false>(env, move |env, message| match (message, &on_progress) {
            _ if deferred.0.get().is_none() => Ok(()),
            (Message::Done(result), _) => deferred.settle(env, result.and_then(|value| convert(env, value))),
            (Message::Progress(done), Some(on_progress)) => on_progress.call(env, done.into()),
            (Message::Progress(_), None) => Ok(()),
        })?;
        Ok((Object::from_raw(env.raw(), promise), Arc::new(report)))
    }

    pub fn reject_all(&self, env: &Env, error: &Error) -> Result<()> {
        let mut pending = self.0.take().into_iter().filter_map(|deferred| deferred.upgrade());
        pending.try_for_each(|deferred| deferred.settle::<()>(env, Err(error.clone()))).map_err(runtime_error)
    }
}

impl Deferred {
    fn settle<Value: ToNapiValue>(&self, env: &Env, result: Result<Value>) -> napi_ohos::Result<()> {
        let Some(deferred) = self.0.take() else { return Ok(()) };
        let env = env.raw();
        // SAFETY: `env` is this thread's, and taking the deferred ensures that it is settled once.
        check_status!(unsafe {
            match result {
                Ok(value) => sys::napi_resolve_deferred(env, deferred, Value::to_napi_value(env, value)?),
                Err(error) => {
                    sys::napi_reject_deferred(env, deferred, JsError::from(to_js_error(error)).into_value(env))
                }
            }
        })
    }
}
