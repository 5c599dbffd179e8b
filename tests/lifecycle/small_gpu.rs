//! A GPU with the small textures of some phones.

use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use glintkit::glam::DVec3;
use glintkit::{Camera, Color, SplatPath, glow};

use crate::faulty_egl::exclusive;
use crate::support::exact_splats::exact;
use crate::support::generate::{random_splats, splat_node};
use crate::support::manual_view;
use crate::support::picture::{assert_alike, look};

/// Zero leaves the driver's own.
static MAX_SIDE: AtomicI32 = AtomicI32::new(0);
static LONGEST_SIDE: AtomicI32 = AtomicI32::new(0);
static GET_INTEGER: OnceLock<extern "C" fn(u32, &mut i32)> = OnceLock::new();
static MAKE_TEXTURE: OnceLock<extern "C" fn(u32, i32, u32, i32, i32, i32)> = OnceLock::new();

extern "C" fn get_integer(name: u32, value: &mut i32) {
    GET_INTEGER.wait()(name, value);
    if name == glow::MAX_TEXTURE_SIZE && MAX_SIDE.load(SeqCst) > 0 {
        *value = MAX_SIDE.load(SeqCst);
    }
}

extern "C" fn make_texture(target: u32, levels: i32, format: u32, width: i32, height: i32, layers: i32) {
    LONGEST_SIDE.fetch_max(width.max(height), SeqCst);
    MAKE_TEXTURE.wait()(target, levels, format, width, height, layers);
}

/// Puts the two functions above between the library and the driver's `real` one of that `name`.
pub fn interpose(name: *const c_char, real: *mut c_void) -> *mut c_void {
    // SAFETY: EGL is given a C string, and these GL functions have the signatures of their statics.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"glGetIntegerv" => (GET_INTEGER.set(std::mem::transmute_copy(&real)), get_integer as *mut c_void).1,
            b"glTexStorage3D" => (MAKE_TEXTURE.set(std::mem::transmute_copy(&real)), make_texture as *mut c_void).1,
            _ => real,
        }
    }
}

#[test]
fn data_textures_fit_the_largest_that_the_gpu_has() {
    let _turn = exclusive();
    let (splats, camera) = (random_splats(1, 20_000, 3), Camera::looking_at([1.0, 2.0, 5.0], DVec3::ZERO));
    let expected = exact(&splats, &camera, [96, 96], Color::TRANSPARENT);
    // ES 3.0 promises no more than the second.
    for (max_side, path) in
        [4096, 2048].into_iter().flat_map(|side| [(side, SplatPath::Tiles), (side, SplatPath::Quads)])
    {
        MAX_SIDE.store(max_side, SeqCst);
        LONGEST_SIDE.store(0, SeqCst);
        let view = manual_view([96, 96]);
        view.set_camera(camera).unwrap();
        view.edit(|scene| scene.splat_path = path);
        view.add(splat_node(&splats, 3)).unwrap();
        assert_alike(&look(&view), &expected, 45.0);
        assert!((1..=max_side).contains(&LONGEST_SIDE.load(SeqCst)));
    }
    MAX_SIDE.store(0, SeqCst);
}
