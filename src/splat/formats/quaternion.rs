use glam::Vec3;

/// A unit quaternion's four parts, from the three smallest and the place of the largest, which is positive.
pub(super) fn from_smallest_three(smallest: Vec3, largest_at: usize) -> [f32; 4] {
    let parts = smallest.extend((1.0 - smallest.length_squared()).max(0.0).sqrt()).to_array();
    // A table, since the place is unpredictable.
    [[3, 0, 1, 2], [0, 3, 1, 2], [0, 1, 3, 2], [0, 1, 2, 3]][largest_at].map(|part| parts[part])
}

pub(super) fn from_wxyz([w, x, y, z]: [f32; 4]) -> glam::Quat {
    glam::Quat::from_xyzw(x, y, z, w)
}
