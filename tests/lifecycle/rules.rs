//! One test for each rule of the monitor, with a renderer of our own.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use glintkit::glam::UVec2;
use glintkit::{
    Error, ErrorCode, Event, Frame, Gl, Motion, RenderMode, RenderThread, Renderer, Result, Target, ThreadOptions,
};
use parking_lot::Mutex;

use crate::faulty_egl::{BAD_SURFACE, CONTEXT_LOST, SWAP_ERRORS, SWAP_IS_STALLED, SWAP_STALLS, SWAPS, exclusive, live};
use crate::support::{patient, until};

const SIZE: UVec2 = UVec2::new(8, 4);
/// Long enough for several frames that should not come.
const A_WHILE: Duration = Duration::from_millis(120);

type Outcome = fn() -> Result<Motion>;

#[derive(Default)]
struct Script {
    calls: Mutex<Vec<String>>,
    /// What the coming frames return, last first.
    outcomes: Mutex<Vec<Outcome>>,
}

struct Recorder(Arc<Script>);

impl Renderer for Recorder {
    type Model = Script;

    fn surface_created(_: &Gl, script: &Arc<Script>) -> Result<Self> {
        script.calls.lock().push("created".into());
        Ok(Self(script.clone()))
    }

    fn surface_changed(&mut self, _: &Gl, size: UVec2) -> Result<()> {
        self.0.calls.lock().push(format!("{}x{}", size.x, size.y));
        Ok(())
    }

    fn draw_frame(&mut self, _: &Gl, _: Frame) -> Result<Motion> {
        self.0.calls.lock().push("draw".into());
        let outcome = self.0.outcomes.lock().pop();
        outcome.map_or(Ok(Motion::Still), |outcome| outcome())
    }
}

struct Rig {
    thread: Arc<RenderThread>,
    script: Arc<Script>,
    events: Receiver<Event>,
}

impl Rig {
    /// With its first frame drawn.
    fn start(options: ThreadOptions) -> Self {
        let (script, (sender, events)) = (Arc::<Script>::default(), channel());
        let thread = Arc::new(RenderThread::new::<Recorder>(script.clone(), options));
        thread.set_listener(move |event| _ = sender.send(event));
        thread.attach(Target::offscreen(), SIZE).unwrap();
        let rig = Self { thread, script, events };
        rig.expect_events(&[Event::SurfaceCreated, Event::SurfaceChanged(SIZE), Event::FirstFrame]);
        rig.expect_calls("created 8x4 draw");
        rig
    }

    fn on_demand() -> Self {
        Self::start(patient(RenderMode::OnDemand))
    }

    /// Exactly these calls come, and no more.
    #[track_caller]
    fn expect_calls(&self, expected: &str) {
        until(expected, || self.script.calls.lock().len() >= expected.split_whitespace().count());
        sleep(A_WHILE);
        assert_eq!(std::mem::take(&mut *self.script.calls.lock()).join(" "), expected);
    }

    #[track_caller]
    fn expect_events(&self, expected: &[Event]) {
        let events: Vec<_> =
            expected.iter().map(|_| self.events.recv_timeout(Duration::from_secs(30)).unwrap()).collect();
        assert_eq!(events, expected);
    }

    fn errors(&self) -> Vec<Error> {
        self.events
            .try_iter()
            .filter_map(|event| if let Event::Error(error) = event { Some(error) } else { None })
            .collect()
    }

    fn stall(&self) {
        SWAP_STALLS.store(true, SeqCst);
        self.thread.request_frame();
        until("the stall", || SWAP_IS_STALLED.load(SeqCst));
    }
}

#[test]
fn a_still_scene_draws_no_frame_and_its_thread_never_wakes() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    let (sender, receiver) = channel();
    rig.thread.queue(move |_| sender.send(std::fs::canonicalize("/proc/thread-self").unwrap()).unwrap());
    let status = receiver.recv().unwrap().join("status");
    let switches =
        || std::fs::read_to_string(&status).unwrap().lines().filter(|line| line.contains("ctxt")).collect::<String>();
    sleep(A_WHILE);
    let before = switches();
    rig.expect_calls("");
    assert_eq!(switches(), before);
}

