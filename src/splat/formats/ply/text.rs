//! The body of an ASCII PLY file.

use std::io::{BufRead, Read};

use crate::error::{Result, ensure, error};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) struct TextRows<R> {
    input: R,
    line_end: u8,
    line: Vec<u8>,
    rows_read: usize,
}

impl<R: BufRead> TextRows<R> {
    pub fn new(input: R, line_end: u8) -> Self {
        Self { input, line_end, line: Vec::new(), rows_read: 0 }
    }

    /// Skips blank lines.
    pub fn next_line(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            let length = self.input.by_ref().take(MAX_LINE_BYTES).read_until(self.line_end, &mut self.line)?;
            ensure!(length > 0, CorruptFile, "the file is cut short: it ends after {} splats", self.rows_read);
            if !self.line.trim_ascii().is_empty() {
                return Ok(());
            }
        }
    }

    /// Writes the next line's numbers into `row` as doubles.
    pub fn parse_row(&mut self, row: &mut [u8]) -> Result<()> {
        self.next_line()?;
        self.rows_read += 1;
        let splat = self.rows_read;
        let line = String::from_utf8_lossy(&self.line);
        let mut words = line.split_ascii_whitespace();
        for slot in row.as_chunks_mut().0 {
            let problem = if self.line.ends_with(&[self.line_end]) { "has too few numbers" } else { "is cut short" };
            let word = words.next().ok_or_else(|| error!(CorruptFile, "splat {splat} {problem}"))?;
            let value = word.parse::<f64>();
            let nonsense = |_| match line.ends_with(word) {
                true => error!(CorruptFile, "splat {splat} is cut short"),
                false => error!(CorruptFile, "splat {splat}: {word:.40?} is not a number"),
            };
            *slot = value.map_err(nonsense)?.to_le_bytes();
        }
        ensure!(words.next().is_none(), CorruptFile, "splat {splat} has more numbers than the header lists");
        Ok(())
    }
}
