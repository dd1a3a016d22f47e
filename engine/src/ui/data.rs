//! The game's data, which bindings and repeats follow.

use std::sync::Arc;

use hudlight_core::UiError;
use hudlight_core::event::Item;
use legion::Entity;
use serde::Serialize;
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::Ui;
use crate::data::{parse_path, value_at};

impl Ui {
    /// Puts `value` at a path in the data, such as `party.2.hp`, and updates the elements that are bound to what has changed.
    ///
    /// At the empty path, it sets each field of a struct or a map, and leaves the other keys. What is as it was costs only a
    /// comparison, so a game can hand over its whole state on every frame.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// #[derive(serde::Serialize)]
    /// struct Hero {
    ///     gold: u32,
    /// }
    ///
    /// ui.spawn(Element::new("Gold", UINode::label("")).with(UIBind::new("text", "`${hero.gold} gold`")));
    /// ui.set_data("hero", &Hero { gold: 12 })?;
    /// assert_eq!(ui.text("Gold"), Some("12 gold"));
    /// ui.set_data("hero.gold", &15)?;
    /// assert_eq!(ui.text("Gold"), Some("15 gold"));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn set_data(&mut self, path: &str, value: &(impl Serialize + ?Sized)) -> Result<(), UiError> {
        let outcome = parse_path(path).and_then(|keys| self.document.bindings.set(&keys, value));
        self.document.sync_widgets();
        outcome.map(drop).map_err(|cause| UiError::Data(format!("the data at {path:.200?} cannot be set: {cause}")))
    }

    /// What is at a path in the data. The empty path gives all of it.
    pub fn data(&self, path: &str) -> Option<&Value> {
        value_at(&self.document.bindings.model.data, &parse_path(path).ok()?)
    }

    /// A number that rises whenever the data changes.
    pub fn data_revision(&self) -> u64 {
        self.document.bindings.revision
    }

    /// The paths that the player has changed since the last call, through bound widgets or a [`UIOn`](crate::UIOn), with their
    /// values. A game that hands over its own state applies these to that first.
    pub fn take_data_changes(&mut self) -> Vec<(String, Value)> {
        self.document.sync_widgets();
        self.document.bindings.take_player_changes()
    }

    /// The key, the path and the value of the item whose row `entity` is in, or is.
    pub fn item(&self, entity: Entity) -> Option<(Item, &Value)> {
        let (tree, bindings) = (&self.document.tree, &self.document.bindings);
        let row = bindings.scope_of(tree, tree.slot(entity)?)?;
        Some((bindings.item(row)?.1, bindings.item_value(row)?))
    }

    /// Lets expressions call `function` by `name`. A binding calls it again only when what it is given changes. It outlasts scenes.
    pub fn set_function(
        &mut self,
        name: impl Into<SmolStr>,
        function: impl Fn(&[Value]) -> Result<Value, String> + Send + Sync + 'static,
    ) {
        self.document.bindings.model.functions.insert(name.into(), Arc::new(function));
        self.document.bindings.invalidate_all();
        self.document.sync_widgets();
    }

    /// Says whether each scene's [`uiHost`](crate::Scene::ui_host) stands in for the functions that the game has not given. Tools
    /// turn it on. It is off by default, so that a game never shows sample values for a function that it forgot.
    pub fn use_stand_ins(&mut self, is_on: bool) {
        self.uses_stand_ins = is_on;
        let stand_ins = if is_on { self.library.ui_host.clone() } else { Map::new() };
        if std::mem::replace(&mut self.document.bindings.model.stand_ins, stand_ins)
            != self.document.bindings.model.stand_ins
        {
            self.document.bindings.invalidate_all();
            self.document.sync_widgets();
        }
    }

    /// The values and functions that stand in for the game's now, for a script host to offer too.
    pub fn stand_ins(&self) -> &Map<String, Value> {
        &self.document.bindings.model.stand_ins
    }

    /// Whether what is to be stored has changed since it was last [taken](Self::take_data_to_store).
    pub fn has_data_to_store(&self) -> bool {
        self.document.bindings.stored.has_changed
    }

    /// The text to keep for the next run. It holds the scenes' [stored paths](crate::Scene::ui_stored), and the scripts' `api.storage`.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// let scene = Scene::from_json(r#"{"uiStored": ["$volumes"], "entities": []}"#)?;
    /// let (mut today, mut tomorrow) = (Ui::new(), Ui::new());
    /// today.load(scene.clone());
    /// today.set_volume("master", 0.5);
    /// let text = today.take_data_to_store();
    ///
    /// tomorrow.load(scene);
    /// tomorrow.restore_data(&text)?;
    /// assert_eq!(tomorrow.data("$volumes.master"), Some(&0.5.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_data_to_store(&mut self) -> String {
        self.document.bindings.stored.has_changed = false;
        self.data_to_store()
    }

    /// Like [`take_data_to_store`](Self::take_data_to_store), for a copy that does not count as stored.
    pub fn data_to_store(&mut self) -> String {
        let bindings = &mut self.document.bindings;
        bindings.stored.text(&bindings.model.data)
    }

    /// Takes back what [`take_data_to_store`](Self::take_data_to_store) gave, for this scene and those to come. What the player left
    /// as it was follows the scene's present defaults.
    pub fn restore_data(&mut self, text: &str) -> Result<(), UiError> {
        let outcome = self.document.bindings.stored.read(text);
        outcome.map_err(|cause| UiError::Data(format!("the stored data cannot be read: {cause}")))?;
        self.document.restore_data();
        self.document.sync_widgets();
        Ok(())
    }
}
