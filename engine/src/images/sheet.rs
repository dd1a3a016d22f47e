//! Sprite sheets, from the JSON that TexturePacker and Aseprite write. Each frame and each animation becomes an image of its own,
//! upright and untrimmed, so that all that shows an image shows those.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec4};
use hudlight_draw_list::{Format, Pixels};
use serde::Deserialize;
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::mipmap::Frames;
use super::residency::{Demand, Raster};
use super::{Content, Image, Picture};
use crate::text::FontBook;

#[derive(Clone, Copy, Default, Deserialize, Hash)]
#[serde(default)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Clone, Deserialize, Hash)]
#[serde(rename_all = "camelCase", expecting = "a frame: an object with \"frame\"")]
struct Frame {
    #[serde(default, rename = "filename")]
    name: String,
    /// Where it is in the sheet. Its `w` and `h` are those that it has upright.
    #[serde(rename = "frame")]
    area: Area,
    /// Whether the sheet has it turned a quarter clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where it was before it was trimmed, in a picture of `source_size`.
    #[serde(default)]
    sprite_source_size: Area,
    source_size: Option<Area>,
    /// In milliseconds.
    duration: Option<u32>,
}

/// One of Aseprite's animations.
#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// A number, which Aseprite writes as text.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct File {
    /// A list, or an object by their names.
    frames: Value,
    /// TexturePacker's: the names of each one's frames.
    #[serde(default)]
    animations: Map<String, Value>,
    meta: Meta,
}

pub(crate) struct Sheet {
    /// The file of its picture, from its own folder.
    pub image: String,
    /// The frames that go by each name, and how often they play, if not for ever.
    sprites: Vec<(String, Vec<Frame>, Option<u32>)>,
}

impl Sheet {
    /// The name of the animation of all its frames.
    const ALL_FRAMES: &str = "*";
    /// In all its animations together.
    const MAX_FRAMES: usize = 200_000;

    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"{")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let fault = |cause: serde_json::Error| format!("it is not TexturePacker's or Aseprite's JSON: {cause}");
        let File { frames, animations, meta } =
            serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).map_err(fault)?;
        let frames: Result<Vec<Frame>, _> = match frames {
            Value::Object(named) => {
                named.into_iter().map(|(name, frame)| Ok(Frame { name, ..Frame::deserialize(frame)? })).collect()
            }
            listed => Vec::deserialize(listed),
        };
        let frames = frames.map_err(fault)?;

        let mut sprites = vec![(Self::ALL_FRAMES.into(), frames.clone(), None)];
        // Of two with one name the later counts, so a whole name wins over one without its extension.
        let stems = frames.iter().filter_map(|frame| Some((frame.name.rsplit_once('.')?.0, frame)));
        let named = stems.chain(frames.iter().map(|frame| (frame.name.as_str(), frame)));
        let by_name: rustc_hash::FxHashMap<_, _> = named.clone().collect();
        sprites.extend(named.map(|(name, frame)| (name.into(), vec![frame.clone()], Some(1))));
        for (name, listed) in animations {
            let find = |frame: &Value| by_name.get(frame.as_str()?).map(|frame| (*frame).clone());
            let found = listed.as_array().and_then(|listed| listed.iter().map(find).collect());
            let found = found.ok_or_else(|| format!("its animation {name:?} names a frame that it does not have"))?;
            sprites.push((name, found, None));
        }
        let mut room = Self::MAX_FRAMES;
        for Tag { name, from, to, direction, repeat } in meta.frame_tags {
            let mut run = frames
                .get(from..to.saturating_add(1))
                .ok_or_else(|| format!("its tag {name:?} goes past its last frame"))?
                .to_vec();
            room = room
                .checked_sub(run.len())
                .ok_or_else(|| format!("its tags come to over {} frames", Self::MAX_FRAMES))?;
            if direction.ends_with("reverse") {
                run.reverse();
            }
            if direction.starts_with("pingpong") && run.len() > 2 {
                run.extend(run[1..run.len() - 1].iter().rev().cloned().collect::<Vec<_>>());
            }
            let play_count = repeat.as_u64().map(|count| count as u32).or_else(|| repeat.as_str()?.parse().ok());
            sprites.push((name, run, play_count.filter(|count| *count > 0)));
        }
        sprites.retain(|(_, frames, _)| !frames.is_empty());
        Ok(Self { image: meta.image, sprites })
    }

    /// The images to list for a sheet with this `id`, whose picture is `whole`: that itself, and then each sprite as `id/name`.
    pub fn images(self, id: &str, whole: Arc<Image>) -> Vec<(SmolStr, Arc<Image>)> {
        let image = |(name, frames, play_count)| {
            let id = format!("{id}/{name}");
            let cut = Some(Cut { sheet: Arc::clone(&whole), frames, play_count });
            let blank =
                Image::new(format!("the sprite {id:?}"), Arc::default(), |_, _, _| Err("it has no file".into()));
            (id.into(), Arc::new(Image { cut, ..blank }))
        };
        [(id.into(), Arc::clone(&whole))].into_iter().chain(self.sprites.into_iter().map(image)).collect()
    }
}

