//! What a module passes to `defineWidget` or `defineComponent`, checked.

use hudlight_engine::Problem;
use hudlight_engine::component::{ComponentType, DynamicField, FieldKind, ranges};
use hudlight_engine::widget::WidgetFlags;
use rquickjs::Function;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::replies::{from_json, parse};
use super::worklet::Worklet;
use crate::modules::ScriptError;

const HOOKS: [&str; 10] =
    ["parts", "sync", "style", "measure", "hitShape", "event", "tick", "value", "setValue", "accessibility"];

pub(super) struct Definition {
    pub kind: &'static ComponentType,
    /// `None` for a component that is only data.
    pub behavior: Option<Behavior>,
}

pub(super) struct Behavior {
    pub flags: WidgetFlags,
    /// Those that it has.
    pub hooks: Vec<String>,
    /// The JSON of the state that each element starts with.
    pub first_state: String,
}

/// What `describe` in `hooks.js` gives.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Description {
    is_widget: bool,
    hooks: Vec<String>,
    data: Data,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    name: String,
    #[serde(default)]
    doc: String,
    fields: Vec<(String, Value)>,
    flags: Option<Vec<Flag>>,
    state: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Flag {
    Control,
    Focusable,
    FocusableWhenEmpty,
    TakesInterest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a type and a default")]
struct Field {
    r#type: Value,
    default: Value,
    #[serde(default)]
    doc: String,
    min: Option<f32>,
    max: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum FieldType {
    Number,
    Boolean,
    String,
    Color,
    Vector,
    Strings,
}

impl Definition {
    /// Runs the module at `path`, and makes the type that it exports.
    pub fn read(worklet: &Worklet, path: &str) -> Result<Self, ScriptError> {
        let json = worklet.call(path, |call| call.hooks.get::<_, Function>("describe")?.call((call.definition,)));
        let checked = parse(&json.map_err(|fault| fault.error)?).and_then(Self::check);
        checked.map_err(|message| ScriptError { module: Some(path.into()), ..ScriptError::new(message) })
    }

    fn check(Description { is_widget, hooks, data }: Description) -> Result<Self, String> {
        let Data { name, doc, fields, flags, state } = data;
        let refuse = |cause: String| format!("the component {name:?} cannot be defined: {cause}");
        if !is_widget && (!hooks.is_empty() || flags.is_some() || state.is_some()) {
            return Err(refuse("only defineWidget takes hooks, flags and state".into()));
        }
        if let Some(unknown) = hooks.iter().find(|hook| !HOOKS.contains(&hook.as_str())) {
            return Err(refuse(format!("there is no hook {unknown:?}{}", Problem::did_you_mean(unknown, HOOKS))));
        }
        let field = |(key, field): (String, Value)| {
            from_json(&field)
                .and_then(|field: Field| field.named(&key))
                .map_err(|cause| refuse(format!("{key}: {cause}")))
        };
        let fields: Vec<_> = fields.into_iter().map(field).collect::<Result<_, _>>()?;
        let kind = ComponentType::define(&name, &doc, &fields).map_err(|error| error.to_string())?;

        let given = flags.unwrap_or_else(|| vec![Flag::Control, Flag::Focusable]).into_iter().map(|flag| match flag {
            Flag::Control => WidgetFlags::CONTROL,
            Flag::Focusable => WidgetFlags::FOCUSABLE,
            Flag::FocusableWhenEmpty => WidgetFlags::FOCUSABLE_WHEN_EMPTY,
            Flag::TakesInterest => WidgetFlags::TAKES_INTEREST,
        });
        let mut flags = given.collect::<WidgetFlags>() | WidgetFlags::HAS_BOX;
        flags.set(WidgetFlags::HAS_VALUE, hooks.iter().any(|hook| hook == "value"));
        flags.set(WidgetFlags::HAS_PARTS, hooks.iter().any(|hook| hook == "parts" || hook == "sync"));
        let first_state = Value::Object(state.unwrap_or_default()).to_string();
        if first_state.len() > super::behavior::MAX_STATE_SIZE {
            return Err(refuse(super::behavior::state_is_too_large()));
        }
        Ok(Self { kind, behavior: is_widget.then_some(Behavior { flags, hooks, first_state }) })
    }
}

impl Field {
    fn named(self, key: &str) -> Result<DynamicField, String> {
        let kind = if self.r#type.is_array() {
            FieldKind::Keyword(from_json(&self.r#type)?)
        } else {
            match from_json(&self.r#type)? {
                FieldType::Number => FieldKind::Number,
                FieldType::Boolean => FieldKind::Boolean,
                FieldType::String => FieldKind::String,
                FieldType::Color => FieldKind::Color,
                FieldType::Vector => FieldKind::Vector,
                FieldType::Strings => FieldKind::Strings,
            }
        };
        let range = self.min.unwrap_or(*ranges::ANY.start())..=self.max.unwrap_or(*ranges::ANY.end());
        Ok(DynamicField { key: key.into(), doc: self.doc, kind, default: self.default, range: Some(range) })
    }
}
