//! Files written from their specifications must draw the splats that went in, or say why they cannot be read.

#[path = "../support/mod.rs"]
mod support;

mod convert;
mod fuzz;
mod gltf;
mod ply;
mod refusals;
mod sog;
mod sources;
mod spz;

use std::path::Path;

use glintkit::glam::{DAffine3, DVec3};
use glintkit::{Camera, Color, ErrorCode, Gaussian, Image, Job, Result, SplatFile, SplatFormat, SplatSource};
use support::exact_splats::{Layer, exact, exact_layers};
use support::generate::{cloud_node, random_splats};
use support::manual_view;
use support::picture::{assert_alike, look};

const SIZE: [u32; 2] = [120, 90];

fn camera() -> Camera {
    Camera::looking_at([1.0, 1.5, 3.0], DVec3::ZERO)
}

fn read(bytes: &[u8], hint: Option<SplatFormat>) -> Result<SplatFile> {
    SplatFile::read(&SplatSource::Bytes(bytes.into()), hint, &Job::default())
}

fn open(path: impl AsRef<Path>) -> Result<SplatFile> {
    SplatFile::read(&SplatSource::Path(path.as_ref().into()), None, &Job::default())
}

/// Splats whose harmonics are whole 32nds, plus `offset` of one, and whose log scales are whole 16ths, so that a
/// format's coarsest bytes lose nothing.
fn splats_in_32nds(seed: u64, count: usize, sh_degree: usize, offset: f32) -> Vec<Gaussian> {
    let mut splats = random_splats(seed, count, sh_degree);
    splats.iter_mut().for_each(|splat| splat.log_scale = (splat.log_scale * 16.0).round() / 16.0);
    let used = splats
        .iter_mut()
        .flat_map(|splat| &mut splat.sh)
        .flat_map(|channel| &mut channel[..sh_degree * (sh_degree + 2)]);
    used.for_each(|value| *value = ((*value * 32.0).round() + offset) / 32.0);
    splats
}

fn picture_of(splats: &[Gaussian], to_world: DAffine3, is_antialiased: bool) -> Image {
    exact_layers(&[Layer { splats, to_world, is_antialiased }], &camera(), SIZE, Color::TRANSPARENT)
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
