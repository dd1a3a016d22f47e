//! egui's side of the grid, scroll and list workloads, through its own `Grid` and `ScrollArea`.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Button, Color32, Grid, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};
use peer_common::Workload;
use peer_common::flow::*;

pub struct Flow {
    workload: Workload,
    /// Made once, as a game would keep them.
    cells: Vec<String>,
    rows: Vec<[String; 2]>,
    pub frame: usize,
}

impl Flow {
    pub fn new(workload: Workload) -> Self {
        let rows = (0..if workload == Workload::List { VIRTUAL_ROWS } else { ROWS }).map(row_texts).collect();
        Self { workload, cells: (0..CELLS).map(|cell| cell_text(cell, 0)).collect(), rows, frame: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.style_mut().interaction.selectable_labels = false;
        ui.spacing_mut().interact_size.y = 0.0;
        if self.workload == Workload::Grid {
            self.cells[CHANGING_CELL] = cell_text(CHANGING_CELL, self.frame);
            Grid::new("grid").min_col_width(0.0).min_row_height(0.0).spacing([CELL_GAP; 2]).show(ui, |ui| {
                for row in self.cells.chunks(COLUMNS) {
                    row.iter().for_each(|cell| _ = ui.label(words(cell, CELL_FONT)));
                    ui.end_row();
                }
            });
            return;
        }
        ui.spacing_mut().item_spacing = vec2(ROW_PADDING, ROW_GAP);
        let area = ScrollArea::vertical()
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
            .vertical_scroll_offset(offset(self.frame));
        if self.workload == Workload::List {
            area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, seen| {
                self.rows[seen].iter().for_each(|it| row(ui, it))
            });
        } else {
            area.show(ui, |ui| self.rows.iter().for_each(|it| row(ui, it)));
        }
    }
}

fn words(text: &str, size: f32) -> RichText {
    RichText::new(text).size(size).color(Color32::WHITE)
}

fn row(ui: &mut Ui, [name, score]: &[String; 2]) {
    let color = |[r, g, b]: [u8; 3]| Color32::from_rgb(r, g, b);
    let (_, rect) = ui.allocate_space(vec2(LIST_WIDTH, ROW_HEIGHT));
    ui.painter().rect_filled(rect, 4.0, color(ROW_FILL));
    let inner = UiBuilder::new().max_rect(rect.shrink2(vec2(ROW_PADDING, 0.0)));
    ui.new_child(inner.clone().layout(Layout::left_to_right(Align::Center))).label(words(name, ROW_FONT));
    let mut end = ui.new_child(inner.layout(Layout::right_to_left(Align::Center)));
    end.add(Button::new(words(BUTTON_TEXT, ROW_FONT)).fill(color(BUTTON_FILL)).min_size(BUTTON_SIZE.into()));
    end.label(words(score, ROW_FONT));
}
