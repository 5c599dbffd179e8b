//! Surfaces made by turning a profile about the y axis.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Mesh, Vertex};

/// A point of a profile, as (distance from the axis, height), and the surface's normal there.
#[derive(Clone, Copy)]
pub(super) struct ProfilePoint {
    pub position: Vec2,
    pub normal: Vec2,
}

/// A full turn in equal steps, starting towards +z.
#[derive(Clone, Copy)]
pub(super) struct Lathe {
    pub steps: u32,
}

impl Lathe {
    /// `point` turned by `step` steps. The last step gives the very same bits as the first, which closes the seam.
    fn turn(self, point: Vec2, step: f32) -> Vec3 {
        let (sin, cos) = (TAU * (step / self.steps as f32).fract()).sin_cos();
        vec3(point.x * sin, point.y, point.x * cos)
    }

    /// Adds the smooth surface of a profile that runs upwards with the outside to its right.
    pub fn add_smooth(self, mesh: &mut Mesh, profile: &[ProfilePoint]) {
        let first = mesh.vertices.len() as u32;
        let is_on_axis = |row: usize| profile[row].position.x == 0.0;
        for (row, point) in profile.iter().enumerate() {
            // A tip has one vertex for each triangle that meets there, half a step along.
            let (columns, offset) = if is_on_axis(row) { (self.steps - 1, 0.5) } else { (self.steps, 0.0) };
            mesh.vertices.extend((0..=self.steps).map(|column| {
                let step = column.min(columns) as f32 + offset;
                Vertex {
                    position: self.turn(point.position, step),
                    normal: self.turn(point.normal, step),
                    uv: vec2(step / self.steps as f32, row as f32 / (profile.len() - 1) as f32),
                }
            }));
        }
        for row in 0..profile.len() - 1 {
            for column in 0..self.steps {
                let below = first + row as u32 * (self.steps + 1) + column;
                let above = below + self.steps + 1;
                match (is_on_axis(row), is_on_axis(row + 1)) {
                    (true, _) => mesh.triangles.push([below, above + 1, above]),
                    (_, true) => mesh.triangles.push([below, below + 1, above]),
                    _ => mesh.triangles.extend([[below, below + 1, above], [below + 1, above + 1, above]]),
                }
            }
        }
    }

    /// Adds one flat face for each step, from `bottom`, which is off the axis, up to `top`.
    pub fn add_facets(self, mesh: &mut Mesh, bottom: Vec2, top: Vec2) {
        for step in (0..self.steps).map(|step| step as f32) {
            let corner = |point, step, v| (self.turn(point, step), vec2(step / self.steps as f32, v));
            let mut corners = vec![corner(bottom, step, 0.0), corner(bottom, step + 1.0, 0.0)];
            if top.x == 0.0 {
                corners.push(corner(top, step + 0.5, 1.0));
            } else {
                corners.extend([corner(top, step + 1.0, 1.0), corner(top, step, 1.0)]);
            }
            let normal = (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).normalize();
            mesh.add_face(normal, corners);
        }
    }

    /// Adds the flat lid bounded by `rim`: facing up above the origin, and down below it.
    pub fn add_cap(self, mesh: &mut Mesh, rim: Vec2) {
        if rim.x == 0.0 {
            return;
        }
        let facing = rim.y.signum();
        let corners = (0..self.steps).map(|step| {
            let position = self.turn(rim, if facing > 0.0 { step } else { self.steps - step } as f32);
            (position, vec2(position.x, -facing * position.z) / (2.0 * rim.x) + 0.5)
        });
        mesh.add_face(Vec3::Y * facing, corners);
    }
}
