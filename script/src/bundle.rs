//! Finds all that a game's scripts can come to load, without running them, and packs it.

use std::collections::BTreeSet;
use std::rc::Rc;

use hudlight_engine::{Assets, Element, Pack, Problem, Scene, Severity, join_src};
use serde_json::Value;

use crate::modules::{COMPONENT, Compiled, Fault, Modules, POSITIONS, names_code, packed_name};

/// What may name a file, in a module or a scene.
#[derive(Clone, Default)]
pub(crate) struct Mentions {
    /// Relative to the module.
    pub imports: BTreeSet<String>,
    /// Relative to whichever scene is loaded at the time.
    pub scripts: BTreeSet<String>,
    pub scenes: BTreeSet<String>,
    /// Whether a path is put together as the game runs, and so could be any in the project.
    pub computes_scripts: bool,
    pub computes_scenes: bool,
}

impl Mentions {
    pub fn note(&mut self, text: &str) {
        if names_code(text) {
            self.scripts.insert(text.into());
        } else if names_scene(text) {
            self.scenes.insert(text.into());
        }
    }

    /// Overrides and foreign components can name scripts and scenes too.
    fn note_all(&mut self, value: &Value) {
        match value {
            Value::String(text) => self.note(text),
            Value::Array(items) => items.iter().for_each(|item| self.note_all(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.note_all(field)),
            _ => {}
        }
    }
}

pub(crate) fn names_scene(path: &str) -> bool {
    [".json", ".jsonc"].iter().any(|extension| path.to_ascii_lowercase().ends_with(extension))
}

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
/// A script or scene is found by its path being written in another. Where a script computes a path, all of that kind
/// among the project's files are packed, and only then is `list_project` asked for those. Missing files go to `report`.
pub fn pack(
    scene: &Scene,
    assets: impl Assets + 'static,
    list_project: impl FnOnce() -> Vec<String>,
    report: &mut dyn FnMut(Problem),
) -> Result<Pack, PackError> {
    let assets: Rc<dyn Assets> = Rc::new(assets);
    let mut pack = Pack::of(scene, &assets, report)?;
    let modules = Modules::new(Box::new(Rc::clone(&assets)));
    let mut search =
        Search { modules, mentions: Mentions::default(), scenes: BTreeSet::new(), read: BTreeSet::new(), report };
    let templates = scene.with_imports(&assets, drop).templates;
    search
        .modules
        .set_project([declared(&scene.entities), declared(&templates)].concat().into_iter().map(|(_, src)| src));
    search.enter("", scene)?;

    let project = std::cell::LazyCell::new(list_project);
    let mut tried = BTreeSet::new();
    loop {
        search.follow_imports()?;
        let mut leads = search.leads(|| &project);
        leads.retain(|lead| tried.insert(lead.clone()));
        if leads.is_empty() {
            break;
        }
        for lead in leads {
            match lead {
                Lead::Script { path, is_named } => match search.modules.prepare("", &path) {
                    Err(fault) if is_named && fault.module.is_some() => return Err(search.failure(fault)),
                    // It may only look like a path.
                    _ => {}
                },
                Lead::Scene { path, is_named } => match search.modules.read_scene("", &path) {
                    Ok((path, scene)) => {
                        pack.add_scene(&path, &scene, &assets, search.report)?;
                        search.enter(&path, &scene)?;
                    }
                    Err(fault @ hudlight_engine::SceneError::Invalid { .. }) if is_named => {
                        search.pass_over(Fault::new(format!("{fault}, so it is left out of the pack")));
                    }
                    Err(_) => {}
                },
            }
        }
    }
    for (path, compiled) in &search.modules.compiled {
        pack.insert(&packed_name(path), as_packed(compiled));
    }
    Ok(pack)
}

/// A path, from the first scene, at which there may be something to pack.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Script { path: String, is_named: bool },
    Scene { path: String, is_named: bool },
}

struct Search<'a> {
    modules: Modules,
    /// Of every scene and module so far.
    mentions: Mentions,
    /// A scene in each folder that has any, since that is what paths start from.
    scenes: BTreeSet<String>,
    /// The modules that are in `mentions`.
    read: BTreeSet<String>,
    report: &'a mut dyn FnMut(Problem),
}

