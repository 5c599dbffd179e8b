use std::str::FromStr;

use crate::error::{Error, Result, error};

/// How splats are blended. Both give the same picture; which is faster depends on the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplatPath {
    /// Tiles, unless they run late and the view measures quads to be clearly cheaper.
    #[default]
    Auto,
    /// Front to back from a list for each tile of the screen, skipping what is hidden. The CPU makes the lists.
    Tiles,
    /// Back to front, one quad for each splat. The CPU only sorts.
    Quads,
}

impl SplatPath {
    /// The name that it parses from.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::Quads => "quads",
        }
    }
}

impl FromStr for SplatPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = [Self::Auto, Self::Tiles, Self::Quads].into_iter().find(|path| path.as_str() == text);
        found.ok_or_else(|| error!(InvalidArgument, "the splat path must be auto, tiles or quads, not {text:?}"))
    }
}
