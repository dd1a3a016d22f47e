//! The game's own state. It knows nothing of the UI, which sees it through `Serialize`.

use std::collections::VecDeque;

use serde::Serialize;

const SETTLERS: u32 = 5_000;
/// How many steps the graph goes back.
const HISTORY: usize = 600;
/// How many settlers' moods change in one step.
const MOODS_PER_STEP: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Job {
    Farmer,
    Logger,
    Miner,
    Idle,
}

#[derive(Serialize)]
pub struct Settler {
    pub id: u32,
    pub name: String,
    pub job: Job,
    pub age: u8,
    /// From 0 to 1.
    pub mood: f32,
}

pub struct Order {
    pub settler: u32,
    pub job: Job,
}

/// A kind of goods, or a group of kinds.
#[derive(Serialize)]
pub struct Stock {
    pub name: &'static str,
    pub amount: u32,
    pub kinds: Vec<Stock>,
}

#[derive(Serialize)]
pub struct Colony {
    pub settlers: Vec<Settler>,
    pub stores: Vec<Stock>,
    /// The food that was gathered in each of the last steps.
    pub harvests: VecDeque<f32>,
    pub steps: u32,
    #[serde(skip)]
    random: fastrand::Rng,
}

impl Stock {
    fn goods(name: &'static str) -> Self {
        Self { name, amount: 0, kinds: Vec::new() }
    }

    fn group(name: &'static str, kinds: impl Into<Vec<Self>>) -> Self {
        Self { name, amount: 0, kinds: kinds.into() }
    }

    /// Adds about `amount` to each kind of goods in it.
    fn add(&mut self, amount: u32, random: &mut fastrand::Rng) {
        self.kinds.iter_mut().for_each(|kind| kind.add(amount, random));
        self.amount = match self.kinds.is_empty() {
            true => self.amount + random.u32(0..=amount),
            false => self.kinds.iter().map(|kind| kind.amount).sum(),
        };
    }
}

impl Colony {
    pub fn found(seed: u64) -> Self {
        const SYLLABLES: [&str; 12] = ["an", "bel", "cor", "da", "el", "fin", "ga", "lo", "mir", "no", "ra", "tu"];
        let mut random = fastrand::Rng::with_seed(seed);
        let settler = |id| {
            let mut name: String = (0..3).map(|_| SYLLABLES[random.usize(..SYLLABLES.len())]).collect();
            name[..1].make_ascii_uppercase();
            let job = [Job::Farmer, Job::Logger, Job::Miner, Job::Idle][random.usize(..4)];
            Settler { id, name, job, age: random.u8(16..80), mood: random.f32() }
        };
        let settlers = (0..SETTLERS).map(settler).collect();
        let grain = Stock::group("Grain", ["Barley", "Oats", "Wheat"].map(Stock::goods));
        let stores = vec![
            Stock::group("Food", [grain, Stock::goods("Apples"), Stock::goods("Fish")]),
            Stock::group("Timber", ["Oak", "Pine"].map(Stock::goods)),
            Stock::group("Ore", ["Copper", "Iron", "Tin"].map(Stock::goods)),
        ];
        let mut colony = Self { settlers, stores, harvests: VecDeque::new(), steps: 0, random };
        (0..HISTORY).for_each(|_| colony.step());
        colony
    }

    pub fn obey(&mut self, order: Order) {
        if let Some(settler) = self.settlers.iter_mut().find(|settler| settler.id == order.settler) {
            settler.job = order.job;
        }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        for _ in 0..MOODS_PER_STEP {
            let index = self.random.usize(..self.settlers.len());
            let mood = &mut self.settlers[index].mood;
            *mood = (*mood + (self.random.f32() - 0.5) * 0.2).clamp(0.0, 1.0);
        }
        let work = |job| self.settlers.iter().filter(|it| it.job == job).map(|it| it.mood).sum::<f32>();
        let done = [Job::Farmer, Job::Logger, Job::Miner].map(work);
        for (stock, work) in self.stores.iter_mut().zip(done) {
            stock.add(work as u32 / 200, &mut self.random);
        }
        let season = 1.0 + 0.35 * (self.steps as f32 / 45.0).sin();
        self.harvests.push_back(done[0] * season + self.random.f32() * 40.0);
        if self.harvests.len() > HISTORY {
            self.harvests.pop_front();
        }
    }
}
