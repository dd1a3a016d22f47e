//! Dropdowns. The list is a virtual one that floats beside its owner, which keeps focus while it is open.

use std::cmp::Reverse;

use smol_str::SmolStr;

use super::popup::{fill_label, popup};
use crate::layout::Label;
use crate::model::Change;
use crate::text::Breaking;
use crate::tree::Slot;
use crate::{
    Color, Element, Kind, Navigation, Overflow, StateLook, TextAlign, UIDropdown, UILayoutItem, UIList, UINode,
    UIScroll, UIStates, UITextStyle, Ui,
};

const MOST_OPTIONS_IN_SIGHT: u32 = 8;

pub struct Open {
    pub owner: Slot,
    pub list: Slot,
    /// The option that activating would choose.
    pub highlighted: u32,
    /// Whether the list has yet to be scrolled to that.
    must_scroll: bool,
    /// Whether it has yet to be made wide enough for the options.
    must_widen: bool,
}

impl Ui {
    /// An option's message is the attribute that it names.
    pub(in crate::ui) fn option_text(&self, dropdown: Slot, index: u32) -> Option<SmolStr> {
        let option = self.tree.get::<UIDropdown>(dropdown)?.options.get(index as usize)?;
        Some(self.translated(dropdown, option, option))
    }

    /// Which option of the open list `slot` is.
    pub(in crate::ui) fn option_number(&self, slot: Slot) -> Option<u32> {
        self.widgets.open.as_ref().filter(|open| self.tree.links[slot].parent == open.list)?;
        self.widgets.row_numbers.get(&slot).copied()
    }

    pub(in crate::ui) fn open_dropdown(&mut self, owner: Slot) -> Option<()> {
        self.close_dropdown();
        let dropdown = self.tree.get::<UIDropdown>(owner).filter(|dropdown| !dropdown.options.is_empty())?.clone();
        let (count, font_size) = (dropdown.options.len() as u32, self.tree.nodes[owner].as_ref()?.font_size);
        let skin =
            self.templates.get(&dropdown.option_template).ok().and_then(|option| option.components.node.as_ref());
        let row_height = skin.map(|node| node.h).filter(|h| *h > 1.0).unwrap_or((font_size * 1.2 + 14.0).round());
        let mut element = match dropdown.list_template.is_empty() {
            true => popup(UINode::panel()),
            false => self.copy_template(owner, &dropdown.list_template)?,
        };
        let list = element.components.list.take().map_or(UIList::default().padding(5.0), |list| *list);
        let list = UIList { count, row_height, columns: 1, ..list };
        let node = element.components.node.as_mut()?;
        node.h = super::list::height(&list.clone().count(count.min(MOST_OPTIONS_IN_SIGHT))) as f32;
        (node.scale_x, node.scale_y) = self.zoom_around(owner).into();
        element.for_each_mut(&mut |element| element.name = SmolStr::default());
        element.components.scroll.get_or_insert_with(|| UIScroll::default().into());
        let list = self.float(owner, element.with(list))?;
        let highlighted = if dropdown.selected < count { dropdown.selected } else { 0 };
        self.widgets.open = Some(Open { owner, list, highlighted, must_scroll: true, must_widen: true });
        self.dismiss_tooltip();
        self.place_list_of_options();
        self.tree.mark_unspoken(owner, Change::TEXT);
        Some(())
    }

    pub(in crate::ui) fn close_dropdown(&mut self) {
        if let Some(open) = self.widgets.open.take() {
            self.tree.mark_unspoken(open.owner, Change::TEXT);
            self.destroy_subtree(open.list);
        }
    }

    /// An open list would be out of date.
    pub(super) fn sync_dropdown(&mut self, slot: Slot) {
        let Some(&Open { list, .. }) = self.widgets.open.as_ref().filter(|open| open.owner == slot) else { return };
        match self.tree.get::<UIDropdown>(slot).map(|dropdown| dropdown.options.len() as u32) {
            Some(count) if self.tree.get::<UIList>(list).is_some_and(|list| list.count == count) => {
                self.clear_rows(list);
                self.layout.stale_scrolls.mark(list, Change::PAINT);
                if let Some(open) = &mut self.widgets.open {
                    open.must_widen = true;
                }
            }
            _ => self.close_dropdown(),
        }
    }

    pub(super) fn option_element(&mut self, index: u32) -> Option<Element> {
        let owner = self.widgets.open.as_ref()?.owner;
        let (dropdown, text) = (self.tree.get::<UIDropdown>(owner)?.clone(), self.option_text(owner, index)?);
        let mut element = if dropdown.option_template.is_empty() {
            let UINode { font, font_size, font_weight, color, .. } = self.tree.undressed(owner)?.clone();
            let node = UINode { font, font_size, font_weight, color, ..UINode::panel() }.text_align(TextAlign::Left);
            let checked = StateLook::default().color(dropdown.accent.mix(Color::WHITE, 0.25));
            let states = UIStates::default().checked(checked).focused(StateLook::default().opacity(0.14)).duration(0.0);
            let style = UITextStyle::default().overflow(Overflow::Ellipsis).padding([0.0, 8.0].into());
            Element::new("", node.bg(Color::WHITE).opacity(0.0).corner_radius(5.0)).with(states).with(style)
        } else {
            self.copy_template(owner, &dropdown.option_template)?
        };
        element.for_each_mut(&mut |element| element.name = SmolStr::default());
        element.components.node.as_mut()?.kind = Kind::Button;
        fill_label(&mut element, &text);
        Some(element)
    }

