//! The whole editor, as a function from input to shapes. It needs no window and no GPU.

mod dialogs;

use std::path::Path;
use std::sync::Arc;

use dialogs::{Dialog, ExitAction, PendingSave};
use egui::{
    Align, CentralPanel, Color32, Context, Event, Frame, FullOutput, Key, Layout, Panel, RawInput, RichText, Ui,
};
use hudlight_engine::{FontFace, SceneError};

use crate::document::{Document, Id};
use crate::host::Host;
use crate::panels::{self, Assets, Command, FileBrowser, Hierarchy, ProblemsPanel, Renaming, Screens, Timeline};
use crate::stage::{Pane, Play, StagePanel};
use crate::storage::Storage;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Assets,
    Clips,
    Problems,
}

/// The panels' state for one document.
#[derive(Default)]
struct Panels {
    screens: Screens,
    hierarchy: Hierarchy,
    assets: Assets,
    timeline: Timeline,
    problems: ProblemsPanel,
}

/// An open scene, with its panels and its stage. [`run`](crate::run) puts it in a window, and [`frame`](Self::frame)
/// runs it without one.
///
/// ```no_run
/// use std::sync::Arc;
///
/// use hudlight_editor::{Editor, Host};
///
/// fn edit(host: Arc<dyn Host>) -> Result<(), Box<dyn std::error::Error>> {
///     let editor = Editor::open("ui/scene.json".as_ref(), host)?;
///     hudlight_editor::run(editor, winit::event_loop::EventLoop::new()?)
/// }
/// ```
pub struct Editor {
    pub(crate) context: Context,
    pub(crate) stage: StagePanel,
    host: Arc<dyn Host>,
    workspace: Workspace,
    storage: Storage,
    panels: Panels,
    tab: Tab,
    dialog: Option<Dialog>,
    /// The text field that had keyboard focus in the last frame.
    focus: Option<egui::Id>,
    /// Input events that are queued for later frames.
    waiting: Vec<Event>,
    /// The scene's fonts, as they were when egui was last given them as fallbacks.
    fonts: Option<Vec<FontFace>>,
    is_closed: bool,
}

impl Editor {
    /// Opens the scene at `path`. A file that does not exist yet starts as a blank scene.
    pub fn open(path: &Path, host: Arc<dyn Host>) -> Result<Self, SceneError> {
        let (mut storage, document) = Storage::open(&std::path::absolute(path).unwrap_or(path.into()))?;
        let context = Context::default();
        panels::apply_theme(&context);
        Ok(Self {
            context,
            stage: StagePanel::new(),
            host,
            workspace: Workspace::new(document),
            dialog: storage.recovery.take_over().map(|it| Dialog::Recover(it.into())),
            storage,
            panels: Panels::default(),
            tab: Tab::default(),
            focus: None,
            waiting: Vec::new(),
            fonts: None,
            is_closed: false,
        })
    }

    /// The scene that is being edited.
    pub fn document(&self) -> &Document {
        &self.workspace.document
    }

    /// The selected elements. The inspector shows the last.
    pub fn selection(&self) -> &[Id] {
        &self.workspace.selection
    }

    /// Each UI that is on the stage or being played, and where it is in the window, in points.
    pub fn views(&mut self) -> impl Iterator<Item = (&mut hudlight_engine::Ui, egui::Rect)> {
        self.stage.panes().iter_mut().map(|pane| (pane.runner.ui(), pane.viewport.rect))
    }

    /// The window's title: the file's name, marked if there are unsaved changes.
    pub fn title(&self) -> String {
        let mark = if self.storage.is_modified(self.document()) { "*" } else { "" };
        format!("{mark}{} - Hudlight editor", self.document().path().file_name().unwrap_or_default().display())
    }

    /// Whether there are unsaved changes, or a focused field that may hold one.
    pub(crate) fn may_have_unsaved_work(&self) -> bool {
        self.focus.is_some() || self.storage.is_modified(self.document())
    }

