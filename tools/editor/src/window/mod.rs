//! The editor in a winit window. It draws only when something has happened.

mod painter;

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{ViewportCommand, ViewportId};
use hudlight_render::{Acquired, Swapchain};
pub use painter::Painter;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::Editor;

const POLL: Duration = Duration::from_millis(250);

/// Shows `editor` in a window until it is closed. [`Editor`] has an example.
pub fn run(editor: Editor, event_loop: EventLoop<()>) -> Result<(), Box<dyn Error>> {
    let mut app = App { editor, state: None, redraw_at: None, poll_at: Instant::now(), failure: None };
    event_loop.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

struct WindowState {
    painter: Painter,
    swapchain: Swapchain,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
}

struct App {
    editor: Editor,
    state: Option<WindowState>,
    redraw_at: Option<Instant>,
    poll_at: Instant,
    failure: Option<Box<dyn Error>>,
}

impl App {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<WindowState, Box<dyn Error>> {
        let (title, usual) = (self.editor.title(), LogicalSize::new(1440_f64, 880.0));
        let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let most = monitor.map_or(usual, |monitor| monitor.size().to_logical(monitor.scale_factor()));
        let fitted = |width: f64, height: f64| {
            LogicalSize::new(width.min(most.width.max(640.0)), height.min(most.height.max(400.0)))
        };
        let attributes = Window::default_attributes()
            .with_inner_size(fitted(usual.width, usual.height))
            .with_min_inner_size(fitted(1000.0, 600.0));
        let window =
            Arc::new(event_loop.create_window(hudlight_winit::with_app_id(attributes.with_title(&title), "hudlight"))?);
        let swapchain = Swapchain::new(event_loop.owned_display_handle(), Arc::clone(&window) as _)?;
        let longest_side = swapchain.gpu.device.limits().max_texture_dimension_2d as usize;
        let input = egui_winit::State::new(
            self.editor.context.clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(longest_side),
        );
        Ok(WindowState { painter: Painter::new(&swapchain.gpu, swapchain.format())?, swapchain, input, window, title })
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let Some(WindowState { painter, swapchain, input, window, title }) = &mut self.state else { return Ok(()) };
        let size = <[u32; 2]>::from(window.inner_size());
        let frame = match if size.contains(&0) { Acquired::Hidden } else { swapchain.acquire(size)? } {
            Acquired::Frame(frame) => frame,
            Acquired::NotYet => {
                window.request_redraw();
                return Ok(());
            }
            Acquired::Hidden => return Ok(()),
            Acquired::Lost => {
                return Err("the GPU was lost; any unsaved work is offered when the scene is next opened".into());
            }
        };
        let mut output = self.editor.frame(input.take_egui_input(window));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        if let Some(viewport) = output.viewport_output.get(&ViewportId::ROOT) {
            self.redraw_at = Instant::now().checked_add(viewport.repaint_delay);
            let pasted =
                viewport.commands.contains(&ViewportCommand::RequestPaste).then(|| input.clipboard_text()).flatten();
            input.egui_input_mut().events.extend(pasted.map(egui::Event::Paste));
        }
        painter.paint(&mut self.editor, output, Some(&frame.texture.create_view(&Default::default())))?;
        window.pre_present_notify();
        swapchain.gpu.queue.present(frame);
        hudlight_winit::System::set_quit_closes_windows(self.editor.may_have_unsaved_work());
        if self.editor.context.has_requested_repaint() {
            self.redraw_at = self.redraw_at.or(Some(Instant::now()));
        }
        if std::mem::replace(title, self.editor.title()) != *title {
            window.set_title(title);
        }
        Ok(())
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.state.is_none() {
            self.failure = self.open(event_loop).map(|state| self.state = Some(state)).err();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(WindowState { input, window, .. }) = self.state.as_mut().filter(|_| self.failure.is_none()) else {
            return;
        };
        if event == WindowEvent::RedrawRequested {
            return self.failure = self.draw().err();
        }
        if input.on_window_event(window, &event).repaint {
            window.request_redraw();
        }
        if event == WindowEvent::CloseRequested {
            self.editor.close();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(state) = self.state.as_ref().filter(|_| self.failure.is_none() && !self.editor.is_closed()) else {
            return event_loop.exit();
        };
        let now = Instant::now();
        let is_news = self.poll_at <= now && {
            self.poll_at = now + POLL;
            self.editor.poll()
        };
        if is_news | self.redraw_at.take_if(|due| *due <= now).is_some() {
            state.window.request_redraw();
        }
        event_loop
            .set_control_flow(ControlFlow::WaitUntil(self.redraw_at.map_or(self.poll_at, |due| due.min(self.poll_at))));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must be dropped before its display.
        self.state = None;
    }
}
