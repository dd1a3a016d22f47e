//! The file's elements, each with an id that outlasts moves and undo.

use std::path::Path;
use std::sync::Arc;

use hudlight_engine::{Element, Scene, WAS_AT};
use serde::Deserialize;
use serde_json::Value;

/// An element of a [`Document`](super::Document).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    /// The parent of the top-level entities. Its fields are the scene's header.
    pub const SCENE: Self = Self(0);
    /// The parent of the templates.
    pub const TEMPLATES: Self = Self(1);

    /// The key of the node's list of children in its JSON.
    fn list(self) -> &'static str {
        ["entities", "templates"].get(self.0 as usize).unwrap_or(&"children")
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Node {
    /// The element's JSON object, with its list of children emptied. For [`Id::SCENE`], the file's header.
    pub fields: Arc<Value>,
    pub children: Vec<Id>,
    /// `None` for the two roots, and for a deleted element.
    pub parent: Option<Id>,
    /// The element's JSON pointer in the text that was read.
    was_at: Option<Arc<str>>,
    /// For [`Id::SCENE`], the text that was read, whose formatting each save keeps. It is here so that undoing a reload
    /// restores it.
    pub source: Option<Arc<str>>,
}

/// The document's nodes, indexed by [`Id`]. A clone shares the nodes, and can go to another thread.
#[derive(Clone)]
pub struct Tree(Vec<Arc<Node>>);

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.0[id.0 as usize]
    }
}

impl Tree {
    /// Builds the tree of `scene`, which is `source` parsed.
    pub fn new(mut scene: Value, source: &str) -> Self {
        let mut tree = Self(vec![Arc::default(); 2]);
        let [entities, templates] =
            [Id::SCENE, Id::TEMPLATES].map(|root| tree.add_children(root, &mut scene, Some("")));
        *tree.slot(Id::SCENE) =
            Node { fields: scene.into(), children: entities, source: Some(source.into()), ..Node::default() }.into();
        *tree.slot(Id::TEMPLATES) = Node { children: templates, ..Node::default() }.into();
        tree
    }

    /// Creates the nodes of an element and its children. The element joins the scene once it is given a parent.
    pub(super) fn add(&mut self, mut fields: Value, was_at: Option<&str>, parent: Option<Id>) -> Id {
        let id = Id(self.0.len() as u32);
        self.0.push(Arc::default());
        let children = self.add_children(id, &mut fields, was_at);
        *self.slot(id) =
            Node { fields: fields.into(), children, parent, was_at: was_at.map(Into::into), source: None }.into();
        id
    }

    fn add_children(&mut self, parent: Id, fields: &mut Value, was_at: Option<&str>) -> Vec<Id> {
        let children =
            fields.get_mut(parent.list()).and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
        let add = |(index, child)| {
            self.add(child, was_at.map(|it| format!("{it}/{}/{index}", parent.list())).as_deref(), Some(parent))
        };
        children.into_iter().enumerate().map(add).collect()
    }

    pub(super) fn slot(&mut self, id: Id) -> &mut Arc<Node> {
        &mut self.0[id.0 as usize]
    }

    /// Returns an element and its descendants as JSON. `with_origins` marks where each was in the source text, for
    /// [`rewrite`](hudlight_engine::rewrite).
    pub fn to_json(&self, id: Id, with_origins: bool) -> Value {
        let mut json = Value::clone(&self[id].fields);
        for parent in [id]
            .into_iter()
            .chain((id == Id::SCENE).then_some(Id::TEMPLATES))
            .filter(|it| !self[*it].children.is_empty())
        {
            json[parent.list()] =
                self[parent].children.iter().map(|child| self.to_json(*child, with_origins)).collect();
        }
        if with_origins && id != Id::SCENE {
            json[WAS_AT] = self[id].was_at.as_deref().into();
        }
        json
    }

    /// The scene with its templates, and no entities.
    pub fn header(&self, path: &Path) -> Scene {
        let mut scene = Scene::deserialize(&*self[Id::SCENE].fields).unwrap_or_default();
        scene.templates = self.child_elements(Id::TEMPLATES);
        scene.path = Some(path.into());
        scene
    }

    pub fn scene(&self, path: &Path) -> Scene {
        let mut scene = self.header(path);
        scene.entities = self.child_elements(Id::SCENE);
        scene
    }

    pub fn child_elements(&self, parent: Id) -> Vec<Element> {
        self[parent]
            .children
            .iter()
            .filter_map(|child| Element::from_value(&self.to_json(*child, false)).ok())
            .collect()
    }

    /// `id` and then its ancestors, nearest first.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |id| self[*id].parent)
    }

    pub fn is_within(&self, id: Id, outer: Id) -> bool {
        self.ancestors(id).any(|above| above == outer)
    }

    /// Whether `id` is in the scene or the templates, and so has not been deleted.
    pub fn contains(&self, id: Id) -> bool {
        (id.0 as usize) < self.0.len() && self.ancestors(id).last() <= Some(Id::TEMPLATES)
    }

    /// The descendants of `top`, in scene order.
    pub fn descendants(&self, top: Id) -> Vec<Id> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(self[top].children.iter().rev()));
        while let Some(&id) = waiting.pop() {
            found.push(id);
            waiting.extend(self[id].children.iter().rev());
        }
        found
    }

    /// Every element of the scene, and then every element of the templates.
    pub fn all_ids(&self) -> Vec<Id> {
        [Id::SCENE, Id::TEMPLATES].into_iter().flat_map(|root| self.descendants(root)).collect()
    }

    /// Those of `ids` that have no ancestor in `ids`, in scene order.
    pub fn outermost(&self, ids: &[Id]) -> Vec<Id> {
        let ids: rustc_hash::FxHashSet<_> = ids.iter().copied().collect();
        self.all_ids()
            .into_iter()
            .filter(|id| ids.contains(id) && !self.ancestors(*id).skip(1).any(|above| ids.contains(&above)))
            .collect()
    }

    /// An element's parent, and its index among that parent's children.
    pub fn position_of(&self, id: Id) -> Option<(Id, usize)> {
        let parent = self[id].parent?;
        Some((parent, self[parent].children.iter().position(|child| *child == id)?))
    }
}
