//! Containers, styles, widgets and surfaces, edited and played at random.

use fastrand::Rng;
use serde_json::{Value, json};

use super::edits::{assert_like_fresh, edit};
use super::random::{self, NAMES, pick};
use super::seeds;
use crate::support::accessibility::Listener;
use crate::support::*;

/// A component's name and fields.
pub fn extra(rng: &mut Rng) -> (&'static str, Value) {
    let (unit, flag, other, size) = (rng.f32(), rng.bool(), rng.bool(), pick(rng, &[0.0, 25.0, 70.5]));
    let (align, few) = (pick(rng, Alignment::ALL), rng.u8(..4));
    let widths = pick(rng, &[&[][..], &[0.0], &[40.0], &[0.0, 0.5]]);
    match rng.u8(..35) {
        0..=5 => (
            "UIContainer",
            json!({"layout": pick(rng, Flow::ALL), "gap": few, "padding": [few, 5], "align": align,
            "justify": pick(rng, Justify::ALL), "wrap": flag, "columns": few, "columnWidths": widths, "mirror": unit < 0.8}),
        ),
        6..=8 => (
            "UILayoutItem",
            json!({"fill": few / 2, "align": align, "ignore": unit < 0.2, "offset": [few, 0],
            pick(rng, &["minW", "minH", "maxW", "maxH"]): size}),
        ),
        9 => (
            "RectTransform",
            json!({"anchorMin": [unit / 2.0, 0], "anchorMax": [unit, 0.5], "pivot": [few, 0], "autoWidth": flag && other, "autoHeight": flag}),
        ),
        10 => ("SafeArea", json!({"applyTop": flag})),
        11 | 12 => ("UIScroll", json!({"horizontal": flag, "y": size, "x": few})),
        13 => ("UIList", json!({"template": "Row", "count": pick(rng, &[0, 3, 500]), "rowHeight": 20, "columns": few})),
        14 | 15 => ("UIGroup", json!({"opacity": pick(rng, &[0.0, 0.6, 1.0]), "clip": flag, "solid": other})),
        16 => (
            "UIBoxStyle",
            json!({"borderWidth": few, "corners": flag.then_some([size, 0.0, 9.0, 3.0]),
            "gradient": &["red", "blue", "gold"][..usize::from(few)], "radial": other}),
        ),
        17 => (
            "UISpriteStyle",
            json!({"tile": flag, "region": other.then_some([4.0, 8.0, size, 30.0]), "slices": (few == 0).then_some([3, 9])}),
        ),
        18 => (
            "UITextStyle",
            json!({"outline": few / 2, "letterSpacing": few, "italic": flag, "overflow": pick(rng, Overflow::ALL),
            "reveal": pick(rng, &[1.0, unit]), "selectable": other}),
        ),
        19 => (
            "UIRichText",
            json!({"markup": pick(rng, &["a <b>b</b> <icon=coin.png>", "<size=30>Big</size> <color=red>and red"])}),
        ),
        20 => ("UIStates", json!({"hovered": {"bg": "red"}, "held": {"scale": 1.2}, "checked": {"color": "lime"}})),
        21 => ("UICheckbox", json!({"checked": flag, "look": pick(rng, CheckLook::ALL)})),
        22 => {
            if other {
                ("UISlider", json!({"value": unit, "vertical": flag}))
            } else {
                ("UIProgress", json!({"value": unit, "direction": pick(rng, FillDirection::ALL)}))
            }
        }
        23 => {
            ("UIDropdown", json!({"options": &["One", "Two", "Three"][..usize::from(few)], "selected": u8::from(flag)}))
        }
        24 => (
            "UITextField",
            json!({"value": pick(rng, &["", "Some words", "سلام one\ntwo"]), "lines": few, "password": unit < 0.2}),
        ),
        25 => ("UIPart", json!({"role": PartRole::ALL[rng.usize(..PartRole::ALL.len())].clone()})),
        26 | 27 => (
            "Transform",
            json!({"position": [size * 9.0, unit * 300.0], "rotation": [0, few * 20, few], "visible": unit < 0.9}),
        ),
        28 => (
            "UIFollow",
            json!({"target": pick(rng, &["", NAMES[0]]), "mode": pick(rng, FollowMode::ALL), "offset": [size * 20.0, 0]}),
        ),
        29 | 30 => ("UISurface", json!({"size": [90.0 + size, 80], "dpr": 1 + few / 2})),
        31 => ("UIShader", json!({"shader": pick(rng, &["dim", "swap"]), "params": [unit, 0, 0, 0]})),
        32 => ("UIBoxStyle", json!({"backdropBlur": few * 3})),
        33 if other => ("Canvas", json!({"designResolution": [400, 300], "scaleMode": few})),
        33 => (
            "Camera",
            json!({"orthoSize": 200, "fit": pick(rng, CameraFit::ALL), "projection": pick(rng, Projection::ALL)}),
        ),
        _ => (pick(rng, &["UIDraggable", "UIDropTarget", "UITooltip"]), json!({})),
    }
}

