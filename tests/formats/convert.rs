use glintkit::glam::{DAffine3, DQuat, DVec3, Vec3, dvec3};
use glintkit::{
    Camera, Color, Conversion, ConversionReport, ErrorCode, Gaussian, Job, Result, SplatFormat, SplatSource,
};

use crate::support::exact_splats::exact;
use crate::support::files::gltf::Gltf;
use crate::support::files::ply::Ply;
use crate::support::files::spz::Spz;
use crate::support::generate::{ball_of_splats, random_splats};
use crate::support::picture::{assert_alike, psnr};
use crate::{assert_holds, picture_of, read, splats_in_32nds};

fn convert(input: &[u8], extension: &str, conversion: Conversion) -> Result<(Vec<u8>, ConversionReport)> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("输 出").with_extension(extension);
    let report = conversion.run(&SplatSource::Bytes(input.into()), &output, &Job::default())?;
    let file = std::fs::read(output).unwrap();
    assert_eq!(report.bytes, file.len() as u64);
    Ok((file, report))
}

fn splats_of(file: &[u8]) -> Vec<Gaussian> {
    Ply::parse(&convert(file, "ply", Conversion::default()).unwrap().0).splats()
}

fn ply_of(splats: &[Gaussian], sh_degree: usize) -> Vec<u8> {
    Ply::new(splats, sh_degree * (sh_degree + 2)).standard()
}

#[test]
fn ply_to_ply_keeps_every_bit_and_the_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        let mut ply = Ply::new(&random_splats(round, random.usize(1..300), 3), [0, 3, 8, 15][round as usize % 4]);
        for value in ply.0.iter_mut().flat_map(|(_, values)| values) {
            *value = (*value as f32 * 10f32.powi(random.i32(-12..3))).into();
        }
        ply.column("opacity")[0] = f64::INFINITY;
        let (file, report) = convert(&ply.standard(), "ply", Conversion::default()).unwrap();
        let mut output = Ply::parse(&file);
        assert!(ply.0.iter().all(|(name, values)| output.column(name) == values) && report.psnr == f64::INFINITY);
    }
}

#[test]
fn spz_keeps_each_value_to_half_its_step_and_is_then_stable() {
    for (round, scale) in (0..8).zip([1.0, 0.01, 30.0, 1.0].into_iter().cycle()) {
        let degree = round % 4;
        let mut splats = random_splats(round as u64, 1 + 40 * round, degree);
        splats.iter_mut().for_each(|splat| {
            (splat.position, splat.log_scale) = (splat.position * 0.999 * scale, splat.log_scale + scale.ln() as f32)
        });
        let (file, _) = convert(&ply_of(&splats, degree), "spz", Conversion::default()).unwrap();
        assert_eq!(file[..8], *b"NGSP\x04\0\0\0");
        let output = splats_of(&file);
        assert_eq!(output.len(), splats.len());
        for splat in &splats {
            let near = output.iter().find(|other| other.position.abs_diff_eq(splat.position, scale / 4096.0)).unwrap();
            let sh_error = near.sh.as_flattened().iter().zip(splat.sh.as_flattened()).map(|(a, b)| (a - b).abs());
            assert!(near.log_scale.abs_diff_eq(splat.log_scale, 0.0313) && near.color.abs_diff_eq(splat.color, 0.0037));
            assert!((near.opacity - splat.opacity).abs() < 0.002 && sh_error.fold(0.0, f32::max) <= 0.0626);
            assert!(near.rotation.angle_between(splat.rotation.normalize()) < 0.006);
        }
        assert!(convert(&file, "spz", Conversion::default()).unwrap().1.psnr > 80.0);
    }
}

#[test]
fn shapes_and_harmonics_follow_a_transform() {
    let (splats, mut random) = (random_splats(2, 300, 3), fastrand::Rng::with_seed(2));
    for scale in [DVec3::ONE, DVec3::splat(0.6), dvec3(-0.8, 0.8, 0.8), DVec3::splat(-1.0)].repeat(2) {
        let mut vector = || dvec3(random.f64(), random.f64(), random.f64()) - 0.5;
        let transform =
            DAffine3::from_scale_rotation_translation(scale, DQuat::from_scaled_axis(6.0 * vector()), vector());
        let (file, _) = convert(&ply_of(&splats, 3), "ply", Conversion { transform, ..Conversion::default() }).unwrap();
        assert_alike(
            &picture_of(&Ply::parse(&file).splats(), DAffine3::IDENTITY, false),
            &picture_of(&splats, transform, false),
            70.0,
        );
    }
    // Harmonics cannot be stretched.
    let (splats, transform) =
        (random_splats(3, 300, 0), DAffine3::from_scale(dvec3(1.5, 0.3, -1.0)) * DAffine3::from_rotation_x(1.0));
    let (file, _) = convert(&ply_of(&splats, 0), "ply", Conversion { transform, ..Conversion::default() }).unwrap();
    assert_alike(
        &picture_of(&Ply::parse(&file).splats(), DAffine3::IDENTITY, false),
        &picture_of(&splats, transform, false),
        70.0,
    );
}

