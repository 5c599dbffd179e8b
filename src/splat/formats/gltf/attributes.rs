//! Reads the splats of one primitive from its accessors.

use std::io::Read;

use glam::{Quat, Vec3};

use super::buffers::Buffers;
use super::document::{Document, Primitive, Splatting, look_up};
use crate::color::linear_to_srgb;
use crate::error::{Result, ensure, error};
use crate::splat::Gaussian;
use crate::splat::formats::field::{Field, Scalar};
use crate::splat::formats::stream::{Block, Column, Opened, in_blocks};
use crate::splat::gaussian::{MAX_SH_DEGREE, color_from_dc};
use crate::splat::sink::Contents;

/// `N` numbers in a column's rows.
struct Attribute<const N: usize> {
    column: usize,
    first: Field,
    unit: f32,
}

/// Makes one column for each stretch of a buffer, which interleaved attributes share.
struct Columns<'c, 'd, 'a> {
    document: &'c Document<'d>,
    buffers: &'c mut Buffers<'d, 'a>,
    primitive: &'c Primitive,
    count: Option<u32>,
    /// Each with its buffer view, and where it starts in that.
    columns: Vec<((usize, usize), Column<'a>)>,
}

pub(super) fn open<'d, 'a>(
    document: &Document<'d>,
    buffers: &mut Buffers<'d, 'a>,
    primitive: &Primitive,
    splatting: &Splatting,
) -> Result<Opened<'a>> {
    ensure!(primitive.indices.is_none(), UnsupportedFormat, "its splats are indexed, which cannot be read");
    let extended = |name: &str| format!("KHR_gaussian_splatting:{name}");
    let harmonic = |degree: u32, order: u32| extended(&format!("SH_DEGREE_{degree}_COEF_{order}"));
    let sh_degree = (1..=MAX_SH_DEGREE)
        .take_while(|&degree| primitive.attributes.contains_key(&harmonic(degree, 0)))
        .count() as u32;

    let mut columns = Columns { document, buffers, primitive, count: None, columns: Vec::new() };
    let position = columns.find::<3>("POSITION")?;
    let rotation = columns.find::<4>(&extended("ROTATION"))?;
    let scale = columns.find::<3>(&extended("SCALE"))?;
    let opacity = columns.find::<1>(&extended("OPACITY"))?;
    let dc = columns.find::<3>(&harmonic(0, 0))?;
    let names = (1..=sh_degree).flat_map(|degree| (0..=2 * degree).map(move |order| (degree, order)));
    let sh: Vec<_> = names.map(|(degree, order)| columns.find::<3>(&harmonic(degree, order))).collect::<Result<_>>()?;
    let count = columns.count.unwrap_or(0) as usize;
    let mut columns: Vec<_> = columns.columns.into_iter().map(|(_, column)| column).collect();
    let is_linear = splatting.color_space.as_deref() == Some("lin_rec709_display");

    Ok(Opened::new(Contents { count, sh_degree, is_antialiased: false }, move |feed| {
        let decode = |block: &Block, index: usize| {
            let mut splat = Gaussian {
                position: Vec3::from(position.read(block, index)).into(),
                log_scale: Vec3::from(scale.read(block, index)).abs().ln(),
                rotation: Quat::from_array(rotation.read(block, index)),
                opacity: opacity.read(block, index)[0],
                color: color_from_dc(dc.read(block, index).into()),
                ..Gaussian::default()
            };
            for (coefficient, attribute) in sh.iter().enumerate() {
                splat
                    .sh
                    .iter_mut()
                    .zip(attribute.read(block, index))
                    .for_each(|(channel, value)| channel[coefficient] = value);
            }
            if is_linear { in_srgb(splat) } else { splat }
        };
        in_blocks(count, &mut columns, |block| feed.append(block.count, &|index| decode(block, index)))
    }))
}

/// Splats blend in sRGB here, so a linear colour is encoded, and its harmonics follow the curve's slope there.
fn in_srgb(mut splat: Gaussian) -> Gaussian {
    const SPAN: f32 = 0.05;
    for (channel, sh) in splat.sh.iter_mut().enumerate() {
        let linear = splat.color[channel];
        let slope = (linear_to_srgb(linear.max(SPAN) + SPAN) - linear_to_srgb(linear.max(SPAN) - SPAN)) / (2.0 * SPAN);
        sh.iter_mut().for_each(|coefficient| *coefficient *= slope);
        splat.color[channel] = linear_to_srgb(linear);
    }
    splat
}

impl<const N: usize> Attribute<N> {
    #[inline(always)]
    fn read(&self, block: &Block, index: usize) -> [f32; N] {
        let (row, bytes) = (block.row(self.column, index), self.first.scalar.bytes());
        std::array::from_fn(|part| {
            Field { offset: self.first.offset + part * bytes, ..self.first }.read(row) as f32 / self.unit
        })
    }
}

impl Columns<'_, '_, '_> {
    fn find<const N: usize>(&mut self, name: &str) -> Result<Attribute<N>> {
        let index = self
            .primitive
            .attributes
            .get(name)
            .ok_or_else(|| error!(UnsupportedFormat, "its splats have no {name}"))?;
        let accessor = look_up(&self.document.accessors, *index, "accessor")?;
        let scalar = match accessor.component_type {
            5120 => Scalar::I8,
            5121 => Scalar::U8,
            5122 => Scalar::I16,
            5123 => Scalar::U16,
            5126 => Scalar::F32,
            other => return Err(error!(CorruptFile, "its {name} has the component type {other}")),
        };
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        ensure!(accessor.kind == kind, CorruptFile, "its {name} is not a {kind}");
        let count = *self.count.get_or_insert(accessor.count);
        ensure!(accessor.count == count, CorruptFile, "it has {count} splats, and {name} for {}", accessor.count);
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = view.ok_or_else(|| error!(UnsupportedFormat, "its {name} is sparse, which cannot be read"))?;

        let (input, bytes, offset) = (self.buffers.view(view)?, N * scalar.bytes(), accessor.byte_offset as usize);
        let declared_stride = self.document.buffer_views[view].byte_stride.map(usize::from);
        let stride = declared_stride.unwrap_or(bytes);
        ensure!(stride >= bytes, CorruptFile, "its {name} is wider than its stride");
        input.part(offset as u64, (count.saturating_sub(1) as usize * stride + bytes) as u64)?;

        let within = Some(offset % stride).filter(|within| within + bytes <= stride).unwrap_or(0);
        let key = (view, offset - within);
        let shared = self.columns.iter().position(|(other, column)| *other == key && column.stride == stride);
        if shared.is_none() {
            // The last row may stop short of the stride.
            let rows = input.rest(key.1 as u64)?.chain(std::io::repeat(0).take(stride as u64));
            self.columns.push((key, Column::new(rows, stride)));
        }
        Ok(Attribute {
            column: shared.unwrap_or(self.columns.len() - 1),
            first: Field { offset: within, scalar, is_big_endian: false },
            unit: if accessor.normalized { scalar.unit() } else { 1.0 },
        })
    }
}
