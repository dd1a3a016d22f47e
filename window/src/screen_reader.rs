use std::sync::{Arc, Weak, mpsc};

#[cfg(not(target_os = "android"))]
use accesskit_winit::Adapter;
#[cfg(target_os = "android")]
use android::Adapter;
use hudlight_engine::Ui;
use hudlight_engine::accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// Offers a UI to the system's assistive technologies, through AccessKit. Until one asks, the UI does no work for it.
pub struct ScreenReader {
    adapter: Adapter,
    requests: mpsc::Receiver<Request>,
    title: String,
}

enum Request {
    Start,
    Stop,
    Act(ActionRequest),
}

impl ScreenReader {
    /// Connects to `window`, which AccessKit requires not to have been shown yet: make it `with_visible(false)`, and show it after this.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, title: impl Into<String>) -> Self {
        let (sender, requests) = mpsc::channel();
        let relay = || Relay { sender: sender.clone(), window: Arc::downgrade(window) };
        Self {
            adapter: Adapter::with_direct_handlers(event_loop, window, relay(), relay(), relay()),
            requests,
            title: title.into(),
        }
    }

    /// Tells AccessKit of a window's event. Call it for every event.
    pub fn on_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Performs the screen reader's requests, and sends it the UI's changes. Call it on each frame; a request causes one.
    pub fn update(&mut self, ui: &mut Ui) {
        let serve = |ui: &mut Ui| {
            for request in self.requests.try_iter() {
                match request {
                    // A new listener needs the whole tree.
                    Request::Start | Request::Stop => ui.stop_accessibility(),
                    Request::Act(action) => drop(ui.accessibility_action(&action)),
                }
            }
        };
        serve(ui);
        self.adapter.update_if_active(|| {
            // One may have started just now.
            serve(ui);
            ui.accessibility_update(&self.title)
        });
    }
}

impl std::fmt::Debug for ScreenReader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("ScreenReader").field("title", &self.title).finish_non_exhaustive()
    }
}

/// AccessKit calls it on other threads, where the UI is out of reach.
struct Relay {
    sender: mpsc::Sender<Request>,
    window: Weak<Window>,
}

impl Relay {
    fn send(&self, request: Request) {
        if let (Ok(()), Some(window)) = (self.sender.send(request), self.window.upgrade()) {
            window.request_redraw();
        }
    }
}

impl ActivationHandler for Relay {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.send(Request::Start);
        None
    }
}

impl DeactivationHandler for Relay {
    fn deactivate_accessibility(&mut self) {
        self.send(Request::Stop);
    }
}

impl ActionHandler for Relay {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Request::Act(request));
    }
}

/// accesskit_winit looks for a `GameActivity`'s view. This stands in for it on any activity.
#[cfg(target_os = "android")]
mod android {
    use accesskit_android::InjectingAdapter;
    use winit::platform::android::ActiveEventLoopExtAndroid;

    use super::{ActiveEventLoop, Relay, TreeUpdate, Window, WindowEvent};

    pub struct Adapter(Option<InjectingAdapter>);

    impl Adapter {
        pub fn with_direct_handlers(
            event_loop: &ActiveEventLoop,
            _: &Window,
            start: Relay,
            act: Relay,
            _: Relay,
        ) -> Self {
            let app = event_loop.android_app();
            Self(crate::system::with_decor_view(app, |env, view| Ok(InjectingAdapter::new(env, view, start, act))))
        }

        pub fn process_event(&mut self, _: &Window, _: &WindowEvent) {}

        pub fn update_if_active(&mut self, update: impl FnOnce() -> TreeUpdate) {
            if let Some(adapter) = &mut self.0 {
                adapter.update_if_active(update);
            }
        }
    }
}
