use std::io::Write;

use glintkit::Gaussian;

use super::{byte, coefficients, dc, smallest_three};

/// An SPZ before it is compressed.
#[derive(Clone)]
pub struct Spz {
    /// Magic, version, count, SH degree, fraction bits, flags and a spare byte.
    pub header: [u8; 16],
    pub extensions: Vec<u8>,
    pub planes: Vec<Vec<u8>>,
}

impl Spz {
    /// Harmonics past degree 3 are nonsense that a reader must skip.
    pub fn new(splats: &[Gaussian], sh_degree: usize, version: u32) -> Self {
        let header =
            [*b"NGSP", version.to_le_bytes(), (splats.len() as u32).to_le_bytes(), [sh_degree as u8, 14, 0, 0]];
        let rotation = |splat: &Gaussian| {
            let unit = splat.rotation.normalize() * splat.rotation.w.signum();
            let (largest, rest) = smallest_three(splat.rotation.to_array());
            let part = |value: f32| u32::from(value < 0.0) << 9 | (value.abs() * 2f32.sqrt() * 511.0).round() as u32;
            match version {
                2 => unit.xyz().to_array().map(|value| byte(0.5 + 0.5 * value)).to_vec(),
                _ => ((largest as u32) << 30 | part(rest.x) << 20 | part(rest.y) << 10 | part(rest.z))
                    .to_le_bytes()
                    .to_vec(),
            }
        };
        let harmonics = |splat: &Gaussian| {
            let rgb = |index: usize| {
                splat.sh.map(|channel| channel.get(index).map_or(255, |value| (value * 128.0 + 128.5) as u8))
            };
            (0..coefficients(sh_degree)).flat_map(rgb).collect()
        };
        let fixed = |value: f64| ((value * 16384.0).round() as i32).to_le_bytes().into_iter().take(3);
        let plane = |bytes: &dyn Fn(&Gaussian) -> Vec<u8>| splats.iter().flat_map(bytes).collect::<Vec<_>>();
        let mut planes = vec![
            plane(&|splat| splat.position.to_array().into_iter().flat_map(fixed).collect()),
            plane(&|splat| vec![byte(splat.opacity)]),
            plane(&|splat| (dc(splat) * 0.15 + 0.5).to_array().map(byte).to_vec()),
            plane(&|splat| splat.log_scale.to_array().map(|log| ((log + 10.0) * 16.0).round() as u8).to_vec()),
            plane(&rotation),
            plane(&harmonics),
        ];
        planes.retain(|plane| !plane.is_empty());
        Self { header: header.as_flattened().try_into().unwrap(), extensions: Vec::new(), planes }
    }

    pub fn file(&self) -> Vec<u8> {
        if self.header[4] < 4 {
            return gzip(&[&self.header[..], &self.planes.concat(), &self.extensions].concat());
        }
        let streams: Vec<_> = self.planes.iter().map(|plane| zstd::bulk::compress(plane, 1).unwrap()).collect();
        let mut file =
            [&self.header[..15], &[streams.len() as u8], &(32 + self.extensions.len() as u32).to_le_bytes(), &[0; 12]]
                .concat();
        file.extend(&self.extensions);
        for (stream, plane) in streams.iter().zip(&self.planes) {
            file.extend([stream.len() as u64, plane.len() as u64].map(u64::to_le_bytes).as_flattened());
        }
        [file, streams.concat()].concat()
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}
