//! Links, moving letters, ruby, pixel fonts, collections and line breaks. The conformance suite has underlines and features.

use crate::support::accessibility::Listener;
use crate::support::*;

fn rich(markup: &str, node: UINode) -> Harness {
    let mut ui = sized(300.0, 120.0);
    ui.spawn(Element::new("Text", node).with(UIRichText::default().markup(markup)));
    ui
}

fn link_events(ui: &mut Ui) -> Vec<String> {
    let kinds = [UiEventKind::LinkClicked, UiEventKind::LinkEntered, UiEventKind::LinkLeft];
    let events = ui.take_events().into_iter().filter(|event| kinds.contains(&event.kind) && event.name == "Text");
    events.map(|event| format!("{:?} {}", event.kind, event.value.unwrap().as_text().unwrap())).collect()
}

#[test]
fn a_link_takes_hover_clicks_and_focus_on_each_of_its_lines() {
    let mut ui = rich("Go <link=mill>to the old mill</link> <link=inn>inn</link>", flat("").w(125.0).wrap(true));
    ui.click_at([10.0, 15.0]);
    assert_eq!(link_events(&mut ui).len(), 0);
    ui.click_at([10.0, 45.0]);
    assert_eq!(
        (link_events(&mut ui), ui.cursor()),
        (vec!["LinkEntered mill".into(), "LinkClicked mill".into()], Cursor::Pointer)
    );
    ui.send([Input::mouse(Phase::Leave, [0.0; 2])]);
    ui.blur();
    ui.take_events();
    ["Shift+Tab", "Enter"].into_iter().for_each(|key| ui.key(key));
    assert_eq!(link_events(&mut ui), ["LinkEntered inn", "LinkClicked inn"]);
    assert_says(&Listener::new(&mut ui).outline(false).join("\n"), &["Link to the old mill", "*Link inn"]);
    assert!(!ui.to_scene().to_json().unwrap().contains("Links"));

    ui.set_text("Text", "<link=a>plain</link>");
    ui.click_at([10.0, 15.0]);
    assert!(link_events(&mut ui).iter().all(|event| event.starts_with("LinkLeft")));
    assert_eq!(ui.entity_count(), 1);
}

#[test]
fn a_link_that_is_not_yet_revealed_does_nothing() {
    let mut ui = rich("Go to <link=inn>the inn</link>", flat(""));
    ui.insert("Text", UITextStyle::default().reveal(0.2));
    ui.click_at([100.0, 15.0]);
    assert_eq!(link_events(&mut ui).len(), 0);
}

#[test]
fn moving_letters_reshape_nothing_follow_reveal_and_rest_when_they_should() {
    for tag in ["wave", "shake"] {
        let mut ui = rich(&format!("<{tag}=0.3>Ghosts</{tag}>"), flat("").y(30.0));
        let (first, size) = (ui.picture(), rect(&mut ui, "Text"));
        let work = work_of(&mut ui, |ui| ui.wait(0.13));
        assert_eq!((work.shaped, work.measured, rect(&mut ui, "Text")), (0, 0, size));
        assert!(Difference::between(&first, &ui.picture(), 8).is_some(), "{tag}");
        ui.insert("Text", UITextStyle::default().reveal(0.5));
        assert!(ink(&ui.picture()) < ink(&first) * 0.7);
        for stop in
            [|ui: &mut Ui| ui.set_reduced_motion(true), |ui: &mut Ui| (ui.set_reduced_motion(false), ui.hide("Text")).0]
        {
            stop(&mut ui);
            ui.wait(0.1);
            ui.exact_draw_list();
            assert_eq!(ui.next_frame(), None, "{tag}");
        }
    }
}

#[test]
fn ruby_stands_over_its_base() {
    let mut ui = rich("a <ruby=small>WWWW</ruby> b", flat("").y(40.0));
    let picture = ui.picture();
    let is_inked = |xs| pixels(&picture, xs, 40..52).any(|pixel| pixel[3] > 100);
    assert_eq!((is_inked(0..20), is_inked(45..90), ui.text("Text")), (false, true, "a WWWW b"));
}

