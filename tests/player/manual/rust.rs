//! The manual's Rust, word for word, in just enough of a game to compile.

#![allow(dead_code, unused_variables, clippy::too_many_arguments, reason = "only the snippets matter")]

use hudlight_engine::*;
use hudlight_render::wgpu::{self, TextureFormat};
use hudlight_render::{Renderer, ScenePass, WorldRenderer};
use hudlight_script::Scripts;
use hudlight_winit::WindowLink;
use winit::event::WindowEvent;

type Outcome = Result<(), Box<dyn std::error::Error>>;

struct Game {
    window: winit::window::Window,
    device: wgpu::Device,
    queue: wgpu::Queue,
    config: wgpu::SurfaceConfiguration,
    encoder: wgpu::CommandEncoder,
    target: wgpu::TextureView,
    event: WindowEvent,
    health: f32,
}

#[rustfmt::skip]
fn data_and_motion(mut ui: Ui, state: serde_json::Value, second: std::time::Duration) -> Outcome {
    ui.set_data("", &state)?; // Any `Serialize` value.
    ui.set_data("party.0.hp", &0.5)?;
    for (path, value) in ui.take_data_changes() { /* What the player changed through the UI. */ }
    let toast = ui.animate("Toast", &Tween::new(second / 4).to("y", 40).then(Tween::new(second).to("bg", "gold")))?;
    ui.on_tween_end(toast, |ui, _is_finished| _ = ui.destroy("Toast"));
    for sound in ui.take_sounds() { /* sound.id, sound.volume, sound.bus, sound.entity, sound.file */ }
    Ok(())
}

#[rustfmt::skip]
fn embedding(Game { window, device, queue, config, mut encoder, target, event, .. }: Game, gold: u32) -> Outcome {
    let mut ui = Ui::open("hud.json")?;
    let mut link = WindowLink::new(&window, &mut ui);
    let mut renderer = Renderer::new(&device, &queue, config.format);

    // For each window event:
    if link.on_event(&mut ui, &event) { return Ok(()); } // The UI took it.

    // For each frame, after the game's own passes:
    ui.set_text("Gold", format!("{gold} gold"));
    while let Some(event) = ui.next_event() { /* event.kind, event.name */ }
    renderer.render(&mut encoder, &target, ui.draw_list())?;
    ui.take_problems().iter().for_each(|problem| eprintln!("{problem}"));
    ui.spawn(Element::screen("Pause", UIScreen::new().modal(true).visible(false)).child(
        Element::new("Card", UINode::panel().size(320.0, 200.0))
            .child(Element::new("Resume", UINode::button("Resume").at(Anchor::Bottom, 0.0, 24.0))),
    ));
    ui.on_click("Resume", |ui, _| _ = ui.hide_screen("Pause"));
    ui.edit("Health bar", |bar| bar.w = 0.4);
    ui.spawn_in("Menu", Element::instance("Quit", "Button").set("", "text", "Quit").set("Icon", "image", "door"))?;
    let menu = ui.create_panel(Desc::of("Menu", UIContainer::vstack(12.0).padding(20.0)))?;
    ui.create_slider(Desc::of("Volume", UISlider::default().max(100.0)).parent(menu).on_change(|_, event| println!("{:?}", event.value)))?;
    ui.modify("Volume", |slider: &mut UISlider| slider.step = 5.0);
    Ok(())
}

#[rustfmt::skip]
fn effects(Game { device, queue, .. }: Game, mut ui: Ui, mut renderer: Renderer, board: Element) -> Outcome {
    let screen = ui.spawn(Element::group("Scoreboard").with(UISurface::default().size([680.0, 150.0])).child(board));
    renderer.prepare(ui.draw_list())?;
    let texture = renderer.surface(Ui::number(screen)); // A `wgpu::TextureView`, while it is showing.
    let mut renderer = Renderer::new(&device, &queue, TextureFormat::Rgba16Float);
    renderer.set_paper_white(200.0 / 80.0); // 200 nits on an scRGB surface.
    let (mut second_ui, mut second_renderer) = (ui.sibling(), renderer.sibling());
    second_renderer.set_origin([640, 0]);
    second_ui.draw_list();
    Ok(())
}

#[rustfmt::skip]
fn scripts(player: Game, mut ui: Ui, mut link: WindowLink, event: WindowEvent, elapsed: std::time::Duration) -> Outcome {
    let scene = Scene::load("hud.json")?;
    let mut scripts = Scripts::new(scene.assets());
    ui.load(scene);
    scripts.register("buy", |(item, count): (String, u32)| Ok(item == "potion" && count < 10));

    // For each window event:
    link.on_event_with(&mut ui, &event, |ui, input| scripts.input(ui, input));

    // For each frame:
    scripts.share("health", player.health);
    scripts.update(&mut ui, elapsed);
    for event in scripts.take_events() { /* event.name, event.data */ }
    Ok(())
}

