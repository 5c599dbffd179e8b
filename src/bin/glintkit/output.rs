//! Results on stdout, and files that appear whole or not at all.

use std::fs::Permissions;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use glintkit::{Error, Image, Result};

/// Unlike `println!`, does not panic when the reader has gone.
pub fn print_line(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn save_png(path: &Path, image: Image) -> Result<()> {
    write_whole(path, |file| {
        let mut encoder = png::Encoder::new(file, image.size.x, image.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&image.into_straight_rgba())?;
        Ok(writer.finish()?)
    })
    .map_err(|cause| Error::from(cause).about(format!("cannot write {}", path.display())))
}

fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Renaming over a link or a device would replace it, where the user meant what it leads to.
    let resolved = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut std::fs::File::create(path)?);
    }
    let folder = resolved.parent().unwrap_or(Path::new("."));
    let mut temporary = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    let mut file = BufWriter::new(&mut temporary);
    write(&mut file)?;
    file.into_inner()?;
    temporary.persist(resolved)?;
    Ok(())
}
