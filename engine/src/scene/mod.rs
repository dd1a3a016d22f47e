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
use serde_json::Value;
use smol_str::SmolStr;

use crate::text::FontFace;

pub use crate::assets::{Assets, Bytes, Folder, join_src};
pub use pack::Pack;
pub(crate) use pack::{entry_name, is_absolute};
pub(crate) use prevalidate::{MAX_ENTITIES, is_comment_key};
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
    /// Other scene files, whose templates, widgets, fonts, images, shaders, clips and translations this one can use.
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
        schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>().into()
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
