use std::path::{Path, PathBuf};
use std::time::Duration;

use hudlight_engine::{Color, Input, Problem, Scene, Ui};
use hudlight_render::{Gpu, RenderError, wgpu};

/// What the editor needs from the program around it: running scripts, drawing the world, checking, and importing.
pub trait Host: Send + Sync {
    /// Loads a scene. Its scripts must not start until [`Runner::update`] is first called.
    fn load(&self, scene: Scene) -> Box<dyn Runner>;

    /// Returns a scene's errors and likely mistakes. It is called on a background thread.
    fn check(&self, scene: Scene) -> Vec<Problem>;

    /// Converts a pack into `folder`. Returns the scene files that it wrote, and a note for each thing that it skipped.
    fn import(&self, source: &Path, folder: &Path) -> Result<(Vec<PathBuf>, Vec<String>), String>;
}

/// A loaded scene, on the stage or being played.
pub trait Runner {
    /// The scene's live UI.
    fn ui(&mut self) -> &mut Ui;

    /// Sends input to the UI and its scripts.
    fn input(&mut self, input: Input);

    /// Advances the scene and its scripts by one frame.
    fn update(&mut self, elapsed: Duration);

    /// Draws the scene into `target`, over `backdrop` unless the scene has a background of its own.
    fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        backdrop: Color,
    ) -> Result<(), RenderError>;
}
