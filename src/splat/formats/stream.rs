//! Carries splats from a reader to a sink, a block at a time, so that no file is held whole.

use std::io::Read;

use rayon::prelude::*;

use crate::error::{Result, ensure, try_zeroed};
use crate::jobs::Job;
use crate::splat::UpAxis;
use crate::splat::sink::{Contents, Sink, Splats, ensure_count};
use crate::splat::warp::Warp;

/// Small enough to stay in cache between reading and packing.
const BLOCK_BYTES: usize = 1 << 20;
/// The rest of the progress is for putting the splats in spatial order.
const DECODING_SHARE: f32 = 0.9;
/// This many splats are read however few bytes hold them.
const HARMLESS_COUNT: u64 = 250_000;

type Decode<'a> = Box<dyn FnOnce(&mut Feed) -> Result<()> + Send + 'a>;
/// Writes the next whole rows.
type Fill<'a> = Box<dyn FnMut(&mut [u8]) -> Result<()> + Send + 'a>;

/// A file whose header has been read.
pub(in crate::splat) struct Opened<'a> {
    pub contents: Contents,
    pub up: UpAxis,
    pub(super) decode: Decode<'a>,
}

pub(super) struct Feed<'a> {
    pub sink: &'a mut dyn Sink,
    pub job: &'a Job,
    /// Applied to each splat on its way.
    pub warp: Option<Warp>,
    done: usize,
    total: usize,
}

/// Supplies the same number of bytes for each splat in turn.
pub(super) struct Column<'a> {
    pub stride: usize,
    pub fill: Fill<'a>,
}

/// The rows of some splats.
pub(super) struct Block {
    /// The index in the file of the first.
    pub first: usize,
    pub count: usize,
    columns: Vec<(usize, Vec<u8>)>,
}

impl<'a> Opened<'a> {
    pub(super) fn new(contents: Contents, decode: impl FnOnce(&mut Feed) -> Result<()> + Send + 'a) -> Self {
        Self { contents, up: UpAxis::NegativeY, decode: Box::new(decode) }
    }

    pub(super) fn pour(self, sink: &mut dyn Sink, job: &Job) -> Result<()> {
        (self.decode)(&mut Feed { sink, job, warp: None, done: 0, total: self.contents.count })
    }
}

impl Feed<'_> {
    pub fn append(&mut self, count: usize, splat: Splats) -> Result<()> {
        match &self.warp {
            Some(warp) => self.sink.append(count, &|index| warp.apply(splat(index))),
            None => self.sink.append(count, splat),
        }
        self.done += count;
        self.job.advance_to(DECODING_SHARE * self.done as f32 / self.total as f32)
    }
}

impl<'a> Column<'a> {
    pub fn new(mut input: impl Read + Send + 'a, stride: usize) -> Self {
        Self { stride, fill: Box::new(move |bytes| Ok(input.read_exact(bytes)?)) }
    }
}

impl Block {
    #[inline(always)]
    pub fn row(&self, column: usize, index: usize) -> &[u8] {
        let (stride, bytes) = &self.columns[column];
        &bytes[index * stride..][..*stride]
    }

    #[inline(always)]
    pub fn get<T: bytemuck::Pod>(&self, column: usize, index: usize) -> T {
        bytemuck::pod_read_unaligned(&self.row(column, index)[..size_of::<T>()])
    }
}

/// Hands `count` rows to `take`. Each block is read, its columns side by side, while the one before is taken.
pub(super) fn in_blocks(
    count: usize,
    columns: &mut [Column],
    mut take: impl FnMut(&Block) -> Result<()> + Send,
) -> Result<()> {
    let row_bytes: usize = columns.iter().map(|column| column.stride).sum();
    let rows = (BLOCK_BYTES / row_bytes.max(1)).clamp(1, count.max(1));
    let block = || -> Result<_> {
        let columns = columns.iter().map(|column| Ok((column.stride, try_zeroed(rows * column.stride)?)));
        Ok(Block { first: 0, count: 0, columns: columns.collect::<Result<_>>()? })
    };
    let (mut ready, mut next) = (block()?, block()?);
    while ready.first < count {
        next.first = ready.first + ready.count;
        next.count = rows.min(count - next.first);
        let fills = columns.par_iter_mut().zip(&mut next.columns).filter(|(column, _)| next.count * column.stride > 0);
        let (filled, taken) = rayon::join(
            || fills.try_for_each(|(column, (stride, bytes))| (column.fill)(&mut bytes[..next.count * *stride])),
            || if ready.count > 0 { take(&ready) } else { Ok(()) },
        );
        taken.and(filled)?;
        std::mem::swap(&mut ready, &mut next);
    }
    Ok(())
}

/// Refuses a count that `bytes` of compressed data cannot hold. Real scans take ten bytes a splat or more.
pub(super) fn ensure_plausible(count: usize, bytes: u64) -> Result<()> {
    ensure_count(count)?;
    ensure!(
        count as u64 <= HARMLESS_COUNT + bytes,
        CorruptFile,
        "it claims {count} splats in {bytes} bytes, so it is cut short, or a compression bomb"
    );
    Ok(())
}