    /// Asks the editor to close. It shows a dialog first if there are unsaved changes.
    pub fn close(&mut self) {
        if self.focus.is_none() || self.dialog.is_some() {
            return self.request_exit(ExitAction::Quit);
        }
        // The focused field needs a frame to commit its text, so this goes through the Quit shortcut.
        let modifiers = egui::Modifiers::COMMAND;
        self.waiting.extend([true, false].map(|pressed| Event::Key {
            key: Key::Q,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.context.request_repaint();
    }

    /// Whether the editor has closed, so that its window should too.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Adds an image, a font or a Unity pack to the scene, or opens another scene.
    pub fn drop_file(&mut self, path: &Path) {
        if self.is_offering_recovery() {
            return;
        }
        if path.extension().is_some_and(|extension| extension == "json") {
            return self.request_exit(ExitAction::Open(path.into()));
        }
        self.panels.assets.asset_import.take(path, &mut self.workspace, &*self.host);
        self.workspace.document.commit();
        self.tab = Tab::Assets;
    }

    /// Checks for changes on disk and for new problems, and writes the recovery file. Call it a few times a second.
    /// Returns whether there is something new to show.
    pub fn poll(&mut self) -> bool {
        // Writing the recovery file during a drag would make the drag stutter.
        let is_pressed = self.context.input(|input| input.pointer.any_down());
        let recovery_error = self.storage.recovery.error.clone();
        if !is_pressed && !self.is_offering_recovery() && !self.is_closed {
            self.storage.autosave(&self.workspace.document, false);
        }
        let has_changed = self.dialog.is_none() && !self.stage.is_dragging() && self.storage.has_just_changed();
        if has_changed && self.storage.is_modified(self.document()) {
            self.dialog = Some(Dialog::Conflict(None));
        } else if has_changed {
            self.reload();
        }
        let has_new_problems = self.panels.problems.poll(&self.workspace.document, &self.host);
        has_new_problems || has_changed || recovery_error != self.storage.recovery.error
    }

    /// Runs one frame, and returns what a [`Painter`](crate::Painter) draws.
    pub fn frame(&mut self, mut input: RawInput) -> FullOutput {
        self.waiting.append(&mut input.events);
        input.events = self.waiting.drain(..events_for_frame(&self.waiting)).collect();
        let library = self.workspace.document.library();
        if self.fonts.as_ref() != Some(&library.scene.fonts) {
            self.fonts = Some(library.scene.fonts.clone());
            panels::set_fallback_fonts(&self.context, &library.ui);
        }
        if input.events.contains(&Event::WindowFocused(true)) {
            self.workspace.document.reread_assets();
        }
        // The running game gets every key but F5, which stops it. egui must not see them, or Tab would move its focus.
        if let Some(play) = self.stage.play.as_mut().filter(|_| self.dialog.is_none()) {
            let is_typed = |event: &mut Event| {
                matches!(event, Event::Text(_) | Event::Cut | Event::Copy | Event::Paste(_) | Event::Ime(_))
                    || matches!(event, Event::Key { key, .. } if *key != Key::F5)
            };
            play.typed.extend(input.events.extract_if(.., is_typed));
        }
        for file in std::mem::take(&mut input.dropped_files).iter() {
            self.drop_file(file.path());
        }
        self.set_click_timeout();
        self.context.clone().run_ui(input, |ui| self.show(ui))
    }

    /// Lifts egui's limit on how long a mouse click lasts. A press and its release each have a frame, so one slow frame
    /// would lose the click. A touch keeps the limit, since a long touch opens context menus.
    fn set_click_timeout(&self) {
        let is_touched = self.context.input(egui::InputState::any_touches);
        let timeout = if is_touched { egui::InputOptions::default().max_click_duration } else { f64::INFINITY };
        self.context.options_mut(|options| options.input_options.max_click_duration = timeout);
    }

    fn show(&mut self, ui: &mut Ui) {
        let (context, before) =
            (ui.ctx().clone(), (self.document().changes_after(0).0, self.workspace.selection.clone()));
        // A field that lost focus to Escape in this frame still takes that key.
        let is_busy = self.focus.is_some() || self.stage.is_dragging() || egui::Popup::is_any_open(&context);
        let mut commands = if self.dialog.is_none() { panels::shortcuts(&context, is_busy) } else { Vec::new() };
        // Half-typed text is committed before a command such as Save runs.
        if let Some(field) = self.focus.filter(|_| !commands.is_empty()) {
            context.memory_mut(|memory| memory.surrender_focus(field));
        }
        self.show_panels(ui, &mut commands);
        for command in commands {
            self.execute(command);
        }
        self.show_dialog(&context);

        // One undo step is one drag, one visit to a text field, or one command.
        let focus = context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        let has_left_field = std::mem::replace(&mut self.focus, focus).is_some_and(|old| Some(old) != focus);
        if has_left_field || (focus.is_none() && !context.input(|input| input.pointer.any_down())) {
            self.workspace.document.commit();
        }
        self.workspace.prune_deleted();
        if !self.waiting.is_empty() || before != (self.document().changes_after(0).0, self.workspace.selection.clone())
        {
            context.request_repaint();
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let Self { workspace, stage, panels, tab, storage, .. } = self;
        let is_playing = stage.play.is_some();
        Panel::top("menus").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                panels::menu_bar(ui, workspace, commands, is_playing);
                ui.separator();
                let play =
                    ui.selectable_label(is_playing, if is_playing { "■  Stop" } else { "▶  Play" }).on_hover_text("F5");
                commands.extend(play.clicked().then_some(Command::Play));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(RichText::new(&workspace.notice).color(ui.visuals().warn_fg_color)).truncate(),
                    );
                });
            })
        });
        if let Some(cause) = &storage.recovery.error {
            Panel::bottom("recovery").show(ui, |ui| {
                let warning = format!("A crash would lose changes, because no recovery file was written: {cause}");
                ui.add(egui::Label::new(RichText::new(warning).color(ui.visuals().error_fg_color)).truncate());
            });
        }
        Panel::left("outline").default_size(250.0).show(ui, |ui| {
            ui.add_enabled_ui(!is_playing, |ui| {
                let frame = Frame::NONE.inner_margin(egui::Margin::symmetric(0, 6));
                Panel::top("screens")
                    .frame(frame)
                    .resizable(true)
                    .default_size(210.0)
                    .show(ui, |ui| panels.screens.show(ui, workspace));
                ui.add_space(6.0);
                panels.hierarchy.show(ui, workspace, commands);
            })
        });
        Panel::right("inspector").default_size(330.0).show(ui, |ui| {
            ui.add_space(8.0);
            ui.add_enabled_ui(!is_playing, |ui| panels::inspector(ui, workspace))
        });
        workspace.clip_preview = None;
        Panel::bottom("drawer").resizable(true).default_size(204.0).show(ui, |ui| {
            let played = stage.play.as_ref().map_or(&[][..], |play| &play.problems);
            let problems = Some(panels.problems.found.len() + played.len())
                .filter(|count| *count > 0)
                .map(|count| format!(" ({count})"));
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                for (which, name) in [
                    (Tab::Assets, "Assets"),
                    (Tab::Clips, "Clips"),
                    (Tab::Problems, &format!("Problems{}", problems.unwrap_or_default())),
                ] {
                    ui.selectable_value(tab, which, name);
                }
            });
            ui.add_enabled_ui(!is_playing || *tab == Tab::Problems, |ui| match tab {
                Tab::Assets if panels.assets.show(ui, workspace) => {
                    self.dialog = Some(Dialog::Add(FileBrowser::new(workspace.document.folder())))
                }
                Tab::Assets => {}
                Tab::Clips => panels.timeline.show(ui, workspace),
                Tab::Problems => panels.problems.show(ui, workspace, played),
            });
            ui.take_available_space();
        });
        Panel::top("toolbar").show(ui, |ui| {
            ui.add_space(3.0);
            ui.horizontal_wrapped(|ui| panels::toolbar(ui, workspace, stage, &panels.screens.rows));
        });
        CentralPanel::no_frame()
            .frame(Frame::NONE.fill(Color32::from_rgb(17, 18, 23)))
            .show(ui, |ui| stage.show(ui, workspace, &*self.host));
    }

    fn execute(&mut self, command: Command) {
        let workspace = &mut self.workspace;
        match command {
            Command::Open => self.dialog = Some(Dialog::Open(FileBrowser::new(workspace.document.folder()))),
            Command::Save => self.save(PendingSave::default()),
            Command::Quit => self.request_exit(ExitAction::Quit),
            Command::Undo => _ = workspace.document.undo(),
            Command::Redo => _ = workspace.document.redo(),
            Command::Cut | Command::Copy if workspace.selection.is_empty() => {}
            Command::Copy => self.context.copy_text(workspace.document.copy(&workspace.selection)),
            Command::Cut => self.context.copy_text(workspace.cut()),
            Command::Paste(Some(text)) => workspace.paste(&text),
            Command::Paste(None) => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => workspace.duplicate(),
            Command::Delete => workspace.delete(),
            Command::Rename => {
                workspace.to_reveal = workspace.selection.last().copied();
                self.panels.hierarchy.renaming =
                    workspace.to_reveal.and_then(|id| Renaming::of(&workspace.document, id));
            }
            Command::SelectParent => {
                let parent = workspace.selection.last().and_then(|id| workspace.document.tree()[*id].parent);
                workspace.select(parent.filter(|parent| *parent > Id::TEMPLATES).into_iter().collect());
            }
            Command::Nudge(by) => {
                let drag_targets = self.stage.drag_targets(workspace);
                workspace.run(|document| {
                    drag_targets.iter().try_for_each(|target| target.translate(document, by * target.placement.scale))
                });
            }
            Command::Play if self.stage.play.is_some() => self.stage.play = None,
            Command::Play => {
                let scene = workspace.document.tree().scene(workspace.document.path());
                self.stage.play = Some(Play::new(Pane::new(self.host.load(scene))));
            }
        }
        // Each command is its own undo step, even when several come in one frame.
        if !self.stage.is_dragging() {
            self.workspace.document.commit();
        }
        self.context.request_repaint();
    }
}

/// How many of `events` the next frame takes. A press may open a menu or a field that the next press is meant for, so
/// each has a frame to itself, however slowly frames come.
fn events_for_frame(events: &[Event]) -> usize {
    let is_press = |index: &usize| match events[*index] {
        Event::Key { pressed: true, repeat: false, .. } => !matches!(events.get(index + 1), Some(Event::Text(_))),
        ref event => matches!(event, Event::PointerButton { .. }),
    };
    (0..events.len()).find(is_press).map_or(events.len(), |first| first.max(1))
}

impl Drop for Editor {
    fn drop(&mut self) {
        // This runs after a panic or the loss of the display, when a failure could no longer be shown.
        if !self.is_closed && !self.is_offering_recovery() {
            self.storage.autosave(&self.workspace.document, true);
        }
    }
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Editor").field("document", self.document()).finish_non_exhaustive()
    }
}
