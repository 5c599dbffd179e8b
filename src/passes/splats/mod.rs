//! Gaussian splats.
//!
//! A first pass projects and shades each splat once, into a texture that all clouds share. Workers sort the splats'
//! places in that texture, and the order may lag the camera by a frame. Then either [`tiles`] or [`quads`] blend them.
//! Both read the same texels, so only ids are uploaded as the camera moves.

mod projection;
mod quads;
mod resident;
mod ring;
mod tiles;

use glam::DAffine3;

use super::FrameStats;
use super::get_or_make;
use super::viewpoint::Viewpoint;
use crate::error::{Result, ensure};
use crate::gl::{DataTexture, Gl};
use crate::scene::{Content, PlacedNode, SplatPath};
use crate::splat::{CloudOnScreen, SortRequest, SortedCloud, Sorter, TILE_SIDE};
use projection::{Projected, Projection};
use quads::Quads;
use resident::ResidentCloud;
use tiles::Tiles;

/// Holds the most splats that a scene may have in as many rows, and nearly every GPU allows it.
const PREFERRED_WIDTH: u32 = 4096;
const UPLOAD_BYTES_PER_FRAME: usize = 8 << 20;
/// An order this many radians off still passes in motion. Beyond it the frame waits for a fresh one.
const STALE_ORDER_TOLERANCE: f32 = 0.25;

pub(super) struct SplatPass {
    gl: Gl,
    /// Of every data texture; a power of two.
    width: u32,
    residents: Vec<ResidentCloud>,
    placements: Vec<Placement>,
    wanted_order: SortRequest,
    /// Absent while the scene has no splats.
    stages: Option<Stages>,
}

/// A node's use of a resident cloud.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    resident: usize,
    to_world: DAffine3,
    /// Where its quads start in the projected texture.
    first_row: u32,
}

struct Stages {
    sorter: Sorter,
    projection: Projection,
    /// Absent after a failure, so that the next frame starts over.
    blender: Option<Blender>,
}

enum Blender {
    Tiles(Box<Tiles>),
    Quads(Box<Quads>),
}

impl Placement {
    fn on_screen<'a>(&self, resident: &'a ResidentCloud, viewpoint: &Viewpoint) -> CloudOnScreen<'a> {
        CloudOnScreen {
            cloud: &resident.cloud,
            first_id: self.first_row * resident.splats.size().x,
            to_clip: viewpoint.clip_from(&(self.to_world * DAffine3::from_translation(resident.cloud.origin))),
            half_size: viewpoint.size.as_vec2() / 2.0,
        }
    }
}

impl SplatPass {
    pub fn new(gl: &Gl) -> Self {
        let width = PREFERRED_WIDTH.min(1 << gl.capabilities().max_side.ilog2());
        let (residents, placements, wanted_order, stages) = Default::default();
        Self { gl: gl.clone(), width, residents, placements, wanted_order, stages }
    }

    pub fn mirror(&mut self, nodes: &[PlacedNode]) -> Result<()> {
        let scans = || {
            nodes
                .iter()
                .filter_map(|node| if let Content::Splats(scan) = node.content { Some((node, scan)) } else { None })
        };
        let previous = std::mem::take(&mut self.placements);
        let resident_count = self.residents.len();
        self.residents.retain(|resident| scans().any(|(_, scan)| resident.holds(&scan.cloud)));
        let has_evicted = self.residents.len() < resident_count;

        let mut first_row = 0;
        for (node, scan) in scans() {
            let end_row = first_row + (scan.cloud.count() as u32).div_ceil(self.width);
            let max_rows = self.gl.capabilities().max_side;
            ensure!(end_row <= max_rows, LimitExceeded, "this GPU holds at most {} splats", max_rows * self.width);
            let known = self.residents.iter().position(|resident| resident.holds(&scan.cloud));
            if known.is_none() {
                self.residents.push(ResidentCloud::new(&self.gl, scan.cloud.clone(), self.width)?);
            }
            let resident = known.unwrap_or(self.residents.len() - 1);
            self.placements.push(Placement { resident, to_world: node.to_world * scan.up.upright(), first_row });
            first_row = end_row;
        }

        if self.placements.is_empty() {
            (self.stages, self.wanted_order) = Default::default();
        } else if let Some(stages) = self.stages.as_mut().filter(|_| has_evicted || previous != self.placements) {
            stages.projection.forget();
        }
        Ok(())
    }

