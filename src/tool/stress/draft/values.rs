//! Guesses, from the values in the samples, what a generator should draw in their place.
//!
//! The guesses are narrow, since an input that the statement forbids would fail a right program.

use std::collections::BTreeSet;

/// No bound is guessed below this, but that of a flag.
const LEAST_BOUND: i64 = 100;
/// So few letters, in so many characters, are taken for the whole alphabet.
const FEW_LETTERS: usize = 3;
const MANY_CHARACTERS: usize = 10;

/// The tokens as numbers, unless they look more like strings of digits.
pub fn numbers(tokens: &[&str]) -> Option<Vec<i64>> {
    let is_bits = |token: &&str| token.bytes().all(|byte| byte == b'0' || byte == b'1');
    let is_round = |token: &&str| token.trim_end_matches('0').len() <= 1;
    let is_telling = |token: &&str| token.len() > 3 && !is_round(token);
    if tokens.iter().all(is_bits) && tokens.iter().any(is_telling) {
        return None;
    }
    let number = |token: &&str| {
        token
            .parse()
            .ok()
            .filter(|it: &i64| it.to_string() == *token)
    };
    tokens.iter().map(number).collect()
}

/// The kit draws no such thing.
pub fn is_decimal(token: &str) -> bool {
    token.contains('.') && token.parse::<f64>().is_ok()
}

/// The power of ten that no value passes, as Rust source.
pub fn upper_bound(values: &[i64]) -> String {
    let largest = values.iter().map(|it| it.saturating_abs()).max();
    let mut bound = LEAST_BOUND;
    while Some(bound) < largest {
        bound = bound.saturating_mul(10);
    }
    let mut digits = bound.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, '_');
    }
    digits
}

pub fn range(values: &[i64]) -> String {
    let bound = upper_bound(values);
    match (values.iter().min(), values.iter().max()) {
        (Some(0), Some(1)) => "0..=1".to_owned(),
        (Some(0), _) => format!("0..={bound}"),
        (Some(..=-1), _) => format!("-{bound}..={bound}"),
        _ => format!("1..={bound}"),
    }
}

/// The alphabet of these strings, as Rust source.
pub fn alphabet(strings: &[&str], without: &str) -> String {
    let text = strings.concat();
    let mut letters: BTreeSet<char> = text.chars().collect();
    letters.retain(|&letter| !without.contains(letter));
    // The first letter is the one that a failing input shrinks to.
    let dot = letters.take(&'.');
    let seen: String = dot.into_iter().chain(letters).collect();
    let is_whole = seen.len() <= FEW_LETTERS && text.len() >= MANY_CHARACTERS;
    let all = |set: &str| seen.chars().all(|letter| set.contains(letter));
    match seen.as_str() {
        _ if all("01") => format!("{:?}", "01"),
        _ if all("0123456789") && !is_whole => format!("{:?}", "0123456789"),
        _ if !is_whole && seen.bytes().all(|it| it.is_ascii_lowercase()) => "kit::LOWERCASE".into(),
        // Capitals mostly name a few things, such as directions or colours.
        _ if seen.len() > 6 && seen.bytes().all(|it| it.is_ascii_uppercase()) => {
            "kit::UPPERCASE".into()
        }
        _ => format!("{seen:?}"),
    }
}

/// The letters that stand exactly once in each grid, among floor and walls.
pub fn marks(grids: &[String]) -> String {
    let letters: BTreeSet<char> = grids.concat().chars().collect();
    let is_once = |mark: &char| grids.iter().all(|grid| grid.matches(*mark).count() == 1);
    let is_mark = |mark: &&char| letters.contains(&'.') && !".#".contains(**mark) && is_once(mark);
    letters.iter().filter(is_mark).collect()
}

/// The words, if they are a few commands that each recur.
pub fn commands<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    let kinds: BTreeSet<&str> = words.iter().copied().collect();
    (kinds.len() <= 4 && words.len() >= 2 * kinds.len()).then(|| kinds.into_iter().collect())
}
