//! Stored splats, sixteen at a time, for vector code. It runs as NEON, or as SSE, AVX2 or AVX-512 by the processor.

use bytemuck::Pod;
use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use glam::{Vec3, Vec4};

pub(super) const LANES: usize = 16;

/// The first, second, third and fourth words of records of four.
#[inline(always)]
pub(super) fn words<S: Simd, T: Pod>(simd: S, block: &[T; LANES]) -> [u32x16<S>; 4] {
    let quarters: &[[u32; LANES]; 4] = bytemuck::cast_ref(block);
    let (even_low, odd_low) =
        u32x16::from_slice(simd, &quarters[0]).deinterleave(u32x16::from_slice(simd, &quarters[1]));
    let (even_high, odd_high) =
        u32x16::from_slice(simd, &quarters[2]).deinterleave(u32x16::from_slice(simd, &quarters[3]));
    let ((first, third), (second, fourth)) = (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
    [first, second, third, fourth]
}

/// Sixteen vectors.
#[derive(Clone, Copy)]
pub(super) struct Vec3s<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    pub z: f32x16<S>,
}

impl<S: Simd> Vec3s<S> {
    /// The positions in a block of centres.
    #[inline(always)]
    pub fn positions(simd: S, centers: &[super::packed::Center; LANES]) -> Self {
        let [x, y, z, _] = words(simd, centers);
        Self { x: x.bitcast(), y: y.bitcast(), z: z.bitcast() }
    }

    /// As points, against `plane`.
    #[inline(always)]
    pub fn measure(self, plane: Vec4) -> f32x16<S> {
        self.x.mul_add(plane.x, self.y.mul_add(plane.y, self.z.mul_add(plane.z, plane.w)))
    }

    #[inline(always)]
    pub fn is_within(self, [low, high]: [Vec3; 2]) -> mask32x16<S> {
        let is_above = self.x.simd_ge(low.x) & self.y.simd_ge(low.y) & self.z.simd_ge(low.z);
        is_above & self.x.simd_le(high.x) & self.y.simd_le(high.y) & self.z.simd_le(high.z)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x16<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y.mul_sub(other.z, self.z * other.y),
            y: self.z.mul_sub(other.x, self.x * other.z),
            z: self.x.mul_sub(other.y, self.y * other.x),
        }
    }

    /// `self * factor + addend`.
    #[inline(always)]
    pub fn mul_add(self, factor: f32x16<S>, addend: Self) -> Self {
        Self {
            x: self.x.mul_add(factor, addend.x),
            y: self.y.mul_add(factor, addend.y),
            z: self.z.mul_add(factor, addend.z),
        }
    }

    #[inline(always)]
    pub fn mul(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }
}
