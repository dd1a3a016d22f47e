//! Listeners, handlers and the queue of events. Each is added in one frame and removed in the next.

use hudlight_engine::UiEventKind::{Clicked, PointerDown};
use hudlight_engine::{ListenerId, Ui};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op};
use crate::sweep::subject::Subject;

pub fn families() -> Vec<Family> {
    vec![Family::new("callbacks", operations())]
}

fn listen(ui: &mut Ui, it: &Subject, on: bool, add: fn(&mut Ui, &Subject) -> ListenerId) {
    if on {
        it.listener.set(Some(add(ui, it)));
    } else if let Some(listener) = it.listener.take() {
        ui.remove_listener(listener);
    }
}

fn handle(ui: &mut Ui, it: &Subject, on: bool, add: fn(&mut Ui, &str)) {
    if on { add(ui, &it.name) } else { ui.remove_handlers(&it.name) }
}

fn script_listener(add: &str) -> String {
    format!("on ? it.remove = {add} : it.remove()")
}

fn script_handler(add: &str) -> String {
    format!("on ? {add}(it.name, () => {{}}) : ui.removeHandlers(it.name)")
}

fn operations() -> Vec<Op> {
    vec![
        Op::new("add_listener", |ui, it, on| listen(ui, it, on, |ui, it| ui.add_listener(it, PointerDown, |_, _| {})))
            .script(script_listener("ui.addListener(it.target, 'pointerDown', () => {})")),
        Op::new("add_capture_listener", |ui, it, on| {
            listen(ui, it, on, |ui, it| ui.add_capture_listener(it, PointerDown, |_, _| {}));
        })
        .script(script_listener("ui.addListener(it.target, 'pointerDown', () => {}, {capture: true})")),
        Op::new("add_global_listener", |ui, it, on| {
            listen(ui, it, on, |ui, _| ui.add_global_listener(PointerDown, |_, _| {}));
        })
        .script(script_listener("ui.addGlobalListener('pointerDown', () => {})"))
        .untargeted(),
        Op::named("screen.on").script(script_listener("api.screen.on('resize', () => {})")).untargeted(),
        Op::named("setTimeout")
            .script("on ? it.timer = setTimeout(() => {}, 1000) : clearTimeout(it.timer)")
            .untargeted(),
        Op::new("on_entity", |ui, it, on| listen(ui, it, on, |ui, it| ui.on_entity(it.entity, Clicked, |_, _| {}))),
        Op::new(
            "on, off",
            |ui, it, on| if on { ui.on(it.name.clone(), Clicked, |_, _| {}) } else { ui.off(&it.name, Clicked) },
        )
        .script("on ? ui.on(it.name, 'clicked', () => {}) : ui.removeHandlers(it.name)"),
        Op::new("on_pointer, off_pointer", |ui, it, on| {
            if on { ui.on_pointer(it.name.clone(), |_, _| {}) } else { ui.off_pointer(&it.name) }
        })
        .script(script_handler("ui.onPointer")),
        Op::new("on_click", |ui, it, on| handle(ui, it, on, |ui, name| ui.on_click(name, |_, _| {})))
            .script(script_handler("ui.onClick")),
        Op::new("on_press", |ui, it, on| handle(ui, it, on, |ui, name| ui.on_press(name, |_, _| {})))
            .script(script_handler("ui.onPress")),
        Op::new("on_change", |ui, it, on| handle(ui, it, on, |ui, name| ui.on_change(name, |_, _| {})))
            .script(script_handler("ui.onChange")),
        Op::new("on_row", |ui, it, on| handle(ui, it, on, |ui, name| ui.on_row(name, |_, _| {})))
            .script(script_handler("ui.onRow")),
        Op::new("on_click, fire", |ui, it, on| {
            handle(ui, it, on, |ui, name| keep((ui.on_click(name, |_, _| {}), ui.fire(name))));
        })
        .script("on ? (ui.onClick(it.name, () => {}), ui.fire(it.name)) : ui.removeHandlers(it.name)"),
        Op::new("on_back", |ui, _, _| ui.on_back(|_, _| {})).script("ui.onBack(() => {})").untargeted(),
        Op::new("has_layout_handlers", |ui, _, _| keep(ui.has_layout_handlers())).untargeted(),
        Op::new("take_events", |ui, _, _| keep(ui.take_events())).untargeted(),
        Op::new("next_event", |ui, _, _| keep(ui.next_event())).untargeted(),
    ]
}
