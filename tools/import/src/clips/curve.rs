//! Unity's animation curves, and fitting the engine's keys to any function of them.

use hudlight_engine::{Ease, Key};

use crate::unity::Value;

struct Keyframe {
    time: f32,
    value: f32,
    /// The incoming and the outgoing slope. An infinite slope is a step.
    slopes: [f32; 2],
    weights: [f32; 2],
}

pub struct Curve {
    keyframes: Vec<Keyframe>,
    /// The time after which the curve runs backward, for a clip that plays back and forth.
    pub turns_at: Option<f32>,
}

impl Curve {
    /// Reads a curve. For a curve of vectors, `axis` names the component to read.
    pub fn of(curve: &Value, axis: Option<&str>) -> Option<Self> {
        let keyframe = |key: &Value| {
            let field = |name: &str| axis.map_or(&key[name], |axis| &key[name][axis]).clone();
            let is_weighted = |bit: i64| key["weightedMode"].integer() & bit != 0;
            Keyframe {
                time: key["time"].number(),
                value: field("value").number(),
                slopes: ["inSlope", "outSlope"].map(|name| field(name).text().parse().unwrap_or(0.0)),
                weights: [("inWeight", 1), ("outWeight", 2)]
                    .map(|(name, bit)| if is_weighted(bit) { field(name).number().clamp(0.0, 1.0) } else { 1.0 / 3.0 }),
            }
        };
        let mut keyframes: Vec<_> = curve["m_Curve"].items().iter().map(keyframe).collect();
        keyframes.sort_by(|a, b| a.time.total_cmp(&b.time));
        (!keyframes.is_empty()).then_some(Self { keyframes, turns_at: None })
    }

    pub fn times(&self) -> impl Iterator<Item = f32> {
        let backward = self.keyframes.iter().filter_map(|keyframe| Some(2.0 * self.turns_at? - keyframe.time));
        self.keyframes.iter().map(|keyframe| keyframe.time).chain(backward).chain(self.turns_at)
    }

    pub fn at(&self, time: f32) -> f32 {
        let (time, is_backward) = match self.turns_at {
            Some(turn) if time >= turn => (2.0 * turn - time, true),
            _ => (time, false),
        };
        // At the very time of a step, the value is the one that is coming, in either direction.
        let next = self
            .keyframes
            .partition_point(|keyframe| keyframe.time <= if is_backward { time * (1.0 - 1e-5) - 1e-6 } else { time });
        let from = &self.keyframes[next.saturating_sub(1)];
        let Some(to) = self.keyframes.get(next).filter(|to| next > 0 && (from.slopes[1] + to.slopes[0]).is_finite())
        else {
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

/// Fits keys to `function`, which is smooth between `times`. A stretch that is one cubic, as most are, takes one key.
pub fn fit_keys(function: &dyn Fn(f32) -> f32, times: &[f32]) -> Vec<Key> {
    let samples = || times.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1]), pair[1]]).map(function);
    let range = samples().fold(f32::MIN, f32::max) - samples().fold(f32::MAX, f32::min);
    let mut fitter = KeyFitter { function, tolerance: (range / 2000.0).max(1e-4), keys: Vec::new() };
    for pair in times.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        let just_before = end - (end - start) * 1e-4;
        let jumps = (function(just_before) - function(end)).abs() > 20.0 * fitter.tolerance;
        let is_level =
            [0.3, 0.6, 1.0].iter().all(|share| function(start + (just_before - start) * share) == function(start));
        if !jumps || !is_level {
            fitter.follow(start, if jumps { just_before } else { end }, 0);
        }
        if jumps {
            let time = if is_level { start } else { just_before };
            fitter.keys.push((time, function(time), Ease::Step).into());
        }
    }
    fitter.keys.extend(times.last().map(|end| Key::from((*end, function(*end)))));

    // `times` includes other curves' key times, which would leave many keys that change nothing.
    let keys = &fitter.keys;
    let is_idle = |index: usize| {
        index > 0 && [index - 1, index + 1].iter().all(|other| keys.get(*other).is_none_or(|it| it.v == keys[index].v))
    };
    (0..keys.len()).filter(|index| !is_idle(*index)).map(|index| keys[index]).collect()
}

struct KeyFitter<'a> {
    function: &'a dyn Fn(f32) -> f32,
    tolerance: f32,
    keys: Vec<Key>,
}

impl KeyFitter<'_> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_and_a_cubic_each_take_one_key_and_an_end() {
        let line = fit_keys(&|time| 10.0 * time, &[0.0, 1.0]);
        assert_eq!(line.len(), 2);
        assert_eq!(line[0].ease, Ease::Linear);

        let cubic = fit_keys(&|time| time.powi(3), &[0.0, 1.0]);
        assert_eq!(cubic.len(), 2);
        assert!((cubic[0].ease.at(0.5) - 0.125).abs() < 1e-3);
    }

    #[test]
    fn a_jump_becomes_a_step() {
        let keys = fit_keys(&|time| f32::from(time >= 1.0), &[0.0, 1.0]);
        assert_eq!(keys.len(), 2);
        assert_eq!(keys[0].ease, Ease::Step);
        assert_eq!(keys[1].v, 1.0);
    }
}
