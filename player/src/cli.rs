//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use hudlight_engine::{Color, Device, Insets, Vec2, View};

/// The scene that a command takes when it is given none.
pub const DEFAULT_SCENE: &str = "scene.json";

/// Plays, renders, checks and ships game UI scenes.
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
    /// Open a window that reloads on save. This is the default command
    ///
    /// F2 and Shift+F2 cycle through devices, F12 takes a screenshot, and Ctrl with +, - or 0 sets the UI size.
    Play(PlayOptions),
    /// Lay a scene out by hand
    #[cfg(feature = "editor")]
    Edit {
        /// A scene file, which need not exist yet
        #[arg(default_value = DEFAULT_SCENE)]
        scene: PathBuf,
    },
    /// Draw to a PNG, with no window
    Render(RenderOptions),
    /// Print the layout as JSON, with no GPU
    Layout(LayoutOptions),
    /// Report errors and likely mistakes, with no GPU. Exits with 1 on an error
    Check {
        /// A scene file or a pack
        #[arg(default_value = DEFAULT_SCENE)]
        scene: PathBuf,
    },
    /// Bundle a scene and all that it needs into one file, which every command takes as a scene
    Pack(PackOptions),
    /// Make a desktop folder, a web page, an Android app or an Xcode project
    Export(ExportOptions),
    /// Convert a Unity project, pack, prefab or scene into scenes
    #[cfg(feature = "import")]
    Import(ImportOptions),
    /// Start a project: a scene, a script, and what editors need to complete them
    New {
        /// A folder, which need not exist
        dir: PathBuf,
    },
    /// Write this version's hudlight.d.ts and scene.schema.json, over any that nobody has edited
    Typings {
        /// A project's folder
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
}

impl Command {
    pub fn source_mut(&mut self) -> Option<&mut Source> {
        match self {
            Self::Play(PlayOptions { source, .. })
            | Self::Pack(PackOptions { source, .. })
            | Self::Export(ExportOptions { source, .. })
            | Self::Render(RenderOptions { view: ViewOptions { source, .. }, .. })
            | Self::Layout(LayoutOptions { view: ViewOptions { source, .. }, .. }) => Some(source),
            _ => None,
        }
    }
}

#[cfg(feature = "import")]
#[derive(Args)]
pub struct ImportOptions {
    /// A folder, a .unitypackage, a .prefab or a .unity scene. From a Godot pack, fonts and images are taken
    pub path: PathBuf,
    /// The folder to write scenes, images and fonts to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Make each element one centre-anchored node, with no hierarchy
    #[arg(long)]
    pub flatten: bool,
    /// Replace files that are in the way
    #[arg(long, alias = "force")]
    pub overwrite: bool,
}

#[derive(Args)]
pub struct PackOptions {
    #[command(flatten)]
    pub source: Source,
    /// The pack to write, such as game.hudpack
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    /// A signed APK, and an app bundle for Google Play
    Android,
    /// An Xcode project
    Ios,
    /// A folder for this computer's system, or for that of the --runtime
    Desktop,
    /// A folder for any static web host
    #[cfg(feature = "web")]
    Web,
}

/// A kind of Android processor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Abi {
    /// Phones
    #[value(name = "arm64-v8a")]
    Arm64,
    /// Emulators and Chromebooks
    #[value(name = "x86_64")]
    X86_64,
}

#[derive(Args)]
pub struct ExportOptions {
    pub target: Target,
    #[command(flatten)]
    pub source: Source,
    /// A new or empty folder, or one from an earlier export
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// What players see [default: the scene's app.name, or else from its file]
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<String>,
    /// Such as com.example.mygame [default: the scene's app.id, or else from the name]
    #[arg(long)]
    pub id: Option<String>,
    /// Such as 1.0.2 [default: the scene's app.version, or else 1.0.0]
    #[arg(long, value_name = "VERSION")]
    pub app_version: Option<String>,
    /// A square image or SVG [default: the scene's app.icon, or else Hudlight's]
    #[arg(long, value_name = "FILE")]
    pub icon: Option<PathBuf>,
    /// A clone of Hudlight to build the runtime from [default: the source that this program was built from]
    #[arg(long, value_name = "DIR")]
    pub player_source: Option<PathBuf>,
    /// Ship this runtime, such as a game's own, and build none. It is a program, an Android library or a .wasm file
    #[arg(long, alias = "library", value_name = "FILE", conflicts_with = "player_source")]
    pub runtime: Option<PathBuf>,
    /// Build the runtime with Cargo's dev profile, and keep its symbols
    #[arg(long, conflicts_with = "runtime")]
    pub debug: bool,
    /// Android: sign with this, whose password is in HUDLIGHT_KEYSTORE_PASSWORD [default: the debug keystore]
    #[arg(long, value_name = "FILE")]
    pub keystore: Option<PathBuf>,
    /// iOS: the Apple development team to sign with
    #[arg(long, value_name = "ID")]
    pub team: Option<String>,
    /// Android: build for this processor. May be repeated
    #[arg(long, value_name = "ABI", default_value = "arm64-v8a")]
    pub abi: Vec<Abi>,
    /// macOS: the identity to sign with [default: none, which signs ad hoc]
    #[arg(long, value_name = "IDENTITY")]
    pub sign: Option<String>,
    /// Web: then serve it until Ctrl+C. For a phone to reach it, give --serve=0.0.0.0:8080
    #[cfg(feature = "web")]
    #[arg(long, value_name = "ADDRESS", require_equals = true, num_args = 0..=1, default_missing_value = "127.0.0.1:8080")]
    pub serve: Option<std::net::SocketAddr>,
    /// In place of a game, export a test that compares the device's layouts and pictures with Chromium's, and times it
    #[arg(long, conflicts_with_all = ["scene", "gallery"])]
    pub self_test: bool,
}

