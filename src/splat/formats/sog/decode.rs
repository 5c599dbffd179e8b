//! Turns the images of a SOG v2 into splats.

use glam::{DVec3, Quat, Vec3};
use rayon::prelude::*;

use super::image::DataImage;
use super::meta::Meta;
use crate::error::{Result, error};
use crate::jobs::Job;
use crate::splat::Gaussian;
use crate::splat::builder::{CloudBuilder, ensure_count};
use crate::splat::formats::rows::DECODING_SHARE;
use crate::splat::gaussian::{MAX_SH_DEGREE, color_from_dc, sh_degree_of};

const PALETTE_ENTRIES_PER_ROW: usize = 64;
const MAX_PALETTE_PIXELS: usize = 15 << 16;
/// The alpha of a rotation's pixel is this plus the index of the component left out.
const FIRST_ROTATION_MODE: u8 = 252;

/// `read_file` gives the bytes of a named image, and refuses more than the size that it is given.
pub(super) fn decode(
    meta: &Meta,
    job: &Job,
    mut read_file: impl FnMut(&str, u64) -> Result<Vec<u8>>,
) -> Result<CloudBuilder> {
    ensure_count(meta.count)?;
    // Writers pad images to a rectangle, some to a square with sides that are a power of two.
    let per_splat = meta.count..=4 * meta.count + (1 << 16);
    let names = [&meta.means.files[..], &meta.scales.files, &meta.quats.files, &meta.sh0.files];
    let mut wanted: Vec<_> = names.into_iter().flatten().map(|name| (name, per_splat.clone())).collect();
    if let Some([palette, labels]) = meta.sh_n.as_ref().map(|sh| &sh.files) {
        wanted.extend([(palette, 1..=MAX_PALETTE_PIXELS), (labels, per_splat)]);
    }
    let mut files = Vec::new();
    for (name, pixels) in wanted {
        job.ensure_wanted()?;
        let bytes = read_file(name, 5 * *pixels.end() as u64).map_err(|error| error.about(format!("{name:?}")))?;
        files.push((name, bytes, pixels));
    }
    job.advance_to(0.1)?;
    let images = files.into_par_iter().with_max_len(1).map(|(name, bytes, pixels)| {
        job.ensure_wanted()?;
        DataImage::decode(&bytes, pixels).map_err(|error| error.about(format!("{name:?}")))
    });
    let images: Vec<DataImage> = images.collect::<Result<_>>()?;
    job.advance_to(0.6)?;

    let decoder = Decoder::new(meta, &images)?;
    let mut builder = CloudBuilder::new(meta.count, decoder.harmonics.as_ref().map_or(0, |sh| sh.degree))?;
    builder.append(meta.count, |index| decoder.splat(index));
    job.advance_to(DECODING_SHARE)?;
    Ok(builder)
}

struct Decoder<'a> {
    /// Low bytes of positions, their high bytes, scales, rotations and colours.
    images: &'a [DataImage; 5],
    log_position_range: [DVec3; 2],
    log_scales: [f32; 256],
    dc: [f32; 256],
    harmonics: Option<Harmonics<'a>>,
}

struct Harmonics<'a> {
    palette: &'a DataImage,
    labels: &'a DataImage,
    values: [f32; 256],
    coefficients: usize,
    degree: u32,
}

impl<'a> Decoder<'a> {
    fn new(meta: &Meta, images: &'a [DataImage]) -> Result<Self> {
        let (images, sh_images) = images.split_first_chunk().expect("five images are always read");
        let harmonics = match (&meta.sh_n, sh_images) {
            (Some(sh), [palette, labels]) => Some(Harmonics::new(sh.table(), palette, labels)?),
            _ => None,
        };
        let log_position_range = [meta.means.mins, meta.means.maxs].map(DVec3::from);
        Ok(Self { images, log_position_range, log_scales: meta.scales.table(), dc: meta.sh0.table(), harmonics })
    }

    fn splat(&self, index: usize) -> Gaussian {
        let [low, high, scales, rotations, colors] = self.images;
        let bytes = |image: &DataImage| DVec3::from(image.rgb(index).map(f64::from));
        let coded = |image: &DataImage, table: &[f32; 256]| Vec3::from(image.rgb(index).map(|i| table[usize::from(i)]));
        let [min, max] = self.log_position_range;
        let log_position = min + (max - min) * (bytes(high) * 256.0 + bytes(low)) / 65535.0;
        Gaussian {
            position: (log_position.abs().exp() - 1.0).copysign(log_position),
            log_scale: coded(scales, &self.log_scales),
            rotation: rotation(rotations.rgb(index), rotations.alpha(index)),
            opacity: f32::from(colors.alpha(index)) / 255.0,
            color: color_from_dc(coded(colors, &self.dc)),
            sh: self.harmonics.as_ref().map(|harmonics| harmonics.of(index)).unwrap_or_default(),
        }
    }
}

/// From the three smallest of w, x, y and z.
fn rotation(smallest: [u8; 3], mode: u8) -> Quat {
    let [a, b, c] = smallest.map(|byte| (f32::from(byte) / 255.0 - 0.5) * std::f32::consts::SQRT_2);
    let largest = (1.0 - a * a - b * b - c * c).max(0.0).sqrt();
    match mode.wrapping_sub(FIRST_ROTATION_MODE) {
        0 => Quat::from_xyzw(a, b, c, largest),
        1 => Quat::from_xyzw(largest, b, c, a),
        2 => Quat::from_xyzw(b, largest, c, a),
        3 => Quat::from_xyzw(b, c, largest, a),
        _ => Quat::NAN,
    }
}

impl<'a> Harmonics<'a> {
    fn new(values: [f32; 256], palette: &'a DataImage, labels: &'a DataImage) -> Result<Self> {
        let coefficients = palette.width / PALETTE_ENTRIES_PER_ROW;
        let degree = sh_degree_of(coefficients)
            .filter(|&degree| degree <= MAX_SH_DEGREE && palette.width.is_multiple_of(PALETTE_ENTRIES_PER_ROW))
            .ok_or_else(|| error!(CorruptFile, "its palette is {} wide, which fits no SH degree", palette.width))?;
        Ok(Self { palette, labels, values, coefficients, degree })
    }

    fn of(&self, splat: usize) -> [[f32; 15]; 3] {
        let [low, high, _] = self.labels.rgb(splat);
        let first = usize::from(u16::from_le_bytes([low, high])) * self.coefficients;
        if first >= self.palette.pixel_count() {
            return [[f32::NAN; 15]; 3];
        }
        let mut sh = [[0.0; 15]; 3];
        for coefficient in 0..self.coefficients {
            for (channel, byte) in sh.iter_mut().zip(self.palette.rgb(first + coefficient)) {
                channel[coefficient] = self.values[usize::from(byte)];
            }
        }
        sh
    }
}
