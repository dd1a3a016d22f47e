//! The gizmos that are drawn over the scene: outlines, handles, guides, and a device's notch.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use hudlight_engine::{Insets, Placement, Vec2, View};

use super::transform::corners;
use super::viewport::Viewport;
use crate::panels::ACCENT;

const HANDLE: f32 = 7.0;
const GUIDE: Color32 = Color32::from_rgb(255, 79, 163);

/// The eight resize handles, each as its edge along both axes and its position on screen. Corners come first.
fn handles(placement: &Placement, viewport: Viewport) -> [(Vec2, Pos2); 8] {
    let edges = [[-1, -1], [1, -1], [1, 1], [-1, 1], [0, -1], [1, 0], [0, 1], [-1, 0]]
        .map(|[x, y]| Vec2::new(x as f32, y as f32));
    edges.map(|edges| {
        (edges, viewport.to_screen(placement.to_view.transform_point2((edges + 1.0) / 2.0 * placement.size)))
    })
}

/// The resize handle at `position`. The middle of a small box has none, so that the box can be moved.
pub fn handle_at(placement: &Placement, viewport: Viewport, position: Pos2) -> Option<Vec2> {
    let middle = viewport.to_screen(placement.to_view.transform_point2(placement.size / 2.0));
    let distance = |(_, place): &(Vec2, Pos2)| place.distance(position);
    let nearest = handles(placement, viewport).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(&nearest) <= HANDLE.min(middle.distance(position))).then_some(nearest.0)
}

pub fn cursor_of(handle: Vec2) -> CursorIcon {
    match (handle.x != 0.0, handle.y != 0.0) {
        (true, false) => CursorIcon::ResizeHorizontal,
        (false, _) => CursorIcon::ResizeVertical,
        _ if handle.x == handle.y => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

pub fn outline(painter: &Painter, viewport: Viewport, placement: &Placement, width: f32) {
    let points = corners(placement.size, placement.to_view).map(|corner| viewport.to_screen(corner));
    painter.add(Shape::closed_line(points.into(), Stroke::new(width, ACCENT)));
}

/// Draws the gizmos of the only selected element: its container's outline, its handles and its size.
pub fn selection(painter: &Painter, viewport: Viewport, placement: &Placement) {
    if placement.container.is_some() {
        let points = corners(placement.room, placement.room_to_view).map(|corner| viewport.to_screen(corner));
        // A vast box would take millions of dashes.
        if Rect::from_points(&points).size().max_elem() < 20_000.0 {
            painter.extend(Shape::dashed_line(
                &[&points[..], &points[..1]].concat(),
                Stroke::new(1.0, Color32::from_white_alpha(190)),
                5.0,
                4.0,
            ));
        }
    }
    let places = handles(placement, viewport).map(|(_, place)| place);
    for place in places {
        painter.rect(
            Rect::from_center_size(place, egui::Vec2::splat(HANDLE)),
            1.0,
            Color32::WHITE,
            Stroke::new(1.0, ACCENT),
            StrokeKind::Outside,
        );
    }
    let Vec2 { x, y } = (placement.size / placement.scale).round();
    let label = painter.layout_no_wrap(format!("{x} × {y}"), FontId::proportional(10.5), Color32::WHITE);
    let badge =
        Align2::CENTER_TOP.anchor_size(Rect::from_points(&places).center_bottom() + vec2(0.0, 10.0), label.size());
    painter.rect_filled(badge.expand2(vec2(4.0, 1.5)), 3.0, ACCENT);
    painter.galley(badge.min, label, Color32::WHITE);
}

/// Marks a selected world entity, which has a position and no box.
pub fn origin(painter: &Painter, position: Pos2) {
    painter.circle(position, 5.0, Color32::WHITE, Stroke::new(2.0, ACCENT));
}

pub fn guides(painter: &Painter, viewport: Viewport, [across, down]: [Option<f32>; 2]) {
    across.map(|x| {
        painter.vline(viewport.to_screen(Vec2::new(x, 0.0)).x, viewport.rect.y_range(), Stroke::new(1.0, GUIDE))
    });
    down.map(|y| {
        painter.hline(viewport.rect.x_range(), viewport.to_screen(Vec2::new(0.0, y)).y, Stroke::new(1.0, GUIDE))
    });
}

pub fn marquee(painter: &Painter, rect: Rect) {
    painter.rect(rect, 0.0, ACCENT.gamma_multiply(0.15), Stroke::new(1.0, ACCENT), StrokeKind::Inside);
}

/// Draws a device's name and size, and shades what its notch and system bars cover.
pub fn device(painter: &Painter, Viewport { rect, zoom }: Viewport, name: &str, view: View) {
    let caption = format!("{name}  {} × {}", view.size.x, view.size.y);
    painter.text(
        rect.left_top() - vec2(0.0, 4.0),
        Align2::LEFT_BOTTOM,
        caption.trim(),
        FontId::proportional(11.0),
        Color32::from_gray(150),
    );
    let Insets { top, right, bottom, left } = view.safe_area;
    let strips = [
        rect.with_max_y(rect.min.y + top * zoom),
        rect.with_min_y(rect.max.y - bottom * zoom),
        rect.with_max_x(rect.min.x + left * zoom),
        rect.with_min_x(rect.max.x - right * zoom),
    ];
    for strip in strips.into_iter().filter(|strip| strip.area() > 0.0) {
        painter.rect_filled(strip, 0.0, GUIDE.gamma_multiply(0.14));
    }
    if let Some(notch) = view.notch() {
        let notch = Rect::from_min_size(rect.min + vec2(notch.x, notch.y) * zoom, vec2(notch.w, notch.h) * zoom);
        painter.rect_filled(notch, 99.0, Color32::BLACK);
    }
}
