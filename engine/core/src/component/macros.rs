//! The macro that declares a component.

use super::AnyComponent;

/// Declares a component, and registers it for the whole program. From then on it is read from scene files and saved to
/// them, validated, tweened, scripted, typed and shown in the editor's inspector, as the engine's own are.
///
/// ```
/// use hudlight_core::{Components, SmolStr, component};
///
/// component! {
///     /// What an inventory slot holds.
///     Stack {
///         /// The item's id.
///         item: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
///         /// How worn it is.
///         wear_and_tear: f32 = 0.0, in 0.0..=1.0;
///     }
/// }
///
/// let components: Components = serde_json::from_str(r#"{"Stack": {"item": "sword", "wearAndTear": 0.25}}"#).unwrap();
/// assert_eq!(components.get(), Some(&Stack::default().item("sword").wear_and_tear(0.25)));
/// ```
///
/// After the name may come:
/// - `: Widget`, for one that implements [`Widget`](crate::widget::Widget).
/// - `: Record`, for a group of fields that is itself a field of components, and goes on no entity.
///
/// A field is `name: Type = default`, where the type is a [`Field`](crate::component::Field). Files spell its name in
/// camelCase, unless a string after the name says otherwise. Then may come, in this order:
/// - `, in RANGE`: the numbers that it may have. Others are reported and clamped.
/// - `, from Type`: what its setter takes.
/// - `, read function`: reads it from JSON in a way of its own.
/// - `=> CHANGE | CHANGE`: the least [`Change`](crate::component::Change) that an edit calls for. Without it, a widget is
///   brought wholly up to date, which is always right.
#[macro_export]
macro_rules! component {
    ($(#[doc = $type_doc:literal])* $name:ident $(: $kind:ident)? $(as $mask:ident)? $(keeps $raw:ident)? { $(
        $(#[doc = $doc:literal])*
        $field:ident $($key:literal)?: $type:ty = $default:expr
        $(, in $range:expr)? $(, from $argument:ty)? $(, read $reader:ident)? $(=> $($change:ident)|+)?;
    )* }) => {
        $(#[doc = $type_doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])* #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")] pub $field: $type,)*
            $(#[doc(hidden)] pub $raw: $crate::component::RawJson,)?
            #[doc(hidden)]
            pub specified: $crate::component::Specified,
        }

        #[allow(unused_imports, unused_mut, unused_variables, dead_code, unreachable_code, non_camel_case_types)]
        const _: () = {
            use ::std::result::Result;
            use $crate::component::macro_support::{self as support, inventory, serde, serde_json};
            use $crate::component::ranges::*;
            use $crate::component::{Change, ComponentMask, ComponentType, FieldInfo};

            #[allow(clippy::enum_variant_names)]
            enum Index { $($field),* }

            const UNSTATED_CHANGE: Change = $crate::component!(@unstated_change $($kind)?);
            const _: () = assert!($name::FIELDS.len() < 64, "a component can have at most 63 fields");

            impl $name {
                /// The fields' names in a scene file.
                pub const FIELDS: &[&str] = &[$($crate::component!(@key $field $($key)?)),*];

                $(
                    #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                    #[must_use]
                    #[allow(clippy::wrong_self_convention, reason = "a field may be called `is_…`")]
                    #[inline]
                    pub fn $field(mut self, value: $crate::component!(@first_type $($argument,)? $type)) -> Self {
                        self.$field = value.into();
                        self.specified.insert(Index::$field as usize);
                        self
                    }
                )*
            }

            impl Default for $name {
                #[inline]
                fn default() -> Self {
                    Self { $($field: $default,)* $($raw: Default::default(),)? specified: Default::default() }
                }
            }

            static TYPE: ComponentType = ComponentType::of::<$name>(
                concat!($($type_doc),*),
                module_path!(),
                $crate::component!(@widget $name $($kind)?),
            );
            $crate::component!(@register $name $($kind)?);

            impl $crate::component::Component for $name {
                const NAME: &str = stringify!($name);
                const MASK: ComponentMask = $crate::component!(@first $(ComponentMask::$mask,)? ComponentMask::CUSTOM);
                const FIELD_INFO: &[FieldInfo] = &[$(FieldInfo {
                    key: $name::FIELDS[Index::$field as usize],
                    doc: concat!($($doc),*),
                    channels: <$type as $crate::component::Field>::CHANNELS,
                    range: $crate::component!(@first $($range,)? ANY),
                    change: $crate::component!(@first $(Change::empty()$(.union(Change::$change))+,)? UNSTATED_CHANGE),
                }),*];

                #[inline]
                fn registered() -> &'static ComponentType {
                    &TYPE
                }

                #[inline]
                fn changes(&self, new: &Self) -> Change {
                    let mut changes = Change::empty();
                    $(if self.$field != new.$field {
                        changes |= const { Self::FIELD_INFO[Index::$field as usize].change };
                    })*
                    if !self.specified.has_same_units(&new.specified) {
                        changes |= Change::LAYOUT;
                    }
                    changes
                }

                fn overlay(&mut self, over: &Self) {
                    let default = Self::default();
                    $(if over.specified.contains(Index::$field as usize) || over.$field != default.$field {
                        self.$field.clone_from(&over.$field);
                        self.specified.insert_like(Index::$field as usize, &over.specified);
                    })*
                    $(self.$raw = self.$raw.overlaid(&TYPE, &over.$raw);)?
                }
            }

            impl $crate::component::AnyComponent for $name {
                #[inline]
                fn component_type(&self) -> &'static ComponentType {
                    &TYPE
                }

                #[inline]
                fn field_at(&self, index: usize) -> &dyn $crate::component::AnyField {
                    $(if index == Index::$field as usize {
                        return &self.$field;
                    })*
                    panic!("{} has no field {index}", stringify!($name))
                }

                #[inline]
                fn field_at_mut(&mut self, index: usize) -> &mut dyn $crate::component::AnyField {
                    $(if index == Index::$field as usize {
                        return &mut self.$field;
                    })*
                    panic!("{} has no field {index}", stringify!($name))
                }

                fn to_shared(&self) -> ::std::sync::Arc<dyn $crate::component::AnyComponent> {
                    ::std::sync::Arc::new(self.clone())
                }

                #[inline]
                fn is_valid(&self) -> bool {
                    true $(& $crate::component::Field::is_in_range(&self.$field, $crate::component!(@first $($range,)? ANY)))*
                }

                #[inline]
                fn specified(&self) -> &$crate::component::Specified {
                    &self.specified
                }

                #[inline]
                fn specified_mut(&mut self) -> &mut $crate::component::Specified {
                    &mut self.specified
                }

                fn read_json(&mut self, index: usize, value: &serde_json::Value) -> serde_json::Result<()> {
                    $(if index == Index::$field as usize {
                        self.$field = $crate::component!(@read value $($reader)?);
                        return Ok(());
                    })*
                    unreachable!("{} has no field {index}", stringify!($name))
                }

                fn as_any_component(&self) -> &dyn $crate::component::AnyComponent {
                    self
                }

                fn as_any_component_mut(&mut self) -> &mut dyn $crate::component::AnyComponent {
                    self
                }

                $(
                    fn raw_json(&self) -> Option<&$crate::component::RawJson> {
                        Some(&self.$raw)
                    }

                    fn raw_json_mut(&mut self) -> Option<&mut $crate::component::RawJson> {
                        Some(&mut self.$raw)
                    }
                )?
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    support::serialize(self, serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    support::deserialize(deserializer)
                }
            }
        };
    };
    (@key $field:ident $key:literal) => { $key };
    (@key $field:ident) => {{
        const BYTES: [u8; support::camel_case_len(stringify!($field))] = support::camel_case(stringify!($field));
        support::utf8(&BYTES)
    }};
    (@read $from:ident) => { $crate::component::Field::read($from)? };
    (@read $from:ident $reader:ident) => {
        $reader($from).map_err(<serde_json::Error as serde::de::Error>::custom)?
    };
    (@unstated_change Widget) => { Change::WIDGET.union(Change::STRUCTURE) };
    (@unstated_change $($kind:ident)?) => { Change::empty() };
    (@widget $name:ident Widget) => { Some(&$crate::widget::StaticWidget::<$name>::NEW) };
    (@widget $name:ident $($kind:ident)?) => { None };
    (@register $name:ident) => { inventory::submit!(support::Registration(&TYPE)); };
    (@register $name:ident Widget) => {
        impl support::DeclaredAsWidget for $name {}
        $crate::component!(@register $name);
    };
    (@register $name:ident Record) => {
        impl $crate::component::Field for $name {
            fn record_type() -> Option<&'static ComponentType> {
                Some(&TYPE)
            }

            fn is_in_range(&self, _: $crate::component::ValidRange) -> bool {
                $crate::component::AnyComponent::is_valid(self)
            }

            fn heap_bytes(&self) -> usize {
                $crate::component::AnyComponent::heap_size(self)
            }

            fn repaired(&self, _: Self, _: $crate::component::ValidRange) -> (Self, String) {
                support::nested_repair(self.clone())
            }
        }
    };
    (@first_type $first:ty $(, $rest:ty)?) => { $first };
    (@first $first:expr $(, $rest:expr)?) => { $first };
}

