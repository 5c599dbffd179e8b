use glintkit::glam::{DAffine3, DQuat, DVec3, Vec3, dvec3};
use glintkit::{
    Bounds, Camera, Color, Gaussian, Lighting, Node, Projection, RenderMode, Shape, Solid, SplatCloud, Splats,
    Transform, UpAxis, View,
};

use crate::support::exact_splats::{Layer, exact, exact_layers};
use crate::support::generate::{ball_of_splats, random_splats, splat_node};
use crate::support::picture::{assert_alike, look, pixel, pixels};
use crate::support::{in_both_precisions, manual_view, on_every_path, patient};

const SIZE: [u32; 2] = [173, 131];
const LEAST_DB: f64 = 45.0;

fn camera() -> Camera {
    Camera::looking_at([1.5, 1.0, 3.0], DVec3::ZERO)
}

#[track_caller]
fn assert_exact(view: &View, splats: &[Gaussian], sh_degree: u32, camera: Camera, background: Color) {
    view.edit(|scene| {
        scene.clear();
        scene.background = background;
        scene.add(splat_node(splats, sh_degree)).unwrap();
    });
    view.set_camera(camera).unwrap();
    assert_alike(&look(view), &exact(splats, &camera, SIZE, background), LEAST_DB);
}

#[test]
fn every_sh_degree_matches_the_exact_picture_from_all_sides() {
    on_every_path(SIZE, |view| {
        for degree in 0..=3 {
            let splats = random_splats(degree.into(), 1500, degree as usize);
            for eye in [camera().eye, dvec3(-3.0, -2.0, 0.5), dvec3(0.3, 1.0, -3.0)] {
                assert_exact(&view, &splats, degree, Camera { eye, ..camera() }, Color::BLACK);
            }
        }
    });
}

#[test]
fn light_and_transparent_backgrounds_get_no_dark_fringe() {
    on_every_path(SIZE, |view| {
        for background in [Color::WHITE, Color::TRANSPARENT, Color::argb(0x80ff8000)] {
            assert_exact(&view, &random_splats(4, 500, 0), 0, camera(), background);
        }
    });
}

#[test]
fn an_orthographic_camera_and_one_inside_the_cloud() {
    on_every_path(SIZE, |view| {
        let splats = random_splats(5, 1000, 2);
        assert_exact(
            &view,
            &splats,
            2,
            Camera { projection: Projection::Orthographic { height: 3.0 }, ..camera() },
            Color::BLACK,
        );
        assert_exact(&view, &splats, 2, Camera::looking_at([0.1, 0.2, 0.6], DVec3::ZERO), Color::BLACK);
    });
}

#[test]
fn huge_tiny_and_flat_splats() {
    let mut splats = random_splats(6, 600, 0);
    splats[..200].iter_mut().for_each(|splat| splat.log_scale = Vec3::splat(-20.0));
    splats[200..400].iter_mut().for_each(|splat| splat.log_scale.z = f32::NEG_INFINITY);
    splats[400] = Gaussian { log_scale: Vec3::splat(12.0), opacity: 0.3, ..splats[400] };
    splats[401] = Gaussian { log_scale: Vec3::new(2.0, -9.0, -9.0), opacity: 0.9, ..splats[401] };
    on_every_path(SIZE, |view| assert_exact(&view, &splats, 0, camera(), Color::BLACK));
}

#[test]
fn a_tile_with_a_very_long_list_loses_no_splat() {
    // Thousands of faint specks within one tile, and behind them all a bright splat that still shows through.
    let camera = Camera {
        projection: Projection::Orthographic { height: 16.0 },
        ..Camera::looking_at(DVec3::Z * 9.0, DVec3::ZERO)
    };
    let speck = |splat: Gaussian| Gaussian {
        position: splat.position * dvec3(4.0, 4.0, 1.0) + dvec3(4.0, 4.0, 0.0),
        log_scale: Vec3::splat(0.6f32.ln()),
        opacity: 0.015,
        ..splat
    };
    let mut splats: Vec<_> = random_splats(13, 3000, 0).into_iter().map(speck).collect();
    splats.push(Gaussian { position: dvec3(4.0, 4.0, -2.0), log_scale: Vec3::splat(1.0), ..Gaussian::default() });
    in_both_precisions([16, 16], |view| {
        view.set_camera(camera).unwrap();
        view.add(splat_node(&splats, 0)).unwrap();
        assert_alike(&look(&view), &exact(&splats, &camera, [16, 16], Color::TRANSPARENT), 40.0);
    });
}

