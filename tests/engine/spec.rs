//! The model's rules, with worked numbers.

use crate::support::*;

fn heights(min: f32, max: f32) -> UIScreen {
    UIScreen::default().min_height(min).max_height(max)
}

fn aspects(min: f32, max: f32) -> UIScreen {
    UIScreen::default().min_aspect(min).max_aspect(max)
}

fn chosen(variants: &[UIScreen], width: f32, height: f32) -> Option<usize> {
    choose_variant(variants, Vec2::new(width, height))
}

#[test]
fn a_design_size_scales_by_the_tighter_side() {
    let phone = UIScreen::default().design_size(844.0, 390.0);
    let scaling = Scaling { reference_height: 1080.0, ..Scaling::default() };
    let scale = |screen: &UIScreen, width, height| ui_scale(Some(screen), Vec2::new(width, height), scaling);
    let by_height = UIScreen::default().design_height(390.0);
    let scales = [scale(&phone, 1440.0, 900.0), scale(&phone, 667.0, 375.0), scale(&by_height, 667.0, 375.0)];
    assert_near(scales, [1.71, 0.79, 0.96], 0.005);
    assert_eq!(scale(&UIScreen::default(), 1.0, 540.0), 0.5);
    assert_eq!(ui_scale(None, Vec2::new(1.0, 2160.0), scaling), 2.0);
    assert_eq!(ui_scale(None, Vec2::new(1.0, 2160.0), Scaling::default()), 1.0);
}

#[test]
fn four_variants_cover_phones_and_tablets_both_ways_up() {
    let hud = [
        aspects(0.0, 0.62),
        aspects(0.62, 1.0),
        heights(0.0, 560.0).min_aspect(1.0),
        heights(560.0, 0.0).min_aspect(1.0),
    ];
    let views = [(390, 844), (834, 1112), (620, 1000), (844, 390), (500, 500), (800, 800), (1000, 560), (1440, 900)];
    let picks = views.map(|(width, height)| chosen(&hud, width as f32, height as f32).unwrap());
    assert_eq!(picks, [0, 1, 1, 2, 2, 3, 3, 3]);
}

#[test]
fn a_shared_limit_belongs_to_the_variant_above() {
    assert_eq!(chosen(&[heights(0.0, 560.0), heights(560.0, 0.0)], 900.0, 560.0), Some(1));
    assert_eq!(chosen(&[heights(0.0, 560.0)], 900.0, 560.0), Some(0), "alone, a limit is inclusive");
}

#[test]
fn an_overlap_goes_to_the_narrower_variant() {
    let pairs = [
        [UIScreen::default(), heights(0.0, 900.0)],
        [heights(100.0, 0.0), heights(200.0, 0.0)],
        [aspects(0.5, 0.0), heights(100.0, 0.0)],
        [aspects(0.5, 0.0), aspects(0.8, 0.0)],
        [heights(0.0, 900.0), heights(0.0, 800.0)],
        [aspects(0.0, 3.0), aspects(0.0, 2.0)],
    ];
    for [wide, narrow] in pairs {
        assert_eq!(chosen(&[wide.clone(), narrow.clone()], 500.0, 500.0), Some(1), "{narrow:?}");
        assert_eq!(chosen(&[narrow, wide], 500.0, 500.0), Some(0));
    }
}

#[test]
fn a_gap_goes_to_the_nearer_variant_and_outside_to_none() {
    assert!(chosen(&[heights(0.0, 559.0), heights(560.0, 0.0)], 900.0, 559.5).is_some());
    assert!(chosen(&[aspects(0.0, 0.999), aspects(1.0, 0.0)], 999.5, 1000.0).is_some());
    let apart = [heights(50.0, 100.0), heights(400.0, 800.0)];
    assert_eq!([49.0, 199.0, 201.0, 801.0].map(|height| chosen(&apart, 900.0, height)), [None, Some(0), Some(1), None]);
}