/// One frame of a sheet, or an animation.
pub(super) struct Cut {
    sheet: Arc<Image>,
    frames: Vec<Frame>,
    play_count: Option<u32>,
}

/// It is hashed only once its sheet has been decoded.
impl Hash for Cut {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sheet.picture().and_then(|sheet| Some(sheet.as_ref().ok()?.id)), &self.frames).hash(state);
    }
}

impl Cut {
    /// How long a frame shows if its file does not say.
    const FRAME_TIME: u32 = 100;
    const MAX_TEXELS: u64 = 1 << 26;

    pub fn decode(&self, fonts: &Arc<FontBook>) -> Result<Picture, String> {
        let sheet = self.sheet.decode_for(fonts, Demand::FULL_SIZE).as_ref()?;
        let sizes = self.frames.iter().map(|frame| frame.source_size.unwrap_or(frame.area));
        let size = sizes.fold(UVec2::ONE, |all, own| all.max(UVec2::new(own.w, own.h)));
        if size.max_element() > 16_384
            || u64::from(size.element_product()) * self.frames.len() as u64 > Self::MAX_TEXELS
        {
            return Err(format!("its frames come to over {} texels", Self::MAX_TEXELS));
        }
        let (mut frames, mut ends, mut end) = (Frames::default(), Vec::new(), Duration::ZERO);
        for frame in &self.frames {
            frames.push(
                frame
                    .cut_from(sheet, size)
                    .ok_or_else(|| format!("the frame {:?} is outside its sheet", frame.name))?,
            );
            end += Duration::from_millis(frame.duration.unwrap_or(Self::FRAME_TIME).max(1).into());
            ends.push(end);
        }
        let raster = Raster::new(frames, None, Demand::FULL_SIZE);
        Ok(Picture::new(size.as_vec2(), Content::Raster { raster, ends, play_count: self.play_count }))
    }
}

impl Frame {
    /// The frame as it was before it was packed, in a picture of `size`.
    fn cut_from(&self, sheet: &Picture, size: UVec2) -> Option<Pixels> {
        let Area { x, y, w, h } = self.area;
        let packed = if self.rotated { UVec2::new(h, w) } else { UVec2::new(w, h) };
        let part = Vec4::from((UVec2::new(x, y).as_vec2(), UVec2::new(x, y).saturating_add(packed).as_vec2()));
        (part.z <= sheet.size.x && part.w <= sheet.size.y).then_some(())?;
        let mut whole =
            Pixels { format: Format::Color, size: size.into(), data: vec![0; 4 * size.element_product() as usize] };
        if packed.min_element() == 0 {
            return Some(whole);
        }
        let texels =
            sheet.source(0, 0, true)?.bitmap(part, packed).filter(|texels| texels.size == packed.to_array())?;
        let corner = UVec2::new(self.sprite_source_size.x, self.sprite_source_size.y).min(size);
        let kept = UVec2::new(w, h).min(size - corner);
        for (across, down) in (0..kept.y).flat_map(|down| (0..kept.x).map(move |across| (across, down))) {
            let from = if self.rotated { across * packed.x + (h - 1 - down) } else { down * packed.x + across };
            let to = (corner.y + down) * size.x + corner.x + across;
            whole.data[4 * to as usize..][..4].copy_from_slice(&texels.data[4 * from as usize..][..4]);
        }
        Some(whole)
    }
}
