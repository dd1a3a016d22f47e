//! `Text` and `TextMeshProUGUI`.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use hudlight_engine::{Color, Insets, Overflow, Rgba, TextAlign, TextVAlign, UINode, UIRichText, UITextStyle};

use super::graphic::IntrinsicSize;
use super::markup::{self, Case, Dialect};
use super::{SceneBuilder, blank, round_length, round_number};
use crate::assets::{AssetResult, Font, LineMetrics};
use crate::unity::{Kind, Value, class};

/// The letter spacing, in ems, that brings Inter to about Arial's width, so that lines break where they did.
const STAND_IN_SPACING: f32 = -0.025;

/// The settings that `Text` and `TextMeshProUGUI` have in common.
struct Label {
    node: UINode,
    style: UITextStyle,
    /// `None` for Unity's built-in font.
    font: Option<AssetResult<Font>>,
    /// The metrics that Unity sets the lines by, if they are not the font's own.
    metrics: Option<LineMetrics>,
    /// A factor for the distance between lines, and an amount in ems that is added to it.
    line_spacing: [f32; 2],
    /// The extra space between letters, in ems.
    letter_spacing: f32,
    is_bold: bool,
    /// The minimum and the maximum font size, if the text shrinks to fit.
    best_fit: Option<[f32; 2]>,
    dialect: Dialect,
}

impl SceneBuilder<'_, '_> {
    pub(super) fn add_text(&mut self, index: usize, kind: Kind, fields: &Value) -> IntrinsicSize {
        let label = if kind == Kind::Text { self.legacy_label(fields) } else { self.pro_label(index, fields) };
        let Label { mut node, mut style, letter_spacing, .. } = label;
        let font = label.font.and_then(|font| {
            font.map_err(|error| self.note(index, format!("{error}, and the default stands in"))).ok()
        });
        if let Some(font) = &font {
            node.font = self.used.font(font);
            style.italic = style.italic || font.is_italic();
        }
        node.font_weight = font.as_deref().map_or(400.0, Font::weight).max(if label.is_bold { 700.0 } else { 0.0 });
        style.letter_spacing =
            round_length((letter_spacing + if font.is_none() { STAND_IN_SPACING } else { 0.0 }) * node.font_size);
        set_lines(&mut style, node.font_size, font.as_ref(), label.metrics, label.line_spacing);

        let own_sprites = fields["m_spriteAsset"].reference().and_then(|asset| asset.guid);
        let text = markup::convert(&node.text, label.dialect, node.font_size, &mut |asset, choice| {
            let sprite = self.library.inline_sprite(asset, own_sprites, choice);
            sprite.map(|sprite| self.used.image(&sprite)).map_err(|error| self.note(index, error)).ok()
        });
        for tag in &text.dropped {
            self.note(index, format!("the rich text tag <{tag}> is left out"));
        }
        let components = &mut self.elements[index].components;
        node.text = text.plain.into();
        components.node = Some(node);
        components.insert(style);
        if let Some(markup) = text.markup {
            components.insert(UIRichText::default().markup(markup));
        }
        // Best fit does not change the size that the text asks for.
        let intrinsic = IntrinsicSize::Of(self.elements[index].clone().into());
        let components = &mut self.elements[index].components;
        if let Some([min, max]) = label.best_fit {
            components.get_or_default::<UINode>().font_size = max.max(0.0);
            let style = components.get_or_default::<UITextStyle>();
            style.min_font_size = min.max(0.0);
            style.overflow = Overflow::Shrink;
        }
        intrinsic
    }

