//! The frame, the view, the language, problems, and the scene as a whole.

use hudlight_engine::{Args, Scene, Severity, Ui, View};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op};
use crate::sweep::stage::SAMPLE;
use crate::timing::{FRAME_TIME, VIEW};

pub fn families() -> Vec<Family> {
    vec![
        Family::new("frame", constant().into_iter().map(Op::untargeted).collect::<Vec<_>>()),
        Family::new("whole scene", whole_scene().into_iter().map(Op::whole_scene).collect::<Vec<_>>()),
    ]
}

fn constant() -> Vec<Op> {
    vec![
        Op::new("nothing", |_, _, _| {}).script(""),
        Op::new("advance", |ui, _, _| ui.advance(FRAME_TIME)),
        Op::new("settle", |ui, _, _| ui.settle()),
        Op::new("begin_frame", |ui, _, _| ui.begin_frame()),
        Op::new("draw_list", |ui, _, _| keep(ui.draw_list())),
        Op::new("set_waits_for_text", |ui, _, on| ui.set_waits_for_text(on)),
        Op::new("next_frame", |ui, _, _| keep(ui.next_frame())),
        Op::new("needs_each_frame", |ui, _, _| keep(ui.needs_each_frame())),
        Op::new("set_view, to the same", |ui, _, _| ui.set_view(ui.view())),
        Op::new("ui_size, locale", |ui, _, _| keep((ui.ui_size(), ui.locale())))
            .script("api.ui.view; ui.size; ui.locale"),
        Op::new("has_message, translate", |ui, _, _| {
            keep((ui.has_message(SAMPLE), ui.translate(SAMPLE, &Args::new())))
        })
        .script("ui.hasMessage('sample'); ui.translate('sample')"),
        Op::new("stats, memory", |ui, _, _| keep((ui.stats(), ui.memory()))),
        Op::new("problem, report, pending_problems, take_problems", |ui, it, _| {
            ui.report(ui.problem(Severity::Warning, Some(it.entity), "It is a sample"));
            keep(ui.pending_problems());
            keep(ui.take_problems());
        }),
        Op::new("a verb with an unknown name", |ui, it, _| {
            keep((ui.set_text(&format!("{}?", it.name), ""), ui.has_unlocated_names()));
            ui.locate_unknown_names(|| None);
        })
        .script("ui.setText(it.name + '?', '')")
        .once(),
        Op::new("widget_modules, define_widget_modules", |ui, _, _| {
            keep(ui.widget_modules());
            ui.define_widget_modules(|_| {});
        }),
        Op::named("the script's own state")
            .script("api.entity; api.name; api.dt; api.unscaledDt; api.time; api.timeScale = 1"),
        Op::named("emit").script("api.emit('scored', it.index)"),
    ]
}

fn whole_scene() -> Vec<Op> {
    vec![
        Op::new("set_view, narrower", |ui, _, on| ui.set_view(View::new(VIEW[0] - f32::from(on) * 100.0, VIEW[1]))),
        Op::new("set_view, lower", |ui, _, on| ui.set_view(View::new(VIEW[0], VIEW[1] - f32::from(on) * 100.0))),
        Op::new("set_reference_height", |ui, _, on| ui.set_reference_height(VIEW[1] - f32::from(on) * 100.0)),
        Op::new("set_ui_size", |ui, _, on| ui.set_ui_size(if on { 1.25 } else { 1.0 }))
            .script("ui.size = on ? 1.25 : 1"),
        Op::new("set_locale", |ui, _, on| ui.set_locale(if on { "de" } else { "en" }))
            .script("ui.setLocale(on ? 'de' : 'en')"),
        Op::new("set_locale, right to left", |ui, _, on| ui.set_locale(if on { "ar" } else { "en" })),
        Op::new("exact_draw_list", |ui, _, _| keep(ui.exact_draw_list())),
        Op::new("trim_memory", |ui, _, _| ui.trim_memory()),
        Op::new("check", |ui, _, _| keep(ui.check())),
        Op::new("to_scene", |ui, _, _| keep(ui.to_scene())),
        Op::new("new, sibling", |ui, _, _| keep((Ui::new(), ui.sibling()))),
        Op::new("load", |ui, _, _| ui.load(ui.to_scene())).once(),
        Op::new("load_with", |ui, _, _| ui.load_with(ui.to_scene(), &Scene::default().assets())).once(),
    ]
}
