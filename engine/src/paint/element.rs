//! Paints one element: decides what it has, and at what sizes, and has a [`Brush`] draw that.

use glam::{Vec2, Vec4, Vec4Swizzles};
use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Color, Fit, Kind, UIGroup, UINode, UIShader, UISpriteStyle, UITextStyle};
use hudlight_draw_list::{Clip, Effect, Material};
use unicode_segmentation::UnicodeSegmentation;

use super::box_decoration::BoxDecoration;
use super::brush::{Brush, Sprite, Zoom};
use super::effects::Group;
use super::resolution::FrameBudget;
use super::text_painter::{TextDecorations, TextPainter};
use super::{PaintContext, PaintGeometry, Painter, images, sprite, text_effects};
use crate::layout::{
    Background, Bounds, InSight, Label, LabelStyle, Layout, Press, StyleContext, Surface, ui_node_style,
};
use crate::tree::{NodeFlags, Slot, Tree};

/// The colour of selected text, unless a widget says otherwise.
const DEFAULT_SELECTION: Color = Color::hex(0x4d8dff);

impl Painter {
    pub(super) fn paint(&mut self, cx: &mut PaintContext, slot: Slot, node: &UINode, seen: &InSight, zoom: Zoom) {
        // Two copies are compiled, so that a plain element pays for none of the rest.
        if cx.tree.links()[slot].is_plain() {
            self.paint_as::<false>(cx, slot, node, seen, zoom);
        } else {
            self.paint_as::<true>(cx, slot, node, seen, zoom);
        }
    }

