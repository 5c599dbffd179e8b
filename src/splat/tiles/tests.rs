use std::sync::Arc;

use glam::{DAffine3, DVec3, Mat4, Vec2, dvec3, vec2};

use super::*;
use crate::splat::depth_sort::Scratch;
use crate::splat::{Gaussian, SortRequest, SortedCloud};

const SIZE: UVec2 = UVec2::new(101, 203);
const RADIUS: f32 = 3.0;

/// Round splats, seen along z at one unit to a pixel. Returns each tile's corner, and its list as centres in pixels.
fn lists(level: Level, centers: &[DVec3], opacity: f32) -> Vec<(Vec2, Vec<DVec3>)> {
    let splat = |&position| Gaussian { position, log_scale: Vec3::splat(RADIUS.ln()), opacity, ..Default::default() };
    let cloud = Arc::new(SplatCloud::new(&centers.iter().map(splat).collect::<Vec<_>>(), 0).unwrap());
    let half_size = SIZE.as_vec2() / 2.0;
    let to_clip = Mat4::from_scale(half_size.recip().extend(0.1))
        * Mat4::from_translation(cloud.origin.as_vec3() - half_size.extend(0.0));
    let lens = Lens { to_clip, half_size };
    let (mut request, mut sorted) = (SortRequest::default(), Sorted::default());
    request.reset(
        [SortedCloud { cloud: cloud.clone(), to_world: DAffine3::IDENTITY, lens }].into_iter(),
        DVec3::Z,
        None,
    );
    request.sort(level, &mut Scratch::default(), &mut sorted).unwrap();

    let mut tiles = TileLists { grid: SIZE.map(|side| side.div_ceil(TILE_SIDE)), ..TileLists::default() };
    tiles.build_with(level, &[CloudOnScreen { cloud: &cloud, lens, crop: [Vec3::MIN, Vec3::MAX] }], &sorted).unwrap();
    let list = |tile: u32| {
        let [start, end] = [tile, tile + 1].map(|word| tiles.words[word as usize] as usize);
        let center = |&id: &u32| cloud.origin + cloud.centers[id as usize].position.as_dvec3();
        let corner = UVec2::new(tile % tiles.grid.x, tile / tiles.grid.x) * TILE_SIDE;
        (corner.as_vec2(), tiles.words[start..end].iter().map(center).collect())
    };
    (0..tiles.grid.element_product()).map(list).collect()
}

#[test]
fn a_tile_lists_what_reaches_it_near_to_far_and_nothing_else() {
    let mut random = fastrand::Rng::with_seed(1);
    let centers: Vec<_> =
        (0..300).map(|_| dvec3(random.f64() * 120.0 - 10.0, random.f64() * 220.0 - 10.0, random.f64())).collect();
    for level in [Level::new(), Level::baseline()] {
        for (corner, list) in lists(level, &centers, 0.2) {
            assert!(list.is_sorted_by(|near, far| near.z < far.z + 1e-3), "{level:?}");
            for center in &centers {
                let at = center.truncate().as_vec2();
                let distance = at.distance(at.clamp(corner + 0.5, corner + vec2(7.5, 7.5)));
                let alpha = 0.2 * (-0.5 * distance.powi(2) / (RADIUS * RADIUS + 0.3)).exp();
                let is_listed = list.iter().any(|listed| listed.distance(*center) < 1e-3);
                assert!(if is_listed { alpha > 1.0 / 255.0 } else { alpha < 5.0 / 255.0 }, "{level:?}: {alpha}");
            }
        }
    }
}

#[test]
fn what_lies_behind_an_opaque_wall_is_left_out() {
    let wall = |z: f64| (0..60 * 110).map(move |cell| dvec3((cell % 60 * 2 - 6).into(), (cell / 60 * 2 - 6).into(), z));
    let centers: Vec<_> = wall(0.0).chain(wall(1.0)).collect();
    for level in [Level::new(), Level::baseline()] {
        for (_, list) in lists(level, &centers, 1.0) {
            assert!(!list.is_empty() && list.iter().all(|center| center.z < 0.5), "{level:?}");
        }
    }
}
