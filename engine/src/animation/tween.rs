//! A tween as a game describes it.

use std::time::Duration;

use hudlight_core::model::Ease;
use serde_json::Value;
use smol_str::SmolStr;

/// Moves fields to new values, in steps that run one after another. [`Ui::animate`](crate::Ui::animate) starts one.
///
/// ```
/// # use {hudlight_engine::prelude::*, std::time::Duration};
/// let second = Duration::from_secs(1);
/// let toast = Tween::new(second / 4).to("y", 40).to("bg", "gold").ease(Ease::BACK_OUT);
/// let toast = toast.then(Tween::new(second / 2).to("UIGroup.opacity", 0).delay(second * 2));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tween {
    pub(crate) steps: Vec<Step>,
    pub(crate) stagger: Duration,
    pub(crate) is_for_children: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub goals: Vec<(SmolStr, Value)>,
    pub delay: Duration,
    pub duration: Duration,
    pub ease: Ease,
}

impl Tween {
    /// One step that takes `duration`, with an ease-out and as yet nothing to move.
    pub fn new(duration: Duration) -> Self {
        let step = Step { goals: Vec::new(), delay: Duration::ZERO, duration, ease: Ease::OUT };
        Self { steps: vec![step], stagger: Duration::ZERO, is_for_children: false }
    }

    fn with_last_step(mut self, edit: impl FnOnce(&mut Step)) -> Self {
        if let Some(step) = self.steps.last_mut() {
            edit(step);
        }
        self
    }

    /// Has the last step move the field at `path` to `value`, written as in a scene file: a number, a colour, a size with its
    /// unit, a list of numbers or a `var()`.
    pub fn to(self, path: impl Into<SmolStr>, value: impl Into<Value>) -> Self {
        self.with_last_step(|step| step.goals.push((path.into(), value.into())))
    }

    /// Sets the ease of the last step.
    pub fn ease(self, ease: Ease) -> Self {
        self.with_last_step(|step| step.ease = ease)
    }

    /// Has the last step wait before it starts.
    pub fn delay(self, delay: Duration) -> Self {
        self.with_last_step(|step| step.delay = delay)
    }

    /// Adds the steps of `next`, to run when these have ended.
    pub fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        self
    }

    /// Has each element start this much later than the one before it in scene order.
    pub fn stagger(self, stagger: Duration) -> Self {
        Self { stagger, ..self }
    }

    /// Has it move the children of its target, and not the target itself.
    pub fn children(self) -> Self {
        Self { is_for_children: true, ..self }
    }
}