pub fn stage() -> Harness {
    let mut ui = sized(320.0, 240.0);
    stock(&mut ui);
    ui
}

pub fn stock(ui: &mut Ui) {
    random::stock(ui);
    ui.add_shader("dim", "fn paint(in: Fragment) -> vec4f { return in.color * (0.5 + in.params.x * in.uv.x / 2.0); }");
    ui.add_shader("swap", "fn paint(in: Fragment) -> vec4f { return in.color.gbra; }");
    ui.add_template(
        Element::new("Row", UINode::button("Row").font_size(10.0))
            .with(UIDraggable::default())
            .with(UIDropTarget::default()),
    );
}

pub fn edit_extras(rng: &mut Rng, ui: &mut Harness, held: &mut Option<&'static str>) {
    let entities: Vec<_> = ui.entities().filter(|entity| ui.row_of(*entity).is_none()).collect();
    let ((name, fields), Some(one)) = (extra(rng), rng.choice(entities)) else { return edit(rng, ui, held) };
    match rng.u8(..20) {
        0..=8 => _ = ui.set_component(one, name, Some(&fields)).unwrap(),
        9 | 10 => _ = ui.set_component(one, name, None).unwrap(),
        11 => _ = ui.edit(one, |node| node.disabled = rng.u8(..4) == 0),
        12 if rng.u8(..4) == 0 => ui.set_locale(pick(rng, &["en", "ar"])),
        _ => edit(rng, ui, held),
    }
}

pub fn scene(rng: &mut Rng) -> Harness {
    let mut ui = stage();
    (0..5).for_each(|_| _ = ui.spawn(random::element(rng, 3)));
    (0..40).for_each(|_| edit_extras(rng, &mut ui, &mut None));
    ui
}

#[test]
fn any_edits_to_containers_styles_and_widgets_draw_as_the_same_scene_built_fresh() {
    for (seed, mut rng) in seeds(30) {
        let (mut ui, mut held) = (scene(&mut rng), None);
        for round in 0..5 {
            (0..20).for_each(|_| edit_extras(&mut rng, &mut ui, &mut held));
            assert_like_fresh(&mut ui, stage(), held, &format!("seed {seed}, round {round}"));
        }
    }
}

pub fn play(rng: &mut Rng, ui: &mut Harness) {
    let entities: Vec<_> = ui.entities().collect();
    let aim = rng.choice(entities).and_then(|entity| ui.rect(entity)).map(|rect| rect.center());
    let position = aim.unwrap_or_default() + Vec2::new(rng.f32(), rng.f32()) * pick(rng, &[0.0, 30.0]);
    let keys = [
        "Tab",
        "ArrowDown",
        "Shift+ArrowLeft",
        "Enter",
        "Shift+Enter",
        "Escape",
        "End",
        "PageDown",
        "Backspace",
        "Control+z",
        "Control+a",
        "Control+x",
        "Control+v",
    ];
    let phase = pick(rng, &[Phase::Move, Phase::Move, Phase::Down, Phase::Up, Phase::Cancel]);
    let navigations = [Navigation::Press, Navigation::Release, Navigation::Up, Navigation::Right, Navigation::Grab];
    match rng.u8(..12) {
        0 | 1 => _ = ui.input(Input::mouse(phase, position)),
        2 | 3 => _ = ui.input(Input::touch(rng.u64(..2), phase, position)),
        4 => ui.click_at(position),
        5 => _ = ui.input(Input::Wheel(Vec2::new(0.0, pick(rng, &[-40.0, 90.0])))),
        6 | 7 => ui.key(pick(rng, &keys)),
        8 => ui.navigate(pick(rng, &navigations)),
        9 => ui.type_text(&random::unicode(rng)),
        10 => _ = ui.input(Input::Composition { text: random::unicode(rng).into(), caret: Some(rng.usize(..9)) }),
        _ => ui.wait(pick(rng, &[0.02, 0.6])),
    }
}

