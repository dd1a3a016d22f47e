//! Decides which faults are worth reporting, where they are, and which scripts have had their chances.

use hudlight_engine::{Problem, Severity};
use rquickjs::{Ctx, Exception};
use rustc_hash::FxHashMap;

use crate::Shared;
use crate::host::printable;
use crate::modules::Fault;
use crate::owner::{Owner, Role};

/// A fault in `onUpdate` comes again on every frame, and its message may have a changing number in it.
const MOST_MESSAGES_FROM_ONE_PLACE: usize = 8;
/// Each stop may take a second, and thousands of entities may have the script.
const MOST_STOPS: u32 = 3;

/// A module, and a line and column.
type Place = (Option<String>, Option<[u32; 2]>);

#[derive(Default)]
pub(crate) struct Blame {
    reported: FxHashMap<Place, Vec<String>>,
}

impl Blame {
    /// Reports a fault, in the owner's own script if it has no better place.
    pub fn report(&mut self, shared: &Shared, owner: &Owner, Fault { module, position, message }: Fault) {
        let module = module.or_else(|| Some(owner.file.path.clone()).filter(|path| !path.is_empty()));
        let told = self.reported.entry((module.clone(), position)).or_default();
        // Faults with no module are a scene's, such as each of its missing scripts.
        let most = MOST_MESSAGES_FROM_ONE_PLACE * if module.is_some() { 1 } else { 100 };
        if told.len() >= most || told.contains(&message) {
            return;
        }
        let ui = &mut shared.ui.borrow_mut();
        let problem = ui.problem(Severity::Error, owner.entity, printable(&message));
        let file = module.map(|module| shared.modules.borrow().locate(&module)).or(problem.file.clone());
        ui.report(Problem { file, position, ..problem });
        told.push(message);
    }

    /// Counts and reports the stop of an owner that passed a limit. The fault's message is the cause.
    pub fn report_stop(&mut self, shared: &Shared, owner: &Owner, fault: Fault) {
        if owner.role == Role::Host {
            return self.report(shared, owner, fault);
        }
        owner.file.stops.update(|stops| stops + 1);
        // A module that was stopped partway through its top level is of no use to any instance.
        if owner.file.stops.get() >= MOST_STOPS || owner.role == Role::Module {
            owner.file.is_banned.set(true);
        }
        // The last word on a script must be heard, even from a place that has said too much.
        self.reported.retain(|_, told| told.len() < MOST_MESSAGES_FROM_ONE_PLACE);
        self.report(
            shared,
            owner,
            Fault { message: format!("{}, so this script was stopped", fault.message), ..fault },
        );
    }
}

/// Gives the unknown names that the running API function has met, and its problems from index `first` on, the place in the
/// script that called it. Problems about an element, which layout may have found meanwhile, keep their place in the scene.
#[cold]
pub(crate) fn locate_problems(ctx: &Ctx, shared: &Shared, first: usize) {
    // A function that is throwing has its exception waiting, and that says where it is.
    let error = if ctx.has_exception() { None } else { Exception::from_message(ctx.clone(), "").ok() };
    let stack = error.and_then(|error| error.stack()).unwrap_or_default();
    let modules = shared.modules.borrow();
    let place = modules.trace(&stack).map(|(module, position)| (modules.locate(&module), position));
    let mut ui = shared.ui.borrow_mut();
    ui.locate_unknown_names(|| place.clone());
    let Some((file, position)) = place else { return };
    for problem in ui.pending_problems().iter_mut().skip(first).filter(|problem| problem.element.is_none()) {
        problem.file = Some(file.clone());
        problem.position = Some(position);
    }
}

/// Warns of a likely mistake in the running API function's arguments. The UI says each thing once.
pub(crate) fn warn_of_mistake(shared: &Shared, message: String) {
    let mut ui = shared.ui.borrow_mut();
    let problem = ui.problem(Severity::Warning, None, message);
    ui.report(problem);
}
