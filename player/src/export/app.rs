//! A game's name, id, version and icon, in forms that every platform accepts.

use std::path::Path;

use hudlight_engine::{Assets, DisplaySettings, Orientation, Scene, Ui};

use super::icon::Icon;
use crate::Error;
use crate::cli::{ExportOptions, Target};
use crate::files::Files;

pub struct App {
    /// Any text without control characters, so it must be escaped wherever it is written.
    pub name: String,
    /// Lower-case ASCII letters, digits and hyphens, for names of files.
    pub slug: String,
    pub id: String,
    pub version: [u32; 3],
    pub icon: Icon,
    /// The orientation that a phone is held to. With `None`, the game turns with the phone.
    pub orientation: Option<Orientation>,
    pub pack: Vec<u8>,
    /// A line for each of the pack's files, to print.
    pub listing: String,
}

impl App {
    pub fn of(mut scene: Scene, files: &Files, options: &ExportOptions) -> Result<Self, Error> {
        let place = scene.path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default();
        let refuse = |cause: String| Error::Export(format!("{place}{cause}"));
        let name = options.name.clone().or(scene.app.name.take()).unwrap_or_else(|| name_of(scene.path.as_deref()));
        if name.trim().is_empty() || name.contains(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'))
        {
            return Err(refuse(format!("the app's name must be one line of text, and not {name:?}")));
        }
        let slug = slug(&name);
        let id = options.id.clone().or(scene.app.id.take()).unwrap_or_else(|| default_id(&name));
        check_id(&id, options.target).map_err(refuse)?;
        let version = options.app_version.as_ref().or(scene.app.version.as_ref());
        let version = version.map_or(Ok([1, 0, 0]), |text| parse_version(text)).map_err(refuse)?;

        let icon = match (&options.icon, &scene.app.icon) {
            (Some(path), _) => Icon::of_src(&path.to_string_lossy(), &hudlight_engine::Folder("".into()))?,
            (None, Some(src)) => Icon::of_src(src, files).map_err(|error| refuse(error.to_string()))?,
            (None, None) => Icon::of_src("", &|_: &str| Ok(include_bytes!("../../templates/icon.svg").into()))?,
        };
        let orientation = (!scene.app.rotates).then(|| orientation_of(&scene, files));

        if options.icon.is_some() {
            scene.app.icon = None;
        }
        let mut pack = crate::commands::gather(&scene, files)?;
        if options.runtime.is_none() {
            super::own_types::refuse_own_types(&pack).map_err(refuse)?;
        }
        scene.app.name = Some(name.clone());
        scene.app.id = Some(id.clone());
        pack.replace_scene(&scene)?;
        Ok(Self {
            name,
            slug,
            id,
            version,
            icon,
            orientation,
            pack: pack.to_bytes()?,
            listing: crate::commands::listing(&pack),
        })
    }

    pub fn version_text(&self) -> String {
        self.version.map(|part| part.to_string()).join(".")
    }
}

/// With no `display`, a `Canvas` has the design resolution, and it may come from a template.
fn orientation_of(scene: &Scene, files: &dyn Assets) -> Orientation {
    let mut ui = Ui::new();
    ui.load_with(scene.clone(), files);
    let of_canvas = || Some(DisplaySettings::default().design_resolution(ui.canvas()?.design_resolution));
    ui.display_settings().or_else(of_canvas).unwrap_or_default().shipped_orientation()
}

/// A scene's file is often called only "scene", and then its folder says more.
fn name_of(scene: Option<&Path>) -> String {
    let path = scene.and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
    let names = [path.file_stem(), path.parent().and_then(Path::file_name)].into_iter().flatten();
    let mut names = names.map(|name| name.to_string_lossy().into_owned());
    names.find(|name| !["scene", "main", "game"].contains(&name.as_str())).unwrap_or("Game".into())
}

/// The name's ASCII words, with hyphens between them.
fn ascii_words(name: &str) -> String {
    let words: Vec<_> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words: String = words.join("-").to_ascii_lowercase().chars().take(48).collect();
    // Windows keeps `con`, `nul`, `com1` and their like for devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&words.trim_end_matches(char::is_numeric));
    if words.is_empty() || is_device { format!("game{words}") } else { words }
}

/// Also tells apart names that differ only in what [`ascii_words`] leaves out.
fn with_checksum(name: &str) -> String {
    format!("{}-{:08x}", ascii_words(name), crc32fast::hash(name.as_bytes()))
}

fn slug(name: &str) -> String {
    let kept = name.chars().filter(char::is_ascii_alphanumeric).count();
    let lost = name.chars().filter(|letter| !letter.is_ascii()).count();
    let is_recognisable = kept > lost && (lost == 0 || name.contains(|it: char| it.is_ascii_alphabetic()));
    if is_recognisable { ascii_words(name) } else { with_checksum(name) }
}

/// One app replaces another with the same id, so this tells more names apart than a [`slug`] does.
fn default_id(name: &str) -> String {
    let words = if name.is_ascii() { slug(name) } else { with_checksum(name) };
    let start = if words.starts_with(char::is_numeric) { "game" } else { "" };
    format!("com.example.{start}{}", words.replace('-', ""))
}

fn check_id(id: &str, target: Target) -> Result<(), String> {
    let (joiners, rule) = match target {
        Target::Android => ("_", "underscores"),
        Target::Ios => ("-", "hyphens"),
        _ => ("_-", "underscores or hyphens"),
    };
    let is_part = |part: &str| {
        part.starts_with(|it: char| it.is_ascii_alphabetic())
            && part.chars().all(|it| it.is_ascii_alphanumeric() || joiners.contains(it))
    };
    (id.contains('.') && id.len() <= 155 && id.split('.').all(is_part)).then_some(()).ok_or(format!(
        "the app's id {id:?} must be like com.example.mygame: two or more parts, each a letter and then letters, digits or {rule}"
    ))
}

fn parse_version(text: &str) -> Result<[u32; 3], String> {
    let parts: Option<Vec<u32>> = text.split('.').map(|part| part.parse().ok().filter(|part| *part < 1000)).collect();
    let parts = parts.filter(|parts| parts.len() <= 3);
    let version = parts.map(|parts| [0, 1, 2].map(|index| parts.get(index).copied().unwrap_or(0)));
    version.ok_or(format!("the app's version {text:?} must be like 1.0.2: up to three numbers below 1000"))
}
