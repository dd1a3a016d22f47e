//! `api.ui`.

use std::rc::Rc;

use hudlight_engine::{Element, Entity, Kind, Problem, Rect, SmolStr, Target, UINode, Ui};
use rquickjs::function::Rest;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, FromJs, IntoJs, Object, Result, Value};

use super::actions::{Player, player};
use super::{functions, getters, listeners, tree};
use crate::Shared;
use crate::convert::{Json, Selector, Text, entries, object, throw};
use crate::error_policy::warn_of_misuse;
use crate::quota::{self, Growth};

/// The most entities that scripts may fill a UI with. They are kept outside QuickJS, where its memory limit does not reach.
const MAX_ENTITIES: usize = 250_000;

pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    functions!(api, shared, {
    "setText" => move |ctx: Ctx<'js>, selector: Selector, Text(text): Text| -> Result<bool> {
        let label = text.is_heap_allocated().then(|| text.len());
        quota::reserve_for(&ctx, &shared, &selector, Growth { label, ..Growth::default() })?;
        Ok(act(&shared, &selector, |ui, target| ui.set_text(target, text)))
    },
    "setImage" => move |ctx: Ctx<'js>, selector: Selector, Text(id): Text| -> Result<bool> {
        quota::reserve_for(&ctx, &shared, &selector, Growth::of_data(heap_size(&id)))?;
        Ok(act(&shared, &selector, |ui, target| ui.set_image(target, id)))
    },
    "show" => move |ctx: Ctx<'js>, selector: Selector| -> Result<bool> {
        quota::reserve_for(&ctx, &shared, &selector, Growth { shows: true, ..Growth::default() })?;
        Ok(act(&shared, &selector, |ui, target| ui.show(target)))
    },
    "hide" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.hide(target)),
    "play" => move |ctx: Ctx<'js>, selector: Selector, Text(clip): Text| -> Result<bool> {
        quota::reserve_for(&ctx, &shared, &selector, Growth::of_data(heap_size(&clip)))?;
        Ok(act(&shared, &selector, |ui, target| ui.play(target, clip)))
    },
    "stop" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.stop(target)),
    "get" => move |ctx: Ctx<'js>, selector: Selector, key: Text| {
        let value = act(&shared, &selector, |ui, target| ui.path(target, &key.0));
        value.map(|value| value.map(Json)).map_err(|error| throw(&ctx, error))
    },
    "set" => move |selector: Selector, fields: Object<'js>| set_fields(&shared, &selector, &fields),
    "spawn" => move |ctx: Ctx<'js>, what: Value<'js>, rest: Rest<Value<'js>>| {
        spawn(&ctx, &shared, what, rest.0)
    },
    "destroy" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.destroy(target)),

    "showScreen" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.show_screen(target)),
    "hideScreen" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.hide_screen(target)),
    "toggleScreen" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.toggle_screen(target)),
    "switchScreen" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.switch_screen(target)),
    "screenVisible" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.screen_visible(target)),
    "preloadScreen" => move |name: Text| shared.ui.borrow_mut().preload_screen(&name.0),
    "releaseScreen" => move |name: Text| shared.ui.borrow_mut().release_screen(&name.0),

    "hitTest" => move |ctx: Ctx<'js>, x: f32, y: f32| name_of(&ctx, &shared, |ui| ui.hit_entity([x, y])),
    "hovered" => move |ctx: Ctx<'js>| name_of(&ctx, &shared, Ui::hovered),
    "focused" => move |ctx: Ctx<'js>, of: Player| name_of(&ctx, &shared, |ui| ui.focused_by(player(of))),
    "focus" => move |selector: Selector, of: Player| act(&shared, &selector, |ui, target| ui.focus_for(player(of), target)),
    "blur" => move || shared.ui.borrow_mut().blur(),
    "rect" => move |ctx: Ctx<'js>, selector: Selector| rect(&ctx, act(&shared, &selector, |ui, target| ui.rect(target))),
    "scale" => move |selector: Selector| act(&shared, &selector, |ui, target| ui.scale(target)).unwrap_or(1.0),
    });
    listeners::install(&api, shared)?;
    tree::install(&api, shared)?;
    super::widgets::install(&api, shared)?;
    super::motion::install(&api, shared)?;
    super::settings::install_on_ui(&api, shared)?;
    getters!(api, shared, {
        "view" => move |ctx: Ctx<'js>| {
            let view = shared.ui.borrow().view();
            object!(ctx, { width: view.size.x, height: view.size.y, dpr: view.dpr })
        },
        "gameArea" => move |ctx: Ctx<'js>| {
            let area = shared.ui.borrow_mut().game_area();
            rect(&ctx, Some(area))
        },
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let size = move || (f64::from(reader.ui.borrow().ui_size()) * 1e6).round() / 1e6;
    api.prop("size", Accessor::new(size, move |size: f32| writer.ui.borrow_mut().set_ui_size(size)))?;
    Ok(api)
}

