use glintkit::glam::{DAffine3, DMat4, DQuat, Vec3, dvec3};
use glintkit::{Color, ErrorCode, Gaussian, SplatFormat, UpAxis};
use serde_json::{Value, json};

use crate::support::exact_splats::{Layer, exact_layers};
use crate::support::files::gltf::Gltf;
use crate::support::files::spz::Spz;
use crate::support::generate::random_splats;
use crate::support::picture::assert_alike;
use crate::{SIZE, assert_holds, assert_refused, camera, draw, open, read, splats_in_32nds};

#[test]
fn every_degree_and_layout_in_every_wrapping() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("数据")).unwrap();
    for (degree, is_compact) in [(0, false), (1, true), (2, false), (3, true)] {
        let (splats, mut gltf) = (random_splats(1, 400, degree), Gltf::default());
        gltf.add(&splats, degree, is_compact);
        let file = read(&gltf.binary(), None).unwrap();
        assert_eq!(file.up, UpAxis::PositiveY);
        assert_holds(file, SplatFormat::Glb, &splats, degree);
        assert_holds(read(&gltf.embedded(), None).unwrap(), SplatFormat::Gltf, &splats, degree);

        std::fs::write(folder.path().join("数据/a b.bin"), &gltf.buffer).unwrap();
        std::fs::write(folder.path().join("scan.gltf"), gltf.with_uri("./数据/a%20b.bin")).unwrap();
        assert_holds(open(folder.path().join("scan.gltf")).unwrap(), SplatFormat::Gltf, &splats, degree);
    }
}

#[test]
fn nodes_place_plain_and_compressed_primitives_together() {
    let (plain, packed) = (random_splats(2, 300, 3), splats_in_32nds(3, 200, 1, 0.0));
    let mut gltf = Gltf::of(&plain, 3);
    gltf.add_spz(&Spz::new(&packed, 1, 2).file());
    let turn = DQuat::from_scaled_axis(dvec3(0.5, 1.0, -0.3));
    let parent = DAffine3::from_scale_rotation_translation(dvec3(0.7, 0.7, 0.7), turn, dvec3(0.3, 0.0, 0.1));
    let child = DAffine3::from_rotation_translation(DQuat::from_rotation_x(2.0), dvec3(0.0, 0.5, 0.0));
    gltf.json["nodes"] = json!([
        { "mesh": 0, "children": [1], "scale": [0.7, 0.7, 0.7], "rotation": turn.to_array(), "translation": [0.3, 0, 0.1] },
        { "mesh": 1, "matrix": DMat4::from(child).to_cols_array() },
        { "mesh": 1, "name": "in no scene" },
    ]);
    gltf.json["scenes"][0]["nodes"] = json!([0]);
    let layers = [(&plain, parent), (&packed, parent * child)].map(|(splats, to_world)| Layer {
        splats,
        to_world,
        is_antialiased: false,
    });
    assert_alike(
        &draw(read(&gltf.binary(), None).unwrap()),
        &exact_layers(&layers, &camera(), SIZE, Color::TRANSPARENT),
        45.0,
    );
}

#[test]
fn linear_colours_are_encoded() {
    let painted = |color: f32| {
        Vec::from_iter(
            random_splats(4, 300, 0).into_iter().map(|splat| Gaussian { color: Vec3::splat(color), ..splat }),
        )
    };
    let mut gltf = Gltf::of(&painted(0.214), 0);
    gltf.json["meshes"][0]["primitives"][0]["extensions"]["KHR_gaussian_splatting"]["colorSpace"] =
        json!("lin_rec709_display");
    assert_holds(read(&gltf.binary(), None).unwrap(), SplatFormat::Glb, &painted(0.5), 0);
}

#[test]
fn what_cannot_be_read_says_why_and_no_uri_leaves_the_folder() {
    use ErrorCode::{CorruptFile, UnsupportedFormat};
    let gltf = Gltf::of(&random_splats(5, 50, 0), 0);
    let refused = |change: fn(&mut Value), code, words| {
        let mut changed = gltf.clone();
        change(&mut changed.json);
        assert_refused(&changed.binary(), None, code, words);
    };
    refused(|json| json["nodes"][0]["children"] = json!([0]), CorruptFile, "two parents");
    refused(|json| json["nodes"][0]["mesh"] = json!(9), CorruptFile, "mesh 9");
    refused(|json| json["accessors"][0]["count"] = json!(2_000_000_000), CorruptFile, "cut short");
    refused(|json| json["accessors"][1]["count"] = json!(49), CorruptFile, "ROTATION for 49");
    refused(|json| json["accessors"][1]["sparse"] = json!({}), UnsupportedFormat, "sparse");
    refused(|json| json["extensionsRequired"] = json!(["EXT_meshopt_compression"]), UnsupportedFormat, "meshopt");
    assert_refused(&gltf.with_uri("scan.bin"), None, UnsupportedFormat, "needs a path");

    let outer = tempfile::tempdir().unwrap();
    let (outside, scan) = (outer.path().join("scan.bin"), outer.path().join("inner/scan.gltf"));
    std::fs::create_dir(outer.path().join("inner")).unwrap();
    std::fs::write(&outside, &gltf.buffer).unwrap();
    let file_url = format!("file://{}", outside.display());
    for uri in
        ["../scan.bin", "%2e%2e%2fscan.bin", outside.to_str().unwrap(), &file_url, "https://example.invalid/scan.bin"]
    {
        std::fs::write(&scan, gltf.with_uri(uri)).unwrap();
        assert!(open(&scan).unwrap_err().to_string().contains("outside"), "{uri}");
    }
}
