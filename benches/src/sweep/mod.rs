//! Finds slow operations: it times every verb and field on many shapes of scene, at n elements and at 10n.

#[cfg(test)]
mod coverage;
mod fields;
mod measure;
mod operation;
mod report;
mod script;
mod shapes;
mod stage;
mod subject;
mod verbs;

use std::time::Duration;

use clap::{Parser, ValueEnum};
use measure::Sweeper;
use operation::{Family, Interface};
use peer_common::{Result, thread_cpu_time};
use report::Report;
use shapes::{SHAPES, Shape};
use subject::Scope;

/// Lists the operations that grow faster than their work, lose to egui, or take over 4 ms.
#[derive(Parser)]
#[command(name = "hudlight-bench sweep")]
struct Options {
    /// Only the operations with this in their name or their family's, such as `move_before`, `UINode.z` or `input`.
    #[arg(default_value = "")]
    operation: String,
    /// Only the shapes of scene with this in their name.
    #[arg(long, default_value = "")]
    shape: String,
    /// Only through Rust, or only through scripts.
    #[arg(long)]
    interface: Option<Interface>,
    /// Only on these elements.
    #[arg(long)]
    scope: Option<Scope>,
    /// n, the number of elements in the smaller scene.
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(20..=100_000))]
    size: u32,
    /// The CPU time after which it stops. Each operation gets one shape before any gets many.
    #[arg(long, default_value_t = 150)]
    seconds: u64,
    /// Changes which shapes each operation gets first.
    #[arg(long, default_value_t = 0)]
    seed: usize,
    /// Lists every measurement, and not only the worst shape of each slow operation.
    #[arg(long)]
    all: bool,
}

/// A family of operations on one shape, through one interface.
#[derive(Clone, Copy)]
struct Visit<'a> {
    family: &'a Family,
    shape: &'static Shape,
    interface: Interface,
}

pub fn run() -> Result<()> {
    let options = Options::parse_from(std::env::args().skip(1));
    let families = families(&options.operation);
    let visits = plan(&families, &options);
    if visits.is_empty() {
        let shapes: Vec<_> = SHAPES.iter().map(|shape| shape.name).collect();
        return Err(format!("nothing matches; the shapes are: {}", shapes.join(", ")).into());
    }

    let sizes = [1, 10].map(|times| times * options.size as usize);
    let mut report = Report::new(sizes, visits.len());
    let deadline = thread_cpu_time().saturating_add(Duration::from_secs(options.seconds));
    for visit in visits.into_iter().take_while(|_| thread_cpu_time() < deadline) {
        let (left, Visit { family, shape, interface }) = (deadline.saturating_sub(thread_cpu_time()), visit);
        eprintln!("{:.1} s left: {}, {}, {interface:?}", left.as_secs_f64(), family.name, shape.name);
        for scope in Scope::value_variants().iter().filter(|scope| options.scope.is_none_or(|only| only == **scope)) {
            let mut sweeper = Sweeper::new(visit, *scope, sizes);
            for operation in visit.operations().filter(|operation| operation.scopes.contains(scope)) {
                report.add(visit, operation, *scope, sweeper.measure(operation));
            }
        }
        report.end_visit(visit);
    }
    report.print(options.all)
}

impl<'a> Visit<'a> {
    fn operations(self) -> impl Iterator<Item = &'a operation::Operation> {
        self.family.operations.iter().filter(move |operation| operation.has(self.interface))
    }
}

/// Every family, with those of its operations that `only` matches.
fn families(only: &str) -> Vec<Family> {
    let mut families = verbs::families();
    families.extend(fields::families());
    for family in families.iter_mut().filter(|family| !family.name.contains(only)) {
        family.operations.retain(|operation| operation.name.contains(only));
    }
    families
}

/// The visits that the options allow, in an order that covers as much as it can wherever the time runs out.
fn plan<'a>(families: &'a [Family], options: &Options) -> Vec<Visit<'a>> {
    let shapes: Vec<_> = SHAPES.iter().filter(|shape| shape.name.contains(&options.shape)).collect();
    let interfaces = Interface::value_variants().iter().filter(|it| options.interface.is_none_or(|only| only == **it));
    let mut ranked = Vec::new();
    for (offset, interface) in interfaces.copied().enumerate() {
        // A script's call ends in the same verb, so it needs fewer shapes to show what it adds.
        let rarity = if interface == Interface::Script { 3 } else { 1 };
        for (index, family) in families.iter().enumerate() {
            // Each family starts at another shape, and so does each interface.
            let first = options.seed.wrapping_add(index + offset * shapes.len() / 2) % shapes.len().max(1);
            for (turn, shape) in shapes.iter().cycle().skip(first).take(shapes.len()).enumerate() {
                ranked.push((turn * rarity * family.rarity, Visit { family, shape, interface }));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, visit)| visit).filter(|visit| visit.operations().next().is_some()).collect()
}
