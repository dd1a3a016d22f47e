//! Times long lists and graphs beside egui, and the other widgets at two sizes, and prints Markdown tables.

use std::sync::Arc;
use std::time::Duration;

use hudlight_engine::model::RowHeight;
use hudlight_engine::prelude::*;
use hudlight_engine::{Args, UIRichText};
use peer_common::Result;
use serde_json::json;

use crate::egui_rows;
use crate::rows::{self, HEIGHT, RowKind, WINDOW_CORNER, WINDOW_SIZE};
use crate::timing::{come_to_rest, cpu_time, fail_on_problem, figure, frame, median_and_worst, new_ui, sample};

/// How far a list moves in a frame: a brisk turn of the wheel, which brings a new row into sight about every other frame.
pub const SCROLL_STEP: f32 = 20.0;

/// Makes a scene of some size, and gives what to do to it before each frame.
type Scenario = fn(&mut Ui, usize) -> Result<Step>;
type Step = Box<dyn FnMut(&mut Ui, usize)>;

const LISTS: [(&str, Scenario); 4] = [
    ("A list", |ui, count| scrolling(ui, count, RowKind::SetHeight, UIList::default().row_height(HEIGHT))),
    ("A list with rows of their own height", |ui, count| {
        scrolling(ui, count, RowKind::AutoSize, UIList::default().row_height(RowHeight::Auto))
    }),
    ("A table", |ui, count| scrolling(ui, count, RowKind::SetHeight, table())),
    ("A tree", |ui, count| scrolling(ui, count, RowKind::SetHeight, UITree::default().row_height(HEIGHT))),
];

const OTHERS: [(&str, usize, Scenario); 9] = [
    ("Sorting a table's rows", 5000, sorting),
    ("Dragging a window of n rows", 500, window),
    ("Switching between tabs of n rows", 500, tabs),
    ("Opening and closing a menu over n rows", 500, menu),
    ("Panning over n buttons", 500, panning),
    ("Moving n rows under a mask", 500, masked),
    ("Tilting a stick beside n rows", 500, stick),
    ("Pointing round a radial menu of n", 6, radial_menu),
    ("A wave through n letters", 100, wave),
];

pub fn run() -> Result<()> {
    println!("| Scrolling | Rows | Hudlight µs | egui µs | Times egui | egui µs, painted | Times that |");
    println!("| --- |{}", " ---: |".repeat(6));
    for (title, scenario) in LISTS {
        for count in [10_000, 100_000] {
            let egui =
                [egui_rows::row_of_widgets, egui_rows::painted_row].map(|row| egui_rows::scrolling_ms(row, count));
            compare(title, count, micros(scenario, count)?, &egui);
        }
    }
    println!("\n| Every point changes | Points | Hudlight µs | egui µs | Times egui |\n| --- |{}", " ---: |".repeat(4));
    for count in [2000, 20_000] {
        compare("A graph", count, micros(graph, count)?, &[egui_rows::graph_ms(&readings(count))]);
    }
    println!("\n| A frame of | n | µs at n | µs at 10n |\n| --- | ---: | ---: | ---: |");
    for (title, count, scenario) in OTHERS {
        println!(
            "| {title} | {count} | {} | {} |",
            figure(micros(scenario, count)?),
            figure(micros(scenario, 10 * count)?)
        );
    }
    Ok(())
}

fn compare(title: &str, count: usize, ours: f64, egui_ms: &[f64]) {
    let figures = [ours].into_iter().chain(egui_ms.iter().flat_map(|ms| [ms * 1e3, ms * 1e3 / ours]));
    println!("| {title} | {count} | {} |", figures.map(figure).collect::<Vec<_>>().join(" | "));
}

/// The mean time of a frame, since frames that make a row cost more than those between them.
fn micros(scenario: Scenario, count: usize) -> Result<f64> {
    const FRAMES: usize = 16;
    let mut ui = new_ui();
    let mut step = scenario(&mut ui, count)?;
    come_to_rest(&mut ui);
    let mut frames = |first: usize| {
        for number in first..first + FRAMES {
            step(&mut ui, number);
            frame(&mut ui);
            ui.take_events();
        }
    };
    let [median, _] = median_and_worst(sample(31, Duration::from_secs(1), |round| cpu_time(|| frames(round * FRAMES))));
    fail_on_problem(&mut ui).map(|()| median * 1e3 / FRAMES as f64)
}

fn placed(name: &str) -> Element {
    let ([x, y], [w, h]) = (WINDOW_CORNER, WINDOW_SIZE);
    Element::new(name, UINode::panel().at(Anchor::TopLeft, x, y).size(w, h))
}

fn rows(name: &str, count: usize) -> Element {
    let rows = (0..count).map(|number| rows::row(RowKind::SetHeight, number));
    placed(name).with(UIScroll::default()).with(UIContainer::vstack(rows::GAP)).children(rows)
}

fn table() -> UITable {
    UITable::default().columns(["0", "1", "2"].map(|key| TableColumn::new(key, key, 1.0))).row_height(HEIGHT)
}

