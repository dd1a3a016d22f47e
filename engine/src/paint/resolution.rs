//! Chooses the size that an element's bitmaps are made at. At rest that is exactly its size on screen. While the size
//! changes from frame to frame, a near one does, and the exact one follows when it stops.

use glam::Vec2;

/// What a frame can spend on sharpness.
#[derive(Clone, Copy)]
pub(super) struct FrameBudget {
    pub frame: u32,
    /// Whether it must be exact, however long that takes.
    pub is_exact: bool,
    pub has_time: bool,
    /// Whether the element is scaled or turned, and so may have a size that no other has.
    pub is_transformed: bool,
}

/// `T` is whatever else the bitmaps depend on.
#[derive(Clone, Copy, Default)]
pub(super) struct Resolution<T> {
    wanted: (Vec2, T),
    used: (Vec2, T),
    changed_in: u32,
    is_moving: bool,
}

impl<T: Copy + PartialEq> Resolution<T> {
    /// What to make bitmaps for, in place of `wanted`.
    #[inline]
    pub fn choose(&mut self, wanted: (Vec2, T), budget: FrameBudget) -> (Vec2, T) {
        let is_first = self.used.0 == Vec2::ZERO;
        if std::mem::replace(&mut self.wanted, wanted) != wanted && !is_first {
            self.is_moving = self.changed_in.wrapping_add(1) == budget.frame;
            self.changed_in = budget.frame;
        }
        let is_moving = self.is_moving && self.changed_in == budget.frame;
        if (is_first && !budget.is_transformed) || budget.is_exact || (budget.has_time && !is_moving) {
            self.used = wanted;
            return wanted;
        }

        // Shrinking a bitmap shows less than enlarging it.
        let (least, most) = if budget.has_time { (0.7, 1.1) } else { (0.25, 4.0) };
        let stretch = wanted.0 / self.used.0;
        if stretch.min_element() < least || stretch.max_element() > most {
            // Steps, so that elements pulsing out of phase share bitmaps. With no time left, far fewer must do.
            let step = |octaves: f32| if budget.has_time { (octaves * 3.0).ceil() / 3.0 } else { octaves.round() };
            self.used = (wanted.0.map(|side| step(side.log2()).exp2()), wanted.1);
        }
        self.used
    }

    /// The size that bitmaps were last made for.
    pub fn used_size(&self) -> Vec2 {
        self.used.0
    }

    pub fn is_settled(&self) -> bool {
        self.used == self.wanted
    }
}
