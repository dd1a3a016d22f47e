//! Finds the game's own Rust types in its scenes. The stock runtime was built without them.

use std::collections::BTreeMap;

use hudlight_engine::component::ComponentType;
use hudlight_engine::{Element, Pack};

/// Refuses a pack whose scenes use a registered type that does not come with Hudlight, and says where each is used.
pub fn refuse_own_types(pack: &Pack) -> Result<(), String> {
    if ComponentType::all().iter().all(|kind| kind.is_standard()) {
        return Ok(());
    }
    let mut first_uses = BTreeMap::new();
    for (entry, mut scene) in pack.scenes() {
        let file = entry.strip_prefix("files/").unwrap_or(entry);
        let mut note = |kind: &ComponentType, user: &str, name: &str| {
            if !kind.is_standard() {
                first_uses
                    .entry(kind.name)
                    .or_insert_with(|| format!("\n  {}, in the {user} {name:?} of {file}", kind.name));
            }
        };
        for top in scene.entities.iter_mut().chain(&mut scene.templates) {
            top.for_each_mut(&mut |element| {
                for kind in types_of(element) {
                    note(kind, "element", &element.name);
                }
            });
        }
        for clip in &scene.ui_clips {
            for kind in clip.tracks.iter().filter_map(|track| track.prop.component_type()) {
                note(kind, "clip", &clip.name);
            }
        }
    }
    if first_uses.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the game uses Rust types of its own, which the stock runtime lacks:{}\n\
         Build a program that has them and calls `hudlight_runtime::main`, and give it with --runtime",
        String::from_iter(first_uses.into_values())
    ))
}

/// The types of an element's components, and those that its overrides set fields of.
fn types_of(element: &Element) -> impl Iterator<Item = &'static ComponentType> {
    let overridden = element.overrides.fields().filter_map(|(path, _)| ComponentType::named(path.split_once('.')?.0));
    element.components.iter().map(|component| component.component_type()).chain(overridden)
}
