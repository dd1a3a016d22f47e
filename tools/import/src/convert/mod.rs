//! From one Unity file to one scene. Each object becomes one element, which the stages here add to in turn.

mod animation;
mod canvas;
mod containers;
mod controls;
mod effects;
mod flatten;
mod flipbook;
mod graphic;
mod markup;
mod placement;
mod ruler;
mod states;
mod text;
mod unplayed;

use std::cell::RefCell;
use std::collections::BTreeSet;

use canvas::Root;
use hudlight_engine::{Camera, Element, RectTransform, Scene, UINode};
use ruler::Ruler;
pub use unplayed::UnplayedClips;

use crate::assets::{Library, Used};
use crate::layout::Layout;
use crate::output::Converted;
use crate::project::File;
use crate::report::Notes;
use crate::unity::{Hierarchy, Kind, class};

/// A scene in the making.
struct Draft<'a, 'p> {
    library: &'a Library<'p>,
    hierarchy: &'a Hierarchy<'a>,
    /// One for each node, with no children yet.
    elements: Vec<Element>,
    /// Whether each node is UI: at or under a canvas, or a prefab's root.
    is_ui: Vec<bool>,
    /// Whether a clip moves each node's box.
    is_moved: Vec<bool>,
    scene: Scene,
    used: Used,
    notes: &'a mut Notes,
}

/// The scene for `file`, to be written to `path`, if it has any UI.
pub fn scene<'a>(
    library: &Library<'a>,
    unplayed: &UnplayedClips,
    file: &'a File,
    path: &str,
    is_flat: bool,
    notes: &mut Notes,
) -> Option<Converted> {
    let objects = library.prefabs.read(file).map_err(|fault| notes.add(None, fault)).ok()?;
    for (element, fault) in &objects.faults {
        notes.add(element.as_deref(), fault);
    }
    let hierarchy = Hierarchy::of(&objects, notes);
    let nodes = &hierarchy.nodes;
    let mut draft = Draft {
        library,
        hierarchy: &hierarchy,
        elements: nodes.iter().map(|node| Element::group(node.name)).collect(),
        is_ui: vec![false; nodes.len()],
        is_moved: vec![false; nodes.len()],
        scene: Scene::default(),
        used: Used::default(),
        notes,
    };
    let roots = draft.find_roots(file.extension() == "prefab");
    if roots.is_empty() {
        return None;
    }
    draft.convert(&roots, unplayed, is_flat);
    draft.add_camera(
        objects
            .by_id
            .values()
            .any(|it| it.class == class::RENDER_SETTINGS && it.fields["m_SkyboxMaterial"].id().is_some()),
    );
    draft.used.finish(draft.scene, path).map_err(|fault| draft.notes.add(None, fault)).ok()
}

impl Draft<'_, '_> {
    fn convert(&mut self, roots: &[Root], unplayed: &UnplayedClips, is_flat: bool) {
        let mut naturals = vec![graphic::Natural::None; self.elements.len()];
        for root in roots {
            for index in self.hierarchy.subtree(root.index) {
                naturals[index] = self.add_graphic(index, root.pixels_per_unit);
                self.note_unknown_components(index);
            }
        }
        let ruler = RefCell::new(Ruler::new(&self.used));
        let natural = |index: usize, axis, width| naturals[index].length(axis, width, &mut ruler.borrow_mut());
        let mut layout = Layout::new(self.hierarchy, Box::new(natural));
        for root in roots {
            layout.solve(root.index, root.transform.clone(), root.view);
            if layout.places[root.index].size.min_element() <= 0.0 && !self.hierarchy.nodes[root.index].is_canvas() {
                self.note(root.index, "it has no size until a layout group gives it one");
            }
        }

        let all: Vec<_> = (0..self.elements.len()).filter(|index| self.is_ui[*index]).collect();
        for &index in &all {
            self.place(index, &layout, roots.iter().find(|root| root.index == index));
            self.place_sprite(index, &layout);
            self.add_effects(index, &layout, &mut ruler.borrow_mut());
        }
        // From the inside out, since a dropdown copies its options from the controls in it.
        for &index in all.iter().rev() {
            self.add_controls(index, &layout, is_flat);
        }
        if is_flat {
            self.scene.entities = roots.iter().map(|root| self.flatten(root, &layout)).collect();
            self.add_unplayed_clips(unplayed, &layout, true);
        } else {
            // An Animator above a canvas can move what is on it.
            let above = roots.iter().flat_map(|root| self.hierarchy.ancestry(root.index).skip(1));
            let animators: BTreeSet<_> = above.chain(all).collect();
            for index in animators {
                self.add_clips(index, &layout);
            }
            self.add_unplayed_clips(unplayed, &layout, false);
            self.scene.entities =
                self.hierarchy.roots.iter().filter_map(|top| self.assemble(*top, &mut layout, &ruler)).collect();
        }
    }

