//! What scripts can call. `hudlight.d.ts` documents it.

mod actions;
mod data;
pub(crate) mod event;
mod globals;
mod host;
mod input;
mod intl;
mod listeners;
mod motion;
mod settings;
mod texture;
mod tree;
mod ui;
mod widgets;
mod world;

use std::rc::Rc;

pub(crate) use globals::{inspect, install_console};
pub(crate) use host::install_members;
use hudlight_engine::{Entity, Ui};
pub(crate) use listeners::LISTENER_SIZE;
use rquickjs::function::Opt;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Function, Object, Persistent, Result};
pub(crate) use widgets::{value, with_nearest_variant};

use crate::callbacks::Callback;
use crate::convert::{Json, OptionalSelector, Selector, Text, throw};
use crate::{ScriptEvent, Shared, Time};

/// The most handlers, timers and listeners. They are kept outside QuickJS, where its memory limit does not reach.
const MAX_CALLBACKS: usize = 1_000_000;
/// The most scenes that may each load another as they start. An endless chain would never show.
const MAX_LOADS_IN_A_ROW: usize = 24;

/// Adds functions to an object. Each closure takes its own clone of `$shared`.
macro_rules! functions {
    ($object:expr, $shared:ident, { $($name:literal => $function:expr,)+ }) => {$({
        let $shared = std::rc::Rc::clone($shared);
        let named = crate::convert::NamedFunction { name: $name, shared: std::rc::Rc::clone(&$shared), function: $function };
        $object.set($name, rquickjs::Function::new($object.ctx().clone(), named)?.with_name($name)?)?;
    })+};
}
use functions;

/// Adds read-only properties to an object. Each getter takes its own clone of `$shared`.
macro_rules! getters {
    ($object:expr, $shared:ident, { $($name:literal => $function:expr,)+ }) => {$({
        let $shared = std::rc::Rc::clone($shared);
        $object.prop($name, rquickjs::object::Accessor::new_get($function).enumerable())?;
    })+};
}
use getters;

/// Sets up the globals, and returns the part of `api` that all scripts share.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    install_console(ctx, shared)?;
    globals::install_timers(ctx, shared)?;
    crate::widgets::install_definers(ctx)?;
    intl::install(ctx, shared)?;
    let api = Object::new(ctx.clone())?;
    api.set("ui", ui::object(ctx, shared)?)?;
    api.set("input", input::object(ctx, shared)?)?;
    api.set("texture", texture::object(ctx, shared)?)?;
    api.set("host", host::object(ctx, shared)?)?;
    api.set("sound", settings::sound(ctx, shared)?)?;
    data::install(&api, shared)?;
    world::install(&api, shared)?;

    getters!(api, shared, {
        "dt" => move || shared.time.get().step,
        "unscaledDt" => move || shared.time.get().unscaled_step,
        "time" => move || shared.time.get().scaled,
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let set_time_scale = move |ctx: Ctx<'js>, scale: f64| {
        if !(0.0..=Time::MAX_SCALE).contains(&scale) {
            return Err(throw(&ctx, format_args!("timeScale must be from 0 to 1000000, and not {scale}")));
        }
        writer.time.update(|time| Time { scale, ..time });
        Ok(())
    };
    api.prop("timeScale", Accessor::new(move || reader.time.get().scale, set_time_scale))?;

    functions!(api, shared, {
        "emit" => move |ctx: Ctx<'js>, name: Text, data: Opt<Json>| {
            let event = ScriptEvent { name: name.0, data: data.0.map(|data| data.0).unwrap_or_default() };
            let outcome = shared.host.borrow_mut().emit(event, shared.heap.limit());
            outcome.map_err(|error| throw(&ctx, error))
        },
        "loadScene" => move |ctx: Ctx<'js>, path: Text| -> Result<()> {
            if shared.loads_in_a_row.get() >= MAX_LOADS_IN_A_ROW {
                let cause = format_args!("{MAX_LOADS_IN_A_ROW} scenes in a row have loaded another as they started");
                return Err(throw(&ctx, format_args!("{cause}, so {:?} is not loaded: it would go on without end", path.0)));
            }
            let read = shared.modules.borrow().read_scene(&shared.modules.borrow().scene, &path.0);
            shared.next_scene.replace(Some(read.map_err(|error| throw(&ctx, error))?));
            Ok(())
        },
    });
    Ok(api)
}

/// The `api` of one script, which knows its entity.
pub(crate) fn for_entity<'js>(prototype: &Object<'js>, shared: &Rc<Shared>, entity: Entity) -> Result<Object<'js>> {
    let (api, number) = (Object::new(prototype.ctx().clone())?, Ui::number(entity));
    api.set_prototype(Some(prototype))?;
    api.set("entity", number as f64)?;
    api.set("name", shared.ui.borrow().name(entity))?;
    let or_own = move |selector: OptionalSelector| selector.0.unwrap_or(Selector::Number(number));
    functions!(api, shared, {
        "getField" => move |ctx: Ctx<'js>, component: Text, key: Text, selector: OptionalSelector| {
            ui::get_field(&ctx, &shared, &or_own(selector), &component.0, &key.0)
        },
        "setField" => move |ctx: Ctx<'js>, component: Text, key: Text, value: Json, selector: OptionalSelector| {
            ui::set_field(&ctx, &shared, &or_own(selector), &component.0, &key.0, value)
        },
    });
    Ok(api)
}

fn callback(shared: &Shared, function: Function) -> Result<Callback> {
    let ctx = function.ctx().clone();
    if shared.callbacks.borrow().len() >= MAX_CALLBACKS {
        return Err(throw(&ctx, format_args!("there are already {MAX_CALLBACKS} handlers and timers")));
    }
    Ok(Callback { function: Persistent::save(&ctx, function), owner: Rc::clone(&shared.heap.running.borrow()) })
}