impl Search<'_> {
    fn enter(&mut self, path: &str, scene: &Scene) -> Result<(), PackError> {
        self.scenes.insert(join_src(path, "scene"));
        let library = scene.with_imports(&|src: &str| self.modules.read(&join_src(path, src)), drop);
        for elements in [&scene.entities, &library.templates] {
            each(elements, &mut |element| {
                let overridden = element.overrides.values().flat_map(|fields| fields.values());
                element.components.other.values().chain(overridden).for_each(|value| self.mentions.note_all(value));
            });
            for (name, src) in declared(elements) {
                match self.modules.prepare(path, src) {
                    Err(fault) if fault.module.is_some() => return Err(self.failure(fault)),
                    Err(fault) => {
                        let missing =
                            Problem { file: scene.path.clone(), element: Some(name.into()), ..self.problem(fault) };
                        (self.report)(missing);
                    }
                    Ok(_) => {}
                }
            }
        }
        Ok(())
    }

    fn follow_imports(&mut self) -> Result<(), PackError> {
        loop {
            let new: BTreeSet<_> =
                self.modules.compiled.keys().filter(|path| !self.read.contains(*path)).cloned().collect();
            if new.is_empty() {
                return Ok(());
            }
            for path in new {
                let Some(found) = self.modules.compiled[&path].mentions.clone() else {
                    let fault =
                        Fault::new("packing needs a script's source, and a build with the `typescript` feature");
                    return Err(self.failure(Fault { module: Some(path), ..fault }));
                };
                for specifier in &found.imports {
                    match self.modules.import(&path, specifier) {
                        // Only a fault in finding the import is laid on the module that asks for it.
                        Err(fault) if fault.module.as_ref() == Some(&path) => self.pass_over(fault),
                        Err(fault) => return Err(self.failure(fault)),
                        Ok(_) => {}
                    }
                }
                self.mentions.scripts.extend(found.scripts);
                self.mentions.scenes.extend(found.scenes);
                self.mentions.computes_scripts |= found.computes_scripts;
                self.mentions.computes_scenes |= found.computes_scenes;
                self.read.insert(path);
            }
        }
    }

    fn leads<'a>(&self, project: impl Fn() -> &'a Vec<String>) -> Vec<Lead> {
        let Mentions { scripts, scenes, computes_scripts, computes_scenes, .. } = &self.mentions;
        let mut leads = Vec::new();
        for from in &self.scenes {
            leads.extend(scripts.iter().map(|src| Lead::Script { path: join_src(from, src), is_named: true }));
            leads.extend(scenes.iter().map(|src| Lead::Scene { path: join_src(from, src), is_named: true }));
        }
        if *computes_scripts {
            let paths = project().iter().filter(|path| names_code(path) && !path.ends_with(".d.ts"));
            leads.extend(paths.map(|path| Lead::Script { path: path.clone(), is_named: false }));
        }
        if *computes_scenes {
            let paths = project().iter().filter(|path| names_scene(path) && !path.ends_with(".schema.json"));
            leads.extend(paths.map(|path| Lead::Scene { path: path.clone(), is_named: false }));
        }
        leads
    }

    fn pass_over(&mut self, fault: Fault) {
        let problem = self.problem(fault);
        (self.report)(problem);
    }

    fn problem(&self, Fault { module, position, message }: Fault) -> Problem {
        let file = module.map(|module| self.modules.locate(&module));
        Problem { severity: Severity::Error, file, position, element: None, message }
    }

    fn failure(&self, fault: Fault) -> PackError {
        PackError::Script(self.problem(fault))
    }
}

fn each<'a>(elements: &'a [Element], visit: &mut impl FnMut(&'a Element)) {
    for element in elements {
        visit(element);
        each(&element.children, visit);
    }
}

/// The name and `src` of each element with a `Script`.
fn declared(elements: &[Element]) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    each(elements, &mut |element| {
        let src = element.components.other.get(COMPONENT).and_then(|script| script.get("src")?.as_str());
        found.extend(src.map(|src| (element.name.as_str(), src)));
    });
    found
}

/// It keeps enough positions for a fault to be told by its line in the source.
fn as_packed(Compiled { code, positions, .. }: &Compiled) -> String {
    let mut positions = positions.clone();
    positions.dedup_by_key(|([output, _], [source, _])| (*output, *source));
    format!("{code}{POSITIONS}{}\n", serde_json::json!(positions))
}
