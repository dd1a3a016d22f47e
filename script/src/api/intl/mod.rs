//! `Intl`, and the methods of numbers and strings that depend on a locale. `intl.js` gives them JavaScript's shapes, and is
//! not read until a script uses one.

#[cfg(feature = "collation")]
mod collation;

use std::rc::Rc;

use hudlight_engine::locale::{self, NumberFormat, NumberOptions, PluralRules};
use rquickjs::function::{Rest, This};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Coerced, Ctx, Error, Exception, FromJs, Function, Object, Persistent, Result, Value};

use super::functions;
use crate::Shared;
use crate::convert::{Text, object};

/// Each class and method that `intl.js` has a function for, under the method's name.
const METHODS: &[(&str, &str)] = &[
    ("Number", "toLocaleString"),
    ("BigInt", "toLocaleString"),
    ("Array", "toLocaleString"),
    #[cfg(feature = "collation")]
    ("String", "localeCompare"),
    #[cfg(feature = "collation")]
    ("String", "toLocaleUpperCase"),
    #[cfg(feature = "collation")]
    ("String", "toLocaleLowerCase"),
];

pub(super) fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<()> {
    let globals = ctx.globals();
    for &(class, name) in METHODS {
        let shared = Rc::clone(shared);
        let method =
            move |ctx: Ctx<'js>, This(this): This<Value<'js>>, arguments: Rest<Value<'js>>| -> Result<Value<'js>> {
                load(&ctx, &shared)?.get::<_, Function>(name)?.call((this, arguments))
            };
        let prototype: Object = globals.get::<_, Object>(class)?.get("prototype")?;
        prototype.prop(name, Property::from(Function::new(ctx.clone(), method)?).writable().configurable())?;
    }
    let shared = Rc::clone(shared);
    let get = move |ctx: Ctx<'js>| load(&ctx, &shared)?.get::<_, Value>("Intl");
    let set =
        |ctx: Ctx<'js>, value: Value<'js>| ctx.globals().prop("Intl", Property::from(value).writable().configurable());
    globals.prop("Intl", Accessor::new(get, set).configurable())
}

fn load<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let loaded = shared.intl.borrow().clone();
    if let Some(loaded) = loaded {
        return loaded.restore(ctx);
    }
    let native = Object::new(ctx.clone())?;
    functions!(native, shared, {
        "uiLocale" => move || shared.ui.borrow().locale().to_owned(),
    });
    native.set("canonicalize", Function::new(ctx.clone(), canonicalize)?)?;
    native.set("numberFormat", Function::new(ctx.clone(), number_format)?)?;
    native.set("pluralRules", Function::new(ctx.clone(), plural_rules)?)?;
    #[cfg(feature = "collation")]
    collation::install(&native)?;
    let loaded: Object = ctx.eval::<Function, _>(include_str!("intl.js"))?.call((native,))?;
    shared.intl.replace(Some(Persistent::save(ctx, loaded.clone())));
    Ok(loaded)
}

fn range_error(ctx: &Ctx, error: impl ToString) -> Error {
    Exception::throw_range(ctx, &error.to_string())
}

fn canonicalize(ctx: Ctx, Text(tag): Text) -> Result<String> {
    locale::parse(&tag).map(|locale| locale.to_string()).map_err(|error| range_error(&ctx, error))
}

/// An option as `String(value)` gives it, unless it is left out.
fn option(options: &Object, name: &str) -> Result<Option<Text>> {
    let value: Value = options.get(name)?;
    if value.is_undefined() { Ok(None) } else { Text::from_js(options.ctx(), value).map(Some) }
}

fn number_options(given: &Object) -> Result<NumberOptions> {
    let mut options = NumberOptions::default();
    for name in NumberOptions::NAMES {
        if let Some(Text(value)) = option(given, name)? {
            options.set(name, &value).map_err(|error| range_error(given.ctx(), error))?;
        }
    }
    Ok(options)
}

fn number_format<'js>(ctx: Ctx<'js>, Text(tag): Text, options: Object<'js>) -> Result<Function<'js>> {
    let format = NumberFormat::new(&tag, &number_options(&options)?).map_err(|error| range_error(&ctx, error))?;
    Function::new(ctx, move |ctx: Ctx<'js>, number: Value<'js>| {
        if number.is_big_int() {
            format.format_integer(&Text::from_js(&ctx, number)?.0).map_err(|error| range_error(&ctx, error))
        } else {
            Ok(format.format(Coerced::<f64>::from_js(&ctx, number)?.0))
        }
    })
}

fn plural_rules<'js>(ctx: Ctx<'js>, Text(tag): Text, options: Object<'js>) -> Result<Object<'js>> {
    let rules = PluralRules::new(&tag, &number_options(&options)?).map_err(|error| range_error(&ctx, error))?;
    let categories = rules.categories();
    let select = Function::new(ctx.clone(), move |number: Coerced<f64>| rules.select(number.0))?;
    object!(ctx, { select: select, categories: categories })
}
