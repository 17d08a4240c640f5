//! LZ77: spells units as literals and as copies of earlier units.
//!
//! The choice among them is a shortest path through the units, with each phrase priced at about
//! what the Huffman code will spend on it.

use std::collections::HashMap;

use super::huffman::Bits;
use super::units::{Unit, ADDRESS_BITS};

const MIN_COPY: usize = 2;
/// Longer copies gain almost nothing, and this bounds the work at each unit.
const MAX_COPY: usize = 256;
const MAX_DISTANCE: usize = (1 << 16) - 1;
/// How many earlier places that start alike are tried.
const MAX_CANDIDATES: usize = 128;
/// Each round takes its prices from the last one's phrases. More gain under 0.1%.
const ROUNDS: usize = 3;

const FIRST_COPY_SYMBOL: usize = 256;
const ADDRESS_SYMBOL: usize = 384;
pub const SYMBOLS: usize = 385;

#[derive(Clone, Copy)]
pub enum Phrase {
    Literal(Unit),
    Copy { length: usize, distance: usize },
}

impl Phrase {
    fn length(self) -> usize {
        match self {
            Phrase::Literal(_) => 1,
            Phrase::Copy { length, .. } => length,
        }
    }

    /// Its symbol, and the fields that follow that symbol's word.
    pub fn spelling(self) -> (usize, [Bits; 2]) {
        let none = Bits::default();
        match self {
            Phrase::Literal(Unit::Byte(byte)) => (byte.into(), [none; 2]),
            Phrase::Literal(Unit::Address(target)) => {
                let (value, width) = (target.into(), ADDRESS_BITS);
                (ADDRESS_SYMBOL, [Bits { value, width }, none])
            }
            Phrase::Copy { length, distance } => {
                let below_highest = |value: usize| Bits {
                    value,
                    width: value.ilog2(),
                };
                let (length, distance) = (below_highest(length - 1), below_highest(distance));
                let widths = (16 * length.width + distance.width) as usize;
                (FIRST_COPY_SYMBOL + widths, [length, distance])
            }
        }
    }
}

pub fn phrases(units: &[Unit]) -> Vec<Phrase> {
    let copies = copies(units);
    // The first round prices all symbols alike.
    (0..ROUNDS).fold(Vec::new(), |last, _| cheapest(units, &copies, &last))
}

/// For each place, the `(length, distance)` of each copy that is longer than all nearer ones.
fn copies(units: &[Unit]) -> Vec<Vec<(usize, usize)>> {
    let mut starts: HashMap<&[Unit], Vec<usize>> = HashMap::new();
    let mut copies = vec![Vec::new(); units.len()];
    for (place, opening) in units.windows(MIN_COPY).enumerate() {
        let earlier = starts.entry(opening).or_default();
        let wanted = &units[place..units.len().min(place + MAX_COPY)];
        let mut longest = MIN_COPY - 1;
        for &start in earlier.iter().rev().take(MAX_CANDIDATES) {
            if place - start > MAX_DISTANCE || longest == wanted.len() {
                break;
            } else if units[start + longest] == wanted[longest] {
                let pairs = units[start..].iter().zip(wanted);
                let length = pairs.take_while(|(old, new)| old == new).count();
                if length > longest {
                    longest = length;
                    copies[place].push((length, place - start));
                }
            }
        }
        earlier.push(place);
    }
    copies
}

fn cheapest(units: &[Unit], copies: &[Vec<(usize, usize)>], likely: &[Phrase]) -> Vec<Phrase> {
    let mut counts = [1_f32; SYMBOLS];
    for phrase in likely {
        counts[phrase.spelling().0] += 1.0;
    }
    let total: f32 = counts.iter().sum();
    let word_bits = counts.map(|count| (total / count).log2());

    // The price of all that follows each place, and its first phrase.
    let mut best = vec![(0.0, Phrase::Literal(Unit::Byte(0))); units.len() + 1];
    for (place, &unit) in units.iter().enumerate().rev() {
        let priced = |phrase: Phrase| {
            let (symbol, [first, second]) = phrase.spelling();
            let bits = word_bits[symbol] + (first.width + second.width) as f32;
            (bits + best[place + phrase.length()].0, phrase)
        };
        let mut choice = priced(Phrase::Literal(unit));
        let mut shortest = MIN_COPY;
        for &(longest, distance) in &copies[place] {
            for length in shortest..=longest {
                let copy = priced(Phrase::Copy { length, distance });
                if copy.0 < choice.0 {
                    choice = copy;
                }
            }
            shortest = longest + 1;
        }
        best[place] = choice;
    }
    let (mut place, mut phrases) = (0, Vec::new());
    while place < units.len() {
        phrases.push(best[place].1);
        place += best[place].1.length();
    }
    phrases
}
