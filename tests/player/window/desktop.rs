//! A virtual X display with the player on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::*;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Running {
    /// Starts a server, and reads the address that it prints when it is ready.
    pub fn serve(command: &mut Command) -> (Self, String) {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server =
            Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}; tests/run installs what tests need")));
        let address = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (server, address)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The player, in the corner of a display of its own.
pub struct Desktop {
    player: Running,
    _server: Running,
    display: String,
    window: String,
    pub project: Project,
}

impl Desktop {
    pub fn play(project: Project, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let mut player = project.player(arguments);
        player.envs(environment.iter().copied());
        Self::start(project, player, "Hudlight")
    }

    /// Waits for a window with `title` in its name.
    pub fn start(project: Project, mut player: Command, title: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1440x900x24 -fbdir".split(' ')).arg(project.path(""));
        let (server, number) = Running::serve(&mut xvfb);
        let display = format!(":{number}");

        // It must neither read what a real player has stored, nor be heard.
        player.env("XDG_DATA_HOME", project.path("data")).env("PULSE_SERVER", "unix:none");
        player.stderr(std::fs::File::create(project.path("stderr")).unwrap());
        let player = Running(player.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap());
        let mut desktop = Self { player, _server: server, display, window: String::new(), project };
        desktop.wait_until("the window opens", |desktop| {
            desktop.window =
                run(&mut desktop.xdotool(&format!("search --onlyvisible --name {title}"))).stdout.trim().into();
            !desktop.window.is_empty()
        });
        desktop.act("windowfocus WINDOW");
        desktop
    }

    pub fn xdotool(&self, words: &str) -> Command {
        self.program("xdotool", words)
    }

    /// Another program on the same display.
    pub fn program(&self, name: &str, words: &str) -> Command {
        let mut command = Command::new(name);
        command.args(words.replace("WINDOW", &self.window).split(' ')).env("DISPLAY", &self.display);
        command
    }

    pub fn act(&self, words: &str) {
        stdout(&mut self.xdotool(words));
    }

    /// The screen, from the XWD file that Xvfb keeps it in.
    pub fn screen(&self) -> RgbaImage {
        let file = std::fs::read(self.project.path("Xvfb_screen0")).unwrap();
        let bgra = file[file.len() - 1440 * 900 * 4..].as_chunks::<4>().0;
        RgbaImage::from_raw(1440, 900, bgra.iter().flat_map(|&[b, g, r, _]| [r, g, b, 255]).collect()).unwrap()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_so(self) {
            assert_eq!(self.player.0.try_wait().unwrap(), None, "the player ended before {what}: {}", self.stderr());
            if Instant::now() > deadline {
                let picture = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("screen.png");
                self.screen().save(&picture).unwrap();
                panic!("waited in vain until {what}; the screen is in {}\n{}", picture.display(), self.stderr());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.project.path("stderr")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_pixel(&mut self, [x, y]: [u32; 2], color: [u8; 4]) {
        self.wait_until(&format!("{x}, {y} is {color:?}"), |desktop| pixel(&desktop.screen(), x, y) == color);
    }

    /// Waits until the player's main thread has not run for half a second.
    pub fn wait_until_asleep(&mut self) {
        let schedule = format!("/proc/{}/stat", self.player.0.id());
        let ticks = || std::fs::read_to_string(&schedule).unwrap().split(' ').skip(13).take(2).collect::<String>();
        self.wait_until("the player sleeps", |_| {
            let before = ticks();
            std::thread::sleep(Duration::from_millis(500));
            ticks() == before
        });
    }
}
