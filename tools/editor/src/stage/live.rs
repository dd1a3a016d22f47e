//! Keeps a live `Ui` in step with the part of the document that is on the stage.

use hudlight_engine::component::ComponentMask;
use hudlight_engine::{
    Components, Element, Entity, Placement, UIAnimator, UIGroup, UINode, UIScreen, UISurface, UITransition, Ui, Vec2,
};
use rustc_hash::FxHashMap;

use crate::document::{Document, Id, LoadedHeader};
use crate::workspace::{Scope, Workspace};

/// The opacity of a screen that is hidden in the game.
const HIDDEN_SCREEN_OPACITY: f32 = 0.25;

/// How an element appears on the stage.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Normal,
    /// A screen that is shown whatever its flags say. Unless it `keeps_limits`, it is also shown at any size of view.
    ForcedVisible {
        keeps_limits: bool,
    },
    /// An ancestor of the staged screen. It is neither drawn nor picked, but still lays out its children.
    LayoutOnly,
    /// Only the element's world components are kept.
    WorldOnly,
}

/// Everything that decides which entities exist. The UI is rebuilt when this changes.
#[derive(PartialEq)]
struct BuildKey {
    structure: u64,
    scope: Scope,
    fits_variant: bool,
    clip_preview: Option<(Id, String)>,
}

#[derive(Default)]
pub struct LiveScene {
    loaded: LoadedHeader,
    key: Option<BuildKey>,
    changes_seen: usize,
    entities: FxHashMap<Id, (Entity, Role)>,
    ids: FxHashMap<Entity, Id>,
    /// For each instance, the elements that came from its template.
    inherited: FxHashMap<Id, Vec<Element>>,
}

impl LiveScene {
    /// Brings `ui` up to date, and returns whether anything changed. With `fits_variant`, the staged screen's variant
    /// that suits the view is shown in its place.
    pub fn sync(&mut self, ui: &mut Ui, workspace: &Workspace, fits_variant: bool) -> bool {
        let Workspace { document, scope, clip_preview, .. } = workspace;
        let clip_preview = clip_preview.as_ref();
        let key = BuildKey {
            structure: document.revisions().structure,
            scope: *scope,
            fits_variant,
            clip_preview: clip_preview.map(|it| (it.player, it.clip.clone())),
        };
        let (seen, changed) = document.changes_after(self.changes_seen);
        // A clip leaves its values on the elements that it moved, so any edit during a preview rebuilds them.
        let is_current = !self.loaded.sync(ui, document) && self.key.as_ref() == Some(&key);
        let is_patched = is_current
            && changed.is_some_and(|ids| {
                (ids.is_empty() || clip_preview.is_none()) && ids.iter().all(|id| self.patch(ui, document, *id, *scope))
            });
        if !is_patched {
            self.rebuild(ui, document, &key);
        }
        self.key = Some(key);
        self.changes_seen = seen;
        if let Some((clip_preview, (entity, _))) =
            clip_preview.and_then(|it| Some((it, self.entities.get(&it.player)?)))
        {
            ui.edit_animator(*entity, |animator| animator.time = clip_preview.time);
        }
        ui.take_problems();
        !is_patched || changed.is_some_and(|ids| !ids.is_empty())
    }

    /// Updates one element's components. Returns false if more must change, so that a rebuild is needed.
    fn patch(&self, ui: &mut Ui, document: &Document, id: Id, scope: Scope) -> bool {
        let Some(&(entity, role)) = self.entities.get(&id) else { return true };
        let element = document.element(id);
        let has_same_kind = element.components.screen.is_some() == ui.screen(entity).is_some();
        let has_same_children = self.inherited.get(&id).map_or(&[][..], Vec::as_slice) == element.children;
        has_same_kind
            && has_same_children
            && ui.set_components(entity, staged_components(element.components, role, scope, document))
    }

