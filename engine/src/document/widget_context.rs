//! The contexts that widgets are given, over a [`Document`].

use std::any::TypeId;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use glam::Vec2;
use hudlight_core::accesskit::NodeId;
use hudlight_core::component::{AnyComponent, Change, ComponentMask, ComponentType};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::PointerId;
use hudlight_core::model::{PartRole, UINode, UIPart};
use hudlight_core::widget::{
    AnyState, Beside, BoxLayout, Caret, EventCx, Grab, OutlineItem, PartStyle, PopoverMode, PopupKind, SyncCx,
    TextLayout, WidgetCx, WidgetFlags,
};
use hudlight_core::{Element, Severity, UiError};
use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Document, WidgetId};
use crate::events::{PointerAt, describe};
use crate::input::Clipboard;
use crate::tree::{NodeFlags, PlacementOverride, Slot, serial_number};

/// `D` is a shared reference for a context that only reads, and a unique one for the others.
pub(crate) struct WidgetContext<D> {
    document: D,
    id: WidgetId,
    entity: Entity,
}

/// A node with no element has the id of its widget's, and its index above that. No entity's number comes near these.
pub(crate) fn access_child_id(entity: Entity, index: usize) -> NodeId {
    NodeId(serial_number(entity) | (index as u64 + 1) << 40)
}

impl<D: Deref<Target = Document>> WidgetContext<D> {
    pub(super) fn new(document: D, id: WidgetId, entity: Entity) -> Self {
        Self { document, id, entity }
    }

    fn own(&self) -> Slot {
        self.id.0
    }

    fn slot(&self, entity: Entity) -> Option<Slot> {
        if entity == self.entity { Some(self.own()) } else { self.document.tree.slot(entity) }
    }

    fn shown(&self, entity: Entity) -> Option<Slot> {
        self.slot(entity).filter(|slot| self.document.layout.is_laid_out(&self.document.tree, *slot))
    }

    fn entities<C: FromIterator<Entity>>(&self, slots: impl IntoIterator<Item = Slot>) -> C {
        slots.into_iter().filter_map(|slot| self.document.tree.entity(slot)).collect()
    }

    fn density(&self, slot: Slot) -> f32 {
        self.document.layout.density(&self.document.tree, slot) as f32
    }
}

impl<D: Deref<Target = Document>> WidgetCx for WidgetContext<D> {
    fn entity(&self) -> Entity {
        self.entity
    }

    fn node(&self) -> &UINode {
        static BLANK: LazyLock<UINode> = LazyLock::new(|| UINode::label(""));
        self.document.tree.valid_base_node(self.own()).unwrap_or(&BLANK)
    }

    fn now(&self) -> Duration {
        self.document.clock
    }

    fn report(&self, severity: Severity, message: String) {
        let Document { tree, problems, .. } = &*self.document;
        problems.report_once(severity, Some(tree.name(tree.shadow_host(self.own()))), message);
    }

    fn report_in(&self, file: std::path::PathBuf, position: Option<[u32; 2]>, message: String) {
        let Document { tree, problems, .. } = &*self.document;
        let element = Some(tree.name(tree.shadow_host(self.own())).clone());
        problems.add_shared(crate::problem::Problem {
            severity: Severity::Error,
            file: Some(file),
            position,
            element,
            message,
        });
    }

    fn component(&self, entity: Entity, kind: &ComponentType) -> Option<&dyn AnyComponent> {
        self.document.tree.component(self.slot(entity)?, kind)
    }

    fn entities_with(&self, kind: &ComponentType) -> Vec<Entity> {
        self.entities(self.document.tree.slots_with(kind))
    }

    fn flags(&self, entity: Entity) -> WidgetFlags {
        let (tree, Some(slot)) = (&self.document.tree, self.slot(entity)) else { return WidgetFlags::empty() };
        let of_button = tree.is_button(slot).then_some(WidgetFlags::CONTROL);
        tree.widgets(slot).map(|(widget, _)| widget.flags()).chain(of_button).collect()
    }

    fn shared_any(&self, id: TypeId) -> Option<&AnyState> {
        self.document.widgets.shared.get(&id).map(|shared| &**shared)
    }

    fn template(&self, name: &str) -> Result<&Element, UiError> {
        self.document.templates.get(name).map_err(UiError::Template)
    }

