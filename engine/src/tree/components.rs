//! Where the components beside a node are kept, and what adding, changing or removing one marks as stale.

use std::sync::{Arc, LazyLock};

use hudlight_core::component::{AnyComponent, Change, Component, ComponentMask, ComponentType, RawJson};
use hudlight_core::model::UIFollow;
use hudlight_core::widget::{AnyWidget, Companion, PopupKind, WidgetFlags};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{NodeFlags, Slot, SparseSet, Tree};
use crate::problem::Problems;

type Shared = Arc<dyn AnyComponent>;

/// What a widget does.
#[derive(Clone)]
pub(crate) enum Behavior {
    Declared(&'static dyn AnyWidget),
    Defined(Arc<dyn AnyWidget>),
}

impl std::ops::Deref for Behavior {
    type Target = dyn AnyWidget;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Declared(widget) => *widget,
            Self::Defined(widget) => &**widget,
        }
    }
}

/// A component that is not the engine's own.
#[derive(Clone)]
pub(crate) struct Custom {
    pub kind: &'static ComponentType,
    pub component: Shared,
    pub behavior: Option<Behavior>,
}

impl Custom {
    /// Of the widgets on one entity, the first that has a value speaks for it.
    fn rank(&self) -> (bool, bool, bool, &'static str) {
        let flags = self.behavior.as_ref().map_or(WidgetFlags::UNSAVED, |widget| widget.flags());
        let lacks = |flag| !flags.contains(flag);
        (lacks(WidgetFlags::HAS_PARTS), lacks(WidgetFlags::HAS_VALUE), !lacks(WidgetFlags::UNSAVED), self.kind.name)
    }
}

#[derive(Default)]
pub(super) struct Storage {
    /// One for each of the engine's own components, by its bit.
    tables: [FxHashMap<Slot, Shared>; ComponentMask::TABLES],
    custom: SparseSet<SmallVec<[Custom; 1]>>,
    /// The types that were defined for this UI while the program runs.
    defined: Vec<(&'static ComponentType, Option<Behavior>)>,
    /// Widgets that were removed from entities that stay, and have yet to hear of it.
    unmounts: Vec<(Slot, Custom)>,
    /// Every bit that any entity has had, so that a feature which a game does not use costs one test.
    ever_seen: ComponentMask,
}

#[inline]
fn table_index(mask: ComponentMask) -> usize {
    mask.bits().trailing_zeros() as usize
}

static COMPANIONS: LazyLock<Vec<(&ComponentType, Companion)>> = LazyLock::new(|| {
    ComponentType::declared().iter().filter_map(|kind| Some((*kind, kind.widget?.companion()?))).collect()
});

impl Tree {
    /// A component other than a node, a screen or an animator.
    #[inline]
    pub fn get<T: Component>(&self, slot: Slot) -> Option<&T> {
        if !self.links[slot].mask.contains(T::MASK) {
            return None;
        }
        self.shared(slot, T::registered())?.downcast_ref()
    }

    #[inline]
    pub fn shared(&self, slot: Slot, kind: &ComponentType) -> Option<&Shared> {
        if !self.links[slot].mask.contains(kind.mask) {
            None
        } else if kind.mask == ComponentMask::CUSTOM {
            self.customs(slot).iter().find(|custom| custom.kind == kind).map(|custom| &custom.component)
        } else {
            self.components.tables[table_index(kind.mask)].get(&slot)
        }
    }

    fn shared_mut(&mut self, slot: Slot, kind: &ComponentType) -> Option<&mut Shared> {
        if kind.mask == ComponentMask::CUSTOM {
            let mut customs = self.components.custom.get_mut(slot)?.iter_mut();
            customs.find(|custom| custom.kind == kind).map(|custom| &mut custom.component)
        } else {
            self.components.tables[table_index(kind.mask)].get_mut(&slot)
        }
    }

