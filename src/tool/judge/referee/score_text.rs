//! The score in what a checker or a tester prints.

use crate::judge::score::Score;

/// The last `Score = N`, which is how the tools of AtCoder's heuristic contests give one.
pub fn announced(said: &str) -> Option<Score> {
    last_announcement(said).map(|(_, score)| score)
}

/// Those tools exit with 0 for an invalid output too: they print why, and then `Score = 0`. Before
/// an honest 0 there is nothing, or only figures such as `Moves = 5`.
pub fn reason_for_zero(said: &str) -> Option<&str> {
    let (start, _) = last_announcement(said).filter(|(_, score)| *score == Score::ZERO)?;
    let is_figure = |line: &str| {
        line.split_once('=').is_some_and(|(name, value)| {
            let is_name = name
                .chars()
                .all(|it| it.is_alphanumeric() || " _".contains(it));
            is_name && Score::parse(value.trim()).is_some()
        })
    };
    // testlib's `quitf(_ok, …)` and `cargo run` speak before a score as well.
    let is_benign = |line: &str| {
        let word = line.split_whitespace().next();
        matches!(
            word,
            Some("ok" | "OK" | "Running" | "Finished" | "Compiling")
        )
    };
    let own_line = said[..start].rfind('\n').unwrap_or(0);
    let mut earlier = said[..own_line].lines().rev().map(str::trim);
    let last = earlier.find(|line| !line.is_empty() && !is_figure(line));
    last.filter(|line| !is_benign(line))
}

fn last_announcement(said: &str) -> Option<(usize, Score)> {
    let mut labels = said.rmatch_indices("Score =");
    labels.find_map(|(start, label)| Some((start, leading_number(&said[start + label.len()..])?)))
}

pub fn leading_number(text: &str) -> Option<Score> {
    let word = text.split_whitespace().next()?;
    Score::parse(word.trim_end_matches([')', ',', ';']))
}
