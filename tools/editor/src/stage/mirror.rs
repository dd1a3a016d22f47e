//! Keeps a live UI true to the part of the document that is on the stage.

use hudlight_engine::{Components, Element, Entity, Placement, UIAnimator, UINode, UIScreen, Ui, Vec2};
use rustc_hash::FxHashMap;

use crate::document::{Document, Id, Loaded};
use crate::workspace::{Scope, Workspace};

/// The opacity of a screen that is hidden in the game.
const GHOST: f32 = 0.25;

/// How an element comes to be on the stage.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Itself,
    /// A screen that shows whatever its flags, and unless `keeps_limits`, whatever the view.
    Shown {
        keeps_limits: bool,
    },
    /// It is drawn and picked as if it were not there, and still places what is in it.
    Scaffold,
    /// Only what it has in the world is there.
    Absent,
}

/// All that decides which entities there are.
#[derive(PartialEq)]
struct Plan {
    structure: u64,
    scope: Scope,
    fits_variant: bool,
    audition: Option<(Id, String)>,
}

#[derive(Default)]
pub struct Mirror {
    loaded: Loaded,
    plan: Option<Plan>,
    changes_seen: usize,
    entities: FxHashMap<Id, (Entity, Role)>,
    ids: FxHashMap<Entity, Id>,
    /// For each instance, the elements that came from its template.
    inherited: FxHashMap<Id, Vec<Element>>,
}

impl Mirror {
    /// With `fits_variant`, the staged screen's variant for the view is shown in its place. Returns whether anything changed.
    pub fn sync(&mut self, ui: &mut Ui, workspace: &Workspace, fits_variant: bool) -> bool {
        let Workspace { document, scope, audition, .. } = workspace;
        let audition = audition.as_ref();
        let plan = Plan {
            structure: document.revisions().structure,
            scope: *scope,
            fits_variant,
            audition: audition.map(|it| (it.player, it.clip.clone())),
        };
        let (seen, changed) = document.changes_after(self.changes_seen);
        // A clip leaves its numbers behind, so what it has played on must be made again.
        let is_current = !self.loaded.catch_up(ui, document) && self.plan.as_ref() == Some(&plan);
        let is_patched = is_current
            && changed.is_some_and(|ids| {
                (ids.is_empty() || audition.is_none()) && ids.iter().all(|id| self.patch(ui, document, *id, *scope))
            });
        if !is_patched {
            self.rebuild(ui, document, &plan);
        }
        self.plan = Some(plan);
        self.changes_seen = seen;
        if let Some((audition, (entity, _))) = audition.and_then(|it| Some((it, self.entities.get(&it.player)?))) {
            ui.edit_animator(*entity, |animator| animator.time = audition.time);
        }
        ui.take_problems();
        !is_patched || changed.is_some_and(|ids| !ids.is_empty())
    }

    /// Returns false if more than its own components must change.
    fn patch(&self, ui: &mut Ui, document: &Document, id: Id, scope: Scope) -> bool {
        let Some(&(entity, role)) = self.entities.get(&id) else { return true };
        let element = document.element(id);
        let has_same_kind = element.components.screen.is_some() == ui.screen(entity).is_some();
        let has_same_children = self.inherited.get(&id).map_or(&[][..], Vec::as_slice) == element.children;
        has_same_kind && has_same_children && ui.set_components(entity, staged(element.components, role, scope))
    }

