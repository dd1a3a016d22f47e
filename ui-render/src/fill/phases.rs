//! Sorts items into phases that share a pipeline, as far as that leaves overlapping items in paint order.

use super::Kind;
use super::items::{Item, Needs};
use super::rects::RectSet;

/// The parts of a stretch, in the order that they are drawn. Each is one draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// What has no specialised pipeline and lies over nothing else, such as shadows.
    Under,
    Boxes,
    /// What has no specialised pipeline and lies over boxes, such as borders.
    Over,
    Sprites,
    Glyphs,
}

impl Phase {
    pub const ALL: [Self; 5] = [Self::Under, Self::Boxes, Self::Over, Self::Sprites, Self::Glyphs];
    /// The phases to try for a stretch, in turn. Fewer end it sooner, but need fewer pixels to pay for their draw calls.
    pub const CHOICES: [&[Self]; 3] = [&Self::ALL, &[Self::Boxes, Self::Sprites, Self::Glyphs], &[Self::Boxes]];

    /// The phases that can draw an item.
    fn of(item: &Item) -> &'static [Self] {
        match item.needs {
            Needs::Only(Kind::Boxes) => &[Self::Boxes],
            Needs::Only(Kind::Sprites) => &[Self::Sprites],
            Needs::Only(Kind::Glyphs) => &[Self::Glyphs],
            Needs::Unstyled | Needs::Styled if item.can_be_copied => &[Self::Under, Self::Over],
            Needs::Unstyled | Needs::Styled => &[],
        }
    }
}

#[derive(Default)]
pub(super) struct Sorter {
    /// The bounds of the items in each phase so far.
    drawn: [RectSet; Phase::ALL.len()],
    phases: Vec<Phase>,
}

impl Sorter {
    /// A stretch ends at this many items, which bounds the cost of testing one against the others.
    const MAX_ITEMS: usize = 4096;

    /// Gives each of the first `items` one of the `allowed` phases, and stops at the first that can have none.
    pub fn sort(&mut self, items: &[Item], allowed: &[Phase]) -> &[Phase] {
        self.drawn.iter_mut().for_each(RectSet::clear);
        self.phases.clear();
        for item in items.iter().take(Self::MAX_ITEMS) {
            let is_over_later =
                |phase: Phase| self.drawn[phase as usize + 1..].iter().any(|it| it.overlaps(item.bounds));
            let fits = |phase: &&Phase| allowed.contains(phase) && !is_over_later(**phase);
            let Some(&phase) = Phase::of(item).iter().find(fits) else { break };
            // Nothing is tested against the first phase.
            if phase != allowed[0] {
                self.drawn[phase as usize].insert(item.bounds);
            }
            self.phases.push(phase);
        }
        &self.phases
    }
}