#[test]
fn copies_show_together_and_an_unmeasured_view_fits_everything() {
    let mut ui = sized(900.0, 300.0);
    let screens = [heights(0.0, 400.0), heights(0.0, 400.0), heights(400.0, 0.0)];
    let screens = screens.map(|screen| ui.spawn(Element::screen("HUD", screen)));
    assert_eq!(screens.map(|screen| ui.screen_visible(screen)), [true, true, false]);
    ui.set_view(View::default());
    assert_eq!(screens.map(|screen| ui.screen_visible(screen)), [true; 3]);
}

#[test]
fn the_safe_area_moves_edge_anchors_only_and_is_not_scaled() {
    let mut ui = Harness::new().with_view(View::new(393.0, 852.0).safe_area(Insets::new(59.0, 0.0, 34.0, 0.0)));
    ui.set_reference_height(426.0);
    let at = |anchor| block([0.0, 0.0, 20.0, 20.0]).at(anchor, 0.0, 10.0);
    ui.spawn(Element::new("top", at(Anchor::Top)).child(Element::new("inside", at(Anchor::Top))));
    put(&mut ui, "bottom", at(Anchor::Bottom));
    put(&mut ui, "centre", at(Anchor::Center));
    put(&mut ui, "ignoring", at(Anchor::Top).ignore_safe_area(true));
    put(&mut ui, "backdrop", block([0.0, 0.0, 1.0, 1.0]));
    let tops = ["top", "inside", "bottom", "centre", "ignoring"].map(|name| rect(&mut ui, name)[1]);
    assert_eq!(tops, [79.0, 99.0, 758.0, 426.0, 20.0]);
    assert_eq!(rect(&mut ui, "backdrop"), [0.0, 0.0, 393.0, 852.0]);
}

#[test]
fn the_game_area_gives_up_the_safe_area_and_the_largest_showing_inset() {
    let mut ui = Harness::new().with_view(View::new(400.0, 800.0).safe_area(Insets::new(59.0, 0.0, 34.0, 0.0)));
    ui.spawn(Element::screen("HUD", UIScreen::new().design_height(400.0).inset_top(30.0).inset_left(5.0)));
    ui.spawn(Element::screen("Tray", UIScreen::new().inset_top(50.0).inset_bottom(100.0)));
    assert_eq!(<[f32; 4]>::from(ui.game_area()), [10.0, 119.0, 390.0, 547.0]);
    ui.hide_screen("Tray");
    assert_eq!(<[f32; 4]>::from(ui.game_area()), [10.0, 119.0, 390.0, 647.0]);
}

#[test]
fn the_style_of_a_node_is_a_pure_function() {
    let context = StyleContext { scale: 2.0, ..StyleContext::default() };
    let shadow = |node: &UINode, has_sprite| {
        let label = ui_node_style(node, &StyleContext { has_sprite, ..context }).label.unwrap();
        label.shadow.map(|shadow| [shadow.drop, shadow.sigma, shadow.opacity])
    };
    assert_eq!(shadow(&UINode::default(), false), Some([2.0, 3.0, 0.6]));
    assert_eq!(shadow(&UINode::default().shadow(4.0).text_opacity(0.5), false), Some([8.0, 0.0, 0.25]));
    assert_eq!(shadow(&UINode::default().text_shadow(false), false), None);
    assert_eq!(shadow(&UINode::button("Go"), true), Some([2.0, 2.0, 0.55]));
    assert_eq!(shadow(&UINode::button("Go"), false), None);

    let style = ui_node_style(&UINode::button("Go").size(0.5, 40.0), &context);
    assert_eq!([style.horizontal.size, style.vertical.size], [Length::Fraction(0.5), Length::Pixels(80.0)]);
    assert_eq!(style.background.unwrap().surface, Surface::Fill { radius: 16.0 });
    assert_eq!(style.label.unwrap().padding, [16.0, 32.0].into());
}

