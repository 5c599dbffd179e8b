//! Numbers of any type within rows of bytes.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub offset: usize,
    pub scalar: Scalar,
    pub is_big_endian: bool,
}

impl Scalar {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// The value that stands for 1 where it holds a fraction.
    pub fn unit(self) -> f32 {
        match self {
            Self::I8 => 127.0,
            Self::U8 | Self::I32 | Self::U32 => 255.0,
            Self::I16 => 32767.0,
            Self::U16 => 65535.0,
            Self::F32 | Self::F64 => 1.0,
        }
    }
}

/// Values past the end of `fields` are `absent`.
#[inline(always)]
pub(super) fn read_all<const N: usize>(fields: &[Field], row: &[u8], absent: f32) -> [f32; N] {
    let mut values = [absent; N];
    values.iter_mut().zip(fields).for_each(|(value, field)| *value = field.read(row) as f32);
    values
}

impl Field {
    #[inline(always)]
    pub fn read(self, row: &[u8]) -> f64 {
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
