//! Times an operation at both sizes, within a cap that a quadratic one cannot get far past.

use std::time::Duration;

use peer_common::{Result, thread_cpu_time};

use super::Visit;
use super::operation::Operation;
use super::stage::Stage;
use super::subject::Scope;
use crate::timing::{cpu_time, millis};

/// After this long, the rest of the subjects are left out and their time is estimated.
const CALLS_CAP: Duration = Duration::from_millis(12);
/// An operation is done and undone again, up to this many times, for as long as it has taken less than [`REPEAT_CAP`].
const MOST_PAIRS: usize = 3;
const REPEAT_CAP: Duration = Duration::from_millis(4);
/// An operation whose frame takes this long at n is not tried at 10n, since a frame cannot be cut short.
const FRAME_CAP: Duration = Duration::from_millis(100);

pub struct Measurement {
    /// The ms for the calls and the frame after them, at n.
    pub usual: f64,
    /// The same at 10n, unless it was too slow to try.
    pub large: Option<f64>,
    /// How many times as much work there is at 10n.
    pub work_growth: f64,
    /// Whether the cap cut the calls short.
    pub is_estimate: bool,
}

/// Keeps a stage of each size from one operation to the next, while they leave it as it was.
pub struct Sweeper<'a> {
    visit: Visit<'a>,
    scope: Scope,
    sizes: [usize; 2],
    stages: [Option<Stage<'a>>; 2],
}

/// The times of one operation on one stage.
#[derive(Default)]
struct Rounds {
    /// In ms. The operation is done in the even rounds, and undone in the odd ones.
    times: Vec<f64>,
    slowest_frame: Duration,
    work: usize,
    is_estimate: bool,
}

impl<'a> Sweeper<'a> {
    pub fn new(visit: Visit<'a>, scope: Scope, sizes: [usize; 2]) -> Self {
        Self { visit, scope, sizes, stages: [None, None] }
    }

    /// `None` if the shape has nothing in this scope.
    pub fn measure(&mut self, operation: &Operation) -> Result<Option<Measurement>> {
        let usual = self.time_at(0, operation)?;
        if usual.times.is_empty() {
            return Ok(None);
        }
        let large = (usual.slowest_frame < FRAME_CAP).then(|| self.time_at(1, operation)).transpose()?;
        // Later rounds find the caches warm, so both sizes must count the same rounds.
        let count = large.iter().fold(usual.times.len(), |count, large| count.min(large.times.len()));
        Ok(Some(Measurement {
            usual: usual.slower_way(count),
            large: large.as_ref().map(|large| large.slower_way(count)),
            work_growth: large.as_ref().map_or(1.0, |large| large.work as f64 / usual.work as f64),
            is_estimate: usual.is_estimate || large.is_some_and(|large| large.is_estimate),
        }))
    }

    fn time_at(&mut self, which: usize, operation: &Operation) -> Result<Rounds> {
        let kept = self.stages[which].take();
        let mut stage = kept.map_or_else(|| Stage::new(self.visit, self.scope, self.sizes[which]), Ok)?;
        let rounds = if stage.subject_count() == 0 { Rounds::default() } else { time(&mut stage, operation)? };
        self.stages[which] = (!operation.is_lasting || rounds.times.is_empty()).then_some(stage);
        Ok(rounds)
    }
}

impl Rounds {
    /// The slower of doing and undoing, each at its best of the first `count` rounds, since noise only adds time.
    fn slower_way(&self, count: usize) -> f64 {
        let best = |way| self.times[..count].iter().skip(way).step_by(2).copied().reduce(f64::min);
        [0, 1].into_iter().filter_map(best).fold(0.0, f64::max)
    }
}

fn time(stage: &mut Stage, operation: &Operation) -> Result<Rounds> {
    stage.prepare(operation)?;
    let all = stage.subject_count();
    let mut rounds = Rounds { work: stage.work(operation.work), ..Rounds::default() };
    let (mut reached, began) = (all, thread_cpu_time());
    for round in 0..if operation.is_once { 1 } else { 2 * MOST_PAIRS } {
        let (on, start) = (round % 2 == 0, thread_cpu_time());
        if round == 0 {
            reached = apply_until_cap(stage, operation)?;
        } else if on && start - began > REPEAT_CAP {
            break;
        } else {
            stage.apply(operation, 0..reached, on)?;
        }
        let calls = thread_cpu_time() - start;
        let frame = cpu_time(|| stage.frame());
        rounds.times.push(millis(calls) / stage.share_of_first(reached) + millis(frame));
        rounds.slowest_frame = rounds.slowest_frame.max(frame);
    }
    rounds.is_estimate = reached < all;
    Ok(rounds)
}

/// Returns how many subjects it got through. Reading the clock costs more than most calls, so it does that seldom.
fn apply_until_cap(stage: &mut Stage, operation: &Operation) -> Result<usize> {
    let (mut reached, start) = (0, thread_cpu_time());
    while reached < stage.subject_count() && (reached == 0 || thread_cpu_time() - start < CALLS_CAP) {
        let end = (2 * reached + 8).min(stage.subject_count());
        stage.apply(operation, reached..end, true)?;
        reached = end;
    }
    Ok(reached)
}
