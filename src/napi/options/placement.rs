use glam::{DQuat, EulerRot};
use napi_derive_ohos::napi;

use crate::error::{Result, error};
use crate::napi::arguments::{node_id, set};
use crate::napi::numbers::Numbers;
use crate::scene::Node;

/// Where a node stands. What is left out keeps its value, or for a new node takes the default.
#[napi(object, object_to_js = false)]
#[derive(Default)]
pub struct Placement {
    /// x, y and z within the parent. The default is the origin.
    pub position: Option<Numbers>,
    /// Three angles in degrees, about the parent's x, then y, then z; or a quaternion's x, y, z and w.
    pub rotation: Option<Numbers>,
    /// The factors along x, y and z. The default is 1 for each.
    pub scale: Option<Numbers>,
    /// The id of the node that this one moves and hides with, or 0 for none.
    pub parent: Option<f64>,
    /// Whether the node and its descendants are drawn. The default is true.
    pub visible: Option<bool>,
}

impl Placement {
    pub fn apply_to(self, node: &mut Node) -> Result<()> {
        set(&mut node.transform.position, self.position, |values| values.vector("position"))?;
        set(&mut node.transform.scale, self.scale, |values| values.vector("scale"))?;
        set(&mut node.transform.rotation, self.rotation, |values| match values.0[..] {
            [x, y, z] => Ok(DQuat::from_euler(EulerRot::XYZEx, x.to_radians(), y.to_radians(), z.to_radians())),
            [x, y, z, w] => Ok(DQuat::from_xyzw(x, y, z, w)),
            _ => Err(error!(InvalidArgument, "rotation must have 3 or 4 numbers, not {}", values.0.len())),
        })?;
        set(&mut node.parent, self.parent, |id| (id != 0.0).then(|| node_id(id)).transpose())?;
        set(&mut node.visible, self.visible, Ok)
    }

    pub fn place(self, content: impl Into<crate::Content>) -> Result<Node> {
        let mut node = Node::new(content);
        self.apply_to(&mut node)?;
        Ok(node)
    }
}
