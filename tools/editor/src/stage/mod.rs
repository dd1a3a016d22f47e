//! The stage: the scene as the game would draw it, with gizmos over it and pointer gestures on it.

mod gesture;
mod gizmos;
mod live;
mod play;
mod transform;
mod viewport;

use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Sense, TextureId};
use gesture::{Action, DragOptions, Gesture};
use hudlight_engine::{Color, Scene, UISurface, Vec2};
use live::LiveScene;
pub use play::Play;
pub use transform::{DragTarget, align, distribute};
use viewport::{MARGIN, Viewport};
pub use viewport::{MAX_PANES, ViewPreset};

use crate::document::Id;
use crate::host::{Host, Runner};
use crate::panels::DraggedAsset;
use crate::workspace::{Scope, Workspace};

/// The colour behind a scene on the stage, unless its camera has a background.
pub const BACKDROP: Color = Color::hex(0x3a4152);

/// One view of the scene. It is drawn into the egui user texture that has its index.
pub struct Pane {
    pub runner: Box<dyn Runner>,
    pub viewport: Viewport,
    /// Whether the pane must be drawn again even if its UI has not changed.
    pub is_stale: bool,
    live: LiveScene,
}

impl Pane {
    pub fn new(runner: Box<dyn Runner>) -> Self {
        Self { runner, viewport: Viewport::default(), is_stale: true, live: LiveScene::default() }
    }
}

pub struct StagePanel {
    pub preset: ViewPreset,
    /// `None` fits the views to the stage.
    pub zoom: Option<f32>,
    pub pan: egui::Vec2,
    pub snaps: bool,
    pub play: Option<Play>,
    panes: Vec<Pane>,
    /// The pane that was last pressed. Commands measure elements in it.
    active: usize,
    gesture: Option<Gesture>,
    /// The scope that was staged in the last frame.
    scope: Option<Scope>,
}

impl StagePanel {
    pub fn new() -> Self {
        let preset = ViewPreset::all().nth(1).unwrap_or(ViewPreset::Game);
        Self {
            preset,
            zoom: None,
            pan: egui::Vec2::ZERO,
            snaps: true,
            play: None,
            panes: Vec::new(),
            active: 0,
            gesture: None,
            scope: None,
        }
    }

    /// Drops the panes, the gesture and the running game, before another document opens.
    pub fn clear(&mut self) {
        self.panes = Vec::new();
        self.gesture = None;
        self.play = None;
    }

    /// The panes that are on screen: the running game's, or else the stage's own.
    pub fn panes(&mut self) -> &mut [Pane] {
        self.play.as_mut().map_or(&mut self.panes, |play| std::slice::from_mut(&mut play.pane))
    }

    pub fn drag_targets(&mut self, workspace: &Workspace) -> Vec<DragTarget> {
        self.panes
            .get_mut(self.active)
            .map(|pane| gesture::drag_targets(workspace, &pane.live, pane.runner.ui()))
            .unwrap_or_default()
    }

    pub fn show(&mut self, ui: &mut egui::Ui, workspace: &mut Workspace, host: &dyn Host) {
        if self.scope.replace(workspace.scope) != Some(workspace.scope)
            && let Scope::Isolated(id) = workspace.scope
        {
            self.preset = workspace
                .document
                .element(id)
                .components
                .screen
                .map_or(self.preset, |screen| self.preset.suited_to(&screen));
        }
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let room = (Vec2::new(response.rect.width(), response.rect.height()) - 2.0 * MARGIN).max(Vec2::ONE);
        let design = design_size(workspace).filter(|_| self.play.is_none());
        let mut views = self.preset.views(room, design, ui.pixels_per_point());
        if self.play.is_some() {
            views.truncate(1);
        } else {
            self.navigate(ui, &response);
            self.panes.resize_with(views.len(), || Pane::new(host.load(Scene::default())));
            self.active = self.active.min(views.len() - 1);
        }
        let sizes: Vec<_> = views.iter().map(|(_, view)| view.size).collect();
        let viewports =
            viewport::arrange(&sizes, room, response.rect.center() + self.pan, self.zoom, ui.pixels_per_point());
        for (index, ((pane, viewport), (name, view))) in self.panes().iter_mut().zip(viewports).zip(views).enumerate() {
            pane.viewport = viewport;
            pane.runner.ui().set_view(view);
            painter.image(
                TextureId::User(index as u64),
                viewport.rect,
                Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                Color32::WHITE,
            );
            gizmos::device(&painter, viewport, name, view);
        }
        if let Some(play) = &mut self.play {
            for pane in &mut self.panes {
                pane.is_stale = true;
            }
            return play.run(ui, response.contains_pointer());
        }
        self.sync(workspace);
        // The other panels have been drawn already, without the new types.
        if self.panes.first_mut().is_some_and(|pane| workspace.document.learn_types(pane.runner.ui())) {
            ui.ctx().request_repaint();
        }
        self.handle_pointer(ui, &response, workspace);
        self.sync(workspace);
        self.draw_gizmos(&painter, &response, workspace);
    }

    fn sync(&mut self, workspace: &mut Workspace) {
        workspace.prune_deleted();
        workspace.document.refresh_library();
        let fits_variant = self.preset == ViewPreset::Devices;
        for pane in &mut self.panes {
            pane.is_stale |= pane.live.sync(pane.runner.ui(), workspace, fits_variant);
        }
    }

