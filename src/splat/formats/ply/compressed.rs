//! PlayCanvas's compressed PLY: four words a splat, as fractions of the ranges of its chunk of 256.

use std::f32::consts::SQRT_2;

use glam::{UVec3, Vec3};

use super::table::{Body, Table};
use crate::error::{Result, ensure};
use crate::splat::Gaussian;
use crate::splat::formats::field::read_all;
use crate::splat::formats::quaternion::{from_smallest_three, from_wxyz};
use crate::splat::formats::stream::{Block, Opened, in_blocks};
use crate::splat::sink::Contents;

const SPLATS_PER_CHUNK: usize = 256;

/// The lowest and highest position, log scale and colour.
type Chunk = [[Vec3; 2]; 3];

pub(super) fn open<'a>(body: &Body<'a>) -> Result<Opened<'a>> {
    let vertices = body.table("vertex")?;
    let count = vertices.count;
    let words = vertices.fields(["packed_position", "packed_scale", "packed_color", "packed_rotation"])?;
    let chunks = read_chunks(body.table("chunk")?, count.div_ceil(SPLATS_PER_CHUNK))?;
    let (mut columns, mut sh_degree, mut sh) = (vec![vertices.rows], 0, Default::default());
    if body.element("sh").is_ok() {
        let harmonics = body.table("sh")?;
        ensure!(harmonics.count == count, CorruptFile, "it has {count} splats, and harmonics for {}", harmonics.count);
        (sh_degree, sh) = harmonics.harmonics()?;
        columns.push(harmonics.rows);
    }
    // The middle of each byte's step, but for the two ends.
    let sh_values: [f32; 256] = std::array::from_fn(|byte| match byte {
        0 => -4.0,
        255 => 4.0,
        _ => (byte as f32 + 0.5) / 32.0 - 4.0,
    });

    Ok(Opened::new(Contents { count, sh_degree, is_antialiased: false }, move |feed| {
        let decode = |block: &Block, index: usize| {
            let words = std::array::from_fn(|word| words[word].read(block.row(0, index)) as u32);
            let mut splat = unpack(words, &chunks[(block.first + index) / SPLATS_PER_CHUNK]);
            for (channel, fields) in splat.sh.iter_mut().zip(&sh) {
                for (value, field) in channel.iter_mut().zip::<&Vec<_>>(fields) {
                    *value = sh_values[usize::from(field.read(block.row(1, index)) as u8)];
                }
            }
            splat
        };
        in_blocks(count, &mut columns, |block| feed.append(block.count, &|index| decode(block, index)))
    }))
}

fn read_chunks(table: Table, count: usize) -> Result<Vec<Chunk>> {
    ensure!(table.count >= count, CorruptFile, "it has {} chunks, and its splats need {count}", table.count);
    // Early files have no range of colours.
    let ranges = [["x", "y", "z"], ["scale_x", "scale_y", "scale_z"], ["r", "g", "b"]];
    let ranges = &ranges[..if table.declared_type("min_r").is_some() { 3 } else { 2 }];
    let names = ranges.iter().flat_map(|axes| ["min", "max"].map(|end| axes.map(|axis| format!("{end}_{axis}"))));
    let fields = table.fields(names.flatten())?;
    let mut chunks = Vec::new();
    in_blocks(count, &mut [table.rows], |block| {
        chunks.extend((0..block.count).map(|index| {
            let mut chunk: Chunk = bytemuck::cast(read_all::<18>(&fields, block.row(0, index), 0.0));
            if ranges.len() == 2 {
                chunk[2][1] = Vec3::ONE;
            }
            chunk
        }));
        Ok(())
    })?;
    Ok(chunks)
}

fn unpack([position, scale, color, rotation]: [u32; 4], [positions, scales, colors]: &Chunk) -> Gaussian {
    let fractions = |word: u32, bits: [u32; 3]| {
        let most = UVec3::from(bits.map(|bits| (1 << bits) - 1));
        (UVec3::new(word >> (bits[1] + bits[2]), word >> bits[2], word) & most).as_vec3() / most.as_vec3()
    };
    let within = |[low, high]: &[Vec3; 2], fractions: Vec3| low * (1.0 - fractions) + high * fractions;
    let smallest = (fractions(rotation, [10; 3]) - 0.5) * SQRT_2;
    Gaussian {
        position: within(positions, fractions(position, [11, 10, 11])).into(),
        log_scale: within(scales, fractions(scale, [11, 10, 11])),
        rotation: from_wxyz(from_smallest_three(smallest, (rotation >> 30) as usize)),
        opacity: (color & 255) as f32 / 255.0,
        color: within(colors, fractions(color >> 8, [8; 3])),
        ..Gaussian::default()
    }
}
