//! The part of `api.ui` that is for tweens.

use std::rc::Rc;
use std::time::Duration;

use hudlight_engine::{Ease, Prop, SmolStr, Tween, TweenId};
use rquickjs::function::Opt;
use rquickjs::{Ctx, Function, Object, Promise, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::ui::act;
use super::widgets::{optional, parsed};
use super::{functions, listeners};
use crate::Shared;
use crate::callbacks::Trigger;
use crate::convert::{Json, Selector, entries, throw};
use crate::quota::{self, Growth};

/// About what the engine keeps for a tween of one number.
const TWEEN_SIZE: usize = 128;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step: an object with \"to\" and \"duration\"")]
struct Step {
    #[serde(default)]
    to: Map<String, Value>,
    duration: f64,
    #[serde(default)]
    delay: f64,
    ease: Option<Ease>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    stagger: f64,
    children: bool,
}

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "tween" => move |ctx: Ctx<'js>, selector: Selector, goals: Object<'js>, seconds: f64, ease: Opt<Option<Json>>| {
            let ease = ease.0.flatten().map_or(Ok(Ease::OUT), |ease| parsed(&ctx, ease))?;
            tween(&ctx, &shared, &selector, entries(&shared, &goals)?, duration(&ctx, seconds)?, ease)
        },
        "animate" => move |ctx: Ctx<'js>, selector: Selector, Json(steps): Json, options: Opt<Option<Json>>| {
            let steps = if steps.is_array() { steps } else { Value::Array(vec![steps]) };
            let id = animate(&ctx, &shared, &selector, parsed(&ctx, Json(steps))?, optional(&ctx, options)?)?;
            promise_of_end(&ctx, &shared, id)
        },
    });
    Ok(())
}

fn duration(ctx: &Ctx, seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| throw(ctx, format_args!("a tween cannot last {seconds} seconds")))
}

fn tween(
    ctx: &Ctx,
    shared: &Shared,
    selector: &Selector,
    goals: Vec<(SmolStr, Value)>,
    duration: Duration,
    ease: Ease,
) -> Result<bool> {
    quota::reserve_for(ctx, shared, selector, Growth::of_data(goals.len() * TWEEN_SIZE))?;
    let (mut numbers, mut others) = (Vec::new(), None);
    for (path, to) in goals {
        match to.as_f64() {
            Some(to) => numbers.push((path.parse::<Prop>().map_err(|error| throw(ctx, error))?, to as f32)),
            None => others = Some(others.unwrap_or(Tween::new(duration).ease(ease)).to(path, to)),
        }
    }
    let start = |tween| act(shared, selector, |ui, target| ui.animate(target, &tween).map(|_| ui.count(target) > 0));
    let found = others.map_or(Ok(false), start).map_err(|error| throw(ctx, error))?;
    let start = |(prop, to)| act(shared, selector, |ui, target| ui.tween(target, prop, to, duration, ease));
    Ok(numbers.into_iter().map(start).fold(found, |found, own| found | own))
}

fn animate(ctx: &Ctx, shared: &Shared, selector: &Selector, steps: Vec<Step>, options: Options) -> Result<TweenId> {
    let (size, mut all) = (steps.iter().map(|step| (1 + 4 * step.to.len()) * TWEEN_SIZE).sum::<usize>(), None::<Tween>);
    for Step { to, duration: seconds, delay, ease } in steps {
        let step = Tween::new(duration(ctx, seconds)?).delay(duration(ctx, delay)?).ease(ease.unwrap_or(Ease::OUT));
        let step = to.into_iter().fold(step, |step, (path, value)| step.to(path, value));
        all = Some(match all {
            Some(earlier) => earlier.then(step),
            None => step,
        });
    }
    let mut tween = all.unwrap_or(Tween::new(Duration::ZERO)).stagger(duration(ctx, options.stagger)?);
    let mut copies = 1;
    if options.children {
        copies += act(shared, selector, |ui, target| ui.children(target).count());
        tween = tween.children();
    }
    quota::reserve_for(ctx, shared, selector, Growth::of_data(size.saturating_mul(copies)))?;
    act(shared, selector, |ui, target| ui.animate(target, &tween)).map_err(|error| throw(ctx, error))
}

fn promise_of_end<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>, id: TweenId) -> Result<Promise<'js>> {
    let (promise, resolve, _) = ctx.promise()?;
    let on_end = move |event: Object<'js>| resolve.call::<_, ()>((event.get::<_, bool>("value")?,));
    listeners::add_handler(shared, Trigger::TweenEnd(id), Function::new(ctx.clone(), on_end)?)?;
    let shared = Rc::clone(shared);
    promise.set("cancel", Function::new(ctx.clone(), move || shared.ui.borrow_mut().cancel_tween(id))?)?;
    Ok(promise)
}
