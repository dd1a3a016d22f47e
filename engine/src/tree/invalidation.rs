//! The tree's dirty flags and revisions, as the passes see them.
//!
//! The tree's setters raise these themselves. The `mark_` and `invalidate_` methods here are for causes that the tree cannot
//! see, such as an image that has arrived. The `pop_` and `take_` methods are for the one pass that does the work.

use hudlight_core::component::{Change, ComponentMask};
use legion::Entity;
use rustc_hash::FxHashSet;

use super::{Dirty, Slot, Tree};

/// Layout.
impl Tree {
    /// What layout has yet to see.
    #[inline]
    pub fn layout_dirty(&self) -> &Dirty {
        &self.layout_dirty
    }

    #[inline]
    pub fn mark_layout_dirty(&mut self, slot: Slot, change: Change) {
        self.layout_dirty.mark(slot, change);
    }

    /// For a change to `top` that reaches what is under it through the boxes that those are in.
    #[inline]
    pub fn mark_outermost(&mut self, top: Slot, change: Change) {
        for slot in self.links.outermost(top) {
            self.layout_dirty.mark(slot, change);
        }
    }

    #[inline]
    pub fn pop_layout_dirty(&mut self) -> Option<(Slot, Change)> {
        self.layout_dirty.pop()
    }

    /// Changes the work of an element that is already marked.
    #[inline]
    pub fn replace_layout_dirty(&mut self, slot: Slot, change: Change) {
        self.layout_dirty.replace(slot, change);
    }

    /// Has the elements whose `image` is `id` painted again.
    pub fn repaint_users_of_image(&mut self, id: &str) {
        for slot in self.by_image.get(id) {
            self.layout_dirty.mark(slot, Change::PAINT);
        }
    }

    /// For a control that was pressed or released. It moves, and so do the elements whose `pressWith` is `name`.
    pub fn invalidate_press(&mut self, control: Slot, name: &str) {
        for slot in self.by_press_with.get(name).chain([control]) {
            self.layout_dirty.mark(slot, Change::POSITION);
        }
        self.invalidate_states(control);
    }

    /// Has layout decide again which screens show, and at what scale.
    #[inline]
    pub fn invalidate_screens(&mut self) {
        self.screens_dirty = true;
    }

    #[inline]
    pub fn take_screens_dirty(&mut self) -> bool {
        std::mem::take(&mut self.screens_dirty)
    }
}

/// Widgets and input.
impl Tree {
    /// The widgets whose text and parts are out of date.
    #[inline]
    pub fn widgets_dirty(&self) -> &Dirty {
        &self.widgets_dirty
    }

    /// Has a widget synced again. With `STRUCTURE`, its parts are found and made again too.
    #[inline]
    pub fn mark_widget_dirty(&mut self, slot: Slot, change: Change) {
        self.widgets_dirty.mark(slot, change);
    }

    #[inline]
    pub fn pop_widget_dirty(&mut self) -> Option<(Slot, Change)> {
        self.widgets_dirty.pop()
    }

    #[inline]
    pub fn take_widget_dirty(&mut self, slot: Slot) -> Change {
        self.widgets_dirty.take(slot)
    }

    /// The elements whose control may have become hovered, pressed, focused or disabled, or stopped being so.
    #[inline]
    pub fn states_dirty(&self) -> &Dirty {
        &self.states_dirty
    }

    #[inline]
    pub fn pop_states_dirty(&mut self) -> Option<(Slot, Change)> {
        self.states_dirty.pop()
    }

    /// Rises with anything that may change which controls input can reach.
    #[inline]
    pub fn input_scope_revision(&self) -> u64 {
        self.input_scope_revision
    }

    #[inline]
    pub fn invalidate_input_scope(&mut self) {
        self.input_scope_revision += 1;
    }
}

/// Data and styles.
impl Tree {
    #[inline]
    pub fn has_stale_logic_or_styles(&self) -> bool {
        !self.logic_dirty.is_empty() || !self.style_dirty.is_empty()
    }

    pub fn pop_logic_dirty(&mut self) -> Option<Slot> {
        self.logic_dirty.pop().map(|(slot, _)| slot)
    }

