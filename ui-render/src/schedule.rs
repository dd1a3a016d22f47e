//! Splits a picture's steps into rounds. A backdrop blur reads what has been drawn so far, which ends a pass. So a round
//! first reads the picture, for one blur and for any saves, and then draws its steps in one pass.
//!
//! A few backdrops keep paint order. With many, steps that do not overlap are put out of order, so that a grid of cards
//! takes as many rounds as one card does.

use std::ops::Range;

use hudlight_draw_list::{Backdrop, DrawList};

use crate::backdrop_blur::{Blur, area};
use crate::plan::Step;

/// Past this many backdrops, looking at every quad to reorder them costs less than the passes that it saves.
const MAX_BACKDROPS_IN_ORDER: usize = 32;
const MAX_BLUR_ROUNDS: usize = 1000;
/// The pixels that a picture's blurs may read together are the greater of these two.
const MAX_BLURRED_VIEWS: u64 = 16;
const MAX_BLURRED_PIXELS: u64 = 20_000_000;

#[derive(Default)]
pub(crate) struct Round {
    /// The blur that this round's backdrops show.
    pub blur: Option<Blur>,
    pub steps: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Schedule {
    /// The rounds in order. The first reads nothing.
    pub rounds: Vec<Round>,
}

impl Schedule {
    /// Splits `steps` into rounds for a target of `size`, and sorts them from paint order into drawing order. Fails with the
    /// quad of the first backdrop that is past the limits.
    pub fn make(&mut self, list: &DrawList, steps: &mut Vec<Step>, size: [u32; 2]) -> Result<(), u32> {
        self.rounds.push(Round::default());
        if steps.iter().filter(|step| matches!(step, Step::Backdrop { .. } | Step::Save(_))).count()
            > MAX_BACKDROPS_IN_ORDER
        {
            return self.reorder(list, steps, size);
        }
        self.keep_order(list, steps);
        Ok(())
    }

    fn keep_order(&mut self, list: &DrawList, steps: &[Step]) {
        // The backdrop that the last round's blur was made for, while that still shows what is under others.
        let mut shared = None;
        for (index, step) in steps.iter().enumerate() {
            match *step {
                Step::Backdrop { backdrop, .. } => {
                    let own = &list.backdrops[backdrop];
                    if !shared.is_some_and(|first| can_share(own, &list.backdrops[first..backdrop])) {
                        self.rounds.push(Round { blur: Some(Blur::new(own.sigma)), steps: index..index });
                        shared = Some(backdrop);
                    }
                    if let Some(Round { blur: Some(blur), .. }) = self.rounds.last_mut() {
                        blur.bounds.push(own.bounds);
                    }
                }
                Step::Save(_) => {
                    self.rounds.push(Round { blur: None, steps: index..index });
                    shared = None;
                }
                Step::Restore(_) => shared = None,
                _ => {}
            }
            if let Some(round) = self.rounds.last_mut() {
                round.steps.end = index + 1;
            }
        }
    }

    /// Puts each step in the earliest round that comes after all that it overlaps.
    fn reorder(&mut self, list: &DrawList, steps: &mut Vec<Step>, size: [u32; 2]) -> Result<(), u32> {
        let mut grid = Grid::new(size);
        let mut placed: Vec<(usize, Step)> = Vec::with_capacity(steps.len());
        let whole = area([0, 0, size[0], size[1]]);
        let mut pixels_left = MAX_BLURRED_PIXELS.max(MAX_BLURRED_VIEWS * whole);
        // What the members of each round's blur read. One box around them all never reads more than the whole.
        let mut pixels_read = Vec::new();
        for step in steps.drain(..) {
            match step {
                Step::Quads { quads, texture, shader } => {
                    let first = placed.len();
                    for index in quads {
                        let Some(bounds) = quad_bounds(list, index, size) else { continue };
                        let round = grid.draw(bounds, 0);
                        match placed[first..].last_mut() {
                            Some((last, Step::Quads { quads, .. })) if *last == round && quads.end == index => {
                                quads.end += 1
                            }
                            _ => placed.push((round, Step::Quads { quads: index..index + 1, texture, shader })),
                        }
                    }
                }
                Step::Backdrop { quad, backdrop } => {
                    let Backdrop { sigma, bounds, .. } = list.backdrops[backdrop];
                    let reads = Blur::new(sigma).reads(bounds, size);
                    // As in paint order, it need not wait for what its own round draws beside it.
                    let earliest =
                        (grid.latest(bounds, |cell| cell.drawn) + 1).max(grid.latest(reads, |cell| cell.drawn));
                    let earliest = earliest.max(grid.latest(bounds, |cell| cell.read));
                    let fits = |round: &Round| round.blur.as_ref().is_none_or(|blur| blur.sigma == sigma);
                    let round = (earliest..self.rounds.len())
                        .find(|index| fits(&self.rounds[*index]))
                        .unwrap_or(self.rounds.len());
                    pixels_read.resize(pixels_read.len().max(round + 1), 0);
                    let pixels = area(reads).min(whole - pixels_read[round]);
                    if round > MAX_BLUR_ROUNDS || pixels > pixels_left {
                        return Err(quad);
                    }
                    pixels_left -= pixels;
                    pixels_read[round] += pixels;
                    self.round(round).blur.get_or_insert_with(|| Blur::new(sigma)).bounds.push(bounds);
                    grid.read(reads, round);
                    placed.push((grid.draw(bounds, round), step));
                }
                Step::Save(saved) => {
                    let round = grid.latest(saved.bounds, |cell| cell.drawn) + 1;
                    self.round(round);
                    grid.read(saved.bounds, round);
                    placed.push((round, step));
                }
                Step::Restore(saved) => placed.push((grid.draw(saved.bounds, 0), step)),
                Step::Layer { bounds, .. } => placed.push((grid.draw(bounds, 0), step)),
                // Only pages have these.
                Step::Enter { .. } => {}
            }
        }
        placed.sort_by_key(|(round, _)| *round);
        for (round, step) in placed {
            let range = &mut self.rounds[round].steps;
            if range.end == 0 {
                range.start = steps.len();
            }
            steps.push(step);
            range.end = steps.len();
        }
        Ok(())
    }

