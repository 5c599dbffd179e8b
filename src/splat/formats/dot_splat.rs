//! The `.splat` format: nothing but 32-byte rows.

use std::io::Read;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use super::rows::Rows;
use crate::error::{Result, ensure};
use crate::jobs::Job;
use crate::splat::Gaussian;
use crate::splat::builder::CloudBuilder;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    position: Vec3,
    scale: Vec3,
    rgba: [u8; 4],
    rotation_wxyz: [u8; 4],
}

const ROW_BYTES: usize = size_of::<Row>();

/// `start` is a copy of the file's first bytes.
pub(super) fn read(mut input: impl Read, start: &[u8], length: u64, job: &Job) -> Result<CloudBuilder> {
    let sample = start.chunks_exact(ROW_BYTES).map(bytemuck::pod_read_unaligned::<Row>);
    ensure!(
        2 * sample.clone().filter(Row::is_plausible).count() >= sample.len(),
        UnsupportedFormat,
        "it is not a .splat file: its sizes and rotations make no sense"
    );
    ensure!(length.is_multiple_of(ROW_BYTES as u64), CorruptFile, "the file is cut short: it ends inside a splat");
    let rows = Rows { count: (length / ROW_BYTES as u64) as usize, row_bytes: ROW_BYTES, sh_degree: 0 };
    rows.pack(job, |block| Ok(input.read_exact(block)?), |row| bytemuck::pod_read_unaligned::<Row>(row).decode())
}

impl Row {
    fn rotation(&self) -> Quat {
        let [w, x, y, z] = self.rotation_wxyz.map(|byte| f32::from(byte) / 127.5 - 1.0);
        Quat::from_xyzw(x, y, z, w)
    }

    fn is_plausible(&self) -> bool {
        self.position.is_finite() && self.scale.cmpge(Vec3::ZERO).all() && (self.rotation().length() - 1.0).abs() < 0.1
    }

    fn decode(&self) -> Gaussian {
        let [red, green, blue, opacity] = self.rgba.map(|byte| f32::from(byte) / 255.0);
        Gaussian {
            position: self.position.into(),
            log_scale: self.scale.abs().ln(),
            rotation: self.rotation(),
            opacity,
            color: Vec3::new(red, green, blue),
            ..Gaussian::default()
        }
    }
}