    fn legacy_label(&self, fields: &Value) -> Label {
        let (data, Rgba { color, alpha }) = (&fields["m_FontData"], fields["m_Color"].color());
        let (anchor, form) = (data["m_Alignment"].integer().clamp(0, 8) as usize, data["m_FontStyle"].integer());
        let node = label(fields["m_Text"].text(), color, alpha)
            .font_size(Some(data["m_FontSize"].number()).filter(|size| *size > 0.0).unwrap_or(14.0))
            .wrap(!data["m_HorizontalOverflow"].flag())
            .text_align([TextAlign::Left, TextAlign::Center, TextAlign::Right][anchor % 3])
            .text_v_align([TextVAlign::Top, TextVAlign::Middle, TextVAlign::Bottom][anchor / 3]);
        let font = data["m_Font"].reference().filter(|font| !font.guid.is_some_and(|guid| guid.is_built_in()));
        Label {
            node,
            style: UITextStyle::default().italic(form & 2 != 0),
            font: font.map(|font| self.library.font(font.guid)),
            metrics: None,
            line_spacing: [data["m_LineSpacing"].number_or(1.0), 0.0],
            letter_spacing: 0.0,
            is_bold: form & 1 != 0,
            best_fit: data["m_BestFit"].flag().then(|| ["m_MinSize", "m_MaxSize"].map(|key| data[key].number())),
            dialect: Dialect {
                has_tags: data["m_RichText"].flag_or(true),
                is_pro: false,
                has_escapes: false,
                case: Case::AsWritten,
            },
        }
    }

    fn pro_label(&mut self, index: usize, fields: &Value) -> Label {
        const BOLD_SPACING: f32 = 0.07;
        let typeface =
            fields["m_fontAsset"].reference().and_then(|asset| asset.guid).map(|guid| self.library.typeface(guid));
        let found = typeface.clone().and_then(Result::ok);
        let size = |key: &str| fields[key].number_or(36.0).max(0.0) * found.as_ref().map_or(1.0, |it| it.scale);
        let (form, Rgba { color, alpha }) = (fields["m_fontStyle"].integer(), fields["m_fontColor"].color());
        let (text_align, text_v_align) = self.pro_alignment(index, fields);
        let wraps = fields["m_TextWrappingMode"].or(&fields["m_enableWordWrapping"]);
        let mut node = label(fields["m_text"].text(), color, alpha)
            .font_size(size("m_fontSize"))
            .wrap(wraps.is_null() || matches!(wraps.integer(), 1 | 2))
            .text_align(text_align)
            .text_v_align(text_v_align);

        let [left, top, right, bottom] = fields["m_margin"].vec4().to_array();
        let mut style = UITextStyle::default().italic(form & 2 != 0).padding(Insets { top, right, bottom, left });
        style.overflow = if fields["m_overflowMode"].integer() == 1 { Overflow::Ellipsis } else { Overflow::Visible };
        self.apply_material(
            index,
            &fields["m_sharedMaterial"],
            found.as_ref().map_or(90.0, |it| it.point_size),
            &mut node,
            &mut style,
        );
        if fields["m_enableVertexGradient"].flag() {
            let corners =
                fields["m_fontColorGradient"].entries().iter().map(|(_, it)| Vec4::from(<[f32; 4]>::from(it.color())));
            let [r, g, b, _] = (corners.sum::<Vec4>() / 4.0).min(Vec4::ONE).to_array();
            node.color = Color::new(color.r * r, color.g * g, color.b * b);
            self.note(index, "its text's gradient is drawn as one colour");
        }
        style.underline = form & 4 != 0;
        style.strikethrough = form & 64 != 0;
        let case = [(8, Case::Lower), (16 | 32, Case::Upper)].into_iter().find(|(bits, _)| form & bits != 0);
        Label {
            node,
            style,
            font: typeface.map(|typeface| typeface.and_then(|it| it.font.clone())),
            metrics: found.as_ref().map(|it| it.metrics),
            line_spacing: [1.0, fields["m_lineSpacing"].number() / 100.0],
            letter_spacing: fields["m_characterSpacing"].number() / 100.0
                + if form & 1 != 0 { BOLD_SPACING } else { 0.0 },
            is_bold: form & 1 != 0 || fields["m_fontWeight"].integer() >= 700,
            best_fit: fields["m_enableAutoSizing"].flag().then(|| ["m_fontSizeMin", "m_fontSizeMax"].map(size)),
            dialect: Dialect {
                has_tags: fields["m_isRichText"].flag_or(true),
                is_pro: true,
                has_escapes: fields["m_parseCtrlCharacters"].flag_or(true),
                case: case.map_or(Case::AsWritten, |(_, case)| case),
            },
        }
    }

