//! `api.input`.

use std::rc::Rc;

use hudlight_engine::{Insets, KeyEvent, PointerId};
use rquickjs::{Ctx, Object, Result};

use super::{functions, getters};
use crate::Shared;
use crate::convert::{Text, object};
use crate::input::{Contact, has_key};

pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    getters!(api, shared, {
        "safeArea" => move |ctx: Ctx<'js>| {
            let Insets { top, right, bottom, left } = shared.ui.borrow().view().safe_area;
            object!(ctx, { top: top, right: right, bottom: bottom, left: left })
        },
        "pointerX" => move || shared.input.borrow().position.x,
        "pointerY" => move || shared.input.borrow().position.y,
        "pointerDown" => move || shared.input.borrow().primary.is_some(),
        "pointerPressed" => move || shared.input.borrow().frame.is_primary_pressed,
        "pointerReleased" => move || shared.input.borrow().frame.is_primary_released,
        "buttons" => move || {
            let input = shared.input.borrow();
            input.other_buttons | u8::from(input.primary.is_some())
        },
        "buttonsPressed" => move || {
            let frame = &shared.input.borrow().frame;
            frame.other_buttons_pressed | u8::from(frame.is_primary_pressed)
        },
        "buttonsReleased" => move || {
            let frame = &shared.input.borrow().frame;
            frame.other_buttons_released | u8::from(frame.is_primary_released)
        },
        "wheelX" => move || shared.input.borrow().frame.wheel.x,
        "wheelY" => move || shared.input.borrow().frame.wheel.y,
        "touches" => move |ctx: Ctx<'js>| {
            list(&ctx, shared.input.borrow().contacts.iter().filter(|contact| contact.id != PointerId::Mouse))
        },
        "presses" => move |ctx: Ctx<'js>| list(&ctx, shared.input.borrow().frame.presses.iter()),
        "keys" => move || codes(&shared.input.borrow().keys),
        "keysPressed" => move || codes(&shared.input.borrow().frame.keys_pressed),
        "keysReleased" => move || codes(&shared.input.borrow().frame.keys_released),
        "text" => move || shared.input.borrow().frame.text.clone(),
    });
    functions!(api, shared, {
        "keyDown" => move |name: Text| has_key(&shared.input.borrow().keys, &name.0),
        "keyPressed" => move |name: Text| has_key(&shared.input.borrow().frame.keys_pressed, &name.0),
        "keyReleased" => move |name: Text| has_key(&shared.input.borrow().frame.keys_released, &name.0),
    });
    super::actions::install(&api, shared)?;
    Ok(api)
}

pub(super) fn pointer_number(id: PointerId) -> f64 {
    match id {
        PointerId::Mouse => -1.0,
        PointerId::Touch(finger) => finger as f64,
    }
}

fn codes(keys: &[KeyEvent]) -> Vec<Text> {
    keys.iter().map(|key| Text(key.code.clone())).collect()
}

fn list<'a, 'js>(ctx: &Ctx<'js>, contacts: impl Iterator<Item = &'a Contact>) -> Result<Vec<Object<'js>>> {
    let describe = |&Contact { id, position, is_on_ui, button }| object!(ctx, { id: pointer_number(id), x: position.x, y: position.y, onUi: is_on_ui, button: button });
    contacts.map(describe).collect()
}
