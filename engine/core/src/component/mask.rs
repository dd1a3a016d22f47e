//! Flags that let the engine tell in one test what an entity has, and what an edit costs.

use crate::widget::WidgetFlags;

bitflags::bitflags! {
    /// The work that an edit calls for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Change: u8 {
        /// Shape the label again, then measure.
        const TEXT = 1;
        /// Measure the box and break its lines, then position and paint.
        const LAYOUT = 1 << 1;
        /// Position the box, and what follows it.
        const POSITION = 1 << 2;
        /// Write the quads again.
        const PAINT = 1 << 3;
        /// Find the element's place in paint order.
        const ORDER = 1 << 4;
        /// Update the tree's indices and links, or decide which screens show.
        const STRUCTURE = 1 << 5;
        /// Run a widget's `sync` and `style`. With `STRUCTURE`, ask for its default parts again too.
        const WIDGET = 1 << 6;
        /// Show or hide the element. It keeps its box and its quads.
        const VISIBILITY = 1 << 7;
    }
}

bitflags::bitflags! {
    /// Which of the engine's components an entity has, and the [`WidgetFlags`] of its widgets.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ComponentMask: u64 {
        /// `UIContainer`.
        const CONTAINER = 1 << 0;
        /// `UILayoutItem`.
        const LAYOUT_ITEM = 1 << 1;
        /// `RectTransform`.
        const RECT_TRANSFORM = 1 << 2;
        /// `SafeArea`.
        const SAFE_AREA = 1 << 3;
        /// `UIScroll`.
        const SCROLL = 1 << 4;
        /// `UIGroup`.
        const GROUP = 1 << 5;
        /// `UIBoxStyle`.
        const BOX_STYLE = 1 << 6;
        /// `UISpriteStyle`.
        const SPRITE_STYLE = 1 << 7;
        /// `UITextStyle`.
        const TEXT_STYLE = 1 << 8;
        /// `UIRichText`.
        const RICH_TEXT = 1 << 9;
        /// `UILocalized`.
        const LOCALIZED = 1 << 10;
        /// `UIStates`.
        const STATES = 1 << 11;
        /// `UIPart`.
        const PART = 1 << 12;
        /// `UINavigation`.
        const NAVIGATION = 1 << 13;
        /// `UIShader`.
        const SHADER = 1 << 14;
        /// `UIFollow`.
        const FOLLOW = 1 << 15;
        /// `UISurface`.
        const SURFACE = 1 << 16;
        /// `Canvas`.
        const CANVAS = 1 << 17;
        /// `Transform`.
        const TRANSFORM = 1 << 18;
        /// `Camera`.
        const CAMERA = 1 << 19;
        /// `Sprite`.
        const SPRITE = 1 << 20;
        /// `Shape2D`.
        const SHAPE = 1 << 21;
        /// `UITransition`.
        const TRANSITION = 1 << 22;
        /// `UIBind`.
        const BIND = 1 << 23;
        /// `UIRepeat`.
        const REPEAT = 1 << 24;
        /// `UIOn`.
        const ON = 1 << 25;
        /// `UISound`.
        const SOUND = 1 << 26;
        /// Any component that is not the engine's own: a widget, or a game's data.
        const CUSTOM = 1 << 27;
        /// Any widget.
        const WIDGET = 1 << 28;

        /// `UIScreen`, which has storage of its own and is never in an entity's mask.
        const SCREEN = 1 << 29;
        /// `UINode`, which has storage of its own and is never in an entity's mask.
        const NODE = 1 << 30;
        /// `UIAnimator`, which has storage of its own and is never in an entity's mask.
        const ANIMATOR = 1 << 31;

        /// [`WidgetFlags::CONTROL`].
        const CONTROL = Self::of_widget(WidgetFlags::CONTROL).bits();
        /// [`WidgetFlags::FOCUSABLE`].
        const FOCUSABLE = Self::of_widget(WidgetFlags::FOCUSABLE).bits();
        /// [`WidgetFlags::FOCUSABLE_WHEN_EMPTY`].
        const FOCUSABLE_WHEN_EMPTY = Self::of_widget(WidgetFlags::FOCUSABLE_WHEN_EMPTY).bits();
        /// [`WidgetFlags::HAS_VALUE`].
        const HAS_VALUE = Self::of_widget(WidgetFlags::HAS_VALUE).bits();
        /// [`WidgetFlags::HAS_PARTS`].
        const HAS_PARTS = Self::of_widget(WidgetFlags::HAS_PARTS).bits();
        /// [`WidgetFlags::HAS_BOX`].
        const HAS_BOX = Self::of_widget(WidgetFlags::HAS_BOX).bits();
        /// [`WidgetFlags::SELECTS_TEXT`].
        const SELECTS_TEXT = Self::of_widget(WidgetFlags::SELECTS_TEXT).bits();
        /// [`WidgetFlags::TAKES_TEXT`].
        const TAKES_TEXT = Self::of_widget(WidgetFlags::TAKES_TEXT).bits();
        /// [`WidgetFlags::TAKES_INTEREST`].
        const TAKES_INTEREST = Self::of_widget(WidgetFlags::TAKES_INTEREST).bits();
        /// [`WidgetFlags::VIRTUAL_SCROLL`].
        const VIRTUAL_SCROLL = Self::of_widget(WidgetFlags::VIRTUAL_SCROLL).bits();
        /// [`WidgetFlags::TOP_LAYER`].
        const TOP_LAYER = Self::of_widget(WidgetFlags::TOP_LAYER).bits();
        /// [`WidgetFlags::SOLID`].
        const SOLID = Self::of_widget(WidgetFlags::SOLID).bits();
        /// [`WidgetFlags::HOLDS_CHILDREN`].
        const HOLDS_CHILDREN = Self::of_widget(WidgetFlags::HOLDS_CHILDREN).bits();
        /// [`WidgetFlags::SWITCHES_TABS`].
        const SWITCHES_TABS = Self::of_widget(WidgetFlags::SWITCHES_TABS).bits();
        /// [`WidgetFlags::REVEALS_FOCUS`].
        const REVEALS_FOCUS = Self::of_widget(WidgetFlags::REVEALS_FOCUS).bits();
        /// [`WidgetFlags::OBSERVES_SIZE`].
        const OBSERVES_SIZE = Self::of_widget(WidgetFlags::OBSERVES_SIZE).bits();
    }
}

