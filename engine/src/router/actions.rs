//! Takes a key or a button first to whoever is rebinding, then to the listeners of its actions, to the UI, and last to the game.

use std::time::Duration;

use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Input, InputDevice, KeyState, Navigation, PadAxis, PadEvent, Phase, PointerId};
use smol_str::SmolStr;

use super::Router;
use crate::events::Audience;
use crate::input::{Control, Held, Source, Taker};
use crate::layout::Needed;

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(120);

/// A stick lets go later than it takes hold, so that a trembling thumb makes one press.
const PRESSED: f32 = 0.6;
const RELEASED: f32 = 0.35;

/// The control that an input from the keyboard or the mouse works, and what that did.
fn control_of(input: &Input) -> Option<(Control, KeyState)> {
    let state = |is_down| if is_down { KeyState::Down } else { KeyState::Up };
    Some(match *input {
        Input::Key(ref key) => (Control::Key(key.code.clone(), key.modifiers), key.state),
        Input::Pointer { id: PointerId::Mouse, phase: phase @ (Phase::Down | Phase::Up | Phase::Cancel), .. } => {
            (Control::Mouse(0), state(phase == Phase::Down))
        }
        Input::MouseButton { button: button @ 1..=4, is_down } => (Control::Mouse(button), state(is_down)),
        Input::Wheel(by) if by.y != 0.0 => (Control::Wheel { is_up: by.y < 0.0 }, KeyState::Down),
        _ => return None,
    })
}

