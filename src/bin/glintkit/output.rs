//! Results on stdout, and pictures.

use std::io::{self, Write};
use std::path::Path;

use glintkit::{Image, Result, write_whole};

/// Unlike `println!`, does not panic when the reader has gone.
pub fn print_line(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn save_png(path: &Path, image: Image) -> Result<()> {
    let encode = |file: &mut dyn Write| -> io::Result<()> {
        let mut encoder = png::Encoder::new(file, image.size.x, image.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&image.into_straight_rgba())?;
        Ok(writer.finish()?)
    };
    write_whole(path, |file| Ok(encode(file)?))
}
