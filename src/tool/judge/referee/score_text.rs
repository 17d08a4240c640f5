//! The ways in which a checker gives a score.

use std::fs;
use std::path::Path;

use crate::judge::cases::Worth;
use crate::judge::score::Score;

/// The last `Score = N`, which is how the tools of AtCoder's heuristic contests give one.
pub fn announced(said: &str) -> Option<Score> {
    last_announcement(said).map(|(_, score)| score)
}

/// Those tools exit with 0 for an invalid output too: they print why, and then `Score = 0`. Before
/// an honest 0 there is nothing, or only figures such as `Moves = 5`. `said` is one stream.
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

/// The score that a Kattis validator has left. The error completes "the validator …".
pub fn in_feedback(folder: &Path, accepted: bool, worth: Worth) -> Result<Option<Score>, String> {
    let read = |name: &str| match fs::read(folder.join(name)) {
        Ok(bytes) => Score::parse(String::from_utf8_lossy(&bytes).trim())
            .map(Some)
            .ok_or(format!("wrote no number in {name}")),
        Err(_) => Ok(None),
    };
    let (score, multiplier) = (read("score.txt")?, read("score_multiplier.txt")?);
    let within = |number: Score, most: f64| (0.0..=most).contains(&number.as_f64());
    let fault = match (worth, score, multiplier) {
        (Worth::Unstated, ..) => return Ok(score.filter(|_| accepted)),
        (Worth::Nothing, ..) => return Ok(None),
        (Worth::Unbounded, None, _) if accepted => "wrote no score.txt for an unbounded score",
        (_, None, None) => return Ok(None),
        (_, Some(_), Some(_)) => "wrote both score.txt and score_multiplier.txt",
        _ if !accepted => "gave a score to an output that it rejects",
        (Worth::PassOrFail, ..) => "gave a score in a pass-fail group",
        (Worth::Unbounded, ..) => return Ok(score),
        // An equal share is a rounded quotient, which a validator may round the other way.
        (Worth::UpTo(most), Some(score), _) if within(score, most * (1.0 + 1e-9)) => {
            return Ok(Some(score))
        }
        (Worth::UpTo(most), _, Some(part)) if within(part, 1.0) => {
            return Ok(Some((part.as_f64() * most).into()))
        }
        (Worth::UpTo(_), ..) => "gave a score outside the case's range",
    };
    Err(fault.to_owned())
}
