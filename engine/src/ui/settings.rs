//! How the UI looks, moves and sounds for this player: themes, styles, reduced motion and volumes. The settings are in the data, so
//! they outlast scenes.

use hudlight_core::UiError;
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::Ui;
use crate::sounds::Sound;
use crate::style::{StyleSheet, Styles};

impl Ui {
    /// The name of the theme in use.
    pub fn theme(&self) -> &str {
        self.document.styles.theme()
    }

    /// The names of the scene's themes, and then of the built-in ones.
    pub fn themes(&self) -> Vec<&str> {
        self.document.styles.sheet().theme_names()
    }

    /// Switches the theme.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.set_theme("high-contrast")?;
    /// assert_eq!(ui.variable("--accent"), Some("#ffff00".into()));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn set_theme(&mut self, name: &str) -> Result<(), UiError> {
        self.document.styles.with_theme(name)?;
        self.change_setting(&["$theme"], name.into());
        Ok(())
    }

    /// The value of a variable such as `--accent` in the theme in use.
    pub fn variable(&self, name: &str) -> Option<Value> {
        self.document.styles.variable(name)
    }

    /// Adds a theme, or replaces the one with its name. `variables` is an object, as in a scene's `uiThemes`.
    pub fn add_theme(&mut self, name: &str, variables: Value) -> Result<(), UiError> {
        let (variables, mut sheet) = (object(name, variables)?, self.document.styles.sheet().clone());
        if self.theme() == "default" && sheet.themes.is_empty() {
            self.document.set_setting(&["$theme"], name);
        }
        self.header.ui_themes.insert(name, variables.clone());
        sheet.themes.insert(name, variables);
        self.use_style_sheet(sheet);
        Ok(())
    }

    /// Adds the style of a class, or replaces the one with its name. `fields` is an object, as in a scene's `uiStyles`.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.add_style("card", serde_json::json!({"kind": "panel", "w": 200, "bg": "var(--accent)"}))?;
    /// ui.spawn(Element::new("Card", UINode::styled("card")));
    /// assert_eq!(ui.node("Card").unwrap().w, 200.0);
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn add_style(&mut self, class: &str, fields: Value) -> Result<(), UiError> {
        let (fields, mut sheet) = (object(class, fields)?, self.document.styles.sheet().clone());
        self.header.ui_styles.insert(class, fields.clone());
        sheet.styles.insert(class, fields);
        self.use_style_sheet(sheet);
        Ok(())
    }

    /// The theme that was chosen stays, if the sheet has it.
    pub(super) fn use_style_sheet(&mut self, sheet: StyleSheet) {
        let (styles, chosen) = (Styles::new(sheet, ""), self.document.setting("$theme").as_str().unwrap_or_default());
        let styles = styles.with_theme(chosen).unwrap_or(styles);
        self.document.set_setting(&["$theme"], styles.theme());
        self.document.set_styles(styles);
        self.document.sync_widgets();
    }

    /// Whether the player wants less motion.
    pub fn reduces_motion(&self) -> bool {
        self.document.tree.reduces_motion()
    }

    /// While it is on, tweens, transitions, entrances, exits and glides move and resize nothing gradually. Fades stay, and so do clips.
    pub fn set_reduced_motion(&mut self, is_on: bool) {
        self.change_setting(&["$reducedMotion"], is_on.into());
    }

    /// Sets a volume from 0 to 1: `master`, or that of a [bus](crate::scene::SoundFile::bus) such as `effects`.
    pub fn set_volume(&mut self, bus: &str, volume: f32) {
        self.change_setting(&["$volumes", bus], hudlight_core::component::Field::to_json(&volume.clamp(0.0, 1.0)));
    }

    /// Asks for a sound, as an element would. A `volume` of 1 is its usual one.
    pub fn play_sound(&mut self, id: impl Into<SmolStr>, volume: f32) {
        let (document, id) = (&mut self.document, id.into());
        if let Some(fault) = document.sounds.unknown(&id) {
            document.problems.warn(None, fault);
        }
        document.sounds.play(id, volume, None, &document.bindings.model.data["$volumes"]);
    }

    /// The sounds that have been asked for since the last call, for the game's mixer to play. Only the latest 64 are kept.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.document.sync_widgets();
        self.document.sounds.take()
    }

    /// Whether the loaded scene has any sound files, and so may need a device to play them on.
    pub fn has_sounds(&self) -> bool {
        !self.document.sounds.files.is_empty()
    }

    pub(super) fn change_setting(&mut self, path: &[&str], value: Value) {
        self.document.set_setting(path, &value);
        self.document.sync_widgets();
    }
}

fn object(name: &str, value: Value) -> Result<Map<String, Value>, UiError> {
    serde_json::from_value(value).map_err(|_| UiError::Theme(format!("{name:?} must be given an object")))
}
