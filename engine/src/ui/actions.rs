//! The game's actions, and its local players.

use hudlight_core::UiError;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{InputDevice, MAX_PLAYERS};
use hudlight_core::spelling::did_you_mean;
use legion::Entity;
use smol_str::SmolStr;

use super::Ui;
use crate::input::{ActionState, Control};
use crate::tree::Target;

impl Ui {
    /// Adds an action, or replaces its controls. Those are keys such as `"Space"`, `"KeyE"` or `"Control+S"`, and others such as
    /// `"mouse:left"`, `"wheel:up"`, `"pad:south"`, `"pad:right-trigger"` or `"pad:left-stick-up"`.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.bind_action("jump", &["Space", "pad:south"])?;
    /// ui.input(Input::Pad { pad: 0, event: PadEvent::Button(PadButton::South, true) });
    /// assert!(ui.action("jump").pressed);
    /// assert_eq!(ui.prompt("jump").as_deref(), Some("A"));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn bind_action(&mut self, action: &str, controls: &[&str]) -> Result<(), UiError> {
        controls.iter().try_for_each(|name| name.parse::<Control>().map(drop)).map_err(UiError::Key)?;
        self.change_setting(&["$actions", action], controls.into());
        Ok(())
    }

    /// What the first player is doing with an action. An unknown name is [reported](Self::take_problems).
    pub fn action(&mut self, name: &str) -> ActionState {
        self.action_of(0, name)
    }

    /// Like [`action`](Self::action), for any local player.
    pub fn action_of(&mut self, player: u8, name: &str) -> ActionState {
        self.report_unknown_action(name);
        let is_tilted = self.document.interaction.actions.held.iter().any(|held| held.taker.is_none());
        let is_navigating = is_tilted && self.as_player(player, |ui| ui.document.is_navigating()) == Some(true);
        self.document.interaction.actions.state(name, player, is_navigating)
    }

    /// Has an action read as at rest for `player` until it is next pressed, so that nothing else acts on it. Returns whether it was not.
    pub fn consume_action(&mut self, player: u8, name: &str) -> bool {
        self.report_unknown_action(name);
        self.document.interaction.actions.consume(name, player)
    }

    /// Runs `handler` when a player begins an action, unless the UI takes the input. To have it before the UI does, and perhaps consume
    /// it, add a [global listener](Self::add_global_listener) for [`ActionPressed`](UiEventKind::ActionPressed).
    pub fn on_action(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.on(name, UiEventKind::ActionPressed, handler);
    }

    pub(super) fn report_unknown_action(&mut self, name: &str) {
        let actions = &self.document.interaction.actions;
        if actions.controls(name).is_none() {
            self.document
                .problems
                .warn(None, format!("there is no action {name:?}{}", did_you_mean(name, actions.names())));
        }
    }

    /// What a player last pressed something on.
    pub fn last_device(&self) -> InputDevice {
        self.document.interaction.actions.last_device
    }

    /// What to tell the player to press for an action, such as `E` or `RT`. `None` if it has no control on the
    /// [last device](Self::last_device).
    pub fn prompt(&self, action: &str) -> Option<String> {
        self.document.prompt(action, self.last_device())
    }

    /// Waits for the next key or button, and binds it to `action` in place of the first that this has on that device. That input does
    /// nothing else, and Escape changes nothing. [`InputCaptured`](UiEventKind::InputCaptured) tells of it. With an empty
    /// name, it only tells. With `None`, it stops waiting.
    pub fn rebind(&mut self, action: Option<&str>) {
        self.change_setting(&["$rebinding"], action.into());
    }

    /// Sets how many people play on this screen, from 1 to 8. Each has a focus and a ring of their own. The keyboard and the mouse are
    /// the first's, and each pad goes to the first player who has none.
    pub fn set_player_count(&mut self, count: u8) {
        self.change_setting(&["$players"], count.clamp(1, MAX_PLAYERS as u8).into());
    }

    /// Gives a pad to a player, until it is disconnected.
    pub fn assign_pad(&mut self, pad: u32, player: u8) {
        self.document.interaction.actions.assign(pad, Some(player));
    }

    /// Like [`focused`](Self::focused), for any local player.
    pub fn focused_by(&mut self, player: u8) -> Option<Entity> {
        self.as_player(player, Self::focused)?
    }

    /// Like [`focus`](Self::focus), for any local player.
    pub fn focus_for<'a>(&mut self, player: u8, target: impl Into<Target<'a>>) -> bool {
        self.as_player(player, |ui| ui.focus(target)) == Some(true)
    }

    /// `None` if there is no such player.
    fn as_player<R>(&mut self, player: u8, act: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.document.lay_out();
        let before = self.document.interaction.switch_player(player);
        let result = (self.document.interaction.player() == player).then(|| act(self));
        self.document.interaction.switch_player(before);
        result
    }
}
