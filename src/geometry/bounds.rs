use glam::{BVec3, DAffine3, DVec3};

use crate::error::{Result, ensure};

/// A box with its sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box that reaches `half_size` from the origin along each axis.
    pub fn centered(half_size: DVec3) -> Self {
        Self { min: -half_size, max: half_size }
    }

    /// The smallest box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle of the box.
    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// The distance from the middle to a corner.
    pub fn radius(self) -> f64 {
        self.min.distance(self.max) / 2.0
    }

    /// The distance from `point` to the box, which is zero inside it.
    pub fn distance_to(self, point: DVec3) -> f64 {
        point.distance(point.max(self.min).min(self.max))
    }

    pub(crate) fn validate_as_crop(self) -> Result<()> {
        let is_box = self.min.as_vec3().is_finite() && self.max.as_vec3().is_finite() && self.min.cmple(self.max).all();
        ensure!(is_box, InvalidArgument, "a crop box must be finite, with its min at or below its max");
        Ok(())
    }

    /// The eight corners.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// The smallest box around this one after `transform`.
    pub fn transformed(self, transform: &DAffine3) -> Self {
        let center = transform.transform_point3(self.center());
        let half_size = transform.matrix3.abs() * (self.max - self.min) / 2.0;
        Self { min: center - half_size, max: center + half_size }
    }
}
