//! Saves fragment work, which is most of what a UI costs a GPU.
//!
//! One pipeline can draw a whole list in paint order, but its shader must be ready for every kind of quad in every pixel.
//! Where many pixels are at stake, a stretch of the list is worth draw calls of its own. One that is hidden is left out.
//! In others, quads that do not overlap are put out of order, so that the boxes, the sprites and the glyphs can each be
//! drawn together by a specialised pipeline. The picture is the same either way.

mod items;
mod occlusion;
mod phases;
mod rects;

use std::ops::Range;

use hudlight_draw_list::{DrawList, Quad, Revision};

use items::{Item, Needs};
use phases::{Phase, Sorter};

/// How many pixels must get cheaper to pay for one more draw call.
const PIXELS_PER_DRAW: u64 = 1 << 17;
/// How many quads a frame can afford to look at. A longer list is drawn in paint order until it has stood still for as
/// many frames as looking at it is worth.
const QUADS_PER_FRAME: usize = 8192;
/// The same, while frame after frame uploads more than [`BUSY_BYTES`]. Those frames are the ones that are short of CPU time,
/// and what they found would last only until the next.
const QUADS_PER_BUSY_FRAME: usize = 2048;
const BUSY_BYTES: u64 = 16 << 10;
/// Looking at more quads than this would be a hitch, and they are too small for their fragments to matter most.
const MAX_QUADS: usize = 1 << 16;

/// A kind of quad that has a specialised pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Boxes,
    Sprites,
    Glyphs,
}

/// Which pipeline a draw call uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The pipeline that can draw all the list's quads.
    Full,
    /// The pipeline without effects or clips.
    Unstyled,
    Only(Kind),
}

/// One draw call.
#[derive(Clone)]
pub(crate) struct Draw {
    pub route: Route,
    /// Whether `instances` are among [`Stretches::copies`], and not the list's quads.
    pub is_copied: bool,
    pub instances: Range<u32>,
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

struct Stretch {
    quads: Range<u32>,
    /// Indices into [`Stretches::draws`]. A hidden stretch has none.
    draws: Range<usize>,
}

/// The stretches of a picture that are not simply drawn by the full pipeline.
#[derive(Default)]
pub(crate) struct Stretches {
    /// In paint order.
    stretches: Vec<Stretch>,
    draws: Vec<Draw>,
    /// The quads that are drawn out of order, but for glyphs. They are few among those, so gathering them costs less than
    /// running the vertex shader over the list for each phase.
    pub copies: Vec<Quad>,
    /// The index in the list of each copy.
    originals: Vec<u32>,
    pub hidden_pixels: u64,
    pub specialized_pixels: u64,
    version: Version,
    layers: Vec<Range<u32>>,
    /// How many quads the frames since the last change can afford together. `None` once they have been looked at.
    allowance: Option<usize>,
    /// Whether the last frame uploaded more than [`BUSY_BYTES`].
    was_busy: bool,
    items: Vec<Item>,
    sorter: Sorter,
}

impl Stretches {
    /// Brings the stretches up to date in a frame that has uploaded `bytes`, and returns whether they were made again.
    pub fn update(&mut self, picture: &Picture, bytes: u64) -> bool {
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
        let stays_busy = std::mem::replace(&mut self.was_busy, bytes > BUSY_BYTES) && self.was_busy;
        let earned = if stays_busy { QUADS_PER_BUSY_FRAME } else { QUADS_PER_FRAME };
        self.allowance = self.allowance.map(|allowance| allowance + earned);
        self.allowance.take_if(|allowance| *allowance >= quads.len()).inspect(|_| self.make(picture)).is_some()
    }

    fn make(&mut self, picture: &Picture) {
        let (mut items, mut sorter) = (std::mem::take(&mut self.items), std::mem::take(&mut self.sorter));
        items::find(picture, &mut items);
        occlusion::mark_hidden(picture.list, &mut items);
        self.draws.clear();
        self.copies.clear();
        self.originals.clear();
        for run in items.chunk_by(|a, b| a.is_hidden == b.is_hidden && (a.is_hidden || !b.is_at_layer_edge)) {
            if run[0].is_hidden {
                self.add(run, self.draws.len());
                self.hidden_pixels += pixels_of(run);
            } else {
                let rest = self.add_sortable(picture.list, run, 0..run.len(), &Phase::CHOICES, &mut sorter);
                self.add_in_order(picture.list, rest);
            }
        }
        (self.items, self.sorter) = (items, sorter);
    }

