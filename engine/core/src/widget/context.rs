//! What a widget can ask of the engine. Each context adds to the one before, and none runs layout or another widget: what
//! a widget changes takes effect after it returns.
//!
//! Lengths are in an element's own px, which are those of its node's `w` and `h`. A pointer's position is in the view's
//! CSS px, as events have it.

use std::any::{Any, TypeId};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use accesskit::NodeId;
use glam::Vec2;
use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Beside, Caret, PartStyle, TextLayout, WidgetFlags};
use crate::component::{AnyComponent, Component, ComponentType};
use crate::event::{UiEvent, UiEventKind};
use crate::geometry::Rect;
use crate::input::{Cursor, PointerId};
use crate::model::{PartRole, UINode};
use crate::{Element, Severity, UiError};

/// An element's box, as it was last laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxLayout {
    /// In its own px, before any turn or scale.
    pub size: Vec2,
    /// Device pixels to each of its own px.
    pub density: f64,
    /// Its own px to each of the view's CSS px.
    pub per_css_px: f32,
    /// The element whose box it is placed in, or `None` for the view.
    pub container: Option<Entity>,
    /// Whether its own place is mirrored, for a right-to-left locale.
    pub is_mirrored: bool,
    /// Whether the places of its children are mirrored.
    pub mirrors_children: bool,
    /// For a scroll view, how far a finger has pulled its content past the end, in its own px.
    pub overscroll: Vec2,
}

/// How a showing [`TOP_LAYER`](WidgetFlags::TOP_LAYER) widget treats the rest of the UI, as with HTML's `popover` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PopoverMode {
    /// It takes focus and keeps that inside it. It gets [`LightDismiss`](UiEventKind::LightDismiss) for a press outside it, and
    /// has the back action wherever focus is.
    Auto,
    /// It is only drawn on top.
    Manual,
}

/// One of the items of a [`UIRepeat`](crate::model::UIRepeat) whose items have children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    /// How many items it is inside.
    pub depth: u32,
    /// Stays the same as other items come, go and move.
    pub id: u64,
}

/// Where a popup goes, and what closes it. Each closes when its owner is hidden. Any kind can be given
/// [a box of its own](super::PartPlacement::Exact) instead, as a menu at the pointer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PopupKind {
    /// Under its owner and at least as wide, as a dropdown's list is. While it is open, its owner is first to get keys. A
    /// press outside it, a move of focus or another menu closes it.
    Menu,
    /// Over its owner, as a tooltip is. Pointers pass through it.
    Hint,
    /// Where its owner [places](super::PartPlacement::Exact) it, as what is being dragged is. Pointers pass through it.
    Free,
}

/// Gives a widget keys, navigation and each `PointerDown` before other widgets have them, as during a drag. A press that it
/// prevents neither focuses nor clicks anything. Meanwhile nothing shows the mouse's hover, and no tooltip opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grab {
    /// The mouse cursor, wherever it is.
    pub cursor: Option<Cursor>,
    /// Whether focus can go only to the widget, and to controls that are [accepting](super::States::ACCEPTING).
    pub confines_focus: bool,
}

/// Reads the scene around a widget. An entity that has gone reads as having nothing.
pub trait WidgetCx {
    /// The widget's own entity.
    fn entity(&self) -> Entity;
    /// The widget's node as the scene gave it, without what widgets and states do to it.
    fn node(&self) -> &UINode;
    /// The UI's clock.
    fn now(&self) -> Duration;
    /// Adds to the UI's problems, under the widget's name. Each message is reported once.
    fn report(&self, severity: Severity, message: String);
    /// Like [`report`](Self::report), for an error in the `file` that the widget is written in, at a line and column from 1.
    fn report_in(&self, file: PathBuf, position: Option<[u32; 2]>, message: String);

    /// A component of any entity. `get` is the typed form.
    fn component(&self, entity: Entity, kind: &ComponentType) -> Option<&dyn AnyComponent>;
    /// The entities that have such a component, in no order.
    fn entities_with(&self, kind: &ComponentType) -> Vec<Entity>;
    /// The flags of all the widgets that an entity has. A button counts as a [`CONTROL`](WidgetFlags::CONTROL).
    fn flags(&self, entity: Entity) -> WidgetFlags;
    /// What all widgets share under a type. `shared` is the typed form.
    fn shared_any(&self, id: TypeId) -> Option<&(dyn Any + Send + Sync)>;
    /// One of the scene's templates, as it was written.
    fn template(&self, name: &str) -> Result<&Element, UiError>;
    /// An attribute of an entity's Fluent message, or else `fallback`.
    fn translate(&self, entity: Entity, attribute: &str, fallback: &SmolStr) -> SmolStr;

