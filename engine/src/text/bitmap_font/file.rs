//! Reads the three forms of a BMFont's description: text, XML and binary.

use std::collections::BTreeMap;

/// Lengths are in texels.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Description {
    pub size: u16,
    pub line_height: u16,
    /// From the top of a line to its baseline.
    pub base: u16,
    pub pages: Vec<String>,
    /// In the order of their codes.
    pub letters: Vec<Letter>,
    /// What is added between each pair of codes.
    pub kerning: BTreeMap<[u32; 2], i16>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Letter {
    pub code: u32,
    pub corner: [u16; 2],
    pub size: [u16; 2],
    /// From the pen and the top of the line.
    pub offset: [i16; 2],
    pub advance: i16,
    pub page: u8,
    /// The one channel of its page that it is in, where four letters share each texel.
    pub channel: Option<usize>,
}

const BINARY_START: &[u8] = b"BMF\x03";

pub(super) fn is_one(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(400)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    bytes.starts_with(BINARY_START) || start.starts_with("info ") || (start.starts_with('<') && start.contains("<font"))
}

/// BMFont's bits are for blue, green, red and alpha.
fn channel(bits: i64) -> Option<usize> {
    [4, 2, 1, 8].iter().position(|bit| *bit == bits)
}

/// The `key=value` pairs of one line, or of one XML element.
fn attributes(mut rest: &str) -> BTreeMap<&str, &str> {
    let mut found = BTreeMap::new();
    while let Some((key, after)) = rest.split_once('=') {
        let (value, next) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        found.insert(key.split_whitespace().next_back().unwrap_or_default().trim_start_matches('"'), value);
        rest = next;
    }
    found
}

