use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// How one cloud's stored positions fall on the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    pub to_clip: Mat4,
    /// Half the screen, in pixels.
    pub half_size: Vec2,
}

/// The same, prepared for asking about many spheres.
pub(super) struct Frustum {
    /// The four sides, with unit normals that point in.
    sides: [Vec4; 4],
    w_plane: Vec4,
    pixels_per_unit_at_unit_w: f32,
}

impl Lens {
    /// As columns: the gradients of clip x and y, in pixels, and of clip w.
    pub fn gradients(&self) -> Mat3 {
        let row = |index| self.to_clip.row(index).truncate();
        Mat3::from_cols(row(0) * self.half_size.x, row(1) * self.half_size.y, row(3))
    }

    pub(super) fn frustum(&self) -> Frustum {
        let [x, y, w] = [0, 1, 3].map(|index| self.to_clip.row(index));
        let sides = [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length());
        Frustum { sides, w_plane: w, pixels_per_unit_at_unit_w: self.gradients().y_axis.length() }
    }
}

impl Frustum {
    /// Negative inside.
    #[inline(always)]
    pub fn distance_outside(&self, point: Vec3) -> f32 {
        let [a, b, c, d] = self.sides.map(|side| side.dot(point.extend(1.0)));
        -Vec4::new(a, b, c, d).min_element()
    }

    #[inline(always)]
    pub fn pixels_per_unit(&self, point: Vec3) -> f32 {
        self.pixels_per_unit_at_unit_w / self.w_plane.dot(point.extend(1.0)).abs()
    }
}
