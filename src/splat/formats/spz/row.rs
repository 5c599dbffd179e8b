//! One splat's bytes in an SPZ file.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{DVec3, Quat, Vec3, Vec4};

use super::Header;
use crate::splat::Gaussian;
use crate::splat::formats::quaternion::from_smallest_three;
use crate::splat::formats::stream::Block;
use crate::splat::gaussian::{color_from_dc, dc_from_color};

const DC_SCALE: f32 = 0.15 * 255.0;
const LOG_SCALE_STEPS: f32 = 16.0;
const LEAST_LOG_SCALE: f32 = -10.0;
const SH_STEPS: f32 = 128.0;
const ROTATION_STEPS: f32 = 511.0 / FRAC_1_SQRT_2;

/// The points that 24 bits an axis can hold.
#[derive(Clone, Copy)]
pub(in crate::splat) struct Grid {
    pub fraction_bits: u8,
}

/// How many of the format's own steps a written value moves by. Coarser values compress better.
#[derive(Clone, Copy)]
pub(in crate::splat) struct Steps {
    pub position: f32,
    pub alpha: f32,
    pub color: f32,
    pub scale: f32,
    pub rotation: f32,
    /// Of degree 1, and above it.
    pub harmonics: [f32; 2],
}

impl Grid {
    /// The log scales that can be stored.
    pub const LOG_SCALES: std::ops::RangeInclusive<f32> = LEAST_LOG_SCALE..=LEAST_LOG_SCALE + 255.0 / LOG_SCALE_STEPS;

    pub fn step(self) -> f64 {
        1.0 / f64::from(1u32 << self.fraction_bits)
    }

    /// The largest coordinate.
    pub fn reach(self) -> f64 {
        f64::from((1 << 23) - 1) * self.step()
    }
}

impl Steps {
    /// What Niantic's library writes by default.
    pub const STANDARD: Self =
        Self { position: 1.0, alpha: 1.0, color: 1.0, scale: 1.0, rotation: 1.0, harmonics: [8.0, 16.0] };
}

pub(super) fn decode(header: &Header, block: &Block, index: usize) -> Gaussian {
    let bytes = |plane| Vec3::from(block.get::<[u8; 3]>(plane, index).map(f32::from));
    let fixed =
        block.get::<[[u8; 3]; 3]>(0, index).map(|[low, middle, high]| i32::from_le_bytes([0, low, middle, high]) >> 8);
    let rotation = if header.version == 2 {
        from_smallest_three(bytes(4) / 127.5 - 1.0, 3)
    } else {
        let word: u32 = block.get(4, index);
        let part = |bits: u32| f32::from_bits(((bits & 511) as f32 / ROTATION_STEPS).to_bits() | (bits & 512) << 22);
        from_smallest_three([word >> 20, word >> 10, word].map(part).into(), (word >> 30) as usize)
    };
    let mut sh = [[0.0; 15]; 3];
    if header.sh_degree > 0 {
        for (coefficient, rgb) in block.row(5, index).as_chunks::<3>().0.iter().take(15).enumerate() {
            sh.iter_mut().zip(rgb).for_each(|(channel, &byte)| channel[coefficient] = f32::from(byte) / SH_STEPS - 1.0);
        }
    }
    Gaussian {
        position: DVec3::from(fixed.map(f64::from)) * Grid { fraction_bits: header.fraction_bits }.step(),
        log_scale: bytes(3) / LOG_SCALE_STEPS + LEAST_LOG_SCALE,
        rotation: Quat::from_array(rotation),
        opacity: f32::from(block.get::<u8>(1, index)) / 255.0,
        color: color_from_dc((bytes(2) - 127.5) / DC_SCALE),
        sh,
    }
}

/// Appends a splat to the planes of a file of version 4.
pub(super) fn encode(splat: &Gaussian, grid: Grid, steps: Steps, coefficients: usize, planes: &mut [Vec<u8>; 6]) {
    let [positions, alphas, colors, scales, rotations, harmonics] = planes;
    let rounded = |value: f32, step: f32| (value / step).round() * step;
    let (step, most) = (f64::from(steps.position), grid.reach() / grid.step());
    for axis in splat.position.to_array() {
        let fixed = ((axis / grid.step() / step).round() * step).clamp(-most, most) as i32;
        positions.extend(&fixed.to_le_bytes()[..3]);
    }
    alphas.push(rounded(splat.opacity * 255.0, steps.alpha) as u8);
    colors.extend(dc_from_color(splat.color).to_array().map(|dc| rounded(dc * DC_SCALE + 127.5, steps.color) as u8));
    scales.extend(
        splat.log_scale.to_array().map(|log| rounded((log - LEAST_LOG_SCALE) * LOG_SCALE_STEPS, steps.scale) as u8),
    );

    let parts = Vec4::from(splat.unit_rotation());
    let largest = parts.abs().max_position();
    let word = (0..4).filter(|&part| part != largest).fold(largest as u32, |word, part| {
        let value = rounded(parts[part] * parts[largest].signum() * ROTATION_STEPS, steps.rotation);
        word << 10 | u32::from(value < 0.0) << 9 | (value.abs() as u32).min(511)
    });
    rotations.extend(word.to_le_bytes());

    for coefficient in 0..coefficients {
        let step = steps.harmonics[usize::from(coefficient >= 3)];
        harmonics
            .extend(splat.sh.iter().map(|channel| (rounded(channel[coefficient] * SH_STEPS, step) + SH_STEPS) as u8));
    }
}
