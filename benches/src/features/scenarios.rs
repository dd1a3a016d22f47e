//! The scenarios that time text, boxes, images and input.

use std::path::Path;

use hudlight_engine::{
    Anchor, Element, FontFace, Input, Navigation, Phase, Prop, UIClip, UINode, UIScreen, Ui, Vec2, View,
};
use peer_common::Result;

use super::{SCREEN, SIZE};

pub struct Scenario {
    pub name: &'static str,
    /// How many of the feature's elements a usual screen has.
    pub size: usize,
    /// Adds assets, and returns the screen's elements.
    pub build: fn(&mut Ui, usize) -> Result<Vec<Element>>,
    /// Makes one frame's changes, given the size and the frame's number.
    pub step: fn(&mut Ui, usize, usize),
}

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "Labels with the default shadow, a quarter changing",
        size: 200,
        build: |_, size| Ok(grid(size, |index, _| UINode::label(format!("Gold {index}")).font_size(18.0)).collect()),
        step: |ui, size, frame| {
            for index in (frame % 4..size).step_by(4) {
                ui.set_text(&name(index), format!("Gold {}", frame * 37 + index));
            }
        },
    },
    Scenario {
        name: "Sprites with blurred shadows, all moving",
        size: 100,
        build: |ui, size| {
            ui.add_image("coin", asset("images/coin.png")?);
            Ok(grid(size, |index, cell| {
                shadowed(UINode::sprite("coin").size(cell.y * 0.6 + index as f32 % 7.3, cell.y * 0.7))
            })
            .collect())
        },
        step: |ui, size, frame| {
            for index in 0..size {
                ui.edit(&name(index), |node| node.x += wave(frame, index));
            }
        },
    },
    Scenario {
        name: "9-slices, all resizing",
        size: 100,
        build: |ui, size| nine_slices(ui, size, |node| node),
        step: resize_all,
    },
    Scenario {
        name: "9-slices with shadows, all resizing",
        size: 100,
        build: |ui, size| nine_slices(ui, size, shadowed),
        step: resize_all,
    },
    Scenario {
        name: "Labels turning and scaling, out of phase",
        size: 100,
        build: |_, size| Ok(grid(size, |index, _| UINode::label(format!("Critical {index}!"))).collect()),
        step: |ui, size, frame| {
            for index in 0..size {
                let scale = 1.0 + 0.4 * wave(frame, index);
                ui.edit(&name(index), |node| {
                    node.rotation = frame as f32 * 3.0 + 1.0;
                    node.scale_x = scale;
                    node.scale_y = scale;
                });
            }
        },
    },
    Scenario {
        name: "Animators",
        size: 1000,
        build: |ui, size| {
            let there_and_back = |from, to| [(0.0, from), (0.5, to), (1.0, from)];
            let clip = UIClip::new("pulse", 1.0).looping().track("", Prop::OPACITY, there_and_back(1.0, 0.3));
            ui.add_clip(clip.track("", Prop::ROTATION, there_and_back(-20.0, 20.0)).track(
                "",
                Prop::SCALE_X,
                there_and_back(1.0, 0.7),
            ));
            Ok(grid(size, |_, cell| UINode::panel().size(cell.x * 0.7, cell.y * 0.7))
                .map(|element| element.playing("pulse"))
                .collect())
        },
        step: |_, _, _| {},
    },
    Scenario {
        name: "Chat of wrapped mixed scripts, a message each frame",
        size: 50,
        build: |ui, size| chat_fonts(ui).map(|()| (0..size).map(chat_message).collect()),
        step: |ui, size, frame| {
            ui.destroy(&name(frame));
            ui.spawn_in(SCREEN, chat_message(size + frame)).expect("the screen exists");
            let mut bottom = 0.0;
            for index in (frame + 1..=size + frame).rev() {
                let height = ui.rect(&name(index)).map_or(0.0, |rect| rect.h);
                ui.edit(&name(index), |message| message.y = bottom);
                bottom += height;
            }
        },
    },
    Scenario {
        name: "The same chat as one label",
        size: 50,
        build: |ui, size| chat_fonts(ui).map(|()| vec![Element::new("Log", chat_node(chat_log(0..size)))]),
        step: |ui, size, frame| _ = ui.set_text("Log", chat_log(frame..frame + size)),
    },
    Scenario {
        name: "Different CJK glyphs, from the system's fonts",
        size: 2000,
        build: |_, size| {
            let line = |index: usize| ('\u{4e00}'..).skip(index * 20).take(20).collect::<String>();
            Ok(grid(size / 20, |index, _| UINode::label(line(index)).font_size(20.0)).collect())
        },
        step: |_, _, _| {},
    },
    Scenario {
        name: "Different images, 96 × 96",
        size: 500,
        build: |ui, size| {
            for index in 0..size {
                let pixel = |x: u32, y: u32| {
                    image::Rgba([(x * 2) as u8, (y * 2) as u8, index as u8, (index >> 8) as u8 | 0xc0])
                };
                let mut png = std::io::Cursor::new(Vec::new());
                image::RgbaImage::from_fn(96, 96, pixel).write_to(&mut png, image::ImageFormat::Png)?;
                ui.add_image(name(index), png.into_inner());
            }
            Ok(grid(size, |index, cell| UINode::sprite(name(index)).size(cell.y, cell.y)).collect())
        },
        step: |_, _, _| {},
    },
    Scenario {
        name: "Different SVG icons, through a live resize",
        size: 50,
        build: |ui, size| {
            let shield = String::from_utf8(asset("images/shield.svg")?)?;
            for index in 0..size {
                ui.add_image(name(index), shield.replace("#9ab", &format!("#{index:06x}")).into_bytes());
            }
            Ok(grid(size, |index, _| UINode::sprite(name(index)).size(48.0, 48.0)).collect())
        },
        step: |ui, _, frame| {
            ui.set_view(View::from_pixels(SIZE[0] - 16 * frame as u32, SIZE[1] - 9 * frame as u32, 1.0))
        },
    },
    Scenario {
        name: "Switching screens each frame, by elements",
        size: 640,
        build: |_, size| {
            Ok(["A", "B"]
                .map(|page| Element::screen(page, UIScreen::new().visible(false)).children(buttons(size)))
                .into())
        },
        step: |ui, _, frame| {
            ui.edit_screen("A", |page| page.visible = frame % 2 == 0);
            ui.edit_screen("B", |page| page.visible = frame % 2 == 1);
        },
    },
    Scenario {
        name: "Buttons under a pointer that moves 8 times a frame",
        size: 6400,
        build: |_, size| Ok(buttons(size).collect()),
        step: |ui, _, frame| {
            let mut random = fastrand::Rng::with_seed(frame as u64);
            for _ in 0..8 {
                ui.input(Input::mouse(Phase::Move, [random.f32() * SIZE[0] as f32, random.f32() * SIZE[1] as f32]));
            }
        },
    },
    Scenario {
        name: "Buttons that Tab and an arrow move through",
        size: 640,
        build: |_, size| Ok(buttons(size).collect()),
        step: |ui, _, _| {
            for step in [Navigation::Previous, Navigation::Up] {
                ui.input(Input::Navigate(step));
            }
        },
    },
    Scenario {
        name: "Buttons with a screen reader on, a 32nd changing",
        size: 640,
        build: |_, size| Ok(buttons(size).collect()),
        step: |ui, size, frame| {
            for index in (frame % 32..size).step_by(32) {
                ui.set_text(&name(index), frame.to_string());
            }
            ui.accessibility_update("");
        },
    },
];

