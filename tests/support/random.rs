//! Random nodes, trees and text.

use fastrand::Rng;

use crate::*;

pub const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", ""];

/// How many times more seeds to try than usual, from `HUDLIGHT_SEEDS`.
pub fn factor() -> u64 {
    std::env::var("HUDLIGHT_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// `count` seeds, times [`factor`], each with its generator. `HUDLIGHT_FIRST_SEED` skips those before it.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let first = std::env::var("HUDLIGHT_FIRST_SEED").map_or(0, |first| first.parse().unwrap());
    // A test that hangs says nothing itself, so `--nocapture` shows how far it has come.
    (first..count * factor()).inspect(|seed| println!("seed {seed}")).map(|seed| (seed, Rng::with_seed(seed)))
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// An empty UI with the assets that random nodes name.
pub fn stage() -> Harness {
    let mut ui = sized(320.0, 240.0);
    stock(&mut ui);
    ui
}

pub fn stock(ui: &mut Ui) {
    for font in ["Fredoka-Regular", "NotoSansArabic-Regular", "NotoSansThai-Regular", "NotoColorEmoji-Subset"] {
        let src = format!("conformance/assets/fonts/{font}.ttf");
        ui.add_font(&FontFace::new(&src), read(&src)).unwrap();
    }
    for image in ["coin.png", "frame.png", "shield.svg"] {
        ui.add_image(image, read(&format!("conformance/assets/images/{image}")));
    }
    ui.add_clip(UIClip::new("sway", 1.0).looping().track("", Prop::X, [(0.0, 0.0), (1.0, 50.0)]).track(
        "a",
        Prop::ROTATION,
        [(0.0, 0.0), (1.0, 90.0)],
    ));
}

pub fn unicode(rng: &mut Rng) -> String {
    let ranges = [
        ' '..='~',
        ' '..=' ',
        '\0'..='\u{a0}',
        '\u{300}'..='\u{36f}',
        '\u{5d0}'..='\u{6ff}',
        '\u{900}'..='\u{97f}',
        '\u{e01}'..='\u{e5b}',
        '\u{2000}'..='\u{206f}',
        '\u{3000}'..='\u{30ff}',
        '\u{fe00}'..='\u{fe0f}',
        '\u{1f1e6}'..='\u{1f64f}',
        '\0'..=char::MAX,
    ];
    (0..rng.usize(..30))
        .map(|_| {
            let range = ranges[rng.usize(..ranges.len())].clone();
            rng.char(range)
        })
        .collect()
}

/// Changes one field.
pub fn change(rng: &mut Rng, node: &mut UINode) {
    let (unit, flag) = (rng.f32(), rng.bool());
    let color = Color::hex(rng.u32(..1 << 24));
    let size = pick(rng, &[0.0, unit, 1.0, 10.0 + unit * 150.0, 10.0 + unit * 150.0]);
    match rng.u8(..38) {
        0 => node.kind = pick(rng, Kind::ALL),
        1 => node.anchor = pick(rng, Anchor::ALL),
        2 => node.ignore_safe_area = flag,
        3 => node.x = unit * 120.0 - 20.0,
        4 => node.y = unit * 120.0 - 20.0,
        5 => node.w = size,
        6 => node.h = size,
        7 => node.z = f32::from(rng.i8(-1..2)),
        8 => {
            node.text =
                pick(rng, &["", "7", "1,204", "Fine office wares", "Two\nlines", "Two\nmore lines", "سلام 🔥"]).into()
        }
        9 => node.font_size = 8.0 + unit * 30.0,
        10 => node.color = color,
        11 => node.bg = color,
        12 => node.opacity = pick(rng, &[0.0, unit, 1.0]),
        13 => node.visible = unit > 0.3,
        14 => node.image = pick(rng, &["", "coin.png", "frame.png", "shield.svg", "missing"]).into(),
        15 => node.fit = pick(rng, Fit::ALL),
        16 => node.slice = pick(rng, &[0.0, 8.0, 20.0]),
        17 => node.slice_scale = 0.5 + unit,
        18 => node.tint = color,
        19 => node.rotation = pick(rng, &[0.0, 90.0, unit * 360.0]),
        20 => node.scale_x = pick(rng, &[1.0, -1.0, 0.0, 0.5 + unit]),
        21 => node.scale_y = pick(rng, &[1.0, 0.5 + unit]),
        22 => node.font = pick(rng, &["", "Fredoka"]).into(),
        23 => node.shadow = pick(rng, &[0.0, unit * 8.0]),
        24 => node.shadow_blur = pick(rng, &[0.0, unit * 12.0]),
        25 => node.shadow_color = color,
        26 => node.shadow_opacity = unit,
        27 => node.follow_parent = flag,
        28 => node.wrap = flag,
        29 => node.text_align = pick(rng, TextAlign::ALL),
        30 => node.text_v_align = pick(rng, TextVAlign::ALL),
        31 => node.font_weight = pick(rng, &[400.0, 600.0, 900.0]),
        32 => node.text_opacity = pick(rng, &[0.0, unit, 1.0]),
        33 => node.text_shadow = flag,
        34 => node.corner_radius = unit * 30.0,
        35 => node.press_with = pick(rng, &NAMES).into(),
        _ => (node.x, node.y) = (node.x + unit, node.y - unit),
    }
}

pub fn node(rng: &mut Rng) -> UINode {
    let starts = [
        UINode::label("Label"),
        UINode::panel().size(120.0, 80.0),
        UINode::button("Go"),
        UINode::sprite("coin.png").size(40.0, 50.0),
    ];
    let mut node = rng.choice(starts).unwrap();
    (0..10).for_each(|_| change(rng, &mut node));
    node
}

pub fn screen(rng: &mut Rng) -> UIScreen {
    let screen = UIScreen::default().visible(rng.u8(..4) > 0).follow_parent(rng.bool()).pinned(rng.bool());
    screen
        .design_height(pick(rng, &[0.0, 200.0]))
        .min_aspect(pick(rng, &[0.0, 0.0, 1.2]))
        .max_height(pick(rng, &[0.0, 0.0, 230.0]))
}

pub fn element(rng: &mut Rng, depth: u8) -> Element {
    let mut element = Element::group(pick(rng, &NAMES));
    element.components.node = (rng.u8(..6) > 0).then(|| node(rng));
    element.components.screen = (rng.u8(..6) == 0).then(|| screen(rng));
    element.components.animator = (rng.u8(..12) == 0).then(|| UIAnimator::new("sway"));
    element.children((0..rng.u8(..=depth)).map(|_| self::element(rng, depth - 1)).collect::<Vec<_>>())
}

/// A number from tiny to vast, of either sign.
pub fn number(rng: &mut Rng) -> f64 {
    let size = pick(rng, &[0.0, 1e-30, 1e-6, 0.5, 1.0, 1.0001, 2.0, 7.0, 40.0, 255.0, 999.0, 16_384.0, 1e7, 4e9, 3e38]);
    if rng.u8(..4) == 0 { -size } else { size }
}
