//! Gaussian splats as sorted quads.
//!
//! A first pass projects and shades each splat once, into a texture that all clouds share, so the four vertices of its
//! quad have next to nothing left to do. Workers sort the splats' places in that texture, and only that order is
//! uploaded as the camera moves. The quads always follow the frame's own camera, even while the order lags a frame.

mod projection;
mod quads;
mod resident;

use glam::DAffine3;

use super::FrameStats;
use super::get_or_make;
use super::viewpoint::Viewpoint;
use crate::error::{Result, ensure};
use crate::gl::Gl;
use crate::scene::{Content, PlacedNode};
use crate::splat::{SortRequest, SortedCloud, Sorter};
use projection::Projection;
use quads::Quads;
use resident::ResidentCloud;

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
    quads: Quads,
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

    /// Uploads, sorts and projects. Returns whether a later frame will be better.
    pub fn prepare(&mut self, viewpoint: &Viewpoint, must_be_exact: bool) -> Result<bool> {
        let Some(last) = self.placements.last() else { return Ok(false) };
        let rows = last.first_row + self.residents[last.resident].rows();
        let Stages { sorter, projection, quads } = get_or_make(&mut self.stages, || {
            let (projection, quads) = (Projection::new(&self.gl, self.width)?, Quads::new(&self.gl, self.width)?);
            Ok(Stages { sorter: Sorter::new(), projection, quads })
        })?;

        let mut budget = if must_be_exact { usize::MAX } else { UPLOAD_BYTES_PER_FRAME };
        for resident in self.residents.iter_mut().filter(|resident| !resident.is_complete()) {
            resident.upload_some(&mut budget);
            projection.forget();
        }
        let is_uploading = self.residents.iter().any(|resident| !resident.is_complete());

        let shown = self.placements.iter().map(|placement| (placement, &self.residents[placement.resident]));
        let shown = shown.filter(|(_, resident)| resident.is_complete());
        projection.project(viewpoint, rows, shown.clone())?;
        let clouds = shown.map(|(placement, resident)| SortedCloud {
            cloud: resident.cloud.clone(),
            to_world: placement.to_world,
            first_id: placement.first_row * self.width,
        });
        self.wanted_order.reset(clouds, viewpoint.camera.forward());
        let tolerance = if must_be_exact { 0.0 } else { STALE_ORDER_TOLERANCE };
        let is_sorting = sorter.update(&self.wanted_order, tolerance, |order| quads.set_order(order))?;
        Ok(is_uploading || is_sorting)
    }

    pub fn draw(&self, viewpoint: &Viewpoint, stats: &mut FrameStats) {
        if let Some(Stages { sorter, projection, quads }) = &self.stages
            && let Some(projected) = projection.textures()
        {
            stats.splats = quads.draw(projected, viewpoint);
            stats.sort_time = sorter.last_duration();
        }
    }
}