#[test]
fn a_distant_scan_of_splats_smaller_than_pixels_stays_solid() {
    let (splats, camera) = (ball_of_splats(20_000), Camera::looking_at([3.0, 2.0, 9.0], DVec3::ZERO));
    on_every_path(SIZE, |view| assert_exact(&view, &splats, 0, camera, Color::WHITE));
}

#[test]
fn splats_that_fill_the_screen_cost_no_more_for_being_many() {
    let pairs = |count| {
        let mut splats = random_splats(14, count, 0);
        splats.iter_mut().for_each(|splat| splat.log_scale += 4.0);
        let view = manual_view(SIZE);
        assert_exact(&view, &splats, 0, Camera::looking_at([0.1, 0.2, 0.6], DVec3::ZERO), Color::BLACK);
        view.stats().pixel_splat_pairs / u64::from(SIZE[0] * SIZE[1])
    };
    assert!(pairs(200) < 30 && pairs(2000) < 30);
}

#[test]
fn a_crop_box_is_in_the_upright_scans_coordinates() {
    let splats = random_splats(15, 2000, 1);
    let crop = Bounds { min: dvec3(-0.2, 0.1, -2.0), max: dvec3(0.9, 2.0, 0.5) };
    let upright = DAffine3::from_rotation_z(std::f64::consts::PI);
    let is_kept = |splat: &&Gaussian| {
        let at = upright.transform_point3(splat.position);
        at.cmpge(crop.min).all() && at.cmple(crop.max).all()
    };
    let kept: Vec<_> = splats.iter().filter(is_kept).copied().collect();
    let expected = exact_layers(
        &[Layer { splats: &kept, to_world: upright, is_antialiased: false }],
        &camera(),
        SIZE,
        Color::TRANSPARENT,
    );
    on_every_path(SIZE, |view| {
        view.set_camera(camera()).unwrap();
        let scan = Splats::new(SplatCloud::new(&splats, 1).unwrap(), UpAxis::NegativeY);
        view.add(Node::new(Splats { crop: Some(crop), ..scan })).unwrap();
        assert_alike(&look(&view), &expected, LEAST_DB);
    });
}

#[test]
fn a_scene_far_from_the_origin_loses_no_precision() {
    let offset = dvec3(5e6, -4e5, 1e4);
    let splats: Vec<_> = random_splats(7, 1000, 1)
        .into_iter()
        .map(|splat| Gaussian { position: splat.position + offset, ..splat })
        .collect();
    assert_exact(&manual_view(SIZE), &splats, 1, Camera::looking_at(camera().eye + offset, offset), Color::BLACK);
}

#[test]
fn far_outliers_spoil_neither_the_framing_nor_the_order() {
    let (view, clean) = (manual_view(SIZE), random_splats(8, 1000, 0));
    view.add(splat_node(&clean, 0)).unwrap();
    let framed = view.camera();

    let strays =
        [DVec3::X, DVec3::NEG_Y, DVec3::NEG_Z].map(|direction| Gaussian { position: direction * 1e6, ..clean[0] });
    let splats = [&strays[..], &clean].concat();
    view.edit(|scene| scene.clear());
    view.add(splat_node(&splats, 0)).unwrap();
    assert!(view.camera().eye.distance(framed.eye) < 1e-6);
    assert_alike(&look(&view), &exact(&splats, &framed, SIZE, Color::TRANSPARENT), LEAST_DB);
}