    /// Whether [`Self::blend`] has use for the depth of solids.
    pub fn uses_tiles(&self) -> bool {
        matches!(self.stages, Some(Stages { blender: Some(Blender::Tiles(_)), .. }))
    }

    /// Uploads, projects, sorts and lists whatever has changed. Returns whether a later frame will be better.
    pub fn prepare(
        &mut self,
        viewpoint: &Viewpoint,
        path: SplatPath,
        must_be_exact: bool,
        stats: &mut FrameStats,
    ) -> Result<bool> {
        let Some(last) = self.placements.last() else { return Ok(false) };
        let (gl, rows) = (&self.gl, last.first_row + self.residents[last.resident].rows());
        let Stages { sorter, projection, blender } = get_or_make(&mut self.stages, || {
            Ok(Stages { sorter: Sorter::new(), projection: Projection::new(gl, self.width)?, blender: None })
        })?;
        let kept = blender.take().filter(|blender| matches!(blender, Blender::Tiles(_)) == (path == SplatPath::Tiles));

        let budget = if must_be_exact { usize::MAX } else { UPLOAD_BYTES_PER_FRAME };
        for resident in self.residents.iter_mut().filter(|resident| !resident.is_complete()) {
            stats.uploaded_bytes += resident.upload_some(budget.saturating_sub(stats.uploaded_bytes));
            projection.forget();
        }
        let is_uploading = self.residents.iter().any(|resident| !resident.is_complete());

        let shown = self.placements.iter().map(|placement| (placement, &self.residents[placement.resident]));
        let shown = shown.filter(|(_, resident)| resident.is_complete());
        let has_moved = projection.project(viewpoint, rows, shown.clone())?;
        let clouds = shown.clone().map(|(placement, resident)| SortedCloud {
            cloud: resident.cloud.clone(),
            to_world: placement.to_world,
            first_id: placement.first_row * self.width,
        });
        self.wanted_order.reset(clouds, viewpoint.camera.forward());
        let sort = sorter.update(&self.wanted_order, if must_be_exact { 0.0 } else { STALE_ORDER_TOLERANCE })?;
        let needs_order = sort.is_new || kept.is_none();

        let mut ready = match (kept, path) {
            (Some(kept), _) => kept,
            (None, SplatPath::Tiles) => Blender::Tiles(Box::new(Tiles::new(gl, self.width)?)),
            (None, SplatPath::Quads) => Blender::Quads(Box::new(Quads::new(gl, self.width)?)),
        };
        match &mut ready {
            Blender::Quads(quads) if needs_order => stats.uploaded_bytes += quads.set_order(sorter.order())?,
            Blender::Tiles(tiles) if needs_order || has_moved => {
                let clouds: Vec<_> =
                    shown.map(|(placement, resident)| placement.on_screen(resident, viewpoint)).collect();
                let start = std::time::Instant::now();
                stats.uploaded_bytes += tiles.make_lists(&clouds, sorter.order(), viewpoint.size)?;
                stats.listing_time = start.elapsed();
            }
            _ => {}
        }
        if let Blender::Tiles(tiles) = &ready {
            stats.pixel_splat_pairs = tiles.lists.entries() as u64 * u64::from(TILE_SIDE.pow(2));
        }
        (stats.splats, stats.sort_time) = (sorter.order().len(), sorter.last_duration());
        *blender = Some(ready);
        Ok(is_uploading || !sort.is_final)
    }

    /// The tile path's work before the picture's own target is entered.
    pub fn blend(&mut self, solid_depth: Option<&DataTexture>) -> Result<()> {
        match self.blender() {
            Some((Blender::Tiles(tiles), projected)) => tiles.blend(projected, solid_depth),
            _ => Ok(()),
        }
    }

    pub fn draw(&mut self) -> Result<()> {
        match self.blender() {
            Some((Blender::Tiles(tiles), projected)) => tiles.show(projected)?,
            Some((Blender::Quads(quads), projected)) => quads.draw(projected),
            None => {}
        }
        Ok(())
    }

    fn blender(&mut self) -> Option<(&mut Blender, Projected<'_>)> {
        let Stages { projection, blender, .. } = self.stages.as_mut()?;
        blender.as_mut().zip(projection.projected())
    }
}
