use glintkit::glam::{DVec3, Quat, Vec3};
use glintkit::{Gaussian, Node, SplatCloud, Splats, UpAxis};

/// Splats of all shapes and opacities in the cube of side 2 about the origin.
pub fn random_splats(seed: u64, count: usize, sh_degree: usize) -> Vec<Gaussian> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut signed = move || 2.0 * random.f32() - 1.0;
    let splat = |_| Gaussian {
        // Whole 4096ths, which stay exact when the cloud is moved far away.
        position: Vec3::from_array([(); 3].map(|()| (signed() * 4096.0).round() / 4096.0)).into(),
        log_scale: Vec3::from_array([(); 3].map(|()| -3.6 + 1.6 * signed())),
        rotation: Quat::from_array([(); 4].map(|()| signed())),
        opacity: 0.5 + 0.49 * signed(),
        color: Vec3::from_array([(); 3].map(|()| 0.45 + 0.4 * signed())),
        sh: [(); 3].map(|()| {
            std::array::from_fn(|index| if index < sh_degree * (sh_degree + 2) { 0.15 * signed() } else { 0.0 })
        }),
    };
    (0..count).map(splat).collect()
}

/// In its stored coordinates.
pub fn cloud_node(cloud: SplatCloud) -> Node {
    Node::new(Splats::new(cloud, UpAxis::PositiveY))
}

pub fn splat_node(splats: &[Gaussian], sh_degree: u32) -> Node {
    cloud_node(SplatCloud::new(splats, sh_degree).unwrap())
}

/// Like a scan: opaque flat splats that cover a unit sphere, in smooth bands of colour.
pub fn ball_of_splats(count: usize) -> Vec<Gaussian> {
    let splat = |index: usize| {
        let (y, angle) = (1.0 - (2 * index + 1) as f64 / count as f64, index as f64 * 2.399_963_229_728_653);
        let position = DVec3::new(angle.cos(), 0.0, angle.sin()) * (1.0 - y * y).sqrt() + DVec3::Y * y;
        Gaussian {
            position,
            log_scale: (Vec3::new(2.5, 2.5, 0.3) / (count as f32).sqrt()).ln(),
            rotation: Quat::from_rotation_arc(Vec3::Z, position.as_vec3()),
            opacity: 0.9,
            color: position.as_vec3().map(|along| 0.5 + 0.4 * (5.0 * along).sin()),
            ..Gaussian::default()
        }
    };
    (0..count).map(splat).collect()
}
