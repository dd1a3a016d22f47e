//! The part of `api.ui` that is for widgets, templates and translations.

use std::rc::Rc;

use hudlight_engine::{Args, Element, Problem, Ui, WidgetValue};
use rquickjs::function::Opt;
use rquickjs::{Ctx, Object, Result};
use serde::de::DeserializeOwned;

use super::ui::{act, add};
use super::{functions, getters};
use crate::Shared;
use crate::convert::{Json, Selector, Text, throw};
use crate::quota::{self, Growth};

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "add" => move |ctx: Ctx<'js>, selector: Selector, component: Text, fields: Opt<Option<Json>>| {
            let fields = fields.0.flatten().map_or(serde_json::json!({}), |fields| fields.0);
            let add = || act(&shared, &selector, |ui, target| ui.set_component(target, &component.0, Some(&fields)));
            quota::store(&ctx, &shared, &selector, Growth::of_component(&fields), add)?.map_err(|error| throw(&ctx, error))
        },
        "remove" => move |ctx: Ctx<'js>, selector: Selector, component: Text| {
            act(&shared, &selector, |ui, target| ui.set_component(target, &component.0, None)).map_err(|error| throw(&ctx, error))
        },
        "instantiate" => move |ctx: Ctx<'js>, template: Text, name: Text, overrides: Opt<Option<Json>>, parent: Opt<Option<Selector>>, index: Opt<Option<f64>>| {
            let element = Element { overrides: optional(&ctx, overrides)?, ..Element::instance(name.0, template.0) };
            add(&ctx, &shared, element, parent.0.flatten(), index.0.flatten()).map(|entity| Ui::number(entity) as f64)
        },

        "value" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.value(target)).map(value),
        "setValue" => move |ctx: Ctx<'js>, selector: Selector, value: Json| {
            let label = value.0.as_str().map(str::len);
            quota::reserve_for(&ctx, &shared, &selector, Growth { label, ..Growth::default() })?;
            let value: WidgetValue = parsed(&ctx, value)?;
            act(&shared, &selector, |ui, target| ui.set_value(target, value)).map_err(|error| throw(&ctx, error))
        },
        "state" => move |selector: Selector| Json(serde_json::json!(act(&shared, &selector, |ui, target| ui.state(target)))),
        "refreshRows" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.refresh_rows(target)),
        "scrollTo" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.scroll_to(target)),
        "scrollToRow" => move |selector: Selector, row: f64| act(&shared, &selector, |ui, target| ui.scroll_to_row(target, row as u32)),

        "setRichText" => move |ctx: Ctx<'js>, selector: Selector, markup: Text, args: Opt<Option<Json>>| {
            let args = optional(&ctx, args)?;
            let growth = Growth::of_markup(&markup.0, &args);
            quota::store(&ctx, &shared, &selector, growth, || act(&shared, &selector, |ui, target| ui.set_rich_text(target, markup.0, args)))
        },
        "localize" => move |ctx: Ctx<'js>, selector: Selector, key: Text, args: Opt<Option<Json>>| {
            let args = optional(&ctx, args)?;
            let growth = Growth::of_message(&key.0, &args);
            quota::store(&ctx, &shared, &selector, growth, || act(&shared, &selector, |ui, target| ui.localize(target, key.0, args)))
        },
        "translate" => move |ctx: Ctx<'js>, key: Text, args: Opt<Option<Json>>| {
            optional(&ctx, args).map(|args: Args| shared.ui.borrow().translate(&key.0, &args))
        },
        "hasMessage" => move |key: Text| shared.ui.borrow().has_message(&key.0),
        "setLocale" => move |locale: Text| shared.ui.borrow_mut().set_locale(&locale.0),
    });
    getters!(api, shared, {
        "locale" => move || shared.ui.borrow().locale().to_owned(),
        "isTyping" => move || shared.ui.borrow_mut().text_input().is_some(),
    });
    Ok(())
}

/// Converts a widget's value to JSON. A number goes by way of its digits, so that 0.1 does not widen to 0.10000000149.
pub(crate) fn value(value: WidgetValue) -> Json {
    let exact = |number: f32| number.to_string().parse::<f64>().ok();
    Json(match value {
        WidgetValue::Number(number) => exact(number).into(),
        WidgetValue::Vector(vector) => serde_json::json!(vector.map(exact)),
        other => serde_json::json!(other),
    })
}

pub(super) fn parsed<T: DeserializeOwned>(ctx: &Ctx, Json(value): Json) -> Result<T> {
    serde_json::from_value(value).map_err(|error| throw(ctx, with_nearest_variant(error.to_string())))
}

/// serde's message for an unknown word or key, such as an event's kind, quotes that word and then each known one in backticks.
pub(crate) fn with_nearest_variant(message: String) -> String {
    let mut words = message.split('`').skip(1).step_by(2);
    match words.next() {
        Some(unknown) if message.starts_with("unknown variant") || message.starts_with("unknown field") => {
            let known: Vec<_> = words.collect();
            format!(
                "{unknown:?} is not one of {}{}",
                known.join(", "),
                Problem::did_you_mean(unknown, known.iter().copied())
            )
        }
        _ => message,
    }
}

pub(super) fn optional<T: DeserializeOwned + Default>(ctx: &Ctx, value: Opt<Option<Json>>) -> Result<T> {
    value.0.flatten().map_or(Ok(T::default()), |value| parsed(ctx, value))
}
