use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Atlas, Format, Pixels};

/// Every bitmap that quads sample.
#[derive(Debug)]
pub struct Atlases {
    /// Glyphs and shadows.
    pub masks: Atlas,
    /// Sprites and colour glyphs.
    pub colors: Atlas,
    /// Bitmaps too large for an atlas, and the host's own textures, by [`Region::page`](crate::Region::page).
    pub textures: BTreeMap<u16, Texture>,
}

impl Default for Atlases {
    fn default() -> Self {
        Self { masks: Atlas::new(Format::Mask), colors: Atlas::new(Format::Color), textures: BTreeMap::new() }
    }
}

/// A handle to atlases that several draw lists may share. Handles to the same atlases are equal.
#[derive(Clone, Debug, Default)]
pub struct SharedAtlases(Arc<Mutex<Atlases>>);

impl SharedAtlases {
    /// Locks the atlases. The engine cannot write to them until the guard is dropped.
    pub fn lock(&self) -> MutexGuard<'_, Atlases> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for SharedAtlases {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A texture outside the atlases.
#[derive(Clone, Debug)]
pub enum Texture {
    /// A bitmap for the renderer to upload.
    Pixels(Arc<Pixels>),
    /// A texture that is already on the host's GPU.
    Host(HostTexture),
}

/// A renderer's name for a texture that belongs to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostTexture {
    /// Meaningful to the renderer that issued it.
    pub id: u64,
    /// Width and height in texels.
    pub size: [u32; 2],
}
