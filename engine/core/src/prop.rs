//! The numbers that can be animated.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::component::{AnyComponent, Component, ComponentMask, ComponentType, index_of_key};
use crate::model::UINode;
use crate::spelling::did_you_mean;
use crate::{Components, UiError, split_path};

/// A number that a clip or a tween can drive: any in a [`UINode`] or in a component beside it. A flag is on
/// above a half.
///
/// Its name is the field's path, such as `"fontSize"` or `"UIGroup.opacity"`. A field with several numbers takes a suffix:
/// `"bgR"`, `"UILayoutItem.offsetX"`, `"UIContainer.paddingTop"`.
///
/// ```
/// let opacity: hudlight_core::Prop = "UIGroup.opacity".parse().unwrap();
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prop(Path);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Path {
    /// It has no type, so that it can be a constant.
    Node {
        field: u8,
        channel: u8,
    },
    Known {
        kind: &'static ComponentType,
        field: u8,
        channel: u8,
    },
    /// In a component that is not registered, and that a script may yet define.
    Unresolved {
        len: u8,
        text: [u8; MAX_UNRESOLVED],
    },
}

/// Enough for the longest names that [`ComponentType::define`] takes.
const MAX_UNRESOLVED: usize = 62;

macro_rules! node_props {
    ($($constant:ident = $key:literal $($suffix:ident $channel:literal)?,)+) => {$(
        #[doc = concat!("`\"", $key, $(stringify!($suffix),)? "\"`.")]
        pub const $constant: Self = Self::of_node($key, 0 $(+ $channel)?);
    )+};
}

impl Prop {
    node_props! {
        X = "x",
        Y = "y",
        W = "w",
        H = "h",
        OPACITY = "opacity",
        ROTATION = "rotation",
        SCALE_X = "scaleX",
        SCALE_Y = "scaleY",
        COLOR_R = "color" R 0,
        COLOR_G = "color" G 1,
        COLOR_B = "color" B 2,
    }

    const fn of_node(key: &str, channel: u8) -> Self {
        Self(Path::Node { field: index_of_key(UINode::FIELDS, key) as u8, channel })
    }

    /// The properties of every registered component.
    pub fn all() -> impl Iterator<Item = Self> {
        let is_of_element = |kind: &&ComponentType| !kind.mask.intersects(ComponentMask::NOT_ANIMATED);
        ComponentType::all().iter().copied().filter(is_of_element).flat_map(Self::all_of)
    }

    /// The properties of one type of component.
    pub fn all_of(kind: &'static ComponentType) -> impl Iterator<Item = Self> {
        (0..).zip(kind.fields).flat_map(move |(field, info)| {
            (0..info.channels.len() as u8).map(move |channel| match kind.mask {
                ComponentMask::NODE => Self(Path::Node { field, channel }),
                _ => Self(Path::Known { kind, field, channel }),
            })
        })
    }

    #[inline]
    fn location(&self) -> Option<(&'static ComponentType, usize, usize)> {
        match self.0 {
            Path::Node { field, channel } => Some((UINode::registered(), field.into(), channel.into())),
            Path::Known { kind, field, channel } => Some((kind, field.into(), channel.into())),
            Path::Unresolved { .. } => None,
        }
    }