#[rustfmt::skip]
fn world(
    Game { mut encoder, target, .. }: Game, mut ui: Ui, mut renderer: Renderer, mut pass: wgpu::RenderPass, view_projection: glam::Mat4,
    distance_to_nearest_wall: Option<f32>, hdr_format: TextureFormat, depth_state: wgpu::DepthStencilState,
) -> Outcome {
    ui.set_view_projection(Some(view_projection));
    ui.set_obstacle(distance_to_nearest_wall); // Along `ui.camera_view().ray(pointer)`.

    let prepared = renderer.prepare(ui.draw_list())?;
    // In the scene's pass, after its solids:
    renderer.paint_surfaces(&mut pass, &ScenePass { format: hdr_format, depth: Some(depth_state), samples: 4 });
    // After tone mapping:
    renderer.finish(&mut encoder, &target, prepared)?;
    Ok(())
}

#[rustfmt::skip]
fn sprites(Game { device, queue, config, mut encoder, target, .. }: Game, mut ui: Ui, mut renderer: Renderer) -> Outcome {
    let mut world = WorldRenderer::new(&device, &queue, config.format);

    // For each frame, in place of `renderer.render`:
    world.render(&mut encoder, &target, &mut ui, &mut renderer)?;
    Ok(())
}

#[rustfmt::skip]
#[allow(unused_imports, reason = "a module stands in for the game's library")]
mod own_command {
    mod my_game {}

    // src/bin/tool.rs
    use my_game as _;

    fn main() -> std::process::ExitCode {
        hudlight::main()
    }
}

#[rustfmt::skip]
#[allow(unused_imports, reason = "a module stands in for the game's library")]
mod own_runtime {
    mod my_game {}

    // src/main.rs
    use my_game as _;

    fn main() -> std::process::ExitCode {
        hudlight_runtime::main()
    }
}

#[rustfmt::skip]
mod testing {
    use hudlight_harness::Harness;

    fn collecting_scores() {
        let mut game = Harness::open("ui/scene.json");
        game.click("Start");
        game.key("Enter");
        game.wait(0.5);
        assert_eq!(game.text("Score"), "Score: 1");
        game.assert_snapshot("tests/snapshots/hud.png");
        game.assert_no_problems();
    }
}

#[rustfmt::skip]
fn events(ui: &mut Ui) -> Outcome {
    for member in ["Ana", "Bo", "Cy"] {
        ui.create_button(Desc::new("Kick").text("Kick").parent("Party").on_click(move |_, _| println!("Kicked {member}")))?;
    }
    ui.add_listener("Title bar", UiEventKind::PointerDown, |_, event| event.capture_pointer());
    ui.add_listener("Title bar", UiEventKind::PointerMove, |ui, event| {
        if event.is_captured && event.is_at_target() {
            let moved = event.delta / ui.scale("Window").unwrap_or(1.0);
            ui.edit("Window", |window| (window.x, window.y) = (window.x + moved.x, window.y + moved.y));
        }
    });
    ui.add_listener("Inventory", UiEventKind::ContextMenu, |ui, event| {
        let corner = event.position / ui.scale("Item menu").unwrap_or(1.0);
        ui.edit("Item menu", |menu| (menu.x, menu.y, menu.visible) = (corner.x, corner.y, true));
        println!("A menu for row {:?}", event.row);
    });
    let second = ui.children("Party").nth(1);
    if let Some(member) = second {
        ui.insert_child(ui.parent(member), 0, member)?;
    }
    Ok(())
}

#[rustfmt::skip]
mod own_widget {
    use hudlight_engine::prelude::*;
    use hudlight_engine::theme;
    use hudlight_engine::widget::{EventCx, NaturalSize, Widget, WidgetCx};

    component! {
        /// Shows a score in stars.
        Rating: Widget {
            /// How many are lit.
            stars: f32 = 0.0, in 0.0..=5.0;
            /// Their colour.
            lit_color: Color = Color::hex(0xffc83d);
        }
    }

    impl Widget for Rating {
        type State = ();

        fn default_parts(&self, _: &(), _: &dyn WidgetCx) -> Vec<Element> {
            let star = |index: u8| {
                let color = if f32::from(index) < self.stars { self.lit_color } else { theme::FIELD_EDGE };
                Element::new("", theme::pill(color, Anchor::Left, f32::from(index) * 24.0, [20.0, 20.0]))
            };
            (0..5).map(star).collect()
        }

        fn measure(&self) -> NaturalSize {
            NaturalSize::px(120.0, 24.0)
        }

        fn event(&mut self, _: &mut (), _: &mut dyn EventCx, event: &mut UiEvent) {
            match (event.kind, event.navigation) {
                (UiEventKind::Clicked, _) if event.pointer.is_some() => self.stars = (event.local.x * 5.0).ceil(),
                (UiEventKind::Navigate, Some(Navigation::Left)) => self.stars -= 1.0,
                (UiEventKind::Navigate, Some(Navigation::Right)) => self.stars += 1.0,
                _ => return,
            }
            event.prevent_default();
        }

        fn value(&self) -> Option<WidgetValue> {
            Some(self.stars.into())
        }
    }

    #[test]
    fn the_manuals_rating_works() {
        let mut ui = crate::support::sized(200.0, 100.0);
        ui.create_widget(Desc::of("Score", Rating::default())).unwrap();
        ui.click("Score");
        ui.key("ArrowRight");
        assert_eq!(ui.value("Score"), Some(4.0.into()));
    }
}
