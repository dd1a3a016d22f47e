//! The game's actions, the controls that are held, and which player each pad belongs to.

use std::time::Duration;

use hudlight_core::input::InputDevice;
use serde_json::Value;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Control;

/// What a player is doing with one of the game's actions. What the UI took or a listener consumed does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ActionState {
    /// Whether it is held down.
    pub held: bool,
    /// Whether it went down since the last frame.
    pub pressed: bool,
    /// Whether it was let go since the last frame.
    pub released: bool,
    /// How far it is pushed, from 0 to 1. Only a stick or a trigger has values between.
    pub value: f32,
}

/// Who had a control when it went down, and so has it until it is let go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Taker {
    Ui,
    Game,
    /// It was captured or consumed.
    Nobody,
}

/// A control on one device. That is a pad by its number, or with `None` the keyboard and the mouse.
pub(crate) type Source = (Option<u32>, Control);

pub(crate) struct Held {
    pub source: Source,
    pub player: u8,
    pub value: f32,
    /// `None` for a stick or a trigger that is not pushed far enough to be down.
    pub taker: Option<Taker>,
    pub actions: SmallVec<[SmolStr; 1]>,
    /// When it next moves focus, if it is a direction that the UI has.
    pub repeat: Option<Duration>,
}

/// An action that went down or was let go.
struct Edge {
    action: SmolStr,
    player: u8,
    is_down: bool,
    is_seen: bool,
}

#[derive(Default)]
pub(crate) struct Actions {
    bound: Vec<(SmolStr, SmallVec<[Control; 2]>)>,
    pub held: Vec<Held>,
    edges: Vec<Edge>,
    /// While the next input is awaited, the action that it is for. That is empty if it is for none.
    pub rebinding: Option<SmolStr>,
    pub last_device: InputDevice,
    /// The pads that have been used, each with its player.
    pads: Vec<(u32, u8)>,
}

impl Actions {
    /// Takes each action's controls from an object of their names.
    pub fn read(&mut self, all: &Value, mut report: impl FnMut(String)) {
        self.bound.clear();
        for (action, names) in all.as_object().into_iter().flatten() {
            let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
            let parse =
                |name: &Value| name.as_str().ok_or_else(|| format!("{name} is not the name of a control"))?.parse();
            let mut report = |fault: String| report(format!("the action {action:?}: {fault}"));
            self.bound
                .push((action.into(), names.iter().filter_map(|name| parse(name).map_err(&mut report).ok()).collect()));
        }
    }

    /// Whether keys and the mouse can do more than work the UI.
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.bound.is_empty() || self.rebinding.is_some() || !self.held.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().map(|(name, _)| name.as_str())
    }

    pub fn controls(&self, action: &str) -> Option<&[Control]> {
        self.bound.iter().find(|(name, _)| name == action).map(|(_, controls)| &controls[..])
    }

    /// The first of an action's controls that is on `device`.
    pub fn control_for(&self, action: &str, device: InputDevice) -> Option<&Control> {
        self.controls(action)?.iter().find(|control| control.device() == device)
    }

    pub fn worked_by(&self, pressed: &Control) -> SmallVec<[SmolStr; 1]> {
        let worked =
            self.bound.iter().filter(|(_, controls)| controls.iter().any(|control| control.is_worked_by(pressed)));
        worked.map(|(name, _)| name.clone()).collect()
    }

    pub fn find(&mut self, source: &Source) -> Option<&mut Held> {
        self.held.iter_mut().find(|held| held.source == *source)
    }

    pub fn remove(&mut self, source: &Source) -> Option<Held> {
        Some(self.held.remove(self.held.iter().position(|held| held.source == *source)?))
    }

    fn holding<'a>(&'a self, action: &'a str, player: u8) -> impl Iterator<Item = &'a Held> {
        self.held.iter().filter(move |held| held.player == player && held.actions.iter().any(|own| own == action))
    }

    pub fn is_held(&self, action: &str, player: u8) -> bool {
        self.holding(action, player).any(|held| held.taker == Some(Taker::Game))
    }

    /// With `is_navigating`, a slight push of what moves focus is not the game's either.
    pub fn state(&self, action: &str, player: u8, is_navigating: bool) -> ActionState {
        /// A worn stick does not come back to its centre.
        const DEAD_ZONE: f32 = 0.15;
        let is_games = |held: &&Held| match held.taker {
            Some(taker) => taker == Taker::Game,
            None => !is_navigating || held.source.1.navigation().is_none(),
        };
        let value = self.holding(action, player).filter(is_games).map(|held| held.value).fold(DEAD_ZONE, f32::max);
        let has_edge =
            |is_down| self.edges.iter().any(|it| it.action == action && (it.player, it.is_down) == (player, is_down));
        ActionState {
            held: self.is_held(action, player),
            pressed: has_edge(true),
            released: has_edge(false),
            value: (value - DEAD_ZONE) / (1.0 - DEAD_ZONE),
        }
    }

    pub fn note_edge(&mut self, action: &SmolStr, player: u8, is_down: bool) {
        self.edges.retain(|old| (&old.action, old.player, old.is_down) != (action, player, is_down));
        self.edges.push(Edge { action: action.clone(), player, is_down, is_seen: false });
    }

    /// Has an action read as at rest until its controls are next pressed. Returns whether it was not.
    pub fn consume(&mut self, action: &str, player: u8) -> bool {
        let was_active = self.state(action, player, false) != ActionState::default();
        self.edges.retain(|edge| edge.action != action || edge.player != player);
        for held in self.held.iter_mut().filter(|held| held.player == player) {
            held.actions.retain(|own| own != action);
        }
        was_active
    }

    /// Forgets the presses and releases that an earlier frame saw.
    pub fn begin_frame(&mut self) {
        self.edges.retain_mut(|edge| !std::mem::replace(&mut edge.is_seen, true));
    }

    pub fn end_frame(&mut self) {
        self.edges.clear();
    }

    pub fn next_repeat(&self) -> Option<Duration> {
        self.held.iter().filter_map(|held| held.repeat).min()
    }

    /// The player of a pad. A new one goes to the first player who has none. Pads beyond the `count` of players are the first's.
    pub fn player_of(&mut self, pad: u32, count: u8) -> u8 {
        let known = self.pads.iter().find(|(own, _)| *own == pad).map(|(_, player)| *player);
        let player = known.unwrap_or_else(|| {
            let free = (0..u8::MAX).find(|player| self.pads.iter().all(|(_, taken)| taken != player));
            self.pads.extend(free.map(|player| (pad, player)));
            free.unwrap_or(0)
        });
        if player < count { player } else { 0 }
    }

    /// Gives a pad to a player, or with `None` forgets it.
    pub fn assign(&mut self, pad: u32, player: Option<u8>) {
        self.pads.retain(|(own, _)| *own != pad);
        self.pads.extend(player.map(|player| (pad, player)));
    }
}
