//! What a reader hands its splats to: a packed cloud for drawing, or a set at full precision for converting.

use super::{Gaussian, MAX_SPLATS};
use crate::error::{Error, Result, ensure, error};

/// What is known of a file before its splats are read.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub count: usize,
    pub sh_degree: u32,
    pub is_antialiased: bool,
}

/// Gives each of some splats by its index, on any thread.
pub(super) type Splats<'a> = &'a (dyn Fn(usize) -> Gaussian + Sync);

pub(super) trait Sink: Send {
    /// Takes the next `count` splats.
    fn append(&mut self, count: usize, splat: Splats);

    /// Takes the base colours and opacities of the last `count` splats as a PLY file stores them, since working them
    /// out again would round.
    fn keep_verbatim(&mut self, _count: usize, _dc_and_logit: &dyn Fn(usize) -> [f32; 4]) {}
}

pub(super) fn ensure_count(count: usize) -> Result<()> {
    ensure!(count > 0, CorruptFile, "it holds no splats");
    ensure!(count <= MAX_SPLATS, LimitExceeded, "it has {count} splats, and the limit is {MAX_SPLATS}");
    Ok(())
}

pub(super) fn nothing_is_valid() -> Error {
    error!(CorruptFile, "every splat holds a value that is not a number")
}
