//! Expands a file's prefab instances, with their overrides, so that later steps see only plain objects.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{PrefabGraph, source_of};
use super::{Document, Guid, Value, class, read_documents};
use crate::project::{File, Project};

#[derive(Clone)]
pub struct Object {
    pub class: u32,
    pub class_name: Arc<str>,
    pub fields: Value,
}

impl Object {
    pub fn is_transform(&self) -> bool {
        matches!(self.class, class::TRANSFORM | class::RECT_TRANSFORM)
    }
}

#[derive(Default)]
pub struct Objects {
    pub by_id: BTreeMap<i64, Object>,
    /// What could not be read, each with the name of the instance that it is about.
    pub errors: Vec<(Option<String>, String)>,
}

/// Reads files with their prefabs expanded. A prefab that others use is read only once.
pub struct Prefabs<'a> {
    project: &'a Project,
    pub graph: PrefabGraph<'a>,
    used: Mutex<FxHashMap<Guid, Arc<Objects>>>,
}

impl<'a> Prefabs<'a> {
    /// Prepares to read `files`. Fails if their prefabs would come to too many objects.
    pub fn new(project: &'a Project, files: &[&'a File]) -> Result<Self, String> {
        Ok(Self { project, graph: PrefabGraph::of(project, files)?, used: Mutex::default() })
    }

    /// Reads a file's objects. The instances in a file with no UI are only checked, and not expanded.
    pub fn read(&self, file: &'a File) -> Result<Objects, String> {
        self.graph.check_size(file)?;
        self.resolve(file, self.graph.has_ui(file))
    }

    fn resolve(&self, file: &'a File, expands: bool) -> Result<Objects, String> {
        use class::*;
        const READ: &[u32] = &[
            GAME_OBJECT,
            TRANSFORM,
            RECT_TRANSFORM,
            CAMERA,
            ANIMATOR,
            ANIMATION,
            BEHAVIOUR,
            CANVAS,
            CANVAS_GROUP,
            PREFAB_INSTANCE,
            SCENE_ROOTS,
            RENDER_SETTINGS,
        ];
        let mut objects = Objects::default();
        let documents =
            read_documents(&file.path, |class| READ.contains(&class), &mut |error| objects.errors.push((None, error)))?;
        let (mut stripped_ids, mut written_out) = (FxHashMap::default(), FxHashSet::default());
        for Document { id, class, class_name, fields, is_stripped } in
            documents.iter().filter(|it| it.class != PREFAB_INSTANCE)
        {
            let instance = fields["m_PrefabInstance"].or(&fields["m_PrefabInternal"]).id();
            if *is_stripped {
                let source = fields["m_CorrespondingSourceObject"].or(&fields["m_PrefabParentObject"]).id();
                stripped_ids.extend(instance.zip(source).map(|key| (key, *id)));
            } else if *class != CANVAS_RENDERER {
                written_out.extend(instance);
                objects.by_id.insert(
                    *id,
                    Object { class: *class, class_name: class_name.as_str().into(), fields: fields.clone() },
                );
            }
        }

        let (mut places, mut roots) = (Vec::new(), FxHashMap::default());
        // An old prefab's own header is of the same class, and so is an instance that an old file wrote out whole.
        for instance in documents.iter().filter(|it| it.class == PREFAB_INSTANCE && !written_out.contains(&it.id)) {
            let Some(guid) = source_of(&instance.fields) else { continue };
            let changes = &instance.fields["m_Modification"];
            match self.source(guid, file, expands) {
                Ok(source) => {
                    let new_id = |id: i64| {
                        stripped_ids.get(&(instance.id, id)).copied().unwrap_or((instance.id ^ id) & i64::MAX)
                    };
                    roots.extend(objects.add_instance(&source, changes, &new_id).map(|root| (instance.id, root)));
                    let added = changes["m_AddedGameObjects"].items().iter();
                    places.extend(added.filter_map(|it| Some((it["addedObject"].id()?, it["insertIndex"].integer()))));
                }
                Err(error) => {
                    let named =
                        changes["m_Modifications"].items().iter().find(|it| it["propertyPath"].text() == "m_Name");
                    objects.errors.push((named.map(|it| it["value"].text().into()), error));
                }
            }
        }
        objects.order_roots(&roots);
        objects.attach_added_children(&places);
        Ok(objects)
    }

    /// The objects of a prefab that `outer` has an instance of. Unless it `expands`, there are none.
    fn source(&self, guid: Guid, outer: &File, expands: bool) -> Result<Arc<Objects>, String> {
        let file = self.project.find(guid).ok_or(format!("its prefab (guid {guid}) is missing, so it is skipped"))?;
        let skipped = |cause: String| format!("its prefab {} is skipped: {cause}", file.name);
        if file.extension() != "prefab" {
            return Err(skipped("it is a model".into()));
        }
        self.graph.check_nesting(outer, file).map_err(skipped)?;
        if !expands {
            return Ok(Arc::default());
        }
        let used = || self.used.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = used().get(&guid) {
            return Ok(Arc::clone(known));
        }
        let source = Arc::new(self.resolve(file, true).map_err(skipped)?);
        used().insert(guid, Arc::clone(&source));
        Ok(source)
    }
}

