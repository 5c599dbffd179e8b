//! A path or a buffer from JavaScript. Workers never read JavaScript's memory, so a buffer is copied.
#![expect(unsafe_code, reason = "napi-ohos converts values through an unsafe trait")]

use napi_ohos::bindgen_prelude::{ArrayBuffer, FromNapiValue, TypeName, Uint8ArraySlice, Unknown, ValidateNapiValue};
use napi_ohos::sys::{napi_env, napi_value};
use napi_ohos::{JsValue, ValueType};

use crate::error::{Result, ensure};
use crate::{MAX_FILE_BYTES, SplatSource};

pub struct Source(pub Result<SplatSource>);

impl FromNapiValue for Source {
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> napi_ohos::Result<Self> {
        // SAFETY: the caller's promise about `env` and `value` is passed on, and no JavaScript runs during the copy.
        let source = unsafe {
            if Unknown::from_napi_value(env, value)?.is_arraybuffer()? {
                ArrayBuffer::from_napi_value(env, value).map(|buffer| copy(&buffer))
            } else {
                let bytes = Uint8ArraySlice::from_napi_value(env, value).map(|bytes| copy(&bytes));
                bytes.or_else(|_| String::from_napi_value(env, value).map(|path| Ok(SplatSource::Path(path.into()))))
            }
        };
        source.map(Self).map_err(|_| napi_ohos::Error::from_reason("it must be a path, an ArrayBuffer or a Uint8Array"))
    }
}

impl TypeName for Source {
    fn type_name() -> &'static str {
        "String or buffer"
    }

    fn value_type() -> ValueType {
        ValueType::Unknown
    }
}

impl ValidateNapiValue for Source {
    /// The conversion tells the types apart itself.
    unsafe fn validate(_: napi_env, _: napi_value) -> napi_ohos::Result<napi_value> {
        Ok(std::ptr::null_mut())
    }
}

fn copy(buffer: &[u8]) -> Result<SplatSource> {
    ensure!(buffer.len() as u64 <= MAX_FILE_BYTES, LimitExceeded, "the buffer is larger than 4 GiB");
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(buffer.len())?;
    bytes.extend_from_slice(buffer);
    Ok(SplatSource::Bytes(bytes))
}
