//! No sequence of edits leaves anything stale.

use fastrand::Rng;

use super::random::{self, NAMES, pick};
use super::seeds;
use crate::support::accessibility::Listener;
use crate::support::*;

pub fn edit(rng: &mut Rng, ui: &mut Harness, held: &mut Option<&'static str>) {
    // A list's rows are its own to make and destroy.
    let entities: Vec<_> = ui.entities().filter(|entity| ui.row_of(*entity).is_none()).collect();
    if entities.len() < 4 {
        ui.spawn(random::element(rng, 3));
        return;
    }
    let (one, other, name) = (pick(rng, &entities), pick(rng, &entities), pick(rng, &NAMES));
    match rng.u8(..32) {
        0 => _ = ui.spawn(random::element(rng, 2)),
        1 | 2 => _ = ui.spawn_in(one, random::element(rng, 2)).unwrap(),
        3 | 4 => _ = ui.destroy(one),
        5 => _ = ui.set_parent(one, rng.bool().then_some(other)),
        6 => _ = ui.move_before(one, other),
        7 => _ = ui.toggle_screen(name),
        8 => _ = ui.edit_screen(name, |screen| *screen = random::screen(rng)),
        9 => {
            let safe_area = Insets::new(pick(rng, &[0.0, 20.0]), 0.0, 0.0, pick(rng, &[0.0, 9.0]));
            let view = View::new(f32::from(rng.u16(200..340)), f32::from(rng.u16(200..260)));
            ui.set_view(view.dpr(pick(rng, &[1.0, 1.25])).safe_area(safe_area));
        }
        10 => ui.set_reference_height(pick(rng, &[0.0, 260.0])),
        11 => {
            *held = rng.bool().then_some(name);
            ui.hold(*held);
        }
        12 => ui.wait(rng.f64()),
        13 => _ = if rng.bool() { ui.play(one, "sway") } else { ui.stop(name) },
        14..=16 => ui.edit_world(|world| {
            let mut entry = world.entry(one).unwrap();
            match rng.u8(..7) {
                0 => entry.add_component(Name(name.into())),
                1 => entry.add_component(random::node(rng)),
                2 => entry.remove_component::<UINode>(),
                3 => entry.add_component(random::screen(rng)),
                4 => entry.remove_component::<UIScreen>(),
                5 => _ = world.push((Name(name.into()), Parent(one), random::node(rng))),
                _ => _ = world.remove(one),
            }
        }),
        17 => _ = ui.hit_test([rng.f32() * 300.0, rng.f32() * 200.0]),
        18..=21 => _ = ui.frame(),
        _ => _ = ui.edit(one, |node| random::change(rng, node)),
    }
}

/// Every rect, and what is hit on a grid of points.
fn geometry(ui: &mut Ui) -> Vec<String> {
    ui.exact_draw_list();
    let mut entities: Vec<_> = ui.entities().collect();
    // A list may keep rows that are out of sight.
    entities.retain(|entity| ui.row_of(*entity).is_none());
    let mut facts: Vec<_> =
        entities.iter().map(|entity| format!("{:?} for {:?}", ui.rect(*entity), ui.node(*entity))).collect();
    for point in (0..100_u8).map(|index| [f32::from(index % 10) * 31.3, f32::from(index / 10) * 23.7]) {
        let hit = ui.hit_entity(point).and_then(|hit| entities.iter().position(|entity| *entity == hit));
        facts.push(format!("{point:?} hits {hit:?}"));
    }
    facts
}

/// Builds the scene of `ui` again on an empty stage, and compares the two. Returns how much is drawn.
pub fn assert_like_fresh(ui: &mut Harness, stage: Harness, held: Option<&str>, what: &str) -> f32 {
    // Animators write over edits in each frame, and names may have moved to other buttons.
    ui.advance(std::time::Duration::ZERO);
    ui.hold(held);
    ui.settle();
    let (mut fresh, scene) = (stage.with_view(ui.view()), ui.to_scene());
    fresh.set_reference_height(scene.render_settings.ui_reference_height);
    fresh.set_locale(ui.locale());
    scene.entities.into_iter().for_each(|element| _ = fresh.spawn(element));
    fresh.hold(held);
    for (index, (actual, expected)) in geometry(ui).into_iter().zip(geometry(&mut fresh)).enumerate() {
        assert_eq!(actual, expected, "{what}, fact {index}, in {}", ui.to_scene().to_json().unwrap());
    }
    let surfaces = |ui: &mut Harness| {
        let entities = Vec::from_iter(ui.entities().filter(|entity| ui.get::<UISurface>(*entity).is_some()));
        Vec::from_iter(entities.into_iter().filter_map(|entity| ui.surface_picture(entity)))
    };
    let (actual, expected) = (surfaces(ui), surfaces(&mut fresh));
    assert_eq!(actual.len(), expected.len(), "{what}");
    expected.iter().zip(&actual).for_each(|(expected, actual)| assert_alike(expected, actual, what));
    let picture = ui.picture();
    assert_alike(&fresh.picture(), &picture, what);
    ink(&picture)
}

