//! The formulas of Kerbl et al. 2023, evaluated plainly for every pixel in double precision.

use std::f64::consts::PI;

use glintkit::glam::{DAffine3, DMat2, DMat3, DVec2, DVec3, DVec4, UVec2, dvec2, dvec3};
use glintkit::{Camera, Color, Gaussian, Image, Projection};

const NEAR: f64 = 0.1;

pub struct Layer<'a> {
    pub splats: &'a [Gaussian],
    pub to_world: DAffine3,
    pub is_antialiased: bool,
}

struct Footprint {
    depth: f64,
    center: DVec2,
    covariance: DMat2,
    color: DVec3,
    opacity: f64,
}

pub fn exact(splats: &[Gaussian], camera: &Camera, size: [u32; 2], background: Color) -> Image {
    exact_layers(&[Layer { splats, to_world: DAffine3::IDENTITY, is_antialiased: false }], camera, size, background)
}

pub fn exact_layers(layers: &[Layer], camera: &Camera, size: [u32; 2], background: Color) -> Image {
    let size = UVec2::from(size);
    let all = layers.iter().flat_map(|layer| layer.splats.iter().map(move |splat| (splat, layer)));
    let mut footprints: Vec<_> =
        all.filter_map(|(splat, layer)| project(splat, layer, camera, size.as_dvec2())).collect();
    footprints.sort_by(|a, b| b.depth.total_cmp(&a.depth));

    let background = DVec4::from(background.rgba.map(f64::from)) / 255.0;
    let mut sums = vec![background.with_w(1.0) * background.w; size.element_product() as usize];
    for Footprint { center, covariance, color, opacity, .. } in footprints {
        let reach = 3.4 * dvec2(covariance.x_axis.x, covariance.y_axis.y).sqrt() + 1.0;
        let [low, high] = [center - reach, center + reach].map(|corner| corner.as_uvec2().min(size));
        let inverse = covariance.inverse();
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let offset = dvec2(x.into(), y.into()) + 0.5 - center;
            let alpha = (opacity * (-0.5 * offset.dot(inverse * offset)).exp()).min(0.99);
            if alpha >= 1.0 / 255.0 {
                let sum = &mut sums[(y * size.x + x) as usize];
                *sum = sum.lerp(color.extend(1.0), alpha);
            }
        }
    }
    Image {
        size,
        rgba: sums.iter().flat_map(|sum| sum.to_array()).map(|value| (value * 255.0).round() as u8).collect(),
    }
}

fn project(
    splat: &Gaussian,
    Layer { to_world, is_antialiased, .. }: &Layer,
    camera: &Camera,
    size: DVec2,
) -> Option<Footprint> {
    // Right, down and forward.
    let forward = (camera.target - camera.eye).normalize();
    let right = forward.cross(camera.up).normalize();
    let to_view = DMat3::from_cols(right, forward.cross(right), forward).transpose();
    let world = to_world.transform_point3(splat.position);
    let view = to_view * (world - camera.eye);

    let (center, jacobian_rows, ray) = match camera.projection {
        Projection::Perspective { .. } if view.z <= NEAR => return None,
        Projection::Perspective { fov_degrees } => {
            let focal = size.y / 2.0 / (fov_degrees * PI / 360.0).tan();
            let limit = 1.3 * size / 2.0 / focal;
            let slope = (view.truncate() / view.z).clamp(-limit, limit);
            let rows = [dvec3(1.0, 0.0, -slope.x), dvec3(0.0, 1.0, -slope.y)].map(|row| row * focal / view.z);
            (view.truncate() * focal / view.z, rows, world - camera.eye)
        }
        Projection::Orthographic { height } => {
            (view.truncate() * size.y / height, [DVec3::X, DVec3::Y].map(|row| row * size.y / height), forward)
        }
    };
    let rotation = DMat3::from_quat(splat.rotation.as_dquat().normalize());
    let axes = to_view * to_world.matrix3 * rotation * DMat3::from_diagonal(splat.log_scale.as_dvec3().exp());
    let spatial = axes * axes.transpose();
    let entry = |i: usize, j: usize| jacobian_rows[i].dot(spatial * jacobian_rows[j]) + if i == j { 0.3 } else { 0.0 };

    let basis = harmonics((to_world.matrix3.inverse() * ray).normalize());
    let sheen = splat.sh.map(|channel| channel.iter().zip(&basis).map(|(&weight, y)| f64::from(weight) * y).sum());
    let covariance = DMat2::from_cols_array(&[entry(0, 0), entry(0, 1), entry(1, 0), entry(1, 1)]);
    let unblurred_share = (covariance - DMat2::IDENTITY * 0.3).determinant().max(0.0) / covariance.determinant();
    Some(Footprint {
        depth: view.z,
        center: center + size / 2.0,
        covariance,
        color: (splat.color.as_dvec3() + DVec3::from(sheen)).max(DVec3::ZERO),
        opacity: f64::from(splat.opacity) * if *is_antialiased { unblurred_share.sqrt() } else { 1.0 },
    })
}

/// The real spherical harmonics of degrees 1 to 3, from their definition, with the Condon-Shortley phase.
fn harmonics(direction: DVec3) -> Vec<f64> {
    let factorial = |n: i32| (1..=n).map(f64::from).product::<f64>();
    let azimuth = direction.y.atan2(direction.x);
    let harmonic = |l: i32, m: i32| {
        let order = m.abs();
        let norm = (f64::from(2 * l + 1) / (4.0 * PI) * factorial(l - order) / factorial(l + order)).sqrt();
        let angle = f64::from(order) * azimuth;
        let wave = if m == 0 { 1.0 } else { 2f64.sqrt() * if m > 0 { angle.cos() } else { angle.sin() } };
        norm * legendre(l, order, direction.z) * wave
    };
    (1..=3).flat_map(|l| (-l..=l).map(move |m| harmonic(l, m))).collect()
}

fn legendre(l: i32, m: i32, x: f64) -> f64 {
    match (l, m) {
        (0, 0) => 1.0,
        _ if l < m => 0.0,
        _ if l == m => -f64::from(2 * m - 1) * (1.0 - x * x).max(0.0).sqrt() * legendre(m - 1, m - 1, x),
        _ => {
            (f64::from(2 * l - 1) * x * legendre(l - 1, m, x) - f64::from(l + m - 1) * legendre(l - 2, m, x))
                / f64::from(l - m)
        }
    }
}
