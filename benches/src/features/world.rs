//! The world, and effects.

use hudlight_engine::*;

use super::scenarios::{Scenario, asset, grid, name, wave};

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "Name plates, with their ships and the camera moving",
        size: 1000,
        build: |_, size| {
            let plate = |index| {
                let label = UINode::panel().size(0.0, 0.0).text(name(index)).font_size(12.0).anchor(Anchor::Bottom);
                placed(index).child(Element::new("", label).with(UIFollow::default()))
            };
            Ok((0..size).map(plate).chain([camera()]).collect())
        },
        step: |ui, size, frame| {
            drift(ui, size, frame);
            sway(ui, size, frame);
        },
    },
    Scenario {
        name: "Sprites in the world, all moving",
        size: 1000,
        build: |ui, size| {
            ui.add_image("coin", asset("images/coin.png")?);
            Ok((0..size).map(|index| placed(index).with(Sprite::default().image("coin").size([12.0; 2]))).collect())
        },
        step: drift,
    },
    Scenario {
        name: "Stroked circles of 20 sizes, all moving",
        size: 1000,
        build: |_, size| {
            let circle = |index: usize| {
                Shape2D::default().shape(ShapeKind::Ellipse).size([6.0 + (index % 20) as f32; 2]).stroke_width(1.0)
            };
            Ok((0..size).map(|index| placed(index).with(circle(index))).collect())
        },
        step: drift,
    },
    Scenario {
        name: "Screens in the world, one changing, the camera moving",
        size: 10,
        build: |_, size| {
            let screen = |index| {
                let label = Element::new(format!("Label {index}"), UINode::panel().size(1.0, 1.0).text("0"));
                placed(index).with(UISurface::default().size([256.0, 128.0])).child(label)
            };
            Ok((0..size).map(screen).chain([camera()]).collect())
        },
        step: |ui, size, frame| {
            ui.set_text(&format!("Label {}", frame % size), frame.to_string());
            sway(ui, size, frame);
        },
    },
    Scenario {
        name: "Frosted panels with labels, all moving",
        size: 20,
        build: |_, size| {
            let panels =
                grid(size, |index, cell| UINode::panel().size(cell.x * 0.7, cell.y * 0.7).text(index.to_string()));
            Ok(panels.map(|panel| panel.with(UIBoxStyle::default().backdrop_blur(12.0))).collect())
        },
        step: |ui, size, frame| {
            for index in 0..size {
                ui.edit(&name(index), |node| node.x += wave(frame, 0));
            }
        },
    },
    Scenario {
        name: "Buttons with a shader, its parameters changing",
        size: 100,
        build: |ui, size| {
            ui.add_shader("shine", include_str!("../../../examples/glass/shine.wgsl"));
            Ok(grid(size, |_, _| UINode::button("Go"))
                .map(|button| button.with(UIShader::default().shader("shine")))
                .collect())
        },
        step: |ui, size, frame| {
            for index in 0..size {
                ui.modify(&name(index), |it: &mut UIShader| it.params = [wave(frame, index), 0.2, 0.0, 0.0]);
            }
        },
    },
];

fn placed(index: usize) -> Element {
    let mut random = fastrand::Rng::with_seed(index as u64);
    Element::group(name(index)).with(Transform::at(random.f32() * 1800.0 - 900.0, random.f32() * 1000.0 - 500.0, 0.0))
}

fn camera() -> Element {
    Element::group("Camera")
        .with(Camera::default().projection(Projection::Perspective))
        .with(Transform::at(0.0, 0.0, 1000.0))
}

fn drift(ui: &mut Ui, size: usize, frame: usize) {
    for index in 0..size {
        ui.modify(&name(index), |it: &mut Transform| it.position[0] += wave(frame, index));
    }
}

fn sway(ui: &mut Ui, _: usize, frame: usize) {
    ui.modify("Camera", |it: &mut Transform| it.rotation[1] = 9.0 * wave(frame, 0));
}
