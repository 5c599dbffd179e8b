//! What a load allocates. It is a program of its own, since it counts for the whole process.
#![expect(unsafe_code, reason = "stands in for the allocator")]

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use glintkit::{Job, Result, SplatFile, SplatFormat, SplatSource};
use support::files::dot_splat;
use support::files::gltf::Gltf;
use support::files::ply::{Ply, compressed};
use support::files::sog::{sog, webp, zip};
use support::files::spz::Spz;
use support::generate::random_splats;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), SeqCst) + layout.size(), SeqCst);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), SeqCst);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_of_reading(file: Vec<u8>) -> (Result<SplatFile>, usize) {
    let (source, before) = (SplatSource::Bytes(file), HELD.load(SeqCst));
    PEAK.store(before, SeqCst);
    (SplatFile::read(&source, Some(SplatFormat::Splat), &Job::default()), PEAK.load(SeqCst) - before)
}

#[test]
fn a_load_peaks_at_under_twice_what_stays_and_a_bomb_at_little() {
    for (degree, count) in [(0, 200_000), (3, 60_000)] {
        let splats = random_splats(1, count, degree);
        let files = [
            Ply::new(&splats, degree * (degree + 2)).standard(),
            compressed(&splats, degree, true),
            Spz::new(&splats, degree, 3).file(),
            Spz::new(&splats, degree, 4).file(),
            zip(&sog(&splats, degree, 3), ""),
            Gltf::of(&splats, degree).binary(),
        ];
        for (file, peak) in files.into_iter().chain((degree == 0).then(|| dot_splat(&splats))).map(peak_of_reading) {
            let file = file.unwrap();
            assert!(
                peak < 2 * file.cloud.stored_bytes(),
                "{file:?} peaked at {peak} for {}",
                file.cloud.stored_bytes()
            );
        }
    }

    let few = random_splats(2, 10, 0);
    let mut bombs = Vec::new();
    for (version, claimed) in [(3, 10u32), (4, 10), (3, 5_000_000), (4, 5_000_000)] {
        let mut spz = Spz::new(&few, 0, version);
        spz.header[8..12].copy_from_slice(&claimed.to_le_bytes());
        spz.planes = [9, 1, 3, 3, 4].map(|stride| vec![0; stride * 5_000_000]).into();
        bombs.push(spz.file());
    }
    // A canvas of 4x4 whose lossy frame claims 16383x16383.
    let lying = [&b"RIFF\x46\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x03\0\0\x03\0\0VP8 \x28\0\0\0\x10\x02\0\x9d\x01\x2a\xff\x3f\xff\x3f"[..], &[0; 30]];
    for huge in [lying.concat(), vec![0; 60_000_000], webp(4000, std::iter::repeat_n(([0; 3], 0), 4000 * 4000))] {
        let mut files = sog(&few, 0, 2);
        files[0].1 = huge;
        bombs.push(zip(&files, ""));
    }
    for (index, (file, peak)) in bombs.into_iter().map(peak_of_reading).enumerate() {
        assert!(file.is_err() && peak < 4 << 20, "bomb {index}: {file:?} peaked at {peak}");
    }
}
