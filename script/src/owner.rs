//! Tracks which script running code belongs to. Timers, handlers, promise callbacks, time and memory each have an [`Owner`].

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use hudlight_engine::{Entity, Ui};

/// What all the instances of one script share.
#[derive(Default)]
pub(crate) struct ScriptFile {
    /// The module's path, which is empty for the host's own calls into QuickJS.
    pub path: String,
    /// The bytes of the heap that its owners allocated, those that have ended included.
    pub heap_size: Cell<usize>,
    /// The part of `heap_size` that survived the script's last stop, because a module's variables keep what they hold.
    pub retained_heap_size: Cell<usize>,
    pub stops: Cell<u32>,
    /// Whether all of its owners are stopped, and no instance may start.
    pub is_banned: Cell<bool>,
}

impl ScriptFile {
    pub fn active_heap_size(&self) -> usize {
        self.heap_size.get().saturating_sub(self.retained_heap_size.get())
    }
}

/// What kind of code an [`Owner`] stands for, which decides when it ends.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    /// The host's own calls into QuickJS. It never ends.
    #[default]
    Host,
    /// The top level of a script and of what it imports. It outlasts scenes, though its timers do not.
    Module,
    /// A script on an entity. It ends with the entity.
    Instance,
    /// A handler that has outlived its instance. It ends when the handler is removed.
    Handler,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Running,
    Ended,
    /// It passed a limit.
    Stopped,
}

#[derive(Default)]
pub(crate) struct Owner {
    pub role: Role,
    /// The entity that errors are reported for.
    pub entity: Option<Entity>,
    pub file: Rc<ScriptFile>,
    /// The bytes of the heap that were allocated while it ran, and are still in use.
    pub heap_size: Cell<usize>,
    /// The watchdog's round in which this owner was last suspended, and the time that it then had left.
    pub time_left: Cell<Option<(usize, Duration)>>,
    state: Cell<State>,
}

impl Owner {
    pub fn new(role: Role, entity: Option<Entity>, file: &Rc<ScriptFile>) -> Rc<Self> {
        Rc::new(Self {
            role,
            entity,
            file: Rc::clone(file),
            heap_size: Cell::new(0),
            time_left: Cell::new(None),
            state: Cell::default(),
        })
    }

    pub fn end(&self) {
        if self.state.get() == State::Running {
            self.state.set(State::Ended);
        }
    }

    pub fn stop(&self) {
        if self.role != Role::Host {
            self.state.set(State::Stopped);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.state.get() == State::Stopped || self.file.is_banned.get()
    }

    /// Whether it has ended or been stopped.
    pub fn is_over(&self) -> bool {
        self.state.get() != State::Running || self.file.is_banned.get()
    }

    /// Whether its code may still run. This also notices an entity that was destroyed since scripts were last started and ended.
    pub fn is_alive(&self, ui: &Ui) -> bool {
        let has_entity = || self.entity.is_some_and(|entity| ui.name(entity).is_some());
        !self.is_over() && (self.role != Role::Instance || has_entity())
    }
}
