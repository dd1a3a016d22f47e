//! A colony sim's windows, bound to the game's own structs: `cargo run --release --package colony`.
//!
//! It borrows the player's window. `player/examples/embed.rs` shows the same UI calls in a loop of the game's own.

mod colony;
mod screens;

use std::error::Error;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use colony::{Colony, Order};
use hudlight_engine::Scene;
use hudlight_render::RenderError;
use hudlight_runtime::{DefaultHost, EventLoop, Frame, Game, Host, Session, WindowOptions};

const STEP: Duration = Duration::from_millis(50);

struct Simulation {
    colony: Colony,
    orders: Receiver<Order>,
    next_step: Instant,
    drawing: DefaultHost,
}

impl Host for Simulation {
    fn draw(&mut self, frame: Frame, game: &mut Game) -> Result<(), RenderError> {
        self.drawing.draw(frame, game)
    }

    fn release_device(&mut self) {
        self.drawing.release_device();
    }

    fn about_to_wait(&mut self, session: &mut Session, _: &winit::window::Window) -> Option<Instant> {
        if Instant::now() >= self.next_step {
            self.next_step = Instant::now() + STEP;
            self.orders.try_iter().for_each(|order| self.colony.obey(order));
            self.colony.step();
            screens::show(&mut session.game.ui, &self.colony).expect("a colony is plain data");
        }
        Some(self.next_step)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, colony) = (Game::new(Scene::default()), Colony::found(1));
    let orders = screens::build(&mut game.ui)?;
    screens::show(&mut game.ui, &colony)?;
    let options = WindowOptions { title: "Colony".into(), ..WindowOptions::default() };
    let simulation = Simulation { colony, orders, next_step: Instant::now(), drawing: DefaultHost::default() };
    Ok(EventLoop::new()?.run(game, options, simulation)?)
}
