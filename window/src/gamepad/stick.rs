use std::time::Duration;

use hudlight_engine::{Navigation, Vec2};
use web_time::Instant;

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(120);

/// Turns a thumbstick or a d-pad into steps: one when it is pushed, and more while it is held.
///
/// ```
/// use hudlight_engine::{Navigation, Vec2};
///
/// let (mut stick, now) = (hudlight_winit::Stick::default(), std::time::Instant::now());
/// assert_eq!(stick.update(Vec2::X, now), Some(Navigation::Right));
/// assert_eq!(stick.update(Vec2::X, now), None);
/// ```
#[derive(Debug, Default)]
pub struct Stick {
    /// The direction, and when it next repeats.
    held: Option<(Navigation, Vec2, Instant)>,
}

impl Stick {
    /// Takes the stick's `tilt`, rightward and upward from -1 to 1, and gives any step that is due.
    pub fn update(&mut self, tilt: Vec2, now: Instant) -> Option<Navigation> {
        // It lets go later than it takes hold, so that a trembling thumb makes one step.
        if let Some((step, _, due)) = self.held.as_mut().filter(|(_, direction, _)| tilt.dot(*direction) > 0.35) {
            return (now >= *due).then(|| *due = now + REPEAT).and(Some(*step));
        }
        let steps = [
            (Navigation::Left, -Vec2::X),
            (Navigation::Right, Vec2::X),
            (Navigation::Down, -Vec2::Y),
            (Navigation::Up, Vec2::Y),
        ];
        let pushed = steps.into_iter().filter(|(_, direction)| tilt.dot(*direction) > 0.6);
        let furthest = pushed.max_by(|a, b| tilt.dot(a.1).total_cmp(&tilt.dot(b.1)));
        self.held = furthest.map(|(step, direction)| (step, direction, now + FIRST_REPEAT));
        furthest.map(|(step, _)| step)
    }

    /// When to [`update`](Self::update) again, even if the stick has not moved.
    pub fn next_repeat(&self) -> Option<Instant> {
        self.held.map(|(.., due)| due)
    }
}
