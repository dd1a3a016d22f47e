//! What a 2D game draws in the world, under its UI.

use kurbo::{BezPath, Ellipse, Rect, Shape};
use smol_str::SmolStr;

use super::Color;
use crate::component;
use crate::keyword;

component! {
    /// An image in the world, at its entity's `Transform`.
    Sprite as SPRITE keeps raw_json {
        /// The id of a UI image or a texture.
        image: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Its width and height. With none, one unit to each source pixel.
        size: Option<[f32; 2]> = None, in POSITIVE, from [f32; 2];
        /// The point that is at its position, in fractions from its bottom left corner.
        pivot: [f32; 2] = [0.5; 2];
        /// The `[x, y, w, h]` of a sprite in a sheet, in source pixels from the top left.
        region: Option<[f32; 4]> = None, in POSITIVE, from [f32; 4];
        /// Multiplies its colours.
        tint: Color = Color::WHITE, from impl Into<Color>;
        /// Its alpha.
        opacity: f32 = 1.0, in UNIT;
        /// Whether texels stay sharp squares, for pixel art.
        nearest: bool = false;
        /// Whether it is drawn.
        visible: bool = true;
    }
}

keyword! {
    /// The outline of a [`Shape2D`] that has no path.
    ShapeKind {
        /// With corners that may be round.
        Rect = "rect",
        /// It touches the four sides.
        Ellipse = "ellipse",
    }
}

keyword! {
    /// How a stroke turns a corner.
    LineJoin {
        /// To a point, unless that would be very long.
        Miter = "miter",
        /// In an arc.
        Round = "round",
        /// Cut off.
        Bevel = "bevel",
    }
}

keyword! {
    /// How a stroke ends.
    LineCap {
        /// At the path's end.
        Butt = "butt",
        /// In a half circle.
        Round = "round",
        /// Half its width past the path's end.
        Square = "square",
    }
}

component! {
    /// A filled and stroked outline in the world, at its entity's `Transform`.
    Shape2D as SHAPE keeps raw_json {
        /// Its outline, centred on its position, unless it has a `path`.
        shape: ShapeKind = ShapeKind::Rect;
        /// The width and height of its `shape`.
        size: [f32; 2] = [100.0; 2], in POSITIVE;
        /// The radius of a rect's corners.
        corner_radius: f32 = 0.0, in POSITIVE;
        /// SVG path data, such as `"M 0 0 L 40 0 L 20 30 Z"`, with y up.
        path: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Whether every loop inside another is a hole, and not only one that winds the other way.
        even_odd: bool = false;
        /// The colour inside it.
        fill: Color = Color::WHITE, from impl Into<Color>;
        /// The fill's alpha.
        fill_opacity: f32 = 1.0, in UNIT;
        /// The colour of a line that is centred on it.
        stroke: Color = Color::BLACK, from impl Into<Color>;
        /// The width of its stroke.
        stroke_width: f32 = 0.0, in POSITIVE;
        /// The alpha of its stroke.
        stroke_opacity: f32 = 1.0, in UNIT;
        /// How its stroke turns a corner.
        join: LineJoin = LineJoin::Miter;
        /// How its stroke ends.
        cap: LineCap = LineCap::Butt;
        /// Whether it is drawn.
        visible: bool = true;
    }
}

impl Shape2D {
    /// The shape's outline, in its own space, or what is wrong with its path.
    pub fn outline(&self) -> Result<BezPath, String> {
        /// The tolerance, as a fraction of the size. It decides how many curves stand for an arc.
        const ACCURACY: f64 = 1e-4;
        if !self.path.is_empty() {
            return path(&self.path);
        }
        let bounds = Rect::from_center_size((0.0, 0.0), (f64::from(self.size[0]), f64::from(self.size[1])));
        let tolerance = bounds.size().max_side() * ACCURACY;
        let mut path = match self.shape {
            _ if bounds.is_zero_area() => return Ok(bounds.to_path(1.0)),
            ShapeKind::Ellipse => Ellipse::from_rect(bounds).to_path(tolerance),
            ShapeKind::Rect if self.corner_radius == 0.0 => bounds.to_path(tolerance),
            ShapeKind::Rect => bounds.to_rounded_rect(f64::from(self.corner_radius)).to_path(tolerance),
        };
        if path.elements().last() != Some(&kurbo::PathEl::ClosePath) {
            path.close_path();
        }
        Ok(path)
    }
}

fn path(data: &str) -> Result<BezPath, String> {
    // Before it is parsed, since a vast arc would be cut into curves without end.
    let spaced = data.to_ascii_lowercase().replace("e+", "e").replace('.', " 0.");
    let numbers =
        spaced.split(|letter| !matches!(letter, '0'..='9' | '.' | 'e')).filter_map(|it| it.parse::<f64>().ok());
    if numbers.fold(0.0, f64::max) > 1e7 {
        return Err("Shape2D.path must have numbers from -10000000 to 10000000".into());
    }
    BezPath::from_svg(data).map_err(|fault| format!("Shape2D.path is not SVG path data: {fault}"))
}
