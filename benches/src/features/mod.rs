//! Times each feature at a usual size and at ten times it, and prints a Markdown table.

mod scenarios;
mod widgets;
mod world;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use hudlight_engine::{Element, Scene, UIScreen, Ui, View};
use peer_common::{Result, thread_cpu_time};
use scenarios::{SCENARIOS, Scenario};

use crate::host::Host;
use crate::timing::median_and_worst;

const SIZE: [u32; 2] = [1920, 1080];
const FRAMES: usize = 60;
/// The name of the screen that holds each scenario's elements.
const SCREEN: &str = "Screen";

type Draw = fn(&mut Host, &mut Ui);

pub fn run(only: &str) -> Result<()> {
    println!("| Feature | Size | Median ms | Worst ms | 10× median | 10× worst | Worst, not preloaded |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let flat =
        SCENARIOS.iter().chain(widgets::SCENARIOS).map(|scenario| (scenario, (|host, ui| _ = host.frame(ui)) as Draw));
    let all = flat.chain(world::SCENARIOS.iter().map(|scenario| (scenario, Host::world_frame as Draw)));
    for (scenario, draw) in all.filter(|(scenario, _)| scenario.name.contains(only)) {
        let time = |size, preloads| frames(scenario, draw, size, preloads);
        let (usual, large, [_, cold]) =
            (time(scenario.size, true)?, time(scenario.size * 10, true)?, time(scenario.size, false)?);
        print_row(scenario.name, scenario.size, usual, large, &format!("{cold:.2}"));
    }
    if "Loading a scene; hudlight render".contains(only) {
        time_files()?;
    }
    Ok(())
}

fn print_row(name: &str, size: usize, [median, worst]: [f64; 2], [large_median, large_worst]: [f64; 2], cold: &str) {
    println!("| {name} | {size} | {median:.2} | {worst:.2} | {large_median:.2} | {large_worst:.2} | {cold} |");
}

fn build(scenario: &Scenario, size: usize) -> Result<Ui> {
    let mut ui = Ui::new();
    ui.set_view(View::from_pixels(SIZE[0], SIZE[1], 1.0));
    ui.set_reference_height(SIZE[1] as f32);
    let elements = (scenario.build)(&mut ui, size)?;
    ui.spawn(Element::screen(SCREEN, UIScreen::new().visible(false)).children(elements));
    Ok(ui)
}

/// The frame thread's CPU time for each frame from the one that shows the screen.
fn frames(scenario: &Scenario, draw: Draw, size: usize, preloads: bool) -> Result<[f64; 2]> {
    let (mut ui, mut host) = (build(scenario, size)?, Host::new(SIZE)?);
    // A game has been drawing something, so its driver has compiled and allocated what it does on first use.
    host.renderer.warm_up();
    let loading = ui.spawn(Element::new("", hudlight_engine::UINode::button("Loading")));
    if preloads {
        ui.preload_screen(SCREEN);
    }
    loop {
        draw(&mut host, &mut ui);
        host.wait();
        if !ui.is_preloading() {
            break;
        }
    }
    ui.destroy(loading);
    ui.show_screen(SCREEN);

    let times = (0..FRAMES).map(|frame| {
        let start = thread_cpu_time();
        (scenario.step)(&mut ui, size, frame);
        draw(&mut host, &mut ui);
        let time = thread_cpu_time() - start;
        host.wait();
        time
    });
    let times = median_and_worst(times.collect());
    ui.take_problems().first().map_or(Ok(times), |problem| Err(problem.to_string().into()))
}

/// Times loading and rendering a scene file. It uses wall time, since other threads and another process do the work.
fn time_files() -> Result<()> {
    let folder = std::env::current_exe()?.with_file_name("bench-files");
    let player = folder.with_file_name(format!("hudlight{}", std::env::consts::EXE_SUFFIX));
    std::fs::create_dir_all(&folder)?;
    let save = |size: usize| -> Result<_> {
        let (mut scene, path) = (Scene::default(), folder.join(format!("{size}.json")));
        scene.entities = scenarios::buttons(size).collect();
        scene.save(&path)?;
        Ok(path)
    };
    let files = [save(640)?, save(6400)?];
    let time = |name: &str, work: &dyn Fn(&Path) -> Result<()>| -> Result<()> {
        let [usual, large] = files.each_ref().map(|path| {
            let once = |_| {
                let start = Instant::now();
                work(path).map(|()| start.elapsed())
            };
            (0..11).map(once).collect::<Result<_>>().map(median_and_worst)
        });
        print_row(name, 640, usual?, large?, "");
        Ok(())
    };
    time("Loading a scene", &|path| Ok(Ui::open(path).map(drop)?))?;
    time("`hudlight render`, start to exit", &|path| {
        let mut render = Command::new(&player);
        let output =
            render.arg("render").arg(path).args(["--size", "1920x1080", "-o"]).arg(folder.join("out.png")).output();
        let output =
            output.map_err(|error| format!("{}: {error}; build it with cargo build --release", player.display()))?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    })
}
