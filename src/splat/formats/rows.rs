//! Streams files that hold one fixed-size row for each splat.

use crate::error::{Result, try_zeroed};
use crate::jobs::Job;
use crate::splat::Gaussian;
use crate::splat::builder::CloudBuilder;

/// Small enough to stay in cache between reading and packing.
const BLOCK_BYTES: usize = 2 << 20;
/// The rest of the progress is for putting the splats in spatial order.
pub(super) const DECODING_SHARE: f32 = 0.9;

pub(super) struct Rows {
    pub count: usize,
    pub row_bytes: usize,
    pub sh_degree: u32,
}

impl Rows {
    /// `fill` supplies the next whole rows, and `decode` turns one into a splat.
    pub fn pack(
        self,
        job: &Job,
        mut fill: impl FnMut(&mut [u8]) -> Result<()>,
        decode: impl Fn(&[u8]) -> Gaussian + Sync,
    ) -> Result<CloudBuilder> {
        let Self { count, row_bytes, sh_degree } = self;
        let mut builder = CloudBuilder::new(count, sh_degree)?;
        let rows_per_block = (BLOCK_BYTES / row_bytes).clamp(1, count);
        let mut block = try_zeroed(rows_per_block * row_bytes)?;
        for first in (0..count).step_by(rows_per_block) {
            let rows = rows_per_block.min(count - first);
            fill(&mut block[..rows * row_bytes])?;
            builder.append(rows, |index| decode(&block[index * row_bytes..][..row_bytes]));
            job.advance_to(DECODING_SHARE * (first + rows) as f32 / count as f32)?;
        }
        Ok(builder)
    }
}
