//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use hudlight_engine::{Color, Insets, Vec2, View};

/// Plays, renders, lays out and checks game UI scenes.
#[derive(Parser)]
#[command(name = "hudlight", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a window. This is the default command
    Play(PlayOptions),
    /// Draw to a PNG, with no window
    Render(RenderOptions),
    /// Print the layout as JSON, with no GPU
    Layout(LayoutOptions),
    /// Report errors and likely mistakes, with no GPU. Exits with 1 on an error
    Check {
        /// A scene file
        scene: PathBuf,
    },
}

#[derive(Args)]
pub struct PlayOptions {
    /// A scene file [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// The window's size in CSS px
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: Vec2,
    #[command(flatten)]
    pub look: LookOptions,
}

#[derive(Args, Clone, Copy)]
pub struct LookOptions {
    /// Show what each frame costs
    #[arg(long)]
    pub stats: bool,
    /// Multiplies the light of the 3D scene. It does not touch the UI
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.0, 1e4))]
    pub exposure: f32,
}

#[derive(Args)]
pub struct RenderOptions {
    #[command(flatten)]
    pub view: ViewOptions,
    /// A CSS colour to draw over [default: transparent, or the demo's 3D scene]
    #[arg(long, value_name = "#RRGGBB")]
    pub background: Option<Color>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    #[command(flatten)]
    pub look: LookOptions,
}

#[derive(Args)]
pub struct LayoutOptions {
    #[command(flatten)]
    pub view: ViewOptions,
    /// Name the element that takes a press at this point. May be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = |text: &str| numbers::<2>(text, &[','], -1e7))]
    pub hit: Vec<[f32; 2]>,
}

#[derive(Args)]
pub struct ViewOptions {
    /// A scene file [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// The view's size in CSS px
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: Vec2,
    /// Device pixels per CSS px
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.01, 100.0))]
    pub dpr: f32,
    /// What a notch covers, in CSS px
    #[arg(long, value_name = "T,R,B,L", default_value = "0,0,0,0", value_parser = |text: &str| numbers::<4>(text, &[','], 0.0))]
    pub safe_area: [f32; 4],
    /// Replay a JSON list of input events
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Then run for this long
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    pub time: Duration,
    /// Hold this button down
    #[arg(long, value_name = "NAME")]
    pub press: Option<String>,
}

impl ViewOptions {
    /// The plain view of `size`.
    pub fn of_size(size: Vec2) -> Self {
        Self { scene: None, size, dpr: 1.0, safe_area: [0.0; 4], input: None, time: Duration::ZERO, press: None }
    }

    pub fn view(&self) -> View {
        let [top, right, bottom, left] = self.safe_area;
        View { size: self.size, dpr: self.dpr, safe_area: Insets { top, right, bottom, left } }
    }
}

fn number(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let value = text.trim().parse().ok().filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| format!("{text:?} is not a number from {least} to {most}"))
}

fn numbers<const N: usize>(text: &str, separators: &[char], least: f32) -> Result<[f32; N], String> {
    let values = text.split(separators).map(|part| number(part, least, 1e7)).collect::<Result<Vec<_>, _>>()?;
    values.try_into().map_err(|_| format!("it takes {N} numbers, with {:?} between them", separators[0]))
}

fn size(text: &str) -> Result<Vec2, String> {
    numbers::<2>(text, &['x', 'X', '×'], 0.0).map(Vec2::from)
}

fn seconds(text: &str) -> Result<Duration, String> {
    crate::replay::duration(text.trim().parse().map_err(|_| format!("{text:?} is not a number"))?)
}
