//! Which events the game listens for, and where. The callbacks are the `Ui`'s, so no pass can run one.

use hudlight_core::event::UiEventKind;
use legion::Entity;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::tree::{Slot, Tree};

/// A set of kinds of event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u64);

impl Kinds {
    pub const ALL: Self = Self(u64::MAX);
    /// Stands for `Ui::on_pointer`: a click on any element, control or not.
    pub const ANY_CLICK: Self = Self(1 << 63);
    /// A handler for one of these makes an element stop presses from reaching what is behind it.
    pub const BLOCKING: Self = Self::of(&[UiEventKind::Pressed]).with(Self::ANY_CLICK);
    /// A handler for one of these makes an element take presses.
    pub const PRESSES: Self = Self::of(&[
        UiEventKind::DoubleClick,
        UiEventKind::ContextMenu,
        UiEventKind::PointerDown,
        UiEventKind::PointerUp,
        UiEventKind::PanStart,
        UiEventKind::LongPress,
        UiEventKind::Wheel,
    ])
    .with(Self::BLOCKING);
    /// The name of one of these is an action's, and not an element's.
    pub const OF_ACTIONS: Self =
        Self::of(&[UiEventKind::ActionPressed, UiEventKind::ActionReleased, UiEventKind::InputCaptured]);
    /// A handler for one of these makes an element notice the mouse.
    pub const HOVER: Self = Self::of(&[UiEventKind::Entered, UiEventKind::Left, UiEventKind::PointerMove]);

    pub const fn of(kinds: &[UiEventKind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32).with(Self::of(rest)),
        }
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn has(self, kind: UiEventKind) -> bool {
        self.intersects(kind.into())
    }
}

impl From<UiEventKind> for Kinds {
    fn from(kind: UiEventKind) -> Self {
        Self(1 << kind as u32)
    }
}

impl FromIterator<Self> for Kinds {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::with)
    }
}

#[derive(Default)]
pub(crate) struct Subscriptions {
    by_name: FxHashMap<SmolStr, Kinds>,
    by_entity: FxHashMap<Slot, Kinds>,
    global: Kinds,
    /// All that any listener has been added for, so that other events skip the walk up the hierarchy.
    ever_listened: Kinds,
    /// Every kind that a listener, or a handler that goes by name, has ever been for.
    ever_subscribed: Kinds,
    /// Entities that have gone, whose listeners have yet to be dropped.
    gone: Vec<Entity>,
}

impl Subscriptions {
    pub fn set_for_name(&mut self, name: &str, kinds: Kinds) {
        self.ever_subscribed = self.ever_subscribed.with(kinds);
        if kinds == Kinds::default() {
            self.by_name.remove(name);
        } else {
            self.by_name.insert(name.into(), kinds);
        }
    }

    /// With no `slot`, they are those of the listeners that hear everything.
    pub fn set_for_entity(&mut self, slot: Option<Slot>, kinds: Kinds) {
        self.ever_listened = self.ever_listened.with(kinds);
        self.ever_subscribed = self.ever_subscribed.with(kinds);
        match slot {
            None => self.global = kinds,
            Some(slot) if kinds == Kinds::default() => drop(self.by_entity.remove(&slot)),
            Some(slot) => drop(self.by_entity.insert(slot, kinds)),
        }
    }

    #[inline]
    pub fn forget(&mut self, slot: Slot, entity: Entity) {
        if !self.by_entity.is_empty() && self.by_entity.remove(&slot).is_some() {
            self.gone.push(entity);
        }
    }

    pub fn pop_gone(&mut self) -> Option<Entity> {
        self.gone.pop()
    }

    pub fn of_name(&self, name: &str) -> Kinds {
        self.by_name.get(name).copied().unwrap_or_default()
    }

    pub fn of_entity(&self, slot: Slot) -> Kinds {
        self.by_entity.get(&slot).copied().unwrap_or_default()
    }

    /// The kinds of the entity's own listeners, and of the handlers for its name.
    pub fn of(&self, tree: &Tree, slot: Slot) -> Kinds {
        self.of_name(tree.name(slot)).with(self.of_entity(slot))
    }

    pub fn has_had(&self, any: Kinds) -> bool {
        self.ever_subscribed.intersects(any)
    }

    pub fn has_had_listeners(&self, any: Kinds) -> bool {
        self.ever_listened.intersects(any)
    }

    /// Whether any listener would hear an event of this kind at `target`.
    pub fn is_listened_to(&self, tree: &Tree, target: Option<Slot>, kind: UiEventKind) -> bool {
        let mut path = target.into_iter().flat_map(|target| tree.links().ancestry(target));
        self.ever_listened.has(kind) && (self.global.has(kind) || path.any(|slot| self.of_entity(slot).has(kind)))
    }

    pub fn names_with(&self, any: Kinds) -> impl Iterator<Item = &SmolStr> {
        self.by_name.iter().filter(move |(_, kinds)| kinds.intersects(any)).map(|(name, _)| name)
    }
}
