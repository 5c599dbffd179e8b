//! What a view draws, against pictures worked out independently.

#[path = "../support/mod.rs"]
mod support;

mod particles;
mod picking;
mod solids;
mod splat_detail;
mod splats;
