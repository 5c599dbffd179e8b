use glam::{DAffine3, DVec2, DVec3};

use super::{Camera, Content, NodeId, Projection, Scene};
use crate::geometry::Ray;

/// The surface under a point of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The solid or scan that it belongs to.
    pub node: NodeId,
    /// Where it is in the world.
    pub point: DVec3,
}

impl Scene {
    /// What `camera` sees at `pixel`, counted from the top left of a view of `size`: the first solid, or the place in
    /// a scan where half the light has been stopped.
    pub fn pick(&self, camera: &Camera, size: DVec2, pixel: DVec2) -> Option<Hit> {
        let ray = line_of_sight(camera, size, pixel);
        let mut layers = Vec::new();
        for node in self.placed() {
            let local = |inner: DAffine3| ray.transformed(&(node.to_world * inner).inverse());
            match node.content {
                Content::Splats(scan) => {
                    let visit = |distance, alpha| layers.push((distance, alpha, node.id));
                    scan.cloud.trace(&local(scan.up.upright()), scan.stored_crop(), visit);
                }
                Content::Solid(solid) => {
                    let (form, size) = solid.shape.form(solid.segments.unwrap_or(self.quality.segments()));
                    let own = local(DAffine3::IDENTITY);
                    if own.at(own.distance_to_nearest(DVec3::ZERO)).length() <= solid.shape.bounds().radius() {
                        let (ray, mesh) = (local(DAffine3::from_scale(size)), form.mesh());
                        layers.extend(ray.entries(&mesh).map(|distance| (distance, 1.0, node.id)));
                    }
                }
                Content::Group | Content::Particles(_) => {}
            }
        }
        // An orthographic camera also sees what is behind its eye.
        layers.retain(|layer| layer.0 > 0.0 || matches!(camera.projection, Projection::Orthographic { .. }));
        layers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut light = 1.0;
        let (distance, _, node) = layers.into_iter().find(|(_, alpha, _)| {
            light *= 1.0 - alpha;
            light <= 0.5
        })?;
        Some(Hit { node, point: ray.at(distance) })
    }
}

fn line_of_sight(camera: &Camera, size: DVec2, pixel: DVec2) -> Ray {
    let offset = ((pixel - size / 2.0) * DVec2::new(1.0, -1.0)).extend(0.0);
    let in_view = match camera.projection {
        Projection::Perspective { fov_degrees } => {
            let slope = 2.0 * (fov_degrees.to_radians() / 2.0).tan() / size.y;
            Ray { origin: DVec3::ZERO, direction: offset * slope - DVec3::Z, width: [0.0, slope / 2.0] }
        }
        Projection::Orthographic { height } => {
            Ray { origin: offset * height / size.y, direction: DVec3::NEG_Z, width: [height / size.y / 2.0, 0.0] }
        }
    };
    in_view.transformed(&camera.world_to_view().inverse())
}
