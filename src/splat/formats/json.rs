//! The JSON of a SOG or a glTF.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::detect::BYTE_ORDER_MARK;
use crate::error::{Result, ensure, error};

/// Each of these costs far more memory parsed than written.
const MAX_VALUES: usize = 1 << 19;

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<T> {
    let values = text.iter().filter(|&&byte| byte == b',').count();
    ensure!(values <= MAX_VALUES, LimitExceeded, "its JSON has {values} values, and the limit is {MAX_VALUES}");
    serde_json::from_slice(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)).map_err(|cause| match cause.is_eof() {
        true => error!(CorruptFile, "its JSON is cut short"),
        false => error!(CorruptFile, "its JSON is not valid: {cause:.200}"),
    })
}

pub(super) fn is_sog(text: &[u8]) -> Result<bool> {
    #[derive(Deserialize)]
    struct Keys {
        means: Option<IgnoredAny>,
        meshes: Option<IgnoredAny>,
    }
    let Keys { means, meshes } = parse(text)?;
    ensure!(
        means.or(meshes).is_some(),
        UnsupportedFormat,
        "it is JSON, but neither a SOG's meta.json nor a glTF with splats"
    );
    Ok(means.is_some())
}