#[test]
fn any_play_leaves_nothing_behind_and_keeps_a_screen_reader_up_to_date() {
    let mut changes = 0;
    for (seed, mut rng) in seeds(40) {
        let mut ui = scene(&mut rng);
        ui.modify(pick(&mut rng, &NAMES), |tooltip: &mut UITooltip| tooltip.text = "Tip".into());
        let mut listener = Listener::new(&mut ui);
        for _ in 0..300 {
            match rng.u8(..16) {
                0 => edit_extras(&mut rng, &mut ui, &mut None),
                1 => _ = listener.catch_up(&mut ui),
                2 => _ = ui.frame(),
                _ => play(&mut rng, &mut ui),
            }
        }
        listener.catch_up(&mut ui);
        assert_eq!(listener.outline(true), Listener::new(&mut ui).outline(true), "seed {seed}");
        changes += ui.take_events().iter().filter(|event| event.kind == UiEventKind::Changed).count();

        // The player walks away.
        let nowhere = [Phase::Down, Phase::Up, Phase::Leave].map(|phase| Input::mouse(phase, [-9.0, -9.0]));
        ui.send([Input::FocusLost].into_iter().chain(nowhere));
        ui.wait(20.0);
        assert_like_fresh(&mut ui, stage(), None, &format!("seed {seed}"));
    }
    assert!(changes > 100, "only {changes} values were changed");
}

#[test]
fn whatever_is_typed_can_be_undone_and_the_caret_stays_in_the_field() {
    let moves = [
        "ArrowLeft",
        "ArrowRight",
        "Shift+ArrowLeft",
        "Control+ArrowLeft",
        "ArrowUp",
        "Shift+Home",
        "End",
        "Backspace",
        "Delete",
    ];
    for (seed, mut rng) in seeds(60) {
        let (mut ui, start) = (stage(), random::unicode(&mut rng));
        let field = UITextField::default().value(&start).lines(pick(&mut rng, &[1, 3])).password(rng.u8(..6) == 0);
        ui.spawn(Element::new("Field", UINode::label("").size(150.0, 0.0)).with(field));
        ui.focus("Field");
        for _ in 0..40 {
            match rng.u8(..4) {
                0 => ui.type_text(&random::unicode(&mut rng)),
                1 => ui.click_at([25.0 + rng.f32() * 140.0, 40.0]),
                _ => ui.key(pick(&mut rng, &moves)),
            }
            let (caret, bounds) = (ui.text_input().unwrap().caret, ui.rect("Field").unwrap());
            assert!(bounds.contains(caret.center()), "seed {seed}: {caret:?} in {:?}", ui.value("Field"));
        }
        (0..40).for_each(|_| ui.key("Control+z"));
        assert_eq!(ui.value("Field"), Some(start.into()), "seed {seed}");
    }
}

#[test]
fn any_argument_to_markup_is_shown_as_it_was_given() {
    let pieces = ["<", ">", "&", "&lt;", "&amp;", "<b>", "</b>", "<icon=x>", "{name}", "\"", "a "];
    for (seed, mut rng) in seeds(200) {
        let name: String = (0..6).map(|_| pick(&mut rng, &pieces)).collect::<String>() + &random::unicode(&mut rng);
        let mut ui = Ui::new();
        put(&mut ui, "Line", UINode::label(""));
        ui.set_rich_text("Line", "<b>{name}</b>!", [("name".into(), name.clone().into())].into());
        let is_bidi_control = |letter| matches!(letter, '\u{202c}' | '\u{2068}' | '\u{2069}' | '\u{200f}');
        let [shown, given] = [ui.text("Line").unwrap(), &name].map(|text| text.replace(is_bidi_control, ""));
        // What would end a paragraph without starting a line becomes a space, so that it cannot end the isolate.
        let given =
            given.replace("\r\n", "\n").replace(['\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'], " ");
        assert_eq!((shown, ui.take_problems()), (given + "!", Vec::new()), "seed {seed}");
    }
}
