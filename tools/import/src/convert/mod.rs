//! Converts one Unity file to one scene. Each object becomes one element, which the modules here add to in turn.

mod animation;
mod canvas;
mod containers;
mod controls;
mod effects;
mod flatten;
mod flipbook;
mod graphic;
mod markup;
mod measurer;
mod placement;
mod states;
mod text;
mod unplayed;

use std::cell::RefCell;
use std::collections::BTreeSet;

use canvas::Root;
use hudlight_engine::{Camera, Component, Components, Element, RectTransform, Scene, UINode};
use measurer::Measurer;
pub use unplayed::UnplayedClips;

use crate::assets::{Library, UsedAssets};
use crate::layout::Layout;
use crate::output::Converted;
use crate::project::File;
use crate::report::Notes;
use crate::unity::{Hierarchy, Kind, class};

/// A scene that is being converted. Objects are addressed by their index in the hierarchy.
struct SceneBuilder<'a, 'p> {
    library: &'a Library<'p>,
    hierarchy: &'a Hierarchy<'a>,
    /// An element for each node, with no children yet.
    elements: Vec<Element>,
    /// Whether each node is UI: at or under a canvas, or a prefab's root.
    is_ui: Vec<bool>,
    /// Whether a clip moves each node's box.
    is_moved: Vec<bool>,
    scene: Scene,
    used: UsedAssets,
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
    let objects = library.prefabs.read(file).map_err(|error| notes.add(None, error)).ok()?;
    for (element, error) in &objects.errors {
        notes.add(element.as_deref(), error);
    }
    let hierarchy = Hierarchy::of(&objects, notes);
    let nodes = &hierarchy.nodes;
    let mut builder = SceneBuilder {
        library,
        hierarchy: &hierarchy,
        elements: nodes.iter().map(|node| Element::group(node.name)).collect(),
        is_ui: vec![false; nodes.len()],
        is_moved: vec![false; nodes.len()],
        scene: Scene::default(),
        used: UsedAssets::default(),
        notes,
    };
    let roots = builder.find_roots(file.extension() == "prefab");
    if roots.is_empty() {
        return None;
    }
    builder.convert(&roots, unplayed, is_flat);
    builder.add_camera(
        objects
            .by_id
            .values()
            .any(|it| it.class == class::RENDER_SETTINGS && it.fields["m_SkyboxMaterial"].id().is_some()),
    );
    builder.used.finish(builder.scene, path).map_err(|error| builder.notes.add(None, error)).ok()
}

impl SceneBuilder<'_, '_> {
    fn convert(&mut self, roots: &[Root], unplayed: &UnplayedClips, is_flat: bool) {
        let mut intrinsic_sizes = vec![graphic::IntrinsicSize::None; self.elements.len()];
        for root in roots {
            for index in self.hierarchy.subtree(root.index) {
                intrinsic_sizes[index] = self.add_graphic(index, root.pixels_per_unit);
                self.note_unknown_components(index);
            }
        }
        let measurer = RefCell::new(Measurer::new(&self.used));
        let intrinsic =
            |index: usize, axis, width| intrinsic_sizes[index].length(axis, width, &mut measurer.borrow_mut());
        let mut layout = Layout::new(self.hierarchy, Box::new(intrinsic));
        for root in roots {
            layout.solve(root.index, root.transform.clone(), root.view);
            if layout.boxes[root.index].size.min_element() <= 0.0 && !self.hierarchy.nodes[root.index].is_canvas() {
                self.note(root.index, "it has no size until a layout group gives it one");
            }
        }

        let all: Vec<_> = (0..self.elements.len()).filter(|index| self.is_ui[*index]).collect();
        for &index in &all {
            self.place(index, &layout, roots.iter().find(|root| root.index == index));
            self.place_sprite(index, &layout);
            self.add_effects(index, &layout, &mut measurer.borrow_mut());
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
            let above = roots.iter().flat_map(|root| self.hierarchy.ancestors(root.index).skip(1));
            let animators: BTreeSet<_> = above.chain(all).collect();
            for index in animators {
                self.add_clips(index, &layout);
            }
            self.add_unplayed_clips(unplayed, &layout, false);
            self.scene.entities =
                self.hierarchy.roots.iter().filter_map(|top| self.assemble(*top, &mut layout, &measurer)).collect();
        }
    }

    fn place(&mut self, index: usize, layout: &Layout, root: Option<&Root>) {
        let pose = self.hierarchy.nodes[index].pose;
        let (rotation, scale) =
            root.and_then(|root| root.scale).map_or(pose.rotation_and_scale(), |scale| (0.0, scale));
        if pose.is_sheared() {
            self.note(index, "it is turned about more than one axis, and is drawn without the slant that gives");
        }
        let node = self.node(index);
        node.rotation = round_number(rotation);
        node.scale_x = round_number(scale.x);
        node.scale_y = round_number(scale.y);
        node.z = root.map_or(0.0, |root| root.order as f32);
        let RectTransform { anchor_min, anchor_max, offset_min, offset_max, pivot, .. } = layout.boxes[index].transform;
        let [anchor_min, anchor_max, pivot] = [anchor_min, anchor_max, pivot].map(|pair| pair.map(round_number));
        let [offset_min, offset_max] = [offset_min, offset_max].map(|pair| pair.map(round_length));
        self.elements[index].components.insert(RectTransform {
            anchor_min,
            anchor_max,
            offset_min,
            offset_max,
            pivot,
            ..RectTransform::default()
        });
    }

    /// Builds an element with its children. Returns `None` if none of them is UI.
    fn assemble(&mut self, index: usize, layout: &mut Layout, measurer: &RefCell<Measurer>) -> Option<Element> {
        let children =
            self.hierarchy.nodes[index].children.iter().filter_map(|child| self.assemble(*child, layout, measurer));
        let children: Vec<_> = children.collect();
        let mut element = std::mem::take(&mut self.elements[index]);
        // The object's own children come before those that the conversion added.
        element.children.splice(..0, children);
        if self.is_ui[index] {
            self.convert_layout(index, &mut element, layout, measurer);
        }
        (self.is_ui[index] || !element.children.is_empty()).then_some(element)
    }

    /// Adds the scene's camera if it clears to a plain colour, which menus are often designed against.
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
                None => format!("its {} is not converted", object.class_name),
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

/// Rounds away the noise of Unity's arithmetic, so that the file is easy to read.
fn round_number(number: f32) -> f32 {
    ((f64::from(number) * 1e5).round() / 1e5).clamp(-1e6, 1e6) as f32 + 0.0
}

/// Rounds a length to three decimal places.
fn round_length(length: f32) -> f32 {
    round_number(((f64::from(length) * 1e3).round() / 1e3) as f32)
}

/// Gives `components` the component, or takes the one of its type away if it has only its defaults.
fn set_unless_default<T: Component>(components: &mut Components, component: T) {
    if component == T::default() {
        components.remove::<T>();
    } else {
        components.insert(component);
    }
}
