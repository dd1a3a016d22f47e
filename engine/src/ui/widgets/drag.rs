//! Drag and drop. A ghost of the element is carried, and nothing moves until the game moves it.

use glam::Vec2;
use legion::Entity;

use crate::model::Has;
use crate::tree::{Drive, Slot};
use crate::{
    Components, Element, Kind, Navigation, PointerId, Rect, UIDraggable, UIDropTarget, UIGroup, Ui, UiEvent,
    UiEventKind,
};

pub struct Drag {
    pub source: Slot,
    ghost: Option<Slot>,
    /// The source's bounds when it was picked up, from the pointer, in device pixels.
    bounds: Rect,
    /// With none, the ghost goes with focus.
    pointer: Option<(PointerId, Vec2)>,
    /// The target that would take it now.
    pub over: Option<Slot>,
    /// Whether it is held at the edge of a view that is scrolling for that.
    pub is_scrolling: bool,
}

/// Leaves only what an element looks like.
fn make_inert(element: &mut Element) {
    let Element { components: all, children, .. } = std::mem::take(element);
    element.children = children;
    element.components = Components {
        node: all.node.map(|node| if node.kind == Kind::Button { node.kind(Kind::Panel) } else { node }),
        container: all.container,
        layout_item: all.layout_item,
        rect_transform: all.rect_transform,
        group: all.group,
        box_style: all.box_style,
        sprite_style: all.sprite_style,
        text_style: all.text_style,
        shader: all.shader,
        rich_text: all.rich_text,
        localized: all.localized,
        progress: all.progress,
        ..Components::default()
    };
}

impl Ui {
    /// The element that the player is carrying.
    pub fn dragged(&self) -> Option<Entity> {
        self.tree.entities[self.widgets.drag.as_ref()?.source]
    }

    /// Whether `target` would take what is being carried.
    pub(in crate::ui) fn accepts(&self, target: Slot) -> bool {
        let carried = self
            .widgets
            .drag
            .as_ref()
            .filter(|drag| !self.tree.links.is_within(target, drag.source) && !self.tree.is_disabled(target));
        let pair = carried
            .and_then(|drag| self.tree.get::<UIDraggable>(drag.source))
            .zip(self.tree.get::<UIDropTarget>(target));
        pair.is_some_and(|(carried, target)| target.accepts.is_empty() || target.accepts.contains(&carried.kind))
    }

    fn touch_drag_looks(&mut self, source: Slot) {
        let targets: Vec<_> = self.tree.extras.drop_target.keys().copied().chain([source]).collect();
        targets.into_iter().for_each(|slot| self.touch_looks(slot));
    }

    /// `pointer` is where it went down. Returns false if something else is being carried.
    pub(in crate::ui) fn start_drag(&mut self, source: Slot, pointer: Option<(PointerId, Vec2)>) -> bool {
        if self.widgets.drag.is_some() {
            return false;
        }
        let mut bounds = self.layout.bounds_in(&self.tree, source, None);
        let grip = pointer
            .map_or(bounds.center(), |(_, position)| self.layout.pointer_to_pixels(&self.tree, source, position));
        let size = self.layout.boxes[source].size;
        let corner = bounds.center() - size / 2.0 - grip;
        bounds = Rect::between(corner, corner + size);

        let mut ghost = self.snapshot(source);
        ghost.for_each_mut(&mut make_inert);
        ghost.components.node = ghost.components.node.or_else(|| self.tree.undressed(source).cloned());
        if let Some(node) = &mut ghost.components.node {
            let outer = self.zoom_around(source);
            (node.scale_x, node.scale_y) = (node.scale_x * outer.x, node.scale_y * outer.y);
        }
        ghost.components.group.get_or_insert_with(|| UIGroup::default().into()).opacity = 0.85;
        let ghost = self.float(source, ghost);
        self.widgets.drag = Some(Drag { source, ghost, bounds, pointer, over: None, is_scrolling: false });
        self.touch_drag_looks(source);
        self.announce(UiEventKind::DragStarted, source, pointer);
        self.place_ghost();
        true
    }

    pub(in crate::ui) fn carry(&mut self, pointer: (PointerId, Vec2)) {
        let source = self.widgets.drag.as_ref().map(|drag| drag.source);
        let under = source.and_then(|source| self.hit_under(pointer.1, source));
        let over = under.and_then(|slot| self.tree.links.outward(slot).find(|slot| self.accepts(*slot)));
        if let Some(drag) = &mut self.widgets.drag {
            (drag.pointer, drag.is_scrolling) = (Some(pointer), true);
        }
        self.hover_drag(over);
    }

