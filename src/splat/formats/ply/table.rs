//! Finds the rows of a PLY file's elements, and the values in them.

use std::collections::HashMap;
use std::io::BufReader;

use super::header::{Element, Encoding, Header};
use super::text::TextRows;
use crate::error::{Result, ensure, error};
use crate::splat::formats::field::{Field, Scalar};
use crate::splat::formats::source::Input;
use crate::splat::formats::stream::Column;
use crate::splat::gaussian::{MAX_SH_DEGREE, sh_coefficients, sh_degree_of};

pub(super) struct Body<'a> {
    pub header: Header,
    /// All after the header.
    pub input: Input<'a>,
}

/// One element. The rows of an ASCII file come parsed into doubles.
pub(super) struct Table<'a> {
    pub count: usize,
    pub rows: Column<'a>,
    /// Each with the type that the header gives it.
    fields: HashMap<String, (Field, Scalar)>,
}

impl<'a> Body<'a> {
    pub fn element(&self, name: &str) -> Result<&Element> {
        let found = self.header.elements.iter().find(|element| element.name == name);
        found.ok_or_else(|| error!(UnsupportedFormat, "it is a PLY file without the element {name}"))
    }

    pub fn table(&self, name: &str) -> Result<Table<'a>> {
        let (element, encoding) = (self.element(name)?, self.header.encoding);
        let earlier = self.header.elements.iter().take_while(|element| element.name != name);
        let is_text = encoding == Encoding::Ascii;
        let mut sized = earlier.clone().filter(|_| !is_text).chain([element]);
        if let Some(Element { name, .. }) = sized.find(|element| element.has_list && element.count > 0) {
            return Err(error!(UnsupportedFormat, "its element {name:?} has a list, which splat files do not use"));
        }

        // The least that they can take: a lying header must be refused before anything is allocated for it.
        let least_bytes = |element: &Element| {
            let row = if is_text { element.properties.len() } else { element.row_bytes() };
            element.count.saturating_mul(row as u64)
        };
        let skipped = earlier.clone().map(least_bytes).fold(0, u64::saturating_add);
        let is_whole = skipped.saturating_add(least_bytes(element)) <= self.input.len();
        ensure!(is_whole, CorruptFile, "the file is cut short: it should hold {} rows of {name}", element.count);

        let (mut fields, mut stride) = (HashMap::new(), 0);
        for (name, declared) in &element.properties {
            let scalar = if is_text { Scalar::F64 } else { *declared };
            let field = Field { offset: stride, scalar, is_big_endian: encoding == Encoding::BigEndian };
            fields.insert(name.clone(), (field, *declared));
            stride += scalar.bytes();
        }
        let rows = if is_text {
            let mut text = TextRows::new(BufReader::new(self.input.clone()), self.header.line_end);
            earlier.flat_map(|element| 0..element.count).try_for_each(|_| text.next_line())?;
            Column {
                stride,
                fill: Box::new(move |rows| rows.chunks_mut(stride).try_for_each(|row| text.parse_row(row))),
            }
        } else {
            Column::new(self.input.rest(skipped)?, stride)
        };
        Ok(Table { count: element.count as usize, rows, fields })
    }
}

impl Table<'_> {
    pub fn declared_type(&self, name: &str) -> Option<Scalar> {
        self.fields.get(name).map(|&(_, declared)| declared)
    }

    pub fn fields(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Field>> {
        let named = |name: &str| {
            let missing = || error!(UnsupportedFormat, "it is a PLY file without splats: it has no property {name}");
            self.fields.get(name).map(|&(field, _)| field).ok_or_else(missing)
        };
        names.into_iter().map(|name| named(name.as_ref())).collect()
    }

    pub fn numbered(&self, prefix: &str, numbers: std::ops::Range<usize>) -> Result<Vec<Field>> {
        self.fields(numbers.map(|number| format!("{prefix}_{number}")))
    }

    /// Red, green and blue, and the value that stands for full brightness.
    pub fn plain_color(&self) -> Option<(Vec<Field>, f32)> {
        let spellings = [["red", "green", "blue"], ["r", "g", "b"], ["diffuse_red", "diffuse_green", "diffuse_blue"]];
        spellings.into_iter().find_map(|names| Some((self.fields(names).ok()?, self.declared_type(names[0])?.unit())))
    }

    /// The SH degree that is kept, and each channel's coefficients up to it.
    pub fn harmonics(&self) -> Result<(u32, [Vec<Field>; 3])> {
        let rest = self.fields.keys().filter(|name| name.starts_with("f_rest_")).count();
        let stored_degree = sh_degree_of(rest / 3).filter(|_| rest.is_multiple_of(3));
        let degree = stored_degree
            .ok_or_else(|| error!(CorruptFile, "it has {rest} f_rest properties, which fits no SH degree"))?
            .min(MAX_SH_DEGREE);
        let channel = |first: usize| self.numbered("f_rest", first..first + sh_coefficients(degree));
        Ok((degree, [channel(0)?, channel(rest / 3)?, channel(2 * rest / 3)?]))
    }
}
