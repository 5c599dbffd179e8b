//! SOG: a `meta.json` and the WebP images that it names, in a zip archive or a folder.

mod decode;
mod image;
mod meta;

use std::io::{BufReader, Read};
use std::path::Path;

use rayon::prelude::*;
use zip::ZipArchive;
use zip::result::ZipError;

use super::source::Input;
use super::stream::{Opened, ensure_plausible};
use crate::error::{Error, Result, ensure, error};
use crate::jobs::Job;
use crate::splat::sink::ensure_count;
use image::DataImage;
use meta::Meta;

pub(super) const META_NAME: &str = "meta.json";
const MAX_META_BYTES: u64 = 4 << 20;

pub(super) fn open_archive(input: Input, job: &Job) -> Result<Opened<'static>> {
    let archive_bytes = input.len();
    let mut archive = ZipArchive::new(BufReader::new(input)).map_err(zip_error)?;
    // Zipping a folder puts its name before every entry.
    let folders = archive.file_names().flatten().filter_map(|name| Some(name.strip_suffix(META_NAME)?.to_owned()));
    let folder = folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len);
    let folder = folder.ok_or_else(|| error!(UnsupportedFormat, "it is a zip archive without a {META_NAME}"))?;
    let mut read = |name: &str, max_bytes: u64| {
        let entry = archive.by_name(&format!("{folder}{name}")).map_err(zip_error)?;
        let length = entry.size();
        // WebP does not shrink further, so an entry far larger than the archive is a bomb.
        read_whole(entry, length, max_bytes.min(MAX_META_BYTES + 2 * archive_bytes))
    };
    let meta = Meta::parse(&read(META_NAME, MAX_META_BYTES).map_err(|error| error.about(META_NAME))?)?;
    ensure_plausible(meta.count(), archive_bytes)?;
    open(meta, job, read)
}

/// `meta` is the text of the `meta.json` at `path`.
pub(super) fn open_folder(meta: &[u8], path: Option<&Path>, job: &Job) -> Result<Opened<'static>> {
    open(Meta::parse(meta)?, job, |name, max_bytes| {
        let file = Input::open_beside(path, name)?;
        read_whole(file.clone(), file.len(), max_bytes)
    })
}

/// `read` gives the bytes of a named image, and refuses more than the size that it is given.
fn open(meta: Meta, job: &Job, mut read: impl FnMut(&str, u64) -> Result<Vec<u8>>) -> Result<Opened<'static>> {
    let count = meta.count();
    ensure_count(count)?;
    // Writers pad images to a rectangle, some to a square with sides that are a power of two.
    let per_splat = count..=4 * count + (1 << 16);
    let names = [&meta.means.files[..], &meta.scales.files, &meta.quats.files, &meta.sh0.files];
    let mut wanted: Vec<_> = names.into_iter().flatten().map(|name| (name, per_splat.clone())).collect();
    if let Some([palette, labels]) = meta.sh_n.as_ref().map(|sh| &sh.files) {
        wanted.extend([(palette, 1..=15 * count.max(1 << 16).next_multiple_of(64)), (labels, per_splat)]);
    }
    let mut files = Vec::new();
    for (name, pixels) in wanted {
        job.ensure_wanted()?;
        let bytes = read(name, 5 * *pixels.end() as u64).map_err(|error| error.about(format!("{name:?}")))?;
        files.push((name, bytes, pixels));
    }
    ensure_plausible(count, files.iter().map(|(_, bytes, _)| bytes.len() as u64).sum())?;
    job.advance_to(0.1)?;
    let images = files.into_par_iter().with_max_len(1).map(|(name, bytes, pixels)| {
        job.ensure_wanted()?;
        DataImage::decode(&bytes, pixels).map_err(|error| error.about(format!("{name:?}")))
    });
    let images = images.collect::<Result<_>>()?;
    job.advance_to(0.6)?;
    decode::open(&meta, images)
}

fn read_whole(input: impl Read, length: u64, max_bytes: u64) -> Result<Vec<u8>> {
    ensure!(length <= max_bytes, CorruptFile, "it is larger than the count in {META_NAME} allows");
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize + 1)?;
    // Reading past the end makes a zip entry verify its checksum.
    input.take(length + 1).read_to_end(&mut bytes).map_err(|cause| error!(CorruptFile, "it is damaged: {cause}"))?;
    Ok(bytes)
}

fn zip_error(cause: ZipError) -> Error {
    match cause {
        ZipError::FileNotFound => error!(CorruptFile, "it is missing from the archive"),
        _ => error!(CorruptFile, "the archive is damaged or cut short: {cause}"),
    }
}
