//! `api.texture`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hudlight_engine::SmolStr;
use rquickjs::{Constructor, Ctx, Object, Result, TypedArray, Value};
use rustc_hash::FxHashMap;

use super::functions;
use crate::Shared;
use crate::convert::{Text, throw};

/// The bytes of each, which are kept outside QuickJS, where its memory limit does not reach.
#[derive(Default)]
struct Made {
    sizes: RefCell<FxHashMap<SmolStr, usize>>,
    total: Cell<usize>,
}

pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;

    let made = Rc::new(Made::default());
    let removable = Rc::clone(&made);
    functions!(api, shared, {
        "create" => move |ctx: Ctx<'js>, id: Text, width: u32, height: u32, rgba: Value<'js>| {
            shared.watchdog.check(&ctx)?;
            let (rgba, limit) = (bytes(&ctx, rgba)?, shared.watchdog.limits.get().memory);
            let others = made.total.get() - made.sizes.borrow().get(&id.0).unwrap_or(&0);
            let size = rgba.len();
            if others + size > limit {
                return Err(throw(&ctx, format_args!("scripts' textures would take over {} MB", limit >> 20)));
            }
            let outcome = shared.ui.borrow_mut().set_texture(id.0.clone(), [width, height], rgba);
            outcome.map_err(|fault| throw(&ctx, fault))?;
            made.sizes.borrow_mut().insert(id.0.clone(), size);
            made.total.set(others + size);
            Ok(id)
        },
        "remove" => move |id: Text| {
            let Some(size) = removable.sizes.borrow_mut().remove(&id.0) else { return false };
            removable.total.update(|total| total - size);
            shared.ui.borrow_mut().remove_texture(&id.0)
        },
    });
    Ok(api)
}

/// From any array of numbers.
fn bytes<'js>(ctx: &Ctx<'js>, array: Value<'js>) -> Result<Vec<u8>> {
    let array = match TypedArray::<u8>::from_value(array.clone()) {
        Ok(array) => array,
        Err(_) => ctx.globals().get::<_, Constructor>("Uint8Array")?.construct((array,))?,
    };
    #[expect(unsafe_code, reason = "rquickjs has no safe way to read a typed array whole")]
    // SAFETY: no JavaScript runs while the slice lives, so nothing can resize, detach or write to its buffer.
    let copy = unsafe { array.as_bytes() }.map(<[u8]>::to_vec);
    copy.ok_or_else(|| throw(ctx, "the array's buffer is detached"))
}
