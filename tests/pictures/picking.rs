use glintkit::glam::{DVec3, Vec2, dvec3, vec2};
use glintkit::{Bounds, Camera, Color, Content, Node, Projection, Shape, Solid};

use crate::support::generate::{ball_of_splats, splat_node};
use crate::support::manual_view;

#[test]
fn the_surface_under_a_finger_is_found_on_scans_and_solids() {
    let view = manual_view([400, 400]);
    view.set_density(2.0).unwrap();
    let mut ball = splat_node(&ball_of_splats(20_000), 0).at([1.0, 0.0, 0.0]);
    ball.transform.scale = DVec3::splat(2.0);
    let ball = view.add(ball).unwrap();
    let cube = view.add(Node::new(Solid::new(Shape::Cube { side: 1.0 }, Color::WHITE)).at([0.0, -1.0, 3.0])).unwrap();
    let assert_hits = |position_vp: Vec2, node, point: DVec3| {
        let hit = view.pick(position_vp).unwrap().unwrap();
        assert!(hit.node == node && hit.point.distance(point) < 0.02, "{hit:?} should be at {point}");
    };

    // 20 vp to a unit.
    let camera = Camera::looking_at([0.0, 0.0, 10.0], DVec3::ZERO);
    view.set_camera(Camera { projection: Projection::Orthographic { height: 10.0 }, ..camera }).unwrap();
    assert_hits(vec2(140.0, 80.0), ball, dvec3(2.0, 1.0, 2f64.sqrt()));
    assert_hits(vec2(105.0, 120.0), cube, dvec3(0.25, -1.0, 3.5));
    assert_eq!(view.pick(vec2(40.0, 100.0)).unwrap(), None);

    // At 90°, a point's offset is 100 vp times its slope.
    view.set_camera(Camera { projection: Projection::Perspective { fov_degrees: 90.0 }, ..camera }).unwrap();
    assert_hits(vec2(112.5, 100.0), ball, dvec3(1.0, 0.0, 2.0));

    let keep_the_back = |node: &mut Node| {
        let Content::Splats(scan) = &mut node.content else { unreachable!() };
        scan.crop = Some(Bounds { min: DVec3::splat(-2.0), max: dvec3(2.0, 2.0, 0.0) });
        Ok(())
    };
    view.edit(|scene| scene.update(ball, keep_the_back)).unwrap();
    assert_hits(vec2(100.0 + 100.0 / 12.0, 100.0), ball, dvec3(1.0, 0.0, -2.0));
}
