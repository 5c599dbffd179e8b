//! Moves splats by an affine transform, shapes and harmonics included.

use glam::{DAffine3, DMat3, Quat};

use super::Gaussian;
use super::harmonics::ShRotation;
use super::principal_axes::principal_axes;

pub(super) struct Warp {
    transform: DAffine3,
    /// If the transform keeps shapes: its rotation, and the logarithm of its scale.
    similarity: Option<(Quat, f32)>,
    harmonics: ShRotation,
}

impl Warp {
    /// Gives nothing for the identity. `transform` must be invertible.
    pub fn new(transform: DAffine3) -> Option<Self> {
        let (matrix, determinant) = (transform.matrix3, transform.matrix3.determinant());
        let scale = determinant.abs().cbrt();
        // Newton's iteration for the nearest rotation or mirroring.
        let turn = (0..24).fold(matrix / scale, |turn: DMat3, _| (turn + turn.inverse().transpose()) / 2.0);
        // A splat is its own mirror image through its centre.
        let rotation = Quat::from_mat3(&(turn * determinant.signum()).as_mat3());
        let similarity = turn.abs_diff_eq(matrix / scale, 1e-5).then_some((rotation, scale.ln() as f32));
        (transform != DAffine3::IDENTITY).then(|| Self {
            transform,
            similarity,
            harmonics: ShRotation::new(turn.as_mat3()),
        })
    }

    pub fn apply(&self, splat: Gaussian) -> Gaussian {
        if !splat.is_valid() {
            return splat;
        }
        let (rotation, log_scale) = match self.similarity {
            Some((turn, log_scale)) => (turn * splat.unit_rotation(), splat.log_scale + log_scale),
            None => {
                let axes = self.transform.matrix3.as_mat3() * splat.axes();
                let (directions, _) = principal_axes(axes * axes.transpose());
                // Measured afresh, since the eigenvalue of a thin axis is lost in rounding.
                let lengths = [0, 1, 2].map(|axis| axes.transpose_mul_vec3(directions.col(axis)).length().ln());
                (Quat::from_mat3(&directions), lengths.into())
            }
        };
        let sh = splat.sh.each_ref().map(|channel| self.harmonics.apply(channel));
        Gaussian { position: self.transform.transform_point3(splat.position), log_scale, rotation, sh, ..splat }
    }
}
