//! Finds a splat's values in a row of a PLY file.

use glam::{DVec3, Quat, Vec3};

use super::header::{Element, Encoding, Scalar};
use crate::error::{Result, error};
use crate::splat::Gaussian;
use crate::splat::gaussian::{MAX_SH_DEGREE, color_from_dc, sh_coefficients, sh_degree_of};

#[derive(Clone, Copy)]
struct Field {
    offset: usize,
    scalar: Scalar,
    is_big_endian: bool,
}

pub(super) struct Layout {
    pub row_bytes: usize,
    pub sh_degree: u32,
    position: Vec<Field>,
    /// Two for the flat discs of 2D Gaussian splatting, otherwise three.
    log_scale: Vec<Field>,
    rotation_wxyz: Vec<Field>,
    opacity_logit: Field,
    dc: Vec<Field>,
    sh: [Vec<Field>; 3],
}

impl Layout {
    /// For an ASCII file, describes rows that have been parsed into doubles.
    pub fn new(vertex: &Element, encoding: Encoding) -> Result<Self> {
        let mut fields = std::collections::HashMap::new();
        let mut row_bytes = 0;
        for (name, scalar) in &vertex.properties {
            let scalar = if encoding == Encoding::Ascii { Scalar::F64 } else { *scalar };
            let is_big_endian = encoding == Encoding::BigEndian;
            fields.insert(name.as_str(), Field { offset: row_bytes, scalar, is_big_endian });
            row_bytes += scalar.bytes();
        }
        let named = |name: &str| {
            let missing = || error!(UnsupportedFormat, "it is a PLY file without splats: it has no property {name}");
            fields.get(name).copied().ok_or_else(missing)
        };
        let numbered = |prefix: &str, numbers: std::ops::Range<usize>| -> Result<Vec<Field>> {
            numbers.map(|number| named(&format!("{prefix}_{number}"))).collect()
        };

        let rest = fields.keys().filter(|name| name.starts_with("f_rest_")).count();
        let stored_degree = sh_degree_of(rest / 3).filter(|_| rest.is_multiple_of(3));
        let sh_degree = stored_degree
            .ok_or_else(|| error!(CorruptFile, "it has {rest} f_rest properties, which fits no SH degree"))?
            .min(MAX_SH_DEGREE);
        let channel =
            |index: usize| numbered("f_rest", index * rest / 3..index * rest / 3 + sh_coefficients(sh_degree));
        Ok(Self {
            row_bytes,
            sh_degree,
            position: ["x", "y", "z"].into_iter().map(named).collect::<Result<_>>()?,
            log_scale: numbered("scale", 0..if fields.contains_key("scale_2") { 3 } else { 2 })?,
            rotation_wxyz: numbered("rot", 0..4)?,
            opacity_logit: named("opacity")?,
            dc: numbered("f_dc", 0..3)?,
            sh: [channel(0)?, channel(1)?, channel(2)?],
        })
    }

    pub fn decode(&self, row: &[u8]) -> Gaussian {
        let [w, x, y, z] = read_all(&self.rotation_wxyz, row, 0.0);
        Gaussian {
            position: DVec3::from_array(std::array::from_fn(|axis| self.position[axis].read(row))),
            log_scale: read_all(&self.log_scale, row, f32::NEG_INFINITY).into(),
            rotation: Quat::from_xyzw(x, y, z, w),
            opacity: 1.0 / (1.0 + (-self.opacity_logit.read(row) as f32).exp()),
            color: color_from_dc(Vec3::from(read_all(&self.dc, row, 0.0))),
            sh: self.sh.each_ref().map(|fields| read_all(fields, row, 0.0)),
        }
    }
}

fn read_all<const N: usize>(fields: &[Field], row: &[u8], absent: f32) -> [f32; N] {
    let mut values = [absent; N];
    values.iter_mut().zip(fields).for_each(|(value, field)| *value = field.read(row) as f32);
    values
}

impl Field {
    #[inline(always)]
    fn read(self, row: &[u8]) -> f64 {
        // Nearly every field is a float, and a test for it is cheaper than the jump table below.
        if self.scalar == Scalar::F32 {
            return f32::from_le_bytes(self.little_endian(row)).into();
        }
        self.read_any(row)
    }

    #[cold]
    fn read_any(self, row: &[u8]) -> f64 {
        match self.scalar {
            Scalar::I8 => i8::from_le_bytes(self.little_endian(row)).into(),
            Scalar::U8 => u8::from_le_bytes(self.little_endian(row)).into(),
            Scalar::I16 => i16::from_le_bytes(self.little_endian(row)).into(),
            Scalar::U16 => u16::from_le_bytes(self.little_endian(row)).into(),
            Scalar::I32 => i32::from_le_bytes(self.little_endian(row)).into(),
            Scalar::U32 => u32::from_le_bytes(self.little_endian(row)).into(),
            Scalar::F32 => f32::from_le_bytes(self.little_endian(row)).into(),
            Scalar::F64 => f64::from_le_bytes(self.little_endian(row)),
        }
    }

    #[inline(always)]
    fn little_endian<const N: usize>(self, row: &[u8]) -> [u8; N] {
        let mut bytes: [u8; N] = bytemuck::pod_read_unaligned(&row[self.offset..self.offset + N]);
        if self.is_big_endian {
            bytes.reverse();
        }
        bytes
    }
}
