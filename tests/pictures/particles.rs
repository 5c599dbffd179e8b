use std::time::Duration;

use glintkit::glam::{DVec2, DVec3, Vec3, dvec2, vec3};
use glintkit::{Camera, Color, CurlNoise, Image, Node, ParticleEffect, Projection, Shape, Solid, View, Vortex};

use crate::support::picture::{look, pixels};
use crate::support::{in_both_precisions, manual_view};

/// One unit is one pixel, with the origin in the middle.
const SIDE: u32 = 200;

/// Faint dots that stay where they are born.
fn still(count: u32) -> ParticleEffect {
    ParticleEffect {
        count,
        emitter_size: Vec3::ZERO,
        lifetime: [1.0, 1.0],
        velocity: Vec3::ZERO,
        velocity_spread: 0.0,
        drag: 0.0,
        noise: CurlNoise { strength: 0.0, scale: 1.0 },
        vortex: Vortex { axis: Vec3::Z, speed: 0.0, radius: 1.0 },
        size_vp: 6.0,
        color: Color::rgb(0x400000),
        end_color: Color::rgb(0x400000),
        seed: 1,
    }
}

fn show(view: &View, effect: ParticleEffect) {
    let projection = Projection::Orthographic { height: SIDE.into() };
    view.set_camera(Camera { projection, ..Camera::looking_at([0.0, 0.0, 100.0], DVec3::ZERO) }).unwrap();
    view.edit(|scene| scene.clear());
    view.add(Node::new(effect)).unwrap();
}

fn after(view: &View, seconds: f64, frames: u32) -> Image {
    for _ in 0..frames {
        view.thread().advance_clock(Duration::from_secs_f64(seconds) / frames);
        view.thread().draw_now().unwrap();
    }
    look(view)
}

/// The red light, in whole dots of 6 pixels, at each position with +y up. A dot holds a third of its disc.
fn light(image: &Image) -> impl Iterator<Item = (DVec2, f64)> {
    let dot = 64.0 * std::f64::consts::PI * 9.0 / 3.0;
    pixels(image).map(move |(at, pixel)| ((at - f64::from(SIDE / 2)) * dvec2(1.0, -1.0), f64::from(pixel[0]) / dot))
}

fn total(image: &Image) -> f64 {
    light(image).map(|(_, dots)| dots).sum()
}

fn center(image: &Image) -> DVec2 {
    light(image).map(|(at, dots)| at * dots).sum::<DVec2>() / total(image)
}

#[test]
fn all_are_alive_in_the_emitter_before_and_after_rebirth() {
    in_both_precisions([SIDE; 2], |view| {
        show(&view, ParticleEffect { emitter_size: vec3(160.0, 80.0, 0.0), lifetime: [0.5, 1.0], ..still(500) });
        let (first, later) = (look(&view), after(&view, 3.0, 30));
        assert_ne!(first, later);
        for image in [first, later] {
            assert!((total(&image) / 500.0 - 1.0).abs() < 0.02, "{} dots", total(&image));
            assert!(light(&image).all(|(at, dots)| dots == 0.0 || (at.x.abs() < 84.0 && at.y.abs() < 44.0)));
            let variance = light(&image).map(|(at, dots)| at * at * dots).sum::<DVec2>() / 500.0;
            assert!((variance / (dvec2(160.0, 80.0).powf(2.0) / 12.0) - 1.0).abs().max_element() < 0.15, "{variance}");
            assert!(pixels(&image).all(|(_, pixel)| pixel[3] >= pixel[0]), "alpha must cover the light");
        }
    });
}

#[test]
fn a_stream_has_an_even_spread_of_ages() {
    let view = manual_view([SIDE; 2]);
    show(&view, ParticleEffect { emitter_size: vec3(0.0, 190.0, 0.0), velocity: vec3(90.0, 0.0, 0.0), ..still(1500) });
    let image = after(&view, 2.5, 25);
    for band in 0..3 {
        let dots: f64 =
            light(&image).filter(|(at, _)| (at.x / 30.0).floor() == f64::from(band)).map(|(_, dots)| dots).sum();
        assert!((dots / 500.0 - 1.0).abs() < 0.15, "band {band} has {dots} dots");
    }
}

#[test]
fn the_vortex_turns_at_its_stated_speed_whatever_the_frame_rate() {
    for frames in [1, 15, 60] {
        let view = manual_view([SIDE; 2]);
        let lone = ParticleEffect { emitter_size: vec3(120.0, 120.0, 0.0), lifetime: [1e5, 1e5], ..still(1) };
        show(&view, ParticleEffect { vortex: Vortex { axis: Vec3::Z, speed: 3.0, radius: 40.0 }, ..lone });
        let (start, end) = (center(&look(&view)), center(&after(&view, 0.5, frames)));
        let expected = DVec2::from_angle(0.5 * 3.0 / (1.0 + start.length_squared() / 1600.0)).rotate(start);
        assert!(start.distance(expected) > 10.0 && end.distance(expected) < 0.2, "{start} to {end}, not {expected}");
    }
}

#[test]
fn drag_shortens_the_flight() {
    let view = manual_view([SIDE; 2]);
    let stream = ParticleEffect { emitter_size: vec3(0.0, 190.0, 0.0), velocity: vec3(120.0, 0.0, 0.0), ..still(1000) };
    show(&view, ParticleEffect { drag: 2.0, ..stream });
    // The mean of v / k * (1 - exp(-k t)) over a life of 1 s.
    let expected = 60.0 * (1.0 - (1.0 - (-2f64).exp()) / 2.0);
    let reached = center(&after(&view, 2.0, 120)).x;
    assert!((reached - expected).abs() < 2.0, "{reached}, not {expected}");
}

#[test]
fn noise_stirs_them_the_same_way_for_the_same_seed() {
    let run = |seed, strength| {
        let view = manual_view([SIDE; 2]);
        let noise = CurlNoise { strength, scale: 30.0 };
        show(&view, ParticleEffect { emitter_size: vec3(100.0, 100.0, 100.0), noise, seed, ..still(300) });
        after(&view, 0.5, 10)
    };
    let outside =
        |image: &Image| light(image).filter(|(at, _)| at.abs().max_element() > 54.0).map(|(_, dots)| dots).sum::<f64>();
    let stirred = run(1, 40.0);
    assert_eq!(stirred, run(1, 40.0));
    assert_ne!(stirred, run(2, 40.0));
    assert!(outside(&run(1, 0.0)) == 0.0 && outside(&stirred) > 3.0);
    assert!((total(&stirred) / 300.0 - 1.0).abs() < 0.02, "none is lost");
}

#[test]
fn sizes_are_in_vp_and_solids_hide_them() {
    let view = manual_view([SIDE; 2]);
    show(&view, ParticleEffect { emitter_size: vec3(100.0, 100.0, 0.0), ..still(50) });
    view.set_density(2.0).unwrap();
    assert!((total(&look(&view)) / 200.0 - 1.0).abs() < 0.02);
    view.add(Node::new(Solid::new(Shape::Cube { side: 140.0 }, Color::BLACK))).unwrap();
    assert_eq!(total(&look(&view)), 0.0);
}
