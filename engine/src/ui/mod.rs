//! The public face of the engine. Each file with an `impl Ui` adds one group of methods, which find what a call names and
//! forward it to the document.

mod actions;
mod animation;
mod assets;
mod callbacks;
mod components;
mod data;
mod desc;
#[cfg_attr(not(feature = "ecs"), allow(dead_code))]
mod ecs;
mod elements;
mod footprint;
mod frame;
mod input;
mod listeners;
mod localization;
mod preload;
mod scene;
mod settings;
mod tools;
mod tree;
mod unknown_names;
mod widgets;
mod world;

use std::collections::BTreeSet;
use std::path::PathBuf;

use hudlight_core::Severity;
use legion::{Entity, World};

use crate::access::AccessTree;
use crate::document::Document;
use crate::paint::{Painter, Shaders, SharedAtlas};
use crate::problem::Problem;
use crate::scene::Scene;
use crate::stats::Stats;
use crate::tree::{Slot, Target};
use unknown_names::{Needs, UnknownNames};

pub use callbacks::ListenerId;
pub use desc::Desc;
#[cfg(feature = "ecs")]
pub use ecs::{GuestUi, Visit};
pub use tools::Placement;

/// A game's UI: its elements, and all that is kept between frames to draw them.
///
/// Each frame, a host gives it the [view](Self::set_view), the [input](Self::input) and the
/// [time](Self::advance), and takes the [draw list](Self::draw_list). Every method costs what it changes, however many
/// elements there are.
pub struct Ui {
    document: Document,
    callbacks: callbacks::Callbacks,
    world: World,
    watchers: ecs::Watchers,
    shaders: Shaders,
    painter: Painter,
    atlas: SharedAtlas,
    preloads: Vec<preload::Preload>,
    /// The accessibility tree, which exists only while a screen reader is listening.
    access_tree: Option<AccessTree>,
    /// What the game asked for. It outlasts scenes.
    chosen_locale: smol_str::SmolStr,
    /// The loaded scene without its entities, for saving.
    header: Scene,
    /// The loaded scene without its entities, merged with all the files that it imports.
    library: Scene,
    /// Whether the library's widget modules have yet to be defined.
    needs_widgets: bool,
    /// Files that other files name, as pairs of the naming file and the named one: a sprite sheet's picture, a bitmap font's pages.
    linked_sources: BTreeSet<(String, String)>,
    /// Whether each scene's `uiHost` stands in for the game.
    uses_stand_ins: bool,
    unknown_names: UnknownNames,
}

const _: () = {
    const fn can_be_shared<T: Send + Sync>() {}
    can_be_shared::<Ui>();
};

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Ui").field("entities", &self.document.tree.entity_count()).finish_non_exhaustive()
    }
}

impl Ui {
    /// An empty UI, with the embedded font.
    pub fn new() -> Self {
        Self::with_atlas(SharedAtlas::default())
    }

    /// An empty UI that shares this one's atlases and nothing else, as for another player on a split screen. A glyph or
    /// an image that both show is made and stored once, if their renderers are siblings too.
    pub fn sibling(&self) -> Self {
        Self::with_atlas(self.atlas.sibling())
    }

    fn with_atlas(atlas: SharedAtlas) -> Self {
        let painter = Painter::new(&atlas.lock());
        let mut document = Document::new();
        document.problems.is_logged = true;
        document.shaper.fonts.may_defer = true;
        Self {
            document,
            callbacks: Default::default(),
            world: World::default(),
            watchers: ecs::Watchers::new(),
            shaders: Shaders::default(),
            painter,
            atlas,
            preloads: Vec::new(),
            access_tree: None,
            chosen_locale: Default::default(),
            header: Scene::default(),
            library: Scene::default(),
            needs_widgets: false,
            linked_sources: BTreeSet::new(),
            uses_stand_ins: false,
            unknown_names: UnknownNames::default(),
        }
    }

    /// Missing assets, invalid values and likely mistakes found since the last call. Each is reported once. They also
    /// go to the `log` crate, with the target `hudlight`, by the end of the frame in which they arise.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::new("Score", UINode::label("0")));
    /// ui.set_text("Scroe", "10");
    /// let problems = ui.take_problems();
    /// assert!(problems[0].message.contains("Score"), "it suggests the nearest name");
    /// ```
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.unknown_names.report(&mut self.document, UnknownNames::MAX_COMPARISONS);
        self.document.problems.take()
    }

    /// The problems that wait to be [taken](Self::take_problems), oldest first. A host that runs scripts can give those that a
    /// call has just added the script's file and line.
    pub fn pending_problems(&mut self) -> &mut [Problem] {
        self.document.problems.pending()
    }

    /// A problem with the loaded scene, or with `entity` in it, to [report](Self::report).
    pub fn problem(&self, severity: Severity, entity: Option<Entity>, message: impl Into<String>) -> Problem {
        let element = entity.and_then(|entity| self.name(entity)).map(Into::into);
        Problem {
            severity,
            file: self.document.problems.file.clone(),
            position: None,
            element,
            message: message.into(),
        }
    }

    /// Adds a problem of the host's own, such as a script's, to those to be taken.
    pub fn report(&mut self, problem: Problem) {
        self.document.problems.add(problem);
    }

    /// How much work has been done so far.
    pub fn stats(&self) -> Stats {
        self.document.stats
    }

    /// Gives the names that have matched nothing since the last call a file, line and column to be reported at. A script
    /// host calls it after each verb. `place` is asked only if there are any.
    #[inline]
    pub fn locate_unknown_names(&mut self, place: impl FnOnce() -> Option<(PathBuf, [u32; 2])>) {
        self.unknown_names.locate(place);
    }

    /// Whether [`locate_unknown_names`](Self::locate_unknown_names) has any names to give a place.
    #[inline]
    pub fn has_unlocated_names(&mut self) -> bool {
        self.unknown_names.has_unlocated()
    }

    #[cold]
    fn note_miss(&self, target: Target, needs: Needs) {
        self.unknown_names.note_miss(&self.document.tree, target, needs);
    }

    /// Calls `act`, which must not rename or remove anything, on each. Returns whether it returned true for any.
    #[inline]
    fn for_each(&mut self, target: Target, mut act: impl FnMut(&mut Self, Slot) -> bool) -> bool {
        let (mut next, mut acted) = (self.document.tree.any_slot(target), false);
        while let Some(slot) = next {
            acted |= act(self, slot);
            next = self.document.tree.slot_after(target, slot);
        }
        acted
    }

    /// Like [`for_each`](Self::for_each), for a verb: a name that reaches nothing is reported.
    #[inline]
    fn apply(&mut self, target: Target, needs: Needs, act: impl FnMut(&mut Self, Slot) -> bool) -> bool {
        let acted = self.for_each(target, act);
        if !acted {
            self.note_miss(target, needs);
        }
        acted
    }

    /// The first in scene order that passes `test`, for a verb: a name that reaches nothing is reported.
    fn first_for(&self, target: Target, needs: Needs, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let found = self.document.tree.first(target, test);
        if found.is_none() {
            self.note_miss(target, needs);
        }
        found
    }

    #[inline]
    fn note_if_unknown(&self, target: Target, needs: Needs) {
        if self.document.tree.any_slot(target).is_none() {
            self.note_miss(target, needs);
        }
    }
}
