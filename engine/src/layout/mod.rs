//! Layout's rules, from components to boxes.
//!
//! A [`Ui`](crate::Ui) lays itself out, and visits only the elements that changed, and of those only the ones that matter to what is in sight.
//! The rules that it follows are public here as pure functions, for tools and tests:
//! [`ui_node_style`] for an element, and [`ui_scale`] and [`choose_variant`] for screens.

mod accessors;
mod beside;
mod bounds;
mod carets;
mod computed_style;
mod content;
mod device;
mod extent;
mod flow;
mod follow;
mod geometry;
mod hit;
mod label;
mod overflow;
mod place;
mod schedule;
mod screen_rules;
mod screens;
mod sight;
mod spatial_index;
mod style;
mod sum_tree;
mod surfaces;
mod visit;

use std::sync::Arc;

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Insets;
use hudlight_core::model::{Canvas, Kind, UINode, UIScroll};
use hudlight_core::view::View;
use hudlight_core::widget::Caret;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::problem::Problems;
use crate::stats::Stats;
use crate::text::{ShapedText, Shaper};
use crate::tree::{Dirty, NodeFlags, Slot, SlotVec, Tree};
use extent::Extent;
use schedule::Status;
use screens::Screens;

pub(crate) use bounds::Bounds;
pub use computed_style::resolve_rect;
pub use device::Device;
pub(crate) use geometry::{LayoutBox, fit_radii};
pub(crate) use label::Label;
pub(crate) use screen_rules::Limits;
pub use screen_rules::{Scaling, choose_variant, game_area, game_area_insets, ui_scale};
pub(crate) use sight::InSight;
pub use style::{
    Align, Axis, Background, LabelStyle, Length, NodeStyle, Press, Shadow, StyleContext, Surface, ui_node_style,
};

#[derive(Default)]
pub(crate) struct Layout {
    view: View,
    scaling: Scaling,
    screens: Screens,
    /// The root's is the view.
    boxes: SlotVec<LayoutBox>,
    labels: SlotVec<Option<Label>>,
    /// For the items of containers.
    cells: SlotVec<content::ItemCache>,
    /// The changed items that are to be measured again. It is empty between layouts.
    items_by_depth: Vec<Vec<Slot>>,
    schedule: schedule::Schedule,
    /// For the boxes whose status says that they have been estimated.
    estimates: SlotVec<Option<overflow::Estimate>>,
    lines: flow::Lines,
    spatial_index: spatial_index::SpatialIndex,
    /// Elements that follow nothing and have changed. Only a hit test needs them in the spatial index.
    unindexed: Dirty,
    sight: sight::Sight,
    /// Whether the locale is read from the right.
    is_right_to_left: bool,
    /// How far the UI has slid up to clear a soft keyboard, in device pixels.
    keyboard_offset: f32,
    /// Scroll views that were placed. `PAINT` means that their size or their content's may have changed.
    scrolls_dirty: Dirty,
    /// The elements whose widgets wait to hear that they have been measured.
    resized: Dirty,
    /// How far the content of each scroll view is pulled past its end, in the view's own px.
    overscrolls: FxHashMap<Slot, Vec2>,
    /// The scroll views that have been laid out and then hidden.
    hidden_scroll_views: FxHashSet<Slot>,
    /// The element whose text the player is in, and what is drawn on that. The caret's scroll is in device pixels.
    caret: Option<(Slot, Caret)>,
    /// The elements that are held down, and for buttons their names, which `pressWith` refers to.
    held: Vec<(Slot, SmolStr)>,
    /// For each local player, the control that is drawn with a focus ring.
    focus_rings: [Option<Slot>; hudlight_core::input::MAX_PLAYERS],
    /// Elements that have been as large as the view.
    backdrops: FxHashSet<Slot>,
    /// The slots of entities that have gone, whose quads painting has yet to drop.
    removed: Dirty,
    /// Rises with anything that may put another element under a pointer that stays still.
    hit_revision: u64,
}

