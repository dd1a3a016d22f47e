//! Counts of work, which is what keeps frames quick. Times are for the benchmarks.

use std::time::Duration;

use hudlight_render::{Offscreen, Renderer};

use crate::support::*;

fn card(index: usize) -> Element {
    let (x, y) = ((index % 160) as f32 * 12.0, (index / 160) as f32 * 13.0);
    let label = |text: &str, y| flat(text).font_size(3.0).y(y);
    Element::new(format!("Card {index}"), placed(UINode::panel(), [x, y, 11.0, 12.0])).children([
        Element::new(format!("Icon {index}"), placed(UINode::sprite("coin"), [0.0, 0.0, 4.0, 4.0])),
        Element::new(format!("Title {index}"), label("Iron Axe", 4.0)),
        Element::new(format!("Value {index}"), label("1234567890", 0.0)),
        Element::new(format!("Use {index}"), placed(UINode::button("Use").font_size(3.0), [0.0, 8.0, 10.0, 4.0])),
    ])
}

/// Five elements to a card, as in the benchmark, drawn once.
fn cards(elements: usize) -> Harness {
    let mut ui = sized(1920.0, 1080.0);
    ui.add_image("coin", read("conformance/assets/images/coin.png"));
    (0..elements.div_ceil(5)).for_each(|index| _ = ui.spawn(card(index)));
    ui.exact_draw_list();
    ui.frame();
    ui
}

#[derive(Debug, PartialEq)]
struct Cost {
    work: [u64; 5],
    allocations: u64,
    uploaded_bytes: u64,
}

fn work(Stats { shaped, measured, placed, painted, rasterized, .. }: Stats) -> [u64; 5] {
    [shaped, measured, placed, painted, rasterized]
}

/// What a frame with `change` in it costs.
fn cost(ui: &mut Harness, change: impl FnOnce(&mut Ui)) -> Cost {
    let before = ui.stats();
    let allocated = allocation_counter::measure(|| {
        change(ui);
        ui.advance(Duration::from_millis(16));
        ui.draw_list();
    });
    Cost {
        work: work(ui.stats() - before),
        allocations: allocated.count_total,
        uploaded_bytes: ui.frame().uploaded_bytes,
    }
}

const FREE: Cost = Cost { work: [0; 5], allocations: 0, uploaded_bytes: 0 };

#[test]
fn an_idle_frame_does_nothing() {
    let mut ui = cards(640);
    assert_eq!(cost(&mut ui, |_| {}), FREE);
    assert_eq!(cost(&mut ui, |ui| _ = ui.set_text("Value 3", "1234567890")).work, FREE.work);
    assert_eq!(cost(&mut ui, |ui| ui.set_view(ui.view())), FREE);
    assert_eq!(ui.next_frame(), None);

    let gpu = hudlight_harness::gpu();
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
    renderer.prepare(ui.draw_list()).unwrap();
    assert_eq!(allocation_counter::measure(|| _ = renderer.prepare(ui.draw_list())).count_total, 0);
}

#[test]
fn a_change_costs_the_same_among_64_elements_as_among_64_000() {
    let changes: [fn(&mut Ui); 6] = [
        |ui| assert!(ui.set_text("Value 3", "42") && ui.find("Value 7").is_some()),
        |ui| assert!(ui.set_text("Value 3", "987654321")),
        |ui| assert!(ui.edit("Card 2", |card| card.x += 0.3)),
        |ui| _ = ui.spawn_in("Card 5", Element::new("New", flat("1").font_size(3.0))).unwrap(),
        |ui| assert!(ui.destroy("New")),
        |ui| assert!(ui.find("Use 11").is_some()),
    ];
    let [small, large] = [64, 64_000].map(|elements| {
        let mut ui = cards(elements);
        assert_eq!(ui.frame().draw_calls, 1);
        // The first round grows buffers that are then kept.
        [(); 2].map(|()| changes.map(|change| cost(&mut ui, change))).into_iter().next_back().unwrap()
    });
    for (small, large) in small.iter().zip(&large) {
        assert_eq!(small.work, large.work);
        assert!(large.uploaded_bytes <= 4096 && small.allocations.max(large.allocations) <= 4, "{large:?}");
    }
    let expected = [[1, 1, 1, 1, 0], [1, 1, 1, 1, 0], [0, 0, 5, 0, 0], [0, 1, 1, 1, 0], [0; 5], [0; 5]];
    assert_eq!(large.map(|cost| cost.work), expected);
}