    #[inline]
    fn paint_as<const HAS_OPTIONAL_COMPONENTS: bool>(
        &mut self,
        cx: &mut PaintContext,
        slot: Slot,
        node: &UINode,
        seen: &InSight,
        zoom: Zoom,
    ) {
        let has_sprite = self.resolve_image(cx, slot, node);
        if HAS_OPTIONAL_COMPONENTS || !self.icons.is_empty() {
            self.resolve_icons(cx, slot);
        }
        let (tree, layout) = (cx.tree, &*cx.layout);
        let (size, placement) = (layout.boxes()[slot].size, self.placements.get_or_allocate(slot));
        let scrolls_text = HAS_OPTIONAL_COMPONENTS && tree.widget_style(slot).is_some_and(|style| style.scrolls_text);
        let label = layout.label(slot);
        let window = label.filter(|_| !scrolls_text).and_then(|label| self.choose_window(cx, slot, seen, label));
        let context = StyleContext { has_sprite, ..layout.context(tree, slot) };
        let mut style = if HAS_OPTIONAL_COMPONENTS {
            layout.style(tree, slot, node, &context)
        } else {
            ui_node_style(node, &context)
        };
        let is_mask = HAS_OPTIONAL_COMPONENTS && tree.get::<UIGroup>(slot).is_some_and(|group| group.mask);
        if is_mask {
            style.background =
                style.background.map(|background| Background { opacity: 1.0, shadow: None, ..background });
            style.label = style.label.map(|label| LabelStyle { shadow: None, ..label });
        }
        let sprite_style = HAS_OPTIONAL_COMPONENTS.then(|| tree.get::<UISpriteStyle>(slot)).flatten();
        let decoration =
            (HAS_OPTIONAL_COMPONENTS && tree.links()[slot].mask.intersects(ComponentMask::OF_UI)).then(|| {
                BoxDecoration {
                    size,
                    radii: layout.radii(tree, slot, has_sprite),
                    style: tree.box_style(slot),
                    progress: tree.widget_style(slot).and_then(|style| style.fill.as_ref()),
                    is_mirrored: layout.is_mirrored(tree, slot, NodeFlags::MIRRORED),
                    is_nearest: has_sprite && sprite_style.is_some_and(|style| style.nearest),
                    context,
                }
            });
        let budget = FrameBudget {
            frame: self.frame,
            is_exact: cx.is_exact,
            has_time: cx.raster_cache.has_time(),
            is_transformed: zoom.scale != Vec2::ONE,
        };
        let (painted, made_before) = (&mut self.painted[slot], cx.raster_cache.made);
        let mut geometry = PaintGeometry {
            zoom,
            is_darkened: seen.is_darkened,
            has_window: window.is_some(),
            ..PaintGeometry::default()
        };
        let mut is_settled = true;
        self.quads.clear();
        self.effects.release(slot, &mut self.list);
        let shader = tree.get::<UIShader>(slot).filter(|_| HAS_OPTIONAL_COMPONENTS).and_then(|given| {
            let found = cx.shaders.get(&given.shader).map_err(|fault| cx.problems.error(Some(tree.name(slot)), fault));
            Some((given, found.ok()??))
        });
        let mut brush = Brush {
            quads: &mut self.quads,
            list: &mut self.list,
            raster_cache: cx.raster_cache,
            effects: &mut self.effects,
            glyphs: &mut self.glyphs,
            fonts: cx.fonts,
            placement,
            zoom,
            brightness: if seen.is_darkened { Press::BRIGHTNESS } else { 1.0 },
            is_shaded: shader.is_some(),
        };

        let has_area = zoom.scale.min_element() > 0.0 && zoom.scale.is_finite();
        if let Some(sigma) =
            decoration.as_ref().filter(|_| has_area && !is_mask).and_then(|decoration| brush.backdrop(decoration))
        {
            brush.effects.backdrops.insert(slot, sigma);
        }
        let image = painted.image.as_ref().and_then(|image| Some((image, image.picture()?.as_ref().ok()?)));
        match (style.background.filter(|background| has_area && background.opacity > 0.0), image) {
            (Some(background @ Background { surface: Surface::Fill { radius }, .. }), _) => match &decoration {
                Some(decoration) => brush.decorated_fill(&background, decoration),
                None => brush.fill(&background, size, radius),
            },
            (Some(background), Some((image, picture))) => {
                let mut shape = sprite::Shape::new(background.surface, picture);
                sprite_style.inspect(|style| shape.restyle(style, picture, node, &context));
                geometry.contained =
                    (shape.fit == Some(Fit::Contain)).then(|| shape.source_size().max(Vec2::splat(1e-3)));
                let has_own_bitmaps = picture.is_vector() || background.shadow.is_some();
                let is_bound = has_own_bitmaps || !matches!(shape.fit, Some(Fit::Contain | Fit::Stretch));
                // Otherwise one quad serves wherever the box is, and its mip level must not depend on that.
                let frame = if is_bound {
                    geometry.frame(seen.origin, size)
                } else {
                    sprite::frame(Vec2::ZERO, size.max(Vec2::ONE), geometry.contained)
                };
                shape.size = frame.zw() - frame.xy();
                shape.sigma = background.shadow.map_or(0.0, |shadow| shadow.sigma);
                geometry.bound_to = is_bound.then_some(shape.size);
                if shape.size.min(shape.source_size()).min_element() > 0.0 {
                    let mut made_for = (shape.size * zoom.scale, shape);
                    if has_own_bitmaps {
                        let resolution = painted.sprite.get_or_insert_default();
                        made_for = resolution.choose(made_for, budget);
                        is_settled &= resolution.is_settled();
                    }
                    let frame = images::current_frame(image, slot, cx.clock, brush.raster_cache, &mut self.animated);
                    brush.sprite(
                        &background,
                        &Sprite { picture, frame, shape, made_for, current_color: node.color },
                        decoration.as_ref(),
                    );
                }
            }
            _ => {}
        }
        brush.is_shaded &= node.kind == Kind::Text;
        if let Some(decoration) = decoration.as_ref().filter(|_| has_area) {
            brush.border(decoration);
            if let Err(fault) = brush.paths(tree, layout, slot) {
                cx.problems.error(Some(tree.name(slot)), fault);
            }
        }

        if let (Some(label), Some(style)) = (label, &style.label)
            && has_area
            && style.opacity > 0.0
            && label.glyph_size > 0.0
        {
            let drawn_as = (painted.label.used_size(), self.geometries[slot].zoom.is_upright);
            let (em, ()) = painted.label.choose((label.glyph_size * zoom.scale, ()), budget);
            // Letters that are showing must not blink out while they are drawn at another size.
            let is_same_size = drawn_as == (em, zoom.is_upright) && painted.label.is_settled();
            brush.glyphs.may_defer = is_same_size || !painted.has_all_glyphs;
            is_settled &= painted.label.is_settled();
            let icons = self.icons.get(&slot).map_or(&[][..], Vec::as_slice);
            let time = (!tree.reduces_motion()).then_some(cx.clock);
            let decorations = decoration.as_ref().map(|decoration| TextDecorations {
                icons,
                time,
                ..decorations(tree, layout, slot, label, decoration)
            });
            if let Some(next) =
                decorations.as_ref().zip(time).and_then(|(it, now)| text_effects::next_move(it.spans, now))
            {
                let due = self.animated.entry(slot).or_insert(next);
                *due = next.min(*due);
            }
            // The outline would show through letters that were faded one by one, so they are faded as a group.
            let is_grouped =
                style.opacity < 1.0 && decorations.as_ref().is_some_and(|decorations| decorations.outline.is_some());
            let opaque =
                is_grouped.then(|| layout.label_style(tree, slot, &node.clone().text_opacity(1.0), &context)).flatten();
            let (is_exact, decorations) = (painted.label.is_settled(), decorations.as_ref());
            let scroll = decorations.and_then(|decorations| decorations.caret).map_or(Vec2::ZERO, |caret| caret.scroll);
            let window = if scrolls_text { Some(Bounds::of_size(size).translated(scroll)) } else { window };
            let (style, opacity) = (opaque.as_ref().unwrap_or(style), style.opacity);
            let letters = brush.label(&TextPainter::new(label, style, (em, is_exact), decorations, window));
            painted.has_all_glyphs = !std::mem::take(&mut brush.glyphs.has_deferred);
            is_settled &= painted.has_all_glyphs;
            if is_grouped && !letters.is_empty() {
                brush.effects.add_faded_label(slot, opacity, letters, brush.list);
            }
        }

        let mut clip = if HAS_OPTIONAL_COMPONENTS {
            self.group(tree, slot, decoration.as_ref(), style.label.as_ref())
        } else {
            Clip::default()
        };
        if let Some((given, (index, is_timed))) = shader {
            let UIShader { params, extra, accent, .. } = *given;
            let material =
                Material { params, extra, accent: accent.into(), scale: context.pixels(1.0), padding: [0.0; 4] };
            clip.material = self.effects.add(material.into(), &mut self.list);
            self.effects.shaded.insert(slot, index);
            self.effects.timed.extend(is_timed.then_some(slot));
        }
        self.effects.keep(slot, (placement, clip), &mut self.list);
        self.geometries[slot] = geometry;
        self.unsettled.extend((!is_settled).then_some(slot));
        self.list_quads(tree, slot, seen.is_dimmed);
        cx.stats.painted += 1;
        cx.stats.rasterized += cx.raster_cache.made - made_before;
    }

