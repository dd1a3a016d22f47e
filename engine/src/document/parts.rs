//! The elements that widgets are made of: default parts, the scene's own parts, and rows.

use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::{PartRole, UIPart, UIScroll};
use hudlight_core::{Element, MAX_DEPTH};
use smallvec::SmallVec;

use super::Document;
use crate::events::describe;
use crate::scene::MAX_ENTITIES;
use crate::tree::{NodeFlags, Rows, Slot};

/// How many widgets may each be in the parts, rows or popups of the one before. One that holds itself would never end.
const MAX_GENERATIONS: usize = 8;
/// In one frame. A row's handler may well ask for a refresh, which runs that handler again.
const MAX_REFRESHES: u8 = 3;

fn role_of(element: &Element) -> Option<&PartRole> {
    element.components.get::<UIPart>().map(|part| &part.role)
}

/// Leaves out the elements that have one of these roles, with all that is under them.
fn remove_roles(elements: &mut Vec<Element>, roles: &[PartRole]) {
    elements.retain(|element| role_of(element).is_none_or(|role| !roles.contains(role)));
    for element in elements {
        remove_roles(&mut element.children, roles);
    }
}

/// How many elements a row counts as, with the parts that its widgets will be given.
fn weight(element: &Element) -> usize {
    const WIDGET_ELEMENTS: usize = 5;
    let own = if element.components.mask().intersects(ComponentMask::OWNS_PARTS) { WIDGET_ELEMENTS } else { 1 };
    own + element.children.iter().map(weight).sum::<usize>()
}

impl Document {
    /// Finds the parts that the scene gives a widget, and keeps default ones for the other roles.
    pub(super) fn fit_parts(&mut self, widget: Slot) {
        let mut wanted = Vec::new();
        self.read_widgets(widget, |behavior, this, state, cx| wanted.extend(behavior.default_parts(this, state, cx)));
        let links = self.tree.links();
        let is_generated = |slot: Slot| links[slot].is(NodeFlags::GENERATED_ROOT);
        let is_default = |part: &Slot| links.ancestry(*part).take_while(|above| *above != widget).any(is_generated);
        let own_parts = self.find_parts(widget).into_iter().filter(|part| !is_default(part));
        let own_roles: Vec<_> =
            own_parts.filter_map(|part| Some(self.tree.get::<UIPart>(part)?.role.clone())).collect();
        remove_roles(&mut wanted, &own_roles);
        let is_part = |child: &Slot| {
            is_generated(*child)
                && !links[*child].is(NodeFlags::POPUP | NodeFlags::GOING)
                && self.tree.rows().number(*child).is_none()
        };
        let existing: SmallVec<[Slot; 4]> = links.children(widget).filter(is_part).collect();
        if !wanted.is_empty() && (links[widget].depth + 2 > MAX_DEPTH || !self.has_room_to_generate(widget)) {
            wanted.clear();
        }

        if self.have_same_shape(existing.iter().copied(), &wanted) {
            for (slot, element) in existing.into_iter().zip(wanted) {
                self.update_part(slot, element);
            }
        } else {
            for part in existing {
                self.destroy(part);
            }
            // Under its own children, whether those came sooner or later.
            let first = self.tree.own_children(widget).next();
            for part in wanted {
                self.spawn(widget, first, NodeFlags::GENERATED_ROOT, part);
            }
        }
        self.tree.resolve_part_owners();
        self.record_parts(widget);
        // Its own changes to its parts have marked it again.
        self.tree.take_widget_dirty(widget);
    }

    fn has_room_to_generate(&mut self, widget: Slot) -> bool {
        let generations =
            self.tree.links().ancestry(widget).filter(|above| self.tree.links()[*above].is(NodeFlags::GENERATED_ROOT));
        let has_room = generations.count() < MAX_GENERATIONS && self.tree.entity_count() < 4 * MAX_ENTITIES;
        if !has_room {
            let host = self.tree.shadow_host(widget);
            let fault = format!(
                "its widget has no room for parts: widgets may be {MAX_GENERATIONS} deep in each other's parts"
            );
            self.problems.error(Some(self.tree.name(host)), fault);
        }
        has_room
    }

    /// Whether the entities can be turned into the elements by changing components alone.
    fn have_same_shape(&self, mut slots: impl Iterator<Item = Slot>, elements: &[Element]) -> bool {
        let matches = |slot: Slot, element: &Element| {
            let children: SmallVec<[Slot; 4]> = self.tree.own_children(slot).collect();
            element.template.is_empty()
                && element.name == *self.tree.name(slot)
                && role_of(element) == self.tree.get::<UIPart>(slot).map(|part| &part.role)
                && self.have_same_shape(children.into_iter(), &element.children)
        };
        elements.iter().all(|element| slots.next().is_some_and(|slot| matches(slot, element))) && slots.next().is_none()
    }

    fn update_part(&mut self, slot: Slot, Element { mut components, children, .. }: Element) {
        // How far it is scrolled is the player's to say.
        if let Some(old) =
            self.tree.get::<UIScroll>(slot).filter(|_| components.mask().intersects(ComponentMask::SCROLLS))
        {
            let scroll = components.get_or_default::<UIScroll>();
            (scroll.x, scroll.y) = (old.x, old.y);
        }
        self.replace_components(slot, &mut components);
        for (child, element) in self.tree.own_children(slot).collect::<SmallVec<[Slot; 4]>>().into_iter().zip(children)
        {
            self.update_part(child, element);
        }
    }

