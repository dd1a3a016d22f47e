//! What keys and gamepads do with focus.

use glam::Vec2;

use super::Reach;
use crate::model::Has;
use crate::tree::{Slot, Traits};
use crate::{Navigation, Rect, Target, UINavigation, Ui};

impl Ui {
    pub(super) fn navigate(&mut self, navigation: Navigation) -> bool {
        self.lay_out();
        let reach = self.reach();
        // A backdrop may have slid over the focused button since anything last appeared.
        self.settle_focus_in(&reach);
        if navigation != Navigation::Release {
            self.show_focus();
        }
        if let Some(is_taken) = self.navigate_widgets(navigation) {
            return is_taken;
        }
        let current = self.interaction.focus.current;
        let next = match navigation {
            Navigation::Next | Navigation::Previous => self.in_order(&reach, current, navigation == Navigation::Next),
            Navigation::Up => self.toward(&reach, current, Vec2::NEG_Y, |names| &names.up),
            Navigation::Down => self.toward(&reach, current, Vec2::Y, |names| &names.down),
            Navigation::Left => self.toward(&reach, current, Vec2::NEG_X, |names| &names.left),
            Navigation::Right => self.toward(&reach, current, Vec2::X, |names| &names.right),
            Navigation::PageUp | Navigation::PageDown | Navigation::Start | Navigation::End => return false,
            Navigation::Activate | Navigation::Grab => return current.inspect(|slot| self.activate(*slot)).is_some(),
            Navigation::Press => {
                self.end_press(None);
                return current.is_some() && self.start_press(current, None);
            }
            Navigation::Release => return self.end_press(None).inspect(|slot| self.clicked(*slot, None)).is_some(),
            Navigation::Back => {
                let button = self.topmost_marked(|slot, navigation| {
                    navigation.back
                        && self.tree.is_button(slot)
                        && !self.tree.is_disabled(slot)
                        && self.is_reachable(&reach, slot)
                });
                return button.inspect(|slot| self.activate(*slot)).is_some() || self.went_back();
            }
        };
        if let (None, Some(slot), Some(direction)) = (next, current, navigation.direction()) {
            self.scroll_toward(slot, direction);
        }
        self.set_focus(next.or(current));
        // As in a browser, typing replaces what a field that was tabbed to holds.
        let is_tab = matches!(navigation, Navigation::Next | Navigation::Previous) && next != current;
        let is_one_line = |slot| self.tree.get::<crate::UITextField>(slot).is_some_and(|field| !field.is_multiline());
        if let Some(editor) = self.widgets.editor.as_mut().filter(|editor| is_tab && is_one_line(editor.slot)) {
            editor.draft.select(0, usize::MAX);
        }
        next.or(current).is_some()
    }

    /// A whole click, with no pointer.
    pub(in crate::ui) fn activate(&mut self, slot: Slot) {
        self.end_press(None);
        self.start_press(Some(slot), None);
        if let Some(slot) = self.end_press(None) {
            self.clicked(slot, None);
        }
    }

    /// The topmost of the entities with settings that pass `test`.
    pub(super) fn topmost_marked(&self, test: impl Fn(Slot, &UINavigation) -> bool) -> Option<Slot> {
        let marked = self.tree.extras.navigation.iter().filter(|(slot, navigation)| test(**slot, navigation));
        marked.map(|(slot, _)| *slot).max_by_key(|slot| self.tree.paint_order(*slot))
    }

    /// The bounds of a control that focus may move to: one that is in sight, or that the views which are `scrollable` can
    /// bring into it. One that is parked outside the view or a clip is not.
    fn bounds_in_reach(&self, slot: Slot, scrollable: impl Fn(Slot) -> bool) -> Option<Rect> {
        let own = self.layout.rect(&self.tree, slot)?;
        let mut bounds = own;
        for clip in self.tree.links.containers(slot).filter(|outer| self.tree.links[*outer].is(Traits::CLIPS)) {
            let outer = self.layout.rect(&self.tree, clip)?;
            if self.tree.links[clip].has.contains(Has::SCROLL) && scrollable(clip) {
                bounds = outer;
            } else if !outer.overlaps(&bounds) {
                return None;
            }
        }
        bounds.overlaps(&self.layout.view.rect()).then_some(own)
    }

    /// For a view that has been scrolled by a page: focus that has gone out of sight goes to the first control that is
    /// wholly in it, or with `is_last`, the last.
    pub(in crate::ui) fn bring_focus_into(&mut self, view: Slot, is_last: bool) {
        let (reach, Some(bounds)) = (self.reach(), self.layout.rect(&self.tree, view)) else { return };
        let is_in_sight = |slot: &Slot| self.layout.rect(&self.tree, *slot).is_some_and(|own| bounds.encloses(&own));
        if self.interaction.focus.current.is_some_and(|slot| !is_in_sight(&slot)) {
            let stops =
                || self.tree.links.subtree(view).filter(|slot| self.is_focusable(&reach, *slot)).filter(is_in_sight);
            let next = if is_last { stops().last() } else { stops().next() };
            self.set_focus(next.or(self.interaction.focus.current));
        }
    }

    /// It wraps around at the ends.
    fn in_order(&self, reach: &Reach, current: Option<Slot>, is_forward: bool) -> Option<Slot> {
        let stops = || {
            self.focusable(reach)
                .filter(|&slot| Some(slot) == current || self.bounds_in_reach(slot, |_| true).is_some())
        };
        if is_forward {
            let after = current.and_then(|current| stops().skip_while(|slot| *slot != current).nth(1));
            after.or_else(|| stops().next())
        } else {
            stops().take_while(|slot| Some(*slot) != current).last().or_else(|| stops().last())
        }
    }

    fn toward(
        &self,
        reach: &Reach,
        current: Option<Slot>,
        direction: Vec2,
        name: impl Fn(&UINavigation) -> &str,
    ) -> Option<Slot> {
        let Some(current) = current else { return self.in_order(reach, None, true) };
        let name = self.tree.get(current).map_or("", name);
        self.first(Target::Name(name), |slot| self.is_focusable(reach, slot)).or_else(|| {
            let from = self.layout.rect(&self.tree, current)?;
            let is_around = |view| self.tree.links.is_within(current, view);
            let nearest = |top: Slot| {
                let others =
                    self.tree.links.subtree(top).filter(|slot| *slot != current && self.is_focusable(reach, *slot));
                let distances = others.filter_map(|slot| {
                    Some((slot, distance(from, self.bounds_in_reach(slot, is_around)?, direction)?))
                });
                distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
            };
            // What is scrolled out of sight lies under other things, and comes before them.
            let axis = usize::from(direction.x == 0.0);
            let views = self.scroll_views(current).filter(|view| *view != current && self.range(*view)[axis] > 0.0);
            views.chain([reach.modal.unwrap_or(Slot::ROOT)]).find_map(nearest)
        })
    }
}

/// How far `to` seems from `from` to a player who pushes in `direction`, or `None` if it does not lie that way.
fn distance(from: Rect, to: Rect, direction: Vec2) -> Option<f32> {
    let (along, across) = (direction.abs(), direction.perp().abs());
    let (offset, half_size) = (to.center() - from.center(), (to.max() - to.min()) / 2.0);
    let gap = (offset.abs() - half_size - (from.max() - from.min()) / 2.0).max(Vec2::ZERO);
    // A neighbour in a slightly uneven row is not below. Straying sideways counts for more than going far.
    (offset.dot(direction) >= half_size.dot(along))
        .then(|| gap.dot(along) + 4.0 * gap.dot(across) + offset.length() / 100.0)
}
