//! The short cuts in shaping and wrapping give exactly what the long way does.

use fastrand::Rng;
use hudlight_core::model::UINode;
use smallvec::SmallVec;

use super::shape::{Scratch, shape};
use super::*;
use crate::tree::Span;

const FONTS: [&str; 7] = [
    "Fredoka-Regular",
    "Inter-Regular",
    "NotoSansArabic-Regular",
    "NotoSansDevanagari-Regular",
    "NotoSansThai-Regular",
    "NotoSansJP-Subset",
    "NotoColorEmoji-Subset",
];

const LATIN: &str = "the|AVATAR|To|office|fi|f|l|t| | | | |,|.|-|>|<|=|:|(|)|[|]|+|x|12|3|A|j|é|½|’|…|да|ΑΤ|l·l";
const OTHERS: &str =
    "اذهب|إلى|ل|ا|١٢|नमस्ते|क्ष|ि|ยินดี|ต้อนรับ|勇者は|村|。|🔥|❤\u{fe0f}|\u{301}|\u{ad}|\u{200d}|\t|\u{2067}|\u{2069}";

pub(super) fn fonts() -> Fonts {
    let mut book = FontBook::default();
    for name in FONTS {
        let file =
            std::fs::read(format!("{}/../tests/conformance/assets/fonts/{name}.ttf", env!("CARGO_MANIFEST_DIR")));
        book.add(&FontFace { family: Some(name.into()), ..FontFace::new(name) }, file.unwrap().into()).unwrap();
    }
    Fonts::new(Arc::new(book))
}

pub(super) fn latin(random: &mut Rng, count: usize) -> String {
    text_of(&LATIN.split('|').collect::<Vec<_>>(), random, count)
}

fn text_of(pieces: &[&str], random: &mut Rng, count: usize) -> String {
    (0..count).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// With `is_rich`, what follows a `[` is bold until the next `]`.
fn key(text: &str, family: &str, is_rich: bool) -> TextKey {
    let typography = is_rich.then(|| {
        let mut end = 0;
        let spans = text.split_inclusive(['[', ']']).map(|piece| {
            let weight = text[..end].ends_with('[').then_some(800);
            end += piece.len();
            Span { end: end as u32, weight, ..Span::default() }
        });
        Arc::new(Typography::default().with_spans(&spans.collect::<Vec<_>>(), &UINode::default()))
    });
    TextKey { text: text.into(), family: family.into(), weight: 400, breaking: Breaking::BetweenWords, typography }
}

fn shaped(fonts: &mut Fonts, key: &TextKey, replaced: Option<&ShapedText>, stats: &mut Stats) -> ShapedText {
    let stack = key.stack(fonts);
    shape(fonts, &stack, key.clone(), replaced, &mut Scratch::default(), stats)
}

fn lines(text: &ShapedText, limit: f32) -> SmallVec<[Line; 1]> {
    let mut lines = SmallVec::new();
    break_lines(text, 16.0, Some(limit), &mut lines);
    lines
}

#[test]
fn an_edited_text_is_shaped_and_wrapped_as_it_would_be_from_scratch() {
    let (mut fonts, mut by_edit, mut from_scratch) = (fonts(), Stats::default(), Stats::default());
    for seed in 0..32 {
        let random = &mut Rng::with_seed(seed);
        let mut pieces: Vec<_> = LATIN.split('|').filter(|_| seed % 4 > 0).collect();
        pieces.extend(OTHERS.split('|').filter(|_| seed % 4 == 0 || seed % 4 > 1 && random.u8(..3) == 0));
        if seed % 8 >= 6 {
            // With brackets seldom left open, directions are found for a part of the paragraph only.
            pieces = ["اذهب", "إلى", "gate", "(ab ل)", "[12]", " ", " ", "3", "١٢", ".", "-", "\u{301}"].into();
        }
        let (family, is_rich) = (["", FONTS[0], FONTS[2]][random.usize(..3)], seed % 3 == 0);
        let mut text = text_of(&pieces, random, 1000);
        let mut old = shaped(&mut fonts, &key(&text, family, is_rich), None, &mut Stats::default());
        for step in 0..20 {
            let at = [0, text.len(), random.usize(..=text.len()), random.usize(..=text.len())][random.usize(..4)];
            let at = text.floor_char_boundary(
                text[text.floor_char_boundary(at)..]
                    .find('\n')
                    .filter(|_| step % 5 == 0)
                    .map_or(at, |newline| at + newline),
            );
            let end = text.ceil_char_boundary(at + [0, 0, 1, 40][random.usize(..4)]);
            let count = random.usize(..3);
            text.replace_range(
                at..end,
                &if random.u8(..8) == 0 { "\n".into() } else { text_of(&pieces, random, count) },
            );

            let key = key(&text, family, is_rich);
            let new = shaped(&mut fonts, &key, Some(&old), &mut by_edit);
            let mut fresh = shaped(&mut fonts, &key, None, &mut from_scratch);
            fresh.line_cache = None;
            assert!(new.glyphs == fresh.glyphs, "the glyphs of seed {seed}, step {step}");
            assert_eq!(new.paragraphs, fresh.paragraphs, "seed {seed}, step {step}");
            for limit in [30.0, 300.0] {
                assert!(lines(&new, limit) == lines(&fresh, limit), "the lines of seed {seed}, step {step}");
            }
            old = new;
        }
    }
    assert!(by_edit.shaped_bytes * 3 < from_scratch.shaped_bytes, "{by_edit:?} against {from_scratch:?}");
}

#[test]
fn an_edit_leaves_only_the_lines_near_it_to_be_broken_again() {
    let (mut fonts, mut text) = (fonts(), latin(&mut Rng::with_seed(1), 10_000));
    let old = shaped(&mut fonts, &key(&text, "", false), None, &mut Stats::default());
    let count = lines(&old, 600.0).len();
    text.insert(text.floor_char_boundary(text.len() / 2), 'a');
    let new = shaped(&mut fonts, &key(&text, "", false), Some(&old), &mut Stats::default());
    let known = new.line_cache.unwrap().take(16.0, 600.0).len();
    assert!(count > 200 && known + 10 > count, "{known} of {count}");
}

#[test]
fn the_letter_at_a_caret_is_the_same_alone_as_among_all_of_its_line() {
    let (mut fonts, pieces) = (fonts(), LATIN.split('|').chain(OTHERS.split('|')).collect::<Vec<_>>());
    let text = text_of(&pieces, &mut Rng::with_seed(1), 1000);
    let text = shaped(&mut fonts, &key(&text, FONTS[0], false), None, &mut Stats::default());
    for line in &lines(&text, 300.0) {
        let (letters, bytes) = (text.letters(line, 16.0), text.line_bytes(line));
        for offset in bytes.start..=bytes.end {
            let expected = letters.iter().rfind(|letter| letter.bytes.end <= offset).or(letters.first());
            assert_eq!(text.letter_before(line, offset, 16.0).as_ref(), expected, "at {offset}");
        }
    }
}
