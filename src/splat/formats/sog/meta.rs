//! A SOG's `meta.json`.

use std::io::Read;

use serde::Deserialize;

use crate::error::{Result, ensure, error};
use crate::splat::formats::detect::BYTE_ORDER_MARK;

const MAX_META_BYTES: u64 = 4 << 20;

#[derive(Deserialize)]
pub(super) struct Meta {
    pub count: usize,
    pub means: Means,
    pub scales: Coded<1>,
    pub quats: Files,
    pub sh0: Coded<1>,
    /// The palette of harmonics, then each splat's label in it.
    #[serde(rename = "shN")]
    pub sh_n: Option<Coded<2>>,
}

#[derive(Deserialize)]
pub(super) struct Means {
    pub mins: [f64; 3],
    pub maxs: [f64; 3],
    /// The low bytes, then the high bytes.
    pub files: [String; 2],
}

#[derive(Deserialize)]
pub(super) struct Files {
    pub files: [String; 1],
}

/// Images whose bytes index a codebook.
#[derive(Deserialize)]
#[serde(bound = "[String; FILES]: Deserialize<'de>")]
pub(super) struct Coded<const FILES: usize> {
    /// JSON has no NaN or infinity, so writers leave `null` for them.
    codebook: Vec<Option<f32>>,
    pub files: [String; FILES],
}

impl<const FILES: usize> Coded<FILES> {
    /// The value of each byte. NaN stands for a missing one, and drops the splats that use it.
    pub fn table(&self) -> [f32; 256] {
        std::array::from_fn(|byte| self.codebook.get(byte).copied().flatten().unwrap_or(f32::NAN))
    }
}

impl Meta {
    pub fn read(input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(MAX_META_BYTES).read_to_end(&mut bytes)?;
        let damaged = |cause: serde_json::Error| match cause.is_eof() {
            true => error!(CorruptFile, "meta.json is cut short"),
            false => error!(CorruptFile, "meta.json is not valid: {cause}"),
        };
        let json: serde_json::Value =
            serde_json::from_slice(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes)).map_err(damaged)?;
        ensure!(json.get("means").is_some(), UnsupportedFormat, "it is JSON, but not the meta.json of a SOG");
        let version = json["version"].as_u64().unwrap_or(1);
        ensure!(version == 2, UnsupportedFormat, "it is SOG v{version}; PLY, .splat and SOG v2 can be read");
        serde_json::from_value(json).map_err(damaged)
    }
}
