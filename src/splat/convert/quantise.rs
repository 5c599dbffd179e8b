//! Chooses how precisely each splat is stored.

use glam::{Mat3, Quat, Vec3};

use super::scan::Scan;
use super::sphere;
use super::survey::Survey;
use crate::error::{Error, Result, ensure, error};
use crate::splat::formats::spz::{Grid, Steps};
use crate::splat::{Gaussian, subject};

/// The grid has at least this many steps to the subject's radius, and to a typical splat's longest axis.
const STEPS_PER_RADIUS: f64 = 4096.0;
const STEPS_PER_SPLAT: f64 = 8.0;
/// What other writers use, so that their files lose nothing here. Only a scan in units far smaller than metres has less.
const USUAL_STEP: f64 = 1.0 / 4096.0;
const MOST_STEPS_PER_RADIUS: f64 = 262_144.0;
/// A scan that lies so far out that it would have fewer is refused.
const LEAST_STEPS_PER_SPLAT: f64 = 2.0;

/// Of the longest axis of a typical splat.
fn typical_log_size(scan: &Scan) -> f64 {
    let sample = scan.kept.iter().step_by(scan.kept.len().div_ceil(4096));
    subject::quantile(sample.map(|&index| scan.set.get(index as usize).log_scale.max_element().into()), 0.5)
        .unwrap_or_default()
}

fn too_far(scan: &Scan, format: &str) -> Error {
    let [x, y, z] = (-scan.subject.center()).to_array();
    error!(
        LimitExceeded,
        "it lies too far from the origin for {format} to keep its detail; move it by {x:.0},{y:.0},{z:.0}"
    )
}

pub(super) fn ensure_floats_suffice(scan: &Scan) -> Result<()> {
    let allowed = typical_log_size(scan).exp() / STEPS_PER_SPLAT;
    let positions = scan.kept.iter().map(|&index| scan.set.position(index as usize));
    let blurred = positions.filter(|position| position.distance(position.as_vec3().as_dvec3()) > allowed).count();
    if blurred > scan.kept.len() / 10 { Err(too_far(scan, "PLY")) } else { Ok(()) }
}

/// The grid that suits the subject. It does not stretch to take in far outliers.
fn grid_for(scan: &Scan) -> Result<Grid> {
    let log_size = typical_log_size(scan);
    ensure!(
        Grid::LOG_SCALES.contains(&(log_size as f32)),
        LimitExceeded,
        "its splats are about {:.1e} wide, which SPZ cannot store; scale it, or write a PLY",
        log_size.exp()
    );
    let (size, radius) = (log_size.exp(), sphere::radius(scan.subject));
    let farthest = scan.subject.min.abs().max(scan.subject.max.abs()).max_element();
    let mut grids =
        (0..=24).map(|fraction_bits| Grid { fraction_bits }).filter(|grid| grid.reach() >= farthest + radius);
    let step =
        (radius / STEPS_PER_RADIUS).min(size / STEPS_PER_SPLAT).min(USUAL_STEP.max(radius / MOST_STEPS_PER_RADIUS));
    let is_fine = |grid: &Grid| grid.step() <= step;
    let grid =
        grids.clone().find(is_fine).or(grids.next_back().filter(|grid| grid.step() <= size / LEAST_STEPS_PER_SPLAT));
    grid.ok_or_else(|| too_far(scan, "SPZ"))
}

/// With no bias, a splat that would be stored more coarsely than this is dropped.
const LAST_TIER: f32 = 1.0;

pub(super) const HARMONICS: usize = 0;
pub(super) const PRUNING: usize = 1;
const POSITIONS: usize = 2;

/// How far an SPZ departs from standard precision. Steps grow as the root of a splat's score falls, which spends bytes where they
/// lower the error most.
#[derive(Clone, Copy, Default)]
pub(super) struct Coarsening {
    /// One more doubles every step.
    pub dial: f32,
    /// Added to it for [`HARMONICS`], [`PRUNING`] and [`POSITIONS`].
    pub biases: [f32; 3],
}

pub(super) struct Quantiser<'a> {
    scan: &'a Scan,
    pub grid: Grid,
    coarsening: Option<(&'a Survey, Coarsening)>,
}

impl Coarsening {
    /// How many of the ranking are worth their bytes.
    pub fn worth_keeping(self, survey: &Survey) -> usize {
        let last_tier = LAST_TIER - self.biases[PRUNING] / 2.0;
        survey.ranking[..survey.seen].partition_point(|&index| self.tier(survey, index as usize) < last_tier)
    }

    /// How often a splat's steps are doubled.
    fn tier(self, survey: &Survey, index: usize) -> f32 {
        self.dial + 0.5 * (survey.typical_score / survey.scores[index]).log2()
    }
}

impl<'a> Quantiser<'a> {
    pub fn new(scan: &'a Scan, coarsening: Option<(&'a Survey, Coarsening)>) -> Result<Self> {
        Ok(Self { scan, grid: grid_for(scan)?, coarsening })
    }

    /// Splats of one tier are stored together, since they then compress better.
    pub fn tier(&self, index: usize) -> i8 {
        self.coarsening.map_or(0, |(survey, coarsening)| coarsening.tier(survey, index).round().clamp(-6.0, 8.0) as i8)
    }

    pub fn prepare(&self, index: usize) -> (Gaussian, Steps) {
        let splat = self.within_reach(self.scan.set.get(index));
        let Some((_, Coarsening { biases, .. })) = self.coarsening else {
            return (splat, Steps::STANDARD);
        };
        let tier = f32::from(self.tier(index));
        let step = |doublings: f32, most: f32| (doublings + tier).exp2().clamp(1.0, most);
        let steps = Steps {
            position: step(2.0 + biases[POSITIONS], 256.0),
            alpha: step(4.0, 64.0),
            color: step(3.0, 32.0),
            scale: step(2.0, 16.0),
            rotation: step(6.0, 128.0),
            harmonics: [4.0, 5.0].map(|doublings| step(doublings + biases[HARMONICS], 512.0)),
        };
        (with_least_rotation(splat), steps)
    }

    /// A splat beyond the grid comes nearer and shrinks to match, so that it looks the same from the subject.
    fn within_reach(&self, splat: Gaussian) -> Gaussian {
        let (center, reach) = (self.scan.subject.center(), self.grid.reach());
        if splat.position.abs().max_element() <= reach {
            return splat;
        }
        let offset = splat.position - center;
        let share = ((reach - center * offset.signum()) / offset.abs()).min_element();
        Gaussian { position: center + offset * share, log_scale: splat.log_scale + share.ln() as f32, ..splat }
    }
}

/// The same ellipsoid, with its axes named so that it is turned least. Of the 24 namings, a file then uses one.
fn with_least_rotation(splat: Gaussian) -> Gaussian {
    let axes = Mat3::from_quat(splat.unit_rotation());
    let closeness = |order: &[usize; 3]| (0..3).map(|slot| axes.col(order[slot])[slot].abs()).sum::<f32>();
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = orders.into_iter().max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or(orders[0]);
    let [x, y] = [0, 1].map(|slot| axes.col(order[slot]) * axes.col(order[slot])[slot].signum());
    let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)));
    Gaussian { rotation, log_scale: Vec3::from(order.map(|axis| splat.log_scale[axis])), ..splat }
}
