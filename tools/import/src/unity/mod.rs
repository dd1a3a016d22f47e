//! Unity's files, as far as a hierarchy of objects and their components.

mod graph;
mod hierarchy;
mod pose;
mod prefab;
mod script;
mod value;
mod yaml;

pub use hierarchy::{Hierarchy, Node};
pub use pose::Pose;
pub use prefab::Prefabs;
pub use script::Kind;
pub use value::{Guid, Reference, Value};
pub use yaml::{Document, parse_meta, read_documents};

/// The classes of object that are read.
pub mod class {
    pub const GAME_OBJECT: u32 = 1;
    pub const TRANSFORM: u32 = 4;
    pub const CAMERA: u32 = 20;
    pub const MATERIAL: u32 = 21;
    pub const CLIP: u32 = 74;
    pub const CONTROLLER: u32 = 91;
    pub const ANIMATOR: u32 = 95;
    pub const RENDER_SETTINGS: u32 = 104;
    pub const ANIMATION: u32 = 111;
    pub const BEHAVIOUR: u32 = 114;
    pub const OVERRIDE_CONTROLLER: u32 = 221;
    pub const CANVAS_RENDERER: u32 = 222;
    pub const CANVAS: u32 = 223;
    pub const RECT_TRANSFORM: u32 = 224;
    pub const CANVAS_GROUP: u32 = 225;
    pub const PREFAB_INSTANCE: u32 = 1001;
    pub const STATE: u32 = 1102;
    pub const STATE_MACHINE: u32 = 1107;
    pub const SCENE_ROOTS: u32 = 1_660_057_539;
}

/// The `m_Type` of an Image that shows only a share of itself.
pub const FILLED: i64 = 3;
