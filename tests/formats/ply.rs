use glintkit::glam::{DAffine3, DVec3, Quat, Vec3};
use glintkit::{Gaussian, SplatFormat};

use crate::support::files::dot_splat;
use crate::support::files::ply::{Ply, compressed};
use crate::support::generate::{ball_of_splats, cloud_node, random_splats};
use crate::support::on_every_path;
use crate::support::picture::{assert_alike, look, pixel, pixels};
use crate::{SIZE, assert_holds, camera, draw, picture_of, read, splats_in_32nds};

#[test]
fn ply_of_every_degree_and_degree_4_cut_to_3() {
    for (coefficients, degree) in [(0, 0), (3, 1), (8, 2), (15, 3), (24, 3)] {
        let splats = random_splats(1, 400, degree);
        assert_holds(
            read(&Ply::new(&splats, coefficients).standard(), None).unwrap(),
            SplatFormat::Ply,
            &splats,
            degree,
        );
    }
}

/// The columns and the text of a file, and how its numbers are stored.
struct Saving {
    ply: Ply,
    edits: Vec<fn(String) -> String>,
    leading_bytes: usize,
}

#[test]
fn ply_with_any_two_oddities_in_any_encoding() {
    let plain = Ply::new(&random_splats(2, 100, 1), 3);
    let clean = draw(read(&plain.standard(), None).unwrap());
    let oddities: [fn(&mut Saving); 9] = [
        |_| {},
        |saving| saving.ply.0.reverse(),
        |saving| saving.ply.0.insert(3, ("scalar_Original index".into(), vec![7.0; saving.ply.0[0].1.len()])),
        |saving| {
            saving
                .ply
                .0
                .iter_mut()
                .for_each(|(name, values)| values.insert(5, if name == "y" { f64::NAN } else { 1.0 }))
        },
        |saving| {
            saving
                .edits
                .push(|header| header.replace("\nelement vertex", "\n\ncomment 扫描 end_header\n  element\tvertex "))
        },
        |saving| {
            saving.edits.push(|header| {
                header.replace("\nend_header", "\nelement face 0\nproperty list uchar int i\nend_header")
            })
        },
        |saving| {
            saving.leading_bytes = 4;
            saving.edits.push(|header| header.replace(" 1.0\n", " 1.0\nelement camera 2\nproperty short id\n"));
        },
        |saving| saving.edits.push(|header| format!("\u{feff}{}", header.to_uppercase())),
        |saving| saving.edits.push(|header| header.replace('\n', "\r\n")),
    ];
    for (first, second) in (1..oddities.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let mut saving = Saving { ply: plain.clone(), edits: Vec::new(), leading_bytes: 0 };
        [first, second].into_iter().for_each(|oddity| oddities[oddity](&mut saving));
        let Saving { ply, edits, leading_bytes } = saving;
        let header = |encoding, scalar| {
            edits.iter().fold(ply.header(encoding, scalar), |header, edit| edit(header)).into_bytes()
        };
        let text = ply.body("\r\n\r\n", |value| format!(" {:E}\t", value as f32));
        let variants = [
            [header("binary_little_endian", "float32"), vec![9; leading_bytes], ply.float_body()],
            [header("binary_big_endian", "double"), vec![9; leading_bytes], ply.body("", f64::to_be_bytes)],
            [header("ascii", "float"), b"9\n9\n"[..leading_bytes].to_vec(), text.trim_ascii_end().to_vec()],
        ];
        for (encoding, variant) in variants.iter().enumerate() {
            let what = format!("oddities {first} and {second} in encoding {encoding}");
            let file =
                read(&variant.concat(), Some(SplatFormat::Sog)).unwrap_or_else(|error| panic!("{what}: {error}"));
            assert!(draw(file) == clean, "{what}");
        }
    }
}

#[test]
fn ply_whose_lines_end_in_a_carriage_return_alone() {
    let (splats, with_returns) = (random_splats(2, 100, 0), |text: String| text.replace('\n', "\r").into_bytes());
    let ply = Ply::new(&splats, 0);
    let text = [with_returns(ply.header("ascii", "float")), ply.body("\r", |value| format!("{value} "))];
    for file in [text, [with_returns(ply.header("binary_little_endian", "float")), ply.float_body()]] {
        assert_holds(read(&file.concat(), None).unwrap(), SplatFormat::Ply, &splats, 0);
    }
}

#[test]
fn ply_with_a_plain_opacity_or_plain_colours_and_splats_that_overflow() {
    let splats = random_splats(2, 100, 0);
    let mut ply = Ply::new(&splats, 0);
    ply.0.retain(|(name, _)| name != "opacity" && !name.starts_with("f_dc"));
    for (part, name) in ["red", "green", "blue", "opacity_linear"].into_iter().enumerate() {
        ply.0.push((name.into(), splats.iter().map(|splat| splat.color.extend(splat.opacity)[part].into()).collect()));
    }
    ply.column("scale_1")[0] = 100.0;
    assert_holds(read(&ply.standard(), None).unwrap(), SplatFormat::Ply, &splats[1..], 0);
}

