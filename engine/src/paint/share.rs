use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Bitmaps;

/// One UI's hold on bitmaps that others may have too.
pub(crate) struct Share {
    bitmaps: Arc<Mutex<Bitmaps>>,
    user: usize,
}

impl Default for Share {
    fn default() -> Self {
        let share = Self { bitmaps: Arc::default(), user: 0 };
        share.lock().users = 1;
        share
    }
}

impl Share {
    /// A 65th gets bitmaps of its own.
    pub fn another(&self) -> Self {
        let mut bitmaps = self.lock();
        let user = bitmaps.users.trailing_ones();
        let Some(bit) = 1_u64.checked_shl(user) else { return Self::default() };
        bitmaps.users |= bit;
        Self { bitmaps: Arc::clone(&self.bitmaps), user: user as usize }
    }

    pub fn lock(&self) -> MutexGuard<'_, Bitmaps> {
        let mut bitmaps = self.bitmaps.lock().unwrap_or_else(PoisonError::into_inner);
        bitmaps.user = self.user;
        bitmaps
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut bitmaps = self.lock();
        bitmaps.users &= !(1 << self.user);
        if bitmaps.users != 0 {
            bitmaps.collect(&[], Bitmaps::SPARE_BYTES, |_| false);
        }
    }
}
