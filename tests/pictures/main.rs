//! What a view draws, against pictures worked out independently.

#[path = "../support/mod.rs"]
mod support;

mod formats;
mod particles;
mod solids;
mod splats;
