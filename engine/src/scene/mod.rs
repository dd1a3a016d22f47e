//! Scene files and packs, and the assets that they name.
//!
//! [`Scene::load`] reads either, and [`Ui::load`](crate::Ui::load) shows the result.

mod imports;
mod pack;
mod prevalidate;
mod read;
mod rewrite;
mod template;
mod write;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use hudlight_core::model::{DisplaySettings, UIClip};
use hudlight_core::{Element, is_default};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use smol_str::SmolStr;

use crate::text::FontFace;

pub use crate::assets::{Assets, Bytes, Folder, join_src};
pub use crate::style::NamedObjects;
pub use pack::Pack;
pub(crate) use pack::{entry_name, is_absolute};
pub(crate) use prevalidate::MAX_ENTITIES;
pub use rewrite::{WAS_AT, rewrite};
pub(crate) use template::{Expansion, Templates};
pub use write::replace_file;

/// The contents of a scene file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", expecting = "a scene: an object with a list of \"entities\"")]
pub struct Scene {
    /// The layout of the file.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "u32"))]
    version: read::Version,
    /// What an exported game is called, and its icon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub app: AppSettings,
    /// Settings for the whole scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub render_settings: RenderSettings,
    /// The design resolution, the orientation and the camera's fit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "schema",
        schemars(schema_with = "hudlight_core::component::schema_of::<Option<DisplaySettings>>")
    )]
    pub display: Option<DisplaySettings>,
    /// Other scene files, whose templates, widgets, assets, themes, styles, actions and starting data this one can use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<String>,
    /// Scenes and scripts to pack although no script names them: files, folders, or patterns with `*` and `**`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub always_include: Vec<String>,
    /// TypeScript or JavaScript modules that each define a component or a widget.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_widgets: Vec<String>,
    /// Font files. Their order is the order of fallback.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<FontFace>,
    /// Image files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_images: Vec<UIImage>,
    /// WGSL files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_shaders: Vec<ShaderFile>,
    /// Animations.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_clips: Vec<UIClip>,
    /// WAV or Ogg Vorbis files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_sounds: Vec<SoundFile>,
    /// The variables of each theme, such as `--accent`. The first theme is the default, and the others fall back on it.
    #[serde(default, skip_serializing_if = "NamedObjects::is_empty")]
    pub ui_themes: NamedObjects,
    /// The fields that each class sets, by their paths.
    #[serde(default, skip_serializing_if = "NamedObjects::is_empty")]
    pub ui_styles: NamedObjects,
    /// The controls of each of the game's actions, such as `["Space", "pad:south"]`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub ui_actions: Map<String, Value>,
    /// The data that bindings start from, until the game has given its own.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub ui_data: Map<String, Value>,
    /// The paths in the data that are kept from one run to the next, such as `$volumes`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ui_stored: Vec<String>,
    /// What stands in for the game in tools: its values by their names, and what each of its functions gives, by `name()`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub ui_host: Map<String, Value>,
    /// Fluent files. The first one's language is the one that the others fall back on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<Translation>,
    /// Entities to make copies of, by their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub templates: Vec<Element>,
    /// The top of the hierarchy. A file that is only for importing may leave it out.
    #[serde(default)]
    pub entities: Vec<Element>,
    /// Keys that are not ours.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
    /// The file it was read from. Messages name it, and each `src` is relative to it.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The text it was read from, for its comments and its lines.
    #[serde(skip)]
    pub(crate) source: Source,
    /// The pack it was read from.
    #[serde(skip)]
    pub(crate) pack: Option<Pack>,
}

impl Scene {
    /// The newest layout of scene file that this build reads, and the one it writes.
    pub const VERSION: u32 = 1;

    /// Where its fonts, images and scripts are: in its pack, beside its file, or else in the working directory.
    pub fn assets(&self) -> Rc<dyn Assets> {
        match &self.pack {
            Some(pack) => Rc::new(pack.clone()),
            None => Rc::new(Folder(self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).into())),
        }
    }

    /// The pack that it was read from, if it was.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    pub(crate) fn without_comments(&self) -> Self {
        Self { source: Source::default(), ..self.clone() }
    }

    /// A JSON Schema of scene files, for editors to complete and check them with.
    #[cfg(feature = "schema")]
    pub fn json_schema() -> Value {
        let mut schema = Self::json_schema_of_values();
        if let Some(definitions) = schema["definitions"].as_object_mut() {
            hudlight_core::component::allow_variables_and_units(definitions);
        }
        schema
    }

    /// Like [`json_schema`](Self::json_schema), but each field has only its own type, and no `var()` or unit.
    #[cfg(feature = "schema")]
    pub fn json_schema_of_values() -> Value {
        schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>().into()
    }

    /// The `src` of each of its fonts, images, shaders, sounds and translations.
    pub(crate) fn sources_mut(&mut self) -> impl Iterator<Item = &mut String> {
        (self.fonts.iter_mut().map(|face| &mut face.src))
            .chain(self.ui_images.iter_mut().map(|image| &mut image.src))
            .chain(self.ui_shaders.iter_mut().map(|shader| &mut shader.src))
            .chain(self.ui_sounds.iter_mut().map(|sound| &mut sound.src))
            .chain(self.translations.iter_mut().map(|file| &mut file.src))
    }

    /// Its `uiData`, with the settings that the rest of it gives.
    pub(crate) fn starting_data(&self) -> Map<String, Value> {
        let mut data = self.ui_data.clone();
        data.entry("$actions").or_insert_with(|| self.ui_actions.clone().into());
        data.entry("$theme").or_insert_with(|| self.ui_themes.names().next().unwrap_or("default").into());
        data
    }
}

