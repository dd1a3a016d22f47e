//! Decides which script errors to report and where, and when a script that keeps passing its limits is banned.

use hudlight_engine::{Problem, Severity};
use rquickjs::{Ctx, Exception};
use rustc_hash::FxHashMap;

use crate::Shared;
use crate::host::printable;
use crate::modules::ScriptError;
use crate::owner::{Owner, Role};

/// The most distinct messages reported for one place. An error in `onUpdate` repeats every frame, often with a changing number.
const MAX_MESSAGES_FROM_ONE_PLACE: usize = 8;
/// A script is banned after this many stops. Each may take a second, and thousands of entities may have the script.
const MAX_STOPS: u32 = 3;

/// A module, and a line and column.
type Place = (Option<String>, Option<[u32; 2]>);

#[derive(Default)]
pub(crate) struct ErrorPolicy {
    reported: FxHashMap<Place, Vec<String>>,
}

impl ErrorPolicy {
    /// Reports an error once. One with no module is located in the owner's script.
    pub fn report(&mut self, shared: &Shared, owner: &Owner, ScriptError { module, position, message }: ScriptError) {
        let module = module.or_else(|| Some(owner.file.path.clone()).filter(|path| !path.is_empty()));
        let messages = self.reported.entry((module.clone(), position)).or_default();
        // Errors with no module belong to a scene, such as each of its missing scripts.
        let limit = MAX_MESSAGES_FROM_ONE_PLACE * if module.is_some() { 1 } else { 100 };
        if messages.len() >= limit || messages.contains(&message) {
            return;
        }
        let ui = &mut shared.ui.borrow_mut();
        let problem = ui.problem(Severity::Error, owner.entity, printable(&message));
        let file = module.map(|module| shared.modules.borrow().locate(&module)).or(problem.file.clone());
        ui.report(Problem { file, position, ..problem });
        messages.push(message);
    }

    /// Counts and reports the stop of an owner that passed a limit. The error's message is the cause.
    pub fn report_stop(&mut self, shared: &Shared, owner: &Owner, error: ScriptError) {
        if owner.role == Role::Host {
            return self.report(shared, owner, error);
        }
        owner.file.stops.update(|stops| stops + 1);
        // A module that was stopped partway through its top level is of no use to any instance.
        if owner.file.stops.get() >= MAX_STOPS || owner.role == Role::Module {
            owner.file.is_banned.set(true);
        }
        // A stop is always reported, even from a place that has reached its limit of messages.
        self.reported.retain(|_, messages| messages.len() < MAX_MESSAGES_FROM_ONE_PLACE);
        self.report(
            shared,
            owner,
            ScriptError { message: format!("{}, so this script was stopped", error.message), ..error },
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

/// Warns of a likely mistake in the running API function's arguments. The UI drops repeated warnings.
pub(crate) fn warn_of_misuse(shared: &Shared, message: String) {
    let mut ui = shared.ui.borrow_mut();
    let problem = ui.problem(Severity::Warning, None, message);
    ui.report(problem);
}
