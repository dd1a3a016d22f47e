//! Rules that hold for all inputs, tried on seeded random ones. `HUDLIGHT_SEEDS=100` tries a hundred times as many.

mod bindings;
mod crowds;
mod edits;
mod extras;
mod fuzz;
mod soak;

use hudlight_engine::draw_list::{Revision, Tracked};

use crate::support::random::{self, factor, seeds};
use crate::support::*;

#[test]
fn a_saved_scene_reads_back_the_same() {
    for (seed, mut rng) in seeds(100) {
        let mut scene = Scene::default();
        scene.entities = (0..4).map(|_| random::element(&mut rng, 2)).collect();
        scene.entities.push(Element::new(random::unicode(&mut rng), UINode::label(random::unicode(&mut rng))));
        let json = scene.to_json().unwrap();
        let read = Scene::from_json(&json).unwrap();
        assert_eq!(read.entities, scene.entities, "seed {seed}");
        assert_eq!(Harness::of(read).to_scene().entities, scene.entities, "seed {seed}");

        // Over another scene's commented file, too.
        let mut commented = Scene::from_json(&format!("// Kept\n{json}")).unwrap();
        rng.shuffle(&mut commented.entities);
        commented.entities[0] = random::element(&mut rng, 2);
        let json = commented.to_json().unwrap();
        assert!(json.starts_with("// Kept\n"));
        assert_eq!(Scene::from_json(&json).unwrap().entities, commented.entities, "seed {seed}");
    }
}

#[test]
fn a_damaged_scene_is_read_or_refused_without_a_panic() {
    let original = String::from_utf8(read("conformance/scenes/animation.json")).unwrap();
    let mut refused = 0;
    for (_, mut rng) in seeds(400) {
        let mut letters: Vec<_> = original.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..letters.len());
            letters[at] = rng.choice("{}[]\",:-0e9./*\\é \n".chars().collect::<Vec<_>>()).unwrap();
        }
        match Scene::from_json(&String::from_iter(letters)) {
            Ok(scene) => _ = Harness::of(scene).draw_list(),
            Err(error) => refused += usize::from(error.to_string().starts_with("scene:")),
        }
    }
    assert!(refused > 100);
}

#[test]
fn any_text_wraps_into_whole_lines_and_narrower_is_never_shorter_than_unwrapped() {
    let mut ui = random::stage();
    put(&mut ui, "label", UINode::label("").font_size(20.0));
    for (seed, mut rng) in seeds(300) {
        let text = random::unicode(&mut rng);
        let [unwrapped, wrapped] = [false, true].map(|wrap| {
            ui.edit("label", |label| {
                (label.text, label.wrap, label.w) = (text.as_str().into(), wrap, 2.0 + rng.f32() * 99.0)
            });
            ui.draw_list();
            rect(&mut ui, "label")[3] / 24.0
        });
        assert_eq!(unwrapped, text.lines().count() as f32, "seed {seed}: {text:?}");
        assert!(
            wrapped.fract() == 0.0 && (unwrapped..=text.chars().count() as f32).contains(&wrapped),
            "seed {seed}: {text:?}"
        );
    }
}

#[test]
fn variants_that_tile_the_views_leave_exactly_one_showing() {
    for (seed, mut rng) in seeds(50) {
        let (aspect, height) = (0.25 * f32::from(rng.u8(2..9)), 100.0 * f32::from(rng.u8(2..9)));
        let mut ui = Harness::new();
        let mut variants = vec![
            UIScreen::new().max_aspect(aspect),
            UIScreen::new().min_aspect(aspect).max_height(height),
            UIScreen::new().min_aspect(aspect).min_height(height),
        ];
        rng.shuffle(&mut variants);
        let screens: Vec<_> = variants.into_iter().map(|screen| ui.spawn(Element::screen("HUD", screen))).collect();
        for _ in 0..50 {
            ui.set_view(View::new(50.0 * f32::from(rng.u8(1..30)), 100.0 * f32::from(rng.u8(1..12))));
            assert_eq!(screens.iter().filter(|screen| ui.screen_visible(**screen)).count(), 1, "seed {seed}");
        }
    }
}

#[test]
fn copying_only_the_changed_ranges_keeps_a_mirror_whole() {
    for (seed, mut rng) in seeds(100) {
        let (mut list, mut mirror, mut seen) = (Tracked::new(rng.usize(1..20)), Vec::new(), Revision::default());
        for _ in 0..100 {
            let (start, value) = (rng.usize(..=list.len()), rng.u32(1..));
            match rng.u8(..4) {
                0 => list.resize(rng.usize(..200), value),
                1 | 2 => list.write(start..rng.usize(start..=list.len().min(start + 9))).fill(value),
                _ => {
                    mirror.resize(list.len(), 0);
                    for range in list.changed_since(seen, rng.usize(..30)) {
                        mirror[range.clone()].copy_from_slice(&list[range]);
                    }
                    seen = list.revision();
                    assert_eq!(mirror, *list, "seed {seed}");
                    assert_eq!(list.changed_since(seen, 0).count(), 0);
                }
            }
        }
    }
}
