//! Triangle meshes, and the solids that generate them.

mod bounds;
mod form;
mod lathe;
mod mesh;
mod ray;
mod shape;

pub use bounds::Bounds;
pub(crate) use form::Form;
pub use mesh::{Mesh, Vertex};
pub(crate) use ray::Ray;
pub(crate) use shape::ensure_segments;
pub use shape::{MAX_SEGMENTS, Quality, Shape};
