//! A large scene, made of copies of one scan.

use anyhow::{Context, Result};

/// Two abreast and three high.
pub const PLACES: [&str; 6] = ["-1.1,-1.5,0", "1.1,-1.5,0", "-1.1,0,0", "1.1,0,0", "-1.1,1.5,0", "1.1,1.5,0"];

const HEADER_END: &[u8] = b"end_header\n";

/// One PLY of `count` splats taken evenly from `copies`, which have the same header.
pub fn thinned(copies: &[Vec<u8>], count: usize) -> Result<Vec<u8>> {
    let end = copies[0].windows(HEADER_END.len()).position(|window| window == HEADER_END).context("not a PLY")?;
    let (header, body) = (str::from_utf8(&copies[0][..end])?, end + HEADER_END.len());
    let row_bytes = 4 * header.matches("property float").count();
    let rows: Vec<_> = copies.iter().flat_map(|copy| copy[body..].chunks(row_bytes)).collect();
    let header = header.replace(&format!("vertex {}\n", rows.len() / copies.len()), &format!("vertex {count}\n"));
    let mut file = [header.as_bytes(), HEADER_END].concat();
    (0..count).for_each(|index| file.extend(rows[index * rows.len() / count]));
    Ok(file)
}
