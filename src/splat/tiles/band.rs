//! A few rows of tiles, which one worker fills front to back while they stay in its cache.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i32x16, prelude::*};
use glam::UVec2;

use super::TILE_SIDE;
use super::footprint::{Footprint, OCTAVE};
use crate::error::{Result, try_resize};
use crate::splat::lanes::LANES;
use crate::splat::radix::counts_to_starts;

pub(super) const BAND_ROWS: u32 = 16;
/// In pixels, between the 4 × 4 samples of a tile.
pub(super) const SAMPLE_SPACING: f32 = TILE_SIDE as f32 / 4.0;
/// A splat is listed only in tiles where its alpha passes this.
pub(super) const FAINTEST_ALPHA: f32 = 1.5 / 255.0;
/// Where less light than this still gets through, a splat must be stronger in proportion.
const DIM_LIGHT: f32 = 0.5;
/// These keep the arithmetic clear of subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-9;
const NEGLIGIBLE_OCTAVES: f32 = 30.0;
/// Footprints lie all over memory, so they are prefetched this many splats ahead.
const BATCH: usize = 64;
const MAX_PENDING: usize = 256;

/// The share of light that gets through at each sample of a tile.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
struct Transmittance([f32; LANES]);

/// Some splats, and pairs of one of them and a tile that wait to be weighed.
#[derive(Clone, Copy, Zeroable)]
struct Batch {
    splats: [Footprint; BATCH],
    tiles_and_slots: [u32; MAX_PENDING],
    /// From the splat's centre to the tile's corner.
    sheared_dx: [f32; MAX_PENDING],
    dy: [f32; MAX_PENDING],
}

#[derive(Default)]
pub(super) struct Band {
    columns: usize,
    rows: std::ops::Range<i32>,
    tiles: Vec<Transmittance>,
    /// This many at the start are known to let no light through.
    opaque_tiles: usize,
    /// A tile above a slot of a batch, near to far. Only the first `used` count.
    entries: Vec<u32>,
    used: usize,
    /// Where each batch's entries end.
    batch_ends: Vec<u32>,
}

impl Band {
    pub fn reset(&mut self, grid: UVec2, index: u32) -> Result<()> {
        self.columns = grid.x as usize;
        self.rows = (index * BAND_ROWS) as i32..grid.y.min((index + 1) * BAND_ROWS) as i32;
        (self.used, self.opaque_tiles) = (0, 0);
        self.batch_ends.clear();
        try_resize(&mut self.tiles, self.columns * self.rows.len())?;
        self.tiles.fill(Transmittance([1.0; LANES]));
        Ok(())
    }

    pub fn entries(&self) -> usize {
        self.used
    }

    pub fn bytes(&self) -> usize {
        self.tiles.capacity() * size_of::<Transmittance>() + 4 * (self.entries.capacity() + self.batch_ends.capacity())
    }

