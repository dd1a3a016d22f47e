//! The egui panels around the stage.

mod asset_import;
mod assets;
mod browser;
mod hierarchy;
mod inspector;
mod menus;
mod problems;
mod screens;
mod slices;
mod theme;
mod timeline;
mod toolbar;

pub use assets::{Assets, DraggedAsset};
pub use browser::FileBrowser;
pub use hierarchy::Hierarchy;
pub use inspector::inspector;
pub use menus::{Command, menu_bar, shortcuts};
pub use problems::ProblemsPanel;
pub use screens::Screens;
pub use theme::{ACCENT, apply_theme, heading, set_fallback_fonts, tag};
pub use timeline::Timeline;
pub use toolbar::toolbar;

/// A name that is being typed in its row of a list.
pub struct Renaming {
    id: crate::Id,
    name: String,
    is_new: bool,
}

impl Renaming {
    pub fn of(document: &crate::Document, id: crate::Id) -> Option<Self> {
        Some(Self { id, name: document.name(id).into(), is_new: true })
    }

    /// Shows the text field if `id` is being renamed, and returns whether it is.
    pub fn show(
        renaming: &mut Option<Self>,
        ui: &mut egui::Ui,
        rect: egui::Rect,
        id: crate::Id,
        document: &mut crate::Document,
    ) -> bool {
        let Some(this) = renaming.as_mut().filter(|it| it.id == id) else { return false };
        let field = ui.make_persistent_id("renaming");
        if std::mem::take(&mut this.is_new) {
            let mut state = egui::text_edit::TextEditState::default();
            let [start, end] = [0, this.name.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
            state.store(ui.ctx(), field);
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        if ui.place(rect, egui::TextEdit::singleline(&mut this.name).id(field)).lost_focus() {
            if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                document.rename_with_variants(id, &this.name);
            }
            *renaming = None;
        }
        true
    }
}
