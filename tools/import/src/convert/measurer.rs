//! Measures text and containers with the engine itself.

use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::{Element, FontFace, Rect, RectTransform, UITextStyle, Ui, View};

use crate::assets::{Font, UsedAssets};

pub struct Measurer {
    fonts: Vec<(FontFace, Arc<Font>)>,
    /// Created on first use, since most prefabs measure nothing. Its fonts are loaded on first use too.
    ui: Option<Ui>,
}

impl Measurer {
    pub fn new(used: &UsedAssets) -> Self {
        Self { fonts: used.fonts.clone(), ui: None }
    }

    /// The rect of each of `names`, with `element` alone in a vast view.
    pub fn rects<N: AsRef<str>>(&mut self, mut element: Element, names: impl Iterator<Item = N>) -> Vec<Option<Rect>> {
        let ui = self.ui.get_or_insert_with(|| {
            let mut ui = Ui::new();
            ui.set_view(View::new(100_000.0, 100_000.0));
            ui
        });
        element.for_each_mut(&mut |element| {
            let family = element.components.node.as_ref().filter(|node| !node.text.is_empty()).map(|node| &node.font);
            for (face, font) in self.fonts.extract_if(.., |(face, _)| face.family.as_ref() == family) {
                // The font was checked when it was first read, so an error is not expected here.
                let _ = font.file.bytes().map(|bytes| ui.add_font(&face, bytes.into_owned()));
            }
        });
        let entity = ui.spawn(element);
        let rects = names.map(|name| ui.rect(name.as_ref())).collect();
        ui.destroy(entity);
        rects
    }

    /// The size of a label's text, wrapped to `width` if that is given.
    pub fn text_size(&mut self, label: &Element, width: Option<f32>) -> Vec2 {
        let mut label = Element { name: "label".into(), components: label.components.clone(), ..Element::default() };
        label.components.remove::<RectTransform>();
        label.components.screen = None;
        let Some(node) = &mut label.components.node else { return Vec2::ZERO };
        if node.text.is_empty() {
            // Unity keeps the height of one line for empty text.
            return Vec2::new(
                0.0,
                node.font_size * label.components.get::<UITextStyle>().map_or(1.2, |style| style.line_height),
            );
        }
        node.w = width.map_or(0.0, |width| width.max(1.01));
        node.wrap &= width.is_some();
        *node = node.clone().scale(1.0).rotation(0.0).visible(true);
        let size = self.rects(label, ["label"].into_iter())[0].map_or(Vec2::ZERO, |rect| Vec2::new(rect.w, rect.h));
        // At another scale, rounding could otherwise wrap a label that is just as wide as its box.
        size + Vec2::X * 0.25
    }
}
