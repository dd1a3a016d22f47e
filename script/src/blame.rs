//! Decides which faults are worth reporting, and which scripts have had their chances.

use hudlight_engine::{Entity, Problem, Severity};
use rustc_hash::FxHashMap;

use crate::Shared;
use crate::host::printable;
use crate::modules::Fault;

/// A fault in `onUpdate` comes again on every frame, and its message may have a changing number in it.
const MOST_MESSAGES_FROM_ONE_PLACE: usize = 8;
/// Each stop may take a second, and thousands of entities may have the script.
const MOST_STOPS: u32 = 3;

/// A module, and a line and column.
type Place = (Option<String>, Option<[u32; 2]>);

#[derive(Default)]
pub(crate) struct Blame {
    reported: FxHashMap<Place, Vec<String>>,
    stops: FxHashMap<String, u32>,
}

impl Blame {
    pub fn report(&mut self, shared: &Shared, entity: Option<Entity>, Fault { module, position, message }: Fault) {
        let told = self.reported.entry((module.clone(), position)).or_default();
        // Faults with no module are a scene's, such as each of its missing scripts.
        let most = MOST_MESSAGES_FROM_ONE_PLACE * if module.is_some() { 1 } else { 100 };
        if told.len() >= most || told.contains(&message) {
            return;
        }
        let ui = &mut shared.ui.borrow_mut();
        let problem = ui.problem(Severity::Error, entity, printable(&message));
        let file = module.map(|module| shared.modules.borrow().locate(&module)).or(problem.file.clone());
        ui.report(Problem { file, position, ..problem });
        told.push(message);
    }

    pub fn count_stop(&mut self, module: &str) {
        *self.stops.entry(module.into()).or_default() += 1;
        // The last word on a script must be heard, even from a place that has said too much.
        self.reported.retain(|_, told| told.len() < MOST_MESSAGES_FROM_ONE_PLACE);
    }

    pub fn is_banned(&self, module: &str) -> bool {
        self.stops.get(module).is_some_and(|stops| *stops >= MOST_STOPS)
    }
}