impl Router<'_> {
    /// For any input but a pad's, in a game that has actions.
    pub(super) fn route_with_actions(&mut self, input: Input) -> bool {
        let Some((control, state)) = control_of(&input) else {
            // A key that was captured or consumed types nothing.
            let mut held = self.document().interaction.actions.held.iter();
            let is_swallowed = matches!(input, Input::Text(_))
                && held.any(|held| held.taker == Some(Taker::Nobody) && matches!(held.source.1, Control::Key(..)));
            return is_swallowed || self.route_to_ui(input, true);
        };
        let source = (None, control.without_modifiers());
        match (state, self.document().interaction.actions.find(&source).and_then(|held| held.taker)) {
            (KeyState::Down, _) => {
                self.release(&source);
                let taker =
                    self.press(source.clone(), &control, 1.0, |router, navigates| router.route_to_ui(input, navigates));
                if matches!(control, Control::Wheel { .. }) {
                    self.release(&source);
                }
                taker != Taker::Game
            }
            (KeyState::Repeat, Some(Taker::Nobody)) => true,
            (KeyState::Repeat, taker) => self.route_to_ui(input, taker != Some(Taker::Game)),
            (KeyState::Up, taker) => {
                self.release(&source);
                self.route_to_ui(input, taker != Some(Taker::Game))
            }
        }
    }

    pub(super) fn pad(&mut self, pad: u32, event: PadEvent) -> bool {
        let interaction = &mut self.document().interaction;
        let player = interaction.actions.player_of(pad, interaction.player_count());
        self.as_player(player, |router| match event {
            PadEvent::Button(button, is_down) => router.push((Some(pad), Control::Button(button)), f32::from(is_down)),
            PadEvent::Axis(axis, value) => {
                let is_taken = router.offer_stick(pad, axis, value);
                let controls = Control::of_axis(axis, if is_taken { 0.0 } else { value });
                controls
                    .fold(is_taken, |is_taken, (control, value)| router.push((Some(pad), control), value) | is_taken)
            }
            _ => {
                for axis in [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY] {
                    router.offer_stick(pad, axis, 0.0);
                }
                router.document().interaction.sticks.remove(&pad);
                router.release_all(|device| device == Some(pad));
                router.document().input_pass().end_press(None);
                router.document().interaction.actions.assign(pad, None);
                false
            }
        })
    }

    /// Tells the focused widget and its listeners where a stick is now. Returns whether one of them took it.
    fn offer_stick(&mut self, pad: u32, axis: PadAxis, value: f32) -> bool {
        let (stick, direction) = match axis {
            PadAxis::LeftX => (0, 0),
            PadAxis::LeftY => (0, 1),
            PadAxis::RightX => (1, 0),
            PadAxis::RightY => (1, 1),
            PadAxis::LeftTrigger | PadAxis::RightTrigger => return false,
        };
        let document = self.document();
        let tilt = &mut document.interaction.sticks.entry(pad).or_default()[stick];
        tilt[direction] = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let tilt = *tilt;
        let is_wanted =
            document.interaction.focused().is_some_and(|slot| document.tree.has(slot, ComponentMask::WIDGET))
                || document.events.subscriptions.has_had(UiEventKind::StickMoved.into());
        let is_taken = is_wanted
            && self.document().interaction.actions.rebinding.is_none()
            && self.dispatch_to_focus(UiEventKind::StickMoved, |event| {
                event.delta = tilt;
                event.button = stick as u8;
            });
        if is_taken && tilt.length() >= PRESSED {
            self.document().note_device(InputDevice::Gamepad);
        }
        is_taken
    }

    fn as_player<R>(&mut self, player: u8, act: impl FnOnce(&mut Self) -> R) -> R {
        // Events are told as those of the player whose turn it is.
        self.document().sync_widgets();
        let before = self.document().interaction.switch_player(player);
        let result = act(self);
        self.document().sync_widgets();
        self.document().interaction.switch_player(before);
        result
    }

    /// For a pad's control that is now pushed this far. Returns whether the UI has it.
    fn push(&mut self, source: Source, value: f32) -> bool {
        let navigation = source.1.navigation();
        let actions = &mut self.document().interaction.actions;
        match actions.find(&source).filter(|held| held.taker.is_some()) {
            Some(held) if value > RELEASED => {
                held.value = value;
                held.taker != Some(Taker::Game)
            }
            None if value >= PRESSED => {
                actions.remove(&source);
                self.document().note_device(InputDevice::Gamepad);
                self.press_on_pad(source, value) != Taker::Game
            }
            _ => {
                let taker = self.release(&source);
                if taker == Some(Taker::Ui) && navigation == Some(Navigation::Press) {
                    self.navigate(Navigation::Release);
                }
                if value > 0.0 {
                    self.hold(source.clone(), &source.1, value, None);
                }
                taker.is_some_and(|taker| taker != Taker::Game)
            }
        }
    }

    fn press_on_pad(&mut self, source: Source, value: f32) -> Taker {
        let navigation = source.1.navigation();
        let is_direction = navigation.is_some_and(|navigation| navigation.direction().is_some());
        // A stick that is pushed at a slant goes the way that it went first.
        let mut held = self.document().interaction.actions.held.iter();
        let waits = is_direction && held.any(|held| held.source.0 == source.0 && held.repeat.is_some());
        let taker = self.press(source.clone(), &source.1, value, |router, navigates| {
            navigation.is_some_and(|it| waits || ((navigates || it == Navigation::Back) && router.navigate(it)))
        });
        let document = self.document();
        if let Some(held) =
            document.interaction.actions.find(&source).filter(|_| taker == Taker::Ui && is_direction && !waits)
        {
            held.repeat = Some(document.clock + FIRST_REPEAT);
        }
        taker
    }

    /// Moves focus again for the directions that have been held long enough.
    pub fn repeat_directions(&mut self) {
        loop {
            let document = self.document();
            let is_due = |held: &&mut Held| held.repeat.is_some_and(|due| due <= document.clock);
            let Some(held) = document.interaction.actions.held.iter_mut().find(is_due) else { return };
            held.repeat = Some(document.clock + REPEAT);
            let (player, navigation) = (held.player, held.source.1.navigation());
            self.as_player(player, |router| navigation.map(|navigation| router.navigate(navigation)));
        }
    }

    /// For a control that has gone down. `to_ui` is told whether it may move focus or work what has that.
    fn press(
        &mut self,
        source: Source,
        control: &Control,
        value: f32,
        to_ui: impl FnOnce(&mut Self, bool) -> bool,
    ) -> Taker {
        let document = self.document();
        let (actions, player) = (document.interaction.actions.worked_by(control), document.interaction.player());
        let is_typing = matches!(control, Control::Key(..))
            && document.interaction.editing().is_some_and(|slot| document.tree.has(slot, ComponentMask::TAKES_TEXT));
        let taker = if document.interaction.actions.rebinding.is_some() {
            document.finish_rebinding(&source.1);
            Taker::Nobody
        } else if !is_typing && actions.iter().any(|action| self.offer_action(action)) {
            Taker::Nobody
        } else {
            let navigates = actions.is_empty() || self.document().is_navigating();
            if to_ui(self, navigates) { Taker::Ui } else { Taker::Game }
        };
        for action in actions.iter().filter(|_| taker == Taker::Game) {
            if !self.document().interaction.actions.is_held(action, player) {
                self.announce_action(UiEventKind::ActionPressed, action, player);
            }
        }
        self.hold(source, control, value, Some(taker));
        taker
    }

    fn hold(&mut self, source: Source, control: &Control, value: f32, taker: Option<Taker>) {
        let interaction = &mut self.document().interaction;
        let (actions, player) = (interaction.actions.worked_by(control), interaction.player());
        if source.0.is_some() || !actions.is_empty() || taker == Some(Taker::Nobody) {
            interaction.actions.held.push(Held { source, player, value, taker, actions, repeat: None });
        }
    }

    /// Returns whether a listener consumed the action, or it clicked a control.
    fn offer_action(&mut self, action: &SmolStr) -> bool {
        let mut event = UiEvent::new(UiEventKind::ActionPressed);
        event.name = action.clone();
        if self.dispatch_to_listeners(&event, None) {
            return true;
        }
        let document = self.document();
        if !document.tree.with().any(|(_, it): (_, &hudlight_core::model::UINavigation)| it.action == *action) {
            return false;
        }
        document.lay_out_with(Needed::Controls);
        let query = document.hit_query();
        query
            .marked_control(&query.scope(), |navigation| navigation.action == *action)
            .is_some_and(|slot| self.activate(slot))
    }

    fn announce_action(&mut self, kind: UiEventKind, action: &SmolStr, player: u8) {
        let (document, is_down, mut event) = (self.document(), kind == UiEventKind::ActionPressed, UiEvent::new(kind));
        event.name = action.clone();
        event.player = player;
        document.interaction.actions.note_edge(action, player, is_down);
        document.events.inbox.push_back((event, Audience { listeners: !is_down, handlers: true, is_control: false }));
    }

    /// Returns who had the control, if it was down.
    fn release(&mut self, source: &Source) -> Option<Taker> {
        let document = self.document();
        let Held { player, taker, actions, repeat, .. } = document.interaction.actions.remove(source)?;
        // A stick that is rolled round goes on in its new direction.
        let is_waiting = |held: &&mut Held| {
            let is_direction = held.source.1.navigation().and_then(Navigation::direction).is_some();
            repeat.is_some() && held.source.0 == source.0 && held.taker == Some(Taker::Ui) && is_direction
        };
        if let Some(next) = document.interaction.actions.held.iter_mut().find(is_waiting) {
            next.repeat = Some(document.clock + REPEAT);
        }
        for action in actions.iter().filter(|_| taker == Some(Taker::Game)) {
            if !self.document().interaction.actions.is_held(action, player) {
                self.announce_action(UiEventKind::ActionReleased, action, player);
            }
        }
        taker
    }

    /// Lets go of all that is held on the devices that pass `test`.
    pub(super) fn release_all(&mut self, test: impl Fn(Option<u32>) -> bool) {
        while let Some(held) = self.document().interaction.actions.held.iter().find(|held| test(held.source.0)) {
            let source = held.source.clone();
            self.release(&source);
        }
    }
}
