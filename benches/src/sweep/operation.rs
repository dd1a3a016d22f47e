//! What the sweep's tables are made of.

use hudlight_engine::Ui;
use hudlight_engine::component::ComponentType;

use super::subject::{Scope, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Interface {
    Rust,
    Script,
}

/// Operations that can take turns on one scene.
pub struct Family {
    pub name: &'static str,
    /// A component that each subject is given first, if it has none.
    pub component: Option<&'static ComponentType>,
    /// A family with a rarity of 2 gets half as many shapes, if there is not time for all.
    pub rarity: usize,
    pub operations: Vec<Operation>,
}

impl Family {
    pub fn new(name: &'static str, operations: impl Into<Vec<Operation>>) -> Self {
        Self { name, component: None, rarity: 1, operations: operations.into() }
    }

    pub fn needing<T: hudlight_engine::Component>(self) -> Self {
        Self { component: Some(T::registered()), ..self }
    }
}

/// Does something to a subject. It is called with `true` and `false` in turn, and `false` should undo what `true` did.
pub type Verb = fn(&mut Ui, &Subject, bool);

/// What the time of one call may grow with.
#[derive(Clone, Copy)]
pub enum Work {
    Nothing,
    Children,
    Subtree,
    /// The elements that have the subject's name.
    Namesakes,
    Scene,
}

pub struct Operation {
    pub name: String,
    pub rust: Option<Verb>,
    /// JavaScript, with `api`, `ui`, the subject `it` and the flag `on` in scope.
    pub script: Option<String>,
    /// The field of the family's component that it sets, by its index.
    pub field: Option<usize>,
    pub work: Work,
    pub scopes: &'static [Scope],
    /// Whether the next operation needs a new scene.
    pub is_lasting: bool,
    /// Whether a second call would have other work to do than the first.
    pub is_once: bool,
}

impl Operation {
    /// An operation that only scripts have, until [`script`](Self::script) says what it is.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            rust: None,
            script: None,
            field: None,
            work: Work::Nothing,
            scopes: &[Scope::Leaf, Scope::Item, Scope::Container, Scope::Every],
            is_lasting: false,
            is_once: false,
        }
    }

    pub fn new(name: impl Into<String>, rust: Verb) -> Self {
        Self { rust: Some(rust), ..Self::named(name) }
    }

    pub fn script(self, script: impl Into<String>) -> Self {
        Self { script: Some(script.into()), ..self }
    }

    pub fn work(self, work: Work) -> Self {
        Self { work, ..self }
    }

    /// It has no target, so it is timed once, and as many times as there are elements.
    pub fn untargeted(self) -> Self {
        Self { scopes: &[Scope::Leaf, Scope::Every], ..self }
    }

    /// It is not done many times in a frame.
    pub fn rare(self) -> Self {
        Self { scopes: &[Scope::Leaf], ..self }
    }

    /// Its work is the whole scene.
    pub fn whole_scene(self) -> Self {
        Self { work: Work::Scene, scopes: &[Scope::Container], ..self }
    }

    pub fn lasting(self) -> Self {
        Self { is_lasting: true, ..self }
    }

    pub fn once(self) -> Self {
        Self { is_once: true, ..self.lasting() }
    }

    pub fn has(&self, interface: Interface) -> bool {
        match interface {
            Interface::Rust => self.rust.is_some(),
            Interface::Script => self.script.is_some(),
        }
    }
}