#[test]
fn a_bitmap_font_is_drawn_texel_for_texel_with_its_kerning() {
    let description = "info face=\"Tiny\" size=8\ncommon lineHeight=10 base=8\npage id=0 file=\"tiny_0.png\"\n\
        char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=4 xadvance=6 page=0\nkerning first=65 second=65 amount=-1";
    let project = Project::with(&[
        ("scene.json", r#"{"fonts": [{"src": "Tiny.fnt"}], "entities": []}"#),
        ("Tiny.fnt", description),
    ]);
    project.write("tiny_0.png", png(4, 4, |x, y| if (x + y) % 2 == 0 { WHITE } else { CLEAR }));
    let mut ui = Harness::open(project.path("scene.json")).with_view(View::new(60.0, 40.0));
    let node = flat("AA").font("Tiny").font_size(24.0).x(0.3).color([1.0, 0.0, 0.0]);
    ui.spawn(Element::new("Text", node).with(UITextStyle::default().pixelated(true)));
    let picture = ui.picture();
    assert_eq!((ink(&picture), rect(&mut ui, "Text")[2]), (2.0 * 8.0 * 9.0, 33.0));
    assert!(picture.pixels().all(|pixel| [RED, CLEAR].contains(&pixel.0)));
    ui.assert_no_problems();
}

#[test]
fn pixelated_text_has_no_smoothing_at_any_offset() {
    let mut ui = sized(200.0, 60.0);
    ui.spawn(Element::new("Text", flat("Wavy 12").x(3.4).y(2.6)).with(UITextStyle::default().pixelated(true)));
    let picture = ui.picture();
    assert!(ink(&picture) > 200.0 && picture.pixels().all(|pixel| [0, 255].contains(&pixel[3])));
}

/// A `.ttc` file of whole fonts, whose tables' offsets are moved to where each now is.
fn collection(fonts: [Vec<u8>; 2]) -> Vec<u8> {
    let mut file = [&b"ttcf"[..], &[0, 1, 0, 0, 0, 0, 0, 2], &[0; 8]].concat();
    for (index, mut font) in fonts.into_iter().enumerate() {
        let start = file.len() as u32;
        file[12 + 4 * index..][..4].copy_from_slice(&start.to_be_bytes());
        for table in 0..usize::from(font[5]) {
            let offset = font[20 + 16 * table..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start).to_be_bytes();
        }
        file.extend(font);
    }
    file
}

#[test]
fn any_face_of_a_collection_can_be_used() {
    let files = ["Inter-Regular.ttf", "Fredoka-Regular.ttf"].map(|name| format!("conformance/assets/fonts/{name}"));
    let (mut ui, both) = (sized(300.0, 60.0), collection(files.each_ref().map(|file| read(file))));
    let face = |index| FontFace { family: Some("Second".into()), index: Some(index), ..FontFace::new("both.ttc") };
    assert_says(&ui.add_font(&face(2), both.clone()).unwrap_err().to_string(), &["both.ttc"]);
    ui.add_font(&face(1), both).unwrap();
    add_font(&mut ui, "Alone", &files[1]);
    put(&mut ui, "Text", flat("Quartz").font("Second"));
    let from_collection = ui.picture();
    ui.edit("Text", |node| node.font = "Alone".into());
    assert_alike(&ui.picture(), &from_collection, "the second face");
}

#[test]
fn an_installed_family_is_found_by_its_name() {
    // tests/run installs DejaVu. Its M is 0.863 em wide, and Inter's is not.
    let mut ui = sized(300.0, 60.0);
    put(&mut ui, "Text", flat("M").font("dejavu sans").font_weight(400.0).font_size(100.0));
    assert_near([rect(&mut ui, "Text")[2]], [86.3], 0.1);
}

#[test]
fn tabular_digits_keep_a_timers_width() {
    let mut ui = sized(300.0, 60.0);
    put(&mut ui, "Timer", flat(""));
    let widths = |ui: &mut Ui| ["11:11", "40:08"].map(|text| (ui.set_text("Timer", text), rect(ui, "Timer")[2]).1);
    assert!(matches!(widths(&mut ui), [narrow, wide] if narrow < wide - 5.0));
    ui.insert("Timer", UITextStyle::default().features([model::FontFeature::TABULAR_NUMBERS]));
    assert!(matches!(widths(&mut ui), [one, other] if one == other));
}

#[test]
fn korean_can_keep_its_words_whole() {
    let mut ui = sized(300.0, 200.0);
    put(&mut ui, "Word", flat("안녕하세요"));
    let width = rect(&mut ui, "Word")[2] * 1.8;
    put(&mut ui, "Text", flat("안녕하세요 안녕하세요 안녕하세요").w(width).wrap(true));
    let lines = |ui: &mut Ui| (rect(ui, "Text")[3] / 28.8).round();
    assert_eq!(lines(&mut ui), 2.0);
    ui.insert("Text", UITextStyle::default().word_break(model::WordBreak::KeepAll));
    assert_eq!(lines(&mut ui), 3.0);
}
