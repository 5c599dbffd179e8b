use rayon::prelude::*;

use super::{ANTIALIASED, Grid, Header, Steps, V4_HEADER_BYTES, row};
use crate::error::Result;
use crate::jobs::Job;
use crate::splat::Gaussian;
use crate::splat::formats::detect::SPZ_MAGIC;
use crate::splat::sink::Contents;

/// A level of Zstandard.
#[derive(Clone, Copy)]
pub(in crate::splat) enum Effort {
    Quick = 9,
    Usual = 12,
    /// Ten times as slow as the usual, for 6%.
    Thorough = 16,
}

const SPLATS_PER_TASK: usize = 1 << 14;

/// A whole file of version 4. `splat` gives each in turn, and how coarsely it is written.
pub(in crate::splat) fn write(
    Contents { count, sh_degree, is_antialiased }: Contents,
    grid: Grid,
    effort: Effort,
    splat: &(dyn Fn(usize) -> (Gaussian, Steps) + Sync),
    job: &Job,
) -> Result<Vec<u8>> {
    let header = Header {
        magic: SPZ_MAGIC,
        version: 4,
        count: count as u32,
        sh_degree: sh_degree as u8,
        fraction_bits: grid.fraction_bits,
        flags: if is_antialiased { ANTIALIASED } else { 0 },
        streams: if sh_degree > 0 { 6 } else { 5 },
    };
    let encode = |first: usize| -> Result<_> {
        job.ensure_wanted()?;
        let mut planes: [Vec<u8>; 6] = Default::default();
        for (plane, stride) in planes.iter_mut().zip(header.strides()) {
            plane.try_reserve_exact(SPLATS_PER_TASK.min(count - first) * stride)?;
        }
        for (splat, steps) in (first..count.min(first + SPLATS_PER_TASK)).map(splat) {
            row::encode(&splat, grid, steps, header.strides()[5] / 3, &mut planes);
        }
        Ok(planes)
    };
    let pieces: Vec<_> = (0..count).into_par_iter().step_by(SPLATS_PER_TASK).map(encode).collect::<Result<_>>()?;
    let compress = |plane: usize| -> Result<_> {
        job.ensure_wanted()?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(count * header.strides()[plane])?;
        pieces.iter().for_each(|piece| bytes.extend(&piece[plane]));
        let mut packer = zstd::bulk::Compressor::new(effort as i32)?;
        packer.include_checksum(true)?;
        Ok((packer.compress(&bytes)?, bytes.len()))
    };
    let streams: Vec<_> =
        (0..header.streams.into()).into_par_iter().with_max_len(1).map(compress).collect::<Result<_>>()?;

    let mut file = bytemuck::bytes_of(&header).to_vec();
    file.extend(V4_HEADER_BYTES.to_le_bytes());
    file.resize(V4_HEADER_BYTES as usize, 0);
    file.extend(
        streams.iter().flat_map(|(packed, bytes)| [packed.len(), *bytes]).flat_map(|size| (size as u64).to_le_bytes()),
    );
    file.try_reserve_exact(streams.iter().map(|(packed, _)| packed.len()).sum())?;
    streams.iter().for_each(|(packed, _)| file.extend(packed));
    Ok(file)
}
