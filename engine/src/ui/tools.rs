//! What editors, checkers and script hosts need besides the verbs.

use glam::{Affine2, Vec2};
use hudlight_core::component::{json_entry_size, json_heap_size};
use hudlight_core::model::{Flow, UIContainer};
use hudlight_core::{Components, Element, UiError};
use legion::Entity;
use serde_json::Value;

use super::{Ui, footprint};
use crate::check::Checker;
use crate::document::Document;
use crate::layout::Needed;
use crate::problem::Problem;
use crate::text::Fonts;
use crate::tree::{NodeFlags, Slot, Target};

/// Where an element's box is, in CSS px.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The box's width and height, before any rotation or scale.
    pub size: Vec2,
    /// The transform to the view from the box's own space, whose origin is its top left corner.
    pub to_view: Affine2,
    /// The element whose box it is placed in, or `None` for the view.
    pub container: Option<Entity>,
    /// The size of the [`container`](Self::container)'s box, or of the view.
    pub room: Vec2,
    /// The transform to the view from the [`container`](Self::container)'s space, whose origin is its top left corner.
    pub room_to_view: Affine2,
    /// The element's UI scale.
    pub scale: f32,
    /// Whether a stack or a grid decides where it is.
    pub is_arranged: bool,
}

impl Ui {
    /// Where an element's box and its container's are. `None` while the element is hidden, or is on a surface.
    pub fn placement(&mut self, entity: Entity) -> Option<Placement> {
        self.document.lay_out();
        self.document.require(Needed::BoxOf(self.document.tree.slot(entity)?));
        let (Document { tree, layout, .. }, dpr) = (&self.document, self.document.layout.view().dpr);
        let slot = tree.slot(entity).filter(|slot| tree.surface_of(*slot).is_none())?;
        let (placed, container) =
            (layout.boxes().get(slot).filter(|_| layout.is_shown(tree, slot))?, tree.links()[slot].container());
        let to_view = |slot: Slot| {
            let in_pixels = layout.to_view(tree, slot, false);
            Affine2 { translation: in_pixels.translation / dpr, ..in_pixels }
        };
        let flow = container.and_then(|container| tree.get::<UIContainer>(container)).map(|it| it.layout);
        Some(Placement {
            size: placed.size / dpr,
            to_view: to_view(slot),
            container: container.and_then(|container| tree.entity(container)),
            room: layout.boxes()[container.unwrap_or(Slot::ROOT)].size / dpr,
            room_to_view: container.map_or(Affine2::IDENTITY, to_view),
            scale: layout.screens().state(tree.links()[slot].screen).scale as f32,
            is_arranged: tree.links()[slot].is(NodeFlags::ITEM) && flow != Some(Flow::Absolute),
        })
    }

    /// Every element whose box is at `position`, whatever it draws and whether or not it takes presses. The topmost is last.
    pub fn elements_at(&mut self, position: impl Into<Vec2>) -> Vec<Entity> {
        self.document.lay_out();
        self.document.layout.refresh_hits(&self.document.tree);
        let is_wanted = |slot: Slot| !self.document.tree.links()[slot].is(NodeFlags::BARE);
        let (Document { tree, layout, .. }, mut slots) = (&self.document, Vec::new());
        layout.for_each_at(tree, (None, position.into()), (is_wanted, |_, _| [0.0; 4]), |slot| slots.push(slot));
        slots.sort_by_cached_key(|slot| self.document.tree.paint_order(*slot));
        slots.into_iter().filter_map(|slot| self.document.tree.entity(slot)).collect()
    }

    /// Replaces all of an entity's components that are registered or defined. Returns whether there was such an entity.
    pub fn set_components(&mut self, entity: Entity, mut components: Components) -> bool {
        let Some(slot) = self.document.tree.slot(entity) else { return false };
        self.document.replace_components(slot, &mut components);
        self.document.sync_widgets();
        true
    }

    /// A function that finds a font for a character, for a tool that draws the scene's text itself. It gives the first
    /// of the scene's fonts, and then of the system's, that has a letter: an OpenType file, and the face's index in it.
    pub fn font_finder(&self) -> impl Fn(char) -> Option<(Vec<u8>, u32)> + Send + Sync + use<> {
        let book = std::sync::Arc::clone(&self.document.shaper.fonts.book);
        move |letter| Fonts::new(book.clone()).file_with(letter)
    }

    /// What spawning `element` would make: for an instance, its template with its changes, and then its own children.
    pub fn expand(&self, element: Element) -> Result<Element, UiError> {
        if element.template.is_empty() {
            return Ok(element);
        }
        let made = self.document.templates.expand(&element, &mut { usize::MAX }).map_err(UiError::Template)?;
        Ok(made.element.children(element.children))
    }

    /// All the problems not yet [taken](Self::take_problems), and those that only a look at everything finds. It decodes
    /// every image, so it is for tools and tests.
    pub fn check(&mut self) -> Vec<Problem> {
        self.waiting_for_text(|ui| {
            ui.checker().run();
            ui.in_each_language(|ui| ui.checker().check_translated_glyphs());
        });
        self.take_problems()
    }

    fn checker(&mut self) -> Checker<'_> {
        Checker { document: &mut self.document, shaders: &self.shaders, header: &self.header, library: &self.library }
    }

    /// About how many bytes the entities hold in names, texts, lists, tweens, data, and components other than `UINode`. The label
    /// of a `visible` element counts 32 times, for its glyphs. What every entity costs is left out, and so are the
    /// [caches](crate::Memory). It visits every entity.
    pub fn footprint(&self) -> usize {
        footprint::of_subtree(&self.document.tree, Slot::ROOT)
            + self.document.tweens.heap_size()
            + json_heap_size(&self.document.bindings.model.data)
    }

    /// `components`, with what their classes and the theme's variables give them.
    pub fn computed(&self, mut components: hudlight_core::Components) -> hudlight_core::Components {
        let (mut styles, unheard) = (self.document.styles.clone(), &mut crate::problem::Problems::default());
        styles.compute(&Default::default(), &mut components, &self.document.tree, unheard);
        components
    }

    /// The part of the [`footprint`](Self::footprint) that `target` holds, without its tweens and what is under it.
    pub fn footprint_of<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        let tree = &self.document.tree;
        tree.slots(target.into()).into_iter().map(|slot| footprint::of_entity(tree, slot)).sum()
    }

    /// The part of the [`footprint`](Self::footprint) that `target` and everything under it hold, without their tweens.
    pub fn footprint_of_subtree<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        let tree = &self.document.tree;
        tree.slots(target.into()).into_iter().map(|slot| footprint::of_subtree(tree, slot)).sum()
    }

    /// How much the [`footprint`](Self::footprint) would grow if each element of `target` took `data` more bytes, had a label
    /// of `label` bytes in place of its own, and were made visible if `shows`.
    pub fn footprint_growth<'a>(
        &self,
        target: impl Into<Target<'a>>,
        data: usize,
        label: Option<usize>,
        shows: bool,
    ) -> usize {
        let tree = &self.document.tree;
        let growths =
            tree.slots(target.into()).into_iter().map(|slot| footprint::growth(tree, slot, data, label, shows));
        growths.fold(0, usize::saturating_add)
    }

    /// About how many bytes a JSON value holds beyond its own size.
    pub fn footprint_of_json(value: &Value) -> usize {
        json_heap_size(value)
    }

    /// About how many bytes a key and its value add to a JSON object.
    pub fn footprint_of_entry(key: &str, value: &Value) -> usize {
        json_entry_size(key, value)
    }
}
