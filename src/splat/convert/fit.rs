//! Finds the recipe that gives the best picture within a size.
//!
//! A recipe has one dial that sets its size. The dial is set roughly, then the other settings are tried step by step
//! at that size, and then the dial is set finely.

use super::output::{Output, Recipe};
use super::quantise::{Coarsening, HARMONICS, PRUNING};
use super::scan::Scan;
use super::survey::Survey;
use crate::error::Result;
use crate::jobs::Job;
use crate::splat::SplatFormat;
use crate::splat::formats::spz::Effort;

/// The range of the dial: from the finest steps that the format has, to one splat left.
const FINEST: f32 = -12.0;
const COARSEST: f32 = 40.0;
const LEAST_TURN: f32 = 0.01;
/// About how the logarithm of the size changes with the dial.
const USUAL_SLOPE: f32 = -0.2;
/// Thorough packing is about this much smaller than quick.
const THOROUGH_SHARE: f32 = 0.9;
/// How far under its target an output may stay, as a share of it.
const ROUGH_SLACK: f32 = 0.06;
const FINE_SLACK: f32 = 0.02;
/// About what is gained as the logarithm of the size rises by one. It only evens out that slack.
const DB_FOR_SIZE: f64 = 14.0;
const LEAST_GAIN_DB: f64 = 0.1;
const MAX_BIAS: f32 = 3.0;
const NO_PRUNING: f32 = -16.0;
const MAX_TRIES: usize = 24;

struct Search<'a, 's> {
    scan: &'a Scan,
    survey: &'s Survey,
    /// What the user's own options allow.
    most: Recipe,
}

/// Also returns the PSNR. It gives nothing if not even one splat fits.
pub(super) fn best_within<'a>(
    target: u64,
    most: Recipe,
    scan: &'a Scan,
    survey: &Survey,
    job: &Job,
) -> Result<Option<(Output<'a>, f64)>> {
    let search = Search { scan, survey, most };
    if most.format == SplatFormat::Spz { search.spz(target, job) } else { search.ply(target, job) }
}

impl<'a> Search<'a, '_> {
    /// The only choice is between more splats and more harmonics.
    fn ply(&self, target: u64, job: &Job) -> Result<Option<(Output<'a>, f64)>> {
        let mut best: Option<(Output, f64)> = None;
        for sh_degree in 0..=self.most.sh_degree {
            let count =
                crate::splat::formats::ply::count_within(&self.scan.set, sh_degree, target).min(self.most.count);
            if count > 0 {
                let output = Recipe { count, sh_degree, ..self.most }.make(self.scan, Some(self.survey), job)?;
                let psnr = output.psnr(&job.part(sh_degree as f32 / 4.0..(sh_degree + 1) as f32 / 4.0))?;
                best = best.filter(|best| best.1 > psnr).or(Some((output, psnr)));
            }
        }
        Ok(best)
    }

    fn spz(&self, target: u64, job: &Job) -> Result<Option<(Output<'a>, f64)>> {
        let rough_target = (target as f32 / THOROUGH_SHARE) as u64;
        let Some(rough) =
            self.set_dial(Coarsening::default(), Effort::Quick, rough_target, ROUGH_SLACK, &job.part(0.0..0.1))?
        else {
            return Ok(None);
        };
        let coarsening = self.balance(rough, rough_target, &job.part(0.1..0.45))?;
        let Some(output) = self.set_dial(coarsening, Effort::Thorough, target, FINE_SLACK, &job.part(0.45..0.95))?
        else {
            return Ok(None);
        };
        let psnr = output.psnr(&job.part(0.95..1.0))?;
        Ok(Some((output, psnr)))
    }

    fn make(&self, coarsening: Coarsening, effort: Effort, job: &Job) -> Result<Output<'a>> {
        let count = coarsening.worth_keeping(self.survey).clamp(1, self.most.count);
        Recipe { count, coarsening: Some(coarsening), effort, ..self.most }.make(self.scan, Some(self.survey), job)
    }

    /// The largest output found within `target`, which is usually within `slack` of it.
    fn set_dial(
        &self,
        mut coarsening: Coarsening,
        effort: Effort,
        target: u64,
        slack: f32,
        job: &Job,
    ) -> Result<Option<Output<'a>>> {
        let (mut best, mut too_fine, mut fits) = (None, FINEST, COARSEST);
        let mut previous: Option<(f32, f32)> = None;
        for attempt in 1..=MAX_TRIES {
            let output = self.make(coarsening, effort, job)?;
            job.advance_to(1.0 - 0.6f32.powi(attempt as i32))?;
            let (dial, excess) = (coarsening.dial, (output.bytes() as f32 / target as f32).ln());
            if output.bytes() <= target {
                (fits, best) = (dial, Some(output));
            } else {
                too_fine = dial;
            }
            if best.is_some() && (fits - too_fine < LEAST_TURN || (fits == dial && excess > -slack)) {
                break;
            }
            // The secant through the last two tries, or halving if that leads nowhere.
            let slope =
                previous.replace((dial, excess)).map_or(USUAL_SLOPE, |last| (excess - last.1) / (dial - last.0));
            let guess = dial - (excess + slack / 2.0) / slope;
            let is_sound = too_fine < guess && guess < fits && attempt < MAX_TRIES / 3;
            coarsening.dial = match is_sound {
                true => guess,
                // Nothing has been too large yet, so perhaps nothing is.
                false if too_fine == FINEST => FINEST + LEAST_TURN / 2.0,
                false => too_fine.midpoint(fits),
            };
        }
        Ok(best)
    }

    /// Shifts bytes between harmonics, positions and the number of splats, for as long as the picture gains.
    fn balance(&self, start: Output<'a>, target: u64, job: &Job) -> Result<Coarsening> {
        let silent = job.part(0.0..0.0);
        let worth = |output: &Output| -> Result<f64> {
            Ok(output.psnr(&silent)? + DB_FOR_SIZE * (target as f64 / output.bytes() as f64).ln())
        };
        let mut best = start.recipe.coarsening.unwrap_or_default();
        if best.dial < FINEST + LEAST_TURN {
            return Ok(best);
        }
        let mut best_worth = worth(&start)?;
        // Returns whether it has gained.
        let mut try_bias = |best: &mut Coarsening, bias: usize, change: f32| -> Result<bool> {
            let mut candidate = Coarsening { dial: best.dial - 0.3 * change.signum(), ..*best };
            candidate.biases[bias] += change;
            let Some(output) = self.set_dial(candidate, Effort::Quick, target, ROUGH_SLACK, &silent)? else {
                return Ok(false);
            };
            let worth = worth(&output)?;
            let has_gained = worth > best_worth + LEAST_GAIN_DB;
            if has_gained {
                (*best, best_worth) = (output.recipe.coarsening.unwrap_or(candidate), worth);
            }
            Ok(has_gained)
        };
        // On a surface of one layer every dropped splat is a hole, and small steps would not find the way out.
        try_bias(&mut best, PRUNING, NO_PRUNING)?;
        let biases = best.biases.len();
        for bias in (0..biases).filter(|&bias| bias != HARMONICS || self.most.sh_degree > 0) {
            job.advance_to(bias as f32 / biases as f32)?;
            for direction in [1.0, -1.0] {
                // Having gained one way, it has no need to try the other.
                while (0.0..MAX_BIAS).contains(&(best.biases[bias] * direction))
                    && try_bias(&mut best, bias, direction)?
                {}
            }
        }
        Ok(best)
    }
}
