//! A bare point cloud, shown as round splats about as wide as the gaps between the points.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::table::Body;
use crate::error::Result;
use crate::splat::Gaussian;
use crate::splat::formats::field::read_all;
use crate::splat::formats::stream::{Opened, in_blocks};
use crate::splat::gaussian::color_from_dc;
use crate::splat::sink::Contents;
use crate::splat::subject;

const PROBES: usize = 48;
const PLAIN_GREY: f32 = 0.7;
const LONE_POINT_RADIUS: f64 = 0.01;
/// Of the distance to the nearest neighbour.
const RADIUS_SHARE: f64 = 0.6;

pub(super) fn open<'a>(body: &Body<'a>) -> Result<Opened<'a>> {
    // The points are gone through twice, since no splat can be made before their spacing is known.
    let (first_pass, table) = (body.table("vertex")?, body.table("vertex")?);
    let (count, fields) = (table.count, table.fields(["x", "y", "z"])?);
    let position = move |row: &[u8]| DVec3::from_array(std::array::from_fn(|axis| fields[axis].read(row)));
    let (color, mut unit) = table.plain_color().unwrap_or((Vec::new(), 1.0));
    let dc = table.numbered("f_dc", 0..3).ok().filter(|_| color.is_empty());

    Ok(Opened::new(Contents { count, sh_degree: 0, is_antialiased: false }, move |feed| {
        let mut positions = Vec::new();
        positions.try_reserve_exact(count)?;
        in_blocks(count, &mut [first_pass.rows], |block| {
            for row in (0..block.count).map(|index| block.row(0, index)) {
                positions.push(position(row));
                // Some programs write bytes as floats.
                if unit == 1.0 && Vec3::from(read_all(&color, row, 0.0)).max_element() >= 2.0 {
                    unit = 255.0;
                }
            }
            feed.job.ensure_wanted()
        })?;
        let log_scale = Vec3::splat(spacing(positions).map_or(LONE_POINT_RADIUS, |gap| gap * RADIUS_SHARE).ln() as f32);
        let decode = |row: &[u8]| {
            let color = match &dc {
                Some(dc) => color_from_dc(read_all(dc, row, 0.0).into()),
                None => Vec3::from(read_all(&color, row, PLAIN_GREY)) / unit,
            };
            Gaussian { position: position(row), log_scale, color, ..Gaussian::default() }
        };
        in_blocks(count, &mut [table.rows], |block| feed.append(block.count, &|index| decode(block.row(0, index))))
    }))
}

/// The median distance from a point to the nearest other one.
fn spacing(positions: Vec<DVec3>) -> Option<f64> {
    let sample = subject::sample(positions.len(), |index| positions[index]);
    let nearest = |probe: &DVec3| {
        let squares = positions.iter().map(|other| other.distance_squared(*probe));
        squares.filter(|&square| square > 0.0).fold(f64::INFINITY, f64::min).sqrt()
    };
    let probes = sample.par_iter().step_by(sample.len().div_ceil(PROBES).max(1));
    let gaps: Vec<_> = probes.map(nearest).filter(|gap| gap.is_finite()).collect();
    subject::quantile(gaps.into_iter(), 0.5)
}
