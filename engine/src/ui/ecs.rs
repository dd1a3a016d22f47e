//! Keeps the legion `World` and the tree alike.

use std::ops::{Deref, DerefMut};

use hudlight_core::UiError;
use hudlight_core::component::{ChangeWatcher, ComponentMask, ComponentType, WorldAccess, change_watcher};
use hudlight_core::model::{Foreign, Name, Parent};
use legion::storage::{Archetype, Component, ComponentTypeId};
use legion::world::Entry;
use legion::{Entity, EntityStore, IntoQuery, World};
use rustc_hash::FxHashSet;

use super::Ui;
use crate::tree::{NodeFlags, Slot, Unwritten, serial_number};

/// The registered types other than nodes, screens and animators.
fn other_types() -> impl Iterator<Item = (&'static ComponentType, WorldAccess)> {
    let own_storage = ComponentMask::NODE | ComponentMask::SCREEN | ComponentMask::ANIMATOR;
    ComponentType::all()
        .iter()
        .filter(move |kind| !own_storage.contains(kind.mask))
        .filter_map(|kind| Some((*kind, kind.world?)))
}

/// Finds the entities in the world whose components may have changed.
pub(super) struct Watchers {
    watchers: Vec<ChangeWatcher>,
    /// The component types that make an entity part of the UI.
    our_types: FxHashSet<ComponentTypeId>,
    /// The [`other_types`] that the query covers.
    other_types: FxHashSet<ComponentTypeId>,
}

