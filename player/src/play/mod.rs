//! `play`: the runtime's window, with reloading, device previews, shortcuts, the island, and problems on screen.

mod reload;
mod shortcuts;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use hudlight_engine::{Device, Input, Problem, Severity, Ui};
use hudlight_render::RenderError;
use hudlight_runtime::{EventLoop, Frame, Game, Host, Session, WindowOptions};
use reload::Reload;
use shortcuts::Shortcut;
use watch::Watch;
use winit::window::Window;

use crate::Error;
use crate::cli::{DataOptions, LookOptions, PlayOptions};
use crate::files::Files;
use crate::frame::{Backdrop, FrameRenderer, Preview};
use crate::game::DevGame;
use crate::island::Island;

/// Plays `game` in a window, until that closes.
pub fn run(event_loop: EventLoop, game: DevGame, title: String, options: &PlayOptions) -> Result<(), Error> {
    let DevGame { mut game, island, files } = game;
    options.data.apply(&mut game.ui)?;
    let watch = options.source.scene.clone().and_then(|scene| {
        let watch = Watch::new(event_loop.waker()).map_err(warn_of_watch).ok()?;
        Some((scene, watch))
    });
    let host = DevHost {
        island,
        files,
        watch,
        look: options.look,
        data: options.data.clone(),
        device: options.device,
        shortcuts: Vec::new(),
        rejected_save: Vec::new(),
        draw_error: None,
        renderer: None,
        preview: None,
    };
    Ok(event_loop.run(
        game,
        WindowOptions {
            title,
            app_id: Some("hudlight".into()),
            icon: None,
            size: options.size,
            storage: storage_file(options),
        },
        host,
    )?)
}

/// Each scene file has its own, apart from any export's. Sample data and previews are not stored.
fn storage_file(options: &PlayOptions) -> Option<PathBuf> {
    let name = match &options.source.scene {
        Some(scene) => {
            let scene = scene.canonicalize().ok()?;
            let folder = scene.parent()?.file_name().unwrap_or_default().display();
            format!("{folder}-{:08x}.json", crc32fast::hash(scene.as_os_str().as_encoded_bytes()))
        }
        None => "demo.json".into(),
    };
    Some(hudlight_runtime::storage_file("hudlight")?.with_file_name(name)).filter(|_| !options.data.overrides_data())
}

fn warn_of_watch(cause: notify::Error) {
    eprintln!("warning: saved files may not reload: {cause}");
}

/// All that `play` adds to the window of an exported game.
struct DevHost {
    island: Island,
    files: Files,
    /// The scene file to reload on a save, and what notices saves.
    watch: Option<(PathBuf, Watch)>,
    look: LookOptions,
    data: DataOptions,
    /// The device whose view is shown in place of the window's own.
    device: Option<Device>,
    /// Shortcuts that have been pressed and not yet run.
    shortcuts: Vec<Shortcut>,
    /// Why the last save was not taken. These are shown in place of the game's problems.
    rejected_save: Vec<Problem>,
    /// Why the last frame could not be drawn. It is shown only for as long as that lasts.
    draw_error: Option<Problem>,
    renderer: Option<FrameRenderer>,
    preview: Option<Preview>,
}

impl DevHost {
    fn emulate_device(&self, session: &mut Session) {
        session.link.emulate(&mut session.game.ui, self.device.map(|device| device.view));
    }

    fn reload_if_due(&mut self, session: &mut Session, window: &Window) {
        let Some((scene, watch)) = &mut self.watch else { return };
        // A game that cannot be drawn now has no good picture to keep.
        let renderer = self.renderer.as_ref().filter(|_| self.draw_error.is_none());
        let current = reload::Current { files: &self.files, data: &self.data, problems: &session.problems, renderer };
        let outcome = watch.take_due().then(|| reload::reload(&mut session.game, scene, &watch.changed, current));
        watch.follow(&self.files).unwrap_or_else(warn_of_watch);
        let Some(outcome) = outcome else { return };
        if let Reload::Restarted(_, problems) | Reload::Refused(problems) = &outcome {
            for problem in problems {
                eprintln!("{problem}");
            }
        }
        self.rejected_save.clear();
        match outcome {
            Reload::Refused(problems) => self.rejected_save = problems,
            Reload::Refreshed => watch.changed.clear(),
            Reload::Restarted(new, problems) => {
                watch.changed.clear();
                self.island = new.island;
                self.files = new.files;
                session.restart(new.game, problems);
                if let Some(renderer) = &mut self.renderer {
                    renderer.restart();
                }
            }
        }
        window.request_redraw();
    }
}

impl Host for DevHost {
    fn draw(&mut self, frame: Frame, game: &mut Game) -> Result<(), RenderError> {
        let Frame { gpu, encoder, target, link, problems } = frame;
        let make = || FrameRenderer::new(gpu, target.texture().format(), self.look).warmed_up();
        let renderer = self.renderer.get_or_insert_with(make);
        let view = link.window_view();
        let wanted = self.device.map(|device| (device, view, link.viewport()));
        self.preview.take_if(|preview| Some(preview.made_for) != wanted);

        let mut draw = || {
            let Some(wanted) = wanted else {
                return renderer.draw(encoder, target, game, &self.island, Backdrop::Scene);
            };
            let preview = match &mut self.preview {
                Some(preview) => preview,
                none => none.insert(Preview::new(renderer, wanted)?),
            };
            preview.draw(renderer, encoder, target, game, &self.island)
        };
        let drawn = draw();
        self.draw_error = drawn.as_ref().err().map(|error| game.ui.problem(Severity::Error, None, error.to_string()));

        let problems = if self.rejected_save.is_empty() { problems } else { &self.rejected_save };
        match &self.draw_error {
            Some(error) => {
                renderer.annotate(encoder, target, view.dpr, &[std::slice::from_ref(error), problems].concat());
            }
            None => renderer.annotate(encoder, target, view.dpr, problems),
        }
        drawn
    }

    fn release_device(&mut self) {
        self.renderer = None;
        self.preview = None;
    }

    fn start(&mut self, session: &mut Session) {
        self.emulate_device(session);
    }

    fn intercept(&mut self, ui: &mut Ui, input: &Input) -> bool {
        self.island.obstruct(ui, input);
        let shortcut = Shortcut::of(input);
        self.shortcuts.extend(shortcut);
        shortcut.is_some()
    }

    fn take_changed(&mut self) -> bool {
        self.island.take_moved()
    }

    fn about_to_wait(&mut self, session: &mut Session, window: &Window) -> Option<Instant> {
        for shortcut in std::mem::take(&mut self.shortcuts) {
            shortcut.run(self, session, window);
        }
        self.reload_if_due(session, window);
        self.watch.as_ref().and_then(|(_, watch)| watch.due)
    }
}
