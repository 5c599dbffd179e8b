//! The solids' meshes against the formulas of geometry.

use std::collections::HashMap;
use std::f64::consts::PI;

use glintkit::glam::{DAffine3, DQuat, DVec3, dvec3};
use glintkit::{ErrorCode, Mesh, Quality, Shape};

/// With the true volume and area.
fn round_solids() -> [(Shape, f64, f64); 6] {
    let frustum = |a: f64, b: f64, h: f64| {
        let shape = Shape::Frustum { bottom_radius: a as f32, top_radius: b as f32, height: h as f32 };
        (shape, PI * h * (a * a + a * b + b * b) / 3.0, PI * (a * a + b * b + (a + b) * h.hypot(a - b)))
    };
    [
        (Shape::Sphere { radius: 1.5 }, 4.0 / 3.0 * PI * 3.375, 4.0 * PI * 2.25),
        (Shape::Cylinder { radius: 2.0, height: 3.0 }, 12.0 * PI, 20.0 * PI),
        (Shape::Cone { radius: 3.0, height: 4.0 }, 12.0 * PI, 24.0 * PI),
        frustum(2.0, 0.5, 2.0),
        frustum(0.0, 1.0, 0.25),
        (Shape::Torus { radius: 2.0, tube_radius: 0.5 }, PI * PI, 4.0 * PI * PI),
    ]
}

fn flat_solids() -> Vec<(Shape, f64, f64)> {
    let mut solids = vec![(Shape::Cube { side: 3.0 }, 27.0, 54.0)];
    for sides in [3, 4, 7, 100] {
        let (n, radius, height) = (f64::from(sides), 2.0, 3.0);
        let (edge, apothem) = (4.0 * (PI / n).sin(), 2.0 * (PI / n).cos());
        let base = n * edge * apothem / 2.0;
        solids.push((Shape::Prism { sides, radius, height }, 3.0 * base, 2.0 * base + 3.0 * n * edge));
        solids.push((Shape::Pyramid { sides, radius, height }, base, base + n * edge * apothem.hypot(3.0) / 2.0));
    }
    solids
}

fn all_meshes() -> impl Iterator<Item = (Shape, Mesh)> {
    let shapes = round_solids().into_iter().chain(flat_solids()).map(|(shape, ..)| shape);
    shapes.flat_map(|shape| [3, 4, 7, 64].map(|segments| (shape, shape.mesh(segments).unwrap())))
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize].position.into()))
}

/// The volume is signed: it is positive only if the faces are wound outward.
fn relative_errors(mesh: &Mesh, volume: f64, area: f64) -> [f64; 2] {
    let enclosed: f64 = corners(mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    let covered: f64 = corners(mesh).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
    [(enclosed / volume - 1.0).abs(), (covered / area - 1.0).abs()]
}

#[test]
fn round_solids_converge_to_their_formulas_quadratically() {
    for (shape, volume, area) in round_solids() {
        let errors =
            [32, 64, 128, 256, 1024].map(|segments| relative_errors(&shape.mesh(segments).unwrap(), volume, area));
        for (coarse, fine) in errors[..4].windows(2).flat_map(|pair| pair[0].into_iter().zip(pair[1])) {
            assert!((coarse / fine - 4.0).abs() < 0.1, "{shape:?}: {errors:?}");
        }
        assert!(errors[4].iter().all(|&error| error < 4e-5), "{shape:?}: {errors:?}");
    }
}

#[test]
fn flat_solids_have_their_exact_volume_and_area() {
    for (shape, volume, area) in flat_solids() {
        let errors = relative_errors(&shape.mesh(64).unwrap(), volume, area);
        assert!(errors.iter().all(|&error| error < 1e-6), "{shape:?}: {errors:?}");
    }
}

#[test]
fn every_edge_is_run_once_in_each_direction() {
    for (shape, mesh) in all_meshes() {
        let key = |point: DVec3| (point + 0.0).to_array().map(f64::to_bits);
        let mut edges = HashMap::new();
        for [a, b, c] in corners(&mesh) {
            assert!((b - a).cross(c - a).length() > 1e-6, "{shape:?} has an empty triangle");
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((key(from), key(to))).or_insert(0) += 1;
            }
        }
        let is_paired = |(&(from, to), &count)| count == 1 && edges.get(&(to, from)) == Some(&1);
        assert!(edges.iter().all(is_paired), "{shape:?} is not closed");
    }
}

#[test]
fn normals_are_those_of_the_true_surface_with_hard_edges() {
    for (shape, mesh) in all_meshes() {
        for (triangle, [a, b, c]) in mesh.triangles.iter().zip(corners(&mesh)) {
            let face = (b - a).cross(c - a).normalize();
            for vertex in triangle.map(|index| mesh.vertices[index as usize]) {
                let point = vertex.position.as_dvec3();
                // On the axis, a slope's normal depends on the way there.
                let outward = point.with_y(0.0).normalize_or((a + b + c).with_y(0.0).normalize_or_zero());
                let slope =
                    |narrowing: f32, height: f32| (outward + DVec3::Y * f64::from(narrowing / height)).normalize();
                let expected = match shape {
                    Shape::Sphere { .. } => point.normalize(),
                    Shape::Torus { radius, .. } => (point - outward * f64::from(radius)).normalize(),
                    _ if a.y == b.y && b.y == c.y => face,
                    Shape::Cylinder { .. } => outward,
                    Shape::Cone { radius, height } => slope(radius, height),
                    Shape::Frustum { bottom_radius, top_radius, height } => slope(bottom_radius - top_radius, height),
                    _ => face,
                };
                assert!(
                    vertex.normal.as_dvec3().distance(expected) < 1e-4,
                    "{shape:?}: {vertex:?} should have {expected}"
                );
            }
        }
    }
}

#[test]
fn textures_are_neither_mirrored_nor_wrapped_backwards_at_the_seam() {
    for (shape, mesh) in all_meshes() {
        for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize].uv)) {
            assert!([a, b, c].iter().all(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0), "{shape:?}");
            assert!((b - a).perp_dot(c - a) > 0.0, "{shape:?}: {a} {b} {c}");
        }
    }
}

#[test]
fn a_mirrored_and_stretched_copy_still_faces_outward() {
    let transform =
        DAffine3::from_scale_rotation_translation(dvec3(-2.0, 0.5, 3.0), DQuat::from_rotation_x(1.0), DVec3::ONE);
    let mut mesh = Mesh::default();
    mesh.append(&Shape::Cube { side: 1.0 }.mesh(3).unwrap(), &transform);
    assert!(relative_errors(&mesh, 3.0, 17.0).iter().all(|&error| error < 1e-6));
}

#[test]
fn the_default_quality_has_64_segments_and_1024_is_the_limit() {
    assert_eq!(
        [Quality::Low, Quality::Medium, Quality::default(), Quality::Ultra].map(Quality::segments),
        [16, 32, 64, 128]
    );
    let sphere = Shape::Sphere { radius: 1.0 };
    assert_eq!(sphere.mesh(64).unwrap().triangles.len(), 2 * 64 * 31);
    assert_eq!(sphere.mesh(1025).unwrap_err().code(), ErrorCode::LimitExceeded);
}
