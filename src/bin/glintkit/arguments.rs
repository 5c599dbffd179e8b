//! Values as people type them. A parser's error is a usage error.

use std::time::Duration;

use glintkit::glam::{DVec3, UVec2};
use glintkit::{SplatPath, View};

pub fn vector(text: &str) -> Result<DVec3, &'static str> {
    let parts: Option<Vec<f64>> = text.split([',', '，']).map(|part| finite(part).ok()).collect();
    let parts: Option<[f64; 3]> = parts.and_then(|parts| parts.try_into().ok());
    parts.map(DVec3::from).ok_or("expected three numbers, as in 0,-1.5,3")
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×', '*']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(UVec2::from).ok_or("expected a width and a height, as in 720x1280")
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    finite(text).ok().filter(|&number| number > 0.0).ok_or("expected a positive number")
}

pub fn field_of_view(text: &str) -> Result<f64, &'static str> {
    positive(text).ok().filter(|&degrees| degrees < 180.0).ok_or("expected degrees between 0 and 180")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    Duration::try_from_secs_f64(finite(text)?).map_err(|_| "expected seconds, zero or more")
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}

/// How splats are drawn.
#[derive(clap::Args)]
pub struct SplatDrawing {
    /// How splats are blended: tiles or quads.
    #[arg(long, default_value = "tiles")]
    pub path: SplatPath,
    /// The most splats to draw. Over it, those that are small on screen are merged.
    #[arg(long, value_name = "SPLATS")]
    budget: Option<usize>,
}

impl SplatDrawing {
    pub fn apply_to(&self, view: &View) -> glintkit::Result<()> {
        view.edit(|scene| {
            scene.splat_path = self.path;
            scene.set_splat_budget(self.budget)
        })
    }
}
