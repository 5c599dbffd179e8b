use std::f64::consts::{FRAC_PI_2, PI};
use std::str::FromStr;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, UVec2};

use super::Transform;
use crate::color::Color;
use crate::error::{Error, Result, ensure, error};
use crate::geometry::{Bounds, Shape, ensure_segments};
use crate::particles::ParticleEffect;
use crate::splat::SplatCloud;

/// Names a node. No two nodes in a process ever share one, so a stale id is always an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u64);

/// One thing in a scene.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it draws.
    pub content: Content,
    /// Where it stands within its parent.
    pub transform: Transform,
    /// The node that it moves and hides with.
    pub parent: Option<NodeId>,
    /// Whether it and its descendants are drawn.
    pub visible: bool,
}

/// What a node draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// Nothing: the node only holds others.
    Group,
    /// A lit solid.
    Solid(Solid),
    /// A particle effect.
    Particles(Arc<ParticleEffect>),
    /// A scan.
    Splats(Splats),
}

/// A shape with a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its form and size.
    pub shape: Shape,
    /// Its colour. With alpha below 255 it is see-through.
    pub color: Color,
    /// The segments round its axis, or none to follow the scene's [`Quality`](crate::Quality).
    pub segments: Option<u32>,
}

/// A cloud, turned to stand upright.
#[derive(Clone, Debug)]
pub struct Splats {
    /// The splats, which any number of nodes and views can share.
    pub cloud: Arc<SplatCloud>,
    /// The axis of the cloud that is turned to the node's +y.
    pub up: UpAxis,
    /// Only splats whose centres lie in this box, in the node's coordinates, are drawn.
    pub crop: Option<Bounds>,
}

/// The axis that points up in a file. It parses from `+x`, `-y`, `z` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum UpAxis {
    PositiveX,
    NegativeX,
    /// Leaves the stored coordinates as they are.
    PositiveY,
    /// What nearly all scans have.
    #[default]
    NegativeY,
    PositiveZ,
    NegativeZ,
}

impl Node {
    /// A visible node at the scene's origin.
    pub fn new(content: impl Into<Content>) -> Self {
        Self { content: content.into(), transform: Transform::default(), parent: None, visible: true }
    }

    /// The same node, moved to `position`.
    pub fn at(mut self, position: impl Into<DVec3>) -> Self {
        self.transform.position = position.into();
        self
    }
}

impl Content {
    pub(super) fn validate(&self) -> Result<()> {
        match self {
            Self::Group | Self::Splats(Splats { crop: None, .. }) => Ok(()),
            Self::Splats(Splats { crop: Some(Bounds { min, max }), .. }) => {
                let is_box = min.as_vec3().is_finite() && max.as_vec3().is_finite() && min.cmple(*max).all();
                ensure!(is_box, InvalidArgument, "a crop box must be finite, with its min at or below its max");
                Ok(())
            }
            Self::Particles(effect) => effect.validate(),
            Self::Solid(solid) => {
                solid.shape.validate()?;
                solid.segments.map_or(Ok(()), |segments| ensure_segments("segments", segments))
            }
        }
    }

    /// What a camera should take in, in the node's coordinates.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Group => None,
            Self::Solid(solid) => Some(solid.shape.bounds()),
            Self::Particles(effect) => Some(effect.bounds()),
            Self::Splats(Splats { cloud, up, crop }) => {
                let subject = cloud.subject().transformed(&up.upright());
                let cropped = |crop: Bounds| Bounds {
                    min: subject.min.clamp(crop.min, crop.max),
                    max: subject.max.clamp(crop.min, crop.max),
                };
                Some(crop.map_or(subject, cropped))
            }
        }
    }

    /// Its splats and its particles.
    pub(super) fn load(&self) -> UVec2 {
        match self {
            Self::Splats(splats) => UVec2::new(splats.cloud.count() as u32, 0),
            Self::Particles(effect) => UVec2::new(0, effect.count),
            _ => UVec2::ZERO,
        }
    }
}

impl Solid {
    /// A solid whose segments follow the scene's quality.
    pub fn new(shape: Shape, color: Color) -> Self {
        Self { shape, color, segments: None }
    }
}

impl Splats {
    /// The whole cloud.
    pub fn new(cloud: impl Into<Arc<SplatCloud>>, up: UpAxis) -> Self {
        Self { cloud: cloud.into(), up, crop: None }
    }

    /// The crop box in the cloud's own coordinates.
    pub(crate) fn stored_crop(&self) -> Option<Bounds> {
        let to_stored = self.up.upright().inverse();
        self.crop.and_then(|crop| Bounds::around([crop.min, crop.max].map(|corner| to_stored.transform_point3(corner))))
    }
}

impl From<Solid> for Content {
    fn from(solid: Solid) -> Self {
        Self::Solid(solid)
    }
}

impl From<ParticleEffect> for Content {
    fn from(effect: ParticleEffect) -> Self {
        Self::Particles(Arc::new(effect))
    }
}

impl From<Splats> for Content {
    fn from(splats: Splats) -> Self {
        Self::Splats(splats)
    }
}

impl UpAxis {
    /// The rotation that takes this axis to +y.
    pub(crate) fn upright(self) -> DAffine3 {
        let rotation = match self {
            Self::PositiveX => DMat3::from_rotation_z(FRAC_PI_2),
            Self::NegativeX => DMat3::from_rotation_z(-FRAC_PI_2),
            Self::PositiveY => DMat3::IDENTITY,
            Self::NegativeY => DMat3::from_rotation_z(PI),
            Self::PositiveZ => DMat3::from_rotation_x(-FRAC_PI_2),
            Self::NegativeZ => DMat3::from_rotation_x(FRAC_PI_2),
        };
        // Exactly a swap of axes, so that a box stays a box.
        DAffine3::from_mat3(DMat3::from_cols_array(&rotation.to_cols_array().map(f64::round)))
    }
}

impl FromStr for UpAxis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "+x" | "x" => Self::PositiveX,
            "-x" => Self::NegativeX,
            "+y" | "y" => Self::PositiveY,
            "-y" => Self::NegativeY,
            "+z" | "z" => Self::PositiveZ,
            "-z" => Self::NegativeZ,
            _ => return Err(error!(InvalidArgument, "up must be +x, -x, +y, -y, +z or -z, not {text:?}")),
        })
    }
}
