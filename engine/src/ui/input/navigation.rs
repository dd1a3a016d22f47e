//! What keys and gamepads do with focus.

use glam::Vec2;

use super::Reach;
use crate::tree::Slot;
use crate::ui::world::Unwritten;
use crate::{Navigation, Rect, Target, UINavigation, Ui};

impl Ui {
    /// The navigation settings of `target`, or of the first with that name that has any.
    pub fn navigation<'a>(&self, target: impl Into<Target<'a>>) -> Option<&UINavigation> {
        self.tree.navigation.get(&self.first(target.into(), |slot| self.tree.navigation.contains_key(&slot))?)
    }

    /// Changes the navigation settings of `target`, starting from the defaults if it has none. Returns whether there
    /// was such an entity.
    pub fn edit_navigation<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        mut edit: impl FnMut(&mut UINavigation),
    ) -> bool {
        self.for_each(target.into(), |ui, slot| {
            let mut navigation = ui.tree.navigation.get(&slot).cloned().unwrap_or_default();
            edit(&mut navigation);
            ui.tree.set_navigation(slot, Some(navigation));
            ui.watch.unwritten.mark(slot, Unwritten::REST);
            true
        })
    }

    pub(super) fn navigate(&mut self, navigation: Navigation) -> bool {
        self.lay_out();
        let reach = self.reach();
        // A backdrop may have slid over the focused button since anything last appeared.
        self.settle_focus_in(&reach);
        if navigation != Navigation::Release {
            self.show_focus();
        }
        let current = self.interaction.focus.current;
        let next = match navigation {
            Navigation::Next | Navigation::Previous => self.in_order(&reach, current, navigation == Navigation::Next),
            Navigation::Up => self.toward(&reach, current, Vec2::NEG_Y, |names| &names.up),
            Navigation::Down => self.toward(&reach, current, Vec2::Y, |names| &names.down),
            Navigation::Left => self.toward(&reach, current, Vec2::NEG_X, |names| &names.left),
            Navigation::Right => self.toward(&reach, current, Vec2::X, |names| &names.right),
            Navigation::Activate => return current.inspect(|slot| self.activate(*slot)).is_some(),
            Navigation::Press => {
                self.end_press(None);
                return current.is_some() && self.start_press(current, None);
            }
            Navigation::Release => return self.end_press(None).inspect(|slot| self.clicked(*slot, None)).is_some(),
            Navigation::Back => {
                let button = self.topmost_marked(|slot, navigation| {
                    navigation.back && self.tree.is_button(slot) && self.is_reachable(&reach, slot)
                });
                return button.inspect(|slot| self.activate(*slot)).is_some() || self.went_back();
            }
        };
        self.set_focus(next.or(current));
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
        let marked = self.tree.navigation.iter().filter(|(slot, navigation)| test(**slot, navigation));
        marked.map(|(slot, _)| *slot).max_by_key(|slot| self.tree.paint_order(*slot))
    }

    /// The bounds of a button that focus may move to: not one that is parked outside the view.
    fn bounds_in_view(&self, slot: Slot) -> Option<Rect> {
        self.layout.rect(&self.tree, slot).filter(|bounds| bounds.overlaps(&self.layout.view.rect()))
    }

    /// It wraps around at the ends.
    fn in_order(&self, reach: &Reach, current: Option<Slot>, is_forward: bool) -> Option<Slot> {
        let stops =
            || self.focusable(reach).filter(|&slot| Some(slot) == current || self.bounds_in_view(slot).is_some());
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
        let name = self.tree.navigation.get(&current).map_or("", name);
        self.first(Target::Name(name), |slot| self.is_focusable(reach, slot)).or_else(|| {
            let from = self.layout.rect(&self.tree, current)?;
            let others = self.focusable(reach).filter(|slot| *slot != current);
            let distances =
                others.filter_map(|slot| Some((slot, distance(from, self.bounds_in_view(slot)?, direction)?)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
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
