//! A stable, parallel radix sort on 24-bit keys.
//!
//! The input is cut into runs that fit a core's cache. Each run is bucketed by the high 12 bits of its keys, and then
//! each bucket is gathered from all runs and counted into place by the low 12. No two tasks write the same memory.

use rayon::prelude::*;

use crate::error::{Result, try_resize};

pub(super) const MAX_KEY: u32 = (1 << 24) - 1;

const DIGIT_BITS: u32 = 12;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Short enough for a place in a run to fit 16 bits.
const RUN_LENGTH: usize = 1 << 15;
/// Below this size, comparing is cheaper than clearing and summing a counter for every digit.
const SMALL_BUCKET: usize = 192;

/// Items with consecutive ids, and whatever their keys are made from.
pub(super) struct Run<Source> {
    pub source: Source,
    first_id: u32,
    length: usize,
}

impl<Source> Run<Source> {
    pub fn map<Other>(self, change: impl FnOnce(Source) -> Other) -> Run<Other> {
        Run { source: change(self.source), first_id: self.first_id, length: self.length }
    }
}

/// Cuts `items` into runs. Each item stands for `ids_each` ids, which count up from `first_id`.
pub(super) fn split_into_runs<T>(items: &[T], ids_each: usize, first_id: u32) -> impl Iterator<Item = Run<&[T]>> {
    let run = move |(source, first_id): (_, _)| Run { source, first_id, length: <[T]>::len(source) * ids_each };
    items.chunks(RUN_LENGTH / ids_each).zip((first_id..).step_by(RUN_LENGTH)).map(run)
}

/// The sort's working memory, kept from one sort to the next.
#[derive(Default)]
pub(super) struct RadixSort {
    runs: Vec<BucketedRun>,
}

#[derive(Default)]
struct BucketedRun {
    first_id: u32,
    /// The key's low digit above the item's place in the run, grouped by the high digit.
    entries: Vec<u32>,
    /// Where each high digit's entries end.
    ends: Vec<u16>,
}

impl RadixSort {
    /// Fills `order` with the ids of all items, by rising key. `fill_keys` writes the keys of one run.
    pub fn sort<Source: Sync>(
        &mut self,
        runs: &[Run<Source>],
        order: &mut Vec<u32>,
        fill_keys: impl Fn(&Run<Source>, &mut [u32]) + Sync,
    ) -> Result<()> {
        self.runs.resize_with(runs.len(), BucketedRun::default);
        self.runs.par_iter_mut().zip(runs).try_for_each(|(bucketed, run)| {
            let keys = &mut [0; RUN_LENGTH][..run.length];
            fill_keys(run, keys);
            bucketed.fill(run.first_id, keys)
        })?;

        let mut ends = [0; DIGITS];
        for run in &self.runs {
            ends.iter_mut().zip(&run.ends).for_each(|(total, &end)| *total += u32::from(end));
        }
        try_resize(order, ends[DIGITS - 1] as usize)?;
        self.finish_buckets(0, &ends, 0, order);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.runs.iter().map(|run| 4 * run.entries.capacity() + 2 * run.ends.capacity()).sum()
    }

    /// Sorts the buckets from digit `first` on, which end at `ends`, into `output`, which starts at `offset`.
    fn finish_buckets(&self, first: usize, ends: &[u32], offset: u32, output: &mut [u32]) {
        if output.len() > RUN_LENGTH && ends.len() > 1 {
            let half = ends.partition_point(|&end| end - offset < output.len() as u32 / 2).clamp(1, ends.len() - 1);
            let (low, high) = output.split_at_mut((ends[half - 1] - offset) as usize);
            rayon::join(
                || self.finish_buckets(first, &ends[..half], offset, low),
                || self.finish_buckets(first + half, &ends[half..], ends[half - 1], high),
            );
            return;
        }
        let mut start = 0;
        for (digit, end) in (first..).zip(ends.iter().map(|end| (end - offset) as usize)) {
            match end - start {
                0 => {}
                1..SMALL_BUCKET => self.compare_into(digit, &mut output[start..end]),
                _ => self.count_into(digit, &mut output[start..end]),
            }
            start = end;
        }
    }

    /// Visits a bucket's items in the order of the input, as (low digit, id).
    #[inline(always)]
    fn for_each_in_bucket(&self, digit: usize, mut visit: impl FnMut(usize, u32)) {
        for run in &self.runs {
            let start = digit.checked_sub(1).map_or(0, |previous| run.ends[previous]);
            for entry in &run.entries[start.into()..run.ends[digit].into()] {
                visit((entry >> 16) as usize % DIGITS, run.first_id + (entry & 0xffff));
            }
        }
    }

    fn compare_into(&self, digit: usize, output: &mut [u32]) {
        let mut items = [0; SMALL_BUCKET];
        let mut count = 0;
        self.for_each_in_bucket(digit, |low, id| {
            items[count] = (low as u64) << 32 | u64::from(id);
            count += 1;
        });
        items[..count].sort_unstable();
        output.iter_mut().zip(items).for_each(|(id, item)| *id = item as u32);
    }

    fn count_into(&self, digit: usize, output: &mut [u32]) {
        let mut next = [0; DIGITS];
        self.for_each_in_bucket(digit, |low, _| next[low] += 1);
        counts_to_starts(&mut next);
        self.for_each_in_bucket(digit, |low, id| {
            output[next[low] as usize] = id;
            next[low] += 1;
        });
    }
}

impl BucketedRun {
    fn fill(&mut self, first_id: u32, keys: &[u32]) -> Result<()> {
        let high_digit = |key: u32| (key >> DIGIT_BITS) as usize % DIGITS;
        let mut next = [0; DIGITS];
        keys.iter().for_each(|&key| next[high_digit(key)] += 1);
        counts_to_starts(&mut next);
        try_resize(&mut self.entries, keys.len())?;
        for (place, &key) in (0..).zip(keys) {
            let slot = &mut next[high_digit(key)];
            self.entries[*slot as usize] = key << 16 | place;
            *slot += 1;
        }
        self.first_id = first_id;
        self.ends.clear();
        self.ends.extend(next.map(|end| end as u16));
        Ok(())
    }
}

pub(super) fn counts_to_starts(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sort = RadixSort::default();
        let mut order = Vec::new();
        for count in [100_000, 0, 1, 191, 192, RUN_LENGTH, RUN_LENGTH + 1] {
            for range in [0..=MAX_KEY, 0..=0, MAX_KEY - 5000..=MAX_KEY, 4000..=300_000] {
                let keys: Vec<u32> = (0..count).map(|_| random.u32(range.clone())).collect();
                let runs: Vec<_> = split_into_runs(&keys, 1, 7).collect();
                sort.sort(&runs, &mut order, |run, out| out.copy_from_slice(run.source)).unwrap();

                let mut expected: Vec<u32> = (7..7 + count as u32).collect();
                expected.sort_by_key(|&id| keys[id as usize - 7]);
                assert!(order == expected, "{count} keys in {range:?}");
            }
        }
    }
}
