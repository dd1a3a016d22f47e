//! Lantern Isle, the built-in demo: gather crystals to keep a beacon lit. Its UI is `assets/demo/scene.json`.

mod isle;

use std::collections::BTreeMap;
use std::io;

use hudlight_engine::{Bytes, Color, Scene, SceneError, Ui, UiEventKind, Vec2};
pub use isle::Isle;

const UPGRADES: [&str; 3] = ["Magnet", "Prism", "Oil"];
const PULSE_SECONDS: f32 = 8.0;
const GAIN_SECONDS: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Title,
    Playing,
    Paused,
    Shopping,
    Over,
}

#[derive(Default)]
struct Run {
    gems: u32,
    score: u32,
    /// By [`UPGRADES`].
    levels: [u32; 3],
    pulse_ready_in: f32,
    magnet_charge: f32,
    /// Where the last crystal was gathered, and how long ago.
    gain: Option<(Vec2, f32)>,
}

impl Run {
    fn price(&self, upgrade: usize) -> u32 {
        (5 + 3 * upgrade as u32) << self.levels[upgrade].min(16)
    }
}

pub struct Demo {
    mode: Mode,
    run: Run,
    /// For each locale, the label of each element.
    languages: BTreeMap<String, BTreeMap<String, String>>,
}

impl Demo {
    pub fn load(ui: &mut Ui) -> Result<Self, SceneError> {
        let embedded =
            |src: &str| hudlight_assets::demo_file(src).map(Bytes::Borrowed).ok_or(io::ErrorKind::NotFound.into());
        ui.load_with(Scene::from_json(hudlight_assets::DEMO_SCENE)?, &embedded);
        // A card's backdrop keeps presses from the HUD and the crystals under it.
        ui.on_press("Backdrop", |_, _| {});
        let languages =
            serde_json::from_str(hudlight_assets::DEMO_LANGUAGES).expect("the embedded languages are valid");
        Ok(Self { mode: Mode::Title, run: Run::default(), languages })
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.mode, Mode::Title | Mode::Playing)
    }

    pub fn handle_events(&mut self, ui: &mut Ui, isle: &mut Isle) {
        for event in ui.take_events().into_iter().filter(|event| event.kind == UiEventKind::Clicked) {
            match event.name.split_once(' ').unwrap_or((&event.name, "")) {
                ("Play" | "Again", _) => {
                    (self.run, isle.light) = (Run::default(), 1.0);
                    self.enter(Mode::Playing, ui);
                }
                ("Open", "pause") => self.enter(Mode::Paused, ui),
                ("Open", "shop") => self.enter(Mode::Shopping, ui),
                ("Resume" | "Close", _) => self.enter(Mode::Playing, ui),
                ("Quit", _) => {
                    isle.light = 1.0;
                    self.enter(Mode::Title, ui);
                }
                ("Pulse", _) => self.pulse(ui, isle),
                ("Buy", upgrade) => self.buy(upgrade, ui),
                ("Language", locale) => self.speak(locale, ui),
                _ => {}
            }
            self.show(ui, isle);
        }
    }

    /// A press that the UI did not take.
    pub fn tap(&mut self, ui: &mut Ui, isle: &mut Isle, position: Vec2) {
        let reach = (ui.view().size.min_element() * 0.07).max(30.0);
        let crystal = isle.ripe_crystals().find(|(_, at)| at.distance(position) < reach);
        if let (Mode::Playing, Some(crystal)) = (self.mode, crystal) {
            self.gather(crystal, ui, isle);
        }
    }

    pub fn back(&mut self, ui: &mut Ui) {
        match self.mode {
            Mode::Playing => self.enter(Mode::Paused, ui),
            Mode::Paused | Mode::Shopping => self.enter(Mode::Playing, ui),
            Mode::Title | Mode::Over => {}
        }
    }

    pub fn update(&mut self, ui: &mut Ui, isle: &mut Isle, seconds: f32) {
        if self.is_moving() {
            isle.time += seconds;
            isle.crystals = isle.crystals.map(|growth| (growth + 2.0 * seconds).min(1.0));
        }
        if self.mode == Mode::Playing {
            let ([magnet, _, oil], run) = (self.run.levels, &mut self.run);
            isle.light = (isle.light - seconds * (0.04 + run.score as f32 / 20_000.0) / (1 + oil) as f32).max(0.0);
            run.pulse_ready_in -= seconds;
            run.magnet_charge += seconds * magnet as f32 / 3.0;
            run.gain = run.gain.map(|(at, age)| (at, age + seconds)).filter(|(_, age)| *age < GAIN_SECONDS);
            let drawn_in = isle.ripe_crystals().next().filter(|_| run.magnet_charge >= 1.0);
            if let Some(crystal) = drawn_in {
                run.magnet_charge = 0.0;
                self.gather(crystal, ui, isle);
            }
            if isle.light == 0.0 {
                self.enter(Mode::Over, ui);
            }
        }
        self.show(ui, isle);
    }

    fn enter(&mut self, mode: Mode, ui: &mut Ui) {
        self.mode = mode;
        ui.switch_screen(if mode == Mode::Title { "Title" } else { "HUD" });
        let card = match mode {
            Mode::Paused => "Pause",
            Mode::Shopping => "Shop",
            Mode::Over => "Over",
            Mode::Title | Mode::Playing => return,
        };
        ui.show_screen(card);
        ui.play(&format!("{card} card"), "pop");
    }

    fn gather(&mut self, (crystal, at): (usize, Vec2), ui: &mut Ui, isle: &mut Isle) {
        let [_, prism, _] = self.run.levels;
        isle.crystals[crystal] = -5.0;
        isle.light = (isle.light + 0.07).min(1.0);
        self.run.gems += 1 + prism;
        self.run.score += 10;
        self.run.gain = Some((at, 0.0));
        ui.set_text("Gain", format!("+{}", 1 + prism));
        ui.play("Gem counter", "bump");
    }

    fn pulse(&mut self, ui: &mut Ui, isle: &mut Isle) {
        if self.run.pulse_ready_in > 0.0 {
            ui.play("Pulse", "shake");
            return;
        }
        self.run.pulse_ready_in = PULSE_SECONDS;
        for crystal in isle.ripe_crystals().collect::<Vec<_>>() {
            self.gather(crystal, ui, isle);
        }
    }

    fn buy(&mut self, name: &str, ui: &mut Ui) {
        match UPGRADES
            .iter()
            .position(|upgrade| *upgrade == name)
            .filter(|upgrade| self.run.price(*upgrade) <= self.run.gems)
        {
            Some(upgrade) => {
                self.run.gems -= self.run.price(upgrade);
                self.run.levels[upgrade] += 1;
                ui.play(name, "pop")
            }
            None => ui.play(&format!("Buy {name}"), "shake"),
        };
    }

    fn speak(&self, locale: &str, ui: &mut Ui) {
        ui.set_locale(locale);
        for (language, labels) in &self.languages {
            ui.edit(&format!("Language {language}"), |button| {
                button.bg = Color::hex(if language == locale { 0x6558d6 } else { 0x141233 })
            });
            for (name, label) in labels.iter().filter(|_| language == locale) {
                ui.set_text(name, label);
            }
        }
    }

    /// Writes the game's state to the UI. Setting what is already there costs no layout or drawing.
    fn show(&self, ui: &mut Ui, isle: &Isle) {
        let run = &self.run;
        let tint = |is_ready| Color::hex(if is_ready { 0xffc247 } else { 0x8d88ad });
        ui.set_text("Gems", run.gems.to_string());
        ui.set_text("Score", run.score.to_string());
        ui.edit("Hint", |hint| hint.visible = run.score == 0);
        ui.edit("Pulse", |button| button.tint = tint(run.pulse_ready_in <= 0.0));
        // A width of up to 1 is a share of the track, but 0 would mean auto.
        ui.edit("Light bar", |bar| {
            (bar.w, bar.bg) = (isle.light.max(1e-6), Color::hex(if isle.light < 0.25 { 0xff6b6b } else { 0xffc247 }))
        });
        for (index, upgrade) in UPGRADES.iter().enumerate() {
            ui.set_text(&format!("{upgrade} price"), run.price(index).to_string());
            ui.edit(&format!("Buy {upgrade}"), |button| button.tint = tint(run.price(index) <= run.gems));
        }

        let (at, age) = run.gain.unwrap_or((Vec2::ZERO, GAIN_SECONDS));
        let at = at / ui.scale("HUD").unwrap_or(1.0).max(0.01) - Vec2::new(40.0, 20.0 + 60.0 * age);
        ui.edit("Gain", |gain| {
            (gain.visible, gain.x, gain.y, gain.text_opacity) =
                (run.gain.is_some(), at.x, at.y, 1.0 - (age / GAIN_SECONDS).powi(2))
        });
    }
}
