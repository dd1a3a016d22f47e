//! The stage: the scene as the game would draw it, with marks over it and the pointer on it.

mod gesture;
mod marks;
mod mirror;
mod play;
mod reshape;
mod viewing;

use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Sense, TextureId};
use gesture::{Action, Gesture, Manner};
use hudlight_engine::{Color, Scene, Vec2};
use mirror::Mirror;
pub use play::Play;
pub use reshape::{Grip, align, distribute};
use viewing::{Lens, MARGIN};
pub use viewing::{MOST_PANES, Shape};

use crate::document::Id;
use crate::host::{Host, Runner};
use crate::panels::DraggedAsset;
use crate::workspace::{Scope, Workspace};

/// What a scene is drawn over, unless its camera has a background.
pub const BACKDROP: Color = Color::hex(0x3a4152);

/// One view of the scene. Its picture is the user texture with its index.
pub struct Pane {
    pub runner: Box<dyn Runner>,
    pub lens: Lens,
    /// Whether its picture must be drawn even if its UI has not changed.
    pub is_stale: bool,
    mirror: Mirror,
}

impl Pane {
    pub fn new(runner: Box<dyn Runner>) -> Self {
        Self { runner, lens: Lens::default(), is_stale: true, mirror: Mirror::default() }
    }
}

pub struct Stage {
    pub shape: Shape,
    /// With `None`, it fits.
    pub zoom: Option<f32>,
    pub pan: egui::Vec2,
    pub snaps: bool,
    pub play: Option<Play>,
    panes: Vec<Pane>,
    /// The one that was last pressed, which commands measure in.
    active: usize,
    gesture: Option<Gesture>,
    /// What was staged in the last frame.
    scope: Option<Scope>,
}