#[inline]
pub(super) fn act<T>(shared: &Shared, selector: &Selector, verb: impl FnOnce(&mut Ui, Target) -> T) -> T {
    let mut ui = shared.ui.borrow_mut();
    let target = selector.target(&ui);
    verb(&mut ui, target)
}

/// The bytes that a string takes on the heap. A short one is stored inline.
fn heap_size(text: &SmolStr) -> usize {
    if text.is_heap_allocated() { text.len() } else { 0 }
}

pub(super) fn get_field(
    ctx: &Ctx,
    shared: &Shared,
    selector: &Selector,
    component: &str,
    key: &str,
) -> Result<Option<Json>> {
    let value = act(shared, selector, |ui, target| ui.field(target, component, key));
    let value = value.map_err(|error| throw(ctx, error))?;
    if value.is_none() {
        warn_if_mistyped(shared, selector, component, key);
    }
    Ok(value.map(Json))
}

/// Warns if a key is close to one that a game's own component has. Other keys are silent, since they may be optional.
fn warn_if_mistyped(shared: &Shared, selector: &Selector, component: &str, key: &str) {
    let hint = act(shared, selector, |ui, target| {
        let fields = ui.foreign_component(target, component)?.as_object()?;
        Some(Problem::did_you_mean(key, fields.keys().map(String::as_str)))
    });
    if let Some(hint) = hint.filter(|hint| !hint.is_empty()) {
        warn_of_misuse(shared, format!("this {component:.100} has no field \"{key:.100}\"{hint}"));
    }
}

pub(super) fn set_field(
    ctx: &Ctx,
    shared: &Shared,
    selector: &Selector,
    component: &str,
    key: &str,
    value: Json,
) -> Result<bool> {
    let mut growth = Growth::default();
    growth.add_field(component, key, &value.0);
    let set = || act(shared, selector, |ui, target| ui.set_field(target, component, key, &value.0));
    quota::store(ctx, shared, selector, growth, set)?.map_err(|error| throw(ctx, error))
}

fn set_fields(shared: &Shared, selector: &Selector, fields: &Object) -> Result<bool> {
    let (ctx, given) = (fields.ctx(), entries(shared, fields)?);
    let mut growth = Growth::default();
    for (path, value) in &given {
        let (component, key) = path.split_once('.').unwrap_or(("UINode", path.as_str()));
        growth.add_field(component, key, value);
    }
    let paths = given.iter().map(|(path, value)| (path.as_str(), value));
    let set = || act(shared, selector, |ui, target| ui.set_paths(target, paths));
    let found = quota::store(ctx, shared, selector, growth, set)?.map_err(|error| throw(ctx, error))?;
    Ok(found || act(shared, selector, |ui, target| ui.text(target).is_some()))
}

