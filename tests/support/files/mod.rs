//! Writes and reads splat files from their specifications.

pub mod gltf;
pub mod ply;
pub mod sog;
pub mod spz;

use glintkit::Gaussian;
use glintkit::glam::{Quat, Vec3, Vec4};

const SH_CONSTANT: f32 = 0.282_094_8;

fn dc(splat: &Gaussian) -> Vec3 {
    (splat.color - 0.5) / SH_CONSTANT
}

fn coefficients(sh_degree: usize) -> usize {
    sh_degree * (sh_degree + 2)
}

/// The place of the largest part, and the others with that one made positive.
fn smallest_three(parts: [f32; 4]) -> (usize, Vec3) {
    let parts = Vec4::from(parts).normalize();
    let largest = parts.abs().max_position();
    let mut rest = (parts * parts[largest].signum()).to_array().to_vec();
    rest.remove(largest);
    (largest, Vec3::from_slice(&rest))
}

fn wxyz(rotation: Quat) -> [f32; 4] {
    [rotation.w, rotation.x, rotation.y, rotation.z]
}

fn byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}

pub fn dot_splat(splats: &[Gaussian]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for splat in splats {
        let floats = [splat.position.as_vec3().to_array(), splat.log_scale.exp().to_array()];
        bytes.extend(floats.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(splat.color.extend(splat.opacity).to_array().map(byte));
        bytes.extend(wxyz(splat.rotation.normalize()).map(|part| byte(0.5 + 0.5 * part)));
    }
    bytes
}
