use std::path::{Path, PathBuf};
use std::time::Duration;

use hudlight_engine::{Color, Input, Problem, Scene, Ui};
use hudlight_render::{Gpu, RenderError, wgpu};

/// What the editor leaves to the program around it: scripts, the world's pass, and other engines' files.
pub trait Host: Send + Sync {
    /// Its scripts must not start until it is updated.
    fn load(&self, scene: Scene) -> Box<dyn Runner>;

    /// Errors and likely mistakes. It is called on another thread.
    fn check(&self, scene: Scene) -> Vec<Problem>;

    /// Converts a pack into `folder`, and gives the scenes that it made and a line for each thing that it skipped.
    fn import(&self, source: &Path, folder: &Path) -> Result<(Vec<PathBuf>, Vec<String>), String>;
}

/// A loaded scene, on the stage or being played.
pub trait Runner {
    /// What is drawn.
    fn ui(&mut self) -> &mut Ui;

    /// For the UI and its scripts.
    fn input(&mut self, input: Input);

    /// Runs its scripts and its time for a frame.
    fn update(&mut self, elapsed: Duration);

    /// Fills `target`, over `backdrop` unless the scene has one of its own.
    fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        backdrop: Color,
    ) -> Result<(), RenderError>;
}
