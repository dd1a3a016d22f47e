//! Unity's curves, and keys that trace any function of them.

use hudlight_engine::{Ease, Key};

use crate::unity::Value;

struct Knot {
    time: f32,
    value: f32,
    /// Coming in, and going out. An infinite slope is a step.
    slopes: [f32; 2],
    weights: [f32; 2],
}

pub struct Curve {
    knots: Vec<Knot>,
    /// The time after which it runs backward, for a clip that plays back and forth.
    pub turns_at: Option<f32>,
}

impl Curve {
    /// With an `axis`, that number of a curve of vectors.
    pub fn of(curve: &Value, axis: Option<&str>) -> Option<Self> {
        let knot = |key: &Value| {
            let field = |name: &str| axis.map_or(&key[name], |axis| &key[name][axis]).clone();
            let is_weighted = |bit: i64| key["weightedMode"].integer() & bit != 0;
            Knot {
                time: key["time"].number(),
                value: field("value").number(),
                slopes: ["inSlope", "outSlope"].map(|name| field(name).text().parse().unwrap_or(0.0)),
                weights: [("inWeight", 1), ("outWeight", 2)]
                    .map(|(name, bit)| if is_weighted(bit) { field(name).number().clamp(0.0, 1.0) } else { 1.0 / 3.0 }),
            }
        };
        let mut knots: Vec<_> = curve["m_Curve"].items().iter().map(knot).collect();
        knots.sort_by(|a, b| a.time.total_cmp(&b.time));
        (!knots.is_empty()).then_some(Self { knots, turns_at: None })
    }

    pub fn times(&self) -> impl Iterator<Item = f32> {
        let backward = self.knots.iter().filter_map(|knot| Some(2.0 * self.turns_at? - knot.time));
        self.knots.iter().map(|knot| knot.time).chain(backward).chain(self.turns_at)
    }

    pub fn at(&self, time: f32) -> f32 {
        let (time, is_backward) = match self.turns_at {
            Some(turn) if time >= turn => (2.0 * turn - time, true),
            _ => (time, false),
        };
        // At the very time of a step, the value is the one that is coming, in either direction.
        let next =
            self.knots.partition_point(|knot| knot.time <= if is_backward { time * (1.0 - 1e-5) - 1e-6 } else { time });
        let from = &self.knots[next.saturating_sub(1)];
        let Some(to) = self.knots.get(next).filter(|to| next > 0 && (from.slopes[1] + to.slopes[0]).is_finite()) else {
            return from.value;
        };
        let (span, [leaving, arriving]) = (to.time - from.time, [from.weights[1], to.weights[0]]);
        let mut t = (time - from.time) / span;
        if [leaving, arriving] != [1.0 / 3.0; 2] {
            // With these heights, the ease gives the Bézier's own parameter.
            t = Ease::Bezier([leaving, 1.0 / 3.0, 1.0 - arriving, 2.0 / 3.0]).at(t);
        }
        let points = [
            from.value,
            from.value + from.slopes[1] * span * leaving,
            to.value - to.slopes[0] * span * arriving,
            to.value,
        ];
        let rest = 1.0 - t;
        (rest.powi(3) * points[0] + 3.0 * rest * t * (rest * points[1] + t * points[2]) + t.powi(3) * points[3])
            .clamp(-1e6, 1e6)
    }
}

/// Keys that follow `function`, which is smooth between `times`. A stretch that is one cubic, as most are, takes one key.
pub fn trace(function: &dyn Fn(f32) -> f32, times: &[f32]) -> Vec<Key> {
    let samples = || times.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1]), pair[1]]).map(function);
    let range = samples().fold(f32::MIN, f32::max) - samples().fold(f32::MAX, f32::min);
    let mut tracer = Tracer { function, tolerance: (range / 2000.0).max(1e-4), keys: Vec::new() };
    for pair in times.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        let just_before = end - (end - start) * 1e-4;
        let jumps = (function(just_before) - function(end)).abs() > 20.0 * tracer.tolerance;
        let is_level =
            [0.3, 0.6, 1.0].iter().all(|share| function(start + (just_before - start) * share) == function(start));
        if !jumps || !is_level {
            tracer.follow(start, if jumps { just_before } else { end }, 0);
        }
        if jumps {
            let time = if is_level { start } else { just_before };
            tracer.keys.push((time, function(time), Ease::Step).into());
        }
    }
    tracer.keys.extend(times.last().map(|end| Key::from((*end, function(*end)))));

    // Other curves' keys would leave many that change nothing.
    let keys = &tracer.keys;
    let is_idle = |index: usize| {
        index > 0 && [index - 1, index + 1].iter().all(|other| keys.get(*other).is_none_or(|it| it.v == keys[index].v))
    };
    (0..keys.len()).filter(|index| !is_idle(*index)).map(|index| keys[index]).collect()
}

struct Tracer<'a> {
    function: &'a dyn Fn(f32) -> f32,
    tolerance: f32,
    keys: Vec<Key>,
}

impl Tracer<'_> {
    fn follow(&mut self, start: f32, end: f32, halvings: u32) {
        let at = |share: f32| (self.function)(start + (end - start) * share);
        let (from, rise) = (at(0.0), at(1.0) - at(0.0));
        // The cubic through the values at the thirds.
        let [first, second] = [1.0 / 3.0, 2.0 / 3.0].map(|share| (at(share) - from) / rise);
        let heights = [3.0 * first - 1.5 * second + 1.0 / 3.0, 3.0 * second - 1.5 * first - 5.0 / 6.0]
            .map(|it| (it * 1e4).round() / 1e4 + 0.0);
        let cubic = heights.iter().all(|it| it.abs() < 1e3).then_some(Ease::Bezier([
            1.0 / 3.0,
            heights[0],
            2.0 / 3.0,
            heights[1],
        ]));
        let fits = |ease: &Ease| {
            [0.08, 0.25, 0.5, 0.75, 0.92]
                .iter()
                .all(|share| (from + rise * ease.at(*share) - at(*share)).abs() <= self.tolerance)
        };
        match [Ease::Linear].into_iter().chain(cubic).find(fits) {
            None if halvings < 6 => {
                // Not the very middle, where a symmetric wave is back at its start.
                let split = start + (end - start) * 0.45;
                self.follow(start, split, halvings + 1);
                self.follow(split, end, halvings + 1);
            }
            ease => self.keys.push((start, from, ease.unwrap_or_default()).into()),
        }
    }
}
