//! A function from JavaScript, kept for later.
#![expect(unsafe_code, reason = "napi-ohos converts values through an unsafe trait")]

use napi_ohos::bindgen_prelude::{
    FromNapiValue, FunctionRef, JsValuesTupleIntoVec, TypeName, Unknown, ValidateNapiValue,
};
use napi_ohos::sys::{napi_env, napi_value};
use napi_ohos::{Env, Result, ValueType};

/// Unlike a bare `FunctionRef`, it is known to be a function even when it is an object's field.
pub struct Callback<Argument: JsValuesTupleIntoVec>(FunctionRef<Argument, Unknown<'static>>);

impl<Argument: JsValuesTupleIntoVec> Callback<Argument> {
    pub fn call(&self, env: &Env, argument: Argument) -> Result<()> {
        self.0.borrow_back(env)?.call(argument).map(drop)
    }
}

impl<Argument: JsValuesTupleIntoVec> FromNapiValue for Callback<Argument> {
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> Result<Self> {
        // SAFETY: the caller's promise about `env` and `value` is passed on.
        unsafe { Self::validate(env, value).and_then(|_| FunctionRef::from_napi_value(env, value)).map(Self) }
    }
}

impl<Argument: JsValuesTupleIntoVec> TypeName for Callback<Argument> {
    fn type_name() -> &'static str {
        "Function"
    }

    fn value_type() -> ValueType {
        ValueType::Function
    }
}

impl<Argument: JsValuesTupleIntoVec> ValidateNapiValue for Callback<Argument> {}
