//! The text at the start of a PLY file.

use std::io::BufRead;

use crate::error::{Result, ensure, error};
use crate::splat::formats::detect::BYTE_ORDER_MARK;

const MAX_HEADER_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Ascii,
    LittleEndian,
    BigEndian,
}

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

pub(super) struct Element {
    pub name: String,
    pub count: u64,
    pub properties: Vec<(String, Scalar)>,
    /// Rows with a list have no fixed size.
    pub has_list: bool,
}

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
}

impl Scalar {
    fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return None,
        })
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }
}

impl Element {
    pub fn row_bytes(&self) -> usize {
        self.properties.iter().map(|(_, scalar)| scalar.bytes()).sum()
    }
}

impl Header {
    /// Leaves `input` at the first byte of the body.
    pub fn read(input: impl BufRead) -> Result<Self> {
        let mut input = input.take(MAX_HEADER_BYTES);
        let mut encoding = None;
        let mut elements: Vec<Element> = Vec::new();
        loop {
            let mut bytes = Vec::new();
            input.read_until(b'\n', &mut bytes)?;
            ensure!(input.limit() > 0, CorruptFile, "the PLY header has no end_header line");
            ensure!(bytes.ends_with(b"\n"), CorruptFile, "the file is cut short: it ends inside the PLY header");
            let line = String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes)).to_lowercase();
            let malformed =
                || error!(CorruptFile, "the PLY header has a line that makes no sense: {:.80?}", line.trim());

            match *line.split_whitespace().collect::<Vec<_>>() {
                [] | ["ply"] | ["comment" | "obj_info", ..] => {}
                ["format", "ascii", ..] => encoding = Some(Encoding::Ascii),
                ["format", "binary_little_endian", ..] => encoding = Some(Encoding::LittleEndian),
                ["format", "binary_big_endian", ..] => encoding = Some(Encoding::BigEndian),
                ["element", name, count] => {
                    let count = count.parse().map_err(|_| malformed())?;
                    elements.push(Element { name: name.into(), count, properties: Vec::new(), has_list: false });
                }
                ["property", "list", _, _, _] => elements.last_mut().ok_or_else(malformed)?.has_list = true,
                ["property", scalar, name] => {
                    let property = (name.into(), Scalar::parse(scalar).ok_or_else(malformed)?);
                    elements.last_mut().ok_or_else(malformed)?.properties.push(property);
                }
                ["end_header"] => break,
                _ => return Err(malformed()),
            }
        }
        let encoding = encoding.ok_or_else(|| error!(CorruptFile, "the PLY header has no format line"))?;
        Ok(Self { encoding, elements })
    }
}
