//! Helpers that the test binaries share. Nothing here needs the player, the editor, the importer or scripts.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]
#![allow(missing_docs, reason = "only this repository's tests call it")]

pub mod accessibility;
pub mod random;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use hudlight_engine::*;
pub use hudlight_harness::{Difference, Harness, RgbaImage};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A path in `tests/`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(relative)
}

pub fn read(relative: &str) -> Vec<u8> {
    std::fs::read(path(relative)).unwrap()
}

pub fn sized(width: f32, height: f32) -> Harness {
    Harness::new().with_view(View::new(width, height))
}

pub fn scene(json: &str) -> Harness {
    Harness::of(Scene::from_json(json).unwrap())
}

/// Adds an element with no children.
pub fn put(ui: &mut Ui, name: &str, node: UINode) -> Entity {
    ui.spawn(Element::new(name, node))
}

pub fn add_font(ui: &mut Ui, family: &str, relative: &str) {
    ui.add_font(&FontFace { family: Some(family.into()), ..FontFace::new(relative) }, read(relative)).unwrap();
}

/// `node`, with its box at `[x, y, w, h]`.
pub fn placed(node: UINode, [x, y, w, h]: [f32; 4]) -> UINode {
    node.at(Anchor::TopLeft, x, y).size(w, h)
}

/// An opaque white box with square corners.
pub fn block(rect: [f32; 4]) -> UINode {
    placed(UINode::panel().bg(Color::WHITE).opacity(1.0).corner_radius(0.0), rect)
}

pub fn button(rect: [f32; 4]) -> UINode {
    block(rect).kind(Kind::Button)
}

pub fn stretched(image: &str, rect: [f32; 4]) -> UINode {
    placed(UINode::sprite(image).fit(Fit::Stretch), rect)
}

/// A text node with no shadow, in the view's corner.
pub fn flat(text: &str) -> UINode {
    UINode::label(text).at(Anchor::TopLeft, 0.0, 0.0).text_shadow(false)
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The width and height of [`stripes`].
pub const STRIPES_SIDE: u32 = 1024;

/// Stripes of one texel, so that any coarser level is plain. `shade` tells one file from another.
pub fn stripes(shade: u8) -> Vec<u8> {
    png(STRIPES_SIDE, STRIPES_SIDE, |x, _| if x % 2 == 0 { [255, shade, 0, 255] } else { [0, shade, 0, 255] })
}

/// Frames of one colour each, a tenth of a second apart.
pub fn gif(side: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::gif::GifEncoder::new(&mut bytes);
    encoder.set_repeat(image::codecs::gif::Repeat::Infinite).unwrap();
    for color in colors {
        let delay = image::Delay::from_numer_denom_ms(100, 1);
        encoder
            .encode_frame(image::Frame::from_parts(RgbaImage::from_pixel(side, side, (*color).into()), 0, 0, delay))
            .unwrap();
    }
    drop(encoder);
    bytes
}

/// A square wave at half of full scale, in 16 bits and one channel.
pub fn wav(seconds: f32) -> Vec<u8> {
    const RATE: u32 = 48_000;
    let sample = |index: u32| if (index / 48).is_multiple_of(2) { 16_384_i16 } else { -16_384 }.to_le_bytes();
    let samples: Vec<_> = (0..(seconds * RATE as f32) as u32).flat_map(sample).collect();
    let [length, whole] = [0, 36].map(|header| (samples.len() as u32 + header).to_le_bytes());
    let format = [16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &length, &samples].concat()
}

pub fn key(name: &str, state: KeyState) -> Input {
    Input::Key(KeyEvent::named(name, state).unwrap())
}

pub fn rect(ui: &mut Ui, name: &str) -> [f32; 4] {
    ui.rect(name).unwrap_or_else(|| panic!("{name} is not showing")).into()
}

pub fn pixel(picture: &RgbaImage, x: u32, y: u32) -> [u8; 4] {
    picture[(x, y)].0
}

pub fn pixels(picture: &RgbaImage, xs: Range<u32>, ys: Range<u32>) -> impl Iterator<Item = [u8; 4]> {
    ys.flat_map(move |y| xs.clone().map(move |x| pixel(picture, x, y)))
}

/// The area that is covered, in pixels.
pub fn ink(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

pub fn messages(problems: Vec<Problem>) -> String {
    problems.iter().map(|problem| format!("{problem}\n")).collect()
}

/// The names of what has been clicked since the last look.
pub fn clicks(ui: &mut Ui) -> Vec<SmolStr> {
    events(ui, UiEventKind::Clicked).into_iter().map(|event| event.name).collect()
}

/// What has happened of one kind since the last look.
pub fn events(ui: &mut Ui, kind: UiEventKind) -> Vec<UiEvent> {
    ui.take_events().into_iter().filter(|event| event.kind == kind).collect()
}

/// The engine's work for a frame with `change` in it.
pub fn work_of(ui: &mut Harness, change: impl FnOnce(&mut Harness)) -> Stats {
    ui.exact_draw_list();
    let before = ui.stats();
    change(ui);
    ui.draw_list();
    ui.stats() - before
}

/// Moves a finger through `points`, a frame apart, and leaves it down.
pub fn swipe(ui: &mut Harness, points: &[[f32; 2]]) {
    for (index, point) in points.iter().enumerate() {
        ui.wait(1.0 / 60.0);
        ui.send([Input::touch(1, if index == 0 { Phase::Down } else { Phase::Move }, *point)]);
    }
}

pub fn lift(ui: &mut Harness, point: [f32; 2]) {
    ui.send([Input::touch(1, Phase::Up, point)]);
}

#[track_caller]
pub fn assert_near<T: Copy + Into<f64> + std::fmt::Debug, const N: usize>(actual: [T; N], expected: [T; N], by: f64) {
    let is_near = actual.iter().zip(expected).all(|(&a, b)| (a.into() - b.into()).abs() <= by);
    assert!(is_near, "{actual:?} is not within {by} of {expected:?}");
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

/// A bitmap's place in an atlas can move a filtered texel by a step, text and its shadow by two. Nothing else may differ.
#[track_caller]
pub fn assert_alike(expected: &RgbaImage, actual: &RgbaImage, what: &str) {
    if let Some(Difference { pixels, first, picture }) = Difference::between(expected, actual, 2) {
        let folder = tempfile::Builder::new().prefix("hudlight-difference-").tempdir().unwrap().keep();
        for (name, picture) in [("expected.png", expected), ("actual.png", actual), ("difference.png", &picture)] {
            picture.save(folder.join(name)).unwrap();
        }
        panic!("{what}: {pixels} pixels differ, from {first:?}; the pictures are in {}", folder.display());
    }
}

/// A temporary folder of files.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}
