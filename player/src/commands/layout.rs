use std::io::{self, Write};
use std::process::ExitCode;

use hudlight_engine::{Kind, Rect, SmolStr, UITextField, WidgetValue};
use serde::Serialize;

use crate::Error;
use crate::cli::LayoutOptions;
use crate::game::DevGame;

#[derive(Serialize)]
struct Screen {
    name: SmolStr,
    showing: bool,
}

#[derive(Serialize)]
struct Element {
    name: SmolStr,
    rect: Option<[f64; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<SmolStr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<WidgetValue>,
}

pub fn layout(options: &LayoutOptions) -> Result<ExitCode, Error> {
    let mut game = DevGame::simulate(&options.view, options.view.view(), |_| {})?;
    let ui = &mut game.ui;
    ui.settle();
    let (mut screens, mut elements) = (Vec::new(), Vec::new());
    for entity in ui.entities().collect::<Vec<_>>() {
        let name = SmolStr::new(ui.name(entity).unwrap_or_default());
        if ui.screen(entity).is_some() {
            screens.push(Screen { name: name.clone(), showing: ui.screen_visible(entity) });
        }
        if let Some(node) = ui.node(entity) {
            let text = (node.kind != Kind::Image).then(|| ui.text(entity).map(SmolStr::new)).flatten();
            // A password's is left out.
            let value = ui.value(entity).filter(|_| ui.get::<UITextField>(entity).is_none_or(|field| !field.password));
            elements.push(Element { name, rect: ui.rect(entity).map(rounded), text, value });
        }
    }
    let hits: Vec<_> = options.hit.iter().map(|point| ui.hit_test(*point).map(SmolStr::new)).collect();
    let game_area = rounded(ui.game_area());
    let [focused, hovered] = [ui.focused(), ui.hovered()].map(|entity| ui.name(entity?).map(SmolStr::new));
    game.print_problems();

    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut print = || {
        write!(out, "{{\"gameArea\": {}", serde_json::to_string(&game_area)?)?;
        list(&mut out, "screens", &screens)?;
        list(&mut out, "elements", &elements)?;
        for (key, name) in [("focused", &focused), ("hovered", &hovered)] {
            write!(out, ",\n\"{key}\": {}", serde_json::to_string(name)?)?;
        }
        writeln!(out, ",\n\"hits\": {}}}", serde_json::to_string(&hits)?)?;
        out.flush()
    };
    match print() {
        // Whoever was reading has all they wanted.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// One item to a line, for `grep` and `diff`.
fn list(out: &mut impl Write, key: &str, items: &[impl Serialize]) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (index, item) in items.iter().enumerate() {
        out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
        serde_json::to_writer(&mut *out, item)?;
    }
    out.write_all(b"]")
}

fn rounded(rect: Rect) -> [f64; 4] {
    <[f32; 4]>::from(rect).map(|length| (f64::from(length) * 1000.0).round() / 1000.0 + 0.0)
}