#[test]
fn a_held_button_is_smaller_lower_and_darker_with_its_parts() {
    let mut ui = sized(300.0, 200.0);
    let inner = block([40.0, 40.0, 20.0, 20.0]).press_with("Buy");
    ui.spawn(Element::new("Buy", button([0.0, 0.0, 100.0, 100.0])).child(Element::new("inner", inner)));
    put(&mut ui, "apart", block([200.0, 0.0, 100.0, 100.0]).press_with("Buy"));
    ui.input(Input::mouse(Phase::Down, [10.0, 10.0]));
    assert_near(rect(&mut ui, "Buy"), [3.0, 4.0, 94.0, 94.0], 0.001);
    assert_near(rect(&mut ui, "apart"), [203.0, 4.0, 94.0, 94.0], 0.001);
    assert_near(rect(&mut ui, "inner"), [40.6, 41.6, 18.8, 18.8], 0.001);
    let picture = ui.picture();
    assert_eq!([10, 50, 250].map(|x| pixel(&picture, x, 50)), [[224, 224, 224, 255]; 3]);
}

#[test]
fn builders_have_the_create_menus_defaults() {
    let mut ui = Harness::new();
    put(&mut ui, "panel", UINode::panel());
    put(&mut ui, "image", UINode::sprite(""));
    put(&mut ui, "button", UINode::button("Button"));
    assert_eq!(rect(&mut ui, "panel"), [510.0, 290.0, 260.0, 140.0]);
    assert_eq!(rect(&mut ui, "image"), [576.0, 296.0, 128.0, 128.0]);
    assert_near(ui.middle("button").into(), [640.0, 360.0], 0.02);
    assert_eq!((UINode::panel().bg, UINode::panel().opacity), (Color::BLACK, 0.6));
    assert_eq!(UINode::label("Text"), UINode::default().follow_parent(true));
    assert!(!UINode::default().follow_parent && !UIScreen::default().follow_parent && UIScreen::new().follow_parent);
}

#[test]
fn screen_verbs_reach_every_screen_of_a_name() {
    let mut ui = Harness::new();
    for (name, screen) in [("HUD", UIScreen::new().pinned(true)), ("Title", UIScreen::new())] {
        ui.spawn(Element::screen(name, screen));
    }
    let variants = [heights(0.0, 500.0), heights(500.0, 0.0)];
    let variants = variants.map(|screen| ui.spawn(Element::screen("Menu", screen.visible(false))));
    let showing = |ui: &mut Ui| ["HUD", "Title", "Menu"].map(|name| ui.screen_visible(name));

    assert!(!ui.switch_screen("Nowhere") && !ui.screen_visible("Nowhere"));
    assert_eq!(showing(&mut ui), [true, true, false]);
    ui.switch_screen("Menu");
    assert_eq!(showing(&mut ui), [true, false, true]);
    ui.hide_screen(variants[1]);
    ui.toggle_screen("Menu");
    assert_eq!(variants.map(|variant| ui.screen(variant).unwrap().visible), [false; 2], "the first decides");
    ui.edit_screen("Title", |screen| screen.enabled = false);
    ui.show_screen("Title");
    assert_eq!(showing(&mut ui), [true, false, false]);
}

#[test]
fn element_verbs_reach_every_element_of_a_name() {
    let mut ui = Harness::new();
    let labels = [(); 2].map(|()| put(&mut ui, "Score", UINode::label("0")));
    assert!(ui.set_text("Score", "7") && ui.set_image("Score", "coin") && ui.hide("Score"));
    for label in labels {
        assert_eq!(ui.node(label), Some(&UINode::label("7").image("coin").visible(false)));
    }
    assert!(ui.destroy("Score") && !ui.set_text("Score", "8"));
    assert_eq!(ui.entities().count(), 0);
}

#[test]
fn showing_an_element_on_a_hidden_screen_warns_once() {
    let mut ui = Harness::new();
    ui.spawn(Element::screen("Pause", UIScreen::new().visible(false)).child(Element::new("Tip", UINode::label("Hi"))));
    ui.show("Tip");
    assert_says(&messages(ui.take_problems()), &["warning", "Tip", "Pause"]);
    ui.show("Tip");
    assert_eq!(ui.take_problems(), []);
}
