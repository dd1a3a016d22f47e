//! The demo as Linux's screen readers find it: over AT-SPI, on a session bus of the test's own.

use std::process::{Command, Stdio};

use super::desktop::{Desktop, Running};
use crate::support::*;

/// An object on the accessibility bus: its owner's name, and its path.
type Accessible = (String, String);

fn gdbus(bus: &str, (owner, path): &Accessible, method: &str) -> String {
    let mut gdbus = Command::new("gdbus");
    gdbus.args(["call", "--address", bus, "--dest", owner, "--object-path", path, "--method"]).args(method.split(' '));
    run(&mut gdbus).stdout
}

/// The strings that a call returns. There are none if it failed.
fn call(bus: &str, accessible: &Accessible, method: &str) -> Vec<String> {
    gdbus(bus, accessible, method).split('\'').skip(1).step_by(2).map(String::from).collect()
}

/// Everything under `parent`, by name.
fn descendants(bus: &str, parent: &Accessible) -> Vec<(String, Accessible)> {
    let children = call(bus, parent, "org.a11y.atspi.Accessible.GetChildren");
    let with_descendants = |[owner, path]: &[String; 2]| {
        let child = (owner.clone(), path.clone());
        let name = call(bus, &child, "org.freedesktop.DBus.Properties.Get org.a11y.atspi.Accessible Name").concat();
        [(name, child.clone())].into_iter().chain(descendants(bus, &child))
    };
    children.as_chunks().0.iter().flat_map(with_descendants).collect()
}

#[test]
fn the_demo_is_read_and_clicked_over_at_spi() {
    let project = Project::with(&[]);
    let mut daemon = Command::new("dbus-daemon");
    daemon
        .args(["--session", "--nofork", "--print-address"])
        .env("XDG_RUNTIME_DIR", project.path(""))
        .env_remove("DISPLAY");
    // Settings must not reach the real desktop's.
    let (_daemon, session) = Running::serve(daemon.env("GSETTINGS_BACKEND", "memory").stdin(Stdio::null()));
    let launcher = ("org.a11y.Bus".to_owned(), "/org/a11y/bus".to_owned());
    let bus = call(&session, &launcher, "org.a11y.Bus.GetAddress").concat();
    assert!(!bus.is_empty(), "AT-SPI did not start; tests/run installs what tests need");
    for property in ["IsEnabled", "ScreenReaderEnabled"] {
        call(&session, &launcher, &format!("org.freedesktop.DBus.Properties.Set org.a11y.Status {property} <true>"));
    }

    let mut desktop = Desktop::play(project, "--size 320x180", &[("DBUS_SESSION_BUS_ADDRESS", &session)]);
    let root = ("org.a11y.atspi.Registry".to_owned(), "/org/a11y/atspi/accessible/root".to_owned());
    for (button, gone) in [("Play", "Score"), ("Pause", "Play"), ("Resume", "Shop")] {
        let mut found = None;
        desktop.wait_until(&format!("{button} is offered, and {gone} is not"), |_| {
            let all = descendants(&bus, &root);
            found = all.iter().rfind(|(name, _)| name == button).map(|(_, accessible)| accessible.clone());
            found.is_some() && all.iter().all(|(name, _)| name != gone)
        });
        let found = found.unwrap();
        assert_eq!(gdbus(&bus, &found, "org.a11y.atspi.Accessible.GetRole").trim(), "(uint32 43,)", "43 is a button");
        call(&bus, &found, "org.a11y.atspi.Action.DoAction 0");
    }
}
