use glam::DVec3;

use super::Gaussian;
use super::builder::CloudBuilder;
use super::gaussian::MAX_SH_DEGREE;
use super::levels::Block;
use super::packed::{Body, Center, ShGroup, sh_groups};
use super::sink::{Contents, Sink};
use crate::error::{Result, ensure};
use crate::geometry::Bounds;
use crate::jobs::Urgency;

/// The most splats in one cloud, and in one scene.
pub const MAX_SPLATS: usize = 16_000_000;

/// Splats, packed for drawing and stored so that neighbours in space are neighbours in memory. Never empty.
pub struct SplatCloud {
    /// Every level of detail in turn, each in whole blocks.
    pub(crate) centers: Vec<Center>,
    pub(crate) bodies: Vec<Body>,
    /// [`Self::sh_groups`] for each splat in turn.
    pub(crate) harmonics: Vec<ShGroup>,
    /// What the stored positions are relative to, so that a scan far from zero keeps its precision.
    pub(crate) origin: DVec3,
    pub(super) blocks: Vec<Block>,
    pub(super) count: usize,
    pub(super) sh_degree: u32,
    pub(super) is_antialiased: bool,
    pub(super) dropped: usize,
    pub(super) bounds: Bounds,
    pub(super) subject: Bounds,
}

impl SplatCloud {
    /// Packs `splats`, with their harmonics up to `sh_degree`.
    pub fn new(splats: &[Gaussian], sh_degree: u32) -> Result<Self> {
        ensure!(sh_degree <= MAX_SH_DEGREE, InvalidArgument, "the SH degree must be 0 to 3, not {sh_degree}");
        ensure!(!splats.is_empty(), InvalidArgument, "there are no splats");
        Urgency::Loading.pool()?.install(|| {
            let mut builder = CloudBuilder::new(Contents { count: splats.len(), sh_degree, is_antialiased: false })?;
            builder.append(splats.len(), &|index| splats[index]);
            builder.finish()
        })
    }

    /// The number of splats.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The degree of the spherical harmonics, 0 to 3.
    pub fn sh_degree(&self) -> u32 {
        self.sh_degree
    }

    /// Whether it was trained with antialiasing, so that a splat fades as it becomes smaller than a pixel.
    pub fn is_antialiased(&self) -> bool {
        self.is_antialiased
    }

    /// How many splats of the input were left out for holding a value that is not a number.
    pub fn dropped(&self) -> usize {
        self.dropped
    }

    /// The box around all centres, in the input's coordinates.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box around what was scanned, without stray splats far from it.
    pub fn subject(&self) -> Bounds {
        self.subject
    }

    /// The memory that it takes, with its levels of detail. A view that draws it holds about as much again on the GPU.
    pub fn stored_bytes(&self) -> usize {
        let splats = size_of_val(&self.centers[..]) + size_of_val(&self.bodies[..]) + size_of_val(&self.harmonics[..]);
        splats + size_of_val(&self.blocks[..])
    }

    pub(crate) fn sh_groups(&self) -> usize {
        sh_groups(self.sh_degree)
    }
}

impl std::fmt::Debug for SplatCloud {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "SplatCloud({} splats, SH degree {})", self.count(), self.sh_degree)
    }
}
