//! What is drawn, as plain data: nodes, light and camera.

mod camera;
mod graph;
mod light;
mod node;
mod picking;
mod splat_path;
mod transform;

pub use camera::{Camera, Projection};
pub(crate) use graph::PlacedNode;
pub use graph::Scene;
pub use light::{LightSource, Lighting};
pub use node::{Content, Node, NodeId, Solid, Splats};
pub use picking::Hit;
pub use splat_path::SplatPath;
pub use transform::Transform;
