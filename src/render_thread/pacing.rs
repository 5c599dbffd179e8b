//! When frames start, and how much time each one covers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Frame;
use super::monitor::Monitor;
use super::state::Tick;
use crate::platform::{Target, Vsync};

/// For targets with no display.
const TIMER_PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The system can withhold vsync, for example behind a dialog, and frames must still come.
const VSYNC_TIMEOUT: Duration = Duration::from_millis(100);
/// After a stall, animations go on from where they were rather than leap.
const MAX_ELAPSED: Duration = Duration::from_millis(100);

pub(super) struct Pacing {
    vsync: Option<Box<dyn Vsync>>,
    deadline: Instant,
    /// When the last frame started, unless the thread has rested since.
    last_frame: Option<Instant>,
}

impl Pacing {
    pub fn new() -> Self {
        Self { vsync: None, deadline: Instant::now(), last_frame: None }
    }

    /// Takes ticks from the display of `target`, if it has one.
    pub fn follow(&mut self, target: &Target, monitor: &Arc<Monitor>) {
        let monitor = Arc::downgrade(monitor);
        self.vsync = target.vsync(move || {
            let Some(monitor) = monitor.upgrade() else { return };
            monitor.change(|guarded| {
                if guarded.state.tick == Tick::Awaited {
                    guarded.state.tick = Tick::Due;
                }
            });
        });
    }

    pub fn unfollow(&mut self) {
        self.vsync = None;
        self.rest();
    }

    pub fn request_tick(&mut self) {
        let now = Instant::now();
        self.deadline = match &self.vsync {
            Some(vsync) => {
                vsync.request();
                now + VSYNC_TIMEOUT
            }
            None => self.last_frame.unwrap_or(now) + TIMER_PERIOD,
        };
    }

    /// When the requested tick counts as having come.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    pub fn rest(&mut self) {
        self.last_frame = None;
    }

    /// `manual_elapsed` is how far the manual clock has moved, if it is in use.
    pub fn start_frame(&mut self, manual_elapsed: Option<Duration>, must_be_exact: bool) -> Frame {
        let now = Instant::now();
        let interval = self.last_frame.replace(now).map(|last| now - last);
        Frame {
            elapsed: manual_elapsed.unwrap_or(interval.unwrap_or_default().min(MAX_ELAPSED)),
            interval,
            must_be_exact,
        }
    }
}
