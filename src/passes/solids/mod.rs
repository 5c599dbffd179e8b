//! Lit solids, in as few draws as the scene allows.
//!
//! Solids of one [`Form`](crate::geometry::Form) differ only by a transform and a colour, so each such group is one
//! instanced draw. A solid with a form of its own would cost a draw each, so those that stay still are baked together
//! into batches. See-through solids are drawn one by one, far to near. One program serves all three, by taking its
//! transform and colour from an instance, a vertex or a constant.

mod batches;
mod instances;
mod item;
mod meshes;

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3, Mat4, Vec3};

use super::FrameStats;
use super::get_or_make;
use super::shaders::SOLID_BY_LIGHT;
use super::viewpoint::Viewpoint;
use crate::error::Result;
use crate::geometry::Quality;
use crate::gl::{Blend, Depth, Faces, Gl, Raster, uniforms};
use crate::scene::{LightSource, Lighting, PlacedNode};
use batches::Batches;
use instances::InstanceGroups;
use item::{GroupKey, Item};
use meshes::MeshCache;

/// Towards the headlight, as the viewer sees it.
const HEADLIGHT: DVec3 = DVec3::new(-0.4, 0.6, 0.7);

uniforms! {
    struct SolidProgram { to_clip: Mat4, handedness: f32, light: Vec3, ambient: Vec3, diffuse: Vec3 }
}

pub(super) struct SolidPass {
    gl: Gl,
    programs: [Option<SolidProgram>; 2],
    meshes: MeshCache,
    instances: InstanceGroups,
    batches: Batches,
    see_through: Vec<Item>,
    is_empty: bool,
}

impl SolidPass {
    pub fn new(gl: &Gl) -> Self {
        let (programs, meshes, instances, batches, see_through) = Default::default();
        Self { gl: gl.clone(), programs, meshes, instances, batches, see_through, is_empty: true }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Returns whether solids have come to rest, so that mirroring the same scene again would batch them.
    pub fn count_frame(&mut self) -> bool {
        self.batches.count_frame()
    }

    pub fn mirror(&mut self, nodes: &[PlacedNode], quality: Quality) -> Result<()> {
        let mut groups: BTreeMap<GroupKey, Vec<Item>> = BTreeMap::new();
        self.see_through.clear();
        for item in nodes.iter().filter_map(|node| Item::new(node, quality)) {
            if item.color.is_opaque() { groups.entry(item.key()).or_default() } else { &mut self.see_through }
                .push(item);
        }
        self.is_empty = groups.is_empty() && self.see_through.is_empty();

        let loners = groups.extract_if(.., |_, items| items.len() == 1).map(|(_, items)| items[0]).collect();
        let unbatched = self.batches.update(&self.gl, loners)?;
        groups.extend(unbatched.into_iter().map(|item| (item.key(), vec![item])));

        let forms = groups.keys().map(|key| key.form).chain(self.see_through.iter().map(|item| item.form));
        self.meshes.keep_only(&self.gl, forms)?;
        self.instances.update(&self.gl, groups, &self.meshes)
    }

    pub fn draw_opaque(&mut self, viewpoint: &Viewpoint, lighting: &Lighting, stats: &mut FrameStats) -> Result<()> {
        self.draw_opaque_with(Blend::Replace, viewpoint, lighting, stats)
    }

    /// Writes the depth of the opaque solids, and no colour.
    pub fn draw_depth(&mut self, viewpoint: &Viewpoint) -> Result<()> {
        self.draw_opaque_with(Blend::Keep, viewpoint, &Lighting::default(), &mut FrameStats::default())
    }

    fn draw_opaque_with(
        &mut self,
        blend: Blend,
        viewpoint: &Viewpoint,
        lighting: &Lighting,
        stats: &mut FrameStats,
    ) -> Result<()> {
        if self.is_empty {
            return Ok(());
        }
        let mut painter = Painter::new(&self.gl, &mut self.programs, viewpoint, lighting, stats)?;
        self.batches.draw(&mut painter, blend);
        self.instances.draw(&mut painter, blend);
        Ok(())
    }

    pub fn draw_see_through(
        &mut self,
        viewpoint: &Viewpoint,
        lighting: &Lighting,
        stats: &mut FrameStats,
    ) -> Result<()> {
        if self.see_through.is_empty() {
            return Ok(());
        }
        let depth = |item: &Item| viewpoint.depth_of(item.to_world.translation);
        self.see_through.sort_unstable_by(|a, b| depth(b).total_cmp(&depth(a)).then(a.id.cmp(&b.id)));
        let mut painter = Painter::new(&self.gl, &mut self.programs, viewpoint, lighting, stats)?;
        for item in &self.see_through {
            let (mesh, anchor) = (self.meshes.get(item.form), item.to_world.translation);
            painter.begin_draw(anchor, item.key().is_mirrored, Blend::Over, mesh.triangles);
            mesh.draw_once(&item.attributes(anchor));
        }
        Ok(())
    }
}

/// Sets the state for each draw of solids, and counts it.
struct Painter<'a> {
    gl: &'a Gl,
    program: &'a SolidProgram,
    viewpoint: &'a Viewpoint,
    source: LightSource,
    stats: &'a mut FrameStats,
}

impl<'a> Painter<'a> {
    fn new(
        gl: &'a Gl,
        programs: &'a mut [Option<SolidProgram>; 2],
        viewpoint: &'a Viewpoint,
        lighting: &Lighting,
        stats: &'a mut FrameStats,
    ) -> Result<Self> {
        let variant = usize::from(matches!(lighting.source, LightSource::Point(_)));
        let program = get_or_make(&mut programs[variant], || SolidProgram::new(gl, &SOLID_BY_LIGHT[variant]))?;
        program.program.bind();
        program.ambient.set(lighting.color.linear_rgb() * lighting.ambient);
        program.diffuse.set(lighting.color.linear_rgb() * lighting.diffuse);
        Ok(Self { gl, program, viewpoint, source: lighting.source, stats })
    }

    /// The draw's positions are relative to `anchor`, which keeps them precise far from the origin.
    fn begin_draw(&mut self, anchor: DVec3, is_mirrored: bool, blend: Blend, triangles: usize) {
        let light = match self.source {
            LightSource::Headlight => self.viewpoint.world_to_view.matrix3.transpose() * HEADLIGHT.normalize(),
            LightSource::Direction(toward) => toward.normalize(),
            LightSource::Point(position) => position - anchor,
        };
        self.program.light.set(light.as_vec3());
        self.program.to_clip.set(self.viewpoint.clip_from(&DAffine3::from_translation(anchor)));
        self.program.handedness.set(if is_mirrored { -1.0 } else { 1.0 });
        let depth = if blend == Blend::Over { Depth::Test } else { Depth::TestAndWrite };
        let faces = if is_mirrored { Faces::Clockwise } else { Faces::CounterClockwise };
        self.gl.set_raster(Raster { blend, depth, faces });
        self.stats.solid_draws += 1;
        self.stats.triangles += triangles;
    }
}