    /// The entity above `entity`.
    fn parent(&self, entity: Entity) -> Option<Entity>;
    /// The entities just under `entity` that no widget made, in order.
    fn children(&self, entity: Entity) -> Vec<Entity>;
    /// The entity with this name that is nearest to the widget in the hierarchy.
    fn find(&self, name: &str) -> Option<Entity>;
    /// `top`, and then all that is under it, in scene order.
    fn subtree(&self, top: Entity) -> Vec<Entity>;
    /// Whether `entity` is `top`, or is under it.
    fn is_within(&self, entity: Entity, top: Entity) -> bool;
    /// The nearest screen at or above `entity`.
    fn screen(&self, entity: Entity) -> Option<Entity>;
    /// Whether two entities are on different layout variants of one screen.
    fn are_on_variants(&self, one: Entity, other: Entity) -> bool;
    /// The widget's parts with a role: the scene's, or else its default ones.
    fn parts(&self, role: &PartRole) -> SmallVec<[Entity; 2]>;
    /// The widget's [rows](SyncCx::spawn_row), by their numbers, in order.
    fn rows(&self) -> Vec<(u32, Entity)>;
    /// The number of the row that `entity` is in, or is.
    fn row_of(&self, entity: Entity) -> Option<u32>;
    /// If the widget's entity has a repeat whose items have children, all those items, each before its own children. An item's
    /// index here is the number of its row. It is the same `Arc` until they change.
    fn outline(&self) -> Option<&Arc<[OutlineItem]>>;

    /// Whether it, or something above it, is disabled.
    fn is_disabled(&self, entity: Entity) -> bool;
    /// The control that has focus.
    fn focused(&self) -> Option<Entity>;
    /// Whether `entity` has focus, holds a grab or has a pointer captured, itself or in something under it.
    fn is_in_use(&self, entity: Entity) -> bool;

    /// An element's box. `None` while it is hidden.
    fn layout(&self, entity: Entity) -> Option<BoxLayout>;
    /// Changes whenever any box does, so that [`after_layout`](super::Widget::after_layout) can return at once if none has.
    fn layout_revision(&self) -> u64;
    /// The part of the view that is clear of notches, in the widget's px.
    fn safe_area(&self) -> Rect;
    /// Whether an element's own place is mirrored, for a right-to-left locale. It needs no layout.
    fn is_mirrored(&self, entity: Entity) -> bool;
    /// Whether the player has asked for less motion.
    fn reduces_motion(&self) -> bool;
    /// Whether a stack, a grid or a `RectTransform` gives an element its size.
    fn is_sized_from_outside(&self, entity: Entity) -> bool;
    /// How much an element, and those that it follows, enlarge it.
    fn zoom(&self, entity: Entity) -> Vec2;
    /// The bounds of an element in the box of `outer`, or with `None` in the view, in the widget's px.
    fn bounds_in(&self, entity: Entity, outer: Option<Entity>) -> Rect;
    /// Where a pointer is in the box of `entity`, in that one's px, or with `None` in the view, in the widget's.
    fn point_in(&self, entity: Option<Entity>, position: Vec2) -> Vec2;
    /// The greatest offsets that a scroll view can have. `None` until it has been laid out.
    fn scroll_range(&self, view: Entity) -> Option<[f64; 2]>;
    /// The text that an element shows.
    fn shown_text(&self, entity: Entity) -> Option<&SmolStr>;
    /// The lines of an element's label.
    fn text_layout(&self, entity: Entity) -> Option<Box<dyn TextLayout + '_>>;
    /// The id of the node at `index` in [`access_children`](super::Widget::access_children).
    fn access_child_id(&self, index: usize) -> NodeId;
}

/// Changes a widget's parts, rows and popups.
pub trait SyncCx: WidgetCx {
    /// Gives an entity a component, in place of any of its type. `modify` is the typed form.
    fn set_component(&mut self, entity: Entity, component: Arc<dyn AnyComponent>);
    /// Like [`shared_any`](WidgetCx::shared_any), to change it. `shared_mut` is the typed form.
    fn shared_any_mut(&mut self, id: TypeId, make: fn() -> Box<dyn Any + Send + Sync>) -> &mut (dyn Any + Send + Sync);
    /// Has the widgets of `entity` brought up to date. Call it when `State` has changed in a way that shows.
    fn invalidate(&mut self, entity: Entity);
    /// Places, turns or hides a part, a row or a popup, in place of any earlier style.
    fn style_part(&mut self, part: Entity, style: PartStyle);
    /// Puts a popup, or an element in the top layer, next to `bounds`, which are in the view, in the widget's px. A menu or a hint
    /// stays next to its owner, and takes only `how`.
    fn place_beside(&mut self, element: Entity, bounds: Rect, how: Beside);
    /// For a [`TOP_LAYER`](WidgetFlags::TOP_LAYER) widget: puts it over the others as it opens, and with `None` says that it has closed.
    fn set_popover(&mut self, mode: Option<PopoverMode>);

