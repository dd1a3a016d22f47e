//! Fragments that are saved: hidden ones, empty ones, and those that get a shorter shader. The picture never changes.

use fastrand::Rng;
use hudlight_engine::draw_list::{DrawList, Quad, Shape, Tracked};
use hudlight_render::{FrameStats, Offscreen, Renderer, wgpu};

use crate::support::random::{self, pick, seeds};
use crate::support::*;

const VIEW: [f32; 4] = [0.0, 0.0, 1280.0, 720.0];
const VIEW_PIXELS: u64 = 1280 * 720;

fn stage() -> Harness {
    let mut ui = sized(VIEW[2], VIEW[3]);
    random::stock(&mut ui);
    ui
}

fn renderer() -> Renderer {
    let gpu = hudlight_harness::gpu();
    Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT)
}

fn draw(renderer: &mut Renderer, list: &DrawList) -> (RgbaImage, FrameStats) {
    let gpu = hudlight_harness::gpu();
    let (target, mut encoder) =
        (Offscreen::new(&gpu, list.size).unwrap(), gpu.device.create_command_encoder(&Default::default()));
    target.clear(&mut encoder, wgpu::Color { r: 0.2, g: 0.5, b: 0.3, a: 1.0 });
    let stats = renderer.render(&mut encoder, target.view(), list).unwrap();
    (RgbaImage::from_raw(list.size[0], list.size[1], target.read(encoder).unwrap()).unwrap(), stats)
}

fn tracked<T: Copy>(items: &[T]) -> Tracked<T> {
    let mut list = Tracked::new(32);
    if let Some(first) = items.first() {
        list.resize(items.len(), *first);
        list.write(0..items.len()).copy_from_slice(items);
    }
    list
}

/// A copy of `list` with its hollow quads made whole, and too long for a renderer to look into in its first frame.
fn without_savings(list: &DrawList) -> DrawList {
    // Where a clip fades a box, a whole shadow would show through it as a dark fringe, which a hollow one rightly lacks.
    let is_clipped = |quad: &Quad| list.clips.get(quad.placement_index()).is_some_and(|clip| clip.outer != 0);
    let whole = |quad: &Quad| match quad.texels[2] {
        _ if !quad.is_hollow() || (quad.shape == Shape::Box as u8 && is_clipped(quad)) => *quad,
        1 => Quad { texels: [0; 4], ..*quad },
        _ => Quad::EMPTY,
    };
    let quads: Vec<_> = list.quads.iter().map(whole).chain(vec![Quad::EMPTY; 10_000]).collect();
    DrawList {
        quads: tracked(&quads),
        placements: tracked(&list.placements),
        effects: tracked(&list.effects),
        clips: tracked(&list.clips),
        atlases: list.atlases.clone(),
        batches: list.batches.clone(),
        layers: list.layers.clone(),
        backdrops: list.backdrops.clone(),
        shaders: list.shaders.clone(),
        surfaces: list.surfaces.clone(),
        ..*list
    }
}

/// Draws a frame, and holds it to the picture that drawing every quad whole and in paint order gives.
#[track_caller]
fn checked_frame(renderer: &mut Renderer, ui: &mut Ui, what: &str) -> FrameStats {
    let list = ui.exact_draw_list();
    let (expected, plain) = draw(&mut renderer.sibling(), &without_savings(list));
    assert_eq!((plain.hidden_pixels, plain.specialized_pixels), (0, 0));
    let (actual, stats) = draw(renderer, list);
    assert_alike(&expected, &actual, what);
    stats
}

/// A card of 120 by 110 pixels.
fn card(name: &str, x: f32, y: f32) -> Element {
    Element::new(name, block([x, y, 120.0, 110.0]).bg(Color::hex(0x203050)).opacity(0.8).corner_radius(8.0)).children([
        Element::new("", stretched("coin.png", [6.0, 6.0, 40.0, 40.0])),
        Element::new("", UINode::label("Iron Axe").at(Anchor::TopLeft, 6.0, 46.0).font_size(14.0)),
        Element::new("", placed(UINode::button("Use").font_size(14.0).opacity(1.0), [6.0, 76.0, 100.0, 28.0])),
    ])
}

