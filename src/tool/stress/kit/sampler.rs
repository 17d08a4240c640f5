//! Proposes fresh draws.
//!
//! Uniform values seldom show a bug. So each input, and each vector in it, takes a style of its
//! own: values at the bounds, a few values many times, a sorted run. The shares are round guesses.

use super::random::Random;
use super::tape::{Shape, FULL_SIZE, MANY_TESTS, SHAPES};

/// Up to this `SIZE`, each step lets a size be larger by one. Further steps multiply it.
const LINEAR_SIZES: u32 = 30;
/// How many of the latest values may be drawn again.
const REMEMBERED: usize = 8;

pub struct Sampler {
    pub random: Random,
    seed: u64,
    size: u32,
    reach: i64,
    /// Only for the largest inputs.
    shape: Option<Shape>,
    has_many_tests: bool,
    /// The share of this input's values, in percent, that are special and not uniform.
    bias: usize,
    drawn: Vec<i64>,
}

impl Sampler {
    pub fn from_arguments(arguments: &[String]) -> Option<Sampler> {
        let argument = |index: usize| arguments.get(index).map(String::as_str);
        let seed = argument(0).unwrap_or("1").parse().ok()?;
        let word = argument(1).unwrap_or("100");
        let name = word.trim_end_matches(MANY_TESTS);
        let shape = SHAPES.iter().find(|it| it.1 == name).map(|it| it.0);
        let size = shape.map_or(word.parse().ok(), |_| Some(FULL_SIZE));
        let mut random = Random(seed);
        Some(Sampler {
            bias: random.pick(&[0, 30, 60, 90]),
            random,
            seed,
            size: size.filter(|size| (1..=FULL_SIZE).contains(size))?,
            reach: argument(2).map_or(Some(i64::MAX), |it| it.parse().ok())?,
            shape,
            has_many_tests: name != word,
            drawn: Vec::new(),
        })
    }

    pub fn tests(&mut self, low: i64, high: i64) -> i64 {
        match self.shape {
            // So many tests may not fit in a shared total, so each further seed halves them.
            Some(_) if self.has_many_tests => low.max(high >> self.seed.saturating_sub(1).min(62)),
            Some(_) => low.max(1).min(high),
            // A few tests show what one leaves behind, and more would only keep the sizes down.
            None => (self.random).between(low, high.min(low + i64::from(self.size.min(9)))),
        }
    }

    pub fn size(&mut self, low: i64, high: i64) -> i64 {
        if self.shape.is_some() || self.size == FULL_SIZE && self.random.chance(20) {
            return high;
        }
        let linear = f64::from(self.size.min(LINEAR_SIZES));
        let steps = f64::from(self.size.saturating_sub(LINEAR_SIZES));
        let factor = ((high - low) as f64 / linear).max(1.0);
        let room = linear * factor.powf(steps / f64::from(FULL_SIZE - LINEAR_SIZES));
        let most = high.min(low.saturating_add(room.round() as i64));
        match self.random.chance(30) {
            true => most,
            false => self.random.between(low, most),
        }
    }

    /// They may go `least_reach` from the simplest value, whatever the input's own reach is.
    pub fn values(&mut self, count: i64, low: i64, high: i64, least_reach: i64) -> Vec<i64> {
        let (simplest, reach) = (0.clamp(low, high), self.reach.max(least_reach));
        let low = low.max(simplest.saturating_sub(reach));
        let high = high.min(simplest.saturating_add(reach));
        if let Some(shape) = self.shape {
            return self.shaped(shape, count, low, high);
        }
        let style = if count == 1 { 0 } else { self.random.below(10) };
        let kinds = match style {
            5 => 1,
            6 | 7 => self.random.between(2, 3),
            _ => count,
        };
        let mut values: Vec<i64> = (0..kinds).map(|_| self.value(low, high)).collect();
        if kinds != count {
            values = (0..count).map(|_| self.random.pick(&values)).collect();
        }
        if style >= 8 {
            values.sort_unstable();
        }
        if style == 9 && self.random.chance(70) {
            values.reverse();
        }
        values
    }

