//! Widgets in one call, checked before anything is added.

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

use super::{Target, Ui, UiError};
use crate::model::Component;
use crate::{
    Anchor, Element, Extra, UICheckbox, UIContainer, UIDropdown, UINode, UIProgress, UISlider, UITextField, UiEvent,
    UiEventKind,
};

type Handler = Box<dyn FnMut(&mut Ui, &UiEvent) + Send>;

/// Describes a widget for [`Ui::create_button`] and its like. `W` is the widget's component.
///
/// ```
/// # use hudlight_engine::*;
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
    name: SmolStr,
    widget: W,
    parent: Option<Target<'a>>,
    place: Option<(Anchor, Vec2)>,
    size: Vec2,
    text: SmolStr,
    font: SmolStr,
    font_size: Option<f32>,
    handlers: Vec<(UiEventKind, Handler)>,
}

impl<W> std::fmt::Debug for Desc<'_, W> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Desc").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<'a, W: Default> Desc<'a, W> {
    /// With the widget's defaults, centred, and as large as it needs to be.
    pub fn new(name: impl Into<SmolStr>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// With this for its component.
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

    /// Sets the width and height, as a [`UINode`] has them.
    pub fn size(self, w: f32, h: f32) -> Self {
        Self { size: Vec2::new(w, h), ..self }
    }

    /// Sets the label.
    pub fn text(self, text: impl Into<SmolStr>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Sets the font family, which the UI must have, and the size.
    pub fn font(self, family: impl Into<SmolStr>, size: f32) -> Self {
        Self { font: family.into(), font_size: Some(size), ..self }
    }

    /// Adds a handler, as [`Ui::on`] does.
    pub fn on(mut self, kind: UiEventKind, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) -> Self {
        self.handlers.push((kind, Box::new(handler)));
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

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident: $widget:ty,)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, desc: Desc<$widget>) -> Result<Entity, UiError> {
            self.create_widget(desc, UINode::label("").at(Anchor::Center, 0.0, 0.0))
        }
    )+};
}

impl Ui {
    /// Adds a label. Like each of these, it refuses a missing parent or font and an invalid number, and then adds nothing.
    pub fn create_label(&mut self, desc: Desc) -> Result<Entity, UiError> {
        self.create(desc, UINode::label("").at(Anchor::Center, 0.0, 0.0), |element, ()| Ok(element))
    }

    /// Adds a button.
    pub fn create_button(&mut self, desc: Desc) -> Result<Entity, UiError> {
        self.create(desc, UINode::button(""), |element, ()| Ok(element))
    }

    /// Adds a panel that places its children.
    pub fn create_panel(&mut self, desc: Desc<UIContainer>) -> Result<Entity, UiError> {
        self.create_widget(desc, UINode::panel())
    }

    constructors! {
        /// Adds a checkbox, a switch or a radio button.
        create_checkbox: UICheckbox,
        /// Adds a slider.
        create_slider: UISlider,
        /// Adds a dropdown.
        create_dropdown: UIDropdown,
        /// Adds a bar or a dial.
        create_progress: UIProgress,
        /// Adds a text field.
        create_text_field: UITextField,
    }

    fn create_widget<W: Extra>(&mut self, desc: Desc<W>, node: UINode) -> Result<Entity, UiError> {
        self.create(desc, node, |element, widget| Ok(element.with(valid(widget)?)))
    }

    fn create<W>(
        &mut self,
        desc: Desc<W>,
        mut node: UINode,
        add: impl FnOnce(Element, W) -> Result<Element, String>,
    ) -> Result<Entity, UiError> {
        let Desc { name, widget, parent, place, size, text, font, font_size, handlers } = desc;
        let refuse = |cause: String| UiError::Field(format!("{name:?} cannot be created: {cause}"));
        if !self.shaper.fonts.book.has_family(&font) {
            return Err(refuse(self.shaper.fonts.book.unknown_family(&font)));
        }
        if name.is_empty() && !handlers.is_empty() {
            return Err(refuse("handlers go by name, and it has none".into()));
        }
        if let Some((anchor, offset)) = place {
            node = node.at(anchor, offset.x, offset.y);
        }
        node.font_size = font_size.unwrap_or(node.font_size);
        let node = valid(node.size(size.x, size.y).text(text).font(font));
        let element = node.and_then(|node| add(Element::new(name.clone(), node), widget)).map_err(refuse)?;
        let entity = self.try_spawn(parent, element)?;
        handlers.into_iter().for_each(|(kind, handler)| self.on(name.clone(), kind, handler));
        Ok(entity)
    }
}

fn valid<C: Component>(mut component: C) -> Result<C, String> {
    let mut fault = None;
    component.repair(&mut |message| fault = Some(message));
    fault.map_or(Ok(component), Err)
}
