//! Applies operations from a script.

use std::ops::Range;
use std::time::Duration;

use hudlight_engine::{Bytes, Element, Target, Ui};
use hudlight_script::{Limits, Scripts};
use peer_common::Result;
use serde_json::{Value, json};

use super::operation::Operation;
use super::subject::Subject;
use crate::timing::fail_on_problem;

/// Does the job that the host has shared. `operations` is defined before it.
const RUNNER: &str = "
let subjects;
export default class {
    onUpdate(api) {
        const job = api.host.job;
        try {
            if (job.subjects) {
                subjects = job.subjects.map(([target, entity, name, parent, index, text, x, y]) =>
                    ({ target, entity, name, parent, index, text, x, y }));
            } else if (job.changes) {
                subjects.forEach((it, index) => it.values = job.changes[index]);
            } else {
                const [operation, ui] = [operations[job.name], api.ui];
                for (let index = job.start; index < job.end; index++) operation(api, ui, subjects[index], job.on);
            }
            api.emit('done');
        } catch (error) {
            api.emit('failed', String(error));
        }
    }
}";

pub struct Script(Scripts);

impl Script {
    pub fn start<'a>(
        ui: &mut Ui,
        operations: impl Iterator<Item = &'a Operation>,
        subjects: &[Subject],
    ) -> Result<Self> {
        let function = |it: &Operation| Some(format!("{:?}(api, ui, it, on) {{ {} }},", it.name, it.script.as_ref()?));
        let source = format!("const operations = {{{}}};{RUNNER}", operations.filter_map(function).collect::<String>());
        let mut scripts = Scripts::new(move |_: &str| Ok(Bytes::from(source.clone().into_bytes())));
        // The sweep has its own cap, and would rather time a slow call than have it stopped.
        scripts.set_limits(Limits { time: Duration::from_secs(30), ..Limits::default() });
        let mut runner = Element::group("Runner");
        runner.components.other.insert("Script".into(), [("src", "sweep.js")].into_iter().collect());
        ui.spawn(runner);

        let describe = |it: &Subject| {
            let target = match Target::from(it) {
                Target::Name(name) => json!(name),
                Target::Entity(entity) => json!(Ui::number(entity)),
            };
            let (entity, parent) = (Ui::number(it.entity), it.parent.map(Ui::number));
            json!([target, entity, it.name, parent, it.index, it.text, it.point.x, it.point.y])
        };
        let mut script = Self(scripts);
        script.run(ui, json!({"subjects": subjects.iter().map(describe).collect::<Value>()}))?;
        Ok(script)
    }

    /// Gives each subject the `values` of its field.
    pub fn send_changes(&mut self, ui: &mut Ui, subjects: &[Subject]) -> Result<()> {
        self.run(ui, json!({"changes": subjects.iter().map(|it| json!(it.change.values)).collect::<Value>()}))
    }

    pub fn apply(&mut self, ui: &mut Ui, operation: &Operation, subjects: Range<usize>, on: bool) -> Result<()> {
        self.run(ui, json!({"name": operation.name, "start": subjects.start, "end": subjects.end, "on": on}))
    }

    fn run(&mut self, ui: &mut Ui, job: Value) -> Result<()> {
        self.0.share("job", job);
        self.0.update(ui, Duration::ZERO);
        match self.0.take_events().pop() {
            Some(event) if event.name == "done" => Ok(()),
            Some(event) => Err(event.data.to_string().into()),
            None => fail_on_problem(ui).and(Err("the script did not run".into())),
        }
    }
}
