//! What new and edited text costs a frame, and how what is left for later arrives.

use std::time::{Duration, Instant};

use crate::support::*;

/// The embedded font has no Hebrew, and the system's DejaVu does.
const HEBREW: &str = "שלום עולם";

/// A UI whose frames leave slow work for later, as a game's do.
fn game() -> Harness {
    let mut ui = sized(1280.0, 720.0);
    ui.set_waits_for_text(false);
    ui
}

fn quad_count(ui: &mut Ui) -> usize {
    ui.draw_list().quads.iter().filter(|quad| quad.shape != 0).count()
}

/// Draws frames for as long as they are asked for, and gives the most bitmaps that one made.
fn finish(ui: &mut Ui) -> u64 {
    let (deadline, mut most) = (Instant::now() + Duration::from_secs(60), 0);
    while ui.next_frame().is_some() {
        assert!(Instant::now() < deadline, "it never stops asking for frames");
        std::thread::sleep(Duration::from_millis(2));
        let before = ui.stats();
        ui.draw_list();
        most = most.max((ui.stats() - before).rasterized);
    }
    most
}

fn shaped_bytes(ui: &mut Harness, edit: impl FnOnce(&mut Harness)) -> u64 {
    ui.draw_list();
    let before = ui.stats();
    edit(ui);
    ui.draw_list();
    (ui.stats() - before).shaped_bytes
}

fn prose(sentences: usize, separator: &str) -> String {
    (0..sentences).map(|index| format!("Guard {index} says hello to you, traveller.{separator}")).collect()
}

/// Twenty different kana, in each of 40 sizes.
fn put_kana(ui: &mut Ui) {
    add_font(ui, "Japanese", "conformance/assets/fonts/NotoSansJP-Subset.ttf");
    for row in 0..40 {
        let label = flat("あいうえおかきくけこさしすせそたちつてと").font_size(12.0 + row as f32 / 4.0);
        put(ui, "Kana", label.at(Anchor::TopLeft, 0.0, row as f32 * 17.0));
    }
}

#[test]
fn a_keystroke_in_a_long_paragraph_shapes_only_what_is_near_it() {
    for lines in [1, 10] {
        let mut ui = sized(800.0, 400.0);
        let field = UITextField::default().lines(lines).max_length(100_000).value(prose(500, " "));
        ui.spawn(Element::new("Notes", placed(UINode::default(), [0.0, 0.0, 600.0, 0.0])).with(field));
        ui.click("Notes");
        let typed = shaped_bytes(&mut ui, |ui| ui.send([Input::Text("x".into())]));
        assert!((1..500).contains(&typed), "{typed} bytes");
    }
}

#[test]
fn a_log_shapes_only_what_is_added_to_it() {
    for separator in [" ", "\n"] {
        let mut ui = sized(800.0, 400.0);
        put(&mut ui, "Log", flat(&prose(500, separator)).w(400.0).wrap(true));
        let plain = shaped_bytes(&mut ui, |ui| _ = ui.set_text("Log", prose(501, separator)));
        let markup = |sentences| prose(sentences, separator).replace("hello", "<b>hello</b>");
        ui.set_rich_text("Log", markup(500), Default::default());
        let rich = shaped_bytes(&mut ui, |ui| _ = ui.set_rich_text("Log", markup(501), Default::default()));
        assert!((1..300).contains(&plain) && (1..300).contains(&rich), "{plain} and {rich} bytes");
    }
}

#[test]
fn letters_from_a_system_font_are_blank_until_it_arrives() {
    let (mut late, mut prompt) = (game(), sized(1280.0, 720.0));
    for ui in [&mut late, &mut prompt] {
        put(ui, "Chat", flat(&format!("Ada: {HEBREW}")));
    }
    assert_eq!((quad_count(&mut late), quad_count(&mut prompt)), (4, 12));
    finish(&mut late);
    assert_eq!(quad_count(&mut late), 12);
    assert_eq!(late.rect("Chat"), prompt.rect("Chat"));

    late.set_text("Chat", HEBREW);
    assert_eq!(quad_count(&mut late), 8, "the font is there from then on");
    late.edit("Chat", |label| label.font_weight = 300.0);
    assert_eq!(quad_count(&mut late), 8, "another face of it takes over with no gap");
}

#[test]
fn rect_and_the_exact_draw_list_wait_for_a_system_font() {
    let [mut measured, mut drawn, mut prompt] = [game(), game(), sized(1280.0, 720.0)];
    for ui in [&mut measured, &mut drawn, &mut prompt] {
        put(ui, "Chat", flat(HEBREW));
        ui.draw_list();
    }
    assert_eq!(measured.rect("Chat"), prompt.rect("Chat"));
    assert_alike(&drawn.picture(), &prompt.picture(), "after waiting");
    assert_eq!(drawn.next_frame(), None);
}

#[test]
fn a_label_may_go_or_change_while_its_font_is_on_the_way() {
    let mut ui = game();
    for name in ["Gone", "Changed"] {
        put(&mut ui, name, flat(HEBREW));
    }
    ui.draw_list();
    ui.destroy("Gone");
    ui.set_text("Changed", "Բարեւ");
    finish(&mut ui);
    assert_eq!(quad_count(&mut ui), 5);
}

#[test]
fn many_new_glyphs_are_spread_over_frames() {
    let (mut late, mut prompt) = (game(), sized(1280.0, 720.0));
    put_kana(&mut late);
    put_kana(&mut prompt);
    assert_eq!(quad_count(&mut prompt), 800);
    assert!(quad_count(&mut late) < 300);
    assert!(finish(&mut late) < 300);
    assert_eq!(quad_count(&mut late), 800);
    assert_alike(&late.picture(), &prompt.picture(), "once all have arrived");
}

#[test]
fn glyphs_that_show_stay_while_their_size_changes() {
    let mut ui = game();
    put_kana(&mut ui);
    ui.exact_draw_list();
    for size in [1.1, 5.0, 0.5] {
        ui.set_view(View::from_pixels((1280.0 * size) as u32, (720.0 * size) as u32, size));
        assert_eq!(quad_count(&mut ui), 800);
    }
}

#[test]
fn a_latin_hud_is_whole_in_its_first_frame() {
    let mut ui = game();
    for style in 0..8 {
        let label =
            UINode::label("Sphinx of black quartz, judge my vow: 1234567890").font_size(12.0 + 3.0 * style as f32);
        put(&mut ui, "", label.at(Anchor::TopLeft, 0.0, style as f32 * 50.0));
    }
    ui.draw_list();
    assert_eq!(ui.next_frame(), None);
}
