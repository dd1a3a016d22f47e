//! A drag on the stage. Each frame reverts the last and applies the whole drag again, so that rounding does not add up.

use hudlight_engine::{Rect, Transform, Ui, Vec2, Vec3};

use super::live::LiveScene;
use super::transform::{DragTarget, bounds, bounds_of, corners};
use crate::document::{Id, to_json};
use crate::workspace::Workspace;

pub struct Gesture {
    pub start: Vec2,
    pub action: Action,
    /// Along each axis, the lines that edges and centres snap to.
    lines: [Vec<f32>; 2],
    /// Along each axis, the line that is snapped to now.
    pub guides: [Option<f32>; 2],
}

pub enum Action {
    /// Moves UI elements, and world entities from their starting positions.
    Move(Vec<DragTarget>, Vec<(Id, Vec3)>),
    Resize(Box<DragTarget>, Vec2),
    /// Reorders an element in a stack or a grid, given its siblings' indices and starting rects.
    Reorder(Id, Vec<(usize, Rect)>),
    /// Selects by a rectangle, adding to the elements that were selected before.
    Marquee(Vec<Id>),
}

/// How the held modifier keys change a drag.
#[derive(Clone, Copy)]
pub struct DragOptions {
    /// How near an edge must be to a line to snap to it, in CSS px.
    pub snap_distance: f32,
    pub locks_axis: bool,
}

pub fn drag_targets(workspace: &Workspace, live: &LiveScene, ui: &mut Ui) -> Vec<DragTarget> {
    let selected = rustc_hash::FxHashSet::from_iter(workspace.selection.iter().copied());
    let mut target = |id: Id| {
        let placement = live.placement(ui, id)?;
        // An element inside another selected box moves with that box.
        let outer: Vec<_> =
            std::iter::successors(placement.container, |inner| ui.placement(*inner)?.container).collect();
        outer
            .into_iter()
            .all(|it| live.id(ui, it).is_none_or(|it| !selected.contains(&it)))
            .then(|| DragTarget::new(workspace, id, placement))
    };
    workspace.selection.iter().filter_map(|id| target(*id)).collect()
}

impl Gesture {
    pub fn new(start: Vec2, action: Action) -> Self {
        Self { start, action, lines: Default::default(), guides: [None; 2] }
    }

    /// Starts moving the selection, or with a `handle`, resizing it.
    pub fn of_selection(
        start: Vec2,
        handle: Option<Vec2>,
        workspace: &Workspace,
        live: &LiveScene,
        ui: &mut Ui,
    ) -> Self {
        let (document, mut drag_targets) = (&workspace.document, drag_targets(workspace, live, ui));
        let (mut lines, mut neighbours) = (<[Vec<f32>; 2]>::default(), Vec::new());
        if let Some(DragTarget { id, placement, .. }) = drag_targets.last() {
            let siblings = document.tree()[*id].parent.map_or(&[][..], |parent| &document.tree()[parent].children);
            let selected = rustc_hash::FxHashSet::from_iter(&workspace.selection);
            let others = siblings.iter().enumerate().filter(|(_, it)| placement.is_arranged || !selected.contains(it));
            neighbours.extend(others.filter_map(|(index, it)| Some((index, ui.rect(live.entity(*it)?)?))));
            let safe = ui.view().safe_area;
            let safe =
                Rect::between(Vec2::new(safe.left, safe.top), ui.view().size - Vec2::new(safe.right, safe.bottom));
            let frames = [bounds(corners(placement.room, placement.room_to_view))]
                .into_iter()
                .chain(placement.container.is_none().then_some(safe));
            let rects: Vec<_> =
                frames.chain(neighbours.iter().filter(|_| !placement.is_arranged).map(|(_, rect)| *rect)).collect();
            lines = [0, 1].map(|axis| {
                rects.iter().flat_map(|rect| [rect.min(), rect.center(), rect.max()].map(|it| it[axis])).collect()
            });
        }
        let action = match (handle, &drag_targets[..]) {
            (Some(handle), [_]) => Action::Resize(drag_targets.remove(0).into(), handle),
            (None, [target]) if target.placement.is_arranged => Action::Reorder(target.id, neighbours),
            _ => {
                let unboxed = workspace.selection.iter().filter(|id| live.placement(ui, **id).is_none());
                let unboxed = document.tree().outermost(&unboxed.copied().collect::<Vec<_>>());
                let position =
                    |id: Id| Some((id, Vec3::from(document.element(id).components.get::<Transform>()?.position)));
                Action::Move(drag_targets, unboxed.into_iter().filter_map(position).collect())
            }
        };
        Self { lines, ..Self::new(start, action) }
    }

