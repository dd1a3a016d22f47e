//! The verbs for elements and screens. Each acts on all with the name, so that layout variants stay in step.

use hudlight_core::component::{Component, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Sprite, UILocalized, UINode, UIRichText, UIScreen};
use smol_str::SmolStr;

use super::{Needs, Ui};
use crate::tree::{NodeFlags, Slot, Target, Unwritten};

impl Ui {
    /// The fields of `target`, or of the first element with that name. It is short for [`get`](Self::get).
    pub fn node<'a>(&self, target: impl Into<Target<'a>>) -> Option<&UINode> {
        self.get(target)
    }

    /// The text that `target` shows, translated and without markup. A widget gives the text that it shows, which for a
    /// password is dots.
    pub fn text<'a>(&self, target: impl Into<Target<'a>>) -> Option<&str> {
        let slot = self.document.tree.first(target.into(), |slot| self.document.tree.links()[slot].is_node)?;
        let content = self.document.tree.widget_style(slot).and_then(|style| style.text_content.as_ref());
        Some(content.unwrap_or(&self.document.tree.node(slot)?.text))
    }

    /// Changes any fields of the node of `target`, as [`modify`](Self::modify) does. Like every element verb, it returns whether there was such an element.
    ///
    /// ```
    /// # let mut ui = hudlight_engine::Ui::new();
    /// ui.edit("Health bar", |bar| bar.w = 0.4);
    /// ```
    pub fn edit<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UINode)) -> bool {
        let found = self.apply(target.into(), Needs::Element, |ui, slot| ui.edit_slot(slot, &mut edit));
        if self.document.tree.has_stale_logic_or_styles() {
            self.document.sync_widgets();
        }
        found
    }

    #[inline]
    pub(super) fn edit_slot(&mut self, slot: Slot, edit: impl FnMut(&mut UINode)) -> bool {
        self.document.tree.edit_node(slot, &mut self.document.problems, edit)
    }

    /// Sets the label of `target`, in place of any rich text or message, or a text field's value. The text is only ever text.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::new("Score", UINode::label("0")));
    /// ui.set_text("Score", format!("{} points", 120));
    /// assert_eq!(ui.text("Score"), Some("120 points"));
    /// ```
    pub fn set_text<'a>(&mut self, target: impl Into<Target<'a>>, text: impl Into<SmolStr>) -> bool {
        let found = self.write_text(target.into(), text.into());
        self.document.sync_widgets();
        found
    }

    /// Sets the text of `target`, and leaves widgets to be synced later.
    #[inline]
    pub(super) fn write_text(&mut self, target: Target, text: SmolStr) -> bool {
        self.apply(target, Needs::Element, |ui, slot| {
            let mask = ui.document.tree.links()[slot].mask;
            if mask.contains(ComponentMask::TAKES_TEXT) && ui.document.set_value(slot, &text.clone().into()) {
                return true;
            }
            let found = ui.edit_slot(slot, |node| node.text = text.clone());
            if mask.intersects(ComponentMask::RICH_TEXT | ComponentMask::LOCALIZED) {
                ui.discard(slot, UIRichText::registered());
                ui.discard(slot, UILocalized::registered());
            }
            found
        })
    }

    /// Shows `markup` as the label of `target`, with each of `args` in place of its `{name}`. Pass what a player wrote
    /// as an argument, where it stays text.
    ///
    /// ```
    /// # use hudlight_engine::{Args, prelude::*};
    /// # let mut ui = Ui::new();
    /// # ui.spawn(Element::new("Chat", UINode::label("")));
    /// let args = Args::from([("player".into(), "<i>Ada".into())]);
    /// ui.set_rich_text("Chat", "<b>{player}</b> joined", args);
    /// assert_eq!(ui.text("Chat"), Some("<i>Ada joined"));
    /// ```
    pub fn set_rich_text<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        markup: impl Into<SmolStr>,
        args: hudlight_core::component::Args,
    ) -> bool {
        let target = target.into();
        self.insert(target, UIRichText::default().markup(markup).args(args)) | self.remove::<UILocalized>(target)
    }

    /// Sets the UI image or texture that `target` shows.
    pub fn set_image<'a>(&mut self, target: impl Into<Target<'a>>, id: impl Into<SmolStr>) -> bool {
        let id = id.into();
        if !id.is_empty() && self.document.images.get(&id).is_none() {
            self.unknown_names.note_unknown_image(&id);
        }
        self.apply(target.into(), Needs::Element, |ui, slot| {
            let has_sprite = ui.document.tree.links()[slot].mask.contains(ComponentMask::SPRITE);
            if has_sprite {
                ui.modify_slot(slot, |sprite: &mut Sprite| sprite.image = id.clone());
            }
            ui.edit_slot(slot, |node| node.image = id.clone()) || has_sprite
        })
    }

    /// Shows an element by setting its `visible`. If its screen is hidden, that is reported once, since the element
    /// stays out of sight.
    pub fn show<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let hidden_screen = |slot: &Slot| {
            let screen = self.document.tree.links()[*slot].screen?;
            self.document
                .tree
                .screens()
                .get(&screen)
                .is_some_and(|screen| !screen.visible || !screen.enabled)
                .then_some(screen)
        };
        let slots = self.document.tree.slots(target);
        if slots.iter().all(|slot| hidden_screen(slot).is_some())
            && let Some((slot, screen)) = slots.first().and_then(|slot| Some((*slot, hidden_screen(slot)?)))
        {
            let message = format!(
                "it was shown, but its screen is hidden; show the screen {:?}",
                self.document.tree.name(screen)
            );
            self.document.problems.warn(Some(self.document.tree.name(slot)), message);
        }
        self.set_visible(target, true)
    }

    /// Hides an element by clearing its `visible`. For an entity in the world, it clears that of its `Transform`, or
    /// else of its sprite or shape.
    pub fn hide<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.set_visible(target.into(), false)
    }

    pub(super) fn set_visible(&mut self, target: Target, is_visible: bool) -> bool {
        self.apply(target, Needs::Element, |ui, slot| {
            ui.edit_slot(slot, |node| node.visible = is_visible) | ui.set_visible_in_world(slot, is_visible)
        })
    }

    /// The fields of `target`, or of the first screen with that name.
    pub fn screen<'a>(&self, target: impl Into<Target<'a>>) -> Option<&UIScreen> {
        self.get(target)
    }

    /// Changes any fields of a screen. Like every screen verb, it returns whether there was such a screen.
    pub fn edit_screen<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UIScreen)) -> bool {
        self.apply(target.into(), Needs::Screen, |ui, slot| ui.edit_screen_slot(slot, &mut edit))
    }

    pub(super) fn edit_screen_slot(&mut self, slot: Slot, edit: impl FnOnce(&mut UIScreen)) -> bool {
        let Some(mut screen) = self.document.tree.screen(slot).cloned() else { return false };
        edit(&mut screen);
        self.document.tree.set_screen(slot, Some(&screen), &mut self.document.problems);
        self.document.tree.mark_unwritten(slot, Unwritten::REST);
        true
    }

    /// Shows a screen by setting its `visible`. Returns whether there was such a screen.
    pub fn show_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.edit_screen(target, |screen| screen.visible = true)
    }

    /// Hides a screen by clearing its `visible`. Returns whether there was such a screen.
    pub fn hide_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.edit_screen(target, |screen| screen.visible = false)
    }

    /// Hides a screen if it is visible, and shows it if not. Of several with one name, the first decides for all.
    pub fn toggle_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let visible = self.screen(target).is_some_and(|first| !first.visible);
        self.edit_screen(target, |screen| screen.visible = visible)
    }

    /// Shows `target`, and hides every other screen that is not pinned. An unknown name does nothing.
    ///
    /// Only the screens in the view, or on the same [surface](crate::UISurface), take turns.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::screen("Menu", UIScreen::default()));
    /// ui.spawn(Element::screen("Options", UIScreen::default()));
    /// ui.switch_screen("Options");
    /// assert!(ui.screen_visible("Options"));
    /// assert!(!ui.screen_visible("Menu"));
    /// ```
    pub fn switch_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let Some(first) = self.first_for(target, Needs::Screen, |slot| self.document.tree.links()[slot].is_screen)
        else {
            return false;
        };
        let surface = self.document.tree.surface_of(first);
        let to_hide: Vec<_> = self
            .document
            .tree
            .screens()
            .iter()
            .filter(|(slot, screen)| {
                screen.visible && !screen.pinned && self.document.tree.surface_of(**slot) == surface
            })
            .map(|(slot, _)| *slot)
            .collect();
        let shown = self.document.tree.slots(target);
        for slot in to_hide.into_iter().filter(|slot| Some(*slot) != surface && !shown.contains(slot)) {
            self.edit_screen_slot(slot, |screen| screen.visible = false);
        }
        self.show_screen(target)
    }

    /// Whether the screen `target`, or any with that name, is showing at the view's size.
    pub fn screen_visible<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.document.layout.resolve_screens(&mut self.document.tree);
        let is_showing = |slot: Slot| {
            let links = &self.document.tree.links()[slot];
            links.is_screen && !links.is(NodeFlags::INERT) && self.document.layout.screens().state(Some(slot)).showing
        };
        self.document.tree.slots(target.into()).into_iter().any(is_showing)
    }

    /// The UI scale of an element or screen, or of the first with that name whose screen is showing. Divide a position in
    /// the view by it to get an element's `x` and `y`.
    pub fn scale<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<f32> {
        self.document.layout.resolve_screens(&mut self.document.tree);
        let (target, state) =
            (target.into(), |slot| self.document.layout.screens().state(self.document.tree.links()[slot].screen));
        let slot = self
            .document
            .tree
            .first(target, |slot| state(slot).showing)
            .or_else(|| self.first_for(target, Needs::Nothing, |_| true))?;
        Some(state(slot).scale as f32)
    }

    /// The part of the view that the safe area and the showing screens' insets leave to the game, in CSS px.
    pub fn game_area(&mut self) -> Rect {
        self.document.space_pass().game_area()
    }
}
