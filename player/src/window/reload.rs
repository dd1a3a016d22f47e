//! Brings a running game up to date with its files, unless they are broken.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hudlight_engine::{Assets, Problem, Severity};

use crate::game::Game;

/// How a reload went.
pub enum Reload {
    /// Only images and fonts changed, and the game goes on.
    Refreshed,
    /// The game started over, with these problems.
    Restarted(Vec<Problem>),
    /// The game goes on as it was.
    Refused(Vec<Problem>),
}

/// `known` are the problems that the game has now. Those are no reason to refuse a save.
pub fn reload(game: &mut Game, scene: &Path, changed: &BTreeSet<PathBuf>, known: &[Problem]) -> Reload {
    let refusal = |message: String| {
        Reload::Refused(vec![Problem { severity: Severity::Error, file: None, position: None, element: None, message }])
    };
    let loaded = game.scripts.loaded_scene();
    let files = game.files.beside(loaded.as_deref().unwrap_or(""));
    let sources: BTreeSet<_> = game.ui.asset_sources().map(|src| files.locate(&src.replace('\\', "/"))).collect();
    // A fault that a missing file caused is cleared only by starting over.
    if changed.is_subset(&sources) && known.iter().all(|problem| problem.severity != Severity::Error) {
        let has_changed = |src: &str| changed.contains(&files.locate(&src.replace('\\', "/")));
        return game
            .ui
            .reload_assets(&files, has_changed)
            .map_or_else(|fault| refusal(fault.to_string()), |()| Reload::Refreshed);
    }

    let opened = Game::load(Some(scene), game.files.clone()).and_then(|mut new| {
        loaded.map_or(Ok(()), |loaded| new.scripts.load_scene(&mut new.ui, &loaded))?;
        Ok(new)
    });
    let mut new = match opened {
        Ok(new) => new,
        Err(fault) => return refusal(fault.to_string()),
    };
    new.ui.set_view(game.ui.view());
    new.ui.set_ui_size(game.ui.ui_size());
    new.update(Duration::ZERO);
    new.ui.exact_draw_list();
    let problems = new.ui.take_problems();
    let is_known = |problem: &Problem| {
        known.iter().any(|old| (&old.element, &old.message) == (&problem.element, &problem.message))
    };
    if problems.iter().any(|problem| problem.severity == Severity::Error && !is_known(problem)) {
        return Reload::Refused(problems);
    }
    *game = new;
    Reload::Restarted(problems)
}