const CARD_PIXELS: u64 = 120 * 110;

/// Cards in rows of ten. Six rows fill the view.
fn cards(rows: u8) -> impl Iterator<Item = Element> {
    (0..rows * 10).map(|index| card("Card", f32::from(index % 10) * 128.0, f32::from(index / 10) * 120.0))
}

fn with_cards() -> Harness {
    let mut ui = stage();
    cards(6).for_each(|card| _ = ui.spawn(card));
    ui
}

fn hollow_quads(ui: &mut Ui) -> Vec<Quad> {
    ui.exact_draw_list().quads.iter().copied().filter(Quad::is_hollow).collect()
}

#[test]
fn a_screenful_of_cards_is_a_draw_call_for_each_kind_of_quad() {
    let (mut ui, mut renderer) = (with_cards(), renderer());
    let stats = checked_frame(&mut renderer, &mut ui, "cards");
    assert_eq!(stats.draw_calls, 3);
    assert!(stats.specialized_pixels > 60 * CARD_PIXELS);
    let idle = renderer.prepare(ui.draw_list()).unwrap();
    assert_eq!((idle.draw_calls, idle.uploads), (3, 0));

    // A box over the labels must be drawn after them.
    put(&mut ui, "", block(VIEW).opacity(0.5));
    let dimmed = checked_frame(&mut renderer, &mut ui, "dimmed cards");
    assert_eq!((dimmed.draw_calls, dimmed.specialized_pixels), (4, stats.specialized_pixels + VIEW_PIXELS));
}

#[test]
fn shadows_and_borders_add_a_draw_call_each_and_leave_the_rest_their_shorter_shaders() {
    let mut ui = with_cards();
    ui.edit("Card", |card| (card.shadow, card.shadow_blur) = (1.0, 2.0));
    ui.insert("Card", UIBoxStyle::default().border_width(1.0));
    let stats = checked_frame(&mut renderer(), &mut ui, "cards with shadows and borders");
    assert!(stats.draw_calls == 5 && stats.specialized_pixels > 60 * CARD_PIXELS, "{stats:?}");
}

#[test]
fn a_large_panel_gets_a_shorter_shader_though_its_contents_are_not_worth_it() {
    let mut ui = stage();
    let panel = Element::new("", block([0.0, 0.0, 500.0, 400.0])).with(UIBoxStyle::default().border_width(1.0));
    ui.spawn(panel.child(card("", 20.0, 20.0)));
    let stats = checked_frame(&mut renderer(), &mut ui, "a panel");
    assert_eq!((stats.draw_calls, stats.specialized_pixels), (2, 500 * 400));
}

#[test]
fn a_few_cards_are_not_worth_more_than_one_draw_call() {
    let mut ui = stage();
    cards(1).for_each(|card| _ = ui.spawn(card));
    let stats = checked_frame(&mut renderer(), &mut ui, "a row of cards");
    assert_eq!((stats.draw_calls, stats.specialized_pixels), (1, 0));
}

#[test]
fn a_long_list_gets_its_savings_once_it_stands_still() {
    let (mut ui, mut renderer) = (with_cards(), renderer());
    (0..100).for_each(|_| _ = put(&mut ui, "", flat(&"long".repeat(25))));
    let mut is_specialized = |ui: &mut Ui| renderer.prepare(ui.exact_draw_list()).unwrap().specialized_pixels > 0;
    assert_eq!([(); 3].map(|()| is_specialized(&mut ui)), [false, true, true]);
    ui.edit("Card", |card| card.x += 1.0);
    assert_eq!([(); 2].map(|()| is_specialized(&mut ui)), [false, true]);
}

#[test]
fn a_list_of_middling_length_keeps_its_savings_through_small_changes_but_not_through_constant_large_ones() {
    let (mut ui, mut renderer) = (with_cards(), renderer());
    (0..20).for_each(|_| _ = put(&mut ui, "Long", flat(&"long".repeat(25))));
    put(&mut ui, "Short", flat("short"));
    let mut shade = 0;
    let recolor_and_draw = |name: &str| {
        shade += 1;
        ui.edit(name, |label| label.color = Color::hex(shade));
        renderer.prepare(ui.exact_draw_list()).unwrap().specialized_pixels > 0
    };
    assert_eq!(["Long", "Long", "Short", "Short", "Long"].map(recolor_and_draw), [true, false, true, true, true]);
}

