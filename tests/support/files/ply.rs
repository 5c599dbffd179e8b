use glintkit::Gaussian;
use glintkit::glam::{DVec3, Quat, Vec3};

use super::{SH_CONSTANT, byte, coefficients, dc, smallest_three, wxyz};

/// The columns of a PLY file.
#[derive(Clone, Debug, PartialEq)]
pub struct Ply(pub Vec<(String, Vec<f64>)>);

impl Ply {
    /// With `coefficients` harmonics a channel. Those past degree 3 are nonsense that a reader must skip.
    pub fn new(splats: &[Gaussian], coefficients: usize) -> Self {
        let mut columns = Vec::new();
        let mut add =
            |name: String, value: &dyn Fn(&Gaussian) -> f64| columns.push((name, splats.iter().map(value).collect()));
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            add(name.into(), &|splat| splat.position[axis]);
            add(format!("f_dc_{axis}"), &|splat| dc(splat)[axis].into());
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

    /// Of a little-endian file of floats.
    pub fn parse(file: &[u8]) -> Self {
        let body = file.windows(11).position(|window| window == b"end_header\n").unwrap() + 11;
        let header = str::from_utf8(&file[..body]).unwrap();
        assert!(header.starts_with("ply\nformat binary_little_endian 1.0\n"));
        let names: Vec<_> = header.lines().filter_map(|line| line.strip_prefix("property float ")).collect();
        let values: Vec<_> =
            file[body..].as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes))).collect();
        assert!(header.contains(&format!("\nelement vertex {}\n", values.len() / names.len())));
        let column =
            |index: usize| (names[index].to_owned(), values[index..].iter().step_by(names.len()).copied().collect());
        Self((0..names.len()).map(column).collect())
    }

    pub fn splats(&self) -> Vec<Gaussian> {
        let columns: std::collections::HashMap<_, _> =
            self.0.iter().map(|(name, values)| (name.as_str(), values)).collect();
        let rest = columns.keys().filter(|name| name.starts_with("f_rest")).count() / 3;
        let splat = |row: usize| {
            let part = |prefix: &str, index: usize| columns[format!("{prefix}_{index}").as_str()][row] as f32;
            let channel = |channel: usize| {
                std::array::from_fn(|index| if index < rest { part("f_rest", channel * rest + index) } else { 0.0 })
            };
            Gaussian {
                position: DVec3::from(["x", "y", "z"].map(|axis| columns[axis][row])),
                log_scale: [0, 1, 2].map(|axis| part("scale", axis)).into(),
                rotation: Quat::from_array([1, 2, 3, 0].map(|index| part("rot", index))),
                opacity: (1.0 / (1.0 + (-columns["opacity"][row]).exp())) as f32,
                color: Vec3::from([0, 1, 2].map(|axis| part("f_dc", axis))) * SH_CONSTANT + 0.5,
                sh: [0, 1, 2].map(channel),
            }
        };
        (0..self.0[0].1.len()).map(splat).collect()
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

/// Early files have no range of colours in their chunks.
pub fn compressed(splats: &[Gaussian], sh_degree: usize, with_color_ranges: bool) -> Vec<u8> {
    let (mut chunks, mut vertices, mut harmonics) = (Vec::new(), Vec::new(), Vec::new());
    for chunk in splats.chunks(256) {
        let values: [fn(&Gaussian) -> Vec3; 3] =
            [|splat| splat.position.as_vec3(), |splat| splat.log_scale, |splat| splat.color];
        let mut ranges =
            values.map(|value| [Vec3::min, Vec3::max].map(|end| chunk.iter().map(value).reduce(end).unwrap()));
        if !with_color_ranges {
            ranges[2] = [Vec3::ZERO, Vec3::ONE];
        }
        let written = ranges[..2 + usize::from(with_color_ranges)].as_flattened();
        chunks.extend(written.iter().flat_map(|end| end.to_array()).flat_map(f32::to_le_bytes));
        for splat in chunk {
            let word = |fractions: Vec3, bits: [u32; 3]| {
                (0..3).fold(0, |word, axis| {
                    word << bits[axis] | (fractions[axis] * ((1 << bits[axis]) - 1) as f32).round() as u32
                })
            };
            let fractions = |kind: usize| (values[kind](splat) - ranges[kind][0]) / (ranges[kind][1] - ranges[kind][0]);
            let (largest, rest) = smallest_three(wxyz(splat.rotation));
            let words = [
                word(fractions(0), [11, 10, 11]),
                (largest as u32) << 30 | word(rest * 0.5f32.sqrt() + 0.5, [10; 3]),
                word(fractions(1), [11, 10, 11]),
                word(fractions(2), [8; 3]) << 8 | u32::from(byte(splat.opacity)),
            ];
            vertices.extend(words.into_iter().flat_map(u32::to_le_bytes));
            let rest = splat.sh.iter().flat_map(|channel| &channel[..coefficients(sh_degree)]);
            harmonics.extend(rest.map(|value| ((value / 8.0 + 0.5) * 256.0) as u8));
        }
    }
    let mut header = format!("ply\nformat binary_little_endian 1.0\nelement chunk {}\n", splats.len().div_ceil(256));
    for axes in &["x y z", "scale_x scale_y scale_z", "r g b"][..2 + usize::from(with_color_ranges)] {
        for end in ["min", "max"] {
            header.extend(axes.split(' ').map(|axis| format!("property float {end}_{axis}\n")));
        }
    }
    header += &format!("element vertex {}\n", splats.len());
    header.extend(["position", "rotation", "scale", "color"].map(|name| format!("property uint packed_{name}\n")));
    if sh_degree > 0 {
        header += &format!("element sh {}\n", splats.len());
        header.extend((0..3 * coefficients(sh_degree)).map(|index| format!("property uchar f_rest_{index}\n")));
    }
    [(header + "end_header\n").into_bytes(), chunks, vertices, harmonics].concat()
}
