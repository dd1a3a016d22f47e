//! Every component type in the program.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{AnyComponent, Change, Component, ComponentMask, ValidRange, WorldAccess};
use crate::UiError;
use crate::spelling::did_you_mean;
use crate::widget::{AnyWidget, WidgetFlags};

/// One field of a [`ComponentType`].
#[derive(Clone, Debug, PartialEq)]
pub struct FieldInfo {
    /// Its name in a scene file.
    pub key: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// What follows `key` in the name of each of its numbers that a clip can drive.
    pub channels: &'static [&'static str],
    /// The numbers that it may have.
    pub range: ValidRange,
    /// What an edit to it calls for.
    pub change: Change,
}

/// A kind of component: its name, its fields and, if it is a widget, its behaviour.
///
/// ```
/// let group = hudlight_core::component::ComponentType::named("UIGroup").unwrap();
/// assert_eq!(group.fields[0].key, "opacity");
/// ```
pub struct ComponentType {
    /// Its name in a scene file.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// In the order that they were declared.
    pub fields: &'static [FieldInfo],
    /// Its bit if it is one of the engine's own, and otherwise [`ComponentMask::CUSTOM`].
    pub mask: ComponentMask,
    /// What it does, if it is a widget that was written in Rust.
    pub widget: Option<&'static dyn AnyWidget>,
    /// How it is kept in a legion `World`. One that was defined while the program runs is not, nor is any without the `ecs`
    /// feature.
    pub world: Option<WorldAccess>,
    /// The Rust module that declared it.
    pub module: &'static str,
    pub(super) defaults: OnceLock<Arc<dyn AnyComponent>>,
    pub(super) make_defaults: fn() -> Arc<dyn AnyComponent>,
}

/// What [`component!`](crate::component!) hands to the registry as the program starts.
pub struct Registration(pub &'static ComponentType);

inventory::collect!(Registration);

/// The engine's first and in a fixed order, so that they win a clash of names and files are written alike on every run.
static REGISTERED: LazyLock<Vec<&'static ComponentType>> = LazyLock::new(|| {
    let mut all: Vec<_> = inventory::iter::<Registration>().map(|registration| registration.0).collect();
    all.sort_by_key(|kind| (kind.order(), kind.module));
    all
});

static LISTED: LazyLock<Vec<&'static ComponentType>> = LazyLock::new(|| {
    let mut listed: Vec<&ComponentType> = Vec::new();
    for kind in REGISTERED.iter().filter(|kind| kind.is_saved()) {
        if listed.iter().all(|earlier| earlier.name != kind.name) {
            listed.push(kind);
        }
    }
    listed
});

impl ComponentType {
    #[doc(hidden)]
    pub const fn of<T: Component>(
        doc: &'static str,
        module: &'static str,
        widget: Option<&'static dyn AnyWidget>,
    ) -> Self {
        Self {
            name: T::NAME,
            doc,
            fields: T::FIELD_INFO,
            mask: T::MASK,
            widget,
            world: if cfg!(feature = "ecs") { Some(WorldAccess::of::<T>()) } else { None },
            module,
            defaults: OnceLock::new(),
            make_defaults: || Arc::new(T::default()),
        }
    }

    /// Every type that a scene file can name: the engine's, and then the game's.
    pub fn all() -> &'static [&'static Self] {
        &LISTED
    }

    /// The names of [`all`](Self::all).
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::all().iter().map(|kind| kind.name)
    }

    /// The types of [`all`](Self::all), the widgets that are never saved, and any whose name another has taken.
    pub fn declared() -> &'static [&'static Self] {
        &REGISTERED
    }

    /// The one that a scene file means by `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().copied().find(|kind| kind.name == name)
    }

    /// The error for a name that is not [`named`](Self::named).
    pub fn unknown(name: &str) -> UiError {
        UiError::Field(format!("there is no component {name:?}{}", did_you_mean(name, Self::names())))
    }

    /// The first sentence of its doc comment.
    pub fn summary(&self) -> &'static str {
        let doc = self.doc.trim();
        doc.find(". ").map_or(doc, |end| &doc[..=end])
    }

    /// Whether it comes with Hudlight.
    pub fn is_standard(&self) -> bool {
        matches!(self.module.split("::").next(), Some("hudlight_core" | "hudlight_widgets"))
    }

    /// Whether a file writes it as one object of expressions, with keys of the author's choosing in place of fields.
    #[inline]
    pub fn is_map(&self) -> bool {
        self.mask.intersects(ComponentMask::BIND | ComponentMask::ON)
    }

    /// Whether it goes into scene files.
    pub fn is_saved(&self) -> bool {
        self.widget.is_none_or(|widget| !widget.flags().contains(WidgetFlags::UNSAVED))
    }

    /// Sorts components as a saved file lists them.
    pub(crate) fn order(&self) -> (u8, u64, &'static str) {
        let has_own_storage =
            self.mask.intersects(ComponentMask::SCREEN | ComponentMask::NODE | ComponentMask::ANIMATOR);
        let group = match self.mask {
            _ if has_own_storage => 0,
            ComponentMask::CUSTOM if !self.is_standard() => 2,
            _ => 1,
        };
        (group, self.mask.bits(), self.name)
    }

    /// A component of this type with every field at its default.
    pub fn defaults(&self) -> &Arc<dyn AnyComponent> {
        self.defaults.get_or_init(self.make_defaults)
    }

    /// Where the field `key` is among [`fields`](Self::fields).
    pub fn field_index(&self, key: &str) -> Result<usize, UiError> {
        self.fields.iter().position(|field| field.key == key).ok_or_else(|| self.unknown_field(key))
    }

    #[cold]
    fn unknown_field(&self, name: &str) -> UiError {
        /// What CSS and other engines call them.
        const ELSEWHERE: &[(&str, &str)] = &[
            ("width", "w"),
            ("height", "h"),
            ("left", "x"),
            ("top", "y"),
            ("label", "text"),
            ("src", "image"),
            ("alpha", "opacity"),
            ("background", "color"),
        ];
        let known = || self.fields.iter().map(|field| field.key);
        let synonym = ELSEWHERE.iter().find(|(other, ours)| *other == name && known().any(|key| key == *ours));
        let meant = synonym.map_or(name, |(_, ours)| ours);
        UiError::Field(format!("{} has no field {name:?}{}", self.name, did_you_mean(meant, known())))
    }
}

/// Each type exists once.
impl PartialEq for ComponentType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ComponentType {}

impl std::hash::Hash for ComponentType {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for ComponentType {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Where `key` is among `fields`. For constants: a key that is not there fails to compile.
pub(crate) const fn index_of_key(fields: &[&str], key: &str) -> usize {
    let mut index = 0;
    while !fields[index].eq_ignore_ascii_case(key) {
        index += 1;
    }
    index
}
