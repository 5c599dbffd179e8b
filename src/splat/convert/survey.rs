//! Finds how much each splat shows, by drawing the scan from all round.

use rayon::prelude::*;

use super::scan::Scan;
use crate::error::{Result, try_zeroed};
use crate::jobs::Job;
use crate::splat::raster::Raster;

const FRAMING_VIEWS: usize = 40;
const CLOSE_VIEWS: usize = 14;
/// A splat that never adds this much to a pixel is not seen.
const LEAST_PEAK: f32 = 0.01;
/// People look at things from the side and from above.
const INTEREST_FROM_BELOW: f32 = 0.25;
/// Faint splats that overlap err together, which their squared weights do not show.
const SUM_SHARE: f32 = 0.1;

pub(super) struct Survey {
    /// Of each splat of the set: about the squared error, in pixels, that a wrong colour of it would cause.
    pub scores: Vec<f32>,
    /// The kept splats, from the one that shows most to the one that shows least.
    pub ranking: Vec<u32>,
    /// How many at the start of that are seen at all.
    pub seen: usize,
    /// The median of their scores.
    pub typical_score: f32,
}

impl Survey {
    pub fn new(scan: &Scan, job: &Job) -> Result<Self> {
        let (mut scores, mut peaks) = (try_zeroed::<f32>(scan.set.len())?, try_zeroed::<f32>(scan.set.len())?);
        let mut raster = Raster::new(&scan.set, &scan.kept)?;
        let cameras: Vec<_> = scan.framing.cameras(FRAMING_VIEWS).chain(scan.close.cameras(CLOSE_VIEWS)).collect();
        let usual_depth = if scan.is_enclosed(job)? { scan.close } else { scan.framing }.distance as f32;
        for (view, camera) in cameras.iter().enumerate() {
            job.advance_to(view as f32 / cameras.len() as f32)?;
            // Up is -y here, so a camera that looks towards that stands below the scan.
            let interest = 1.0 - (1.0 - INTEREST_FROM_BELOW) * (-2.0 * camera.to_view.row(2).y).clamp(0.0, 1.0);
            raster.weigh(camera, job, |place, depth, showing| {
                let index = scan.kept[place] as usize;
                // What happens to lie before a near camera fills its picture, and must not count for that.
                scores[index] +=
                    interest * (showing.squares + SUM_SHARE * showing.sum) * (depth / usual_depth).min(1.0).powi(2);
                peaks[index] = peaks[index].max(showing.peak);
            })?;
        }
        let is_seen = |index: u32| peaks[index as usize] >= LEAST_PEAK;
        let mut ranking = scan.kept.clone();
        ranking.par_sort_unstable_by_key(|&index| {
            std::cmp::Reverse((is_seen(index), scores[index as usize].to_bits(), !index))
        });
        let seen = ranking.partition_point(|&index| is_seen(index));
        Ok(Self { typical_score: scores[ranking[seen / 2] as usize], seen, scores, ranking })
    }
}
