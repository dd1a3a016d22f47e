//! Which prefabs each file uses, and how large the file would be with them expanded. This is worked out before any is
//! expanded, because prefabs that hold several of each other multiply.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Guid, Value, class, read_documents};
use crate::project::{File, Project};

/// The most objects in one file, with its prefabs expanded.
const MAX_FILE_OBJECTS: usize = 500_000;
/// The most objects that prefab instances may expand to, in all the files of an import.
const MAX_INSTANCED_OBJECTS: usize = 4_000_000;
const MAX_NESTING: usize = 64;
/// An override can lengthen a list. This many new items take about the memory of an object.
const ITEMS_PER_OBJECT: usize = 32;

#[derive(Default)]
struct Entry<'a> {
    /// The prefab of each of the file's instances.
    sources: Vec<&'a File>,
    /// The assets that the file's Animators, Animations and overrides refer to.
    references: Vec<Guid>,
    own_objects: usize,
    instanced_objects: usize,
    /// How many levels of prefabs are nested in the file.
    nesting: usize,
    has_ui: bool,
    /// The sources that lead back to this file, or are nested too deep.
    cut: FxHashSet<&'a Path>,
}

impl<'a> Entry<'a> {
    /// A file that cannot be read is empty here, and is reported when it is converted.
    fn read(file: &File, project: &'a Project) -> Self {
        let is_wanted = |class| matches!(class, class::PREFAB_INSTANCE | class::ANIMATOR | class::ANIMATION);
        let documents = read_documents(&file.path, is_wanted, &mut drop).unwrap_or_default();
        let has_ui = documents.iter().any(|it| it.class == class::RECT_TRANSFORM);
        let mut entry = Self { own_objects: documents.len(), has_ui, ..Self::default() };
        for Document { fields, .. } in documents.iter().filter(|it| is_wanted(it.class)) {
            let source = source_of(fields).and_then(|guid| project.find(guid));
            entry.sources.extend(source.filter(|source| source.extension() == "prefab"));
            let changes = fields["m_Modification"]["m_Modifications"].items();
            let items: usize =
                changes.iter().map(|it| Value::items_set_by(it["propertyPath"].text(), &it["value"])).sum();
            entry.instanced_objects += items / ITEMS_PER_OBJECT;
            let references = [&fields["m_Controller"], &fields["m_Animation"]]
                .into_iter()
                .chain(fields["m_Animations"].items())
                .chain(changes.iter().map(|change| &change["objectReference"]));
            entry.references.extend(references.filter_map(|field| field.reference()?.guid));
        }
        entry
    }

    fn objects(&self) -> usize {
        self.own_objects.saturating_add(self.instanced_objects)
    }
}

/// The prefab of an instance, from the instance's fields.
pub fn source_of(instance: &Value) -> Option<Guid> {
    instance["m_SourcePrefab"].or(&instance["m_ParentPrefab"]).reference()?.guid
}

pub struct PrefabGraph<'a>(FxHashMap<&'a Path, Entry<'a>>);

