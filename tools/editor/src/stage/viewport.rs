//! The sizes that the stage lays the scene out at, and where each view goes on screen.

use egui::{Pos2, Rect};
use hudlight_engine::{Device, UIScreen, Vec2, View};

/// A phone both ways up, a tablet and a laptop.
const SIDE_BY_SIDE: [&str; 4] = ["phone", "tablet", "phone-landscape", "laptop"];
pub const MAX_PANES: usize = SIDE_BY_SIDE.len();

/// A choice of view size in the toolbar.
#[derive(Clone, Copy, PartialEq)]
pub enum ViewPreset {
    /// The size of the stage itself, as the Game view uses.
    Game,
    Aspect(&'static str, Vec2),
    Device(Device),
    Devices,
}

impl ViewPreset {
    pub fn all() -> impl Iterator<Item = Self> {
        let aspects = [("16:9", [1280.0, 720.0]), ("4:3", [1024.0, 768.0]), ("9:16", [450.0, 800.0])];
        let aspects = aspects.map(|(name, size)| Self::Aspect(name, size.into()));
        [Self::Game]
            .into_iter()
            .chain(aspects)
            .chain([Self::Devices])
            .chain(Device::ALL.iter().copied().map(Self::Device))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "Match Game view",
            Self::Aspect(name, _) | Self::Device(Device { name, .. }) => name,
            Self::Devices => "Side by side",
        }
    }

    /// Replaces an aspect that `screen` is not meant for with one that it is.
    pub fn suited_to(self, screen: &UIScreen) -> Self {
        let range = screen.min_aspect..if screen.max_aspect > 0.0 { screen.max_aspect } else { f32::INFINITY };
        let suits = |preset: &Self| matches!(preset, Self::Aspect(_, size) if range.contains(&(size.x / size.y)));
        [self].into_iter().chain(Self::all()).find(suits).filter(|_| matches!(self, Self::Aspect(..))).unwrap_or(self)
    }

    /// The name and view of each pane. A screen's `design` size replaces any size but a device's. Zoom does not affect
    /// them.
    pub fn views(self, room: Vec2, design: Option<Vec2>, dpr: f32) -> Vec<(&'static str, View)> {
        const MAX_PIXELS: f32 = 4096.0;
        let sized = |size: Vec2| {
            let size = design.unwrap_or(size).max(Vec2::ONE);
            vec![("", View::new(size.x, size.y).dpr(dpr.min(MAX_PIXELS / size.max_element()).max(0.01)))]
        };
        match self {
            Self::Game => sized(room.floor()),
            Self::Aspect(_, size) => sized(size),
            Self::Device(device) => vec![(device.name, device.view)],
            Self::Devices => SIDE_BY_SIDE.into_iter().filter_map(Device::named).map(|it| (it.name, it.view)).collect(),
        }
    }
}

/// Where a view is in the window. It converts between the view's CSS px and the editor's points.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub rect: Rect,
    pub zoom: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { rect: Rect::ZERO, zoom: 1.0 }
    }
}

impl Viewport {
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(point.x, point.y) * self.zoom
    }

    pub fn to_view(self, position: Pos2) -> Vec2 {
        Vec2::new(position.x - self.rect.min.x, position.y - self.rect.min.y) / self.zoom
    }
}

/// The margin around the views, in points.
pub const MARGIN: f32 = 24.0;

/// Arranges views of `sizes` around `centre`, in columns as tall as the tallest. With no `zoom`, they fit `room`.
pub fn arrange(sizes: &[Vec2], room: Vec2, centre: Pos2, zoom: Option<f32>, pixels_per_point: f32) -> Vec<Viewport> {
    const GAP: f32 = 80.0;
    let tallest = sizes.iter().map(|size| size.y).fold(0.0, f32::max) + GAP + 20.0;
    let (mut next, mut extent, mut corners) = (Vec2::ZERO, Vec2::ZERO, Vec::new());
    for size in sizes {
        if next.y + size.y > tallest {
            next = Vec2::new(extent.x + GAP, 0.0);
        }
        corners.push(next);
        extent = extent.max(next + size);
        next.y += size.y + GAP;
    }
    let zoom = zoom.unwrap_or((room / extent).min_element()).max(0.01);
    let viewport = |(corner, size): (Vec2, &Vec2)| {
        // Corners are on whole pixels, so that at 100% each texel covers one pixel.
        let corner = ((Vec2::new(centre.x, centre.y) + (corner - extent / 2.0) * zoom) * pixels_per_point).round()
            / pixels_per_point;
        Viewport { rect: Rect::from_min_size(corner.to_array().into(), (size * zoom).to_array().into()), zoom }
    };
    corners.into_iter().zip(sizes).map(viewport).collect()
}
