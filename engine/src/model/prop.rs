use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::component::field_index;
use super::{Component, UINode, did_you_mean, for_each_extra};

/// A number that a clip or a tween can drive: any in a [`UINode`] or in a component beside it. A flag is on
/// above a half.
///
/// Its name is the field's path, such as `"fontSize"` or `"UIGroup.opacity"`. A field with several numbers takes a suffix:
/// `"bgR"`, `"UILayoutItem.offsetX"`, `"UIContainer.paddingTop"`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prop {
    pub(crate) component: &'static str,
    key: &'static str,
    suffix: &'static str,
    field: u8,
    channel: u8,
    pub(crate) is_of_node: bool,
}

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

    const fn of_node(key: &str, channel: usize) -> Self {
        Self { is_of_node: true, ..Self::of::<UINode>(field_index(UINode::FIELDS, key), channel) }
    }

    const fn of<C: Component>(field: usize, channel: usize) -> Self {
        let (key, suffixes) = C::CHANNELS[field];
        Self {
            component: C::NAME,
            key,
            suffix: suffixes[channel],
            field: field as u8,
            channel: channel as u8,
            is_of_node: false,
        }
    }

    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        fn numbers<C: Component>() -> impl Iterator<Item = Prop> {
            let fields = C::CHANNELS.iter().enumerate();
            fields.flat_map(|(field, (_, suffixes))| {
                (0..suffixes.len()).map(move |channel| Prop::of::<C>(field, channel))
            })
        }
        static ALL: std::sync::LazyLock<Vec<Prop>> = std::sync::LazyLock::new(|| {
            let mut all: Vec<_> = numbers::<UINode>().map(|prop| Prop { is_of_node: true, ..prop }).collect();
            for_each_extra!(T => { all.extend(numbers::<T>()) });
            all
        });
        ALL.iter().copied()
    }

    /// Whether it is one of several numbers in its field.
    pub(crate) fn is_part_of_field(self) -> bool {
        !self.suffix.is_empty()
    }

    /// Its value in `components`, if they have its component.
    pub fn of_components(self, components: &super::Components) -> Option<f32> {
        for_each_extra!(T => {
            if self.component == T::NAME {
                return <T as super::Extra>::within(components).as_deref().map(|component| self.read(component));
            }
        });
        components.node.as_ref().map(|node| self.read(node))
    }

    pub(crate) fn read(self, component: &impl Component) -> f32 {
        component.number(self.field.into(), self.channel.into())
    }

    pub(crate) fn write(self, component: &mut impl Component, value: f32) {
        component.set_number(self.field.into(), self.channel.into(), value);
    }
}

impl Prop {
    /// Whether driving it changes where an element's box is.
    pub(crate) fn moves_box(&self) -> bool {
        match self.component {
            UINode::NAME => matches!(self.key, "x" | "y" | "w" | "h" | "rotation" | "scaleX" | "scaleY" | "fontSize"),
            other => matches!(other, "RectTransform" | "UILayoutItem" | "UIContainer"),
        }
    }

    pub(crate) fn is_color(&self) -> bool {
        matches!(self.suffix, "R" | "G" | "B" | "A")
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_of_node {
            write!(formatter, "{}.", self.component)?;
        }
        write!(formatter, "{}{}", self.key, self.suffix)
    }
}

impl fmt::Debug for Prop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Prop {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let plain = name.replace(['-', '_', ' '], "");
        let (component, number) = super::split_path(&plain);
        let is_it = |prop: &Self| {
            number.split_at_checked(prop.key.len()).is_some_and(|(key, suffix)| {
                [(key, prop.key), (suffix, prop.suffix), (component, prop.component)]
                    .iter()
                    .all(|(a, b)| a.eq_ignore_ascii_case(b))
            })
        };
        Self::all().find(is_it).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|prop| prop.to_string()).collect();
            let hint = did_you_mean(name, names.iter().map(String::as_str));
            format!("{name:?} is not a number that can be animated, such as x, bgR or UIGroup.opacity{hint}")
        })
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
