//! Canvases become screens, and their scalers the screens' scaling.

use glam::Vec2;
use hudlight_engine::{Canvas, RectTransform, ScaleMode, UIScreen};

use super::SceneBuilder;
use crate::unity::{Kind, Node, Pose};

/// The view that UI is laid out for when nothing gives a size.
const DEFAULT_VIEW: Vec2 = Vec2::new(1920.0, 1080.0);

/// The top object of a canvas, or of a prefab's UI.
pub struct Root {
    pub index: usize,
    /// The view's size, in the root's own units.
    pub view: Vec2,
    pub transform: RectTransform,
    /// A scale that replaces the root's own rotation and scale.
    pub scale: Option<Vec2>,
    /// The `CanvasScaler`'s reference pixels per unit, which is divided by a sprite's own.
    pub pixels_per_unit: f32,
    pub order: i64,
}

/// Whether a canvas at the top of a prefab was made to go inside another canvas. Unity saves such a one as if it were in the
/// world, but its box is in its parent's terms and its scale is a plain one.
fn is_nested(node: &Node) -> bool {
    let Pose { anchor_min, anchor_max, size_delta, scale, .. } = node.pose;
    let is_stretched = anchor_min != anchor_max;
    let overrides_sorting = node.all(Kind::Canvas).any(|canvas| canvas["m_OverrideSorting"].flag());
    let has_own_scaling = node.get(Kind::CanvasScaler).is_some() && !has_world_mode(node);
    let has_no_size_alone = is_stretched && size_delta.min_element() < 1.0 && scale.x != 0.0;
    !has_own_scaling && (has_no_size_alone || (scale == Vec2::ONE && (is_stretched || overrides_sorting)))
}

fn has_world_mode(node: &Node) -> bool {
    node.all(Kind::Canvas).any(|canvas| canvas["m_RenderMode"].integer() == 2)
}

impl SceneBuilder<'_, '_> {
    /// Finds the roots of the file's UI, in the order that they are drawn.
    pub(super) fn find_roots(&mut self, is_prefab: bool) -> Vec<Root> {
        let (nodes, mut tops) = (&self.hierarchy.nodes, Vec::new());
        for (index, node) in nodes.iter().enumerate() {
            let has_ui = || {
                self.hierarchy
                    .subtree(index)
                    .any(|inner| nodes[inner].components.iter().any(|(kind, _)| *kind != Kind::Unknown))
            };
            // In a scene, Unity draws nothing that is outside a canvas.
            if !self.is_ui[index]
                && (node.is_canvas() || (is_prefab && node.has_rect && (node.parent.is_none() || has_ui())))
            {
                self.is_ui[self.hierarchy.subtree(index)].fill(true);
                tops.push(index);
            }
        }
        let is_nested = |top: usize| is_prefab && nodes[top].parent.is_none() && is_nested(&nodes[top]);
        let in_world = tops.iter().filter(|top| has_world_mode(&nodes[**top]) && !is_nested(**top));
        let world = World::around(in_world.map(|top| &nodes[*top]));
        let mut roots: Vec<_> = tops.into_iter().map(|top| self.root(top, is_nested(top), &world)).collect();
        self.reconcile_scaling(&roots);
        roots.sort_by_key(|root| root.order);
        roots
    }

