//! What `check` finds.

use crate::support::*;

fn findings(elements: impl IntoIterator<Item = Element>) -> String {
    let mut ui = Ui::new();
    ui.add_image("dot", png(1, 1, |_, _| RED));
    elements.into_iter().for_each(|element| _ = ui.spawn(element));
    messages(ui.check())
}

/// That one element gives one finding, which says all of `parts`.
#[track_caller]
fn assert_finds(element: Element, parts: &[&str]) {
    let found = findings([element]);
    assert_says(&found, parts);
    assert_eq!(found.lines().count(), 1, "{found}");
}

#[test]
fn views_that_no_variant_covers_and_clashing_names() {
    let screen = |name, screen| Element::screen(name, screen).child(Element::new("Score", UINode::label("0")));
    let [wide, tall] = [UIScreen::new().min_aspect(1.0), UIScreen::new().max_aspect(0.9)];
    assert_eq!(findings([screen("HUD", wide.clone()), screen("HUD", tall.clone())]), "");
    let found = findings([
        screen("HUD", wide.clone().min_height(400.0)),
        screen("HUD", tall.min_height(500.0).min_aspect(0.5)),
    ]);
    assert_says(&found, &["\"HUD\": no variant", "a height below 400, or an aspect below 0.5"]);
    assert_says(&findings([screen("HUD", wide.clone()), screen("HUD", wide)]), &["both draw at once"]);
    assert_says(
        &findings(["HUD", "Shop"].map(|name| screen(name, UIScreen::new()))),
        &["\"Score\": 2 elements have this name"],
    );
}

#[test]
fn names_that_lead_nowhere() {
    assert_finds(Element::new("A", UINode::sprite("dott")), &["did you mean \"dot\""]);
    assert_finds(Element::new("A", UINode::label("a").font("Comic")), &["no font family"]);
    assert_finds(Element::new("A", UINode::label("a")).playing("spin"), &["no clip is named \"spin\""]);
    assert_finds(Element::new("A", UINode::label("a").press_with("B")), &["pressWith names \"B\""]);
    assert_finds(Element::group("A").with(UINavigation::default().up("B")), &["UINavigation.up names \"B\""]);
}

#[test]
fn defaults_that_surprise() {
    assert_finds(Element::new("A", UINode::default().kind(Kind::Panel)), &["reads \"Text\""]);
    assert_finds(
        Element::new("A", UINode::default().kind(Kind::Image).image("dot").size(9.0, 9.0)),
        &["half transparent"],
    );
}

#[test]
fn glyphs_that_are_missing_or_only_on_this_system() {
    let hidden =
        |text| Element::screen("", UIScreen::new().visible(false)).child(Element::new("A", UINode::label(text)));
    assert_finds(hidden("ok\n\u{10fffd}\t\u{200d}"), &["no font has a glyph", "(U+10FFFD);"]);
    // Inter has no Hebrew. DejaVu has, and tests/run installs that.
    assert_finds(hidden("ok א"), &["only a system font", "(U+05D0);"]);
}

#[test]
fn elements_off_the_view_or_under_a_notch_on_some_device() {
    let card = Element::new("Card", UINode::panel().size(400.0, 100.0)).child(Element::new("In", flat("a")));
    assert_finds(card, &["\"Card\": it is partly off the view on small-phone, phone\n"]);
    assert_finds(Element::new("Lost", UINode::label("a").x(9000.0)), &["off the view on every device"]);
    let backdrop = || Element::new("Dim", block([0.0, 0.0, 1.0, 1.0]));
    assert_eq!(findings([backdrop(), Element::new("Safe", flat("a"))]), "");
    let corner = Element::new("Close", button([10.0, 30.0, 20.0, 20.0]));
    assert_finds(
        backdrop().child(corner),
        &["\"Close\": it is under the notch", "on phone, tall-phone, phone-landscape\n"],
    );
}

#[test]
fn misplaced_components_are_found_and_pages_of_different_variants_do_not_clash() {
    for (entity, reason) in
        [(r#"{"components": {"Scrpit": {}}}"#, "did you mean \"Script\""), (r#"{"UINode": {}}"#, "belongs inside")]
    {
        assert_finds(serde_json::from_str(entity).unwrap(), &[reason]);
    }
    let hud = |limits| Element::screen("HUD", limits).child(Element::screen("Bag", UIScreen::new()));
    assert_eq!(findings([UIScreen::new().min_aspect(1.0), UIScreen::new().max_aspect(1.0)].map(hud)), "");
}

#[test]
fn only_a_clip_that_moves_an_element_excuses_its_being_off_the_view() {
    let is_warned = |tracks: &str| {
        let mut ui = scene(&format!(
            r#"{{"uiClips": [{{"name": "in", "duration": 1, "tracks": [{tracks}]}}],
            "entities": [{{"components": {{"UINode": {{"text": "Hi", "x": -500}}, "UIAnimator": {{"clip": "in"}}}}}}]}}"#
        ));
        messages(ui.check()).contains("off the view")
    };
    assert!(is_warned(""));
    assert!(is_warned(r#"{"prop": "x", "keys": []}"#));
    assert!(is_warned(r#"{"prop": "textOpacity", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": 1}]}"#));
    assert!(!is_warned(r#"{"prop": "x", "keys": [{"t": 0, "v": -500}, {"t": 1, "v": 20}]}"#));
}
