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
    let is_whole = letters.len() <= FEW_LETTERS && text.len() >= MANY_CHARACTERS;
    let is_bits = letters.iter().all(|&letter| letter == '0' || letter == '1');
    // Capitals mostly name a few things, such as directions or colours, so more must be seen.
    for (class, telling) in [('a'..='z', 1), ('0'..='9', 1), ('A'..='Z', 7)] {
        let seen = letters.range(class.clone()).count();
        let is_mixed = seen < letters.len() && seen <= FEW_LETTERS;
        if seen >= telling && !(is_whole || is_bits || is_mixed) {
            letters.extend(class);
        }
    }
    // The first letter is the one that a failing input shrinks to.
    let dot = letters.take(&'.');
    let all: String = dot.into_iter().chain(letters).collect();
    match all {
        _ if is_bits => format!("{:?}", "01"),
        _ if all.chars().eq('a'..='z') => "kit::LOWERCASE".to_owned(),
        _ if all.chars().eq('A'..='Z') => "kit::UPPERCASE".to_owned(),
        _ => format!("{all:?}"),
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
