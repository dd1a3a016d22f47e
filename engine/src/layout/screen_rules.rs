//! The pure rules for screens: which variant shows, how large it is drawn, and what it leaves to the game.

use std::cmp::Ordering;

use glam::Vec2;
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::model::UIScreen;
use hudlight_core::view::{DesignFit, View};

/// Which of the screens that share a name is the layout for a view of `size`, in CSS px.
///
/// The one whose limits hold the view wins, and a limit that two share belongs to the one above it. Where several hold
/// it, the narrowest wins. A view in a gap between them gets the nearest, and one outside them all gets none. A view
/// that is 0 by 0 fits anything, and gets the first.
pub fn choose_variant<'a>(variants: impl IntoIterator<Item = &'a UIScreen>, size: Vec2) -> Option<usize> {
    let variants: smallvec::SmallVec<[Limits; 8]> = variants.into_iter().map(Limits::of).collect();
    let span = variants.iter().copied().reduce(Limits::union)?;
    if size == Vec2::ZERO {
        return Some(0);
    }
    let view = Vec2::new(size.y, size.x / size.y);
    let indexed = variants.iter().enumerate();
    let holding = indexed.clone().filter(|(_, limits)| limits.holds(view));
    let drops_out = |index: usize| {
        let is_at_maximum = view.cmpeq(variants[index].max).any();
        is_at_maximum && holding.clone().any(|(other, above)| other != index && variants[index].meets(above, view))
    };
    let chosen = (holding.clone())
        .min_by(|(a, first), (b, second)| drops_out(*a).cmp(&drops_out(*b)).then_with(|| first.narrower(second)))
        .or_else(|| indexed.min_by(|(_, a), (_, b)| a.distance(view).total_cmp(&b.distance(view))));
    chosen.filter(|_| span.holds(view)).map(|(index, _)| index)
}

/// What decides UI scales besides each screen's design size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaling {
    /// The view height at which UI with no design size has a scale of 1, or 0 to leave it to the canvas.
    pub reference_height: f32,
    /// The scene's [`Canvas`](crate::Canvas). With none either, such UI is in raw pixels.
    pub canvas: Option<DesignFit>,
    /// The player's setting, which multiplies every scale.
    pub ui_size: f32,
}

impl Default for Scaling {
    fn default() -> Self {
        Self { reference_height: 0.0, canvas: None, ui_size: 1.0 }
    }
}

/// What multiplies the lengths of an element on `screen`, or of a loose one, in a view of `size`.
///
/// The screen's design size decides it, or else the reference height, or else the canvas. With none it is 1.
/// The UI size multiplies that.
pub fn ui_scale(screen: Option<&UIScreen>, size: Vec2, scaling: Scaling) -> f64 {
    let ratio = |actual: f32, designed: f32| (designed > 0.0).then(|| f64::from(actual) / f64::from(designed));
    let designed = screen.and_then(|screen| {
        [ratio(size.x, screen.design_width), ratio(size.y, screen.design_height)].into_iter().flatten().reduce(f64::min)
    });
    let fitted = || scaling.canvas.map(|canvas| canvas.scale(size));
    designed.or(ratio(size.y, scaling.reference_height)).or_else(fitted).unwrap_or(1.0) * f64::from(scaling.ui_size)
}

/// On each edge, the safe area plus the largest inset of the screens that are `showing`, each at its own UI scale.
pub fn game_area_insets<'a>(showing: impl IntoIterator<Item = &'a UIScreen>, view: &View, scaling: Scaling) -> Insets {
    let [top, right, bottom, left] = showing.into_iter().fold([0.0_f32; 4], |held, screen| {
        let scale = ui_scale(Some(screen), view.size, scaling) as f32;
        let insets = [screen.inset_top, screen.inset_right, screen.inset_bottom, screen.inset_left];
        std::array::from_fn(|edge| held[edge].max(insets[edge] * scale))
    });
    let safe = view.safe_area;
    Insets::new(safe.top + top, safe.right + right, safe.bottom + bottom, safe.left + left)
}

/// The view less its [`game_area_insets`], in CSS px.
pub fn game_area<'a>(showing: impl IntoIterator<Item = &'a UIScreen>, view: &View, scaling: Scaling) -> Rect {
    let Insets { top, right, bottom, left } = game_area_insets(showing, view, scaling);
    Rect { x: left, y: top, w: (view.size.x - left - right).max(0.0), h: (view.size.y - top - bottom).max(0.0) }
}

/// The views that a screen is for. Each pair is a height and an aspect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    min: Vec2,
    max: Vec2,
}

impl Limits {
    pub fn of(screen: &UIScreen) -> Self {
        let max = Vec2::new(screen.max_height, screen.max_aspect);
        Self {
            min: Vec2::new(screen.min_height, screen.min_aspect),
            max: Vec2::select(max.cmpgt(Vec2::ZERO), max, Vec2::INFINITY),
        }
    }

    /// Describes the views for which [`choose_variant`] picks none of `variants`.
    pub fn uncovered<'a>(variants: impl IntoIterator<Item = &'a UIScreen>) -> Vec<String> {
        let Some(Self { min, max }) = variants.into_iter().map(Self::of).reduce(Self::union) else { return Vec::new() };
        let limits = [
            ("a height below", min.x),
            ("a height above", max.x),
            ("an aspect below", min.y),
            ("an aspect above", max.y),
        ];
        limits.iter().filter(|(_, limit)| limit.is_normal()).map(|(side, limit)| format!("{side} {limit}")).collect()
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn holds(&self, view: Vec2) -> bool {
        view.cmpge(self.min).all() && view.cmple(self.max).all()
    }

    /// Whether `view` is at a maximum of these limits that is also the minimum of those `above`.
    fn meets(&self, above: &Self, view: Vec2) -> bool {
        (view.cmpeq(self.max) & view.cmpeq(above.min)).any()
    }

    /// How far outside `view` is, as the product of a ratio of heights and a ratio of aspects.
    fn distance(&self, view: Vec2) -> f64 {
        let (view, min, max) = (view.to_array(), self.min.to_array(), self.max.to_array());
        let ratio = |over: f32, under: f32| (f64::from(over) / f64::from(under)).max(1.0);
        (0..2).map(|axis| ratio(min[axis], view[axis]) * ratio(view[axis], max[axis])).product()
    }

    fn narrower(&self, other: &Self) -> Ordering {
        let looseness = |Self { min, max }: &Self| {
            let unset = min.cmpeq(Vec2::ZERO).bitmask().count_ones() + max.cmpeq(Vec2::INFINITY).bitmask().count_ones();
            (unset, -min.x, -min.y, max.x, max.y)
        };
        looseness(self).partial_cmp(&looseness(other)).unwrap_or(Ordering::Equal)
    }
}
