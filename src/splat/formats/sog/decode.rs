//! Turns the images of a SOG into splats.

use std::f32::consts::{PI, SQRT_2};

use glam::{DVec3, Quat, Vec3};

use super::image::DataImage;
use super::meta::Meta;
use crate::error::{Result, error};
use crate::splat::Gaussian;
use crate::splat::formats::quaternion::{from_smallest_three, from_wxyz};
use crate::splat::formats::stream::Opened;
use crate::splat::gaussian::{MAX_SH_DEGREE, color_from_dc, opacity_from_logit, sh_degree_of};
use crate::splat::sink::Contents;

const PALETTE_ENTRIES_PER_ROW: usize = 64;
/// The alpha of a rotation's pixel is this plus the index of the component left out.
const FIRST_ROTATION_MODE: u8 = 252;
const SPLATS_PER_STEP: usize = 1 << 16;

type RgbTables = [[f32; 256]; 3];

struct Decoder {
    /// Low bytes of positions, their high bytes, scales, rotations, colours, and maybe a palette and its labels.
    images: Vec<DataImage>,
    is_third_version: bool,
    log_position_range: [DVec3; 2],
    log_scales: RgbTables,
    dc: RgbTables,
    opacities: [f32; 256],
    /// The values of the palette's bytes, and how many pixels an entry has.
    harmonics: Option<([f32; 256], usize)>,
}

pub(super) fn open(meta: &Meta, images: Vec<DataImage>) -> Result<Opened<'static>> {
    let (mut harmonics, mut sh_degree) = (None, 0);
    if let Some((sh, DataImage { width, .. })) = meta.sh_n.as_ref().zip(images.get(5)) {
        let coefficients = width / PALETTE_ENTRIES_PER_ROW;
        sh_degree = sh_degree_of(coefficients)
            .filter(|_| width.is_multiple_of(PALETTE_ENTRIES_PER_ROW))
            .ok_or_else(|| error!(CorruptFile, "its palette is {width} wide, which fits no SH degree"))?
            .min(MAX_SH_DEGREE);
        harmonics = Some((sh.table(0)?, coefficients));
    }
    let decoder = Decoder {
        images,
        is_third_version: meta.version == 3,
        log_position_range: [meta.means.mins, meta.means.maxs].map(DVec3::from),
        log_scales: meta.scales.rgb_tables()?,
        dc: meta.sh0.rgb_tables()?,
        opacities: match meta.version {
            1 => meta.sh0.table(3)?.map(opacity_from_logit),
            2 => std::array::from_fn(|byte| byte as f32 / 255.0),
            _ => std::array::from_fn(|byte| (byte as f32 / 204.0).powi(2).min(1.0)),
        },
        harmonics,
    };
    let (count, is_antialiased) = (meta.count(), meta.model.as_deref() == Some("antialiased"));
    Ok(Opened::new(Contents { count, sh_degree, is_antialiased }, move |feed| {
        (0..count).step_by(SPLATS_PER_STEP).try_for_each(|first| {
            feed.append(SPLATS_PER_STEP.min(count - first), &|index| decoder.splat(first + index))
        })
    }))
}

impl Decoder {
    fn splat(&self, index: usize) -> Gaussian {
        let [low, high, scales, rotations, colors] = self.images.first_chunk().expect("five images are always read");
        let bytes = |image: &DataImage| DVec3::from(image.rgb(index).map(f64::from));
        let coded = |image: &DataImage, tables: &RgbTables| {
            let rgb = image.rgb(index);
            Vec3::from(std::array::from_fn(|channel| tables[channel][usize::from(rgb[channel])]))
        };
        let [min, max] = self.log_position_range;
        let log_position = min + (max - min) * (bytes(high) * 256.0 + bytes(low)) / 65535.0;
        Gaussian {
            position: (log_position.abs().exp() - 1.0).copysign(log_position),
            log_scale: coded(scales, &self.log_scales),
            rotation: self.rotation(bytes(rotations).as_vec3(), rotations.alpha(index)),
            opacity: self.opacities[usize::from(colors.alpha(index))],
            color: color_from_dc(coded(colors, &self.dc)),
            sh: self.harmonics(index),
        }
    }

    fn rotation(&self, bytes: Vec3, mode: u8) -> Quat {
        match mode.checked_sub(FIRST_ROTATION_MODE) {
            _ if self.is_third_version => Quat::from_scaled_axis((bytes - 128.0) * (PI / 127.0)),
            Some(largest) => from_wxyz(from_smallest_three((bytes / 255.0 - 0.5) * SQRT_2, largest.into())),
            None => Quat::IDENTITY,
        }
    }

    fn harmonics(&self, splat: usize) -> [[f32; 15]; 3] {
        let mut sh = [[0.0; 15]; 3];
        let (Some((values, coefficients)), [.., palette, labels]) = (&self.harmonics, &self.images[..]) else {
            return sh;
        };
        let [low, middle, high] = labels.rgb(splat);
        let first =
            u32::from_le_bytes([low, middle, if self.is_third_version { high } else { 0 }, 0]) as usize * coefficients;
        for (coefficient, pixel) in (0..15).zip(first..palette.pixel_count().min(first + coefficients)) {
            for (channel, byte) in sh.iter_mut().zip(palette.rgb(pixel)) {
                channel[coefficient] = values[usize::from(byte)];
            }
        }
        sh
    }
}