    fn translate(&self, entity: Entity, attribute: &str, fallback: &SmolStr) -> SmolStr {
        self.slot(entity)
            .map_or_else(|| fallback.clone(), |slot| self.document.messages().attribute(slot, attribute, fallback))
    }

    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.document.tree.entity(self.document.tree.links()[self.slot(entity)?].parent)
    }

    fn children(&self, entity: Entity) -> Vec<Entity> {
        self.entities(self.slot(entity).into_iter().flat_map(|slot| self.document.tree.own_children(slot)))
    }

    fn find(&self, name: &str) -> Option<Entity> {
        let tree = &self.document.tree;
        tree.entity(tree.nearest_to(self.own(), tree.named(name).filter(|_| !name.is_empty()))?)
    }

    fn subtree(&self, top: Entity) -> Vec<Entity> {
        self.entities(self.slot(top).into_iter().flat_map(|top| self.document.tree.links().subtree(top)))
    }

    fn is_within(&self, entity: Entity, top: Entity) -> bool {
        self.slot(entity).zip(self.slot(top)).is_some_and(|(slot, top)| self.document.tree.links().is_within(slot, top))
    }

    fn screen(&self, entity: Entity) -> Option<Entity> {
        self.document.tree.entity(self.document.tree.links()[self.slot(entity)?].screen?)
    }

    fn are_on_variants(&self, one: Entity, other: Entity) -> bool {
        self.slot(one).zip(self.slot(other)).is_some_and(|(one, other)| self.document.tree.are_on_variants(one, other))
    }

    fn parts(&self, role: &PartRole) -> SmallVec<[Entity; 2]> {
        let all = self.document.widgets.parts.get(&self.own()).into_iter().flatten().copied();
        self.entities(all.filter(|part| self.document.tree.get::<UIPart>(*part).is_some_and(|part| part.role == *role)))
    }

    fn rows(&self) -> Vec<(u32, Entity)> {
        let tree = &self.document.tree;
        tree.rows().of(self.own()).filter_map(|(number, row)| Some((number, tree.entity(row)?))).collect()
    }

    fn row_of(&self, entity: Entity) -> Option<u32> {
        self.document.tree.row_number(self.slot(entity)?)
    }

    fn outline(&self) -> Option<&Arc<[OutlineItem]>> {
        self.document.bindings.outline(self.own())
    }

    fn is_disabled(&self, entity: Entity) -> bool {
        self.slot(entity).is_some_and(|slot| self.document.tree.is_disabled(slot))
    }

    fn focused(&self) -> Option<Entity> {
        self.document.tree.entity(self.document.interaction.focused()?)
    }

    fn is_in_use(&self, entity: Entity) -> bool {
        let Document { tree, interaction, .. } = &*self.document;
        self.slot(entity).is_some_and(|top| interaction.in_use().any(|slot| tree.links().is_within(slot, top)))
    }

    fn layout(&self, entity: Entity) -> Option<BoxLayout> {
        let (Document { tree, layout, .. }, slot) = (&*self.document, self.shown(entity)?);
        let density = layout.density(tree, slot);
        Some(BoxLayout {
            size: layout.boxes()[slot].size / density as f32,
            density,
            per_css_px: layout.view_around(tree, slot).dpr / density as f32,
            container: tree.links()[slot].container().and_then(|container| tree.entity(container)),
            is_mirrored: layout.is_mirrored(tree, slot, NodeFlags::MIRRORED),
            mirrors_children: layout.is_mirrored(tree, slot, NodeFlags::MIRRORS),
            overscroll: layout.overscroll(slot),
        })
    }

    fn layout_revision(&self) -> u64 {
        self.document.layout.hit_revision()
    }

    fn safe_area(&self) -> Rect {
        let view = self.document.layout.view_around(&self.document.tree, self.own());
        let per_css_px = view.dpr / self.density(self.own());
        Rect::between(view.safe_area.near() * per_css_px, (view.size - view.safe_area.far()) * per_css_px)
    }

    fn is_mirrored(&self, entity: Entity) -> bool {
        self.slot(entity)
            .is_some_and(|slot| self.document.layout.is_mirrored(&self.document.tree, slot, NodeFlags::MIRRORED))
    }

    fn reduces_motion(&self) -> bool {
        self.document.tree.reduces_motion()
    }

    fn is_sized_from_outside(&self, entity: Entity) -> bool {
        let tree = &self.document.tree;
        self.slot(entity)
            .is_some_and(|slot| tree.links()[slot].is(NodeFlags::ITEM) || tree.has(slot, ComponentMask::RECT_TRANSFORM))
    }

    fn zoom(&self, entity: Entity) -> Vec2 {
        self.shown(entity).map_or(Vec2::ONE, |slot| self.document.layout.zoom(&self.document.tree, slot))
    }

    fn bounds_in(&self, entity: Entity, outer: Option<Entity>) -> Rect {
        let Some(slot) = self.shown(entity) else { return Rect::default() };
        let bounds =
            self.document.layout.bounds_in(&self.document.tree, slot, outer.and_then(|outer| self.shown(outer)));
        Rect::between(bounds.min() / self.density(self.own()), bounds.max() / self.density(self.own()))
    }

    fn point_in(&self, entity: Option<Entity>, position: Vec2) -> Vec2 {
        let Document { tree, layout, .. } = &*self.document;
        match entity.map(|entity| self.shown(entity)) {
            None => layout.pointer_to_pixels(tree, self.own(), position) / self.density(self.own()),
            Some(Some(slot)) => layout.point_in_box(tree, slot, position) / self.density(slot),
            Some(None) => Vec2::ZERO,
        }
    }

    fn scroll_range(&self, view: Entity) -> Option<[f64; 2]> {
        self.document.scrolling.known_range(self.slot(view)?)
    }

    fn shown_text(&self, entity: Entity) -> Option<&SmolStr> {
        Some(&self.document.tree.node(self.slot(entity)?)?.text)
    }

    fn text_layout(&self, entity: Entity) -> Option<Box<dyn TextLayout + '_>> {
        Some(Box::new(self.document.label_layout(self.slot(entity)?)?))
    }

    fn access_child_id(&self, index: usize) -> NodeId {
        access_child_id(self.entity, index)
    }
}

