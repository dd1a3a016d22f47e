//! What an object draws, and images in particular.

use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::{self as engine, Element, FillDirection, Fit, Insets, Rgba, UINode, UIProgress, UISpriteStyle};

use super::placement::border_size;
use super::{Measurer, SceneBuilder, blank, round_number, set_unless_default};
use crate::assets::Sprite;
use crate::unity::{FILLED, Kind, Value};

pub const GRAPHICS: &[Kind] = &[Kind::Image, Kind::RawImage, Kind::Text, Kind::TextMeshPro];
pub const SLICED: i64 = 1;
pub const TILED: i64 = 2;

/// The size that a graphic asks for: none, a fixed size, or that of a label's text.
#[derive(Clone)]
pub enum IntrinsicSize {
    None,
    Size(Vec2),
    Of(Box<Element>),
}

impl IntrinsicSize {
    pub fn length(&self, axis: usize, width: f32, measurer: &mut Measurer) -> Option<f32> {
        match self {
            Self::None => None,
            Self::Size(size) => Some(size[axis]),
            Self::Of(label) => Some(measurer.text_size(label, (axis == 1).then_some(width))[axis]),
        }
    }
}

impl SceneBuilder<'_, '_> {
    pub(super) fn add_graphic(&mut self, index: usize, pixels_per_unit: f32) -> IntrinsicSize {
        let node = &self.hierarchy.nodes[index];
        let graphic = node.any_of(GRAPHICS);
        let intrinsic = match graphic {
            Some((kind @ (Kind::Image | Kind::RawImage), fields)) => {
                self.add_image(index, kind, fields, pixels_per_unit)
            }
            Some((kind, fields)) => self.add_text(index, kind, fields),
            None => IntrinsicSize::None,
        };
        if graphic.is_some_and(|(_, fields)| {
            fields["m_Material"].reference().is_some_and(|it| it.guid.is_none_or(|guid| !guid.is_built_in()))
        }) {
            self.note(index, "its material is not converted, so it is drawn plain");
        }
        let is_screen = self.elements[index].components.screen.is_some();
        let is_shown = self
            .hierarchy
            .ancestors(index)
            .take_while(|above| *above == index || !self.is_ui[*above])
            .all(|it| self.hierarchy.nodes[it].is_active);
        self.node(index).visible = is_screen || (is_shown && (!node.is_canvas() || node.get(Kind::Canvas).is_some()));
        if graphic.is_some_and(|(_, fields)| !fields["m_Enabled"].flag_or(true)) {
            let node = self.node(index);
            *(if node.kind == engine::Kind::Text { &mut node.text_opacity } else { &mut node.opacity }) = 0.0;
            return IntrinsicSize::None;
        }
        intrinsic
    }

    fn add_image(&mut self, index: usize, kind: Kind, fields: &Value, pixels_per_unit: f32) -> IntrinsicSize {
        let (Rgba { color, alpha }, form) = (fields["m_Color"].color(), fields["m_Type"].integer());
        let Some(reference) = fields["m_Sprite"].or(&fields["m_Texture"]).reference() else {
            *self.node(index) = blank().kind(engine::Kind::Panel).bg(color).opacity(alpha).corner_radius(0.0);
            return if kind == Kind::Image { IntrinsicSize::Size(Vec2::ZERO) } else { IntrinsicSize::None };
        };
        *self.node(index) = blank().kind(engine::Kind::Image).tint(color).opacity(alpha).fit(Fit::Stretch);
        let Some(sprite) = self.sprite_of(index, reference, fields) else { return IntrinsicSize::None };
        self.node(index).image = self.used.image(&sprite);

        let units =
            pixels_per_unit / (sprite.pixels_per_unit * fields["m_PixelsPerUnitMultiplier"].number_or(1.0).max(0.01));
        let (has_border, mut style) =
            (sprite.border != Insets::ZERO, UISpriteStyle::default().nearest(sprite.is_nearest));
        if kind == Kind::RawImage {
            style.region = self.region(index, &fields["m_UVRect"], sprite.size);
        } else if form == TILED || (form == SLICED && has_border) {
            style.slices = has_border.then_some(sprite.border);
            style.tile = form == TILED;
            self.node(index).slice_scale = round_number(units);
        } else if form != SLICED && fields["m_PreserveAspect"].flag() {
            self.node(index).fit = Fit::Contain;
        }
        if form == FILLED {
            self.add_fill(index, fields);
        }
        set_unless_default(&mut self.elements[index].components, style);

        let pixels = if matches!(form, SLICED | TILED) { border_size(sprite.border) } else { sprite.size };
        if kind == Kind::Image {
            IntrinsicSize::Size(pixels * pixels_per_unit / sprite.pixels_per_unit)
        } else {
            IntrinsicSize::None
        }
    }

