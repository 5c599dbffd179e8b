//! A SOG's `meta.json`, of any version.

use serde::Deserialize;

use crate::error::{Result, ensure, error};
use crate::splat::formats::json;

#[derive(Deserialize)]
pub(super) struct Meta {
    #[serde(default = "first_version")]
    pub version: u32,
    count: Option<usize>,
    pub model: Option<String>,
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
    /// In version 1, it starts with the count.
    #[serde(default)]
    shape: Vec<usize>,
    pub mins: [f64; 3],
    pub maxs: [f64; 3],
    /// The low bytes, then the high bytes.
    pub files: [String; 2],
}

#[derive(Deserialize)]
pub(super) struct Files {
    pub files: [String; 1],
}

/// Images whose bytes index a codebook, or in version 1 divide a range.
#[derive(Deserialize)]
#[serde(bound = "[String; FILES]: Deserialize<'de>")]
pub(super) struct Coded<const FILES: usize> {
    /// JSON has no NaN or infinity, so writers leave `null` for them.
    codebook: Option<Vec<Option<f32>>>,
    mins: Option<Ends>,
    maxs: Option<Ends>,
    pub files: [String; FILES],
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Ends {
    Shared(f32),
    ByChannel(Vec<f32>),
}

fn first_version() -> u32 {
    1
}

impl<const FILES: usize> Coded<FILES> {
    /// The value of each byte in a channel. NaN stands for a missing one, and drops the splats that use it.
    pub fn table(&self, channel: usize) -> Result<[f32; 256]> {
        if let Some(codebook) = &self.codebook {
            return Ok(std::array::from_fn(|byte| codebook.get(byte).copied().flatten().unwrap_or(f32::NAN)));
        }
        let end = |ends: &Option<Ends>| match ends.as_ref()? {
            Ends::Shared(end) => Some(*end),
            Ends::ByChannel(ends) => ends.get(channel).copied(),
        };
        let missing = || error!(CorruptFile, "meta.json has no codebook or range for {:?}", self.files[0]);
        let (low, high) = end(&self.mins).zip(end(&self.maxs)).ok_or_else(missing)?;
        Ok(std::array::from_fn(|byte| low + (high - low) * byte as f32 / 255.0))
    }

    pub fn rgb_tables(&self) -> Result<[[f32; 256]; 3]> {
        Ok([self.table(0)?, self.table(1)?, self.table(2)?])
    }
}

impl Meta {
    pub fn parse(text: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            version: Option<u32>,
        }
        ensure!(json::is_sog(text)?, UnsupportedFormat, "its meta.json is not a SOG's");
        // First, since a later version may have other fields.
        let version = json::parse::<Version>(text)?.version.unwrap_or(1);
        ensure!((1..=3).contains(&version), UnsupportedFormat, "it is SOG v{version}; versions 1 to 3 can be read");
        json::parse(text)
    }

    pub fn count(&self) -> usize {
        self.count.or(self.means.shape.first().copied()).unwrap_or(0)
    }
}
