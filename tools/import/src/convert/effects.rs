//! Shadows, outlines, masks, groups and nested canvases.

use glam::Vec2;
use hudlight_engine::{
    self as engine, Component, Element, Fit, Overflow, RectTransform, Rgba, UIBoxStyle, UIGroup, UINode, UIProgress,
    UISpriteStyle, UITextStyle,
};

use super::controls::SELECTABLES;
use super::graphic::{GRAPHICS, is_label, paint_of};
use super::{Measurer, SceneBuilder, blank, set_unless_default};
use crate::layout::Layout;
use crate::unity::{Kind, Value};

impl SceneBuilder<'_, '_> {
    pub(super) fn add_effects(&mut self, index: usize, layout: &Layout, measurer: &mut Measurer) {
        let node = &self.hierarchy.nodes[index];
        if node.any_of(GRAPHICS).is_some() {
            if let Some(shadow) = node.get(Kind::Shadow) {
                self.add_shadow(index, shadow);
            }
            if let Some(outline) = node.get(Kind::Outline) {
                self.add_outline(index, outline);
            }
        }
        let is_truncated = self.is_truncated(index, layout, measurer);
        if is_truncated {
            self.note(index, "its text is cut off at its box, where Unity leaves out whole lines");
        }
        let mut group = UIGroup::default().clip(node.get(Kind::RectMask).is_some() || is_truncated);
        if let Some(mask) = node.get(Kind::Mask).filter(|_| node.any_of(GRAPHICS).is_some()) {
            group.clip = true;
            group.mask = !self.clip_to_corners(index, layout);
            self.paint_mask(index, group.mask, mask["m_ShowMaskGraphic"].flag_or(true));
        }
        if let Some(fields) = node.get(Kind::CanvasGroup) {
            group.opacity = fields["m_Alpha"].number_or(1.0).clamp(0.0, 1.0);
            group.click_through = !fields["m_BlocksRaycasts"].flag_or(true);
            if fields["m_IgnoreParentGroups"].flag() {
                self.note(index, "it fades with the groups above it, though its CanvasGroup ignores them");
            }
        }
        if node.get(Kind::RectMask).is_some_and(|mask| mask["m_Padding"].vec4() != glam::Vec4::ZERO) {
            self.note(index, "its RectMask2D cuts along its box, without its padding");
        }
        group.solid = self.stops_pointers(index, layout);
        set_unless_default(&mut self.elements[index].components, group);
        if let Some(canvas) = node.get(Kind::Canvas).filter(|canvas| canvas["m_OverrideSorting"].flag()) {
            self.node(index).z = canvas["m_SortingOrder"].number();
            if self.hierarchy.ancestors(index).skip(1).filter(|above| self.is_ui[*above]).count() > 1 {
                self.note(index, "its sorting order counts only among its siblings");
            }
        }
        self.fit_to_parent(index);
        if layout.is_clamped(index) && layout.boxes[index].could_stretch {
            self.note(index, "its Clamped fit is applied once, at the design size");
        }
    }

    /// Whether the object is a raycast target that is not inside its control's own box.
    fn stops_pointers(&self, index: usize, layout: &Layout) -> bool {
        let (nodes, size) = (&self.hierarchy.nodes, layout.boxes[index].size);
        let control = self.hierarchy.ancestors(index).find(|above| nodes[*above].any_of(SELECTABLES).is_some());
        let is_inside = |control: usize| {
            let corner = self.corner_within(index, control, layout);
            corner.min(layout.boxes[control].size - corner - size).min_element() > -0.01
        };
        self.is_raycast_target(index) && !control.is_some_and(is_inside)
    }

    pub(super) fn is_raycast_target(&self, index: usize) -> bool {
        let graphic = self.hierarchy.nodes[index].any_of(GRAPHICS);
        graphic.is_some_and(|(_, fields)| fields["m_Enabled"].flag_or(true) && fields["m_RaycastTarget"].flag_or(true))
    }

