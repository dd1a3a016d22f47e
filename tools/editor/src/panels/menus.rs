//! The menus and their keyboard shortcuts.

use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, Ui};
use hudlight_engine::Vec2;

use crate::document::{Id, PRESETS, WIDGETS_MENU};
use crate::fields::type_button;
use crate::workspace::Workspace;

#[derive(Clone, PartialEq)]
pub enum Command {
    Open,
    Save,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    /// `None` means that the clipboard has yet to be read.
    Paste(Option<String>),
    Duplicate,
    Delete,
    Rename,
    SelectParent,
    Nudge(Vec2),
    Play,
}

type Item = (&'static str, Command, Modifiers, Key);

const FILE: &[Item] = &[
    ("Open…", Command::Open, Modifiers::COMMAND, Key::O),
    ("Save", Command::Save, Modifiers::COMMAND, Key::S),
    ("Quit", Command::Quit, Modifiers::COMMAND, Key::Q),
];
const HISTORY: &[Item] = &[
    ("Undo", Command::Undo, Modifiers::COMMAND, Key::Z),
    ("Redo", Command::Redo, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
];
const ON_SELECTION: &[Item] = &[
    ("Cut", Command::Cut, Modifiers::COMMAND, Key::X),
    ("Copy", Command::Copy, Modifiers::COMMAND, Key::C),
    ("Paste", Command::Paste(None), Modifiers::COMMAND, Key::V),
    ("Duplicate", Command::Duplicate, Modifiers::COMMAND, Key::D),
    ("Rename", Command::Rename, Modifiers::NONE, Key::F2),
    ("Delete", Command::Delete, Modifiers::NONE, Key::Delete),
    ("Select parent", Command::SelectParent, Modifiers::NONE, Key::Escape),
];
const UNLISTED: &[Item] = &[
    ("", Command::Redo, Modifiers::COMMAND, Key::Y),
    ("", Command::Delete, Modifiers::NONE, Key::Backspace),
    ("", Command::Delete, Modifiers::MAC_CMD, Key::Backspace),
];

/// The commands that this frame's keys ask for. While the user `is_busy` typing or dragging, only the File commands and
/// Play count.
pub fn shortcuts(context: &Context, is_busy: bool) -> Vec<Command> {
    let free = [HISTORY, ON_SELECTION, UNLISTED].into_iter().filter(|_| !is_busy).flatten();
    let items: Vec<_> = FILE.iter().chain([&("", Command::Play, Modifiers::NONE, Key::F5)]).chain(free).collect();
    let command = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            let listed = items.iter().find(|(.., held, own)| *own == key && modifiers.matches_exact(*held));
            let arrow = [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft, Key::ArrowUp]
                .iter()
                .position(|it| *it == key && !is_busy);
            let step = arrow.map(|arrow| {
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][arrow] * if modifiers.shift { 10.0 } else { 1.0 }
            });
            listed.map(|(_, command, ..)| command.clone()).or(step.map(Command::Nudge))
        }
        _ if is_busy => None,
        Event::Cut => Some(Command::Cut),
        Event::Copy => Some(Command::Copy),
        Event::Paste(ref text) => Some(Command::Paste(Some(text.clone()))),
        _ => None,
    };
    context.input(|input| input.events.iter().filter_map(command).collect())
}

fn items(ui: &mut Ui, items: &[Item], commands: &mut Vec<Command>, is_enabled: impl Fn(&Command) -> bool) {
    for (name, command, modifiers, key) in items {
        let button =
            Button::new(*name).shortcut_text(ui.ctx().format_shortcut(&KeyboardShortcut::new(*modifiers, *key)));
        commands.extend(ui.add_enabled(is_enabled(command), button).clicked().then(|| command.clone()));
    }
}

pub fn on_selection(ui: &mut Ui, workspace: &Workspace, commands: &mut Vec<Command>) {
    items(ui, ON_SELECTION, commands, |command| {
        !workspace.selection.is_empty() || matches!(command, Command::Paste(_))
    });
}

pub fn create(ui: &mut Ui, workspace: &mut Workspace, parent: Id) {
    for presets in PRESETS.chunk_by(|a, b| a.menu == b.menu) {
        ui.menu_button(presets[0].menu, |ui| {
            for preset in presets.iter().filter(|preset| ui.button(preset.name).clicked()) {
                workspace.create(|document| document.create(preset, parent));
            }
            if presets[0].menu == WIDGETS_MENU {
                for kind in workspace.document.own_widgets() {
                    if type_button(ui, kind).clicked() {
                        workspace.create(|document| document.create_widget(kind, parent));
                    }
                }
            }
        });
    }
    ui.add_enabled_ui(!workspace.document.library().scene.templates.is_empty(), |ui| {
        ui.menu_button("From a template", |ui| {
            let names = workspace.document.library().scene.templates.iter().map(|template| template.name.clone());
            let chosen = egui::ScrollArea::vertical()
                .show(ui, |ui| names.filter(|name| ui.button(&**name).clicked()).last())
                .inner;
            if let Some(name) = chosen {
                workspace.create(|it| it.add(parent, usize::MAX, serde_json::json!({"name": name, "template": name})));
            }
        })
    });
}

pub fn menu_bar(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Vec<Command>, is_playing: bool) {
    ui.menu_button("File", |ui| items(ui, FILE, commands, |_| true));
    ui.add_enabled_ui(!is_playing, |ui| {
        ui.menu_button("Edit", |ui| {
            items(ui, HISTORY, commands, |command| {
                workspace.document.has_steps()[usize::from(*command == Command::Redo)]
            });
            ui.separator();
            on_selection(ui, workspace, commands);
        });
        ui.menu_button("Create", |ui| create(ui, workspace, workspace.parent_for_new()));
    });
}
