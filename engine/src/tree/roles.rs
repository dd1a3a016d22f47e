//! What its components make an entity: a control, a scroll view, a widget's inner part, or something in the world.

use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Kind, StateLook, Transform, UIScroll, UIStates};
use hudlight_core::widget::WidgetValue;

use super::{NodeFlags, Slot, Tree};

impl Tree {
    /// Whether the entity has any of these components or widget flags.
    #[inline]
    pub fn has(&self, slot: Slot, any: ComponentMask) -> bool {
        self.links[slot].mask.intersects(any)
    }

    pub fn is_button(&self, slot: Slot) -> bool {
        self.nodes[slot].as_ref().is_some_and(|node| node.kind == Kind::Button)
    }

    /// Whether the player works it as a whole.
    #[inline]
    pub fn is_control(&self, slot: Slot) -> bool {
        self.is_button(slot) || self.has(slot, ComponentMask::CONTROL)
    }

    pub fn is_disabled(&self, slot: Slot) -> bool {
        self.links[slot].is(NodeFlags::DISABLED)
    }

    /// A disabled control is darkened whole, unless it has a look of its own for that.
    pub fn is_dimmed(&self, slot: Slot) -> bool {
        let has_look =
            |above| self.get::<UIStates>(above).is_some_and(|states| states.disabled != StateLook::default());
        self.is_disabled(slot) && !self.links.ancestry(slot).take_while(|above| self.is_disabled(*above)).any(has_look)
    }

    /// Whether it is hovered and held by itself, and not with a control around it.
    pub fn has_own_state(&self, slot: Slot) -> bool {
        self.is_control(slot) || self.links[slot].is(NodeFlags::HANDLE)
    }

    /// The element whose state `slot` shows: the nearest control, or else itself.
    pub fn control_of(&self, slot: Slot) -> Slot {
        self.links.ancestry(slot).find(|above| self.has_own_state(*above)).unwrap_or(slot)
    }

    /// What the entity's first widget with a value holds.
    #[inline]
    pub fn value(&self, slot: Slot) -> Option<WidgetValue> {
        let mut customs = self.customs(slot).iter();
        customs.find_map(|custom| custom.behavior.as_ref()?.value(&**self.target_of(slot, &custom.component)))
    }

    /// Whether two elements are on different layout variants of one screen.
    pub fn are_on_variants(&self, one: Slot, other: Slot) -> bool {
        let screens = self.links[one].screen.zip(self.links[other].screen);
        screens.is_some_and(|(a, b)| a != b && self.names[a] == self.names[b] && !self.names[a].is_empty())
    }

    /// Whether a widget made it, and it has no name by which the game could know of it.
    pub fn is_internal(&self, slot: Slot) -> bool {
        self.links[slot].is(NodeFlags::GENERATED) && self.names[slot].is_empty()
    }

    /// Whether it is a widget's private business, as what is in a shadow tree is: internal, and not in a row that the game fills.
    pub fn is_in_shadow(&self, slot: Slot) -> bool {
        let is_in_games_row = || {
            let root = self.links.ancestry(slot).find(|above| self.links[*above].is(NodeFlags::GENERATED_ROOT));
            root.is_some_and(|root| self.rows.number(root).is_some()) && self.popup_around(slot).is_none()
        };
        self.is_internal(slot) && !is_in_games_row()
    }

    /// `slot`, or the widget in whose [shadow](Self::is_in_shadow) it is.
    pub fn shadow_host(&self, slot: Slot) -> Slot {
        self.links.ancestry(slot).find(|above| !self.is_in_shadow(*above)).unwrap_or(slot)
    }

    /// The children that no widget made, and that have not been destroyed.
    pub fn own_children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.links.children(slot).filter(|child| !self.links[*child].is(NodeFlags::UNLISTED))
    }

    /// The number of the row of a list that `slot` is in, or is.
    pub fn row_number(&self, slot: Slot) -> Option<u32> {
        let mut generated = self.links.ancestry(slot).take_while(|above| self.links[*above].is(NodeFlags::GENERATED));
        generated.find_map(|above| self.rows.number(above))
    }

    /// The enabled scroll views that `slot` is in, or is, from the inside out.
    pub fn scroll_views(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.links.outward(slot).filter(|view| self.has(*view, ComponentMask::SCROLL) && !self.is_disabled(*view))
    }

    /// Of some entities, the one that shares the deepest ancestor with `from`. Ties go to the first in scene order.
    pub fn nearest_to(&self, from: Slot, candidates: impl Iterator<Item = Slot>) -> Option<Slot> {
        let shared_depth = |slot: Slot| {
            let shared = self.links.ancestry(slot).find(|above| self.links.is_within(from, *above));
            shared.map_or(0, |shared| self.links[shared].depth)
        };
        candidates
            .min_by(|one, other| shared_depth(*other).cmp(&shared_depth(*one)).then(self.links.compare(*one, *other)))
    }

    pub fn scroll_offset(&self, view: Slot) -> [f64; 2] {
        self.get::<UIScroll>(view).map_or([0.0; 2], |scroll| [scroll.x, scroll.y])
    }

    /// Whether scrolling `view` moves `slot`.
    pub fn scrolls_with(&self, slot: Slot, view: Slot) -> bool {
        let child = self.links.outward(slot).find(|child| self.links[*child].container() == Some(view));
        child.is_some_and(|child| self.links[child].is(NodeFlags::SCROLLED) || self.rows.number(child).is_some())
    }

    /// Whether a `Transform` on it or above it hides it.
    #[inline]
    pub fn is_hidden_in_world(&self, slot: Slot) -> bool {
        self.links.ancestry(slot).any(|above| self.get::<Transform>(above).is_some_and(|it| !it.visible))
    }

    /// The surface that an entity is drawn on, in place of the view.
    #[inline]
    pub fn surface_of(&self, slot: Slot) -> Option<Slot> {
        let mut ancestry = self.links.ancestry(slot).take_while(|above| self.links[*above].is(NodeFlags::ON_SURFACE));
        ancestry.find(|above| self.links[*above].mask.contains(ComponentMask::SURFACE))
    }

    /// Whether the camera decides where an element is seen.
    #[inline]
    pub fn is_tied_to_world(&self, slot: Slot) -> bool {
        let follows = || self.links.outward(slot).any(|outer| self.links[outer].mask.contains(ComponentMask::FOLLOW));
        match self.surface_of(slot) {
            Some(surface) => self.links[surface].mask.contains(ComponentMask::TRANSFORM),
            None => self.has_any(ComponentMask::FOLLOW) && follows(),
        }
    }
}
