//! Keys that are not ours are kept. One that is nearly ours, or ours in the wrong place, was probably meant to be used.

use hudlight_core::component::ComponentType;
use hudlight_core::model::{DisplaySettings, UINode};
use hudlight_core::spelling::did_you_mean;
use rustc_hash::FxHashSet;

use crate::problem::Problems;
use crate::scene::Scene;
use crate::tree::Tree;

const ENTITY_KEYS: &[&str] = &["name", "template", "components", "overrides", "children"];
const HEADER_KEYS: &[&str] = &[
    "version",
    "app",
    "renderSettings",
    "display",
    "imports",
    "alwaysInclude",
    "uiWidgets",
    "fonts",
    "uiImages",
    "uiShaders",
    "uiClips",
    "uiSounds",
    "uiThemes",
    "uiStyles",
    "uiActions",
    "uiData",
    "uiStored",
    "uiHost",
    "translations",
    "templates",
    "entities",
];
/// Where other engines' project files keep what `display` holds.
const NESTED_DISPLAY_KEYS: &[&str] =
    &["packaging.orientation", "features.rendering.cameraScaleMode", "features.rendering.cameraMatch"];

/// Reports each key once, on the first element that has it.
pub(crate) fn report(tree: &Tree, problems: &mut Problems) {
    let (mut owners, mut seen) = (Vec::from_iter(tree.all_foreign()), FxHashSet::default());
    owners.sort_unstable_by_key(|(slot, _)| **slot);
    for (slot, foreign) in owners {
        let keys = foreign.keys.keys().map(|key| (key, false)).chain(foreign.components.keys().map(|key| (key, true)));
        for (key, is_component) in keys.filter(|key| seen.insert(*key)) {
            if let Some(fault) = if is_component { of_components(key) } else { of_entity(key) } {
                problems.warn(Some(tree.name(*slot)), fault);
            }
        }
    }
}

pub(crate) fn of_header(scene: &Scene) -> Vec<String> {
    let settings = ["uiReferenceHeight"];
    let top = scene.other.keys().filter_map(|key| match key.as_str() {
        key if settings.contains(&key) => Some(misplaced(key, "renderSettings")),
        key if DisplaySettings::FIELDS.contains(&key) => Some(misplaced(key, "display")),
        key => misspelt(key, HEADER_KEYS),
    });
    let nested = NESTED_DISPLAY_KEYS.iter().filter_map(|path| {
        let (first, rest) = path.split_once('.')?;
        rest.split('.').try_fold(scene.other.get(first)?, |value, key| value.get(key))?;
        let key = path.rsplit('.').next()?;
        Some(format!("{}, as {key:?}", misplaced(path, "display")))
    });
    let faces = scene.fonts.iter().flat_map(|face| face.other.keys());
    top.chain(nested)
        .chain(scene.render_settings.other.keys().filter_map(|key| misspelt(key, &settings)))
        .chain(faces.filter_map(|key| misspelt(key, &["family", "weight", "style"])))
        .collect()
}

pub(super) fn of_entity(key: &str) -> Option<String> {
    match key {
        _ if key == "Script" || ComponentType::named(key).is_some() => Some(misplaced(key, "components")),
        _ if UINode::FIELDS.contains(&key) => Some(misplaced(key, "UINode")),
        _ => misspelt(key, ENTITY_KEYS),
    }
}

pub(super) fn of_components(key: &str) -> Option<String> {
    match key {
        "UIButton" | "UIText" | "UILabel" | "UIImage" | "UIPanel" => {
            Some(format!("{key:?} is not Hudlight's, and is kept but not used; a UINode's kind makes it that"))
        }
        _ if UINode::FIELDS.contains(&key) => Some(misplaced(key, "UINode")),
        _ if ENTITY_KEYS.contains(&key) => Some(format!("{key:?} is not used here; it belongs beside \"components\"")),
        _ => misspelt(key, &ComponentType::names().chain(["Script"]).collect::<Vec<_>>()),
    }
}

fn misplaced(key: &str, home: &str) -> String {
    format!("{key:?} is not used here; it belongs inside {home:?}")
}

fn misspelt(key: &str, ours: &[&str]) -> Option<String> {
    let hint = did_you_mean(key, ours.iter().copied());
    (!hint.is_empty() && !ours.contains(&key))
        .then(|| format!("{key:?} is not Hudlight's, and is kept but not used{hint}"))
}