    /// The type of its component, unless that has yet to be [resolved](Self::resolve).
    #[inline]
    pub fn component_type(&self) -> Option<&'static ComponentType> {
        Some(self.location()?.0)
    }

    /// The type of its component and the index of its field, unless it has yet to be [resolved](Self::resolve).
    #[inline]
    pub fn field(&self) -> Option<(&'static ComponentType, usize)> {
        self.location().map(|(kind, field, _)| (kind, field))
    }

    /// Whether it is one of [`UINode`]'s.
    #[inline]
    pub fn is_of_node(&self) -> bool {
        matches!(self.0, Path::Node { .. })
    }

    /// Its field's name, and what follows that in its own. Both are empty until it is [resolved](Self::resolve).
    pub fn key_and_suffix(&self) -> (&'static str, &'static str) {
        let field = self.location().map(|(kind, field, channel)| (&kind.fields[field], channel));
        field.map_or(("", ""), |(field, channel)| (field.key, field.channels[channel]))
    }

    /// Finds a number of a component that is not registered among the `defined` types. Any other stays as it is.
    pub fn resolve(self, defined: impl IntoIterator<Item = &'static ComponentType>) -> Result<Self, UiError> {
        if self.component_type().is_some_and(|kind| kind.world.is_some()) {
            return Ok(self);
        }
        let known: Vec<_> = defined.into_iter().flat_map(Self::all_of).collect();
        let name = self.to_string();
        Self::find(&name, known.iter().copied()).ok_or_else(|| Self::unknown(&name, known))
    }

    fn find(name: &str, mut among: impl Iterator<Item = Self>) -> Option<Self> {
        let plain = name.replace(['-', '_', ' '], "");
        let (component, number) = split_path(&plain);
        among.find(|prop| {
            let (key, suffix) = prop.key_and_suffix();
            let is_number =
                |(start, end): (&str, &str)| start.eq_ignore_ascii_case(key) && end.eq_ignore_ascii_case(suffix);
            number.split_at_checked(key.len()).is_some_and(is_number)
                && prop.component_type().is_some_and(|kind| kind.name.eq_ignore_ascii_case(component))
        })
    }

    fn unknown(name: &str, defined: Vec<Self>) -> UiError {
        let names: Vec<_> = Self::all().chain(defined).map(|prop| prop.to_string()).collect();
        let hint = did_you_mean(name, names.iter().map(String::as_str));
        UiError::Field(format!(
            "{name:?} is not a number that can be animated, such as x, bgR or UIGroup.opacity{hint}"
        ))
    }

    /// Its value in `components`, if they have its component.
    pub fn of_components(self, components: &Components) -> Option<f32> {
        self.read(components.get_any(self.component_type()?)?)
    }

    /// Its value in `component`, if that is of its type.
    #[inline]
    pub fn read(&self, component: &(impl AnyComponent + ?Sized)) -> Option<f32> {
        let (_, field, channel) = self.location().filter(|(kind, ..)| *kind == component.component_type())?;
        Some(component.field_at(field).channel(channel))
    }

    /// Sets it in `component`, if that is of its type. The value is clamped to the field's range.
    #[inline]
    pub fn write(&self, component: &mut (impl AnyComponent + ?Sized), value: f32) {
        if let Some((kind, field, channel)) = self.location().filter(|(kind, ..)| *kind == component.component_type()) {
            component.field_at_mut(field).set_channel(channel, value, kind.fields[field].range.clone());
            let unit = component.specified().unit(field);
            component.specified_mut().insert_with_unit(field, unit);
        }
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (key, suffix) = self.key_and_suffix();
        match &self.0 {
            Path::Node { .. } => write!(formatter, "{key}{suffix}"),
            Path::Known { kind, .. } => write!(formatter, "{}.{key}{suffix}", kind.name),
            Path::Unresolved { len, text } => formatter.write_str(&String::from_utf8_lossy(&text[..usize::from(*len)])),
        }
    }
}

impl fmt::Debug for Prop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Prop {
    type Err = UiError;

    fn from_str(name: &str) -> Result<Self, UiError> {
        if let Some(known) = Self::find(name, Self::all()) {
            return Ok(known);
        }
        // What is at all like a registered component's name is far likelier a typo than a script's component.
        let (component, key) = split_path(name);
        let is_plain =
            [component, key].iter().all(|word| !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric()));
        let is_typo = crate::spelling::nearest_word(component, ComponentType::names(), 8).is_some();
        if !is_plain || is_typo || name.len() > MAX_UNRESOLVED {
            return Err(Self::unknown(name, Vec::new()));
        }
        let mut text = [0; MAX_UNRESOLVED];
        text[..name.len()].copy_from_slice(name.as_bytes());
        Ok(Self(Path::Unresolved { len: name.len() as u8, text }))
    }
}

impl Serialize for Prop {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Prop {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
