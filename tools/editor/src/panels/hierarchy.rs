//! The tree of elements. Only the visible rows are built, so a large tree costs little.

use egui::{Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use rustc_hash::FxHashSet;

use super::{ACCENT, Command, Renaming, heading, menus, tag};
use crate::document::{Id, range_of};
use crate::workspace::Workspace;

const ROW: f32 = 20.0;
const INDENT: f32 = 13.0;

/// The drag payload while the selection is dragged to another place in the tree.
struct DraggedSelection;

#[derive(Default)]
pub struct Hierarchy {
    expanded: FxHashSet<Id>,
    filter: String,
    pub renaming: Option<Renaming>,
    /// The list's scroll offset and visible height in the last frame.
    scroll_window: (f32, f32),
}

impl Hierarchy {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            heading(ui, "Hierarchy");
            ui.menu_button("+", |ui| menus::create(ui, workspace, workspace.parent_for_new()));
            ui.add(egui::TextEdit::singleline(&mut self.filter).hint_text("Find").desired_width(f32::INFINITY));
        });
        let revealed = workspace.to_reveal.take();
        self.expanded.extend(revealed.into_iter().flat_map(|id| workspace.document.tree().ancestors(id).skip(1)));
        let rows = self.rows(workspace);
        let mut area = ScrollArea::vertical().id_salt("hierarchy").auto_shrink(false);
        if let Some(top) = rows.iter().position(|(id, _)| Some(*id) == revealed).map(|row| row as f32 * ROW) {
            let (offset, height) = self.scroll_window;
            area = area.vertical_scroll_offset(if (offset..offset + height - ROW).contains(&top) {
                offset
            } else {
                (top - height / 2.0).max(0.0)
            });
        }

        let background =
            ui.interact(ui.available_rect_before_wrap(), ui.make_persistent_id("background"), Sense::click());
        ui.spacing_mut().item_spacing.y = 0.0;
        let scrolled = area.show_rows(ui, ROW, rows.len() + 1, |ui, range| {
            for index in range.filter(|index| *index < rows.len()) {
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
                let response = ui.interact(rect, egui::Id::unique(("row", rows[index].0)), Sense::click_and_drag());
                self.row(ui, &response, rows[index], workspace);
                self.respond(ui, &response, (&rows, index), workspace, commands);
            }
        });
        self.scroll_window = (scrolled.state.clamped_offset().y, scrolled.inner_rect.height());
        if background.clicked() {
            workspace.selection.clear();
        } else if background.dnd_release_payload::<DraggedSelection>().is_some() {
            let ids = workspace.selection.clone();
            workspace.run(|document| document.move_to(&ids, Id::SCENE, usize::MAX));
        }
        background.context_menu(|ui| _ = ui.menu_button("Create", |ui| menus::create(ui, workspace, Id::SCENE)));
    }

    /// The rows that are listed, each with its depth.
    fn rows(&self, workspace: &Workspace) -> Vec<(Id, usize)> {
        let (document, filter) = (&workspace.document, self.filter.to_lowercase());
        if !filter.is_empty() {
            let found =
                document.tree().all_ids().into_iter().filter(|id| document.name(*id).to_lowercase().contains(&filter));
            return found.map(|id| (id, 0)).collect();
        }
        let tops = document.tree()[Id::SCENE].children.iter().chain([&Id::TEMPLATES]);
        let (mut rows, mut waiting) = (Vec::new(), Vec::from_iter(tops.rev().map(|id| (*id, 0))));
        while let Some((id, depth)) = waiting.pop() {
            rows.push((id, depth));
            if self.expanded.contains(&id) {
                waiting.extend(document.tree()[id].children.iter().rev().map(|child| (*child, depth + 1)));
            }
        }
        rows
    }

    fn row(&mut self, ui: &mut Ui, response: &Response, (id, depth): (Id, usize), workspace: &mut Workspace) {
        let (rect, visuals, document) = (response.rect, ui.visuals().clone(), &mut workspace.document);
        let (painter, is_selected) = (ui.painter_at(rect), workspace.selection.contains(&id));
        if is_selected || response.hovered() {
            painter.rect_filled(
                rect,
                4.0,
                if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
            );
        }
        let arrow = Rect::from_min_size(rect.min + vec2(depth as f32 * INDENT, 0.0), vec2(18.0, ROW));
        if !document.tree()[id].children.is_empty() {
            let toggle = ui.interact(arrow, response.id.with("arrow"), Sense::click());
            if toggle.clicked() && !self.expanded.remove(&id) {
                self.expanded.insert(id);
            }
            egui::collapsing_header::paint_default_icon(
                ui,
                self.expanded.contains(&id).into(),
                &toggle.with_new_rect(arrow.shrink2(vec2(4.5, 5.5))),
            );
        }
        if Renaming::show(&mut self.renaming, ui, rect.with_min_x(arrow.max.x), id, document) {
            return;
        }

        let components = document.element(id).components;
        let is_hidden = components.node.as_ref().is_some_and(|it| !it.visible)
            || components.screen.as_ref().is_some_and(|it| !it.visible || !it.enabled);
        let template = document.get(id, &["template"]).and_then(|name| name.as_str());
        let kind = components.path("kind").and_then(|kind| kind.as_str().map(String::from)).unwrap_or("group".into());
        let name = match document.name(id) {
            _ if id == Id::TEMPLATES => "Templates".into(),
            "" => format!("({})", template.unwrap_or(&kind)),
            name => format!("{name}  {}", components.screen.as_ref().map(range_of).unwrap_or_default()),
        };
        let is_dim = is_hidden || document.name(id).is_empty();
        let color = if is_selected {
            Color32::WHITE
        } else if is_dim {
            visuals.weak_text_color()
        } else {
            visuals.widgets.inactive.text_color()
        };
        painter.text(arrow.right_center(), Align2::LEFT_CENTER, name.trim(), FontId::proportional(12.5), color);
        let tags = components
            .screen
            .map(|_| ("screen", ACCENT))
            .into_iter()
            .chain(template.map(|name| (name, Color32::from_rgb(190, 150, 255))));
        tags.fold(rect.right_center() - vec2(8.0, 0.0), |right, (text, color)| tag(&painter, right, text, color));
    }

    fn respond(
        &mut self,
        ui: &Ui,
        response: &Response,
        (rows, index): (&[(Id, usize)], usize),
        workspace: &mut Workspace,
        commands: &mut Vec<Command>,
    ) {
        let ((id, depth), modifiers) = (rows[index], ui.input(|input| input.modifiers));
        self.take_drop(ui, response, (id, depth), workspace);
        if id == Id::TEMPLATES {
            response
                .clone()
                .on_hover_text("Drag an element here to make it a template")
                .context_menu(|ui| menus::create(ui, workspace, id));
            return;
        }
        let anchor =
            rows.iter().position(|(row, _)| Some(row) == workspace.selection.first()).filter(|_| modifiers.shift);
        let is_grabbed =
            (response.drag_started() || response.secondary_clicked()) && !workspace.selection.contains(&id);
        match anchor {
            _ if response.double_clicked() => self.renaming = Renaming::of(&workspace.document, id),
            _ if response.clicked() && modifiers.command => workspace.toggle(id),
            Some(anchor) if response.clicked() => {
                let span = rows[anchor.min(index)..=anchor.max(index)]
                    .iter()
                    .map(|(id, _)| *id)
                    .filter(|id| *id != Id::TEMPLATES);
                workspace.selection = if anchor <= index { span.collect() } else { span.rev().collect() };
            }
            _ if response.clicked() || is_grabbed => workspace.select(vec![id]),
            _ => {}
        }
        response.dnd_set_drag_payload(DraggedSelection);
        response.context_menu(|ui| {
            ui.menu_button("Create", |ui| menus::create(ui, workspace, id));
            ui.separator();
            menus::on_selection(ui, workspace, commands);
        });
    }

    /// Handles a drop on a row. Its top and bottom quarters insert before and after it, and its middle inserts inside
    /// it.
    fn take_drop(&mut self, ui: &Ui, response: &Response, (id, depth): (Id, usize), workspace: &mut Workspace) {
        let Some(pointer) = response.dnd_hover_payload::<DraggedSelection>().and(ui.ctx().pointer_latest_pos()) else {
            return;
        };
        let (rect, share) = (
            response.rect.with_min_x(response.rect.min.x + depth as f32 * INDENT),
            (pointer.y - response.rect.top()) / ROW,
        );
        let (parent, index) = match workspace.document.tree().position_of(id).filter(|_| !(0.25..0.75).contains(&share))
        {
            Some((parent, index)) => {
                ui.painter().hline(
                    rect.x_range(),
                    if share < 0.5 { rect.top() } else { rect.bottom() },
                    Stroke::new(2.0, ACCENT),
                );
                (parent, index + usize::from(share >= 0.5))
            }
            None => {
                ui.painter().rect_stroke(rect, 4.0, Stroke::new(1.5, ACCENT), StrokeKind::Inside);
                (id, usize::MAX)
            }
        };
        if response.dnd_release_payload::<DraggedSelection>().is_some() && !workspace.selection.contains(&id) {
            let ids = workspace.selection.clone();
            workspace.run(|document| match id {
                Id::TEMPLATES => {
                    document.tree().outermost(&ids).into_iter().try_for_each(|id| document.make_template(id))
                }
                _ => document.move_to(&ids, parent, index),
            });
            workspace.select(ids);
        }
    }
}
