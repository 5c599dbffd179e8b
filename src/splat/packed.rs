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
const SH_RANGE_BIAS: i32 = 10;
const QUARTER_OCTAVES: [f32; 4] = [1.0, 1.189_207_1, std::f32::consts::SQRT_2, 1.681_792_9];
/// `2^x` from 0 to 1 is about one plus these times x, x² and x³.
pub(super) const EXP2_CUBIC: [f32; 3] = [0.695_8, 0.226_2, 0.078_0];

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
    if !(splat.is_valid() && position.is_finite()) {
        return None;
    }
    let sh_range = match sh_degree {
        0 => 0,
        1 => pack_harmonics::<3>(splat, sh)?,
        2 => pack_harmonics::<8>(splat, sh)?,
        _ => pack_harmonics::<15>(splat, sh)?,
    };

    let rotation = Vec4::from(splat.unit_rotation());
    let rotation = rotation.truncate() / (rotation.w + 1f32.copysign(rotation.w));
    let scale = (splat.log_scale * std::f32::consts::LOG2_E + LOG2_SCALE_BIAS) * LOG2_SCALE_STEPS;
    let color = splat.color.clamp(Vec3::splat(f16::MIN.into()), Vec3::splat(f16::MAX.into()));
    let [red, green, blue] = color.to_array().map(|channel| f16::from_f32_const(channel).to_bits());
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
        scale(self.scale.into_iter().fold(0, u16::max))
    }
}

/// To within 0.02%.
fn scale(stored: u16) -> f32 {
    let (octave, fraction) =
        (stored / LOG2_SCALE_STEPS as u16, f32::from(stored % LOG2_SCALE_STEPS as u16) / LOG2_SCALE_STEPS);
    let [a, b, c] = EXP2_CUBIC;
    power_of_two(i32::from(octave) - LOG2_SCALE_BIAS as i32) * (1.0 + fraction * (a + fraction * (b + fraction * c)))
}

/// A stored splat without its harmonics.
#[derive(Clone, Copy)]
pub(super) struct Unpacked {
    /// Relative to the cloud's origin.
    pub position: Vec3,
    pub scale: Vec3,
    pub rotation: Quat,
    pub opacity: f32,
    pub color: Vec3,
    /// What one step of a byte of its harmonics is worth.
    pub sh_step: f32,
}

pub(super) fn unpack(center: &Center, body: &Body) -> Unpacked {
    let rodrigues = Vec3::from(body.rotation.map(f32::from)) / f32::from(i16::MAX);
    let norm = 2.0 / (1.0 + rodrigues.length_squared());
    let color = [center.red_green[0], center.red_green[1], body.blue].map(|bits| f16::from_bits(bits).to_f32_const());
    Unpacked {
        position: center.position,
        scale: body.scale.map(scale).into(),
        rotation: Quat::from_vec4((rodrigues * norm).extend(norm - 1.0)),
        opacity: f32::from(body.opacity_sh_range & 1023) / 1023.0,
        color: color.into(),
        sh_step: sh_step(body.opacity_sh_range >> 10),
    }
}

fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

fn sh_step(range: u16) -> f32 {
    power_of_two(i32::from(range / 4) - SH_RANGE_BIAS) * (QUARTER_OCTAVES[usize::from(range % 4)] / 127.0)
}

/// Returns the range that the coefficients were divided by.
fn pack_harmonics<const COUNT: usize>(splat: &Gaussian, groups: &mut [ShGroup]) -> Option<u16> {
    let group = |channel: usize, index: usize| {
        Vec4::from_array(std::array::from_fn(|part| {
            if 4 * index + part < COUNT { splat.sh[channel][4 * index + part] } else { 0.0 }
        }))
    };
    let (mut largest, mut sum) = (Vec4::ZERO, Vec4::ZERO);
    for index in 0..COUNT.div_ceil(4) {
        for values in [0, 1, 2].map(|channel| group(channel, index)) {
            (largest, sum) = (largest.max(values.abs()), sum + values * 0.0);
        }
    }
    // Zero times infinity or NaN is NaN.
    let largest = (!sum.is_nan()).then(|| largest.max_element())?;
    let (octave, fraction) =
        ((largest.to_bits() >> 23) as i32 - 127, f32::from_bits(largest.to_bits() & 0x7f_ffff | 1f32.to_bits()));
    let quarters = QUARTER_OCTAVES.iter().filter(|&&quarter| quarter < fraction).count() as i32;
    let range = (4 * (octave + SH_RANGE_BIAS) + quarters).clamp(0, 63) as u16;
    let (to_byte, most) = (sh_step(range).recip(), Vec4::splat(127.0));
    for (index, bytes) in groups[..COUNT.div_ceil(4)].iter_mut().enumerate() {
        *bytes = [0, 1, 2].map(|channel| {
            (group(channel, index) * to_byte).max(-most).min(most).to_array().map(|value| nearest(value) as i8)
        });
    }
    Some(range)
}

/// Rounds a value under 2^22 by letting the float's own addition do it; `round` is a library call on baseline x86.
fn nearest(value: f32) -> i32 {
    const UNIT_STEPS: f32 = 1.5 * (1 << 23) as f32;
    (value + UNIT_STEPS).to_bits().wrapping_sub(UNIT_STEPS.to_bits()) as i32
}
