//! Each format, written from its specification, must draw the splats that went in.

use glintkit::glam::{DVec3, Quat};
use glintkit::{Camera, Color, ErrorCode, Gaussian, Image, Job, Result, SplatFile, SplatFormat, SplatSource};

use crate::support::exact_splats::exact;
use crate::support::files::{Ply, dot_splat, sog, zip};
use crate::support::generate::{cloud_node, random_splats};
use crate::support::manual_view;
use crate::support::picture::{assert_alike, look};

const SIZE: [u32; 2] = [120, 90];

fn camera() -> Camera {
    Camera::looking_at([1.0, 1.5, 3.0], DVec3::ZERO)
}

fn read(bytes: &[u8], hint: Option<SplatFormat>) -> Result<SplatFile> {
    SplatFile::read(&SplatSource::Bytes(bytes.into()), hint, &Job::default())
}

fn draw(file: SplatFile) -> Image {
    let view = manual_view(SIZE);
    view.set_camera(camera()).unwrap();
    view.add(cloud_node(file.cloud)).unwrap();
    look(&view)
}

#[track_caller]
fn assert_holds(file: SplatFile, format: SplatFormat, splats: &[Gaussian], sh_degree: usize) {
    assert_eq!((file.format, file.cloud.count(), file.cloud.sh_degree()), (format, splats.len(), sh_degree as u32));
    assert_alike(&draw(file), &exact(splats, &camera(), SIZE, Color::TRANSPARENT), 45.0);
}

#[track_caller]
fn assert_refused(bytes: &[u8], hint: Option<SplatFormat>, code: ErrorCode, words: &str) {
    let error = read(bytes, hint).unwrap_err();
    assert!(error.code() == code && error.to_string().contains(words), "{error:?} should be {code:?} with {words:?}");
}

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

