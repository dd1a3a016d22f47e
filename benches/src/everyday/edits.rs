//! The edits of a list that are held to a ratio to egui.

use hudlight_engine::{Element, View};

use super::list::{List, TEMPLATE};
use crate::rows::{self, LABELS, WINDOW_SIZE};
use crate::timing::{VIEW, frame};

pub const SIZES: [usize; 2] = [500, 5000];

const LOCAL: [f64; 2] = [5.0, 20.0];
const EVERY_ROW: [f64; 2] = [2.0, 2.0];

pub struct Edit {
    pub name: &'static str,
    /// How many times faster than egui it aims to be, at each of the [`SIZES`].
    pub targets: [f64; 2],
    /// Makes the edit, given how many times it has been made.
    pub step: fn(&mut List, usize),
}

pub const EDITS: &[Edit] = &[
    Edit {
        name: "Swap two rows",
        targets: LOCAL,
        step: |list, _| {
            let (in_sight, anywhere) = (list.random.usize(..10), list.random.usize(11..list.rows.len() - 1));
            list.move_before(anywhere, in_sight);
            list.move_before(in_sight, anywhere + 1);
            list.rows.swap(in_sight, anywhere);
        },
    },
    Edit {
        name: "Raise the window by `z`",
        targets: LOCAL,
        step: |list, round| _ = list.ui.edit("Window", |window| window.z = [2.0, 0.0][round % 2]),
    },
    Edit {
        name: "Hide the screen and show it",
        targets: LOCAL,
        step: |list, _| {
            list.ui.hide_screen("Screen");
            frame(&mut list.ui);
            list.ui.show_screen("Screen");
        },
    },
    Edit {
        name: "Disable the list",
        targets: LOCAL,
        step: |list, _| _ = list.ui.edit("List", |list| list.disabled = !list.disabled),
    },
    Edit {
        name: "Drop the first row and add a last",
        targets: LOCAL,
        step: |list, round| {
            list.push(rows::row(list.kind, list.rows.len() + round));
            list.rows.pop_front().map(|first| list.ui.destroy(first));
        },
    },
    Edit {
        name: "Resize the window",
        targets: EVERY_ROW,
        step: |list, round| _ = list.ui.edit("Window", |window| window.w = WINDOW_SIZE[0] + 3.0 * (round + 1) as f32),
    },
    Edit {
        name: "Resize the view, which rescales",
        targets: EVERY_ROW,
        step: |list, round| {
            let [width, height] = VIEW.map(|length| length - length / 120.0 * (round + 1) as f32);
            list.ui.set_view(View::new(width, height));
        },
    },
    Edit {
        name: "Hide every other row",
        targets: EVERY_ROW,
        step: |list, _| {
            for row in list.rows.iter().step_by(2) {
                list.ui.edit(*row, |row| row.visible = !row.visible);
            }
        },
    },
    Edit {
        name: "Sort with `move_before`",
        targets: EVERY_ROW,
        step: |list, _| {
            list.random.shuffle(list.rows.make_contiguous());
            for row in (0..list.rows.len() - 1).rev() {
                list.move_before(row, row + 1);
            }
        },
    },
    Edit {
        name: "Rebuild every row from a template",
        targets: [1.0, 1.0],
        step: |list, _| {
            let count = list.rows.len();
            for row in list.rows.drain(..) {
                list.ui.destroy(row);
            }
            for number in 0..count {
                let labels = LABELS.into_iter().zip(rows::texts(number));
                let blank = Element::instance(format!("Row {number}"), TEMPLATE);
                list.push(labels.fold(blank, |row, ((part, _), text)| row.set(part, "text", text)));
            }
        },
    },
];
