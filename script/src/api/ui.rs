//! `api.ui`.

use std::rc::Rc;

use hudlight_engine::{Element, Entity, Kind, Rect, Target, UINode, Ui, UiEvent};
use rquickjs::function::Opt;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, FromJs, Function, IntoJs, Object, Result, Value};

use super::{callback, functions, getters, input};
use crate::Shared;
use crate::callbacks::Ticket;
use crate::convert::{Json, Name, Text, Who, object, throw};

/// Entities are kept outside QuickJS, where its memory limit does not reach.
const MOST_ENTITIES: usize = 250_000;

pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    functions!(api, shared, {
    "setText" => move |who: Who, text: Text| act(&shared, &who, |ui, target| ui.set_text(target, text.0)),
    "setImage" => move |who: Who, id: Text| act(&shared, &who, |ui, target| ui.set_image(target, id.0)),
    "show" => move |who: Who| act(&shared, &who, |ui, target| ui.show(target)),
    "hide" => move |who: Who| act(&shared, &who, |ui, target| ui.hide(target)),
    "play" => move |who: Who, clip: Text| act(&shared, &who, |ui, target| ui.play(target, clip.0)),
    "stop" => move |who: Who| act(&shared, &who, |ui, target| ui.stop(target)),
    "get" => move |ctx: Ctx<'js>, who: Who, key: Text| {
        let value = act(&shared, &who, |ui, target| ui.path(target, &key.0));
        value.map(|value| value.map(Json)).map_err(|fault| throw(&ctx, fault))
    },
    "set" => move |who: Who, fields: Object<'js>| set_fields(&shared, &who, &fields),
    "spawn" => move |ctx: Ctx<'js>, what: Json, second: Opt<Value<'js>>, third: Opt<Value<'js>>| {
        spawn(&ctx, &shared, what, second.0, third.0)
    },
    "destroy" => move |who: Who| act(&shared, &who, |ui, target| ui.destroy(target)),

    "showScreen" => move |who: Who| act(&shared, &who, |ui, target| ui.show_screen(target)),
    "hideScreen" => move |who: Who| act(&shared, &who, |ui, target| ui.hide_screen(target)),
    "toggleScreen" => move |who: Who| act(&shared, &who, |ui, target| ui.toggle_screen(target)),
    "switchScreen" => move |who: Who| act(&shared, &who, |ui, target| ui.switch_screen(target)),
    "screenVisible" => move |who: Who| act(&shared, &who, |ui, target| ui.screen_visible(target)),
    "preloadScreen" => move |name: Text| shared.ui.borrow_mut().preload_screen(&name.0),
    "releaseScreen" => move |name: Text| shared.ui.borrow_mut().release_screen(&name.0),

    "onClick" => move |name: Name, handler: Function<'js>| {
        listen(&shared, handler, |ui, ticket| ui.on_click(name.0, move |_, event| ticket.call(event)))
    },
    "onPress" => move |name: Name, handler: Function<'js>| {
        listen(&shared, handler, |ui, ticket| ui.on_press(name.0, move |_, event| ticket.call(event)))
    },
    "onPointer" => move |name: Name, handler: Function<'js>| {
        listen(&shared, handler, |ui, ticket| ui.on_pointer(name.0, move |_, event| ticket.call(event)))
    },
    "onBack" => move |handler: Function<'js>| {
        listen(&shared, handler, |ui, ticket| ui.on_back(move |_, event| ticket.call(event)))
    },
    "removeHandlers" => move |name: Text| shared.ui.borrow_mut().remove_handlers(&name.0),
    "fire" => move |name: Text| shared.ui.borrow_mut().fire(&name.0),

    "hitTest" => move |ctx: Ctx<'js>, x: f32, y: f32| name_of(&ctx, &shared, |ui| ui.hit_entity([x, y])),
    "hovered" => move |ctx: Ctx<'js>| name_of(&ctx, &shared, Ui::hovered),
    "focused" => move |ctx: Ctx<'js>| name_of(&ctx, &shared, Ui::focused),
    "focus" => move |who: Who| act(&shared, &who, |ui, target| ui.focus(target)),
    "blur" => move || shared.ui.borrow_mut().blur(),
    "rect" => move |ctx: Ctx<'js>, who: Who| rect(&ctx, act(&shared, &who, |ui, target| ui.rect(target))),
    "scale" => move |who: Who| act(&shared, &who, |ui, target| ui.scale(target)).unwrap_or(1.0),
    });
    super::widgets::install(&api, shared)?;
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
pub(super) fn act<T>(shared: &Shared, who: &Who, verb: impl FnOnce(&mut Ui, Target) -> T) -> T {
    let mut ui = shared.ui.borrow_mut();
    let target = who.target(&ui);
    verb(&mut ui, target)
}