/// Spawns from the arguments `(name, fields, parent?, index?)`, or `(entity, parent?, index?)` with an entity as a scene file
/// has it.
fn spawn<'js>(ctx: &Ctx<'js>, shared: &Shared, what: Value<'js>, rest: Vec<Value<'js>>) -> Result<f64> {
    let mut rest = rest.into_iter();
    let mut next = || rest.next().unwrap_or_else(|| Value::new_undefined(ctx.clone()));
    let Json(json) = Json::from_js(ctx, what.clone())?;
    let (element, data) = match json.as_str() {
        Some(name) => {
            let fields = Option::<Object>::from_js(ctx, next())?;
            let given = fields.as_ref().map(|fields| entries(shared, fields)).transpose()?.unwrap_or_default();
            let given = given.into_iter().filter(|(key, _)| !listeners::is_handler_key(key));
            let node = created(given.map(|(key, value)| (key.into(), value)).collect());
            (Element::new(name, node.map_err(|error| throw(ctx, error))?), fields)
        }
        None => (Element::from_value(&json).map_err(|error| throw(ctx, error))?, what.into_object()),
    };
    if let Some(key) = element.other.keys().next() {
        return Err(throw(
            ctx,
            format_args!("an entity has a name, a template, components, overrides and children, and no {key:?}"),
        ));
    }
    let entity = add(ctx, shared, element, Option::from_js(ctx, next())?, Option::from_js(ctx, next())?)?;
    if let Some(Err(refusal)) = data.map(|data| listeners::add_given_handlers(shared, entity, &data)) {
        shared.ui.borrow_mut().destroy(entity);
        return Err(refusal);
    }
    Ok(Ui::number(entity) as f64)
}

pub(super) fn add(
    ctx: &Ctx,
    shared: &Shared,
    element: Element,
    parent: Option<Selector>,
    index: Option<f64>,
) -> Result<Entity> {
    let index = tree::child_index(ctx, index)?;
    if shared.ui.borrow().entity_count() >= MAX_ENTITIES {
        return Err(throw(ctx, format_args!("there are already {MAX_ENTITIES} entities")));
    }
    let parent = parent.as_ref().map(|parent| parent.target(&shared.ui.borrow()));
    let spawned = match index {
        Some(index) => shared.ui.borrow_mut().spawn_at(parent, index, element),
        None => shared.ui.borrow_mut().try_spawn(parent, element),
    };
    let entity = spawned.map_err(|error| throw(ctx, error))?;
    // Only now is it known what a template comes to. Nothing has been shaped or laid out for it yet.
    let size = shared.ui.borrow().footprint_of_subtree(entity);
    if let Err(refusal) = quota::confirm(ctx, shared, size) {
        shared.ui.borrow_mut().destroy(entity);
        return Err(refusal);
    }
    Ok(entity)
}

/// `fields`, over what an editor would give a new element of their kind.
fn created(fields: serde_json::Map<String, serde_json::Value>) -> serde_json::Result<UINode> {
    let mut node =
        serde_json::to_value(match fields.get("kind").cloned().map(serde_json::from_value).transpose()? {
            // An editor's defaults would win over the class.
            _ if fields.contains_key("class") => UINode::label(""),
            None | Some(Kind::Text) => UINode::label(""),
            Some(Kind::Panel) => UINode::panel(),
            Some(Kind::Button) => UINode::button(""),
            Some(Kind::Image) => UINode::sprite(""),
        })?;
    for (key, value) in fields {
        node[key] = value;
    }
    serde_json::from_value(node)
}

pub(super) fn name_of<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    find: impl FnOnce(&mut Ui) -> Option<Entity>,
) -> Result<Value<'js>> {
    let mut ui = shared.ui.borrow_mut();
    Json(find(&mut ui).and_then(|entity| ui.name(entity)).into()).into_js(ctx)
}

fn rect<'js>(ctx: &Ctx<'js>, rect: Option<Rect>) -> Result<Value<'js>> {
    match rect {
        Some(Rect { x, y, w, h }) => object!(ctx, { x: x, y: y, w: w, h: h }).map(Object::into_value),
        None => Ok(Value::new_null(ctx.clone())),
    }
}
