//! The text at the start of a PLY file.

use std::io::BufRead;

use crate::error::{Result, ensure, error};
use crate::splat::formats::detect::BYTE_ORDER_MARK;
use crate::splat::formats::field::Scalar;

const MAX_HEADER_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Ascii,
    LittleEndian,
    BigEndian,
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
    pub is_antialiased: bool,
    /// A line feed, unless lines end in a carriage return alone.
    pub line_end: u8,
}

fn parse_scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}

impl Element {
    pub fn row_bytes(&self) -> usize {
        self.properties.iter().map(|(_, scalar)| scalar.bytes()).sum()
    }

    pub fn has(&self, property: &str) -> bool {
        self.properties.iter().any(|(name, _)| name == property)
    }
}

impl Header {
    /// Leaves `input` at the first byte of the body.
    pub fn read(input: impl BufRead) -> Result<Self> {
        let mut input = input.take(MAX_HEADER_BYTES);
        let after_magic = input.fill_buf()?.iter().skip_while(|byte| !byte.eq_ignore_ascii_case(&b'y')).skip(1);
        let spaces: Vec<_> = after_magic.take_while(|byte| byte.is_ascii_whitespace()).collect();
        let line_end = if spaces.contains(&&b'\n') { b'\n' } else { b'\r' };
        let (mut encoding, mut is_antialiased) = (None, false);
        let mut elements: Vec<Element> = Vec::new();
        loop {
            let mut bytes = Vec::new();
            input.read_until(line_end, &mut bytes)?;
            ensure!(input.limit() > 0, CorruptFile, "the PLY header has no end_header line");
            ensure!(bytes.ends_with(&[line_end]), CorruptFile, "the file is cut short: it ends inside the PLY header");
            let line = String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes)).to_lowercase();
            let malformed =
                || error!(CorruptFile, "the PLY header has a line that makes no sense: {:.80?}", line.trim());

            match *line.split_whitespace().collect::<Vec<_>>() {
                [] | ["ply"] | ["obj_info", ..] => {}
                // As Brush and Postshot mark it.
                ["comment", ref words @ ..] => match words.concat().as_str() {
                    "splatrendermode:mip" | "postshot.anti_aliasing=1" => is_antialiased = true,
                    "splatrendermode:default" | "postshot.anti_aliasing=0" => is_antialiased = false,
                    _ => {}
                },
                ["format", "ascii", ..] => encoding = Some(Encoding::Ascii),
                ["format", "binary_little_endian", ..] => encoding = Some(Encoding::LittleEndian),
                ["format", "binary_big_endian", ..] => encoding = Some(Encoding::BigEndian),
                ["element", name, count] => {
                    let count = count.parse().map_err(|_| malformed())?;
                    elements.push(Element { name: name.into(), count, properties: Vec::new(), has_list: false });
                }
                ["property", "list", _, _, _] => elements.last_mut().ok_or_else(malformed)?.has_list = true,
                ["property", scalar, ref name @ ..] if !name.is_empty() => {
                    let property = (name.join(" "), parse_scalar(scalar).ok_or_else(malformed)?);
                    elements.last_mut().ok_or_else(malformed)?.properties.push(property);
                }
                ["end_header"] => break,
                _ => return Err(malformed()),
            }
        }
        let encoding = encoding.ok_or_else(|| error!(CorruptFile, "the PLY header has no format line"))?;
        Ok(Self { encoding, elements, is_antialiased, line_end })
    }
}
