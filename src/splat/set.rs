//! Splats at full precision, in the order of their file.

use glam::{DVec3, Quat, Vec3};
use rayon::prelude::*;

use super::Gaussian;
use super::gaussian::{dc_from_color, sh_coefficients};
use super::sink::{Contents, Sink, Splats, ensure_count};
use super::warp::Warp;
use crate::error::Result;

/// Keeps a logit finite.
const OPACITY_MARGIN: f32 = 1e-6;

#[derive(Clone, Copy, Default)]
struct Core {
    position: DVec3,
    log_scale: Vec3,
    rotation: [f32; 4],
    opacity: f32,
    color: Vec3,
}

pub(super) struct SplatSet {
    pub sh_degree: u32,
    pub is_antialiased: bool,
    cores: Vec<Core>,
    /// Each splat's red coefficients, then its green and its blue.
    harmonics: Vec<f32>,
    /// Empty, unless they come from a PLY file.
    verbatim: Vec<[f32; 4]>,
}

impl SplatSet {
    pub fn new(Contents { count, sh_degree, is_antialiased }: Contents) -> Result<Self> {
        ensure_count(count)?;
        let (cores, harmonics, verbatim) = Default::default();
        let mut set = Self { sh_degree, is_antialiased, cores, harmonics, verbatim };
        set.cores.try_reserve_exact(count)?;
        set.harmonics.try_reserve_exact(count * set.sh_stride())?;
        set.verbatim.try_reserve_exact(count)?;
        Ok(set)
    }

    pub fn len(&self) -> usize {
        self.cores.len()
    }

    pub fn position(&self, index: usize) -> DVec3 {
        self.cores[index].position
    }

    pub fn get(&self, index: usize) -> Gaussian {
        unpack(&self.cores[index], &self.harmonics[index * self.sh_stride()..][..self.sh_stride()])
    }

    /// Its colour towards a viewer, from the values of the harmonics in the direction of view.
    pub fn color(&self, index: usize, basis: &[f32]) -> Vec3 {
        let (stride, coefficients) = (self.sh_stride(), sh_coefficients(self.sh_degree));
        let channel = |channel: usize| {
            let own = &self.harmonics[index * stride + channel * coefficients..][..coefficients];
            own.iter().zip(basis).map(|(coefficient, value)| coefficient * value).sum()
        };
        (self.cores[index].color + Vec3::from([0, 1, 2].map(channel))).max(Vec3::ZERO)
    }

    /// The base colour and the opacity as a PLY file stores them.
    pub fn dc_and_logit(&self, index: usize) -> [f32; 4] {
        self.verbatim.get(index).copied().unwrap_or_else(|| {
            let Core { color, opacity, .. } = self.cores[index];
            let opacity = opacity.clamp(OPACITY_MARGIN, 1.0 - OPACITY_MARGIN);
            dc_from_color(color).extend((opacity / (1.0 - opacity)).ln()).to_array()
        })
    }

    pub fn warp(&mut self, warp: &Warp) {
        self.rewrite(0, |_, core, harmonics| warp.apply(unpack(core, harmonics)));
    }

    /// Without harmonics, each splat has three that nothing reads, so that there is a stride.
    fn sh_stride(&self) -> usize {
        3 * sh_coefficients(self.sh_degree).max(1)
    }

    fn rewrite(&mut self, first: usize, splat: impl Fn(usize, &Core, &[f32]) -> Gaussian + Sync) {
        let stride = self.sh_stride();
        let rows = self.cores[first..].par_iter_mut().zip(self.harmonics[first * stride..].par_chunks_mut(stride));
        rows.enumerate().with_min_len(256).for_each(|(index, (core, harmonics))| {
            let Gaussian { position, log_scale, rotation, opacity, color, sh } = splat(index, core, harmonics);
            *core = Core { position, log_scale, rotation: rotation.to_array(), opacity, color };
            harmonics.chunks_mut(stride / 3).zip(&sh).for_each(|(own, all)| own.copy_from_slice(&all[..stride / 3]));
        });
    }
}

fn unpack(&Core { position, log_scale, rotation, opacity, color }: &Core, harmonics: &[f32]) -> Gaussian {
    let mut sh = [[0.0; 15]; 3];
    sh.iter_mut()
        .zip(harmonics.chunks(harmonics.len() / 3))
        .for_each(|(all, own)| all[..own.len()].copy_from_slice(own));
    Gaussian { position, log_scale, rotation: Quat::from_array(rotation), opacity, color, sh }
}

impl Sink for SplatSet {
    fn append(&mut self, count: usize, splat: Splats) {
        let first = self.len();
        self.cores.resize(first + count, Core::default());
        self.harmonics.resize((first + count) * self.sh_stride(), 0.0);
        self.rewrite(first, |index, _, _| splat(index));
    }

    fn keep_verbatim(&mut self, count: usize, dc_and_logit: &dyn Fn(usize) -> [f32; 4]) {
        self.verbatim.extend((0..count).map(dc_and_logit));
    }
}
