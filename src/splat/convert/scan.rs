//! The input of a conversion, and how near an output comes to it.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::sphere::Ring;
use crate::error::{Result, try_zeroed};
use crate::geometry::Bounds;
use crate::jobs::Job;
use crate::splat::raster::Raster;
use crate::splat::set::SplatSet;
use crate::splat::subject;

const COMPARED_VIEWS: usize = 8;
/// A scan is enclosed if this share of its splats never adds that much to a pixel from outside, yet shows from inside.
const ENCLOSED_SHARE: f32 = 0.05;
const HIDDEN_PEAK: f32 = 0.01;

type Picture = Vec<[u8; 3]>;

pub(super) struct Scan {
    pub set: SplatSet,
    /// Those that are valid and within the crop, in the file's order. Never empty.
    pub kept: Vec<u32>,
    pub subject: Bounds,
    pub framing: Ring,
    pub close: Ring,
    pictures: OnceLock<Vec<Vec<Picture>>>,
}

impl Scan {
    pub fn new(set: SplatSet, kept: Vec<u32>) -> Self {
        let position = |place: usize| set.position(kept[place] as usize);
        let sample = subject::sample(kept.len(), position);
        let subject = subject::bounds(&sample, (0..kept.len()).map(position)).expect("there is a valid splat");
        let (framing, close) = (Ring::framing(subject), Ring::close(subject, &sample));
        Self { subject, framing, close, set, kept, pictures: OnceLock::new() }
    }

    /// Whether much of it lies within walls or a sky of its own, and so is seen only from close in.
    pub fn is_enclosed(&self, job: &Job) -> Result<bool> {
        Ok(self.reference(job)?.len() > 1)
    }

    /// Of the splats `chosen` of `other`, over all views of a ring together. The worse ring counts.
    pub fn psnr(&self, other: &SplatSet, chosen: &[u32], sh_degree: u32, job: &Job) -> Result<f64> {
        let (reference, mut raster, mut worst) = (self.reference(job)?, Raster::new(other, chosen)?, 0f64);
        for (index, (ring, pictures)) in [self.framing, self.close].into_iter().zip(reference).enumerate() {
            let mut mean_square = 0.0;
            for (view, (camera, expected)) in ring.cameras(COMPARED_VIEWS).zip(pictures).enumerate() {
                job.advance_to((index * COMPARED_VIEWS + view) as f32 / (reference.len() * COMPARED_VIEWS) as f32)?;
                let actual = raster.picture(&camera, sh_degree, job)?;
                let pairs = actual.as_flattened().par_iter().zip(expected.as_flattened());
                let squares: u64 = pairs.map(|(&a, &b)| u64::from(a.abs_diff(b)).pow(2)).sum();
                mean_square += squares as f64 / (3 * actual.len() * COMPARED_VIEWS) as f64;
            }
            worst = worst.max(mean_square);
        }
        Ok(10.0 * (255.0 * 255.0 / worst).log10())
    }

    /// The pictures from the framing distance, and for an enclosed scan those from close in.
    fn reference(&self, job: &Job) -> Result<&[Vec<Picture>]> {
        if let Some(pictures) = self.pictures.get() {
            return Ok(pictures);
        }
        let mut raster = Raster::new(&self.set, &self.kept)?;
        let mut peaks = |ring: Ring| -> Result<_> {
            let mut peaks = try_zeroed::<f32>(self.kept.len())?;
            for camera in ring.cameras(COMPARED_VIEWS) {
                raster.weigh(&camera, job, |place, _, showing| peaks[place] = peaks[place].max(showing.peak))?;
            }
            Ok(peaks)
        };
        let outside = peaks(self.framing)?;
        let is_hidden = |place: &usize| outside[*place] < HIDDEN_PEAK;
        let is_much = |count: usize| count as f32 > ENCLOSED_SHARE * outside.len() as f32;
        let mut rings = vec![self.framing];
        if is_much((0..outside.len()).filter(is_hidden).count()) {
            let inside = peaks(self.close)?;
            let shown = (0..outside.len()).filter(is_hidden).filter(|&place| inside[place] > 10.0 * HIDDEN_PEAK);
            rings.extend(is_much(shown.count()).then_some(self.close));
        }
        let draw = |ring: Ring| {
            ring.cameras(COMPARED_VIEWS).map(|camera| raster.picture(&camera, self.set.sh_degree, job)).collect()
        };
        let pictures = rings.into_iter().map(draw).collect::<Result<_>>()?;
        Ok(self.pictures.get_or_init(|| pictures))
    }
}
