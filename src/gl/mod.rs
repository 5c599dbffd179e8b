//! Owned OpenGL ES objects behind a safe interface.
//!
//! Every GL call rests on one fact: a [`Gl`] never leaves the render thread, and is used only while its context is
//! current there. Objects that outlive their context are dropped without a call.
#![expect(unsafe_code, reason = "calls into OpenGL ES")]

mod buffer;
mod capabilities;
mod context;
mod draw;
mod framebuffer;
mod program;
mod texture;
mod uniform;
mod vertex_array;

pub(crate) use buffer::Buffer;
pub use capabilities::Capabilities;
pub use context::Gl;
pub(crate) use draw::{Blend, Depth, Faces, Raster};
pub(crate) use framebuffer::{DataTarget, DepthMap, DepthTarget, Layer};
pub(crate) use program::{Program, ProgramSource};
pub(crate) use texture::DataTexture;
pub(crate) use uniform::{Sampler, Uniform, uniforms};
pub(crate) use vertex_array::{Rate, VertexArray};
