//! Font files, and TextMeshPro's font assets, which hold only an atlas made from one.

use std::sync::Arc;

use hudlight_engine::{FontFace, FontStyle, FontWeight, Ui};

use super::{AssetResult, Library};
use crate::output::{Content, OutputFile};
use crate::project::File;
use crate::unity::{Guid, Value, class};

pub const EXTENSIONS: &[&str] = &["ttf", "otf", "ttc", "woff", "woff2"];

/// A font's vertical metrics, in ems.
#[derive(Clone, Copy)]
pub struct LineMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub height: f32,
}

impl LineMetrics {
    /// The metrics of Unity's built-in font, and of TextMeshPro's.
    pub const ARIAL: Self = Self { ascent: 0.905, descent: 0.212, height: 1.149 };
    /// The metrics of the default font, which replaces any that is missing.
    pub const INTER: Self = Self { ascent: 0.969, descent: 0.241, height: 1.21 };
}

pub struct Font {
    pub file: Arc<OutputFile>,
    pub face: FontFace,
    pub metrics: LineMetrics,
    /// The family and the style in the font's name table, after [`normalized_name`].
    own_name: [String; 2],
}

impl Font {
    pub fn weight(&self) -> f32 {
        if let Some(FontWeight::Fixed(weight)) = self.face.weight { weight.into() } else { 400.0 }
    }

    pub fn is_italic(&self) -> bool {
        self.face.style == Some(FontStyle::Italic)
    }
}

/// A TextMeshPro font asset.
pub struct Typeface {
    pub font: AssetResult<Font>,
    pub metrics: LineMetrics,
    /// Multiplies font sizes.
    pub scale: f32,
    /// The pixels per em of the atlas, which a material's lengths are measured in.
    pub point_size: f32,
}

impl<'a> Library<'a> {
    pub fn font(&self, guid: Option<Guid>) -> AssetResult<Font> {
        let file = self.file("font", guid)?;
        self.font_in(file).map_err(|error| format!("its font {} is skipped: {error}", file.name))
    }

    pub(super) fn font_in(&self, file: &'a File) -> AssetResult<Font> {
        self.fonts.get(&file.name, || read_font(file))
    }

    pub fn typeface(&self, guid: Guid) -> AssetResult<Typeface> {
        self.typefaces.get(guid, || {
            let documents = self.documents("font asset", Some(guid))?;
            let asset =
                documents.iter().find(|it| it.class == class::BEHAVIOUR).map_or(Value::Null, |it| it.fields.clone());
            // Before version 1.1, the face's metrics were in another field, under other names.
            let is_new = asset["m_FaceInfo"]["m_PointSize"].number() > 0.0;
            let info =
                |new: &str, old: &str| if is_new { &asset["m_FaceInfo"][new] } else { &asset["m_fontInfo"][old] };
            let point_size = info("m_PointSize", "PointSize").number_or(1.0).max(1.0);
            let ems = |new, old, default: f32| info(new, old).number_or(default * point_size).abs() / point_size;
            let metrics = LineMetrics {
                ascent: ems("m_AscentLine", "Ascender", LineMetrics::ARIAL.ascent),
                descent: ems("m_DescentLine", "Descender", LineMetrics::ARIAL.descent),
                height: ems("m_LineHeight", "LineHeight", LineMetrics::ARIAL.height),
            };
            let source = Guid::parse(asset["m_SourceFontFileGUID"].text())
                .or_else(|| asset["m_SourceFontFile"].reference()?.guid);
            let font = self
                .font(source)
                .or_else(|_| self.font_named(info("m_FamilyName", "Name").text(), info("m_StyleName", "Style").text()));
            Ok(Typeface { font, metrics, scale: info("m_Scale", "Scale").number_or(1.0).abs(), point_size })
        })
    }

    /// Finds a font by its family and style, since a font asset often outlives its font's GUID.
    fn font_named(&self, family: &str, style: &str) -> AssetResult<Font> {
        let files = self.project.files.iter().filter(|file| EXTENSIONS.contains(&&*file.extension()));
        let fonts = files.filter_map(|file| self.font_in(file).ok());
        let is_of_family = |font: &Arc<Font>| {
            [&font.own_name[0], &normalized_name(&font.face.resolve().0)].contains(&&normalized_name(family))
        };
        let nearest = fonts.filter(is_of_family).min_by_key(|it| {
            (it.own_name[1] != normalized_name(style), it.is_italic(), (it.weight() - 400.0).abs() as u32)
        });
        nearest.ok_or(format!("its font {family:?} is missing"))
    }
}

fn normalized_name(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn read_font(file: &File) -> Result<Font, String> {
    let bytes = std::fs::read(&file.path).map_err(|cause| cause.to_string())?;
    let (family, mut weight, style) = FontFace::new(&file.name).resolve();
    let (mut metrics, mut own_name) = (LineMetrics::INTER, [String::new(), String::new()]);
    Ui::new().add_font(&FontFace::new(&file.name), bytes.clone()).map_err(|_| "it is damaged, or is not a font")?;
    if let Some(font) = swash::FontRef::from_index(&bytes, 0) {
        let ems = font.metrics(&[]).scale(1.0);
        metrics =
            LineMetrics { ascent: ems.ascent, descent: ems.descent, height: ems.ascent + ems.descent + ems.leading };
        let name = |id| font.localized_strings().find_by_id(id, None).map(|name| normalized_name(&name.to_string()));
        use swash::StringId::{Family, SubFamily, TypographicFamily, TypographicSubFamily};
        own_name = [[TypographicFamily, Family], [TypographicSubFamily, SubFamily]]
            .map(|ids| ids.into_iter().find_map(name).unwrap_or_default());
        if font.variations().next().is_some() {
            weight = FontWeight::Variable;
        }
    }
    let face = FontFace {
        family: Some(family),
        weight: Some(weight),
        style: Some(style).filter(|it| *it != FontStyle::Normal),
        ..FontFace::default()
    };
    Ok(Font { file: OutputFile::new(file.name.clone(), Content::CopyOf(file.path.clone())), face, metrics, own_name })
}