impl ComponentMask {
    /// How many of the lowest bits each stand for one component.
    pub const TABLES: usize = 27;
    /// Scroll views and virtual lists.
    pub const SCROLLS: Self = Self::SCROLL.union(Self::VIRTUAL_SCROLL);
    /// The components that a [`UIPart`](crate::model::UIPart) can belong to.
    pub const OWNS_PARTS: Self = Self::HAS_PARTS.union(Self::SCROLLS);
    /// The components under which everything follows its parent.
    pub const ARRANGES: Self = Self::CONTAINER
        .union(Self::SCROLLS)
        .union(Self::SAFE_AREA)
        .union(Self::FOLLOW)
        .union(Self::HOLDS_CHILDREN)
        .union(Self::TOP_LAYER);
    /// The components whose look may depend on a control's state.
    pub const STATEFUL: Self = Self::STATES.union(Self::PART);
    /// The components that may change the defaults of the node beside them.
    pub const OWN_DEFAULTS: Self = Self::HAS_BOX.union(Self::PART);
    /// Sprites and shapes.
    pub const FIGURE: Self = Self::SPRITE.union(Self::SHAPE);
    /// The components that belong to the game's world, and leave the element beside them as it is.
    pub const OF_WORLD: Self = Self::FIGURE.union(Self::TRANSFORM).union(Self::CAMERA).union(Self::CANVAS);
    /// The components that connect an entity to the game, and leave the element beside them as it is.
    pub const OF_LOGIC: Self = Self::BIND.union(Self::REPEAT).union(Self::ON).union(Self::SOUND);
    /// The components that give an entity with no node a box as large as its parent's, only to hold its children together.
    pub const GROUPING: Self = Self::GROUP.union(Self::TRANSITION);
    /// The components whose numbers no clip or tween drives.
    pub const NOT_ANIMATED: Self = Self::SCREEN.union(Self::ANIMATOR).union(Self::TRANSITION);
    /// The components that change how an element is laid out, drawn or used.
    pub const OF_UI: Self = Self::all().difference(Self::OF_WORLD).difference(Self::OF_LOGIC).difference(Self::CUSTOM);
    /// The components that depend on a place in the world.
    pub const SPATIAL: Self = Self::OF_WORLD.union(Self::FOLLOW).union(Self::SURFACE);
    /// The components that need a box, and get a blank one on an entity with no [`UINode`](crate::model::UINode).
    pub const NEEDS_BOX: Self = Self::from_bits_retain((1 << Self::TABLES) - 1)
        .difference(Self::OF_WORLD.union(Self::NAVIGATION).union(Self::STATES).union(Self::SURFACE))
        .difference(Self::OF_LOGIC)
        .union(Self::HAS_BOX);

    /// Whether these components need a box only for [grouping](Self::GROUPING).
    #[inline]
    pub fn is_only_grouping(self) -> bool {
        self.intersects(Self::GROUPING) && !self.intersects(Self::NEEDS_BOX - Self::GROUPING)
    }

    /// The bits that stand for a widget's flags.
    pub const fn of_widget(flags: WidgetFlags) -> Self {
        Self::from_bits_retain((flags.difference(WidgetFlags::UNSAVED).bits() as u64) << 32)
    }
}
