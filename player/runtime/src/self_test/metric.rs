//! How near a layout or a picture must be to Chromium's. `tests/conformance/compare.py` has the same thresholds.

use hudlight_engine::{Rect, Ui};
use image::RgbImage;
use serde::Deserialize;

/// CSS px, on each of x, y, w and h.
const RECT_TOLERANCE: f64 = 0.4;
/// Of 255, on the mean colour of 3 × 3 and of 9 × 9 pixels.
const COLOR_TOLERANCES: [(usize, f64); 2] = [(3, 6.0), (9, 4.0)];
/// The pixels that an edge may move by.
pub const SLIP: f64 = 0.4;
/// The pixels that an edge may move by in a case that is marked loose.
pub const LOOSE_SLIP: f64 = 0.75;
/// A picture fails with more than `MAX_OFF` pixels off in any square of this side.
const WINDOW: usize = 16;
const MAX_OFF: usize = 8;

/// Where everything is, as `hudlight layout` prints it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    game_area: [f64; 4],
    screens: Vec<Screen>,
    elements: Vec<Element>,
    hits: Vec<Option<String>>,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Screen {
    name: String,
    showing: bool,
}

#[derive(Debug, Deserialize)]
struct Element {
    name: String,
    rect: Option<[f64; 4]>,
}

impl Layout {
    /// The layout of `ui`, and what takes a press at each of `points`.
    pub(super) fn of(ui: &mut Ui, points: &[[f32; 2]]) -> Self {
        let widened = |rect: Rect| <[f32; 4]>::from(rect).map(f64::from);
        let (mut screens, mut elements) = (Vec::new(), Vec::new());
        for entity in ui.entities().collect::<Vec<_>>() {
            let name = ui.name(entity).unwrap_or_default().to_owned();
            if ui.screen(entity).is_some() {
                screens.push(Screen { name: name.clone(), showing: ui.screen_visible(entity) });
            }
            if ui.node(entity).is_some() {
                elements.push(Element { name, rect: ui.rect(entity).map(widened) });
            }
        }
        let hits = points.iter().map(|point| ui.hit_test(*point).map(String::from)).collect();
        Self { game_area: widened(ui.game_area()), screens, elements, hits }
    }
}

/// Describes each way in which `got` differs from `want`.
pub fn layout_faults(got: &Layout, want: &Layout) -> Vec<String> {
    let is_near = |a: Option<[f64; 4]>, b: Option<[f64; 4]>| match a.zip(b) {
        Some((a, b)) => a.iter().zip(b).all(|(a, b)| (a - b).abs() <= RECT_TOLERANCE),
        None => a == b,
    };
    let mut faults = Vec::new();
    if !is_near(Some(got.game_area), Some(want.game_area)) {
        faults.push(format!("game area {:?}, not {:?}", got.game_area, want.game_area));
    }
    if got.screens != want.screens {
        faults.push(format!("screens {:?}, not {:?}", got.screens, want.screens));
    }
    if got.hits != want.hits {
        faults.push(format!("hits {:?}, not {:?}", got.hits, want.hits));
    }
    if !got.elements.iter().map(|element| &element.name).eq(want.elements.iter().map(|element| &element.name)) {
        faults.push("the elements are not the scene's, in scene order".into());
        return faults;
    }
    let misplaced = got.elements.iter().zip(&want.elements).filter(|(got, want)| !is_near(got.rect, want.rect));
    faults.extend(misplaced.map(|(got, want)| format!("{:?} at {:?}, not {:?}", want.name, got.rect, want.rect)));
    faults
}

/// Describes how `got` differs from `want`, if by more than moving its edges by `slip` would explain.
pub fn picture_fault(got: &RgbImage, want: &RgbImage, slip: f64) -> Option<String> {
    if got.dimensions() != want.dimensions() {
        return Some(format!("the picture is {:?}, not {:?}", got.dimensions(), want.dimensions()));
    }
    let (width, height) = (want.width() as usize, want.height() as usize);
    let off = off_pixels(got, want, slip);
    // For each square, by its far corner.
    let mut crowds = vec![0; (width + WINDOW) * (height + WINDOW)];
    for (x, y) in (0..off.len()).filter(|index| off[*index]).map(|index| (index % width, index / width)) {
        for row in y..y + WINDOW {
            crowds[row * (width + WINDOW) + x..][..WINDOW].iter_mut().for_each(|crowd| *crowd += 1);
        }
    }
    // Squares are centred on the picture's own pixels.
    let centres = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let crowd = |(x, y): &(usize, usize)| crowds[(y + WINDOW / 2) * (width + WINDOW) + x + WINDOW / 2];
    let worst = centres.max_by_key(crowd).filter(|worst| crowd(worst) > MAX_OFF)?;
    Some(format!("{} pixels off, worst around {worst:?}", off.iter().filter(|off| **off).count()))
}

/// Where the mean colour around a pixel differs by more than moving the nearby edges by `slip` would explain.
fn off_pixels(got: &RgbImage, want: &RgbImage, slip: f64) -> Vec<bool> {
    let width = want.width() as usize;
    let wanted: Vec<_> = want.iter().map(|channel| i16::from(*channel)).collect();
    let mut error: Vec<_> = got.iter().zip(&wanted).map(|(got, wanted)| i16::from(*got) - wanted).collect();
    let (mut high, mut low) = (spread(&wanted, width, 1, i16::max), spread(&wanted, width, 1, i16::min));
    let mut off = vec![false; wanted.len() / 3];
    for (size, tolerance) in COLOR_TOLERANCES {
        error = spread(&error, width, size / 3, |a, b| a + b);
        (high, low) = (spread(&high, width, size / 3, i16::max), spread(&low, width, size / 3, i16::min));
        for (index, off) in off.iter_mut().enumerate() {
            let [r, g, b] = [0, 1, 2].map(|channel| 3 * index + channel);
            let contrast = (high[r] - low[r]).max(high[g] - low[g]).max(high[b] - low[b]);
            let total = error[r].abs().max(error[g].abs()).max(error[b].abs());
            *off |= f64::from(total) / (size * size) as f64 > tolerance + f64::from(contrast) * slip / size as f64;
        }
    }
    off
}

/// Combines each RGB pixel with the eight that lie `step` away from it. The edges repeat outward.
fn spread(channels: &[i16], width: usize, step: usize, combine: impl Fn(i16, i16) -> i16) -> Vec<i16> {
    let rows: Vec<_> = channels.chunks(3 * width).collect();
    let mut combined = Vec::with_capacity(channels.len());
    for y in 0..rows.len() {
        let (above, below) = (rows[y.saturating_sub(step)], rows[(y + step).min(rows.len() - 1)]);
        let row: Vec<_> = (0..3 * width).map(|at| combine(combine(above[at], rows[y][at]), below[at])).collect();
        let padded = [row[..3].repeat(step), row.clone(), row[row.len() - 3..].repeat(step)].concat();
        combined.extend((0..row.len()).map(|at| combine(combine(padded[at], row[at]), padded[at + 6 * step])));
    }
    combined
}
