//! Describing a widget, to make it in one call.

use glam::Vec2;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::Anchor;
use smol_str::SmolStr;

use super::Ui;
use super::callbacks::Callback;
use crate::tree::Target;

/// Describes a widget for [`Ui::create_button`] and its like. `W` is the widget's component.
///
/// ```
/// # use hudlight_engine::prelude::*;
/// # fn main() -> Result<(), UiError> {
/// # let mut ui = Ui::new();
/// let menu = ui.create_panel(Desc::of("Menu", UIContainer::vstack(12.0).padding(20.0)))?;
/// ui.create_slider(Desc::of("Volume", UISlider::default().value(0.8)).parent(menu))?;
/// ui.create_button(Desc::new("Play").text("Play").parent(menu).on_click(|_, _| println!("Off we go")))?;
/// # Ok(()) }
/// ```
#[derive(Default)]
#[must_use]
pub struct Desc<'a, W = ()> {
    pub(super) name: SmolStr,
    pub(super) widget: W,
    pub(super) parent: Option<Target<'a>>,
    pub(super) place: Option<(Anchor, Vec2)>,
    pub(super) size: Vec2,
    pub(super) text: SmolStr,
    pub(super) class: SmolStr,
    pub(super) font: SmolStr,
    pub(super) font_size: Option<f32>,
    pub(super) handlers: Vec<(UiEventKind, Callback)>,
}

impl<W> std::fmt::Debug for Desc<'_, W> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Desc").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<'a, W: Default> Desc<'a, W> {
    /// Describes a widget that has its defaults, is centred, and as large as it needs to be.
    pub fn new(name: impl Into<SmolStr>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Describes a widget whose component is `widget`.
    pub fn of(name: impl Into<SmolStr>, widget: W) -> Self {
        Self { widget, ..Self::new(name) }
    }

    /// Makes it the last child of `parent`.
    pub fn parent(self, parent: impl Into<Target<'a>>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Sets the anchor and the offset from it, which a stack or a grid ignores.
    pub fn at(self, anchor: Anchor, x: f32, y: f32) -> Self {
        Self { place: Some((anchor, Vec2::new(x, y))), ..self }
    }

    /// Sets the width and height, as a [`UINode`](crate::UINode) has them.
    pub fn size(self, w: f32, h: f32) -> Self {
        Self { size: Vec2::new(w, h), ..self }
    }

    /// Sets the label.
    pub fn text(self, text: impl Into<SmolStr>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Sets its classes, separated by spaces.
    pub fn class(self, class: impl Into<SmolStr>) -> Self {
        Self { class: class.into(), ..self }
    }

    /// Sets the font family, which the UI must have, and the size.
    pub fn font(self, family: impl Into<SmolStr>, size: f32) -> Self {
        Self { font: family.into(), font_size: Some(size), ..self }
    }

    /// Adds a handler that is this widget's alone, whatever its name, and goes with it. It runs as one from [`Ui::on`] does.
    pub fn on(mut self, kind: UiEventKind, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) -> Self {
        self.handlers.push((kind, Callback::handler(handler)));
        self
    }

    /// Adds a handler for clicks.
    pub fn on_click(self, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) -> Self {
        self.on(UiEventKind::Clicked, handler)
    }

    /// Adds a handler for the player's changes to its value.
    pub fn on_change(self, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) -> Self {
        self.on(UiEventKind::Changed, handler)
    }
}
