//! Whether tiles or quads are faster depends on the GPU. If tiles keep running late, quads get one short trial, and
//! the verdict stands.

use std::time::Duration;

use super::Plan;

const TILE_FRAMES: usize = 12;
const QUAD_FRAMES: usize = 5;
/// Quads must take less than this share of the time.
const CLEARLY_CHEAPER: f32 = 0.75;

#[derive(Default)]
pub(super) struct PathTrial {
    /// Late frames in a row, all at `scale`, and then those of the trial.
    tiles: Vec<Duration>,
    quads: Vec<Duration>,
    scale: f32,
    quads_have_won: Option<bool>,
}

impl PathTrial {
    pub fn wants_quads(&self) -> bool {
        self.quads_have_won.unwrap_or(self.tiles.len() == TILE_FRAMES)
    }

    pub fn has_chosen_quads(&self) -> bool {
        self.quads_have_won == Some(true)
    }

    /// A frame drawn by `plan` took `interval`.
    pub fn learn(&mut self, plan: Plan, interval: Duration, is_late: bool) {
        if self.quads_have_won.is_some() {
            return;
        }
        if std::mem::replace(&mut self.scale, plan.scale) != plan.scale || !(is_late || plan.prefers_quads) {
            (self.tiles, self.quads) = Default::default();
        } else if !plan.prefers_quads {
            self.tiles.push(interval);
        } else if self.wants_quads() {
            self.quads.push(interval);
            let tiles = median(&mut self.tiles);
            // The first frame also compiles shaders. After it, one that is far slower ends the trial early.
            let is_hopeless = self.quads.len() > 1 && interval > 2 * tiles;
            if is_hopeless || self.quads.len() == QUAD_FRAMES {
                self.quads_have_won = Some(!is_hopeless && median(&mut self.quads) < tiles.mul_f32(CLEARLY_CHEAPER));
            }
        }
    }
}

fn median(times: &mut [Duration]) -> Duration {
    *times.select_nth_unstable(times.len() / 2).1
}