    fn pro_alignment(&mut self, index: usize, fields: &Value) -> (TextAlign, TextVAlign) {
        // Across, the bits are left, centre, right, justified, flush and geometric centre. Down, they are top, middle, bottom,
        // baseline, midline and capline.
        let both = &fields["m_textAlignment"];
        let (across, down) = match both.integer() {
            // The oldest files count four to a row.
            number @ 0..24 if !both.is_null() => (1 << (number % 4), 1 << (number / 4)),
            24..0xff => (1, 1),
            sum @ 0xff..0xffff => (sum & 0xff, sum >> 8),
            _ => (fields["m_HorizontalAlignment"].integer(), fields["m_VerticalAlignment"].integer() >> 8),
        };
        if matches!(across, 8 | 16) {
            self.note(index, "its justified text is aligned left");
        }
        if matches!(down, 8 | 32) {
            self.note(index, "its text is aligned by its middle, and not by its baseline or capline");
        }
        let across = match across {
            2 | 32 => TextAlign::Center,
            4 => TextAlign::Right,
            _ => TextAlign::Left,
        };
        let down = match down {
            0 | 1 => TextVAlign::Top,
            4 => TextVAlign::Bottom,
            _ => TextVAlign::Middle,
        };
        (across, down)
    }

    /// TextMeshPro keeps its outline and its shadow in the font's material.
    fn apply_material(
        &mut self,
        index: usize,
        material: &Value,
        point_size: f32,
        node: &mut UINode,
        style: &mut UITextStyle,
    ) -> Option<()> {
        let material = material.reference()?;
        let documents = self.library.documents("material", material.guid).ok()?;
        let fields = &documents.iter().find(|it| it.class == class::MATERIAL && it.id == material.id)?.fields;
        let property = |list: &str, name: &str| {
            let mut values = fields["m_SavedProperties"][list].items().iter().map(|entry| &entry[name]);
            values.find(|value| !value.is_null()).cloned().unwrap_or_default()
        };
        let length = |name: &str, ratio: &str| {
            let spread = property("m_Floats", "_GradientScale").number_or(10.0) / point_size * node.font_size;
            round_length(property("m_Floats", name).number() * property("m_Floats", ratio).number_or(1.0) * spread)
        };
        let mut keywords = fields["m_ValidKeywords"]
            .items()
            .iter()
            .map(Value::text)
            .chain(fields["m_ShaderKeywords"].text().split(' '));
        let [outline, side, drop, blur] = [
            length("_OutlineWidth", "_ScaleRatioA"),
            length("_UnderlayOffsetX", "_ScaleRatioC"),
            -length("_UnderlayOffsetY", "_ScaleRatioC"),
            length("_UnderlaySoftness", "_ScaleRatioC"),
        ];
        if outline > 0.0 {
            self.set_outline(index, style, outline, property("m_Colors", "_OutlineColor").color());
        }
        if keywords.any(|keyword| keyword == "UNDERLAY_ON") {
            self.set_shadow(index, node, Vec2::new(side, drop), property("m_Colors", "_UnderlayColor").color());
            node.shadow_blur = blur.max(0.0);
        }
        Some(())
    }
}

fn label(text: &str, color: Color, alpha: f32) -> UINode {
    blank().text(text).color(color).text_opacity(alpha).text_shadow(false)
}

/// Sets the line height. Unity puts all of a line's spare height below it, and CSS puts half above, so padding makes up
/// the difference at both ends.
fn set_lines(
    style: &mut UITextStyle,
    size: f32,
    font: Option<&Arc<Font>>,
    theirs: Option<LineMetrics>,
    [times, plus]: [f32; 2],
) {
    let ours = font.map_or(LineMetrics::INTER, |font| font.metrics);
    let legacy = font.map_or(LineMetrics::ARIAL, |font| font.metrics);
    let theirs = theirs.unwrap_or(LineMetrics { descent: legacy.height - legacy.ascent, ..legacy });
    let height = (theirs.height * times + plus).max(0.1);
    let lead = (height - ours.ascent - ours.descent) / 2.0;
    let [above, below] = [theirs.ascent - ours.ascent, theirs.descent - ours.descent]
        .map(|ems| Some((ems - lead) * size).filter(|it| it.abs() >= 0.5));
    let margin = style.padding.unwrap_or_default();
    let [top, bottom] = [margin.top + above.unwrap_or(0.0), margin.bottom + below.unwrap_or(0.0)].map(round_length);
    style.line_height = round_number(height);
    style.padding = Some(Insets { top, bottom, ..margin }).filter(|it| *it != Insets::ZERO);
}
