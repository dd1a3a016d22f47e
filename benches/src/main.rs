//! Hudlight's benchmarks. `docs/performance.md` has their figures.
//!
//! | Command | Times |
//! | --- | --- |
//! | `SCENE --workload …` | One row of the table of peers |
//! | `everyday [NAME_PART]` | Everyday edits of a list, beside egui |
//! | `data` | Bindings, repeats, themes and transitions, beside `set_text` and egui |
//! | `widgets` | Long lists and graphs beside egui, and the other widgets at two sizes |
//! | `sweep [NAME_PART]` | Every verb and field, to find the slow ones. `--help` has its options |
//! | `features [NAME_PART]` | What the card scenes leave out |
//! | `scripts` | What a script adds to each call |
//! | `editor SCENE` | The editor, with the `editor` feature |

mod cards;
mod data;
#[cfg(feature = "editor")]
mod editor;
mod egui_rows;
mod everyday;
mod features;
mod flow;
mod host;
mod rows;
mod scripts;
mod sweep;
mod timing;
mod widgets;

fn main() -> peer_common::Result<()> {
    let mut words = std::env::args().skip(1);
    match words.next().as_deref() {
        Some("everyday") => everyday::run(&words.next().unwrap_or_default()),
        Some(everyday::first_line::COMMAND) => everyday::first_line::run(&words.next().ok_or("give a line")?),
        Some("features") => features::run(&words.next().unwrap_or_default()),
        #[cfg(feature = "editor")]
        Some("editor") => editor::run(words.next().ok_or("name a scene")?.as_ref()),
        #[cfg(not(feature = "editor"))]
        Some("editor") => Err("build with --features hudlight-bench/editor".into()),
        Some("data") => data::run(),
        Some("widgets") => widgets::run(),
        Some("sweep") => sweep::run(),
        Some("scripts") => scripts::run(),
        _ => cards::run(),
    }
}
