//! The shapes of scene. Each has about as many elements as it is asked for, under one named [`CONTAINER`].

use std::hint::black_box;

use hudlight_engine::{
    Anchor, Element, Input, Phase, RectTransform, SmolStr, Sprite, Transform, UICheckbox, UIContainer, UIDropdown,
    UIFollow, UINode, UIProgress, UIScreen, UISlider, UITextField, Ui, UiEventKind, Vec2,
};

use super::stage::SAMPLE;
use super::subject::CONTAINER;
use crate::rows::{self, GAP, RowKind, WINDOW_CORNER, label, prose, window};
use crate::timing::VIEW;

pub struct Shape {
    pub name: &'static str,
    pub build: fn(usize) -> Element,
    /// Runs once the elements are spawned.
    pub start: fn(&mut Ui),
    /// What the host does after each frame.
    pub end_frame: fn(&mut Ui),
}

const fn shape(name: &'static str, build: fn(usize) -> Element) -> Shape {
    Shape { name, build, start: |_| {}, end_frame: |_| {} }
}

pub const SHAPES: &[Shape] = &[
    shape("long list", |size| list(RowKind::SetHeight, size)),
    shape("grid", |size| {
        let cells = (0..size).map(|index| item(index, label(&index.to_string())));
        window(UIContainer::grid(10, GAP).column_widths([0.0]), cells)
    }),
    shape("flat, mostly out of view", |size| flat(size, Vec2::new(190.0, 60.0), 10)),
    shape("form", |size| window(UIContainer::vstack(GAP), (0..size / 3).map(form_row))),
    Shape {
        end_frame: |ui| _ = black_box(ui.accessibility_update("")),
        ..shape("screen reader", |size| list(RowKind::SetHeight, size))
    },
    shape("wrapping flow", |size| {
        window(UIContainer::hstack(GAP).wrap(true), (0..size).map(|index| item(index, button(index))))
    }),
    shape("many screens", |size| {
        let screen = |number: usize| {
            let place = |index: usize| button(index).at(Anchor::TopLeft, 120.0, 120.0 + 50.0 * (index % 9) as f32);
            Element::screen(format!("Screen {number}"), UIScreen::new().visible(number == 0))
                .children((number * 9..(number + 1) * 9).map(|index| item(index, place(index))))
        };
        whole_view().children((0..size / 10).map(screen))
    }),
    shape("auto-sized rows", |size| list(RowKind::AutoSize, size)),
    shape("one name", |size| {
        window(UIContainer::vstack(GAP), (0..size).map(|index| Element::new("Item", button(index))))
    }),
    Shape {
        start: |ui| {
            ui.add_global_listener(UiEventKind::PointerMove, |_, _| {});
            ui.on("Row 1", UiEventKind::Entered, |_, _| {});
            ui.focus("Row 2");
            ui.input(Input::mouse(Phase::Move, Vec2::from(WINDOW_CORNER) + 150.0));
        },
        ..shape("hover and focus", |size| list(RowKind::SetHeight, size))
    },
    shape("deep nesting", |size| {
        // The engine allows a limited depth, so past that the levels widen.
        let depth = (size / 50).clamp(1, 100);
        let level = |inner: Option<Element>, level: usize| {
            let labels = (1..size / depth).map(|index| item(level * size + index, label("Branch")));
            let stack = Element::new(format!("Level {level}"), label("")).with(UIContainer::vstack(0.0));
            Some(stack.children(inner).children(labels))
        };
        window(UIContainer::vstack(0.0), (0..depth).fold(None, level))
    }),
    Shape {
        start: |ui| (1..5).for_each(|row| _ = ui.play(&format!("Row {row}"), SAMPLE)),
        ..shape("a few animators", |size| list(RowKind::SetHeight, size))
    },
    shape("flat, all in view", |size| {
        let columns = size.isqrt() + 1;
        flat(size, Vec2::from(VIEW) / columns as f32, columns)
    }),
    shape("wrapped chat", |size| {
        let mut random = fastrand::Rng::with_seed(1);
        let lines = (0..size).map(|index| item(index, label(&prose(&mut random, 10 + index % 7 * 12)).wrap(true)));
        window(UIContainer::vstack(GAP), lines)
    }),
    shape("name plates in the world", |size| {
        let ship = |index: usize| {
            let position = [(index % 10) as f32 * 150.0 - 700.0, 400.0 - (index / 10) as f32 * 100.0, 0.0];
            Element::group(format!("Ship {index}"))
                .with(Transform::default().position(position))
                .with(Sprite::default().image(SAMPLE))
                .child(item(index, button(index)).with(UIFollow::default()))
        };
        whole_view().children((0..size / 2).map(ship))
    }),
];

fn item(index: usize, node: UINode) -> Element {
    Element::new(format!("Item {index}"), node)
}

fn button(index: usize) -> UINode {
    UINode::button(format!("Use {index}")).font_size(rows::FONT_SIZE)
}

fn list(kind: RowKind, size: usize) -> Element {
    window(UIContainer::vstack(GAP), (0..size / 4).map(|number| rows::row(kind, number)))
}

/// A container that neither places nor clips its children.
fn whole_view() -> Element {
    Element::new(CONTAINER, label("")).with(RectTransform::stretch(0.0))
}

fn flat(size: usize, cell: Vec2, columns: usize) -> Element {
    whole_view().children((0..size).map(|index| {
        let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * cell;
        let node = button(index).size(cell.x * 0.9, cell.y * 0.9).font_size(cell.y * 0.3);
        item(index, node.at(Anchor::TopLeft, corner.x, corner.y))
    }))
}

fn form_row(index: usize) -> Element {
    let control = item(index, label(""));
    let control = match index % 5 {
        0 => control.with(UISlider::default()),
        1 => control.with(UICheckbox::default()),
        2 => control.with(UIDropdown::default().options(["Low", "High"].map(SmolStr::new))),
        3 => control.with(UITextField::default().value("Ash")),
        _ => control.with(UIProgress::default().value(0.5)),
    };
    Element::new(format!("Row {index}"), label(""))
        .with(UIContainer::hstack(16.0))
        .child(Element::new("Caption", label(&format!("Setting {index}"))))
        .child(control)
}
