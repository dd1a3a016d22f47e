//! The first line that needs the system's fonts. Those are found once, so each sample is a process of its own.

use std::process::Command;
use std::time::Duration;

use hudlight_engine::Element;
use peer_common::Result;

use crate::rows::label;
use crate::timing::{FRAME_TIME, come_to_rest, cpu_time, fail_on_problem, frame, median_and_worst, new_ui};

/// The command that takes one sample.
pub const COMMAND: &str = "first-line";

pub const LINES: [(&str, &str); 2] = [
    ("The first CJK line of the process", "新しいプレイヤーが部屋に参加しました"),
    ("The first emoji line of the process", "Well played 😀🎉👍"),
];

/// The median and worst ms over several processes.
pub fn time(line: &str) -> Result<[f64; 2]> {
    let once = |_| -> Result<Duration> {
        let output = Command::new(std::env::current_exe()?).args([COMMAND, line]).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(Duration::from_nanos(String::from_utf8(output.stdout)?.trim().parse()?))
    };
    (0..5).map(once).collect::<Result<_>>().map(median_and_worst)
}

/// Shows `line` in a UI that has drawn only Latin text, and prints the nanoseconds of the slowest frame that follows.
pub fn run(line: &str) -> Result<()> {
    let mut ui = new_ui();
    ui.spawn(Element::new("Line", label("Welcome")));
    come_to_rest(&mut ui);
    let mut slowest = cpu_time(|| {
        ui.set_text("Line", line);
        frame(&mut ui);
    });
    // Work that is left to another thread comes back in a later frame.
    for _ in 0..15 {
        std::thread::sleep(FRAME_TIME);
        slowest = slowest.max(cpu_time(|| frame(&mut ui)));
    }
    println!("{}", slowest.as_nanos());
    fail_on_problem(&mut ui)
}
