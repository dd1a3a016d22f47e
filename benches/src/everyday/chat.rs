//! Counts the quads of a long chat, of which few lines are in sight.

use hudlight_engine::draw_list::{DrawList, Quad};
use hudlight_engine::glam::{Affine2, Mat2};
use hudlight_engine::{Element, Rect, UIContainer, UIScroll, Vec2};
use peer_common::Result;

use crate::rows::{self, WINDOW_SIZE, prose};
use crate::timing::{come_to_rest, fail_on_problem, new_ui};

const LINES_IN_SIGHT: f32 = 24.0;

/// The quads that the draw calls cover, empty ones too, and those of them that reach into the scroll view.
pub fn count_quads(lines: usize) -> Result<[usize; 2]> {
    let (mut ui, mut random) = (new_ui(), fastrand::Rng::with_seed(1));
    let height = WINDOW_SIZE[1] / LINES_IN_SIGHT;
    let line = |_| Element::new("Line", rows::label(&prose(&mut random, 30)).size(0.0, height));
    ui.spawn(rows::window(UIContainer::vstack(0.0), (0..lines).map(line)));
    ui.insert("List", UIScroll::default().stick_to_end(true));
    come_to_rest(&mut ui);
    fail_on_problem(&mut ui)?;

    let sight = ui.rect("List").ok_or("the chat is hidden")?;
    let list = ui.draw_list();
    let submitted = || list.batches.iter().flat_map(|batch| batch.quads.clone());
    let in_sight = submitted().filter(|index| reaches(list, &list.quads[*index as usize], sight));
    Ok([submitted().count(), in_sight.count()])
}

/// Nothing in the chat is turned, so two corners bound a quad.
fn reaches(list: &DrawList, quad: &Quad, sight: Rect) -> bool {
    let placement = &list.placements[quad.placement_index()];
    let to_view = Affine2::from_mat2_translation(Mat2::from_cols_array(&placement.axes), placement.translation.into());
    quad.edges(placement).is_some_and(|[left, top, right, bottom]| {
        let [near, far] = [Vec2::new(left, top), Vec2::new(right, bottom)].map(|at| to_view.transform_point2(at));
        far.x > sight.x && far.y > sight.y && near.x < sight.x + sight.w && near.y < sight.y + sight.h
    })
}
