//! Brings a running game up to date with its files, unless they are broken.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hudlight_engine::{Assets, Problem, Scene, Severity};
use hudlight_runtime::Game;

use crate::cli::DataOptions;
use crate::files::Files;
use crate::frame::FrameRenderer;
use crate::game::DevGame;

/// How a reload went.
pub enum Reload {
    /// Only images and fonts changed, and the game goes on.
    Refreshed,
    /// This game, with these problems, is to take the old one's place.
    Restarted(Box<DevGame>, Vec<Problem>),
    /// The game goes on as it was.
    Refused(Vec<Problem>),
}

/// What a save is judged against.
#[derive(Clone, Copy)]
pub struct Current<'a> {
    /// The files that the game reads.
    pub files: &'a Files,
    /// What the command line has a game start with.
    pub data: &'a DataOptions,
    /// The problems that the game has now. They are no reason to refuse a save.
    pub problems: &'a [Problem],
    /// What is drawing the game, and so must be able to draw the new one.
    pub renderer: Option<&'a FrameRenderer>,
}

pub fn reload(game: &mut Game, scene: &Path, changed: &BTreeSet<PathBuf>, current: Current) -> Reload {
    let loaded = game.scripts.loaded_scene();
    let files = current.files.beside(loaded.as_deref().unwrap_or(""));
    let file_of = |src: &str| files.locate(&src.replace('\\', "/"));
    let sources: BTreeSet<_> = game.ui.asset_sources().map(file_of).collect();
    // A fault with one of these files is cleared only by starting over.
    let was_at_fault = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        current.problems.iter().any(|problem| problem.message.contains(&*name))
    };
    if changed.is_subset(&sources) && !changed.iter().any(was_at_fault) {
        let has_changed = |src: &str| changed.contains(&file_of(src));
        return game
            .ui
            .reload_assets(&files, has_changed)
            .map_or_else(|fault| Reload::Refused(as_problems(fault)), |()| Reload::Refreshed);
    }

    let mut outcome = restart(game, scene, loaded.as_deref(), current);
    // A later scene may count on what the first one's scripts left in their modules.
    if loaded.is_some() && matches!(outcome, Err(Failure::Running(_))) {
        outcome = restart(game, scene, None, current);
    }
    match outcome {
        Ok((new, problems)) => Reload::Restarted(Box::new(new), problems),
        Err(Failure::Loading(problems) | Failure::Running(problems)) => Reload::Refused(problems),
    }
}

enum Failure {
    Loading(Vec<Problem>),
    Running(Vec<Problem>),
}

/// A successor to `game` that starts at the scene `loaded`, or else at the first, unless that has new errors.
fn restart(
    game: &mut Game,
    first: &Path,
    loaded: Option<&str>,
    current: Current,
) -> Result<(DevGame, Vec<Problem>), Failure> {
    let is_known = |problem: &Problem| {
        current.problems.iter().any(|old| (&old.element, &old.message) == (&problem.element, &problem.message))
    };
    let are_new = |problems: &[Problem]| problems.iter().any(|it| it.severity == Severity::Error && !is_known(it));
    let unreadable = |fault| Failure::Loading(as_problems(fault));
    let scene = Scene::load(first).map_err(unreadable)?;
    let mut successor = DevGame::with_files(current.files.renewed(&scene), scene);
    let new = &mut successor.game;
    loaded.map_or(Ok(()), |loaded| new.scripts.load_scene(&mut new.ui, loaded)).map_err(unreadable)?;
    let refused = |fault: crate::Error| Failure::Loading(as_problems(fault));
    new.ui.restore_data(&game.ui.data_to_store()).map_err(|fault| Failure::Loading(as_problems(fault)))?;
    current.data.apply(&mut new.ui).map_err(refused)?;
    new.ui.set_view(game.ui.view());
    new.ui.set_ui_size(game.ui.ui_size());
    new.scripts.check(&mut new.ui);
    let mut problems = new.ui.take_problems();
    if are_new(&problems) {
        return Err(Failure::Loading(problems));
    }
    new.update(Duration::ZERO);
    let list = new.ui.exact_draw_list();
    if let Some(Err(fault)) = current.renderer.map(|renderer| renderer.try_list(list)) {
        return Err(Failure::Loading(vec![new.ui.problem(Severity::Error, None, fault.to_string())]));
    }
    problems.extend(new.ui.take_problems());
    if are_new(&problems) {
        return Err(Failure::Running(problems));
    }
    Ok((successor, problems))
}

fn as_problems(fault: impl ToString) -> Vec<Problem> {
    vec![Problem { severity: Severity::Error, file: None, position: None, element: None, message: fault.to_string() }]
}
