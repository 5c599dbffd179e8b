use glam::DAffine3;

use crate::error::{Result, ensure};
use crate::geometry::Bounds;
use crate::splat::gaussian::MAX_SH_DEGREE;
use crate::splat::{SplatFormat, UpAxis};

/// How a scan is converted. By default every splat is kept, in its stored coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    /// The input's format. Needed only for `.splat` data with no such extension.
    pub format: Option<SplatFormat>,
    /// The axis that points up in the input, if that is not what [`SplatFile::up`](crate::SplatFile::up) would be.
    /// The scan is turned so that it becomes -y.
    pub up: Option<UpAxis>,
    /// Keeps only the splats whose centres lie in this box, in the input's stored coordinates.
    pub crop: Option<Bounds>,
    /// Applied last, after the turn to -y. Shapes and harmonics follow it.
    pub transform: DAffine3,
    /// The highest degree of harmonics that is kept.
    pub sh_degree: Option<u32>,
    /// Whether to drop the splats that no direction sees.
    pub prune: bool,
    /// The most splats to keep. Those that show least go first.
    pub budget: Option<usize>,
    /// The largest size of the output. Pruning, precision and SH degree are then chosen for the best picture.
    pub target_bytes: Option<u64>,
}

/// What a conversion made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConversionReport {
    /// The size of the output.
    pub bytes: u64,
    /// Its splats.
    pub splats: usize,
    /// The degree of its harmonics.
    pub sh_degree: u32,
    /// The splats of the input, without those that were dropped.
    pub input_splats: usize,
    /// Those that were dropped for holding a value that is not a number.
    pub dropped: usize,
    /// The output against the cropped and transformed input, in dB, from directions that pruning did not sample.
    /// It is infinite if no pixel differs.
    pub psnr: f64,
}

impl Conversion {
    pub(super) fn validate(&self) -> Result<()> {
        let degree = self.sh_degree.unwrap_or(0);
        ensure!(degree <= MAX_SH_DEGREE, InvalidArgument, "the SH degree must be 0 to 3, not {degree}");
        ensure!(self.budget != Some(0), InvalidArgument, "the budget must be at least 1");
        let is_invertible = self.transform.is_finite() && self.transform.matrix3.as_mat3().determinant().is_normal();
        ensure!(is_invertible, InvalidArgument, "the transform must be finite, with no scale of zero");
        self.crop.map_or(Ok(()), Bounds::validate_as_crop)
    }
}
