//! Saves fragment work, which is most of what a UI costs a GPU.
//!
//! One pipeline can draw a whole list in paint order, but its shader must be ready for every kind of quad in every pixel.
//! Where many pixels are at stake, a stretch of the list is worth draw calls of its own. One that is hidden is left out.
//! One in which no box lies over a sprite or a glyph, and no sprite over a glyph, is drawn as its boxes, then its sprites,
//! then its glyphs, each by a specialised pipeline. The picture is the same either way.

mod items;
mod occlusion;
mod rects;

use std::ops::Range;

use hudlight_draw_list::{DrawList, Quad, Revision};

use items::{Item, Needs};
use rects::RectSet;

/// How many pixels must get cheaper to pay for one more draw call.
const PIXELS_PER_DRAW: u64 = 1 << 17;
/// How many quads a frame can afford to look at. A longer list is drawn in paint order until it has stood still for as
/// many frames as looking at it is worth.
const QUADS_PER_FRAME: usize = 8192;
/// Looking at more quads than this would be a hitch, and they are too small for their fragments to matter most.
const MAX_QUADS: usize = 1 << 16;
/// A stretch ends at this many sprites and labels, which bounds the cost of testing one item against the others.
const MAX_BITMAPS: usize = 2048;

/// A kind of quad that has a specialised pipeline. In a stretch they are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Boxes,
    Sprites,
    Glyphs,
}

/// Which pipeline a draw call uses, and so which buffer its instances are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The pipeline that can draw all the list's quads.
    Full,
    /// The pipeline without effects or clips.
    Unstyled,
    /// Boxes and sprites are drawn from [`Stretches::copies`], and glyphs from the list.
    Only(Kind),
}

/// Quads that are drawn to one target.
pub(crate) struct Picture<'a> {
    pub list: &'a DrawList,
    pub quads: Range<u32>,
    pub size: [u32; 2],
    /// The keys of the standalone textures that have no translucent texel.
    pub opaque_textures: &'a [u16],
}

/// All that a picture's stretches depend on, but its layers.
#[derive(Default, PartialEq)]
struct Version {
    revisions: [Revision; 4],
    quads: Range<u32>,
    size: [u32; 2],
}

enum Treatment {
    Hidden,
    Unstyled,
    /// The boxes and the sprites among the copies, and the quads from the first glyph to the last.
    Specialized([Range<u32>; 3]),
}

/// The stretches of a picture that are not simply drawn by the full pipeline.
#[derive(Default)]
pub(crate) struct Stretches {
    /// In paint order.
    stretches: Vec<(Range<u32>, Treatment)>,
    /// The boxes and sprites of the specialised stretches. They are few among the glyphs, so gathering them costs less than
    /// running the vertex shader over the list for each kind.
    pub copies: Vec<Quad>,
    /// The index in the list of each copy.
    originals: Vec<u32>,
    pub hidden_pixels: u64,
    pub specialized_pixels: u64,
    version: Version,
    layers: Vec<Range<u32>>,
    /// How many quads the frames since the last change can afford together. `None` once they have been looked at.
    allowance: Option<usize>,
    items: Vec<Item>,
    sprites: RectSet,
    glyphs: RectSet,
}

impl Stretches {
    /// Brings the stretches up to date, and returns whether they were made again.
    pub fn update(&mut self, picture: &Picture) -> bool {
        let Picture { list, quads, size, .. } = picture;
        let revisions =
            [list.quads.revision(), list.placements.revision(), list.effects.revision(), list.clips.revision()];
        let version = Version { revisions, quads: quads.clone(), size: *size };
        let layers = || list.layers.iter().map(|layer| layer.quads.clone());
        if version != self.version || !layers().eq(self.layers.iter().cloned()) {
            self.version = version;
            self.layers.splice(.., layers());
            self.stretches.clear();
            (self.hidden_pixels, self.specialized_pixels) = (0, 0);
            self.allowance = (quads.len() <= MAX_QUADS).then_some(0);
        }
        self.allowance = self.allowance.map(|allowance| allowance + QUADS_PER_FRAME);
        self.allowance.take_if(|allowance| *allowance >= quads.len()).inspect(|_| self.make(picture)).is_some()
    }

    fn make(&mut self, picture: &Picture) {
        let mut items = std::mem::take(&mut self.items);
        items::find(picture, &mut items);
        occlusion::mark_hidden(&mut items);
        self.copies.clear();
        self.originals.clear();
        let is_styled = |item: &Item| item.needs == Needs::Styled;
        let go_together = |a: &Item, b: &Item| {
            a.is_hidden == b.is_hidden && (a.is_hidden || (is_styled(a) == is_styled(b) && !b.is_at_layer_edge))
        };
        for run in items.chunk_by(go_together) {
            if run[0].is_hidden {
                self.stretches.push((quads_of(run), Treatment::Hidden));
                self.hidden_pixels += pixels_of(run);
            } else if !is_styled(&run[0]) && is_worth(run, 1) {
                self.add_unstyled(picture.list, run);
            }
        }
        self.items = items;
    }

