//! `api.sound`, and the part of `api.ui` that is for themes and reduced motion.

use std::rc::Rc;

use rquickjs::function::Opt;
use rquickjs::object::Accessor;
use rquickjs::{Coerced, Ctx, Object, Result};

use super::{functions, getters};
use crate::convert::{Json, Name, Text, throw};
use crate::{Shared, quota};

pub(super) fn install_on_ui<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "setTheme" => move |ctx: Ctx<'js>, name: Text| {
            let outcome = shared.ui.borrow_mut().set_theme(&name.0);
            outcome.map_err(|error| throw(&ctx, error))
        },
        "variable" => move |name: Text| shared.ui.borrow().variable(&name.0).map(Json),
    });
    getters!(api, shared, {
        "theme" => move || shared.ui.borrow().theme().to_owned(),
        "themes" => move || shared.ui.borrow().themes().into_iter().map(String::from).collect::<Vec<_>>(),
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let set = move |Coerced(is_on): Coerced<bool>| writer.ui.borrow_mut().set_reduced_motion(is_on);
    api.prop("reducedMotion", Accessor::new(move || reader.ui.borrow().reduces_motion(), set))
}

pub(super) fn sound<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;
    functions!(api, shared, {
        "play" => move |ctx: Ctx<'js>, id: Text, volume: Opt<Option<f32>>| {
            Name::new(&ctx, id).map(|Name(id)| shared.ui.borrow_mut().play_sound(id, volume.0.flatten().unwrap_or(1.0)))
        },
        "volume" => move |bus: Text| {
            shared.ui.borrow().data("$volumes").and_then(|volumes| volumes[bus.0.as_str()].as_f64()).unwrap_or(1.0)
        },
        "setVolume" => move |ctx: Ctx<'js>, bus: Text, volume: f32| {
            quota::reserve(&ctx, &shared, size_of::<serde_json::Value>() + bus.0.len())?;
            shared.ui.borrow_mut().set_volume(&bus.0, volume);
            Result::Ok(())
        },
    });
    Ok(api)
}
