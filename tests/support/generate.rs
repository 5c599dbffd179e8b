use std::sync::Arc;

use glintkit::glam::{Quat, Vec3};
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
    Node::new(Splats { cloud: Arc::new(cloud), up: UpAxis::PositiveY })
}

pub fn splat_node(splats: &[Gaussian], sh_degree: u32) -> Node {
    cloud_node(SplatCloud::new(splats, sh_degree).unwrap())
}