    pub(super) fn place_list_of_options(&mut self) {
        let Some(&Open { owner, list, highlighted, must_scroll, must_widen }) = self.widgets.open.as_ref() else {
            return;
        };
        let is_covered = self.modal().is_some_and(|modal| !self.tree.links.is_within(owner, modal));
        if self.tree.is_disabled(owner) || is_covered || !self.keep_beside(owner, list, false) {
            return self.close_dropdown();
        }
        if !self.layout.boxes.get(list).is_some_and(|placed| placed.shown) {
            return;
        }
        if let Some(width) = must_widen.then(|| self.width_for_options(owner, list)).flatten() {
            let width = (f64::from(width) / self.density(list)).ceil() as f32;
            self.change(list, |item: &mut UILayoutItem| item.min_w = item.min_w.max(width));
        }
        if must_scroll {
            self.show_row(list, highlighted);
        }
        self.widgets.open = Some(Open { owner, list, highlighted, must_scroll: false, must_widen: false });
    }

    /// How wide an open list must be for its longest option, in device pixels. A row that exists shows how the rest are set.
    fn width_for_options(&mut self, owner: Slot, list: Slot) -> Option<f32> {
        /// Shaping every option of a vast list would stall the frame, so only the longest are tried.
        const MAX_MEASURED: usize = 256;
        let (tree, layout) = (&self.tree, &self.layout);
        let (slot, label) = self.rows(list).find_map(|(number, row)| {
            let text = self.option_text(owner, number)?;
            let slot =
                tree.links.subtree(row).find(|slot| tree.nodes[*slot].as_ref().is_some_and(|it| it.text == text))?;
            Some((slot, layout.labels.get(slot)?.as_ref()?))
        })?;
        let mut node = tree.nodes[slot].clone()?;
        let style = layout.style(tree, slot, &node, &layout.context(tree, slot)).label?;
        let bounds = layout.bounds_in(tree, slot, Some(list));
        let margins = [bounds.x, layout.boxes[list].size.x - bounds.max().x];
        // A label that fits its text says nothing of the room that the row keeps after it.
        let fits_text = (bounds.w - Label::max_content_width(&label.text, &style)).abs() < 1.0;
        let around = if fits_text { 2.0 * margins[0].min(margins[1]).max(0.0) } else { margins[0] + margins[1] };

        let count = tree.get::<UIDropdown>(owner)?.options.len() as u32;
        let mut options: Vec<_> = (0..count).filter_map(|index| self.option_text(owner, index)).collect();
        if options.len() > MAX_MEASURED {
            options.select_nth_unstable_by_key(MAX_MEASURED, |text| Reverse(text.len()));
            options.truncate(MAX_MEASURED);
        }
        let mut widest = 0.0_f32;
        for text in options {
            node.text = text;
            let shaped = self.shaper.shape(
                (&self.tree, slot, &node),
                Breaking::Never,
                None,
                &mut self.problems,
                &mut self.stats,
            );
            widest = widest.max(Label::max_content_width(&shaped, &style));
        }
        Some(widest + around)
    }

    pub(in crate::ui) fn highlight(&mut self, option: u32, must_scroll: bool) {
        let Some(open) = &mut self.widgets.open else { return };
        (open.highlighted, open.must_scroll) = (option, must_scroll);
        let list = open.list;
        self.rows(list).collect::<Vec<_>>().into_iter().for_each(|(_, row)| self.touch_looks(row));
    }

    pub(super) fn choose(&mut self, option: u32) {
        if let Some(owner) = self.widgets.open.as_ref().map(|open| open.owner) {
            self.close_dropdown();
            self.enter_value(owner, option as f32);
        }
    }

    pub(super) fn navigate_options(&mut self, navigation: Navigation) -> Option<bool> {
        let &Open { owner, highlighted, .. } = self.widgets.open.as_ref()?;
        let last = (self.tree.get::<UIDropdown>(owner)?.options.len() as u32).saturating_sub(1);
        match navigation {
            Navigation::Up => self.highlight(highlighted.saturating_sub(1), true),
            Navigation::Down => self.highlight(last.min(highlighted + 1), true),
            Navigation::PageUp => self.highlight(highlighted.saturating_sub(MOST_OPTIONS_IN_SIGHT - 1), true),
            Navigation::PageDown => self.highlight(last.min(highlighted + MOST_OPTIONS_IN_SIGHT - 1), true),
            Navigation::Start => self.highlight(0, true),
            Navigation::End => self.highlight(last, true),
            Navigation::Activate | Navigation::Release => self.choose(highlighted),
            Navigation::Back => self.close_dropdown(),
            Navigation::Next | Navigation::Previous => {
                self.close_dropdown();
                return None;
            }
            _ => {}
        }
        Some(true)
    }

    /// Goes to the next option of the open list that starts with what was typed.
    pub(in crate::ui) fn type_ahead(&mut self, typed: &str) -> Option<()> {
        let &Open { owner, highlighted, .. } = self.widgets.open.as_ref()?;
        let (count, typed) = (self.tree.get::<UIDropdown>(owner)?.options.len() as u32, typed.to_lowercase());
        let starts_so =
            |index: &u32| self.option_text(owner, *index).is_some_and(|text| text.to_lowercase().starts_with(&typed));
        let found = (1..=count).map(|step| (highlighted + step) % count).find(starts_so);
        found.inspect(|option| self.highlight(*option, true));
        Some(())
    }
}