#[test]
fn what_an_opaque_menu_covers_is_not_drawn() {
    let (mut ui, mut renderer) = (with_cards(), renderer());
    put(&mut ui, "Lower", block(VIEW));
    let menu = ui.spawn(Element::new("Menu", block(VIEW).bg(Color::BLACK)));
    let stats = checked_frame(&mut renderer, &mut ui, "two menus");
    assert_eq!((stats.draw_calls, stats.specialized_pixels), (1, VIEW_PIXELS));
    assert!(stats.hidden_pixels > VIEW_PIXELS + 60 * CARD_PIXELS);

    ui.insert(menu, UIGroup::default().opacity(0.5));
    let fading = checked_frame(&mut renderer, &mut ui, "a fading menu");
    assert_eq!(fading.hidden_pixels, stats.hidden_pixels - VIEW_PIXELS);
    ui.edit("Lower", |lower| lower.opacity = 0.99);
    assert_eq!(checked_frame(&mut renderer, &mut ui, "translucent menus").hidden_pixels, 0);
}

#[test]
fn a_large_picture_hides_what_it_covers_unless_a_texel_is_translucent() {
    let (mut ui, mut renderer) = (with_cards(), renderer());
    put(&mut ui, "", stretched("sky", VIEW));
    for (last_alpha, hides) in [(255, true), (254, false)] {
        let mut texels = [BLUE; 1280].repeat(720).concat();
        texels[4 * VIEW_PIXELS as usize - 1] = last_alpha;
        ui.set_texture("sky", [1280, 720], texels).unwrap();
        assert_eq!(checked_frame(&mut renderer, &mut ui, "a picture").hidden_pixels > 60 * CARD_PIXELS, hides);
    }
}

#[test]
fn only_what_a_clip_cuts_takes_the_styled_shader() {
    let mut ui = stage();
    let window = block([0.0, 0.0, 1280.0, 660.0]).opacity(0.5).corner_radius(12.0);
    ui.spawn(Element::new("", window).with(UIGroup::default().clip(true)).children(cards(6)));
    let stats = checked_frame(&mut renderer(), &mut ui, "clipped cards");
    assert!(stats.specialized_pixels > 1280 * 660 + 48 * CARD_PIXELS && stats.draw_calls <= 8, "{stats:?}");
}

#[test]
fn a_border_and_the_shadow_of_an_opaque_box_leave_out_their_middles() {
    let (mut ui, mut renderer) = (stage(), renderer());
    let panel = block([100.0, 100.0, 600.0, 400.0]).corner_radius(10.0).shadow(4.0).shadow_blur(8.0);
    ui.spawn(Element::new("Panel", panel).with(UIBoxStyle::default().border_width(2.0).border_opacity(0.5)));
    checked_frame(&mut renderer, &mut ui, "a panel");
    let depths = |ui: &mut Ui| hollow_quads(ui).iter().map(|quad| quad.texels[3]).collect::<Vec<_>>();
    assert_eq!(depths(&mut ui), [4, 4, 4, 4, 6, 6, 6, 6]);

    ui.edit("Panel", |panel| panel.opacity = 0.9);
    assert_eq!(depths(&mut ui), [6; 4], "the shadow shows through");
    ui.edit("Panel", |panel| (panel.w, panel.h) = (40.0, 40.0));
    assert_eq!(depths(&mut ui), [0; 0], "so small a hole is not worth more quads");
}

#[test]
fn the_clear_middle_of_a_nine_slice_has_no_quad() {
    for (middle, pieces) in [(CLEAR, 8), ([255, 0, 0, 1], 9)] {
        let mut ui = stage();
        let is_inside = |x, y| (8..24).contains(&x) && (8..24).contains(&y);
        ui.add_image("ring", png(32, 32, |x, y| if is_inside(x, y) { middle } else { RED }));
        put(&mut ui, "", stretched("ring", [0.0, 0.0, 300.0, 200.0]).slice(8.0));
        assert_eq!(ui.exact_draw_list().quads.iter().filter(|quad| **quad != Quad::EMPTY).count(), pieces);
    }
}

