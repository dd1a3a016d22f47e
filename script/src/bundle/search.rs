//! Goes from the first scene to every script and scene that can be reached from it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use hudlight_engine::{Assets, Element, Pack, Problem, Scene, SceneError, Severity, join_src};
use rustc_hash::{FxHashMap, FxHashSet};

use super::PackError;
use super::flow::{Graph, SRC_PATH, Sink, SinkKind, Var};
use super::listing::{FileKind, Listing};
use super::pattern::{self, ANY};
use crate::modules::{COMPONENT, Modules, ScriptError, parent_depth};

/// The result of resolving a path at a sink.
#[derive(Clone)]
pub(super) enum Outcome {
    Found,
    /// The path leads to no file, for this reason.
    Missing(String),
    /// Too little of the path is known to say which files it may be.
    Unbounded,
}

pub(super) struct Module {
    pub path: String,
    exports: Var,
    /// The scenes that it may run in, which its `loadScene` and `src` paths start from. Each stands for its folder.
    scenes: BTreeSet<String>,
    is_started: bool,
}

pub(super) struct Search<'a> {
    pub pack: Pack,
    pub modules: Modules,
    pub graph: Graph,
    pub lowered: Vec<Module>,
    module_numbers: FxHashMap<String, usize>,
    assets: Rc<dyn Assets>,
    listing: Listing<'a>,
    /// How many folders above the first scene the project begins.
    root_depth: usize,
    /// Each path that has been read as a scene, with why it is none, if it is not.
    scenes: FxHashMap<String, Result<(), String>>,
    /// The scenes that are packed, and whose scripts have not been looked for.
    waiting: Vec<(String, Scene)>,
    /// One scene for each folder that has any.
    folders: BTreeSet<String>,
    /// The modules that `alwaysInclude` lists, and the kinds of file that it does.
    included: BTreeSet<usize>,
    pub included_kinds: FxHashSet<FileKind>,
    /// The result for each sink, path, and file that the path starts from.
    pub outcomes: BTreeMap<(usize, Arc<str>, String), Outcome>,
    pub report: &'a mut dyn FnMut(Problem),
}

impl<'a> Search<'a> {
    pub fn run(
        scene: &Scene,
        assets: Rc<dyn Assets>,
        listing: Listing<'a>,
        report: &'a mut dyn FnMut(Problem),
    ) -> Result<Self, PackError> {
        let mut modules = Modules::new(Rc::clone(&assets));
        let library = scene.with_imports(&assets, drop);
        let scripts = elements(scene, &library.templates).into_iter().flat_map(sources_of);
        let sources: Vec<_> = scripts.chain(library.ui_widgets.iter().map(String::as_str)).collect();
        modules.set_project_root(sources.iter().copied());
        let mut search = Self {
            pack: Pack::of(scene, &assets, report)?,
            modules,
            graph: Graph::new(),
            lowered: Vec::new(),
            module_numbers: FxHashMap::default(),
            assets,
            listing,
            root_depth: sources.iter().map(|src| parent_depth(&join_src("", src))).max().unwrap_or(0),
            scenes: FxHashMap::default(),
            waiting: Vec::new(),
            folders: BTreeSet::new(),
            included: BTreeSet::new(),
            included_kinds: FxHashSet::default(),
            outcomes: BTreeMap::new(),
            report,
        };
        search.enter("", scene)?;
        loop {
            while let Some((path, scene)) = search.waiting.pop() {
                search.enter(&path, &scene)?;
            }
            if !search.follow_sinks()? {
                break;
            }
        }
        search.report_sinks();
        Ok(search)
    }

    /// Takes in a scene's data, its scripts and widgets, and what it lists to include.
    fn enter(&mut self, path: &str, scene: &Scene) -> Result<(), PackError> {
        let folder = join_src(path, "scene");
        self.folders.insert(folder.clone());
        let library = scene.with_imports(&|src: &str| self.modules.read(&join_src(path, src)), drop);
        let error = |element: Option<&Element>, message| Problem {
            severity: Severity::Error,
            file: scene.path.clone(),
            position: None,
            element: element.map(|element| element.name.clone()),
            message,
        };
        for element in elements(scene, &library.templates) {
            self.graph.add_element(element);
            for src in sources_of(element) {
                match self.script(path, src)? {
                    Ok(module) => self.start(module, &folder),
                    Err(message) => (self.report)(error(Some(element), message)),
                }
            }
        }
        for src in &library.ui_widgets {
            if let Err(message) = self.script(path, src)? {
                (self.report)(error(None, message));
            }
        }
        for entry in &library.always_include {
            if let Err(reason) = self.include(path, entry)? {
                (self.report)(error(None, format!("\"alwaysInclude\" lists {entry:?}, and {reason}")));
            }
        }
        Ok(())
    }

