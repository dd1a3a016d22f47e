//! Keeps the legion `World` and the tree alike.

use std::ops::{Deref, DerefMut};

use legion::storage::{Archetype, Component, ComponentTypeId};
use legion::world::{Allocate, Entry};
use legion::{Entity, EntityStore, IntoQuery, World, maybe_changed};
use rustc_hash::FxHashSet;

use super::{Ui, UiError};
use crate::model::for_each_extra;
use crate::tree::{Dirty, Slot, SlotVec, Traits, serial_number};
use crate::{Foreign, Name, Parent, UIAnimator, UINode, UIScreen};

bitflags::bitflags! {
    /// The components of an entity that verbs have changed since the world was last seen.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Unwritten: u8 {
        const NODE = 1;
        const ANIMATOR = 1 << 1;
        const REST = 1 << 2;
    }
}

/// Lists the entities of each archetype in which one component may have changed since it last looked.
type Watcher = Box<dyn FnMut(&World, &mut dyn FnMut(&[Entity])) + Send>;

fn watcher<T: Component>() -> Watcher {
    let mut query = <&T>::query().filter(maybe_changed::<T>());
    Box::new(move |world, found| query.iter_chunks(world).for_each(|chunk| found(chunk.archetype().entities())))
}

pub(super) struct Watch {
    watchers: Vec<Watcher>,
    /// Those that make an entity part of the UI, and the extra ones among them.
    our_types: FxHashSet<ComponentTypeId>,
    extra_types: FxHashSet<ComponentTypeId>,
    /// `World::push` takes a block of 16 ids for each entity, and never frees the block's index.
    ids: Allocate,
    /// Writing each edit at once would double its cost, so the world waits until someone can look.
    pub unwritten: Dirty<Unwritten>,
    is_in_world: SlotVec<bool>,
    to_remove: Vec<Entity>,
}

impl Watch {
    pub fn new() -> Self {
        fn entry<T: Component>() -> (Watcher, ComponentTypeId) {
            (watcher::<T>(), ComponentTypeId::of::<T>())
        }
        let mut entries = Vec::new();
        for_each_extra!(T => { entries.push(entry::<T>()) });
        let extra_types = entries.iter().map(|(_, id)| *id).collect();
        entries.extend(
            [entry::<Name>, entry::<Parent>, entry::<UINode>, entry::<UIScreen>, entry::<UIAnimator>, entry::<Foreign>]
                .map(|make| make()),
        );
        let (watchers, our_types) = entries.into_iter().unzip();
        Self {
            watchers,
            our_types,
            extra_types,
            ids: Allocate::new(),
            unwritten: Dirty::default(),
            is_in_world: SlotVec::default(),
            to_remove: Vec::new(),
        }
    }

    pub fn destroyed(&mut self, slot: Slot, entity: Entity) {
        if self.is_in_world.take(slot) {
            self.to_remove.push(entity);
        }
    }

    pub fn new_entity(&mut self) -> Entity {
        self.ids.next().expect("legion's ids never run out")
    }

    fn flagged(&mut self, world: &World) -> Vec<Entity> {
        let (mut entities, mut archetypes) = (Vec::new(), Vec::new());
        for watcher in &mut self.watchers {
            watcher(world, &mut |found| {
                if !archetypes.contains(&found.first().copied()) {
                    archetypes.push(found.first().copied());
                    entities.extend_from_slice(found);
                }
            });
        }
        entities
    }
}

fn has_any(archetype: &Archetype, types: &FxHashSet<ComponentTypeId>) -> bool {
    archetype.layout().component_types().iter().any(|id| types.contains(id))
}

/// Adds, replaces or removes a component.
fn write<T: Component>(entry: &mut Entry, component: Option<T>) {
    match component {
        Some(component) => entry.add_component(component),
        None => entry.remove_component::<T>(),
    }
}

