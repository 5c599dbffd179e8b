//! One way of writing a scan, made and ready to be measured or saved.

use std::io::Write;

use super::quantise::{Coarsening, Quantiser};
use super::scan::Scan;
use super::survey::Survey;
use crate::error::{ErrorCode, Result, error};
use crate::jobs::Job;
use crate::splat::formats::{ply, read_into, spz};
use crate::splat::neighbours;
use crate::splat::set::SplatSet;
use crate::splat::sink::Contents;
use crate::splat::{SplatFormat, SplatSource};

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// PLY or SPZ.
    pub format: SplatFormat,
    /// How many splats are kept, by their ranking.
    pub count: usize,
    pub sh_degree: u32,
    /// These two apply only to SPZ.
    pub coarsening: Option<Coarsening>,
    pub effort: spz::Effort,
}

pub(super) struct Output<'a> {
    pub recipe: Recipe,
    scan: &'a Scan,
    chosen: Vec<u32>,
    /// The bytes of an SPZ. A PLY is written straight from the scan.
    packed: Option<SplatSource>,
}

impl Recipe {
    /// `survey` is needed unless all splats are kept at standard precision.
    pub fn make<'a>(self, scan: &'a Scan, survey: Option<&Survey>, job: &Job) -> Result<Output<'a>> {
        let mut chosen = survey.map_or(&scan.kept, |survey| &survey.ranking)[..self.count].to_vec();
        chosen.sort_unstable();
        let mut packed = None;
        if self.format == SplatFormat::Spz {
            let center = scan.subject.center();
            let mut order: Vec<_> =
                chosen.iter().map(|&index| ((scan.set.position(index as usize) - center).as_vec3(), index)).collect();
            neighbours::order(&mut order);
            let quantiser = Quantiser::new(scan, survey.zip(self.coarsening))?;
            order.sort_by_cached_key(|point| quantiser.tier(point.1 as usize));
            let contents =
                Contents { count: self.count, sh_degree: self.sh_degree, is_antialiased: scan.set.is_antialiased };
            let splat = |rank: usize| quantiser.prepare(order[rank].1 as usize);
            packed = Some(SplatSource::Bytes(spz::write(contents, quantiser.grid, self.effort, &splat, job)?));
        }
        Ok(Output { recipe: self, scan, chosen, packed })
    }
}

impl Output<'_> {
    pub fn bytes(&self) -> u64 {
        match &self.packed {
            Some(SplatSource::Bytes(bytes)) => bytes.len() as u64,
            _ => ply::file_bytes(&self.scan.set, self.recipe.count, self.recipe.sh_degree),
        }
    }

    /// Against the scan. An SPZ is read back for it, as a viewer would.
    pub fn psnr(&self, job: &Job) -> Result<f64> {
        let (Scan { set, kept, .. }, Recipe { count, sh_degree, .. }) = (self.scan, self.recipe);
        match &self.packed {
            Some(file) => {
                let (_, _, read) = read_into(file, None, &job.part(0.0..0.0), SplatSet::new, Ok).map_err(|cause| {
                    match cause.code() {
                        ErrorCode::CorruptFile => {
                            error!(LimitExceeded, "the SPZ would not open, so write a PLY: {cause}")
                        }
                        _ => cause,
                    }
                })?;
                self.scan.psnr(&read, &Vec::from_iter(0..count as u32), sh_degree, job)
            }
            None if (count, sh_degree) == (kept.len(), set.sh_degree) => Ok(f64::INFINITY),
            None => self.scan.psnr(set, &self.chosen, sh_degree, job),
        }
    }

    pub fn write(&self, file: &mut dyn Write, job: &Job) -> Result<()> {
        match &self.packed {
            Some(SplatSource::Bytes(bytes)) => Ok(file.write_all(bytes)?),
            _ => ply::write(file, &self.scan.set, &self.chosen, self.recipe.sh_degree, job),
        }
    }
}
