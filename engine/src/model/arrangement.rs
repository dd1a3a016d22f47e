//! Components that place elements.

use std::sync::Arc;

use smol_str::SmolStr;

use super::component::component;
use super::{Insets, keyword};

keyword! {
    /// How a [`UIContainer`] places its children.
    Flow {
        /// By their own anchors and offsets, inside the padding.
        Absolute = "absolute",
        /// In a column.
        VStack = "vstack",
        /// In a row.
        HStack = "hstack",
        /// In rows of columns.
        Grid = "grid",
    }
}

keyword! {
    /// Where a child sits across a stack, or in its cell of a grid.
    Alignment {
        /// For a container: centred in an `hstack`, and otherwise stretched. For a child: as its container says.
        Auto = "auto",
        Start = "start",
        Center = "center",
        End = "end",
        /// An auto side takes all the room.
        Stretch = "stretch",
    }
}

keyword! {
    /// Where spare room goes along a stack, or between a grid's columns.
    Justify {
        Start = "start",
        Center = "center",
        End = "end",
        SpaceBetween = "space-between",
        SpaceAround = "space-around",
        SpaceEvenly = "space-evenly",
    }
}

component! {
    /// Places an element's children, and sizes its auto sides to them. Everything under it follows its parent.
    UIContainer {
        /// How they are placed.
        layout "layout": Flow = Flow::VStack => STRUCTURE;
        /// Between children.
        gap "gap": f32 = 0.0, in POSITIVE => LAYOUT;
        /// Between the rows of a grid, or the lines of a stack that wraps, in place of `gap`.
        line_gap "lineGap": Option<f32> = None, in POSITIVE, from f32 => LAYOUT;
        /// Inside its edges.
        padding "padding": Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => LAYOUT;
        /// Where children sit across a stack, or in their cells.
        align "align": Alignment = Alignment::Auto => LAYOUT;
        /// Where spare room goes along a stack, or between a grid's columns.
        justify "justify": Justify = Justify::Start => LAYOUT;
        /// Whether a stack that is full starts another line.
        wrap "wrap": bool = false => LAYOUT;
        /// How many a grid has. With 0, one for each of `columnWidths`, or as many as fit if that is one length.
        columns "columns": u32 = 0, in TRACKS => LAYOUT;
        /// Repeated across a grid. 0 fits the widest child, and up to 1 is a share of what is left. With none, all share.
        column_widths "columnWidths": Arc<[f32]> = Arc::default(), in POSITIVE, from impl Into<Arc<[f32]>> => LAYOUT;
        /// Of a grid's rows. 0 fits each row's tallest child.
        row_height "rowHeight": f32 = 0.0, in POSITIVE => LAYOUT;
        /// Whether left and right swap inside it in a right-to-left locale.
        mirror "mirror": bool = true => STRUCTURE;
    }
}

impl UIContainer {
    /// A column.
    pub fn vstack(gap: f32) -> Self {
        Self::default().gap(gap)
    }

    /// A row.
    pub fn hstack(gap: f32) -> Self {
        Self::vstack(gap).layout(Flow::HStack)
    }

    /// Equal columns.
    pub fn grid(columns: u32, gap: f32) -> Self {
        Self::vstack(gap).layout(Flow::Grid).columns(columns)
    }
}

component! {
    /// How an element takes its place in a container. The limits hold outside one too. A limit of 0 is not set.
    UILayoutItem {
        /// Its share of a stack's spare length, against its siblings' shares. In a grid, any share fills the cell.
        fill "fill": f32 = 0.0, in POSITIVE => LAYOUT;
        /// Where it sits across a stack, or in its cell.
        align "align": Alignment = Alignment::Auto => LAYOUT;
        /// Whether the container leaves it to its own anchor, takes no room for it, and does not scroll it.
        ignore "ignore": bool = false => STRUCTURE;
        /// Moves it from where it is placed, and moves nothing else.
        offset "offset": [f32; 2] = [0.0; 2] => POSITION;
        /// The least width.
        min_w "minW": f32 = 0.0, in POSITIVE => LAYOUT;
        /// The least height.
        min_h "minH": f32 = 0.0, in POSITIVE => LAYOUT;
        /// The greatest width.
        max_w "maxW": f32 = 0.0, in POSITIVE => LAYOUT;
        /// The greatest height.
        max_h "maxH": f32 = 0.0, in POSITIVE => LAYOUT;
    }
}

