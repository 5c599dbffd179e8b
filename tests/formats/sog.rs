use glintkit::SplatFormat;

use crate::support::files::sog::{sog, zip};
use crate::support::generate::random_splats;
use crate::{assert_holds, open, read};

#[test]
fn every_version_and_degree_as_an_archive() {
    for (version, degree) in (1..=3).flat_map(|version| (0..=3).map(move |degree| (version, degree))) {
        let splats = random_splats(5, 400, degree);
        let archive = zip(&sog(&splats, degree, version), ["", "scan/"][degree % 2]);
        assert_holds(read(&archive, None).unwrap(), SplatFormat::Sog, &splats, degree);
    }
}

#[test]
fn a_folder_whose_names_must_stay_within_it() {
    let (splats, outer) = (random_splats(6, 300, 1), tempfile::tempdir().unwrap());
    let (folder, meta) = (outer.path().join("扫 描"), outer.path().join("扫 描/meta.json"));
    std::fs::create_dir(&folder).unwrap();
    sog(&splats, 1, 2).iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    assert_holds(open(&folder).unwrap(), SplatFormat::Sog, &splats, 1);
    assert_holds(open(&meta).unwrap(), SplatFormat::Sog, &splats, 1);

    let text = std::fs::read_to_string(&meta).unwrap();
    std::fs::write(&meta, text.replacen('{', "\u{feff}{\"model\":\"antialiased\",\r\n", 1)).unwrap();
    assert!(open(&folder).unwrap().cloud.is_antialiased());

    let outside = outer.path().join("low.webp");
    std::fs::copy(folder.join("low.webp"), &outside).unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("link.webp")).unwrap();
    for name in ["../low.webp", outside.to_str().unwrap(), "link.webp", "https://example.invalid/low.webp"] {
        std::fs::write(&meta, text.replace("low.webp", name)).unwrap();
        assert!(open(&meta).unwrap_err().to_string().contains("outside"), "{name}");
    }
}
