//! The governor on a virtual clock, with a device whose costs the test chooses.

use super::*;

const REFRESH: Duration = Duration::from_nanos(1_000_000_000 / 60);
const FAST: f32 = 3.0;
const SLOW: f32 = 0.2;

struct Device {
    governor: Governor,
    seen: Observation,
    heat: Heat,
    /// Milliseconds for a full frame of tiles, and of quads. Cost goes with the number of pixels.
    costs: [f32; 2],
}

impl Device {
    fn new(tiles_ms: f32, quads_ms: f32) -> Self {
        let seen = Observation { now: Duration::ZERO, interval: None, movement: 0.0, size_on_screen: 0.9, heat: 0 };
        Self { governor: Governor::default(), seen, heat: Heat::default(), costs: [tiles_ms, quads_ms] }
    }

    fn frame(&mut self, speed: f32) -> Plan {
        self.seen.movement = speed * self.seen.interval.unwrap_or(REFRESH).as_secs_f32();
        self.seen.heat = self.heat.step(self.seen.now);
        let plan = self.governor.plan(self.seen);
        let cost = if speed > 0.0 { self.costs[usize::from(plan.prefers_quads)] * plan.scale.powi(2) } else { 1.0 };
        let interval = REFRESH * (cost * 0.06).ceil() as u32;
        (self.seen.now, self.seen.interval) = (self.seen.now + interval, Some(interval));
        plan
    }

    fn turn(&mut self, speed: f32, seconds: u64) -> Vec<Plan> {
        let end = self.seen.now + Duration::from_secs(seconds);
        std::iter::from_fn(|| (self.seen.now < end).then(|| self.frame(speed))).collect()
    }

    /// Draws as a view does until no frame is owed, and then sleeps.
    fn rest(&mut self, seconds: u64) -> Plan {
        let last = (0..10).map(|_| self.frame(0.0)).find(|plan| !plan.is_reduced()).expect("a full frame");
        (self.seen.now, self.seen.interval) = (self.seen.now + Duration::from_secs(seconds), None);
        last
    }
}

/// The values in turn, each repeat left out.
fn changes<T: PartialEq>(plans: &[Plan], value: impl Fn(&Plan) -> T) -> Vec<T> {
    let mut values: Vec<_> = plans.iter().map(value).collect();
    values.dedup();
    values
}

#[test]
fn a_device_that_keeps_up_is_left_alone() {
    let mut device = Device::new(12.0, 5.0);
    assert_eq!(changes(&device.turn(FAST, 30), |plan| *plan), [Plan::FULL]);
}

#[test]
fn late_frames_are_reduced_only_in_fast_motion_or_when_small_and_end_full() {
    let mut device = Device::new(30.0, 300.0);
    assert_eq!(changes(&device.turn(SLOW, 3), |plan| plan.scale), [1.0]);
    assert_eq!(changes(&device.turn(FAST, 60), |plan| plan.scale), [0.7]);
    assert_eq!(changes(&device.turn(SLOW, 2), |plan| plan.scale), [0.7, 1.0]);
    device.seen.size_on_screen = 0.2;
    assert_eq!(changes(&device.turn(SLOW, 2), |plan| plan.scale), [0.7]);
    assert_eq!(device.rest(1), Plan::FULL);
}

#[test]
fn uneven_touches_do_not_make_it_flicker() {
    let mut device = Device::new(30.0, 300.0);
    device.turn(FAST, 1);
    let plans: Vec<_> = (0..300).map(|frame| device.frame([FAST, 0.0, SLOW, 0.0, 0.0][frame % 5])).collect();
    assert_eq!(changes(&plans, |plan| plan.scale), [0.7]);
}

#[test]
fn it_retries_ever_more_rarely_and_recovers_when_the_load_goes() {
    let mut device = Device::new(30.0, 300.0);
    let swipe = |device: &mut Device| (changes(&device.turn(FAST, 1), |plan| plan.scale), device.rest(1)).0;
    let retries = (0..150).filter(|_| swipe(&mut device) != [0.7]).count();
    assert!((2..=6).contains(&retries), "{retries} retries in five minutes");
    device.costs[0] = 10.0;
    (0..170).for_each(|_| _ = swipe(&mut device));
    assert!((0..20).all(|_| swipe(&mut device) == [1.0]));
}

#[test]
fn quads_are_tried_once_and_kept_only_if_clearly_cheaper() {
    for (quads_ms, expected, most_trial_frames) in
        [(60.0, &[false, true][..], 0), (90.0, &[false, true, false], 5), (900.0, &[false, true, false], 2)]
    {
        let mut device = Device::new(100.0, quads_ms);
        let plans: Vec<_> = (0..20).flat_map(|_| (device.turn(SLOW, 5), device.rest(20)).0).collect();
        assert_eq!(changes(&plans, |plan| plan.prefers_quads), expected, "quads at {quads_ms} ms");
        let has_won = expected.len() == 2;
        assert_eq!(device.rest(0).prefers_quads, has_won);
        assert!(has_won || plans.iter().filter(|plan| plan.prefers_quads).count() <= most_trial_frames);
    }
}

#[test]
fn heat_has_three_steps_and_a_movement_still_ends_full() {
    let mut device = Device::new(10.0, 10.0);
    for (level, scale, sorts, is_announced) in
        [(1, 1.0, 60, false), (2, 0.8, 60, false), (3, 0.8, 20, false), (4, 0.8, 20, true), (6, 0.8, 20, false)]
    {
        assert_eq!(device.heat.set_level(level, device.seen.now), is_announced, "level {level}");
        let plans: Vec<_> = (0..60).map(|_| device.frame(SLOW)).collect();
        assert_eq!(changes(&plans, |plan| plan.scale), [scale], "level {level}");
        assert_eq!(plans.iter().filter(|plan| plan.may_sort).count(), sorts, "level {level}");
        assert_eq!(device.rest(1), Plan::FULL);
    }
}

#[test]
fn a_wavering_level_changes_nothing_and_cooling_goes_step_by_step() {
    let (mut heat, at) = (Heat::default(), Duration::from_secs);
    assert!(heat.set_level(4, at(0)));
    for second in 1..=100 {
        assert!(!heat.set_level(3 + (second as u32 + 1) % 2, at(second)));
        assert_eq!(heat.step(at(second)), 3);
    }
    heat.set_level(0, at(100));
    assert_eq!([109, 110, 120, 130].map(|second| heat.step(at(second))), [3, 2, 1, 0]);
}