    fn rebuild(&mut self, ui: &mut Ui, document: &Document, key: &BuildKey) {
        for (entity, _) in self.ids.drain() {
            ui.destroy(entity);
        }
        self.entities.clear();
        self.inherited.clear();
        let tree = document.tree();
        let top = if let Scope::Isolated(top) = key.scope { Some(top) } else { None };
        let template = top.filter(|top| tree[*top].parent == Some(Id::TEMPLATES));
        let is_variant = |id: Id| {
            key.fits_variant
                && top.is_some_and(|top| document.name(top) == document.name(id))
                && document.has_component(id, "UIScreen")
        };
        let mut tops = Vec::from_iter(top);
        tops.extend(document.elements().into_iter().filter(|id| is_variant(*id)));

        for id in document
            .elements()
            .into_iter()
            .chain(template.into_iter().flat_map(|top| [vec![top], tree.descendants(top)].concat()))
        {
            let (mut element, above) =
                (document.element(id), tree[id].parent.and_then(|parent| self.entities.get(&parent)).copied());
            let role = match (key.scope, above.map(|(_, role)| role)) {
                (Scope::All, _) => Role::Normal,
                (Scope::Loose, Some(Role::WorldOnly)) => Role::WorldOnly,
                (Scope::Loose, _) => {
                    if element.components.screen.is_some() {
                        Role::WorldOnly
                    } else {
                        Role::Normal
                    }
                }
                _ if tops.contains(&id) => Role::ForcedVisible { keeps_limits: key.fits_variant },
                (_, Some(Role::Normal | Role::ForcedVisible { .. })) => Role::Normal,
                _ if tops.iter().any(|top| tree.is_within(*top, id)) => Role::LayoutOnly,
                _ => Role::WorldOnly,
            };
            self.inherited.extend((!element.children.is_empty()).then(|| (id, element.children.clone())));
            element.children.retain(|_| role != Role::WorldOnly && role != Role::LayoutOnly);
            element.for_each_mut(&mut |inner| inner.components.animator = None);
            element.components = staged_components(element.components, role, key.scope, document);
            if let Some((_, clip)) = key.clip_preview.as_ref().filter(|(player, _)| *player == id) {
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

    /// The element that `entity` belongs to. An entity made by a template or a widget belongs to the element that made
    /// it.
    pub fn id(&self, ui: &Ui, entity: Entity) -> Option<Id> {
        std::iter::successors(Some(entity), |entity| ui.parent(*entity))
            .find_map(|entity| self.ids.get(&entity).copied())
    }

    pub fn placement(&self, ui: &mut Ui, id: Id) -> Option<Placement> {
        self.entities
            .get(&id)
            .filter(|(_, role)| *role != Role::LayoutOnly)
            .and_then(|(entity, _)| ui.placement(*entity))
    }

    /// The element that a click at `point` selects, whether or not it draws anything there. The higher `z` wins, then
    /// the smaller box, then the later one. A child beats its container, and hidden screens come last.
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
            ranked.extend((self.entities[&id].1 != Role::LayoutOnly).then_some((
                (is_solid, heights, -area),
                id,
                boxes,
            )));
        }
        let innermost =
            ranked.iter().filter(|(.., own)| !ranked.iter().any(|(.., other)| other[1..].contains(&own[0])));
        let top = innermost.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        top.map(|(_, id, _)| *id).or_else(|| ui.pick(point).and_then(|entity| self.id(ui, entity)))
    }
}

/// An element's components as the stage shows them. No clip or transition plays there, so that what is dragged is what is saved.
fn staged_components(mut own: Components, role: Role, scope: Scope, document: &Document) -> Components {
    own.animator = None;
    own.remove::<UITransition>();
    // A class may bring one too, and the element's own duration wins over that.
    if own.node.as_ref().is_some_and(|node| !node.class.is_empty()) {
        own.insert(UITransition::default().duration(0.0));
    }
    let shown = |screen: UIScreen| UIScreen { enabled: true, visible: true, follow_parent: false, ..screen };
    let unlimited =
        |screen| UIScreen { min_aspect: 0.0, max_aspect: 0.0, min_height: 0.0, max_height: 0.0, ..shown(screen) };
    match role {
        Role::Normal if scope == Scope::All && own.screen.as_ref().is_some_and(|it| !it.visible || !it.enabled) => {
            own.screen = own.screen.map(|screen| UIScreen { enabled: true, visible: true, ..screen });
            own.get_or_default::<UIGroup>().opacity *= HIDDEN_SCREEN_OPACITY;
            own
        }
        Role::Normal => own,
        Role::ForcedVisible { keeps_limits } => {
            own.screen = own.screen.map(|it| if keeps_limits { shown(it) } else { unlimited(it) });
            // A surface is normally laid out on a texture, and the stage takes that texture's place.
            own.remove::<UISurface>();
            own
        }
        Role::LayoutOnly => {
            own.screen = own.screen.map(unlimited);
            own.node = own.node.map(|node| UINode { visible: true, ..node }.text("").opacity(0.0));
            let drawn =
                ComponentMask::BOX_STYLE | ComponentMask::SURFACE | ComponentMask::RICH_TEXT | ComponentMask::LOCALIZED;
            own.retain(|kind| !kind.mask.intersects(drawn));
            own
        }
        Role::WorldOnly => {
            own.screen = own.screen.map(|screen| UIScreen { enabled: false, min_height: 1e7, ..screen });
            // The host may draw its world from the game's own components.
            let kept = ComponentMask::OF_WORLD | ComponentMask::SCREEN | ComponentMask::CUSTOM;
            own.retain(|kind| kind.mask.intersects(kept) && !document.is_widget(kind));
            own
        }
    }
}