    /// Lists the splats `ids`, which lie behind all those added before.
    ///
    /// A loop over each splat's own few tiles would end unpredictably, and that costs more than the arithmetic. So
    /// splats are first expanded, sixteen tiles at a time, into pairs that one long loop then weighs.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, ids: &[u32], footprints: &[Footprint]) -> Result<()> {
        let mut batch: Batch = Zeroable::zeroed();
        let lane = f32x16::from_fn(simd, |lane| lane as f32);
        let (rows, columns) = (self.rows.clone(), self.columns as f32);
        let mut upcoming = ids.iter().skip(BATCH);
        for ids in ids.chunks(BATCH) {
            if self.is_opaque() {
                break;
            }
            batch.splats.iter_mut().zip(ids).for_each(|(slot, &id)| *slot = footprints[id as usize]);
            let mut pending = 0;
            for slot in 0..ids.len() {
                if let Some(&id) = upcoming.next() {
                    branches::prefetch_read_data::<_, 0>(footprints.as_ptr().wrapping_add(id as usize));
                }
                let splat = batch.splats[slot];
                let (first_row, end_row) = (rows.start.max(splat.rows[0].into()), rows.end.min(splat.rows[1].into()));
                let width = i32::from(splat.columns[1]) - i32::from(splat.columns[0]);
                let count = (width * (end_row - first_row)) as usize;
                for first in (0..count).step_by(LANES) {
                    let place = lane + first as i32 as f32;
                    let row = ((place + 0.5) * (1.0 / width as f32)).to_int::<i32x16<S>>().to_float::<f32x16<S>>();
                    let column = row.mul_add(-width as f32, place) + f32::from(splat.columns[0]);
                    let row = row + first_row as f32;
                    let tile = (row - rows.start as f32).mul_add(columns, column).to_int::<i32x16<S>>().cast_unsigned();
                    let dy = row.mul_add(TILE_SIDE as f32, -splat.center[1]);
                    let dx = dy.mul_add(-splat.shear, column.mul_add(TILE_SIDE as f32, -splat.center[0]));
                    (tile << BATCH.ilog2() | slot as u32).store_slice(&mut batch.tiles_and_slots[pending..][..LANES]);
                    dx.store_slice(&mut batch.sheared_dx[pending..][..LANES]);
                    dy.store_slice(&mut batch.dy[pending..][..LANES]);
                    pending += LANES.min(count - first);
                    if pending > MAX_PENDING - LANES {
                        self.weigh(simd, &batch, std::mem::take(&mut pending))?;
                    }
                }
            }
            self.weigh(simd, &batch, pending)?;
            self.batch_ends.push(self.used as u32);
        }
        Ok(())
    }

    /// Blends the first `count` pairs into their tiles' samples, and lists those that show.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, batch: &Batch, count: usize) -> Result<()> {
        if self.entries.len() < self.used + count {
            try_resize(&mut self.entries, (self.used + count) * 9 / 8)?;
        }
        let sample_x = f32x16::from_fn(simd, |lane| ((lane % 4) as f32 + 0.5) * SAMPLE_SPACING);
        let sample_y = f32x16::from_fn(simd, |lane| ((lane / 4) as f32 + 0.5) * SAMPLE_SPACING);
        let (tiles, entries, mut used) = (&mut self.tiles[..], &mut self.entries[..], self.used);
        for ((&tile_and_slot, &sheared_dx), &dy) in
            batch.tiles_and_slots[..count].iter().zip(&batch.sheared_dx).zip(&batch.dy)
        {
            let (tile, slot) = (tile_and_slot as usize / BATCH, tile_and_slot as usize % BATCH);
            let (splat, samples) = (&batch.splats[slot], &mut tiles[tile].0);
            let u = (sample_y.mul_add(-splat.shear, sample_x) + sheared_dx) * splat.across;
            let v = (sample_y + dy) * splat.upward;
            // Subtracting from a float's bits divides it by that power of two, to within 6%.
            let falloff = u.mul_add(u, v * v).min(NEGLIGIBLE_OCTAVES * OCTAVE).to_int::<i32x16<S>>();
            let alpha: f32x16<S> = (i32x16::splat(simd, splat.opacity_and_dimming as i32) - falloff).bitcast();
            let dimming = f32::from_bits(splat.opacity_and_dimming << 16);
            let light = f32x16::from_slice(simd, samples);
            let is_seen = (alpha * light.min(DIM_LIGHT)).simd_gt(FAINTEST_ALPHA * DIM_LIGHT).any_true();
            (alpha * -dimming).mul_add(light, light).max(NEGLIGIBLE).store_slice(samples);
            // Written always and counted only if seen, since a branch here would be unpredictable too.
            entries[used] = tile_and_slot;
            used += usize::from(is_seen);
        }
        self.used = used;
        Ok(())
    }

    /// Whether nothing more can be seen in any tile.
    fn is_opaque(&mut self) -> bool {
        let is_opaque = |tile: &&Transmittance| tile.0.iter().all(|&light| light <= FAINTEST_ALPHA * DIM_LIGHT);
        self.opaque_tiles += self.tiles[self.opaque_tiles..].iter().take_while(is_opaque).count();
        self.opaque_tiles == self.tiles.len()
    }

    /// Sorts the entries by tile into `lists`, which lies at `offset`, and notes in `starts` where each tile's begin.
    ///
    /// `hands` are the ids that were added.
    pub fn write_lists<'a>(
        &self,
        hands: impl Iterator<Item = &'a [u32]>,
        starts: &mut [u32],
        offset: u32,
        lists: &mut [u32],
    ) {
        starts.fill(0);
        self.entries[..self.used].iter().for_each(|&entry| starts[entry as usize / BATCH] += 1);
        counts_to_starts(starts);
        let mut first = 0;
        for (ids, &end) in hands.flat_map(|ids| ids.chunks(BATCH)).zip(&self.batch_ends) {
            for &entry in &self.entries[std::mem::replace(&mut first, end as usize)..end as usize] {
                let next = &mut starts[entry as usize / BATCH];
                lists[*next as usize] = ids[entry as usize % BATCH];
                *next += 1;
            }
        }
        // Each now marks its end, which is the next one's start.
        starts.rotate_right(1);
        starts[0] = 0;
        starts.iter_mut().for_each(|start| *start += offset);
    }
}
