//! `export`: a pack and the runtime, as an app for one platform.

mod android;
mod app;
mod desktop;
#[cfg(feature = "web")]
mod features;
mod icon;
mod ios;
mod macos;
mod output;
mod own_types;
mod runtime;
mod self_test;
mod tool;
#[cfg(feature = "web")]
mod web;
mod windows;

use std::io::Write;
use std::process::ExitCode;

use app::App;
pub use icon::icon_problem;
use output::Output;

use crate::Error;
use crate::cli::{ExportOptions, Target};

const NOTICES: &str = "NOTICES.txt";

pub fn export(options: &ExportOptions) -> Result<ExitCode, Error> {
    // Before the build, so that a port that is in use is known at once.
    #[cfg(feature = "web")]
    let server = web::Server::bind(options)?;
    let (scene, files) = if options.self_test { self_test::open(options)? } else { options.source.open()? };
    if options.source.scene.is_none() && !options.self_test {
        eprintln!("warning: the demo's island is drawn by the `hudlight` command, and is not in an exported game");
    }
    let app = App::of(scene, &files, options)?;
    let output = Output::begin(&options.output)?;
    let next_step = match options.target {
        Target::Android => android::export(&app, options, &output)?,
        Target::Ios => ios::export(&app, options, &output)?,
        Target::Desktop => desktop::export(&app, options, &output)?,
        #[cfg(feature = "web")]
        Target::Web => web::export(&app, options, &output)?,
    };
    let mut inputs = files.inputs();
    inputs.extend([&options.icon, &options.runtime, &options.keystore].into_iter().flatten().cloned());
    output.finish(&inputs)?;
    let App { name, id, listing, .. } = &app;
    let listing = if options.self_test { "" } else { listing };
    // The export is made, whether or not anyone reads this.
    _ = writeln!(std::io::stdout(), "{listing}Exported {name} ({id}) to {}. {next_step}", options.output.display());
    #[cfg(feature = "web")]
    if let Some(server) = server {
        server.serve(&options.output);
    }
    Ok(ExitCode::SUCCESS)
}

/// The licences of Hudlight and of the font inside it ask to go with each copy.
fn notices() -> String {
    let (own, font) = (include_str!("../../LICENSE-MIT"), hudlight_assets::DEFAULT_FONT_LICENCE);
    format!("This game is drawn by Hudlight.\n\n{own}\nIts default font is Inter.\n\n{font}")
}

/// Replaces each `{{key}}` of `template`. A value is never searched for keys itself.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (key, rest) = piece.split_once("}}").unwrap_or(("", piece));
        text + values.iter().find(|(known, _)| *known == key).map_or("", |(_, value)| value) + rest
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_is_not_searched_for_keys() {
        assert_eq!(super::fill("<{{a}}|{{b}}>", &[("a", "{{b}}"), ("b", "2")]), "<{{b}}|2>");
    }
}
