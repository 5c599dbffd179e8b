use std::sync::Arc;

use glam::UVec2;

use crate::error::{Result, ensure};
use crate::gl::{DataTexture, Gl};
use crate::splat::SplatCloud;

/// Bounds the copy that turns each splat's harmonics into one layer for each group.
const ROWS_PER_WRITE: u32 = 16;

/// A cloud on the GPU, or on its way there.
pub(super) struct ResidentCloud {
    pub cloud: Arc<SplatCloud>,
    pub splats: DataTexture,
    pub harmonics: Option<DataTexture>,
    width: u32,
    uploaded_rows: u32,
}

impl ResidentCloud {
    pub fn new(gl: &Gl, cloud: Arc<SplatCloud>, width: u32) -> Result<Self> {
        let size = UVec2::new(width, (cloud.centers.len() as u32).div_ceil(width));
        ensure!(size.y <= gl.capabilities().max_side, LimitExceeded, "{cloud:?} is more than this GPU's textures hold");
        let groups = cloud.sh_groups() as u32;
        Ok(Self {
            splats: DataTexture::new(gl, 4, size, 2)?,
            harmonics: (groups > 0).then(|| DataTexture::new(gl, 3, size, groups)).transpose()?,
            cloud,
            width,
            uploaded_rows: 0,
        })
    }

    pub fn holds(&self, cloud: &Arc<SplatCloud>) -> bool {
        Arc::ptr_eq(&self.cloud, cloud)
    }

    fn rows(&self) -> u32 {
        self.splats.rows()
    }

    pub fn is_complete(&self) -> bool {
        self.uploaded_rows >= self.rows()
    }

    /// Uploads until it is complete or `budget_bytes` is spent, and returns the bytes uploaded.
    pub fn upload_some(&mut self, budget_bytes: usize) -> usize {
        let groups = self.cloud.sh_groups();
        let (mut layer, mut uploaded) = (Vec::new(), 0);
        while uploaded < budget_bytes && !self.is_complete() {
            let row = self.uploaded_rows;
            let start = (row * self.width) as usize;
            let end = self.cloud.centers.len().min(start + (ROWS_PER_WRITE * self.width) as usize);
            let (centers, bodies) = (&self.cloud.centers[start..end], &self.cloud.bodies[start..end]);
            let harmonics = &self.cloud.harmonics[start * groups..end * groups];
            self.splats.write(0, row, centers);
            self.splats.write(1, row, bodies);
            if let Some(texture) = &self.harmonics {
                for group in 0..groups {
                    layer.clear();
                    layer.extend(harmonics.chunks_exact(groups).map(|splat| splat[group]));
                    texture.write(group as u32, row, &layer);
                }
            }
            self.uploaded_rows += ROWS_PER_WRITE;
            uploaded += size_of_val(centers) + size_of_val(bodies) + size_of_val(harmonics);
        }
        uploaded
    }
}
