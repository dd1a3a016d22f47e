//! What every panel works on: the document, what is selected, and what the stage shows.

use hudlight_engine::{Prop, Track};

use crate::document::{Document, Id};

/// What is on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All the UI, with hidden screens drawn faint.
    All,
    /// The UI that is under no screen.
    Loose,
    /// A screen or a template, by itself.
    Isolated(Id),
}

/// A clip that the timeline shows on the element `player`, paused at `time`.
#[derive(Clone, PartialEq)]
pub struct ClipPreview {
    pub player: Id,
    pub clip: String,
    pub time: f32,
}

pub struct Workspace {
    pub document: Document,
    /// The selected elements. The inspector shows the last.
    pub selection: Vec<Id>,
    pub scope: Scope,
    pub clip_preview: Option<ClipPreview>,
    /// The element that the hierarchy should scroll to.
    pub to_reveal: Option<Id>,
    /// Why the last command was refused, or what it did.
    pub notice: String,
    /// The text that was last cut, and the elements themselves, which keep their comments when they are pasted.
    cut: (String, Vec<Id>),
}

impl Workspace {
    pub fn new(document: Document) -> Self {
        let mut workspace = Self {
            document,
            selection: Vec::new(),
            scope: Scope::All,
            clip_preview: None,
            to_reveal: None,
            notice: String::new(),
            cut: Default::default(),
        };
        workspace.stage_first_screen();
        workspace
    }

    /// Stages the first screen that is not hidden, or all the UI if there is none.
    pub fn stage_first_screen(&mut self) {
        let first = self.document.screens().into_iter().find(|row| !row.tags.contains(&"hidden".into()));
        self.scope = first.and_then(|row| row.id).map_or(Scope::All, Scope::Isolated);
    }

    /// Call this after the document is reloaded. It forgets the cut elements, whose comments are in the old text.
    pub fn after_reload(&mut self) {
        self.cut = Default::default();
        self.prune_deleted();
    }

    /// Runs a command, and shows why if it is refused.
    pub fn run<T>(&mut self, command: impl FnOnce(&mut Document) -> Result<T, String>) -> Option<T> {
        let outcome = command(&mut self.document);
        self.notice = outcome.as_ref().err().cloned().unwrap_or_default();
        outcome.ok()
    }

    /// Selects `ids`, and brings the last of them onto the stage and into sight in the hierarchy.
    pub fn select(&mut self, ids: Vec<Id>) {
        self.to_reveal = ids.last().copied();
        self.selection = ids;
        let Some(id) = self.to_reveal else { return };
        let template =
            self.document.tree().ancestors(id).find(|above| self.document.tree()[*above].parent == Some(Id::TEMPLATES));
        let is_drawn = self.document.has_component(id, "UINode") || !self.document.tree()[id].children.is_empty();
        self.scope = match (template.or_else(|| self.document.screen_of(id)), self.scope) {
            (_, Scope::All) if template.is_none() => Scope::All,
            (Some(top), _) => Scope::Isolated(top),
            (None, _) if is_drawn => Scope::Loose,
            (None, scope) => scope,
        };
    }

    pub fn toggle(&mut self, id: Id) {
        match self.selection.iter().position(|selected| *selected == id) {
            Some(index) => drop(self.selection.remove(index)),
            None => self.selection.push(id),
        }
    }

    /// Removes elements that no longer exist from the selection, the scope and the clip preview.
    pub fn prune_deleted(&mut self) {
        let tree = self.document.tree();
        self.selection.retain(|id| tree.contains(*id));
        self.clip_preview.take_if(|clip_preview| !tree.contains(clip_preview.player));
        if matches!(self.scope, Scope::Isolated(id) if !tree.contains(id)) {
            self.scope = Scope::All;
        }
    }

    /// The parent for a new element: the selection, or else the staged screen.
    pub fn parent_for_new(&self) -> Id {
        self.selection.last().copied().unwrap_or(if let Scope::Isolated(top) = self.scope { top } else { Id::SCENE })
    }

    /// Runs a command that makes an element, and selects that.
    pub fn create(&mut self, command: impl FnOnce(&mut Document) -> Result<Id, String>) {
        if let Some(id) = self.run(command) {
            self.select(vec![id]);
        }
    }

    pub fn duplicate(&mut self) {
        let copies = self.document.duplicate(&self.selection);
        self.select(copies);
    }

    pub fn delete(&mut self) {
        self.document.delete(&self.document.tree().outermost(&std::mem::take(&mut self.selection)));
    }

    /// Deletes the selection, and returns it as text for the clipboard.
    pub fn cut(&mut self) -> String {
        self.cut = (self.document.copy(&self.selection), self.document.tree().outermost(&self.selection));
        self.delete();
        self.cut.0.clone()
    }

    /// Whether the clip that is being previewed sets the element's position or size.
    pub fn is_placed_by_clip(&self, id: Id) -> bool {
        let Some(ClipPreview { player, clip, .. }) = &self.clip_preview else { return false };
        let is_its = |track: &Track| match &*track.target {
            "" => id == *player,
            name => name == self.document.name(id) && self.document.tree().is_within(id, *player),
        };
        let is_of_box = |track: &Track| {
            [Prop::X, Prop::Y, Prop::W, Prop::H].contains(&track.prop)
                || track.prop.to_string().starts_with("RectTransform")
        };
        self.document
            .clips()
            .iter()
            .filter(|it| it.name == *clip)
            .flat_map(|it| &it.tracks)
            .any(|track| is_its(track) && is_of_box(track))
    }

    /// Pastes after the selection, or into it if it is a screen.
    pub fn paste(&mut self, text: &str) {
        let beside = self
            .selection
            .last()
            .filter(|id| !self.document.has_component(**id, "UIScreen") || text.contains("\"UIScreen\""));
        let (parent, index) =
            beside.and_then(|id| self.document.tree().position_of(*id)).unwrap_or((self.parent_for_new(), usize::MAX));
        let (index, (cut_text, cut)) = (index.saturating_add(1), std::mem::take(&mut self.cut));
        let pasted =
            self.run(|document| match cut_text == text && cut.iter().all(|id| document.tree()[*id].parent.is_none()) {
                true => document.attach(&cut, parent, index).map(|()| cut),
                false => document.paste(text, parent, index),
            });
        if let Some(ids) = pasted {
            self.select(ids);
        }
    }
}
