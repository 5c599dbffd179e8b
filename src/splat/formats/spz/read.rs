use std::io::{self, BufReader, Read};

use flate2::bufread::GzDecoder;
use glam::{DAffine3, dvec3};

use super::{ANTIALIASED, HAS_EXTENSIONS, Header, V4_HEADER_BYTES, row};
use crate::error::{Error, Result, ensure, error, try_zeroed};
use crate::splat::UpAxis;
use crate::splat::formats::detect::SPZ_MAGIC;
use crate::splat::formats::source::{Input, read_plain};
use crate::splat::formats::stream::{Column, Feed, Opened, ensure_plausible, in_blocks};
use crate::splat::gaussian::MAX_SH_DEGREE;
use crate::splat::sink::Contents;
use crate::splat::warp::Warp;

const COORDINATE_SYSTEM_EXTENSION: u32 = 0xadbe_0003;
const MAX_EXTENSION_BYTES: u64 = 1 << 20;
/// What any Zstandard level but the "ultra" ones asks for. A larger window must be justified by the data.
const USUAL_WINDOW_BYTES: u64 = 8 << 20;

pub(in crate::splat::formats) fn open(input: Input<'_>) -> Result<Opened<'_>> {
    let bytes = input.len();
    match read_plain::<[[u8; 4]; 2]>(input.clone()) {
        // A web server may have unpacked it on the way.
        Ok([SPZ_MAGIC, version]) if u32::from_le_bytes(version) < 4 => open_stream(input, bytes),
        Ok([SPZ_MAGIC, _]) => open_zstandard(input),
        Err(cause) => Err(cause.into()),
        Ok(_) => open_stream(GzDecoder::new(BufReader::with_capacity(1 << 14, input)), bytes),
    }
}

/// `bytes` is the size of the file.
fn open_stream<'a>(mut stream: impl Read + Send + 'a, bytes: u64) -> Result<Opened<'a>> {
    let header: Header = read_plain(&mut stream).map_err(damaged)?;
    ensure!(header.magic == SPZ_MAGIC, UnsupportedFormat, "it is a gzip file, but not an SPZ; unpack it first");
    let contents = header.contents(2..=3, bytes)?;
    Ok(Opened::new(contents, move |feed| {
        // The planes come one after another, so all but the last, which is the largest, are held.
        let [held @ .., last] = header.strides();
        let mut columns = Vec::new();
        for stride in held {
            let mut plane = try_zeroed(contents.count * stride)?;
            for piece in plane.chunks_mut(1 << 20) {
                feed.job.ensure_wanted()?;
                stream.read_exact(piece).map_err(damaged)?;
            }
            columns.push(Column::new(Input::owned(plane), stride));
        }
        let spare_bytes = if header.flags & HAS_EXTENSIONS == 0 { 0 } else { MAX_EXTENSION_BYTES };
        if last == 0 {
            finish(&mut stream, spare_bytes)?;
        }
        columns.push(unpacked(stream, contents.count, last, spare_bytes));
        decode(header, &mut columns, feed)
    }))
}