pub(super) fn listen(shared: &Shared, handler: Function, register: impl FnOnce(&mut Ui, Ticket)) -> Result<()> {
    let callback = callback(shared, handler)?;
    register(&mut shared.ui.borrow_mut(), shared.callbacks.borrow_mut().add_handler(callback));
    Ok(())
}

pub(super) fn get_field(ctx: &Ctx, shared: &Shared, who: &Who, component: &str, key: &str) -> Result<Option<Json>> {
    let value = act(shared, who, |ui, target| ui.field(target, component, key));
    Ok(value.map_err(|fault| throw(ctx, fault))?.map(Json))
}

pub(super) fn set_field(
    ctx: &Ctx,
    shared: &Shared,
    who: &Who,
    component: &str,
    key: &str,
    value: Json,
) -> Result<bool> {
    act(shared, who, |ui, target| ui.set_field(target, component, key, &value.0)).map_err(|fault| throw(ctx, fault))
}

fn set_fields(shared: &Shared, who: &Who, fields: &Object) -> Result<bool> {
    let given = fields.props::<String, Option<Json>>().collect::<Result<Vec<_>>>()?;
    let paths = given.iter().filter_map(|(path, value)| Some((path.as_str(), &value.as_ref()?.0)));
    let found =
        act(shared, who, |ui, target| ui.set_paths(target, paths)).map_err(|fault| throw(fields.ctx(), fault))?;
    Ok(found || act(shared, who, |ui, target| ui.text(target).is_some()))
}

/// From `(name, fields, parent?)`, or from `(entity, parent?)` with an entity as a scene file has it.
fn spawn<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    Json(what): Json,
    second: Option<Value<'js>>,
    third: Option<Value<'js>>,
) -> Result<f64> {
    let (element, parent) = match what.as_str() {
        Some(name) => {
            let fields = second.map(|fields| Option::<Object>::from_js(ctx, fields)).transpose()?.flatten();
            let mut given = serde_json::Map::new();
            for field in fields.iter().flat_map(Object::props::<String, Option<Json>>) {
                let (key, value) = field?;
                given.extend(value.map(|value| (key, value.0)));
            }
            (created(given).map(|node| Element::new(name, node)), third)
        }
        None => (Element::from_value(&what), second),
    };
    let element: Element = element.map_err(|fault| throw(ctx, fault))?;
    if let Some(key) = element.other.keys().next() {
        return Err(throw(
            ctx,
            format_args!("an entity has a name, a template, components, overrides and children, and no {key:?}"),
        ));
    }
    add(ctx, shared, element, parent.map(|parent| Option::<Who>::from_js(ctx, parent)).transpose()?.flatten())
}

pub(super) fn add(ctx: &Ctx, shared: &Shared, element: Element, parent: Option<Who>) -> Result<f64> {
    shared.watchdog.check(ctx)?;
    if shared.ui.borrow().entity_count() >= MOST_ENTITIES {
        return Err(throw(ctx, format_args!("there are already {MOST_ENTITIES} entities")));
    }
    let parent = parent.as_ref().map(|parent| parent.target(&shared.ui.borrow()));
    let spawned = shared.ui.borrow_mut().try_spawn(parent, element);
    Ok(Ui::number(spawned.map_err(|fault| throw(ctx, fault))?) as f64)
}

/// `fields`, over what an editor would give a new element of their kind.
fn created(fields: serde_json::Map<String, serde_json::Value>) -> serde_json::Result<UINode> {
    let mut node =
        serde_json::to_value(match fields.get("kind").cloned().map(serde_json::from_value).transpose()? {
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

pub(crate) fn event<'js>(ctx: &Ctx<'js>, event: &UiEvent) -> Result<Object<'js>> {
    object!(ctx, {
        name: event.name.as_str(),
        entity: Json(event.entity.map(Ui::number).into()),
        pointer: Json(event.pointer.map(input::pointer_number).into()),
        x: event.position.x,
        y: event.position.y,
        u: event.local.x,
        v: event.local.y,
        value: event.value.clone().map(super::widgets::value),
        row: Json(event.row.into()),
        source: Json(event.source.map(Ui::number).into()),
        sourceRow: Json(event.source_row.into()),
    })
}