    /// The wheel and the middle button pan, and a pinch or Control with the wheel zooms about the pointer.
    fn navigate(&mut self, ui: &egui::Ui, response: &Response) {
        if response.dragged_by(PointerButton::Middle) {
            self.pan += response.drag_delta();
        }
        let Some((pointer, pane)) = response.hover_pos().zip(self.panes.first()) else { return };
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        self.pan += scroll;
        if pinch != 1.0 {
            let zoom = *self.zoom.insert((pane.viewport.zoom * pinch).clamp(0.05, 16.0));
            self.pan -= (pointer - response.rect.center() - self.pan) * (zoom / pane.viewport.zoom - 1.0);
        }
    }

    fn handle_pointer(&mut self, ui: &egui::Ui, response: &Response, workspace: &mut Workspace) {
        let (modifiers, origin, position) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.interact_pos()));
        let Some(position) = position else { return };
        if self.gesture.is_none() {
            self.active = self
                .panes
                .iter()
                .position(|pane| pane.viewport.rect.contains(origin.unwrap_or(position)))
                .unwrap_or(self.active);
        }
        let Pane { runner, viewport, live, .. } = &mut self.panes[self.active];
        let (scene, viewport, adds) = (runner.ui(), *viewport, modifiers.shift || modifiers.command);
        let only = if let [id] = workspace.selection[..] { live.placement(scene, id) } else { None };
        let handle_at = |position| only.and_then(|placement| gizmos::handle_at(&placement, viewport, position));
        if let Some(handle) = response.hover_pos().and_then(handle_at) {
            ui.ctx().set_cursor_icon(gizmos::cursor_of(handle));
        }

        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            workspace.document.commit();
            let (start, handle) = (viewport.to_view(origin), handle_at(origin));
            // A selected element can be dragged from under whatever covers it, except its own children.
            let picked = live.pick(scene, &workspace.document, start);
            let under: Vec<_> =
                scene.elements_at(start).into_iter().filter_map(|entity| live.id(scene, entity)).collect();
            let holds = |id: &Id| {
                picked == Some(*id)
                    || (under.contains(id) && picked.is_none_or(|it| !workspace.document.tree().is_within(it, *id)))
            };
            let is_on_selection = handle.is_some() || workspace.selection.iter().any(holds);
            if !is_on_selection {
                workspace.selection.retain(|_| adds);
                workspace.selection.extend(picked);
                workspace.to_reveal = picked;
            }
            self.gesture = Some(if is_on_selection || picked.is_some() {
                Gesture::of_selection(start, handle, workspace, live, scene)
            } else {
                Gesture::new(start, Action::Marquee(workspace.selection.clone()))
            });
        } else if response.clicked() && handle_at(position).is_none() {
            let picked = live.pick(scene, &workspace.document, viewport.to_view(position));
            workspace.selection.retain(|_| adds);
            if let Some(id) = picked {
                workspace.toggle(id);
            }
            workspace.to_reveal = picked;
        } else if let Some(asset) = response.dnd_release_payload::<DraggedAsset>() {
            let picked = live.pick(scene, &workspace.document, viewport.to_view(position));
            asset.drop_on(picked, workspace);
        }

        if let Some(gesture) = &mut self.gesture {
            let snap_distance = if self.snaps && !modifiers.alt { 6.0 / viewport.zoom } else { 0.0 };
            gesture.drag(
                viewport.to_view(position),
                DragOptions { snap_distance, locks_axis: modifiers.shift },
                workspace,
                live,
                scene,
            );
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                workspace.document.revert();
            }
        }
        self.gesture.take_if(|_| !response.dragged());
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    fn draw_gizmos(&mut self, painter: &egui::Painter, response: &Response, workspace: &Workspace) {
        for (index, Pane { runner, viewport, live, .. }) in self.panes.iter_mut().enumerate() {
            let (scene, viewport, gesture) =
                (runner.ui(), *viewport, self.gesture.as_ref().filter(|_| index == self.active));
            let pointer = response.hover_pos().filter(|_| index == self.active);
            let hovered = pointer
                .filter(|_| gesture.is_none())
                .and_then(|it| live.pick(scene, &workspace.document, viewport.to_view(it)));
            hovered
                .and_then(|id| live.placement(scene, id))
                .inspect(|placement| gizmos::outline(painter, viewport, placement, 1.0));
            for &id in &workspace.selection {
                if let Some(placement) = live.placement(scene, id) {
                    gizmos::outline(painter, viewport, &placement, 1.5);
                    if workspace.selection.len() == 1 {
                        gizmos::selection(painter, viewport, &placement);
                    }
                } else if let Some(matrix) = live
                    .entity(id)
                    .filter(|_| workspace.document.has_component(id, "Transform"))
                    .and_then(|it| scene.world_matrix(it))
                {
                    scene
                        .world_to_screen(matrix.translation)
                        .inspect(|place| gizmos::origin(painter, viewport.to_screen(*place)));
                }
            }
            match (gesture, response.interact_pointer_pos()) {
                (Some(Gesture { start, action: Action::Marquee(_), .. }), Some(now)) => {
                    gizmos::marquee(painter, Rect::from_two_pos(viewport.to_screen(*start), now))
                }
                (Some(gesture), _) => gizmos::guides(painter, viewport, gesture.guides),
                _ => {}
            }
        }
    }
}

/// The design size of the staged screen, if it sets both sides or is a surface.
fn design_size(workspace: &Workspace) -> Option<Vec2> {
    let Scope::Isolated(id) = workspace.scope else { return None };
    let components = workspace.document.element(id).components;
    let size = components.get::<UISurface>().map(|surface| surface.size.into());
    size.or(components.screen.map(|it| Vec2::new(it.design_width, it.design_height)))
        .filter(|size| size.min_element() > 0.0)
}
