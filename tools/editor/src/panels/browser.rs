//! Picks a file or a folder.

use std::path::{Path, PathBuf};

use egui::{Button, Key, ScrollArea, TextEdit, Ui};

pub struct FileBrowser {
    /// The path that has been typed or clicked.
    path: String,
    /// The folder that is listed, and for each entry whether it is a folder, and its name.
    listed: (PathBuf, Vec<(bool, String)>),
}

impl FileBrowser {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join("").display().to_string(), listed: Default::default() }
    }

    /// Shows the browser. Returns `Some(Some(path))` once a path is chosen, and `Some(None)` on Cancel.
    pub fn show(&mut self, ui: &mut Ui, verb: &str) -> Option<Option<PathBuf>> {
        ui.set_width(520.0);
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY));
        let mut is_chosen = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.listed.1.is_empty() {
            field.request_focus();
        }
        let folder =
            Path::new(&self.path).ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned();
        if self.listed.0 != folder {
            let entries = folder
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| (it.path().is_dir(), it.file_name().to_string_lossy().into_owned()));
            self.listed = (
                folder.clone(),
                entries.filter(|(_, name)| !name.starts_with('.')).chain([(true, "..".into())]).collect(),
            );
            self.listed.1.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        }
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).auto_shrink(false).show_rows(
            ui,
            20.0,
            self.listed.1.len(),
            |ui, rows| {
                for (is_folder, name) in &self.listed.1[rows] {
                    let path = if name == ".." { folder.parent().unwrap_or(&folder).into() } else { folder.join(name) };
                    let response = ui.add(Button::selectable(
                        Path::new(&self.path) == path,
                        format!("{name}{}", if *is_folder { "/" } else { "" }),
                    ));
                    if response.clicked() {
                        self.path = path.display().to_string();
                    }
                    is_chosen |= response.double_clicked() && !is_folder;
                }
            },
        );
        let [chosen, cancelled] = ui.horizontal(|ui| [verb, "Cancel"].map(|name| ui.button(name).clicked())).inner;
        if is_chosen || chosen { Some(Some(self.path.clone().into())) } else { cancelled.then_some(None) }
    }
}