    /// A component of any type, as it was written. A node is as it was given, or the blank that stands in for one.
    pub fn component(&self, slot: Slot, kind: &ComponentType) -> Option<&dyn AnyComponent> {
        Some(match kind.mask {
            ComponentMask::NODE => self.valid_base_node(slot).filter(|_| !self.links[slot].is(NodeFlags::BARE))?,
            ComponentMask::SCREEN => self.screens.get(&slot)?,
            ComponentMask::ANIMATOR => self.animators.get(&slot)?,
            _ => &**self.written(slot, kind)?,
        })
    }

    /// All that an entity has besides a node, a screen and an animator.
    pub fn components(&self, slot: Slot) -> impl Iterator<Item = &Shared> {
        let bits = self.links[slot].mask.bits();
        let tables = self.components.tables.iter().enumerate().take(if bits == 0 { 0 } else { usize::MAX });
        let own = tables.filter(move |(bit, _)| bits & 1 << bit != 0).filter_map(move |(_, table)| table.get(&slot));
        let drawn = own.chain(self.customs(slot).iter().map(|custom| &custom.component));
        drawn.map(move |drawn| self.target_of(slot, drawn))
    }

    #[inline]
    pub fn customs(&self, slot: Slot) -> &[Custom] {
        let has_any = self.links[slot].mask.contains(ComponentMask::CUSTOM);
        has_any.then(|| self.components.custom.get(slot)).flatten().map_or(&[], |customs| customs)
    }

    #[inline]
    pub fn widgets(&self, slot: Slot) -> impl Iterator<Item = (&dyn AnyWidget, &dyn AnyComponent)> {
        self.customs(slot).iter().filter_map(|custom| Some((custom.behavior.as_deref()?, &*custom.component)))
    }

    /// Each entity that has one of the engine's own components, in no order.
    pub fn with<T: Component>(&self) -> impl Iterator<Item = (Slot, &T)> {
        let table = &self.components.tables[table_index(T::MASK)];
        table.iter().filter_map(|(slot, component)| Some((*slot, component.downcast_ref()?)))
    }

    /// The entities that have a component of any type, in no order.
    pub fn slots_with(&self, kind: &ComponentType) -> Vec<Slot> {
        match self.components.tables.get(table_index(kind.mask)) {
            Some(table) => table.keys().copied().collect(),
            None if kind.mask == ComponentMask::CUSTOM => {
                self.components.custom.slots().filter(|slot| self.shared(*slot, kind).is_some()).collect()
            }
            None => self.links.subtree(Slot::ROOT).filter(|slot| self.component(*slot, kind).is_some()).collect(),
        }
    }

    /// How many entities have the engine's own component with this bit.
    #[inline]
    pub fn count(&self, bit: ComponentMask) -> usize {
        self.components.tables[table_index(bit)].len()
    }

    /// Whether any entity has the engine's own component with this bit.
    #[inline]
    pub fn has_any(&self, bit: ComponentMask) -> bool {
        self.count(bit) > 0
    }

    /// Whether any entity has ever had any of these bits.
    #[inline]
    pub fn has_had(&self, bits: ComponentMask) -> bool {
        self.components.ever_seen.intersects(bits)
    }

    /// The first in scene order to have a component that passes `test`.
    pub fn first_with<T: Component>(&self, test: impl Fn(&T) -> bool) -> Option<(Slot, &T)> {
        let passing = self.with::<T>().filter(|(_, component)| test(component) && !RawJson::is_inert(*component));
        passing.min_by_key(|(slot, _)| self.links.scene_order(*slot))
    }

    pub fn defined_types(&self) -> impl Iterator<Item = &'static ComponentType> + Clone {
        self.components.defined.iter().map(|(kind, _)| *kind)
    }

