//! Reports the paths in scripts that lead to no file.

use std::collections::BTreeMap;

use hudlight_engine::{Problem, Severity};

use super::flow::{Sink, SinkKind};
use super::listing::FileKind;
use super::pattern::is_exact;
use super::search::{Outcome, Search, file_kind};

impl Search<'_> {
    pub fn report_sinks(&mut self) {
        let mut problems = Vec::new();
        for (number, sink) in self.graph.live_sinks() {
            // A path counts as found if it is from any of the scenes that its script runs in.
            let mut paths = BTreeMap::<&str, &Outcome>::new();
            let tried = self.outcomes.range((number, "".into(), String::new())..);
            for ((_, path, _), outcome) in tried.take_while(|((own, ..), _)| *own == number) {
                let best = paths.entry(path).or_insert(outcome);
                if matches!((outcome, *best), (Outcome::Unbounded, _) | (Outcome::Found, Outcome::Missing(_))) {
                    *best = outcome;
                }
            }
            for (severity, message) in self.problems_of(&sink, &paths) {
                let problem = self.problem(&sink, severity, message);
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            }
        }
        for problem in problems {
            (self.report)(problem);
        }
    }

    fn problems_of(&self, sink: &Sink, paths: &BTreeMap<&str, &Outcome>) -> Vec<(Severity, String)> {
        let is_any = |wanted: fn(&Outcome) -> bool| paths.values().any(|outcome| wanted(outcome));
        let is_unbounded = self.graph.is_lost(sink) || is_any(|outcome| matches!(outcome, Outcome::Unbounded));
        let finds_nothing = !is_unbounded && !is_any(|outcome| matches!(outcome, Outcome::Found));
        let are_all_exact = paths.keys().all(|path| is_exact(path));
        let mut problems = Vec::from_iter(is_unbounded.then(|| self.unbounded(sink)));
        for (path, outcome) in paths {
            let Outcome::Missing(reason) = outcome else { continue };
            // The analysis finds more strings than a game makes: the parts of a path that is built in steps, each
            // pairing of parts that vary, and text that shares a function with paths. So not every one is an error.
            let is_path = FileKind::of(path) == file_kind(sink)
                || (path.contains('/') && !path.contains(' ') && sink.kind != SinkKind::Scene);
            let is_sure = is_path || sink.kind != SinkKind::Script;
            if (finds_nothing && is_sure) || (is_path && self.graph.is_whole_literal(path)) {
                problems.push((Severity::Error, reason.clone()));
            } else if finds_nothing || (is_path && are_all_exact) {
                problems.push((Severity::Warning, reason.clone()));
            }
        }
        problems
    }

    fn unbounded(&self, sink: &Sink) -> (Severity, String) {
        let what = match sink.kind {
            SinkKind::Import(_) => "the path of this import",
            SinkKind::Script => "the src of a Script that is made here",
            SinkKind::Scene => "the path that loadScene is given",
            SinkKind::Eval => "what this code from text loads",
        };
        let kind = file_kind(sink);
        let files = kind.map_or("scenes and scripts", FileKind::plural);
        let start = format!("{what} is not known until the game runs");
        if kind.map_or(!self.included_kinds.is_empty(), |kind| self.included_kinds.contains(&kind)) {
            return (
                Severity::Warning,
                format!("{start}, so it will find only the {files} that are packed; \"alwaysInclude\" lists some"),
            );
        }
        let example = if kind == Some(FileKind::Script) { "enemies/*.ts" } else { "levels/*.json" };
        let advice = format!(
            "start it with a fixed folder, or list the {files} that it can be in the scene, as \"alwaysInclude\": [{example:?}]"
        );
        (Severity::Error, format!("{start}; {advice}"))
    }

    fn problem(&self, sink: &Sink, severity: Severity, message: String) -> Problem {
        let path = sink.site.module.map(|module| &self.lowered[module].path);
        let position = path.map(|path| {
            let compiled = &self.modules.compiled[path];
            let place = Problem::position_in(&compiled.code, sink.site.offset as usize);
            compiled.positions.iter().rfind(|(output, _)| *output <= place).map_or(place, |(_, source)| *source)
        });
        Problem { severity, file: path.map(|path| self.modules.locate(path)), position, element: None, message }
    }
}
