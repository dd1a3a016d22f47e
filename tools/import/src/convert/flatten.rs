//! The flat form: each thing that is drawn becomes one centre-anchored node, where it is at the design size.

use glam::{Affine2, Mat2, Vec2};
use hudlight_engine::{
    self as engine, Anchor, Canvas, Components, Element, Prop, Rect, RectTransform, Track, UIAnimator, UIGroup, UINode,
    UIPart, UIScroll, resolve_rect,
};

use super::animation::{AnimatedState, key_times};
use super::graphic::{GRAPHICS, is_label, paint_of};
use super::{Root, SceneBuilder, round_length, round_number};
use crate::clips::{Binding, fit_keys};
use crate::layout::Layout;
use crate::unity::Pose;

/// An object on the path from a root to an object that is drawn.
struct Step<'a> {
    rest: AnimatedState,
    bindings: &'a [Binding],
    /// The rect that the layout gave it. A clip moves this by as much as it moves the pose.
    rect: Rect,
    room: Vec2,
    pivot: Vec2,
    scale: Option<Vec2>,
}

/// The `x`, `y`, `w`, `h`, `rotation`, scales and alpha of the last step, in a view of that size.
fn flat_numbers(steps: &[Step], view: Vec2, time: Option<f32>) -> [f32; 8] {
    let (mut to_view, mut size, mut growth, mut alpha, mut opacity) = (Affine2::IDENTITY, view, Vec2::ZERO, 1.0, 1.0);
    for step in steps {
        let state = time.map_or(step.rest, |time| step.rest.at(step.bindings, time));
        let rect_of = |state: &AnimatedState, room: Vec2| {
            resolve_rect(Rect { x: 0.0, y: 0.0, w: room.x, h: room.y }, &state.pose.rect_transform())
        };
        let (moved, resting) = (rect_of(&state, step.room + growth), rect_of(&step.rest, step.room));
        let corner = Vec2::new(step.rect.x + moved.x - resting.x, step.rect.y + moved.y - resting.y);
        growth = Vec2::new(moved.w - resting.w, moved.h - resting.h);
        size = Vec2::new(step.rect.w, step.rect.h) + growth;
        let (rotation, scale) = step.scale.map_or(state.pose.rotation_and_scale(), |scale| (0.0, scale));
        let (linear, pivot) = (Mat2::from_scale_angle(scale, rotation.to_radians()), size * step.pivot);
        to_view *= Affine2::from_mat2_translation(linear, corner + pivot - linear * pivot);
        alpha *= if step.bindings.is_empty() { state.alpha.clamp(0.0, 1.0) } else { state.shown() };
        opacity = state.opacity();
    }
    let (middle, (rotation, scale)) =
        (to_view.transform_point2(size / 2.0) - view / 2.0, Pose::decompose(to_view.matrix2));
    // A side of 1 or less would be a fraction, so a hairline is a scaled box.
    let side = size.map(|side| if side > 1.0 { side } else { 2.0 });
    let scale = scale * Vec2::select(size.cmpgt(Vec2::ZERO), size / side, Vec2::ONE);
    let [x, y, w, h] = [middle.x, middle.y, side.x, side.y].map(round_length);
    [x, y, w, h, round_length(rotation), round_number(scale.x), round_number(scale.y), round_number(alpha * opacity)]
}

