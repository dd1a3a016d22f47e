//! Containers, widgets and styles.

use hudlight_engine::*;

use super::scenarios::{Scenario, grid, name, wave};

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "Rows of a form with sliders, through a live resize",
        size: 100,
        build: |_, size| {
            let row = |index| {
                let slider = Element::new("", UINode::label(""))
                    .with(UISlider::default())
                    .with(UILayoutItem::default().fill(1.0));
                let check = Element::new("", UINode::label("On")).with(UICheckbox::default());
                Element::group("").with(UIContainer::hstack(8.0)).children([
                    Element::new("", UINode::label(name(index))),
                    slider,
                    check,
                ])
            };
            let form = Element::new("", UINode::panel().size(0.8, 0.8)).with(UIScroll::default());
            Ok(vec![form.with(UIContainer::vstack(4.0)).children((0..size).map(row))])
        },
        step: |ui, _, frame| ui.set_view(View::from_pixels(super::SIZE[0] - 16 * frame as u32, super::SIZE[1], 1.0)),
    },
    Scenario {
        name: "Radial progress rings with borders, all changing",
        size: 200,
        build: |_, size| {
            let ring = UIProgress::default().direction(FillDirection::Clockwise).thickness(4.0);
            let discs = grid(size, |_, cell| UINode::panel().size(cell.y, cell.y).corner_radius(cell.y));
            Ok(discs.map(|disc| disc.with(ring.clone()).with(UIBoxStyle::default().border_width(1.0))).collect())
        },
        step: |ui, size, frame| {
            for index in 0..size {
                _ = ui.set_value(&name(index), wave(frame, index).abs());
            }
        },
    },
    Scenario {
        name: "Groups, all fading",
        size: 20,
        build: |_, size| {
            let cards = grid(size, |_, cell| UINode::panel().size(cell.x * 0.9, cell.y * 0.9));
            Ok(cards.map(|card| card.child(Element::new("", UINode::button("Use").follow_parent(true)))).collect())
        },
        step: |ui, size, frame| {
            for index in 0..size {
                ui.modify(&name(index), |it: &mut UIGroup| it.opacity = wave(frame, index).abs());
            }
        },
    },
    Scenario {
        name: "Outlined rich text in a scroll view, a line each frame",
        size: 100,
        build: |_, size| {
            let log =
                Element::new("Log", UINode::panel().size(420.0, 0.8)).with(UIScroll::default().stick_to_end(true));
            Ok(vec![log.with(UIContainer::vstack(2.0)).children((0..size).map(rich_line))])
        },
        step: |ui, size, frame| {
            ui.destroy(&name(frame));
            ui.spawn_in("Log", rich_line(size + frame)).expect("the log exists");
        },
    },
    Scenario {
        name: "Typing in a field, by words in it",
        size: 200,
        build: |_, size| {
            let words: Vec<_> =
                (0..size).map(|index| format!("word{index}{}", if index % 40 == 39 { "\n" } else { " " })).collect();
            let field = UITextField::default().lines(10).value(words.concat());
            Ok(vec![Element::new("Field", UINode::label("").size(600.0, 0.0)).with(field)])
        },
        step: |ui, _, frame| {
            ui.focus("Field");
            ui.input(Input::Text(if frame % 6 == 0 { " " } else { "e" }.into()));
        },
    },
    Scenario {
        name: "Plural messages, the language changing each frame",
        size: 100,
        build: |ui, size| {
            ui.add_translation("en", "coins = { $count ->\n [one] One coin\n *[other] { $count } coins\n}")?;
            ui.add_translation("de", "coins = { $count ->\n [one] Eine Münze\n *[other] { $count } Münzen\n}")?;
            let message =
                |count: usize| UILocalized::default().key("coins").args([("count".into(), count.into())].into());
            Ok(grid(size, |_, _| UINode::label(""))
                .enumerate()
                .map(|(count, label)| label.with(message(count)))
                .collect())
        },
        step: |ui, _, frame| ui.set_locale(["en", "de"][frame % 2]),
    },
];

fn rich_line(index: usize) -> Element {
    let markup =
        format!("<color=gold><b>Player{index}</b></color> found <i>{}</i> crystals beyond the north gate", index * 37);
    let node = UINode::label("").font_size(16.0).wrap(true);
    Element::new(name(index), node).with(UIRichText::default().markup(markup)).with(UITextStyle::default().outline(1.5))
}
