//! The design resolution, cameras, and what is in the world or tied to it.

mod camera;
mod figures;
mod fit;
mod follow;
mod foreign;
mod surfaces;

use hudlight_render::{Offscreen, Renderer, WorldRenderer, WorldStats};

use crate::support::*;

/// Draws a UI's world over black, as the player does.
struct Scenery(WorldRenderer, Renderer);

impl Scenery {
    fn new() -> Self {
        let gpu = hudlight_harness::gpu();
        Self(
            WorldRenderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
            Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
        )
    }

    fn draw(&mut self, ui: &mut Ui) -> (RgbaImage, WorldStats) {
        let (gpu, [width, height]) = (hudlight_harness::gpu(), ui.view().pixels());
        let (target, mut encoder) =
            (Offscreen::new(&gpu, [width, height]).unwrap(), gpu.device.create_command_encoder(&Default::default()));
        self.1.prepare(ui.exact_draw_list()).unwrap();
        let stats = self.0.draw(&mut encoder, target.view(), ui, &self.1, Some(Color::BLACK));
        (RgbaImage::from_raw(width, height, target.read(encoder).unwrap()).unwrap(), stats)
    }

    fn picture(&mut self, ui: &mut Ui) -> RgbaImage {
        self.draw(ui).0
    }
}

/// A rectangle of one colour, centred there.
fn slab(name: &str, position: [f32; 3], size: [f32; 2], [r, g, b, _]: [u8; 4]) -> Element {
    let shape = Shape2D::default().size(size).fill([r, g, b].map(|channel| f32::from(channel) / 255.0));
    Element::group(name).with(Transform::default().position(position)).with(shape)
}

/// One unit to the px in a view of this size, with the origin in its middle.
fn flat_world(width: f32, height: f32) -> Harness {
    let mut ui = sized(width, height);
    ui.spawn(Element::group("Camera").with(Camera::default().ortho_size(height / 2.0)));
    ui
}

/// The same at z = 0, seen in perspective.
fn deep_world(width: f32, height: f32) -> Harness {
    let (mut ui, camera) = (sized(width, height), Camera::default().projection(Projection::Perspective).fov(90.0));
    ui.spawn(Element::group("Camera").with(camera).with(Transform::at(0.0, 0.0, height / 2.0)));
    ui
}

fn move_to(ui: &mut Ui, name: &str, position: [f32; 3]) {
    assert!(ui.modify(name, |transform: &mut Transform| transform.position = position));
}

/// The `[x, y, w, h]` of the pixels that are exactly `color`.
fn bounds(picture: &RgbaImage, color: [u8; 4]) -> [f32; 4] {
    let found = || {
        picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == color).map(|(x, y, _)| Vec2::new(x as f32, y as f32))
    };
    let (min, max) = found().reduce(Vec2::min).zip(found().reduce(Vec2::max)).expect("the colour is in the picture");
    [min.x, min.y, max.x - min.x + 1.0, max.y - min.y + 1.0]
}
