//! Layout's rules, from components to boxes.
//!
//! A [`Ui`](crate::Ui) lays itself out, and visits only the elements that changed and those inside them.
//! The rules that it follows are public here as pure functions, for tools and tests:
//! [`ui_node_style`] for an element, and [`ui_scale`] and [`choose_variant`] for screens.

mod accessors;
mod carets;
mod computed_style;
mod content;
mod device;
mod flow;
mod follow;
mod geometry;
mod label;
mod place;
mod screen_rules;
mod screens;
mod style;
mod surfaces;

use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Insets;
use hudlight_core::model::{Canvas, Kind, UINode};
use hudlight_core::view::View;
use hudlight_core::widget::Caret;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::problem::Problems;
use crate::stats::Stats;
use crate::text::Shaper;
use crate::tree::{Dirty, Links, NodeFlags, Slot, SlotVec, Tree};
use screens::Screens;

pub use computed_style::resolve_rect;
pub use device::Device;
pub(crate) use geometry::{HitIndex, LayoutBox, fit_radii};
pub(crate) use label::Label;
pub(crate) use screen_rules::Limits;
pub use screen_rules::{Scaling, choose_variant, game_area, game_area_insets, ui_scale};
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
    /// Whether the locale is read from the right.
    is_right_to_left: bool,
    /// How far the UI has slid up to clear a soft keyboard, in device pixels.
    keyboard_offset: f32,
    /// Scroll views that were placed. `PAINT` means that their size or their content's may have changed.
    scrolls_dirty: Dirty,
    /// The element whose text the player is in, and what is drawn on that. The caret's scroll is in device pixels.
    caret: Option<(Slot, Caret)>,
    /// The elements that are held down, and for buttons their names, which `pressWith` refers to.
    held: Vec<(Slot, SmolStr)>,
    /// The button that is drawn with a focus ring.
    focus_visible: Option<Slot>,
    /// Elements that have been as large as the view.
    backdrops: FxHashSet<Slot>,
    /// What painting has yet to see.
    paint_dirty: Dirty,
    /// The slots of entities that have gone, whose quads painting has yet to drop.
    removed: Dirty,
    hits: HitIndex,
}

impl Layout {
    pub fn resolve_screens(&mut self, tree: &mut Tree) {
        if tree.take_screens_dirty() {
            *self.boxes.reach(Slot::ROOT) = LayoutBox::of_view(&self.view);
            self.scaling.canvas = tree.first_with::<Canvas>(|_| true).map(|(_, canvas)| canvas.into());
            self.screens.resolve(tree, self.view, self.scaling);
            tree.invalidate_space();
        }
    }

    pub fn update(&mut self, tree: &mut Tree, shaper: &mut Shaper, problems: &mut Problems, stats: &mut Stats) {
        profiling::scope!("layout");
        self.resolve_screens(tree);
        self.boxes.grow(tree.links().len());
        self.labels.grow(tree.links().len());
        let mut pass = LayoutPass { layout: self, tree, shaper, problems, stats };
        if pass.tree.has_any(ComponentMask::CONTAINER) {
            pass.reflow();
        }
        // Order does not matter: a box that changes visits those inside it again.
        while let Some((slot, change)) = pass.tree.pop_layout_dirty() {
            pass.visit(slot, change);
        }
    }

    /// Drops what is kept for an entity that is gone.
    pub fn forget(&mut self, slot: Slot) {
        self.boxes.take(slot);
        self.labels.take(slot);
        self.cells.take(slot);
        self.backdrops.remove(&slot);
        self.caret.take_if(|(owner, _)| *owner == slot);
        self.removed.mark(slot, Change::PAINT);
    }

    #[inline]
    pub fn is_shown(&self, slot: Slot) -> bool {
        self.boxes.get(slot).is_some_and(|placed| placed.shown)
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
    pub fn place_in_flow(&self, slot: Slot) -> glam::Vec2 {
        self.cells.get(slot).map(|cell| cell.rect.min()).unwrap_or_default()
    }

    /// For an element that has been placed or hidden.
    #[inline]
    fn invalidate_extent(&mut self, links: &Links) {
        if let Some(view) = links.container().filter(|_| links.is(NodeFlags::SCROLLED)) {
            self.scrolls_dirty.mark(view, Change::PAINT);
        }
    }

    #[inline]
    pub fn is_held(&self, slot: Slot) -> bool {
        self.held.iter().any(|(held, _)| *held == slot)
    }

    fn is_pressed_in(&self, slot: Slot, node: &UINode) -> bool {
        self.held.iter().any(|(held, name)| {
            (*held == slot && node.kind == Kind::Button) || (!name.is_empty() && *name == node.press_with)
        })
    }
}

/// Whether it is placed against the view itself. The rest move with one that is, or go with the world.
fn slides(links: &Links) -> bool {
    links.container().is_none()
        && !links.is(NodeFlags::POPUP | NodeFlags::ON_SURFACE)
        && !links.mask.contains(ComponentMask::FOLLOW)
}

struct LayoutPass<'a> {
    layout: &'a mut Layout,
    tree: &'a mut Tree,
    shaper: &'a mut Shaper,
    problems: &'a mut Problems,
    stats: &'a mut Stats,
}

