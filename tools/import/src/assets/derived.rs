//! Copies of sprites that are changed so that the engine draws them as Unity draws the originals.

use std::fmt::Write;

use glam::Vec2;
use hudlight_engine::Insets;
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::sprite::png;
use super::{AssetResult, Library, Sprite};
use crate::output::{Content, OutputFile};

const MAX_SIDE: f32 = 4096.0;

/// How to draw a sprite into a new image. All its numbers are whole pixels.
pub struct RedrawPlan<'a> {
    /// Tells this copy from the sprite's others, in its file's name and its id.
    pub label: String,
    pub size: Vec2,
    pub border: Insets,
    /// The size that the sprite is stretched to, and each top left corner that it is drawn at.
    pub sprite_size: Vec2,
    pub corners: &'a [Vec2],
}

impl Sprite {
    fn is_vector(&self) -> bool {
        self.file.path.to_ascii_lowercase().ends_with(".svg")
    }

    fn filter(&self) -> FilterType {
        if self.is_nearest { FilterType::Nearest } else { FilterType::Triangle }
    }

    pub(super) fn pixels(&self) -> Result<RgbaImage, String> {
        let bytes = self.file.bytes().map_err(|cause| cause.to_string())?;
        Ok(image::load_from_memory(&bytes).map_err(|cause| cause.to_string())?.into_rgba8())
    }

    /// A copy of the sprite whose file holds `bytes`: an SVG if the sprite is one, and otherwise a PNG.
    pub(super) fn derive(&self, label: &str, bytes: Vec<u8>) -> Self {
        let path = format!("{}.{label}.{}", self.file.path, if self.is_vector() { "svg" } else { "png" });
        Self {
            name: format!("{} {label}", self.name),
            file: OutputFile::new(path, Content::Bytes(bytes)),
            ..self.clone()
        }
    }

    /// An SVG of `size`, whose body is what `draw` makes of this SVG's `data:` URL.
    fn nested_svg(&self, size: Vec2, draw: impl FnOnce(&str) -> String) -> Result<Vec<u8>, String> {
        let mut url = String::from("data:image/svg+xml,");
        for &byte in self.file.bytes().map_err(|cause| cause.to_string())?.iter() {
            if byte.is_ascii_alphanumeric() {
                url.push(byte.into());
            } else {
                write!(url, "%{byte:02X}").map_err(|cause| cause.to_string())?;
            }
        }
        let (Vec2 { x, y }, body) = (size, draw(&url));
        Ok(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}">{body}</svg>"#).into())
    }
}

fn check_size(size: Vec2) -> Result<(), String> {
    let is_possible = size.cmpge(Vec2::ONE).all() && size.cmple(Vec2::splat(MAX_SIDE)).all();
    is_possible.then_some(()).ok_or(format!("that would take a copy of its sprite that is not 1 to {MAX_SIDE} px long"))
}

impl Library<'_> {
    /// A copy of `sprite` that is transparent inside its border.
    pub fn hollow(&self, sprite: &Sprite) -> AssetResult<Sprite> {
        self.derived_sprites.get((sprite.file.path.clone(), "hollow".into()), || {
            let (Insets { top, right, bottom, left }, Vec2 { x: width, y: height }) = (sprite.border, sprite.size);
            let (inner_right, inner_bottom) = (width - right, height - bottom);
            let bytes = if sprite.is_vector() {
                let ring = format!("M0 0H{width}V{height}H0zM{left} {top}V{inner_bottom}H{inner_right}V{top}z");
                sprite.nested_svg(sprite.size, |url| {
                    let image = format!(r#"<image width="{width}" height="{height}" href="{url}"/>"#);
                    format!(r#"<clipPath id="ring"><path d="{ring}"/></clipPath><g clip-path="url(#ring)">{image}</g>"#)
                })?
            } else {
                let mut picture = sprite.pixels()?;
                for (x, y, pixel) in picture.enumerate_pixels_mut() {
                    if (left..inner_right).contains(&(x as f32)) && (top..inner_bottom).contains(&(y as f32)) {
                        pixel[3] = 0;
                    }
                }
                png(&picture)?
            };
            Ok(sprite.derive("hollow", bytes))
        })
    }

    /// A copy of `sprite` that is 9-sliced to `size` as Unity would do it, with its borders `scale` times as wide.
    pub fn sliced(&self, sprite: &Sprite, size: Vec2, scale: f32) -> AssetResult<Sprite> {
        let label = format!("sliced-{}x{}-by-{scale}", size.x, size.y);
        self.derived_sprites.get((sprite.file.path.clone(), label.clone()), || {
            check_size(size)?;
            let Insets { top, right, bottom, left } = sprite.border;
            // Each of the three pieces along an axis, as its start and end in the sprite and then in the copy.
            let [columns, rows] = [(0, left, right), (1, top, bottom)].map(|(axis, near, far)| {
                let scale = scale.min(size[axis] / (near + far));
                let edges = |length: f32, by: f32| {
                    [0.0, near * by, length - far * by, length].map(|edge| edge.round().clamp(0.0, length) as u32)
                };
                let (from, to) = (edges(sprite.size[axis], 1.0), edges(size[axis], scale));
                // A sprite that is all border has its middle stretched from the pixel at the cut.
                [0, 1, 2].map(|piece| [from[piece], from[piece + 1].max(from[piece] + 1), to[piece], to[piece + 1]])
            });
            let (source, mut picture) = (sprite.pixels()?, RgbaImage::new(size.x as u32, size.y as u32));
            for (x, y) in rows.into_iter().flat_map(|y| columns.map(|x| (x, y))) {
                let part = imageops::crop_imm(&source, x[0], y[0], x[1] - x[0], y[1] - y[0]).to_image();
                if x[3] > x[2] && y[3] > y[2] && !part.is_empty() {
                    let piece = imageops::resize(&part, x[3] - x[2], y[3] - y[2], sprite.filter());
                    imageops::replace(&mut picture, &piece, x[2].into(), y[2].into());
                }
            }
            Ok(Sprite { size, ..sprite.derive(&label, png(&picture)?) })
        })
    }

    /// A copy of `sprite` that is padded, stretched or rolled as `plan` says.
    pub fn redrawn(&self, sprite: &Sprite, plan: &RedrawPlan) -> AssetResult<Sprite> {
        self.derived_sprites.get((sprite.file.path.clone(), plan.label.clone()), || {
            let Vec2 { x: width, y: height } = plan.sprite_size;
            check_size(plan.size)?;
            check_size(plan.sprite_size)?;
            let bytes = if sprite.is_vector() {
                sprite.nested_svg(plan.size, |url| {
                    let size = format!(r#"width="{width}" height="{height}" preserveAspectRatio="none""#);
                    let image = |Vec2 { x, y }: &Vec2| format!(r#"<image x="{x}" y="{y}" {size} href="{url}"/>"#);
                    plan.corners.iter().map(image).collect()
                })?
            } else {
                let resized = imageops::resize(&sprite.pixels()?, width as u32, height as u32, sprite.filter());
                let mut picture = RgbaImage::new(plan.size.x as u32, plan.size.y as u32);
                for corner in plan.corners {
                    imageops::replace(&mut picture, &resized, corner.x as i64, corner.y as i64);
                }
                png(&picture)?
            };
            Ok(Sprite { size: plan.size, border: plan.border, ..sprite.derive(&plan.label, bytes) })
        })
    }
}
