//! Pointers, keys, focus and assistive technology.

use hudlight_engine::accesskit::{Action, ActionRequest, NodeId, TreeId};
use hudlight_engine::{Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId, Ui, Vec2};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Work};

pub fn families() -> Vec<Family> {
    let untargeted = untargeted().into_iter().map(Op::untargeted);
    vec![Family::new("input", untargeted.chain(targeted()).collect::<Vec<_>>())]
}

fn send<const N: usize>(ui: &mut Ui, inputs: [Input; N]) {
    inputs.into_iter().for_each(|input| keep(ui.input(input)));
}

/// Steps one way, and then back.
fn navigate(ui: &mut Ui, on: bool, [there, back]: [Navigation; 2]) {
    ui.input(Input::Navigate(if on { there } else { back }));
}

fn untargeted() -> Vec<Op> {
    vec![
        Op::new("hit_test", |ui, it, _| keep(ui.hit_test(it.point))).script("ui.hitTest(it.x, it.y)"),
        Op::new("hit_entity", |ui, it, _| keep(ui.hit_entity(it.point))),
        Op::new("elements_at", |ui, it, _| keep(ui.elements_at(it.point))),
        Op::new("hovered, cursor", |ui, _, _| keep((ui.hovered(), ui.cursor()))).script("ui.hovered()"),
        Op::new("focused", |ui, _, _| keep(ui.focused())).script("ui.focused()"),
        Op::new("text_input, is_composing", |ui, _, _| keep((ui.text_input(), ui.is_composing())))
            .script("ui.isTyping"),
        Op::new("selected_text, text_state", |ui, _, _| keep((ui.selected_text(), ui.text_state()))),
        Op::new("set_clipboard, take_copied", |ui, _, _| keep((ui.set_clipboard("Copied"), ui.take_copied()))),
        Op::new("dragged", |ui, _, _| keep(ui.dragged())),
        Op::new("set_keyboard_height", |ui, _, on| ui.set_keyboard_height(if on { 400.0 } else { 0.0 })),
        Op::new("input, a key", |ui, _, on| {
            keep(
                KeyEvent::named("w", if on { KeyState::Down } else { KeyState::Up })
                    .map(|key| ui.input(Input::Key(key))),
            );
        }),
        Op::new("input, modifiers", |ui, _, on| {
            send(ui, [Input::Modifiers(if on { Modifiers::SHIFT } else { Modifiers::empty() })]);
        }),
        Op::new("input, a mouse move", |ui, it, on| {
            send(ui, [Input::mouse(Phase::Move, it.point + f32::from(on) * 40.0)]);
        }),
        Op::new("input, a click", |ui, it, _| {
            send(ui, [Phase::Down, Phase::Up].map(|phase| Input::mouse(phase, it.point)))
        }),
        Op::new("input, a right click", |ui, _, _| {
            send(ui, [true, false].map(|is_down| Input::MouseButton { button: 2, is_down }));
        }),
        Op::new("input, the wheel", |ui, it, on| {
            send(
                ui,
                [Input::mouse(Phase::Move, it.point), Input::Wheel(Vec2::new(0.0, if on { 40.0 } else { -40.0 }))],
            );
        }),
        Op::new("input, Tab", |ui, _, on| navigate(ui, on, [Navigation::Next, Navigation::Previous])),
        Op::new("input, an arrow", |ui, _, on| navigate(ui, on, [Navigation::Down, Navigation::Up])),
        Op::new("input, Page Down", |ui, _, on| navigate(ui, on, [Navigation::PageDown, Navigation::PageUp])),
        Op::new("input, End", |ui, _, on| navigate(ui, on, [Navigation::End, Navigation::Start])),
        Op::new("input, Enter and Escape", |ui, _, on| navigate(ui, on, [Navigation::Activate, Navigation::Back])),
        Op::new("input, focus lost", |ui, _, _| send(ui, [Input::FocusLost])),
        Op::new("input, a swipe", |ui, it, on| {
            let end = it.point + Vec2::new(0.0, if on { -60.0 } else { 60.0 });
            send(
                ui,
                [(Phase::Down, it.point), (Phase::Move, end), (Phase::Up, end)]
                    .map(|(phase, at)| Input::touch(1, phase, at)),
            );
        })
        .lasting(),
    ]
}

fn targeted() -> Vec<Op> {
    vec![
        Op::new("hold", |ui, it, on| ui.hold(on.then_some(&it.name))).work(Work::Namesakes),
        Op::new("capture_pointer, pointer_captor, release_pointer", |ui, it, _| {
            ui.input(Input::touch(1, Phase::Down, it.point));
            keep((ui.capture_pointer(it.entity, PointerId::Touch(1)), ui.pointer_captor(PointerId::Touch(1))));
            ui.release_pointer(PointerId::Touch(1));
            ui.input(Input::touch(1, Phase::Cancel, it.point));
        })
        .script("ui.capturePointer(it.target, null); ui.pointerCaptor(null); ui.releasePointer(null)"),
        Op::new("focus, blur", |ui, it, on| if on { keep(ui.focus(it)) } else { ui.blur() })
            .script("on ? ui.focus(it.target) : ui.blur()"),
        Op::new("scroll_to", |ui, it, on| keep(ui.scroll_to(if on { it.neighbour } else { it.entity })))
            .script("ui.scrollTo(it.target)"),
        Op::new("accessibility_update, the first", |ui, _, _| {
            ui.stop_accessibility();
            keep(ui.accessibility_update(""));
        })
        .whole_scene()
        .lasting(),
        Op::new("accessibility_action", |ui, it, on| {
            let (action, target_node) = (if on { Action::Focus } else { Action::Click }, NodeId(Ui::number(it.entity)));
            ui.accessibility_action(&ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None });
        }),
    ]
}