pub fn name(index: usize) -> String {
    format!("Item {index}")
}

pub fn asset(path: &str) -> Result<Vec<u8>> {
    Ok(std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/conformance/assets").join(path))?)
}

pub fn wave(frame: usize, index: usize) -> f32 {
    (frame as f32 * 0.15 + index as f32).sin()
}

/// Fills the view with `count` cells. `node` is given each one's number and size.
pub fn grid(count: usize, node: impl Fn(usize, Vec2) -> UINode) -> impl Iterator<Item = Element> {
    let columns = (count as f32).sqrt().ceil() as usize;
    let cell = Vec2::new(SIZE[0] as f32, SIZE[1] as f32) / columns as f32;
    (0..count).map(move |index| {
        let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * cell;
        Element::new(name(index), node(index, cell).at(Anchor::TopLeft, corner.x, corner.y))
    })
}

pub fn buttons(count: usize) -> impl Iterator<Item = Element> {
    grid(count, |_, cell| UINode::button("Use").size(cell.x * 0.9, cell.y * 0.9).font_size(cell.y * 0.5))
}

fn shadowed(node: UINode) -> UINode {
    node.shadow(4.0).shadow_blur(4.0)
}

fn nine_slices(ui: &mut Ui, count: usize, style: fn(UINode) -> UINode) -> Result<Vec<Element>> {
    ui.add_image("frame", asset("images/frame.png")?);
    Ok(grid(count, |_, cell| {
        style(UINode::sprite("frame").slice(16.0).slice_scale(0.5).size(cell.x * 0.7, cell.y * 0.8))
    })
    .collect())
}

fn resize_all(ui: &mut Ui, count: usize, frame: usize) {
    for index in 0..count {
        ui.edit(&name(index), |node| node.w += 1.5 * wave(frame, index));
    }
}

fn chat_fonts(ui: &mut Ui) -> Result<()> {
    for file in [
        "NotoSansArabic-Regular",
        "NotoSansDevanagari-Regular",
        "NotoSansThai-Regular",
        "NotoSansJP-Subset",
        "NotoColorEmoji-Subset",
    ] {
        ui.add_font(&FontFace::new(file), asset(&format!("fonts/{file}.ttf"))?)?;
    }
    Ok(())
}

fn chat_line(index: usize) -> String {
    const PHRASES: [&str; 8] = [
        "meet me at the north gate",
        "اذهب إلى الغابة وابحث عن السيف",
        "勇者は村の北の森へ向かい",
        "ยินดีต้อนรับสู่เกม",
        "नमस्ते क्षत्रिय",
        "нужна помощь у моста",
        "🔥🏆",
        "anyone have a spare key?",
    ];
    let mut random = fastrand::Rng::with_seed(index as u64);
    (0..3).fold(format!("Player{index}:"), |line, _| line + " " + PHRASES[random.usize(..PHRASES.len())])
}

fn chat_log(lines: std::ops::Range<usize>) -> String {
    lines.map(chat_line).collect::<Vec<_>>().join("\n")
}

fn chat_node(text: String) -> UINode {
    UINode::label(text).at(Anchor::BottomLeft, 20.0, 0.0).w(420.0).wrap(true).font_size(16.0).font_weight(400.0)
}

fn chat_message(index: usize) -> Element {
    Element::new(name(index), chat_node(chat_line(index)))
}
