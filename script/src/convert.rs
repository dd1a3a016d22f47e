//! Values on their way between JavaScript and Rust.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use hudlight_engine::{SmolStr, Target, Ui};
use rquickjs::function::{FromParam, IntoJsFunc, Opt, ParamRequirement, Params, ParamsAccessor};
use rquickjs::{Coerced, Ctx, Error, Exception, FromJs, Function, IntoJs, Object, Result, Type, Value};

use crate::Shared;
use crate::error_policy::locate_problems;
use crate::quota::ArgumentsSize;

/// The longest text that a script may pass, in bytes. Shaping all the text that a script could make would take minutes.
pub(crate) const MAX_TEXT_SIZE: usize = 1 << 20;
/// The longest name in bytes. It is limited because the engine keeps the names of its last few thousand events.
const MAX_NAME_SIZE: usize = 4096;

/// Throws `error` as a `TypeError`. Making one can run a script's code, so nothing in `Shared` may be borrowed.
pub(crate) fn throw(ctx: &Ctx, error: impl ToString) -> Error {
    // `Exception::throw_type` would cut a long message short.
    let class: Result<rquickjs::Constructor> = ctx.globals().get("TypeError");
    match class.and_then(|class| class.construct((error.to_string(),))) {
        Ok(error) => ctx.throw(error),
        Err(_) => Exception::throw_type(ctx, &error.to_string()),
    }
}

/// A function that reports wrong arguments by its name and in JavaScript's terms, and gives the problems that it causes
/// the line that called it.
pub(crate) struct NamedFunction<F> {
    pub name: &'static str,
    pub shared: Rc<Shared>,
    pub function: F,
}

impl<'js, P, F: IntoJsFunc<'js, P>> IntoJsFunc<'js, P> for NamedFunction<F> {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    #[inline]
    fn call<'a>(&self, params: Params<'a, 'js>) -> Result<Value<'js>> {
        let (name, ctx) = (self.name, params.ctx().clone());
        let plain = |kind| match kind {
            "int" | "float" | "i32" | "u32" | "f32" | "f64" => "number",
            "bool" => "boolean",
            other => other,
        };
        let old_problems = self.shared.ui.borrow_mut().pending_problems().len();
        let outcome = params.check_params(F::param_requirements()).and_then(|()| self.function.call(params));
        let mut ui = self.shared.ui.borrow_mut();
        let has_problems = ui.has_unlocated_names() || ui.pending_problems().len() > old_problems;
        drop(ui);
        if has_problems {
            locate_problems(&ctx, &self.shared, old_problems);
        }
        outcome.map_err(|error| match error {
            Error::MissingArgs { expected, given } => {
                throw(&ctx, format_args!("{name} was given {given} of the {expected} arguments that it needs"))
            }
            Error::FromJs { from, to, message: None } => {
                throw(&ctx, format_args!("{name} was given a value of type {} in place of {}", plain(from), plain(to)))
            }
            other => other,
        })
    }
}

/// Any value, as `String(value)` gives it. Half of a surrogate pair becomes U+FFFD.
pub(crate) struct Text(pub SmolStr);

impl<'js> FromJs<'js> for Text {
    #[inline]
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        let text = Coerced::<rquickjs::String>::from_js(ctx, value)?.0.to_cstring()?;
        if text.len() > MAX_TEXT_SIZE {
            return Err(throw(
                ctx,
                format_args!("a text of {} bytes is past the limit of {MAX_TEXT_SIZE}", text.len()),
            ));
        }
        let bytes = text.as_bytes();
        Ok(Self(str::from_utf8(bytes).map_or_else(|_| replace_surrogates(bytes).into(), SmolStr::new)))
    }
}

/// QuickJS gives a lone surrogate as three bytes, none of which is valid UTF-8 there. The first is always 0xED.
fn replace_surrogates(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if chunk.invalid().first() == Some(&0xED) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    text
}

/// Puts U+FFFD for the escapes that `JSON.stringify` writes for lone surrogates. It writes whole pairs unescaped.
pub(crate) fn replace_surrogate_escapes(json: &str) -> Cow<'_, str> {
    if !json.contains("\\ud") {
        return json.into();
    }
    let mut replaced = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(start) = rest.find('\\') {
        // In JSON a backslash is followed by one ASCII letter or sign, and after a `u`, by four digits.
        let is_surrogate = matches!(rest.as_bytes()[start..], [_, b'u', b'd', b'8' | b'9' | b'a'..=b'f', _, _, ..]);
        let Some((through, after)) = rest.split_at_checked(start + if is_surrogate { 6 } else { 2 }) else { break };
        if is_surrogate {
            replaced.push_str(&through[..start]);
            replaced.push(char::REPLACEMENT_CHARACTER);
        } else {
            replaced.push_str(through);
        }
        rest = after;
    }
    (replaced + rest).into()
}

impl<'js> IntoJs<'js> for Text {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        self.0.as_str().into_js(ctx)
    }
}

/// The name that a handler listens to.
pub(crate) struct Name(pub SmolStr);

impl Name {
    pub fn new(ctx: &Ctx, Text(name): Text) -> Result<Self> {
        if name.len() > MAX_NAME_SIZE {
            return Err(throw(
                ctx,
                format_args!("a name of {} bytes is past the limit of {MAX_NAME_SIZE}", name.len()),
            ));
        }
        Ok(Self(name))
    }
}