/// A large panel, which may be opaque, styled, clipping, translucent or blurring, with cards and random elements in it.
fn window(rng: &mut Rng, depth: u8) -> Element {
    let rect =
        [rng.f32() * 300.0 - 50.0, rng.f32() * 150.0 - 30.0, 500.0 + rng.f32() * 700.0, 400.0 + rng.f32() * 300.0];
    let mut node = block(rect)
        .bg(Color::hex(rng.u32(..1 << 24)))
        .opacity(pick(rng, &[1.0, 1.0, 0.6]))
        .corner_radius(pick(rng, &[0.0, 0.4, 3.0, 90.0]))
        .shadow(pick(rng, &[0.0, 0.0, 5.0, 500.0]))
        .shadow_blur(pick(rng, &[0.0, 0.0, 6.0]));
    node.scale_x = pick(rng, &[1.0, 1.0, 1.0, 1.0, 1.0, 0.3, 1.1]);
    let mut window = Element::new("", node);
    window = match rng.u8(..9) {
        0 | 1 => window.with(UIGroup::default().clip(true)),
        2 => window.with(UIGroup::default().opacity(0.6)),
        3 => window.with(UIBoxStyle::default().border_width(3.0).border_opacity(0.5).corners([60.0, 0.0, 9.0, 3.0])),
        4 => window.with(UIBoxStyle::default().backdrop_blur(5.0)),
        _ => window,
    };
    let child = |_| match rng.u8(..12) {
        0 if depth > 0 => self::window(rng, depth - 1),
        0..4 => random::element(rng, 1),
        _ => card(pick(rng, &random::NAMES), rng.f32() * rect[2] - 20.0, rng.f32() * rect[3] - 20.0),
    };
    window.children((0..8).map(child).collect::<Vec<_>>())
}

#[test]
fn savings_never_change_the_picture() {
    let (mut renderer, mut hidden, mut specialized, mut hollow) = (renderer(), 0, 0, 0);
    for (seed, mut rng) in seeds(8) {
        let mut ui = stage();
        (0..3).for_each(|_| _ = ui.spawn(window(&mut rng, 1)));
        for _ in 0..2 {
            let stats = checked_frame(&mut renderer, &mut ui, &format!("seed {seed}"));
            hidden += stats.hidden_pixels;
            specialized += stats.specialized_pixels;
            hollow += hollow_quads(&mut ui).len();
            for name in &random::NAMES[..5] {
                ui.edit(*name, |node| random::change(&mut rng, node));
            }
        }
    }
    assert!(hidden > 0 && specialized > 0 && hollow > 0, "{hidden} {specialized} {hollow}");
}

#[test]
fn sorting_keeps_overlapping_quads_in_paint_order() {
    let (mut renderer, mut sorted) = (renderer(), 0);
    for (seed, mut rng) in seeds(8) {
        let mut ui = stage();
        for index in 0..12_u8 {
            let [x, y] = [f32::from(index % 4) * 126.0, f32::from(index / 4) * 116.0].map(|at| at + rng.f32() * 9.0);
            let card = ui.spawn(card("", x, y));
            ui.edit(card, |card| (card.shadow, card.shadow_blur) = pick(&mut rng, &[(0.0, 0.0), (2.0, 1.0)]));
            ui.insert(card, UIBoxStyle::default().border_width(pick(&mut rng, &[0.0, 1.0, 1.0, 7.0])));
            // A large box beside each card makes its stretch worth sorting, however soon an overlap ends that.
            put(&mut ui, "", block([640.0, 0.0, 640.0, 720.0]).opacity(0.1));
            if rng.u8(..4) == 0 {
                ui.spawn_in(card, Element::new("", random::node(&mut rng))).unwrap();
            }
        }
        sorted += checked_frame(&mut renderer, &mut ui, &format!("seed {seed}")).specialized_pixels - 12 * 640 * 720;
    }
    assert!(sorted > 8 * 6 * CARD_PIXELS, "{sorted}");
}
