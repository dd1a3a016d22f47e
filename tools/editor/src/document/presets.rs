//! What the Create menu makes.

use std::sync::Arc;

use hudlight_engine::component::ComponentType;
use hudlight_engine::{
    Anchor, Color, Element, SafeArea, Shape2D, Sprite, Transform, UICheckbox, UIContainer, UIDropdown, UINode,
    UIProgress, UIScreen, UIScroll, UISlider, UITextField,
};

use super::{Document, Id, to_json};

/// A kind of element to create.
#[derive(Debug)]
pub struct Preset {
    /// The submenu that lists the preset.
    pub menu: &'static str,
    /// The preset's label in the menu, and the name of the element that it creates.
    pub name: &'static str,
    make: fn(&Document) -> Element,
}

fn of(node: UINode) -> Element {
    Element::new("", node)
}

fn centred(text: &str) -> Element {
    of(UINode::label(text).at(Anchor::Center, 0.0, 0.0))
}

fn placed() -> Element {
    Element::default().with(Transform::default())
}

pub const WIDGETS_MENU: &str = "Widgets";

/// The entries of the Create menu, in order.
#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    Preset { menu: "UI", name: "Text", make: |_| of(UINode::label("Text")) },
    Preset { menu: "UI", name: "Panel", make: |_| of(UINode::panel()) },
    Preset { menu: "UI", name: "Button", make: |_| of(UINode::button("Button")) },
    Preset { menu: "UI", name: "Image", make: |_| of(UINode::sprite("")) },
    Preset { menu: "UI", name: "Screen", make: |_| Element::screen("", UIScreen::new()) },
    Preset { menu: WIDGETS_MENU, name: "Checkbox", make: |_| centred("Checkbox").with(UICheckbox::default()) },
    Preset { menu: WIDGETS_MENU, name: "Slider", make: |_| centred("").with(UISlider::default().value(0.5)) },
    Preset { menu: WIDGETS_MENU, name: "Dropdown", make: |_| centred("").with(UIDropdown::default().options(["One".into(), "Two".into()])) },
    Preset { menu: WIDGETS_MENU, name: "Text field", make: |_| centred("").with(UITextField::default().placeholder("Type here")) },
    Preset { menu: WIDGETS_MENU, name: "Progress bar", make: |_| centred("").with(UIProgress::default().value(0.6)) },
    Preset { menu: "Containers", name: "Column", make: |_| of(UINode::panel().size(260.0, 0.0)).with(UIContainer::vstack(8.0).padding(16.0)) },
    Preset { menu: "Containers", name: "Row", make: |_| of(UINode::panel().size(0.0, 0.0)).with(UIContainer::hstack(8.0).padding(16.0)) },
    Preset { menu: "Containers", name: "Grid", make: |_| of(UINode::panel().size(320.0, 0.0)).with(UIContainer::grid(3, 8.0).padding(16.0)) },
    Preset { menu: "Containers", name: "Scroll view", make: |_| of(UINode::panel()).with(UIContainer::vstack(8.0).padding(14.0)).with(UIScroll::default()) },
    Preset { menu: "Containers", name: "Safe area", make: |_| Element::default().with(SafeArea::default()) },
    Preset { menu: "Containers", name: "Empty", make: |_| Element::default() },
    Preset { menu: "2D", name: "Sprite", make: |_| placed().with(Sprite::default()) },
    Preset { menu: "2D", name: "2D Camera", make: |it| placed().with(it.library.ui.display_settings().unwrap_or_default().new_camera()) },
    Preset { menu: "2D", name: "Shape 2D", make: |_| placed().with(Shape2D::default().fill(Color::hex(0x4d8dff))) },
    Preset { menu: "2D", name: "Canvas", make: |it| Element::default().with(it.library.ui.display_settings().unwrap_or_default().new_canvas()) },
];

impl Document {
    /// Adds the element that `preset` describes as the last child of `parent`.
    ///
    /// ```
    /// use hudlight_editor::{Document, Id, PRESETS};
    ///
    /// let mut document = Document::parse(Document::BLANK, "scene.json".as_ref())?;
    /// let preset = PRESETS.iter().find(|preset| preset.name == "Slider").ok_or("no such preset")?;
    /// let slider = document.create(preset, Id::SCENE)?;
    /// assert_eq!(document.find("Slider"), Some(slider));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create(&mut self, preset: &Preset, parent: Id) -> Result<Id, String> {
        self.add(parent, usize::MAX, to_json(&Element { name: preset.name.into(), ..(preset.make)(self) }))
    }

    /// The game's own widgets, which the Create menu lists after the standard ones.
    pub(crate) fn own_widgets(&self) -> Vec<&'static ComponentType> {
        self.component_types().filter(|kind| !kind.is_standard() && self.is_widget(kind)).collect()
    }

    /// Adds an element with a widget at its defaults as the last child of `parent`.
    pub(crate) fn create_widget(&mut self, kind: &ComponentType, parent: Id) -> Result<Id, String> {
        let mut element = Element { name: kind.name.into(), ..centred("") };
        element.components.insert_any(Arc::clone(kind.defaults()));
        self.add(parent, usize::MAX, to_json(&element))
    }
}