component! {
    /// Places an element in its parent as uGUI does, but with y running down, in place of its anchor, offset and size.
    RectTransform {
        /// What its top left corner is pinned to, in fractions of the parent's box.
        anchor_min "anchorMin": [f32; 2] = [0.5; 2] => LAYOUT;
        /// What its bottom right corner is pinned to.
        anchor_max "anchorMax": [f32; 2] = [0.5; 2] => LAYOUT;
        /// From `anchorMin` to its top left corner.
        offset_min "offsetMin": [f32; 2] = [-50.0; 2] => LAYOUT;
        /// From `anchorMax` to its bottom right corner.
        offset_max "offsetMax": [f32; 2] = [50.0; 2] => LAYOUT;
        /// What it turns and scales about, in fractions of its own box.
        pivot "pivot": [f32; 2] = [0.5; 2] => POSITION;
        /// Whether its width is its content's instead, growing about its pivot.
        auto_width "autoWidth": bool = false => LAYOUT;
        /// Likewise its height.
        auto_height "autoHeight": bool = false => LAYOUT;
    }
}

impl RectTransform {
    pub(crate) fn is_auto(&self, axis: usize) -> bool {
        [self.auto_width, self.auto_height][axis]
    }
    /// The parent's box, less `insets`.
    pub fn stretch(insets: impl Into<Insets>) -> Self {
        let insets: Insets = insets.into();
        Self::default()
            .anchor_min([0.0; 2])
            .anchor_max([1.0; 2])
            .offset_min(insets.near().into())
            .offset_max((-insets.far()).into())
    }
}

component! {
    /// Stretches an element's auto sides over the safe area, so that what follows it is clear of notches.
    SafeArea {
        /// Whether it keeps clear of the top edge's inset.
        apply_top "applyTop": bool = true => LAYOUT;
        /// Whether it keeps clear of the right edge's inset.
        apply_right "applyRight": bool = true => LAYOUT;
        /// Whether it keeps clear of the bottom edge's inset.
        apply_bottom "applyBottom": bool = true => LAYOUT;
        /// Whether it keeps clear of the left edge's inset.
        apply_left "applyLeft": bool = true => LAYOUT;
    }
}

component! {
    /// Clips an element's children to its box, and lets the player scroll them.
    UIScroll {
        /// Whether it scrolls sideways.
        horizontal "horizontal": bool = false => WIDGET | STRUCTURE;
        /// Whether it scrolls up and down.
        vertical "vertical": bool = true => WIDGET | STRUCTURE;
        /// How far it is scrolled from the side where reading starts. It is kept within the content.
        x "x": f64 = 0.0, in FAR => POSITION;
        /// How far it is scrolled from the top. It is kept within the content.
        y "y": f64 = 0.0, in FAR => POSITION;
        /// Whether it glides on after a drag.
        inertia "inertia": bool = true;
        /// Whether it gets the default scrollbars, where it has no such parts of its own.
        scrollbar "scrollbar": bool = true => WIDGET | STRUCTURE;
        /// Whether it stays at the bottom as content is added, unless the player has scrolled away.
        stick_to_end "stickToEnd": bool = false => POSITION;
    }
}

component! {
    /// A scroll view of rows that are all alike. Only those in sight exist, so their number costs nothing.
    UIList {
        /// How many rows there are.
        count "count": u32 = 0, in FAR => WIDGET;
        /// The name of the template that each is made from.
        template "template": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET | STRUCTURE;
        /// The height of each.
        row_height "rowHeight": f32 = 40.0, in POSITIVE => WIDGET;
        /// How many stand side by side, sharing the width.
        columns "columns": u32 = 1, in TRACKS => WIDGET;
        /// Between them.
        gap "gap": f32 = 0.0, in POSITIVE => WIDGET;
        /// Around them all.
        padding "padding": Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => WIDGET;
    }
}
