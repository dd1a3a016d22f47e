//! The player's settings, which are kept in the data under names that start with `$`, so that a scene can bind to them.

use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::InputDevice;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Document;
use crate::data::Key;
use crate::events::Audience;
use crate::input::{Control, MAX_PLAYERS};
use crate::style::Styles;
use crate::tree::Slot;

/// The data of a new UI.
pub(super) fn defaults() -> Value {
    json!({
        "$theme": "default", "$reducedMotion": false, "$volumes": {"master": 1, "effects": 1}, "$players": 1, "$actions": {},
        "$rebinding": null, "$device": "keyboard", "$controls": {}, "$prompts": {},
    })
}

impl Document {
    pub fn setting(&self, name: &str) -> &Value {
        &self.bindings.model.data[name]
    }

    /// Writes a setting, or a part of one. It takes effect in the next data pass.
    pub fn set_setting(&mut self, path: &[&str], value: &(impl Serialize + ?Sized)) {
        let keys: crate::data::Path = path.iter().map(|key| Key::new(*key)).collect();
        if let Err(fault) = self.bindings.set(&keys, value) {
            self.problems.error(None, format!("{} cannot be set: {fault}", path.join(".")));
        }
    }

    /// Acts on the settings as the data has them now, and writes those that follow from them.
    pub(super) fn apply_settings(&mut self) {
        if self.setting("$theme") != self.styles.theme() {
            match self.styles.with_theme(self.setting("$theme").as_str().unwrap_or("default")) {
                Ok(styles) => self.set_styles(styles),
                Err(fault) => self.problems.error(None, fault.to_string()),
            }
            self.set_setting(&["$theme"], &self.styles.theme().to_owned());
        }
        self.tree.set_reduces_motion(self.setting("$reducedMotion") == true);

        let players = self.setting("$players").as_u64().unwrap_or(1).clamp(1, MAX_PLAYERS as u64) as u8;
        self.input_pass().set_player_count(players);
        let (data, actions) = (&self.bindings.model.data, &mut self.interaction.actions);
        actions.read(&data["$actions"], |fault| self.problems.error(None, fault));
        actions.rebinding = data["$rebinding"].as_str().map(Into::into);
        self.update_prompts();
    }

    fn update_prompts(&mut self) {
        let device = self.interaction.actions.last_device;
        let (mut controls, mut prompts) = (Map::new(), Map::new());
        for action in self.interaction.actions.names() {
            let control = self.interaction.actions.control_for(action, device);
            controls.insert(action.to_string(), control.map(|control| control.to_string()).unwrap_or_default().into());
            prompts.insert(action.to_string(), self.prompt(action, device).unwrap_or_default().into());
        }
        self.set_setting(&["$device"], &device);
        self.set_setting(&["$controls"], &controls);
        self.set_setting(&["$prompts"], &prompts);
    }

    #[inline]
    pub fn note_device(&mut self, device: InputDevice) {
        self.bindings.are_settings_stale |=
            std::mem::replace(&mut self.interaction.actions.last_device, device) != device;
    }

    /// Whether the player whose turn it is is in a menu, and not playing. Controls that are bound to actions move focus only then.
    pub fn is_navigating(&mut self) -> bool {
        self.lay_out();
        self.interaction.is_focused_for_keys()
            || self.interaction.editing().is_some()
            || self.input_query().takes_every_press()
    }

    /// Puts `control` in place of the first that the action which is being rebound has on its device. Escape changes nothing.
    pub fn finish_rebinding(&mut self, control: &Control) {
        let Some(action) = self.interaction.actions.rebinding.take() else { return };
        let mut event = UiEvent::new(UiEventKind::InputCaptured);
        if !matches!(control, Control::Key(code, _) if code == "Escape") {
            event.value = Some(control.to_string().into());
            if !action.is_empty() {
                let mut controls = self.interaction.actions.controls(&action).unwrap_or_default().to_vec();
                match controls.iter_mut().find(|old| old.device() == control.device()) {
                    Some(old) => old.clone_from(control),
                    None => controls.push(control.clone()),
                }
                self.set_setting(&["$actions", &action], &controls.iter().map(Control::to_string).collect::<Vec<_>>());
            }
        }
        self.set_setting(&["$rebinding"], &Value::Null);
        event.name = action;
        self.events.inbox.push_back((event, Audience { listeners: true, handlers: true, is_control: false }));
    }

    /// What to tell a player on `device` to press. A theme may have another name for the control.
    pub fn prompt(&self, action: &str, device: InputDevice) -> Option<String> {
        let control: &Control = self.interaction.actions.control_for(action, device)?;
        let themed = self.styles.variable(&format!("--prompt-{control}"));
        Some(themed.as_ref().and_then(Value::as_str).map_or_else(|| control.label(), Into::into))
    }

    /// For a new scene, whose `starting` data replaces that of the `last`. What the game or the player has changed stays.
    pub fn start_data(&mut self, starting: &Map<String, Value>, last: &Map<String, Value>, stored: &[String]) {
        self.bindings.stored.record(&self.bindings.model.data);
        let (Value::Object(mut data), defaults) = (self.bindings.model.data.take(), defaults()) else { return };
        let with_defaults = |own: &Map<String, Value>| {
            let mut all = defaults.as_object().cloned().unwrap_or_default();
            all.extend(own.clone());
            all
        };
        let starting = with_defaults(starting);
        replace_untouched(&mut data, &starting, &with_defaults(last));
        // Nothing is left that depends on the data.
        self.bindings.model.data = data.into();
        self.bindings.revision += 1;
        self.bindings.are_settings_stale = true;
        self.bindings.stored.list(stored, &starting.into(), |fault| self.problems.error(None, fault));
        self.restore_data();
    }

    /// Gives each stored path what was kept of it.
    pub fn restore_data(&mut self) {
        for (path, value) in self.bindings.stored.values() {
            if let Err(fault) = self.bindings.set(&path, &value) {
                let path = crate::data::describe(&path);
                self.problems.warn(None, format!("what was stored of {path} no longer fits the data: {fault}"));
            }
        }
    }

    /// Replaces the theme or the styles, and has all that may depend on them worked out again.
    pub fn set_styles(&mut self, styles: Styles) {
        let themes = &styles.sheet().themes;
        let names_sound = |variables: &Map<String, Value>| variables.keys().any(|name| name.starts_with("--sound-"));
        self.sounds.is_themed = themes.names().filter_map(|name| themes.get(name)).any(names_sound);
        self.styles = styles;
        self.bindings.are_settings_stale = true;
        self.layout.repaint_focus_rings();
        for slot in self.tree.links().subtree(Slot::ROOT).skip(1).collect::<Vec<_>>() {
            self.tree.invalidate_style(slot);
            if self.tree.has(slot, ComponentMask::WIDGET | ComponentMask::RICH_TEXT | ComponentMask::LOCALIZED) {
                self.tree.mark_widget_dirty(slot, Change::WIDGET | Change::STRUCTURE);
            }
        }
    }
}

fn replace_untouched(data: &mut Map<String, Value>, new: &Map<String, Value>, old: &Map<String, Value>) {
    data.retain(|key, value| old.get(key) != Some(value));
    for (key, value) in new {
        match (data.get_mut(key), value) {
            // A player who has rebound one action still gets the scene's others.
            (Some(Value::Object(own)), Value::Object(new)) if key.starts_with('$') => {
                replace_untouched(own, new, old.get(key).and_then(Value::as_object).unwrap_or(&Map::new()));
            }
            (Some(_), _) => {}
            (None, _) => drop(data.insert(key.clone(), value.clone())),
        }
    }
}
