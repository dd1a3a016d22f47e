/// Counts of the engine's work since the [`Ui`](crate::Ui) was made. Subtract two readings for a frame's share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Strings shaped.
    pub shaped: u64,
    /// Bytes of those strings that were shaped, and not taken from the text that they replaced.
    pub shaped_bytes: u64,
    /// Bindings worked out.
    pub evaluated: u64,
    /// Boxes measured, with their lines broken.
    pub measured: u64,
    /// Containers whose children were placed.
    pub arranged: u64,
    /// Boxes given a place on screen.
    pub placed: u64,
    /// Elements whose quads were written.
    pub painted: u64,
    /// Glyph, sprite and shadow bitmaps made on the frame's thread.
    pub rasterized: u64,
}

impl std::ops::Sub for Stats {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            shaped: self.shaped.saturating_sub(earlier.shaped),
            shaped_bytes: self.shaped_bytes.saturating_sub(earlier.shaped_bytes),
            evaluated: self.evaluated.saturating_sub(earlier.evaluated),
            measured: self.measured.saturating_sub(earlier.measured),
            arranged: self.arranged.saturating_sub(earlier.arranged),
            placed: self.placed.saturating_sub(earlier.placed),
            painted: self.painted.saturating_sub(earlier.painted),
            rasterized: self.rasterized.saturating_sub(earlier.rasterized),
        }
    }
}

/// What a [`Ui`](crate::Ui) holds in its caches now, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Decoded UI images.
    pub images: usize,
    /// Atlases, and bitmaps too large for them. A renderer holds a copy.
    pub bitmaps: usize,
}