    pub(super) fn corner_within(&self, index: usize, outer: usize, layout: &Layout) -> Vec2 {
        self.hierarchy.ancestors(index).take_while(|above| *above != outer).map(|it| layout.boxes[it].corner).sum()
    }

    fn add_shadow(&mut self, index: usize, fields: &Value) {
        let (mut node, distance) = (self.node(index).clone(), fields["m_EffectDistance"].vec2_or(0.0));
        self.set_shadow(index, &mut node, Vec2::new(distance.x, -distance.y), fields["m_EffectColor"].color());
        *self.node(index) = node;
    }

    /// Gives `node` a shadow. In `offset`, y runs down.
    pub(super) fn set_shadow(&mut self, index: usize, node: &mut UINode, offset: Vec2, Rgba { color, alpha }: Rgba) {
        if offset.y <= 0.0 {
            return self.note(index, "its Shadow does not fall downward, and is left out");
        } else if offset.x.abs() >= 0.5 {
            self.note(index, "its Shadow falls straight down, and not to the side");
        }
        node.shadow = offset.y;
        node.shadow_color = color;
        node.shadow_opacity = alpha;
    }

    pub(super) fn set_outline(
        &mut self,
        index: usize,
        style: &mut UITextStyle,
        width: f32,
        Rgba { color, alpha }: Rgba,
    ) {
        if alpha == 0.0 {
            return;
        } else if alpha < 0.9 {
            self.note(index, "its text's translucent outline is drawn opaque");
        }
        style.outline = width;
        style.outline_color = color;
    }

    fn add_outline(&mut self, index: usize, fields: &Value) {
        let (width, Rgba { color, alpha }) =
            (fields["m_EffectDistance"].vec2_or(0.0).abs().max_element(), fields["m_EffectColor"].color());
        let node = self.node(index).clone();
        if alpha == 0.0 || width == 0.0 {
            return;
        }
        if is_label(&node) {
            let mut style = self.elements[index].components.remove::<UITextStyle>().unwrap_or_default();
            self.set_outline(index, &mut style, width, Rgba { color, alpha });
            self.elements[index].components.insert(style);
        } else if node.kind == engine::Kind::Panel {
            // Unity draws four copies, of which two overlap along each side.
            let opacity = 1.0 - (1.0 - alpha * node.opacity).powi(2);
            let border = UIBoxStyle::default().border_width(width).border_color(color).border_opacity(opacity);
            let frame = Element::new("", blank().kind(engine::Kind::Panel).opacity(0.0).corner_radius(0.0).z(-1.0));
            let item = engine::UILayoutItem::default().ignore(true);
            self.elements[index].children.push(frame.with(RectTransform::stretch(-width)).with(border).with(item));
        } else {
            self.note(index, "an Outline around a sprite is left out");
        }
    }

    /// Whether Unity would leave out whole lines of the object's text. Clipping is the nearest match.
    fn is_truncated(&mut self, index: usize, layout: &Layout, measurer: &mut Measurer) -> bool {
        let (node, element, size) = (&self.hierarchy.nodes[index], &self.elements[index], layout.boxes[index].size);
        let truncates = node.get(Kind::Text).is_some_and(|text| !text["m_FontData"]["m_VerticalOverflow"].flag())
            || node.get(Kind::TextMeshPro).is_some_and(|text| matches!(text["m_overflowMode"].integer(), 2 | 3));
        let (Some(label), Some(style)) = (&element.components.node, element.components.get::<UITextStyle>()) else {
            return false;
        };
        // Shaping is most of the cost of an import, and short text cannot run over.
        let lines =
            (label.text.len() as f32 * label.font_size * 0.7 / size.x).ceil() + label.text.matches('\n').count() as f32;
        let room = size.y + label.font_size / 2.0;
        truncates
            && node.children.is_empty()
            && style.overflow == Overflow::Visible
            && lines > 1.0
            && lines * label.font_size * style.line_height > room
            && measurer.text_size(element, Some(size.x)).y > room
    }

