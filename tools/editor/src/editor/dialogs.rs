//! Saving, opening and quitting, with the dialogs that keep them from losing work.

use std::path::{Path, PathBuf};

use egui::{Context, Modal, RichText, Ui};

use super::{Editor, Panels};
use crate::Document;
use crate::panels::FileBrowser;
use crate::storage::Storage;
use crate::workspace::Workspace;

/// An action that closes the document.
pub enum ExitAction {
    Quit,
    Open(PathBuf),
}

/// A save that waits for an answer.
#[derive(Default)]
pub struct PendingSave {
    /// What to do once the scene is saved.
    then: Option<ExitAction>,
    may_replace_read_only: bool,
}

pub enum Dialog {
    Recover(Box<Document>),
    /// The file has changed, and so has the document.
    Conflict(Option<PendingSave>),
    ReadOnly(PendingSave),
    Unsaved(ExitAction),
    Open(FileBrowser),
    Add(FileBrowser),
}

/// Shows a question with a button for each answer, and returns the index of the one that was clicked.
fn ask(ui: &mut Ui, question: &str, answers: &[&str]) -> Option<usize> {
    ui.set_width(400.0);
    ui.label(RichText::new(question).strong());
    ui.add_space(10.0);
    ui.horizontal(|ui| (0..answers.len()).filter(|index| ui.button(answers[*index]).clicked()).last()).inner
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (name, mut picked) = (self.document().path().file_name().unwrap_or_default().display().to_string(), None);
        let answer = Modal::new(egui::Id::unique("dialog")).show(context, |ui| match &mut dialog {
            Dialog::Recover(_) => {
                let warning = if self.storage.is_newer_than_recovery() {
                    " The file has changed since, and saving them would undo that."
                } else {
                    ""
                };
                ask(
                    ui,
                    &format!("Changes to {name} were not saved last time.{warning}"),
                    &["Recover them", "Discard them"],
                )
            }
            Dialog::Conflict(_) => ask(
                ui,
                &format!("{name} has changed on disk, and has changes here too."),
                &["Keep mine", "Load the file"],
            ),
            Dialog::ReadOnly(_) => ask(ui, &format!("{name} is read-only."), &["Save anyway", "Cancel"]),
            Dialog::Unsaved(_) => ask(ui, &format!("Save the changes to {name}?"), &["Save", "Don't save", "Cancel"]),
            Dialog::Open(browser) => browser.show(ui, "Open").map(|path| picked = path).map(|()| 0),
            Dialog::Add(browser) => browser.show(ui, "Add").map(|path| picked = path).map(|()| 0),
        });
        let may_be_dismissed = !matches!(dialog, Dialog::Recover(_) | Dialog::Conflict(_));
        match (answer.inner, dialog) {
            (None, _) if may_be_dismissed && answer.should_close() => {}
            (None, dialog) => return self.dialog = Some(dialog),
            (Some(0), Dialog::Recover(document)) => {
                self.workspace.document.replace_with(&document);
                self.workspace.stage_first_screen();
            }
            (_, Dialog::Recover(_)) => self.storage.recovery.discard(),
            (Some(0), Dialog::Conflict(pending)) => {
                self.storage.ignore_disk_changes();
                if let Some(pending) = pending {
                    self.save(pending);
                }
            }
            (_, Dialog::Conflict(_)) => self.reload(),
            (Some(0), Dialog::ReadOnly(pending)) => self.save(PendingSave { may_replace_read_only: true, ..pending }),
            (Some(0), Dialog::Unsaved(action)) => {
                self.save(PendingSave { then: Some(action), ..PendingSave::default() })
            }
            (Some(1), Dialog::Unsaved(action)) => self.exit(action),
            (_, Dialog::ReadOnly(_) | Dialog::Unsaved(_)) => {}
            (_, Dialog::Open(_)) => {
                if let Some(path) = picked {
                    self.request_exit(ExitAction::Open(path));
                }
            }
            (_, Dialog::Add(_)) => {
                if let Some(path) = &picked {
                    self.drop_file(path);
                }
            }
        }
        context.request_repaint();
    }

    /// Saves the scene. Asks first if the file is read-only, or if something else has written to it.
    pub(super) fn save(&mut self, pending: PendingSave) {
        if self.storage.is_stale() {
            self.dialog = Some(Dialog::Conflict(Some(pending)));
        } else if !pending.may_replace_read_only && self.storage.is_read_only() {
            self.dialog = Some(Dialog::ReadOnly(pending));
        } else if let Err(error) = self.storage.save(&mut self.workspace.document) {
            self.workspace.notice = format!("not saved: {error}");
        } else {
            self.workspace.notice.clear();
            if let Some(action) = pending.then {
                self.exit(action);
            }
        }
    }

    /// Whether the recovery dialog is open. The recovery file must stay until the user answers it.
    pub(super) fn is_offering_recovery(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Recover(_)))
    }

    /// Quits or opens another scene, and asks first if there are unsaved changes.
    pub(super) fn request_exit(&mut self, action: ExitAction) {
        self.workspace.document.commit();
        match action {
            // Work that was not recovered is offered again next time.
            ExitAction::Quit if self.is_offering_recovery() => self.is_closed = true,
            _ if self.is_offering_recovery() => {}
            _ if self.storage.is_modified(self.document()) => self.dialog = Some(Dialog::Unsaved(action)),
            _ => self.exit(action),
        }
    }

    fn exit(&mut self, action: ExitAction) {
        match action {
            ExitAction::Quit => {
                self.storage.recovery.discard();
                self.is_closed = true;
            }
            ExitAction::Open(path) => self.open_another(&std::path::absolute(&path).unwrap_or(path)),
        }
    }

    /// Loads the file again, as an undo step. A file that cannot be read leaves everything as it is.
    pub(super) fn reload(&mut self) {
        self.workspace.notice = match self.storage.reload(&mut self.workspace.document) {
            Ok(()) => "the file changed on disk, and was loaded again; Undo takes that back".into(),
            Err(error) => error.to_string(),
        };
        self.workspace.after_reload();
    }

    /// Opens another scene. If it cannot be read, the current one stays open.
    fn open_another(&mut self, path: &Path) {
        let (storage, document) = match Storage::open(path) {
            Ok(opened) => opened,
            Err(error) => return self.workspace.notice = error.to_string(),
        };
        std::mem::replace(&mut self.storage, storage).recovery.discard();
        self.dialog = self.storage.recovery.take_over().map(|it| Dialog::Recover(it.into()));
        self.workspace = Workspace::new(document);
        self.panels = Panels::default();
        self.stage.clear();
        if !path.exists() {
            self.workspace.notice = "there is no such file yet; saving will make it".into();
        }
    }
}
