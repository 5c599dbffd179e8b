//! Splats under a budget, in motion, in the heat, and when memory is short.

use glintkit::glam::{DQuat, DVec2, DVec3};
use glintkit::{Camera, Color, Event, Image, Node, RenderMode, Shape, Solid, SplatPath, View};

use crate::support::exact_splats::exact;
use crate::support::generate::{ball_of_splats, random_splats, splat_node};
use crate::support::picture::{
    assert_alike, first_frame_after, look, on_surface, pixel, pixels, psnr, worst_of_a_spin,
};
use crate::support::{manual_view, on_every_path, patient, until};

const SIZE: [u32; 2] = [173, 131];

fn camera(distance: f64) -> Camera {
    Camera::looking_at(DVec3::new(0.36, 0.48, 0.8) * distance, DVec3::ZERO)
}

fn on_demand_views(test: impl Fn(View)) {
    for path in [SplatPath::Tiles, SplatPath::Quads] {
        let view = View::offscreen(SIZE, patient(RenderMode::OnDemand)).unwrap();
        view.thread().set_hidden(true);
        view.edit(|scene| scene.splat_path = path);
        test(view);
    }
}

#[test]
fn a_budget_is_kept_and_used_and_merged_splats_look_like_those_they_stand_for() {
    let splats = ball_of_splats(100_003);
    let (node, expected) = (splat_node(&splats, 0), exact(&splats, &camera(3.0), SIZE, Color::BLACK));
    on_every_path(SIZE, |view| {
        view.add(node.clone()).unwrap();
        view.set_camera(camera(3.0)).unwrap();
        for (budget, least_db) in [(100_003, 45.0), (60_000, 30.0), (15_000, 30.0)] {
            view.edit(|scene| {
                scene.background = Color::BLACK;
                scene.set_splat_budget(Some(budget)).unwrap();
            });
            assert_alike(&look(&view), &expected, least_db);
            assert!((budget * 9 / 10..=budget).contains(&view.stats().splats), "{:?}", view.stats());
        }
    });
}

#[test]
fn the_budget_goes_to_what_is_near() {
    let (view, splats) = (manual_view(SIZE), random_splats(1, 3000, 0));
    view.set_camera(camera(3.0)).unwrap();
    view.edit(|scene| scene.set_splat_budget(Some(4000))).unwrap();
    view.add(splat_node(&ball_of_splats(50_000), 0).at(-camera(3000.0).eye)).unwrap();
    view.add(splat_node(&splats, 0)).unwrap();
    assert_alike(&look(&view), &exact(&splats, &camera(3.0), SIZE, Color::TRANSPARENT), 45.0);
}

#[test]
fn detail_fades_in_and_never_pops() {
    // Unrelated colours, so that a merged splat looks nothing like its members.
    let view = manual_view(SIZE);
    view.set_camera(camera(3.0)).unwrap();
    view.edit(|scene| scene.set_splat_budget(Some(2000))).unwrap();
    view.add(splat_node(&random_splats(2, 1800, 0), 0)).unwrap();
    // A twin takes the budget as it grows, though it is too faint to be seen.
    let mut faint = random_splats(2, 1800, 0);
    faint.iter_mut().for_each(|splat| splat.opacity = 0.0);
    let rival = view.add(splat_node(&faint, 0)).unwrap();
    let at_step = |step: i32| {
        let grow = |node: &mut Node| {
            node.transform.scale = DVec3::splat(0.3 * 1.002f64.powi(step));
            Ok(())
        };
        view.edit(|scene| scene.update(rival, grow)).unwrap();
        look(&view)
    };
    let frames: Vec<_> = (0..800).map(at_step).collect();
    let worst_step = frames.array_windows().map(|[a, b]| psnr(a, b)).fold(f64::INFINITY, f64::min);
    let in_all = psnr(&frames[0], &frames[799]);
    assert!(in_all < 25.0 && worst_step > 40.0, "{in_all:.1} dB in all, and {worst_step:.1} dB in one step");
}

#[test]
fn a_splat_is_stored_in_80_bytes_or_192_with_all_its_harmonics() {
    for (degree, most) in [(0, 80), (3, 192)] {
        let (view, node) = (manual_view(SIZE), splat_node(&ball_of_splats(200_000), degree));
        view.add(node).unwrap();
        look(&view);
        let working = view.stats();
        view.thread().trim_memory();
        until("the working memory to be freed", || view.stats().gpu_bytes < working.gpu_bytes);
        let stored = (view.stats().cpu_bytes + view.stats().gpu_bytes) / 200_000;
        assert!((most * 3 / 4..=most).contains(&stored), "{stored} bytes at degree {degree}");
    }
}

#[test]
fn the_picture_is_the_same_after_memory_was_given_back() {
    on_every_path(SIZE, |view| {
        view.add(splat_node(&random_splats(3, 1000, 1), 1)).unwrap();
        view.add(Node::new(Solid::new(Shape::Sphere { radius: 0.7 }, Color::WHITE))).unwrap();
        let before = look(&view);
        view.thread().trim_memory();
        assert_eq!(look(&view), before);

        view.thread().set_hidden(true);
        view.thread().trim_memory();
        until("a hidden view to hold nothing", || view.stats().gpu_bytes + view.stats().cpu_bytes == 0);
        assert_eq!(look(&view), before);
    });
}

#[test]
fn a_fast_spin_in_an_old_order_leaves_no_holes() {
    on_demand_views(|view| {
        view.add(splat_node(&ball_of_splats(20_000), 0)).unwrap();
        assert!(worst_of_a_spin(&view, camera(3.0), 7) >= 40.0);
    });
}

#[test]
fn a_hot_device_moves_at_lower_resolution_and_ends_on_the_full_picture() {
    on_demand_views(|view| {
        view.add(splat_node(&ball_of_splats(5000), 0)).unwrap();
        view.add(Node::new(Solid::new(Shape::Sphere { radius: 0.6 }, Color::WHITE)).at([0.8, 0.3, 0.5])).unwrap();
        view.set_camera(camera(3.0)).unwrap();
        let full = look(&view);
        view.set_camera(Camera { eye: DQuat::from_rotation_y(0.1) * camera(3.0).eye, ..camera(3.0) }).unwrap();
        look(&view);

        view.set_thermal_level(3);
        let moving = first_frame_after(&view, || view.set_camera(camera(3.0)).unwrap());
        assert_eq!(view.stats().splat_scale, 0.8);
        assert_ne!(moving, full);
        // Nearer to the full picture than that is to itself one pixel aside.
        let shifted = Image { rgba: [&full.rgba[4..], &[0; 4]].concat(), ..full };
        assert_alike(&moving, &full, psnr(&shifted, &full) + 3.0);
        // Stretching draws no dark line beside the solid.
        let is_inside = |at: DVec2| {
            (0..49).all(|near| pixel(&full, at.x as u32 + near % 7 - 3, at.y as u32 + near / 7 - 3)[3] > 250)
        };
        assert!(pixels(&moving).all(|(at, color)| !(1..192).contains(&color[3]) || !is_inside(at)));
        view.thread().set_hidden(false);
        until("the full picture, with no snapshot to force it", || on_surface(&view) == full);
    });
}

#[test]
fn only_the_last_step_of_heat_is_announced() {
    let (view, (sender, events)) = (View::default(), std::sync::mpsc::channel());
    view.thread().set_listener(move |event| sender.send(event).unwrap());
    (0..=6).for_each(|level| view.set_thermal_level(level));
    assert_eq!(events.try_iter().collect::<Vec<_>>(), [Event::Overheated]);
}
