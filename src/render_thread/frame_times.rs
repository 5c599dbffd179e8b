use std::time::Duration;

const FRAMES_KEPT: usize = 256;

/// How long the latest frames took the render thread, from their start until they were presented.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameTimes {
    /// The median of the last 256.
    pub median: Duration,
    /// Their 99th percentile.
    pub p99: Duration,
}

pub(super) struct FrameLog {
    pub count: u64,
    times: [Duration; FRAMES_KEPT],
}

impl FrameLog {
    pub fn new() -> Self {
        Self { count: 0, times: [Duration::ZERO; FRAMES_KEPT] }
    }

    pub fn record(&mut self, time: Duration) {
        self.times[self.count as usize % FRAMES_KEPT] = time;
        self.count += 1;
    }

    pub fn summary(&self) -> FrameTimes {
        let mut times = self.times;
        let times = &mut times[..self.count.min(FRAMES_KEPT as u64) as usize];
        times.sort_unstable();
        let percentile = |percent: usize| times.get(times.len() * percent / 100).copied().unwrap_or_default();
        FrameTimes { median: percentile(50), p99: percentile(99) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_frames_count() {
        let mut log = FrameLog::new();
        assert_eq!(log.summary(), FrameTimes::default());
        (1..=1000).rev().for_each(|milliseconds| log.record(Duration::from_millis(milliseconds)));
        assert_eq!(log.summary(), FrameTimes { median: Duration::from_millis(129), p99: Duration::from_millis(254) });
    }
}