impl SceneBuilder<'_, '_> {
    pub(super) fn flatten(&mut self, root: &Root, layout: &Layout) -> Element {
        let (hierarchy, own) = (self.hierarchy, &mut self.elements[root.index].components);
        let mut components = Components { screen: own.screen.take(), ..Components::default() };
        if let Some(canvas) = own.remove::<Canvas>() {
            components.insert(canvas);
        }
        let mut flat = Element { components, ..Element::group(hierarchy.nodes[root.index].name) };

        let playing = hierarchy
            .subtree(root.index)
            .filter_map(|index| Some((index, self.clips_of(index).into_iter().find(|it| it.1.is_some())?)));
        let playing: Vec<_> = playing.collect();
        let targets: Vec<_> = playing
            .iter()
            .map(|(index, (clip, speed))| (self.targets(*index, clip, true), clip, speed, *index))
            .collect();
        for index in hierarchy.subtree(root.index) {
            let components = &self.elements[index].components;
            if components.contains::<UIScroll>() || components.get::<UIGroup>().is_some_and(|group| group.clip) {
                self.note(index, "flat nodes are neither clipped nor scrolled");
            }
            let node = self.node(index).clone();
            let is_collapsed = layout.boxes[index].size.min_element() <= 0.0 && !is_label(&node);
            if (hierarchy.nodes[index].any_of(GRAPHICS).is_none() && node.kind == engine::Kind::Text) || is_collapsed {
                continue;
            }
            let mut chain: Vec<_> = hierarchy.ancestors(index).take_while(|above| self.is_ui[*above]).collect();
            chain.reverse();
            let animation =
                targets.iter().rfind(|(targets, ..)| targets.iter().any(|(target, _)| chain.contains(target)));
            let steps: Vec<_> =
                chain.iter().map(|it| self.step(*it, root, layout, animation.map_or(&[], |it| &it.0))).collect();

            let [x, y, w, h, rotation, scale_x, scale_y, alpha] = flat_numbers(&steps, root.view, None);
            // A clip that activates and deactivates an object fades it instead.
            let visible =
                chain.iter().zip(&steps).all(|(above, step)| self.node(*above).visible || !step.bindings.is_empty());
            let mut node =
                UINode { rotation, scale_x, scale_y, visible, z: 0.0, ..node }.at(Anchor::Center, x, y).size(w, h);
            *paint_of(&mut node).1 = alpha;
            let mut components = self.elements[index].components.clone();
            components.remove::<RectTransform>();
            components.remove::<UIGroup>();
            if let Some((_, clip, speed, player)) = animation {
                let (times, alpha) = (
                    key_times(steps.iter().flat_map(|step| step.bindings), clip),
                    if is_label(&node) { "textOpacity" } else { "opacity" },
                );
                let resting = flat_numbers(&steps, root.view, None);
                let tracks = ["x", "y", "w", "h", "rotation", "scaleX", "scaleY", alpha]
                    .into_iter()
                    .enumerate()
                    .filter_map(|(which, name)| {
                        let keys = fit_keys(&|time| flat_numbers(&steps, root.view, Some(time))[which], &times);
                        keys.iter().any(|key| key.v != resting[which]).then_some(Track {
                            target: "".into(),
                            prop: name.parse::<Prop>().ok()?,
                            keys,
                        })
                    });
                let name = self.add_clip(clip, &clip.name, tracks.collect());
                let animator = UIAnimator::new(name).speed(speed.unwrap_or(1.0));
                components.animator = Some(animator.restart_on_show(self.restarts_on_show(*player)));
            }
            components.node = Some(node);
            let mut element = Element { components, ..Element::group(hierarchy.nodes[index].name) };
            element.children =
                self.elements[index].children.iter().filter(|it| it.components.contains::<UIPart>()).cloned().collect();
            flat.children.push(element);
        }
        flat
    }

    fn step<'b>(&mut self, index: usize, root: &Root, layout: &Layout, targets: &[(usize, &'b [Binding])]) -> Step<'b> {
        let (layout_box, parent) =
            (&layout.boxes[index], self.hierarchy.nodes[index].parent.filter(|_| index != root.index));
        let corner = layout_box.corner - layout_box.scroll;
        Step {
            rest: self.resting_state(index),
            bindings: targets.iter().find(|(target, _)| *target == index).map_or(&[], |(_, bindings)| bindings),
            rect: Rect { x: corner.x, y: corner.y, w: layout_box.size.x, h: layout_box.size.y },
            room: parent.map_or(root.view, |parent| layout.boxes[parent].size),
            pivot: layout_box.transform.pivot.into(),
            scale: root.scale.filter(|_| index == root.index),
        }
    }
}