    fn hover_drag(&mut self, over: Option<Slot>) {
        if let Some(old) =
            self.widgets.drag.as_mut().map(|drag| std::mem::replace(&mut drag.over, over)).filter(|old| *old != over)
        {
            self.touch_looks(old);
            self.touch_looks(over);
        }
    }

    pub(super) fn place_ghost(&mut self) {
        let Some(&Drag { source, ghost, bounds, pointer, .. }) = self.widgets.drag.as_ref() else { return };
        if !self.layout.boxes[source].shown || self.tree.is_disabled(source) {
            return self.end_drag(false);
        }
        let grip = pointer
            .map(|(_, position)| self.layout.pointer_to_pixels(&self.tree, source, position))
            .unwrap_or_else(|| {
                let focused = self.interaction.focus.current.unwrap_or(source);
                self.hover_drag(Some(focused).filter(|slot| self.accepts(*slot)));
                // A little aside, so that what is under it shows.
                self.layout.bounds_in(&self.tree, focused, None).center() + bounds.size() * Vec2::new(0.2, -0.2)
            });
        let corner = (grip + bounds.min()).round();
        if let Some(ghost) = ghost.filter(|_| corner.is_finite()) {
            self.tree.set_drive(ghost, Some(Drive::Exactly(Rect { x: corner.x, y: corner.y, ..bounds })));
        }
    }

    /// With `drops` it goes to the target that it is over, if there is one.
    pub(in crate::ui) fn end_drag(&mut self, drops: bool) {
        let Some(Drag { source, ghost, pointer, over, .. }) = self.widgets.drag.take() else { return };
        ghost.into_iter().for_each(|ghost| self.destroy_subtree(ghost));
        self.touch_drag_looks(source);
        if let Some(target) = over.filter(|_| drops) {
            let value = self.tree.get::<UIDraggable>(source).map(|draggable| draggable.data.clone().into());
            let (event, source_row) = (self.event(UiEventKind::Dropped, target, pointer), self.row_number(source));
            self.emit(target, UiEvent { value, source: self.tree.entities[source], source_row, ..event });
        }
        self.announce(UiEventKind::DragEnded, source, pointer);
    }

    /// Scrolls the view that a pointer holds something near the edge of.
    pub(super) fn scroll_under_drag(&mut self, seconds: f32) {
        /// In the view's px, and in those per second.
        const EDGE: f32 = 36.0;
        const SPEED: f32 = 700.0;
        let Some(pointer) = self.widgets.drag.as_ref().and_then(|drag| drag.pointer).filter(|_| seconds > 0.0) else {
            return;
        };
        let views: Vec<_> = self.hit(pointer.1).into_iter().flat_map(|slot| self.scroll_views(slot)).collect();
        let has_moved = views.into_iter().any(|view| {
            let (point, size) = (self.layout.point_in_box(&self.tree, view, pointer.1), self.layout.boxes[view].size);
            let edge = (size / 4.0).min(Vec2::splat(EDGE * self.density(view) as f32));
            self.scroll_by(view, (point - point.clamp(edge, size - edge)) / edge * SPEED * seconds.min(0.1))
        });
        self.carry(pointer);
        self.widgets.drag.iter_mut().for_each(|drag| drag.is_scrolling = has_moved);
    }

    pub(super) fn navigate_drag(&mut self, navigation: Navigation) -> Option<bool> {
        let is_draggable = |slot: &Slot| self.tree.links[*slot].has.contains(Has::DRAGGABLE);
        match (navigation, self.widgets.drag.as_ref().map(|drag| drag.pointer.is_some())) {
            (Navigation::Grab, None) => _ = self.start_drag(self.interaction.focus.current.filter(is_draggable)?, None),
            (Navigation::Back, Some(_)) => self.end_drag(false),
            (Navigation::Activate | Navigation::Release | Navigation::Grab, Some(false)) => self.end_drag(true),
            (Navigation::Press, Some(false)) => {}
            _ => return None,
        }
        Some(true)
    }

    /// What is being carried with no pointer.
    pub(in crate::ui) fn carried_by_focus(&self) -> Option<Slot> {
        self.widgets.drag.as_ref().filter(|drag| drag.pointer.is_none()).map(|drag| drag.source)
    }

    pub(super) fn forget_drag(&mut self, slot: Slot) {
        let Some(drag) = &mut self.widgets.drag else { return };
        drag.ghost.take_if(|ghost| *ghost == slot);
        drag.over.take_if(|over| *over == slot);
        if drag.source == slot {
            self.end_drag(false);
        }
    }
}
