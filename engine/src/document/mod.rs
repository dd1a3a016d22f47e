//! The state of a UI, and the order in which its passes run.
//!
//! Each pass gets a context that borrows only what it may touch. A document holds none of the game's callbacks, so nothing
//! here can run one.

mod data;
mod elements;
mod motion;
mod parts;
mod passes;
mod popups;
mod post;
mod repeat;
mod rich_text;
mod settings;
mod statements;
mod text_layout;
mod widget_context;
mod widgets;

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::animation::{Animations, ClipPass, Glides, Tweens};
use crate::bindings::{Bindings, Model};
use crate::events::Events;
use crate::images::Images;
use crate::input::{InputPass, InputQuery, Interaction};
use crate::layout::Layout;
use crate::localization::{Messages, Translations};
use crate::problem::Problems;
use crate::scene::Templates;
use crate::scroll::{ScrollPass, Scrolling};
use crate::sounds::Sounds;
use crate::space::Space;
use crate::stats::Stats;
use crate::style::Styles;
use crate::text::Shaper;
use crate::tree::{Slot, Tree};
use crate::world::{SpacePass, WorldQuery};
use widget_context::WidgetContext;
use widgets::WidgetId;

pub(crate) use statements::event_kind;
pub(crate) use widget_context::access_child_id;

pub(crate) struct Document {
    pub tree: Tree,
    pub layout: Layout,
    pub space: Space,
    pub scrolling: Scrolling,
    pub interaction: Interaction,
    pub events: Events,
    pub animations: Animations,
    pub tweens: Tweens,
    glides: Glides,
    pub styles: Styles,
    pub bindings: Bindings,
    /// The virtual lists whose items have changed since the last layout. The rows that they make now are new, and so enter.
    changed_lists: Vec<Slot>,
    /// The kinds of event and the statements that have been looked over.
    checked_statements: FxHashSet<(SmolStr, SmolStr)>,
    pub sounds: Sounds,
    widgets: widgets::Widgets,

    pub shaper: Shaper,
    pub images: Images,
    pub templates: Arc<Templates>,
    pub translations: Arc<Translations>,
    /// While a scene loads, how many more elements its templates may come to.
    pub copies_left: Option<usize>,

    pub clock: Duration,
    pub problems: Problems,
    pub stats: Stats,
}

impl Document {
    pub fn new() -> Self {
        Self {
            tree: Tree::new(),
            layout: Layout::default(),
            space: Space::default(),
            scrolling: Scrolling::default(),
            interaction: Interaction::default(),
            events: Events::default(),
            animations: Animations::default(),
            tweens: Tweens::default(),
            glides: Glides::default(),
            styles: Styles::default(),
            bindings: Bindings::new(Model::new(settings::defaults())),
            changed_lists: Vec::new(),
            checked_statements: FxHashSet::default(),
            sounds: Sounds::default(),
            widgets: Default::default(),
            shaper: Shaper::new(Arc::default()),
            images: Images::default(),
            templates: Arc::default(),
            translations: Arc::default(),
            copies_left: None,
            clock: Duration::ZERO,
            problems: Problems::default(),
            stats: Stats::default(),
        }
    }

    /// Makes, on any thread, a document with these assets, this data and this view, and no entities.
    pub fn blank_copy(&self) -> impl FnOnce() -> Self + Send + 'static {
        let (book, images) = (Arc::clone(&self.shaper.fonts.book), self.images.share());
        let layout = self.layout.blank_copy();
        let (templates, translations) = (Arc::clone(&self.templates), Arc::clone(&self.translations));
        let definitions = self.tree.definitions();
        let (styles, model) = (self.styles.clone(), self.bindings.model.clone());
        move || {
            let mut copy = Self { shaper: Shaper::new(book), images, templates, translations, styles, ..Self::new() };
            copy.bindings = Bindings::new(model);
            copy.layout = layout;
            copy.tree.set_definitions(definitions);
            copy
        }
    }

    #[inline]
    pub fn clip_pass(&mut self) -> ClipPass<'_> {
        let Self { animations, tree, layout, problems, clock, .. } = self;
        ClipPass { animations, tree, layout, problems, clock }
    }

    #[inline]
    pub fn space_pass(&mut self) -> SpacePass<'_> {
        let Self { space, tree, layout, .. } = self;
        SpacePass { space, tree, layout }
    }

    #[inline]
    pub fn scroll_pass(&mut self) -> ScrollPass<'_> {
        let Self { scrolling, tree, layout, problems, .. } = self;
        ScrollPass { scrolling, tree, layout, problems }
    }

    #[inline]
    pub fn input_pass(&mut self) -> InputPass<'_> {
        let Self { interaction, events, tree, layout, scrolling, space, images, shaper, clock, .. } = self;
        InputPass {
            interaction,
            events,
            tree,
            layout,
            scrolling,
            space,
            images,
            fonts: &shaper.fonts.book,
            clock: *clock,
        }
    }

    pub fn world_query(&self) -> WorldQuery<'_> {
        let Self { tree, layout, space, images, shaper, clock, .. } = self;
        WorldQuery { tree, layout, space, images, fonts: &shaper.fonts.book, clock: *clock }
    }

    /// For questions that need no hit test. Use [`hit_query`](Self::hit_query) for those that do.
    pub fn input_query(&self) -> InputQuery<'_> {
        let Self { tree, layout, scrolling, events, interaction, .. } = self;
        InputQuery {
            tree,
            layout,
            world: self.world_query(),
            scrolling,
            subscriptions: &events.subscriptions,
            interaction,
        }
    }

    /// Like [`input_query`](Self::input_query), with the hit index brought up to date with the last layout.
    pub fn hit_query(&mut self) -> InputQuery<'_> {
        self.layout.refresh_hits(&self.tree);
        self.input_query()
    }

    pub fn messages(&self) -> Messages<'_> {
        let Self { translations, shaper, tree, styles, problems, .. } = self;
        Messages { translations, locale: &shaper.fonts.book.locale, tree, styles, problems }
    }
}
