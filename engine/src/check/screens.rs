//! Checks screens' limits, and the names that verbs go by.

use std::collections::BTreeMap;

use hudlight_core::model::UIScreen;
use smol_str::SmolStr;

use super::Checker;
use crate::layout::Limits;
use crate::problem::Problems;
use crate::tree::{NodeFlags, Slot};

impl Checker<'_> {
    pub(super) fn check_screens(&self, problems: &mut Problems) {
        let mut variants = BTreeMap::<_, Vec<(Slot, &UIScreen)>>::new();
        for slot in self.document.tree.links().subtree(Slot::ROOT) {
            let (name, Some(screen)) = (self.document.tree.name(slot), self.document.tree.screen(slot)) else {
                continue;
            };
            let namesakes = variants.entry((name, name.is_empty().then_some(slot))).or_default();
            if namesakes
                .iter()
                .any(|&(other, it)| Limits::of(it) == Limits::of(screen) && !self.are_mutually_exclusive(slot, other))
            {
                problems.warn(Some(name), "another screen has this name and these limits, so both draw at once".into());
            }
            let crossed = |min: f32, max: f32| max > 0.0 && min > max;
            if crossed(screen.min_height, screen.max_height) || crossed(screen.min_aspect, screen.max_aspect) {
                problems.warn(Some(name), "a minimum is above its maximum, so no view fits this screen".into());
            }
            namesakes.push((slot, screen));
        }
        for ((name, _), screens) in variants {
            let uncovered = Limits::uncovered(screens.into_iter().map(|(_, screen)| screen));
            if !uncovered.is_empty() {
                let views = uncovered.join(", or ");
                problems.warn(
                    Some(name),
                    format!("no variant of this screen covers views with {views}, so nothing of it shows there"),
                );
            }
        }
    }

    /// Whether two screens follow different variants of a screen above them, so that only one shows.
    fn are_mutually_exclusive(&self, one: Slot, other: Slot) -> bool {
        let followed = |screen: Slot| {
            let above = self.document.tree.links()[self.document.tree.links()[screen].parent]
                .screen
                .filter(|_| self.document.tree.screens()[&screen].follow_parent)?;
            Some((above, self.document.tree.name(above), Limits::of(&self.document.tree.screens()[&above])))
        };
        followed(one).zip(followed(other)).is_some_and(|((a, a_name, a_limits), (b, b_name, b_limits))| {
            a != b && a_name == b_name && (a_limits != b_limits || self.are_mutually_exclusive(a, b))
        })
    }

    /// Elements may share a name across the variants of a screen. Anywhere else, it is likely an accident.
    pub(super) fn check_names(&self, problems: &mut Problems) {
        // Copies of a template share names by design.
        let is_copied = |slot: Slot| {
            self.document.tree.links()[slot].is(NodeFlags::GENERATED)
                || self.document.tree.links().ancestry(slot).any(|above| {
                    self.document
                        .tree
                        .template(above)
                        .is_some_and(|it| above != slot || it == self.document.tree.name(slot))
                })
        };
        let mut screens_of = BTreeMap::<&SmolStr, Vec<_>>::new();
        for (slot, links) in
            self.document.tree.links().iter().filter(|(slot, links)| {
                links.is_node && !self.document.tree.name(*slot).is_empty() && !is_copied(*slot)
            })
        {
            screens_of.entry(self.document.tree.name(slot)).or_default().push(links.screen.unwrap_or(Slot::ROOT));
        }
        for (name, mut screens) in screens_of {
            screens.sort_unstable();
            let clash = |pair: &[Slot]| {
                let [a, b] = [pair[0], pair[1]].map(|screen| self.document.tree.name(screen));
                pair[0] == pair[1] || a != b || a.is_empty()
            };
            if screens.windows(2).any(clash) {
                let message = "elements have this name, and not as layout variants, so a verb acts on them all";
                problems.warn(Some(name), format!("{} {message}", screens.len()));
            }
        }
    }
}
