//! `edit`: the player lends the editor its scripts, its scene pass and the importer.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use hudlight_editor::{Editor, Host, Runner};
use hudlight_engine::{Color, Input, Problem, Scene, Ui};
use hudlight_render::{Gpu, RenderError};

use crate::Error;
use crate::frame::{Backdrop, FrameRenderer};
use crate::game::DevGame;
use crate::island::Island;

pub fn edit(scene: &Path) -> Result<ExitCode, Error> {
    let editor = Editor::open(scene, Arc::new(EditorHost))?;
    let event_loop = winit::event_loop::EventLoop::new().map_err(|_| Error::NoDisplay)?;
    hudlight_editor::run(editor, event_loop).map_err(|cause| hudlight_runtime::Error::Window(cause.to_string()))?;
    Ok(ExitCode::SUCCESS)
}

/// Runs and draws scenes for the editor as the player does.
#[derive(Debug)]
pub struct EditorHost;

impl Host for EditorHost {
    fn load(&self, scene: Scene) -> Box<dyn Runner> {
        Box::new(HostedGame { game: DevGame::new(scene), frame: None })
    }

    fn check(&self, scene: Scene) -> Vec<Problem> {
        crate::commands::problems_of(scene)
    }

    fn import(&self, source: &Path, folder: &Path) -> Result<(Vec<PathBuf>, Vec<String>), String> {
        let report =
            hudlight_import::import(source, folder, Default::default(), &|_, _| {}).map_err(|it| it.to_string())?;
        Ok((report.scenes, report.notes.iter().map(ToString::to_string).collect()))
    }
}

struct HostedGame {
    game: DevGame,
    frame: Option<FrameRenderer>,
}

impl Runner for HostedGame {
    fn ui(&mut self) -> &mut Ui {
        &mut self.game.ui
    }

    fn input(&mut self, input: Input) {
        self.game.input(input);
    }

    fn update(&mut self, elapsed: Duration) {
        self.game.step(elapsed);
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        backdrop: Color,
    ) -> Result<(), RenderError> {
        self.frame.take_if(|frame| frame.gpu.device != gpu.device);
        let frame =
            self.frame.get_or_insert_with(|| FrameRenderer::new(gpu, target.texture().format(), Default::default()));
        let has_its_own =
            Island::is_in(&self.game.ui) || self.game.ui.camera().is_some_and(|(_, it)| it.background.is_some());
        frame.draw(
            encoder,
            target,
            &mut self.game.game,
            &self.game.island,
            if has_its_own { Backdrop::Scene } else { Backdrop::Color(backdrop) },
        )
    }
}
