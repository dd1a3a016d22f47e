//! What an event sets off on its way to the game: a sound, and the scene's own statements.

use std::sync::Arc;

use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use legion::Entity;

use super::Document;
use crate::events::Audience;
use crate::sounds::{SoundContext, cue_of};
use crate::tree::Slot;

impl Document {
    /// Hands an event on to the game.
    pub fn post(&mut self, event: &mut UiEvent, audience: Audience) {
        self.add_item_and_player(event);
        self.events.post(&self.tree, event, audience);
        let has_effects = self.sounds.is_themed || self.tree.has_had(ComponentMask::SOUND | ComponentMask::ON);
        let slot = |entity: Option<Entity>| self.tree.slot(entity?);
        let Some((origin, target)) = has_effects.then(|| slot(event.part).zip(slot(event.entity))).flatten() else {
            return;
        };
        // Listeners also hear the mouse cross what is around the element that it is over.
        let is_crossing = event.kind == UiEventKind::Entered && !self.interaction.is_hovered(origin);
        if let Some(cue) = cue_of(event).filter(|_| !is_crossing && !self.tree.is_disabled(origin)) {
            let uses_theme = self.tree.is_control(origin) || matches!(cue, "drag" | "drop" | "change");
            self.cue_sound(self.tree.shadow_host(target), cue, uses_theme);
        }
        let is_games = audience.handlers || audience.listeners || !self.tree.is_in_shadow(origin);
        if is_games && !is_crossing && !event.kind.is_raw_input() && !self.tree.is_disabled(target) {
            self.run_statements(target, event);
        }
    }

    /// Says which item of a repeat an event came from, and whose turn it is.
    pub fn add_item_and_player(&self, event: &mut UiEvent) {
        if event.player == 0 {
            event.player = self.interaction.player();
        }
        let item =
            |entity: Option<Entity>| self.bindings.item(self.bindings.scope_of(&self.tree, self.tree.slot(entity?)?)?);
        if self.bindings.graph.rows.is_empty() {
            return;
        }
        if let Some((index, item)) = item(if event.kind == UiEventKind::RowShown { event.source } else { event.entity })
        {
            event.row = Some(index as u32);
            event.item = Some(Arc::new(item));
        }
        if let Some((index, _)) = item(event.source).filter(|_| event.kind == UiEventKind::Dropped) {
            event.source_row = Some(index as u32);
        }
    }

    /// Plays the sounds of what has been shown or hidden.
    pub(super) fn sound_switches(&mut self) {
        for (entity, is_shown, uses_theme) in self.tree.take_switched() {
            if let Some(slot) = self.tree.slot(entity) {
                self.cue_sound(slot, if is_shown { "open" } else { "close" }, uses_theme);
            }
        }
    }

    fn cue_sound(&mut self, slot: Slot, cue: &str, uses_theme: bool) {
        let Self { sounds, tree, styles, bindings, clock, .. } = self;
        sounds.cue(
            slot,
            cue,
            uses_theme,
            &SoundContext { tree, styles, volumes: &bindings.model.data["$volumes"], clock: *clock },
        );
    }
}
