use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::error::{Result, ensure};

/// Cancels a piece of slow work and hears of its progress. Clones control the same work.
#[derive(Clone)]
pub struct Job {
    shared: Arc<Inner>,
    /// The stretch of the whole work's progress that this stands for.
    span: Range<f32>,
}

impl Default for Job {
    fn default() -> Self {
        Self { shared: Arc::default(), span: 0.0..1.0 }
    }
}

#[derive(Default)]
struct Inner {
    cancelled: Arc<AtomicBool>,
    reported_percent: AtomicU32,
    on_progress: Option<Box<dyn Fn(f32) + Send + Sync>>,
}

impl Job {
    /// A job that reports the fraction done, on a worker thread, at most once for each whole percent.
    pub fn with_progress(on_progress: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self::default().sharing_cancellation(on_progress)
    }

    /// A job with progress of its own, which is cancelled together with this one.
    pub(crate) fn sharing_cancellation(&self, on_progress: impl Fn(f32) + Send + Sync + 'static) -> Self {
        let cancelled = self.shared.cancelled.clone();
        Self {
            shared: Arc::new(Inner { cancelled, on_progress: Some(Box::new(on_progress)), ..Inner::default() }),
            span: 0.0..1.0,
        }
    }

    /// Makes the work end soon with [`ErrorCode::Cancelled`](crate::ErrorCode::Cancelled).
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn ensure_wanted(&self) -> Result<()> {
        ensure!(!self.shared.cancelled.load(Ordering::Relaxed), Cancelled, "the work was cancelled");
        Ok(())
    }

    /// Reports progress, and fails if the job has been cancelled.
    pub(crate) fn advance_to(&self, done: f32) -> Result<()> {
        self.ensure_wanted().map(|()| self.report(done))
    }

    /// For a step that goes from 0 to 1 while this goes through `span`.
    pub(crate) fn part(&self, span: Range<f32>) -> Self {
        Self { shared: self.shared.clone(), span: self.of_whole(span.start)..self.of_whole(span.end) }
    }

    fn of_whole(&self, done: f32) -> f32 {
        self.span.start + (self.span.end - self.span.start) * done
    }

    /// Reports progress even if it is too late to cancel.
    pub(crate) fn report(&self, done: f32) {
        let done = self.of_whole(done);
        let percent = (done * 100.0) as u32;
        if let Some(on_progress) = &self.shared.on_progress
            && self.shared.reported_percent.fetch_max(percent, Ordering::Relaxed) < percent
        {
            on_progress(done);
        }
    }
}
