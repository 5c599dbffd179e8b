//! Where each splat falls on the screen: the geometry of `shaders/splat_project.frag`, as closely as listing needs.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use glam::{UVec2, Vec3};

use super::band::{BAND_ROWS, FAINTEST_ALPHA, SAMPLE_SPACING};
use super::{CloudOnScreen, TILE_SIDE};
use crate::splat::gaussian::{BLUR, DRAWN_ALPHA};
use crate::splat::lanes::{LANES, Vec3s, words};
use crate::splat::levels::{Block, Chosen};
use crate::splat::packed::{LOG2_SCALE_BIAS, LOG2_SCALE_STEPS};

/// A little more than the renderer adds, so that no splat slips between samples.
const SAMPLED_BLUR: f32 = BLUR + 0.15;
/// Allows for the error of an estimated alpha.
const SURE_SHARE: f32 = 0.97;
/// A fainter splat is listed as if it had this opacity, since many that are each too faint to matter make a fog.
const LEAST_LISTED_OPACITY: f32 = 0.15;
const HALF_LOG2_E: f32 = std::f32::consts::LOG2_E / 2.0;
/// One step of a float's exponent, in its bits.
pub(super) const OCTAVE: f32 = (1 << 23) as f32;

/// At an offset (dx, dy) in pixels, alpha is `opacity * 2^(-(u² + v²) / OCTAVE)`, with `u = across * (dx - shear * dy)` and
/// `v = upward * dy`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Footprint {
    pub center: [f32; 2],
    pub across: f32,
    pub shear: f32,
    pub upward: f32,
    /// The high halves of two floats. The second is the share of the alpha that counts as hiding what lies behind.
    pub opacity_and_dimming: u32,
    /// The first tile that it reaches, and the one after the last.
    pub columns: [u16; 2],
    pub rows: [u16; 2],
}

/// The bands that a splat reaches. It is apart from the footprint, so that dealing reads little memory.
#[derive(Clone, Copy, Default)]
pub(super) struct BandSpan {
    /// For a splat that reaches none, the one after the last.
    pub first: u8,
    pub more: u8,
}

/// Fills the outputs for `blocks`.
#[inline(always)]
pub(super) fn project<S: Simd>(
    simd: S,
    &CloudOnScreen { cloud, lens, crop }: &CloudOnScreen,
    grid: UVec2,
    blocks: &[Chosen],
    footprints: &mut [[Footprint; LANES]],
    spans: &mut [[BandSpan; LANES]],
) {
    let (planes, gradients, frustum) = (lens.to_clip.transpose(), lens.gradients(), lens.frustum());
    let bands = grid.y.div_ceil(BAND_ROWS);
    for (chosen, (footprints, spans)) in blocks.iter().zip(footprints.iter_mut().zip(spans)) {
        let Block { center, radius, .. } = cloud.blocks[chosen.block()];
        // The projection is linearised up to 1.3 screens out, and then blurred by a few pixels.
        let beyond = frustum.distance_outside(center) - 1.3 * radius;
        if beyond > 0.0 && beyond * frustum.pixels_per_unit(center) > TILE_SIDE as f32 {
            spans.fill(BandSpan { first: bands as u8, more: 0 });
            continue;
        }
        let position = Vec3s::positions(simd, &cloud.centers.as_chunks().0[chosen.block()]);
        let mut body = Bodies::unpack(words(simd, &cloud.bodies.as_chunks().0[chosen.block()]));
        body.opacity *= chosen.strength();
        let w = position.measure(planes.w_axis);
        let inverse_w = 1.0 / w;
        let (x, y) = (position.measure(planes.x_axis) * inverse_w, position.measure(planes.y_axis) * inverse_w);

        let across = body.spread(jacobian_row(x, lens.half_size.x, gradients.x_axis, gradients.z_axis, inverse_w));
        let upward = body.spread(jacobian_row(y, lens.half_size.y, gradients.y_axis, gradients.z_axis, inverse_w));
        let (xx, xy, yy) = (across.dot(across), across.dot(upward), upward.dot(upward));
        let area = across.cross(upward);
        let (area_squared, trace) = (area.dot(area), xx + yy);
        let true_determinant = (trace + BLUR).mul_add(BLUR, area_squared);
        if cloud.is_antialiased() {
            body.opacity *= (area_squared / true_determinant).sqrt();
        }
        let inverse_determinant = 1.0 / (trace + SAMPLED_BLUR).mul_add(SAMPLED_BLUR, area_squared);
        let (xx, yy) = (xx + SAMPLED_BLUR, yy + SAMPLED_BLUR);
        let inverse_yy = 1.0 / yy;

        // The fainter a splat, the nearer its tiles come to all those with a pixel that it reaches.
        let listed_opacity = body.opacity.max(LEAST_LISTED_OPACITY);
        let true_share = body.opacity / listed_opacity;
        let faintest = true_share.mul_add(FAINTEST_ALPHA - DRAWN_ALPHA, DRAWN_ALPHA);
        let inset = true_share.mul_add(SAMPLE_SPACING / 2.0 - 0.5, 0.5);
        // A float's bits are nearly its logarithm, and bands turn them back the same way.
        let above_faintest = body.opacity.to_bits().cast_signed() - faintest.to_bits().cast_signed();
        let reach_squared = above_faintest.to_float::<f32x16<S>>() * (1.0 / OCTAVE / HALF_LOG2_E);
        let (x, y) = (x.mul_add(lens.half_size.x, lens.half_size.x), y.mul_add(lens.half_size.y, lens.half_size.y));
        let (first_column, end_column) = tiles_within(x, (reach_squared * xx).sqrt() - inset, grid.x);
        let (first_row, end_row) = tiles_within(y, (reach_squared * yy).sqrt() - inset, grid.y);

        // Every comparison fails for NaN.
        let is_sound =
            position.measure(planes.z_axis).abs().simd_lt(w) & reach_squared.simd_gt(0.0) & trace.simd_lt(1e18);
        let is_listed =
            is_sound & position.is_within(crop) & first_column.simd_lt(end_column) & first_row.simd_lt(end_row);
        let (first_band, last_band) = (first_row >> BAND_ROWS.ilog2(), (end_row - 1) >> BAND_ROWS.ilog2());
        let words = is_listed.select(first_band | (last_band - first_band) << 8, u32x16::splat(simd, bands));
        for (span, word) in spans.iter_mut().zip(words.to_array()) {
            *span = BandSpan { first: word as u8, more: (word >> 8) as u8 };
        }

        // The root of this would keep a blurred splat's light. Splats the size of a pixel leave gaps between them that
        // samples cannot see, so they must count for much less than that.
        let area_share = true_determinant * inverse_determinant;
        let dimming = area_share * area_share * SURE_SHARE * true_share;
        let fields = [
            x.to_bits(),
            y.to_bits(),
            (yy * inverse_determinant * (HALF_LOG2_E * OCTAVE)).sqrt().to_bits(),
            (xy * inverse_yy).to_bits(),
            (inverse_yy * (HALF_LOG2_E * OCTAVE)).sqrt().to_bits(),
            dimming.to_bits() >> 16 | listed_opacity.to_bits() & 0xffff_0000,
            first_column | end_column << 16,
            first_row | end_row << 16,
        ];
        store_records(fields, bytemuck::cast_mut(footprints));
    }
}

