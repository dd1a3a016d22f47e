//! `hudlight-bench SCENE --workload …` runs one row of the peer table. `hudlight-bench features [NAME_PART]` times what the
//! card scenes leave out.

mod cards;
mod features;
mod host;

fn main() -> peer_common::Result<()> {
    let mut words = std::env::args().skip(1);
    match words.next().as_deref() {
        Some("features") => features::run(&words.next().unwrap_or_default()),
        _ => cards::run(),
    }
}
