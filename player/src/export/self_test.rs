//! The pack of `export --self-test`: Chromium's recordings, from Hudlight's source.

use std::path::Path;

use clap::Parser;
use hudlight_engine::{Color, Pack, Scene};
use hudlight_runtime::self_test::{CASES_FILE, Case, FOLDER, SCENE};
use serde::Deserialize;

use crate::Error;
use crate::cli::{ExportOptions, ViewOptions};
use crate::files::Files;

/// A case as `tests/conformance/cases.json` has it.
#[derive(Deserialize)]
struct Listed {
    name: String,
    scene: String,
    /// Options of `render` and `layout`.
    args: Vec<String>,
    background: Option<Color>,
    #[serde(default)]
    hits: Vec<[f32; 2]>,
    #[serde(default)]
    loose: bool,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Arguments {
    #[command(flatten)]
    view: ViewOptions,
}

impl Listed {
    fn into_case(self) -> Result<Case, clap::Error> {
        let Self { name, scene, args, background, hits, loose } = self;
        let options = Arguments::try_parse_from(args)?.view;
        let view = options.view();
        let (size, safe_area) = (view.size.into(), view.safe_area.into());
        let ViewOptions { time, press, .. } = options;
        Ok(Case { name, scene, size, dpr: view.dpr, safe_area, time, press, background, hits, is_loose: loose })
    }
}

/// The scene that shows the result, from a pack that also has the cases.
pub fn open(options: &ExportOptions) -> Result<(Scene, Files), Error> {
    let source = super::runtime::source(options)?.join("../../tests/conformance");
    let list = source.join(CASES_FILE);
    let text = std::fs::read(&list).map_err(|cause| {
        Error::file(&list, format!("{cause}. The self-test needs a clone of Hudlight; name one with --player-source"))
    })?;
    let listed: Vec<Listed> = serde_json::from_slice(&text).map_err(|cause| Error::file(&list, cause))?;
    let cases = listed.into_iter().map(Listed::into_case).collect::<Result<Vec<_>, _>>();
    let cases = cases.map_err(|cause| Error::file(&list, cause))?;

    let mut pack = crate::commands::gather(&Scene::from_json(SCENE)?, &Files::of_demo())?;
    pack.insert(&format!("{FOLDER}/{CASES_FILE}"), serde_json::to_vec(&cases).map_err(std::io::Error::other)?);
    for folder in ["assets/fonts", "assets/images", "expected", "scenes"] {
        add_folder(&mut pack, &source, folder).map_err(|cause| Error::file(source.join(folder), cause))?;
    }
    let scene = pack.scene()?;
    let files = Files::of(&scene);
    Ok((scene, files))
}

fn add_folder(pack: &mut Pack, source: &Path, folder: &str) -> std::io::Result<()> {
    for entry in source.join(folder).read_dir()? {
        let entry = entry?;
        pack.insert(&format!("{FOLDER}/{folder}/{}", entry.file_name().display()), std::fs::read(entry.path())?);
    }
    Ok(())
}
