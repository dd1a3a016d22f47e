//! The app's icon, at whatever size a platform asks for.

use hudlight_engine::{Assets, Problem, Scene, Severity, UIImage, Ui};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::Error;

/// What messages call the image.
const ID: &str = "app.icon";

/// A UI with the icon as its one image.
fn load(src: &str, assets: &dyn Assets) -> Result<Ui, String> {
    let (mut scene, mut ui) = (Scene::default(), Ui::new());
    scene.ui_images.push(UIImage { id: ID.into(), src: src.into(), ..UIImage::default() });
    ui.load_with(scene, assets);
    match ui.check().into_iter().find(|problem| problem.severity == Severity::Error) {
        Some(problem) => Err(problem.message),
        None => Ok(ui),
    }
}

/// Why the icon that `scene` names could not be exported, if it could not.
pub fn icon_problem(scene: &Scene) -> Option<Problem> {
    let message = load(scene.app.icon.as_ref()?, &scene.assets()).err()?;
    Some(Problem { severity: Severity::Error, file: scene.path.clone(), position: None, element: None, message })
}

/// Square, with premultiplied alpha.
pub struct Icon(RgbaImage);

impl Icon {
    const SIDE: u32 = 1024;

    /// Loads an icon in any format that a UI image can have. One that is not square is centred.
    pub fn of_src(src: &str, assets: &dyn Assets) -> Result<Self, Error> {
        let ui = load(src, assets).map_err(Error::Export)?;
        let image = ui.image(ID).map_err(|fault| Error::Export(fault.to_string()))?;
        let scale = Self::SIDE as f32 / image.size().max_element();
        let picture = image.pixels(scale).and_then(|it| RgbaImage::from_raw(it.size[0], it.size[1], it.data.clone()));
        let picture = picture.ok_or_else(|| Error::file(src, "the icon has no pixels"))?;

        let [width, height] = (image.size() * scale).round().to_array().map(|side| (side as u32).clamp(1, Self::SIDE));
        let (mut square, margin) = (RgbaImage::new(Self::SIDE, Self::SIDE), |side| i64::from(Self::SIDE - side) / 2);
        imageops::replace(
            &mut square,
            &imageops::resize(&picture, width, height, FilterType::CatmullRom),
            margin(width),
            margin(height),
        );
        Ok(Self(square))
    }

    pub fn png(&self, side: u32) -> std::io::Result<Vec<u8>> {
        let mut picture = imageops::resize(&self.0, side, side, FilterType::Triangle);
        for [color @ .., alpha] in picture.pixels_mut().map(|pixel| &mut pixel.0).filter(|[.., alpha]| *alpha > 0) {
            *color = color.map(|channel| (u32::from(channel) * 255 / u32::from(*alpha)).min(255) as u8);
        }
        crate::commands::png([side; 2], &picture)
    }

    /// At full size and over black, since the App Store refuses an alpha channel.
    pub fn opaque_png(&self) -> std::io::Result<Vec<u8>> {
        let mut png = std::io::Cursor::new(Vec::new());
        let picture = image::DynamicImage::from(self.0.clone()).into_rgb8();
        picture.write_to(&mut png, image::ImageFormat::Png).map_err(std::io::Error::other)?;
        Ok(png.into_inner())
    }

    /// Windows's container, around a PNG for each size that Explorer shows.
    pub fn ico(&self) -> std::io::Result<Vec<u8>> {
        const SIDES: [u32; 5] = [256, 64, 48, 32, 16];
        let (mut directory, mut pictures) = (vec![0, 0, 1, 0, SIDES.len() as u8, 0], Vec::new());
        for side in SIDES {
            let png = self.png(side)?;
            // The width and height, where 0 is 256; no palette; one plane; 32 bits.
            directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend((png.len() as u32).to_le_bytes());
            directory.extend(((6 + 16 * SIDES.len() + pictures.len()) as u32).to_le_bytes());
            pictures.extend(png);
        }
        Ok([directory, pictures].concat())
    }

    /// macOS's container, around one PNG of 1024 pixels.
    pub fn icns(&self) -> std::io::Result<Vec<u8>> {
        let chunk = |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
        Ok(chunk(b"icns", &chunk(b"ic10", &self.png(Self::SIDE)?)))
    }
}
