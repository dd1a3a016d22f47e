//! The Problems tab. `check` runs on a background thread, between undo steps.

use std::sync::{Arc, mpsc};

use egui::{Button, RichText, ScrollArea, Ui};
use hudlight_engine::{Problem, Severity};

use crate::Document;
use crate::host::Host;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct ProblemsPanel {
    pub found: Vec<Problem>,
    /// The document's version and settings revision when the last check started.
    sent: Option<(u64, u64)>,
    running: Option<mpsc::Receiver<Vec<Problem>>>,
}

impl ProblemsPanel {
    /// Collects a finished check, and starts another if the document has changed. Returns whether the problems changed.
    pub fn poll(&mut self, document: &Document, host: &Arc<dyn Host>) -> bool {
        let outcome = self.running.as_ref().map(mpsc::Receiver::try_recv);
        if outcome == Some(Err(mpsc::TryRecvError::Empty)) {
            return false;
        }
        self.running = None;
        let now = document.version().map(|version| (version, document.revisions().settings));
        if now.is_some() && std::mem::replace(&mut self.sent, now) != now {
            let (tree, path, host, (sender, receiver)) =
                (document.tree().clone(), document.path().to_owned(), Arc::clone(host), mpsc::channel());
            // Scripts and deep scenes need as large a stack as the main thread has.
            let thread = std::thread::Builder::new()
                .stack_size(8 << 20)
                .spawn(move || sender.send(host.check(tree.scene(&path))));
            self.running = thread.is_ok().then_some(receiver);
        }
        outcome.and_then(Result::ok).is_some_and(|found| std::mem::replace(&mut self.found, found) != self.found)
    }

    /// Shows the tab. `played` are the problems of the game that is running.
    pub fn show(&self, ui: &mut Ui, workspace: &mut Workspace, played: &[Problem]) {
        let all: Vec<_> = played.iter().filter(|it| !self.found.contains(it)).chain(&self.found).collect();
        if all.is_empty() {
            ui.weak("Nothing is wrong.");
        }
        ScrollArea::vertical().id_salt("problems").auto_shrink(false).show_rows(ui, 20.0, all.len(), |ui, rows| {
            for problem in &all[rows] {
                let file = problem
                    .file
                    .as_ref()
                    .filter(|file| *file != workspace.document.path())
                    .and_then(|file| file.file_name());
                let line = Problem { file: file.map(Into::into), ..(*problem).clone() }.to_string();
                let color = if problem.severity == Severity::Error {
                    ui.visuals().error_fg_color
                } else {
                    ui.visuals().warn_fg_color
                };
                let response = ui.add(Button::selectable(false, RichText::new(&line).color(color)).truncate());
                if let Some(name) = problem.element.as_ref().filter(|_| response.clicked()) {
                    select_next_named(workspace, name);
                }
            }
        });
    }
}

/// Selects the next element that is called `name`, or whose template has such an element. A problem has only a name, so
/// each click moves on to the next match.
fn select_next_named(workspace: &mut Workspace, name: &str) {
    let (document, mut found) = (&workspace.document, workspace.document.tree().all_ids());
    found.retain(|id| {
        let mut has_it = document.name(*id) == name;
        if document.get(*id, &["template"]).is_some() {
            document.element(*id).for_each_mut(&mut |inner| has_it |= inner.name == name);
        }
        has_it
    });
    let next = found.iter().position(|id| workspace.selection == [*id]).map_or(0, |index| (index + 1) % found.len());
    workspace.select(found.get(next).copied().into_iter().collect());
}