    pub fn invalidate_logic(&mut self, slot: Slot) {
        self.logic_dirty.mark(slot, Change::STRUCTURE);
    }

    pub fn pop_style_dirty(&mut self) -> Option<Slot> {
        self.style_dirty.pop().map(|(slot, _)| slot)
    }

    /// Has an entity's classes and variables worked out again, if it has any.
    pub fn invalidate_style(&mut self, slot: Slot) {
        let is_styled = self.has(slot, ComponentMask::WIDGET)
            || self.nodes[slot].as_ref().is_some_and(|node| !node.class.is_empty() || node.specified.is_styled())
            || self.screens.get(&slot).is_some_and(|screen| screen.specified.is_styled())
            || self.components(slot).any(|component| component.specified().is_styled());
        if is_styled {
            self.style_dirty.mark(slot, Change::WIDGET);
        }
    }

    /// For an entity that has just been given computed values.
    #[inline]
    pub fn note_styled(&mut self, slot: Slot) {
        self.style_dirty.take(slot);
    }
}

/// Animation.
impl Tree {
    /// Rises whenever an element's `visible` changes.
    #[inline]
    pub fn visibility_revision(&self) -> u64 {
        self.visibility_revision
    }

    /// Has an animator's clip bound to its targets again.
    pub fn invalidate_animator(&mut self, slot: Slot) {
        self.animators_dirty.insert(slot);
    }

    pub fn invalidate_animators(&mut self) {
        self.animators_dirty.extend(self.animators.keys());
    }

    #[inline]
    pub fn has_dirty_animators(&self) -> bool {
        !self.animators_dirty.is_empty()
    }

    pub fn take_dirty_animators(&mut self) -> FxHashSet<Slot> {
        std::mem::take(&mut self.animators_dirty)
    }
}

/// The game's world.
impl Tree {
    /// For when the camera, or what is tied to the world, may be elsewhere though no entity has moved.
    #[inline]
    pub fn invalidate_space(&mut self) {
        self.space_dirty = true;
    }

    /// Whether anything in the world may be elsewhere. If so, the caller must [pop](Self::pop_moved) all that moved.
    #[inline]
    pub fn take_space_dirty(&mut self) -> bool {
        std::mem::take(&mut self.space_dirty) || !self.moved.is_empty()
    }

    /// The next entity that has moved in the world, with all that is under it.
    #[inline]
    pub fn pop_moved(&mut self) -> Option<Slot> {
        self.moved.pop().map(|(slot, _)| slot)
    }

    /// Records that an entity's place in the world has been worked out again.
    #[inline]
    pub fn note_posed(&mut self, slot: Slot) {
        self.moved.take(slot);
        self.figure_revision += u64::from(self.links[slot].mask.intersects(ComponentMask::FIGURE));
    }

    /// Rises with anything that changes how sprites and shapes look, or where they are.
    #[inline]
    pub fn figure_revision(&self) -> u64 {
        self.figure_revision
    }

    #[inline]
    pub fn invalidate_figures(&mut self) {
        self.figure_revision += 1;
    }

    /// The entities whose foreign components have changed since the last call. The first call starts the tracking.
    pub fn take_foreign_changes(&mut self) -> FxHashSet<Entity> {
        std::mem::take(self.foreign_changes.get_or_insert_default())
    }
}

/// Screen readers.
impl Tree {
    /// From now on, adds to `dirty` what a screen reader must hear of.
    pub fn track_access(&mut self, dirty: Dirty) {
        self.access_dirty = Some(dirty);
    }

    /// Returns what was tracked.
    pub fn stop_tracking_access(&mut self) -> Dirty {
        self.access_dirty.take().unwrap_or_default()
    }

    #[inline]
    pub fn is_tracking_access(&self) -> bool {
        self.access_dirty.is_some()
    }

    #[inline]
    pub fn mark_access_dirty(&mut self, slot: Slot, change: Change) {
        if let Some(dirty) = &mut self.access_dirty {
            dirty.mark(slot, change);
        }
    }

    pub fn mark_subtree_access_dirty(&mut self, top: Slot, change: Change) {
        if let Some(dirty) = &mut self.access_dirty {
            for slot in self.links.subtree(top) {
                dirty.mark(slot, change);
            }
        }
    }
}