fn open_zstandard(input: Input<'_>) -> Result<Opened<'_>> {
    let header: Header = read_plain(input.clone())?;
    let contents = header.contents(4..=4, input.len())?;
    let table_offset: u32 = read_plain(input.rest(size_of::<Header>() as u64)?)?;
    ensure!(table_offset >= V4_HEADER_BYTES, CorruptFile, "its table of streams lies within its header");
    let mut table = input.part(table_offset.into(), 16 * u64::from(header.streams))?;
    let mut offset = u64::from(table_offset) + table.len();

    let strides: Vec<_> = header.strides().into_iter().filter(|&stride| stride > 0).collect();
    ensure!(strides.len() <= header.streams.into(), CorruptFile, "it has only {} streams", header.streams);
    let mut columns = Vec::new();
    for stride in strides {
        let [packed_bytes, bytes]: [u64; 2] = read_plain(&mut table)?;
        ensure!(
            bytes == (contents.count * stride) as u64,
            CorruptFile,
            "a stream's size does not fit the header's count"
        );
        let mut stream =
            zstd::Decoder::with_buffer(BufReader::with_capacity(1 << 14, input.part(offset, packed_bytes)?))?;
        stream.window_log_max((2 * bytes).clamp(USUAL_WINDOW_BYTES, 1 << 30).ilog2())?;
        columns.push(unpacked(stream, contents.count, stride, 0));
        offset += packed_bytes;
    }

    let extensions = input.part(0, table_offset.into())?.rest(V4_HEADER_BYTES.into())?;
    let axes = if header.flags & HAS_EXTENSIONS == 0 { None } else { declared_axes(extensions) };
    let (up, is_mirrored) = axes.unwrap_or_default();
    let opened = Opened::new(contents, move |feed| {
        if is_mirrored && feed.warp.is_none() {
            feed.warp = Warp::new(DAffine3::from_scale(dvec3(-1.0, 1.0, 1.0)));
        }
        decode(header, &mut columns, feed)
    });
    Ok(Opened { up, ..opened })
}

impl Header {
    fn contents(&self, versions: std::ops::RangeInclusive<u32>, file_bytes: u64) -> Result<Contents> {
        let Self { version, sh_degree, fraction_bits, .. } = *self;
        ensure!(versions.contains(&version), UnsupportedFormat, "it is SPZ v{version}; versions 2 to 4 can be read");
        ensure!(sh_degree <= 4, CorruptFile, "its SH degree is {sh_degree}");
        ensure!(fraction_bits < 32, CorruptFile, "its positions have {fraction_bits} bits after the point");
        ensure_plausible(self.count as usize, file_bytes)?;
        let is_antialiased = self.flags & ANTIALIASED != 0;
        Ok(Contents { count: self.count as usize, sh_degree: MAX_SH_DEGREE.min(sh_degree.into()), is_antialiased })
    }
}

/// The up axis in Adobe's extension, and whether its coordinates are left-handed.
fn declared_axes(mut records: Input) -> Option<(UpAxis, bool)> {
    for _ in 0..1024 {
        let [kind, length]: [u32; 2] = read_plain(&mut records).ok()?;
        if kind == COORDINATE_SYSTEM_EXTENSION {
            // From the lowest bit: x points right; up is positive; the third axis is reversed; z is the vertical.
            let bits = read_plain::<u32>(records).ok()?.checked_sub(1).filter(|&bits| bits < 16)?;
            let axes = [[UpAxis::NegativeY, UpAxis::PositiveY], [UpAxis::NegativeZ, UpAxis::PositiveZ]];
            return Some((axes[bits as usize >> 3][bits as usize >> 1 & 1], (bits & 7).count_ones() % 2 == 1));
        }
        io::Seek::seek_relative(&mut records, length.into()).ok()?;
    }
    None
}

/// A column from a decompressor, which must end with it.
fn unpacked<'a>(mut stream: impl Read + Send + 'a, count: usize, stride: usize, spare_bytes: u64) -> Column<'a> {
    let mut left = count * stride;
    let fill = move |rows: &mut [u8]| {
        stream.read_exact(rows).map_err(damaged)?;
        left -= rows.len();
        if left == 0 { finish(&mut stream, spare_bytes) } else { Ok(()) }
    };
    Column { stride, fill: Box::new(fill) }
}

/// Reading to the end makes a decompressor verify its checksum.
fn finish(stream: &mut impl Read, spare_bytes: u64) -> Result<()> {
    let more = io::copy(&mut stream.take(spare_bytes + 1), &mut io::sink()).map_err(damaged)?;
    ensure!(more <= spare_bytes, CorruptFile, "it unpacks to more than its header says");
    Ok(())
}

fn damaged(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => cause.into(),
        _ => error!(CorruptFile, "its compressed data is damaged or cut short: {cause}"),
    }
}

fn decode(header: Header, columns: &mut [Column], feed: &mut Feed) -> Result<()> {
    in_blocks(header.count as usize, columns, |block| {
        feed.append(block.count, &|index| row::decode(&header, block, index))
    })
}
