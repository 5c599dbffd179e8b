//! Keeps an order up to date on worker threads while the render thread draws with the last one.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use fearless_simd::Level;

use super::depth_sort::Scratch;
use super::{SortRequest, Sorted};
use crate::error::{Result, catch_panic};
use crate::jobs::Urgency;

/// Differences this small are rounding in the camera's arithmetic.
const SAME_VIEW: f32 = 1e-6;

/// The memory that travels to the workers and back.
#[derive(Default)]
struct Work {
    request: SortRequest,
    scratch: Scratch,
    sorted: Sorted,
}

type Finished = (Work, Result<Duration>);

#[derive(Default)]
pub(crate) struct SortProgress {
    pub is_new: bool,
    pub has_new_blocks: bool,
    /// Whether the order is the one that was wanted.
    pub is_final: bool,
}

pub(crate) struct Sorter {
    /// Absent while a sort runs.
    idle: Option<Work>,
    /// The newest finished order, and what it was made for.
    sorted: Sorted,
    delivered: SortRequest,
    last_duration: Duration,
    sender: Sender<Finished>,
    receiver: Receiver<Finished>,
}

impl Sorter {
    pub fn new() -> Self {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let (sorted, delivered, last_duration) = Default::default();
        Self { idle: Some(Work::default()), sorted, delivered, last_duration, sender, receiver }
    }

    /// The wall time of the last sort.
    pub fn last_duration(&self) -> Duration {
        self.last_duration
    }

    pub fn sorted(&self) -> &Sorted {
        &self.sorted
    }

    /// The memory that the workers have is taken to be like that at hand.
    pub fn bytes(&self) -> usize {
        2 * self.sorted.bytes()
            + self.idle.as_ref().map_or(4 * self.sorted.order.len(), |work| work.scratch.radix.bytes())
    }

    /// Takes over a finished order, and starts a sort if the newest is not the one `wanted`.
    ///
    /// It waits only while that order is more than `tolerance` radians off, and only then ignores `may_start`.
    pub fn update(&mut self, wanted: &SortRequest, tolerance: f32, may_start: bool) -> Result<SortProgress> {
        let mut progress = SortProgress::default();
        let mut finished = self.receiver.try_recv().ok();
        loop {
            if let Some((work, duration)) = finished {
                let work = self.idle.insert(work);
                self.last_duration = duration?;
                std::mem::swap(&mut self.sorted, &mut work.sorted);
                progress.is_new = true;
                progress.has_new_blocks |= self.sorted.blocks != work.sorted.blocks;
                self.delivered.copy_from(&work.request);
            }
            let distance = wanted.distance_to(&self.delivered);
            if distance <= SAME_VIEW {
                // A sort for a view that has since been left is collected, and corrected, by a later frame.
                return Ok(SortProgress { is_final: true, ..progress });
            }
            if may_start || distance > tolerance {
                self.start(wanted)?;
            }
            if distance <= tolerance {
                return Ok(progress);
            }
            finished = self.receiver.recv().ok();
        }
    }

    /// Does nothing if a sort is running already.
    fn start(&mut self, wanted: &SortRequest) -> Result<()> {
        let pool = Urgency::Frame.pool()?;
        let Some(mut work) = self.idle.take() else { return Ok(()) };
        work.request.copy_from(wanted);
        let (sender, start) = (self.sender.clone(), Instant::now());
        pool.spawn(move || {
            let sorted = catch_panic(|| work.request.sort(Level::new(), &mut work.scratch, &mut work.sorted));
            // Fails only if the view has closed meanwhile.
            _ = sender.send((work, sorted.map(|()| start.elapsed())));
        });
        Ok(())
    }
}