    /// A copy of a template, with a node at its root. One that cannot be made is reported.
    fn copy_template(&mut self, name: &SmolStr) -> Option<Element>;
    /// A copy of an entity and what is under it, less what widgets made.
    fn copy_element(&self, entity: Entity) -> Option<Element>;
    /// Shows `element` over the whole UI. It is a child of the widget, and is never saved. `None` if it has no node, or the
    /// hierarchy has no room.
    fn open_popup(&mut self, element: Element, kind: PopupKind) -> Option<Entity>;
    /// Adds a row to a [virtual](WidgetFlags::VIRTUAL_SCROLL) scroll view, and emits `RowShown` for it. `make` is called only if
    /// there is room; that there is none is reported.
    fn spawn_row(&mut self, number: u32, make: &mut dyn FnMut(&mut dyn SyncCx) -> Option<Element>) -> Option<Entity>;
    /// Destroys one of the widget's popups or rows.
    fn remove(&mut self, entity: Entity);
    /// Sets how tall all the rows of a virtual scroll view would be.
    fn set_content_height(&mut self, height: f64);
    /// How wide `entity` would be if it fitted `text` in place of its label.
    fn measure_text(&mut self, entity: Entity, text: &SmolStr) -> Option<f32>;

    /// Has [`tick`](super::Widget::tick) run in the next frame.
    fn request_animation_frame(&mut self);
    /// Has [`tick`](super::Widget::tick) run after `delay`, in place of any earlier timeout. `None` cancels that.
    fn set_timeout(&mut self, delay: Option<Duration>);
    /// Starts or stops calls to [`after_layout`](super::Widget::after_layout).
    fn observe_layout(&mut self, is_on: bool);
    /// Sets what is drawn on the widget's text while the player is in it.
    fn set_caret(&mut self, caret: Caret);
    /// Has a screen reader follow `entity` in place of the focused control, as for the highlighted option of a list.
    fn set_active_descendant(&mut self, entity: Option<Entity>);

    /// An event at `target`, with its name, value, row and place filled in, to [emit](Self::emit).
    fn new_event(&self, kind: UiEventKind, target: Entity, pointer: Option<(PointerId, Vec2)>) -> UiEvent;
    /// Sends an event to widgets, listeners and the game. `Changed` needs no such call.
    fn emit(&mut self, event: UiEvent);
}

/// Acts for the player.
pub trait EventCx: SyncCx {
    /// Gives the widget focus. Returns whether it could have it.
    fn focus(&mut self) -> bool;
    /// Puts the player in the widget's text, and gives it focus if it can have that, as a press on it does.
    fn start_editing(&mut self);
    /// Ends a pointer's press with no click. The pointer stays down, and stays captured if it was.
    fn cancel_press(&mut self, pointer: PointerId);
    /// Starts, changes or ends the widget's grab. Returns false if another widget holds one.
    fn set_grab(&mut self, grab: Option<Grab>) -> bool;
    /// The topmost element at a pointer's position that takes presses, other than `except` and what is under that.
    fn hit_test(&mut self, position: Vec2, except: Option<Entity>) -> Option<Entity>;

    /// The enabled scroll views that `entity` is in, or is, from the inside out.
    fn scroll_views(&self, entity: Entity) -> Vec<Entity>;
    /// Scrolls a view rightward and downward, as far as it can go. Returns whether it moved.
    fn scroll_by(&mut self, view: Entity, by: Vec2) -> bool;
    /// Scrolls a view as near to `offset` as it can go.
    fn scroll_to(&mut self, view: Entity, offset: [f64; 2]);
    /// Has a view that snaps glide to its nearest resting place.
    fn snap(&mut self, view: Entity);
    /// Scrolls the views around the widget as little as brings it into sight.
    fn scroll_into_view(&mut self);

    /// What the player would paste.
    fn clipboard(&self) -> &str;
    /// Puts `text` on the clipboard.
    fn copy_to_clipboard(&mut self, text: String);
}

/// A trait object has no generic methods, so the typed forms are added to each one here.
macro_rules! typed_reads {
    ($($context:ident),+) => {$(
        impl dyn $context + '_ {
            /// A component of any entity.
            pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
                self.component(entity, T::registered())?.downcast_ref()
            }

            /// The one `T` that all widgets of this UI share, once any has asked to change it.
            pub fn shared<T: Any>(&self) -> Option<&T> {
                self.shared_any(TypeId::of::<T>())?.downcast_ref()
            }
        }
    )+};
}

macro_rules! typed_writes {
    ($($context:ident),+) => {$(
        impl dyn $context + '_ {
            /// Changes a component of any entity, starting from the defaults if it has none.
            pub fn modify<T: Component>(&mut self, entity: Entity, edit: impl FnOnce(&mut T)) {
                let mut component = self.get::<T>(entity).cloned().unwrap_or_default();
                edit(&mut component);
                if self.get(entity) != Some(&component) {
                    self.set_component(entity, Arc::new(component));
                }
            }

            /// The one `T` that all widgets of this UI share, such as the index of radio groups.
            pub fn shared_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
                let shared = self.shared_any_mut(TypeId::of::<T>(), || Box::new(T::default()));
                shared.downcast_mut().expect("it is filed under its own type")
            }

            /// Gives each of the widget's parts with this role a style.
            pub fn style_parts(&mut self, role: impl Into<PartRole>, style: impl Into<PartStyle>) {
                let style = style.into();
                for part in self.parts(&role.into()) {
                    self.style_part(part, style);
                }
            }
        }
    )+};
}

typed_reads!(WidgetCx, SyncCx, EventCx);
typed_writes!(SyncCx, EventCx);
