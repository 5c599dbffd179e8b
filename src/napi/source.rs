//! A path, a buffer or a file descriptor from JavaScript. Workers never read JavaScript's memory, so a buffer is copied.
#![expect(unsafe_code, reason = "napi-ohos converts values through an unsafe trait")]

use std::os::fd::{BorrowedFd, RawFd};
use std::sync::Arc;

use napi_derive_ohos::napi;
use napi_ohos::bindgen_prelude::{ArrayBuffer, FromNapiValue, TypeName, Uint8ArraySlice, Unknown, ValidateNapiValue};
use napi_ohos::sys::{napi_env, napi_value};
use napi_ohos::{JsValue, ValueType};

use super::arguments::whole;
use crate::error::{Error, Result, ensure};
use crate::{MAX_FILE_BYTES, SplatSource};

/// An open file, or a part of one, as `resourceManager.getRawFdSync` gives it. It is duplicated at once, so it can be
/// closed as soon as the call returns.
#[napi(object, object_to_js = false)]
pub struct FileRange {
    /// The file descriptor.
    pub fd: f64,
    /// Where the scan starts, in bytes. The default is 0.
    pub offset: Option<f64>,
    /// Its size in bytes. The default is all the rest.
    pub length: Option<f64>,
    /// Its name, for messages and to tell a `.splat` by its extension.
    pub name: Option<String>,
}

pub struct Source(pub Result<SplatSource>);

impl FromNapiValue for Source {
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> napi_ohos::Result<Self> {
        // SAFETY: the caller's promise about `env` and `value` is passed on, and no JavaScript runs during the copy.
        let source = unsafe {
            let unknown = Unknown::from_napi_value(env, value)?;
            if unknown.is_arraybuffer()? {
                ArrayBuffer::from_napi_value(env, value).map(|buffer| copy(&buffer))
            } else if unknown.is_typedarray()? {
                Uint8ArraySlice::from_napi_value(env, value).map(|bytes| copy(&bytes))
            } else if unknown.get_type()? == ValueType::Object {
                FileRange::from_napi_value(env, value).map(FileRange::duplicate)
            } else {
                String::from_napi_value(env, value).map(|path| Ok(SplatSource::Path(path.into())))
            }
        };
        source.map(Self).map_err(|_| {
            napi_ohos::Error::from_reason("it must be a path, an ArrayBuffer, a Uint8Array or an object with an fd")
        })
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

impl FileRange {
    fn duplicate(self) -> Result<SplatSource> {
        let bytes = |name, value: Option<f64>| value.map(|value| whole(name, value).map(|_| value as u64)).transpose();
        let (offset, length) = (bytes("offset", self.offset)?.unwrap_or(0), bytes("length", self.length)?);
        let descriptor = RawFd::try_from(whole("fd", self.fd)?).unwrap_or(RawFd::MAX);
        // SAFETY: it is not -1, and is only duplicated, which fails cleanly if it is not open.
        let file = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned();
        let file = file.map_err(|cause| Error::from(cause).about(format!("fd {}", self.fd)))?;
        Ok(SplatSource::Descriptor { file: Arc::new(file.into()), offset, length, name: self.name })
    }
}

fn copy(buffer: &[u8]) -> Result<SplatSource> {
    ensure!(buffer.len() as u64 <= MAX_FILE_BYTES, LimitExceeded, "the buffer is larger than 4 GiB");
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(buffer.len())?;
    bytes.extend_from_slice(buffer);
    Ok(SplatSource::Bytes(bytes))
}