    fn record_parts(&mut self, widget: Slot) {
        let parts = self.find_parts(widget);
        let old = self.widgets.parts.remove(&widget).unwrap_or_default();
        // One that comes from another widget may still be as that left it.
        let mut both: SmallVec<[Slot; 8]> = old.iter().chain(&parts).copied().collect();
        both.sort_unstable();
        for part in both.chunk_by(Slot::eq).filter(|same| same.len() == 1).map(|same| same[0]) {
            if self.tree.entity(part).is_some() && !self.tree.links()[part].is(NodeFlags::GENERATED_ROOT) {
                self.tree.release_part(part);
            }
        }
        if !parts.is_empty() {
            self.widgets.parts.insert(widget, parts);
        }
    }

    fn find_parts(&self, widget: Slot) -> SmallVec<[Slot; 4]> {
        let descends = |slot: Slot| (slot == widget) == self.tree.has(slot, ComponentMask::OWNS_PARTS);
        let below =
            std::iter::successors(Some(widget), |&slot| self.tree.links().successor(slot, widget, descends(slot)));
        let inside = below.skip(1).filter(|slot| self.tree.get::<UIPart>(*slot).is_some_and(|part| part.of.is_empty()));
        inside.chain(self.tree.parts_naming(widget)).collect()
    }

    /// Whether `view` may have one more row. That it may not is reported.
    pub(super) fn has_room_for_row(&mut self, view: Slot) -> bool {
        /// A template that lists copies of itself would go on until the hierarchy is full.
        const MAX_NESTED_LISTS: usize = 3;
        let lists =
            self.tree.links().ancestry(view).filter(|above| self.tree.has(*above, ComponentMask::VIRTUAL_SCROLL));
        let fault = if self.tree.links()[view].depth >= MAX_DEPTH || lists.count() > MAX_NESTED_LISTS {
            "it is nested too deep to have rows".into()
        } else if !self.tree.rows().has_room_in(view) {
            format!("it has no room for rows: those of all lists may come to {} elements at once", Rows::MAX_ELEMENTS)
        } else {
            return true;
        };
        self.problems.error(Some(self.tree.name(view)), fault);
        false
    }

    /// It replaces any with its number.
    pub(super) fn spawn_row(&mut self, view: Slot, number: u32, element: Element) -> Slot {
        if let Some((_, old)) = self.tree.rows().at_or_before(view, number).filter(|(own, _)| *own == number) {
            self.destroy(old);
        }
        let previous = self.tree.rows().at_or_before(view, number);
        let links = self.tree.links();
        // The first row comes after the default parts, as it does after a table's header on screen.
        let is_default_part =
            |child: &Slot| links[*child].is(NodeFlags::GENERATED_ROOT) && self.tree.rows().number(*child).is_none();
        let next = previous
            .map_or_else(|| links.children(view).find(|child| !is_default_part(child)), |(_, row)| links[row].next);
        let elements = weight(&element);
        let (_, row) = self.spawn(view, next, NodeFlags::GENERATED_ROOT, element);
        self.tree.insert_row(view, number, row, elements);
        self.bindings.adopt_row(view, number as usize, row);
        if self.changed_lists.contains(&view) {
            self.tree.enter(row);
        }
        self.announce_row(view, number, row);
        row
    }

    fn announce_row(&mut self, view: Slot, number: u32, row: Slot) {
        let event = self.row_event(view, number, row);
        self.events.emit(&self.tree, view, event);
    }

    fn row_event(&self, view: Slot, number: u32, row: Slot) -> UiEvent {
        let mut event = describe(&self.tree, &self.layout, UiEventKind::RowShown, view, None);
        event.row = Some(number);
        event.source = self.tree.entity(row);
        self.add_item_and_player(&mut event);
        event
    }

    /// A `RowShown` event for each row of the game's lists.
    pub fn events_for_all_rows(&self) -> Vec<UiEvent> {
        let mut views: Vec<_> = self.tree.rows().views().filter(|view| !self.tree.is_internal(*view)).collect();
        views.sort_by_cached_key(|view| self.tree.links().scene_order(*view));
        let events_of = |view| self.tree.rows().of(view).map(move |(number, row)| self.row_event(view, number, row));
        views.into_iter().flat_map(events_of).collect()
    }

    /// Emits `RowShown` again for the rows of `view` that are numbered below `count`.
    pub fn refresh_rows(&mut self, view: Slot, count: u32) {
        let asked = self.widgets.refreshes.entry(view).or_default();
        *asked = (asked.0.saturating_add(1), count);
        if asked.0 <= MAX_REFRESHES {
            for (number, row) in self.tree.rows().of(view).filter(|(number, _)| *number < count).collect::<Vec<_>>() {
                self.announce_row(view, number, row);
            }
        }
    }

    pub(super) fn has_late_refreshes(&self) -> bool {
        self.widgets.refreshes.values().any(|(asked, _)| *asked > MAX_REFRESHES)
    }

    /// For a new frame: does the refreshes that were one too many for the last.
    #[inline]
    pub fn catch_up_on_refreshes(&mut self) {
        if self.widgets.refreshes.is_empty() {
            return;
        }
        let late: Vec<_> = self.widgets.refreshes.drain().filter(|(_, (asked, _))| *asked > MAX_REFRESHES).collect();
        for (view, (_, count)) in late {
            self.refresh_rows(view, count);
        }
    }
}
