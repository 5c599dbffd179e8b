use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::error::{Result, ensure};

/// Cancels a piece of slow work and hears of its progress. Clones control the same work.
#[derive(Clone, Default)]
pub struct Job(Arc<Inner>);

#[derive(Default)]
struct Inner {
    cancelled: AtomicBool,
    reported_percent: AtomicU32,
    on_progress: Option<Box<dyn Fn(f32) + Send + Sync>>,
}

impl Job {
    /// A job that reports the fraction done, on a worker thread, at most once for each whole percent.
    pub fn with_progress(on_progress: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Inner { on_progress: Some(Box::new(on_progress)), ..Inner::default() }))
    }

    /// Makes the work end soon with [`ErrorCode::Cancelled`](crate::ErrorCode::Cancelled).
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn ensure_wanted(&self) -> Result<()> {
        ensure!(!self.0.cancelled.load(Ordering::Relaxed), Cancelled, "the work was cancelled");
        Ok(())
    }

    /// Reports progress, and fails if the job has been cancelled.
    pub(crate) fn advance_to(&self, done: f32) -> Result<()> {
        self.ensure_wanted()?;
        let percent = (done * 100.0) as u32;
        if let Some(on_progress) = &self.0.on_progress
            && self.0.reported_percent.fetch_max(percent, Ordering::Relaxed) < percent
        {
            on_progress(done);
        }
        Ok(())
    }
}
