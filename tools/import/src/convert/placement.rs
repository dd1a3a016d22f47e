//! Where in its box a sprite is drawn. Unity's rules for that are not CSS's, so where the two differ, the element gets a copy
//! of the sprite that comes out as Unity's does.

use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::{Fit, Insets, UIProgress, UISpriteStyle};

use super::SceneBuilder;
use super::graphic::{SLICED, TILED};
use crate::assets::{RedrawPlan, Sprite};
use crate::layout::{Layout, LayoutBox};
use crate::unity::{Kind, Value};

/// A difference of less than this, in the canvas's units, is not worth a copy.
const TOLERANCE: f32 = 0.5;

/// The copy to draw, `None` if the sprite needs none, or why it cannot have one.
type Outcome = Result<Option<Arc<Sprite>>, String>;

impl SceneBuilder<'_, '_> {
    pub(super) fn place_sprite(&mut self, index: usize, layout: &Layout) {
        let Some(image) = self.hierarchy.nodes[index].all(Kind::Image).next() else { return };
        let Some(sprite) = image["m_Sprite"].reference().and_then(|it| self.sprite_of(index, it, image)) else {
            return;
        };
        let placed = self.placed(index, sprite, layout);
        self.node(index).image = self.used.image(&placed);
        let style = self.elements[index].components.get_mut::<UISpriteStyle>();
        if let Some(slices) = style.and_then(|style| style.slices.as_mut()) {
            *slices = placed.border;
        }
    }

    /// `sprite`, or the copy of it that the element at `index` must show.
    pub(super) fn placed(&mut self, index: usize, sprite: Arc<Sprite>, layout: &Layout) -> Arc<Sprite> {
        let (layout_box, node) = (&layout.boxes[index], self.node(index).clone());
        let style = self.elements[index].components.get::<UISpriteStyle>().cloned().unwrap_or_default();
        if layout_box.size.min_element() <= 0.0 || node.slice_scale <= 0.0 {
            return sprite;
        }
        let (difference, outcome) = match (style.slices.is_some(), style.tile) {
            (true, true) => ("its tiles are stretched to fit a whole number of times", Err("it has a border".into())),
            (true, false) => ("its borders shrink on both axes", self.stretched(&sprite, layout_box, node.slice_scale)),
            (false, true) => ("its tiles start at the top", self.rolled(index, &sprite, layout_box, node.slice_scale)),
            _ if node.fit == Fit::Contain => {
                ("it is centred, whatever its pivot", self.padded(index, &sprite, layout_box))
            }
            _ => return sprite,
        };
        let copy = outcome.map_err(|cause| self.note(index, format!("{difference}, since {cause}")));
        copy.ok().flatten().unwrap_or(sprite)
    }

    /// Like [`placed`](Self::placed), for a sprite that a state swaps into `image`. A state cannot change the element's slices,
    /// so a sprite with another border is sliced now, at the element's size, and the slices then leave it as it is.
    pub(super) fn placed_for_state(
        &mut self,
        index: usize,
        sprite: Arc<Sprite>,
        image: &Value,
        layout: &Layout,
    ) -> Arc<Sprite> {
        let (form, first) = (image["m_Type"].integer(), image["m_Sprite"].reference());
        let first = first.and_then(|it| self.library.sprite(it).ok());
        let cut_of = |sprite: &Sprite| (sprite.border, sprite.pixels_per_unit);
        let is_cut_alike = first.as_ref().map_or(sprite.border == Insets::ZERO, |first| {
            cut_of(first) == cut_of(&sprite) || [first.border, sprite.border] == [Insets::ZERO; 2]
        });
        if is_cut_alike || !matches!(form, SLICED | TILED) {
            return self.placed(index, sprite, layout);
        }
        let size = (layout.boxes[index].size / self.node(index).slice_scale).round();
        let has_room =
            |first: &Arc<Sprite>| first.border != Insets::ZERO && border_size(first.border).cmplt(size).all();
        let sliced = first
            .filter(|first| form == SLICED && has_room(first))
            .and_then(|first| self.library.sliced(&sprite, size, first.pixels_per_unit / sprite.pixels_per_unit).ok());
        sliced.unwrap_or_else(|| {
            self.note(index, "a sprite that a state swaps in is cut by the first one's border, and not its own");
            sprite
        })
    }

