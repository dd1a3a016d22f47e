//! Times bindings beside `set_text`, and repeats beside egui, and prints Markdown tables.

use std::time::Duration;

use hudlight_engine::{Bytes, Element, UIBind, UIContainer, UINode, UIRepeat, UITransition, Ui};
use hudlight_script::Scripts;
use peer_common::Result;
use serde::Serialize;

use crate::egui_rows::{self, row_of_widgets};
use crate::rows::{self, RowKind};
use crate::timing::{come_to_rest, cpu_time, fail_on_problem, figure, frame, median_and_worst, new_ui, sample};

pub fn run() -> Result<()> {
    println!("| One change | Labels | `set_text` µs | `set_data` µs | Ratio |\n| --- | ---: | ---: | ---: | ---: |");
    for count in [1000, 10_000] {
        for (title, draws) in [("The call alone", false), ("With its frame", true)] {
            let [direct, bound] = [one_change(count, false, draws)?, one_change(count, true, draws)?];
            println!("| {title} | {count} | {} |", [direct, bound, bound / direct].map(figure).join(" | "));
        }
    }
    println!("\n| All rows handed over | Rows | Rust ms | Script ms | egui ms | Times egui, Rust | Script |");
    println!("| --- |{}", " ---: |".repeat(6));
    for change in CHANGES {
        for count in [1000, 10_000] {
            let egui = egui_rows::frame_ms(row_of_widgets, count);
            let [rust, script] = [from_rust(change, count)?, from_script(change, count)?];
            let figures = [rust, script, egui, egui / rust, egui / script].map(figure).join(" | ");
            println!("| {} | {count} | {figures} |", change.name);
        }
    }
    Ok(())
}

fn median(mut step: impl FnMut(usize)) -> f64 {
    median_and_worst(sample(41, Duration::from_secs(1), |round| cpu_time(|| step(round))))[0]
}

/// The µs that it takes to change one label in sight, of `count`.
fn one_change(count: usize, is_bound: bool, draws: bool) -> Result<f64> {
    /// The clock is too coarse for one.
    const CALLS: usize = 200;
    let mut ui = new_ui();
    ui.set_data("labels", &vec!["0"; count])?;
    let label = |index| {
        let label = Element::new(format!("Label {index}"), rows::label("0"));
        if is_bound { label.with(UIBind::new("text", format!("labels[{index}]"))) } else { label }
    };
    ui.spawn(rows::window(UIContainer::vstack(rows::GAP), (0..count).map(label)));
    come_to_rest(&mut ui);
    let texts: Vec<_> = (0..CALLS).map(|number| number.to_string()).collect();
    let time = median(|_| {
        for text in &texts {
            let is_set = if is_bound { ui.set_data("labels.7", text).is_ok() } else { ui.set_text("Label 7", text) };
            assert!(is_set);
            if draws {
                frame(&mut ui);
            }
        }
    });
    fail_on_problem(&mut ui).map(|()| time * 1e3 / CALLS as f64)
}

#[derive(Serialize)]
struct Player {
    id: usize,
    name: String,
    level: usize,
    score: usize,
}

struct Change {
    name: &'static str,
    glides: bool,
    rust: fn(&mut Vec<Player>, &mut fastrand::Rng),
    /// The same, to `players`.
    script: &'static str,
}

const CHANGES: &[Change] = &[
    Change { name: "None changed", glides: false, rust: |_, _| {}, script: "" },
    Change { name: "One changed", glides: false, rust: |all, _| all[7].score += 1, script: "players[7].score++" },
    Change { name: "Two swapped", glides: false, rust: |all, _| all.swap(3, 700), script: SWAP },
    Change { name: "Two swapped, and they glide", glides: true, rust: |all, _| all.swap(3, 700), script: SWAP },
    Change {
        name: "The first moved to the end",
        glides: false,
        rust: |all, _| all.rotate_left(1),
        script: "players.push(players.shift())",
    },
    Change { name: "Reversed", glides: false, rust: |all, _| all.reverse(), script: "players.reverse()" },
    Change {
        name: "Shuffled",
        glides: false,
        rust: |all, random| random.shuffle(all),
        script: "players = players.map((_, index) => players[index * 7919 % players.length])",
    },
];
const SWAP: &str = "[players[3], players[700]] = [players[700], players[3]]";

fn list(change: &Change, count: usize) -> Result<(Ui, Vec<Player>)> {
    let (mut ui, mut row) = (new_ui(), Element { name: "Row".into(), ..rows::row(RowKind::SetHeight, 0) });
    let expressions = ["item.name", "`Level ${item.level}`", "item.score"];
    let labels = row.children.drain(..).zip(expressions).map(|(label, text)| label.with(UIBind::new("text", text)));
    row.children = labels.collect();
    ui.add_template(if change.glides { row.with(UITransition::default()) } else { row });
    ui.spawn(rows::window(UIContainer::vstack(rows::GAP), [] as [Element; 0]));
    ui.insert("List", UIRepeat::new("players", "Row").key("id"));
    let player = |id| Player { id, name: format!("Player {id}"), level: id * 7 % 99 + 1, score: id * 7919 % 100_000 };
    let players: Vec<_> = (0..count).map(player).collect();
    ui.set_data("players", &players)?;
    come_to_rest(&mut ui);
    Ok((ui, players))
}

fn from_rust(change: &Change, count: usize) -> Result<f64> {
    let ((mut ui, mut players), mut random) = (list(change, count)?, fastrand::Rng::with_seed(1));
    let time = median(|_| {
        (change.rust)(&mut players, &mut random);
        assert!(ui.set_data("players", &players).is_ok());
        frame(&mut ui);
    });
    fail_on_problem(&mut ui).map(|()| time)
}

fn from_script(change: &Change, count: usize) -> Result<f64> {
    let source = format!(
        "let players; export default class {{ onStart({{ data }}) {{ players = data.get('players'); }}
        onUpdate({{ data }}) {{ {}; data.set('players', players); }} }}",
        change.script
    );
    let (mut ui, _) = list(change, count)?;
    let mut scripts = Scripts::new(move |_: &str| Ok(Bytes::from(source.clone().into_bytes())));
    let mut runner = Element::new("Runner", UINode::label(""));
    runner.components.other.insert("Script".into(), [("src", "rows.js")].into_iter().collect());
    ui.spawn(runner);
    let time = median(|_| {
        scripts.update(&mut ui, Duration::ZERO);
        frame(&mut ui);
    });
    fail_on_problem(&mut ui).map(|()| time)
}