impl Ui {
    /// The world that holds the components.
    pub fn world(&mut self) -> &World {
        self.write_world();
        &self.world
    }

    /// Lets `edit` do anything to the world, such as run a legion schedule, and then finds what it changed.
    ///
    /// Any entity with a [`Name`], [`Parent`], [`UINode`] or another of our components is part of the UI. New ones go
    /// last among their siblings, and removing one removes those under it. legion flags whole archetypes, so this costs
    /// a comparison for each entity in those that were borrowed mutably. The verbs cost only what they change.
    pub fn edit_world<R>(&mut self, edit: impl FnOnce(&mut World) -> R) -> R {
        self.write_world();
        let result = edit(&mut self.world);
        self.read_world();
        result
    }

    /// Brings the world up to date, and passes over the flags that our own changes raised.
    fn write_world(&mut self) {
        let Self { world, watch, tree, .. } = self;
        for entity in watch.to_remove.drain(..) {
            world.remove(entity);
        }
        while let Some((slot, unwritten)) = watch.unwritten.pop() {
            let Some(entity) = tree.entities[slot] else { continue };
            if !std::mem::replace(watch.is_in_world.reach(slot), true) {
                world.push_with_id(entity, (Name::default(),));
            }
            let Some(entry) = &mut world.entry(entity) else { continue };
            if unwritten.contains(Unwritten::REST) {
                write(entry, Some(Name(tree.names[slot].clone())));
                write(entry, tree.entities[tree.links[slot].parent].map(Parent));
                write(entry, tree.screens.get(&slot).cloned());
                if !tree.links[slot].has.is_empty() || has_any(entry.archetype(), &watch.extra_types) {
                    for_each_extra!(T => { write(entry, tree.get::<T>(slot).cloned()) });
                }
                write(entry, tree.foreign.get(&slot).cloned());
            }
            if unwritten.contains(Unwritten::ANIMATOR) {
                write(entry, tree.animators.get(&slot).cloned());
            }
            if unwritten.contains(Unwritten::NODE) {
                write(entry, tree.authored(slot).cloned());
            }
        }
        self.watch.watchers.iter_mut().for_each(|watcher| watcher(&self.world, &mut |_| {}));
    }

    fn read_world(&mut self) {
        let flagged = self.watch.flagged(&self.world);
        let mut arrivals: Vec<_> =
            flagged.iter().filter(|entity| self.tree.by_entity.get(**entity).is_none()).copied().collect();
        arrivals.sort_unstable_by_key(|entity| serial_number(*entity));
        for entity in arrivals {
            *self.watch.is_in_world.reach(self.tree.insert(entity, Slot::ROOT, None, Traits::empty())) = true;
        }

        let mut moved: Vec<_> = flagged.into_iter().filter_map(|entity| self.read_entity(entity)).collect();
        // What a widget made stays where the widget keeps it.
        for (_, slot, _) in moved.extract_if(.., |(_, slot, _)| self.tree.links[*slot].is(Traits::MADE)) {
            self.watch.unwritten.mark(slot, Unwritten::REST);
        }
        moved.sort_unstable_by_key(|(entity, ..)| serial_number(*entity));
        // By way of the top, so that swapping a parent and its child never looks like a cycle.
        for &(_, slot, _) in &moved {
            self.tree.move_to(slot, Slot::ROOT, None);
        }
        for (_, slot, parent) in moved {
            if self.tree.can_move(slot, parent) {
                self.tree.move_to(slot, parent, None);
            } else {
                let name = &self.tree.names[slot];
                self.problems.error(Some(name), UiError::Nesting(name.to_string()).to_string());
            }
        }
        self.read_removals();
        self.sync_widgets();
    }