    /// The round at `index`, which is added if it is the next.
    fn round(&mut self, index: usize) -> &mut Round {
        if index == self.rounds.len() {
            self.rounds.push(Round::default());
        }
        &mut self.rounds[index]
    }
}

/// Whether `own` is like the first of the `earlier` backdrops, and has had nothing drawn under it since.
fn can_share(own: &Backdrop, earlier: &[Backdrop]) -> bool {
    let is_clear_of =
        |other: [u32; 4]| (0..2).any(|axis| own.bounds[axis] >= other[axis + 2] || other[axis] >= own.bounds[axis + 2]);
    earlier.first().is_some_and(|first| first.sigma == own.sigma) && earlier.iter().all(|it| is_clear_of(it.covered))
}

/// The pixels that a quad may touch. `None` if there are none.
fn quad_bounds(list: &DrawList, index: u32, size: [u32; 2]) -> Option<[u32; 4]> {
    let quad = &list.quads[index as usize];
    let placement = &list.placements[quad.placement_index()];
    let [left, top, right, bottom] = placement.bounds(quad.edges(placement)?);
    let edges = [left, top, right.ceil(), bottom.ceil()];
    Some(std::array::from_fn(|edge| (edges[edge] as u32).min(size[edge % 2]))).filter(|bounds| area(*bounds) > 0)
}

/// The last rounds to touch a square of the target.
#[derive(Clone, Copy, Default)]
struct Cell {
    drawn: usize,
    read: usize,
}

struct Grid {
    /// The side of a cell, in pixels.
    side: u32,
    columns: usize,
    cells: Vec<Cell>,
}

impl Grid {
    const MAX_CELLS_ACROSS: u32 = 256;

    fn new(size: [u32; 2]) -> Self {
        let side = size[0].max(size[1]).div_ceil(Self::MAX_CELLS_ACROSS).max(2);
        let [columns, rows] = size.map(|length| length.div_ceil(side) as usize);
        Self { side, columns, cells: vec![Cell::default(); columns * rows] }
    }

    fn rows(&mut self, [left, top, right, bottom]: [u32; 4]) -> impl Iterator<Item = &mut [Cell]> {
        let [left, top] = [left, top].map(|edge| (edge / self.side) as usize);
        let [right, bottom] = [right, bottom].map(|edge| edge.div_ceil(self.side) as usize);
        self.cells.chunks_mut(self.columns).take(bottom).skip(top).filter_map(move |row| row.get_mut(left..right))
    }

    fn latest(&mut self, bounds: [u32; 4], round: impl Fn(&Cell) -> usize) -> usize {
        self.rows(bounds).filter_map(|row| row.iter().map(&round).max()).max().unwrap_or(0)
    }

    fn read(&mut self, bounds: [u32; 4], round: usize) {
        for cell in self.rows(bounds).flatten() {
            cell.read = cell.read.max(round);
        }
    }

    /// Returns the round to draw in: `earliest`, or a later one that has drawn or read there.
    fn draw(&mut self, bounds: [u32; 4], earliest: usize) -> usize {
        let round = self.latest(bounds, |cell| cell.drawn.max(cell.read)).max(earliest);
        for cell in self.rows(bounds).flatten() {
            cell.drawn = round;
        }
        round
    }
}
