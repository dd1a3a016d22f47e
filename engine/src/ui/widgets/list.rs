//! Virtual lists. A row is made as it comes into sight and destroyed as it leaves, so none can show another's state.

use legion::Entity;
use rustc_hash::FxHashMap;

use crate::layout::units::truncate;
use crate::model::Has;
use crate::tree::{Drive, MAX_DEPTH, Slot, Traits};
use crate::ui::Needs;
use crate::{Element, Rect, Target, UIList, UIScroll, Ui, UiEvent, UiEventKind};

/// However small rows are, no more than this many exist in one list.
const MOST_ROWS: u32 = 10_000;
/// In all the rows that exist at once. Lists in the rows of lists multiply.
const MAX_ROW_ELEMENTS: usize = 100_000;
/// What an element that scrolls or takes input counts as, with the parts that it will be given.
const WIDGET_ELEMENTS: usize = 5;
/// In one frame. A row's handler may well ask for a refresh, which runs that handler again.
pub(super) const MOST_REFRESHES: u8 = 3;

/// How many elements the rows of all lists come to.
#[derive(Default)]
pub(super) struct RowBudget {
    by_row: FxHashMap<Slot, usize>,
    total: usize,
}

impl RowBudget {
    fn has_room(&self, elements: usize) -> bool {
        self.total + elements <= MAX_ROW_ELEMENTS
    }

    fn spend(&mut self, row: Slot, elements: usize) {
        self.by_row.insert(row, elements);
        self.total += elements;
    }

    pub fn release(&mut self, row: Slot) {
        self.total -= self.by_row.remove(&row).unwrap_or(0);
    }
}

fn count_elements(element: &Element) -> usize {
    let own = if element.components.mask().intersects(Has::OWNS_PARTS) { WIDGET_ELEMENTS } else { 1 };
    own + element.children.iter().map(count_elements).sum::<usize>()
}

fn pitch(list: &UIList) -> f64 {
    f64::from(list.row_height + list.gap).max(1.0)
}

fn top_of(list: &UIList, row: u32) -> f64 {
    f64::from(list.padding.top) + f64::from(row / list.columns.max(1)) * pitch(list)
}

/// With the padding.
pub(super) fn height(list: &UIList) -> f64 {
    list.count.checked_sub(1).map_or(0.0, |last| top_of(list, last) + f64::from(list.row_height + list.padding.bottom))
}