#[test]
fn ply_with_values_at_the_edge() {
    let mut splats = random_splats(3, 300, 1);
    let mut ply = Ply::new(&splats, 3);
    for (row, name) in ["x", "scale_1", "rot_2", "opacity", "f_dc_0", "f_rest_8"].into_iter().enumerate() {
        ply.column(name)[row] = f64::NAN;
    }
    (ply.column("opacity")[10], splats[10].opacity) = (f64::INFINITY, 1.0);
    (0..4).for_each(|part| ply.column(&format!("rot_{part}"))[11] = 0.0);
    splats[11].rotation = Quat::IDENTITY;
    ply.0.retain(|(name, _)| name != "scale_2");
    splats.iter_mut().for_each(|splat| splat.log_scale.z = f32::NEG_INFINITY);

    let file = read(&ply.standard(), None).unwrap();
    assert_eq!(file.cloud.dropped(), 6);
    assert_holds(file, SplatFormat::Ply, &splats[6..], 1);
}

#[test]
fn dot_splat_whatever_byte_it_starts_with() {
    let splats = random_splats(4, 400, 0);
    for first in [b'{', b'<', b' ', 0x1f] {
        let mut bytes = dot_splat(&splats);
        bytes[0] = first;
        assert_holds(read(&bytes, Some(SplatFormat::Splat)).unwrap(), SplatFormat::Splat, &splats, 0);
    }
}

#[test]
fn compressed_ply_early_and_late() {
    for (degree, with_color_ranges) in [(0, false), (0, true), (1, true), (3, true)] {
        let splats = splats_in_32nds(5, 600, degree, 0.5);
        let file = read(&compressed(&splats, degree, with_color_ranges), None).unwrap();
        assert_holds(file, SplatFormat::CompressedPly, &splats, degree);
    }
}

#[test]
fn the_antialiased_marks_of_brush_and_postshot_are_honoured() {
    let mut splats = random_splats(6, 3000, 0);
    splats.iter_mut().for_each(|splat| splat.log_scale -= 0.7);
    let ply = Ply::new(&splats, 0);
    let marks =
        [("SplatRenderMode: mip", true), ("postshot.anti_aliasing=1", true), ("postshot.anti_aliasing=0", false)];
    for (comment, is_antialiased) in marks {
        let header =
            ply.header("binary_little_endian", "float").replace("element", &format!("comment {comment}\nelement"));
        let node = cloud_node(read(&[header.into_bytes(), ply.float_body()].concat(), None).unwrap().cloud);
        on_every_path(SIZE, |view| {
            view.set_camera(camera()).unwrap();
            view.add(node.clone()).unwrap();
            assert_alike(&look(&view), &picture_of(&splats, DAffine3::IDENTITY, is_antialiased), 42.0);
        });
    }
}

#[test]
fn a_point_cloud_shows_as_a_closed_surface_in_its_colours() {
    let points: Vec<_> =
        ball_of_splats(3000).into_iter().map(|splat| Gaussian { color: Vec3::new(1.0, 0.2, 0.0), ..splat }).collect();
    let cloud = |names: [&str; 3], scalar: &str, unit: f32| {
        let mut text = format!("ply\nformat ascii 1.0\nelement vertex {}\n", points.len());
        text.extend(["x", "y", "z"].map(|name| format!("property float {name}\n")));
        text.extend(names.map(|name| format!("property {scalar} {name}\n")));
        text += "end_header\n";
        for Gaussian { position: DVec3 { x, y, z }, color, .. } in &points {
            text += &format!(
                "{x} {y} {z} {} {} {}\n",
                color.x * unit,
                (color.y * 255.0).round() / 255.0 * unit,
                color.z * unit
            );
        }
        draw(read(text.as_bytes(), None).unwrap())
    };
    let rgb = ["red", "green", "blue"];
    let picture = cloud(rgb, "uchar", 255.0);
    // The ball's radius is 29 pixels.
    for (at, color) in pixels(&picture) {
        let from_middle = at.distance([60.0, 45.0].into());
        assert!(from_middle > 27.0 || (color[0] > 245 && color[1].abs_diff(50) <= 2), "{color:?} at {at}");
        assert!(from_middle < 33.0 || color[3] == 0, "{color:?} at {at}");
    }
    for other in [cloud(rgb, "ushort", 65535.0), cloud(["r", "g", "b"], "float", 1.0), cloud(rgb, "float", 255.0)] {
        assert_alike(&other, &picture, 60.0);
    }
    let [red, green, blue, _] = pixel(&cloud(["nx", "ny", "nz"], "float", 1.0), 60, 45);
    assert!(red > 128 && [green, blue] == [red; 2]);
}
