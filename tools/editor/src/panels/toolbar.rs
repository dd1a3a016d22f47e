//! The row above the stage.

use egui::{ComboBox, Ui};

use crate::ScreenRow;
use crate::stage::{StagePanel, ViewPreset, align, distribute};
use crate::workspace::{Scope, Workspace};

pub fn toolbar(ui: &mut Ui, workspace: &mut Workspace, stage: &mut StagePanel, screens: &[ScreenRow]) {
    let is_editing = stage.play.is_none();
    ui.add_enabled_ui(is_editing, |ui| {
        let scopes = screens.iter().map(|row| (row.id.map_or(Scope::Loose, Scope::Isolated), row.title.as_str()));
        let scopes: Vec<_> = [(Scope::All, "All UI (ghosted)")].into_iter().chain(scopes).collect();
        let shown = scopes.iter().find(|(scope, _)| *scope == workspace.scope).map_or("Template", |(_, title)| title);
        ComboBox::from_id_salt("scope").selected_text(shown).width(130.0).truncate().height(400.0).show_ui(ui, |ui| {
            for (scope, title) in &scopes {
                ui.selectable_value(&mut workspace.scope, *scope, *title);
            }
        });
    });
    ComboBox::from_id_salt("shape").selected_text(stage.preset.name()).height(400.0).show_ui(ui, |ui| {
        for preset in ViewPreset::all() {
            ui.selectable_value(&mut stage.preset, preset, preset.name());
        }
    });
    for (name, zoom) in [("Fit", None), ("50%", Some(0.5)), ("100%", Some(1.0)), ("200%", Some(2.0))] {
        if ui.selectable_value(&mut stage.zoom, zoom, name).clicked() {
            stage.pan = egui::Vec2::ZERO;
        }
    }
    ui.separator();
    ui.toggle_value(&mut stage.snaps, "Snap")
        .on_hover_text("To the edges and middles of siblings and the parent. Hold Alt to drag freely");
    ui.add_enabled_ui(is_editing && !workspace.selection.is_empty(), |ui| {
        ui.menu_button("Align", |ui| {
            for (axis, names) in
                [["Left", "Centre", "Right", "Space across"], ["Top", "Middle", "Bottom", "Space down"]]
                    .into_iter()
                    .enumerate()
            {
                for (name, share) in names.into_iter().zip([Some(0.0), Some(0.5), Some(1.0), None]) {
                    if ui.button(name).clicked() {
                        let drag_targets = stage.drag_targets(workspace);
                        workspace.run(|it| {
                            if let Some(share) = share {
                                align(it, &drag_targets, axis, share)
                            } else {
                                distribute(it, &drag_targets, axis)
                            }
                        });
                    }
                }
            }
        });
    });
}
