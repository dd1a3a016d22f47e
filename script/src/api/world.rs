//! `api.world`, `api.screen`, and the way between the world and the view.

use std::rc::Rc;

use hudlight_engine::{Target, Transform, Ui, Vec3};
use rquickjs::function::Rest;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Function, Object, Result, Value};
use serde_json::json;

use super::ui::act;
use super::widgets::parsed;
use super::{callback, functions, getters};
use crate::Shared;
use crate::convert::{Json, Selector, object, throw};

/// Reads a vector from the arguments `x, y, z?`, or from one list or object of those. `z` is the default for a missing one.
fn vector<'js>(ctx: &Ctx<'js>, Rest(given): Rest<Value<'js>>, z: f32) -> Result<[f32; 3]> {
    let axis = |index: usize| match given.first().and_then(Value::as_object) {
        Some(list) if list.is_array() => list.get::<_, Option<f32>>(index as u32),
        Some(object) => object.get(["x", "y", "z"][index]),
        None => given.get(index).map_or(Ok(None), Value::get),
    };
    match (axis(0), axis(1), axis(2)) {
        (Ok(Some(x)), Ok(Some(y)), Ok(own)) if [x, y, own.unwrap_or(0.0)].iter().all(|it| it.is_finite()) => {
            Ok([x, y, own.unwrap_or(z)])
        }
        _ => Err(throw(ctx, "a point needs finite numbers: x, y and perhaps z, or a list or an object of them")),
    }
}

fn point<'js>(ctx: &Ctx<'js>, point: Option<Vec3>) -> Result<Value<'js>> {
    match point {
        Some(Vec3 { x, y, z }) => object!(ctx, { x: x, y: y, z: z }).map(Object::into_value),
        None => Ok(Value::new_null(ctx.clone())),
    }
}

fn read(shared: &Shared, selector: &Selector, position: impl FnOnce(&mut Ui, Target) -> Option<Vec3>) -> Option<Vec3> {
    act(shared, selector, |ui, target| {
        let found = position(ui, target);
        if found.is_none() {
            // Unlike the typed reads, this one reports a name that looks mistyped.
            let _ = ui.field(target, "Transform", "position");
        }
        found
    })
}

fn edit(shared: &Shared, selector: &Selector, change: impl FnMut(&mut Transform)) -> bool {
    act(shared, selector, |ui, target| ui.modify(target, change))
}

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "worldToScreen" => move |ctx: Ctx<'js>, given: Rest<Value<'js>>| {
            let place = vector(&ctx, given, 0.0)?;
            let seen = shared.ui.borrow_mut().world_to_screen(place);
            seen.map_or(Ok(Value::new_null(ctx.clone())), |seen| object!(ctx, { x: seen.x, y: seen.y }).map(Object::into_value))
        },
        "screenToWorld" => move |ctx: Ctx<'js>, given: Rest<Value<'js>>| {
            let [x, y, z] = vector(&ctx, given, 0.0)?;
            let place = shared.ui.borrow_mut().screen_to_world([x, y], z);
            point(&ctx, place)
        },
    });
    api.set("world", world(api.ctx(), shared)?)?;
    api.set("screen", screen(api.ctx(), shared)?)
}

fn world<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    functions!(api, shared, {
        "position" => move |ctx: Ctx<'js>, selector: Selector| {
            point(&ctx, read(&shared, &selector, |ui, target| ui.get(target).map(|it: &Transform| it.position.into())))
        },
        "worldPosition" => move |ctx: Ctx<'js>, selector: Selector| {
            point(&ctx, read(&shared, &selector, |ui, target| ui.world_matrix(target).map(|matrix| matrix.translation.into())))
        },
        "setPosition" => move |ctx: Ctx<'js>, selector: Selector, given: Rest<Value<'js>>| {
            let [x, y, z] = vector(&ctx, given, f32::NAN)?;
            Result::Ok(edit(&shared, &selector, |it| it.position = [x, y, if z.is_nan() { it.position[2] } else { z }]))
        },
        "setRotation" => move |ctx: Ctx<'js>, selector: Selector, given: Rest<Value<'js>>| {
            let angles = lone_number(&given).map_or_else(|| vector(&ctx, given, 0.0), |z| Ok([0.0, 0.0, z]))?;
            Result::Ok(edit(&shared, &selector, |it| it.rotation = angles))
        },
        "setScale" => move |ctx: Ctx<'js>, selector: Selector, given: Rest<Value<'js>>| {
            let factors = lone_number(&given).map_or_else(|| vector(&ctx, given, 1.0), |all| Ok([all; 3]))?;
            Result::Ok(edit(&shared, &selector, |it| it.scale = factors))
        },
        "lookAt" => move |ctx: Ctx<'js>, selector: Selector, given: Rest<Value<'js>>| {
            let place = vector(&ctx, given, 0.0)?;
            Result::Ok(edit(&shared, &selector, |it| *it = it.clone().looking_at(place)))
        },
        "pick" => move |x: f32, y: f32| Json(shared.ui.borrow_mut().pick([x, y]).map(Ui::number).into()),
        "name" => move |entity: Option<f64>| {
            let ui = shared.ui.borrow();
            Json(entity.and_then(|number| ui.name(ui.numbered(number as u64)?)).into())
        },
    });
    Ok(api)
}

fn lone_number(given: &[Value]) -> Option<f32> {
    given.first()?.as_number().filter(|number| given.len() == 1 && number.is_finite()).map(|number| number as f32)
}

fn screen<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    getters!(api, shared, {
        "width" => move || shared.ui.borrow().view().size.x,
        "height" => move || shared.ui.borrow().view().size.y,
        "dpr" => move || shared.ui.borrow().view().dpr,
        "orientation" => move || Json(json!(shared.ui.borrow().view().orientation())),
        "shippedOrientation" => move || Json(json!(shared.ui.borrow().display_settings().unwrap_or_default().shipped_orientation())),
    });
    functions!(api, shared, {
        "on" => move |ctx: Ctx<'js>, event: Json, listener: Function<'js>| {
            let (event, listener) = (parsed(&ctx, event)?, callback(&shared, listener)?);
            let (id, shared) = (shared.callbacks.borrow_mut().add_listener(event, listener), Rc::clone(&shared));
            Function::new(ctx, move || shared.callbacks.borrow_mut().remove_listener(id))
        },
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let read = move || Json(reader.ui.borrow().screen_scaling().fields().into());
    let write = move |ctx: Ctx<'js>, fields: Json| {
        let mut scaling = writer.ui.borrow().screen_scaling().clone();
        let fields: serde_json::Map<_, _> = parsed(&ctx, fields)?;
        scaling.set_fields(&fields).map_err(|error| throw(&ctx, error))?;
        writer.ui.borrow_mut().set_screen_scaling(scaling);
        Result::Ok(())
    };
    api.prop("scaling", Accessor::new(read, write))?;
    Ok(api)
}
