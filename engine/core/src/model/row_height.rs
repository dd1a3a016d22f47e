use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::component::{Field, ValidRange, expected};

/// How tall the rows of a virtual list are. A scene file writes a number, or `"auto"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowHeight {
    /// All are this many px.
    Px(f32),
    /// Each has its own `h`, or fits its content.
    Auto,
}

impl RowHeight {
    /// The height, unless it is automatic.
    pub fn px(self) -> Option<f32> {
        if let Self::Px(height) = self { Some(height) } else { None }
    }
}

impl From<f32> for RowHeight {
    fn from(height: f32) -> Self {
        Self::Px(height)
    }
}

impl Serialize for RowHeight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Px(height) => height.serialize(serializer),
            Self::Auto => serializer.serialize_str("auto"),
        }
    }
}

impl<'de> Deserialize<'de> for RowHeight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let auto = value.as_str().filter(|word| word.eq_ignore_ascii_case("auto")).map(|_| Self::Auto);
        let read = auto.or(value.as_f64().map(|height| Self::Px(height as f32)));
        read.ok_or_else(|| de::Error::custom(expected(r#"a number or "auto""#, &value)))
    }
}

impl Field for RowHeight {
    const CHANNELS: &[&str] = &[""];

    #[cfg(feature = "schema")]
    fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [{"type": "number"}, {"enum": ["auto"]}]})
    }

    fn number(&self, _: usize) -> f32 {
        self.px().unwrap_or_default()
    }

    fn set_number(&mut self, _: usize, value: f32, valid: ValidRange) {
        *self = Self::Px(value.clamp(*valid.start(), *valid.end()));
    }

    fn is_in_range(&self, valid: ValidRange) -> bool {
        self.px().is_in_range(valid)
    }

    fn repaired(&self, default: Self, valid: ValidRange) -> (Self, String) {
        let (height, rule) = self.number(0).repaired(default.number(0), valid);
        (Self::Px(height), rule)
    }

    fn has_finite_numbers(&self) -> bool {
        self.px().has_finite_numbers()
    }

    fn to_json(&self) -> Value {
        self.px().map_or("auto".into(), |height| height.to_json())
    }
}
