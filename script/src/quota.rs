//! The limit on what scripts put into the UI, which is outside QuickJS, where its memory limit does not reach.
//!
//! Each call adds what it stores to an estimate, and nothing is taken off. Only when the estimate passes the limit is the UI
//! measured, so whatever has gone since is given back, whoever removed it, and most calls cost an addition.

use std::cell::Cell;

use hudlight_engine::{Args, Ui};
use rquickjs::{Ctx, Result};
use serde_json::Value;

use crate::Shared;
use crate::convert::{MAX_TEXT_SIZE, Selector, throw};

/// About what a component costs an element that is given one by setting a field of it.
const COMPONENT_SIZE: usize = 128;

#[derive(Default)]
pub(crate) struct Quota {
    estimate: Cell<usize>,
}

/// What a call is about to store in each element that it acts on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Growth {
    /// Bytes other than the label's.
    pub data: usize,
    /// The length of the new label.
    pub label: Option<usize>,
    /// Whether the element becomes visible, so that its label is shaped.
    pub shows: bool,
}

impl Growth {
    pub fn of_data(data: usize) -> Self {
        Self { data, ..Self::default() }
    }

    pub fn of_component(fields: &Value) -> Self {
        Self::of_data(COMPONENT_SIZE + Ui::footprint_of_json(fields))
    }

    /// The growth for markup, whose label is at most its own length with the longest argument at each brace.
    pub fn of_markup(markup: &str, args: &Args) -> Self {
        let longest = args.values().map(Ui::footprint_of_json).max().unwrap_or(0);
        let label = markup.matches('{').count().saturating_mul(longest).saturating_add(markup.len());
        Self { label: Some(label.min(MAX_TEXT_SIZE)), ..Self::of_message(markup, args) }
    }

    /// The growth for a translated message, whose label is assumed to use each argument once.
    pub fn of_message(key: &str, args: &Args) -> Self {
        let entries: usize = args.iter().map(|(name, value)| Ui::footprint_of_entry(name, value)).sum();
        let label = args.values().map(Ui::footprint_of_json).sum();
        Self { data: COMPONENT_SIZE + key.len() + entries, label: Some(label), shows: false }
    }

    pub fn add_field(&mut self, component: &str, key: &str, value: &Value) {
        match (component, key, value) {
            ("UINode", "text", Value::String(text)) => self.label = Some(text.len()),
            ("UIRichText", "markup", Value::String(text)) | ("UITextField", "value", Value::String(text)) => {
                self.label = Some(text.len());
                self.data += COMPONENT_SIZE + text.len();
            }
            ("UINode", "visible", Value::Bool(true)) => self.shows = true,
            ("UINode", _, Value::String(text)) => self.data += text.len(),
            ("UINode", ..) => {}
            _ => self.data += COMPONENT_SIZE + key.len() + Ui::footprint_of_json(value),
        }
    }
}

/// Throws unless the UI has room for `bytes` more.
#[inline]
pub(crate) fn reserve(ctx: &Ctx, shared: &Shared, bytes: usize) -> Result<()> {
    let estimate = shared.quota.estimate.get().saturating_add(bytes);
    if bytes == 0 || estimate <= shared.heap.limit() {
        shared.quota.estimate.set(estimate);
        return Ok(());
    }
    measure_and_reserve(ctx, shared, bytes)
}

/// Throws if the `bytes` that were just added took the UI past the limit. The caller then takes them out again.
pub(crate) fn confirm(ctx: &Ctx, shared: &Shared, bytes: usize) -> Result<()> {
    shared.quota.estimate.update(|estimate| estimate.saturating_add(bytes));
    if bytes == 0 || shared.quota.estimate.get() <= shared.heap.limit() {
        return Ok(());
    }
    measure_and_reserve(ctx, shared, 0)
}

/// Throws unless the UI has room for `growth` in each element that `selector` matches.
#[inline]
pub(crate) fn reserve_for(ctx: &Ctx, shared: &Shared, selector: &Selector, growth: Growth) -> Result<()> {
    if growth.data == 0 && growth.label.is_none() && !growth.shows {
        return Ok(());
    }
    let ui = shared.ui.borrow();
    let bytes = ui.footprint_growth(selector.target(&ui), growth.data, growth.label, growth.shows);
    drop(ui);
    reserve(ctx, shared, bytes)
}

/// Runs `change` if the UI has room for `growth`. A component may come to more than it was given, as a message does with its
/// arguments in it, so what the elements then hold is counted too.
pub(crate) fn store<T>(
    ctx: &Ctx,
    shared: &Shared,
    selector: &Selector,
    growth: Growth,
    change: impl FnOnce() -> T,
) -> Result<T> {
    reserve_for(ctx, shared, selector, growth)?;
    let outcome = change();
    if growth.data >= COMPONENT_SIZE {
        let ui = shared.ui.borrow();
        shared.quota.estimate.update(|estimate| estimate.saturating_add(ui.footprint_of(selector.target(&ui))));
    }
    Ok(outcome)
}

#[cold]
fn measure_and_reserve(ctx: &Ctx, shared: &Shared, bytes: usize) -> Result<()> {
    let held = shared.ui.borrow().footprint() + shared.callbacks.borrow().size_in_ui();
    let limit = shared.heap.limit();
    if held.saturating_add(bytes) > limit {
        shared.quota.estimate.set(held);
        let message = format_args!("the UI's texts and other data would take over {} MB of memory", limit >> 20);
        return Err(throw(ctx, message));
    }
    shared.quota.estimate.set(held + bytes);
    Ok(())
}

/// Adds up the arguments of one call as they are copied, since a thousand of them may be one string in QuickJS.
#[derive(Default)]
pub(crate) struct ArgumentsSize(usize);

impl ArgumentsSize {
    pub fn bytes(&self) -> usize {
        self.0
    }

    #[inline]
    pub fn add(&mut self, ctx: &Ctx, shared: &Shared, bytes: usize) -> Result<()> {
        self.0 += bytes;
        let limit = shared.heap.limit();
        if self.0 > limit {
            return Err(throw(
                ctx,
                format_args!("the arguments of one call would take over {} MB of memory", limit >> 20),
            ));
        }
        Ok(())
    }
}