impl<D: DerefMut<Target = Document>> SyncCx for WidgetContext<D> {
    fn set_component(&mut self, entity: Entity, component: Arc<dyn AnyComponent>) {
        if let Some(slot) = self.slot(entity) {
            let Document { tree, problems, .. } = &mut *self.document;
            tree.insert_component(slot, component, problems);
        }
    }

    fn shared_any_mut(&mut self, id: TypeId, make: fn() -> Box<AnyState>) -> &mut AnyState {
        &mut **self.document.widgets.shared.entry(id).or_insert_with(make)
    }

    fn invalidate(&mut self, entity: Entity) {
        if let Some(slot) = self.slot(entity) {
            self.document.tree.mark_widget_dirty(slot, Change::WIDGET | Change::STRUCTURE);
        }
    }

    fn style_part(&mut self, part: Entity, style: PartStyle) {
        if let Some(part) = self.slot(part) {
            self.document.tree.style_part(part, style);
        }
    }

    fn place_beside(&mut self, element: Entity, bounds: Rect, how: Beside) {
        let density = self.density(self.own());
        let bounds = Rect::between(bounds.min() * density, bounds.max() * density);
        let is_in_view = |slot: &Slot| self.document.tree.links()[*slot].container().is_none();
        if let Some(slot) = self.slot(element).filter(|slot| is_in_view(slot) && (bounds.max() + how.gap).is_finite()) {
            self.document.tree.set_placement(slot, Some(PlacementOverride::Beside { bounds, how }));
        }
    }

    fn set_popover(&mut self, mode: Option<PopoverMode>) {
        let slot = self.own();
        if self.document.tree.has(slot, ComponentMask::TOP_LAYER) {
            self.document.tree.set_popover(slot, mode);
        }
    }

    fn copy_template(&mut self, name: &SmolStr) -> Option<Element> {
        let owner = self.document.tree.shadow_host(self.own());
        self.document.copy_template(owner, name)
    }

    fn copy_element(&self, entity: Entity) -> Option<Element> {
        Some(self.document.snapshot(self.slot(entity)?))
    }

    fn open_popup(&mut self, element: Element, kind: PopupKind) -> Option<Entity> {
        let popup = self.document.open_popup(self.id, element, kind)?;
        self.document.tree.entity(popup)
    }

    fn spawn_row(&mut self, number: u32, make: &mut dyn FnMut(&mut dyn SyncCx) -> Option<Element>) -> Option<Entity> {
        let view = self.own();
        if !self.document.has_room_for_row(view) {
            return None;
        }
        let element = make(self)?;
        let row = self.document.spawn_row(view, number, element);
        self.document.tree.entity(row)
    }

