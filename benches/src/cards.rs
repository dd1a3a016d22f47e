//! Hudlight's side of the peer benchmark: the same scenes, workloads, clocks and report, through the public API.

use std::time::Instant;

use hudlight_engine::{Entity, Ui, View};
use hudlight_render::FrameStats;
use peer_common::{Args, Change, Peer, Result, Scene, Workload};

use crate::host::Host;

struct Card {
    panel: Entity,
    value: Entity,
}

struct Hudlight {
    ui: Ui,
    cards: Vec<Card>,
    flow: Option<(Workload, Entity)>,
    host: Host,
    frames: Vec<FrameStats>,
}

impl Hudlight {
    fn new(args: &Args, scene: &Scene) -> Result<Self> {
        let mut ui = Ui::open(&args.scene)?;
        ui.set_view(View::from_pixels(args.size[0], args.size[1], 1.0));
        let cards = (0..scene.cards.len()).map(|index| find_card(&ui, index)).collect::<Result<_>>()?;
        let flow = args.workload.flow_size().map(|_| (args.workload, crate::flow::build(&mut ui, args.workload)));
        Ok(Self { ui, cards, flow, host: Host::new(args.size)?, frames: Vec::with_capacity(4096) })
    }

    fn apply(&mut self, scene: &Scene, change: Change) {
        match change {
            Change::ValueText(index) => _ = self.ui.set_text(self.cards[index].value, &scene.cards[index].value.text),
            Change::Shift(index) => {
                let [x, y] = scene.cards[index].position();
                self.ui.edit(self.cards[index].panel, |panel| {
                    panel.x = x;
                    panel.y = y;
                });
            }
            Change::Respawn(index) => {
                let panel = &mut self.cards[index].panel;
                let copy = self.ui.element(*panel).expect("the card exists");
                self.ui.destroy(*panel);
                *panel = self.ui.spawn(copy);
            }
            Change::Flow(frame) => {
                if let Some((workload, subject)) = self.flow {
                    crate::flow::step(&mut self.ui, workload, subject, frame);
                }
            }
            Change::View => self.ui.set_view(View::from_pixels(scene.view[0], scene.view[1], 1.0)),
        }
    }
}

fn find_card(ui: &Ui, index: usize) -> Result<Card> {
    let find = |name: String| ui.find(&name).ok_or(format!("the scene has no {name:?}"));
    Ok(Card { panel: find(format!("Card {index}"))?, value: find(format!("Value {index}"))? })
}

impl Peer for Hudlight {
    const NAME: &str = "hudlight";
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    fn frame(&mut self, scene: &Scene, changes: &[Change]) {
        for change in changes {
            self.apply(scene, *change);
        }
        self.frames.push(self.host.frame(&mut self.ui));
    }

    fn wait(&mut self) {
        self.host.wait();
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.host.pixels()
    }

    fn adapter(&self) -> String {
        self.host.gpu.adapter.get_info().name
    }
}

pub fn run() -> Result<()> {
    let start = Instant::now();
    let args = Args::from_command_line(&["default"]);
    let mut scene = Scene::load(&args.scene, args.size)?;
    let mut hudlight = Hudlight::new(&args, &scene)?;
    let mut report = peer_common::measure(start, &args, &mut scene, &mut hudlight)?;
    if let Some(problem) = hudlight.ui.take_problems().first() {
        return Err(problem.to_string().into());
    }

    let measured = hudlight.frames.len() - report.frames;
    let measured = &mut hudlight.frames[measured..];
    measured.sort_by_key(|frame| frame.uploaded_bytes);
    let median = measured[measured.len() / 2];
    report.draw_calls = Some(median.draw_calls);
    report.uploaded_bytes = Some(median.uploaded_bytes);
    report.print();
    Ok(())
}
