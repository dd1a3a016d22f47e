//! The runtime's session through a phone's interruptions.

use std::time::{Duration, Instant};

use hudlight_winit::{Metrics, Os};
use winit::event::{TouchPhase, WindowEvent};

use super::phone::{Phone, SCRIPT, SIDEWAYS, UPRIGHT};
use crate::support::*;

#[test]
fn android_keeps_the_game_through_home_rotation_and_return() {
    let mut phone = Phone::launch(Os::Android, SCRIPT);
    assert_eq!(rect(phone.ui(), "Add"), [0.0, 30.0, 60.0, 40.0]);
    phone.tap("Add");
    let upright = phone.picture();

    // Home, with a finger still on the button.
    phone.touch("Add", &[TouchPhase::Started]);
    phone.send([WindowEvent::Focused(false)]);
    phone.suspend();
    phone.send([WindowEvent::RedrawRequested]);
    assert_eq!(phone.turn(), None);

    // It was turned meanwhile, and winit drops a `Resized` that comes while paused.
    phone.resume(SIDEWAYS);
    phone.send([WindowEvent::Focused(true)]);
    assert_eq!((phone.ui().view().size, rect(phone.ui(), "Add")), (Vec2::new(300.0, 150.0), [30.0, 0.0, 60.0, 40.0]));
    phone.touch("Add", &[TouchPhase::Ended]);

    // Turned back: the size comes first, and the insets a moment later with no event.
    phone.screen.metrics = Some(Metrics { safe_area: SIDEWAYS.safe_area, ..UPRIGHT });
    phone.send([WindowEvent::Resized(UPRIGHT.size)]);
    phone.screen.metrics = Some(UPRIGHT);
    phone.sleep();
    assert!(phone.picture() == upright);
    phone.tap("Add");
    assert_eq!((phone.count(), phone.screen.devices_made), ("2".into(), 1));
}

#[test]
fn ios_keeps_the_game_through_the_background_and_a_memory_warning() {
    let mut phone = Phone::launch(Os::Ios, SCRIPT);
    phone.tap("Add");
    let before = phone.picture();

    // Control Centre: the touch is cancelled, and the app resigns and becomes active.
    phone.touch("Add", &[TouchPhase::Started, TouchPhase::Cancelled]);
    phone.suspend();
    phone.resume(UPRIGHT);
    phone.resume(UPRIGHT);

    // In the background, iOS lays the view out both ways for its snapshots.
    phone.suspend();
    let sizes = [SIDEWAYS.size, UPRIGHT.size].map(WindowEvent::Resized);
    phone.send([WindowEvent::Occluded(true)].into_iter().chain(sizes).chain([WindowEvent::RedrawRequested]));
    phone.session.memory_warning(&mut phone.screen);
    assert!(phone.screen.device.is_none());
    phone.send([WindowEvent::Occluded(false)]);
    phone.resume(UPRIGHT);
    assert!(phone.picture() == before);
    phone.tap("Add");
    assert_eq!((phone.count(), phone.screen.devices_made), ("2".into(), 2));
}

#[test]
fn a_lost_device_and_a_new_density_keep_the_game() {
    let mut phone = Phone::launch(Os::Android, SCRIPT);
    phone.tap("Add");
    let (before, frames) = (phone.picture(), phone.screen.frames.len());
    phone.screen.is_lost = true;
    phone.send([WindowEvent::RedrawRequested]);
    assert!(phone.picture() == before);
    assert_eq!((phone.screen.frames.len(), phone.screen.devices_made), (frames + 1, 2));

    phone.screen.metrics = Some(Metrics { scale_factor: 3.0, ..UPRIGHT });
    phone.sleep();
    assert_eq!((phone.ui().view().size, phone.ui().view().safe_area.top), (Vec2::new(100.0, 200.0), 20.0));
    phone.tap("Add");
    assert_eq!(phone.count(), "2");
}

#[test]
fn an_update_with_a_bad_value_is_refused_whole() {
    let mut phone = Phone::launch(Os::Android, SCRIPT);
    let view = phone.ui().view();
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let safe_area = Insets { right: bad, ..SIDEWAYS.safe_area };
        for metrics in [
            Metrics { safe_area, ..SIDEWAYS },
            Metrics { keyboard: bad, ..SIDEWAYS },
            Metrics { scale_factor: bad.into(), ..SIDEWAYS },
        ] {
            phone.resume(metrics);
            assert_eq!(phone.ui().view(), view);
        }
    }
}

#[test]
fn nothing_is_drawn_while_idle_and_no_time_passes_while_away() {
    let mut phone = Phone::launch(Os::Android, SCRIPT);
    let frames = phone.screen.frames.len();
    phone.sleep();
    assert_eq!(phone.screen.frames.len(), frames);

    let clock = r#"export default class { time = 0; onUpdate(api: ScriptApi, step: number) { api.ui.setText("Add", String(this.time += step)); } }"#;
    let mut phone = Phone::launch(Os::Android, clock);
    // The screen goes off, and the surface stays.
    phone.send([WindowEvent::Focused(false)]);
    let (frames, time) = (phone.screen.frames.len(), phone.count());
    std::thread::sleep(Duration::from_millis(40));
    assert_eq!((phone.turn(), phone.screen.frames.len(), phone.count()), (None, frames, time.clone()));
    phone.send([WindowEvent::Focused(true)]);
    phone.sleep();
    assert!(phone.screen.frames.len() > frames && phone.count() != time);
}

#[test]
fn the_keyboard_lifts_the_field_and_back_leaves_only_when_nothing_takes_it() {
    let mut phone = Phone::launch(Os::Android, SCRIPT);
    phone.tap("Name");
    phone.screen.metrics = Some(Metrics { keyboard: 200.0, ..UPRIGHT });
    phone.sleep();
    assert_eq!(rect(phone.ui(), "Name")[1], 300.0 - 100.0 - 8.0 - 30.0);

    for times_left in [0, 1] {
        for state in [KeyState::Down, KeyState::Up] {
            phone.session.input(&mut phone.screen, key("BrowserBack", state));
        }
        assert_eq!((phone.ui().text_input(), phone.screen.times_left), (None, times_left));
    }
}

#[test]
fn an_animation_gets_a_frame_in_every_turn_of_the_loop_and_never_sleeps() {
    let tween = r#"export default class { onStart(api: ScriptApi) { api.ui.tween("Add", { x: 60 }, 600); } }"#;
    for os in [Os::Android, Os::Ios] {
        let mut phone = Phone::launch(os, tween);
        assert_eq!(phone.session.problems, []);
        let frames = phone.screen.frames.len();
        for _ in 0..10 {
            assert!(phone.end_turn().is_some_and(|due| due <= Instant::now()), "{os:?} sleeps between frames");
        }
        assert_eq!(phone.screen.frames.len(), frames + 10, "{os:?}");
    }
}

#[test]
fn ios_draws_again_after_a_lost_device_though_it_ignores_a_request_inside_a_frame() {
    let mut phone = Phone::launch(Os::Ios, SCRIPT);
    phone.screen.is_lost = true;
    phone.session.resumed(&mut phone.screen);
    phone.turn();
    assert_eq!(phone.screen.devices_made, 2);
}
