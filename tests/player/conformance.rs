//! Replays Chromium's recordings through the `hudlight` command.

use std::process::Command;

use hudlight_runtime::self_test::metric::{LOOSE_SLIP, Layout, SLIP, layout_faults, picture_fault};
use serde::Deserialize;

use crate::support::{Project, path, player, read, stdout};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    scene: String,
    args: Vec<String>,
    /// A case without one has no picture.
    background: Option<String>,
    #[serde(default)]
    hits: Vec<[f64; 2]>,
    #[serde(default)]
    loose: bool,
}

impl Case {
    fn command(&self, verb: &str) -> Command {
        let mut command = player([verb, &self.scene]);
        command.args(&self.args).current_dir(path("conformance"));
        command
    }
}

fn recorded_layout(name: &str) -> Layout {
    serde_json::from_slice(&read(&format!("conformance/expected/{name}.json"))).unwrap()
}

fn recorded_picture(name: &str) -> image::RgbImage {
    image::open(path(&format!("conformance/expected/{name}.png"))).unwrap().into_rgb8()
}

fn assert_no_faults<Faults: IntoIterator<Item = String>>(faults_of: impl Fn(&Case) -> Faults) {
    let cases: Vec<Case> = serde_json::from_slice(&read("conformance/cases.json")).unwrap();
    assert!(cases.len() >= 101);
    let named = |case: &Case| faults_of(case).into_iter().map(|fault| format!("\n{}: {fault}", case.name)).collect();
    let faults: Vec<String> = cases.iter().map(named).collect();
    assert!(faults.iter().all(String::is_empty), "{}", faults.concat());
}

fn assert_pictures_match(backend: &str) {
    let scratch = Project::with(&[]);
    assert_no_faults(|case| {
        let mut render = case.command("render");
        render.args(["--background", case.background.as_ref()?, "-o"]).arg(scratch.path("out.png"));
        // Holds Mesa to the OpenGL ES of the oldest phones, and to nothing that wgpu would rather have.
        render.envs([("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")]);
        stdout(render.env("WGPU_BACKEND", backend));
        let got = image::open(scratch.path("out.png")).unwrap().into_rgb8();
        picture_fault(&got, &recorded_picture(&case.name), if case.loose { LOOSE_SLIP } else { SLIP })
    });
}

#[test]
fn layouts_match_chromium() {
    assert_no_faults(|case| {
        let printed = stdout(case.command("layout").args(case.hits.iter().map(|[x, y]| format!("--hit={x},{y}"))));
        layout_faults(&serde_json::from_str(&printed).unwrap(), &recorded_layout(&case.name))
    });
}

#[test]
fn pictures_match_chromium_on_the_main_back_end() {
    assert_pictures_match(if cfg!(target_os = "linux") { "vulkan" } else { "vulkan,metal,dx12" });
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn pictures_match_chromium_on_gl() {
    assert_pictures_match("gl");
}

#[test]
fn the_comparison_catches_a_shift_of_one_pixel() {
    let want = recorded_picture("text-sizes");
    assert_eq!(picture_fault(&want, &want, SLIP), None);
    for (dx, dy) in [(1, 0), (0, 1)] {
        let shifted = |x: u32, y: u32| want[(x.saturating_sub(dx), y.saturating_sub(dy))];
        assert!(picture_fault(&image::RgbImage::from_fn(want.width(), want.height(), shifted), &want, SLIP).is_some());
    }

    let mut moved: serde_json::Value = serde_json::from_slice(&read("conformance/expected/anchors.json")).unwrap();
    let x = &mut moved["elements"][0]["rect"][0];
    *x = (x.as_f64().unwrap() + 0.5).into();
    assert_eq!(layout_faults(&serde_json::from_value(moved).unwrap(), &recorded_layout("anchors")).len(), 1);
}
