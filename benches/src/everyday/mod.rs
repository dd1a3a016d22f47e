//! Times everyday edits beside egui, and prints Markdown tables.

mod chat;
mod edits;
pub mod first_line;
mod list;
mod others;

use std::time::Duration;

use edits::{EDITS, SIZES};
use list::List;
use others::OTHERS;
use peer_common::Result;

use crate::egui_rows::{self, painted_row, row_of_widgets};
use crate::rows::RowKind;
use crate::timing::{HITCH_MS, cpu_time, fail_on_problem, figure, frame, median_and_worst, sample};

const FRAMES: usize = 21;
/// A slow edit gets fewer frames, so that it cannot stall the run.
const BUDGET: Duration = Duration::from_millis(400);

/// Runs the rows whose names contain `only`.
pub fn run(only: &str) -> Result<()> {
    let is_wanted = |name: &str| name.to_lowercase().contains(&only.to_lowercase());
    let mut table = Table::new(
        "Edit | Rows | Kind of row | Median ms | Worst ms | egui, widgets | egui, painted | Times egui's widgets | Target",
    );
    for edit in EDITS {
        for (kind, kind_name) in [(RowKind::SetHeight, "Set height"), (RowKind::AutoSize, "Auto size")] {
            if !is_wanted(&format!("{}, {kind_name}", edit.name)) {
                continue;
            }
            for (size, target) in SIZES.into_iter().zip(edit.targets) {
                // egui is timed next to each row, so that a busy spell on the machine falls on both.
                let [widgets, painted] = [row_of_widgets, painted_row].map(|row| egui_rows::frame_ms(row, size));
                let [median, worst] = time_edit(List::new(kind, size), edit.step)?;
                let times = [median, worst, widgets, painted].map(figure).join(" | ");
                let (ratio, mark) = (figure(widgets / median), missed(widgets / median < target));
                table.print(&format!("{} | {size} | {kind_name} | {times} | **{ratio}** | {target}{mark}", edit.name));
            }
        }
    }

    let mut table = Table::new("Edit | n | Median ms | Worst ms | 10n median | 10n worst | Growth | Target");
    for other in OTHERS.iter().filter(|other| is_wanted(other.name)) {
        let (usual, large) = ((other.time)(other.size)?, (other.time)(other.size * 10)?);
        let (growth, most) = (large[0] / usual[0], other.most_growth);
        let times = [usual[0], usual[1], large[0], large[1], growth].map(figure).join(" | ");
        let (too_steep, too_slow) = (missed(growth > most), missed(usual[1] > HITCH_MS));
        let target = format!("{most} times{too_steep}; {HITCH_MS} ms{too_slow}");
        table.print(&format!("{} | {} | {times} | {target}", other.name, other.size));
    }
    for (name, line) in first_line::LINES.into_iter().filter(|(name, _)| is_wanted(name)) {
        let [median, worst] = first_line::time(line)?;
        let (times, mark) = ([median, worst].map(figure).join(" | "), missed(worst > HITCH_MS));
        table.print(&format!("{name} | | {times} | | | | {HITCH_MS} ms{mark}"));
    }

    if is_wanted("A chat's quads") {
        let mut table = Table::new("A chat's quads | Submitted | In sight | Ratio | Target");
        for lines in [1000, 10_000] {
            let [submitted, in_sight] = chat::count_quads(lines)?;
            let (ratio, mark) = (figure(submitted as f64 / in_sight as f64), missed(submitted > 2 * in_sight));
            table.print(&format!("{lines} lines | {submitted} | {in_sight} | {ratio} | 2{mark}"));
        }
    }
    Ok(())
}

/// The median and worst ms for `step` and the frame after it. The first time counts, as it does for a player.
fn time_edit(mut list: List, step: fn(&mut List, usize)) -> Result<[f64; 2]> {
    let times = sample(FRAMES, BUDGET, |round| {
        cpu_time(|| {
            step(&mut list, round);
            frame(&mut list.ui);
        })
    });
    fail_on_problem(&mut list.ui).map(|()| median_and_worst(times))
}

fn missed(is_missed: bool) -> &'static str {
    if is_missed { ", missed" } else { "" }
}

/// Prints its heading before its first row, so that a table with none is left out.
struct Table {
    heading: Option<&'static str>,
}

impl Table {
    fn new(heading: &'static str) -> Self {
        Self { heading: Some(heading) }
    }

    fn print(&mut self, row: &str) {
        if let Some(heading) = self.heading.take() {
            println!("\n| {heading} |\n| --- |{}", " ---: |".repeat(heading.matches('|').count()));
        }
        println!("| {row} |");
    }
}