    /// Makes the element's layer and its own clip, if it has them.
    fn group(
        &mut self,
        tree: &Tree,
        slot: Slot,
        decoration: Option<&BoxDecoration>,
        label: Option<&LabelStyle>,
    ) -> Clip {
        let links = &tree.links()[slot];
        let opacity = tree.group_style(slot).opacity;
        let is_masked = tree.get::<UIGroup>(slot).is_some_and(|group| group.mask);
        if opacity < 1.0 || is_masked {
            self.effects.add_group(slot, Group { opacity, is_masked, order: tree.paint_order(slot) }, &mut self.list);
        }
        let shape = decoration.and_then(|decoration| {
            let whole = Vec4::from((Vec2::ZERO, decoration.size));
            if links.is(NodeFlags::CLIPS) {
                return Some(decoration.clip());
            }
            // A field's text runs on into half of its padding, where the caret needs room.
            let padding = label.filter(|_| tree.widget_style(slot).is_some_and(|style| style.scrolls_text))?.padding;
            Some(Effect { edges: (whole + Vec4::from((padding.near(), -padding.far())) / 2.0).into(), ..Effect::NONE })
        });
        Clip {
            outer: self.outer_clip(tree, slot),
            shape: shape.map_or(0, |shape| self.effects.add(shape, &mut self.list)),
            ..Clip::default()
        }
    }
}

fn decorations<'a>(
    tree: &'a Tree,
    layout: &'a Layout,
    slot: Slot,
    label: &'a Label,
    decoration: &BoxDecoration,
) -> TextDecorations<'a> {
    let (style, widget) = (tree.get::<UITextStyle>(slot), tree.widget_style(slot));
    let caret = layout.caret().filter(|(owner, _)| *owner == slot).map(|(_, caret)| caret);
    let revealed = style.filter(|style| style.reveal < 1.0).map(|style| {
        let mut letters = label.text.text().grapheme_indices(true);
        let count = (letters.clone().count() as f32 * style.reveal + 1e-3) as usize;
        letters.nth(count).map_or(u32::MAX, |(offset, _)| offset as u32)
    });
    let outline = style.filter(|style| style.outline > 0.0);
    TextDecorations {
        outline: outline
            .map(|style| (decoration.context.pixels(style.outline) / label.glyph_size, style.outline_color)),
        spans: tree.style_override(slot).and_then(|it| it.spans.as_deref()).unwrap_or_default(),
        icons: &[],
        revealed,
        caret,
        accent: widget.and_then(|widget| widget.selection_color).unwrap_or(DEFAULT_SELECTION),
        pixel: decoration.context.pixels(1.0),
        lines: style.map_or([false; 2], |style| [style.underline, style.strikethrough]),
        is_pixelated: style.is_some_and(|style| style.pixelated),
        time: None,
    }
}