    /// Indices up to `last`, such as those of a string's letters.
    pub fn choices(&mut self, count: i64, last: i64) -> Vec<i64> {
        if self.shape.is_some() {
            return self.values(count, 0, last, last);
        }
        let few = last.min(self.random.between(1, 2));
        let mut choices = match self.random.below(5) {
            _ if count == 1 => vec![self.random.between(0, last)],
            0 | 1 => self.uniform(count, 0, few),
            2 => self.uniform(count, 0, last),
            _ => self.values(count, 0, last, last),
        };
        let (length, period) = (choices.len(), 1 + self.random.below(3));
        match self.random.below(12) {
            0 => (0..length / 2).for_each(|index| choices[length - 1 - index] = choices[index]),
            1 => (period..length).for_each(|index| choices[index] = choices[index - period]),
            _ => {}
        }
        choices
    }

    /// A tree, or for a graph that may be in pieces, often nothing. The caller adds or drops edges.
    pub fn edges(&mut self, vertices: i64, connected: bool) -> Vec<(i64, i64)> {
        let usual = [Shape::Random, Shape::Random, Shape::Path, Shape::Star];
        let shape = self.shape.unwrap_or_else(|| self.random.pick(&usual));
        let is_random = shape != Shape::Path && shape != Shape::Star;
        if is_random && !connected {
            return Vec::new();
        }
        // The largest path starts at vertex 1, so that a search from there goes deepest.
        let is_mixed = self.shape.map_or(self.random.chance(70), |_| is_random);
        let mut names: Vec<i64> = (0..=vertices).collect();
        let mut edges = Vec::new();
        for child in 2..=vertices as usize {
            let parent = match shape {
                Shape::Path => child - 1,
                Shape::Star => 1,
                _ => 1 + self.random.below(child - 1),
            };
            edges.push([parent, child]);
            if is_mixed {
                names.swap(child, 1 + self.random.below(child));
                edges[child - 2].rotate_left(self.random.below(2));
                edges.swap(child - 2, self.random.below(child - 1));
            }
        }
        edges.iter().map(|&[u, v]| (names[u], names[v])).collect()
    }

    fn value(&mut self, low: i64, high: i64) -> i64 {
        let random = &mut self.random;
        let nudge = random.pick(&[0, 0, 0, 0, 1, -1]);
        let recent = &self.drawn[self.drawn.len().saturating_sub(REMEMBERED)..];
        let bits = 63 - (high.max(low.saturating_neg()).max(1)).leading_zeros();
        let power = 1 << random.between(0, i64::from(bits));
        let sign = random.pick(&[1, if low < 0 { -1 } else { 1 }]);
        let special = match random.below(12) {
            0..=1 => low,
            2..=5 => high,
            6 => 0,
            7 => sign * power,
            8 => sign * random.between(0, power),
            _ if recent.is_empty() => high,
            _ => random.pick(recent),
        };
        let value = match special.saturating_add(nudge) {
            value if (low..=high).contains(&value) && random.chance(self.bias) => value,
            _ => random.between(low, high),
        };
        self.drawn.push(value);
        value
    }

    fn shaped(&mut self, shape: Shape, count: i64, low: i64, high: i64) -> Vec<i64> {
        let mut values = self.uniform(count, low, high);
        match shape {
            Shape::Greatest => values.fill(high),
            Shape::Least => values.fill(low),
            // It goes on across calls, so that `l` and then `r` span a whole array.
            Shape::Alternating => values.iter_mut().for_each(|value| {
                *value = [low, high][self.drawn.len() % 2];
                self.drawn.push(*value);
            }),
            Shape::Sorted => values.sort_unstable(),
            Shape::Reversed => values.sort_unstable_by(|one, other| other.cmp(one)),
            Shape::Random | Shape::Path | Shape::Star => {}
        }
        values
    }

    fn uniform(&mut self, count: i64, low: i64, high: i64) -> Vec<i64> {
        (0..count).map(|_| self.random.between(low, high)).collect()
    }
}
