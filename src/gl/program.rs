use glow::HasContext;

use super::Gl;
use super::context::creation_failed;
use crate::error::{Result, ensure};

const PRELUDE: &str = include_str!("../../shaders/prelude.glsl");

/// The pieces of a program's two shaders, which follow the prelude in order.
#[derive(Clone, Copy)]
pub(crate) struct ProgramSource {
    pub name: &'static str,
    pub vertex: &'static [&'static str],
    pub fragment: &'static [&'static str],
    /// Macros that choose a variant.
    pub defines: &'static [(&'static str, u32)],
    /// The vertex outputs that Transform Feedback captures, interleaved.
    pub feedback: &'static [&'static str],
}

impl ProgramSource {
    /// The whole vertex and fragment shaders.
    pub fn assemble(&self, mediump_is_slow: bool) -> [String; 2] {
        let color_precision = if mediump_is_slow { "highp" } else { "mediump" };
        let defines: String = self.defines.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        [self.vertex, self.fragment].map(|pieces| {
            format!("#version 300 es\n#define COLORP {color_precision}\n{defines}{PRELUDE}{}", pieces.concat())
        })
    }
}

pub(crate) struct Program {
    pub(super) gl: Gl,
    pub(super) raw: glow::Program,
}

impl Program {
    pub fn new(gl: &Gl, source: &ProgramSource) -> Result<Self> {
        let texts = source.assemble(gl.capabilities().mediump_is_slow);
        // SAFETY: the context is current, and the shaders are used only between their creation and deletion.
        unsafe {
            let program = Self { gl: gl.clone(), raw: gl.raw().create_program().map_err(creation_failed)? };
            let gl = gl.raw();
            for (stage, text) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(texts) {
                let shader = gl.create_shader(stage).map_err(creation_failed)?;
                gl.shader_source(shader, &text);
                gl.compile_shader(shader);
                gl.attach_shader(program.raw, shader);
                let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                // It lives on while it is attached.
                gl.delete_shader(shader);
                ensure!(
                    failure.is_none(),
                    Graphics,
                    "{} does not compile: {}",
                    source.name,
                    failure.unwrap_or_default()
                );
            }
            if !source.feedback.is_empty() {
                gl.transform_feedback_varyings(program.raw, source.feedback, glow::INTERLEAVED_ATTRIBS);
            }
            gl.link_program(program.raw);
            let is_linked = gl.get_program_link_status(program.raw);
            ensure!(is_linked, Graphics, "{} does not link: {}", source.name, gl.get_program_info_log(program.raw));
            Ok(program)
        }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.raw().use_program(Some(self.raw)) };
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(gl) = self.gl.if_alive() {
            // SAFETY: the context is current, and the name is not used again.
            unsafe { gl.delete_program(self.raw) };
        }
    }
}
