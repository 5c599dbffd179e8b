use glam::{DAffine3, DQuat, DVec3};

use crate::error::{Result, ensure};

/// Places a node within its parent: scaled first, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where the node's origin goes.
    pub position: DVec3,
    /// A quaternion of any length but zero.
    pub rotation: DQuat,
    /// The factor along each axis. A negative one mirrors the node, and zero hides it.
    pub scale: DVec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

impl Transform {
    /// A move and nothing else.
    pub fn at(position: DVec3) -> Self {
        Self { position, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        // The GPU works in single precision.
        ensure!(self.position.as_vec3().is_finite(), InvalidArgument, "position must be finite");
        ensure!(self.scale.as_vec3().is_finite(), InvalidArgument, "scale must be finite");
        ensure!(self.rotation.length().is_normal(), InvalidArgument, "rotation must be finite and not zero");
        Ok(())
    }

    pub(crate) fn to_affine(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation.normalize(), self.position)
    }
}