#[derive(Args, Default)]
pub struct Source {
    /// A scene file or a pack [default: scene.json, or where there is none, the built-in demo]
    pub scene: Option<PathBuf>,
    /// Open the built-in gallery of widgets, containers and styles instead
    #[arg(long, conflicts_with = "scene")]
    pub gallery: bool,
}

#[derive(Args, Clone)]
pub struct DataOptions {
    /// A JSON object to lay over the scene's uiData
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
    /// Start with this theme [default: the scene's first]
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Start in this language, such as ja-JP
    #[arg(long, value_name = "TAG")]
    pub locale: Option<String>,
}

#[derive(Args)]
pub struct PlayOptions {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub data: DataOptions,
    /// The window's size in CSS px [default: 1280x720, or within that, the shape of the scene's display]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Vec2>,
    /// Start on this device's view
    #[arg(long, value_name = "NAME", value_parser = device())]
    pub device: Option<Device>,
    /// The player's UI size setting, which multiplies every scale
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.1, 10.0))]
    pub ui_size: f32,
    #[command(flatten)]
    pub look: LookOptions,
}

#[derive(Args, Clone, Copy)]
pub struct LookOptions {
    /// Show what each frame costs
    #[arg(long)]
    pub stats: bool,
    /// Multiplies the light of the island. It does not touch the UI, sprites or shapes
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.0, 1e4))]
    pub exposure: f32,
}

impl Default for LookOptions {
    fn default() -> Self {
        Self { stats: false, exposure: 1.0 }
    }
}

#[derive(Args)]
pub struct RenderOptions {
    #[command(flatten)]
    pub view: ViewOptions,
    /// A CSS colour to draw over [default: the camera's background, the demo's island, or transparent]
    #[arg(long, value_name = "#RRGGBB")]
    pub background: Option<Color>,
    /// Draw one contact sheet of the scene on phones, tablets and desktops
    #[arg(long, conflicts_with_all = ["size", "safe_area", "device"])]
    pub devices: bool,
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
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub data: DataOptions,
    /// The view's size in CSS px
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: Vec2,
    /// Device pixels per CSS px
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.01, 100.0))]
    pub dpr: f32,
    /// What a notch covers, in CSS px
    #[arg(long, value_name = "T,R,B,L", default_value = "0,0,0,0", value_parser = |text: &str| numbers::<4>(text, &[','], 0.0))]
    pub safe_area: [f32; 4],
    /// Take the size, dpr and safe area of this device
    #[arg(long, value_name = "NAME", value_parser = device(), conflicts_with_all = ["size", "dpr", "safe_area"])]
    pub device: Option<Device>,
    /// The player's UI size setting, which multiplies every scale
    #[arg(long, value_name = "N", default_value = "1", value_parser = |text: &str| number(text, 0.1, 10.0))]
    pub ui_size: f32,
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
    /// The view options that match what `play` would start with.
    pub fn of(&PlayOptions { ref source, ref data, size, device, ui_size, .. }: &PlayOptions) -> Self {
        Self {
            source: Source { scene: None, ..*source },
            data: data.clone(),
            size: size.unwrap_or(hudlight_runtime::DEFAULT_SIZE),
            dpr: 1.0,
            safe_area: [0.0; 4],
            device,
            ui_size,
            input: None,
            time: Duration::ZERO,
            press: None,
        }
    }

    pub fn view(&self) -> View {
        let [top, right, bottom, left] = self.safe_area;
        let given = View { size: self.size, dpr: self.dpr, safe_area: Insets { top, right, bottom, left } };
        self.device.map_or(given, |device| device.view)
    }
}

fn device() -> impl TypedValueParser<Value = Device> {
    let names = PossibleValuesParser::new(Device::ALL.iter().map(|device| device.name));
    names.try_map(|name| Device::named(&name).ok_or("there is no such device"))
}

fn number(text: &str, min: f32, max: f32) -> Result<f32, String> {
    let value = text.trim().parse().ok().filter(|value| (min..=max).contains(value));
    value.ok_or_else(|| format!("{text:?} is not a number from {min} to {max}"))
}

fn numbers<const N: usize>(text: &str, separators: &[char], min: f32) -> Result<[f32; N], String> {
    let values = text.split(separators).map(|part| number(part, min, 1e7)).collect::<Result<Vec<_>, _>>()?;
    values.try_into().map_err(|_| format!("it takes {N} numbers, with {:?} between them", separators[0]))
}

fn size(text: &str) -> Result<Vec2, String> {
    numbers::<2>(text, &['x', 'X', '×'], 0.0).map(Vec2::from)
}

fn seconds(text: &str) -> Result<Duration, String> {
    crate::replay::duration(text.trim().parse().map_err(|_| format!("{text:?} is not a number"))?)
}