impl Ui {
    /// Has the [`RowShown`](UiEventKind::RowShown) handler of a list fill in its rows again, as after the data has changed.
    /// Returns whether there is such a list.
    pub fn refresh_rows<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.apply(target.into(), Needs::List, Self::refresh_list)
    }

    pub(in crate::ui) fn refresh_list(&mut self, list: Slot) -> bool {
        let Some(count) = self.tree.get::<UIList>(list).map(|it| it.count) else { return false };
        let asked = self.widgets.refreshes.entry(list).or_default();
        *asked = asked.saturating_add(1);
        if *asked <= MOST_REFRESHES {
            let rows: Vec<_> = self.rows(list).filter(|(number, _)| *number < count).collect();
            rows.into_iter().for_each(|(number, row)| self.announce_row(list, number, row));
        }
        true
    }

    /// For a new frame: does the refreshes that were one too many for the last.
    pub(in crate::ui) fn catch_up_on_refreshes(&mut self) {
        let late = self.widgets.refreshes.drain().filter(|(_, asked)| *asked > MOST_REFRESHES);
        late.collect::<Vec<_>>().into_iter().for_each(|(list, _)| _ = self.refresh_list(list));
    }

    /// Scrolls a list as little as brings a row into sight. Returns whether there is such a list.
    pub fn scroll_to_row<'a>(&mut self, target: impl Into<Target<'a>>, row: u32) -> bool {
        self.lay_out();
        self.apply(target.into(), Needs::List, |ui, list| ui.show_row(list, row).is_some())
    }

    /// The number of the row of a list that `entity` is in, or is.
    pub fn row_of(&self, entity: Entity) -> Option<u32> {
        self.row_number(self.tree.by_entity.get(entity)?)
    }

    pub(in crate::ui) fn row_number(&self, slot: Slot) -> Option<u32> {
        let mut above =
            self.tree.links.ancestry(slot).take_while(|above| self.tree.links[*above].is(Traits::GENERATED));
        above.find_map(|above| self.widgets.row_numbers.get(&above).copied())
    }

    pub(in crate::ui) fn rows(&self, list: Slot) -> impl Iterator<Item = (u32, Slot)> {
        self.widgets.rows.get(&list).into_iter().flat_map(|(_, rows)| rows).map(|(number, row)| (*number, *row))
    }

    pub(super) fn show_row(&mut self, view: Slot, row: u32) -> Option<()> {
        let list = self.tree.get::<UIList>(view)?;
        let seen = f64::from(self.layout.boxes.get(view).map_or(0.0, |placed| placed.size.y)) / self.density(view);
        let (top, bottom) = (
            top_of(list, row) - f64::from(list.padding.top),
            top_of(list, row) + f64::from(list.row_height + list.padding.bottom),
        );
        self.change(view, |scroll: &mut UIScroll| scroll.y = scroll.y.max(bottom - seen).min(top));
        Some(())
    }

    pub(super) fn sync_list(&mut self, view: Slot) {
        let template = self.tree.get::<UIList>(view).map(|list| &list.template);
        if self.widgets.rows.get(&view).is_some_and(|(made_from, _)| Some(made_from) != template) {
            self.clear_rows(view);
        }
    }

    pub(super) fn clear_rows(&mut self, view: Slot) {
        let (_, rows) = self.widgets.rows.remove(&view).unwrap_or_default();
        rows.into_values().for_each(|row| self.destroy_subtree(row));
    }

    /// Makes the rows that are in sight and one line more each way, for focus to move to, and places them.
    pub(super) fn fit_rows(&mut self, view: Slot) {
        let Some(list) = self.tree.get::<UIList>(view).cloned() else { return };
        let (size, density, columns) = (self.layout.boxes[view].size, self.density(view), list.columns.max(1));
        let top = self.offset(view)[1] - f64::from(list.padding.top);
        let first_of_line = |line: f64| (line as u32).saturating_mul(columns).min(list.count);
        let first = first_of_line(top / pitch(&list) - 1.0);
        let mut end = first_of_line((top + f64::from(size.y) / density) / pitch(&list) + 2.0);
        if end - first > MOST_ROWS {
            end = first + MOST_ROWS;
            let fault = format!("over {MOST_ROWS} of its rows are in sight at once, and the rest are left out");
            self.problems.error(Some(&self.tree.names[view]), fault);
        }

        let busy = [self.interaction.focus.current, self.widgets.drag.as_ref().map(|drag| drag.source)];
        let is_busy = |row| busy.iter().flatten().any(|slot| self.tree.links.is_within(*slot, row));
        let is_kept = |number, row| (first..end).contains(&number) || (number < list.count && is_busy(row));
        let gone: Vec<_> = self.rows(view).filter(|&(number, row)| !is_kept(number, row)).collect();
        gone.into_iter().for_each(|(_, row)| self.destroy_subtree(row));

        // Those that go before the rows that exist are made backwards, so that each is a new first child.
        let lowest = self.rows(view).next().map_or(first, |(number, _)| number).clamp(first, end);
        for number in (first..lowest).rev().chain(lowest..end) {
            let (_, rows) =
                self.widgets.rows.entry(view).or_insert_with(|| (list.template.clone(), Default::default()));
            if !rows.contains_key(&number) && self.add_row(view, &list, number).is_none() {
                break;
            }
        }

        let pixels = |length: f32| (f64::from(length) * density) as f32;
        let (gap, scrolled) = (pixels(list.gap), (self.offset(view)[1] * density).round());
        let step = ((size.x - pixels(list.padding.sum().x) + gap) / columns as f32).max(gap);
        for (number, row) in self.rows(view).collect::<Vec<_>>() {
            let x = pixels(list.padding.left) + step * (number % columns) as f32;
            let y = (top_of(&list, number) * density - scrolled).clamp(-1e6, 1e6) as f32;
            let [x, y, w, h] = [x, y, step - gap, pixels(list.row_height)].map(truncate);
            self.tree.set_drive(row, Some(Drive::Exactly(Rect { x, y, w, h })));
        }
    }

    fn add_row(&mut self, view: Slot, list: &UIList, number: u32) -> Option<()> {
        // A template that lists copies of itself would go on until the hierarchy is full.
        let lists_above = self.tree.links.ancestry(view).filter(|above| self.widgets.rows.contains_key(above)).count();
        if self.tree.links[view].depth >= MAX_DEPTH || lists_above > 3 {
            self.problems.error(Some(&self.tree.names[view]), "it is nested too deep to have rows".into());
            return None;
        }
        let is_of_options = self.widgets.open.as_ref().is_some_and(|open| open.list == view);
        // The rows of a list are alike, so one that exists tells what the next would take before it is copied.
        let budget = &self.widgets.row_budget;
        let expected = self.rows(view).next().and_then(|(_, row)| budget.by_row.get(&row).copied());
        if !budget.has_room(expected.unwrap_or(1)) {
            let fault =
                format!("it has no room for rows: those of all lists may come to {MAX_ROW_ELEMENTS} elements at once");
            self.problems.error(Some(&self.tree.names[view]), fault);
            return None;
        }
        let element =
            if is_of_options { self.option_element(number) } else { self.copy_template(view, &list.template) }?;
        let elements = count_elements(&element);
        let (_, rows) = self.widgets.rows.get(&view)?;
        let (links, previous) = (&self.tree.links, rows.range(..number).next_back());
        let next = previous.map_or(links[view].first_child, |(_, row)| links[*row].next);
        let (_, row) = self.spawn_under(view, next, Traits::MADE, element);
        self.widgets.rows.get_mut(&view)?.1.insert(number, row);
        self.widgets.row_numbers.insert(row, number);
        self.widgets.row_budget.spend(row, elements);
        self.announce_row(view, number, row);
        Some(())
    }

    fn announce_row(&mut self, list: Slot, number: u32, row: Slot) {
        self.emit(list, self.row_event(list, number, row));
    }

    fn row_event(&self, list: Slot, number: u32, row: Slot) -> UiEvent {
        UiEvent { row: Some(number), source: self.tree.entities[row], ..self.event(UiEventKind::RowShown, list, None) }
    }

    /// A `RowShown` event for each row of the game's lists.
    pub(in crate::ui) fn events_for_all_rows(&self) -> Vec<UiEvent> {
        let mut lists: Vec<_> =
            self.widgets.rows.keys().copied().filter(|list| !self.tree.is_internal(*list)).collect();
        lists.sort_by_cached_key(|list| self.tree.links.scene_order(*list));
        let events_of = |list| self.rows(list).map(move |(number, row)| self.row_event(list, number, row));
        lists.into_iter().flat_map(events_of).collect()
    }
}
