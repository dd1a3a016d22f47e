//! Names that match nothing.

use super::*;

fn problems_of(call: &str) -> String {
    let source = format!("export default class {{ onUpdate(api) {{ const {{ ui, world }} = api;\n{call};\n}} }}");
    let mut game = Game::with(&source, &[], |scripts| scripts.share("health", 1));
    game.wait(0.05);
    game.problems()
}

#[test]
fn every_verb_reports_a_mistyped_name_once_with_its_line_and_the_nearest() {
    let of_element = [
        "ui.setText(N, '')",
        "ui.setRichText(N, '')",
        "ui.setImage(N, '')",
        "ui.show(N)",
        "ui.hide(N)",
        "ui.play(N, 'slide')",
        "ui.stop(N)",
        "ui.get(N, 'x')",
        "ui.set(N, { x: 1 })",
        "ui.add(N, 'UIGroup')",
        "ui.remove(N, 'UIGroup')",
        "ui.tween(N, { x: 1 }, 1)",
        "ui.destroy(N)",
        "ui.spawn('', {}, N)",
        "ui.setParent(N, null)",
        "ui.value(N)",
        "ui.setValue(N, 1)",
        "ui.state(N)",
        "ui.scrollTo(N)",
        "ui.scrollToRow(N, 1)",
        "ui.refreshRows(N)",
        "ui.localize(N, 'key')",
        "ui.focus(N)",
        "ui.fire(N)",
        "ui.onClick(N, () => {})",
        "ui.onPointer(N, () => {})",
        "ui.on(N, 'entered', () => {})",
        "api.getField('UINode', 'x', N)",
        "api.setField('UINode', 'x', 1, N)",
        "world.position(N)",
        "world.worldPosition(N)",
        "world.setPosition(N, 1, 1)",
        "world.setRotation(N, 1)",
        "world.setScale(N, 1)",
        "world.lookAt(N, 1, 1)",
    ];
    let of_screen = ["showScreen", "hideScreen", "toggleScreen", "switchScreen", "preloadScreen"];
    let mut calls: Vec<_> =
        of_element.iter().map(|call| (call.replace("(N", "('Ohter'").replace(" N)", " 'Ohter')"), "Other")).collect();
    calls.extend(of_screen.map(|verb| (format!("ui.{verb}('Mneu')"), "Menu")));
    calls.extend([
        ("api.host.helth".into(), "health"),
        ("api.getField('Script', 'sped')".into(), "speed"),
        ("ui.on('Go', 'clickd', () => {})".into(), "clicked"),
        ("api.screen.on('resise', () => {})".into(), "resize"),
        ("api.texture.create('map', 1, 1, [0, 0, 0, 0]); api.texture.remove('mapp')".into(), "map"),
    ]);
    let is_right = |problems: &str, nearest: &str| {
        problems.lines().count() == 1
            && problems.contains("game.ts:2:")
            && problems.contains(&format!("did you mean {nearest:?}"))
    };
    let results = calls.iter().map(|(call, nearest)| (call, problems_of(call), nearest));
    let wrong: Vec<_> = results.filter(|(_, problems, nearest)| !is_right(problems, nearest)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn asking_whether_something_exists_is_no_mistake() {
    let queries = "ui.find('Ohter'); ui.findAll('Ohter'); ui.screenVisible('Mneu'); ui.hasMessage('none'); api.getField('Script', 'optional');
        ui.setText(ui.find('Ohter'), '');
        'helth' in api.host; api.host.save?.(); JSON.stringify(api.host); `${api.host}`; ui.onClick('Spawned later', () => {})";
    assert_eq!(problems_of(queries), "");
}

#[test]
fn the_hosts_own_mistake_is_not_given_a_scripts_line() {
    let mut game = Game::of("onUpdate(api) { api.ui.show('Go'); }");
    game.set_text("Ohter", "");
    game.update();
    let problems = game.problems();
    assert_says(&problems, &["\"Ohter\""]);
    assert!(!problems.contains("game.ts"), "{problems}");
}
