//! The elements that an operation is applied to, with all that it needs to know of them found beforehand.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use hudlight_engine::{Entity, ListenerId, SmolStr, Target, Ui, Vec2};
use peer_common::Result;

use super::fields::FieldChange;
use super::operation::Work;
use crate::rows::{WINDOW_CORNER, WINDOW_SIZE};

/// The name of the element that holds the rest, in every shape.
pub const CONTAINER: &str = "List";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Scope {
    /// The first element that has no children. It is in sight.
    Leaf,
    /// The container's first child, unless that is the leaf.
    Item,
    /// The element that holds all the others.
    Container,
    /// Each element under the container in turn, within one frame.
    Every,
}

pub struct Subject {
    pub entity: Entity,
    pub name: SmolStr,
    pub parent: Option<Entity>,
    /// The sibling after it, or else its first, which may be itself.
    pub neighbour: Entity,
    /// Where it is among its siblings.
    pub index: usize,
    pub text: SmolStr,
    /// A point in the window, which is another for each subject.
    pub point: Vec2,
    pub change: FieldChange,
    /// Kept by an operation that adds a listener, until it removes it.
    pub listener: Cell<Option<ListenerId>>,
    children: usize,
    subtree: usize,
    namesakes: usize,
}

/// A game names an element if it can, so looking the name up is timed too.
impl<'a> From<&'a Subject> for Target<'a> {
    fn from(subject: &'a Subject) -> Self {
        if subject.namesakes == 1 { Target::Name(&subject.name) } else { Target::Entity(subject.entity) }
    }
}

impl Subject {
    /// How many elements one call has to deal with, in a scene of `size`.
    pub fn work(&self, work: Work, size: usize) -> usize {
        match work {
            Work::Nothing => 1,
            Work::Children => self.children.max(1),
            Work::Subtree => self.subtree,
            Work::Namesakes => self.namesakes,
            Work::Scene => size,
        }
    }
}

/// The subjects in `scope`. With `on_screens`, they are the screens that those are on, each once.
pub fn choose(ui: &Ui, scope: Scope, on_screens: bool) -> Result<Vec<Subject>> {
    let mut all = Vec::new();
    describe(ui, None, &mut all);
    let mut namesakes = HashMap::<SmolStr, usize>::new();
    for subject in &all {
        *namesakes.entry(subject.name.clone()).or_default() += 1;
    }

    let container = all.iter().position(|it| it.name == CONTAINER).ok_or("the shape has no container")?;
    let leaf = container + all[container..].iter().take_while(|it| it.children > 0).count();
    let chosen = match scope {
        Scope::Leaf => leaf..leaf + 1,
        Scope::Item => container + 1..leaf.min(container + 2),
        Scope::Container => container..container + 1,
        Scope::Every => container + 1..container + all[container].subtree,
    };
    let screen_of = |it: &Subject| {
        std::iter::successors(Some(it.entity), |entity| ui.parent(*entity)).find(|entity| ui.screen(*entity).is_some())
    };
    let entities: HashSet<_> =
        all[chosen].iter().filter_map(|it| if on_screens { screen_of(it) } else { Some(it.entity) }).collect();
    // Most shapes have one screen, and it is enough to time that in one scope.
    if on_screens && scope != Scope::Leaf && entities == HashSet::from_iter(screen_of(&all[leaf])) {
        return Ok(Vec::new());
    }
    all.retain(|subject| entities.contains(&subject.entity));
    for subject in &mut all {
        subject.namesakes = namesakes[&subject.name];
    }
    Ok(all)
}

/// Adds all that is under `parent` to `all`, in scene order, and returns how many children it has.
fn describe(ui: &Ui, parent: Option<Entity>, all: &mut Vec<Subject>) -> usize {
    let siblings: Vec<_> = parent.map_or_else(|| ui.roots().collect(), |parent| ui.children(parent).collect());
    for (index, entity) in siblings.iter().copied().enumerate() {
        let place = all.len();
        // Irrational steps spread the points evenly.
        let within = (Vec2::new(0.754_877_7, 0.569_840_3) * (place + 1) as f32).fract();
        all.push(Subject {
            entity,
            name: ui.name(entity).unwrap_or_default().into(),
            parent,
            neighbour: siblings[(index + 1) % siblings.len()],
            index,
            text: ui.node(entity).map(|node| node.text.clone()).unwrap_or_default(),
            point: Vec2::from(WINDOW_CORNER) + within * Vec2::from(WINDOW_SIZE),
            change: FieldChange::default(),
            listener: Cell::default(),
            children: 0,
            subtree: 1,
            namesakes: 1,
        });
        all[place].children = describe(ui, Some(entity), all);
        all[place].subtree = all.len() - place;
    }
    siblings.len()
}