#[test]
fn ply_however_it_was_saved() {
    let mut ply = Ply::new(&random_splats(2, 300, 1), 3);
    let clean = draw(read(&ply.standard(), None).unwrap());
    ply.0.reverse();
    ply.0.insert(3, ("confidence".into(), vec![7.0; 300]));
    let (header, body) = (ply.header("binary_little_endian", "float"), ply.float_body());
    let with_header = |header: String| [header.as_bytes(), &body].concat();
    let text = |header: String, row_end| {
        [header.into_bytes(), ply.body(row_end, |value| format!(" {:E}\t", value as f32))].concat()
    };
    let variants = [
        with_header(header.replace('\n', "\r\n")),
        with_header(format!("\u{feff}{}", header.to_uppercase())),
        with_header(header.replace("\nproperty float x", "\n\ncomment 扫描 end_header\n  property  float32\tx ")),
        [
            header.replace("element vertex", "element camera 2\nproperty short id\nelement vertex").as_bytes(),
            &[9; 4],
            &body,
        ]
        .concat(),
        with_header(header.replace("end_header", "element face 0\nproperty list uchar int vertex_indices\nend_header")),
        [ply.header("binary_big_endian", "double").into_bytes(), ply.body("", f64::to_be_bytes)].concat(),
        text(ply.header("ascii", "float"), "\n"),
        text(ply.header("ascii", "float").replace('\n', "\r\n"), "\r\n\r\n").trim_ascii_end().to_vec(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        let file = read(variant, Some(SplatFormat::Sog)).unwrap_or_else(|error| panic!("variant {index}: {error}"));
        assert_eq!(draw(file), clean, "variant {index}");
    }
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
fn sog_as_an_archive_or_a_folder() {
    for degree in 0..=3 {
        let splats = random_splats(5, 400, degree);
        let folder = ["", "scan/"][degree % 2];
        assert_holds(read(&zip(&sog(&splats, degree), folder), None).unwrap(), SplatFormat::Sog, &splats, degree);
    }
    let (splats, folder) = (random_splats(6, 300, 1), tempfile::tempdir().unwrap());
    sog(&splats, 1).iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let open = |path| SplatFile::read(&SplatSource::Path(path), None, &Job::default());
    let meta = folder.path().join("meta.json");
    assert_holds(open(folder.path().into()).unwrap(), SplatFormat::Sog, &splats, 1);
    assert_holds(open(meta.clone()).unwrap(), SplatFormat::Sog, &splats, 1);

    let outside = format!("../{}/low.webp", folder.path().file_name().unwrap().display());
    std::fs::write(&meta, std::fs::read_to_string(&meta).unwrap().replace("low.webp", &outside)).unwrap();
    assert!(open(meta).unwrap_err().to_string().contains("outside"));
}

#[test]
fn files_that_cannot_be_read_say_why() {
    use ErrorCode::{CorruptFile, LimitExceeded, UnsupportedFormat};
    let splats = random_splats(7, 100, 0);
    let ply = Ply::new(&splats, 0);
    let header = ply.header("binary_little_endian", "float");
    let ascii = |body: &str| ply.header("ascii", "float").replace("vertex 100", "vertex 1") + body;
    let with_meta = |from: &str, to: &str| {
        let mut files = sog(&splats, 0);
        let meta = &mut files.last_mut().unwrap().1;
        *meta = String::from_utf8_lossy(meta).replace(from, to).into();
        zip(&files, "")
    };
    let mesh = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nelement face 1\nproperty list uchar int i\nend_header\n";
    let cases: [(Vec<u8>, _, _); 15] = [
        (header.replace("vertex 100", "vertex 16000001").into(), LimitExceeded, "16000000"),
        (header.replace("vertex 100", "vertex 16000000").into(), CorruptFile, "cut short"),
        (header.replace("vertex 100", "vertex 0").into(), CorruptFile, "no splats"),
        (header.replace("vertex 100", "vertex -1").into(), CorruptFile, "vertex -1"),
        (header.replace("opacity", "alpha").into(), UnsupportedFormat, "opacity"),
        (Ply::new(&splats, 5).standard(), CorruptFile, "15 f_rest"),
        (ascii(&"1,5 ".repeat(14)).into(), CorruptFile, "\"1,5\" is not a number"),
        (ascii(&"nan ".repeat(14)).into(), CorruptFile, "every splat"),
        (mesh.into(), UnsupportedFormat, "mesh"),
        ("version https://git-lfs.github.com/spec/v1\n".into(), UnsupportedFormat, "Git LFS"),
        ("\n<html>".into(), UnsupportedFormat, "web page"),
        (with_meta("\"version\":2", "\"version\":9"), UnsupportedFormat, "SOG v9"),
        (with_meta("\"count\":100", "\"count\":1000000"), CorruptFile, "does not fit"),
        (with_meta("quats.webp", "gone.webp"), CorruptFile, "gone.webp"),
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

fn samples() -> [Vec<u8>; 4] {
    let splats = random_splats(9, 40, 1);
    let ply = Ply::new(&splats, 3);
    let ascii = [ply.header("ascii", "float").into_bytes(), ply.body("\n", |value| format!("{value:.3} "))].concat();
    [ply.standard(), ascii, dot_splat(&splats), zip(&sog(&splats, 1), "")]
}

#[test]
fn a_file_that_is_cut_off_says_so() {
    for file in samples() {
        for length in [file.len() / 50, file.len() / 2, file.len() - 40].map(|length| length | 1) {
            assert_refused(&file[..length], Some(SplatFormat::Splat), ErrorCode::CorruptFile, "cut short");
        }
    }
}

fn damage_at_random(rounds: u32) {
    let (mut random, samples) = (fastrand::Rng::with_seed(10), samples());
    let mut refused = 0;
    for mut file in (0..rounds).map(|round| samples[round as usize % 4].clone()) {
        for _ in 0..random.u32(1..8) {
            let place = random.usize(..file.len());
            file[place] = [random.u8(..), random.digit(10) as u8, 0xff][random.usize(..3)];
        }
        match read(&file, Some(SplatFormat::Splat)) {
            Ok(file) => assert!(file.cloud.bounds().min.is_finite() && file.cloud.bounds().max.is_finite()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > rounds / 4);
}

#[test]
fn random_damage_never_panics() {
    damage_at_random(2000);
}

#[test]
#[ignore = "slow"]
fn long_random_damage_never_panics() {
    damage_at_random(1_000_000);
}

#[test]
fn a_cancelled_read_stops_and_a_finished_one_reports_all_its_progress() {
    let source = SplatSource::Bytes(dot_splat(&random_splats(11, 200_000, 0)));
    let (sender, reports) = std::sync::mpsc::channel();
    let job = Job::with_progress(move |done| sender.send(done).unwrap());
    SplatFile::read(&source, Some(SplatFormat::Splat), &job).unwrap();
    let reports: Vec<f32> = reports.try_iter().collect();
    assert!(reports.len() > 3 && reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
    job.cancel();
    assert_eq!(SplatFile::read(&source, Some(SplatFormat::Splat), &job).unwrap_err().code(), ErrorCode::Cancelled);
}