impl Watchers {
    pub fn new() -> Self {
        fn entry<T: Component>() -> (ChangeWatcher, ComponentTypeId) {
            (change_watcher::<T>(), ComponentTypeId::of::<T>())
        }
        let registered =
            ComponentType::all().iter().filter_map(|kind| kind.world).map(|it| ((it.watcher)(), (it.id)()));
        let (watchers, our_types) = registered.chain([entry::<Name>(), entry::<Parent>(), entry::<Foreign>()]).unzip();
        Self { watchers, our_types, other_types: other_types().map(|(_, access)| (access.id)()).collect() }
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
    #[cfg(feature = "ecs")]
    pub fn world(&mut self) -> &World {
        self.write_world();
        &self.world
    }

    /// Lets `edit` do anything to the world, such as run a legion schedule, and then finds what it changed.
    ///
    /// Any entity with a [`Name`], [`Parent`], [`UINode`](crate::UINode) or another registered component is part of the UI. New ones go
    /// last among their siblings, and removing one removes those under it. legion flags whole archetypes, so this costs
    /// a comparison for each entity in those that were borrowed mutably. The verbs cost only what they change.
    #[cfg(feature = "ecs")]
    pub fn edit_world<R>(&mut self, edit: impl FnOnce(&mut World) -> R) -> R {
        self.write_world();
        let result = edit(&mut self.world);
        self.read_world();
        result
    }

    /// Brings the world up to date, and passes over the flags that our own changes raised.
    fn write_world(&mut self) {
        let (world, tree) = (&mut self.world, &mut self.document.tree);
        for entity in tree.world_log_mut().drain_removed() {
            world.remove(entity);
        }
        while let Some((slot, unwritten)) = tree.world_log_mut().pop_unwritten() {
            let Some(entity) = tree.entity(slot) else { continue };
            if !tree.world_log_mut().set_in_world(slot, true) {
                world.push_with_id(entity, (Name::default(),));
            }
            let Some(entry) = &mut world.entry(entity) else { continue };
            if unwritten.contains(Unwritten::REST) {
                write(entry, Some(Name(tree.name(slot).clone())));
                write(entry, tree.entity(tree.links()[slot].parent).map(Parent));
                write(entry, tree.screen(slot).cloned());
                if !tree.links()[slot].mask.is_empty() || has_any(entry.archetype(), &self.watchers.other_types) {
                    for (kind, access) in other_types() {
                        (access.write)(entry, tree.component(slot, kind));
                    }
                }
                write(entry, tree.foreign(slot).cloned());
            }
            if unwritten.contains(Unwritten::ANIMATOR) {
                write(entry, tree.animator(slot).cloned());
            }
            if unwritten.contains(Unwritten::NODE) {
                write(entry, tree.authored(slot).cloned());
            }
        }
        for watcher in &mut self.watchers.watchers {
            watcher(&self.world, &mut |_| {});
        }
    }

    fn read_world(&mut self) {
        let flagged = self.watchers.flagged(&self.world);
        let mut arrivals: Vec<_> =
            flagged.iter().filter(|entity| self.document.tree.slot(**entity).is_none()).copied().collect();
        arrivals.sort_unstable_by_key(|entity| serial_number(*entity));
        for entity in arrivals {
            let (at_top, components) = ((Slot::ROOT, None), &mut Default::default());
            let (tree, problems) = (&mut self.document.tree, &mut self.document.problems);
            let slot = tree.insert((entity, &Default::default()), at_top, NodeFlags::empty(), components, problems);
            self.document.tree.world_log_mut().set_in_world(slot, true);
        }

        let mut moved: Vec<_> = flagged.into_iter().filter_map(|entity| self.read_entity(entity)).collect();
        // What a widget made stays where the widget keeps it.
        moved.retain(|&(_, slot, _)| {
            let is_generated = self.document.tree.links()[slot].is(NodeFlags::GENERATED_ROOT);
            if is_generated {
                self.document.tree.mark_unwritten(slot, Unwritten::REST);
            }
            !is_generated
        });
        moved.sort_unstable_by_key(|(entity, ..)| serial_number(*entity));
        // By way of the top, so that swapping a parent and its child never looks like a cycle.
        for &(_, slot, _) in &moved {
            self.document.tree.move_to(slot, Slot::ROOT, None);
        }
        for (_, slot, parent) in moved {
            if self.document.tree.can_move(slot, parent) {
                self.document.tree.move_to(slot, parent, None);
            } else {
                let name = self.document.tree.name(slot);
                self.document.problems.error(Some(name), UiError::Nesting(name.to_string()).to_string());
            }
        }
        self.read_removals();
        self.drop_what_went();
        self.document.sync_widgets();
    }

    /// Copies an entity's components into the tree. If its parent changed, gives its slot and the new parent's.
    fn read_entity(&mut self, entity: Entity) -> Option<(Entity, Slot, Slot)> {
        let (slot, entry) = (self.document.tree.slot(entity)?, self.world.entry_ref(entity).ok()?);
        self.document.tree.set_name(slot, &entry.get_component::<Name>().unwrap_or(&Name::default()).0);
        self.document.tree.set_screen(slot, entry.get_component().ok(), &mut self.document.problems);
        let node = entry.get_component().ok();
        if node != self.document.tree.authored(slot) {
            self.document.tree.set_node(slot, node.cloned(), &mut self.document.problems);
        }
        let foreign = entry.get_component().ok();
        if foreign != self.document.tree.foreign(slot) {
            self.document.tree.set_foreign(slot, foreign.cloned());
        }
        self.document.tree.set_animator(slot, entry.get_component().ok(), &mut self.document.problems);
        if !self.document.tree.links()[slot].mask.is_empty() || has_any(entry.archetype(), &self.watchers.other_types) {
            for (kind, access) in other_types() {
                let (tree, problems) = (&mut self.document.tree, &mut self.document.problems);
                match (access.read)(&entry) {
                    None => _ = tree.remove_component(slot, kind, problems),
                    Some(new) if tree.component(slot, kind) != Some(new) => {
                        tree.set_shared(slot, new.to_shared(), problems)
                    }
                    Some(_) => {}
                }
            }
        }
        let parent = entry.get_component::<Parent>().ok().and_then(|parent| self.document.tree.slot(parent.0));
        let parent = parent.unwrap_or(Slot::ROOT);
        (parent != self.document.tree.links()[slot].parent).then_some((entity, slot, parent))
    }

    /// legion's queries do not report removals, but a count shows whether there were any.
    fn read_removals(&mut self) {
        let mut query = Entity::query();
        let archetypes =
            query.iter_chunks(&self.world).filter(|chunk| has_any(chunk.archetype(), &self.watchers.our_types));
        let archetypes: Vec<_> = archetypes.collect();
        if archetypes.iter().map(|chunk| chunk.archetype().entities().len()).sum::<usize>()
            == self.document.tree.entity_count()
        {
            return;
        }
        let present: FxHashSet<_> = archetypes.iter().flat_map(|chunk| chunk.archetype().entities()).copied().collect();
        drop(archetypes);
        let known = self.document.tree.links().subtree(Slot::ROOT).filter_map(|slot| self.document.tree.entity(slot));
        for entity in known.filter(|entity| !present.contains(entity)).collect::<Vec<_>>() {
            let Some(slot) = self.document.tree.slot(entity) else { continue };
            if !self.world.contains(entity) {
                self.document.destroy(slot);
                continue;
            }
            // It lives on in the game, with none of our components.
            while let Some(child) = self.document.tree.links()[slot].first_child {
                match self.document.tree.links()[child].is(NodeFlags::GENERATED_ROOT) {
                    true => self.document.destroy(child),
                    false => self.document.tree.move_to(child, Slot::ROOT, None),
                }
            }
            self.document.tree.world_log_mut().set_in_world(slot, false);
            self.document.forget(slot, entity);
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
