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
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use glam::{UVec2, Vec3};
use rayon::prelude::*;

use super::lanes::LANES;
use super::{Lens, Sorted, SplatCloud};
use crate::error::{Error, Result, ensure, try_resize};
use crate::jobs::Urgency;
use band::{BAND_ROWS, Band};
use footprint::{BandSpan, Footprint};

/// A tile's side in pixels.
pub(crate) const TILE_SIDE: u32 = 8;

/// A byte numbers the bands.
const MAX_HEIGHT: u32 = 254 * BAND_ROWS * TILE_SIDE;
const BLOCKS_PER_TASK: usize = 256;
const IDS_PER_DEAL: usize = 1 << 16;

/// A cloud as one frame's camera sees it.
#[derive(Clone, Copy)]
pub(crate) struct CloudOnScreen<'a> {
    pub cloud: &'a SplatCloud,
    pub lens: Lens,
    /// The lowest and highest stored position that is shown.
    pub crop: [Vec3; 2],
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
    /// Makes the lists on the frame's workers, and waits for them. `sorted` was made for the same clouds.
    pub fn build(&mut self, clouds: &[CloudOnScreen], sorted: &Sorted, size: UVec2) -> Result<()> {
        ensure!(size.y <= MAX_HEIGHT, LimitExceeded, "a picture with splats can be at most {MAX_HEIGHT} high");
        self.grid = size.map(|side| side.div_ceil(TILE_SIDE));
        Urgency::Frame.pool()?.install(|| self.build_with(Level::new(), clouds, sorted))
    }

    /// How often the blender will weigh a splat at a pixel.
    pub fn pixel_splat_pairs(&self) -> u64 {
        self.bands.iter().map(|band| band.entries() as u64).sum::<u64>() * u64::from(TILE_SIDE.pow(2))
    }

    pub fn bytes(&self) -> usize {
        let ids = self.words.capacity() + self.deals.iter().flatten().map(Vec::capacity).sum::<usize>();
        let projected = self.footprints.capacity() * (size_of::<Footprint>() + size_of::<BandSpan>());
        4 * ids + projected + self.bands.iter().map(Band::bytes).sum::<usize>()
    }

    fn build_with(&mut self, level: Level, clouds: &[CloudOnScreen], sorted: &Sorted) -> Result<()> {
        self.bands.resize_with(self.grid.y.div_ceil(BAND_ROWS) as usize, Band::default);
        self.project(level, clouds, sorted)?;
        self.deal(&sorted.order)?;
        let Self { footprints, deals, bands, grid, .. } = self;
        bands.par_iter_mut().enumerate().with_max_len(1).try_for_each(|(index, band)| {
            band.reset(*grid, index as u32)?;
            deals.iter().try_for_each(|deal| dispatch!(level, simd => band.add(simd, &deal[index], footprints)))
        })?;
        self.gather()
    }

    fn project(&mut self, level: Level, clouds: &[CloudOnScreen], sorted: &Sorted) -> Result<()> {
        try_resize(&mut self.footprints, sorted.blocks.len() * LANES)?;
        try_resize(&mut self.spans, sorted.blocks.len() * LANES)?;
        for (seen, range) in clouds.iter().zip(&sorted.clouds) {
            let footprints = self.footprints.as_chunks_mut().0[range.clone()].par_chunks_mut(BLOCKS_PER_TASK);
            let spans = self.spans.as_chunks_mut().0[range.clone()].par_chunks_mut(BLOCKS_PER_TASK);
            let tasks = sorted.blocks[range.clone()].par_chunks(BLOCKS_PER_TASK).zip(footprints.zip(spans));
            tasks.for_each(|(blocks, (footprints, spans))| {
                dispatch!(level, simd => footprint::project(simd, seen, self.grid, blocks, footprints, spans));
            });
        }
        Ok(())
    }

    fn deal(&mut self, order: &[u32]) -> Result<()> {
        self.deals.resize_with(order.len().div_ceil(IDS_PER_DEAL), Vec::new);
        self.deals.par_iter_mut().zip(order.par_rchunks(IDS_PER_DEAL)).try_for_each(|(hands, ids)| {
            // The last takes what is off the screen, which is cheaper than asking.
            hands.resize_with(self.bands.len() + 1, Vec::new);
            hands.iter_mut().for_each(Vec::clear);
            let (hands, spans) = (&mut hands[..], &self.spans[..]);
            for &id in ids.iter().rev() {
                let BandSpan { first, more } = spans[id as usize];
                let mut give = |band: u8| {
                    let hand = &mut hands[usize::from(band)];
                    hand.try_reserve(1).map(|()| hand.push(id))
                };
                give(first)?;
                (first + 1..first + 1 + more).try_for_each(give)?;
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
        shares.into_par_iter().enumerate().with_max_len(1).for_each(|(index, (band, starts, offset, lists))| {
            band.write_lists(self.deals.iter().map(|deal| &deal[index][..]), starts, offset, lists);
        });
        Ok(())
    }
}