    /// Updates the drag for the pointer being at `point`.
    pub fn drag(
        &mut self,
        point: Vec2,
        options: DragOptions,
        workspace: &mut Workspace,
        live: &LiveScene,
        ui: &mut Ui,
    ) {
        let mut by = point - self.start;
        let free = if options.locks_axis { Vec2::AXES[usize::from(by.y.abs() > by.x.abs())] } else { Vec2::ONE };
        by *= free;
        let mut snapped = |drag_targets: &[DragTarget], axes: Vec2, shares: &dyn Fn(usize) -> Vec<f32>| {
            let (rect, unit) = (
                bounds_of(drag_targets.iter().map(|target| &target.placement)),
                drag_targets.last().map_or(1.0, |target| target.placement.scale),
            );
            let mut by = (by / unit.max(1e-3)).round() * unit;
            for axis in 0..2 {
                let edges = shares(axis)
                    .into_iter()
                    .filter(|_| axes[axis] != 0.0)
                    .map(|share| rect.min().lerp(rect.max(), share)[axis] + by[axis]);
                let gaps = edges.flat_map(|edge| self.lines[axis].iter().map(move |line| (line - edge, *line)));
                let nearest = gaps
                    .filter(|(gap, _)| gap.abs() < options.snap_distance)
                    .min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
                by[axis] += nearest.map_or(0.0, |(gap, _)| gap);
                self.guides[axis] = nearest.map(|(_, line)| line);
            }
            by
        };
        match &self.action {
            Action::Move(drag_targets, in_world) => {
                let by = snapped(drag_targets, free, &|_| vec![0.0, 0.5, 1.0]);
                workspace.run(|document| {
                    document.revert();
                    for &(id, position) in in_world {
                        let above = live
                            .entity(id)
                            .and_then(|entity| ui.parent(entity))
                            .and_then(|parent| ui.world_matrix(parent))
                            .unwrap_or_default();
                        let depth = above.transform_point3(position).z;
                        let ends =
                            ui.screen_to_world(self.start, depth).zip(ui.screen_to_world(self.start + by, depth));
                        let moved = ends
                            .map(|(from, to)| position + above.inverse().transform_vector3(to - from))
                            .filter(|it| it.is_finite());
                        let moved = moved.unwrap_or(position).to_array().map(|length| (length * 100.0).round() / 100.0);
                        document.set_field(
                            id,
                            "Transform",
                            "position",
                            Some(to_json(&&moved[..if moved[2] == 0.0 { 2 } else { 3 }])),
                        )?;
                    }
                    drag_targets.iter().try_for_each(|target| target.translate(document, by))
                });
            }
            Action::Resize(target, handle) => {
                let axes = target.placement.to_view.matrix2;
                let is_upright = axes.x_axis.y == 0.0 && axes.x_axis.x > 0.0 && axes.y_axis.y > 0.0;
                let by = snapped(std::slice::from_ref(target), *handle * free * f32::from(is_upright), &|axis| {
                    vec![handle[axis].max(0.0)]
                });
                workspace.document.revert();
                workspace.run(|document| target.resize(document, *handle, by));
            }
            Action::Reorder(id, places) => {
                let nearest =
                    places.iter().min_by(|a, b| a.1.center().distance(point).total_cmp(&b.1.center().distance(point)));
                if let Some(((parent, now), (wanted, _))) =
                    workspace.document.tree().position_of(*id).zip(nearest).filter(|((_, now), (it, _))| now != it)
                {
                    workspace.run(|document| document.move_to(&[*id], parent, wanted + usize::from(*wanted > now)));
                }
            }
            Action::Marquee(before) => {
                let (area, mut ids) = (bounds([self.start, point]), workspace.document.tree().all_ids());
                ids.retain(|id| {
                    !before.contains(id) && live.placement(ui, *id).is_some_and(|it| area.encloses(&bounds_of([&it])))
                });
                workspace.selection = [&before[..], &workspace.document.tree().outermost(&ids)].concat();
            }
        }
    }
}