impl Layout {
    pub fn resolve_screens(&mut self, tree: &mut Tree) {
        if tree.take_screens_dirty() {
            self.grow(tree);
            let view = LayoutBox::of_view(&self.view);
            if view.size.cmplt(std::mem::replace(&mut self.boxes[Slot::ROOT], view).size).any() {
                let covering =
                    self.boxes.iter().skip(1).filter(|(_, it)| it.is_placed && it.size.cmpge(view.size).all());
                self.backdrops.extend(covering.map(|(slot, _)| slot));
            }
            self.scaling.canvas = tree.first_with::<Canvas>(|_| true).map(|(_, canvas)| canvas.into());
            self.screens.resolve(tree, self.view, self.scaling);
            tree.invalidate_space();
        }
    }

    fn grow(&mut self, tree: &Tree) {
        let len = tree.links().len();
        if len > self.boxes.len() || len > self.labels.len() {
            self.boxes.grow(len);
            self.labels.grow(len);
            self.schedule.grow(len);
            self.sight.grow(len);
        }
    }

    /// Brings boxes up to date, but for what is in those that are hidden or far out of sight.
    pub fn update(&mut self, tree: &mut Tree, shaper: &mut Shaper, problems: &mut Problems, stats: &mut Stats) {
        profiling::scope!("layout");
        self.resolve_screens(tree);
        self.grow(tree);
        LayoutPass { layout: self, tree, shaper, problems, stats }.run();
    }

    /// After an [update](Self::update): finds what is in sight, and lays out any of that which was deferred.
    pub fn update_sight(&mut self, tree: &mut Tree, shaper: &mut Shaper, problems: &mut Problems, stats: &mut Stats) {
        while self.find_what_is_in_sight(tree, stats) {
            self.update(tree, shaper, problems, stats);
        }
    }

    /// Drops what is kept for an entity that is gone, or is no longer an element.
    pub fn forget(&mut self, slot: Slot) {
        if self.schedule.is_indexed(slot) {
            self.lines.remove_container(slot);
            self.spatial_index.remove_container(slot);
        }
        self.lines.remove(slot);
        self.spatial_index.remove(slot);
        self.schedule.forget(slot);
        self.boxes.take(slot);
        self.labels.take(slot);
        self.cells.take(slot);
        for set in [&mut self.backdrops, &mut self.hidden_scroll_views].into_iter().filter(|set| !set.is_empty()) {
            set.remove(&slot);
        }
        if !self.overscrolls.is_empty() {
            self.overscrolls.remove(&slot);
        }
        self.caret.take_if(|(owner, _)| *owner == slot);
        if self.sight.forget(slot) {
            self.removed.mark(slot, Change::PAINT);
        }
    }

    /// Whether it and every box around it were visible at the last layout. It may yet be out of sight.
    #[inline]
    pub fn is_shown(&self, tree: &Tree, slot: Slot) -> bool {
        tree.links().outward(slot).all(|outer| self.boxes.get(outer).is_some_and(|placed| placed.is_visible))
    }

    /// Whether it shows if its container does. A screen is left to the outermost boxes on it, so that hiding one changes no others.
    #[inline]
    fn is_visible(&self, tree: &Tree, slot: Slot) -> bool {
        let links = &tree.links()[slot];
        let is_outermost = links.container().is_none_or(|container| tree.links()[container].screen != links.screen);
        tree.node(slot).is_some_and(|node| node.visible) && (!is_outermost || self.screens.state(links.screen).showing)
    }

    /// Has the scroll views that have come to be shown or hidden settled again.
    fn note_scroll_views_shown(&mut self, tree: &Tree) {
        for (view, _) in tree.with::<UIScroll>() {
            let has_switched = match self.is_shown(tree, view) {
                true => self.hidden_scroll_views.remove(&view),
                false => self.boxes[view].is_placed && self.hidden_scroll_views.insert(view),
            };
            self.scrolls_dirty.mark(view, if has_switched { Change::PAINT } else { Change::empty() });
        }
    }

    #[inline]
    fn note_size(&mut self, slot: Slot, size: Vec2) {
        if size.cmpge(self.boxes[Slot::ROOT].size).all() {
            self.backdrops.insert(slot);
        }
    }

