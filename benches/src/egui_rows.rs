//! egui's frame for the list of [`rows`](crate::rows), and for a graph. It is the same whatever has changed.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use egui::{
    Align, Align2, Color32, Context, FontData, FontDefinitions, FontId, Label, Layout, Pos2, RawInput, Rect, RichText,
    ScrollArea, Sense, Ui, UiBuilder, vec2,
};

use crate::rows::{self, FONT_SIZE, GAP, HEIGHT, LABELS, WINDOW_CORNER, WINDOW_SIZE};
use crate::timing::{VIEW, cpu_time, median_and_worst, sample};

const FILL: Color32 = Color32::from_rgb(51, 115, 230);

/// One way to write a row in egui.
pub type Row = fn(&mut Ui, &[String; 3]);

/// The median CPU ms to lay out all of `count` rows and tessellate those in sight.
pub fn frame_ms(row: Row, count: usize) -> f64 {
    // A game would keep its strings, so making them is not timed.
    let texts: Vec<_> = (0..count).map(rows::texts).collect();
    median_ms(1, |ui, _| _ = ScrollArea::vertical().show(ui, |ui| texts.iter().for_each(|texts| row(ui, texts))))
}

/// The ms of a frame of a virtual list that is being scrolled.
pub fn scrolling_ms(row: Row, count: usize) -> f64 {
    let texts: Vec<_> = (0..count).map(rows::texts).collect();
    median_ms(16, |ui, number| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().vertical_scroll_offset(number as f32 * crate::widgets::SCROLL_STEP);
        area.show_rows(ui, HEIGHT, count, |ui, seen| texts[seen].iter().for_each(|texts| row(ui, texts)));
    })
}

/// The ms of a frame of one line through half of `readings`, which starts one further on each time.
pub fn graph_ms(readings: &[f32]) -> f64 {
    let count = readings.len() / 2;
    median_ms(16, |ui, number| {
        let rect = ui.max_rect();
        let point = |(index, value): (usize, &f32)| rect.lerp_inside(vec2(index as f32 / count as f32, 1.0 - value));
        ui.painter()
            .line(readings[number % count..][..count].iter().enumerate().map(point).collect(), (2.0, Color32::WHITE));
    })
}

/// Times `batch` frames together. `content` fills the window, and is told the frame's number.
fn median_ms(batch: usize, content: impl Fn(&mut Ui, usize)) -> f64 {
    let context = Context::default();
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Inter".into(), Arc::new(FontData::from_static(hudlight_assets::DEFAULT_FONT)));
    for family in fonts.families.values_mut() {
        family.push("Inter".into());
    }
    context.set_fonts(fonts);

    let frame = |number| {
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, VIEW.into())), ..Default::default() };
        let mut output = context.run_ui(input, |ui| content(&mut window(ui), number));
        output.textures_delta.clear();
        black_box(context.tessellate(output.shapes, output.pixels_per_point));
    };
    // The first frames fill egui's caches of glyphs and lines.
    (0..3).for_each(frame);
    let timed = |round| cpu_time(|| (round * batch..(round + 1) * batch).for_each(frame));
    median_and_worst(sample(31, Duration::from_millis(100), timed))[0] / batch as f64
}

fn window(ui: &mut Ui) -> Ui {
    let rect = Rect::from_min_size(WINDOW_CORNER.into(), WINDOW_SIZE.into());
    ui.painter().rect_filled(rect, 8.0, Color32::from_black_alpha(153));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    ui.spacing_mut().item_spacing.y = GAP;
    ui
}

/// A widget for each label, which egui places. This is how its own examples are written.
pub fn row_of_widgets(ui: &mut Ui, texts: &[String; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(WINDOW_SIZE[0], HEIGHT), Sense::click());
    ui.painter().rect_filled(rect, 8.0, FILL);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    for text in texts {
        ui.add(Label::new(RichText::new(text).size(FONT_SIZE).color(Color32::WHITE)).selectable(false));
    }
}

/// One widget with its text painted at set places, which is egui's faster way.
pub fn painted_row(ui: &mut Ui, texts: &[String; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(WINDOW_SIZE[0], HEIGHT), Sense::click());
    let painter = ui.painter();
    painter.rect_filled(rect, 8.0, FILL);
    for ((_, x), text) in LABELS.into_iter().zip(texts) {
        let start = rect.left_center() + vec2(x, 0.0);
        painter.text(start, Align2::LEFT_CENTER, text, FontId::proportional(FONT_SIZE), Color32::WHITE);
    }
}