    /// Adds the stretches for a run of items that need no effect or clip.
    fn add_unstyled(&mut self, list: &DrawList, run: &[Item]) {
        // The items from `first` to `next` have no stretch yet, and those from `next` on have not been looked at.
        let (mut first, mut next) = (0, 0);
        while next < run.len() {
            let items = &run[next..][..self.count_sortable(&run[next..])];
            let is_present = |kind: &&Kind| items.iter().any(|item| item.needs == Needs::Only(**kind));
            let draws = [Kind::Boxes, Kind::Sprites, Kind::Glyphs].iter().filter(is_present).count() as u64;
            if is_worth(items, draws) {
                self.add_in_order(list, &run[first..next]);
                self.add_specialized(list, items);
                first = next + items.len();
            }
            next += items.len().max(1);
        }
        self.add_in_order(list, &run[first..]);
    }

    /// How many of the first `items` look the same when they are drawn kind by kind.
    fn count_sortable(&mut self, items: &[Item]) -> usize {
        let Self { sprites, glyphs, .. } = self;
        sprites.clear();
        glyphs.clear();
        let can_join = |&&Item { needs, bounds, .. }: &&Item| {
            match needs {
                _ if sprites.len() + glyphs.len() == MAX_BITMAPS => return false,
                Needs::Only(Kind::Boxes) if !sprites.overlaps(bounds) && !glyphs.overlaps(bounds) => {}
                Needs::Only(Kind::Sprites) if !glyphs.overlaps(bounds) => sprites.insert(bounds),
                Needs::Only(Kind::Glyphs) => glyphs.insert(bounds),
                _ => return false,
            }
            true
        };
        items.iter().take_while(can_join).count()
    }

    fn add_in_order(&mut self, list: &DrawList, items: &[Item]) {
        if !list.effects.is_empty() && is_worth(items, 1) {
            self.stretches.push((quads_of(items), Treatment::Unstyled));
        }
    }

    fn add_specialized(&mut self, list: &DrawList, items: &[Item]) {
        let of_kind = |kind| items.iter().filter(move |item| item.needs == Needs::Only(kind));
        let [boxes, sprites] = [Kind::Boxes, Kind::Sprites].map(|kind| {
            let start = self.copies.len() as u32;
            for item in of_kind(kind) {
                self.originals.push(item.quads.start);
                self.copies.push(list.quads[item.quads.start as usize]);
            }
            start..self.copies.len() as u32
        });
        let ends = of_kind(Kind::Glyphs).next().zip(of_kind(Kind::Glyphs).next_back());
        let glyphs = ends.map_or(0..0, |(first, last)| first.quads.start..last.quads.end);
        self.stretches.push((quads_of(items), Treatment::Specialized([boxes, sprites, glyphs])));
        self.specialized_pixels += pixels_of(items);
    }

    /// Calls `draw` with the route and the instances of each draw call that `quads` take.
    pub fn for_each_draw(&self, mut quads: Range<u32>, mut draw: impl FnMut(Route, Range<u32>)) {
        let mut draw_any = |route, instances: Range<u32>| {
            if !instances.is_empty() {
                draw(route, instances);
            }
        };
        let (first, end) = (self.stretches.partition_point(|(stretch, _)| stretch.end <= quads.start), quads.end);
        for (stretch, treatment) in self.stretches[first..].iter().take_while(|(stretch, _)| stretch.start < end) {
            let shared = stretch.start.max(quads.start)..stretch.end.min(end);
            draw_any(Route::Full, quads.start..shared.start);
            quads.start = shared.end;
            match treatment {
                Treatment::Hidden => {}
                Treatment::Unstyled => draw_any(Route::Unstyled, shared),
                Treatment::Specialized([boxes, sprites, glyphs]) => {
                    draw_any(Route::Only(Kind::Boxes), self.copies_of(&shared, boxes));
                    draw_any(Route::Only(Kind::Sprites), self.copies_of(&shared, sprites));
                    draw_any(Route::Only(Kind::Glyphs), glyphs.start.max(shared.start)..glyphs.end.min(shared.end));
                }
            }
        }
        draw_any(Route::Full, quads);
    }

    /// Those of `copies` whose originals are among `quads`.
    fn copies_of(&self, quads: &Range<u32>, copies: &Range<u32>) -> Range<u32> {
        let originals = &self.originals[copies.start as usize..copies.end as usize];
        let first_from = |quad| copies.start + originals.partition_point(|original| *original < quad) as u32;
        first_from(quads.start)..first_from(quads.end)
    }
}

fn quads_of(items: &[Item]) -> Range<u32> {
    items[0].quads.start..items[items.len() - 1].quads.end
}

/// Whether `items` are large enough to pay for `draws` calls of their own, and for splitting the one around them.
fn is_worth(items: &[Item], draws: u64) -> bool {
    pixels_of(items) >= (draws + 1) * PIXELS_PER_DRAW
}

fn pixels_of(items: &[Item]) -> u64 {
    items.iter().map(|item| item.bounds.area()).sum()
}
