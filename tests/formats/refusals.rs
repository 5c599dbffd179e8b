use glintkit::{ErrorCode, SplatFormat};

use crate::assert_refused;
use crate::support::files::dot_splat;
use crate::support::files::gltf::Gltf;
use crate::support::files::ply::{Ply, compressed};
use crate::support::files::sog::{sog, zip};
use crate::support::files::spz::{Spz, gzip};
use crate::support::generate::random_splats;

#[test]
fn files_that_cannot_be_read_say_why() {
    use ErrorCode::{CorruptFile, LimitExceeded, UnsupportedFormat};
    let splats = random_splats(7, 100, 0);
    let ply = Ply::new(&splats, 0);
    let header = ply.header("binary_little_endian", "float");
    let ascii = |body: &str| ply.header("ascii", "float").replace("vertex 100", "vertex 1") + body;
    let with_meta = |from: &str, to: &str| {
        let mut files = sog(&splats, 0, 2);
        let meta = &mut files.last_mut().unwrap().1;
        *meta = String::from_utf8_lossy(meta).replace(from, to).into();
        zip(&files, "")
    };
    let mesh = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nelement face 1\nproperty list uchar int i\nend_header\n";
    let cases: [(Vec<u8>, _, _); 20] = [
        (header.replace("vertex 100", "vertex 16000001").into(), LimitExceeded, "16000000"),
        (header.replace("vertex 100", "vertex 16000000").into(), CorruptFile, "cut short"),
        (header.replace("vertex 100", "vertex 0").into(), CorruptFile, "no splats"),
        (header.replace("vertex 100", "vertex -1").into(), CorruptFile, "vertex -1"),
        ([header.replace("opacity", "alpha").into_bytes(), ply.float_body()].concat(), UnsupportedFormat, "opacity"),
        (Ply::new(&splats, 5).standard(), CorruptFile, "15 f_rest"),
        (ascii(&("1,5 ".repeat(14) + "\n")).into(), CorruptFile, "\"1,5\" is not a number"),
        (ascii(&"nan ".repeat(14)).into(), CorruptFile, "every splat"),
        (mesh.into(), UnsupportedFormat, "mesh"),
        ("version https://git-lfs.github.com/spec/v1\n".into(), UnsupportedFormat, "Git LFS"),
        ("\n<html>".into(), UnsupportedFormat, "web page"),
        (with_meta("\"version\":2", "\"version\":9"), UnsupportedFormat, "SOG v9"),
        (with_meta("\"count\":100", "\"count\":100000"), CorruptFile, "does not fit"),
        (with_meta("quats.webp", "gone.webp"), CorruptFile, "gone.webp"),
        (with_meta("\"count\":100", "\"count\":16000000"), CorruptFile, "compression bomb"),
        ("{\"name\": 1}".into(), UnsupportedFormat, "neither"),
        ("{\"meshes\": [{\"primitives\": [{}]}]}".into(), UnsupportedFormat, "meshes, not splats"),
        (format!("{{\"meshes\": [{}{{}}]}}", "{},".repeat(600_000)).into(), LimitExceeded, "JSON"),
        (gzip(&ply.standard()), UnsupportedFormat, "unpack it first"),
        (zip(&[("notes.txt".into(), vec![1])], ""), UnsupportedFormat, "meta.json"),
    ];
    for (bytes, code, words) in cases {
        assert_refused(&bytes, None, code, words);
    }
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(8);
        move || random.u8(..)
    })
    .take(3200)
    .collect();
    assert_refused(&noise, Some(SplatFormat::Splat), UnsupportedFormat, "not a .splat");
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    let splats = random_splats(9, 12, 1);
    let ply = Ply::new(&splats, 3);
    let spz = |degree, version| Spz::new(&splats, degree, version).file();
    let binaries = [
        ply.standard(),
        compressed(&splats, 1, true),
        spz(1, 2),
        spz(0, 3),
        spz(1, 4),
        zip(&sog(&splats, 1, 2), ""),
        Gltf::of(&splats, 1).binary(),
        Gltf::of(&splats, 1).embedded(),
    ];
    for file in binaries {
        (1..file.len()).for_each(|length| assert_refused(&file[..length], None, ErrorCode::CorruptFile, "cut short"));
    }
    // These two cannot know of a cut within their last number, or between two splats.
    let ascii = [ply.header("ascii", "float").into_bytes(), ply.body("\n", |value| format!(" {value:.3}"))].concat();
    (1..ascii.len() - 6).for_each(|length| assert_refused(&ascii[..length], None, ErrorCode::CorruptFile, "cut short"));
    let headerless = dot_splat(&splats);
    for length in (33..headerless.len()).filter(|length| length % 32 > 0) {
        assert_refused(&headerless[..length], Some(SplatFormat::Splat), ErrorCode::CorruptFile, "cut short");
    }
}
