use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::RasterCache;

/// One UI's handle to a raster cache and its atlases, which its siblings may share.
pub(crate) struct SharedAtlas {
    raster_cache: Arc<Mutex<RasterCache>>,
    user: usize,
}

impl Default for SharedAtlas {
    fn default() -> Self {
        let shared = Self { raster_cache: Arc::default(), user: 0 };
        shared.lock().users = 1;
        shared
    }
}

impl SharedAtlas {
    /// A handle for another UI. At most 64 share a cache, and a 65th gets one of its own.
    pub fn sibling(&self) -> Self {
        let mut raster_cache = self.lock();
        let user = raster_cache.users.trailing_ones();
        let Some(bit) = 1_u64.checked_shl(user) else { return Self::default() };
        raster_cache.users |= bit;
        Self { raster_cache: Arc::clone(&self.raster_cache), user: user as usize }
    }

    pub fn lock(&self) -> MutexGuard<'_, RasterCache> {
        let mut raster_cache = self.raster_cache.lock().unwrap_or_else(PoisonError::into_inner);
        raster_cache.user = self.user;
        raster_cache
    }
}

impl Drop for SharedAtlas {
    fn drop(&mut self) {
        let mut raster_cache = self.lock();
        raster_cache.users &= !(1 << self.user);
        if raster_cache.users != 0 {
            raster_cache.collect(&[], RasterCache::SPARE_BYTES, |_| false);
        }
    }
}
