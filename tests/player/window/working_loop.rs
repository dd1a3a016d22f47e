//! Reloading, device previews and screenshots.

use super::Desktop;
use crate::support::*;

const SCENE: &str = r#"{"uiImages": [{"id": "art", "src": "art/a.png"}], "entities": [
    {"name": "Art", "components": {"UINode": {"kind": "image", "image": "art", "x": 0, "y": 0, "w": 40, "h": 40, "opacity": 1}}},
    {"name": "Go", "components": {"Script": {"src": "game.ts"},
     "UINode": {"kind": "button", "text": "", "x": 50, "y": 0, "w": 40, "h": 40, "opacity": 1, "bg": "white"}}}]}"#;
const SCRIPT: &str = "import color from './color';
    export default class { onStart(api) { api.ui.onClick('Go', () => setTimeout(() => api.ui.set('Go', {bg: color}), 50)); } }";
const ART: [u32; 2] = [20, 20];
const GO: [u32; 2] = [70, 20];

fn play(arguments: &str) -> Desktop {
    let project = Project::with(&[("hud.json", SCENE), ("game.ts", SCRIPT), ("color.ts", "export default 'lime';")]);
    project.write("art/a.png", png(1, 1, |_, _| RED));
    Desktop::play(project, &format!("hud.json {arguments}"), &[])
}

#[test]
fn saves_reload_and_broken_ones_leave_the_last_good_ui_up() {
    let mut desktop = play("--size 400x200");
    desktop.wait_for_pixel(ART, RED);
    desktop.act("key Tab Return");
    desktop.wait_for_pixel(GO, GREEN);

    // An image changes without starting the game over. This one is saved by renaming.
    desktop.project.write("art/a.tmp", png(1, 1, |_, _| BLUE));
    std::fs::rename(desktop.project.path("art/a.tmp"), desktop.project.path("art/a.png")).unwrap();
    desktop.wait_for_pixel(ART, BLUE);
    assert_eq!(pixel(&desktop.screen(), GO[0], GO[1]), GREEN);

    let shows_error =
        |desktop: &mut Desktop| pixels(&desktop.screen(), 0..400, 150..200).any(|[r, g, ..]| r > 240 && g < 160);
    for (file, broken, reason) in [
        ("art/a.png", "junk", "cannot be decoded"),
        ("hud.json", "{", "hud.json:1:"),
        ("color.ts", "\nlet = = 1", "color.ts:2:"),
    ] {
        let good = std::fs::read(desktop.project.path(file)).unwrap();
        let before = [ART, GO].map(|[x, y]| pixel(&desktop.screen(), x, y));
        desktop.project.write(file, broken);
        desktop.wait_until(reason, |desktop| desktop.stderr().contains(reason) && shows_error(desktop));
        assert_eq!([ART, GO].map(|[x, y]| pixel(&desktop.screen(), x, y)), before);
        desktop.project.write(file, good);
        desktop.wait_until("the error goes", |desktop| !shows_error(desktop));
    }

    desktop.project.write("color.ts", "export default 'red';");
    desktop.project.write("hud.json", SCENE.replace("white", "blue"));
    desktop.wait_for_pixel(GO, BLUE);
    desktop.act("mousemove 70 20 click 1 mousemove 300 5");
    desktop.wait_for_pixel(GO, RED);
    desktop.wait_until_asleep();
}

#[test]
fn keys_preview_devices_and_take_screenshots() {
    let mut desktop = play("--size 600x800");
    desktop.wait_for_pixel(ART, RED);
    desktop.act("key ctrl+equal ctrl+equal");
    desktop.wait_for_pixel([45, 45], RED);
    desktop.act("key ctrl+0 F2");
    // The small phone fits whole, in the middle, and has a status bar of 20 px.
    let [art, go] = [ART, GO].map(|[x, y]| [x + 113, y + 67 + 20]);
    desktop.wait_for_pixel(art, RED);
    desktop.act(&format!("mousemove {} {} click 1 mousemove 300 5", go[0], go[1]));
    desktop.wait_for_pixel(go, GREEN);

    desktop.project.write("screenshot-1.png", "mine");
    desktop.act("key F12");
    desktop.wait_until("a screenshot is saved", |desktop| desktop.stderr().contains("screenshot-2.png"));
    let screenshot = desktop.project.picture("screenshot-2.png");
    assert_eq!((screenshot.dimensions(), pixel(&screenshot, 140, 80)), ((750, 1334), GREEN));
    desktop.act("key shift+F2");
    desktop.wait_for_pixel(GO, GREEN);
}

