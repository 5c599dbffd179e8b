use std::io::{Cursor, Write};

use glintkit::Gaussian;
use glintkit::glam::{DVec3, Vec3};
use serde_json::json;

use super::{byte, coefficients, dc, smallest_three, wxyz};

/// RGB, and alpha.
type Pixel = ([u8; 3], u8);

/// The files of a SOG of splats within 1 of the origin, with even codebooks and a palette entry for each splat.
pub fn sog(splats: &[Gaussian], sh_degree: usize, version: u32) -> Vec<(String, Vec<u8>)> {
    let coded = |values: Vec3, [low, high]: [f32; 2]| ((values - low) / (high - low)).to_array().map(byte);
    let (scales, colors, sh) = ([-5.5, -1.5], [-2.0, 2.0], [-0.2, 0.2]);
    let position = |splat: &Gaussian| {
        let log: DVec3 = splat.position.map(|value| value.abs().ln_1p().copysign(value));
        ((log + 0.7) / 1.4 * 65535.0).round().to_array().map(|value| (value as u16).to_le_bytes())
    };
    let rotation = |splat: &Gaussian| {
        let (largest, rest) = smallest_three(wxyz(splat.rotation));
        let unit = splat.rotation.normalize() * splat.rotation.w.signum();
        let half_angles = unit.xyz().normalize() * unit.w.acos() / std::f32::consts::FRAC_PI_2;
        match version {
            3 => ((half_angles * 127.0 + 128.5).to_array().map(|part| part as u8), 255),
            _ => (coded(rest, [-0.5f32.sqrt(), 0.5f32.sqrt()]), 252 + largest as u8),
        }
    };
    let alpha = |Gaussian { opacity, .. }: &Gaussian| match version {
        1 => byte((opacity / (1.0 - opacity)).ln() / 10.0 + 0.5),
        2 => byte(*opacity),
        _ => byte(0.8 * opacity.sqrt()),
    };
    let each = |name: &str, pixel: &dyn Fn(usize, &Gaussian) -> Pixel| {
        (name.to_owned(), webp(32, splats.iter().enumerate().map(|(index, splat)| pixel(index, splat))))
    };
    let mut files = vec![
        each("low.webp", &|_, splat| (position(splat).map(|bytes| bytes[0]), 255)),
        each("high.webp", &|_, splat| (position(splat).map(|bytes| bytes[1]), 255)),
        each("scales.webp", &|_, splat| (coded(splat.log_scale, scales), 255)),
        each("quats.webp", &|_, splat| rotation(splat)),
        each("sh0.webp", &|_, splat| (coded(dc(splat), colors), alpha(splat))),
    ];
    let described = |[low, high]: [f32; 2], names: &[&str]| match version {
        1 if names.len() == 2 => json!({ "mins": low, "maxs": high, "files": names }),
        1 => json!({ "mins": [low, low, low, -5], "maxs": [high, high, high, 5], "files": names }),
        _ => {
            let codebook = Vec::from_iter((0..=255u8).map(|code| low + (high - low) * f32::from(code) / 255.0));
            json!({ "codebook": codebook, "files": names })
        }
    };
    let mut meta = json!({
        "means": { "mins": [-0.7, -0.7, -0.7], "maxs": [0.7, 0.7, 0.7], "files": ["low.webp", "high.webp"] },
        "scales": described(scales, &["scales.webp"]),
        "quats": { "files": ["quats.webp"] },
        "sh0": described(colors, &["sh0.webp"]),
    });
    match version {
        1 => meta["means"]["shape"] = json!([splats.len(), 3]),
        _ => (meta["version"], meta["count"]) = (json!(version), json!(splats.len())),
    }
    let coefficients = coefficients(sh_degree);
    if coefficients > 0 {
        let entries =
            splats.iter().flat_map(|splat| (0..coefficients).map(|index| splat.sh.map(|channel| channel[index])));
        files.push(("palette.webp".into(), webp(64 * coefficients, entries.map(|rgb| (coded(rgb.into(), sh), 255)))));
        files.push(each("labels.webp", &|index, _| ([index as u8, (index >> 8) as u8, (index >> 16) as u8], 255)));
        meta["shN"] = described(sh, &["palette.webp", "labels.webp"]);
    }
    files.push(("meta.json".into(), meta.to_string().into()));
    files
}

pub fn webp(width: usize, pixels: impl Iterator<Item = Pixel>) -> Vec<u8> {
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
