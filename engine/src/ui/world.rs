//! The legion `World`, and finding what others changed in it.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use legion::storage::Component;
use legion::world::Allocate;
use legion::{Entity, EntityStore, IntoQuery, World, component, maybe_changed};

use super::{Ui, UiError};
use crate::tree::Slot;
use crate::{Name, Parent, UIAnimator, UINode, UIScreen};

/// Lists the entities of each archetype in which one component may have changed since it last looked.
type Watcher = Box<dyn FnMut(&World, &mut dyn FnMut(&[Entity])) + Send>;

fn watcher<T: Component>() -> Watcher {
    let mut query = <&T>::query().filter(maybe_changed::<T>());
    Box::new(move |world, found| query.iter_chunks(world).for_each(|chunk| found(chunk.archetype().entities())))
}

pub(super) struct Watch {
    watchers: [Watcher; 5],
    /// `World::push` takes a block of 16 ids for each entity, and never frees the block's index.
    ids: Allocate,
}

impl Watch {
    pub fn new() -> Self {
        let watchers =
            [watcher::<Name>, watcher::<Parent>, watcher::<UINode>, watcher::<UIScreen>, watcher::<UIAnimator>];
        Self { watchers: watchers.map(|make| make()), ids: Allocate::new() }
    }

    pub fn new_entity(&mut self) -> Entity {
        self.ids.next().expect("legion's ids never run out")
    }

    /// Passes over the changes so far, which are our own.
    fn catch_up(&mut self, world: &World) {
        self.watchers.iter_mut().for_each(|watcher| watcher(world, &mut |_| {}));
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

pub(super) fn component_mut<T: Component>(world: &mut World, entity: Option<Entity>) -> Option<&mut T> {
    world.entry(entity?)?.into_component_mut().ok()
}

pub(super) fn component_of<T: Component>(world: &World, entity: Option<Entity>) -> Option<&T> {
    world.entry_ref(entity?).ok()?.into_component().ok()
}

/// legion numbers entities as it makes them, but shows the number only to a hasher.
fn serial_number(entity: &Entity) -> u64 {
    struct Keep(u64);
    impl Hasher for Keep {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.try_into().map_or(self.0, u64::from_ne_bytes);
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut keep = Keep(0);
    entity.hash(&mut keep);
    keep.finish()
}

impl Ui {
    /// The world that holds the components.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Lets `edit` do anything to the world, such as run a legion schedule, and then finds what it changed.
    ///
    /// Any entity with a [`Name`], [`Parent`], [`UINode`], [`UIScreen`] or [`UIAnimator`] is part of the UI. New ones go
    /// last among their siblings, and removing one removes those under it. legion flags whole archetypes, so this costs
    /// a comparison for each entity in those that were borrowed mutably. The verbs cost only what they change.
    pub fn edit_world<R>(&mut self, edit: impl FnOnce(&mut World) -> R) -> R {
        self.watch.catch_up(&self.world);
        let result = edit(&mut self.world);
        self.read_world();
        result
    }

    pub(super) fn add_component<T: Component>(&mut self, slot: Slot, component: Option<T>) {
        if let Some(component) = component
            && let Some(mut entry) = self.tree.entities[slot].and_then(|entity| self.world.entry(entity))
        {
            entry.add_component(component);
        }
    }

    fn read_world(&mut self) {
        let flagged = self.watch.flagged(&self.world);
        let mut arrivals: Vec<_> =
            flagged.iter().filter(|entity| !self.tree.by_entity.contains_key(entity)).copied().collect();
        arrivals.sort_unstable_by_key(serial_number);
        for entity in arrivals {
            self.tree.insert(entity, Slot::ROOT);
        }

        let mut moved: Vec<_> = flagged.into_iter().filter_map(|entity| self.read_entity(entity)).collect();
        moved.sort_unstable_by_key(|(entity, ..)| serial_number(entity));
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
    }

    /// Copies an entity's components into the tree. If its parent changed, gives its slot and the new parent's.
    fn read_entity(&mut self, entity: Entity) -> Option<(Entity, Slot, Slot)> {
        let (slot, entry) = (*self.tree.by_entity.get(&entity)?, self.world.entry_ref(entity).ok()?);
        self.tree.set_name(slot, &entry.get_component::<Name>().unwrap_or(&Name::default()).0);
        self.tree.set_screen(slot, entry.get_component().ok(), &mut self.problems);
        self.tree.set_node(slot, entry.get_component().ok(), &mut self.problems);
        self.tree.set_animator(slot, entry.get_component().ok(), &mut self.problems);
        let parent = entry.get_component::<Parent>().ok().and_then(|parent| self.tree.by_entity.get(&parent.0));
        let parent = parent.copied().unwrap_or(Slot::ROOT);
        (parent != self.tree.links[slot].parent).then_some((entity, slot, parent))
    }

    /// legion's queries do not report removals, but a count shows whether there were any.
    fn read_removals(&mut self) {
        let ours = component::<Name>()
            | component::<Parent>()
            | component::<UINode>()
            | component::<UIScreen>()
            | component::<UIAnimator>();
        let mut query = Entity::query().filter(ours);
        if query.iter_chunks(&self.world).map(|chunk| chunk.archetype().entities().len()).sum::<usize>()
            == self.tree.by_entity.len()
        {
            return;
        }
        let present: rustc_hash::FxHashSet<_> = query.iter(&self.world).copied().collect();
        for entity in self.entities().filter(|entity| !present.contains(entity)).collect::<Vec<_>>() {
            let Some(&slot) = self.tree.by_entity.get(&entity) else { continue };
            if !self.world.contains(entity) {
                self.destroy_subtree(slot);
                continue;
            }
            // It lives on in the game, with none of our components.
            while let Some(child) = self.tree.links[slot].first_child {
                self.tree.move_to(child, Slot::ROOT, None);
            }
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
        self.ui.watch.catch_up(&self.ui.world);
        std::mem::swap(&mut self.ui.world, self.home);
    }
}
