use glam::Vec3;

use super::radix::{MAX_KEY, RadixSort, split_into_runs};
use crate::error::Result;
use crate::geometry::Bounds;

/// The indices of `items` along a Morton curve through `within`, with those at NaN last.
pub(super) fn spatial_order<T: Sync>(
    items: &[T],
    position: impl Fn(&T) -> Vec3 + Sync,
    within: Bounds,
) -> Result<Vec<u32>> {
    let corner = within.min.as_vec3();
    let cells_per_unit = (256.0 / (within.max - within.min).max_element()) as f32;
    let spread: [u32; 256] = std::array::from_fn(|cell| (0..8).map(|bit| (cell as u32 >> bit & 1) << (3 * bit)).sum());
    let key = |position: Vec3| {
        let [x, y, z] = ((position - corner) * cells_per_unit).to_array().map(|cell| spread[cell as u8 as usize]);
        if position.is_nan() { MAX_KEY } else { (x | y << 1 | z << 2).min(MAX_KEY - 1) }
    };
    let runs: Vec<_> = split_into_runs(items, 1, 0).collect();
    let mut order = Vec::new();
    RadixSort::default().sort(&runs, &mut order, |run, keys| {
        keys.iter_mut().zip(run.source).for_each(|(slot, item)| *slot = key(position(item)));
    })?;
    Ok(order)
}
