//! A scene at rest, with its subjects, on which operations are timed.

use std::ops::Range;

use hudlight_engine::component::ComponentType;
use hudlight_engine::{Anchor, Component, Element, Prop, UIClip, UIList, UINode, UIScreen, Ui};
use peer_common::Result;
use serde_json::json;

use super::operation::{Interface, Operation, Work};
use super::script::Script;
use super::subject::{self, Scope, Subject};
use super::{Visit, fields};
use crate::rows::{self, RowKind};
use crate::timing::{come_to_rest, fail_on_problem, frame, new_ui};

/// The name of an image, a clip, a template, a message, a shader and an element, so that any field can refer to it.
pub const SAMPLE: &str = "sample";
/// The screen that everything is on.
pub const SCREEN: &str = "Screen";
pub const IMAGE: &[u8] = include_bytes!("../../../tests/conformance/assets/images/coin.png");
pub const SHADER: &str = include_str!("../../../examples/glass/shine.wgsl");

pub struct Stage<'a> {
    visit: Visit<'a>,
    size: usize,
    ui: Ui,
    subjects: Vec<Subject>,
    script: Option<Script>,
}

impl<'a> Stage<'a> {
    pub fn new(visit: Visit<'a>, scope: Scope, size: usize) -> Result<Self> {
        let mut ui = new_ui();
        add_samples(&mut ui)?;
        let sample = Element::new(SAMPLE, UINode::button("Menu").at(Anchor::TopRight, 20.0, 20.0));
        ui.spawn(Element::screen(SCREEN, UIScreen::new()).child((visit.shape.build)(size)).child(sample));
        (visit.shape.start)(&mut ui);
        fail_on_problem(&mut ui)?;

        // An element is not made a screen. What needs one gets the screen that the element is on.
        let on_screens = visit.family.component == Some(UIScreen::registered());
        let subjects = subject::choose(&ui, scope, on_screens)?;
        if let Some(kind) = visit.family.component {
            subjects.iter().try_for_each(|subject| give(&mut ui, subject, kind))?;
        }
        let is_scripted = visit.interface == Interface::Script && !subjects.is_empty();
        let script = is_scripted.then(|| Script::start(&mut ui, visit.operations(), &subjects)).transpose()?;
        if !subjects.is_empty() {
            come_to_rest(&mut ui);
            (visit.shape.end_frame)(&mut ui);
        }
        Ok(Self { visit, size, ui, subjects, script })
    }

    pub fn subject_count(&self) -> usize {
        self.subjects.len()
    }

    /// How many elements an operation has to deal with, over all the subjects.
    pub fn work(&self, work: Work) -> usize {
        self.subjects.iter().map(|subject| subject.work(work, self.size)).sum()
    }

    /// How much of the scene the first `count` subjects are, as a share of them all. One near the top counts for more.
    pub fn share_of_first(&self, count: usize) -> f64 {
        let first: usize = self.subjects[..count].iter().map(|subject| subject.work(Work::Subtree, self.size)).sum();
        first as f64 / self.work(Work::Subtree) as f64
    }

    /// Does the part of `operation` that is not to be timed.
    pub fn prepare(&mut self, operation: &Operation) -> Result<()> {
        if let Some((kind, field)) = self.visit.family.component.zip(operation.field) {
            fields::plan_changes(&self.ui, kind, field, &mut self.subjects)?;
            if let Some(script) = &mut self.script {
                script.send_changes(&mut self.ui, &self.subjects)?;
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, operation: &Operation, subjects: Range<usize>, on: bool) -> Result<()> {
        if let Some(script) = &mut self.script {
            return script.apply(&mut self.ui, operation, subjects, on);
        }
        let verb = operation.rust.ok_or("only scripts have it")?;
        self.subjects[subjects].iter().for_each(|subject| verb(&mut self.ui, subject, on));
        Ok(())
    }

    pub fn frame(&mut self) {
        frame(&mut self.ui);
        (self.visit.shape.end_frame)(&mut self.ui);
        // Many operations are pointless on some element, and the engine says so. A game takes its problems in each frame.
        self.ui.take_problems();
    }
}

pub fn clip() -> UIClip {
    UIClip::new(SAMPLE, 1.0).looping().track("", Prop::OPACITY, [(0.0, 1.0), (0.5, 0.3), (1.0, 1.0)])
}

pub fn template() -> Element {
    Element { name: SAMPLE.into(), ..rows::row(RowKind::SetHeight, 0) }
}

fn add_samples(ui: &mut Ui) -> Result<()> {
    ui.add_image(SAMPLE, IMAGE.to_vec());
    ui.add_clip(clip());
    ui.add_template(template());
    ui.add_shader(SAMPLE, SHADER);
    ui.add_translation("en", "sample = Ready")?;
    ui.add_translation("de", "sample = Bereit")?;
    Ok(())
}

/// Gives `subject` a component of this kind, unless it has one.
fn give(ui: &mut Ui, subject: &Subject, kind: &ComponentType) -> Result<()> {
    let Some(field) = kind.fields.first() else { return Ok(()) };
    if ui.field(subject.entity, kind.name, field.key)?.is_none() {
        // A list has no rows by default.
        let fields = if kind == UIList::registered() { json!({"template": SAMPLE, "count": 100}) } else { json!({}) };
        ui.set_component(subject.entity, kind.name, Some(&fields))?;
    }
    Ok(())
}
