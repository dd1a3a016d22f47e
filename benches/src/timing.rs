//! Timing frames by the calling thread's CPU clock, which other programs on the machine disturb least.

use std::hint::black_box;
use std::time::Duration;

use hudlight_engine::{Ui, View};
use peer_common::{Result, thread_cpu_time};

pub const VIEW: [f32; 2] = [1920.0, 1080.0];
/// The most that a frame may take at a usual size.
pub const HITCH_MS: f64 = 4.0;
pub const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// A UI with the default settings, at a scale of 1.
pub fn new_ui() -> Ui {
    let mut ui = Ui::new();
    ui.set_view(View::new(VIEW[0], VIEW[1]));
    ui.set_reference_height(VIEW[1]);
    ui
}

/// All that the engine does in a frame, with no renderer.
pub fn frame(ui: &mut Ui) {
    ui.advance(FRAME_TIME);
    black_box(ui.draw_list());
}

/// Runs frames until the engine has finished what it spreads over several. An animation never finishes, so there is a limit.
pub fn come_to_rest(ui: &mut Ui) {
    // These frames come too fast for a worker to keep up with, and what it left would fall into the timed ones.
    ui.set_waits_for_text(true);
    for _ in 0..30 {
        frame(ui);
        if ui.next_frame() != Some(Duration::ZERO) {
            break;
        }
    }
    ui.set_waits_for_text(false);
}

/// A problem means that a benchmark did not do what it says.
pub fn fail_on_problem(ui: &mut Ui) -> Result<()> {
    ui.take_problems().first().map_or(Ok(()), |problem| Err(problem.to_string().into()))
}

pub fn cpu_time(work: impl FnOnce()) -> Duration {
    let start = thread_cpu_time();
    work();
    thread_cpu_time() - start
}

/// Takes up to `most` samples, and fewer if they have used up `budget`. `once` is given each one's number.
pub fn sample(most: usize, budget: Duration, mut once: impl FnMut(usize) -> Duration) -> Vec<Duration> {
    let start = thread_cpu_time();
    (0..most).take_while(|round| *round == 0 || thread_cpu_time() - start < budget).map(&mut once).collect()
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// In ms.
pub fn median_and_worst(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [times[times.len() / 2], times[times.len() - 1]].map(millis)
}

/// A number to at least two significant digits, down to a thousandth.
pub fn figure(value: f64) -> String {
    let decimals = [10.0, 1.0, 0.1].into_iter().filter(|limit| value < *limit).count();
    format!("{value:.decimals$}")
}
