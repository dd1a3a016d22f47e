//! Copies an imported scene into the document, so that it looks as it does alone and changes nothing that is there.

use hudlight_engine::{Camera, Canvas, Element, FontFace, Scene, UICheckbox, UIClip, UIImage, UIScreen, join_src};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::Value;

use super::{Document, Id, to_json, unique_name};

/// The view height that HUD packs are made for.
const PACK_REFERENCE_HEIGHT: u32 = 1080;

/// Maps each name in the imported scene to its name in the document.
#[derive(Default)]
struct Names {
    images: FxHashMap<String, String>,
    fonts: FxHashMap<String, String>,
    clips: FxHashMap<String, String>,
    templates: FxHashMap<String, String>,
    radio_groups: FxHashMap<String, String>,
}

impl Names {
    /// Renames the references in `value`, which is held by the field called `key`.
    fn apply(&self, key: &str, value: &mut Value) {
        match value {
            Value::Array(items) => {
                for item in items {
                    self.apply("", item);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.apply(key, field);
                }
            }
            Value::String(name) => {
                let names = match key {
                    "image" => &self.images,
                    "font" => &self.fonts,
                    "clip" => &self.clips,
                    "template" | "listTemplate" | "optionTemplate" => &self.templates,
                    "group" => &self.radio_groups,
                    _ => return,
                };
                if let Some(new) = names.get(name) {
                    name.clone_from(new);
                }
            }
            _ => {}
        }
    }

    fn applied_to(&self, element: &Element) -> Value {
        let mut json = to_json(element);
        self.apply("", &mut json);
        json
    }

    /// Describes each rename that a script would have to follow.
    fn changes(&self) -> Vec<String> {
        let kinds = [("image", &self.images), ("font", &self.fonts), ("clip", &self.clips)];
        let mut changes = Vec::new();
        for (kind, names) in kinds {
            let changed = names.iter().filter(|(old, new)| old != new);
            changes.extend(changed.map(|(old, new)| format!("the {kind} {old:?} is {new:?} here")));
        }
        changes.sort();
        changes
    }
}

/// What [`Document::merge`] added.
pub struct Merged {
    pub entities: Vec<Id>,
    /// Describes each image, font or clip that was renamed because the document already used its name.
    pub renames: Vec<String>,
}

impl Document {
    /// Turns HUD scaling on at the height that packs are made for, unless it is on already.
    pub(crate) fn turn_on_hud_scaling(&mut self) -> Result<(), String> {
        if self.reference_height() > 0.0 {
            return Ok(());
        }
        self.set(Id::SCENE, &["renderSettings", "uiReferenceHeight"], Some(PACK_REFERENCE_HEIGHT.into()))
    }

    fn reference_height(&self) -> f32 {
        let height = self.get(Id::SCENE, &["renderSettings", "uiReferenceHeight"]);
        height.and_then(Value::as_f64).unwrap_or(0.0) as f32
    }

    /// Adds everything in `scene`, which was read from `src` in the pack's `folder`. Both paths are relative to the
    /// document's folder.
    pub(crate) fn merge(&mut self, scene: &Scene, src: &str, folder: &str) -> Result<Merged, String> {
        let mut names = Names {
            fonts: self.merge_fonts(scene, src, folder)?,
            images: self.merge_images(scene, src)?,
            clips: self.merge_clips(scene)?,
            ..Names::default()
        };
        names.radio_groups = self.unique_radio_groups(scene);
        for template in &scene.templates {
            self.refresh_library();
            let is_taken = |name: &str| {
                self.find(name).is_some() || self.library.scene.templates.iter().any(|other| other.name == name)
            };
            let name = unique_name(&template.name, is_taken);
            let copy = names.applied_to(&Element { name: name.as_str().into(), ..template.clone() });
            self.add(Id::TEMPLATES, usize::MAX, copy)?;
            names.templates.insert(template.name.to_string(), name);
        }

        if !scene.entities.is_empty() {
            self.turn_on_hud_scaling()?;
        }
        let has_camera = self.elements().into_iter().any(|id| self.has_component(id, "Camera"));
        let kept = scene.entities.iter().filter(|top| !has_camera || !top.components.contains::<Camera>());
        let entities = kept.map(|top| names.applied_to(&self.with_own_scaling(top, scene))).collect();
        Ok(Merged { entities: self.add_all(Id::SCENE, usize::MAX, entities)?, renames: names.changes() })
    }

