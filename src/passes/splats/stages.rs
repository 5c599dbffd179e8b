//! The steps from resident clouds to pixels. Each runs only if what it reads has changed.

use std::time::Instant;

use super::SplatSettings;
use super::placement::Placement;
use super::projection::Projection;
use super::quads::Quads;
use super::resident::ResidentCloud;
use super::tiles::Tiles;
use crate::error::Result;
use crate::gl::{DataTexture, Gl};
use crate::passes::viewpoint::Viewpoint;
use crate::passes::{FrameStats, get_or_make};
use crate::splat::{CloudOnScreen, SortRequest, SortedCloud, Sorter};

/// An order this many radians off still passes in motion. Beyond it the frame waits for a fresh one.
const STALE_ORDER_TOLERANCE: f32 = 0.25;

pub(in crate::passes) struct Stages {
    gl: Gl,
    width: u32,
    wanted: SortRequest,
    sorter: Sorter,
    projection: Projection,
    /// What the projection was made for, and whether with depths.
    projected_for: (Option<(Viewpoint, bool)>, Vec<Placement>),
    /// At most one of these.
    tiles: Option<Tiles>,
    quads: Option<Quads>,
}

impl Stages {
    pub(super) fn new(gl: &Gl, width: u32) -> Result<Self> {
        let (wanted, projected_for, tiles, quads) = Default::default();
        let (sorter, projection) = (Sorter::new(), Projection::new(gl, width)?);
        Ok(Self { gl: gl.clone(), width, wanted, sorter, projection, projected_for, tiles, quads })
    }

    /// Returns whether the order is the right one for this frame.
    pub(super) fn prepare<'a>(
        &mut self,
        shown: impl Iterator<Item = (&'a Placement, &'a ResidentCloud)> + Clone,
        viewpoint: &Viewpoint,
        settings: SplatSettings,
        has_solids: bool,
        stats: &mut FrameStats,
    ) -> Result<bool> {
        let placements = shown.clone().map(|(placement, _)| placement);
        let clouds = placements.clone().map(|placement| SortedCloud {
            cloud: placement.cloud.clone(),
            to_world: placement.to_world,
            lens: placement.lens(viewpoint),
        });
        self.wanted.reset(clouds, viewpoint.camera.forward(), settings.budget);
        let tolerance = if settings.must_be_exact { 0.0 } else { STALE_ORDER_TOLERANCE };
        let sort = self.sorter.update(&self.wanted, tolerance, settings.may_sort)?;
        let sorted = self.sorter.sorted();

        if sort.has_new_blocks {
            stats.count_upload(|| self.projection.set_blocks(&sorted.blocks))?;
        }
        let (last_viewpoint, last_placements) = &mut self.projected_for;
        let wanted = (*viewpoint, has_solids || settings.uses_quads);
        let has_moved = last_viewpoint.replace(wanted) != Some(wanted) || !placements.clone().eq(&*last_placements);
        if has_moved || sort.has_new_blocks {
            last_placements.clear();
            last_placements.extend(placements.clone().cloned());
            self.projection.project(viewpoint, sorted, wanted.1, shown)?;
        }

        if settings.uses_quads {
            let (needs_order, _) = (sort.is_new || self.quads.is_none(), self.tiles.take());
            let quads = get_or_make(&mut self.quads, || Quads::new(&self.gl, self.width))?;
            if needs_order {
                stats.count_upload(|| quads.set_order(&sorted.order))?;
            }
        } else {
            let (needs_lists, _) = (sort.is_new || has_moved || self.tiles.is_none(), self.quads.take());
            let tiles = get_or_make(&mut self.tiles, || Tiles::new(&self.gl, self.width))?;
            if needs_lists {
                // The GPU is busy with the frames before this one meanwhile.
                let start = Instant::now();
                let on_screen = |placement: &'a Placement| CloudOnScreen {
                    cloud: &placement.cloud,
                    lens: placement.lens(viewpoint),
                    crop: placement.crop,
                };
                tiles.lists.build(&placements.map(on_screen).collect::<Vec<_>>(), sorted, viewpoint.size)?;
                stats.listing_time = start.elapsed();
                stats.count_upload(|| tiles.upload_lists())?;
            }
            stats.pixel_splat_pairs = tiles.lists.pixel_splat_pairs();
        }
        (stats.splats, stats.sort_time) = (sorted.splats, self.sorter.last_duration());
        (stats.used_quads, stats.splat_scale) = (settings.uses_quads, settings.scale);
        Ok(sort.is_final)
    }

    pub fn uses_quads(&self) -> bool {
        self.quads.is_some()
    }

    /// Whether [`Self::blend`] has work to do.
    pub fn must_blend(&self) -> bool {
        self.tiles.as_ref().is_some_and(Tiles::must_blend)
    }

    /// Says that the solids may have changed.
    pub fn blend_again(&mut self) {
        self.tiles.iter_mut().for_each(Tiles::blend_again);
    }

    /// The tile path's work before the picture's own target is entered.
    pub fn blend(&mut self, solid_depth: Option<&DataTexture>) -> Result<()> {
        self.tiles
            .as_mut()
            .zip(self.projection.projected())
            .map_or(Ok(()), |(tiles, splats)| tiles.blend(splats, solid_depth))
    }

    pub fn draw(&mut self) -> Result<()> {
        let Some(projected) = self.projection.projected() else { return Ok(()) };
        self.quads.as_ref().inspect(|quads| quads.draw(projected));
        self.tiles.as_mut().map_or(Ok(()), |tiles| tiles.show(projected))
    }

    pub(super) fn cpu_bytes(&self) -> usize {
        self.sorter.bytes() + self.tiles.as_ref().map_or(0, |tiles| tiles.lists.bytes())
    }
}
