//! The camera, the 2D world, and the legion `World`.

use hudlight_engine::glam::Mat4;
use hudlight_engine::{Transform, UINode};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Work};
use crate::sweep::stage::SAMPLE;

pub fn families() -> Vec<Family> {
    vec![Family::new("world", world()), Family::new("poses", poses()).needing::<Transform>()]
}

fn world() -> Vec<Op> {
    let untargeted = [
        Op::new("display_settings, canvas, camera", |ui, _, _| keep((ui.display_settings(), ui.canvas(), ui.camera()))),
        Op::new("framing", |ui, _, _| keep(ui.framing())).script(
            "const screen = api.screen; screen.width; screen.height; screen.dpr; screen.orientation; screen.shippedOrientation",
        ),
        Op::new("world_to_screen", |ui, it, _| keep(ui.world_to_screen(it.point.extend(0.0))))
            .script("api.worldToScreen(it.x, it.y)"),
        Op::new("screen_to_world", |ui, it, _| keep(ui.screen_to_world(it.point, 0.0)))
            .script("api.screenToWorld(it.x, it.y)"),
        Op::new("camera_view, cast", |ui, it, _| {
            let ray = ui.camera_view().ray(it.point);
            keep(ui.cast(ray));
        }),
        Op::new("pick", |ui, it, _| keep(ui.pick(it.point))).script("api.world.pick(it.x, it.y)"),
        Op::new("aim_pointer", |ui, _, _| ui.aim_pointer(None)),
        Op::new("set_obstacle", |ui, _, on| ui.set_obstacle(on.then_some(5.0))),
        Op::new("has_figures, figure_revision", |ui, _, _| keep((ui.has_figures(), ui.figure_revision()))),
        Op::new("image", |ui, _, _| keep(ui.image(SAMPLE))),
        Op::new("sprite_pixels", |ui, _, _| keep(ui.sprite_pixels([(SAMPLE, 1.0)]))),
    ];
    let others = [
        Op::new("figures", |ui, _, _| ui.figures().for_each(keep)).whole_scene(),
        Op::new("set_view_projection", |ui, _, on| {
            ui.set_view_projection(on.then(|| Mat4::from_scale([0.001, 0.002, 0.001].into())));
        })
        .whole_scene(),
        Op::new("set_screen_scaling", |ui, _, on| {
            ui.set_screen_scaling(ui.screen_scaling().clone().design_height(if on { 720.0 } else { 1080.0 }));
        })
        .script("api.screen.scaling = {designHeight: on ? 720 : 1080}")
        .whole_scene(),
        Op::new("world, the first time", |ui, _, _| keep(ui.world())).whole_scene().once(),
        Op::new("world after an edit", |ui, it, on| keep((ui.edit(it, |node| node.text_shadow = !on), ui.world()))),
        Op::new("edit_world", |ui, it, on| {
            ui.edit_world(|world| {
                let mut entry = world.entry(it.entity)?;
                entry.get_component_mut::<UINode>().map(|node| node.text_shadow = !on).ok()
            });
        }),
    ];
    untargeted.map(Op::untargeted).into_iter().chain(others).collect()
}

fn poses() -> Vec<Op> {
    let changes = [
        ("world.setPosition", "api.world.setPosition(it.target, on ? 20 : 0, 0)"),
        ("world.setRotation", "api.world.setRotation(it.target, on ? 20 : 0)"),
        ("world.setScale", "api.world.setScale(it.target, on ? 2 : 1)"),
        ("world.lookAt", "api.world.lookAt(it.target, it.x, on ? it.y : 0)"),
    ];
    let queries = [
        Op::new("world_matrix", |ui, it, _| keep(ui.world_matrix(it))).script("api.world.worldPosition(it.target)"),
        Op::named("world.position").script("api.world.position(it.target)"),
        Op::new("world_matrix after a move", |ui, it, on| {
            ui.modify(it, |pose: &mut Transform| pose.position[0] += if on { 5.0 } else { -5.0 });
            keep(ui.world_matrix(it));
        })
        .work(Work::Subtree),
    ];
    queries
        .into_iter()
        .chain(changes.map(|(name, script)| Op::named(name).script(script).work(Work::Subtree)))
        .collect()
}
