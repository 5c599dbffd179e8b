use std::f64::consts::{FRAC_PI_2, PI};
use std::str::FromStr;

use glam::{DAffine3, DMat3, DVec3};

use crate::error::{Error, Result, error};

/// The axis that points up in a file. It parses from `+x`, `-y`, `z` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum UpAxis {
    PositiveX,
    NegativeX,
    /// Leaves the stored coordinates as they are.
    PositiveY,
    /// What nearly all scans have.
    #[default]
    NegativeY,
    PositiveZ,
    NegativeZ,
}

impl UpAxis {
    /// The name that it parses from.
    pub fn as_str(self) -> &'static str {
        ["+x", "-x", "+y", "-y", "+z", "-z"][self as usize]
    }

    /// As a unit vector.
    pub fn direction(self) -> DVec3 {
        self.upright().matrix3.row(1)
    }

    /// The rotation that takes this axis to +y.
    pub(crate) fn upright(self) -> DAffine3 {
        let rotation = match self {
            Self::PositiveX => DMat3::from_rotation_z(FRAC_PI_2),
            Self::NegativeX => DMat3::from_rotation_z(-FRAC_PI_2),
            Self::PositiveY => DMat3::IDENTITY,
            Self::NegativeY => DMat3::from_rotation_z(PI),
            Self::PositiveZ => DMat3::from_rotation_x(-FRAC_PI_2),
            Self::NegativeZ => DMat3::from_rotation_x(FRAC_PI_2),
        };
        // Exactly a swap of axes, so that a box stays a box.
        DAffine3::from_mat3(DMat3::from_cols_array(&rotation.to_cols_array().map(f64::round)))
    }
}

impl FromStr for UpAxis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "+x" | "x" => Self::PositiveX,
            "-x" => Self::NegativeX,
            "+y" | "y" => Self::PositiveY,
            "-y" => Self::NegativeY,
            "+z" | "z" => Self::PositiveZ,
            "-z" => Self::NegativeZ,
            _ => return Err(error!(InvalidArgument, "up must be +x, -x, +y, -y, +z or -z, not {text:?}")),
        })
    }
}
