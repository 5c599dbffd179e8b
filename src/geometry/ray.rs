use glam::{DAffine3, DVec3};

use super::Mesh;

/// The line of sight through one pixel. Distances along it are in multiples of `direction`, so they survive transforms.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
    /// Half the pixel's width at the origin, and how much it grows in a unit of distance.
    pub width: [f64; 2],
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    pub fn width_at(&self, distance: f64) -> f64 {
        self.width[0] + self.width[1] * distance.abs()
    }

    pub fn distance_to_nearest(&self, point: DVec3) -> f64 {
        (point - self.origin).dot(self.direction) / self.direction.length_squared()
    }

    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let scale = transform.matrix3.determinant().abs().cbrt();
        Self {
            origin: transform.transform_point3(self.origin),
            direction: transform.transform_vector3(self.direction),
            width: self.width.map(|width| width * scale),
        }
    }

    /// The distances at which it enters `mesh`.
    pub fn entries<'a>(&'a self, mesh: &'a Mesh) -> impl Iterator<Item = f64> + 'a {
        mesh.triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position.as_dvec3() - self.origin);
            let passes_inside =
                [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.cross(*to).dot(self.direction) <= 0.0);
            let normal = (b - a).cross(c - a);
            (passes_inside && normal.dot(self.direction) < 0.0).then(|| normal.dot(a) / normal.dot(self.direction))
        })
    }
}