    fn remove(&mut self, entity: Entity) {
        let is_generated_child = |slot: &Slot| {
            let links = &self.document.tree.links()[*slot];
            links.parent == self.own() && links.is(NodeFlags::GENERATED_ROOT)
        };
        if let Some(slot) = self.slot(entity).filter(is_generated_child) {
            self.document.destroy(slot);
        }
    }

    fn set_content_height(&mut self, height: f64) {
        let view = self.own();
        self.document.scrolling.set_content_height(view, height);
    }

    fn measure_text(&mut self, entity: Entity, text: &SmolStr) -> Option<f32> {
        let slot = self.slot(entity)?;
        self.document.measure_text(slot, text)
    }

    fn request_animation_frame(&mut self) {
        self.document.widgets.animated.insert(self.id);
    }

    fn set_timeout(&mut self, delay: Option<Duration>) {
        let Document { widgets, clock, .. } = &mut *self.document;
        match delay {
            Some(delay) => widgets.timeouts.insert(self.id, clock.saturating_add(delay)),
            None => widgets.timeouts.remove(&self.id),
        };
    }

    fn observe_layout(&mut self, is_on: bool) {
        if is_on {
            self.document.widgets.layout_observers.insert(self.id);
        } else {
            self.document.widgets.layout_observers.remove(&self.id);
        }
    }

    fn set_caret(&mut self, caret: Caret) {
        let (slot, scroll) = (self.own(), (caret.scroll * self.density(self.own())).round());
        if self.document.interaction.editing() == Some(slot) && scroll.is_finite() {
            self.document.layout.set_caret(Some((slot, Caret { scroll, ..caret })));
        }
    }

    fn set_active_descendant(&mut self, entity: Option<Entity>) {
        self.document.widgets.active_descendant = entity;
    }

    fn new_event(&self, kind: UiEventKind, target: Entity, pointer: Option<PointerAt>) -> UiEvent {
        let Document { tree, layout, .. } = &*self.document;
        self.slot(target).map_or_else(|| UiEvent::new(kind), |slot| describe(tree, layout, kind, slot, pointer))
    }

    fn emit(&mut self, event: UiEvent) {
        if let Some(slot) = event.part.or(event.entity).and_then(|origin| self.slot(origin)) {
            let Document { events, tree, .. } = &mut *self.document;
            events.emit(tree, slot, event);
        }
    }
}

impl<D: DerefMut<Target = Document>> EventCx for WidgetContext<D> {
    fn focus(&mut self) -> bool {
        let entity = self.entity;
        self.document.input_pass().focus(entity.into())
    }

    fn start_editing(&mut self) {
        let slot = self.own();
        self.document.input_pass().focus_pressed(Some(slot));
    }

    fn cancel_press(&mut self, pointer: PointerId) {
        if let Some(position) = self.document.interaction.press(pointer).map(|press| press.position) {
            self.document.input_pass().let_go(Some((pointer, position)));
        }
    }

    fn set_grab(&mut self, grab: Option<Grab>) -> bool {
        let slot = self.own();
        self.document.input_pass().set_grab(slot, grab)
    }

    fn hit_test(&mut self, position: Vec2, except: Option<Entity>) -> Option<Entity> {
        let except = except.and_then(|except| self.slot(except));
        let found = self.document.hit_query().hit_except(position, except)?;
        self.document.tree.entity(found)
    }

    fn scroll_views(&self, entity: Entity) -> Vec<Entity> {
        self.entities(self.slot(entity).into_iter().flat_map(|slot| self.document.tree.scroll_views(slot)))
    }

    fn scroll_by(&mut self, view: Entity, by: Vec2) -> bool {
        self.slot(view).is_some_and(|view| by.is_finite() && self.document.scroll_pass().scroll_by(view, by))
    }

    fn scroll_to(&mut self, view: Entity, offset: [f64; 2]) {
        if let Some(view) = self.slot(view) {
            self.document.scroll_pass().scroll_to(view, offset);
        }
    }

    fn snap(&mut self, view: Entity) {
        if let Some(view) = self.slot(view) {
            self.document.scroll_pass().snap(view, Vec2::ZERO);
        }
    }

    fn scroll_into_view(&mut self) {
        let slot = self.own();
        self.document.scrolling.reveal(Some(slot));
    }

    fn clipboard(&self) -> &str {
        &self.document.interaction.clipboard.text
    }

    fn copy_to_clipboard(&mut self, text: String) {
        self.document.interaction.clipboard = Clipboard { text, is_new: true };
    }
}
