//! BMFont files. Their metrics are made into an OpenType font with no outlines, so that they are shaped, kerned, wrapped and
//! fallen back from as any font is. Only drawing a glyph comes here.

mod file;
mod tables;

use std::io;

use glam::IVec2;
use hudlight_draw_list::{Format, Pixels};
use image::RgbaImage;

use crate::assets::Bytes;
use file::{Description, Letter};

pub(crate) struct BitmapFont {
    /// Texels to the em.
    pub size: f32,
    /// By glyph id: its texels, and their top left corner from the pen.
    glyphs: Vec<Option<(Pixels, IVec2)>>,
}

impl std::hash::Hash for BitmapFont {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        for (pixels, corner) in self.glyphs.iter().flatten() {
            (pixels.size, &pixels.data, corner).hash(state);
        }
    }
}

/// How a page holds its letters.
#[derive(Clone, Copy, PartialEq)]
enum Ink {
    /// In one channel of each texel.
    Channel(usize),
    Color,
}

impl Ink {
    /// Tools write white letters on a clear page, grey ones on a black page, and coloured ones.
    fn of(page: &RgbaImage) -> Self {
        if page.pixels().all(|texel| texel.0 == [texel[0], texel[0], texel[0], u8::MAX]) {
            Self::Channel(0)
        } else if page.pixels().all(|texel| texel[3] == 0 || texel.0[..3] == [u8::MAX; 3]) {
            Self::Channel(3)
        } else {
            Self::Color
        }
    }
}

impl BitmapFont {
    /// For all the glyphs of one font, which may overlap on their pages.
    const MAX_TEXELS: u64 = 1 << 26;

    pub fn is_one(bytes: &[u8]) -> bool {
        file::is_one(bytes)
    }

    /// The files of its pages, from its own folder.
    pub fn pages(bytes: &[u8]) -> Result<Vec<String>, String> {
        Description::read(bytes).map(|description| description.pages)
    }

    /// The font, and an OpenType file with its metrics.
    pub(super) fn read(bytes: &[u8], read_page: &dyn Fn(&str) -> io::Result<Bytes>) -> Result<(Self, Vec<u8>), String> {
        let description = Description::read(bytes)?;
        if description.letters.iter().map(|it| u64::from(it.size[0]) * u64::from(it.size[1])).sum::<u64>()
            > Self::MAX_TEXELS
        {
            return Err(format!("its letters come to over {} texels", Self::MAX_TEXELS));
        }
        let mut glyphs = vec![None; description.letters.len() + 1];
        for (number, name) in description.pages.iter().enumerate() {
            let fault = |cause: String| format!("its page {name:?} cannot be read: {cause}");
            let file = read_page(name).map_err(|cause| fault(cause.to_string()))?;
            let page = image::load_from_memory(&file).map_err(|cause| fault(cause.to_string()))?.into_rgba8();
            let ink = Ink::of(&page);
            for (glyph, letter) in
                glyphs[1..].iter_mut().zip(&description.letters).filter(|(_, it)| usize::from(it.page) == number)
            {
                let outside = || format!("its letter U+{:04X} is outside its page {name:?}", letter.code);
                let corner =
                    IVec2::new(letter.offset[0].into(), i32::from(letter.offset[1]) - i32::from(description.base));
                *glyph =
                    Some((cut(&page, letter, letter.channel.map_or(ink, Ink::Channel)).ok_or_else(outside)?, corner));
            }
        }
        Ok((Self { size: description.size.into(), glyphs }, tables::open_type(&description)))
    }

    pub fn glyph(&self, id: u16) -> Option<&(Pixels, IVec2)> {
        self.glyphs.get(usize::from(id))?.as_ref()
    }
}

fn cut(page: &RgbaImage, letter: &Letter, ink: Ink) -> Option<Pixels> {
    let ([left, top], size) = (letter.corner.map(u32::from), letter.size.map(u32::from));
    let mut data = Vec::new();
    for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
        let texel = page.get_pixel_checked(left + x, top + y)?.0;
        match ink {
            Ink::Channel(channel) => data.push(texel[channel]),
            Ink::Color => {
                let premultiplied = |channel: u8| ((u16::from(channel) * u16::from(texel[3]) + 127) / 255) as u8;
                data.extend([premultiplied(texel[0]), premultiplied(texel[1]), premultiplied(texel[2]), texel[3]]);
            }
        }
    }
    Some(Pixels { format: if ink == Ink::Color { Format::Color } else { Format::Mask }, size, data })
}