#[test]
fn a_burst_of_requests_costs_one_frame_and_motion_asks_for_more() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    rig.stall();
    (0..1000).for_each(|_| rig.thread.request_frame());
    SWAP_STALLS.store(false, SeqCst);
    rig.expect_calls("draw draw");

    *rig.script.outcomes.lock() = vec![|| Ok(Motion::Moving); 2];
    rig.thread.request_frame();
    rig.expect_calls("draw draw draw");
}

#[test]
fn continuous_mode_draws_until_it_is_changed() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    rig.thread.set_mode(RenderMode::Continuous);
    until("frames", || rig.thread.frames_drawn() > 5);
    rig.thread.set_mode(RenderMode::OnDemand);
    rig.thread.draw_now().unwrap();
    rig.script.calls.lock().clear();
    rig.expect_calls("");
}

#[test]
fn a_resize_is_followed_by_a_frame_at_the_new_size() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    rig.thread.resize(UVec2::new(5, 7)).unwrap();
    rig.expect_calls("5x7 draw");
    rig.expect_events(&[Event::SurfaceChanged(UVec2::new(5, 7))]);
    rig.thread.resize(UVec2::new(0, 7)).unwrap();
    rig.expect_calls("");
}

#[test]
fn pause_and_detach_drop_the_surface_and_keep_the_context() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    rig.thread.pause();
    assert_eq!(live(), (1, 0));
    rig.thread.request_frame();
    rig.expect_calls("");
    rig.thread.resume();
    rig.expect_calls("8x4 draw");
    rig.expect_events(&[
        Event::SurfaceDestroyed,
        Event::SurfaceCreated,
        Event::SurfaceChanged(SIZE),
        Event::FirstFrame,
    ]);

    rig.thread.detach();
    assert_eq!(live(), (1, 0));
    assert_eq!(rig.thread.snapshot().unwrap_err().code(), ErrorCode::Surface);
    rig.thread.attach(Target::offscreen(), SIZE).unwrap();
    rig.expect_calls("8x4 draw");
}

#[test]
fn a_pause_can_give_up_the_context_too() {
    let _egl = exclusive();
    let rig = Rig::start(ThreadOptions { keep_context_when_paused: false, ..patient(RenderMode::OnDemand) });
    rig.thread.pause();
    until("the context to go", || live() == (0, 0));
    rig.thread.resume();
    rig.expect_calls("created 8x4 draw");
}

#[test]
fn exit_is_synchronous_and_the_next_attach_gets_a_new_thread_and_the_waiting_jobs() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    let (sender, ran) = channel();
    let queue = |number: u32| {
        let sender = sender.clone();
        rig.thread.queue(move |_| sender.send((number, std::thread::current().id())).unwrap());
    };
    queue(0);
    let (_, first_thread) = ran.recv().unwrap();
    rig.thread.exit();
    assert_eq!((live(), Arc::strong_count(&rig.script)), ((0, 0), 2));

    (1..=3).for_each(queue);
    rig.thread.attach(Target::offscreen(), SIZE).unwrap();
    rig.expect_calls("created 8x4 draw");
    let ran: Vec<_> = ran.try_iter().map(|(number, thread)| (number, thread != first_thread)).collect();
    assert_eq!(ran, [(1, true), (2, true), (3, true)]);
}

#[test]
fn calls_from_the_render_thread_never_wait_for_it() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    let (thread, (sender, done)) = (rig.thread.clone(), channel());
    rig.thread.queue(move |_| {
        let refusal = thread.snapshot().unwrap_err().code();
        thread.pause();
        thread.resume();
        thread.detach();
        thread.attach(Target::offscreen(), SIZE).unwrap();
        thread.exit();
        sender.send(refusal).unwrap();
    });
    assert_eq!(done.recv_timeout(Duration::from_secs(30)), Ok(ErrorCode::InvalidArgument));
    until("the exit", || live() == (0, 0));
    rig.expect_calls("");
}

