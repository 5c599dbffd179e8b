//! Real scans against pictures made by an independent program. `docs/testing.md` lists the files.
#![cfg(feature = "cli")]

mod support;

use std::path::{Path, PathBuf};

use glintkit::glam::DVec3;
use glintkit::{Camera, Color, Image, Job, RenderMode, SplatFile, SplatSource, View};
use support::command::{glintkit, json, succeeds};
use support::picture::{assert_alike, read_png, worst_of_a_spin};

const PLANT_CAMERA: &str = "--eye 0,-0.51303021,1.40953893 --target 0,0,0";
const PLAYBOT_CAMERA: &str = "--eye 0,-1.49446446,3.00701639 --target 0,-0.4,0";
const SCANS: [(&str, &str, &str); 2] =
    [("plant.splat", PLANT_CAMERA, "exact/plant.png"), ("playbot_500k.sog", PLAYBOT_CAMERA, "exact/playbot_500k.png")];

fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("GLINTKIT_DATA").expect("GLINTKIT_DATA")).join("splats").join(name)
}

fn render(name: &str, options: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    succeeds(
        folder.path(),
        &format!("render -o out.png --size 720x1280 --up 0,-1,0 --fov 50 {options}"),
        &[&data(name)],
    );
    read_png(folder.path().join("out.png"))
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn scans_match_their_exact_pictures() {
    for (path, least_db) in [("tiles", 45.0), ("quads", 42.0)] {
        for (scan, camera, exact) in SCANS {
            assert_alike(&render(scan, &format!("{camera} --path {path}")), &read_png(data(exact)), least_db);
        }
    }
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn a_fast_spin_in_an_old_order_leaves_no_holes() {
    for (scan, target, radius) in [("plant.splat", 0.0, 1.5), ("playbot_500k.sog", -0.4, 3.2)] {
        let view = View::offscreen([720, 1280], support::patient(RenderMode::OnDemand)).unwrap();
        view.thread().set_hidden(true);
        view.edit(|scene| scene.background = Color::BLACK);
        let file = SplatFile::read(&SplatSource::Path(data(scan)), None, &Job::default()).unwrap();
        view.add(support::generate::cloud_node(file.cloud)).unwrap();
        let (target, (sin, cos)) = (DVec3::Y * target, 20f64.to_radians().sin_cos());
        let camera =
            Camera { up: DVec3::NEG_Y, ..Camera::looking_at(target + DVec3::new(0.0, -sin, cos) * radius, target) };
        // The settled picture is itself within 50 dB of the exact one, which leaves 40.
        assert!(worst_of_a_spin(&view, camera, 1) >= 40.5);
    }
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn a_sog_differs_from_its_ply_by_what_the_format_loses() {
    // An independent decoder and exact renderer give 47.3 dB.
    assert_alike(&render("playbot_8k_v2.sog", PLAYBOT_CAMERA), &render("playbot_8k.ply", PLAYBOT_CAMERA), 46.0);
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn odd_files_that_hold_the_same_splats_draw_the_same_framed_picture() {
    let clean = render("odd/clean.ply", "");
    let equal = [
        "crlf_header.ply",
        "non_ascii_comments.ply",
        "extra_elements.ply",
        "reordered_properties.ply",
        "double_positions.ply",
        "ascii.ply",
        "big_endian.ply",
        "UPPER_CASE.PLY",
        "unnormalised_quaternions.ply",
        "nan_splats.ply",
        "far_outliers.ply",
        "far_from_origin.ply",
    ];
    for name in equal {
        println!("{name}");
        assert_alike(&render(&format!("odd/{name}"), ""), &clean, 60.0);
    }
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn files_are_counted_or_refused_by_name() {
    let counted = [
        ("plant.splat", [113_648, 0, 0]),
        ("playbot_500k.sog", [500_000, 2, 0]),
        ("odd/nan_splats.ply", [200, 0, 5]),
        ("odd/infinite_opacity.ply", [200, 0, 0]),
        ("odd/zero_quaternions.ply", [200, 0, 0]),
        ("odd/2dgs.ply", [200, 0, 0]),
        ("odd/sh_degree_1.ply", [200, 1, 0]),
    ];
    for (name, expected) in counted {
        let info = json(&data(""), "info --json", &[name.as_ref()]);
        assert_eq!(["splats", "sh_degree", "dropped"].map(|field| info[field].as_u64().unwrap()), expected, "{name}");
    }
    let refused = [
        ("odd/triangle_mesh.ply", "mesh"),
        ("odd/truncated.ply", "cut short"),
        ("odd/huge_count.ply", "limit"),
        ("odd/lfs_pointer.ply", "Git LFS"),
        ("odd/html_error_page.ply", "web page"),
    ];
    for (name, words) in refused {
        let output = glintkit(&data(""), "info", &[name.as_ref()]);
        let message = String::from_utf8_lossy(&output.stderr).replace(name, "");
        assert!(output.status.code() == Some(1) && message.contains(words), "{name}: {message}");
    }
}
