//! The part of `api.ui` that walks and orders the hierarchy.

use std::rc::Rc;

use hudlight_engine::{Entity, Problem, Ui};
use rquickjs::function::Opt;
use rquickjs::{Ctx, Object, Result};

use super::functions;
use super::ui::act;
use crate::Shared;
use crate::convert::{Json, OptionalSelector, Selector, Text, throw};

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "find" => move |name: Text, within: OptionalSelector| {
            let found = match within.0 {
                Some(within) => act(&shared, &within, |ui, within| ui.find_in(within, &name.0)),
                None => shared.ui.borrow().find(&name.0),
            };
            Json(found.map(Ui::number).into())
        },
        "findAll" => move |name: Text| numbers(shared.ui.borrow().find_all(&name.0)),
        "parent" => move |child: Selector| {
            let ui = shared.ui.borrow();
            Json(first(&ui, &child).and_then(|child| ui.parent(child)).map(Ui::number).into())
        },
        "children" => move |parent: OptionalSelector| match parent.0 {
            Some(parent) => act(&shared, &parent, |ui, parent| numbers(ui.children(parent))),
            None => numbers(shared.ui.borrow().roots()),
        },
        "childIndex" => move |child: Selector| {
            let ui = shared.ui.borrow();
            Json(first(&ui, &child).and_then(|child| ui.child_index(child)).into())
        },
        "setParent" => move |ctx: Ctx<'js>, child: Selector, parent: Option<Selector>, index: Opt<Option<f64>>| {
            let child = require(&ctx, &shared, &child)?;
            let parent = parent.map(|parent| require(&ctx, &shared, &parent)).transpose()?;
            let outcome = match child_index(&ctx, index.0.flatten())? {
                Some(index) => shared.ui.borrow_mut().insert_child(parent, index, child),
                None => shared.ui.borrow_mut().set_parent(child, parent),
            };
            shared.has_moved.set(true);
            outcome.map_err(|error| throw(&ctx, error))
        },
    });
    Ok(())
}

fn numbers(entities: impl IntoIterator<Item = Entity>) -> Vec<f64> {
    entities.into_iter().map(|entity| Ui::number(entity) as f64).collect()
}

/// The entity that a selector means, or the first with its name.
pub(super) fn first(ui: &Ui, selector: &Selector) -> Option<Entity> {
    match selector {
        Selector::Name(name) => ui.find(name),
        Selector::Number(number) => ui.numbered(*number),
    }
}

/// Like [`first`], and throws if there is none.
pub(super) fn require(ctx: &Ctx, shared: &Shared, selector: &Selector) -> Result<Entity> {
    let ui = shared.ui.borrow();
    let found = first(&ui, selector).ok_or_else(|| match selector {
        Selector::Name(name) => {
            let hint = Problem::did_you_mean(name, ui.entities().filter_map(|entity| ui.name(entity)));
            format!("there is no entity {name:?}{hint}")
        }
        Selector::Number(number) => format!("there is no entity {number}"),
    });
    drop(ui);
    found.map_err(|error| throw(ctx, error))
}

/// Checks a place among a parent's children, if one was given.
pub(super) fn child_index(ctx: &Ctx, index: Option<f64>) -> Result<Option<usize>> {
    match index {
        Some(index) if !(index >= 0.0 && index == index.floor()) => {
            Err(throw(ctx, format_args!("an index must be a whole number from 0, and not {index}")))
        }
        _ => Ok(index.map(|index| index as usize)),
    }
}
