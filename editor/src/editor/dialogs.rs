//! The questions that keep work from being lost, and saving and opening around them.

use std::path::{Path, PathBuf};

use egui::{Context, Modal, RichText, Ui};

use super::{Editor, Panels};
use crate::Document;
use crate::panels::Browser;
use crate::storage::Storage;
use crate::workspace::Workspace;

/// What would drop the document.
pub enum Leaving {
    Quit,
    Open(PathBuf),
}

pub enum Dialog {
    Recover(Box<Document>),
    /// The file has changed, and so has the document.
    Conflict {
        is_saving: bool,
    },
    Unsaved(Leaving),
    Open(Browser),
    Add(Browser),
}

/// Gives the index of the answer, once there is one.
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
            Dialog::Conflict { .. } => ask(
                ui,
                &format!("{name} has changed on disk, and has changes here too."),
                &["Keep mine", "Load the file"],
            ),
            Dialog::Unsaved(_) => ask(ui, &format!("Save the changes to {name}?"), &["Save", "Don't save", "Cancel"]),
            Dialog::Open(browser) => browser.show(ui, "Open").map(|path| picked = path).map(|()| 0),
            Dialog::Add(browser) => browser.show(ui, "Add").map(|path| picked = path).map(|()| 0),
        });
        let may_be_dismissed = !matches!(dialog, Dialog::Recover(_) | Dialog::Conflict { .. });
        match (answer.inner, dialog) {
            (None, _) if may_be_dismissed && answer.should_close() => {}
            (None, dialog) => return self.dialog = Some(dialog),
            (Some(0), Dialog::Recover(document)) => {
                self.show_document(Workspace::new(*document));
                self.storage.disregard_file();
            }
            (_, Dialog::Recover(_)) => self.storage.discard_recovery(),
            (Some(0), Dialog::Conflict { is_saving }) => {
                self.storage.disregard_file();
                if is_saving {
                    self.save();
                }
            }
            (_, Dialog::Conflict { .. }) => self.reload(),
            (Some(answer), Dialog::Unsaved(leaving)) => {
                if answer == 1 || (answer == 0 && self.save()) {
                    self.go(leaving);
                }
            }
            (_, Dialog::Open(_)) => picked.into_iter().for_each(|path| self.leave(Leaving::Open(path))),
            (_, Dialog::Add(_)) => picked.iter().for_each(|path| self.drop_file(path)),
        }
        context.request_repaint();
    }

    /// Returns whether it was saved. What something else has written to the file is not replaced unasked.
    pub(super) fn save(&mut self) -> bool {
        if self.storage.is_stale() {
            self.dialog = Some(Dialog::Conflict { is_saving: true });
            return false;
        }
        let outcome = self.storage.save(&mut self.workspace.document);
        self.workspace.notice = outcome.as_ref().err().map(|fault| format!("not saved: {fault}")).unwrap_or_default();
        outcome.is_ok()
    }

    pub(super) fn leave(&mut self, leaving: Leaving) {
        self.workspace.document.commit();
        match leaving {
            // What was not recovered is offered again next time.
            Leaving::Quit if matches!(self.dialog, Some(Dialog::Recover(_))) => self.is_closed = true,
            _ if matches!(self.dialog, Some(Dialog::Recover(_))) => {}
            _ if self.storage.is_modified(self.document()) => self.dialog = Some(Dialog::Unsaved(leaving)),
            _ => self.go(leaving),
        }
    }

    fn go(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Quit => {
                self.storage.discard_recovery();
                self.is_closed = true;
            }
            Leaving::Open(path) => self.read(&std::path::absolute(&path).unwrap_or(path), |editor, document| {
                editor.show_document(Workspace::new(document))
            }),
        }
    }

    pub(super) fn reload(&mut self) {
        let path = self.document().path().to_owned();
        self.read(&path, |editor, document| {
            editor.workspace.renew(document);
            editor.workspace.to_reveal = editor.workspace.selection.last().copied();
            editor.workspace.notice = "the file changed on disk, and was loaded again".into();
            editor.stage.clear();
            editor.panels = Panels::default();
        });
    }

    /// A file that cannot be read leaves everything as it is.
    fn read(&mut self, path: &Path, take: impl FnOnce(&mut Self, Document)) {
        match Storage::open(path) {
            Ok((storage, document)) => {
                std::mem::replace(&mut self.storage, storage).discard_recovery();
                self.dialog = self.storage.recovered().map(|it| Dialog::Recover(it.into()));
                take(self, document);
            }
            Err(fault) => self.workspace.notice = fault.to_string(),
        }
    }

    fn show_document(&mut self, workspace: Workspace) {
        (self.workspace, self.panels) = (workspace, Panels::default());
        if !self.document().path().exists() {
            self.workspace.notice = "there is no such file yet; saving will make it".into();
        }
        self.stage.clear();
    }
}