impl<'a> PrefabGraph<'a> {
    /// Builds the graph of `files` and all that they use. Fails if that comes to too many objects.
    pub fn of(project: &'a Project, files: &[&'a File]) -> Result<Self, String> {
        let (mut graph, mut level) = (Self(FxHashMap::default()), files.to_vec());
        let mut seen: FxHashSet<_> = files.iter().map(|file| &file.path).collect();
        while !level.is_empty() {
            let entries: Vec<_> = level.par_iter().map(|file| (&*file.path, Entry::read(file, project))).collect();
            let sources = entries.iter().flat_map(|(_, entry)| &entry.sources).copied();
            level = sources.filter(|source| seen.insert(&source.path)).collect();
            graph.0.extend(entries);
        }
        graph.accumulate_sizes(files);

        let expanded = graph.expanded(files);
        let instanced = |file: &File| graph.0[&*file.path].instanced_objects;
        let total = expanded.iter().map(|file| instanced(file)).fold(0, usize::saturating_add);
        match expanded.into_iter().max_by_key(|file| instanced(file)) {
            Some(largest) if total > MAX_INSTANCED_OBJECTS => Err(format!(
                "its nested prefabs would come to over {MAX_INSTANCED_OBJECTS} objects, the limit for one import, and {} has \
                 the most; import a smaller folder, or one file at a time",
                largest.name
            )),
            _ => Ok(graph),
        }
    }

    /// Adds each prefab's objects to those of the files that use it, sources first. It keeps its own stack, since a chain of
    /// prefabs can be of any length.
    fn accumulate_sizes(&mut self, files: &[&'a File]) {
        let (mut entered, mut finished) = (FxHashSet::default(), FxHashSet::default());
        let mut stack: Vec<_> = files.iter().rev().map(|file| (&*file.path, false)).collect();
        while let Some((path, has_sources_finished)) = stack.pop() {
            if !has_sources_finished {
                if entered.insert(path) {
                    stack.push((path, true));
                    stack.extend(self.0[path].sources.iter().map(|source| (&*source.path, false)));
                }
                continue;
            }
            let Some(mut entry) = self.0.remove(path) else { continue };
            for &source in &entry.sources {
                let source = &*source.path;
                let Some(inner) = self.0.get(source).filter(|it| finished.contains(source) && it.nesting < MAX_NESTING)
                else {
                    entry.cut.insert(source);
                    continue;
                };
                entry.instanced_objects = entry.instanced_objects.saturating_add(inner.objects());
                entry.nesting = entry.nesting.max(inner.nesting + 1);
                entry.has_ui |= inner.has_ui;
            }
            self.0.insert(path, entry);
            finished.insert(path);
        }
    }

    /// The files that get filled in: those of `files` that have UI, and all that those use.
    fn expanded(&self, files: &[&'a File]) -> Vec<&'a File> {
        let mut waiting: Vec<_> = files.iter().copied().filter(|file| self.has_ui(file)).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(file) = waiting.pop() {
            if seen.insert(&file.path) {
                found.push(file);
                waiting.extend(&self.0[&*file.path].sources);
            }
        }
        found
    }

    /// Whether `file` or any prefab in it has a `RectTransform`.
    pub fn has_ui(&self, file: &File) -> bool {
        self.0.get(&*file.path).is_some_and(|entry| entry.has_ui)
    }

    /// Whether converting `file` takes so much memory that no other such file should be converted meanwhile.
    pub fn is_large(&self, file: &File) -> bool {
        self.0.get(&*file.path).is_some_and(|entry| entry.has_ui && entry.objects() > MAX_FILE_OBJECTS / 10)
    }

    /// Refuses a file that is too large to fill in.
    pub fn check_size(&self, file: &File) -> Result<(), String> {
        match self.0.get(&*file.path) {
            Some(entry) if entry.has_ui && entry.instanced_objects > 0 && entry.objects() > MAX_FILE_OBJECTS => {
                Err(format!("it is skipped, since with its prefabs it would come to over {MAX_FILE_OBJECTS} objects"))
            }
            _ => Ok(()),
        }
    }

    /// Fails if expanding `source` inside `file` would never end, or would nest too deep.
    pub fn check_nesting(&self, file: &File, source: &File) -> Result<(), String> {
        let is_known = |entry: &&Entry| self.0.contains_key(&*source.path) && !entry.cut.contains(&*source.path);
        match self.0.get(&*file.path).filter(is_known) {
            Some(_) => Ok(()),
            None => Err(format!("it contains itself in a cycle, or is nested over {MAX_NESTING} deep")),
        }
    }

    /// The assets that Animators, Animations and overrides refer to.
    pub fn references(&self) -> FxHashSet<Guid> {
        self.0.values().flat_map(|entry| &entry.references).copied().collect()
    }
}
