use crate::Tracked;

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One byte of coverage.
    Mask,
    /// Four bytes of sRGB-encoded RGBA, with premultiplied alpha.
    Color,
}

impl Format {
    /// The size of one texel.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Mask => 1,
            Self::Color => 4,
        }
    }
}

/// A bitmap in main memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// What each texel holds.
    pub format: Format,
    /// Width and height.
    pub size: [u32; 2],
    /// Rows from the top, with no padding.
    pub data: Vec<u8>,
}

impl Pixels {
    /// The size of one row.
    pub fn row_bytes(&self) -> usize {
        self.size[0] as usize * self.format.bytes()
    }

    /// The next mip level: half the size, rounded down, each texel the mean of the area it covers.
    #[must_use]
    pub fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        if self.format == Format::Color && self.size.iter().all(|side| side % 2 == 0) {
            return Self { format: self.format, size, data: self.means_of_four() };
        }
        let (channels, row_bytes) = (self.format.bytes(), self.row_bytes());
        let columns: Vec<_> = halving_taps(self.size[0]).collect();
        let mut data = Vec::with_capacity(size[0] as usize * size[1] as usize * channels);
        let mut blended = vec![0.0; row_bytes];
        for taps in halving_taps(self.size[1]) {
            blended.fill(0.0);
            for (row, weight) in taps.into_iter().filter(|(_, weight)| *weight > 0.0) {
                for (sum, byte) in blended.iter_mut().zip(&self.data[row * row_bytes..]) {
                    *sum += f32::from(*byte) * weight;
                }
            }
            for taps in &columns {
                data.extend((0..channels).map(|channel| {
                    taps.iter().fold(0.5, |sum, (column, weight)| sum + blended[column * channels + channel] * weight)
                        as u8
                }));
            }
        }
        Self { format: self.format, size, data }
    }

    /// The common case of halving, in whole numbers: colour, with even sides.
    fn means_of_four(&self) -> Vec<u8> {
        // Two texels are read as one number, and every other byte is summed with room to carry.
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let mean = |sums: u64| ((sums + (sums >> 32) + 0x0002_0002) >> 2) as u32 & 0x00ff_00ff;
        let mut data = Vec::with_capacity(self.data.len() / 4);
        for rows in self.data.chunks_exact(2 * self.row_bytes()) {
            let (upper, lower) = rows.split_at(self.row_bytes());
            for (upper, lower) in upper.as_chunks().0.iter().zip(lower.as_chunks().0) {
                let (upper, lower) = (u64::from_le_bytes(*upper), u64::from_le_bytes(*lower));
                let red_and_blue = mean((upper & EVEN_BYTES) + (lower & EVEN_BYTES));
                let green_and_alpha = mean(((upper >> 8) & EVEN_BYTES) + ((lower >> 8) & EVEN_BYTES));
                data.extend_from_slice(&(red_and_blue | (green_and_alpha << 8)).to_le_bytes());
            }
        }
        data
    }
}

/// For each texel of the halved side, the three that it overlaps and their shares.
fn halving_taps(side: u32) -> impl Iterator<Item = [(usize, f32); 3]> {
    let (side, half) = (side as usize, (side as usize / 2).max(1));
    (0..half).map(move |index| {
        let shares = if side % 2 == 0 {
            [0.5, 0.5, 0.0]
        } else {
            [half - index, half, index + 1].map(|share| share as f32 / (2 * half + 1) as f32)
        };
        [0, 1, 2].map(|tap| ((2 * index + tap).min(side - 1), shares[tap]))
    })
}

/// Square pages of small bitmaps, stored one below another and only as far down as they are used.
#[derive(Debug)]
pub struct Atlas {
    /// What each texel holds.
    pub format: Format,
    /// Whole rows. Changes are reported in bands that never straddle a row.
    pub bytes: Tracked<u8>,
}

impl Atlas {
    /// The width and height of a page, in texels.
    pub const PAGE_SIDE: u32 = 1024;
    /// The most pages an atlas has: the array layers that every device offers.
    pub const MAX_PAGES: usize = 256;
    const BAND_ROWS: usize = 8;

    /// An atlas with no pages yet.
    pub fn new(format: Format) -> Self {
        Self { format, bytes: Tracked::new(Self::PAGE_SIDE as usize * format.bytes() * Self::BAND_ROWS) }
    }

    /// The size of one row.
    pub fn row_bytes(&self) -> usize {
        Self::PAGE_SIDE as usize * self.format.bytes()
    }

    /// Copies `pixels`, which have the atlas's format and fit, to `corner` of `page`.
    pub fn write(&mut self, page: u16, corner: [u16; 2], pixels: &Pixels) {
        let row_bytes = self.row_bytes();
        let top = usize::from(page) * Self::PAGE_SIDE as usize + usize::from(corner[1]);
        let rows = top * row_bytes..(top + pixels.size[1] as usize) * row_bytes;
        if rows.end > self.bytes.len() {
            self.bytes.reserve_sparingly(rows.end);
            self.bytes.resize(rows.end, 0);
        }
        let left = usize::from(corner[0]) * self.format.bytes();
        for (row, source) in self.bytes.write(rows).chunks_mut(row_bytes).zip(pixels.data.chunks(pixels.row_bytes())) {
            row[left..left + source.len()].copy_from_slice(source);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_an_odd_side_weighs_texels_by_the_area_covered() {
        let row = Pixels { format: Format::Mask, size: [5, 1], data: vec![0, 0, 250, 100, 100] };
        assert_eq!(row.halved(), Pixels { format: Format::Mask, size: [2, 1], data: vec![50, 130] });
    }

    #[test]
    fn halving_colour_keeps_the_channels_apart() {
        let data = [[255, 0, 8, 255], [255, 0, 0, 255], [255, 4, 0, 255], [255, 0, 0, 251]].concat();
        assert_eq!(Pixels { format: Format::Color, size: [2, 2], data }.halved().data, [255, 1, 2, 254]);
    }
}
