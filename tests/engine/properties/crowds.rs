//! Boxes with many followers are indexed, laid out by lines, culled and left for later. None of that may show.

use fastrand::Rng;
use serde_json::json;

use super::edits::assert_like_fresh;
use super::extras::{edit_extras, extra, stage};
use super::random::{self, pick};
use super::seeds;
use crate::support::accessibility::Listener;
use crate::support::*;

fn container(rng: &mut Rng) -> UIContainer {
    let justify = if rng.bool() { Justify::Start } else { pick(rng, Justify::ALL) };
    UIContainer::vstack(pick(rng, &[0.0, 2.5]))
        .layout(pick(rng, Flow::ALL))
        .wrap(rng.u8(..3) == 0)
        .padding([pick(rng, &[0.0, 3.3]), 5.0])
        .align(pick(rng, Alignment::ALL))
        .justify(justify)
        .columns(rng.u32(..4))
        .column_widths(pick(rng, &[&[][..], &[0.0], &[40.0], &[0.25, 0.5]]))
}

/// An element that takes no share of its container's length, with others in it that may stick out.
fn item(rng: &mut Rng) -> Element {
    let mut node = random::node(rng).visible(rng.u8(..10) > 0).follow_parent(true);
    node.h = pick(rng, &[0.0, 0.0, 14.0, 30.5]);
    node.w = pick(rng, &[0.0, 0.0, 0.0, 25.0, 60.3]);
    node.y *= 10.0;
    let inner = (0..rng.u8(..3)).map(|_| Element::new("", random::node(rng).follow_parent(true))).collect::<Vec<_>>();
    let element = Element::new(pick(rng, &random::NAMES), node).children(inner);
    match rng.u8(..8) {
        0 | 1 => element.with(UIContainer::hstack(3.0)),
        2 => element.with(container(rng)),
        3 => element.with(UILayoutItem::default().align(pick(rng, Alignment::ALL)).min_h(9.0).max_w(50.0)),
        _ => element,
    }
}

fn crowd(rng: &mut Rng) -> Element {
    let size = [pick(rng, &[0.0, 200.0, 200.0]), pick(rng, &[0.0, 150.0, 150.0])];
    let mut crowd = Element::new("Crowd", placed(UINode::panel(), [9.0, 12.0, size[0], size[1]]));
    if rng.u8(..6) > 0 {
        crowd = crowd.with(container(rng));
    }
    if size[1] > 0.0 && rng.u8(..4) > 0 {
        crowd = crowd.with(UIScroll::default().horizontal(rng.bool()));
    }
    crowd.children((0..rng.usize(28..90)).map(|_| item(rng)).collect::<Vec<_>>())
}

fn edit_crowd(rng: &mut Rng, ui: &mut Harness, held: &mut Option<&'static str>) {
    let crowd = ui.find("Crowd").unwrap_or_else(|| ui.spawn(crowd(rng)));
    let items: Vec<_> = ui.children(crowd).collect();
    let one = rng.choice(&items).copied().unwrap_or_else(|| ui.spawn_in(crowd, item(rng)).unwrap());
    let (index, inner) = (rng.usize(..=items.len()), ui.children(one).next().unwrap_or(one));
    match rng.u8(..24) {
        0..=2 => _ = ui.spawn_at(Some(crowd.into()), index, item(rng)).unwrap(),
        3 | 4 => _ = ui.destroy(one),
        5 | 6 => ui.insert_child(Some(crowd), index, one).unwrap(),
        7 => _ = ui.edit(one, |node| node.visible = !node.visible),
        8 => _ = ui.edit(one, |node| node.h = pick(rng, &[0.0, 8.0, 44.0])),
        9 | 10 => _ = ui.edit(inner, |node| random::change(rng, node)),
        11 => _ = ui.set_text(inner, pick(rng, &["", "A", "Many words that may wrap", "Two\nlines"])),
        12 if rng.u8(..3) == 0 => _ = ui.edit(crowd, |node| node.w = pick(rng, &[0.0, 140.5, 260.0])),
        13 if ui.get::<UIScroll>(crowd).is_some() => {
            let fields = json!({"x": rng.u16(..900), "y": rng.u16(..2000), "horizontal": rng.bool()});
            ui.set_component(crowd, "UIScroll", Some(&fields)).unwrap();
        }
        14 => _ = ui.rect(inner),
        15 if rng.u8(..4) == 0 => _ = ui.insert(crowd, container(rng)),
        16 if rng.u8(..3) == 0 => {
            _ = ui.edit(crowd, |node| (node.visible, node.disabled) = (rng.u8(..4) > 0, rng.bool()))
        }
        17 => {
            let (name, fields) = extra(rng);
            ui.set_component(pick(rng, &[one, inner, inner]), name, Some(&fields)).unwrap();
        }
        18 => edit_extras(rng, ui, held),
        19 => ui.settle(),
        _ => _ = ui.draw_list(),
    }
}

