//! Values as people type them. A parser's error is a usage error.

use std::time::Duration;

use glintkit::glam::{DVec3, UVec2};
use glintkit::{Bounds, SplatPath, UpAxis, View};

fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    text.split([',', '，']).map(|part| finite(part).ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn vector(text: &str) -> Result<DVec3, &'static str> {
    numbers(text).map(DVec3::from).ok_or("expected three numbers, as in 0,-1.5,3")
}

pub fn factors(text: &str) -> Result<DVec3, &'static str> {
    finite(text).map(DVec3::splat).or(vector(text)).map_err(|_| "expected one number, or three")
}

pub fn corners(text: &str) -> Result<Bounds, &'static str> {
    let corners = numbers::<6>(text).and_then(|all| Bounds::around(all.chunks(3).map(DVec3::from_slice)));
    corners.ok_or("expected six numbers, as in -1,-1,-1,1,1,1")
}

/// An axis by its name, or any direction.
pub fn direction(text: &str) -> Result<DVec3, &'static str> {
    text.parse().map(UpAxis::direction).or(vector(text)).map_err(|_| "expected an axis such as +y, or three numbers")
}

pub fn axis(text: &str) -> Result<UpAxis, &'static str> {
    let mut axes = ["+x", "-x", "+y", "-y", "+z", "-z"].into_iter().flat_map(str::parse::<UpAxis>);
    axes.find(|axis| direction(text) == Ok(axis.direction())).ok_or("expected +x, -x, +y, -y, +z or -z")
}

/// A unit is needed, since a bare 6 could mean megabytes. Past 10,000 a bare number is bytes.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let (number, problem) = (positive(number), "expected a size with its unit, as in 6MB or 800kB");
    let unit = match unit {
        "b" => 1.0,
        "" if number.is_ok_and(|number| number >= 1e4) => 1.0,
        "k" | "kb" => 1e3,
        "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "kib" => 1024.0,
        "mib" => 1024.0 * 1024.0,
        "gib" => 1024.0 * 1024.0 * 1024.0,
        _ => return Err(problem),
    };
    number.map(|number| (number * unit) as u64).map_err(|_| problem)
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
