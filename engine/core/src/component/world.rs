//! Keeping a component of any type in a legion `World`.

use legion::storage::ComponentTypeId;
use legion::world::{Entry, EntryRef};
use legion::{Entity, IntoQuery, World, maybe_changed};

use super::{AnyComponent, Component};

/// Lists the entities of each archetype in which one type of component may have changed since it last looked.
pub type ChangeWatcher = Box<dyn FnMut(&World, &mut dyn FnMut(&[Entity])) + Send + Sync>;

/// A [`ChangeWatcher`] for `T`.
pub fn change_watcher<T: legion::storage::Component>() -> ChangeWatcher {
    let mut query = <&T>::query().filter(maybe_changed::<T>());
    Box::new(move |world, found| query.iter_chunks(world).for_each(|chunk| found(chunk.archetype().entities())))
}

/// What legion needs a component's Rust type for.
#[derive(Clone, Copy, Debug)]
pub struct WorldAccess {
    /// legion's id for the type.
    pub id: fn() -> ComponentTypeId,
    /// The entity's component of this type.
    pub read: for<'a> fn(&'a EntryRef) -> Option<&'a dyn AnyComponent>,
    /// Adds, replaces or removes the entity's component of this type.
    pub write: fn(&mut Entry, Option<&dyn AnyComponent>),
    /// Starts to watch for changes to components of this type.
    pub watcher: fn() -> ChangeWatcher,
}

impl WorldAccess {
    pub(super) const fn of<T: Component>() -> Self {
        Self {
            id: ComponentTypeId::of::<T>,
            read: |entry| Some(entry.get_component::<T>().ok()?),
            write: |entry, component| match component.and_then(<dyn AnyComponent>::downcast_ref::<T>) {
                Some(component) => entry.add_component(component.clone()),
                None => entry.remove_component::<T>(),
            },
            watcher: change_watcher::<T>,
        }
    }
}
