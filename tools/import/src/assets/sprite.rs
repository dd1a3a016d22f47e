//! Textures and their sprites. Each sprite of a sheet becomes a file, so that a state or a script can swap it in by name.

use std::io::Cursor;
use std::sync::Arc;

use glam::{Vec2, Vec4};
use hudlight_engine::Insets;
use image::{ImageFormat, ImageReader, RgbaImage};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{AssetResult, Library, unique_name};
use crate::output::{Content, OutputFile};
use crate::project::File;
use crate::unity::{Reference, Value, parse_meta};

pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "tga", "psd"];

#[derive(Clone)]
pub struct Sprite {
    pub name: String,
    pub file: Arc<OutputFile>,
    /// The size in pixels. The border is in pixels too.
    pub size: Vec2,
    pub border: Insets,
    pub pixels_per_unit: f32,
    pub is_nearest: bool,
}

impl Sprite {
    /// The id by which a reference names a texture itself, and none of its sprites.
    pub(super) const WHOLE_TEXTURE: i64 = 2_800_000;
}

pub struct Texture {
    whole: Arc<Sprite>,
    /// The sprites and their ids, in the sheet's order.
    sheet: Vec<(i64, Arc<Sprite>)>,
}

/// Replacements for the sprites that come with Unity: each one's id, name, side, border and SVG.
const STAND_INS: &[(i64, &str, f32, f32, &str)] = &[
    (10901, "Checkmark", 40.0, 0.0, include_str!("../../stand-ins/Checkmark.svg")),
    (10905, "UISprite", 32.0, 10.0, include_str!("../../stand-ins/UISprite.svg")),
    (10907, "Background", 32.0, 10.0, include_str!("../../stand-ins/Background.svg")),
    (10911, "InputFieldBackground", 32.0, 10.0, include_str!("../../stand-ins/InputFieldBackground.svg")),
    (10913, "Knob", 40.0, 0.0, include_str!("../../stand-ins/Knob.svg")),
    (10915, "DropdownArrow", 40.0, 0.0, include_str!("../../stand-ins/DropdownArrow.svg")),
    (10917, "UIMask", 32.0, 10.0, include_str!("../../stand-ins/UIMask.svg")),
];

impl<'a> Library<'a> {
    /// A sprite, or a whole texture.
    pub fn sprite(&self, Reference { id, guid }: Reference) -> AssetResult<Sprite> {
        if guid.is_some_and(|guid| guid.is_built_in()) {
            return stand_in(id).ok_or(format!("there is no stand-in for Unity's own sprite {id}"));
        }
        let file = self.file("sprite", guid)?;
        let texture = self.texture(file).map_err(|error| format!("its sprite {} is skipped: {error}", file.name))?;
        let found = texture.sheet.iter().find(|(known, _)| *known == id).map(|(_, sprite)| sprite);
        let whole = (texture.sheet.is_empty() || id == Sprite::WHOLE_TEXTURE).then_some(&texture.whole);
        found.or(whole).cloned().ok_or(format!("its sprite {id} is missing from the sheet {}", file.name))
    }

    pub(super) fn sprites_in(&self, file: &'a File) -> Result<Vec<Arc<Sprite>>, String> {
        let texture = self.texture(file)?;
        Ok(texture.sheet.iter().map(|(_, sprite)| sprite).chain([&texture.whole]).cloned().collect())
    }

    fn texture(&self, file: &'a File) -> AssetResult<Texture> {
        self.textures.get(&file.name, || read_texture(file))
    }
}

fn stand_in(id: i64) -> Option<Arc<Sprite>> {
    let &(_, name, side, border, svg) = STAND_INS.iter().find(|(known, ..)| *known == id)?;
    let file = OutputFile::new(format!("unity-stand-ins/{name}.svg"), Content::Bytes(svg.into()));
    let (size, border) = (Vec2::splat(side), border.into());
    Some(Arc::new(Sprite { name: name.into(), file, size, border, pixels_per_unit: 200.0, is_nearest: false }))
}