    /// Adds the stretches among the items of `run` in `range` that are worth sorting, and those of the items before them.
    /// Returns the items of `run` that follow the last.
    fn add_sortable<'a>(
        &mut self,
        list: &DrawList,
        mut run: &'a [Item],
        mut range: Range<usize>,
        choices: &[&[Phase]],
        sorter: &mut Sorter,
    ) -> &'a [Item] {
        let Some((allowed, narrower)) = choices.split_first() else { return run };
        if !is_worth(list, specialized_pixels(&run[range.clone()]), 1) {
            return run;
        }
        while !range.is_empty() {
            let phases = sorter.sort(&run[range.clone()], allowed);
            let (sorted, len) = (range.start..range.start + phases.len(), run.len());
            range.start += phases.len().max(1);
            let draws = phases.iter().fold(0_u8, |used, phase| used | 1 << *phase as u8).count_ones();
            let pixels = specialized_pixels(&run[sorted.clone()]);
            run = if is_worth(list, pixels, draws) {
                self.add_in_order(list, &run[..sorted.start]);
                self.add_sorted(list, &run[sorted.clone()], phases);
                self.specialized_pixels += pixels;
                &run[sorted.end..]
            } else {
                self.add_sortable(list, run, sorted, narrower, sorter)
            };
            let added = len - run.len();
            range = range.start - added..range.end - added;
        }
        run
    }

    /// Adds a stretch for each large run of `items` that needs none of a list's effects and clips.
    fn add_in_order(&mut self, list: &DrawList, items: &[Item]) {
        if list.effects.is_empty() {
            return;
        }
        for run in items.split(|item| item.needs == Needs::Styled).filter(|run| is_worth(list, pixels_of(run), 1)) {
            self.draws.push(Draw { route: Route::Unstyled, is_copied: false, instances: quads_of(run) });
            self.add(run, self.draws.len() - 1);
        }
    }

    fn add_sorted(&mut self, list: &DrawList, items: &[Item], phases: &[Phase]) {
        let first_draw = self.draws.len();
        for phase in Phase::ALL {
            let members = || items.iter().zip(phases).filter(|(_, own)| **own == phase).map(|(item, _)| item);
            let Some(first) = members().next() else { continue };
            let route = match first.needs {
                Needs::Only(kind) => Route::Only(kind),
                _ if members().any(|item| item.needs == Needs::Styled) => Route::Full,
                _ => Route::Unstyled,
            };
            let (is_copied, start) = (phase != Phase::Glyphs, self.copies.len() as u32);
            let instances = if is_copied {
                for item in members() {
                    self.originals.push(item.quads.start);
                    self.copies.push(list.quads[item.quads.start as usize]);
                }
                start..self.copies.len() as u32
            } else {
                first.quads.start..members().next_back().unwrap_or(first).quads.end
            };
            self.draws.push(Draw { route, is_copied, instances });
        }
        self.add(items, first_draw);
    }

    /// Adds a stretch for `items`, which the draws from `first_draw` on cover.
    fn add(&mut self, items: &[Item], first_draw: usize) {
        self.stretches.push(Stretch { quads: quads_of(items), draws: first_draw..self.draws.len() });
    }

    /// Calls `visit` with each draw call that `quads` take.
    pub fn for_each_draw(&self, mut quads: Range<u32>, mut visit: impl FnMut(Draw)) {
        let mut visit_any = |draw: Draw| {
            if !draw.instances.is_empty() {
                visit(draw);
            }
        };
        let in_order = |instances| Draw { route: Route::Full, is_copied: false, instances };
        let (first, end) = (self.stretches.partition_point(|stretch| stretch.quads.end <= quads.start), quads.end);
        for stretch in self.stretches[first..].iter().take_while(|stretch| stretch.quads.start < end) {
            let shared = intersection(&stretch.quads, &quads);
            visit_any(in_order(quads.start..shared.start));
            quads.start = shared.end;
            for draw @ Draw { is_copied, instances, .. } in &self.draws[stretch.draws.clone()] {
                let instances =
                    if *is_copied { self.copies_of(&shared, instances) } else { intersection(&shared, instances) };
                visit_any(Draw { instances, ..*draw });
            }
        }
        visit_any(in_order(quads));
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

fn intersection(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Whether making `pixels` cheaper pays for `draws` more calls, and for splitting the one around them.
fn is_worth(list: &DrawList, pixels: u64, draws: u32) -> bool {
    // The shader for effects and clips is much the longest, so a pixel that escapes it saves more.
    let weight = if list.effects.is_empty() { 1 } else { 2 };
    pixels * weight >= u64::from(draws + 1) * PIXELS_PER_DRAW
}

fn specialized_pixels(items: &[Item]) -> u64 {
    items.iter().filter(|item| matches!(item.needs, Needs::Only(_))).map(|item| item.bounds.area()).sum()
}

fn pixels_of(items: &[Item]) -> u64 {
    items.iter().map(|item| item.bounds.area()).sum()
}
