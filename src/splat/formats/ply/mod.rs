//! The PLY files of 3D Gaussian splatting.

mod header;
mod layout;

use std::io::{BufRead, Read, Seek};

use super::rows::Rows;
use crate::error::{Result, ensure, error};
use crate::jobs::Job;
use crate::splat::builder::{CloudBuilder, ensure_count};
use header::{Element, Encoding, Header};
use layout::Layout;

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) fn read(mut input: impl BufRead + Seek, length: u64, job: &Job) -> Result<CloudBuilder> {
    let Header { encoding, elements } = Header::read(&mut input)?;
    let has = |name: &str| elements.iter().any(|element| element.name == name && element.count > 0);
    ensure!(!has("chunk"), UnsupportedFormat, "it is a compressed PLY; PLY, .splat and SOG v2 can be read");
    let position = elements.iter().position(|element| element.name == "vertex");
    let position = position.ok_or_else(|| error!(UnsupportedFormat, "it is a PLY file without vertices"))?;
    let (earlier, vertex) = (&elements[..position], &elements[position]);
    let layout = Layout::new(vertex, encoding)
        .map_err(|error| if has("face") { error!(UnsupportedFormat, "it is a mesh, not splats") } else { error })?;
    let count = usize::try_from(vertex.count).unwrap_or(usize::MAX);
    ensure_count(count)?;
    let listed = elements[..=position].iter().find(|element| element.has_list && element.count > 0);
    if let Some(Element { name, .. }) = listed.filter(|element| encoding != Encoding::Ascii || element.name == "vertex")
    {
        return Err(error!(
            UnsupportedFormat,
            "its element {name:?} has a list property, which splat files do not use"
        ));
    }

    // The least that the body can take: a lying header must be refused before anything is allocated for it.
    let least_bytes = |element: &Element| {
        let row = if encoding == Encoding::Ascii { element.properties.len() } else { element.row_bytes() };
        element.count.saturating_mul(row as u64)
    };
    let skipped = earlier.iter().map(least_bytes).fold(0, u64::saturating_add);
    let present = (length - input.stream_position()?).saturating_sub(skipped);
    ensure!(present >= least_bytes(vertex), CorruptFile, "the file is cut short: it should hold {count} splats");

    let rows = Rows { count, row_bytes: layout.row_bytes, sh_degree: layout.sh_degree };
    if encoding == Encoding::Ascii {
        let mut text = TextRows { input, line: Vec::new(), rows_read: 0 };
        earlier.iter().flat_map(|element| 0..element.count).try_for_each(|_| text.next_line())?;
        let fill = |block: &mut [u8]| block.chunks_mut(layout.row_bytes).try_for_each(|row| text.parse_row(row));
        rows.pack(job, fill, |row| layout.decode(row))
    } else {
        input.seek_relative(skipped as i64)?;
        rows.pack(job, |block| Ok(input.read_exact(block)?), |row| layout.decode(row))
    }
}

/// The body of an ASCII file.
struct TextRows<R> {
    input: R,
    line: Vec<u8>,
    rows_read: usize,
}

impl<R: BufRead> TextRows<R> {
    /// Skips blank lines.
    fn next_line(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            let length = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)?;
            ensure!(length > 0, CorruptFile, "the file is cut short: it ends after {} splats", self.rows_read);
            if !self.line.trim_ascii().is_empty() {
                return Ok(());
            }
        }
    }

    /// Writes the next line's numbers into `row` as doubles.
    fn parse_row(&mut self, row: &mut [u8]) -> Result<()> {
        self.next_line()?;
        self.rows_read += 1;
        let splat = self.rows_read;
        let line = String::from_utf8_lossy(&self.line);
        let mut words = line.split_ascii_whitespace();
        for slot in row.as_chunks_mut().0 {
            let problem = if line.ends_with('\n') { "has too few numbers" } else { "is cut short" };
            let word = words.next().ok_or_else(|| error!(CorruptFile, "splat {splat} {problem}"))?;
            let value = word.parse::<f64>();
            *slot = value.map_err(|_| error!(CorruptFile, "splat {splat}: {word:.40?} is not a number"))?.to_le_bytes();
        }
        ensure!(words.next().is_none(), CorruptFile, "splat {splat} has more numbers than the header lists");
        Ok(())
    }
}
