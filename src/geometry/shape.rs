use glam::{DAffine3, DVec3, Vec3, vec3};

use super::form::Ratio;
use super::{Bounds, Form, Mesh};
use crate::error::{Result, ensure, ensure_not_negative, ensure_positive};

/// The most segments round a solid, and the most sides of a prism or pyramid.
pub const MAX_SEGMENTS: u32 = 1024;

/// How finely round solids are divided, unless they say so themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// 16 segments.
    Low,
    /// 32 segments.
    Medium,
    /// 64 segments.
    #[default]
    High,
    /// 128 segments.
    Ultra,
}

impl Quality {
    /// The number of segments round the axis.
    pub fn segments(self) -> u32 {
        16 << self as u32
    }
}

/// A solid with its axis along y and the middle of its height at the origin.
///
/// The radius of a prism or pyramid reaches its corners, one of which points towards +z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names are the textbook's")]
pub enum Shape {
    Cube { side: f32 },
    Sphere { radius: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Frustum { bottom_radius: f32, top_radius: f32, height: f32 },
    Prism { sides: u32, radius: f32, height: f32 },
    Pyramid { sides: u32, radius: f32, height: f32 },
    Torus { radius: f32, tube_radius: f32 },
}

impl Shape {
    /// The closed surface, with `segments` round the axis where it is round.
    pub fn mesh(self, segments: u32) -> Result<Mesh> {
        self.validate()?;
        ensure_segments("segments", segments)?;
        let (form, size) = self.form(segments);
        let mut mesh = Mesh::default();
        mesh.append(&form.mesh(), &DAffine3::from_scale(size));
        Ok(mesh)
    }

    pub(crate) fn validate(self) -> Result<()> {
        match self {
            Self::Cube { side } => ensure_positive("side", side),
            Self::Sphere { radius } => ensure_positive("radius", radius),
            Self::Cylinder { radius, height } | Self::Cone { radius, height } => {
                ensure_positive("radius", radius)?;
                ensure_positive("height", height)
            }
            Self::Frustum { bottom_radius, top_radius, height } => {
                ensure_not_negative("the bottom radius", bottom_radius)?;
                ensure_not_negative("the top radius", top_radius)?;
                ensure_positive("the larger radius", bottom_radius.max(top_radius))?;
                ensure_positive("height", height)
            }
            Self::Prism { sides, radius, height } | Self::Pyramid { sides, radius, height } => {
                ensure_segments("sides", sides)?;
                Self::Cylinder { radius, height }.validate()
            }
            Self::Torus { radius, tube_radius } => {
                ensure_positive("radius", radius)?;
                ensure_positive("the tube radius", tube_radius)?;
                ensure!(
                    tube_radius < radius,
                    InvalidArgument,
                    "the tube radius, {tube_radius}, must be less than the radius, {radius}"
                );
                Ok(())
            }
        }
    }

    /// The shared form of this solid, and the scale that gives it its size.
    pub(crate) fn form(self, segments: u32) -> (Form, DVec3) {
        let round = |bottom: f32, top: f32, height| {
            let radius = bottom.max(top);
            let [bottom, top] = [bottom, top].map(|end| Ratio::new(end / radius));
            (Form::RoundTaper { segments, bottom, top }, vec3(radius, height, radius))
        };
        let flat = |sides, top, radius, height| {
            (Form::FlatTaper { sides, top: Ratio::new(top) }, vec3(radius, height, radius))
        };
        let (form, size) = match self {
            Self::Cube { side } => (Form::Cube, Vec3::splat(side)),
            Self::Sphere { radius } => (Form::Sphere { segments }, Vec3::splat(radius)),
            Self::Cylinder { radius, height } => round(radius, radius, height),
            Self::Cone { radius, height } => round(radius, 0.0, height),
            Self::Frustum { bottom_radius, top_radius, height } => round(bottom_radius, top_radius, height),
            Self::Prism { sides, radius, height } => flat(sides, 1.0, radius, height),
            Self::Pyramid { sides, radius, height } => flat(sides, 0.0, radius, height),
            Self::Torus { radius, tube_radius } => {
                (Form::Torus { segments, tube: Ratio::new(tube_radius / radius) }, Vec3::splat(radius))
            }
        };
        (form, size.into())
    }

    pub(crate) fn bounds(self) -> Bounds {
        let (radius, height) = match self {
            Self::Cube { side } => (side / 2.0, side),
            Self::Sphere { radius } => (radius, 2.0 * radius),
            Self::Cylinder { radius, height }
            | Self::Cone { radius, height }
            | Self::Prism { radius, height, .. }
            | Self::Pyramid { radius, height, .. } => (radius, height),
            Self::Frustum { bottom_radius, top_radius, height } => (bottom_radius.max(top_radius), height),
            Self::Torus { radius, tube_radius } => (radius + tube_radius, 2.0 * tube_radius),
        };
        Bounds::centered(vec3(radius, height / 2.0, radius).into())
    }
}

pub(crate) fn ensure_segments(name: &str, count: u32) -> Result<()> {
    ensure!(count >= 3, InvalidArgument, "{name} must be at least 3, not {count}");
    ensure!(count <= MAX_SEGMENTS, LimitExceeded, "{name} must be at most {MAX_SEGMENTS}, not {count}");
    Ok(())
}
