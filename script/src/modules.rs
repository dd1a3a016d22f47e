//! Finds and compiles modules. They and scenes are the only files that scripts can cause to be read, and only those in
//! the project.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use hudlight_engine::{Assets, Bytes, Entity, Problem, Scene, SceneError, Ui, join_src};
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Module, Object, Promise, Value};
use rustc_hash::FxHashMap;

use crate::Shared;
use crate::convert::throw;

pub(crate) const COMPONENT: &str = "Script";
const EXTENSIONS: [&str; 4] = [".ts", ".js", ".mts", ".mjs"];
/// Starts the last line of a module that was compiled for a pack. Its [positions](Compiled::positions) follow.
pub(crate) const POSITIONS: &str = "\n//# hudlightPositions=";

/// An error in a script, with its location if that is known.
#[derive(Clone)]
pub(crate) struct ScriptError {
    /// The module, and the line and column in its source.
    pub module: Option<String>,
    pub position: Option<[u32; 2]>,
    pub message: String,
}

impl ScriptError {
    pub fn new(message: impl ToString) -> Self {
        Self { module: None, position: None, message: message.to_string() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Compiled {
    pub code: String,
    /// Each token's line and column in `code`, and in the source. Empty where the two are the same.
    pub positions: Vec<([u32; 2], [u32; 2])>,
}

/// Turns a module's source into JavaScript, given whether it is TypeScript. An error has a line and column, if they are known.
///
/// It is passed as a value, so that the linker leaves the compiler out of a program that never names [`DEFAULT_COMPILER`], whatever
/// features the rest of its build turned on.
pub(crate) type Compiler = fn(&str, bool) -> Result<Compiled, (Option<[u32; 2]>, String)>;

#[cfg(feature = "typescript")]
pub(crate) const DEFAULT_COMPILER: Compiler = crate::compiler::compile;
#[cfg(not(feature = "typescript"))]
pub(crate) const DEFAULT_COMPILER: Compiler = javascript_only;

pub(crate) fn javascript_only(source: &str, is_typed: bool) -> Result<Compiled, (Option<[u32; 2]>, String)> {
    if is_typed {
        return Err((None, "this build runs only JavaScript; TypeScript needs the `typescript` feature".into()));
    }
    Ok(Compiled { code: source.into(), ..Compiled::default() })
}

/// The module cache. All paths are relative to the first scene, with no `.` and with `..` only at the start.
pub(crate) struct Modules {
    assets: Rc<dyn Assets>,
    compiler: Compiler,
    /// The scene that is loaded, or empty for the first.
    pub scene: String,
    /// How many folders above the first scene the project begins: as many as that scene's own `Script`s and widgets climb.
    root_depth: Option<usize>,
    pub compiled: FxHashMap<String, Compiled>,
    /// The modules that failed to compile. They are cached, since thousands of entities may ask for one.
    broken: FxHashMap<String, ScriptError>,
    /// Why the last import failed. The exception for it has no stack to say where.
    pub import_error: Option<ScriptError>,
}

impl Modules {
    pub fn new(assets: Rc<dyn Assets>) -> Self {
        Self::with_compiler(assets, DEFAULT_COMPILER)
    }

    pub fn with_compiler(assets: Rc<dyn Assets>, compiler: Compiler) -> Self {
        Self {
            assets,
            compiler,
            scene: String::new(),
            root_depth: None,
            compiled: FxHashMap::default(),
            broken: FxHashMap::default(),
            import_error: None,
        }
    }

    /// An empty cache for the same project and scene.
    pub fn sibling(&self) -> Self {
        Self {
            scene: self.scene.clone(),
            root_depth: self.root_depth,
            ..Self::with_compiler(Rc::clone(&self.assets), self.compiler)
        }
    }

    /// A cache of these modules, which reads no files.
    pub fn precompiled(compiled: FxHashMap<String, Compiled>) -> Self {
        let no_files = |_: &str| -> io::Result<Bytes> { Err(io::ErrorKind::NotFound.into()) };
        Self { compiled, root_depth: Some(usize::MAX), ..Self::with_compiler(Rc::new(no_files), javascript_only) }
    }

    pub fn init_project_root(&mut self, ui: &Ui) {
        if self.root_depth.is_none() {
            let entities = ui.with_foreign_component(COMPONENT);
            let scripts = entities.into_iter().filter_map(|entity| source_of(ui, entity));
            self.set_project_root(scripts.chain(ui.widget_modules().iter().map(String::as_str)));
        }
    }

    /// Sets the project's root from the `src` of each `Script` that the first scene starts with, and from its widgets.
    pub fn set_project_root<'a>(&mut self, sources: impl Iterator<Item = &'a str>) {
        self.root_depth = Some(sources.map(|src| parent_depth(&join_src("", src))).max().unwrap_or(0));
    }

    pub fn read(&self, path: &str) -> io::Result<Bytes> {
        self.assets.read(path)
    }

    pub fn locate(&self, path: &str) -> PathBuf {
        self.assets.locate(path)
    }

    /// Resolves `path` against the file `from`, and refuses a path outside the project.
    fn resolve_in_project(&self, from: &str, path: &str) -> io::Result<String> {
        let joined = join_src(from, path);
        let is_absolute = path.starts_with(['/', '\\']) || path.contains(':');
        if is_absolute || parent_depth(&joined) > self.root_depth.unwrap_or(0) {
            return Err(io::Error::other("it is outside the project, and scripts reach only what is inside"));
        }
        Ok(joined)
    }

    fn read_text(&self, path: &str) -> io::Result<String> {
        let text = String::from_utf8(self.assets.read(path)?.into_owned()).map_err(io::Error::other)?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    fn read_packed(&self, path: &str) -> Option<String> {
        self.read_text(&packed_name(path)).ok().filter(|code| code.contains(POSITIONS))
    }

    pub fn read_scene(&self, from: &str, path: &str) -> Result<(String, Scene), SceneError> {
        let joined =
            self.resolve_in_project(from, path).map_err(|cause| SceneError::Io { path: path.into(), cause })?;
        let file = self.locate(&joined);
        let text = self.read_text(&joined).map_err(|cause| SceneError::Io { path: file.clone(), cause })?;
        Ok((joined, Scene::parse(&text, Some(&file))?))
    }

    pub fn enter_scene(&mut self, ui: &mut Ui, path: String, scene: Scene) {
        ui.load_with(scene, &|src: &str| -> io::Result<Bytes> { self.assets.read(&join_src(&path, src)) });
        self.scene = path;
    }

    /// Compiles the module that `specifier` means in the file `from`, unless that is done, and gives its path.
    pub fn prepare(&mut self, from: &str, specifier: &str) -> Result<String, ScriptError> {
        let unreadable =
            |cause: io::Error| ScriptError::new(format!("the script {specifier:?} cannot be read: {cause}"));
        let mut failure = None;
        for path in candidates(&self.resolve_in_project(from, specifier).map_err(unreadable)?) {
            if self.compiled.contains_key(&path) {
                return Ok(path);
            }
            if let Some(error) = self.broken.get(&path) {
                return Err(error.clone());
            }
            match self.read_text(&path).or_else(|error| self.read_packed(&path).ok_or(error)) {
                Ok(source) => {
                    let compiled = compile(self.compiler, &path, source)
                        .inspect_err(|error| drop(self.broken.insert(path.clone(), error.clone())))?;
                    self.compiled.insert(path.clone(), compiled);
                    return Ok(path);
                }
                Err(error) => drop(failure.get_or_insert(error)),
            }
        }
        Err(unreadable(failure.unwrap_or_else(|| io::ErrorKind::NotFound.into())))
    }

    pub fn import(&mut self, from: &str, specifier: &str) -> Result<String, ScriptError> {
        let found = if specifier.starts_with("./") || specifier.starts_with("../") {
            self.prepare(from, specifier)
        } else {
            Err(ScriptError::new(format!("{specifier:?} cannot be imported: only paths that start with ./ or ../ can")))
        };
        found.map_err(|error| match error.module {
            Some(_) => error,
            None => {
                let source = self.read_text(from).unwrap_or_default();
                let quoted =
                    ['"', '\''].into_iter().filter_map(|quote| source.find(&format!("{quote}{specifier}{quote}")));
                let position = quoted.min().map(|offset| Problem::position_in(&source, offset + 1));
                ScriptError { module: Some(from.into()), position, ..error }
            }
        })
    }

    /// The innermost place in a stack trace that is in a script, as its source has it.
    pub fn trace(&self, stack: &str) -> Option<(String, [u32; 2])> {
        stack.lines().find_map(|frame| {
            let mut parts = frame.trim_end_matches(')').rsplitn(3, ':');
            let (column, line, before) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?);
            let is_named = |path: &str| before.strip_suffix(path).is_some_and(|rest| rest.ends_with(['(', ' ']));
            let (path, compiled) =
                self.compiled.iter().filter(|(path, _)| is_named(path)).max_by_key(|(path, _)| path.len())?;
            let on_line = || compiled.positions.iter().filter(|(output, _)| output[0] == line);
            let token = on_line().rfind(|(output, _)| output[1] <= column).or_else(|| on_line().next());
            Some((path.clone(), token.map_or([line, column], |(_, source)| *source)))
        })
    }
}

/// The `src` of an entity's `Script`.
pub(crate) fn source_of(ui: &Ui, entity: Entity) -> Option<&str> {
    ui.foreign_component(entity, COMPONENT)?.get("src")?.as_str()
}

/// The default export of a module whose `import` has had its turn. `None` if that was rejected.
pub(crate) fn default_export<'js>(ctx: &Ctx<'js>, import: Promise<'js>) -> rquickjs::Result<Option<Value<'js>>> {
    match import.state() {
        PromiseState::Pending => Err(throw(ctx, "its top level awaits something that has not happened")),
        PromiseState::Resolved => import.finish::<Object>()?.get("default").map(Some),
        PromiseState::Rejected => Ok(None),
    }
}

pub(crate) fn is_script_path(path: &str) -> bool {
    EXTENSIONS.iter().any(|extension| path.to_ascii_lowercase().ends_with(extension))
}

fn is_typed(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with("ts")
}

/// Where a pack has the JavaScript for a module.
pub(crate) fn packed_name(path: &str) -> String {
    if is_typed(path) { format!("{path}.js") } else { path.into() }
}

/// The files that TypeScript would try for `path`, in order. All are scripts, so no other file is ever read.
fn candidates(path: &str) -> Vec<String> {
    if is_script_path(path) {
        let typed = path.strip_suffix("js").map(|stem| format!("{stem}ts"));
        return [path.to_owned()].into_iter().chain(typed).collect();
    }
    let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
    vec![format!("{path}.ts"), format!("{path}.js"), format!("{folder}index.ts"), format!("{folder}index.js")]
}

fn compile(compiler: Compiler, path: &str, source: String) -> Result<Compiled, ScriptError> {
    if let Some(positions) = source.rsplit_once(POSITIONS).and_then(|(_, json)| serde_json::from_str(json).ok()) {
        return Ok(Compiled { code: source, positions });
    }
    compiler(&source, is_typed(path)).map_err(|(position, message)| ScriptError {
        module: Some(path.into()),
        position,
        message,
    })
}

/// How many folders `path` goes up before it comes down.
pub(crate) fn parent_depth(path: &str) -> usize {
    path.split('/').take_while(|part| *part == "..").count()
}

/// Serves QuickJS's imports.
pub(crate) struct Importer(pub Rc<Shared>);

impl Resolver for Importer {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        from: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        let mut modules = self.0.modules.borrow_mut();
        // No module asks for a `Script`'s own, which is prepared already.
        if from.is_empty() && modules.compiled.contains_key(specifier) {
            return Ok(specifier.into());
        }
        let found = modules.import(from, specifier);
        modules.import_error = found.as_ref().err().cloned();
        drop(modules);
        found.map_err(|error| throw(ctx, error.message))
    }
}

impl Loader for Importer {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        path: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let code = self.0.modules.borrow().compiled.get(path).map(|compiled| compiled.code.clone());
        Module::declare(ctx.clone(), path, code.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_specifier_finds_what_typescript_would() {
        assert_eq!(candidates("a.js"), ["a.js", "a.ts"]);
        assert_eq!(candidates("a.ts"), ["a.ts"]);
        assert_eq!(candidates("a.json"), ["a.json.ts", "a.json.js", "a.json/index.ts", "a.json/index.js"]);
    }

    #[test]
    fn paths_resolve_only_within_the_project() {
        let mut modules = Modules::new(Scene::default().assets());
        modules.set_project_root(["../common/game.ts"].into_iter());
        assert_eq!(modules.resolve_in_project("menu/a.ts", "../../b.ts").ok().as_deref(), Some("../b.ts"));
        for path in ["../../../b.ts", "/b.ts", "C:/b.ts", "\\b.ts"] {
            assert!(modules.resolve_in_project("menu/a.ts", path).is_err(), "{path}");
        }
    }
}
