//! `api.host`.

use std::rc::Rc;

use hudlight_engine::{Problem, Ui};
use rquickjs::function::{MutFn, Rest};
use rquickjs::proxy::ProxyHandler;
use rquickjs::{Atom, Ctx, FromJs, Function, Object, Proxy, Result, Value};

use super::functions;
use crate::Shared;
use crate::convert::{Json, Text, throw};
use crate::error_policy::warn_of_misuse;
use crate::host::HostMember;
use crate::quota::ArgumentsSize;

/// Creates `api.host`. Its prototype is a proxy, which sees only the reads of members that the game does not offer.
pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let traps = Object::new(ctx.clone())?;
    functions!(traps, shared, {
        "get" => move |ctx: Ctx<'js>, plain: Object<'js>, key: Value<'js>, host: Object<'js>| -> Result<Value<'js>> {
            let inherited: Value = plain.get(Atom::from_value(ctx.clone(), &key)?)?;
            if inherited.is_undefined() && key.is_string() {
                warn_if_mistyped(&shared, &host, &Text::from_js(&ctx, key)?.0);
            }
            Ok(inherited)
        },
    });
    let proxy = Proxy::new(ctx.clone(), Object::new(ctx.clone())?, ProxyHandler::from_object(traps)?)?;
    let host = Object::new(ctx.clone())?;
    host.set_prototype(proxy.as_object())?;
    Ok(host)
}

/// Warns if `name` is close to a member's. Other reads are silent, since they are how a script tests for a member.
fn warn_if_mistyped(shared: &Shared, host: &Object, name: &str) {
    // `JSON.stringify` and `await` look for these.
    if matches!(name, "toJSON" | "then") {
        return;
    }
    let offered: Vec<String> = host.keys().filter_map(Result::ok).collect();
    let hint = Problem::did_you_mean(name, offered.iter().map(String::as_str));
    if !hint.is_empty() {
        warn_of_misuse(shared, format!("the game offers no api.host.{name:.100}{hint}"));
    }
}

/// Puts what the game has registered or shared on `api.host`.
pub(crate) fn install_members<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    let (ctx, host): (_, Object) = (api.ctx(), api.get("host")?);
    let (pending_members, mut outcome) = (std::mem::take(&mut shared.host.borrow_mut().pending_members), Ok(()));
    for (name, member) in pending_members {
        match member {
            HostMember::Value(value) => host.set(name.as_str(), Json(value))?,
            HostMember::Error(error) => outcome = Err(format!("the game's value {name:?} cannot be shared: {error}")),
            HostMember::Function(mut function) => {
                let (own_name, shared) = (name.clone(), Rc::clone(shared));
                let call = move |ctx: Ctx<'js>, Rest(arguments): Rest<Value<'js>>| {
                    let arguments = to_json(&ctx, &shared, arguments)?;
                    let returned = shared.watchdog.call_host(|| function(arguments));
                    returned.map(Json).map_err(|error| throw(&ctx, format_args!("{own_name}: {error}")))
                };
                host.set(name.as_str(), Function::new(ctx.clone(), MutFn::new(call))?)?;
            }
        }
    }
    outcome.map_err(|error| throw(ctx, error))
}

/// Converts a call's arguments to JSON: null for none, a list for several, and otherwise the one argument.
fn to_json<'js>(ctx: &Ctx<'js>, shared: &Shared, arguments: Vec<Value<'js>>) -> Result<serde_json::Value> {
    let mut size = ArgumentsSize::default();
    let mut values = Vec::with_capacity(arguments.len());
    for argument in arguments {
        let Json(value) = Json::from_js(ctx, argument)?;
        size.add(ctx, shared, Ui::footprint_of_json(&value))?;
        values.push(value);
    }
    Ok(if values.len() > 1 { values.into() } else { values.pop().unwrap_or_default() })
}
