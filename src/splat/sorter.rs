//! Keeps an order up to date on worker threads while the render thread draws with the last one.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use fearless_simd::Level;

use super::SortRequest;
use super::radix::RadixSort;
use crate::error::{Result, catch_panic};
use crate::jobs::Urgency;

/// Differences this small are rounding in the camera's arithmetic.
const SAME_VIEW: f32 = 1e-6;

/// The memory that travels to the workers and back.
#[derive(Default)]
struct Work {
    request: SortRequest,
    radix: RadixSort,
    order: Vec<u32>,
}

type Finished = (Work, Result<Duration>);

pub(crate) struct SortProgress {
    pub is_new: bool,
    /// Whether the order is the one that was wanted.
    pub is_final: bool,
}

pub(crate) struct Sorter {
    /// Absent while a sort runs.
    idle: Option<Work>,
    /// The newest finished order, and what it was made for.
    order: Vec<u32>,
    delivered: SortRequest,
    last_duration: Duration,
    sender: Sender<Finished>,
    receiver: Receiver<Finished>,
}

impl Sorter {
    pub fn new() -> Self {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let (order, delivered, last_duration) = Default::default();
        Self { idle: Some(Work::default()), order, delivered, last_duration, sender, receiver }
    }

    /// The wall time of the last sort.
    pub fn last_duration(&self) -> Duration {
        self.last_duration
    }

    /// The ids of the splats, far to near.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Takes over a finished order, and starts a sort if the newest is not the one `wanted`.
    ///
    /// It waits only while that order is more than `tolerance` radians off.
    pub fn update(&mut self, wanted: &SortRequest, tolerance: f32) -> Result<SortProgress> {
        let mut is_new = false;
        let mut finished = self.receiver.try_recv().ok();
        loop {
            if let Some((work, duration)) = finished {
                let work = self.idle.insert(work);
                self.last_duration = duration?;
                std::mem::swap(&mut self.order, &mut work.order);
                is_new = true;
                self.delivered.copy_from(&work.request);
            }
            let distance = wanted.distance_to(&self.delivered);
            if distance <= SAME_VIEW {
                // A sort for a view that has since been left is collected, and corrected, by a later frame.
                return Ok(SortProgress { is_new, is_final: true });
            }
            self.start(wanted)?;
            if distance <= tolerance {
                return Ok(SortProgress { is_new, is_final: false });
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
            let sorted = catch_panic(|| work.request.sort(Level::new(), &mut work.radix, &mut work.order));
            // Fails only if the view has closed meanwhile.
            _ = sender.send((work, sorted.map(|()| start.elapsed())));
        });
        Ok(())
    }
}
