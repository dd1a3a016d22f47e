//! Components that place elements.

use std::sync::Arc;

use crate::component;
use crate::geometry::Insets;
use crate::keyword;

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

keyword! {
    /// Where a scroll view comes to rest: with this edge of one of its children at the same edge of the view.
    ScrollSnap {
        /// Anywhere.
        None = "none",
        Start = "start",
        Center = "center",
        End = "end",
    }
}

component! {
    /// Places an element's children, and sizes its auto sides to them. Everything under it follows its parent.
    UIContainer as CONTAINER {
        /// How they are placed.
        layout: Flow = Flow::VStack => STRUCTURE;
        /// Between children.
        gap: f32 = 0.0, in POSITIVE => LAYOUT;
        /// Between the rows of a grid, or the lines of a stack that wraps, in place of `gap`.
        line_gap: Option<f32> = None, in POSITIVE, from f32 => LAYOUT;
        /// Inside its edges.
        padding: Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => LAYOUT;
        /// Where children sit across a stack, or in their cells.
        align: Alignment = Alignment::Auto => LAYOUT;
        /// Where children sit across their cells in a grid, in place of `align`, which then only places them down.
        justify_items: Alignment = Alignment::Auto => LAYOUT;
        /// Where spare room goes along a stack, or between a grid's columns.
        justify: Justify = Justify::Start => LAYOUT;
        /// Whether a stack that is full starts another line.
        wrap: bool = false => LAYOUT;
        /// How many a grid has. With 0, one for each of `columnWidths`, or as many as fit if that is one length.
        columns: u32 = 0, in 0.0..=1000.0 => LAYOUT;
        /// Repeated across a grid. 0 fits the widest child, and up to 1 is a share of what is left. With none, all share.
        column_widths: Arc<[f32]> = Arc::default(), in POSITIVE, from impl Into<Arc<[f32]>> => LAYOUT;
        /// Of a grid's rows. 0 fits each row's tallest child.
        row_height: f32 = 0.0, in POSITIVE => LAYOUT;
        /// Whether left and right swap inside it in a right-to-left locale.
        mirror: bool = true => STRUCTURE;
    }
}

impl UIContainer {
    /// A container that stacks its children from top to bottom, `gap` apart.
    pub fn vstack(gap: f32) -> Self {
        Self::default().gap(gap)
    }

    /// A container that puts its children in a row, `gap` apart.
    pub fn hstack(gap: f32) -> Self {
        Self::vstack(gap).layout(Flow::HStack)
    }

    /// A container that puts its children in equal columns, `gap` apart.
    pub fn grid(columns: u32, gap: f32) -> Self {
        Self::vstack(gap).layout(Flow::Grid).columns(columns)
    }
}

component! {
    /// How an element takes its place in a container. The limits hold outside one too. A limit of 0 is not set.
    UILayoutItem as LAYOUT_ITEM {
        /// Its share of a stack's spare length, against its siblings' shares. In a grid, any share fills the cell.
        fill: f32 = 0.0, in POSITIVE => LAYOUT;
        /// Where it sits across a stack, or in its cell.
        align: Alignment = Alignment::Auto => LAYOUT;
        /// Where it sits across its cell in a grid, in place of `align`, which then only places it down.
        justify_self: Alignment = Alignment::Auto => LAYOUT;
        /// How many of a grid's columns it covers.
        column_span: u32 = 1, in 1.0..=1000.0 => LAYOUT;
        /// How many of a grid's rows it covers.
        row_span: u32 = 1, in 1.0..=1000.0 => LAYOUT;
        /// Whether the container leaves it to its own anchor, takes no room for it, and does not scroll it.
        ignore: bool = false => STRUCTURE;
        /// Moves it from where it is placed, and moves nothing else.
        offset: [f32; 2] = [0.0; 2] => POSITION;
        /// The least width.
        min_w: f32 = 0.0, in POSITIVE => LAYOUT;
        /// The least height.
        min_h: f32 = 0.0, in POSITIVE => LAYOUT;
        /// The greatest width.
        max_w: f32 = 0.0, in POSITIVE => LAYOUT;
        /// The greatest height.
        max_h: f32 = 0.0, in POSITIVE => LAYOUT;
    }
}

component! {
    /// Places an element in its parent as uGUI does, but with y running down, in place of its anchor, offset and size.
    RectTransform as RECT_TRANSFORM {
        /// What its top left corner is pinned to, in fractions of the parent's box.
        anchor_min: [f32; 2] = [0.5; 2] => LAYOUT;
        /// What its bottom right corner is pinned to.
        anchor_max: [f32; 2] = [0.5; 2] => LAYOUT;
        /// From `anchorMin` to its top left corner.
        offset_min: [f32; 2] = [-50.0; 2] => LAYOUT;
        /// From `anchorMax` to its bottom right corner.
        offset_max: [f32; 2] = [50.0; 2] => LAYOUT;
        /// What it turns and scales about, in fractions of its own box.
        pivot: [f32; 2] = [0.5; 2] => POSITION;
        /// Whether its width is its content's instead, growing about its pivot.
        auto_width: bool = false => LAYOUT;
        /// Whether its height is its content's, growing about its pivot.
        auto_height: bool = false => LAYOUT;
    }
}

impl RectTransform {
    /// Whether its side along `axis`, 0 for across and 1 for down, is its content's.
    pub fn is_auto(&self, axis: usize) -> bool {
        [self.auto_width, self.auto_height][axis]
    }

    /// A transform that fills the parent's box, less `insets`.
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
    SafeArea as SAFE_AREA {
        /// Whether it keeps clear of the top edge's inset.
        apply_top: bool = true => LAYOUT;
        /// Whether it keeps clear of the right edge's inset.
        apply_right: bool = true => LAYOUT;
        /// Whether it keeps clear of the bottom edge's inset.
        apply_bottom: bool = true => LAYOUT;
        /// Whether it keeps clear of the left edge's inset.
        apply_left: bool = true => LAYOUT;
    }
}

component! {
    /// Clips an element's children to its box, and lets the player scroll them.
    UIScroll as SCROLL {
        /// Whether it scrolls sideways.
        horizontal: bool = false => WIDGET | STRUCTURE;
        /// Whether it scrolls up and down.
        vertical: bool = true => WIDGET | STRUCTURE;
        /// How far it is scrolled from the side where reading starts. It is kept within the content.
        x: f64 = 0.0, in 0.0..=1e15 => POSITION;
        /// How far it is scrolled from the top. It is kept within the content.
        y: f64 = 0.0, in 0.0..=1e15 => POSITION;
        /// Whether it glides on after a drag.
        inertia: bool = true;
        /// Whether it gets the default scrollbars, where it has no such parts of its own.
        scrollbar: bool = true => WIDGET | STRUCTURE;
        /// Whether it stays at the bottom as content is added, unless the player has scrolled away.
        stick_to_end: bool = false => POSITION;
        /// Where it comes to rest after the player has scrolled it. The wheel and keys then go from one child to the next.
        snap: ScrollSnap = ScrollSnap::None;
        /// Whether a finger can pull its content past the ends, from where that springs back.
        overscroll: bool = false;
    }
}

impl UIScroll {
    /// The share of a view that a page scrolls. As in Chromium, an eighth stays in sight.
    pub const PAGE: f32 = 0.875;
}
