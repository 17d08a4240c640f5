//! Shrinks a failure by editing the draws that made its input, and replaying the generator on them.
//!
//! This is internal reduction, as in Hypothesis (MacIver and Donaldson, ECOOP 2020). We remove items
//! and lower values. That ends in a local minimum, where the same bug may need fewer items of other
//! values. So we then also try random changes to a tape that is one item short.

use super::removal::{self, Count};
use crate::stress::kit::random::Random;
use crate::stress::kit::tape::{Draw, Kind};

/// How many random changes in a row may bring nothing. Chosen on the benchmark's tuned half.
const MUTATIONS: usize = 250;
/// Values below this are searched one by one, since failures are seldom monotone in them.
const SMALL: i64 = 4;

/// The search has run out of time, or was interrupted.
pub struct Stop;

pub trait Oracle {
    /// The draws of the smallest failure so far.
    fn best(&self) -> &[Draw];

    /// Replays `tape`, with fresh values where it has none. Returns whether that made a smaller
    /// input with the same failure, which is then the best.
    fn attempt(&mut self, tape: Vec<Draw>) -> Result<bool, Stop>;
}

pub fn shrink(oracle: &mut impl Oracle) -> Result<(), Stop> {
    let mut random = Random(0);
    reduce(oracle)?;
    let mut in_vain = 0;
    while in_vain < MUTATIONS {
        let Some(tape) = mutation(oracle.best(), &mut random) else {
            break;
        };
        in_vain += 1;
        if oracle.attempt(tape)? {
            reduce(oracle)?;
            in_vain = 0;
        }
    }
    Ok(())
}

fn reduce(oracle: &mut impl Oracle) -> Result<(), Stop> {
    remove_items(oracle)?;
    lower_values(oracle)?;
    while remove_items(oracle)? {
        lower_values(oracle)?;
    }
    Ok(())
}

/// How far the values are from the simplest. It orders inputs of the same length.
pub fn distance(tape: &[Draw]) -> u128 {
    let of_draw = |draw: &Draw| -> u128 {
        let distances = draw.values.iter().map(|it| it.abs_diff(draw.simplest()));
        distances.map(u128::from).sum()
    };
    tape.iter().map(of_draw).sum()
}

/// Removes long runs of items and then shorter ones, from each list. Returns whether any went.
fn remove_items(oracle: &mut impl Oracle) -> Result<bool, Stop> {
    let (mut index, mut has_gained) = (0, false);
    let count_at = |oracle: &_, index| removal::counts(Oracle::best(oracle)).nth(index);
    while let Some(mut count) = count_at(&*oracle, index) {
        let (mut length, mut start) = (count.spare, 0);
        while length > 0 {
            let end = count.value.min(start + length);
            if any(oracle, count.without(oracle.best(), end - length..end))? {
                has_gained = true;
                match count_at(&*oracle, index).filter(|new| new.place == count.place) {
                    Some(new) => count = new,
                    None => break,
                }
                length = length.min(count.spare);
            } else if end < count.value {
                start = end;
            } else {
                (length, start) = (length / 2, 0);
            }
        }
        // After a break, another count has taken this one's turn.
        index += usize::from(length == 0);
    }
    Ok(has_gained)
}

fn any(oracle: &mut impl Oracle, tapes: Vec<Vec<Draw>>) -> Result<bool, Stop> {
    for tape in tapes {
        if oracle.attempt(tape)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A tape with an item fewer, and some or all of its values changed. `None` if no item can go.
fn mutation(best: &[Draw], random: &mut Random) -> Option<Vec<Draw>> {
    let counts: Vec<Count> = removal::counts(best).collect();
    let count = counts.get(random.below(counts.len().max(1)))?;
    let length = 1 + random.below(count.spare) * usize::from(random.chance(30));
    let start = random.below(count.value - length + 1);
    let mut tape = count.without(best, start..start + length).swap_remove(0);
    let share = random.pick(&[30, 100, 100]);
    for (place, draw) in tape.iter_mut().enumerate() {
        if place == count.place || !random.chance(share) {
            continue;
        }
        match (draw.kind, draw.values.len()) {
            // One list may have to grow as another shrinks.
            (Kind::Size, _) => draw.values[0] += random.pick(&[0, 0, 0, 0, 1, -1]),
            (Kind::Values, length @ 2..) if share < 100 => {
                let other = draw.values[random.below(length)];
                let value = &mut draw.values[random.below(length)];
                *value = random.pick(&[draw.low, draw.high, other, other.saturating_add(*value)]);
            }
            _ => draw.values.clear(),
        }
    }
    Some(tape)
}

/// Moves values toward the simplest: all at once, then equal ones together, then each alone.
fn lower_values(oracle: &mut impl Oracle) -> Result<(), Stop> {
    lower_together(oracle)?;
    for _ in 0..2 {
        let before = oracle.best().to_vec();
        for (place, draw) in before.iter().enumerate() {
            for index in (0..draw.values.len()).filter(|_| draw.kind != Kind::Size) {
                lower(oracle, place, index, true)?;
                lower(oracle, place, index, false)?;
            }
        }
        if oracle.best() == before {
            break;
        }
    }
    Ok(())
}

/// Many failures rest only on the order of the values, or on their ratios.
fn lower_together(oracle: &mut impl Oracle) -> Result<(), Stop> {
    let draws = oracle.best().iter().filter(|it| it.kind == Kind::Values);
    let mut sizes: Vec<u64> =
        (draws.flat_map(|it| &it.values).map(|it| it.unsigned_abs())).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let rank = |value: i64| sizes.partition_point(|&it| it <= value.unsigned_abs()) as i64;
    oracle.attempt(mapped(oracle.best(), |it| it.signum() * rank(it)))?;
    for divisor in [1000, 10, 2] {
        while oracle.attempt(mapped(oracle.best(), |it| it / divisor))? {}
    }
    Ok(())
}

/// Searches for the simplest value in this place, and in those of its equals if asked to.
fn lower(oracle: &mut impl Oracle, place: usize, index: usize, equals: bool) -> Result<(), Stop> {
    let draw = oracle.best().get(place);
    let pair = draw.and_then(|draw| Some((*draw.values.get(index)?, draw.simplest())));
    let Some((old, simplest)) = pair.filter(|(old, simplest)| old != simplest) else {
        return Ok(());
    };
    let tape = oracle.best().to_vec();
    let mut fails_at = |distance: i64| {
        let new = simplest + distance * (old - simplest).signum();
        let mut tape = mapped(&tape, |it| if equals && it == old { new } else { it });
        tape[place].values[index] = new;
        oracle.attempt(tape)
    };
    let (mut passing, mut failing) = (-1, (old - simplest).saturating_abs());
    // A value with as many digits is no easier to read, so a large one is not pinned down.
    while failing - passing > (failing / 4).max(1) {
        let next = match passing {
            _ if passing < SMALL => passing + 1,
            _ => ((passing as f64 * failing as f64).sqrt() as i64).max(passing + 1),
        };
        match fails_at(next)? {
            true => failing = next,
            false => passing = next,
        }
    }
    Ok(())
}

fn mapped(tape: &[Draw], change: impl Fn(i64) -> i64) -> Vec<Draw> {
    let mut tape = tape.to_vec();
    let draws = tape.iter_mut().filter(|draw| draw.kind == Kind::Values);
    for value in draws.flat_map(|draw| &mut draw.values) {
        *value = change(*value);
    }
    tape
}
