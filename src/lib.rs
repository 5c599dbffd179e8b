//! Native 3D rendering for HarmonyOS: solids, particles and Gaussian splats on OpenGL ES 3.
//!
//! A [`View`] holds a [`Scene`] and a [`RenderThread`] that draws it on a [`Target`]:
//!
//! ```
//! use glintkit::{Color, Node, Shape, Solid, ThreadOptions, View};
//!
//! let view = View::offscreen([64, 64], ThreadOptions::default())?;
//! view.add(Node::new(Solid::new(Shape::Sphere { radius: 1.0 }, Color::rgb(0x3b82f6))))?;
//! let picture = view.thread().snapshot()?;
//! assert_eq!(picture.rgba[4 * (32 * 64 + 32) + 3], 255, "the middle is covered");
//! # Ok::<(), glintkit::Error>(())
//! ```
//!
//! To draw with GL calls of your own on the same kind of thread, implement [`Renderer`].

mod color;
mod error;
mod files;
mod geometry;
mod gl;
mod input;
mod jobs;
#[cfg(feature = "napi")]
mod napi;
mod particles;
mod passes;
mod platform;
mod render_thread;
mod scene;
mod splat;
mod view;

pub use color::Color;
pub use error::{Error, ErrorCode, Result};
pub use files::write_whole;
pub use geometry::{Bounds, MAX_SEGMENTS, Mesh, Quality, Shape, Vertex};
pub use gl::{Capabilities, Gl};
pub use input::{Touch, TouchPhase};
pub use jobs::Job;
pub use particles::{CurlNoise, MAX_PARTICLES, ParticleEffect, Vortex};
pub use passes::FrameStats;
pub use platform::Target;
pub use render_thread::{
    Event, Frame, FrameTimes, Image, MAX_IMAGE_PIXELS, Motion, RenderMode, RenderThread, Renderer, ThreadOptions,
};
pub use scene::{
    Camera, Content, Hit, LightSource, Lighting, Node, NodeId, Projection, Scene, Solid, SplatPath, Splats, Transform,
};
pub use splat::{
    Conversion, ConversionReport, Gaussian, MAX_FILE_BYTES, MAX_SPLATS, SplatCloud, SplatFile, SplatFormat,
    SplatSource, UpAxis,
};
pub use view::{SplatOptions, View};
pub use {glam, glow};
