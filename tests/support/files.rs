//! Writes splat files from their specifications.

use std::io::{Cursor, Write};

use glintkit::Gaussian;
use glintkit::glam::{DVec3, Quat, Vec3, Vec4};

const SH_CONSTANT: f32 = 0.282_094_8;

/// RGB, and alpha.
type Pixel = ([u8; 3], u8);

/// The columns of a PLY file.
#[derive(Clone)]
pub struct Ply(pub Vec<(String, Vec<f64>)>);

impl Ply {
    /// With `coefficients` harmonics a channel. Those past degree 3 are nonsense that a reader must skip.
    pub fn new(splats: &[Gaussian], coefficients: usize) -> Self {
        let mut columns = Vec::new();
        let mut add =
            |name: String, value: &dyn Fn(&Gaussian) -> f64| columns.push((name, splats.iter().map(value).collect()));
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            add(name.into(), &|splat| splat.position[axis]);
            add(format!("f_dc_{axis}"), &|splat| ((splat.color[axis] - 0.5) / SH_CONSTANT).into());
            add(format!("scale_{axis}"), &|splat| splat.log_scale[axis].into());
        }
        for index in 0..3 * coefficients {
            let (channel, coefficient) = (index / coefficients, index % coefficients);
            add(format!("f_rest_{index}"), &|splat| {
                splat.sh[channel].get(coefficient).map_or(9.0, |&value| value.into())
            });
        }
        add("opacity".into(), &|splat| (splat.opacity / (1.0 - splat.opacity)).ln().into());
        for index in 0..4 {
            add(format!("rot_{index}"), &|splat| wxyz(splat.rotation)[index].into());
        }
        Self(columns)
    }

    pub fn column(&mut self, name: &str) -> &mut Vec<f64> {
        &mut self.0.iter_mut().find(|column| column.0 == name).unwrap().1
    }

    pub fn header(&self, encoding: &str, scalar: &str) -> String {
        let properties: String = self.0.iter().map(|(name, _)| format!("property {scalar} {name}\n")).collect();
        format!("ply\nformat {encoding} 1.0\nelement vertex {}\n{properties}end_header\n", self.0[0].1.len())
    }

    pub fn body<B: AsRef<[u8]>>(&self, row_end: &str, encode: impl Fn(f64) -> B) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in 0..self.0[0].1.len() {
            self.0.iter().for_each(|(_, values)| bytes.extend(encode(values[row]).as_ref()));
            bytes.extend(row_end.bytes());
        }
        bytes
    }

    pub fn float_body(&self) -> Vec<u8> {
        self.body("", |value| (value as f32).to_le_bytes())
    }

    pub fn standard(&self) -> Vec<u8> {
        [self.header("binary_little_endian", "float").into_bytes(), self.float_body()].concat()
    }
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

/// The files of a SOG v2 of splats within 1 of the origin, with even codebooks and a palette entry for each splat.
pub fn sog(splats: &[Gaussian], sh_degree: usize) -> Vec<(String, Vec<u8>)> {
    let coded = |values: Vec3, [low, high]: [f32; 2]| ((values - low) / (high - low)).to_array().map(byte);
    let codebook =
        |[low, high]: [f32; 2]| Vec::from_iter((0..=255u8).map(|code| low + (high - low) * f32::from(code) / 255.0));
    let (scales, dc, sh) = ([-5.5, -1.5], [-2.0, 2.0], [-0.2, 0.2]);
    let position = |splat: &Gaussian| {
        let log: DVec3 = splat.position.map(|value| value.abs().ln_1p().copysign(value));
        ((log + 0.7) / 1.4 * 65535.0).round().to_array().map(|value| (value as u16).to_le_bytes())
    };
    let rotation = |splat: &Gaussian| {
        let parts = Vec4::from(wxyz(splat.rotation.normalize()));
        let largest = parts.abs().max_position();
        let mut rest = (parts * parts[largest].signum()).to_array().to_vec();
        rest.remove(largest);
        (coded(Vec3::from_slice(&rest), [-0.5f32.sqrt(), 0.5f32.sqrt()]), 252 + largest as u8)
    };
    let each = |name: &str, pixel: &dyn Fn(usize, &Gaussian) -> Pixel| {
        (name.to_owned(), webp(32, splats.iter().enumerate().map(|(index, splat)| pixel(index, splat))))
    };
    let mut files = vec![
        each("low.webp", &|_, splat| (position(splat).map(|bytes| bytes[0]), 255)),
        each("high.webp", &|_, splat| (position(splat).map(|bytes| bytes[1]), 255)),
        each("scales.webp", &|_, splat| (coded(splat.log_scale, scales), 255)),
        each("quats.webp", &|_, splat| rotation(splat)),
        each("sh0.webp", &|_, splat| (coded((splat.color - 0.5) / SH_CONSTANT, dc), byte(splat.opacity))),
    ];
    let mut meta = serde_json::json!({
        "version": 2,
        "count": splats.len(),
        "means": { "mins": [-0.7, -0.7, -0.7], "maxs": [0.7, 0.7, 0.7], "files": ["low.webp", "high.webp"] },
        "scales": { "codebook": codebook(scales), "files": ["scales.webp"] },
        "quats": { "files": ["quats.webp"] },
        "sh0": { "codebook": codebook(dc), "files": ["sh0.webp"] },
    });
    let coefficients = sh_degree * (sh_degree + 2);
    if coefficients > 0 {
        let entries =
            splats.iter().flat_map(|splat| (0..coefficients).map(|index| splat.sh.map(|channel| channel[index])));
        files.push(("palette.webp".into(), webp(64 * coefficients, entries.map(|rgb| (coded(rgb.into(), sh), 255)))));
        files.push(each("labels.webp", &|index, _| ([index as u8, (index >> 8) as u8, 0], 255)));
        meta["shN"] = serde_json::json!({ "bands": sh_degree, "codebook": codebook(sh), "files": ["palette.webp", "labels.webp"] });
    }
    files.push(("meta.json".into(), meta.to_string().into()));
    files
}

fn webp(width: usize, pixels: impl Iterator<Item = Pixel>) -> Vec<u8> {
    let mut rgba: Vec<u8> = pixels.flat_map(|([red, green, blue], alpha)| [red, green, blue, alpha]).collect();
    let height = rgba.len().div_ceil(4 * width);
    rgba.resize(4 * width * height, 0);
    let mut file = Vec::new();
    image_webp::WebPEncoder::new(&mut file)
        .encode(&rgba, width as u32, height as u32, image_webp::ColorType::Rgba8)
        .unwrap();
    file
}

pub fn zip(files: &[(String, Vec<u8>)], folder: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(format!("{folder}{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
