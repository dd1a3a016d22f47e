//! bevy_ui's side of the grid and scroll workloads. It has no virtual list.

use bevy::prelude::*;
use peer_common::Workload;
use peer_common::flow::*;

/// Returns what each frame changes.
pub fn build(world: &mut World, font: &Handle<Font>, workload: Workload) -> Entity {
    world.insert_resource(UiScale(1.0));
    let label = |text: &str, size: f32| {
        (Text::new(text), TextFont::from_font_size(size).with_font(font.clone()), TextLayout::no_wrap())
    };
    if workload == Workload::Grid {
        let grid = Node {
            display: Display::Grid,
            position_type: PositionType::Absolute,
            grid_template_columns: RepeatedGridTrack::auto(COLUMNS as u16),
            row_gap: px(CELL_GAP),
            column_gap: px(CELL_GAP),
            ..default()
        };
        let grid = world.spawn(grid).id();
        let cells: Vec<_> =
            (0..CELLS).map(|cell| world.spawn((label(&cell_text(cell, 0), CELL_FONT), ChildOf(grid))).id()).collect();
        return cells[CHANGING_CELL];
    }
    assert!(workload == Workload::Scroll, "bevy_ui has no virtual list");
    let view = Node {
        width: px(LIST_WIDTH),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        row_gap: px(ROW_GAP),
        overflow: Overflow::scroll_y(),
        ..default()
    };
    let view = world.spawn(view).id();
    let fill = |[r, g, b]: [u8; 3]| BackgroundColor(Color::srgb_u8(r, g, b));
    let rounded = || Node {
        border_radius: BorderRadius::all(px(4)),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        ..default()
    };
    for [name, score] in (0..ROWS).map(row_texts) {
        let row = Node {
            height: px(ROW_HEIGHT),
            column_gap: px(ROW_PADDING),
            padding: UiRect::horizontal(px(ROW_PADDING)),
            ..rounded()
        };
        let row = world.spawn((row, fill(ROW_FILL), ChildOf(view))).id();
        world.spawn((Node { flex_grow: 1.0, ..default() }, label(&name, ROW_FONT), ChildOf(row)));
        world.spawn((label(&score, ROW_FONT), ChildOf(row)));
        let button = Node {
            width: px(BUTTON_SIZE[0]),
            height: px(BUTTON_SIZE[1]),
            justify_content: JustifyContent::Center,
            ..rounded()
        };
        let button = world.spawn((Button, button, fill(BUTTON_FILL), ChildOf(row))).id();
        world.spawn((label(BUTTON_TEXT, ROW_FONT), ChildOf(button)));
    }
    view
}

pub fn step(world: &mut World, subject: Entity, frame: usize) {
    match world.get_mut::<Text>(subject) {
        Some(mut text) => text.0 = cell_text(CHANGING_CELL, frame),
        None => world.get_mut::<ScrollPosition>(subject).unwrap().y = offset(frame),
    }
}
