//! Chooses how large each input of a kit's generator is.
//!
//! A brute force may be slow in the size of its input or in the values, and we do not know which.
//! So inputs come in classes, by how far their values reach, and each class has its own ceiling on
//! the size. Sizes follow a fixed schedule until a trial is slow. Then the ceiling falls, the class
//! rests for as long as that trial cost, and the ceiling creeps up again.

use std::time::Duration;

use super::kit::tape::FULL_SIZE;
use super::recipe::Scale;

const REACHES: [i64; 5] = [4, 20, 1000, 1_000_000, i64::MAX];
/// Indices of `REACHES`. Small values give ties, and the bounds give overflows.
const TURNS: [usize; 8] = [0, 4, 1, 0, 2, 4, 1, 3];

/// Most bugs show in inputs of this size, so they grow slowly up to it, and return to it often.
const TINY: usize = 10;
const CASES_A_TINY_SIZE: usize = 25;
/// With this, the default number of cases ends at the full size.
const CASES_A_LARGER_SIZE: usize = 8;

/// A trial is slow if it takes this much longer than three of the fastest.
const SLOW: Duration = Duration::from_millis(15);
/// A reference is given up on after this much longer than ten of the fastest trials.
const PATIENCE: Duration = Duration::from_millis(300);
/// How many turns a class sits out after a trial that was just slow.
const REST: u32 = 4;
/// How many quick trials at the ceiling raise it.
const STREAK: u32 = 5;

#[derive(Clone, Copy)]
struct Class {
    ceiling: u32,
    streak: u32,
    rest: u32,
    /// Whether the reference has been given up on for a tiny input.
    is_too_far: bool,
}

pub struct Growth {
    classes: [Class; REACHES.len()],
    turn: usize,
    planned: usize,
    fastest: Option<Duration>,
}

impl Growth {
    pub fn new() -> Growth {
        let class = Class {
            ceiling: FULL_SIZE,
            streak: 0,
            rest: 0,
            is_too_far: false,
        };
        Growth {
            classes: [class; REACHES.len()],
            turn: 0,
            planned: 0,
            fastest: None,
        }
    }

    pub fn next_scale(&mut self) -> Scale {
        let index = loop {
            let index = TURNS[self.turn % TURNS.len()];
            self.turn += 1;
            match &mut self.classes[index].rest {
                0 => break index,
                rest => *rest -= 1,
            }
        };
        let (count, tiny_cases) = (self.planned, TINY * CASES_A_TINY_SIZE);
        self.planned += 1;
        let scheduled = 1
            + count.min(tiny_cases) / CASES_A_TINY_SIZE
            + count.saturating_sub(tiny_cases) / CASES_A_LARGER_SIZE;
        let frontier = scheduled.min(self.classes[index].ceiling as usize);
        let round = count / TURNS.len();
        let size = match round % 2 {
            0 => frontier,
            _ => frontier.min(TINY - round / 2 % TINY),
        };
        Scale::Grown {
            size: size as u32,
            reach: REACHES[index],
        }
    }

    /// How long the reference may take. The first and tiniest input is one that it must answer.
    pub fn patience(&self) -> Option<Duration> {
        self.fastest.map(|fastest| PATIENCE + 10 * fastest)
    }

    /// Whether a trial that took this long should change the plan.
    pub fn is_slow(&self, time: Duration) -> bool {
        time > self.slow_time(time)
    }

    pub fn learn(&mut self, scale: &Scale, time: Duration, is_answered: bool) {
        let Scale::Grown { size, reach } = *scale else {
            return;
        };
        let index = REACHES.partition_point(|&other| other < reach);
        let slowness = time.as_secs_f64() / self.slow_time(time).as_secs_f64();
        self.fastest = Some(self.fastest.map_or(time, |fastest| fastest.min(time)));
        let class = &mut self.classes[index];
        class.is_too_far |= !is_answered && size as usize <= TINY;
        if slowness > 1.0 || !is_answered {
            class.rest = REST * (slowness as u32).max(1);
            // Larger values will be no quicker.
            for class in &mut self.classes[index..] {
                (class.ceiling, class.streak) = (class.ceiling.min((size * 3 / 4).max(1)), 0);
            }
        } else if size >= class.ceiling && size < FULL_SIZE {
            class.streak = (class.streak + 1) % STREAK;
            class.ceiling += u32::from(class.streak == 0);
        }
    }

    /// Whether even inputs of small values have been kept below the full size.
    pub fn is_held_back(&self) -> bool {
        self.classes[0].ceiling < FULL_SIZE
    }

    /// Those at which the reference answers tiny inputs. There is always one.
    pub fn usable_reaches(&self) -> Vec<i64> {
        let is_usable = |&index: &usize| index == 0 || !self.classes[index].is_too_far;
        let indices = TURNS.into_iter().filter(is_usable);
        indices.map(|index| REACHES[index]).collect()
    }

    fn slow_time(&self, first: Duration) -> Duration {
        SLOW + 3 * self.fastest.unwrap_or(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes and reaches of 1,000 trials, and their total time, if each takes `cost` in ms.
    fn simulate(cost: fn(u32, i64) -> f64) -> (Vec<(u32, i64)>, Duration) {
        let (mut growth, mut tried, mut total) = (Growth::new(), Vec::new(), Duration::ZERO);
        for _ in 0..1000 {
            let scale = growth.next_scale();
            let Scale::Grown { size, reach } = scale else {
                unreachable!()
            };
            let needed = Duration::from_secs_f64((2.0 + cost(size, reach).min(1e9)) / 1e3);
            let time = needed.min(growth.patience().unwrap_or(needed));
            growth.learn(&scale, time, time == needed);
            tried.push((size, reach));
            total += time;
        }
        (tried, total)
    }

    #[test]
    fn a_quick_reference_goes_from_tiny_inputs_to_the_bounds() {
        let (tried, _) = simulate(|_, _| 0.0);
        assert!(tried[..100].iter().all(|&(size, _)| size <= 4));
        assert!(tried.contains(&(FULL_SIZE, i64::MAX)));
    }

    #[test]
    fn an_exponential_reference_gets_the_sizes_that_it_can_take() {
        let (tried, total) = simulate(|size, _| 2f64.powi(size as i32) / 1e5);
        assert!((20..25).contains(&tried.iter().map(|it| it.0).max().unwrap()));
        assert!(total < Duration::from_secs(5), "{total:?}");
    }

    #[test]
    fn a_reference_that_is_slow_in_the_values_still_gets_large_sizes() {
        let (tried, total) = simulate(|_, reach| reach as f64 / 1e6);
        assert!(tried.contains(&(FULL_SIZE, 1000)));
        assert!(total < Duration::from_secs(5), "{total:?}");
    }
}
