//! Rectangles of pixels, and a set of them that is quick to test for overlap.

/// Left, top, right and bottom. The pixels at the right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect(pub [i32; 4]);

impl Rect {
    pub fn area(self) -> u64 {
        let [left, top, right, bottom] = self.0;
        (right - left).max(0) as u64 * (bottom - top).max(0) as u64
    }

    pub fn contains(self, Self([left, top, right, bottom]): Self) -> bool {
        self.0[0] <= left && self.0[1] <= top && right <= self.0[2] && bottom <= self.0[3]
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        let [left, top, right, bottom] = self.0;
        Self([left + across, top + down, right - across, bottom - down])
    }

    pub fn intersection(self, Self([left, top, right, bottom]): Self) -> Self {
        Self([self.0[0].max(left), self.0[1].max(top), self.0[2].min(right), self.0[3].min(bottom)])
    }

    /// Its edges in 16 bits, which hold those of any target.
    fn packed(self) -> [i16; 4] {
        self.0.map(|edge| (edge - i32::from(i16::MAX)) as i16)
    }
}

const LANES: usize = 16;

/// Some rectangles, stored edge by edge so that the compiler tests them all at once.
#[derive(Clone, Copy)]
struct Node([[i16; LANES]; 4]);

impl Node {
    const EMPTY: Self = Self([[i16::MAX; LANES], [i16::MAX; LANES], [i16::MIN; LANES], [i16::MIN; LANES]]);

    fn include(&mut self, lane: usize, [left, top, right, bottom]: [i16; 4]) {
        let [lefts, tops, rights, bottoms] = &mut self.0;
        (lefts[lane], tops[lane]) = (lefts[lane].min(left), tops[lane].min(top));
        (rights[lane], bottoms[lane]) = (rights[lane].max(right), bottoms[lane].max(bottom));
    }

    /// A bit for each lane that overlaps the rectangle.
    #[inline]
    fn overlaps(&self, [left, top, right, bottom]: [i16; 4]) -> u16 {
        let [lefts, tops, rights, bottoms] = &self.0;
        let bits: [u16; LANES] = std::array::from_fn(|lane| {
            let overlaps =
                (lefts[lane] < right) & (tops[lane] < bottom) & (left < rights[lane]) & (top < bottoms[lane]);
            u16::from(overlaps).wrapping_neg() & 1 << lane
        });
        bits.into_iter().fold(0, |all, bit| all | bit)
    }
}

/// A bounding volume hierarchy of two levels, over rectangles in the order that they were added. Neighbours in paint order
/// are mostly neighbours on screen, so it needs no sorting.
#[derive(Default)]
pub(super) struct RectSet {
    leaves: Vec<Node>,
    /// Each lane holds the bounds of a leaf.
    branches: Vec<Node>,
    len: usize,
}

impl RectSet {
    pub fn clear(&mut self) {
        self.leaves.clear();
        self.branches.clear();
        self.len = 0;
    }

    #[inline]
    pub fn insert(&mut self, rect: Rect) {
        let leaf = self.len / LANES;
        if leaf == self.leaves.len() {
            self.leaves.push(Node::EMPTY);
            self.branches.resize(leaf / LANES + 1, Node::EMPTY);
        }
        self.leaves[leaf].include(self.len % LANES, rect.packed());
        self.branches[leaf / LANES].include(leaf % LANES, rect.packed());
        self.len += 1;
    }

    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        let rect = rect.packed();
        self.branches.iter().zip(self.leaves.chunks(LANES)).any(|(branch, leaves)| {
            let mut lanes = branch.overlaps(rect);
            while lanes != 0 && leaves[lanes.trailing_zeros() as usize].overlaps(rect) == 0 {
                lanes &= lanes - 1;
            }
            lanes != 0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_finds_just_the_overlaps_that_a_search_of_every_rectangle_finds() {
        let (mut set, mut all, mut found) = (RectSet::default(), Vec::<Rect>::new(), 0);
        for seed in 0..1000_u32 {
            let [x, y, width, height] = seed.wrapping_mul(2_654_435_761).to_le_bytes().map(i32::from);
            let rect = Rect([x, y, x + 1 + width % 9, y + 1 + height % 9]);
            let expected = all.iter().any(|other| other.intersection(rect).area() > 0);
            assert_eq!(set.overlaps(rect), expected, "{rect:?}");
            found += u32::from(expected);
            set.insert(rect);
            all.push(rect);
        }
        assert!((100..900).contains(&found), "{found}");
    }
}
