//! Lines, curves, filled shapes and graphs.

use std::sync::Arc;

use hudlight_core::geometry::Rect;
use hudlight_core::kurbo::BezPath;
use hudlight_core::model::{Color, LineCap, LineJoin, Rgba};
use hudlight_core::widget::{Geometry, NaturalSize, Path, Stroke, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle};
use hudlight_core::{Severity, SmolStr, component};

component! {
    /// Draws a line or a shape in an element's box, from the first of `values`, `points` and `d` that it has.
    UIPath: Widget {
        /// SVG path data, such as `M0 0 C40 0 60 80 100 80`.
        d: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// Points to join with straight lines.
        points: Arc<[[f32; 2]]> = Arc::default(), from impl Into<Arc<[[f32; 2]]>> => WIDGET;
        /// Whether the last of the points is joined to the first.
        closed: bool = false => WIDGET;
        /// The `[x, y, w, h]` that is stretched over the box, for `d` and `points`. With none, they are in px from its corner.
        view_box: Option<[f32; 4]> = None, from [f32; 4] => WIDGET;
        /// A graph: numbers that are spread evenly across the box, with greater ones higher. A fill goes down to the bottom.
        values: Arc<[f32]> = Arc::default(), in f32::MIN..=f32::MAX, from impl Into<Arc<[f32]>> => WIDGET;
        /// The values at the bottom and the top of the box. With none, the least and the greatest.
        range: Option<[f32; 2]> = None, in f32::MIN..=f32::MAX, from [f32; 2] => WIDGET;
        /// The line's colour.
        stroke: Color = Color::WHITE, from impl Into<Color> => WIDGET;
        /// The line's alpha.
        stroke_opacity: f32 = 1.0, in UNIT => WIDGET;
        /// The line's width, or 0 for none. It is never stretched.
        stroke_width: f32 = 2.0, in POSITIVE => WIDGET;
        /// The shape of the line's ends.
        cap: LineCap = LineCap::Round => WIDGET;
        /// The shape of the line's corners. Round ones are the quickest to change.
        join: LineJoin = LineJoin::Round => WIDGET;
        /// The length of each dash, and of the gap after it.
        dash: [f32; 2] = [0.0; 2], in POSITIVE => WIDGET;
        /// The colour of the inside, if it is filled.
        fill: Option<Color> = None, from Color => WIDGET;
        /// The fill's alpha.
        fill_opacity: f32 = 1.0, in UNIT => WIDGET;
        /// Whether what is enclosed twice is left unfilled.
        even_odd: bool = false => WIDGET;
    }
}

/// The `d` that was last read, and what it came to.
#[derive(Default)]
pub struct Parsed(SmolStr, Arc<BezPath>);

impl UIPath {
    /// The line through the values, and the part of the plane that it is seen in.
    fn graph(&self) -> (Arc<[[f32; 2]]>, Rect) {
        let extremes =
            || self.values.iter().fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(*value), high.max(*value)]);
        let [low, high] = self.range.unwrap_or_else(extremes);
        // A level line is drawn across the middle.
        let [low, high] = if low == high { [low - low.abs() - 1.0, high + high.abs() + 1.0] } else { [low, high] };
        let points = self.values.iter().enumerate().map(|(index, value)| [index as f32, *value]).collect();
        (points, Rect { x: 0.0, y: high, w: (self.values.len() as f32 - 1.0).max(1.0), h: low - high })
    }
}

impl Widget for UIPath {
    type State = Parsed;

    const FLAGS: WidgetFlags = WidgetFlags::HAS_BOX;

    fn sync(&mut self, parsed: &mut Parsed, cx: &mut dyn SyncCx) {
        if parsed.0 != self.d {
            let curves = BezPath::from_svg(&self.d).map_err(|fault| fault.to_string());
            let curves =
                curves.and_then(|it| if it.is_finite() { Ok(it) } else { Err("a number in it is too large".into()) });
            let report = |fault| cx.report(Severity::Error, format!("UIPath.d is not SVG path data: {fault}"));
            *parsed = Parsed(self.d.clone(), curves.map_err(report).unwrap_or_default().into());
        }
    }

    fn style(&self, parsed: &Parsed, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        let color = Rgba { color: self.stroke, alpha: self.stroke_opacity };
        let stroke = Some(Stroke { color, width: self.stroke_width, cap: self.cap, join: self.join, dash: self.dash });
        let fill = self.fill.map(|color| Rgba { color, alpha: self.fill_opacity });
        if self.values.is_empty() {
            let geometry = match self.points.is_empty() {
                true => Geometry::Curves(Arc::clone(&parsed.1)),
                false => Geometry::Polyline { points: Arc::clone(&self.points), is_closed: self.closed },
            };
            let view_box = self.view_box.map(|[x, y, w, h]| Rect { x, y, w, h });
            return style.paths.push(Path { geometry, view_box, fill, is_even_odd: self.even_odd, stroke });
        }
        let (points, seen) = self.graph();
        let polyline =
            |points| Path { view_box: Some(seen), ..Path::new(Geometry::Polyline { points, is_closed: false }) };
        if fill.is_some() {
            let floor = [[points.len() as f32 - 1.0, seen.max().y], [0.0, seen.max().y]];
            style.paths.push(Path { fill, ..polyline(points.iter().copied().chain(floor).collect()) });
        }
        style.paths.push(Path { stroke, ..polyline(points) });
    }

    fn measure(&self) -> NaturalSize {
        match self.view_box {
            _ if !self.values.is_empty() => NaturalSize::px(220.0, 80.0),
            Some([.., w, h]) => NaturalSize::px(w.abs(), h.abs()),
            None => NaturalSize::default(),
        }
    }
}
