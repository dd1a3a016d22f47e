//! Times the same work from Rust and from TypeScript, and prints a Markdown table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hudlight_engine::{Bytes, Ease, Element, Prop, Transform, UINode, Ui, View};
use hudlight_script::Scripts;
use peer_common::Result;

const LABELS: usize = 1000;

/// What is done to the label `name`, with a number `n` that is new each time.
struct Work {
    title: &'static str,
    script: &'static str,
    rust: fn(&mut Ui, &str, usize),
}

const WORK: &[Work] = &[
    Work {
        title: "`setText`, with a formatted number",
        script: "ui.setText(name, `Score: ${n}`)",
        rust: |ui, name, n| _ = ui.set_text(name, format!("Score: {n}")),
    },
    Work {
        title: "`setField`",
        script: "api.setField('UINode', 'x', n % 999 + 0.5, name)",
        rust: |ui, name, n| _ = ui.edit(name, |node| node.x = (n % 999) as f32 + 0.5),
    },
    Work {
        title: "`set`, with three fields",
        script: "ui.set(name, {x: n % 999, y: n % 777, color: [1, n % 2, 0]})",
        rust: |ui, name, n| {
            ui.edit(name, |it| {
                it.x = (n % 999) as f32;
                it.y = (n % 777) as f32;
                it.color = [1.0, (n % 2) as f32, 0.0].into();
            });
        },
    },
    Work {
        title: "`tween`",
        script: "ui.tween(name, {x: n % 999}, 0.3)",
        rust: |ui, name, n| _ = ui.tween(name, Prop::X, (n % 999) as f32, Duration::from_millis(300), Ease::OUT),
    },
    Work {
        title: "`setRichText`, with an argument",
        script: "ui.setRichText(name, 'Score: <b>{n}</b>', {n})",
        rust: |ui, name, n| _ = ui.set_rich_text(name, "Score: <b>{n}</b>", [("n".into(), n.into())].into()),
    },
    Work {
        title: "`world.setPosition`",
        script: "api.world.setPosition(name, n % 999, 4)",
        rust: |ui, name, n| _ = ui.modify(name, |it: &mut Transform| it.position = [(n % 999) as f32, 4.0, 0.0]),
    },
    Work {
        title: "`worldToScreen`",
        script: "api.worldToScreen(n % 999, 4, 0)",
        rust: |ui, _, n| _ = black_box(ui.world_to_screen([(n % 999) as f32, 4.0, 0.0])),
    },
    Work { title: "`rect`", script: "ui.rect(name)", rust: |ui, name, _| _ = black_box(ui.rect(name)) },
    Work {
        title: "`spawn` and `destroy`",
        script: "ui.destroy(ui.spawn('New', {text: name, x: 4}, name))",
        rust: |ui, name, _| {
            _ = ui.spawn_in(name, Element::new("New", UINode::label(name).x(4.0))).map(|new| ui.destroy(new))
        },
    },
];

pub fn run() -> Result<()> {
    println!("| µs for each | Rust | Script | Added |\n| --- | ---: | ---: | ---: |");
    let names: Vec<_> = (0..LABELS).map(|index| format!("Label {index}")).collect();
    for Work { title, script, rust } in WORK {
        let source = format!(
            "const names = Array.from({{length: {LABELS}}}, (_, index) => `Label ${{index}}`);
            let n: number = 0;
            export default class {{ onUpdate(api: ScriptApi) {{ const {{ ui }} = api; for (const name of names) {{ n++; {script}; }} }} }}"
        );
        let ((mut ui, mut scripts), mut n) = (set_up(source, 1), 0..);
        let native = median(|| {
            for (name, n) in names.iter().zip(&mut n) {
                rust(&mut ui, name, n);
            }
        }) / LABELS as f64;
        let scripted = median(|| scripts.update(&mut ui, Duration::ZERO)) / LABELS as f64;
        ui.take_problems().first().map_or(Ok(()), |problem| Err(problem.to_string()))?;
        println!("| {title} | {native:.2} | {scripted:.2} | {:.2} |", scripted - native);
    }

    let empty = || "export default class { onUpdate(): void {} }".to_owned();
    for count in [1000, 10_000] {
        let (mut ui, mut scripts) = set_up(empty(), count);
        let each = median(|| scripts.update(&mut ui, Duration::ZERO)) / count as f64;
        println!("| An empty `onUpdate`, among {count} | | {each:.2} | |");
        let each = median(|| {
            let entity = ui.spawn(scripted());
            scripts.update(&mut ui, Duration::ZERO);
            ui.destroy(entity);
        }) - each * count as f64;
        println!("| Starting and ending a script, among {count} | | {each:.1} | |");
    }
    Ok(())
}

fn scripted() -> Element {
    let mut element = Element::group("");
    element.components.other.insert("Script".into(), [("src", "bench.ts")].into_iter().collect());
    element
}

/// A UI with the labels, and `count` entities that run `source`.
fn set_up(source: String, count: usize) -> (Ui, Scripts) {
    let mut ui = Ui::new();
    ui.set_view(View::new(1920.0, 1080.0));
    for index in 0..LABELS {
        ui.spawn(Element::new(format!("Label {index}"), UINode::label("")));
    }
    for _ in 0..count {
        ui.spawn(scripted());
    }
    (ui, Scripts::new(move |_: &str| Ok(Bytes::from(source.clone().into_bytes()))))
}

/// The median time of `work`, in microseconds.
fn median(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..301).map(once).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
