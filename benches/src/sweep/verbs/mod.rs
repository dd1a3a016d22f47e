//! The tables of verbs. A test fails for a public verb that is in none of them.

mod assets;
mod callbacks;
mod data;
mod elements;
mod frame;
mod hierarchy;
mod input;
mod interleaved;
mod widgets;
mod world;

use super::operation::Family;

pub fn families() -> Vec<Family> {
    let tables = [
        hierarchy::families,
        elements::families,
        interleaved::families,
        input::families,
        frame::families,
        widgets::families,
        callbacks::families,
        data::families,
        world::families,
        assets::families,
    ];
    tables.into_iter().flat_map(|families: fn() -> Vec<Family>| families()).collect()
}

/// Keeps the compiler from leaving out the call that gave `result`.
fn keep<T>(result: T) {
    std::hint::black_box(result);
}
