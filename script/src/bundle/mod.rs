//! Packs a game: finds all that its scripts can come to load, without running them.

// Without a parser nothing builds the graph.
#[cfg_attr(not(feature = "typescript"), allow(dead_code))]
pub(crate) mod flow;
mod listing;
pub(crate) mod pattern;
mod report;
mod search;

use std::rc::Rc;

use hudlight_engine::{Assets, Pack, Problem, Scene};

use crate::modules::{Compiled, POSITIONS, packed_name};

/// Why a game could not be packed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// A scene cannot be written.
    #[error(transparent)]
    Scene(#[from] hudlight_engine::SceneError),
    /// A script cannot be turned into JavaScript.
    #[error("{}", .0.to_string().trim_start_matches("error: "))]
    Script(Problem),
}

/// Packs a game: what [`Pack::of`] does, with its scripts as JavaScript and each scene that they can load.
///
/// It follows the strings that can reach `import`, `loadScene` and a `Script`'s `src`. A path of which only the folder
/// and the ending are known takes the files that match. For `assets` that cannot [list](Assets::list) a folder,
/// `list_project` is then asked for the paths of all their files.
///
/// A file that is missing, and a path that cannot be worked out and that the scene's
/// [`always_include`](Scene::always_include) does not answer, go to `report` as errors. The game may then not play
/// from the pack.
pub fn pack(
    scene: &Scene,
    assets: impl Assets + 'static,
    list_project: impl FnOnce() -> Vec<String>,
    report: &mut dyn FnMut(Problem),
) -> Result<Pack, PackError> {
    let assets: Rc<dyn Assets> = Rc::new(assets);
    let listing = listing::Listing::new(Rc::clone(&assets), Box::new(list_project));
    let search::Search { mut pack, modules, .. } = search::Search::run(scene, assets, listing, report)?;
    for (path, compiled) in &modules.compiled {
        pack.insert(&packed_name(path), as_packed(compiled));
    }
    Ok(pack)
}

/// A module's code as a pack stores it, with enough positions to give an error its line in the source.
fn as_packed(Compiled { code, positions, .. }: &Compiled) -> String {
    let mut positions = positions.clone();
    positions.dedup_by_key(|([output, _], [source, _])| (*output, *source));
    format!("{code}{POSITIONS}{}\n", serde_json::json!(positions))
}
