//! A HUD in a wgpu game that already exists. Hudlight's lines are between the `// HUD` and `// End` marks.

use std::error::Error;
use std::sync::Arc;

use hudlight_engine::{Anchor, Element, UINode, Ui, UiEventKind};
use hudlight_render::Renderer;
use hudlight_winit::WindowLink;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct Game {
    gold: u32,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    // HUD
    ui: Ui,
    link: WindowLink,
    renderer: Renderer,
    // End
}

impl Game {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("Hudlight in a game"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the GPU cannot present to the window")?;

        // HUD
        config.usage |= surface.get_capabilities(&adapter).usages & wgpu::TextureUsages::COPY_SRC; // For sRGB only.
        let mut ui = Ui::new(); // Or `Ui::open("hud.json")?`.
        ui.spawn(Element::new("Gold", UINode::label("").at(Anchor::TopRight, 20.0, 20.0)));
        ui.spawn(Element::new("Dig", UINode::button("Dig")));
        let link = WindowLink::new(&window, &mut ui);
        let renderer = Renderer::new(&device, &queue, config.format);
        // End

        Ok(Self { gold: 0, surface, config, device, queue, window, ui, link, renderer })
    }

    fn event(&mut self, event: &WindowEvent) -> Result<(), Box<dyn Error>> {
        // HUD
        if self.link.on_event(&mut self.ui, event) {
            return Ok(());
        }
        // End
        if *event == WindowEvent::RedrawRequested { self.frame() } else { Ok(()) }
    }

    fn frame(&mut self) -> Result<(), Box<dyn Error>> {
        // HUD
        for event in self.ui.take_events() {
            self.gold += u32::from(event.kind == UiEventKind::Clicked && event.name == "Dig");
        }
        self.ui.set_text("Gold", format!("{} gold", self.gold));
        self.link.update_cursor(&mut self.ui, &self.window);
        // End

        self.window.request_redraw();
        let Some(frame) = self.next_texture() else { return Ok(()) };
        let target = frame.texture.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw_world(&mut encoder, &target);

        // HUD
        self.renderer.render(&mut encoder, &target, self.ui.draw_list())?;
        // End

        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }

    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = Some(self.window.inner_size()).filter(|size| size.width > 0 && size.height > 0)?;
        if (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            _ => None,
        }
    }
}

/// Stands for the game's own passes, tone mapping included.
fn draw_world(encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView) {
    let sky = wgpu::Color { r: 0.1, g: 0.2, b: 0.3, a: 1.0 };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(sky), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
}

struct App(Option<Game>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| Game::new(event_loop).expect("the game starts"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            self.0 = None;
            event_loop.exit();
        } else if let Some(game) = &mut self.0 {
            game.event(&event).expect("the frame is drawn");
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