#[test]
fn any_sequence_of_edits_draws_as_the_same_scene_built_fresh() {
    let mut ink_drawn = 0.0;
    for (seed, mut rng) in seeds(30) {
        let (mut ui, mut held) = (random::stage(), None);
        (0..6).for_each(|_| _ = ui.spawn(random::element(&mut rng, 3)));
        for round in 0..6 {
            (0..30).for_each(|_| edit(&mut rng, &mut ui, &mut held));
            ink_drawn += assert_like_fresh(&mut ui, random::stage(), held, &format!("seed {seed}, round {round}"));
        }
    }
    assert!(ink_drawn > 1e6, "the scenes are not blank");
}

#[test]
fn through_any_edits_focus_is_within_reach_and_a_screen_reader_is_up_to_date() {
    let mut times_focused = 0;
    for (seed, mut rng) in seeds(60) {
        let (mut ui, mut held) = (random::stage(), None);
        (0..6).for_each(|_| _ = ui.spawn(random::element(&mut rng, 3)));
        for round in 0..6 {
            let mut listener = Listener::new(&mut ui);
            for _ in 0..30 {
                let name = pick(&mut rng, &NAMES);
                match rng.u8(..12) {
                    0..=2 => ui.key(pick(&mut rng, &["Tab", "Shift+Tab", "ArrowDown", "ArrowLeft", "Enter"])),
                    3 => _ = ui.input(Input::Navigate(pick(&mut rng, &[Navigation::Press, Navigation::Release]))),
                    4 => _ = ui.edit_screen(name, |screen| screen.modal = rng.bool()),
                    5 if rng.bool() => ui.on_press(name, |_, _| {}),
                    5 => {
                        _ = ui.modify(name, |it: &mut UINavigation| {
                            (it.autofocus, it.focusable) = (rng.bool(), rng.bool())
                        })
                    }
                    6 => _ = listener.catch_up(&mut ui),
                    _ => edit(&mut rng, &mut ui, &mut held),
                }
                if let Some(focused) = ui.focused() {
                    assert!(
                        ui.rect(focused).is_some() && ui.node(focused).unwrap().kind == Kind::Button,
                        "seed {seed}"
                    );
                    times_focused += 1;
                }
            }
            listener.catch_up(&mut ui);
            assert_eq!(listener.outline(true), Listener::new(&mut ui).outline(true), "seed {seed}, round {round}");
        }
    }
    assert!(times_focused > 1000);
}

#[test]
fn quads_stay_in_paint_order_as_labels_grow_and_come_and_go() {
    let drawn = |ui: &mut Ui| -> Vec<_> {
        ui.exact_draw_list()
            .quads
            .iter()
            .filter(|quad| quad.shape != 0)
            .map(|quad| (quad.color, quad.geometry))
            .collect()
    };
    for (seed, mut rng) in seeds(6) {
        let (mut ui, mut labels) = (Harness::new(), Vec::new());
        for id in 0..3000 {
            let text = "x".repeat(pick(&mut rng, &[0, 1, 2, 5, 9, 60]));
            // Edits crowd into one place, where slack runs out.
            let index = rng.usize(..labels.len().min(if id % 1000 < 500 { 8 } else { usize::MAX }).max(1));
            match rng.u8(..if id < 2400 { 6 } else { 20 }) {
                _ if labels.is_empty() => labels.push(put(&mut ui, "", flat(&text))),
                0..=2 => labels.push(put(&mut ui, "", flat(&text).color(Color::hex(id)).z(f32::from(rng.u8(..3))))),
                3 | 4 => _ = ui.set_text(labels[index], text),
                _ => _ = ui.destroy(labels.remove(index)),
            }
            if rng.u8(..4) == 0 {
                ui.draw_list();
            }
            if id % 300 == 299 {
                assert!(drawn(&mut ui) == drawn(&mut Harness::of(ui.to_scene())), "seed {seed}, step {id}");
                assert!(ui.draw_list().quads.len() <= drawn(&mut ui).len() * 4 + 512, "slack is bounded");
            }
        }
    }
}
