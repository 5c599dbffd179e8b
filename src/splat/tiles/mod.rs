//! Lists, for each tile of the screen, the splats that can be seen in it, near to far.
//!
//! About half of a scan is hidden from any one direction. So while the lists are made, each tile keeps a coarse
//! estimate of how much light still gets through it, and a splat is listed only where it would add some. That also
//! bounds the length of a list, however many splats lie behind the tile.
//!
//! There are four parallel steps: project every splat, deal the depth order out to bands of the screen, walk each
//! band's share front to back, and gather the bands' entries tile by tile.

mod band;
mod footprint;

use fearless_simd::{Level, dispatch};
use glam::{Mat3, Mat4, UVec2, Vec2};
use rayon::prelude::*;

use super::SplatCloud;
use crate::error::{Error, Result, try_resize};
use crate::jobs::Urgency;
use band::{BAND_ROWS, Band};
use footprint::{BandSpan, Footprint};

/// A tile's side in pixels.
pub(crate) const TILE_SIDE: u32 = 8;

const SPLATS_PER_TASK: usize = 4096;
const IDS_PER_DEAL: usize = 1 << 16;

/// A cloud as one frame's camera sees it.
#[derive(Clone, Copy)]
pub(crate) struct CloudOnScreen<'a> {
    pub cloud: &'a SplatCloud,
    /// The id of its first splat: a multiple of 16, and beyond the ids of the clouds before it.
    pub first_id: u32,
    /// From stored positions.
    pub to_clip: Mat4,
    /// Half the screen, in pixels.
    pub half_size: Vec2,
}

impl CloudOnScreen<'_> {
    /// As columns: the gradients of clip x and y, in pixels, and of clip w.
    pub fn gradients(&self) -> Mat3 {
        let row = |index| self.to_clip.row(index).truncate();
        Mat3::from_cols(row(0) * self.half_size.x, row(1) * self.half_size.y, row(3))
    }
}

/// The lists of one frame, and the working memory that made them.
#[derive(Default)]
pub(crate) struct TileLists {
    /// First, for each tile and one more, where its list starts in this same array; then the lists of ids.
    /// Tiles go row by row from the bottom left.
    pub words: Vec<u32>,
    /// Columns and rows of tiles.
    pub grid: UVec2,
    footprints: Vec<Footprint>,
    spans: Vec<BandSpan>,
    /// For each stretch of the order, near to far, the ids that reach each band.
    deals: Vec<Vec<Vec<u32>>>,
    bands: Vec<Band>,
}

impl TileLists {
    /// Makes the lists on the frame's workers, and waits for them. `order` holds the clouds' ids, far to near.
    pub fn build(&mut self, clouds: &[CloudOnScreen], order: &[u32], size: UVec2) -> Result<()> {
        self.grid = size.map(|side| side.div_ceil(TILE_SIDE));
        Urgency::Frame.pool()?.install(|| self.build_with(Level::new(), clouds, order))
    }

    /// The number of entries in all lists.
    pub fn entries(&self) -> usize {
        self.words.len().saturating_sub(self.grid.element_product() as usize + 1)
    }

    fn build_with(&mut self, level: Level, clouds: &[CloudOnScreen], order: &[u32]) -> Result<()> {
        self.bands.resize_with(self.grid.y.div_ceil(BAND_ROWS) as usize, Band::default);
        self.project(level, clouds)?;
        self.deal(order)?;
        let Self { footprints, deals, bands, grid, .. } = self;
        bands.par_iter_mut().enumerate().with_max_len(1).try_for_each(|(index, band)| {
            band.reset(*grid, index as u32)?;
            deals.iter().try_for_each(|deal| dispatch!(level, simd => band.add(simd, &deal[index], footprints)))
        })?;
        self.gather()
    }

    fn project(&mut self, level: Level, clouds: &[CloudOnScreen]) -> Result<()> {
        let end_id =
            |seen: &CloudOnScreen| seen.first_id as usize + seen.cloud.count().next_multiple_of(super::lanes::LANES);
        let ids = clouds.last().map_or(0, end_id);
        try_resize(&mut self.footprints, ids)?;
        try_resize(&mut self.spans, ids)?;
        for seen in clouds {
            let ids = seen.first_id as usize..end_id(seen);
            let outputs = self.footprints[ids.clone()]
                .par_chunks_mut(SPLATS_PER_TASK)
                .zip(self.spans[ids].par_chunks_mut(SPLATS_PER_TASK));
            outputs.enumerate().for_each(|(task, (footprints, spans))| {
                dispatch!(level, simd => footprint::project(simd, seen, self.grid, task * SPLATS_PER_TASK, footprints, spans));
            });
        }
        Ok(())
    }

    fn deal(&mut self, order: &[u32]) -> Result<()> {
        self.deals.resize_with(order.len().div_ceil(IDS_PER_DEAL), Vec::new);
        self.deals.par_iter_mut().zip(order.par_rchunks(IDS_PER_DEAL)).try_for_each(|(hands, ids)| {
            hands.resize_with(self.bands.len(), Vec::new);
            hands.iter_mut().for_each(Vec::clear);
            for &id in ids.iter().rev() {
                let BandSpan { first, end } = self.spans[id as usize];
                for hand in &mut hands[first.into()..end.into()] {
                    hand.try_reserve(1)?;
                    hand.push(id);
                }
            }
            Ok::<_, Error>(())
        })
    }

    fn gather(&mut self) -> Result<()> {
        let tiles = self.grid.element_product() as usize;
        let total = tiles + 1 + self.bands.iter().map(Band::entries).sum::<usize>();
        try_resize(&mut self.words, total)?;
        self.words[tiles] = total as u32;
        let (starts, mut lists) = self.words.split_at_mut(tiles + 1);
        let shares = self.bands.iter().zip(starts[..tiles].chunks_mut((BAND_ROWS * self.grid.x) as usize));
        let shares: Vec<_> = shares
            .map(|(band, starts)| {
                let offset = (total - lists.len()) as u32;
                (band, starts, offset, lists.split_off_mut(..band.entries()).expect("room was made for every entry"))
            })
            .collect();
        shares.into_par_iter().for_each(|(band, starts, offset, lists)| band.write_lists(starts, offset, lists));
        Ok(())
    }
}