/// It is no part of what a scene is, so any two are equal.
#[derive(Clone, Default)]
pub(crate) struct Source(pub Option<Arc<str>>);

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

/// A scene's `app`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with the app's \"name\", \"id\", \"version\" and \"icon\"")]
pub struct AppSettings {
    /// What players see. With none, the scene's file or folder gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What stores and phones know it by, such as `com.example.mygame`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Up to three numbers, such as `1.0.2`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// An image: a path relative to the scene file, or a `data:` URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    /// Whether it turns with the phone, and is not held to the orientation of its `display`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotates: bool,
}

/// A scene's `renderSettings`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", expecting = "an object of render settings")]
pub struct RenderSettings {
    /// The view height at which UI with no design size has a scale of 1. With 0, it follows the `Canvas`, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ui_reference_height: f32,
    /// Settings that are not ours.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

/// An image file that elements can name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an image: an object with \"id\" and \"src\"")]
pub struct UIImage {
    /// What [`UINode::image`](field@crate::UINode::image) calls it.
    pub id: SmolStr,
    /// A path relative to the scene file, or a `data:` URL.
    pub src: String,
    /// Keys that are not ours.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

/// A WGSL file that elements can name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a shader: an object with \"id\" and \"src\"")]
pub struct ShaderFile {
    /// What [`UIShader::shader`](field@crate::UIShader::shader) calls it.
    pub id: SmolStr,
    /// A path relative to the scene file, or a `data:` URL.
    pub src: String,
}

/// A sound that themes, elements and scripts can name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a sound: an object with \"id\" and \"src\"")]
pub struct SoundFile {
    /// What they call it.
    pub id: SmolStr,
    /// A path relative to the scene file, or a `data:` URL.
    pub src: String,
    /// How loud it plays. With none, it is as loud as its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<f32>,
    /// The name of the volume that it is under, besides `master`. With none, that is `effects`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bus: Option<SmolStr>,
}

impl SoundFile {
    /// Refuses a file that is not a sound of a kind that the player can play.
    pub(crate) fn validate(bytes: &[u8]) -> Result<(), &'static str> {
        if bytes.starts_with(b"OggS") && bytes.get(29..35) == Some(b"vorbis") {
            return Ok(());
        }
        let is_wav = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
        let mut chunks = bytes.get(12..).filter(|_| is_wav).ok_or("it is not a WAV or an Ogg Vorbis file")?;
        while let Some((&[ref name @ .., a, b, c, d], rest)) = chunks.split_first_chunk::<8>() {
            // The encoding, which is whole numbers, floats or extensible. Then the channels, and the samples in a second.
            match (name, rest) {
                (b"fmt ", [_, _, 0, 0, ..] | [_, _, _, _, 0, 0, 0, 0, ..]) => break,
                (b"fmt ", [1 | 3, 0, ..] | [0xfe, 0xff, ..]) => return Ok(()),
                (b"fmt ", _) => return Err("it is a compressed WAV file; save it as PCM, or as Ogg Vorbis"),
                _ => {}
            }
            let length = u64::from(u32::from_le_bytes([a, b, c, d])).next_multiple_of(2);
            chunks = usize::try_from(length).ok().and_then(|length| rest.get(length..)).unwrap_or_default();
        }
        Err("it is a damaged WAV file")
    }
}

/// A Fluent file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a translation: an object with \"locale\" and \"src\"")]
pub struct Translation {
    /// The file's language, as a tag such as `pt-BR`. Several files may share one.
    pub locale: SmolStr,
    /// A path relative to the scene file, or a `data:` URL.
    pub src: String,
}

/// Why a scene could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The file system refused.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The scene file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The text is not a scene.
    #[error("{}:{line}:{column}: {}{cause}", name(path), place(within))]
    Invalid {
        /// The scene file, if the text came from one.
        path: Option<PathBuf>,
        /// The line, counted from 1.
        line: usize,
        /// The column, counted from 1.
        column: usize,
        /// The element, clip or image, and the field, that the fault lies in. Empty if unknown.
        within: String,
        /// What is wrong there.
        cause: String,
    },
    /// A pack is damaged, too large, or from a later version.
    #[error("{}: {cause}", path.display())]
    Pack {
        /// The pack.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A value has no form in JSON.
    #[error("the scene cannot be saved: {0}")]
    Unwritable(String),
}

fn name(path: &Option<PathBuf>) -> std::path::Display<'_> {
    path.as_deref().unwrap_or(Path::new("scene")).display()
}

fn place(within: &str) -> String {
    if within.is_empty() { String::new() } else { format!("{within}: ") }
}

/// Shows all that could come to be shown on a screen.
pub(crate) fn reveal(element: &mut Element) {
    if let Some(screen) = &mut element.components.screen {
        *screen = hudlight_core::model::UIScreen { enabled: true, visible: true, ..screen.clone() };
    }
    if let Some(node) = &mut element.components.node {
        node.visible = true;
    }
    for child in &mut element.children {
        reveal(child);
    }
}
