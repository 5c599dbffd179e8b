//! Runs GL calls of your own on glintkit's render thread.
#![expect(unsafe_code, reason = "raw GL calls")]

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use glintkit::glam::UVec2;
use glintkit::glow::{self, HasContext};
use glintkit::{Frame, Gl, Motion, RenderThread, Renderer, Result, Target, ThreadOptions};

struct Fill {
    red: Arc<AtomicU8>,
}

impl Renderer for Fill {
    type Model = AtomicU8;

    fn surface_created(_: &Gl, red: &Arc<AtomicU8>) -> Result<Self> {
        Ok(Self { red: red.clone() })
    }

    fn surface_changed(&mut self, gl: &Gl, size: UVec2) -> Result<()> {
        // SAFETY: a renderer is called with its context current.
        unsafe { gl.raw().viewport(0, 0, size.x as i32, size.y as i32) };
        Ok(())
    }

    fn draw_frame(&mut self, gl: &Gl, _: Frame) -> Result<Motion> {
        // SAFETY: as above.
        unsafe {
            gl.raw().clear_color(f32::from(self.red.load(Ordering::Relaxed)) / 255.0, 0.0, 0.0, 1.0);
            gl.raw().clear(glow::COLOR_BUFFER_BIT);
        }
        Ok(Motion::Still)
    }
}

fn main() -> Result<()> {
    let red = Arc::new(AtomicU8::new(0));
    let thread = RenderThread::new::<Fill>(red.clone(), ThreadOptions::default());
    thread.attach(Target::offscreen(), UVec2::new(64, 64))?;
    red.store(200, Ordering::Relaxed);
    println!("the first pixel is {:?}", &thread.snapshot()?.rgba[..4]);
    Ok(())
}
