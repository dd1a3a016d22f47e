//! `new` and `typings`.

use std::path::Path;
use std::process::ExitCode;

use hudlight_engine::Scene;
use serde_json::json;

use crate::Error;
use crate::output::{Staging, Stamp};

/// Of the typings and the schema of Hudlight 0.1.0, which have no [`Stamp`] to be known by.
const UNSTAMPED_CHECKSUMS: [u32; 2] = [0x1e62_fd02, 0x94b7_b18e];

/// A file to write, and its format if it is one that later versions write again.
type ProjectFile = (&'static str, Vec<u8>, Option<Stamp>);

pub fn new(dir: &Path) -> Result<ExitCode, Error> {
    let starter = hudlight_assets::STARTER.iter().map(|(name, text)| (*name, text.as_bytes().to_vec(), None));
    write(dir, "new", starter.chain(generated()))?;
    println!("Made a project in {}. Play it from there with: hudlight play", dir.display());
    Ok(ExitCode::SUCCESS)
}

pub fn typings(dir: &Path) -> Result<ExitCode, Error> {
    dir.metadata().map_err(|cause| Error::file(dir, cause))?;
    write(dir, "typings", generated()).map(|()| ExitCode::SUCCESS)
}

fn generated() -> [ProjectFile; 2] {
    let mut schema = Scene::json_schema();
    schema["definitions"]["Components"]["properties"]["Script"] = json!({
        "description": "Runs a module whose default export is a class with `onStart` and `onUpdate`.",
        "type": "object",
        "properties": {"src": {"description": "A .ts or .js file, relative to the scene file.", "type": "string"}},
        "required": ["src"],
    });
    let stamped = |name, text: &str, stamp: Stamp| (name, stamp.apply(text.as_bytes()), Some(stamp));
    [
        stamped("hudlight.d.ts", &hudlight_script::typings::with_own_components(), Stamp::TypeScript),
        stamped("scene.schema.json", &format!("{schema:#}\n"), Stamp::JsonSchema),
    ]
}

fn write(dir: &Path, command: &str, files: impl IntoIterator<Item = ProjectFile>) -> Result<(), Error> {
    let staging = Staging::new(dir)?;
    let mut names = Vec::new();
    for (name, contents, stamp) in files {
        let is_own = |old: &[u8]| {
            stamp.is_some_and(|stamp| stamp.is_intact(old) || UNSTAMPED_CHECKSUMS.contains(&stamp.checksum(old)))
        };
        if staging.needs_writing(name, &contents, command, &[], is_own)? {
            staging.write(name, &contents)?;
            names.push(name);
        }
    }
    staging.commit(&names)
}
