//! The edits that are held to how they grow from n to 10n, and to a frame's time at n.

use std::hint::black_box;

use hudlight_engine::{Anchor, Element, Input, Phase, UINode, UITextField, Vec2};
use peer_common::Result;

use super::list::List;
use super::{BUDGET, FRAMES, time_edit};
use crate::rows::{self, RowKind, WINDOW_CORNER, WINDOW_SIZE, prose};
use crate::timing::{come_to_rest, cpu_time, fail_on_problem, frame, median_and_worst, sample};

/// The most that a local edit may grow by. It should not grow at all, but a larger scene misses the processor's caches more.
const LOCAL: f64 = 3.0;
/// The same for an edit whose work is ten times as much.
const LINEAR: f64 = 20.0;

pub struct Other {
    pub name: &'static str,
    pub size: usize,
    pub most_growth: f64,
    /// The median and worst ms at a size.
    pub time: fn(usize) -> Result<[f64; 2]>,
}

pub const OTHERS: &[Other] = &[
    Other {
        name: "`rect` after each height edit in a stack",
        size: 200,
        most_growth: LINEAR,
        time: |size| {
            time_edit(list(size), |list, round| {
                for row in &list.rows {
                    list.ui.edit(*row, |row| row.h = rows::HEIGHT + [4.0, 0.0][round % 2]);
                    black_box(list.ui.rect(*row));
                }
            })
        },
    },
    Other {
        name: "`rect` after each spawn in a stack",
        size: 200,
        most_growth: LINEAR,
        time: |size| {
            time_filling(|list| {
                for number in 0..size {
                    let row = list.push(rows::row(list.kind, number));
                    black_box(list.ui.rect(row));
                }
            })
        },
    },
    Other {
        name: "Insert each row at the top",
        size: 500,
        most_growth: LINEAR,
        time: |size| {
            time_filling(|list| {
                for number in 0..size {
                    list.ui.spawn_at(Some("List".into()), 0, rows::row(list.kind, number)).expect("the list exists");
                }
            })
        },
    },
    Other {
        name: "Drag a window, with 16 mouse moves in a frame",
        size: 500,
        most_growth: LOCAL,
        time: |size| {
            time_edit(list(size), |list, round| {
                for step in round * 16..(round + 1) * 16 {
                    let corner = Vec2::from(WINDOW_CORNER) + Vec2::new(1.0, 0.25) * step as f32;
                    list.ui.input(Input::mouse(Phase::Move, corner + 10.0));
                    list.ui.edit("Window", |window| [window.x, window.y] = corner.into());
                }
            })
        },
    },
    Other {
        name: "Scroll with a screen reader on",
        size: 500,
        most_growth: LOCAL,
        time: |size| {
            let mut list = list(size);
            list.ui.input(Input::mouse(Phase::Move, Vec2::from(WINDOW_CORNER) + 50.0));
            list.ui.accessibility_update("");
            time_edit(list, |list, _| {
                list.ui.input(Input::Wheel(Vec2::new(0.0, 40.0)));
                black_box(list.ui.accessibility_update(""));
            })
        },
    },
    Other {
        name: "A hundred hit tests",
        size: 500,
        most_growth: LOCAL,
        time: |size| {
            time_edit(list(size), |list, _| {
                for _ in 0..100 {
                    let within = Vec2::new(list.random.f32(), list.random.f32()) * Vec2::from(WINDOW_SIZE);
                    black_box(list.ui.hit_entity(Vec2::from(WINDOW_CORNER) + within));
                }
            })
        },
    },
    Other {
        name: "A keystroke in one paragraph, by characters",
        size: 10_000,
        most_growth: LOCAL,
        time: |size| {
            let mut list = list(0);
            let field = UITextField::default()
                .lines(20)
                .max_length(u32::try_from(2 * size)?)
                .value(prose(&mut list.random, size));
            let node = rows::label("").at(Anchor::TopLeft, 1100.0, 100.0).size(600.0, 400.0);
            let field = list.ui.spawn(Element::new("Notes", node).with(field));
            if !list.ui.focus(field) {
                return Err("the field did not take focus".into());
            }
            come_to_rest(&mut list.ui);
            time_edit(list, |list, round| _ = list.ui.input(Input::Text(["a", "n", "d", " "][round % 4].into())))
        },
    },
    Other {
        name: "The first frame of new 85-letter labels",
        size: 200,
        most_growth: LINEAR,
        time: |size| {
            let mut random = fastrand::Rng::with_seed(1);
            time_filling(|list| {
                for _ in 0..size {
                    list.push(Element::new("Line", UINode::label(prose(&mut random, 85)).font_size(13.0)));
                }
            })
        },
    },
];

fn list(size: usize) -> List {
    List::new(RowKind::SetHeight, size)
}

/// Times `fill` and the frame after it, each time on an empty list in a new UI, so that nothing is cached.
fn time_filling(mut fill: impl FnMut(&mut List)) -> Result<[f64; 2]> {
    let mut outcome = Ok(());
    let times = sample(FRAMES / 2, BUDGET, |_| {
        let mut list = list(0);
        let time = cpu_time(|| {
            fill(&mut list);
            frame(&mut list.ui);
        });
        if let Err(problem) = fail_on_problem(&mut list.ui) {
            outcome = Err(problem);
        }
        time
    });
    outcome.map(|()| median_and_worst(times))
}