    fn place(&mut self, index: usize, layout: &Layout, root: Option<&Root>) {
        let pose = self.hierarchy.nodes[index].pose;
        let (rotation, scale) = root.and_then(|root| root.scale).map_or(pose.turn(), |scale| (0.0, scale));
        if pose.is_sheared() {
            self.note(index, "it is turned about more than one axis, and is drawn without the slant that gives");
        }
        let node = self.node(index);
        node.rotation = tidy(rotation);
        node.scale_x = tidy(scale.x);
        node.scale_y = tidy(scale.y);
        node.z = root.map_or(0.0, |root| root.order as f32);
        let RectTransform { anchor_min, anchor_max, offset_min, offset_max, pivot, .. } =
            layout.places[index].transform;
        let [anchor_min, anchor_max, pivot] = [anchor_min, anchor_max, pivot].map(|pair| pair.map(tidy));
        let [offset_min, offset_max] = [offset_min, offset_max].map(|pair| pair.map(tidy_length));
        self.elements[index].components.rect_transform = Some(
            RectTransform { anchor_min, anchor_max, offset_min, offset_max, pivot, ..RectTransform::default() }.into(),
        );
    }

    /// The element with its children, unless there is no UI among them.
    fn assemble(&mut self, index: usize, layout: &mut Layout, ruler: &RefCell<Ruler>) -> Option<Element> {
        let children =
            self.hierarchy.nodes[index].children.iter().filter_map(|child| self.assemble(*child, layout, ruler));
        let children: Vec<_> = children.collect();
        let mut element = std::mem::take(&mut self.elements[index]);
        // Those that stages added come after its own.
        element.children.splice(..0, children);
        if self.is_ui[index] {
            self.make_live(index, &mut element, layout, ruler);
        }
        (self.is_ui[index] || !element.children.is_empty()).then_some(element)
    }

    /// A scene's menus are often made for the plain colour that its camera clears to.
    fn add_camera(&mut self, has_sky: bool) {
        let clears_to_color = |flags| flags == 2 || (flags == 1 && !has_sky);
        let cameras = self
            .hierarchy
            .nodes
            .iter()
            .filter(|node| node.is_active)
            .filter_map(|node| Some((node.name, node.get(Kind::Camera)?)));
        let shown = cameras
            .filter(|(_, camera)| camera["m_TargetTexture"].id().is_none())
            .min_by_key(|(_, it)| it["m_Depth"].integer());
        if let Some((name, camera)) = shown.filter(|(_, camera)| clears_to_color(camera["m_ClearFlags"].integer())) {
            self.scene.entities.push(
                Element::group(name).with(Camera::default().background(camera["m_BackGroundColor"].color().color)),
            );
        }
    }

    fn note_unknown_components(&mut self, index: usize) {
        for (_, object) in self.hierarchy.nodes[index].components.iter().filter(|(kind, _)| *kind == Kind::Unknown) {
            let script =
                object.fields["m_Script"].reference().and_then(|script| self.library.project.find(script.guid?));
            let message = match script {
                Some(script) => format!("the script {} is not converted", script.stem()),
                None if object.class == class::BEHAVIOUR => {
                    "a script that is not uGUI's, or has no counterpart, is not converted".into()
                }
                None => format!("its {} is not converted", object.title),
            };
            self.note(index, message);
        }
    }

    fn node(&mut self, index: usize) -> &mut UINode {
        self.elements[index].components.node.get_or_insert_with(blank)
    }

    fn note(&mut self, index: usize, message: impl Into<String>) {
        self.notes.add(Some(self.hierarchy.nodes[index].name), message);
    }
}

/// A box that draws nothing.
fn blank() -> UINode {
    UINode::default().text("")
}

/// Without the noise of Unity's arithmetic, so that a file is easy to read.
fn tidy(number: f32) -> f32 {
    ((f64::from(number) * 1e5).round() / 1e5).clamp(-1e6, 1e6) as f32 + 0.0
}

fn tidy_length(length: f32) -> f32 {
    tidy(((f64::from(length) * 1e3).round() / 1e3) as f32)
}