    fn root(&mut self, index: usize, is_nested: bool, world: &World) -> Root {
        let (nodes, mut screen) = (&self.hierarchy.nodes, UIScreen::default());
        let (node, scaler) = (&nodes[index], nodes[index].get(Kind::CanvasScaler));
        let mut root = Root {
            index,
            view: DEFAULT_VIEW,
            transform: node.pose.rect_transform(),
            scale: None,
            pixels_per_unit: scaler
                .map_or(100.0, |scaler| scaler["m_ReferencePixelsPerUnit"].number_or(100.0))
                .max(0.001),
            order: node.get(Kind::Canvas).map_or(0, |canvas| canvas["m_SortingOrder"].integer()),
        };
        if !node.is_canvas() {
            self.scene.render_settings.ui_reference_height = DEFAULT_VIEW.y;
            return root;
        }

        if is_nested {
            self.scene.render_settings.ui_reference_height = DEFAULT_VIEW.y;
        } else if has_world_mode(node) {
            self.note(index, "a canvas in the world is shown as a screen, seen from straight ahead");
            root.view = world.size();
            let (transform, scale) = world.place(node);
            root.transform = transform;
            root.scale = Some(scale);
            screen = screen.design_size(root.view.x, root.view.y);
        } else {
            // Unity saves a size and a scale of zero for a screen-space canvas.
            let mut factor = 1.0;
            match scaler.map(|scaler| (scaler["m_UiScaleMode"].integer(), scaler)) {
                Some((1, scaler)) => {
                    root.view = scaler["m_ReferenceResolution"].vec2_or(800.0).max(Vec2::ONE);
                    let (mode, balance) = (
                        scaler["m_ScreenMatchMode"].integer(),
                        scaler["m_MatchWidthOrHeight"].number().clamp(0.0, 1.0),
                    );
                    let canvas = Canvas::default().design_resolution(root.view.into()).match_width_or_height(balance);
                    match (mode, balance) {
                        (0, 0.0) => screen.design_width = root.view.x,
                        (0, 1.0) => screen.design_height = root.view.y,
                        (1, _) => screen = screen.design_size(root.view.x, root.view.y),
                        _ => {
                            let mode = if mode == 0 { ScaleMode::Match } else { ScaleMode::Shrink };
                            self.elements[index].components.insert(canvas.scale_mode(mode));
                        }
                    }
                }
                // An inch is 96 CSS px.
                Some((2, scaler)) => {
                    factor =
                        96.0 / [2.54, 25.4, 1.0, 72.0, 6.0][scaler["m_PhysicalUnit"].integer().clamp(0, 4) as usize]
                }
                Some((_, scaler)) => factor = scaler["m_ScaleFactor"].number_or(1.0).max(0.01),
                None => {}
            }
            root.transform = RectTransform::stretch(0.0).anchor_max([1.0 / factor; 2]).pivot([0.0; 2]);
            root.scale = Some(Vec2::splat(factor));
        }
        // The canvas's active flag becomes its screen's `visible`, so that `show_screen` shows it.
        let is_shown =
            self.hierarchy.ancestors(index).all(|above| nodes[above].is_active) && node.get(Kind::Canvas).is_some();
        self.elements[index].components.screen = Some(screen.visible(is_shown));
        root
    }

    /// Reconciles the roots' scaling. A scene has one `Canvas`, which scales every screen that has no design size.
    fn reconcile_scaling(&mut self, roots: &[Root]) {
        let canvas_of = |builder: &Self, root: &Root| builder.elements[root.index].components.get::<Canvas>().cloned();
        let Some(first) = roots.iter().find_map(|root| canvas_of(self, root)) else { return };
        for root in roots {
            let own = canvas_of(self, root);
            let components = &mut self.elements[root.index].components;
            let Some(screen) = components.screen.as_mut().filter(|it| it.design_width + it.design_height == 0.0) else {
                continue;
            };
            match own {
                Some(own) if own == first => {}
                Some(_) => {
                    screen.design_width = root.view.x;
                    screen.design_height = root.view.y;
                    components.remove::<Canvas>();
                    self.note(
                        root.index,
                        "only one canvas in a scene can shrink or blend its scaling, so this one expands",
                    );
                }
                None => self.note(
                    root.index,
                    "it scales with the window as another canvas in the scene does, and not in raw pixels",
                ),
            }
        }
    }
}

/// The part of the world that a file's world canvases cover, in the units of the first, with y down.
struct World {
    unit: Vec2,
    min: Vec2,
    max: Vec2,
}

impl World {
    fn around<'a>(canvases: impl Iterator<Item = &'a Node<'a>>) -> Self {
        let mut canvases = canvases.peekable();
        let unit = canvases.peek().map_or(Vec2::ONE, |first| first.pose.scale.abs().max(Vec2::splat(1e-6)));
        let mut world = Self { unit, min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for node in canvases {
            let (pivot, scale, share) = world.pivot_and_scale(node);
            let size = node.pose.size_delta * scale;
            world.min = world.min.min(pivot - size * share);
            world.max = world.max.max(pivot + size * (1.0 - share));
        }
        world
    }

    /// Where a canvas's pivot is, its scale, and where the pivot is in it.
    fn pivot_and_scale(&self, Node { pose, .. }: &Node) -> (Vec2, Vec2, Vec2) {
        let scale = pose.scale.abs().max(Vec2::splat(1e-6)) / self.unit;
        (pose.position * Vec2::new(1.0, -1.0) / self.unit, scale, pose.rect_transform().pivot.into())
    }

    /// The size that the canvases cover, or the default view if they have no size of their own.
    fn size(&self) -> Vec2 {
        Some((self.max - self.min).map(super::round_length))
            .filter(|size| size.min_element() >= 1.0)
            .unwrap_or(DEFAULT_VIEW)
    }

    fn place(&self, node: &Node) -> (RectTransform, Vec2) {
        let (pivot, scale, share) = self.pivot_and_scale(node);
        let corner = pivot - (self.min + self.max) / 2.0 - node.pose.size_delta * share;
        (
            RectTransform::default()
                .offset_min(corner.into())
                .offset_max((corner + node.pose.size_delta).into())
                .pivot(share.into()),
            scale,
        )
    }
}
