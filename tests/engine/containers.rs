//! What Chromium's recordings cannot hold of containers: their cost, and how they change.

use crate::support::*;

fn cell(index: usize) -> Element {
    Element::new(format!("Cell {index}"), flat("10").font_size(8.0))
}

#[test]
fn resolve_rect_pins_corners_to_fractions_of_the_parent() {
    let parent = Rect { x: 10.0, y: 20.0, w: 400.0, h: 200.0 };
    let resolved = |transform: RectTransform| <[f32; 4]>::from(resolve_rect(parent, &transform));
    assert_eq!(resolved(RectTransform::default()), [160.0, 70.0, 100.0, 100.0]);
    assert_eq!(resolved(RectTransform::stretch([1.0, 2.0, 3.0, 4.0])), [14.0, 21.0, 394.0, 196.0]);
    assert_eq!(resolved(RectTransform::stretch(300.0))[2..], [0.0, 0.0], "it does not turn inside out");
}

#[test]
fn a_change_goes_only_as_far_up_as_it_matters() {
    let mut ui = sized(1920.0, 1080.0);
    let row = |index: usize| {
        let label = cell(index).with(UILayoutItem::default().fill(1.0));
        Element::new("", UINode::panel().size(200.0, 12.0))
            .with(UIContainer::hstack(0.0))
            .children([label, cell(index + 1000)])
    };
    ui.spawn(Element::group("Column").with(UIContainer::vstack(1.0)).children((0..500).map(row)));

    let work = work_of(&mut ui, |ui| _ = ui.set_text("Cell 1025", "12345"));
    assert_eq!((work.shaped, work.arranged), (1, 1), "only its row");
    assert!(work.placed <= 3 && work.painted <= 3, "{work:?}");
    let work = work_of(&mut ui, |ui| _ = ui.edit("Cell 1025", |node| node.color = Color::BLACK));
    assert_eq!((work.arranged, work.measured, work.painted), (0, 0, 1));
    ui.insert("Cell 1025", UILayoutItem::default());
    let work = work_of(&mut ui, |ui| _ = ui.modify("Cell 1025", |item: &mut UILayoutItem| item.offset[0] = 4.0));
    assert_eq!((work.arranged, work.placed, work.painted), (0, 1, 0));
}

#[test]
fn a_wider_cell_moves_the_columns_after_it_and_paints_only_its_own() {
    let mut ui = sized(1920.0, 1080.0);
    ui.spawn(
        Element::group("Grid").with(UIContainer::grid(40, 2.0).column_widths([0.0])).children((0..1600).map(cell)),
    );
    let before = rect(&mut ui, "Cell 39")[0];
    let work = work_of(&mut ui, |ui| _ = ui.set_text("Cell 70", "100000"));
    assert!(rect(&mut ui, "Cell 39")[0] > before + 10.0);
    assert_eq!((work.shaped, work.arranged, work.painted), (1, 1, 41));
    assert_eq!(ui.frame().draw_calls, 1);
}

#[test]
fn deeply_nested_containers_are_not_laid_out_over_and_over() {
    let words = Element::new("Words", flat("Some words that wrap when they must").wrap(true));
    let nest = |inner, depth: u32| {
        let flow = [Flow::VStack, Flow::HStack, Flow::Grid, Flow::Absolute][depth as usize % 4];
        Element::group("").with(UIContainer::default().layout(flow).padding(1.0)).child(inner)
    };
    let mut ui = sized(420.0, 600.0);
    ui.spawn((0..120).fold(words, nest));
    let [x, _, w, h] = rect(&mut ui, "Words");
    assert_eq!((x, w), (120.0, 180.0));
    assert!(h > 80.0 && ui.stats().arranged <= 240);
}

#[test]
fn a_group_on_a_screen_changes_no_layout() {
    let mut ui = scene(
        r#"{"entities": [{"name": "HUD", "components": {"UIScreen": {}}, "children": [
        {"name": "Bar", "components": {"UINode": {"kind": "panel", "text": "", "anchor": "top-right", "w": 0.5, "h": 20, "bg": "white", "opacity": 1}}}]}]}"#,
    );
    ui.set_view(View::new(200.0, 100.0).safe_area(Insets::new(10.0, 30.0, 0.0, 0.0)));
    let before = rect(&mut ui, "Bar");
    ui.insert("HUD", UIGroup::default().opacity(0.5));
    assert_eq!(rect(&mut ui, "Bar"), before);
    assert_near(pixel(&ui.picture(), 100, 40), [255, 255, 255, 128], 1.0);
    assert_eq!(ui.to_scene().entities[0].components.node, None);
}

#[test]
fn extra_components_are_in_the_world_too() {
    let mut ui = sized(200.0, 100.0);
    let row = ui.spawn(
        Element::group("Row")
            .with(UIContainer::hstack(0.0))
            .children(["A", "B"].map(|name| Element::new(name, block([0.0, 0.0, 10.0, 10.0])))),
    );
    ui.edit_world(|world| world.entry(row).unwrap().get_component_mut::<UIContainer>().unwrap().gap = 5.0);
    assert_eq!(rect(&mut ui, "B")[0], 15.0);
    ui.edit_world(|world| _ = world.push((UISlider::default().value(7.0),)));
    assert_eq!(ui.value(ui.entities().last().unwrap()), Some(1.0.into()));
}
