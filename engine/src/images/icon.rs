//! A widget's icon, drawn by the rasteriser that glyphs use.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_core::widget::Icon;
use hudlight_draw_list::{Format, Pixels};
use swash::zeno::{Cap, Command, Join, Mask, PathData, Point, Stroke, Transform, Verb};

use super::picture::Vector;

impl Vector for Icon {
    fn rasterize(&self, part: Vec4, size: UVec2) -> Option<Pixels> {
        let scale = size.as_vec2() / (part.zw() - part.xy());
        let Vec2 { x, y } = -part.xy() * scale;
        // zeno is compiled again for each type of path, and this is the type that glyphs have.
        let (points, verbs) = points_and_verbs(self.path);
        let mut mask = Mask::new((&points[..], &verbs[..]));
        mask.transform(Some(Transform::new(scale.x, 0.0, 0.0, scale.y, x, y))).size(size.x, size.y);
        if let Some(width) = self.stroke {
            mask.style(*Stroke::new(width).cap(Cap::Round).join(Join::Round));
        }
        let data = mask.render().0.into_iter().flat_map(|coverage| [coverage; 4]).collect();
        Some(Pixels { format: Format::Color, size: size.into(), data })
    }
}

fn points_and_verbs(path: &str) -> (Vec<Point>, Vec<Verb>) {
    let (mut points, mut verbs) = (Vec::new(), Vec::new());
    for command in path.commands() {
        verbs.push(command.verb());
        match command {
            Command::MoveTo(end) | Command::LineTo(end) => points.push(end),
            Command::QuadTo(control, end) => points.extend([control, end]),
            Command::CurveTo(first, second, end) => points.extend([first, second, end]),
            Command::Close => {}
        }
    }
    (points, verbs)
}
