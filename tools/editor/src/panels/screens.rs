//! The Screens tab.

use egui::{Align2, Button, Color32, FontId, ScrollArea, Sense, Ui, vec2};
use hudlight_engine::{Element, UIScreen};

use super::{Renaming, heading, tag};
use crate::document::{Document, Id, ScreenRow, to_json};
use crate::workspace::{Scope, Workspace};

#[derive(Default)]
pub struct Screens {
    pub rows: Vec<ScreenRow>,
    groups: Vec<Id>,
    /// The document's version that `rows` and `groups` were made from. They are not rebuilt in the middle of a drag.
    version: Option<u64>,
    renaming: Option<Renaming>,
}

impl Screens {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let document = &workspace.document;
        if document.version().is_some_and(|version| self.version.replace(version) != Some(version)) {
            self.rows = document.screens();
            self.groups = document.loose_groups();
        }
        let open = self.rows.iter().filter_map(|row| row.id).find(|id| workspace.scope == Scope::Isolated(*id));
        ui.horizontal(|ui| {
            heading(ui, "Screens");
            if ui.button("+ New Screen").clicked() {
                open_made(workspace, |document| {
                    document.add(Id::SCENE, usize::MAX, to_json(&Element::screen("Screen", UIScreen::new())))
                });
            }
            ui.add_enabled_ui(open.is_some(), |ui| {
                ui.menu_button("…", |ui| open.map(|id| self.screen_menu(ui, workspace, id)))
            });
        });
        ScrollArea::vertical().id_salt("screens").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for row in self.rows.clone() {
                self.row(ui, workspace, &row);
            }
            if workspace.scope == Scope::Loose || self.rows.len() == 1 {
                ui.spacing_mut().item_spacing.y = 3.0;
                for &id in self.groups.iter().take(30) {
                    if ui
                        .add(Button::new(format!("Make a Screen from {}", workspace.document.name(id))).truncate())
                        .clicked()
                    {
                        open_made(workspace, |document| document.make_screen(id).map(|()| id));
                    }
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, ScreenRow { id, title, tags }: &ScreenRow) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
        let scope = id.map_or(Scope::Loose, Scope::Isolated);
        if id.is_some_and(|id| Renaming::show(&mut self.renaming, ui, rect, id, &mut workspace.document)) {
            return;
        }
        let (painter, visuals) =
            (ui.painter_at(rect), ui.style().interact_selectable(&response, workspace.scope == scope));
        if workspace.scope == scope || response.hovered() {
            painter.rect_filled(rect, 4.0, visuals.weak_bg_fill);
        }
        painter.text(
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            title,
            FontId::proportional(12.5),
            visuals.text_color(),
        );
        tags.iter().rfold(rect.right_center() - vec2(8.0, 0.0), |right, text| {
            tag(
                &painter,
                right,
                text,
                if text.contains(' ') { ui.visuals().warn_fg_color } else { Color32::from_gray(170) },
            )
        });
        if response.clicked() || response.secondary_clicked() {
            workspace.select(id.iter().copied().collect());
            workspace.scope = scope;
        }
        if let Some(id) = *id {
            if response.double_clicked() {
                self.renaming = Renaming::of(&workspace.document, id);
            }
            response.context_menu(|ui| self.screen_menu(ui, workspace, id));
        }
    }

    fn screen_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: Id) {
        if ui.button("Add variant").on_hover_text("A copy with the same name, for narrower windows").clicked() {
            open_made(workspace, |document| document.add_variant(id));
        }
        if ui.button("Duplicate").clicked() {
            open_made(workspace, |document| document.duplicate(&[id]).pop().ok_or("it cannot be copied".into()));
        }
        if ui.button("Rename").clicked() {
            self.renaming = Renaming::of(&workspace.document, id);
        }
        if ui.button("Delete").clicked() {
            workspace.document.delete(&[id]);
        }
    }
}

fn open_made(workspace: &mut Workspace, make: impl FnOnce(&mut Document) -> Result<Id, String>) {
    if let Some(id) = workspace.run(make) {
        workspace.select(vec![id]);
        workspace.scope = Scope::Isolated(id);
    }
}
