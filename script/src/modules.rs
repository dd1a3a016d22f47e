//! Finds and compiles modules. They and scenes are the only files that scripts can cause to be read, and only those in
//! the project.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use hudlight_engine::{Assets, Bytes, Entity, Problem, Scene, SceneError, Ui, join_src};
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Module};
use rustc_hash::FxHashMap;

use crate::Shared;
use crate::convert::throw;

pub(crate) const COMPONENT: &str = "Script";
const EXTENSIONS: [&str; 4] = [".ts", ".js", ".mts", ".mjs"];
/// Starts the last line of a module that was compiled for a pack. Its [positions](Compiled::positions) follow.
pub(crate) const POSITIONS: &str = "\n//# hudlightPositions=";

/// Something wrong with a script.
#[derive(Clone)]
pub(crate) struct Fault {
    /// The module, and the line and column in its source.
    pub module: Option<String>,
    pub position: Option<[u32; 2]>,
    pub message: String,
}

impl Fault {
    pub fn new(message: impl ToString) -> Self {
        Self { module: None, position: None, message: message.to_string() }
    }
}

#[derive(Default)]
pub(crate) struct Compiled {
    pub code: String,
    /// Each token's line and column in `code`, and in the source. Empty where the two are the same.
    pub positions: Vec<([u32; 2], [u32; 2])>,
}

/// All paths are relative to the first scene, with no `.` and with `..` only at the start.
pub(crate) struct Modules {
    assets: Box<dyn Assets>,
    /// The scene that is loaded, or empty for the first.
    pub scene: String,
    /// How many folders above the first scene the project begins: as many as that scene's own `Script`s climb.
    ceiling: Option<usize>,
    pub compiled: FxHashMap<String, Compiled>,
    /// Those that do not compile, which thousands of entities may ask for.
    broken: FxHashMap<String, Fault>,
    /// Why the last import failed. The exception for it has no stack to say where.
    pub fault: Option<Fault>,
}

impl Modules {
    pub fn new(assets: Box<dyn Assets>) -> Self {
        Self {
            assets,
            scene: String::new(),
            ceiling: None,
            compiled: FxHashMap::default(),
            broken: FxHashMap::default(),
            fault: None,
        }
    }

    pub fn fix_project(&mut self, ui: &Ui) {
        if self.ceiling.is_none() {
            let entities = ui.with_foreign_component(COMPONENT);
            self.set_project(entities.into_iter().filter_map(|entity| source_of(ui, entity)));
        }
    }

    /// From the `src` of each `Script` that the first scene starts with.
    pub fn set_project<'a>(&mut self, sources: impl Iterator<Item = &'a str>) {
        self.ceiling = Some(sources.map(|src| climb(&join_src("", src))).max().unwrap_or(0));
    }

    pub fn read(&self, path: &str) -> io::Result<Bytes> {
        self.assets.read(path)
    }

    pub fn locate(&self, path: &str) -> PathBuf {
        self.assets.locate(path)
    }

    /// `path` as seen from the file `from`.
    fn admit(&self, from: &str, path: &str) -> io::Result<String> {
        let joined = join_src(from, path);
        let is_absolute = path.starts_with(['/', '\\']) || path.contains(':');
        if is_absolute || climb(&joined) > self.ceiling.unwrap_or(0) {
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
        let joined = self.admit(from, path).map_err(|cause| SceneError::Io { path: path.into(), cause })?;
        let file = self.locate(&joined);
        let text = self.read_text(&joined).map_err(|cause| SceneError::Io { path: file.clone(), cause })?;
        Ok((joined, Scene::parse(&text, Some(&file))?))
    }

    pub fn enter_scene(&mut self, ui: &mut Ui, path: String, scene: Scene) {
        ui.load_with(scene, &|src: &str| -> io::Result<Bytes> { self.assets.read(&join_src(&path, src)) });
        self.scene = path;
    }

    /// Compiles the module that `specifier` means in the file `from`, unless that is done, and gives its path.
    pub fn prepare(&mut self, from: &str, specifier: &str) -> Result<String, Fault> {
        let unreadable = |cause: io::Error| Fault::new(format!("the script {specifier:?} cannot be read: {cause}"));
        let mut failure = None;
        for path in candidates(&self.admit(from, specifier).map_err(unreadable)?) {
            if self.compiled.contains_key(&path) {
                return Ok(path);
            }
            self.broken.get(&path).cloned().map_or(Ok(()), Err)?;
            match self.read_text(&path).or_else(|error| self.read_packed(&path).ok_or(error)) {
                Ok(source) => {
                    let compiled = compile(&path, source)
                        .inspect_err(|fault| drop(self.broken.insert(path.clone(), fault.clone())))?;
                    self.compiled.insert(path.clone(), compiled);
                    return Ok(path);
                }
                Err(error) => drop(failure.get_or_insert(error)),
            }
        }
        Err(unreadable(failure.unwrap_or_else(|| io::ErrorKind::NotFound.into())))
    }

    pub fn import(&mut self, from: &str, specifier: &str) -> Result<String, Fault> {
        let found = if specifier.starts_with("./") || specifier.starts_with("../") {
            self.prepare(from, specifier)
        } else {
            Err(Fault::new(format!("{specifier:?} cannot be imported: only paths that start with ./ or ../ can")))
        };
        found.map_err(|fault| match fault.module {
            Some(_) => fault,
            None => {
                let source = self.read_text(from).unwrap_or_default();
                let quoted =
                    ['"', '\''].into_iter().filter_map(|quote| source.find(&format!("{quote}{specifier}{quote}")));
                let position = quoted.min().map(|offset| Problem::position_in(&source, offset + 1));
                Fault { module: Some(from.into()), position, ..fault }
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

pub(crate) fn names_code(path: &str) -> bool {
    EXTENSIONS.iter().any(|extension| path.to_ascii_lowercase().ends_with(extension))
}

fn is_typed(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with("ts")
}

/// Where a pack has the JavaScript for a module.
pub(crate) fn packed_name(path: &str) -> String {
    if is_typed(path) { format!("{path}.js") } else { path.into() }
}

/// What TypeScript would try for `path`. Only code is ever read.
fn candidates(path: &str) -> Vec<String> {
    if names_code(path) {
        let typed = path.strip_suffix("js").map(|stem| format!("{stem}ts"));
        return [path.to_owned()].into_iter().chain(typed).collect();
    }
    let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
    vec![format!("{path}.ts"), format!("{path}.js"), format!("{folder}index.ts"), format!("{folder}index.js")]
}

fn compile(path: &str, source: String) -> Result<Compiled, Fault> {
    if let Some(positions) = source.rsplit_once(POSITIONS).and_then(|(_, json)| serde_json::from_str(json).ok()) {
        return Ok(Compiled { code: source, positions });
    }
    let is_typed = is_typed(path);
    #[cfg(feature = "typescript")]
    let compiled = crate::compiler::compile(&source, is_typed);
    #[cfg(not(feature = "typescript"))]
    let compiled = if is_typed {
        Err((None, "this build runs only JavaScript; TypeScript needs the `typescript` feature".into()))
    } else {
        Ok(Compiled { code: source, ..Compiled::default() })
    };
    compiled.map_err(|(position, message)| Fault { module: Some(path.into()), position, message })
}

/// How many folders `path` goes up before it comes down.
pub(crate) fn climb(path: &str) -> usize {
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
        modules.fault = found.as_ref().err().cloned();
        drop(modules);
        found.map_err(|fault| throw(ctx, fault.message))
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