impl Description {
    const MAX_SIZE: u16 = 1024;

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut font = match bytes.strip_prefix(BINARY_START) {
            Some(blocks) => Self::from_binary(blocks).ok_or("it is a BMFont file that is cut short")?,
            None => Self::from_text(&String::from_utf8_lossy(bytes))?,
        };
        font.letters.retain(|letter| char::from_u32(letter.code).is_some());
        font.letters.sort_by_key(|letter| letter.code);
        font.letters.dedup_by_key(|letter| letter.code);
        if font.size == 0 {
            font.size = font.line_height;
        }
        if !(1..=Self::MAX_SIZE).contains(&font.size) {
            return Err(format!("a BMFont's size must be from 1 to {}", Self::MAX_SIZE));
        }
        if !(1..usize::from(u16::MAX)).contains(&font.letters.len()) {
            return Err("a BMFont must have from 1 to 65,534 letters".into());
        }
        match font.letters.iter().find(|letter| usize::from(letter.page) >= font.pages.len()) {
            Some(letter) => {
                Err(format!("its letter U+{:04X} is on page {}, which it does not name", letter.code, letter.page))
            }
            None => Ok(font),
        }
    }

    fn from_text(text: &str) -> Result<Self, String> {
        let (mut font, text) = (Self::default(), text.trim_start_matches('\u{feff}').trim_start());
        for record in text.split(if text.starts_with('<') { '<' } else { '\n' }) {
            let (tag, rest) = record.trim().split_once(char::is_whitespace).unwrap_or_default();
            let values = attributes(rest);
            let number =
                |key: &str| values.get(key).and_then(|value| value.parse::<f64>().ok()).unwrap_or(0.0).round() as i64;
            let (unsigned, signed) =
                (|key| number(key).clamp(0, 0xffff) as u16, |key| number(key).clamp(-0x8000, 0x7fff) as i16);
            match tag {
                "info" => font.size = number("size").unsigned_abs().min(0xffff) as u16,
                "common" => (font.line_height, font.base) = (unsigned("lineHeight"), unsigned("base")),
                "page" => {
                    let id = usize::from(u8::try_from(number("id")).map_err(|_| "a BMFont may have 256 pages")?);
                    font.pages.resize(font.pages.len().max(id + 1), String::new());
                    font.pages[id] = values.get("file").copied().unwrap_or_default().replace("&amp;", "&");
                }
                "char" => font.letters.push(Letter {
                    code: number("id") as u32,
                    corner: ["x", "y"].map(unsigned),
                    size: ["width", "height"].map(unsigned),
                    offset: ["xoffset", "yoffset"].map(signed),
                    advance: signed("xadvance"),
                    page: number("page") as u8,
                    channel: channel(number("chnl")),
                }),
                "kerning" => {
                    _ = font.kerning.insert(["first", "second"].map(|key| number(key) as u32), signed("amount"))
                }
                _ => {}
            }
        }
        Ok(font)
    }

    fn from_binary(mut rest: &[u8]) -> Option<Self> {
        let mut font = Self::default();
        let short = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let long = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        while let Some((kind, after)) = rest.split_first() {
            let block;
            (block, rest) = after.get(4..)?.split_at_checked(long(after, 0)? as usize)?;
            match kind {
                1 => font.size = short(block, 0)?.cast_signed().unsigned_abs(),
                2 => (font.line_height, font.base) = (short(block, 0)?, short(block, 2)?),
                3 => {
                    font.pages =
                        String::from_utf8_lossy(block).split_terminator('\0').take(256).map(String::from).collect()
                }
                4 => {
                    for letter in block.chunks_exact(20) {
                        font.letters.push(Letter {
                            code: long(letter, 0)?,
                            corner: [short(letter, 4)?, short(letter, 6)?],
                            size: [short(letter, 8)?, short(letter, 10)?],
                            offset: [short(letter, 12)?, short(letter, 14)?].map(u16::cast_signed),
                            advance: short(letter, 16)?.cast_signed(),
                            page: letter[18],
                            channel: channel(letter[19].into()),
                        });
                    }
                }
                5 => {
                    for pair in block.chunks_exact(10) {
                        font.kerning.insert([long(pair, 0)?, long(pair, 4)?], short(pair, 8)?.cast_signed());
                    }
                }
                _ => {}
            }
        }
        Some(font)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "\u{feff}info face=\"A = B\" size=-8\r\ncommon lineHeight=10 base=7\r\npage id=0 file=\"my page.png\"\r\n\
        char id=65   x=1 y=2 width=3 height=4 xoffset=-1 yoffset=5 xadvance=6 page=0 chnl=15 letter=\"\"\"\r\nkerning first=65 second=65 amount=-1";

    fn binary() -> Vec<u8> {
        let blocks: [&[u8]; 5] = [
            &[248, 255],
            &[10, 0, 7, 0],
            b"my page.png\0",
            &[65, 0, 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 255, 255, 5, 0, 6, 0, 0, 15],
            &[65, 0, 0, 0, 65, 0, 0, 0, 255, 255],
        ];
        let block = |(kind, data): (u8, &[u8])| [&[kind, data.len() as u8, 0, 0, 0], data].concat();
        BINARY_START.iter().copied().chain((1..).zip(blocks).flat_map(block)).collect()
    }

    #[test]
    fn the_three_forms_read_alike() {
        let xml = r#"<?xml version="1.0"?><font><info size="8"/><common lineHeight="10" base="7"/><pages><page id="0" file="my page.png"/>
            </pages><chars><char id="65" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="5" xadvance="6" page="0"/></chars>
            <kernings><kerning first="65" second="65" amount="-1"/></kernings></font>"#;
        let expected = Description::read(TEXT.as_bytes()).unwrap();
        assert_eq!((expected.size, expected.letters[0].offset, &*expected.pages[0]), (8, [-1, 5], "my page.png"));
        for form in [TEXT.as_bytes(), xml.as_bytes(), &binary()] {
            assert!(is_one(form));
            assert_eq!(Description::read(form).as_ref(), Ok(&expected));
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_and_never_panics() {
        let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..4000 {
            let mut bytes = if round % 2 == 0 { binary() } else { TEXT.into() };
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            bytes.truncate(bytes.len() - random.usize(..8));
            refused +=
                usize::from(Description::read(&bytes).map(|font| super::super::tables::open_type(&font)).is_err());
        }
        assert!((1..4000).contains(&refused));
    }
}