#[test]
fn a_colour_change_only_paints() {
    let mut ui = cards(64);
    let recolor = |node: &mut UINode| (node.color, node.bg, node.opacity) = (Color::BLACK, Color::WHITE, 0.3);
    assert_eq!(cost(&mut ui, |ui| _ = ui.edit("Use 1", recolor)).work, [0, 0, 0, 1, 0]);
}

#[test]
fn a_resize_shapes_nothing_and_comes_to_rest() {
    let mut ui = cards(64);
    ui.set_reference_height(100.0);
    for height in 100..130_u8 {
        assert_eq!(cost(&mut ui, |ui| ui.set_view(View::new(300.0, height.into()))).work[0], 0);
    }
    let frames_to_rest = (0..10).find(|_| {
        ui.frame();
        ui.next_frame().is_none()
    });
    assert!(frames_to_rest.is_some());
    let before = ui.stats();
    ui.exact_draw_list();
    assert_eq!(ui.stats(), before, "the frames that it asked for made it exact");
}

#[test]
fn a_turning_label_is_not_painted_again() {
    let mut ui = Harness::new();
    put(&mut ui, "label", UINode::label("Critical!").rotation(1.0));
    ui.picture();
    for _ in 0..50 {
        assert_eq!(cost(&mut ui, |ui| _ = ui.edit("label", |label| label.rotation += 7.0)).work, [0, 0, 1, 0, 0]);
    }
}

#[test]
fn an_ordinary_hud_is_one_draw_call() {
    for scene in ["mixed-01", "nine-slice", "drop-shadows", "text-emoji"] {
        let mut ui = Harness::open(path(&format!("conformance/scenes/{scene}.json")));
        ui.exact_draw_list();
        assert_eq!(ui.frame().draw_calls, 1, "{scene}");
    }
}

fn with_a_hidden_shop() -> Harness {
    let mut ui = cards(5);
    ui.add_image("valley", read("conformance/assets/images/valley.png"));
    ui.add_image("shield", read("conformance/assets/images/shield.svg"));
    ui.add_clip(UIClip::new("slide", 1.0).looping().track("", Prop::X, [(0.0, 0.0), (1.0, 99.0)]));
    ui.spawn(Element::screen("Shop", UIScreen::new().visible(false)).children([
        Element::new("", UINode::sprite("valley")).playing("slide"),
        Element::new("", UINode::sprite("shield").shadow(2.0).shadow_blur(3.0)),
        Element::new("", UINode::label("Welcome, traveller")),
    ]));
    ui
}

#[test]
fn a_hidden_screen_costs_nothing_and_holds_no_pixels() {
    let (mut ui, without) = (with_a_hidden_shop(), cards(5));
    assert_eq!(cost(&mut ui, |_| {}).work, FREE.work);
    assert_eq!(cost(&mut ui, |_| {}), FREE);
    assert_eq!((ui.memory(), ui.next_frame()), (without.memory(), None));
    ui.show_screen("Shop");
    ui.exact_draw_list();
    assert!(ui.memory().images > without.memory().images);
}

#[test]
fn a_preloaded_screen_shows_whole_with_no_shaping_or_rasterising() {
    let (mut ui, mut cold) = (with_a_hidden_shop(), with_a_hidden_shop());
    let before = ui.stats();
    assert!(ui.preload_screen("Shop") && !ui.preload_screen("Nowhere"));
    while ui.is_preloading() {
        ui.frame();
    }
    ui.show_screen("Shop");
    let quads = ui.frame().quads;
    let Stats { shaped, rasterized, .. } = ui.stats() - before;
    assert_eq!((shaped, rasterized), (0, 0));

    cold.show_screen("Shop");
    assert_alike(&cold.picture(), &ui.picture(), "the preloaded screen");
    assert_eq!(ui.frame().quads, quads, "nothing was left for later");
}

#[test]
fn a_large_image_is_decoded_off_the_frames_thread() {
    let mut ui = sized(100.0, 100.0);
    ui.add_image("noise", png(512, 512, |x, y| (x * 7919 + y).wrapping_mul(2_654_435_761).to_be_bytes()));
    put(&mut ui, "", UINode::sprite("noise"));
    let allocated = allocation_counter::measure(|| {
        while ui.next_frame().is_some() {
            ui.draw_list();
        }
    });
    assert!(ui.memory().images >= 1 << 20 && ui.draw_list().batches.len() == 1);
    assert!(allocated.bytes_max < 1 << 20, "{allocated:?}");
}
