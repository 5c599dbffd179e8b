//! The `.splat` format: nothing but 32-byte rows.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use super::quaternion::from_wxyz;
use super::source::Input;
use super::stream::{Column, Opened, in_blocks};
use crate::error::{Result, ensure};
use crate::splat::Gaussian;
use crate::splat::sink::Contents;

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
pub(super) fn open<'a>(input: Input<'a>, start: &[u8]) -> Result<Opened<'a>> {
    let sample = start.chunks_exact(ROW_BYTES).map(bytemuck::pod_read_unaligned::<Row>);
    ensure!(
        2 * sample.clone().filter(Row::is_plausible).count() >= sample.len(),
        UnsupportedFormat,
        "it is not a .splat file: its sizes and rotations make no sense"
    );
    ensure!(input.len().is_multiple_of(ROW_BYTES as u64), CorruptFile, "the file is cut short: it ends inside a splat");
    let count = (input.len() / ROW_BYTES as u64) as usize;
    Ok(Opened::new(Contents { count, sh_degree: 0, is_antialiased: false }, move |feed| {
        in_blocks(count, &mut [Column::new(input, ROW_BYTES)], |block| {
            feed.append(block.count, &|index| block.get::<Row>(0, index).decode())
        })
    }))
}

impl Row {
    fn rotation(&self) -> Quat {
        from_wxyz(self.rotation_wxyz.map(|byte| f32::from(byte) / 127.5 - 1.0))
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
