use glam::Vec2;
use hudlight_core::geometry::Insets;
use hudlight_core::view::View;

/// A common screen, to try a scene on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// What messages and commands call it.
    pub name: &'static str,
    /// The device's size, pixel ratio and safe area.
    pub view: View,
}

impl Device {
    /// Phones and tablets both ways up, then desktops.
    pub const ALL: &[Self] = &[
        Self::new("small-phone", [375.0, 667.0], 2.0, [20.0, 0.0, 0.0, 0.0]),
        Self::new("phone", [393.0, 852.0], 3.0, [59.0, 0.0, 34.0, 0.0]),
        Self::new("tall-phone", [412.0, 915.0], 2.625, [52.0, 0.0, 24.0, 0.0]),
        Self::new("tablet", [820.0, 1180.0], 2.0, [24.0, 0.0, 20.0, 0.0]),
        Self::new("small-phone-landscape", [667.0, 375.0], 2.0, [0.0; 4]),
        Self::new("phone-landscape", [852.0, 393.0], 3.0, [0.0, 59.0, 21.0, 59.0]),
        Self::new("tablet-landscape", [1180.0, 820.0], 2.0, [24.0, 0.0, 20.0, 0.0]),
        Self::new("laptop", [1280.0, 800.0], 2.0, [0.0; 4]),
        Self::new("desktop", [1920.0, 1080.0], 1.0, [0.0; 4]),
        Self::new("ultrawide", [2560.0, 1080.0], 1.0, [0.0; 4]),
    ];

    const fn new(name: &'static str, size: [f32; 2], dpr: f32, [top, right, bottom, left]: [f32; 4]) -> Self {
        Self { name, view: View { size: Vec2::from_array(size), dpr, safe_area: Insets { top, right, bottom, left } } }
    }

    /// The one called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|device| device.name == name).copied()
    }
}
