use glow::HasContext;

use super::Gl;

/// The fixed-function state of a draw. Each pass sets all of it, so none depends on the one before.
#[derive(Clone, Copy)]
pub(crate) struct Raster {
    pub blend: Blend,
    pub depth: Depth,
    pub faces: Faces,
}

/// Colours are premultiplied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blend {
    Replace,
    /// Writes no colour.
    Keep,
    Over,
    Add,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Ignore,
    Test,
    TestAndWrite,
}

/// Which triangles are kept, by their winding on screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Faces {
    Both,
    CounterClockwise,
    Clockwise,
}

impl Gl {
    pub(crate) fn set_raster(&self, Raster { blend, depth, faces }: Raster) {
        let gl = self.raw();
        // SAFETY: the context is current.
        unsafe {
            let switch = |feature, is_on| if is_on { gl.enable(feature) } else { gl.disable(feature) };
            switch(glow::BLEND, matches!(blend, Blend::Over | Blend::Add));
            let writes = blend != Blend::Keep;
            gl.color_mask(writes, writes, writes, writes);
            gl.blend_func(glow::ONE, if blend == Blend::Add { glow::ONE } else { glow::ONE_MINUS_SRC_ALPHA });
            switch(glow::DEPTH_TEST, depth != Depth::Ignore);
            gl.depth_mask(depth == Depth::TestAndWrite);
            switch(glow::CULL_FACE, faces != Faces::Both);
            gl.front_face(if faces == Faces::Clockwise { glow::CW } else { glow::CCW });
        }
    }
}
