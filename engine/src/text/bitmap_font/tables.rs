//! Writes the least OpenType file that holds a BMFont's metrics. Glyph 0 is blank, and the letters follow in order.

use super::file::Description;

/// Each of these goes in the file as 16 bits, signed or not.
fn shorts(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u16).to_be_bytes()).collect()
}

fn longs(numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_be_bytes()).collect()
}

pub(super) fn open_type(font: &Description) -> Vec<u8> {
    // An em must be at least 16 units, and a texel is a whole number of them.
    let units = |texels: i32| (texels * 16).clamp(-0x8000, 0x7fff);
    let (em, ascent, count) = (units(font.size.into()), units(font.base.into()), font.letters.len() as i32 + 1);
    let advances = [em / 2].into_iter().chain(font.letters.iter().map(|letter| units(letter.advance.into()).max(0)));
    let groups =
        (1..).zip(&font.letters).flat_map(|(glyph, letter)| [letter.code as usize, letter.code as usize, glyph]);
    let name = "BMFont".encode_utf16().map(i32::from);

    let mut head = shorts([1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em]);
    head.resize(54, 0);
    let mut hhea = shorts([1, 0, ascent, ascent - units(font.line_height.into())]);
    hhea.resize(34, 0);
    hhea.extend(shorts([count]));
    let cmap = [
        shorts([0, 1, 3, 10, 0, 12, 12, 0]),
        longs([16 + 12 * font.letters.len(), 0, font.letters.len()]),
        longs(groups),
    ];
    file(&[
        (b"cmap", cmap.concat()),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", shorts(advances.flat_map(|advance| [advance, 0]))),
        (b"kern", kern(font, units)),
        (b"maxp", shorts([0, 0x5000, count])),
        (b"name", shorts([0, 2, 30, 3, 1, 0x409, 1, 12, 0, 3, 1, 0x409, 6, 12, 0].into_iter().chain(name))),
    ])
}

fn kern(font: &Description, units: impl Fn(i32) -> i32) -> Vec<u8> {
    /// A subtable's length must fit in 16 bits.
    const MAX_PAIRS: usize = 10_000;
    let glyph =
        |code: u32| font.letters.binary_search_by_key(&code, |letter| letter.code).ok().map(|index| index as i32 + 1);
    let pair =
        |([first, second], amount): (&[u32; 2], &i16)| Some([glyph(*first)?, glyph(*second)?, units((*amount).into())]);
    let pairs: Vec<_> = font.kerning.iter().filter_map(pair).collect();
    let mut table = shorts([0, pairs.len().div_ceil(MAX_PAIRS) as i32]);
    for pairs in pairs.chunks(MAX_PAIRS) {
        table.extend(shorts([0, 14 + 6 * pairs.len() as i32, 1, pairs.len() as i32, 0, 0, 0]));
        table.extend(shorts(pairs.as_flattened().iter().copied()));
    }
    table
}

/// `tables` are in the order of their tags.
fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let (mut directory, mut data) = (shorts([1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in tables {
        directory.extend(*tag);
        directory.extend(longs([0, 12 + 16 * tables.len() + data.len(), table.len()]));
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [directory, data].concat()
}