/// Ties `impl Widget` to the declaration, without which the engine would never call the widget.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as a widget",
    note = "write `{Self}: Widget {{ … }}` in its `component!`"
)]
pub trait DeclaredAsWidget {}

/// The length of [`camel_case`]'s result.
pub const fn camel_case_len(name: &str) -> usize {
    let (bytes, mut index, mut len) = (without_raw_prefix(name), 0, 0);
    while index < bytes.len() {
        len += (bytes[index] != b'_') as usize;
        index += 1;
    }
    len
}

/// A field's name in Rust, as a scene file spells it.
pub const fn camel_case<const LEN: usize>(name: &str) -> [u8; LEN] {
    let (bytes, mut result) = (without_raw_prefix(name), [0; LEN]);
    let (mut index, mut len) = (0, 0);
    while index < bytes.len() {
        if bytes[index] != b'_' {
            let starts_word = len > 0 && bytes[index - 1] == b'_';
            result[len] = if starts_word { bytes[index].to_ascii_uppercase() } else { bytes[index] };
            len += 1;
        }
        index += 1;
    }
    result
}

const fn without_raw_prefix(name: &str) -> &[u8] {
    match name.as_bytes() {
        [b'r', b'#', rest @ ..] => rest,
        all => all,
    }
}

/// For constants, in which a failure is an error at compile time.
pub const fn utf8(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("a field's name must be UTF-8"),
    }
}

