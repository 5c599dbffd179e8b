//! The stored form of a splat, the same on the CPU and the GPU: 32 bytes, plus 12, 24 or 48 of harmonics.
//!
//! `shaders/splat_project.frag` unpacks it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec3, Vec4};
use half::f16;

use super::Gaussian;
use super::gaussian::sh_coefficients;

/// Scales are stored as `(log2(scale) + 40) * 1024`.
pub(super) const LOG2_SCALE_BIAS: f32 = 40.0;
pub(super) const LOG2_SCALE_STEPS: f32 = 1024.0;
/// A splat's largest harmonic is at most `2 ^ (range / 4 - 10)`.
const SH_RANGE_BIAS: f32 = 10.0;
const SH_RANGE_STEPS: f32 = 4.0;

/// Beyond this many standard deviations even an opaque splat is too faint to draw.
pub(super) const REACH: f32 = 3.33;

/// The half that sorting reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Center {
    /// Relative to the cloud's origin. NaN marks a splat that is being dropped.
    pub position: Vec3,
    red_green: [u16; 2],
}

/// The other half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    /// `xyz / (1 + w)` of the unit quaternion with `w >= 0`, which is about equally precise for every rotation.
    rotation: [i16; 3],
    scale: [u16; 3],
    blue: u16,
    /// Opacity in the low 10 bits, and the range of the harmonics above them.
    opacity_sh_range: u16,
}

/// Four consecutive coefficients of red, of green and of blue, as fractions of the splat's range.
pub(crate) type ShGroup = [[i8; 4]; 3];

pub(super) fn sh_groups(degree: u32) -> usize {
    sh_coefficients(degree).div_ceil(4)
}

/// Packs `splat`, filling `sh`. Gives nothing for a splat with a value that is not a number.
pub(super) fn pack(splat: &Gaussian, origin: DVec3, sh_degree: u32, sh: &mut [ShGroup]) -> Option<(Center, Body)> {
    let position = (splat.position - origin).as_vec3();
    let rotation = Vec4::from(splat.rotation);
    // A log scale of minus infinity is a flat splat.
    let is_valid = position.is_finite()
        && rotation.is_finite()
        && splat.color.is_finite()
        && splat.log_scale.cmplt(Vec3::INFINITY).all()
        && !splat.opacity.is_nan();
    if !is_valid {
        return None;
    }
    let sh_range = pack_harmonics(splat, sh_coefficients(sh_degree), sh)?;

    let rotation = rotation.normalize_or(Vec4::W);
    let rotation = rotation.truncate() / (rotation.w + 1f32.copysign(rotation.w));
    let scale = (splat.log_scale * std::f32::consts::LOG2_E + LOG2_SCALE_BIAS) * LOG2_SCALE_STEPS;
    let color = splat.color.clamp(Vec3::splat(f16::MIN.into()), Vec3::splat(f16::MAX.into()));
    let [red, green, blue] = color.to_array().map(|channel| f16::from_f32(channel).to_bits());
    let body = Body {
        rotation: rotation.to_array().map(|part| nearest(part * f32::from(i16::MAX)) as i16),
        scale: scale.to_array().map(|axis| (axis + 0.5) as u16),
        blue,
        opacity_sh_range: (splat.opacity.clamp(0.0, 1.0) * 1023.0 + 0.5) as u16 | sh_range << 10,
    };
    Some((Center { position, red_green: [red, green] }, body))
}

impl Body {
    pub(super) fn largest_scale(&self) -> f32 {
        log2_scale(self.scale.into_iter().fold(0, u16::max)).exp2()
    }
}

fn log2_scale(stored: u16) -> f32 {
    f32::from(stored) / LOG2_SCALE_STEPS - LOG2_SCALE_BIAS
}

/// The position stays relative to the cloud's origin.
pub(super) fn unpack(center: &Center, body: &Body, groups: &[ShGroup]) -> Gaussian {
    let rodrigues = Vec3::from(body.rotation.map(f32::from)) / f32::from(i16::MAX);
    let norm = 2.0 / (1.0 + rodrigues.length_squared());
    let mut bytes = [[[0; 4]; 4]; 3];
    for (index, group) in groups.iter().enumerate() {
        [bytes[0][index], bytes[1][index], bytes[2][index]] = *group;
    }
    let (mut sh, step) = ([[0.0; 15]; 3], sh_step(body.opacity_sh_range >> 10));
    for (values, bytes) in sh.iter_mut().zip(&bytes) {
        values.iter_mut().zip(bytes.as_flattened()).for_each(|(value, &byte)| *value = f32::from(byte) * step);
    }
    Gaussian {
        position: center.position.into(),
        log_scale: Vec3::from(body.scale.map(log2_scale)) * std::f32::consts::LN_2,
        rotation: Quat::from_vec4((rodrigues * norm).extend(norm - 1.0)),
        opacity: f32::from(body.opacity_sh_range & 1023) / 1023.0,
        color: [center.red_green[0], center.red_green[1], body.blue].map(|bits| f16::from_bits(bits).into()).into(),
        sh,
    }
}

fn sh_step(range: u16) -> f32 {
    (f32::from(range) / SH_RANGE_STEPS - SH_RANGE_BIAS).exp2() / 127.0
}

/// Returns the range that the coefficients were divided by.
fn pack_harmonics(splat: &Gaussian, count: usize, groups: &mut [ShGroup]) -> Option<u16> {
    if count == 0 {
        return Some(0);
    }
    // Whole arrays of a fixed length, which the compiler vectorises.
    let mut values = [[0.0; 16]; 3];
    for (padded, channel) in values.iter_mut().zip(&splat.sh) {
        padded
            .iter_mut()
            .zip(channel)
            .enumerate()
            .for_each(|(index, (slot, &value))| *slot = if index < count { value } else { 0.0 });
    }
    // Magnitudes order as their bits do, with infinity and NaN on top.
    let largest = values.as_flattened().iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
    let largest = Some(f32::from_bits(largest)).filter(|largest| largest.is_finite())?;
    let range = (((largest.log2() + SH_RANGE_BIAS) * SH_RANGE_STEPS + 1.0) as u16).min(63);
    let to_byte = sh_step(range).recip();
    let mut bytes = [[[0; 4]; 4]; 3];
    for (byte, value) in bytes.as_flattened_mut().as_flattened_mut().iter_mut().zip(values.as_flattened()) {
        *byte = nearest((value * to_byte).clamp(-127.0, 127.0)) as i8;
    }
    for (index, group) in groups.iter_mut().enumerate() {
        *group = [bytes[0][index], bytes[1][index], bytes[2][index]];
    }
    Some(range)
}

/// Rounds a value under 2^22 by letting the float's own addition do it; `round` is a library call on baseline x86.
fn nearest(value: f32) -> i32 {
    const UNIT_STEPS: f32 = 1.5 * (1 << 23) as f32;
    (value + UNIT_STEPS).to_bits().wrapping_sub(UNIT_STEPS.to_bits()) as i32
}