    /// Copies an entity's components into the tree. If its parent changed, gives its slot and the new parent's.
    fn read_entity(&mut self, entity: Entity) -> Option<(Entity, Slot, Slot)> {
        let (slot, entry) = (self.tree.by_entity.get(entity)?, self.world.entry_ref(entity).ok()?);
        self.tree.set_name(slot, &entry.get_component::<Name>().unwrap_or(&Name::default()).0);
        self.tree.set_screen(slot, entry.get_component().ok(), &mut self.problems);
        let node = entry.get_component().ok();
        if node != self.tree.authored(slot) {
            self.tree.set_node(slot, node.cloned(), &mut self.problems);
        }
        let foreign = entry.get_component().ok();
        if foreign != self.tree.foreign.get(&slot) {
            self.tree.set_foreign(slot, foreign.cloned());
        }
        self.tree.set_animator(slot, entry.get_component().ok(), &mut self.problems);
        if !self.tree.links[slot].has.is_empty() || has_any(entry.archetype(), &self.watch.extra_types) {
            for_each_extra!(T => { self.tree.set::<T>(slot, entry.get_component().ok(), &mut self.problems) });
        }
        let parent = entry.get_component::<Parent>().ok().and_then(|parent| self.tree.by_entity.get(parent.0));
        let parent = parent.unwrap_or(Slot::ROOT);
        (parent != self.tree.links[slot].parent).then_some((entity, slot, parent))
    }

    /// legion's queries do not report removals, but a count shows whether there were any.
    fn read_removals(&mut self) {
        let mut query = Entity::query();
        let archetypes =
            query.iter_chunks(&self.world).filter(|chunk| has_any(chunk.archetype(), &self.watch.our_types));
        let archetypes: Vec<_> = archetypes.collect();
        if archetypes.iter().map(|chunk| chunk.archetype().entities().len()).sum::<usize>() == self.tree.by_entity.len()
        {
            return;
        }
        let present: FxHashSet<_> = archetypes.iter().flat_map(|chunk| chunk.archetype().entities()).copied().collect();
        drop(archetypes);
        let known = self.tree.links.subtree(Slot::ROOT).filter_map(|slot| self.tree.entities[slot]);
        for entity in known.filter(|entity| !present.contains(entity)).collect::<Vec<_>>() {
            let Some(slot) = self.tree.by_entity.get(entity) else { continue };
            if !self.world.contains(entity) {
                self.destroy_subtree(slot);
                continue;
            }
            // It lives on in the game, with none of our components.
            while let Some(child) = self.tree.links[slot].first_child {
                match self.tree.links[child].is(Traits::MADE) {
                    true => self.destroy_subtree(child),
                    false => self.tree.move_to(child, Slot::ROOT, None),
                }
            }
            self.watch.is_in_world.take(slot);
            self.forget(slot);
        }
    }
}

/// A UI whose entities live in a game's own `World`, beside the game's.
///
/// ```
/// use hudlight_engine::{GuestUi, Name, UINode, legion::World};
///
/// let (mut world, mut guest) = (World::default(), GuestUi::default());
/// world.push((Name("Score".into()), UINode::label("0")));
/// assert!(guest.visit(&mut world).set_text("Score", "10"));
/// ```
#[derive(Debug, Default)]
pub struct GuestUi(Ui);

impl GuestUi {
    /// Finds what the game has changed in `world`, as [`Ui::edit_world`] does, and lends the UI out to work there. Give
    /// it the same world each time.
    pub fn visit<'a>(&'a mut self, world: &'a mut World) -> Visit<'a> {
        std::mem::swap(&mut self.0.world, world);
        self.0.read_world();
        Visit { ui: &mut self.0, home: world }
    }
}

/// A [`Ui`] that has a game's world until it is dropped.
#[derive(Debug)]
pub struct Visit<'a> {
    ui: &'a mut Ui,
    home: &'a mut World,
}

impl Deref for Visit<'_> {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        self.ui
    }
}

impl DerefMut for Visit<'_> {
    fn deref_mut(&mut self) -> &mut Ui {
        self.ui
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.ui.write_world();
        std::mem::swap(&mut self.ui.world, self.home);
    }
}
