//! The PLY of the original trainer.

use glam::{DVec3, Vec3};

use super::table::Body;
use crate::error::Result;
use crate::splat::Gaussian;
use crate::splat::formats::field::read_all;
use crate::splat::formats::quaternion::from_wxyz;
use crate::splat::formats::stream::{Opened, in_blocks};
use crate::splat::gaussian::{color_from_dc, opacity_from_logit};
use crate::splat::sink::Contents;

pub(super) fn open<'a>(body: &Body<'a>) -> Result<Opened<'a>> {
    let table = body.table("vertex")?;
    let (sh_degree, sh) = table.harmonics()?;
    let position = table.fields(["x", "y", "z"])?;
    // The flat discs of 2D Gaussian splatting have two.
    let log_scale = table.numbered("scale", 0..if table.declared_type("scale_2").is_some() { 3 } else { 2 })?;
    let rotation = table.numbered("rot", 0..4)?;
    // nerfstudio can write plain colours, and splat-transform a plain opacity.
    let has = |name| table.declared_type(name).is_some();
    let (plain_color, has_logit) =
        (table.plain_color().filter(|_| !has("f_dc_0")), has("opacity") || !has("opacity_linear"));
    let (mut color_and_opacity, color_unit) = match plain_color {
        Some((fields, unit)) => (fields, Some(unit)),
        None => (table.numbered("f_dc", 0..3)?, None),
    };
    color_and_opacity.extend(table.fields([if has_logit { "opacity" } else { "opacity_linear" }])?);

    Ok(Opened::new(Contents { count: table.count, sh_degree, is_antialiased: false }, move |feed| {
        let decode = |row: &[u8]| {
            let [color @ .., opacity] = read_all::<4>(&color_and_opacity, row, 0.0);
            Gaussian {
                position: DVec3::from_array(std::array::from_fn(|axis| position[axis].read(row))),
                log_scale: read_all(&log_scale, row, f32::NEG_INFINITY).into(),
                rotation: from_wxyz(read_all(&rotation, row, 0.0)),
                opacity: if has_logit { opacity_from_logit(opacity) } else { opacity.clamp(0.0, 1.0) },
                color: color_unit.map_or(color_from_dc(color.into()), |unit| Vec3::from(color) / unit),
                sh: sh.each_ref().map(|fields| read_all(fields, row, 0.0)),
            }
        };
        in_blocks(table.count, &mut [table.rows], |block| {
            feed.append(block.count, &|index| decode(block.row(0, index)))?;
            if has_logit && color_unit.is_none() {
                feed.sink.keep_verbatim(block.count, &|index| read_all(&color_and_opacity, block.row(0, index), 0.0));
            }
            Ok(())
        })
    }))
}
