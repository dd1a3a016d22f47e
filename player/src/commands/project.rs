//! `new` and `typings`.

use std::path::Path;
use std::process::ExitCode;

use hudlight_engine::Scene;
use serde_json::json;

use crate::Error;

pub fn new(dir: &Path) -> Result<ExitCode, Error> {
    let mut names = hudlight_assets::STARTER.iter().map(|(name, _)| *name).chain(generated().map(|(name, _)| name));
    if let Some(taken) = names.find(|name| dir.join(name).symlink_metadata().is_ok()) {
        return Err(Error::file(dir.join(taken), "it already exists, so nothing was written"));
    }
    std::fs::create_dir_all(dir).map_err(|cause| Error::file(dir, cause))?;
    write(dir, hudlight_assets::STARTER.iter().copied())?;
    write(dir, generated())?;
    println!("Made a project in {}. Play it from there with: hudlight play scene.json", dir.display());
    Ok(ExitCode::SUCCESS)
}

pub fn typings(dir: &Path) -> Result<ExitCode, Error> {
    write(dir, generated()).map(|()| ExitCode::SUCCESS)
}

fn generated() -> [(&'static str, String); 2] {
    let mut schema = Scene::json_schema();
    schema["definitions"]["Components"]["properties"]["Script"] = json!({
        "description": "Runs a module whose default export is a class with `onStart` and `onUpdate`.",
        "type": "object",
        "properties": {"src": {"description": "A .ts or .js file, relative to the scene file.", "type": "string"}},
        "required": ["src"],
    });
    [("hudlight.d.ts", hudlight_script::TYPINGS.into()), ("scene.schema.json", format!("{schema:#}\n"))]
}

fn write<'a>(dir: &Path, files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Result<(), Error> {
    let write = |(name, text)| std::fs::write(dir.join(name), text).map_err(|cause| Error::file(dir.join(name), cause));
    files.into_iter().try_for_each(write)
}
