//! What an editor needs besides the verbs.

use glam::{Affine2, Vec2};
use legion::Entity;

use super::world::Unwritten;
use super::{Ui, UiError};

use crate::text::Fonts;
use crate::tree::{Slot, Traits};
use crate::{Components, Element, Flow, UIContainer};

/// Where an element's box is, in CSS px.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Before any turn or scale.
    pub size: Vec2,
    /// From its top left corner to the view.
    pub to_view: Affine2,
    /// The element whose box it is placed in, or `None` for the view.
    pub container: Option<Entity>,
    /// The size of that.
    pub room: Vec2,
    /// From the corner of that to the view.
    pub room_to_view: Affine2,
    /// Its UI scale.
    pub scale: f32,
    /// Whether a stack or a grid decides where it is.
    pub is_arranged: bool,
}

impl Ui {
    /// `None` while it is hidden, or is on a surface.
    pub fn placement(&mut self, entity: Entity) -> Option<Placement> {
        self.lay_out();
        let (Self { tree, layout, .. }, dpr) = (&*self, self.layout.view.dpr);
        let slot = tree.by_entity.get(entity).filter(|slot| tree.surface_of(*slot).is_none())?;
        let (placed, container) = (layout.boxes.get(slot).filter(|placed| placed.shown)?, tree.links[slot].container());
        let to_view = |slot: Slot| {
            let in_pixels = layout.to_view(tree, slot, false);
            Affine2 { translation: in_pixels.translation / dpr, ..in_pixels }
        };
        let flow = container.and_then(|container| tree.get::<UIContainer>(container)).map(|it| it.layout);
        Some(Placement {
            size: placed.size / dpr,
            to_view: to_view(slot),
            container: container.and_then(|container| tree.entities[container]),
            room: layout.boxes[container.unwrap_or(Slot::ROOT)].size / dpr,
            room_to_view: container.map_or(Affine2::IDENTITY, to_view),
            scale: layout.screens.state(tree.links[slot].screen).scale as f32,
            is_arranged: tree.links[slot].is(Traits::ITEM) && flow != Some(Flow::Absolute),
        })
    }

    /// Every element whose box is at `position`, whatever it draws and whether or not it takes presses. The topmost is last.
    pub fn elements_at(&mut self, position: impl Into<Vec2>) -> Vec<Entity> {
        self.lay_out();
        self.layout.refresh_hits(&self.tree);
        let is_wanted = |slot: Slot| !self.tree.links[slot].is(Traits::BARE);
        let mut slots: Vec<_> =
            self.layout.all_at(&self.tree, (None, position.into()), is_wanted, |_, _| [0.0; 4]).collect();
        slots.sort_by_cached_key(|slot| self.tree.paint_order(*slot));
        slots.into_iter().filter_map(|slot| self.tree.entities[slot]).collect()
    }

    /// Replaces all of an entity's components that are the engine's. Returns whether there was such an entity.
    pub fn set_components(&mut self, entity: Entity, mut components: Components) -> bool {
        let Some(slot) = self.tree.by_entity.get(entity) else { return false };
        self.write_components(slot, &mut components, true);
        self.watch.unwritten.mark(slot, Unwritten::all());
        self.sync_widgets();
        true
    }

    /// For a tool that shows the scene's words in text of its own. The function gives the first of the scene's fonts, and then
    /// of the system's, that has a letter: an OpenType file, and the face's index in it.
    pub fn font_finder(&self) -> impl Fn(char) -> Option<(Vec<u8>, u32)> + Send + Sync + use<> {
        let book = std::sync::Arc::clone(&self.shaper.fonts.book);
        move |letter| Fonts::new(book.clone()).file_with(letter)
    }

    /// What spawning `element` would make: for an instance, its template with its changes, and then its own children.
    pub fn expand(&self, element: Element) -> Result<Element, UiError> {
        if element.template.is_empty() {
            return Ok(element);
        }
        let made = self.templates.expand(&element, &mut { usize::MAX }).map_err(UiError::Template)?;
        Ok(made.element.children(element.children))
    }
}