    /// Unity shrinks a 9-slice's borders only along the axis that lacks room, and CSS along both. So the copy is stretched
    /// along the other axis by as much as that will shrink it.
    fn stretched(&self, sprite: &Sprite, layout_box: &LayoutBox, scale: f32) -> Outcome {
        let Insets { top, right, bottom, left } = sprite.border;
        let borders = border_size(sprite.border) * scale;
        let fits = |axis: usize| layout_box.is_sliding[axis] || borders[axis] <= layout_box.size[axis];
        let shares =
            Vec2::from([0, 1].map(|axis| if fits(axis) { 1.0 } else { layout_box.size[axis] / borders[axis] }));
        let factors = shares / shares.min_element();
        if ((shares - shares.min_element()) * borders).max_element() < 2.0 * TOLERANCE {
            return Ok(None);
        } else if layout_box.stretches[shares.min_position()] {
            return Err("its size changes with the window".into());
        }
        let size = (sprite.size * factors).round();
        let Vec2 { x, y } = size / sprite.size;
        let border = Insets::from([top * y, right * x, bottom * y, left * x].map(f32::round));
        let label = format!("{}x{}", size.x, size.y);
        self.library
            .redrawn(sprite, &RedrawPlan { label, size, border, sprite_size: size, corners: &[Vec2::ZERO] })
            .map(Some)
    }

    /// Unity's tiles start at the bottom, and CSS's at the top. So the copy starts with the rows that Unity has at the top.
    fn rolled(&mut self, index: usize, sprite: &Sprite, layout_box: &LayoutBox, scale: f32) -> Outcome {
        if layout_box.stretches[1] {
            self.note(index, "its tiles start at the bottom only at the design size");
        }
        let size = sprite.size.round();
        let rows = (layout_box.size.y / scale).round().rem_euclid(size.y.max(1.0));
        if rows == 0.0 {
            return Ok(None);
        }
        let (label, corners) = (format!("rolled-{rows}"), &[Vec2::Y * (rows - size.y), Vec2::Y * rows]);
        self.library
            .redrawn(sprite, &RedrawPlan { label, size, border: sprite.border, sprite_size: size, corners })
            .map(Some)
    }

    /// Unity places a sprite that keeps its aspect by the pivot, and CSS centres it. So the copy has clear margins that give it
    /// the shape of the box.
    fn padded(&mut self, index: usize, sprite: &Sprite, layout_box: &LayoutBox) -> Outcome {
        let (scale, pivot) = ((layout_box.size / sprite.size).min_element(), Vec2::from(layout_box.transform.pivot));
        if pivot != Vec2::splat(0.5) && layout_box.stretches != [false; 2] {
            self.note(index, "its sprite is placed by its pivot only at the design size");
        }
        if ((layout_box.size - sprite.size * scale) * (pivot - 0.5)).abs().max_element() < TOLERANCE {
            return Ok(None);
        } else if self.elements[index].components.contains::<UIProgress>() {
            return Err("it is filled".into());
        }
        // A sprite that is drawn larger than it is would blur into its margin.
        let sprite_size = (sprite.size * scale.ceil()).round();
        let size = (layout_box.size / scale * scale.ceil()).round().max(sprite_size);
        let corner = ((size - sprite_size) * pivot.clamp(Vec2::ZERO, Vec2::ONE)).round();
        let label = format!("{}x{}-at-{}-{}", size.x, size.y, corner.x, corner.y);
        let plan = RedrawPlan { label, size, border: sprite.border, sprite_size, corners: &[corner] };
        self.library.redrawn(sprite, &plan).map(Some)
    }
}

/// The total width and height that `border` takes.
pub fn border_size(Insets { top, right, bottom, left }: Insets) -> Vec2 {
    Vec2::new(left + right, top + bottom)
}
