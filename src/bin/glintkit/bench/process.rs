//! What the whole process has used, the driver's threads included.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

pub fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The proportional set size.
pub fn memory_mib() -> Option<f64> {
    let totals = std::fs::read_to_string("/proc/self/smaps_rollup").ok()?;
    let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