    /// Packs what one entry of the `alwaysInclude` of the scene at `from` names.
    fn include(&mut self, from: &str, entry: &str) -> Result<Result<(), String>, PackError> {
        let pattern = join_src(from, &pattern::from_glob(entry));
        if !self.is_in_project(&pattern) {
            return Ok(Err("that is outside the project, where scripts cannot reach".into()));
        }
        let as_folder = if pattern.is_empty() { ANY.into() } else { format!("{pattern}/{ANY}") };
        let mut is_found = false;
        for kind in [FileKind::Script, FileKind::Scene] {
            let mut files = self.listing.matching(&as_folder, kind);
            // A file that is named in full may be hidden, and need not have the usual ending.
            if !pattern::is_exact(&pattern) {
                files.extend(self.listing.matching(&pattern, kind));
            } else if files.is_empty() && FileKind::of(&pattern).is_none_or(|own| own == kind) {
                files.push(pattern.clone());
            }
            for file in files {
                let is_packed = match kind {
                    FileKind::Script => self.script("", &file)?.map(|module| self.included.insert(module)).is_ok(),
                    FileKind::Scene => self.scene(&file)?.is_ok(),
                };
                if is_packed {
                    is_found = true;
                    self.included_kinds.insert(kind);
                }
            }
        }
        Ok(if is_found { Ok(()) } else { Err("no scene or script matches that".into()) })
    }

    /// Tries each path that has newly come to a sink, and returns whether there was any.
    fn follow_sinks(&mut self) -> Result<bool, PackError> {
        // Nothing says which scene an included script runs in, so it may be any.
        for module in self.included.clone() {
            for folder in self.folders.clone() {
                self.start(module, &folder);
            }
        }
        self.graph.solve();
        self.spread_scenes();
        let mut has_news = false;
        for (number, sink) in self.graph.live_sinks() {
            let starts = match (sink.kind, sink.site.module.map(|module| &self.lowered[module])) {
                (SinkKind::Import(_), Some(module)) => BTreeSet::from([module.path.clone()]),
                (_, Some(module)) => module.scenes.clone(),
                (_, None) => self.folders.clone(),
            };
            for path in self.graph.paths(&sink) {
                for from in &starts {
                    let key = (number, Arc::clone(&path), from.clone());
                    let outcome = match self.outcomes.get(&key) {
                        Some(outcome) => outcome.clone(),
                        None => {
                            has_news = true;
                            let outcome = self.follow(&sink, &path, from)?;
                            self.outcomes.insert(key, outcome.clone());
                            outcome
                        }
                    };
                    if let (Outcome::Unbounded, SinkKind::Import(namespace)) = (outcome, sink.kind) {
                        for module in &self.included {
                            self.graph.connect(self.lowered[*module].exports, namespace);
                        }
                    }
                }
            }
        }
        Ok(has_news || !self.graph.is_solved())
    }

    /// A module runs in each scene in which one that imports it or calls it does.
    fn spread_scenes(&mut self) {
        let mut callees = vec![Vec::new(); self.lowered.len()];
        for &(caller, callee) in &self.graph.module_calls {
            callees[caller].push(callee);
        }
        let mut waiting: Vec<_> = (0..self.lowered.len()).collect();
        while let Some(caller) = waiting.pop() {
            let scenes = self.lowered[caller].scenes.clone();
            for &callee in &callees[caller] {
                if !scenes.is_subset(&self.lowered[callee].scenes) {
                    self.lowered[callee].scenes.extend(scenes.iter().cloned());
                    waiting.push(callee);
                }
            }
        }
    }

    /// Packs what `path`, which starts from the file `from`, may be at `sink`.
    fn follow(&mut self, sink: &Sink, path: &str, from: &str) -> Result<Outcome, PackError> {
        let Some(kind) = file_kind(sink) else { return Ok(Outcome::Unbounded) };
        if pattern::is_exact(path) {
            return self.take(sink, from, path).map(|taken| taken.map_or_else(Outcome::Missing, |()| Outcome::Found));
        }
        let pattern = join_src(from, path);
        // The project's own folder has much in it that is not the game's.
        let is_anywhere = pattern::fixed_start(&pattern).trim_start_matches(['.', '/']).is_empty();
        if is_anywhere || path.starts_with(ANY) {
            return Ok(Outcome::Unbounded);
        }
        let mut outcome = Outcome::Missing(format!("no {} match {:?}", kind.plural(), pattern::to_glob(path)));
        if self.is_in_project(&pattern) {
            for file in self.listing.matching(&pattern, kind) {
                if self.take(sink, "", &format!("./{file}"))?.is_ok() {
                    outcome = Outcome::Found;
                }
                if let (SinkKind::Script, Some(module)) = (sink.kind, self.module_numbers.get(&file)) {
                    self.start(*module, from);
                }
            }
        }
        Ok(outcome)
    }

