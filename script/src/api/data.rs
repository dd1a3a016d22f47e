//! `api.data`, and `api.storage`, which is a part of the data that is always kept.

use std::rc::Rc;

use hudlight_engine::{Item, Ui};
use rquickjs::function::Opt;
use rquickjs::{Ctx, Function, Object, Result, Value};
use serde_json::json;

use super::{callback, functions, tree};
use crate::convert::{Json, Name, Selector, Text, throw};
use crate::snapshot::Snapshot;
use crate::{Shared, quota};

const STORAGE: &str = "$storage";
/// All of it is written again for each change.
const MAX_STORAGE_SIZE: usize = 4 << 20;

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    let (data, storage) = (Object::new(api.ctx().clone())?, Object::new(api.ctx().clone())?);
    functions!(data, shared, {
        "get" => move |path: Opt<Text>| shared.ui.borrow().data(path.0.as_ref().map_or("", |path| &path.0)).cloned().map(Json),
        "set" => move |ctx: Ctx<'js>, path: Text, value: Value<'js>| {
            let (value, size) = Snapshot::of(&shared, value)?;
            quota::reserve(&ctx, &shared, size)?;
            let outcome = shared.ui.borrow_mut().set_data(&path.0, &value);
            outcome.map_err(|error| throw(&ctx, error))
        },
        "item" => move |target: Selector| {
            let ui = shared.ui.borrow();
            Json(tree::first(&ui, &target).and_then(|entity| ui.item(entity)).map(|(item, value)| describe(&item, value)).into())
        },
        "watch" => move |ctx: Ctx<'js>, path: Text, listener: Function<'js>| {
            let (Name(path), callback) = (Name::new(&ctx, path)?, callback(&shared, listener)?);
            let size = shared.ui.borrow().data(&path).map_or(0, Ui::footprint_of_json);
            quota::reserve(&ctx, &shared, size + path.len())?;
            let id = shared.callbacks.borrow_mut().watchers.add(&shared.ui.borrow(), path, callback);
            let shared = Rc::clone(&shared);
            Function::new(ctx, move || shared.callbacks.borrow_mut().watchers.remove(id))
        },
    });
    functions!(storage, shared, {
        "get" => move |key: Text| shared.ui.borrow().data(STORAGE).and_then(|all| all.get(key.0.as_str())).cloned().map(Json),
        "set" => move |ctx: Ctx<'js>, key: Text, value: Json| edit_storage(&ctx, &shared, |all| drop(all.insert(key.0.into(), value.0))),
        "remove" => move |ctx: Ctx<'js>, key: Text| edit_storage(&ctx, &shared, |all| drop(all.remove(key.0.as_str()))),
        "keys" => move || -> Vec<String> {
            let ui = shared.ui.borrow();
            ui.data(STORAGE).and_then(|all| all.as_object()).into_iter().flat_map(|all| all.keys().cloned()).collect()
        },
    });
    api.set("data", data)?;
    api.set("storage", storage)
}

/// An item as scripts see it.
pub(super) fn describe(item: &Item, value: &serde_json::Value) -> serde_json::Value {
    json!({"key": item.key, "path": item.path, "value": value})
}

fn edit_storage(
    ctx: &Ctx,
    shared: &Shared,
    edit: impl FnOnce(&mut serde_json::Map<String, serde_json::Value>),
) -> Result<()> {
    let mut all = shared.ui.borrow().data(STORAGE).and_then(|all| all.as_object()).cloned().unwrap_or_default();
    edit(&mut all);
    let all = all.into();
    if Ui::footprint_of_json(&all) > MAX_STORAGE_SIZE {
        return Err(throw(ctx, format_args!("the storage would take over {} MB", MAX_STORAGE_SIZE >> 20)));
    }
    let outcome = shared.ui.borrow_mut().set_data(STORAGE, &all);
    outcome.map_err(|error| throw(ctx, error))
}