    /// Adds the fonts of `scene`, and gives the name of each family in the document. A family is shared only with other
    /// faces from the pack's `folder`, since a new face would change text that is already there.
    pub(crate) fn merge_fonts(
        &mut self,
        scene: &Scene,
        src: &str,
        folder: &str,
    ) -> Result<FxHashMap<String, String>, String> {
        self.refresh_library();
        let mut known = self.library.scene.fonts.clone();
        let (count, mut families) = (known.len(), FxHashMap::default());
        let faces = scene.fonts.iter().map(|face| FontFace { src: join_src(src, &face.src), ..face.clone() });
        let faces: Vec<_> = faces.collect();
        for face in &faces {
            let family = face.resolve().0;
            let conflicts = |other: &FontFace| {
                let (_, weight, style) = other.resolve();
                let is_replaced =
                    |own: &FontFace| own.src != other.src && own.resolve() == (family.clone(), weight, style);
                !std::path::Path::new(&other.src).starts_with(folder) || faces.iter().any(is_replaced)
            };
            let is_taken =
                |name: &str| known.iter().any(|other| other.resolve().0.eq_ignore_ascii_case(name) && conflicts(other));
            let name: &String = families.entry(family.to_string()).or_insert_with(|| unique_name(&family, is_taken));
            let face = FontFace { family: Some(name.into()), ..face.clone() };
            if !known.iter().any(|other| other.src == face.src && other.resolve() == face.resolve()) {
                known.push(face);
            }
        }
        self.extend("fonts", &known[count..])?;
        Ok(families)
    }

    fn merge_images(&mut self, scene: &Scene, src: &str) -> Result<FxHashMap<String, String>, String> {
        self.refresh_library();
        let known = &self.library.scene.ui_images;
        let by_src: FxHashMap<_, _> = known.iter().map(|image| (image.src.as_str(), image.id.as_str())).collect();
        let mut taken: FxHashSet<_> = known.iter().map(|image| image.id.to_string()).collect();
        let (mut ids, mut added) = (FxHashMap::default(), Vec::new());
        for image in &scene.ui_images {
            let src = join_src(src, &image.src);
            let id = match by_src.get(src.as_str()) {
                Some(id) => (*id).to_owned(),
                None => {
                    let id = unique_name(&image.id, |id| taken.contains(id));
                    taken.insert(id.clone());
                    added.push(UIImage { id: id.as_str().into(), src, ..image.clone() });
                    id
                }
            };
            ids.insert(image.id.to_string(), id);
        }
        self.extend("uiImages", &added)?;
        Ok(ids)
    }

    fn merge_clips(&mut self, scene: &Scene) -> Result<FxHashMap<String, String>, String> {
        let mut known = [self.library.scene.ui_clips.clone(), self.clips()].concat();
        let (count, mut names) = (known.len(), FxHashMap::default());
        for clip in &scene.ui_clips {
            let named = |name: &str| UIClip { name: name.into(), ..clip.clone() };
            let differs = |other: &UIClip| to_json(other) != to_json(&named(&other.name));
            let name = unique_name(&clip.name, |name| known.iter().any(|other| other.name == name && differs(other)));
            if known.iter().all(|other| other.name != name) {
                known.push(named(&name));
            }
            names.insert(clip.name.to_string(), name);
        }
        self.extend("uiClips", &known[count..])?;
        Ok(names)
    }

    /// Picks a unique name for each radio group of `scene`. Radio buttons that shared a group's name would clear each
    /// other.
    fn unique_radio_groups(&self, scene: &Scene) -> FxHashMap<String, String> {
        let group_of = |id| self.get(id, &["components", "UICheckbox", "group"])?.as_str().map(String::from);
        let mut taken: FxHashSet<_> = self.tree.all_ids().into_iter().filter_map(group_of).collect();
        let (mut groups, mut waiting) = (FxHashMap::default(), Vec::from_iter(&scene.entities));
        while let Some(element) = waiting.pop() {
            waiting.extend(&element.children);
            if let Some(checkbox) = element.components.get::<UICheckbox>().filter(|it| !it.group.is_empty()) {
                let group = groups.entry(checkbox.group.to_string());
                taken.insert(group.or_insert_with(|| unique_name(&checkbox.group, |it| taken.contains(it))).clone());
            }
        }
        groups
    }

    /// Copies `top` with its scaling turned into design sizes. The document's HUD scaling would overrule a `Canvas` and
    /// the reference height of `scene`.
    fn with_own_scaling(&self, top: &Element, scene: &Scene) -> Element {
        let mut top = top.clone();
        top.for_each_mut(&mut |Element { components, .. }| {
            if components.screen.is_some()
                && let Some(canvas) = components.remove::<Canvas>()
                && let Some(screen) = &mut components.screen
            {
                [screen.design_width, screen.design_height] = canvas.design_resolution;
            }
        });
        let height = scene.render_settings.ui_reference_height;
        if height > 0.0 && height != self.reference_height() && !top.components.contains::<Camera>() {
            top.components.screen.get_or_insert_with(|| UIScreen::default().design_height(height));
        }
        top
    }

    /// Appends to a list in the header.
    fn extend(&mut self, list: &str, added: &[impl Serialize]) -> Result<(), String> {
        if added.is_empty() {
            return Ok(());
        }
        let mut items = self.get(Id::SCENE, &[list]).and_then(Value::as_array).cloned().unwrap_or_default();
        items.extend(added.iter().map(to_json));
        self.set(Id::SCENE, &[list], Some(items.into()))
    }
}
