//! The components that go beside a node, by their types.

use super::world::Unwritten;
use super::{Needs, Target, Ui};
use crate::Extra;
use crate::tree::Slot;

impl Ui {
    /// A component of `target`, or of the first with that name that has one.
    ///
    /// ```
    /// # use hudlight_engine::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::group("Volume").with(UISlider::default().max(10.0)));
    /// ui.modify("Volume", |slider: &mut UISlider| slider.value = 7.0);
    /// assert_eq!(ui.get::<UISlider>("Volume").unwrap().value, 7.0);
    /// ```
    pub fn get<'a, T: Extra>(&self, target: impl Into<Target<'a>>) -> Option<&T> {
        self.tree.get(self.first(target.into(), |slot| self.tree.links[slot].has.contains(T::BIT))?)
    }

    /// Changes a component of `target`, starting from the defaults if it has none. Returns whether there was such an entity.
    pub fn modify<'a, T: Extra>(&mut self, target: impl Into<Target<'a>>, edit: impl FnMut(&mut T)) -> bool {
        let found = self.change_each(target.into(), edit);
        self.sync_widgets();
        found
    }

    /// Gives `target` a component, in place of any of its type. Returns whether there was such an entity.
    pub fn insert<'a, T: Extra>(&mut self, target: impl Into<Target<'a>>, component: T) -> bool {
        self.modify(target, |old: &mut T| old.clone_from(&component))
    }

    /// Takes a component from `target`. Returns whether it had one.
    pub fn remove<'a, T: Extra>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let found = self.apply(target.into(), Needs::Entity, Self::discard::<T>);
        self.sync_widgets();
        found
    }

    /// Like [`modify`](Self::modify), but widgets catch up later.
    pub(super) fn change_each<T: Extra>(&mut self, target: Target, mut edit: impl FnMut(&mut T)) -> bool {
        self.apply(target, Needs::Entity, |ui, slot| {
            ui.change(slot, &mut edit);
            true
        })
    }

    pub(super) fn change<T: Extra>(&mut self, slot: Slot, edit: impl FnOnce(&mut T)) {
        let mut component = self.tree.get::<T>(slot).cloned().unwrap_or_default();
        edit(&mut component);
        self.tree.set(slot, Some(&component), &mut self.problems);
        self.watch.unwritten.mark(slot, Unwritten::REST);
    }

    pub(super) fn discard<T: Extra>(&mut self, slot: Slot) -> bool {
        let had_one = self.tree.get::<T>(slot).is_some();
        if had_one {
            self.tree.set::<T>(slot, None, &mut self.problems);
            self.watch.unwritten.mark(slot, Unwritten::REST);
        }
        had_one
    }
}
