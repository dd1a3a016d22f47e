//! The globals that a browser has and QuickJS lacks: `console` and timers.

use std::rc::Rc;

use rquickjs::function::{Opt, Rest, This};
use rquickjs::{Coerced, Ctx, FromJs, Function, Object, Result, Undefined, Value};

use super::{callback, functions};
use crate::convert::{Text, replace_surrogate_escapes, stringify};
use crate::quota::ArgumentsSize;
use crate::{Level, Shared};

type Delay = Opt<Coerced<f64>>;

pub(crate) fn install_console<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<()> {
    let (globals, console) = (ctx.globals(), Object::new(ctx.clone())?);
    let levels = [Level::Info, Level::Info, Level::Info, Level::Warning, Level::Error];
    for (name, level) in ["debug", "info", "log", "warn", "error"].into_iter().zip(levels) {
        let shared = Rc::clone(shared);
        let log = move |ctx: Ctx<'js>, Rest(values): Rest<Value<'js>>| -> Result<()> {
            let (mut words, mut size) = (Vec::new(), ArgumentsSize::default());
            for value in values {
                let word = inspect(&ctx, value);
                size.add(&ctx, &shared, word.len())?;
                words.push(word);
            }
            // An endless `toJSON` is interrupted, and leaves nothing worth showing.
            if !shared.call.is_interrupted() {
                let line = words.join(" ");
                shared.watchdog.call_host(|| shared.host.borrow_mut().log(level, &line));
            }
            Ok(())
        };
        console.set(name, Function::new(ctx.clone(), log)?)?;
    }
    globals.set("console", console)
}

pub(super) fn install_timers<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<()> {
    let globals = ctx.globals();
    functions!(globals, shared, {
        "setTimeout" => move |function: Function<'js>, delay: Delay, arguments: Rest<Value<'js>>| {
            start_timer(&shared, with_arguments(function, arguments)?, delay, false)
        },
        "setInterval" => move |function: Function<'js>, delay: Delay, arguments: Rest<Value<'js>>| {
            start_timer(&shared, with_arguments(function, arguments)?, delay, true)
        },
        "clearTimeout" => move |id: Delay| clear_timer(&shared, id),
        "clearInterval" => move |id: Delay| clear_timer(&shared, id),
    });
    Ok(())
}

fn with_arguments<'js>(function: Function<'js>, arguments: Rest<Value<'js>>) -> Result<Function<'js>> {
    if arguments.is_empty() {
        return Ok(function);
    }
    function.get::<_, Function>("bind")?.call((This(function), Undefined, arguments))
}

fn start_timer(shared: &Shared, function: Function, milliseconds: Delay, repeats: bool) -> Result<u32> {
    let seconds =
        milliseconds.0.map(|delay| delay.0 / 1000.0).filter(|delay| *delay > 0.0).map_or(0.0, |delay| delay.min(1e9));
    let callback = callback(shared, function)?;
    Ok(shared.callbacks.borrow_mut().add_timer(
        callback,
        shared.time.get().unscaled + seconds,
        repeats.then_some(seconds),
    ))
}

fn clear_timer(shared: &Shared, id: Delay) {
    shared.callbacks.borrow_mut().remove_timer(id.0.map_or(0, |id| id.0 as u32));
}

/// A value as a person would want to read it: plain data as JSON, and the rest as its string.
pub(crate) fn inspect<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> String {
    let is_data = value.is_object() && !value.is_error() && !value.is_function();
    let json = is_data.then(|| stringify(ctx, value.clone()).map_err(|_| ctx.catch()).ok()).flatten().flatten();
    let kind = value.type_name();
    let is_json = json.is_some();
    match Text::from_js(ctx, json.map_or(value, rquickjs::String::into_value)).map_err(|_| ctx.catch()) {
        Ok(Text(json)) if is_json => replace_surrogate_escapes(&json).into(),
        Ok(Text(text)) => text.into(),
        Err(_) => format!("[{kind}]"),
    }
}