    /// The sprite that `reference` names, as the Image `image` would draw it.
    pub(super) fn sprite_of(
        &mut self,
        index: usize,
        reference: crate::unity::Reference,
        image: &Value,
    ) -> Option<Arc<Sprite>> {
        let is_hollow = matches!(image["m_Type"].integer(), SLICED | TILED) && !image["m_FillCenter"].flag_or(true);
        let sprite = self.library.sprite(reference);
        let sprite = sprite
            .and_then(|it| if is_hollow && it.border != Insets::ZERO { self.library.hollow(&it) } else { Ok(it) });
        sprite.map_err(|error| self.note(index, error)).ok()
    }

    fn region(&mut self, index: usize, uv: &Value, size: Vec2) -> Option<[f32; 4]> {
        let (corner, extent) = (uv.vec2_or(0.0), Vec2::new(uv["width"].number_or(1.0), uv["height"].number_or(1.0)));
        if corner.min_element() < 0.0 || extent.min_element() <= 0.0 || (corner + extent).max_element() > 1.001 {
            self.note(index, "its UV rect repeats or mirrors the texture, which is drawn once instead");
            return None;
        }
        let region =
            [corner.x * size.x, (1.0 - corner.y - extent.y).max(0.0) * size.y, extent.x * size.x, extent.y * size.y];
        (extent != Vec2::ONE).then_some(region.map(super::round_length))
    }

    fn add_fill(&mut self, index: usize, fields: &Value) {
        let (origin, amount) =
            (fields["m_FillOrigin"].integer(), fields["m_FillAmount"].number_or(1.0).clamp(0.0, 1.0));
        let progress = UIProgress::default().value(amount).track_opacity(0.0);
        let progress = match fields["m_FillMethod"].integer() {
            0 => progress.direction(if origin == 0 { FillDirection::Right } else { FillDirection::Left }),
            1 => progress.direction(if origin == 0 { FillDirection::Up } else { FillDirection::Down }),
            method => radial(progress, method, origin.rem_euclid(4) as usize, fields["m_FillClockwise"].flag_or(true)),
        };
        self.elements[index].components.insert(progress);
    }
}

/// Makes `progress` one of Unity's three radial fills, from its `origin`th corner or side.
fn radial(progress: UIProgress, method: i64, origin: usize, is_clockwise: bool) -> UIProgress {
    // The angle that it covers, and for each origin, the point that it turns about and where it starts if it runs clockwise.
    let (sweep, points, starts) = match method {
        2 => (90.0, [[0.0, 1.0], [0.0, 0.0], [1.0, 0.0], [1.0, 1.0]], [0.0, 90.0, 180.0, 270.0]),
        3 => (180.0, [[0.5, 1.0], [0.0, 0.5], [0.5, 0.0], [1.0, 0.5]], [270.0, 0.0, 90.0, 180.0]),
        _ => (360.0, [[0.5, 0.5]; 4], [180.0, 90.0, 0.0, 270.0]),
    };
    let (direction, start) = match is_clockwise {
        true => (FillDirection::Clockwise, starts[origin]),
        false => (FillDirection::Counterclockwise, (starts[origin] + sweep) % 360.0),
    };
    progress.direction(direction).start_angle(start).sweep_angle(sweep).origin(points[origin]).stretch_angles(true)
}

/// The colour and the alpha of what a node draws.
pub fn paint_of(node: &mut UINode) -> (&mut engine::Color, &mut f32) {
    match node.kind {
        _ if is_label(node) => (&mut node.color, &mut node.text_opacity),
        _ if node.image.is_empty() && node.kind != engine::Kind::Image => (&mut node.bg, &mut node.opacity),
        _ => (&mut node.tint, &mut node.opacity),
    }
}

/// Whether a node draws text, as a text node or a button does.
pub fn is_label(node: &UINode) -> bool {
    node.kind == engine::Kind::Text || !node.text.is_empty()
}
