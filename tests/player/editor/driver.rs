//! Works the editor as a user would: by the words on screen, with a mouse and keys.

use std::sync::Arc;

use hudlight::EditorHost;
use hudlight_editor::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Shape};
use hudlight_editor::{Editor, Host};
use serde_json::Value;

use crate::support::*;

pub struct Driver {
    pub editor: Editor,
    pub project: Project,
    /// What has been done, for xdotool to do again.
    pub script: Vec<String>,
    /// How many seconds each frame takes.
    pub frame_time: f64,
    clipboard: String,
    time: f64,
    words: Vec<(String, egui::Rect)>,
}

impl Driver {
    /// On the project's `scene.json`.
    pub fn open(project: Project) -> Self {
        Self::hosted(project, Arc::new(EditorHost))
    }

    pub fn hosted(project: Project, host: Arc<dyn Host>) -> Self {
        let editor = Editor::open(&project.path("scene.json"), host).unwrap();
        let mut driver = Self {
            editor,
            project,
            script: Vec::new(),
            frame_time: 0.01,
            clipboard: String::new(),
            time: 0.0,
            words: Vec::new(),
        };
        driver.send([]);
        driver
    }

    pub fn of(scene: &str) -> Self {
        Self::open(Project::with(&[("scene.json", scene)]))
    }

    /// With the stage at 100%, as large as its room, and nothing snapping.
    pub fn exact(scene: &str) -> Self {
        let mut driver = Self::of(scene);
        driver.click_through(["16:9", "Match Game view", "100%", "Snap"]);
        driver
    }

    /// Runs frames until they have all been taken, and the panels have caught up.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        let mut events = Vec::from_iter(events);
        for _ in 0..events.len() + 3 {
            self.time += self.frame_time;
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1440.0, 880.0)));
            let input = RawInput {
                screen_rect,
                time: Some(self.time),
                events: std::mem::take(&mut events),
                ..Default::default()
            };
            let mut output = self.editor.frame(input);
            output.textures_delta.clear();
            for command in output.platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard = text;
                }
            }
            let words = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) => {
                    Some((text.galley.text().to_owned(), text.visual_bounding_rect().intersect(clipped.clip_rect)))
                }
                _ => None,
            });
            self.words = words.filter(|(_, rect)| rect.is_positive()).collect();
        }
        // So that two clicks are not a double click.
        self.time += 1.0;
    }

    pub fn shows(&self, words: &str) -> bool {
        self.words.iter().any(|(shown, _)| shown.contains(words))
    }

    /// The middle of the topmost that says just that.
    #[track_caller]
    pub fn find(&self, words: &str) -> Pos2 {
        let found = self.words.iter().rev().find(|(shown, _)| shown == words);
        let Some((_, rect)) = found else {
            panic!("{words:?} is not among {:?}", self.words.iter().map(|it| &it.0).collect::<Vec<_>>())
        };
        rect.center().round()
    }

    /// The first control in the row of the inspector that has that label.
    #[track_caller]
    pub fn field(&self, label: &str) -> Pos2 {
        let found = self.words.iter().find(|(shown, rect)| shown == label && (1100.0..1200.0).contains(&rect.left()));
        Pos2::new(1256.0, found.expect(label).1.center().y.round())
    }

    pub fn move_to(&mut self, position: Pos2) {
        self.script.push(format!("mousemove {} {}", position.x, position.y));
        self.send([Event::PointerMoved(position)]);
    }

    /// Rests the pointer on those words until their tooltip shows.
    #[track_caller]
    pub fn hover(&mut self, words: &str) {
        let position = self.find(words);
        self.move_to(position);
        self.send([]);
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.script.push(if pressed { "mousedown 1" } else { "mouseup 1" }.into());
        self.send([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }]);
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.move_to(pos);
        self.script.push("click 1".into());
        self.send([true, false].map(|pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }));
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words));
    }

    #[track_caller]
    pub fn click_through<const N: usize>(&mut self, path: [&str; N]) {
        for words in path {
            self.click(words);
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button(from, true);
        // Far enough to be a drag, however short it ends.
        self.move_to(from + egui::vec2(9.0, 9.0));
        self.move_to(to);
        self.button(to, false);
    }

    pub fn drag_by(&mut self, from: Pos2, [x, y]: [f32; 2]) {
        self.drag(from, from + egui::vec2(x, y));
    }

    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.send([Event::ModifiersChanged(modifiers)]);
        act(self);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let name = if key == Key::Enter { "Return".into() } else { key.name().to_lowercase() };
        self.script.push(format!("key {}{name}", if modifiers.command { "ctrl+" } else { "" }));
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    pub fn scroll(&mut self, by: f32) {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.send([Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, by),
            phase,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        }]);
        (0..5).for_each(|_| self.send([]));
    }

    pub fn paste(&mut self) {
        self.send([Event::Paste(self.clipboard.clone())]);
    }

    /// Types over what the field at `position` has.
    pub fn fill_at(&mut self, position: Pos2, text: &str) {
        self.click_at(position);
        self.press(Modifiers::COMMAND, Key::A);
        self.script.push(format!("type {text}"));
        self.send([Event::Text(text.into())]);
        self.click_at(Pos2::new(700.0, 10.0));
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.fill_at(self.field(label), text);
    }

    pub fn ui(&mut self) -> &mut Ui {
        self.editor.views().next().unwrap().0
    }

    /// Where on screen a point of an element's box is, given in shares of its sides.
    pub fn spot(&mut self, name: &str, shares: [f32; 2]) -> Pos2 {
        let (ui, pane) = self.editor.views().next().unwrap();
        let placement = ui.placement(ui.find(name).expect(name)).expect(name);
        let point = placement.to_view.transform_point2(placement.size * Vec2::from(shares));
        (pane.min + egui::vec2(point.x, point.y) * pane.width() / ui.view().size.x).round()
    }

    pub fn middle(&mut self, name: &str) -> Pos2 {
        self.spot(name, [0.5, 0.5])
    }

    pub fn pick(&mut self, name: &str) {
        let middle = self.middle(name);
        self.click_at(middle);
    }

    pub fn selected(&self) -> Vec<&str> {
        self.editor.selection().iter().map(|id| self.editor.document().name(*id)).collect()
    }

    /// A component, as the file would have it.
    pub fn saved(&self, name: &str, component: &str) -> Value {
        let document = self.editor.document();
        document.get(document.find(name).expect(name), &["components", component]).cloned().unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.editor.document().to_text().unwrap()
    }

    pub fn file(&self) -> String {
        std::fs::read_to_string(self.project.path("scene.json")).unwrap()
    }

    /// Lets it look at its file, and at what `check` has found.
    pub fn poll(&mut self) {
        self.editor.poll();
        self.send([]);
    }
}

/// A scene with one screen, `Menu`, whose other fields and children are these.
pub fn menu(screen: Value, children: Value) -> String {
    format!(
        "{:#}",
        serde_json::json!({"entities": [{"name": "Menu", "components": {"UIScreen": screen}, "children": children}]})
    )
}

/// A panel at the top left, with these fields too.
pub fn panel(name: &str, [x, y, w, h]: [f64; 4], more: Value) -> Value {
    let mut node = serde_json::json!({"kind": "panel", "text": "", "anchor": "top-left", "x": x, "y": y, "w": w, "h": h, "followParent": true});
    node.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    serde_json::json!({"name": name, "components": {"UINode": node}})
}
