//! Damages files at random, also beneath their compression. Whatever results is read soundly or refused.

use std::time::{Duration, Instant};

use fastrand::Rng;
use glintkit::{ErrorCode, SplatFormat};
use serde_json::{Value, json};

use crate::read;
use crate::support::files::dot_splat;
use crate::support::files::gltf::Gltf;
use crate::support::files::ply::{Ply, compressed};
use crate::support::files::sog::{sog, zip};
use crate::support::files::spz::Spz;
use crate::support::generate::random_splats;

const EXTREMES: [&str; 9] = ["0", "1", "-1", "255", "65536", "4294967295", "18446744073709551615", "1e39", "0.5"];

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    for _ in 0..random.u32(1..5) {
        // Headers come first, and matter most.
        let reach = if random.bool() { bytes.len().min(600) } else { bytes.len() };
        let start = random.usize(..=reach);
        let end = bytes.len().min(start + [0, 1, 1, 4, 40][random.usize(..5)]);
        let other = random.usize(..=bytes.len());
        let replacement = match random.u32(..6) {
            0 => EXTREMES[random.usize(..EXTREMES.len())].into(),
            1 => bytes[other..].iter().take(random.usize(..60)).copied().collect(),
            2 => vec![[0, 0x7f, 0x80, 0xff][random.usize(..4)]; end - start],
            3 => vec![random.digit(10) as u8; end - start],
            _ => (start..end).map(|_| random.u8(..)).collect(),
        };
        bytes.splice(start..end, replacement);
    }
}

fn damage_json(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Object(fields) if !fields.is_empty() && random.u32(..12) > 0 => {
            let key = fields.keys().nth(random.usize(..fields.len())).unwrap().clone();
            if random.u32(..8) == 0 { _ = fields.remove(&key) } else { damage_json(&mut fields[&key], random) }
        }
        Value::Array(items) if !items.is_empty() && random.u32(..12) > 0 => {
            let index = random.usize(..items.len());
            if random.u32(..8) == 0 { items.push(items[index].clone()) } else { damage_json(&mut items[index], random) }
        }
        _ if random.bool() => *value = json!(random.u32(..12)),
        _ => *value = serde_json::from_str(EXTREMES[random.usize(..EXTREMES.len())]).unwrap(),
    }
}

fn damaged(mut file: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    damage(&mut file, random);
    file
}

fn some_splats(random: &mut Rng) -> (Vec<glintkit::Gaussian>, usize) {
    let (degree, most) = (random.usize(..4), if random.u32(..10) == 0 { 300 } else { 20 });
    (random_splats(random.u64(..), random.usize(1..most), degree), degree)
}

fn ply(random: &mut Rng) -> Vec<u8> {
    let (splats, degree) = some_splats(random);
    let mut ply = Ply::new(&splats, degree * (degree + 2));
    if random.u32(..4) == 0 {
        ply.0.retain(|(name, _)| name.len() == 1 || name.starts_with("f_dc"));
    }
    let file = match random.u32(..3) {
        0 => [ply.header("ascii", "float").into_bytes(), ply.body("\n", |value| format!("{value:.3} "))].concat(),
        1 => [ply.header("binary_big_endian", "double").into_bytes(), ply.body("", f64::to_be_bytes)].concat(),
        _ => ply.standard(),
    };
    damaged(file, random)
}

fn compressed_ply(random: &mut Rng) -> Vec<u8> {
    let (splats, degree) = some_splats(random);
    damaged(compressed(&splats, degree, random.bool()), random)
}

fn headerless(random: &mut Rng) -> Vec<u8> {
    damaged(dot_splat(&some_splats(random).0), random)
}

fn spz(random: &mut Rng) -> Vec<u8> {
    let (splats, degree) = some_splats(random);
    let mut spz = Spz::new(&splats, degree, random.u32(2..=4));
    match random.u32(..4) {
        0 => spz.header[random.usize(4..16)] = random.u8(..) >> random.u32(..8),
        1 => damage(&mut spz.planes[random.usize(..5)], random),
        2 => {
            (spz.header[14], spz.extensions) = (2, damaged([0xadbe_0003, 4, 8].map(u32::to_le_bytes).concat(), random))
        }
        _ => return damaged(spz.file(), random),
    }
    spz.file()
}

fn sog_archive(random: &mut Rng) -> Vec<u8> {
    let (splats, degree) = some_splats(random);
    let mut files = sog(&splats, degree, random.u32(1..=3));
    let (any, last) = (random.usize(..files.len()), files.len() - 1);
    match random.u32(..4) {
        0 => return damaged(zip(&files, ""), random),
        1 => damage(&mut files[any].1, random),
        2 => files[any].1 = files[random.usize(..last)].1.clone(),
        _ => {
            let mut meta = serde_json::from_slice(&files[last].1).unwrap();
            damage_json(&mut meta, random);
            files[last].1 = meta.to_string().into();
        }
    }
    zip(&files, "")
}

fn gltf(random: &mut Rng) -> Vec<u8> {
    let ((splats, degree), mut gltf) = (some_splats(random), Gltf::default());
    gltf.add(&splats, degree, random.bool());
    if random.u32(..4) == 0 {
        gltf.add_spz(&spz(random));
    }
    gltf.json["nodes"][0] = json!({ "mesh": 0, "children": [], "scale": [1, 2, 3], "rotation": [0, 1, 0, 1] });
    match random.u32(..5) {
        0 => return damaged(gltf.embedded(), random),
        1 => return damaged(gltf.binary(), random),
        2 => damage(&mut gltf.buffer, random),
        _ => (0..random.u32(1..4)).for_each(|_| damage_json(&mut gltf.json, random)),
    }
    gltf.binary()
}

/// Each round has its own seed, so a failure can be repeated alone.
fn fuzz(make: fn(&mut Rng) -> Vec<u8>, least_rounds: u64, least_time: Duration) {
    let (start, mut outcomes) = (Instant::now(), [0u64; 2]);
    for seed in (0..).take_while(|&seed| seed < least_rounds || start.elapsed() < least_time) {
        let file = make(&mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| read(&file, Some(SplatFormat::Splat)));
        let is_sound = match &outcome {
            Ok(Ok(file)) => file.cloud.bounds().radius().is_finite() && file.cloud.subject().radius().is_finite(),
            Ok(Err(error)) => !matches!(error.code(), ErrorCode::Internal | ErrorCode::OutOfMemory),
            Err(_) => false,
        };
        assert!(is_sound, "seed {seed}: {outcome:?}");
        outcomes[usize::from(matches!(outcome, Ok(Ok(_))))] += 1;
    }
    println!("{} refused, {} read", outcomes[0], outcomes[1]);
    assert!(outcomes.iter().all(|&count| count > least_rounds / 30), "{outcomes:?}");
}

macro_rules! fuzz_tests {
    ($($make:ident),+) => {
        mod quick {
            $(#[test]
            fn $make() {
                super::fuzz(super::$make, 1500, super::Duration::ZERO);
            })+
        }

        mod long_run {
            $(#[test]
            #[ignore = "ten minutes"]
            fn $make() {
                super::fuzz(super::$make, 1500, super::Duration::from_secs(600));
            })+
        }
    };
}

fuzz_tests!(ply, compressed_ply, headerless, spz, sog_archive, gltf);
