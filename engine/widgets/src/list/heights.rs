//! The heights of the lines of a list whose rows fit their content. Only those that have been seen are known, and the rest are
//! taken to be like them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Heights {
    measured: BTreeMap<u32, f32>,
    /// A Fenwick tree with only the nodes that are in use: the sum of the measured heights under each, and how many they are.
    sums: FxHashMap<u64, (f64, i64)>,
    estimate: Option<f32>,
}

impl Heights {
    /// The estimate is the mean of this many lines. It then stays, so that an offset keeps its meaning.
    const SAMPLE: usize = 32;
    /// Past this many, they are forgotten and measured afresh.
    const MAX_MEASURED: usize = 1 << 18;

    pub fn get(&self, line: u32) -> Option<f32> {
        self.measured.get(&line).copied()
    }

    pub fn estimate(&self) -> f32 {
        self.estimate.unwrap_or(40.0)
    }

    pub fn set(&mut self, line: u32, height: f32) {
        if self.measured.len() == Self::MAX_MEASURED {
            *self = Self { estimate: self.estimate, ..Self::default() };
        }
        let old = self.measured.insert(line, height);
        self.add(line, f64::from(height) - f64::from(old.unwrap_or(0.0)), old.is_none().into());
        if self.measured.len() <= Self::SAMPLE {
            self.estimate = Some((self.measured.values().sum::<f32>() / self.measured.len() as f32).ceil());
        }
    }

    /// For when other rows have come to be at `line` and after.
    pub fn forget_from(&mut self, line: u32) {
        for (line, height) in self.measured.split_off(&line) {
            self.add(line, -f64::from(height), -1);
        }
    }

    fn add(&mut self, line: u32, height: f64, count: i64) {
        let mut node = u64::from(line) + 1;
        while node <= 1 << u32::BITS {
            let sums = self.sums.entry(node).or_default();
            *sums = (sums.0 + height, sums.1 + count);
            node += 1 << node.trailing_zeros();
        }
    }

    /// The height of all the lines before `line`, where one that has not been measured is `unmeasured` tall.
    pub fn sum_before(&self, line: u32, unmeasured: f32) -> f64 {
        let (mut node, mut sum, mut count) = (u64::from(line), 0.0, 0);
        while node > 0 && !self.measured.is_empty() {
            let own = self.sums.get(&node).copied().unwrap_or_default();
            sum += own.0;
            count += own.1;
            node &= node - 1;
        }
        sum + (i64::from(line) - count) as f64 * f64::from(unmeasured)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_those_of_the_lines_one_by_one() {
        let mut heights = Heights::default();
        for step in 0..500_u32 {
            heights.set(step * 37 % 211, (step % 23) as f32);
            if step % 97 == 0 {
                heights.forget_from(step % 150);
            }
            let end = step % 230;
            let one_by_one: f32 = (0..end).map(|line| heights.get(line).unwrap_or(10.0)).sum();
            assert_eq!(heights.sum_before(end, 10.0), f64::from(one_by_one));
        }
    }
}