fn read_texture(file: &File) -> Result<Texture, String> {
    let (meta, extension) = (parse_meta(&file.meta)?, file.extension());
    if !EXTENSIONS.contains(&&*extension) {
        return Err(format!("only these are read: {}", EXTENSIONS.join(", ")));
    }
    let (settings, bytes) = (&meta["TextureImporter"], std::fs::read(&file.path).map_err(|cause| cause.to_string())?);
    let sprites = if settings["spriteMode"].integer() == 2 { settings["spriteSheet"]["sprites"].items() } else { &[] };
    let is_usable_as_it_is = matches!(&*extension, "png" | "jpg" | "jpeg" | "gif" | "webp" | "svg");
    // Even a file that is only copied is decoded, so that damage is reported once here and not in each scene.
    let picture = if extension == "svg" { None } else { Some(decode(&bytes, &extension)?) };
    let size =
        picture.as_ref().map_or_else(|| svg_size(bytes), |it| Ok(Vec2::new(it.width() as f32, it.height() as f32)))?;
    let whole = Sprite {
        name: file.stem().into(),
        file: match picture.as_ref().filter(|_| !is_usable_as_it_is) {
            Some(picture) => OutputFile::new(format!("{}.png", file.name), Content::Bytes(png(picture)?)),
            None => OutputFile::new(file.name.clone(), Content::CopyOf(file.path.clone())),
        },
        size,
        border: border(&settings["spriteBorder"]),
        pixels_per_unit: settings["spritePixelsToUnits"].number_or(100.0).max(0.001),
        is_nearest: settings["textureSettings"]["filterMode"].text() == "0",
    };

    let (ids, mut names, mut sheet) = (sprite_ids(settings), FxHashSet::default(), Vec::new());
    for ((index, sprite), picture) in (0..).zip(sprites).zip(picture.iter().cycle()) {
        let name = sprite["name"].text();
        let [x, y, w, h] = ["x", "y", "width", "height"].map(|key| sprite["rect"][key].number().round());
        let part = image::imageops::crop_imm(picture, x as u32, (size.y - y - h) as u32, w as u32, h as u32).to_image();
        let Ok(bytes) = png(&part) else { continue };
        let plain: String =
            name.chars().take(80).map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' }).collect();
        let path =
            format!("{}.sprites/{}.png", file.name, unique_name(&plain, |name| !names.insert(name.to_lowercase())));
        let own_id = Some(sprite["internalID"].integer()).filter(|id| ![0, -1].contains(id));
        let id = own_id.or_else(|| ids.get(name).copied()).unwrap_or(21_300_000 + 2 * index);
        let (file, size) =
            (OutputFile::new(path, Content::Bytes(bytes)), Vec2::new(part.width() as f32, part.height() as f32));
        sheet.push((
            id,
            Arc::new(Sprite { name: name.into(), file, size, border: border(&sprite["border"]), ..whole.clone() }),
        ));
    }
    Ok(Texture { whole: Arc::new(whole), sheet })
}

/// The id of each sprite of a sheet, by name. Each generation of Unity keeps them in a different table.
fn sprite_ids(settings: &Value) -> FxHashMap<&str, i64> {
    let oldest =
        settings["fileIDToRecycleName"].entries().iter().filter_map(|(id, name)| Some((name.text(), id.parse().ok()?)));
    let later =
        settings["internalIDToNameTable"].items().iter().map(|it| (it["second"].text(), it["first"]["213"].integer()));
    let newest =
        settings["spriteSheet"]["nameFileIdTable"].entries().iter().map(|(name, id)| (name.as_str(), id.integer()));
    oldest.chain(later).chain(newest).collect()
}

fn border(sides: &Value) -> Insets {
    let [left, bottom, right, top] = sides.vec4().max(Vec4::ZERO).to_array();
    Insets { top, right, bottom, left }
}

fn decode(bytes: &[u8], extension: &str) -> Result<RgbaImage, String> {
    if extension == "psd" {
        return super::psd::decode(bytes).ok_or("it is damaged, or is not an 8-bit RGB Photoshop file".into());
    }
    let format = image::guess_format(bytes).ok().or(ImageFormat::from_extension(extension)).unwrap_or(ImageFormat::Png);
    let picture = ImageReader::with_format(Cursor::new(bytes), format).decode();
    picture.map(image::DynamicImage::into_rgba8).map_err(|cause| format!("it cannot be decoded: {cause}"))
}

fn svg_size(bytes: Vec<u8>) -> Result<Vec2, String> {
    let mut ui = hudlight_engine::Ui::new();
    ui.add_image("SVG", bytes);
    ui.image("SVG").map(|image| image.size()).map_err(|error| error.to_string())
}

pub(super) fn png(picture: &RgbaImage) -> Result<Vec<u8>, String> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(|cause| cause.to_string())?;
    Ok(bytes.into_inner())
}