struct Bodies<S: Simd> {
    /// The rotation's `xyz / (1 + w)`.
    rodrigues: Vec3s<S>,
    scale: Vec3s<S>,
    opacity: f32x16<S>,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    fn unpack([first, second, third, fourth]: [u32x16<S>; 4]) -> Self {
        Self {
            rodrigues: Vec3s { x: high_fraction(first << 16), y: high_fraction(first), z: high_fraction(second << 16) },
            scale: Vec3s { x: scale(second >> 16), y: scale(third & 0xffff), z: scale(third >> 16) },
            opacity: (fourth >> 16 & 1023).cast_signed().to_float::<f32x16<S>>() * (1.0 / 1023.0),
        }
    }

    /// How far each of the splat's own axes reaches along `direction`.
    #[inline(always)]
    fn spread(&self, direction: Vec3s<S>) -> Vec3s<S> {
        let p = self.rodrigues;
        let norm = 2.0 / (p.dot(p) + 1.0);
        let once = direction.cross(p);
        let turned = once.cross(p).mul_add(2.0 * norm * norm, once.mul_add(2.0 * norm * (norm - 1.0), direction));
        turned.mul(self.scale)
    }
}

#[inline(always)]
fn high_fraction<S: Simd>(word: u32x16<S>) -> f32x16<S> {
    (word.cast_signed() >> 16).to_float::<f32x16<S>>() * (1.0 / f32::from(i16::MAX))
}

/// The stored logarithm is a float's exponent and fraction, with a parabola to mend the fraction to 0.3%.
#[inline(always)]
fn scale<S: Simd>(stored: u32x16<S>) -> f32x16<S> {
    let bits = (stored << (23 - (LOG2_SCALE_STEPS as u32).ilog2())) + ((127 - LOG2_SCALE_BIAS as u32) << 23);
    let (power, fraction) =
        ((bits & 0x7f80_0000).bitcast::<f32x16<S>>(), (bits & 0x007f_ffff | 1f32.to_bits()).bitcast::<f32x16<S>>());
    power * ((fraction - 1.0) * (fraction - 2.0)).mul_add(0.344, fraction)
}

#[inline(always)]
fn jacobian_row<S: Simd>(
    ndc: f32x16<S>,
    half_side: f32,
    gradient: Vec3,
    w_gradient: Vec3,
    inverse_w: f32x16<S>,
) -> Vec3s<S> {
    let pixel = ndc.max(-1.3).min(1.3) * -half_side;
    Vec3s {
        x: pixel.mul_add(w_gradient.x, gradient.x) * inverse_w,
        y: pixel.mul_add(w_gradient.y, gradient.y) * inverse_w,
        z: pixel.mul_add(w_gradient.z, gradient.z) * inverse_w,
    }
}

/// The first of `count` tiles within `reach` of `center`, and the one after the last.
#[inline(always)]
fn tiles_within<S: Simd>(center: f32x16<S>, reach: f32x16<S>, count: u32) -> (u32x16<S>, u32x16<S>) {
    let (center, reach) = (center * (1.0 / TILE_SIDE as f32), reach * (1.0 / TILE_SIDE as f32));
    let first = (center - reach).max(0.0).min(count as f32).to_int::<i32x16<S>>();
    let end = (center + reach + 1.0).max(0.0).min(count as f32).to_int::<i32x16<S>>();
    (first.cast_unsigned(), end.cast_unsigned())
}

/// Turns eight fields of sixteen splats into sixteen records of eight words.
#[inline(always)]
fn store_records<S: Simd>(mut fields: [u32x16<S>; 8], records: &mut [[u32; LANES]; 8]) {
    for _ in 0..3 {
        let before = fields;
        for pair in 0..4 {
            (fields[2 * pair], fields[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
        }
    }
    for (field, words) in fields.into_iter().zip(records) {
        field.store_slice(words);
    }
}
