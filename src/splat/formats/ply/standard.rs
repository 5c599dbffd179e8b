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
    let dc_and_logit = table.fields(["f_dc_0", "f_dc_1", "f_dc_2", "opacity"])?;

    Ok(Opened::new(Contents { count: table.count, sh_degree, is_antialiased: false }, move |feed| {
        let decode = |row: &[u8]| {
            let [red, green, blue, logit] = read_all(&dc_and_logit, row, 0.0);
            Gaussian {
                position: DVec3::from_array(std::array::from_fn(|axis| position[axis].read(row))),
                log_scale: read_all(&log_scale, row, f32::NEG_INFINITY).into(),
                rotation: from_wxyz(read_all(&rotation, row, 0.0)),
                opacity: opacity_from_logit(logit),
                color: color_from_dc(Vec3::new(red, green, blue)),
                sh: sh.each_ref().map(|fields| read_all(fields, row, 0.0)),
            }
        };
        in_blocks(table.count, &mut [table.rows], |block| {
            feed.append(block.count, &|index| decode(block.row(0, index)))?;
            feed.sink.keep_verbatim(block.count, &|index| read_all(&dc_and_logit, block.row(0, index), 0.0));
            Ok(())
        })
    }))
}