#[test]
fn gltf_is_turned_upright_and_the_antialiased_flag_travels() {
    let splats = splats_in_32nds(4, 300, 3, 0.0);
    let turned = picture_of(&splats, DAffine3::from_rotation_z(std::f64::consts::PI), false);
    assert_alike(&picture_of(&splats_of(&Gltf::of(&splats, 3).binary()), DAffine3::IDENTITY, false), &turned, 70.0);

    let mut spz = Spz::new(&splats, 3, 2);
    spz.header[14] = 1;
    let (ply, _) = convert(&spz.file(), "ply", Conversion::default()).unwrap();
    assert_eq!(convert(&ply, "spz", Conversion::default()).unwrap().0[14], 1);
}

#[test]
fn a_lower_degree_keeps_the_right_coefficients_of_each_channel() {
    let splats = random_splats(5, 300, 3);
    for sh_degree in 0..3 {
        let mut expected = splats.clone();
        expected
            .iter_mut()
            .flat_map(|splat| &mut splat.sh)
            .for_each(|channel| channel[sh_degree * (sh_degree + 2)..].fill(0.0));
        let conversion = Conversion { sh_degree: Some(sh_degree as u32), ..Conversion::default() };
        let (file, _) = convert(&ply_of(&splats, 3), "ply", conversion).unwrap();
        assert_holds(read(&file, None).unwrap(), SplatFormat::Ply, &expected, sh_degree);
    }
}

#[test]
fn pruning_drops_what_is_walled_in_and_a_budget_drops_what_shows_least() {
    let shell = |radius: f64| {
        ball_of_splats(1500).into_iter().map(move |splat| Gaussian {
            position: splat.position * radius,
            opacity: 0.999,
            ..splat
        })
    };
    let specks = |radius, color| {
        shell(radius).step_by(5).map(move |splat| Gaussian { log_scale: Vec3::splat(-5.0), color, ..splat })
    };
    let walls = [1.0, 0.98, 0.96, 0.88, 0.86, 0.84].into_iter().flat_map(shell);
    let splats: Vec<_> = specks(0.92, Vec3::X).chain(specks(1.1, Vec3::Y)).chain(walls).collect();
    let count = |file: &[u8], color: Vec3| {
        Ply::parse(file).splats().iter().filter(|splat| splat.color.abs_diff_eq(color, 1e-4)).count()
    };

    let (file, report) =
        convert(&ply_of(&splats, 0), "ply", Conversion { prune: true, ..Conversion::default() }).unwrap();
    assert_eq!([count(&file, Vec3::X), count(&file, Vec3::Y)], [0, 300]);
    assert!(report.psnr > 55.0, "{report:?}");

    let mut splats = random_splats(3, 600, 0);
    splats.iter_mut().for_each(|splat| splat.opacity = splat.opacity.max(0.5));
    splats
        .iter_mut()
        .step_by(3)
        .for_each(|splat| (splat.log_scale, splat.opacity, splat.color) = (Vec3::splat(-7.0), 0.1, Vec3::X));
    let (file, report) =
        convert(&ply_of(&splats, 0), "ply", Conversion { budget: Some(400), ..Conversion::default() }).unwrap();
    assert_eq!([report.splats, count(&file, Vec3::X)], [400, 0]);
}