impl LayoutPass<'_> {
    fn visit(&mut self, slot: Slot, mut change: Change) {
        let Self { layout, tree, .. } = self;
        let replaced = layout.labels[slot].take_if(|_| change.contains(Change::TEXT)).map(|label| label.text);
        let links = &tree.links()[slot];
        let container = match links.container() {
            None if links.is(NodeFlags::ON_SURFACE) => LayoutBox::of_view(layout.view_around(tree, slot)),
            container => layout.boxes[container.unwrap_or(Slot::ROOT)],
        };
        let is_visible = tree.node(slot).is_some_and(|node| node.visible);
        if !(is_visible && container.shown && layout.screens.state(links.screen).showing) {
            return self.hide(slot);
        }

        let old = layout.boxes[slot];
        if !old.shown {
            change |= Change::ORDER | Change::LAYOUT;
        }
        let mut inside = change & Change::ORDER;
        if !inside.is_empty() {
            tree.invalidate_input_scope();
        }
        if !change.intersects(Change::TEXT | Change::LAYOUT | Change::POSITION) {
            layout.paint_dirty.mark(slot, change);
            if !inside.is_empty() {
                self.visit_followers(slot, inside);
            }
            return;
        }

        let Some(node) = tree.node(slot) else { return };
        let pressed = !container.darkened && layout.is_pressed_in(slot, node);
        let context = StyleContext { pressed, ..layout.context(tree, slot) };
        let mut new = if tree.links()[slot].is_plain() {
            let (style, mut size) = (ui_node_style(node, &context), old.size);
            if change.intersects(Change::TEXT | Change::LAYOUT) {
                let room = container.size;
                let set = [style.horizontal.set_size(room.x), style.vertical.set_size(room.y)];
                let shape = |breaking| {
                    self.shaper.shape((tree, slot, node), breaking, replaced.as_deref(), self.problems, self.stats)
                };
                size = match &style.label {
                    Some(style) => label::measure(style, &mut layout.labels[slot], set, room.x, shape),
                    None => set.map(|side| side.unwrap_or(0.0)).into(),
                };
                self.stats.measured += 1;
                change |= Change::PAINT;
            }
            LayoutBox::new(&style, size, &container)
        } else {
            self.place(slot, &mut change, context, &container, replaced)
        };
        let layout = &mut *self.layout;
        if layout.keyboard_offset != 0.0 && slides(&self.tree.links()[slot]) {
            new.position.y -= layout.keyboard_offset;
            new.place_in(&container);
        }
        if change.contains(Change::PAINT) && new.size.cmpge(layout.boxes[Slot::ROOT].size).all() {
            layout.backdrops.insert(slot);
        }
        if new.darkened != old.darkened {
            change |= Change::PAINT;
            inside |= Change::POSITION;
        }
        if !old.shown || new.size != old.size {
            inside |= Change::LAYOUT;
        }
        layout.boxes[slot] = new;
        layout.paint_dirty.mark(slot, change & (Change::PAINT | Change::ORDER));
        if new != old {
            self.moved(slot);
        }
        if new != old || !inside.is_empty() {
            self.visit_followers(slot, inside);
        }
    }

    fn hide(&mut self, slot: Slot) {
        if std::mem::take(&mut self.layout.boxes[slot].shown) {
            self.tree.invalidate_input_scope();
            self.layout.invalidate_extent(&self.tree.links()[slot]);
            if self.tree.links()[slot].mask.contains(ComponentMask::SCROLL) {
                self.layout.scrolls_dirty.mark(slot, Change::POSITION);
            }
            self.layout.paint_dirty.mark(slot, Change::ORDER);
            self.visit_followers(slot, Change::LAYOUT);
        }
    }

    #[inline]
    fn moved(&mut self, slot: Slot) {
        self.layout.paint_dirty.mark(slot, Change::POSITION);
        self.layout.hits.invalidate(slot);
        self.stats.placed += 1;
    }

    /// Passes `change` to the elements in the box of `container`. With none, they only move with it.
    fn visit_followers(&mut self, container: Slot, change: Change) {
        let mut next = self.tree.links()[container].first_child;
        while let Some(slot) = next {
            let links = &self.tree.links()[slot];
            let follows = links.follows;
            next = self.tree.links().successor(slot, container, !links.is_node);
            if !follows {
                continue;
            }
            let change = self.tree.take_layout_dirty(slot) | self.reduce_change(slot, change);
            if !change.is_empty() {
                // Its own change may be one that leaves it in place, but its container has moved.
                self.visit(slot, change | Change::POSITION);
            } else if self.layout.boxes[slot].shown {
                let outer = self.layout.boxes[container];
                self.layout.boxes[slot].place_in(&outer);
                self.moved(slot);
                self.visit_followers(slot, change);
            }
        }
    }

    /// A resized container repositions what is in it, but measures again only what takes its size from it.
    #[inline]
    fn reduce_change(&self, slot: Slot, change: Change) -> Change {
        let is_relative = |node: &UINode| [node.w, node.h].iter().any(|&side| side > 0.0 && side <= 1.0) || node.wrap;
        let may_be_squeezed = || {
            let links = &self.tree.links()[slot];
            links.mask.intersects(
                ComponentMask::CONTAINER | ComponentMask::SCROLL | ComponentMask::TEXT_STYLE | ComponentMask::HAS_VALUE,
            ) && !links.is(NodeFlags::ITEM)
        };
        if change.contains(Change::LAYOUT) && !self.tree.node(slot).is_some_and(is_relative) && !may_be_squeezed() {
            (change - Change::LAYOUT) | Change::POSITION
        } else {
            change
        }
    }
}
