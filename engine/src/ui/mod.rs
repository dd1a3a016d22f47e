//! The public face of the engine. Each file adds one group of methods to [`Ui`].

mod accessibility;
mod animation;
mod assets;
mod authoring;
mod camera;
mod check;
mod create;
mod elements;
mod extras;
mod fields;
mod figures;
mod footprint;
mod frame;
mod input;
pub(crate) mod localization;
mod preload;
mod scene;
mod screens;
mod surfaces;
mod target;
mod templates;
mod tween;
mod unknown_names;
mod widgets;
mod world;

use std::sync::Arc;
use std::time::Duration;

pub use authoring::Placement;
pub use create::Desc;
pub use figures::{Figure, SpriteImage};
use legion::{Entity, World};
pub use surfaces::SurfaceHit;
pub use target::Target;
use unknown_names::Needs;
pub use world::{GuestUi, Visit};

use crate::images::Images;
use crate::layout::Layout;
use crate::paint::{Painter, Shaders, Share};
use crate::problem::Problems;
use crate::scene::Templates;
use crate::space::Space;
use crate::text::Shaper;
use crate::tree::Tree;
use crate::{Problem, Scene, Severity, Stats};

/// A game's UI: its elements, and all that is kept between frames to draw them.
///
/// Each frame, a host gives it the [view](Self::set_view), the [input](Self::input) and the
/// [time](Self::advance), and takes the [draw list](Self::draw_list). Every method costs what it changes, however many
/// elements there are.
pub struct Ui {
    world: World,
    watch: world::Watch,
    tree: Tree,
    layout: Layout,
    shaper: Shaper,
    images: Images,
    shaders: Shaders,
    painter: Painter,
    bitmaps: Share,
    space: Space,
    animations: animation::Animations,
    tweens: tween::Tweens,
    interaction: input::Interaction,
    widgets: widgets::Widgets,
    templates: Arc<Templates>,
    /// While a scene loads, how many more elements its templates may come to.
    copies_left: Option<usize>,
    translations: Arc<localization::Translations>,
    /// What the game asked for. It outlasts scenes.
    chosen_locale: smol_str::SmolStr,
    /// While a screen reader is listening.
    spoken: Option<accessibility::Spoken>,
    preloads: Vec<preload::Preload>,
    /// The loaded scene without its entities, for saving.
    header: Scene,
    /// The same, with all that it imports.
    library: Scene,
    /// Whether entities have gone since the last draw list.
    has_removals: bool,
    clock: Duration,
    problems: Problems,
    unknown_names: unknown_names::UnknownNames,
    stats: Stats,
}

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Ui").field("entities", &self.tree.by_entity.len()).finish_non_exhaustive()
    }
}

impl Ui {
    /// An empty UI, with the embedded font.
    pub fn new() -> Self {
        Self::with_bitmaps(Share::default())
    }

    /// An empty UI that shares this one's atlases and nothing else, as for another player on a split screen. A glyph or
    /// an image that both show is made and stored once, if their renderers are siblings too.
    pub fn sibling(&self) -> Self {
        Self::with_bitmaps(self.bitmaps.another())
    }

    fn with_bitmaps(bitmaps: Share) -> Self {
        let painter = Painter::new(&bitmaps.lock());
        Self {
            world: World::default(),
            watch: world::Watch::new(),
            tree: Tree::new(),
            layout: Layout::default(),
            shaper: Shaper::new(Arc::default()),
            images: Images::default(),
            shaders: Shaders::default(),
            painter,
            bitmaps,
            space: Space::default(),
            animations: animation::Animations::default(),
            interaction: input::Interaction::default(),
            spoken: None,
            preloads: Vec::new(),
            header: Scene::default(),
            library: Scene::default(),
            tweens: Default::default(),
            widgets: Default::default(),
            templates: Arc::default(),
            copies_left: None,
            translations: Arc::default(),
            chosen_locale: Default::default(),
            has_removals: false,
            clock: Duration::ZERO,
            problems: Problems::default(),
            unknown_names: Default::default(),
            stats: Stats::default(),
        }
    }

    /// Missing assets, invalid values and likely mistakes found since the last call. Each is reported once.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.report_unknown_names();
        self.problems.take()
    }

    /// The problems that wait to be [taken](Self::take_problems), oldest first. A host that runs scripts can give those that a
    /// call has just added the script's file and line.
    pub fn pending_problems(&mut self) -> &mut [Problem] {
        self.problems.pending()
    }

    /// A problem with the loaded scene, or with `entity` in it, to [report](Self::report).
    pub fn problem(&self, severity: Severity, entity: Option<Entity>, message: impl Into<String>) -> Problem {
        let element = entity.and_then(|entity| self.name(entity)).map(Into::into);
        Problem { severity, file: self.problems.file.clone(), position: None, element, message: message.into() }
    }

    /// Adds a problem of the host's own, such as a script's, to those to be taken.
    pub fn report(&mut self, problem: Problem) {
        self.problems.add(problem);
    }

    /// How much work has been done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// Why a [`Ui`] refused a call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum UiError {
    /// A name or entity matched nothing.
    #[error("there is no entity {0}")]
    NotFound(String),
    /// The hierarchy would have a cycle, or be too deep.
    #[error("{0:?} cannot go there: it would be under itself, or more than {depth} entities deep", depth = crate::tree::MAX_DEPTH)]
    Nesting(String),
    /// A list's row, or another element that a widget made, was to be moved.
    #[error("{0:?} cannot be moved, since a widget made it; for a list's row, change the data and refresh the rows")]
    Made(String),
    /// A component or field was unknown, or the value did not suit it.
    #[error("{0}")]
    Field(String),
    /// A template was unknown, or could not be copied as asked.
    #[error("{0}")]
    Template(String),
    /// A Fluent file or a language tag was not usable.
    #[error("{0}")]
    Translation(String),
    /// A key's name was unknown.
    #[error("{0}")]
    Key(String),
    /// An image's file was not usable.
    #[error("{0}")]
    Image(String),
    /// A font's bytes were not usable.
    #[error("the font {src} cannot be used: {cause}")]
    Font {
        /// The face's `src`.
        src: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A texture's size was not usable.
    #[error("the texture {id:?} is {} × {}; each side must be 1 to 16384, with 4 bytes for each pixel", size[0], size[1])]
    Texture {
        /// The texture's id.
        id: String,
        /// The size given.
        size: [u32; 2],
    },
}