    /// Packs one file for `sink`, or gives the reason that it cannot be loaded.
    fn take(&mut self, sink: &Sink, from: &str, path: &str) -> Result<Result<(), String>, PackError> {
        Ok(match sink.kind {
            SinkKind::Import(_) if !path.starts_with("./") && !path.starts_with("../") => {
                self.modules.import(from, path).map(drop).map_err(|error| error.message)
            }
            SinkKind::Import(namespace) => self.script(from, path)?.map(|module| {
                self.graph.connect(self.lowered[module].exports, namespace);
                self.graph.module_calls.extend(sink.site.module.map(|importer| (importer, module)));
            }),
            SinkKind::Script => self.script(from, path)?.map(|module| self.start(module, from)),
            SinkKind::Scene | SinkKind::Eval => self.scene(&join_src(from, path))?,
        })
    }

    fn start(&mut self, module: usize, scene: &str) {
        let module = &mut self.lowered[module];
        module.scenes.insert(scene.into());
        if !std::mem::replace(&mut module.is_started, true) {
            self.graph.start_script(module.exports);
        }
    }

    /// The number of the module that `src` means in the file `from`, or why there is none. One that does not compile
    /// stops the search.
    fn script(&mut self, from: &str, src: &str) -> Result<Result<usize, String>, PackError> {
        let path = match self.modules.prepare(from, src) {
            Ok(path) => path,
            Err(error) if error.module.is_none() => return Ok(Err(error.message)),
            Err(error) => return Err(self.failure(error)),
        };
        if let Some(number) = self.module_numbers.get(&path) {
            return Ok(Ok(*number));
        }
        let number = self.lowered.len();
        #[cfg(feature = "typescript")]
        let exports = crate::compiler::lower(&self.modules.compiled[&path].code, number, &mut self.graph)
            .ok_or("the script could not be analysed");
        #[cfg(not(feature = "typescript"))]
        let exports: Result<Var, _> = Err("packing a script needs a build with the `typescript` feature");
        let exports = exports
            .map_err(|cause| self.failure(ScriptError { module: Some(path.clone()), ..ScriptError::new(cause) }))?;
        self.module_numbers.insert(path.clone(), number);
        self.lowered.push(Module { path, exports, scenes: BTreeSet::new(), is_started: false });
        Ok(Ok(number))
    }

    /// Packs the scene at `path`, or gives the reason that there is none. One with a mistake in it stops the search.
    fn scene(&mut self, path: &str) -> Result<Result<(), String>, PackError> {
        if let Some(known) = self.scenes.get(path) {
            return Ok(known.clone());
        }
        let is_meant_as_one = || {
            let text = self.modules.read(path).unwrap_or_default();
            String::from_utf8_lossy(&text).contains("\"entities\"")
        };
        let outcome = match self.modules.read_scene("", path) {
            Ok((path, scene)) => {
                self.pack.add_scene(&path, &scene, &self.assets, self.report)?;
                self.waiting.push((path, scene));
                Ok(())
            }
            Err(error @ SceneError::Invalid { .. }) if is_meant_as_one() => return Err(error.into()),
            Err(error) => Err(format!("a scene cannot be loaded: {error}")),
        };
        self.scenes.insert(path.into(), outcome.clone());
        Ok(outcome)
    }

    fn is_in_project(&self, path: &str) -> bool {
        !path.starts_with(['/', '\\']) && !path.contains(':') && parent_depth(path) <= self.root_depth
    }

    fn failure(&self, ScriptError { module, position, message }: ScriptError) -> PackError {
        let file = module.map(|module| self.modules.locate(&module));
        PackError::Script(Problem { severity: Severity::Error, file, position, element: None, message })
    }
}

/// What `sink` loads, or `None` if it may be either.
pub(super) fn file_kind(sink: &Sink) -> Option<FileKind> {
    match sink.kind {
        SinkKind::Import(_) | SinkKind::Script => Some(FileKind::Script),
        SinkKind::Scene => Some(FileKind::Scene),
        SinkKind::Eval => None,
    }
}

/// Each element of a scene and of its templates, in scene order.
fn elements<'a>(scene: &'a Scene, templates: &'a [Element]) -> Vec<&'a Element> {
    let mut waiting: Vec<_> = scene.entities.iter().chain(templates).rev().collect();
    let mut all = Vec::new();
    while let Some(element) = waiting.pop() {
        waiting.extend(element.children.iter().rev());
        all.push(element);
    }
    all
}

/// The `src` of an element's `Script`, and those that its overrides give.
fn sources_of(element: &Element) -> impl Iterator<Item = &str> {
    let own = element.components.other.get(COMPONENT).and_then(|script| script.get("src"));
    let overridden = element.overrides.fields().filter(|(path, _)| *path == SRC_PATH).map(|(_, src)| src);
    own.into_iter().chain(overridden).filter_map(|src| src.as_str()).filter(|src| !src.is_empty())
}
