//! Real scans against pictures made by an independent program. `docs/testing.md` lists the files.
#![cfg(feature = "cli")]

mod support;

use std::path::{Path, PathBuf};

use glintkit::glam::DVec3;
use glintkit::{Camera, Color, Gaussian, Image, Job, RenderMode, SplatFile, SplatSource, View};
use support::command::{glintkit, json, succeeds};
use support::files::ply::Ply;
use support::picture::{assert_alike, pixels, read_png, worst_of_a_spin};

const PLANT_CAMERA: &str = "--eye 0,-0.51303021,1.40953893 --target 0,0,0";
const PLAYBOT_CAMERA: &str = "--eye 0,-1.49446446,3.00701639 --target 0,-0.4,0";
const SCANS: [(&str, &str, &str); 2] =
    [("plant.splat", PLANT_CAMERA, "exact/plant.png"), ("playbot_500k.sog", PLAYBOT_CAMERA, "exact/playbot_500k.png")];

fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("GLINTKIT_DATA").expect("GLINTKIT_DATA")).join("splats").join(name)
}

fn render(name: &str, options: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), &format!("render -o out.png --size 720x1280 --fov 50 {options}"), &[&data(name)]);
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
fn every_format_stands_the_same_way_up_and_loses_only_what_it_must() {
    // What an independent decoder and an exact renderer give.
    let losses = [
        (".compressed.ply", 52.6),
        ("_v2.spz", 43.9),
        ("_v3.spz", 45.2),
        ("_v4.spz", 45.2),
        ("_sog_v1", 47.2),
        ("_v2.sog", 47.3),
        ("_v3.sog", 46.5),
    ];
    let (placed, framed) = (render("playbot_8k.ply", PLAYBOT_CAMERA), render("playbot_8k.ply", ""));
    for (ending, db) in losses {
        let name = format!("playbot_8k{ending}");
        assert_alike(&render(&name, PLAYBOT_CAMERA), &placed, db - 1.0);
        assert_alike(&render(&name, ""), &framed, 35.0);
    }
    assert_alike(&render("playbot_8k.glb", ""), &framed, 55.0);
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn a_scan_converts_to_the_promised_sizes() {
    let folder = tempfile::tempdir().unwrap();
    for (options, most_bytes, least_db) in [("", 9_600_000, 44.0), ("--target-size 6MB", 6_000_000, 38.0)] {
        let output = folder.path().join("out.spz");
        let report = json(folder.path(), &format!("convert --json {options}"), &[&data("playbot_500k.sog"), &output]);
        assert!(
            output.metadata().unwrap().len() <= most_bytes && report["psnr"].as_f64() >= Some(least_db),
            "{report}"
        );
        let picture = render(output.to_str().unwrap(), PLAYBOT_CAMERA);
        assert_alike(&picture, &read_png(data("exact/playbot_500k.png")), least_db);
    }
}

#[test]
#[ignore = "needs GLINTKIT_DATA"]
fn odd_files_that_differ_hold_what_they_should() {
    let folder = tempfile::tempdir().unwrap();
    let splats = |name: &str| {
        succeeds(folder.path(), "convert", &[&data(&format!("odd/{name}.ply")), "out.ply".as_ref()]);
        Ply::parse(&std::fs::read(folder.path().join("out.ply")).unwrap()).splats()
    };
    let clean = splats("clean");
    let holds = |name: &str, is_right: &dyn Fn(usize, Gaussian, Gaussian) -> bool| {
        assert!(
            splats(name).into_iter().zip(&clean).enumerate().all(|(index, (odd, &clean))| is_right(index, odd, clean)),
            "{name}"
        );
        assert!(
            pixels(&render(&format!("odd/{name}.ply"), "")).filter(|(_, color)| color[1] > 40).count() > 20_000,
            "{name}"
        );
    };
    holds("infinite_opacity", &|index, odd, clean| {
        odd == Gaussian { opacity: if index % 10 == 0 { 1.0 } else { clean.opacity }, ..clean }
    });
    holds("zero_quaternions", &|index, odd, clean| odd == clean || index % 50 == 0);
    holds("2dgs", &|_, odd, clean| {
        odd.log_scale.z < -20.0 && odd == Gaussian { log_scale: clean.log_scale.with_z(odd.log_scale.z), ..clean }
    });
    holds("sh_degree_1", &|_, odd, clean| {
        [odd.sh[0][2], odd.sh[1][0], odd.sh[2][1]] == [0.5; 3] && odd.color == clean.color
    });
    holds("point_cloud", &|_, odd, clean| odd.position == clean.position && odd.color.abs_diff_eq(clean.color, 0.003));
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
