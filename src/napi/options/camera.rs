use glam::DVec3;
use napi_derive_ohos::napi;

use crate::error::{Result, ensure};
use crate::napi::arguments::{choice, set};
use crate::napi::numbers::Numbers;
use crate::{Camera, Projection};

/// The kind of picture.
#[napi(object, object_to_js = false)]
#[derive(Default)]
pub struct ProjectionOptions {
    /// The default is perspective.
    #[napi(ts_type = "'perspective' | 'orthographic'")]
    pub projection: Option<String>,
    /// A perspective camera's vertical field of view, in degrees. The default is 50.
    pub fov: Option<f64>,
}

/// A point of view. Coordinates are right-handed.
#[napi(object)]
pub struct CameraOptions {
    /// Where the camera is.
    pub eye: Numbers,
    /// What it looks at, and what a drag turns it about. The default is the origin.
    pub target: Option<Numbers>,
    /// The direction that appears upwards. The default is +y.
    pub up: Option<Numbers>,
    /// The default is perspective.
    #[napi(ts_type = "'perspective' | 'orthographic'")]
    pub projection: Option<String>,
    /// A perspective camera's vertical field of view, in degrees. The default is 50.
    pub fov: Option<f64>,
    /// How much an orthographic camera sees from bottom to top. The default is its distance from the target.
    pub height: Option<f64>,
}

impl ProjectionOptions {
    /// `height` applies if the projection is orthographic.
    pub fn into_projection(self, height: f64) -> Result<Projection> {
        let kinds = [("perspective", false), ("orthographic", true)];
        if self.projection.map_or(Ok(false), |text| choice("projection", &text, &kinds))? {
            ensure!(self.fov.is_none(), InvalidArgument, "an orthographic camera has no fov");
            return Ok(Projection::Orthographic { height });
        }
        Ok(self.fov.map_or_else(Projection::default, |fov_degrees| Projection::Perspective { fov_degrees }))
    }
}

impl CameraOptions {
    pub fn into_camera(self) -> Result<Camera> {
        let Self { eye, target, up, projection, fov, height } = self;
        let mut camera = Camera::looking_at(eye.vector("eye")?, DVec3::ZERO);
        set(&mut camera.target, target, |values| values.vector("target"))?;
        set(&mut camera.up, up, |values| values.vector("up"))?;
        camera.projection =
            ProjectionOptions { projection, fov }.into_projection(height.unwrap_or(camera.distance()))?;
        let is_orthographic = matches!(camera.projection, Projection::Orthographic { .. });
        ensure!(is_orthographic || height.is_none(), InvalidArgument, "only an orthographic camera has a height");
        Ok(camera)
    }
}

impl From<Camera> for CameraOptions {
    fn from(camera: Camera) -> Self {
        let [eye, target, up] = [camera.eye, camera.target, camera.up].map(Numbers::from);
        let (projection, fov, height) = match camera.projection {
            Projection::Perspective { fov_degrees } => ("perspective", Some(fov_degrees), None),
            Projection::Orthographic { height } => ("orthographic", None, Some(height)),
        };
        Self { eye, target: Some(target), up: Some(up), projection: Some(projection.into()), fov, height }
    }
}