    fn rebuild(&mut self, ui: &mut Ui, document: &Document, plan: &Plan) {
        for (entity, _) in self.ids.drain() {
            ui.destroy(entity);
        }
        (self.entities, self.inherited) = Default::default();
        let tree = document.tree();
        let top = if let Scope::Alone(top) = plan.scope { Some(top) } else { None };
        let template = top.filter(|top| tree[*top].parent == Some(Id::TEMPLATES));
        let is_variant = |id: Id| {
            plan.fits_variant
                && top.is_some_and(|top| document.name(top) == document.name(id))
                && document.has(id, "UIScreen")
        };
        let mut tops = Vec::from_iter(top);
        tops.extend(document.elements().into_iter().filter(|id| is_variant(*id)));

        for id in document
            .elements()
            .into_iter()
            .chain(template.into_iter().flat_map(|top| [vec![top], tree.under(top)].concat()))
        {
            let (mut element, above) =
                (document.element(id), tree[id].parent.and_then(|parent| self.entities.get(&parent)).copied());
            let role = match (plan.scope, above.map(|(_, role)| role)) {
                (Scope::All, _) => Role::Itself,
                (Scope::Loose, Some(Role::Absent)) => Role::Absent,
                (Scope::Loose, _) => {
                    if element.components.screen.is_some() {
                        Role::Absent
                    } else {
                        Role::Itself
                    }
                }
                _ if tops.contains(&id) => Role::Shown { keeps_limits: plan.fits_variant },
                (_, Some(Role::Itself | Role::Shown { .. })) => Role::Itself,
                _ if tops.iter().any(|top| tree.is_within(*top, id)) => Role::Scaffold,
                _ => Role::Absent,
            };
            self.inherited.extend((!element.children.is_empty()).then(|| (id, element.children.clone())));
            element.children.retain(|_| role != Role::Absent && role != Role::Scaffold);
            element.for_each_mut(&mut |inner| inner.components.animator = None);
            element.components = staged(element.components, role, plan.scope);
            if let Some((_, clip)) = plan.audition.as_ref().filter(|(player, _)| *player == id) {
                element.components.animator = Some(UIAnimator::new(clip.as_str()).speed(0.0));
            }
            if let Ok(entity) = ui.try_spawn(above.map(|(entity, _)| entity.into()), element) {
                self.entities.insert(id, (entity, role));
                self.ids.insert(entity, id);
            }
        }
    }

    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).map(|(entity, _)| *entity)
    }

    /// For what a template or a widget made, the element that it is part of.
    pub fn id(&self, ui: &Ui, entity: Entity) -> Option<Id> {
        std::iter::successors(Some(entity), |entity| ui.parent(*entity))
            .find_map(|entity| self.ids.get(&entity).copied())
    }

    pub fn placement(&self, ui: &mut Ui, id: Id) -> Option<Placement> {
        self.entities.get(&id).filter(|(_, role)| *role != Role::Scaffold).and_then(|(entity, _)| ui.placement(*entity))
    }

    /// Of the elements at `point`, whether or not they draw anything there: the higher `z`, then the smaller box, then the
    /// later. What is inside a box comes before that box, and what is ghosted comes last.
    pub fn pick(&self, ui: &mut Ui, document: &Document, point: Vec2) -> Option<Id> {
        let mut ranked = Vec::new();
        for entity in ui.elements_at(point) {
            let Some((id, placement)) =
                self.id(ui, entity).and_then(|id| Some((id, self.placement(ui, id).or(ui.placement(entity))?)))
            else {
                continue;
            };
            let boxes: Vec<_> = std::iter::successors(Some(entity), |inner| ui.placement(*inner)?.container).collect();
            let mut heights: Vec<_> = boxes.iter().rev().map(|it| ui.node(*it).map_or(0.0, |node| node.z)).collect();
            heights.resize(heights.len().max(16), 0.0);
            let is_solid = document
                .screen_of(id)
                .and_then(|it| document.element(it).components.screen)
                .is_none_or(|it| it.visible && it.enabled);
            let area = placement.size.element_product() * placement.to_view.matrix2.determinant().abs();
            ranked.extend((self.entities[&id].1 != Role::Scaffold).then_some(((is_solid, heights, -area), id, boxes)));
        }
        let innermost =
            ranked.iter().filter(|(.., own)| !ranked.iter().any(|(.., other)| other[1..].contains(&own[0])));
        let top = innermost.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        top.map(|(_, id, _)| *id).or_else(|| ui.pick(point).and_then(|entity| self.id(ui, entity)))
    }
}

/// On the stage nothing plays, so that what is dragged is what is saved.
fn staged(mut own: Components, role: Role, scope: Scope) -> Components {
    own.animator = None;
    let shown = |screen: UIScreen| UIScreen { enabled: true, visible: true, follow_parent: false, ..screen };
    let unlimited =
        |screen| UIScreen { min_aspect: 0.0, max_aspect: 0.0, min_height: 0.0, max_height: 0.0, ..shown(screen) };
    match role {
        Role::Itself if scope == Scope::All && own.screen.as_ref().is_some_and(|it| !it.visible || !it.enabled) => {
            own.screen = own.screen.map(|screen| UIScreen { enabled: true, visible: true, ..screen });
            own.group.get_or_insert_default().opacity *= GHOST;
            own
        }
        Role::Itself => own,
        // A surface is laid out on a texture, which the stage stands in for.
        Role::Shown { keeps_limits } => Components {
            screen: own.screen.map(|it| if keeps_limits { shown(it) } else { unlimited(it) }),
            surface: None,
            ..own
        },
        Role::Scaffold => {
            let node = own.node.map(|node| UINode { visible: true, ..node }.text("").opacity(0.0));
            Components {
                screen: own.screen.map(unlimited),
                node,
                box_style: None,
                surface: None,
                rich_text: None,
                localized: None,
                ..own
            }
        }
        Role::Absent => {
            let screen = own.screen.map(|screen| UIScreen { enabled: false, min_height: 1e7, ..screen });
            let Components { canvas, transform, camera, sprite, shape, other, .. } = own;
            Components { screen, canvas, transform, camera, sprite, shape, other, ..Components::default() }
        }
    }
}
