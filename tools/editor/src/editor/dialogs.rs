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

/// A save that waits for an answer.
#[derive(Default)]
pub struct Saving {
    /// What follows once the scene is saved.
    then: Option<Leaving>,
    may_replace_read_only: bool,
}

pub enum Dialog {
    Recover(Box<Document>),
    /// The file has changed, and so has the document.
    Conflict(Option<Saving>),
    ReadOnly(Saving),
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
            (Some(0), Dialog::Conflict(saving)) => {
                self.storage.disregard_file();
                if let Some(saving) = saving {
                    self.save(saving);
                }
            }
            (_, Dialog::Conflict(_)) => self.reload(),
            (Some(0), Dialog::ReadOnly(saving)) => self.save(Saving { may_replace_read_only: true, ..saving }),
            (Some(0), Dialog::Unsaved(leaving)) => self.save(Saving { then: Some(leaving), ..Saving::default() }),
            (Some(1), Dialog::Unsaved(leaving)) => self.go(leaving),
            (_, Dialog::ReadOnly(_) | Dialog::Unsaved(_)) => {}
            (_, Dialog::Open(_)) => {
                if let Some(path) = picked {
                    self.leave(Leaving::Open(path));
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

    /// Asks first if the file is read-only, or if something else has written to it.
    pub(super) fn save(&mut self, saving: Saving) {
        if self.storage.is_stale() {
            self.dialog = Some(Dialog::Conflict(Some(saving)));
        } else if !saving.may_replace_read_only && self.storage.is_read_only() {
            self.dialog = Some(Dialog::ReadOnly(saving));
        } else if let Err(fault) = self.storage.save(&mut self.workspace.document) {
            self.workspace.notice = format!("not saved: {fault}");
        } else {
            self.workspace.notice.clear();
            if let Some(leaving) = saving.then {
                self.go(leaving);
            }
        }
    }

    /// Whether the user has yet to say what becomes of an earlier run's work, whose file must stay until then.
    pub(super) fn is_offering_recovery(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Recover(_)))
    }

    pub(super) fn leave(&mut self, leaving: Leaving) {
        self.workspace.document.commit();
        match leaving {
            // What was not recovered is offered again next time.
            Leaving::Quit if self.is_offering_recovery() => self.is_closed = true,
            _ if self.is_offering_recovery() => {}
            _ if self.storage.is_modified(self.document()) => self.dialog = Some(Dialog::Unsaved(leaving)),
            _ => self.go(leaving),
        }
    }

    fn go(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Quit => {
                self.storage.recovery.discard();
                self.is_closed = true;
            }
            Leaving::Open(path) => self.open_another(&std::path::absolute(&path).unwrap_or(path)),
        }
    }

    /// Loads the file again, as an undo step. A file that cannot be read leaves everything as it is.
    pub(super) fn reload(&mut self) {
        self.workspace.notice = match self.storage.reload(&mut self.workspace.document) {
            Ok(()) => "the file changed on disk, and was loaded again; Undo takes that back".into(),
            Err(fault) => fault.to_string(),
        };
        self.workspace.after_reload();
    }

    /// A file that cannot be read leaves everything as it is.
    fn open_another(&mut self, path: &Path) {
        let (storage, document) = match Storage::open(path) {
            Ok(opened) => opened,
            Err(fault) => return self.workspace.notice = fault.to_string(),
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
