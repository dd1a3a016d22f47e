//! `api.texture`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hudlight_engine::{Problem, SmolStr};
use rquickjs::{Constructor, Ctx, Object, Result, TypedArray, Value};
use rustc_hash::FxHashMap;

use super::functions;
use crate::Shared;
use crate::convert::{Text, throw};
use crate::error_policy::warn_of_misuse;

/// About what the engine keeps for a texture, beside its pixels and its id.
const TEXTURE_OVERHEAD: usize = 512;

/// The size in bytes of each texture that scripts made. Textures are kept outside QuickJS, where its memory limit does not reach.
#[derive(Default)]
struct TextureUsage {
    sizes: RefCell<FxHashMap<SmolStr, usize>>,
    total: Cell<usize>,
}

pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let api = Object::new(ctx.clone())?;

    let usage = Rc::new(TextureUsage::default());
    let removable = Rc::clone(&usage);
    functions!(api, shared, {
        "create" => move |ctx: Ctx<'js>, id: Text, width: u32, height: u32, rgba: Value<'js>| {
            let (rgba, limit) = (byte_array(&ctx, rgba)?, shared.heap.limit());
            let others = usage.total.get() - usage.sizes.borrow().get(&id.0).unwrap_or(&0);
            let size = TEXTURE_OVERHEAD + id.0.len() + with_bytes(&ctx, &rgba, <[u8]>::len)?;
            if others + size > limit {
                return Err(throw(&ctx, format_args!("scripts' textures would take over {} MB of memory", limit >> 20)));
            }
            let rgba = with_bytes(&ctx, &rgba, <[u8]>::to_vec)?;
            let outcome = shared.ui.borrow_mut().set_texture(id.0.clone(), [width, height], rgba);
            outcome.map_err(|error| throw(&ctx, error))?;
            usage.sizes.borrow_mut().insert(id.0.clone(), size);
            usage.total.set(others + size);
            Ok(id)
        },
        "remove" => move |id: Text| {
            let mut sizes = removable.sizes.borrow_mut();
            let Some(size) = sizes.remove(&id.0) else {
                let hint = Problem::did_you_mean(&id.0, sizes.keys().map(SmolStr::as_str));
                warn_of_misuse(&shared, format!("no script has made a texture with the id \"{:.100}\"{hint}", id.0.as_str()));
                return false;
            };
            removable.total.update(|total| total - size);
            shared.ui.borrow_mut().remove_texture(&id.0)
        },
    });
    Ok(api)
}

/// Converts any array of numbers to a `Uint8Array`.
fn byte_array<'js>(ctx: &Ctx<'js>, array: Value<'js>) -> Result<TypedArray<'js, u8>> {
    match TypedArray::<u8>::from_value(array.clone()) {
        Ok(array) => Ok(array),
        Err(_) => ctx.globals().get::<_, Constructor>("Uint8Array")?.construct((array,)),
    }
}

/// Calls `read` with the array's bytes. `read` must run no JavaScript.
fn with_bytes<T>(ctx: &Ctx, array: &TypedArray<u8>, read: fn(&[u8]) -> T) -> Result<T> {
    #[expect(unsafe_code, reason = "rquickjs has no safe way to read a typed array whole")]
    // SAFETY: no JavaScript runs while the slice lives, so nothing can resize, detach or write to its buffer.
    let result = unsafe { array.as_bytes() }.map(read);
    result.ok_or_else(|| throw(ctx, "the array's buffer is detached"))
}