    /// Returns whether rounded corners can stand in for the shape of the object's graphic.
    fn clip_to_corners(&mut self, index: usize, layout: &Layout) -> bool {
        let radii = self.mask_corners(index, layout.boxes[index].size);
        if let Some(radii) = radii.filter(|radii| *radii != [0.0; 4]) {
            self.elements[index].components.insert(UIBoxStyle::default().corners(radii));
        }
        radii.is_some()
    }

    /// A graphic that masks by its alpha is not drawn itself, so a child shows it. Unity's mask takes no notice of the graphic's colour.
    fn paint_mask(&mut self, index: usize, is_by_alpha: bool, is_shown: bool) {
        if is_by_alpha && is_shown {
            let mut components = self.elements[index].components.clone();
            components.retain(|kind| [UISpriteStyle::NAME, UIProgress::NAME, UITextStyle::NAME].contains(&kind.name));
            components.node = Some(self.node(index).clone().rotation(0.0).scale(1.0).z(-1.0).visible(true));
            let copy = Element { components, ..Element::group("") }.with(engine::UILayoutItem::default().ignore(true));
            self.elements[index].children.push(copy.with(RectTransform::stretch(0.0)));
        }
        if is_by_alpha || !is_shown {
            *paint_of(self.node(index)).1 = f32::from(is_by_alpha);
        }
    }

    /// The corner radii that give a box of `size` the shape of the object's graphic, if any do.
    fn mask_corners(&mut self, index: usize, size: Vec2) -> Option<[f32; 4]> {
        const KNOB: i64 = 10913;
        const ROUND: f32 = 10_000.0;
        let (kind, image) = self.hierarchy.nodes[index].any_of(GRAPHICS)?;
        let Some(reference) = image["m_Sprite"].or(&image["m_Texture"]).reference() else {
            return matches!(kind, Kind::Image | Kind::RawImage).then_some([0.0; 4]);
        };
        let (components, sprite) = (self.elements[index].components.clone(), self.library.sprite(reference).ok()?);
        let is_sliced = components.get::<UISpriteStyle>().is_some_and(|style| style.slices.is_some());
        if components.contains::<UIProgress>() {
            return None;
        } else if reference.guid.is_some_and(|guid| guid.is_built_in()) {
            // Unity's Knob is how most round masks are made, and its sliced sprites are all but square.
            return if reference.id == KNOB { Some([ROUND; 4]) } else { is_sliced.then_some([0.0; 4]) };
        }
        let radii = self.library.corner_radii(&sprite)?;
        let scale = if is_sliced { Vec2::splat(self.node(index).slice_scale) } else { size / sprite.size };
        let is_even = scale.max_element() <= scale.min_element() * 1.05;
        let is_whole = is_even || (radii == [0.0; 4] && self.node(index).fit != Fit::Contain);
        is_whole.then(|| radii.map(|radius| super::round_length(radius * scale.min_element())))
    }

    /// Converts an `AspectRatioFitter` that fits an image in or over its parent to a `fit`, which holds at any size.
    fn fit_to_parent(&mut self, index: usize) {
        let node = &self.hierarchy.nodes[index];
        let mode = node.get(Kind::AspectRatioFitter).map_or(0, |fitter| fitter["m_AspectMode"].integer());
        let is_picture = node.children.is_empty()
            && self.node(index).kind == engine::Kind::Image
            && node.pose.pivot == Vec2::splat(0.5);
        if is_picture && matches!(mode, 3 | 4) {
            self.node(index).fit = if mode == 3 { Fit::Contain } else { Fit::Cover };
            self.elements[index].components.insert(RectTransform::stretch(0.0));
        } else if mode != 0 {
            self.note(index, "its AspectRatioFitter is applied once, at the design size");
        }
    }
}
