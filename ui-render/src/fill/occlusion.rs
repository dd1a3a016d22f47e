//! Finds what is hidden under large opaque boxes and pictures.

use hudlight_draw_list::DrawList;

use super::items::Item;
use super::rects::Rect;
use super::{PIXELS_PER_DRAW, is_worth, pixels_of};

/// Only this many occluders count at once, the topmost first, so that the cost of an item is bounded.
const MAX_OCCLUDERS: usize = 8;

/// Marks the runs of items that later ones hide, where leaving a run out is worth splitting a draw call for.
pub(super) fn mark_hidden(list: &DrawList, items: &mut [Item]) {
    let Some(topmost) = items.iter().rposition(|item| occluded_by(item).is_some()) else { return };
    let (mut occluders, mut count) = ([Rect([0; 4]); MAX_OCCLUDERS], 0);
    for item in items[..=topmost].iter_mut().rev() {
        if item.is_backdrop {
            // A blur spreads what is under an occluder past its edges.
            count = 0;
            continue;
        }
        let hides = |occluder: &Rect| item.bounds.area() == 0 || occluder.contains(item.bounds);
        item.is_hidden = occluders[..count].iter().any(hides);
        if let Some(occluded) = occluded_by(item).filter(|_| !item.is_hidden && count < MAX_OCCLUDERS) {
            occluders[count] = occluded;
            count += 1;
        }
    }
    for run in items[..topmost].chunk_by_mut(|a, b| a.is_hidden == b.is_hidden) {
        if !is_worth(list, pixels_of(run), 0) {
            run.iter_mut().for_each(|item| item.is_hidden = false);
        }
    }
}

/// The pixels that an item hides, if they are many.
fn occluded_by(item: &Item) -> Option<Rect> {
    let inset = i32::from(item.opaque_inset.filter(|_| !item.is_in_layer)?);
    Some(item.bounds.inset(inset, inset)).filter(|occluded| occluded.area() >= PIXELS_PER_DRAW)
}