#[test]
fn a_later_scene_reloads_in_place_or_else_the_game_starts_from_the_first() {
    let level = SCENE.replace("game.ts", "level.ts");
    let script = |color| {
        format!(
            "import {{ save }} from './game'; export default class {{ onStart(api) {{ api.ui.set('Go', {{bg: {color}}}); }} }}"
        )
    };
    let first = "export const save = {}; export default class { onStart(api) {
        api.ui.onClick('Go', () => { save.hero = {color: 'red'}; api.loadScene('level.json'); }); } }";
    let project = Project::with(&[
        ("hud.json", SCENE),
        ("game.ts", first),
        ("level.json", &level),
        ("level.ts", &script("'lime'")),
    ]);
    project.write("art/a.png", png(1, 1, |_, _| RED));
    let mut desktop = Desktop::play(project, "hud.json --size 400x200", &[]);
    desktop.wait_for_pixel(GO, WHITE);
    desktop.act("key Tab Return");
    desktop.wait_for_pixel(GO, GREEN);
    for (color, shown) in [("'blue'", BLUE), ("save.hero.color", WHITE)] {
        desktop.project.write("level.ts", script(color));
        desktop.wait_for_pixel(GO, shown);
    }
}

#[test]
fn a_save_replaces_the_shapes_of_the_world() {
    let scene = |color: &str| {
        let shape =
            serde_json::json!({"Transform": {}, "Shape2D": {"path": "M-999 -999H999V999H-999Z", "fill": color}});
        serde_json::json!({"entities": [{"components": shape}]}).to_string()
    };
    let mut desktop = Desktop::play(Project::with(&[("hud.json", &scene("red"))]), "hud.json --size 400x200", &[]);
    desktop.wait_for_pixel(GO, RED);
    desktop.project.write("hud.json", scene("blue"));
    desktop.wait_for_pixel(GO, BLUE);
}

#[test]
fn a_save_replaces_a_widgets_module() {
    use crate::scripted_widgets::{project_with, swatch};
    let mut desktop = Desktop::play(project_with(serde_json::json!({})), "scene.json --size 400x200", &[]);
    desktop.wait_for_pixel(GO, RED);
    desktop.project.write("swatch.ts", swatch("blue"));
    desktop.wait_for_pixel(GO, BLUE);
}

#[test]
fn what_the_renderer_cannot_draw_is_refused_in_a_save_and_clears_in_a_window() {
    let shows_error =
        |desktop: &mut Desktop| pixels(&desktop.screen(), 0..400, 150..200).any(|[r, g, ..]| r > 240 && g < 160);
    let mut desktop = play("--size 400x200");
    desktop.wait_for_pixel(ART, RED);
    let surfaces = r#"{"components": {"UISurface": {"size": [4096, 4096]}}},"#.repeat(17);
    desktop.project.write("hud.json", SCENE.replace("\"entities\": [", &format!("\"entities\": [{surfaces}")));
    desktop.wait_until("the refusal", |desktop| desktop.stderr().contains("surfaces") && shows_error(desktop));
    assert_eq!(pixel(&desktop.screen(), ART[0], ART[1]), RED);
    desktop.project.write("hud.json", SCENE);
    desktop.wait_until("the error goes", |desktop| !shows_error(desktop));

    desktop.act("windowsize WINDOW 20000 200");
    desktop.wait_until("the error", |desktop| desktop.stderr().contains("is 20000"));
    desktop.act("windowsize WINDOW 400 200");
    desktop.wait_for_pixel(ART, RED);
    desktop.wait_until("the error goes", |desktop| !shows_error(desktop));
}