impl Stage {
    pub fn new() -> Self {
        let shape = Shape::all().nth(1).unwrap_or(Shape::Game);
        Self {
            shape,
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

    /// For another document.
    pub fn clear(&mut self) {
        self.panes = Vec::new();
        self.gesture = None;
        self.play = None;
    }

    /// Those that are on screen.
    pub fn panes(&mut self) -> &mut [Pane] {
        self.play.as_mut().map_or(&mut self.panes, |play| std::slice::from_mut(&mut play.pane))
    }

    pub fn grips(&mut self, workspace: &Workspace) -> Vec<Grip> {
        self.panes
            .get_mut(self.active)
            .map(|pane| gesture::grips(workspace, &pane.mirror, pane.runner.ui()))
            .unwrap_or_default()
    }

    pub fn show(&mut self, ui: &mut egui::Ui, workspace: &mut Workspace, host: &dyn Host) {
        if self.scope.replace(workspace.scope) != Some(workspace.scope)
            && let Scope::Alone(id) = workspace.scope
        {
            self.shape = workspace
                .document
                .element(id)
                .components
                .screen
                .map_or(self.shape, |screen| self.shape.suited_to(&screen));
        }
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let room = (Vec2::new(response.rect.width(), response.rect.height()) - 2.0 * MARGIN).max(Vec2::ONE);
        let design = design_size(workspace).filter(|_| self.play.is_none());
        let mut views = self.shape.views(room, design, ui.pixels_per_point());
        if self.play.is_some() {
            views.truncate(1);
        } else {
            self.navigate(ui, &response);
            self.panes.resize_with(views.len(), || Pane::new(host.load(Scene::default())));
            self.active = self.active.min(views.len() - 1);
        }
        let sizes: Vec<_> = views.iter().map(|(_, view)| view.size).collect();
        let lenses =
            viewing::arrange(&sizes, room, response.rect.center() + self.pan, self.zoom, ui.pixels_per_point());
        for (index, ((pane, lens), (name, view))) in self.panes().iter_mut().zip(lenses).zip(views).enumerate() {
            pane.lens = lens;
            pane.runner.ui().set_view(view);
            painter.image(
                TextureId::User(index as u64),
                lens.rect,
                Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                Color32::WHITE,
            );
            marks::device(&painter, lens, name, view);
        }
        if let Some(play) = &mut self.play {
            for pane in &mut self.panes {
                pane.is_stale = true;
            }
            return play.run(ui, response.contains_pointer());
        }
        self.sync(workspace);
        self.point(ui, &response, workspace);
        self.sync(workspace);
        self.mark(&painter, &response, workspace);
    }

    fn sync(&mut self, workspace: &mut Workspace) {
        workspace.forget_the_gone();
        workspace.document.refresh_library();
        let fits_variant = self.shape == Shape::Devices;
        for pane in self.panes.iter_mut() {
            pane.is_stale |= pane.mirror.sync(pane.runner.ui(), workspace, fits_variant);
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
            let zoom = *self.zoom.insert((pane.lens.zoom * pinch).clamp(0.05, 16.0));
            self.pan -= (pointer - response.rect.center() - self.pan) * (zoom / pane.lens.zoom - 1.0);
        }
    }

    fn point(&mut self, ui: &egui::Ui, response: &Response, workspace: &mut Workspace) {
        let (modifiers, origin, position) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.interact_pos()));
        let Some(position) = position else { return };
        if self.gesture.is_none() {
            self.active = self
                .panes
                .iter()
                .position(|pane| pane.lens.rect.contains(origin.unwrap_or(position)))
                .unwrap_or(self.active);
        }
        let Pane { runner, lens, mirror, .. } = &mut self.panes[self.active];
        let (scene, lens, adds) = (runner.ui(), *lens, modifiers.shift || modifiers.command);
        let only = if let [id] = workspace.selection[..] { mirror.placement(scene, id) } else { None };
        let handle_at = |position| only.and_then(|placement| marks::handle_at(&placement, lens, position));
        if let Some(handle) = response.hover_pos().and_then(handle_at) {
            ui.ctx().set_cursor_icon(marks::cursor_of(handle));
        }

        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            workspace.document.commit();
            let (start, handle) = (lens.to_view(origin), handle_at(origin));
            // What was selected in the hierarchy can be dragged from under what covers it, but not from under its own children.
            let picked = mirror.pick(scene, &workspace.document, start);
            let under: Vec<_> =
                scene.elements_at(start).into_iter().filter_map(|entity| mirror.id(scene, entity)).collect();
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
                Gesture::of_selection(start, handle, workspace, mirror, scene)
            } else {
                Gesture::new(start, Action::Marquee(workspace.selection.clone()))
            });
        } else if response.clicked() && handle_at(position).is_none() {
            let picked = mirror.pick(scene, &workspace.document, lens.to_view(position));
            workspace.selection.retain(|_| adds);
            if let Some(id) = picked {
                workspace.toggle(id);
            }
            workspace.to_reveal = picked;
        } else if let Some(asset) = response.dnd_release_payload::<DraggedAsset>() {
            let picked = mirror.pick(scene, &workspace.document, lens.to_view(position));
            asset.drop_on(picked, workspace);
        }

        if let Some(gesture) = &mut self.gesture {
            let reach = if self.snaps && !modifiers.alt { 6.0 / lens.zoom } else { 0.0 };
            gesture.drag(
                lens.to_view(position),
                Manner { reach, keeps_to_an_axis: modifiers.shift },
                workspace,
                mirror,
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

    fn mark(&mut self, painter: &egui::Painter, response: &Response, workspace: &Workspace) {
        for (index, Pane { runner, lens, mirror, .. }) in self.panes.iter_mut().enumerate() {
            let (scene, lens, gesture) = (runner.ui(), *lens, self.gesture.as_ref().filter(|_| index == self.active));
            let pointer = response.hover_pos().filter(|_| index == self.active);
            let hovered = pointer
                .filter(|_| gesture.is_none())
                .and_then(|it| mirror.pick(scene, &workspace.document, lens.to_view(it)));
            hovered
                .and_then(|id| mirror.placement(scene, id))
                .inspect(|placement| marks::outline(painter, lens, placement, 1.0));
            for &id in &workspace.selection {
                if let Some(placement) = mirror.placement(scene, id) {
                    marks::outline(painter, lens, &placement, 1.5);
                    if workspace.selection.len() == 1 {
                        marks::grip(painter, lens, &placement);
                    }
                } else if let Some(matrix) = mirror
                    .entity(id)
                    .filter(|_| workspace.document.has(id, "Transform"))
                    .and_then(|it| scene.world_matrix(it))
                {
                    scene
                        .world_to_screen(matrix.translation)
                        .inspect(|place| marks::origin(painter, lens.to_screen(*place)));
                }
            }
            match (gesture, response.interact_pointer_pos()) {
                (Some(Gesture { start, action: Action::Marquee(_), .. }), Some(now)) => {
                    marks::marquee(painter, Rect::from_two_pos(lens.to_screen(*start), now))
                }
                (Some(gesture), _) => marks::guides(painter, lens, gesture.guides),
                _ => {}
            }
        }
    }
}

/// That of the staged screen, if it has both sides or is a surface.
fn design_size(workspace: &Workspace) -> Option<Vec2> {
    let Scope::Alone(id) = workspace.scope else { return None };
    let components = workspace.document.element(id).components;
    let size = components.surface.map(|surface| surface.size.into());
    size.or(components.screen.map(|it| Vec2::new(it.design_width, it.design_height)))
        .filter(|size| size.min_element() > 0.0)
}
