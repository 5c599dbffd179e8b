use std::path::Path;

use glintkit::glam::{DQuat, DVec2, UVec2, dvec2};
use glintkit::{Camera, Image, View};

pub fn look(view: &View) -> Image {
    view.thread().snapshot().unwrap()
}

pub fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.rgba.as_chunks().0[(y * image.size.x + x) as usize]
}

/// Each pixel with the position of its centre.
pub fn pixels(image: &Image) -> impl Iterator<Item = (DVec2, [u8; 4])> {
    let center = |index: u32| dvec2(f64::from(index % image.size.x), f64::from(index / image.size.x)) + 0.5;
    (0..).zip(image.rgba.as_chunks().0).map(move |(index, &pixel)| (center(index), pixel))
}

/// Over red, green and blue, or over alpha if that is worse.
pub fn psnr(a: &Image, b: &Image) -> f64 {
    assert_eq!(a.size, b.size);
    let mut squares = [0.0; 4];
    for (index, (&a, &b)) in a.rgba.iter().zip(&b.rgba).enumerate() {
        squares[index % 4] += f64::from(a.abs_diff(b)).powi(2) / (255.0 * 255.0);
    }
    let worst = (squares[..3].iter().sum::<f64>() / 3.0).max(squares[3]);
    -10.0 * (worst / f64::from(a.size.element_product())).log10()
}

#[track_caller]
pub fn assert_alike(actual: &Image, expected: &Image, least_db: f64) {
    assert!(pixels(expected).any(|(_, color)| color != pixel(expected, 0, 0)), "the expected picture is blank");
    let db = psnr(actual, expected);
    println!("{db:.1} dB");
    assert!(db >= least_db, "{db:.1} dB, and {least_db} are needed");
}

pub fn read_png(path: impl AsRef<Path>) -> Image {
    let mut decoder = png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgba);
    Image { size: UVec2::new(frame.width, frame.height), rgba }
}

/// What the last frame left on an off-screen surface. Unlike a snapshot, this draws nothing.
#[expect(unsafe_code, reason = "a raw GL call")]
pub fn on_surface(view: &View) -> Image {
    use glintkit::glow::{self, HasContext};
    let (size, (sender, receiver)) = (view.thread().size(), std::sync::mpsc::channel());
    view.thread().queue(move |gl| {
        let mut rgba = vec![0; 4 * size.element_product() as usize];
        // SAFETY: jobs run with the context current, and `rgba` has room for the pixels.
        unsafe {
            gl.raw().bind_framebuffer(glow::FRAMEBUFFER, None);
            let into = glow::PixelPackData::Slice(Some(&mut rgba));
            gl.raw().read_pixels(0, 0, size.x as i32, size.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, into);
        }
        sender.send(rgba).unwrap();
    });
    Image { size, rgba: receiver.recv().unwrap().rchunks(4 * size.x as usize).flatten().copied().collect() }
}

/// The very first frame that an on-demand view draws by itself after `change`, however unsettled. The view is left
/// hidden.
pub fn first_frame_after(view: &View, change: impl FnOnce()) -> Image {
    let (drawn, is_drawn) = crossbeam_channel::bounded(0);
    view.thread().pause();
    change();
    // The second message holds the render thread until it has been told to draw no more.
    view.thread().set_listener(move |event| {
        if event == glintkit::Event::FirstFrame {
            (0..2).for_each(|_| drawn.send(()).unwrap());
        }
    });
    view.thread().set_hidden(false);
    view.thread().resume();
    is_drawn.recv().unwrap();
    view.thread().set_hidden(true);
    view.thread().set_listener(drop);
    is_drawn.recv().unwrap();
    on_surface(view)
}

/// The worst frame of a spin at 180°/s and 60 Hz about the camera's target, each drawn in the order of two frames
/// before, against the settled picture. Every `stride`th frame is tried.
pub fn worst_of_a_spin(view: &View, camera: Camera, stride: usize) -> f64 {
    let at_frame = |frame: i32| {
        let turn = DQuat::from_axis_angle(camera.up, f64::from(3 * frame).to_radians());
        view.set_camera(Camera { eye: camera.target + turn * (camera.eye - camera.target), ..camera }).unwrap();
    };
    let score = |frame: i32| {
        at_frame(frame - 2);
        look(view);
        let moving = first_frame_after(view, || at_frame(frame));
        assert_eq!(view.stats().splat_scale, 1.0);
        psnr(&moving, &look(view))
    };
    let worst = (0..120).step_by(stride).map(score).fold(f64::INFINITY, f64::min);
    assert!(worst.is_finite(), "no frame was drawn in an old order");
    println!("{worst:.1} dB in a spin");
    worst
}
