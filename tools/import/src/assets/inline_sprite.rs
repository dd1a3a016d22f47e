//! TextMeshPro's sprite assets, which hold the pictures that a `<sprite>` tag puts in a line.

use glam::Vec2;

use super::sprite::png;
use super::{AssetResult, Library, Sprite};
use crate::unity::{Document, Guid, Reference, Value};

/// Which picture of a sprite asset a tag asks for.
#[derive(Debug, PartialEq)]
pub enum SpriteChoice<'a> {
    Index(usize),
    Name(&'a str),
}

impl Library<'_> {
    /// A picture from the sprite asset with the name `named`, or else the label's `own` asset, or else the project's default one.
    pub fn inline_sprite(&self, named: Option<&str>, own: Option<Guid>, choice: SpriteChoice) -> AssetResult<Sprite> {
        let by_name = |name: &str| {
            let mut assets = self.project.files.iter().filter(|file| file.extension() == "asset");
            let file = assets.find(|file| file.stem().eq_ignore_ascii_case(name));
            self.documents_in(file.ok_or(format!("TextMeshPro's asset {name:?} is missing"))?)
        };
        let documents = match (named, own) {
            (Some(name), _) => by_name(name)?,
            (None, Some(_)) => self.documents("sprite asset", own)?,
            (None, None) => {
                let default = field(&by_name("TMP Settings")?, "m_defaultSpriteAsset").reference();
                self.documents("sprite asset", default.and_then(|asset| asset.guid))?
            }
        };
        let [x, y, w, h] = area(&documents, &choice).ok_or("its sprite asset lacks a sprite that its text names")?;
        let texture = field(&documents, "spriteSheet").reference().ok_or("its sprite asset has no texture")?;
        let sheet = self.sprite(Reference { id: Sprite::WHOLE_TEXTURE, ..texture })?;
        let label = format!("{x}-{y}-{w}x{h}");
        self.derived_sprites.get((sheet.file.path.clone(), label.clone()), || {
            let (pixels, top) = (sheet.pixels()?, sheet.size.y - y - h);
            let part = image::imageops::crop_imm(&pixels, x as u32, top as u32, w as u32, h as u32).to_image();
            Ok(Sprite { size: Vec2::new(w, h), ..sheet.derive(&label, png(&part)?) })
        })
    }
}

/// An asset's file holds its material too.
fn field(documents: &[Document], key: &str) -> Value {
    documents.iter().map(|document| &document.fields[key]).find(|value| !value.is_null()).cloned().unwrap_or_default()
}

/// Where a picture is in the texture, from the bottom left. Assets from before TextMeshPro 1.4 have one table in place of two.
fn area(documents: &[Document], choice: &SpriteChoice) -> Option<[f32; 4]> {
    let pick = |table: Value, name_key: &str| match choice {
        SpriteChoice::Index(index) => table.items().get(*index).cloned(),
        SpriteChoice::Name(name) => {
            table.items().iter().find(|it| it[name_key].text().eq_ignore_ascii_case(name)).cloned()
        }
    };
    let Some(character) = pick(field(documents, "m_SpriteCharacterTable"), "m_Name") else {
        let sprite = pick(field(documents, "spriteInfoList"), "name")?;
        return Some(["x", "y", "width", "height"].map(|key| sprite[key].number().round()));
    };
    let tables = ["m_GlyphTable", "m_SpriteGlyphTable"].map(|key| field(documents, key));
    let glyph = tables
        .iter()
        .flat_map(Value::items)
        .find(|it| it["m_Index"].integer() == character["m_GlyphIndex"].integer())?;
    Some(["m_X", "m_Y", "m_Width", "m_Height"].map(|key| glyph["m_GlyphRect"][key].number().round()))
}
