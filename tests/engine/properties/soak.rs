//! A long game. `HUDLIGHT_SEEDS=100` makes it 2,000,000 frames.

use std::time::Duration;

use fastrand::Rng;

use super::edits::assert_like_fresh;
use super::extras::{edit_extras, play, scene, stock};
use super::random;
use crate::support::*;

const ROUND: u64 = 1000;

/// Scenes are reloaded into one `Ui`, whose caches and queues must forget what is gone.
fn round(rng: &mut Rng, ui: &mut Harness, saved: &Scene, first_frame: u64) {
    let mut held = None;
    for frame in first_frame..first_frame + ROUND {
        match rng.u8(..8) {
            _ if frame % 500 == 0 => {
                ui.load(saved.clone());
                stock(ui);
            }
            0 | 1 => play(rng, ui),
            2 => _ = ui.set_text(random::pick(rng, &random::NAMES), format!("Frame {frame}")),
            3 => {
                let name = format!("Toast {frame}");
                put(ui, &name, UINode::label(random::unicode(rng)));
                ui.draw_list();
                ui.destroy(&*name);
            }
            4 if ui.entities().count() < 60 => edit_extras(rng, ui, &mut held),
            _ => {}
        }
        ui.advance(Duration::from_millis(16));
        ui.draw_list();
        drop((ui.take_events(), ui.take_problems()));
    }
    ui.frame();
}

#[test]
fn a_long_game_ends_with_flat_memory_and_the_pixels_of_a_fresh_build() {
    // The glyph atlas takes about ten rounds to reach its working size, which must fall in the first half.
    let (mut rng, rounds) = (Rng::with_seed(1), 24 * super::factor());
    let mut ui = scene(&mut rng);
    let saved = ui.to_scene();
    let kept = |index| allocation_counter::measure(|| round(&mut rng, &mut ui, &saved, index * ROUND)).bytes_current;
    let kept: Vec<i64> = (0..rounds).map(kept).collect();
    let [early, late] = [&kept[..kept.len() / 2], &kept[kept.len() / 2..]].map(|half| half.iter().sum::<i64>());
    println!("{early} bytes were kept in the first half, and {late} more in the second");
    assert!(late < 2 << 20, "{late} bytes were kept in the second half");

    let nowhere = [Phase::Down, Phase::Up, Phase::Leave].map(|phase| Input::mouse(phase, [-9.0, -9.0]));
    ui.send([Input::FocusLost].into_iter().chain(nowhere));
    ui.wait(20.0);
    assert_like_fresh(&mut ui, super::extras::stage(), None, "at the end");
}