impl Objects {
    /// Adds a prefab's objects with an instance's overrides, and returns the id of the instance's root transform.
    fn add_instance(&mut self, source: &Self, changes: &Value, new_id: &impl Fn(i64) -> i64) -> Option<i64> {
        for error in &source.errors {
            if !self.errors.contains(error) {
                self.errors.push(error.clone());
            }
        }
        let removed = ["m_RemovedComponents", "m_RemovedGameObjects"].into_iter().flat_map(|key| changes[key].items());
        let (removed, mut root): (FxHashSet<_>, _) = (removed.filter_map(Value::id).collect(), None);
        for (id, object) in source.by_id.iter().filter(|(id, _)| !removed.contains(id)) {
            let mut object = object.clone();
            object.fields.renumber(new_id);
            if object.is_transform() && object.fields["m_Father"].id().is_none() {
                object.fields.set("m_Father", changes["m_TransformParent"].clone());
                root = Some(new_id(*id));
            }
            self.by_id.insert(new_id(*id), object);
        }

        // Sizes go last, since items past an array's end stay among the overrides.
        let is_size = |change: &&Value| change["propertyPath"].text().ends_with(".Array.size");
        let all = || changes["m_Modifications"].items().iter();
        for change in all().filter(|change| !is_size(change)).chain(all().filter(is_size)) {
            // Overrides outlive their targets.
            let target = change["target"].id().filter(|id| source.by_id.contains_key(id));
            if let Some(object) = target.and_then(|id| self.by_id.get_mut(&new_id(id))) {
                let new = if change["objectReference"].id().is_some() {
                    &change["objectReference"]
                } else {
                    &change["value"]
                };
                object.fields.set(change["propertyPath"].text(), new.clone());
            }
        }
        root
    }

    /// Numbers the roots in the order that the scene lists them. Newer scenes have that list in place of numbers.
    fn order_roots(&mut self, of_instances: &FxHashMap<i64, i64>) {
        let listed = self
            .by_id
            .values()
            .find(|object| object.class == class::SCENE_ROOTS)
            .map(|it| it.fields["m_Roots"].clone());
        for (order, id) in listed.iter().flat_map(Value::items).filter_map(Value::id).enumerate() {
            if let Some(root) = self.by_id.get_mut(of_instances.get(&id).unwrap_or(&id)) {
                root.fields.set("m_RootOrder", Value::Text(order.to_string().into()));
            }
        }
    }

    /// Puts what was added under an instance's objects into their lists of children: where `places` says, or by its own order.
    fn attach_added_children(&mut self, places: &[(i64, i64)]) {
        let listed: FxHashSet<_> =
            self.by_id.values().flat_map(|it| it.fields["m_Children"].items()).filter_map(Value::id).collect();
        let places: FxHashMap<_, _> = places.iter().zip(0..).map(|((id, index), turn)| (*id, (turn, *index))).collect();
        let unlisted = self.by_id.iter().filter(|(id, object)| object.is_transform() && !listed.contains(id));
        let adopted = unlisted.filter_map(|(id, Object { fields, .. })| {
            let order = fields["m_RootOrder"].text().parse().unwrap_or(-1);
            Some((places.get(id).copied().unwrap_or((order, order)), *id, fields["m_Father"].id()?))
        });
        let mut adopted: Vec<_> = adopted.collect();
        adopted.sort_unstable();
        for ((_, index), id, father) in adopted {
            if let Some(father) = self.by_id.get_mut(&father) {
                let children = father.fields.field_mut("m_Children").items_mut();
                children.insert(usize::try_from(index).unwrap_or(usize::MAX).min(children.len()), Value::local(id));
            }
        }
    }
}
