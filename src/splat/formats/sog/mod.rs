//! SOG: a `meta.json` and the WebP images that it names, in a zip archive or a folder.

mod decode;
mod image;
mod meta;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::error::{Error, Result, ensure, error};
use crate::jobs::Job;
use crate::splat::builder::CloudBuilder;
use meta::Meta;

pub(super) const META_NAME: &str = "meta.json";

pub(super) fn read_archive(input: impl Read + Seek, job: &Job) -> Result<CloudBuilder> {
    let mut archive = ZipArchive::new(input).map_err(zip_error)?;
    // Zipping a folder puts its name before every entry.
    let folders = archive.file_names().flatten().filter_map(|name| Some(name.strip_suffix(META_NAME)?.to_owned()));
    let folder = folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len);
    let folder = folder.ok_or_else(|| error!(UnsupportedFormat, "it is a zip archive without a {META_NAME}"))?;
    let meta = Meta::read(archive.by_name(&format!("{folder}{META_NAME}")).map_err(zip_error)?)?;
    decode::decode(&meta, job, |name, max_bytes| {
        let entry = archive.by_name(&format!("{folder}{name}")).map_err(zip_error)?;
        let length = entry.size();
        read_whole(entry, length, max_bytes)
    })
}

/// `meta` reads the `meta.json` at `path`.
pub(super) fn read_folder(meta: impl Read, path: Option<&Path>, job: &Job) -> Result<CloudBuilder> {
    let meta = Meta::read(meta)?;
    let path =
        path.ok_or_else(|| error!(UnsupportedFormat, "a {META_NAME} must be given by path, beside its images"))?;
    decode::decode(&meta, job, |name, max_bytes| {
        ensure!(Path::new(name).file_name() == Some(name.as_ref()), CorruptFile, "it lies outside the SOG's folder");
        let path = path.with_file_name(name);
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), Io, "it is not a regular file");
        read_whole(File::open(path)?, metadata.len(), max_bytes)
    })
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