fn ask_every_rect(ui: &mut Ui) -> Vec<Option<Rect>> {
    Vec::from_iter(ui.entities()).into_iter().map(|entity| ui.rect(entity)).collect()
}

#[test]
fn any_edits_to_a_crowd_draw_as_the_same_scene_laid_out_whole() {
    let mut ink_drawn = 0.0;
    for (seed, mut rng) in seeds(24) {
        let (mut ui, mut held) = (stage(), None);
        ui.spawn(crowd(&mut rng));
        for round in 0..3 {
            let what = format!("seed {seed}, round {round}");
            (0..30).for_each(|_| edit_crowd(&mut rng, &mut ui, &mut held));
            ui.advance(std::time::Duration::ZERO);
            ui.hold(held);
            let lazy = ui.picture();
            ask_every_rect(&mut ui);
            assert_alike(&ui.picture(), &lazy, &what);
            ink_drawn += assert_like_fresh(&mut ui, stage(), held, &what);
        }
    }
    assert!(ink_drawn > 1e5, "the scenes are not blank");
}

#[test]
fn a_screen_reader_and_focus_keep_up_with_a_crowd() {
    for (seed, mut rng) in seeds(20) {
        let [mut lazy, mut eager] = [(); 2].map(|()| stage());
        let scene = crowd(&mut rng);
        lazy.spawn(scene.clone());
        eager.spawn(scene);
        let mut listener = Listener::new(&mut lazy);
        for step in 0..40 {
            let (key, edit_seed) = (pick(&mut rng, &["Tab", "Shift+Tab", "ArrowDown", "ArrowRight"]), rng.u64(..));
            let focused = [(&mut lazy, false), (&mut eager, true)].map(|(ui, is_eager)| {
                edit_crowd(&mut Rng::with_seed(edit_seed), ui, &mut None);
                ui.settle();
                if is_eager {
                    ask_every_rect(ui);
                }
                if step % 3 == 0 {
                    ui.key(key);
                }
                ui.focused().map(|entity| (ui.rect(entity), ui.entities().position(|other| other == entity)))
            });
            assert_eq!(focused[0], focused[1], "seed {seed}, step {step}");
            listener.catch_up(&mut lazy);
        }
        assert_eq!(listener.outline(true), Listener::new(&mut eager).outline(true), "seed {seed}");
    }
}

#[test]
fn lines_put_items_where_flexbox_does() {
    for (seed, mut rng) in seeds(60) {
        let flow = container(&mut rng).layout(pick(&mut rng, &[Flow::VStack, Flow::HStack]));
        let stack = crowd(&mut rng).with(flow).children((0..10).map(|_| item(&mut rng)).collect::<Vec<_>>());
        // An item that asks for a share has the stack laid out whole. Its limits keep it the same size.
        let [by_lines, whole] = [0.0, 1.0].map(|fill| {
            let limits = UILayoutItem::default().fill(fill).min_w(9.0).max_w(9.0).min_h(9.0).max_h(9.0);
            let mut ui = stage();
            ui.spawn(stack.clone().child(Element::new("", UINode::panel()).with(limits)));
            (ask_every_rect(&mut ui), ui.scroll_range("Crowd"))
        });
        assert_eq!(by_lines.1, whole.1, "seed {seed}");
        for (index, pair) in by_lines.0.into_iter().zip(whole.0).enumerate() {
            let [ours, theirs] = <[_; 2]>::from(pair).map(|rect| <[f32; 4]>::from(rect.unwrap_or_default()));
            let is_near = ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 0.04);
            assert!(is_near, "seed {seed}, element {index}: {ours:?} is not {theirs:?}");
        }
    }
}