    /// A registered type, or one that was defined for this UI.
    pub fn type_named(&self, name: &str) -> Option<&'static ComponentType> {
        ComponentType::named(name).or_else(|| self.defined_types().find(|kind| kind.name == name))
    }

    /// It replaces any with its name. Entities keep the components that they have.
    pub fn define(&mut self, kind: &'static ComponentType, widget: Option<Arc<dyn AnyWidget>>) {
        self.components.defined.retain(|(old, _)| old.name != kind.name);
        self.components.defined.push((kind, widget.map(Behavior::Defined)));
    }

    pub fn definitions(&self) -> Vec<(&'static ComponentType, Option<Behavior>)> {
        self.components.defined.clone()
    }

    pub fn set_definitions(&mut self, definitions: Vec<(&'static ComponentType, Option<Behavior>)>) {
        self.components.defined = definitions;
    }

    /// Sets a component other than a node, a screen or an animator, with no allocation if it has one already.
    pub fn set<T: Component>(&mut self, slot: Slot, mut new: T, problems: &mut Problems) {
        if !new.is_valid() {
            new.repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        }
        let Some(old) = self.get::<T>(slot) else { return self.add(slot, Arc::new(new), problems) };
        if self.has(slot, ComponentMask::TRANSITION) || !old.specified().has_same_origins(new.specified()) {
            return self.set_shared(slot, Arc::new(new), problems);
        }
        if *old == new && old.specified().has_same_fields(new.specified()) {
            return;
        }
        let change = old.changes(&new);
        self.edit_in_place(slot, T::registered(), change, problems, |shared| {
            match Arc::get_mut(shared).and_then(|unique| unique.downcast_mut()) {
                Some(unique) => *unique = new,
                None => *shared = Arc::new(new),
            }
        });
    }

    /// Like [`set`](Self::set), for a component of any type.
    pub fn set_shared(&mut self, slot: Slot, mut new: Shared, problems: &mut Problems) {
        let kind = new.component_type();
        let Some(old) = self.written(slot, kind) else { return self.add(slot, new, problems) };
        self.repair(slot, &mut new, problems);
        let needs_style = !old.specified().has_same_origins(new.specified());
        if self.has(slot, ComponentMask::TRANSITION) {
            self.start_transitions(slot, &*Arc::clone(old), &*new);
            new = self.retarget(slot, new);
        }
        self.replace_shared(slot, new, problems);
        if needs_style {
            self.style_dirty.mark(slot, Change::WIDGET);
        }
    }

    /// Replaces a component that the entity has, as it is drawn.
    pub(super) fn replace_shared(&mut self, slot: Slot, new: Shared, problems: &mut Problems) {
        let kind = new.component_type();
        let Some(old) = self.shared_mut(slot, kind) else { return };
        let change = old.differences(&*new).map(|field| kind.fields[field].change).reduce(Change::union);
        match change {
            Some(change) => self.edit_in_place(slot, kind, change, problems, |shared| *shared = new),
            // It may still differ in which fields were set, and by what.
            None => *old = new,
        }
    }

    /// For a component that the entity has, and an `edit` that is known to leave it valid and to call for `change`.
    pub(super) fn edit_in_place(
        &mut self,
        slot: Slot,
        kind: &'static ComponentType,
        change: Change,
        problems: &mut Problems,
        edit: impl FnOnce(&mut Shared),
    ) {
        if kind.mask == ComponentMask::PART {
            self.touch_owners(slot);
        }
        if let Some(shared) = self.shared_mut(slot, kind) {
            edit(shared);
        }
        self.invalidate(slot, kind, Some(change), problems);
    }

    #[inline]
    fn repair(&self, slot: Slot, component: &mut Shared, problems: &mut Problems) {
        if !component.is_valid() {
            <dyn AnyComponent>::make_mut(component)
                .repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        }
    }

    fn behavior_of(&self, kind: &'static ComponentType) -> Option<Behavior> {
        let defined = || self.components.defined.iter().find(|(own, _)| *own == kind)?.1.clone();
        kind.widget.map(Behavior::Declared).or_else(defined)
    }

    fn add(&mut self, slot: Slot, component: Shared, problems: &mut Problems) {
        let kind = component.component_type();
        self.before_presence_change(slot, self.behavior_of(kind).map_or(kind.mask, |widget| widget.mask()));
        self.store(slot, component, problems);
        self.invalidate(slot, kind, None, problems);
    }

    /// Gives an entity a component that it lacks, and marks nothing.
    pub(super) fn store(&mut self, slot: Slot, mut component: Shared, problems: &mut Problems) {
        self.repair(slot, &mut component, problems);
        let kind = component.component_type();
        if kind.mask != ComponentMask::CUSTOM {
            self.report_unread(slot, &*component, problems);
            self.components.tables[table_index(kind.mask)].insert(slot, component);
            self.links[slot].mask |= kind.mask;
        } else {
            if !kind.is_standard()
                && kind.is_saved()
                && ComponentType::named(kind.name).is_some_and(|first| first != kind)
            {
                let fault = format!("two components are named {}, and a scene file means the other one", kind.name);
                problems.error(Some(&self.names[slot]), fault);
            }
            let behavior = self.behavior_of(kind);
            let customs = self.components.custom.get_or_default(slot);
            customs.push(Custom { kind, component, behavior });
            customs.sort_by_key(Custom::rank);
            self.refresh_custom_bits(slot);
        }
        self.components.ever_seen |= self.links[slot].mask;
    }

    /// Marks what depends on a component that an entity was inserted with, besides its box and what it inherits.
    #[inline]
    pub(super) fn note_first_component(&mut self, slot: Slot, kind: &'static ComponentType, problems: &mut Problems) {
        if ComponentMask::OF_WORLD.contains(kind.mask) {
            return self.invalidate(slot, kind, None, problems);
        }
        if ComponentMask::SPATIAL.contains(kind.mask) {
            self.tie_to_world(slot, kind.mask, problems);
        }
        if kind.mask.intersects(ComponentMask::CUSTOM | ComponentMask::RICH_TEXT | ComponentMask::LOCALIZED) {
            self.widgets_dirty.mark(slot, Change::WIDGET | Change::STRUCTURE);
        }
        self.input_scope_revision += u64::from(kind.mask == ComponentMask::NAVIGATION);
        self.update_companions(slot, kind, problems);
    }

    /// Returns whether it had one.
    pub fn remove_component(&mut self, slot: Slot, kind: &'static ComponentType, problems: &mut Problems) -> bool {
        if self.shared(slot, kind).is_none() {
            return false;
        }
        self.forget_transitions(slot, Some(kind));
        if let Some(index) = self.customs(slot).iter().position(|custom| custom.kind == kind) {
            let custom = self.customs(slot)[index].clone();
            self.before_presence_change(slot, custom.behavior.as_ref().map_or(kind.mask, |widget| widget.mask()));
            self.components.custom.get_or_default(slot).remove(index);
            self.components.unmounts.push((slot, custom));
            self.refresh_custom_bits(slot);
        } else {
            self.before_presence_change(slot, kind.mask);
            self.components.tables[table_index(kind.mask)].remove(&slot);
            self.links[slot].mask -= kind.mask;
        }
        self.invalidate(slot, kind, None, problems);
        true
    }

    #[inline]
    pub fn has_unmounts(&self) -> bool {
        !self.components.unmounts.is_empty()
    }

    /// A widget that was removed from its entity, or with `Some`, from that one.
    #[inline]
    pub fn pop_unmount(&mut self, of: Option<Slot>) -> Option<(Slot, Custom)> {
        let index = self.components.unmounts.iter().rposition(|(slot, _)| of.is_none_or(|of| of == *slot))?;
        Some(self.components.unmounts.remove(index))
    }

    fn refresh_custom_bits(&mut self, slot: Slot) {
        let customs = self.components.custom.get(slot).map_or(&[][..], |customs| customs);
        let bits =
            |custom: &Custom| custom.behavior.as_ref().map_or(custom.kind.mask, |it| it.mask() | custom.kind.mask);
        let own = ComponentMask::from_bits_retain((1 << ComponentMask::TABLES) - 1);
        self.links[slot].mask = (self.links[slot].mask & own) | customs.iter().map(bits).collect();
        if customs.is_empty() {
            self.components.custom.remove(slot);
        }
    }

    /// For a component with these bits that is about to come or go.
    fn before_presence_change(&mut self, slot: Slot, bits: ComponentMask) {
        if bits.intersects(ComponentMask::OF_UI) {
            self.touch_owners(slot);
        }
        if bits.intersects(ComponentMask::OWNS_PARTS) && self.links[slot].first_child.is_some() {
            self.hand_over_parts(slot);
        }
    }

    /// Marks what depends on a component that has had an `edit`, or with `None` has come or gone.
    fn invalidate(&mut self, slot: Slot, kind: &'static ComponentType, edit: Option<Change>, problems: &mut Problems) {
        if edit.is_none() {
            self.invalidate_style(slot);
        }
        if ComponentMask::OF_LOGIC.contains(kind.mask) {
            self.input_scope_revision += 1;
            return self.logic_dirty.mark(slot, Change::STRUCTURE);
        }
        if ComponentMask::OF_WORLD.contains(kind.mask) {
            let may_hide_surface = self.has_any(ComponentMask::SURFACE) && edit.is_none_or(|change| !change.is_empty());
            self.screens_dirty |= may_hide_surface || kind.mask == ComponentMask::CANVAS;
            self.figure_revision += u64::from(ComponentMask::FIGURE.contains(kind.mask));
            return self.moved.mark(slot, Change::POSITION);
        }
        if kind.mask == ComponentMask::CUSTOM && edit.is_some() {
            // A widget changes its element only through its parts and its style, which mark what they must.
            if self.links[slot].mask.contains(ComponentMask::WIDGET) {
                self.widgets_dirty.mark(slot, edit.unwrap_or_default() & Change::STRUCTURE | Change::WIDGET);
            }
            return;
        }
        let change = edit.unwrap_or(Change::all() - Change::ORDER - Change::VISIBILITY);
        if kind.mask == ComponentMask::PART {
            // What its widget did for its last role no longer holds.
            if edit.is_some() {
                self.release_part(slot);
            }
            self.invalidate_part_owners(slot);
        } else if edit.is_none() {
            self.invalidate_part_owners(slot);
        }
        if ComponentMask::SPATIAL.contains(kind.mask) {
            self.tie_to_world(slot, kind.mask, problems);
        }
        if edit.is_none() {
            self.set_node(slot, self.authored(slot).cloned(), problems);
        } else if change.intersects(Change::WIDGET | Change::STRUCTURE | Change::LAYOUT) {
            self.reapply_overrides(slot);
        }
        if change.contains(Change::STRUCTURE) {
            self.touch_owners(slot);
            self.refresh_subtree(slot);
        }
        if change.intersects(Change::WIDGET) {
            self.widgets_dirty.mark(slot, change & (Change::WIDGET | Change::STRUCTURE));
        }
        self.layout_dirty.mark(slot, change - Change::WIDGET - Change::STRUCTURE);
        self.input_scope_revision += u64::from(kind.mask == ComponentMask::NAVIGATION);
        self.mark_access_dirty(slot, Change::TEXT);
        if change.contains(Change::STRUCTURE) {
            self.update_companions(slot, kind, problems);
        }
    }

    fn update_companions(&mut self, slot: Slot, changed: &'static ComponentType, problems: &mut Problems) {
        for (kind, companion) in COMPANIONS.iter().filter(|(_, companion)| (companion.component)() == changed) {
            if self.shared(slot, changed).is_some_and(|component| (companion.applies)(&**component)) {
                self.set_shared(slot, Arc::clone(kind.defaults()), problems);
            } else {
                self.remove_component(slot, kind, problems);
            }
        }
    }

    /// The parts under a widget that comes or goes change hands.
    fn hand_over_parts(&mut self, widget: Slot) {
        let is_own_part =
            |it: &Slot| self.has(*it, ComponentMask::PART) && !self.links[*it].is(NodeFlags::GENERATED_ROOT);
        let mut parts: Vec<_> = self.links.subtree(widget).filter(is_own_part).collect();
        // The outer one may be a scroll view, which looks for its parts in all that it holds.
        if let Some(outer) = self.widget_above(widget).filter(|_| !parts.is_empty()) {
            self.widgets_dirty.mark(outer, Change::STRUCTURE);
        }
        parts.retain(|part| self.owner_of_part(*part) == Some(widget));
        for part in parts {
            self.release_part(part);
        }
    }

    /// Reports the fields of a component that its file had and that could not be read.
    fn report_unread(&self, slot: Slot, component: &dyn AnyComponent, problems: &mut Problems) {
        if component.raw_json().is_none() {
            return;
        }
        for fault in RawJson::mistakes(component) {
            problems.error(Some(&self.names[slot]), fault);
        }
        // What is drawn from only some of its fields is likely to look wrong.
        if ComponentMask::FIGURE.contains(component.component_type().mask) && !RawJson::is_inert(component) {
            for fault in RawJson::unused_fields(component) {
                problems.warn(Some(&self.names[slot]), fault);
            }
        }
    }

    /// For a `UIFollow` or a `UISurface` that has come, gone or changed.
    fn tie_to_world(&mut self, slot: Slot, bit: ComponentMask, problems: &mut Problems) {
        self.space_dirty = true;
        self.follows_by_name |= self.get::<UIFollow>(slot).is_some_and(|follow| !follow.target.is_empty());
        if bit == ComponentMask::SURFACE {
            self.screens_dirty = true;
            // The plain screen that a surface implies goes with it.
            let authored =
                self.screens.get(&slot).filter(|screen| **screen != hudlight_core::model::UIScreen::new()).cloned();
            self.set_screen(slot, authored.as_ref(), problems);
        } else if !self.links[slot].mask.contains(ComponentMask::FOLLOW) {
            self.set_placement(slot, None);
        }
    }

    /// For an entity that is going.
    #[inline]
    pub(super) fn forget_components(&mut self, slot: Slot) {
        let mask = self.links[slot].mask;
        if !self.links[slot].is_plain() || !mask.is_empty() {
            self.space_dirty |= mask.intersects(ComponentMask::SPATIAL);
            self.figure_revision += u64::from(mask.intersects(ComponentMask::FIGURE));
            self.screens_dirty |= mask.contains(ComponentMask::CANVAS);
            let mut bits = mask.bits() & ((1 << ComponentMask::TABLES) - 1);
            while bits != 0 {
                self.components.tables[bits.trailing_zeros() as usize].remove(&slot);
                bits &= bits - 1;
            }
            if mask.contains(ComponentMask::CUSTOM) {
                self.components.custom.remove(slot);
            }
            self.forget_overrides(slot);
            if self.links[slot].is(NodeFlags::HAS_PLACEMENT) {
                self.placements.remove(&slot);
            }
            if self.has_had(ComponentMask::WIDGET) {
                self.rows.forget(slot, self.links[slot].parent);
                if self.top_layer.popups.iter().any(|popup| popup.slot == slot && popup.kind == PopupKind::Menu) {
                    self.note_for_sound(self.links[slot].parent, false, true);
                }
                self.top_layer.popups.retain(|popup| popup.slot != slot);
            }
        }
        if self.links[slot].is_instance {
            self.templates.remove(&slot);
            self.unused_overrides.remove(&slot);
        }
    }
}