    /// The size of the box that an element is laid out in.
    #[inline]
    fn room(&self, tree: &Tree, slot: Slot, container: Option<Slot>) -> Vec2 {
        match container {
            None if tree.links()[slot].is(NodeFlags::ON_SURFACE) => {
                LayoutBox::of_view(self.view_around(tree, slot)).size
            }
            container => self.boxes[container.unwrap_or(Slot::ROOT)].size,
        }
    }

    /// Drops an element's label if its text has changed. Shaping can use what the two texts share.
    #[inline]
    fn take_outdated_text(&mut self, slot: Slot) -> Option<Arc<ShapedText>> {
        let is_outdated = self.schedule.take(slot, Status::OUTDATED_LABEL);
        self.labels[slot].take_if(|_| is_outdated).map(|label| label.text)
    }

    fn refresh_indices(&mut self, container: Slot) {
        self.lines.refresh(container, &self.boxes);
        self.spatial_index.refresh(container, |slot| Extent::of(&self.boxes[slot]));
    }

    /// Device pixels for each of an element's own.
    pub fn density(&self, tree: &Tree, slot: Slot) -> f64 {
        let context = self.context(tree, slot);
        (context.scale * f64::from(context.dpr)).max(1e-6)
    }

    /// The context for a node's box. Painting adds whether it has a sprite.
    #[inline]
    pub fn context(&self, tree: &Tree, slot: Slot) -> StyleContext {
        let links = &tree.links()[slot];
        let state = self.screens.state(links.screen);
        let view = self.screens.view_of(state.surface);
        let is_inside = (links.container().is_some() && !links.is(NodeFlags::AT_EDGE))
            || links.mask.contains(ComponentMask::FOLLOW);
        StyleContext {
            scale: state.scale,
            dpr: view.dpr,
            safe_area: if is_inside { Insets::ZERO } else { view.safe_area },
            pressed: false,
            has_sprite: false,
        }
    }

    /// Where its container last put an item's corner, before any offset or mirroring.
    pub fn place_in_flow(&self, slot: Slot) -> Vec2 {
        self.cells.get(slot).map(|cell| cell.rect.min()).unwrap_or_default() + self.lines.offset(slot)
    }

    #[inline]
    pub fn is_held(&self, slot: Slot) -> bool {
        self.held.iter().any(|(held, _)| *held == slot)
    }

    #[inline]
    fn is_pressed_in(&self, slot: Slot, node: &UINode) -> bool {
        self.held.iter().any(|(held, name)| {
            (*held == slot && node.kind == Kind::Button) || (!name.is_empty() && *name == node.press_with)
        })
    }
}

/// What is deferred.
impl Layout {
    #[inline]
    pub fn has_deferred(&self) -> bool {
        self.schedule.has_deferred()
    }

    /// Whether what is in its box has been left for later.
    pub fn is_deferred(&self, slot: Slot) -> bool {
        self.schedule.status(slot).contains(Status::DEFERRED)
    }

    /// Whether it is shown and its box is up to date, as of the last layout.
    pub fn is_laid_out(&self, tree: &Tree, slot: Slot) -> bool {
        self.is_shown(tree, slot) && !tree.links().containers(slot).any(|container| self.is_deferred(container))
    }

    /// Has the next update lay out what is `needed`, wherever it is. Returns false if there is no call for one.
    pub fn require(&mut self, tree: &Tree, needed: Needed) -> bool {
        match needed {
            Needed::BoxOf(slot) => {
                tree.links()[slot].container().is_some_and(|outer| self.schedule.require(tree, outer))
            }
            Needed::ContentsOf(slot) => self.schedule.require(tree, slot),
            Needed::Controls => self.schedule.require_deferred(tree, true),
            Needed::Everything => self.schedule.require_deferred(tree, false),
        }
    }
}

/// What must be laid out though it may be out of sight.
#[derive(Clone, Copy)]
pub(crate) enum Needed {
    BoxOf(Slot),
    /// An element's box, its label and its followers.
    ContentsOf(Slot),
    /// All that could take focus.
    Controls,
    Everything,
}

struct LayoutPass<'a> {
    layout: &'a mut Layout,
    tree: &'a mut Tree,
    shaper: &'a mut Shaper,
    problems: &'a mut Problems,
    stats: &'a mut Stats,
}