/// The argument that picks elements: a name, or the number of one entity.
pub(crate) enum Selector {
    Name(SmolStr),
    Number(u64),
}

impl Selector {
    #[inline]
    pub fn target(&self, ui: &Ui) -> Target<'_> {
        match self {
            Self::Name(name) => Target::Name(name),
            // The empty name matches nothing.
            Self::Number(number) => ui.numbered(*number).map_or(Target::Name(""), Target::Entity),
        }
    }
}

impl<'js> FromJs<'js> for Selector {
    #[inline]
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        match value.as_number() {
            Some(number) => Ok(Self::Number(number as u64)),
            // What `find` gives for nothing.
            None if value.is_null() => Ok(Self::Name(SmolStr::default())),
            None if value.is_string() => Ok(Self::Name(Text::from_js(ctx, value)?.0)),
            None => Err(throw(ctx, format_args!("a name or an entity is needed here, not {}", value.type_name()))),
        }
    }
}

/// A last argument that may be left out. Null is not left out: it is what `find` gives for nothing, and matches nothing.
pub(crate) struct OptionalSelector(pub Option<Selector>);

impl<'js> FromParam<'js> for OptionalSelector {
    fn param_requirement() -> ParamRequirement {
        ParamRequirement::optional()
    }

    fn from_param<'a>(params: &mut ParamsAccessor<'a, 'js>) -> Result<Self> {
        let given = Opt::<Value>::from_param(params)?.0.filter(|value| !value.is_undefined());
        given.map(|value| Selector::from_js(params.ctx(), value)).transpose().map(Self)
    }
}

/// `JSON.stringify`, which gives up as soon as the text is sure to be too long. Left to itself, it cannot be interrupted, and
/// a sparse array or a list that holds another many times over would keep it going until memory ran out.
pub(crate) fn stringify<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Option<rquickjs::String<'js>>> {
    let count = Cell::new(0);
    let replacer = move |ctx: Ctx<'js>, _key: Value<'js>, value: Value<'js>| -> Result<Value<'js>> {
        count.update(|count| count + 1);
        // Each takes at least a letter and a comma.
        if count.get() > MAX_TEXT_SIZE / 2 {
            return Err(throw(&ctx, format_args!("a value's JSON is past the limit of {MAX_TEXT_SIZE} bytes")));
        }
        Ok(value)
    };
    ctx.json_stringify_replacer(value, Function::new(ctx.clone(), replacer)?)
}

/// Any value that JSON can hold. `undefined` is null.
pub(crate) struct Json(pub serde_json::Value);

impl<'js> FromJs<'js> for Json {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        Ok(Self(match (value.type_of(), value.as_number()) {
            (_, Some(number)) if !number.is_finite() => {
                return Err(throw(ctx, format_args!("{number} is not a finite number")));
            }
            // Whole numbers must be able to fill a host's integer arguments.
            (_, Some(number)) if number.fract() == 0.0 && number.abs() < 9e15 => (number as i64).into(),
            (_, Some(number)) => number.into(),
            (Type::Bool, _) => value.as_bool().into(),
            (Type::String, _) => Text::from_js(ctx, value)?.0.as_str().into(),
            _ => match stringify(ctx, value)? {
                Some(json) => {
                    let Text(json) = Text::from_js(ctx, json.into_value())?;
                    serde_json::from_str(&replace_surrogate_escapes(&json)).map_err(|error| throw(ctx, error))?
                }
                None => serde_json::Value::Null,
            },
        }))
    }
}

impl<'js> IntoJs<'js> for Json {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        match self.0 {
            serde_json::Value::Null => Ok(Value::new_null(ctx.clone())),
            serde_json::Value::Bool(flag) => flag.into_js(ctx),
            serde_json::Value::Number(number) => number.as_f64().into_js(ctx),
            serde_json::Value::String(text) => text.into_js(ctx),
            compound => ctx.json_parse(compound.to_string()),
        }
    }
}

/// An object's own keys and values, without those that are null or `undefined`.
pub(crate) fn entries(shared: &Shared, object: &Object) -> Result<Vec<(SmolStr, serde_json::Value)>> {
    let (ctx, mut size) = (object.ctx(), ArgumentsSize::default());
    let mut entries = Vec::new();
    for entry in object.props::<rquickjs::String, Option<Json>>() {
        let (key, Some(Json(value))) = entry? else { continue };
        let Text(key) = Text::from_js(ctx, key.into_value())?;
        size.add(ctx, shared, Ui::footprint_of_entry(&key, &value))?;
        entries.push((key, value));
    }
    Ok(entries)
}

/// Builds a plain object.
macro_rules! object {
    ($ctx:expr, { $($key:ident: $value:expr),* $(,)? }) => {
        rquickjs::Object::new($ctx.clone()).and_then(|object| {
            $(object.set(stringify!($key), $value)?;)*
            Ok(object)
        })
    };
}
pub(crate) use object;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_escapes_of_lone_surrogates_are_replaced() {
        assert_eq!(replace_surrogate_escapes(r#""a\ud800b""#), "\"a\u{fffd}b\"");
        for kept in [r#""\\ud800""#, r#""\ud7ff""#] {
            assert_eq!(replace_surrogate_escapes(kept), kept);
        }
    }
}
