//! Colours, written as ArkUI writes them.

use std::str::FromStr;

use glam::{Vec3, Vec4};

use crate::error::{Error, Result, error};

/// An sRGB colour with straight alpha. It parses from `#RGB`, `#ARGB`, `#RRGGBB` or `#AARRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    /// Red, green, blue and alpha.
    pub rgba: [u8; 4],
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::argb(0);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self::argb(0xff00_0000 | rgb)
    }

    /// A colour from `0xAARRGGBB`.
    pub const fn argb(argb: u32) -> Self {
        Self { rgba: argb.rotate_left(8).to_be_bytes() }
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.rgba[3] == u8::MAX
    }

    /// The channels as fractions, still in sRGB.
    pub(crate) fn to_vec4(self) -> Vec4 {
        Vec4::from(self.rgba.map(f32::from)) / 255.0
    }

    pub(crate) fn premultiplied(self) -> Vec4 {
        let color = self.to_vec4();
        color.with_w(1.0) * color.w
    }

    /// Red, green and blue in linear light.
    pub(crate) fn linear_rgb(self) -> Vec3 {
        self.to_vec4().truncate().map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    }
}

pub(crate) fn linear_to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = || error!(InvalidArgument, "a colour must be #RRGGBB or #AARRGGBB, not {text:?}");
        let digits = text.trim().strip_prefix(['#', '＃']).ok_or_else(invalid)?;
        let (bits_per_digit, repeat) = if digits.len() <= 4 { (8, 0x11) } else { (4, 1) };
        let value = digits
            .chars()
            .try_fold(0, |value, digit| Some(value << bits_per_digit | (digit.to_digit(16)? * repeat)))
            .ok_or_else(invalid)?;
        match digits.len() {
            3 | 6 => Ok(Self::rgb(value)),
            4 | 8 => Ok(Self::argb(value)),
            _ => Err(invalid()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alpha_comes_first() {
        let parse = |text: &str| text.parse::<Color>().map(|color| color.rgba).ok();
        assert_eq!(parse("#3b82F6"), Some([0x3b, 0x82, 0xf6, 0xff]));
        assert_eq!(parse(" ＃803b82f6\n"), Some([0x3b, 0x82, 0xf6, 0x80]));
        assert_eq!(parse("#f80"), Some([0xff, 0x88, 0x00, 0xff]));
        assert_eq!(parse("#4f80"), Some([0xff, 0x88, 0x00, 0x44]));
        for bad in ["", "#", "red", "3b82f6", "#12345", "#+12345", "#12345g", "#123456789", "#红色"] {
            assert_eq!(parse(bad), None, "{bad}");
        }
    }
}