#[test]
fn a_small_view_or_a_clip_shows_just_that_part_of_the_whole_picture() {
    for (seed, mut rng) in seeds(20) {
        let (width, height) = (rng.u16(60..160), rng.u16(60..160));
        let mut text = flat(&"Long lines, cut off at the edge\n".repeat(20)).at(Anchor::TopLeft, 0.0, 0.0);
        (0..4).for_each(|_| random::change(&mut rng, &mut text));
        let content = Element::new("", placed(UINode::label(""), [0.0, 0.0, 300.0, 220.0]))
            .children((0..6).map(|_| item(&mut rng)).collect::<Vec<_>>())
            .children([crowd(&mut rng), Element::new("", text)]);
        let window = Element::new("", placed(UINode::label(""), [0.0, 0.0, width.into(), height.into()]))
            .with(UIContainer::default().layout(Flow::Absolute))
            .child(content);
        let picture = |view: View, clip: bool| {
            let mut ui = stage().with_view(view);
            ui.spawn(window.clone().with(UIGroup::default().clip(clip)));
            image::imageops::crop_imm(&ui.picture(), 0, 0, width.into(), height.into()).to_image()
        };
        let large = View::new(400.0, 400.0);
        let whole = picture(large, false);
        assert_alike(
            &whole,
            &picture(View::new(width.into(), height.into()), false),
            &format!("seed {seed}, the view"),
        );
        assert_alike(&whole, &picture(large, true), &format!("seed {seed}, the clip"));
    }
}

#[test]
fn indices_and_names_agree_with_a_walk_through_any_moves() {
    for (seed, mut rng) in seeds(10) {
        let mut ui = Ui::new();
        let row = |name: &str| Element::group(name).child(Element::group("Label"));
        let lists = [(); 2].map(|()| ui.spawn(Element::group("List").children((0..40).map(|_| row("Row")))));
        for step in 0..600 {
            let (list, from) = (pick(&mut rng, &lists), pick(&mut rng, &lists));
            let one =
                rng.choice(Vec::from_iter(ui.children(from))).unwrap_or_else(|| ui.spawn_in(from, row("Row")).unwrap());
            let others = ui.children(list).filter(|other| *other != one).count();
            // Crowding one place uses up the room between ranks.
            let index = if step % 200 < 120 { 20 } else { rng.usize(..60) };
            match rng.u8(..6) {
                0 => _ = ui.destroy(one),
                1 => _ = ui.spawn_at(Some(list.into()), index, row(pick(&mut rng, &["Row", "Rare"]))).unwrap(),
                _ => {
                    ui.insert_child(Some(list), index, one).unwrap();
                    assert_eq!(
                        ui.children(list).position(|child| child == one),
                        Some(index.min(others)),
                        "seed {seed}"
                    );
                    assert_eq!(ui.child_index(one), Some(index.min(others)), "seed {seed}");
                }
            }
            let name = pick(&mut rng, &["Row", "Rare", "Label"]);
            let walked = Vec::from_iter(ui.entities().filter(|entity| ui.name(*entity) == Some(name)));
            assert_eq!((ui.find(name), ui.count(name)), (walked.first().copied(), walked.len()), "seed {seed}");
            assert_eq!(ui.find_all(name), walked, "seed {seed}");
            let is_inside =
                |entity: &Entity| std::iter::successors(Some(*entity), |it| ui.parent(*it)).any(|it| it == list);
            assert_eq!(ui.find_in(list, name), walked.into_iter().find(is_inside), "seed {seed}");
        }
    }
}