/// A record with its invalid fields repaired, and the last rule that it broke.
pub fn nested_repair<T: AnyComponent>(mut record: T) -> (T, String) {
    let mut rule = String::new();
    record.repair(&mut |fault| rule = format!("is invalid: {fault}"));
    (record, rule)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::component::{AnyComponent, ComponentType};

    crate::component! {
        /// For tests.
        Lamp {
            /// In lumens.
            max_light_output: f32 = 10.0, in 0.0..=100.0;
            r#type: u32 = 0;
            is_on "on": bool = false;
        }
    }

    #[test]
    fn keys_are_camel_case_unless_given() {
        assert_eq!(Lamp::FIELDS, ["maxLightOutput", "type", "on"]);
    }

    #[test]
    fn a_declared_component_is_registered() {
        assert_eq!(ComponentType::named("Lamp").map(|kind| kind.fields.len()), Some(3));
    }

    #[test]
    fn only_fields_that_differ_from_their_defaults_are_saved() {
        assert_eq!(json!(Lamp::default().is_on(true).r#type(0)), json!({"on": true}));
    }

    #[test]
    fn a_value_out_of_range_is_clamped_and_described() {
        let (mut lamp, mut faults) = (Lamp::default().max_light_output(250.0), Vec::new());
        lamp.repair(&mut |fault| faults.push(fault));
        assert_eq!(lamp.max_light_output, 100.0);
        assert_eq!(faults, ["Lamp.maxLightOutput must be a number from 0 to 100"]);
    }
}
