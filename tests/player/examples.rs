//! The two example games, played through with a pad alone on a phone's view and a desktop's.

#[path = "../../examples/colony/src/colony.rs"]
mod colony;
#[path = "../../examples/colony/src/screens.rs"]
mod screens;

use PadButton::{DpadDown as Down, DpadLeft as Left, DpadRight as Right, DpadUp as Up, *};
use serde_json::json;

use crate::support::*;

const VIEWS: [[f32; 2]; 3] = [[390.0, 844.0], [844.0, 390.0], [1920.0, 1080.0]];

fn play(ui: &mut Harness, buttons: &[PadButton]) {
    for button in buttons {
        ui.pad(*button);
        ui.wait(0.3);
    }
}

/// Presses a button until focus is on something with this name.
#[track_caller]
fn go_to(ui: &mut Harness, button: PadButton, name: &str) {
    let is_there = (0..16).any(|_| {
        play(ui, &[button]);
        ui.focused_name() == Some(name)
    });
    assert!(is_there, "{button:?} does not lead to {name}, but to {:?}", ui.focused_name());
}

fn rpg([width, height]: [f32; 2]) -> Harness {
    Harness::open(path("../examples/rpg/scene.json")).with_view(View::new(width, height))
}

#[track_caller]
fn number(ui: &Ui, path: &str) -> f64 {
    ui.data(path).unwrap().as_f64().unwrap()
}

#[test]
fn the_rpg_passes_check() {
    assert_says(&stdout(player(["check"]).arg(path("../examples/rpg/scene.json"))), &["0 errors, 0 warnings"]);
}

#[test]
fn the_rpgs_hero_walks_fights_talks_and_drinks() {
    for mut ui in VIEWS.map(rpg) {
        ui.tilt(PadAxis::LeftX, 1.0);
        ui.tilt(PadAxis::RightTrigger, 1.0);
        ui.wait(1.0);
        ui.tilt(PadAxis::LeftX, 0.0);
        assert_near([number(&ui, "hero.x"), number(&ui, "abilities.1.wait")], [50.0, 3.0], 1.0);

        play(&mut ui, &[South]);
        ui.wait(3.0);
        play(&mut ui, &[Up, South]);
        assert_eq!(ui.data("line"), Some(&json!("mill")));
        play(&mut ui, &[South, Left, South, South]);
        assert_eq!((ui.data("line"), ui.data("open")), (Some(&json!("thanks")), Some(&json!(""))));

        play(&mut ui, &[North, Right, South]);
        assert_near([number(&ui, "hero.health"), number(&ui, "bag.1.count")], [0.92, 2.0], 0.001);
        ui.assert_no_problems();
    }
}

#[test]
fn the_rpgs_menu_sells_learns_and_rebinds() {
    for view in VIEWS {
        let mut ui = rpg(view);
        play(&mut ui, &[Start, Down]);
        let picked = number(&ui, "picked");
        play(&mut ui, &[North, Down, South]);
        assert!(number(&ui, "hero.gold") > 128.0, "item {picked} was not sold");
        go_to(&mut ui, Left, "Slot");

        play(&mut ui, &[RightBumper, Down]);
        (0..4).for_each(|_| play(&mut ui, &[Left]));
        assert_eq!(ui.data("skill"), Some(&json!("vigor")));
        play(&mut ui, &[Right, South]);
        assert_eq!(number(&ui, "hero.points"), 2.0);

        play(&mut ui, &[RightBumper]);
        go_to(&mut ui, Down, "Rebind");
        play(&mut ui, &[South, Select, East]);
        assert_eq!(ui.data("open"), Some(&json!("")));
        let mut next_run = rpg(view);
        next_run.restore_data(&ui.take_data_to_store()).unwrap();
        assert_eq!(next_run.data("$actions.up"), Some(&json!(["KeyW", "pad:select"])));
        ui.assert_no_problems();
    }
}

#[test]
fn the_colonys_settlers_are_sorted_and_given_jobs_and_its_stores_are_opened() {
    for [width, height] in VIEWS {
        let (mut ui, mut colony) = (sized(width, height), colony::Colony::found(1));
        let orders = screens::build(&mut ui).unwrap();
        screens::show(&mut ui, &colony).unwrap();
        go_to(&mut ui, RightBumper, "Settler");
        play(&mut ui, &[Up, South, Down, North, Up, South]);
        assert!(ui.value("Settlers").unwrap().as_text().is_some_and(|key| !key.is_empty()));
        let order = orders.try_recv().unwrap();
        let (id, job) = (order.settler, order.job);
        colony.obey(order);
        colony.step();
        screens::show(&mut ui, &colony).unwrap();
        assert_eq!(ui.data(&format!("settlers.{id}.job")), Some(&json!(job)));

        play(&mut ui, &[East]);
        assert_eq!(ui.rect("Settlers"), None);
        go_to(&mut ui, RightBumper, "Stock");
        play(&mut ui, &[Down, Right]);
        assert_eq!(events(&mut ui, UiEventKind::Toggled).len(), 1);
        assert!(ui.entity_count() < 500);
        ui.assert_no_problems();
    }
}

/// `docs/images/draw` copies the picture into the manual.
#[test]
fn the_colony_draws_its_three_windows() {
    let mut ui = sized(1000.0, 560.0);
    screens::build(&mut ui).unwrap();
    screens::show(&mut ui, &colony::Colony::found(1)).unwrap();
    ui.set_value("Settlers", "-mood").unwrap();
    ui.right_click("Settler");
    assert!(["Settlers", "Stores", "Harvest", "Jobs"].into_iter().all(|name| ui.rect(name).is_some()));
    ui.picture().save(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("colony.png")).unwrap();
}
