//! Widgets, templates and tweens from scripts, and the demo and the gallery that are made of them.

use super::*;

#[test]
fn a_script_builds_reads_and_hears_from_widgets() {
    let mut game = Game::of(
        "onStart({ ui, emit }) {
            const slider = ui.spawn({ name: 'Volume', components: { UINode: { x: 300 }, UISlider: { step: 0.1 } } });
            ui.onChange('Volume', ({ value }) => emit('', [value, ui.value(slider), ui.get('Volume', 'UISlider.max')]));
            ui.set('Volume', { 'UISlider.max': 0.6, 'UITooltip.text': 'Loud' });
            emit('', [ui.remove('Volume', 'UITooltip'), ui.setValue('Nothing', 1), ui.find('Nothing'), ui.hide(null)]);
            ui.tween('Go', { x: 0, 'UIGroup.opacity': 0.5 }, 1, 'linear');
            for (const mistake of [() => ui.add('Go', 'UISlidr'), () => ui.on('Go', 'chnged', () => {}), () => ui.instantiate('Nothing', '')]) {
                try { mistake() } catch (error) { emit('', error.message.slice(0, 25)) }
            }
        }
        onUpdate({ ui, emit }) { if (ui.state('Volume').changed) emit('', 'changed') }",
    );
    assert_says(&game.problems(), &["nothing is named \"Nothing\""]);
    game.click("Volume");
    game.wait(0.5);
    let mistakes = ["there is no component \"UI", "\"chnged\" is not one of pr", "no template is named \"Not"];
    assert_eq!(
        game.emitted(),
        json!([[true, false, null, false], mistakes[0], mistakes[1], mistakes[2], [0.3, 0.3, 0.6], "changed"])
    );
    assert_near([rect(&mut game, "Go")[0], game.get::<UIGroup>("Go").unwrap().opacity], [50.0, 0.75], 0.01);
}

pub fn demo() -> Harness {
    Harness::open(path("../assets/demo/scene.json"))
}

#[test]
fn the_demo_has_settings_a_chat_and_a_chest() {
    let mut demo = demo();
    demo.click("Open settings");
    demo.wait(0.3);
    demo.click("Player name");
    demo.type_text("<i>Al");
    ["Tab", "Enter", "ArrowDown", "Enter", "Escape"].into_iter().for_each(|key| demo.key(key));
    assert_eq!((demo.text("Play").to_owned(), demo.screen_visible("Settings")), ("Jugar".into(), false));

    demo.click("Play");
    demo.click("Open chat");
    demo.type_text("<b>hola");
    demo.key("Enter");
    let line = demo.find_all("Chat line")[2];
    assert_eq!((Ui::text(&demo, line), demo.text("Chat field")), (Some("<i>Al  <b>hola"), ""));

    demo.click("Open chest");
    demo.wait(0.3);
    demo.hover("Chest slot");
    demo.wait(0.5);
    assert_eq!(demo.text("Tip name"), "Imán");
    demo.drag("Chest slot", "Charm");
    assert_eq!(demo.get::<UIDraggable>("Charm").unwrap().kind, "charm");
    assert_eq!(demo.data("slots.0"), Some(&Value::Null));
    demo.assert_no_problems();
}

#[test]
fn the_gallery_is_built_in_and_fills_in_its_rows_before_they_are_drawn() {
    let mut gallery = Harness::open(path("../assets/demo/gallery.json"));
    for tab in ["Look tab", "Lettering tab", "Layout tab"] {
        gallery.click(tab);
        gallery.assert_no_problems();
    }
    gallery.scroll("Scores", 30_000.0);
    assert_eq!(gallery.text("Rank"), "999");
    assert_says(&stdout(&mut player(["layout", "--gallery"])), &["\"name\":\"Secret\"", "\"text\":\"•••••••\"}"]);
    assert_says(&stdout(player(["check"]).arg(path("../assets/demo/gallery.json"))), &["0 errors, 0 warnings"]);
}

#[test]
fn the_demo_has_name_plates_a_sign_to_press_and_a_blur() {
    let mut demo = demo();
    demo.click("Play");
    demo.wait(0.1);
    let plate = demo.find("Worth").unwrap();
    let place = demo.world_matrix(plate).unwrap().translation;
    assert_near([place.x.hypot(place.z)], [5.3], 0.01);
    let crystal = demo.world_to_screen(place.to_array()).unwrap();
    assert_near([demo.middle("Worth").x], [crystal.x], 1.0);
    demo.click("Sign shop");
    assert!(demo.screen_visible("Shop") && demo.draw_list().backdrops.len() == 1);
    demo.assert_no_problems();
}
