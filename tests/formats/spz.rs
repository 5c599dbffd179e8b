use glintkit::glam::{DAffine3, dvec3};
use glintkit::{ErrorCode, SplatFormat, UpAxis};

use crate::support::files::spz::Spz;
use crate::support::picture::assert_alike;
use crate::{assert_holds, assert_refused, draw, picture_of, read, splats_in_32nds};

#[test]
fn every_version_and_degree_whatever_the_extension_says() {
    for (version, degree) in (2..=4).flat_map(|version| (0..=4).map(move |degree| (version, degree))) {
        let splats = splats_in_32nds(1, 400, degree.min(3), 0.0);
        let file = read(&Spz::new(&splats, degree, version).file(), Some(SplatFormat::Splat)).unwrap();
        assert_eq!((file.up, file.cloud.is_antialiased()), (UpAxis::NegativeY, false));
        assert_holds(file, SplatFormat::Spz, &splats, degree.min(3));
    }
}

#[test]
fn one_that_a_web_server_has_unpacked() {
    let splats = splats_in_32nds(1, 100, 1, 0.0);
    let Spz { header, planes, .. } = Spz::new(&splats, 1, 3);
    assert_holds(read(&[&header[..], &planes.concat()].concat(), None).unwrap(), SplatFormat::Spz, &splats, 1);
}

#[test]
fn flags_and_extensions() {
    let splats = splats_in_32nds(2, 400, 1, 0.0);
    let with_system = |version: u32, system: u32| {
        let mut spz = Spz::new(&splats, 1, version);
        spz.header[14] = 3;
        spz.extensions = [0xadbe_0002, 4, 7, 0xadbe_0003, 4, system].map(u32::to_le_bytes).concat();
        read(&spz.file(), None).unwrap()
    };
    assert!(with_system(3, 6).cloud.is_antialiased());
    // Right-up-back, right-down-front, right-front-up, and Unity's left-handed right-up-front.
    for (system, up, x) in [
        (4, UpAxis::PositiveY, 1.0),
        (6, UpAxis::NegativeY, 1.0),
        (12, UpAxis::PositiveZ, 1.0),
        (8, UpAxis::PositiveY, -1.0),
    ] {
        let file = with_system(4, system);
        assert_eq!(file.up, up);
        assert_alike(&draw(file), &picture_of(&splats, DAffine3::from_scale(dvec3(x, 1.0, 1.0)), true), 45.0);
    }
}

#[test]
fn lies_and_bombs_are_refused() {
    use ErrorCode::{CorruptFile, LimitExceeded, UnsupportedFormat};
    for version in [3, 4] {
        let spz = Spz::new(&splats_in_32nds(3, 100, 1, 0.0), 1, version);
        let with_count = |count: u32| {
            let mut spz = spz.clone();
            spz.header[8..12].copy_from_slice(&count.to_le_bytes());
            spz.file()
        };
        assert_refused(&with_count(u32::MAX), None, LimitExceeded, "limit");
        assert_refused(&with_count(16_000_000), None, CorruptFile, "compression bomb");
        assert_refused(&with_count(101), None, CorruptFile, ["cut short", "does not fit"][version as usize - 3]);
        assert_refused(
            &with_count(99),
            None,
            CorruptFile,
            ["more than its header", "does not fit"][version as usize - 3],
        );

        let mut later = spz.clone();
        later.header[4] = [1, 5][version as usize - 3];
        assert_refused(&later.file(), None, UnsupportedFormat, "versions 2 to 4");
    }
    let mut damaged = Spz::new(&splats_in_32nds(3, 100, 0, 0.0), 0, 3).file();
    damaged[900] ^= 1;
    assert_refused(&damaged, None, CorruptFile, "");
}