#[test]
fn several_scans_with_their_own_transforms_are_sorted_together() {
    let (first, second) = (random_splats(9, 4200, 1), random_splats(10, 700, 3));
    let stretched = Transform {
        position: dvec3(0.4, 0.0, 0.2),
        rotation: DQuat::from_rotation_y(1.0),
        scale: dvec3(1.3, -0.5, 0.8),
    };
    let moved = Transform::at(dvec3(-1.0, 0.5, 0.0));
    let layer = |splats, Transform { position, rotation, scale }| Layer {
        splats,
        to_world: DAffine3::from_scale_rotation_translation(scale, rotation, position),
        is_antialiased: false,
    };
    on_every_path(SIZE, |view| {
        view.set_camera(camera()).unwrap();
        let first_id = view.add(splat_node(&first, 1)).unwrap();
        let shared = splat_node(&second, 3);
        view.add(Node { transform: stretched, ..shared.clone() }).unwrap();
        let last_id = view.add(shared).unwrap();
        look(&view);
        let place = |node: &mut Node| {
            node.transform = moved;
            Ok(())
        };
        view.edit(|scene| scene.update(last_id, place)).unwrap();
        let layers = [layer(&first, Transform::default()), layer(&second, stretched), layer(&second, moved)];
        assert_alike(&look(&view), &exact_layers(&layers, &camera(), SIZE, Color::TRANSPARENT), LEAST_DB);

        view.edit(|scene| scene.remove(first_id)).unwrap();
        assert_alike(&look(&view), &exact_layers(&layers[1..], &camera(), SIZE, Color::TRANSPARENT), LEAST_DB);
    });
}

#[test]
fn a_solid_hides_exactly_the_splats_behind_it() {
    let splats = random_splats(11, 1500, 0);
    let camera = Camera::looking_at([0.0, 0.0, 4.0], DVec3::ZERO);
    let in_front: Vec<_> = splats.iter().filter(|splat| splat.position.z > 0.1).copied().collect();
    let (open, walled) = (exact(&splats, &camera, SIZE, Color::BLACK), exact(&in_front, &camera, SIZE, Color::WHITE));
    on_every_path(SIZE, |view| {
        view.set_camera(camera).unwrap();
        view.add(splat_node(&splats, 0)).unwrap();
        // Its front lies at z = 0.1, and it covers the left half.
        view.add(Node::new(Solid::new(Shape::Cube { side: 10.0 }, Color::WHITE)).at([-5.0, 0.0, -4.9])).unwrap();
        for antialias in [true, false] {
            view.edit(|scene| {
                (scene.background, scene.antialias) = (Color::BLACK, antialias);
                scene.set_lighting(Lighting { ambient: 1.0, diffuse: 0.0, ..Lighting::default() }).unwrap();
            });
            let actual = look(&view);
            let side = |x: u32| [&walled, &actual, &open][(x.cmp(&(SIZE[0] / 2)) as isize + 1) as usize];
            let rgba = pixels(&actual).flat_map(|(at, _)| pixel(side(at.x as u32), at.x as u32, at.y as u32)).collect();
            assert_alike(&actual, &glintkit::Image { rgba, ..actual }, LEAST_DB);
        }
    });
}

#[test]
fn a_view_left_alone_finishes_its_upload_and_ends_on_a_fresh_sort() {
    // More than one frame's share of uploads, nearly all of it too faint to cost any time.
    let mut splats = random_splats(12, 200_000, 3);
    splats[1500..].iter_mut().for_each(|splat| splat.opacity = 0.0);
    let view = View::offscreen(SIZE, patient(RenderMode::OnDemand)).unwrap();
    view.add(splat_node(&splats, 3)).unwrap();
    let turned = Camera { eye: DQuat::from_rotation_y(0.2) * camera().eye, ..camera() };

    for camera in [camera(), turned] {
        view.set_camera(camera).unwrap();
        let expected = exact(&splats[..1500], &camera, SIZE, Color::TRANSPARENT);
        let is_shown =
            || crate::support::picture::psnr(&crate::support::picture::on_surface(&view), &expected) >= LEAST_DB;
        crate::support::until("the exact picture, with no snapshot to force it", is_shown);
    }
}
