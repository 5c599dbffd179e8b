//! Gaussian splats: the packed model, file formats and depth sorting.

mod builder;
mod cloud;
mod depth_sort;
mod formats;
mod gaussian;
mod lanes;
mod lens;
mod levels;
mod packed;
mod radix;
mod ray;
mod sorted;
mod sorter;
mod subject;
mod tiles;

pub use cloud::{MAX_SPLATS, SplatCloud};
pub(crate) use depth_sort::{SortRequest, SortedCloud};
pub use formats::{MAX_FILE_BYTES, SplatFile, SplatFormat, SplatSource};
pub use gaussian::Gaussian;
pub(crate) use lens::Lens;
pub(crate) use levels::Chosen;
pub(crate) use sorted::{ID_ALIGNMENT, Sorted};
pub(crate) use sorter::Sorter;
pub(crate) use tiles::{CloudOnScreen, TILE_SIDE, TileLists};
