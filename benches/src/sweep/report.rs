//! Judges the measurements, and prints the slow ones as Markdown tables, worst first.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use peer_common::Result;

use super::Visit;
use super::measure::Measurement;
use super::operation::{Interface, Operation};
use super::subject::Scope;
use crate::egui_rows::{self, row_of_widgets};
use crate::timing::{HITCH_MS, figure};

/// How much faster than its work a time may grow. A larger scene misses the processor's caches more.
const GROWTH_ALLOWED: f64 = 3.0;
/// Growth to less than this many ms cannot be told from noise.
const NOISE_MS: f64 = 0.05;

/// From the worst kind to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Grows,
    Hitches,
    LosesToEgui,
    Fine,
}

impl Finding {
    fn title(self) -> String {
        match self {
            Self::Grows => "Grows faster than its work".into(),
            Self::Hitches => format!("Takes over {HITCH_MS} ms at n"),
            Self::LosesToEgui => "Loses to egui".into(),
            Self::Fine => "Fine".into(),
        }
    }
}

struct Entry {
    operation: String,
    scope: Scope,
    interface: Interface,
    shape: &'static str,
    measurement: Measurement,
    finding: Finding,
}

impl Entry {
    fn case(&self) -> (&str, Scope, Interface) {
        (&self.operation, self.scope, self.interface)
    }
}

pub struct Report {
    sizes: [usize; 2],
    /// egui's frame in ms, at each size.
    egui: [f64; 2],
    planned_visits: usize,
    visits_by_shape: BTreeMap<&'static str, usize>,
    entries: Vec<Entry>,
    failures: BTreeSet<String>,
}

impl Report {
    pub fn new(sizes: [usize; 2], planned_visits: usize) -> Self {
        // A row is four elements.
        let egui = sizes.map(|size| egui_rows::frame_ms(row_of_widgets, size / 4));
        let (visits_by_shape, entries, failures) = Default::default();
        Self { sizes, egui, planned_visits, visits_by_shape, entries, failures }
    }

    pub fn add(&mut self, visit: Visit, operation: &Operation, scope: Scope, outcome: Result<Option<Measurement>>) {
        let (operation, interface, shape) = (operation.name.clone(), visit.interface, visit.shape.name);
        match outcome {
            Ok(Some(measurement)) => {
                let finding = judge(&measurement, self.egui);
                self.entries.push(Entry { operation, scope, interface, shape, measurement, finding });
            }
            Ok(None) => {}
            Err(error) => {
                _ = self.failures.insert(format!("`{operation}`, {scope:?}, {interface:?}, {shape}: {error}"))
            }
        }
    }

    pub fn end_visit(&mut self, visit: Visit) {
        *self.visits_by_shape.entry(visit.shape.name).or_default() += 1;
    }

    /// It is an error if anything could not be measured.
    pub fn print(mut self, lists_all: bool) -> Result<()> {
        let weight = |entry: &Entry| entry.measurement.large.unwrap_or(f64::INFINITY);
        self.entries.sort_by(|a, b| a.finding.cmp(&b.finding).then(weight(b).total_cmp(&weight(a))));
        self.print_summary();

        // For each case that has not been listed yet: the shapes on which it is slow, and those on which it was tried.
        let mut unlisted = HashMap::<_, [usize; 2]>::new();
        for entry in &self.entries {
            let [slow, tried] = unlisted.entry(entry.case()).or_default();
            *slow += usize::from(entry.finding != Finding::Fine);
            *tried += 1;
        }
        let mut table = None;
        for entry in self.entries.iter().filter(|entry| lists_all || entry.finding != Finding::Fine) {
            let counts = if lists_all { unlisted.get(&entry.case()).copied() } else { unlisted.remove(&entry.case()) };
            let Some([slow, tried]) = counts else { continue };
            if table.replace(entry.finding) != Some(entry.finding) {
                println!("\n## {}\n", entry.finding.title());
                println!("| Operation | On | Through | Shape | ms at n | ms at 10n | Growth | Work's | Slow shapes |");
                println!("| --- | --- | --- | --- | ---: | ---: | ---: | ---: | ---: |");
            }
            let Entry { operation, scope, interface, shape, measurement, .. } = entry;
            println!(
                "| `{operation}` | {scope:?} | {interface:?} | {shape} | {} | {slow} of {tried} |",
                cells(measurement)
            );
        }

        if self.failures.is_empty() {
            return Ok(());
        }
        println!("\n## Could not be measured\n");
        self.failures.iter().for_each(|failure| println!("- {failure}"));
        Err("some operations could not be measured".into())
    }

    fn print_summary(&self) {
        let ([usual, large], [egui_usual, egui_large]) = (self.sizes, self.egui.map(figure));
        println!("At {usual} and {large} elements, egui's frame takes {egui_usual} and {egui_large} ms.");
        let visits: usize = self.visits_by_shape.values().sum();
        println!(
            "There was time for {visits} of {} pairings of a family with a shape and an interface.",
            self.planned_visits
        );
        println!("A time with `~` is estimated from the calls that fitted in the cap.\n");

        let findings = [Finding::Grows, Finding::Hitches, Finding::LosesToEgui, Finding::Fine];
        println!(
            "| Shape | {} |\n| --- |{}",
            findings.map(Finding::title).join(" | "),
            " ---: |".repeat(findings.len())
        );
        for shape in self.visits_by_shape.keys() {
            let count = |finding| self.entries.iter().filter(|it| it.shape == *shape && it.finding == finding).count();
            println!("| {shape} | {} |", findings.map(|finding| count(finding).to_string()).join(" | "));
        }
    }
}

fn judge(&Measurement { usual, large, work_growth, .. }: &Measurement, egui: [f64; 2]) -> Finding {
    match large {
        Some(large) if large > NOISE_MS && large > usual * work_growth * GROWTH_ALLOWED => Finding::Grows,
        _ if usual > HITCH_MS => Finding::Hitches,
        _ if usual > egui[0] || large.is_some_and(|large| large > egui[1]) => Finding::LosesToEgui,
        _ => Finding::Fine,
    }
}

fn cells(&Measurement { usual, large, work_growth, is_estimate }: &Measurement) -> String {
    let Some(large) = large else { return format!("{} | not tried | |", figure(usual)) };
    let about = if is_estimate { "~" } else { "" };
    format!("{} | {about}{} | {} | {work_growth:.0}", figure(usual), figure(large), figure(large / usual))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_is_judged_against_the_work() {
        let finding = |usual, large, work_growth| {
            judge(&Measurement { usual, large: Some(large), work_growth, is_estimate: false }, [0.25, 2.5])
        };
        assert!(finding(0.02, 0.2, 1.0) == Finding::Grows);
        assert!(finding(0.02, 0.2, 10.0) == Finding::Fine);
        assert!(finding(0.02, 2.0, 10.0) == Finding::Grows);
        assert!(finding(0.001, 0.01, 1.0) == Finding::Fine);
        assert!(finding(0.2, 3.0, 10.0) == Finding::LosesToEgui);
        assert!(finding(5.0, 5.0, 1.0) == Finding::Hitches);
    }
}