#[test]
fn a_target_size_is_met_nearly_filled_and_honestly_reported() {
    let splats = random_splats(6, 2000, 1);
    // As the report's cameras stand, but in a direction of its own.
    let camera = Camera {
        projection: glintkit::Projection::Perspective { fov_degrees: 53.13 },
        ..Camera::looking_at([2.0, -2.0, 2.0], DVec3::ZERO)
    };
    let picture = |splats: &[Gaussian]| exact(splats, &camera, [256, 256], Color::BLACK);
    let mut worse = 0.0;
    for (extension, target) in [("ply", 60_000), ("spz", 25_000), ("spz", 38_000), ("spz", 43_000)] {
        let conversion = Conversion { target_bytes: Some(target), ..Conversion::default() };
        let (file, report) = convert(&ply_of(&splats, 1), extension, conversion).unwrap();
        let measured = psnr(&picture(&splats_of(&file)), &picture(&splats));
        assert!((target * 9 / 10..=target).contains(&report.bytes), "{report:?}");
        assert!((report.psnr - measured).abs() < 2.0 && measured > worse, "{report:?}, and {measured:.1} dB measured");
        worse = measured;
    }
}

#[test]
fn spz_spends_no_precision_on_outliers_and_refuses_what_it_cannot_hold() {
    let mut splats = splats_in_32nds(7, 500, 0, 0.0);
    splats[0] = Gaussian { position: dvec3(-1e6, -1.5e6, -3e6), log_scale: Vec3::splat(12.0), ..splats[0] };
    let (file, _) = convert(&ply_of(&splats, 0), "spz", Conversion::default()).unwrap();
    assert_holds(read(&file, None).unwrap(), SplatFormat::Spz, &splats, 0);

    let (far, tiny) = (DAffine3::from_translation(DVec3::X * 4e6), DAffine3::from_scale(DVec3::splat(1e-5)));
    for (transform, extension, advice) in
        [(far, "spz", "move it by -4000000,"), (far, "ply", "move it by"), (tiny, "spz", "scale it")]
    {
        let conversion = Conversion { transform, ..Conversion::default() };
        let error = convert(&ply_of(&splats, 0), extension, conversion).unwrap_err();
        assert!(error.code() == ErrorCode::LimitExceeded && error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn a_product_within_its_own_walls_is_kept_and_scored() {
    let walls = [10.0f32, 10.2, 10.4].into_iter().flat_map(|radius| {
        let enlarge = move |splat: Gaussian| Gaussian {
            position: splat.position * f64::from(radius),
            log_scale: splat.log_scale + radius.ln() + 0.4,
            ..splat
        };
        ball_of_splats(200).into_iter().map(enlarge)
    });
    let splats: Vec<_> = random_splats(9, 400, 0).into_iter().chain(walls).collect();
    let convert_to = |budget| {
        convert(&ply_of(&splats, 0), "ply", Conversion { budget, prune: true, ..Conversion::default() }).unwrap()
    };
    let from_inside = |splats: &[Gaussian]| {
        exact(splats, &Camera::looking_at([0.0, 1.0, 7.0], DVec3::ZERO), [200, 200], Color::BLACK)
    };
    assert_alike(&from_inside(&splats_of(&convert_to(None).0)), &from_inside(&splats), 50.0);
    let (file, report) = convert_to(Some(600));
    let measured = psnr(&from_inside(&splats_of(&file)), &from_inside(&splats));
    assert!(report.psnr < measured + 8.0, "{report:?}, and {measured:.1} dB measured");
}

#[test]
fn progress_rises_to_one_and_a_cancelled_conversion_leaves_the_old_file() {
    let (folder, source) = (tempfile::tempdir().unwrap(), SplatSource::Bytes(ply_of(&random_splats(8, 200, 0), 0)));
    let (output, conversion) = (folder.path().join("out.spz"), Conversion { prune: true, ..Conversion::default() });
    let (sender, reports) = std::sync::mpsc::channel();
    conversion.run(&source, &output, &Job::with_progress(move |done| sender.send(done).unwrap())).unwrap();
    let reports: Vec<f32> = reports.try_iter().collect();
    assert!(reports.len() > 20 && reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");

    std::fs::write(&output, "earlier").unwrap();
    for &moment in [reports[0], reports[10], reports[reports.len() - 2]].iter() {
        let own = std::sync::Arc::new(std::sync::OnceLock::<Job>::new());
        let cancel = own.clone();
        let job =
            own.get_or_init(|| Job::with_progress(move |done| _ = (done >= moment).then(|| cancel.wait().cancel())));
        assert_eq!(conversion.run(&source, &output, job).unwrap_err().code(), ErrorCode::Cancelled);
    }
    assert_eq!((std::fs::read(output).unwrap(), folder.path().read_dir().unwrap().count()), (b"earlier".to_vec(), 1));
}
