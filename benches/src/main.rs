//! `hudlight-bench SCENE --workload …` runs one row of the peer table. `hudlight-bench features [NAME_PART]` times what the
//! card scenes leave out, `hudlight-bench scripts` what a script adds to each call, and `hudlight-bench editor SCENE` the editor.

mod cards;
mod editor;
mod features;
mod flow;
mod host;
mod scripts;

fn main() -> peer_common::Result<()> {
    let mut words = std::env::args().skip(1);
    match words.next().as_deref() {
        Some("features") => features::run(&words.next().unwrap_or_default()),
        Some("editor") => editor::run(words.next().ok_or("name a scene")?.as_ref()),
        Some("scripts") => scripts::run(),
        _ => cards::run(),
    }
}
