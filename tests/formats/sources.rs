use std::io::{Seek, Write};
use std::sync::Arc;

use glintkit::{ErrorCode, Job, SplatFile, SplatFormat, SplatSource};

use crate::assert_holds;
use crate::support::files::dot_splat;
use crate::support::files::sog::{sog, zip};
use crate::support::generate::random_splats;

#[test]
fn a_descriptor_is_read_only_within_its_range_and_is_not_moved() {
    let splats = random_splats(1, 300, 0);
    for (format, scan) in [(SplatFormat::Splat, dot_splat(&splats)), (SplatFormat::Sog, zip(&sog(&splats, 0, 2), ""))] {
        // An app's package is itself a zip archive.
        let (before, after) = (zip(&[("a".into(), vec![1; 99])], ""), zip(&[("b".into(), vec![2; 99])], ""));
        let mut file = Arc::new(tempfile::tempfile().unwrap());
        file.write_all(&[&before[..], &scan, &after].concat()).unwrap();
        let (offset, end) = (before.len() as u64, file.stream_position().unwrap());
        let read = |length| {
            let source =
                SplatSource::Descriptor { file: file.clone(), offset, length, name: Some("扫描.SPLAT".into()) };
            SplatFile::read(&source, None, &Job::default())
        };
        assert_holds(read(Some(scan.len() as u64)).unwrap(), format, &splats, 0);
        assert_eq!(read(Some(end)).unwrap_err().to_string(), "扫描.SPLAT: the file is cut short");
        assert_eq!(file.stream_position().unwrap(), end);
    }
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
