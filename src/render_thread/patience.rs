//! Bounds how long one thread waits for render threads, however many views it closes in a row.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    /// How long this thread had lately been waiting when its last wait ended, and when that was.
    static DEBT: Cell<Option<(Duration, Instant)>> = const { Cell::new(None) };
}

/// Runs `wait` with what is left of `patience`. Waiting uses it up, and time spent otherwise restores it.
pub(super) fn within<T>(patience: Duration, wait: impl FnOnce(Duration) -> T) -> T {
    let start = Instant::now();
    // The key is gone if a thread-local's destructor drops a view.
    let earlier = DEBT.try_with(Cell::get).ok().flatten();
    let debt = earlier.map_or(Duration::ZERO, |(debt, since)| debt.saturating_sub(start - since));
    let result = wait(patience.saturating_sub(debt));
    let end = Instant::now();
    _ = DEBT.try_with(|cell| cell.set(Some((patience.min(debt + (end - start)), end))));
    result
}