fn scrolling(ui: &mut Ui, count: usize, kind: RowKind, list: impl Component) -> Result<Step> {
    let mut row = Element { name: "Row".into(), ..rows::row(kind, 0) };
    let labels = row.children.drain(..).enumerate();
    row.children = labels.map(|(index, label)| label.with(UIBind::new("text", format!("item[{index}]")))).collect();
    ui.add_template(row);
    ui.set_data("players", &(0..count).map(rows::texts).collect::<Vec<_>>())?;
    ui.spawn(placed("List").with(list).with(UIRepeat::new("players", "Row")));
    ui.input(Input::mouse(Phase::Move, [WINDOW_CORNER[0] + 50.0, WINDOW_CORNER[1] + 100.0]));
    Ok(Box::new(|ui, _| _ = ui.input(Input::Wheel(Vec2::Y * SCROLL_STEP))))
}

/// Twice as many as are shown, so that each frame can start one further on.
fn readings(count: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..2 * count).map(|index| 0.5 + 0.4 * (index as f32 / 90.0).sin() + 0.05 * random.f32()).collect()
}

fn graph(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(placed("Graph").with(UIPath::default().range([0.0, 1.0])));
    let all = readings(count);
    Ok(Box::new(move |ui, number| {
        _ = ui.modify("Graph", |path: &mut UIPath| path.values = all[number % count..][..count].into())
    }))
}

fn sorting(ui: &mut Ui, count: usize) -> Result<Step> {
    drop(scrolling(ui, count, RowKind::SetHeight, table())?);
    Ok(Box::new(|ui, number| _ = ui.set_value("List", ["0", "-2"][number % 2])))
}

/// Holds the mouse down at `start`, and moves it to and fro.
fn dragging(start: Vec2) -> Step {
    Box::new(move |ui, number| {
        let phase = if number == 0 { Phase::Down } else { Phase::Move };
        ui.input(Input::mouse(phase, start + (number % 32) as f32));
    })
}

fn window(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(placed("Window").with(UIWindow::default()).child(rows("Rows", count).with(RectTransform::stretch(0.0))));
    Ok(dragging(Vec2::from(WINDOW_CORNER) + Vec2::new(200.0, -20.0)))
}

fn tabs(ui: &mut Ui, count: usize) -> Result<Step> {
    let names: Arc<[SmolStr]> = ["A".into(), "B".into()].into();
    names.iter().for_each(|name| _ = ui.spawn(rows(name, count)));
    ui.spawn(Element::group("Tabs").with(UITabs::default().options(names.clone()).pages(names)));
    Ok(Box::new(|ui, _| _ = ui.input(Input::Navigate(Navigation::NextTab))))
}

fn menu(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(rows("Rows", count));
    let items = ["Use", "Sell", "Drop"].map(|text| Element::new(text, UINode::styled("widget-menu-item").text(text)));
    ui.spawn(Element::group("Menu").with(UIPopover::default().menu(true).anchor("Row 3")).children(items));
    Ok(Box::new(|ui, number| _ = ui.set_value("Menu", number % 2 == 0)))
}

fn panning(ui: &mut Ui, count: usize) -> Result<Step> {
    let place = |number: usize| {
        UINode::button("1")
            .at(Anchor::TopLeft, (number % 20) as f32 * 80.0, (number / 20) as f32 * 80.0)
            .size(40.0, 40.0)
    };
    let buttons = (0..count).map(|number| Element::new("", place(number).follow_parent(true)));
    let map = Element::new("", UINode::label("").size(1600.0, count as f32 * 4.0)).children(buttons);
    ui.spawn(placed("View").with(UIPanZoom::default().x(100.0).y(100.0)).child(map));
    Ok(dragging(Vec2::from(WINDOW_CORNER) + 200.0))
}

fn masked(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(
        placed("Mask").with(UIGroup::default().mask(true)).child(rows("Rows", count).with(RectTransform::stretch(0.0))),
    );
    Ok(Box::new(|ui, number| _ = ui.modify("Rows", |scroll: &mut UIScroll| scroll.y = ((number % 32) as f32).into())))
}

fn stick(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(rows("Rows", count));
    ui.set_data("tilt", &json!([0, 0]))?;
    ui.spawn(
        Element::new("Stick", UINode::label("").at(Anchor::TopLeft, 900.0, 100.0))
            .with(UIStick::default())
            .with(UIBind::new("value", "tilt")),
    );
    Ok(dragging(Vec2::new(960.0, 160.0)))
}

fn radial_menu(ui: &mut Ui, count: usize) -> Result<Step> {
    let options: Vec<SmolStr> = (0..count).map(|number| number.to_string().into()).collect();
    ui.spawn(
        Element::new("Menu", UINode::label("").at(Anchor::TopLeft, 0.0, 0.0))
            .with(UIRadialMenu::default().options(options)),
    );
    Ok(Box::new(|ui, number| _ = ui.input(Input::mouse(Phase::Move, Vec2::from_angle(number as f32) * 120.0 + 160.0))))
}

fn wave(ui: &mut Ui, count: usize) -> Result<Step> {
    ui.spawn(Element::new("Speech", rows::label("").w(900.0).wrap(true)).with(UIRichText::default()));
    ui.set_rich_text(
        "Speech",
        format!("<wave>{}</wave>", rows::prose(&mut fastrand::Rng::with_seed(1), count)),
        Args::new(),
    );
    Ok(Box::new(|_, _| {}))
}
