//! The input of a conversion, and how near an output comes to it.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::sphere::{self, FRAMING_DISTANCE};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::jobs::Job;
use crate::splat::raster::{Pinhole, Raster};
use crate::splat::set::SplatSet;
use crate::splat::subject;

const COMPARED_VIEWS: usize = 8;

pub(super) struct Scan {
    pub set: SplatSet,
    /// Those that are valid and within the crop, in the file's order. Never empty.
    pub kept: Vec<u32>,
    pub subject: Bounds,
    pictures: OnceLock<Vec<Vec<[u8; 3]>>>,
}

impl Scan {
    pub fn new(set: SplatSet, kept: Vec<u32>) -> Self {
        let position = |place: usize| set.position(kept[place] as usize);
        let subject = subject::bounds(&subject::sample(kept.len(), position), (0..kept.len()).map(position));
        Self { subject: subject.expect("there is a valid splat"), set, kept, pictures: OnceLock::new() }
    }

    /// Of the splats `chosen` of `other`, over all views together.
    pub fn psnr(&self, other: &SplatSet, chosen: &[u32], sh_degree: u32, job: &Job) -> Result<f64> {
        let expected = match self.pictures.get() {
            Some(pictures) => pictures,
            None => {
                let mut raster = Raster::new(&self.set, &self.kept)?;
                let pictures = self.cameras().map(|camera| raster.picture(&camera, self.set.sh_degree, job));
                let pictures = pictures.collect::<Result<_>>()?;
                self.pictures.get_or_init(|| pictures)
            }
        };
        let (mut raster, mut mean_square) = (Raster::new(other, chosen)?, 0.0);
        for (view, (camera, expected)) in self.cameras().zip(expected).enumerate() {
            job.advance_to(view as f32 / COMPARED_VIEWS as f32)?;
            let actual = raster.picture(&camera, sh_degree, job)?;
            let pairs = actual.as_flattened().par_iter().zip(expected.as_flattened());
            let squares: u64 = pairs.map(|(&a, &b)| u64::from(a.abs_diff(b)).pow(2)).sum();
            mean_square += squares as f64 / (3 * actual.len() * COMPARED_VIEWS) as f64;
        }
        Ok(10.0 * (255.0 * 255.0 / mean_square).log10())
    }

    fn cameras(&self) -> impl Iterator<Item = Pinhole> {
        sphere::directions(COMPARED_VIEWS).map(|forward| sphere::camera(self.subject, forward, FRAMING_DISTANCE))
    }
}
