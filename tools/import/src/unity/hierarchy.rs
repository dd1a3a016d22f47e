//! A file's objects as a tree.

use rustc_hash::FxHashMap;

use super::prefab::{Object, Objects};
use super::{Kind, Pose, Value, class};
use crate::report::Notes;

/// Lower than the engine's depth limit, to leave room for parts and popups.
const MAX_DEPTH: usize = 100;

/// A GameObject.
pub struct Node<'a> {
    pub name: &'a str,
    pub is_active: bool,
    /// Whether it has a `RectTransform`.
    pub has_rect: bool,
    pub pose: Pose,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub components: Vec<(Kind, &'a Object)>,
}

impl<'a> Node<'a> {
    /// The fields of the object's first enabled component of `kind`.
    pub fn get(&self, kind: Kind) -> Option<&'a Value> {
        self.all(kind).find(|fields| fields["m_Enabled"].flag_or(true))
    }

    /// The fields of each of the object's components of `kind`, enabled or not.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &'a Value> {
        self.components.iter().filter(move |(other, _)| *other == kind).map(|(_, object)| &object.fields)
    }

    /// The first of `kinds` that the object has, enabled or not, with its fields.
    pub fn any_of(&self, kinds: &[Kind]) -> Option<(Kind, &'a Value)> {
        kinds.iter().find_map(|kind| Some((*kind, self.all(*kind).next()?)))
    }

    pub fn is_canvas(&self) -> bool {
        self.has_rect && self.all(Kind::Canvas).next().is_some()
    }
}

/// A file's objects, in depth-first order, so that parents come before their children.
#[derive(Default)]
pub struct Hierarchy<'a> {
    pub nodes: Vec<Node<'a>>,
    pub roots: Vec<usize>,
    /// The node of each object and component.
    owners: FxHashMap<i64, usize>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(objects: &'a Objects, notes: &mut Notes) -> Self {
        let mut parts = FxHashMap::<_, Vec<_>>::default();
        for (id, object) in &objects.by_id {
            parts.entry(object.fields["m_GameObject"].id()).or_default().push((*id, object));
        }
        let roots = objects.by_id.iter().filter(|(_, it)| it.is_transform() && it.fields["m_Father"].id().is_none());
        let mut roots: Vec<_> = roots.collect();
        roots.sort_by_key(|(_, root)| root.fields["m_RootOrder"].integer());

        let mut hierarchy = Self::default();
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|(id, _)| (*id, None, 0)).collect();
        while let Some((id, parent, depth)) = waiting.pop() {
            // Taking its parts also stops an object from being its own descendant.
            let Some((transform, owner)) =
                objects.by_id.get(&id).and_then(|it| Some((it, it.fields["m_GameObject"].id()?)))
            else {
                continue;
            };
            let Some((object, own)) = objects.by_id.get(&owner).zip(parts.remove(&Some(owner))) else { continue };
            let (index, name) = (hierarchy.nodes.len(), object.fields["m_Name"].text());
            if depth > MAX_DEPTH {
                notes.add(Some(name), format!("it is over {MAX_DEPTH} objects deep, and is skipped"));
                continue;
            }
            hierarchy.owners.extend(own.iter().map(|(id, _)| *id).chain([owner]).map(|id| (id, index)));
            parent.map_or(&mut hierarchy.roots, |parent: usize| &mut hierarchy.nodes[parent].children).push(index);
            hierarchy.nodes.push(Node {
                name,
                is_active: object.fields["m_IsActive"].flag_or(true),
                has_rect: transform.class == class::RECT_TRANSFORM,
                pose: Pose::of(&transform.fields),
                parent,
                children: Vec::new(),
                components: own
                    .into_iter()
                    .filter(|(_, it)| !it.is_transform())
                    .map(|(_, it)| (Kind::of(it), it))
                    .collect(),
            });
            let children = transform.fields["m_Children"].items().iter().rev().filter_map(Value::id);
            waiting.extend(children.map(|child| (child, Some(index), depth + 1)));
        }
        hierarchy
    }

    /// The node that `field` refers to, directly or through one of its components.
    pub fn target(&self, field: &Value) -> Option<usize> {
        self.owners.get(&field.reference().filter(|it| it.guid.is_none())?.id).copied()
    }

    /// The node that `field` refers to, if it is a descendant of `outer`.
    pub fn target_under(&self, outer: usize, field: &Value) -> Option<usize> {
        self.target(field).filter(|inner| self.ancestors(*inner).skip(1).any(|above| above == outer))
    }

    /// The node that a clip's `path` of names leads to from `from`.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        let child = |at: usize, name| self.nodes[at].children.iter().copied().find(|it| self.nodes[*it].name == name);
        path.split('/').filter(|name| !name.is_empty()).try_fold(from, child)
    }

    /// `index` and then its ancestors, nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| self.nodes[*index].parent)
    }

    /// The indices of `index` and its descendants, which follow it in order.
    pub fn subtree(&self, index: usize) -> std::ops::RangeInclusive<usize> {
        index
            ..=std::iter::successors(Some(index), |index| self.nodes[*index].children.last().copied())
                .last()
                .unwrap_or(index)
    }
}