#[test]
fn a_lost_context_is_rebuilt_unless_it_keeps_being_lost() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    SWAP_ERRORS.lock().push(CONTEXT_LOST);
    rig.thread.snapshot().unwrap();
    rig.expect_calls("draw created 8x4 draw");
    rig.expect_events(&[Event::SurfaceDestroyed, Event::ContextLost, Event::SurfaceCreated]);

    *SWAP_ERRORS.lock() = vec![CONTEXT_LOST; 100];
    assert_eq!(rig.thread.snapshot().unwrap_err().code(), ErrorCode::Graphics);
    sleep(A_WHILE);
    assert!(SWAP_ERRORS.lock().len() > 90);
}

#[test]
fn a_bad_surface_waits_for_a_new_one_without_spinning() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    let swaps = SWAPS.load(SeqCst);
    SWAP_ERRORS.lock().push(BAD_SURFACE);
    rig.thread.set_mode(RenderMode::Continuous);
    rig.expect_calls("draw");
    assert_eq!((SWAPS.load(SeqCst) - swaps, live()), (1, (1, 0)));
    assert_eq!(Vec::from_iter(rig.errors().iter().map(Error::code)), [ErrorCode::Surface]);
    rig.thread.attach(Target::offscreen(), SIZE).unwrap();
    until("frames", || rig.thread.frames_drawn() > 3);

    SWAP_ERRORS.lock().push(BAD_SURFACE);
    until("the second failure", || !rig.errors().is_empty());
    rig.thread.set_hidden(true);
    rig.thread.set_hidden(false);
    rig.thread.draw_now().unwrap();
}

#[test]
fn a_renderers_error_is_reported_once_and_drawing_goes_on() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    *rig.script.outcomes.lock() = vec![|| Err(Error::new(ErrorCode::OutOfMemory, "no room")); 3];
    (0..3).for_each(|_| assert_eq!(rig.thread.snapshot().unwrap_err().to_string(), "no room"));
    rig.thread.snapshot().unwrap();
    assert_eq!(rig.errors().len(), 1);
}

#[test]
fn a_panic_ends_every_wait_and_the_next_attach_recovers() {
    let _egl = exclusive();
    let rig = Rig::on_demand();
    rig.script.outcomes.lock().push(|| panic!("on purpose"));
    assert!(rig.thread.snapshot().unwrap_err().to_string().contains("on purpose"));
    assert_eq!(live(), (0, 0));
    assert!(matches!(rig.events.recv().unwrap(), Event::Error(error) if error.code() == ErrorCode::Internal));
    assert_eq!(rig.thread.snapshot().unwrap_err().code(), ErrorCode::Internal);
    rig.thread.pause();
    rig.thread.resume();
    rig.thread.detach();
    rig.thread.attach(Target::offscreen(), SIZE).unwrap();
    rig.expect_calls("draw created 8x4 draw");
}

#[test]
fn a_stuck_thread_is_given_up_on_and_replaced() {
    let _egl = exclusive();
    let rig = Rig::start(ThreadOptions::default());
    rig.stall();
    let start = Instant::now();
    rig.thread.set_hidden(true);
    rig.thread.set_hidden(false);
    rig.thread.pause();
    rig.thread.resume();
    rig.thread.detach();
    rig.thread.exit();
    assert!(start.elapsed() < Duration::from_secs(3), "the watchdog would have reported the app");
    assert_eq!(live(), (1, 1));

    rig.thread.attach(Target::offscreen(), SIZE).unwrap();
    rig.expect_calls("draw created 8x4 draw");
    SWAP_STALLS.store(false, SeqCst);
    until("the old thread to clean up", || live() == (1, 1));
    rig.thread.snapshot().unwrap();
    drop(rig);
    until("the new thread to clean up", || live() == (0, 0));
}
