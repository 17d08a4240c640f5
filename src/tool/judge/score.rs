//! What a checker awards for a case, and which direction is better.
//!
//! Heuristic contests give whole scores of up to 63 bits, which an `f64` would round. So a whole
//! score, and any sum or difference of such, is kept as an integer.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, Sub};

use crate::cli::json::Json;

#[derive(Clone, Copy, Debug)]
pub enum Score {
    Whole(i128),
    /// It is finite.
    Decimal(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Min,
    Max,
}

impl Score {
    pub const ZERO: Score = Score::Whole(0);

    /// `None` unless `text` is a finite number.
    pub fn parse(text: &str) -> Option<Score> {
        if let Ok(whole) = text.parse() {
            return Some(Score::Whole(whole));
        }
        let decimal: f64 = text.parse().ok()?;
        decimal.is_finite().then_some(Score::Decimal(decimal))
    }

    pub fn from_json(json: &Json) -> Option<Score> {
        let whole = json.as_integer().map(Score::Whole);
        whole.or_else(|| json.as_f64().map(Score::Decimal))
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Score::Whole(whole) => whole as f64,
            Score::Decimal(decimal) => decimal,
        }
    }

    /// `+3` or `-0.5`.
    pub fn signed(self) -> String {
        let sign = if self < Score::ZERO { "" } else { "+" };
        format!("{sign}{self}")
    }

    /// Exact if both are whole and the result fits.
    fn combine(
        self,
        other: Score,
        exactly: fn(i128, i128) -> Option<i128>,
        roughly: fn(f64, f64) -> f64,
    ) -> Score {
        let exact = match (self, other) {
            (Score::Whole(left), Score::Whole(right)) => exactly(left, right),
            _ => None,
        };
        exact.map_or_else(
            || roughly(self.as_f64(), other.as_f64()).into(),
            Score::Whole,
        )
    }
}

impl Objective {
    pub fn from_name(name: &str) -> Option<Objective> {
        match name {
            "min" => Some(Objective::Min),
            "max" => Some(Objective::Max),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Objective::Min => "min",
            Objective::Max => "max",
        }
    }

    /// Whether `score` is strictly better than `other`.
    pub fn prefers(self, score: Score, other: Score) -> bool {
        match self {
            Objective::Min => score < other,
            Objective::Max => score > other,
        }
    }
}

impl From<f64> for Score {
    fn from(decimal: f64) -> Score {
        Score::Decimal(decimal.clamp(f64::MIN, f64::MAX))
    }
}

impl From<Score> for Json {
    fn from(score: Score) -> Json {
        match score {
            Score::Whole(whole) => whole.into(),
            Score::Decimal(decimal) => decimal.into(),
        }
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Score) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        match (self, other) {
            (Score::Whole(left), Score::Whole(right)) => left.partial_cmp(right),
            _ => self.as_f64().partial_cmp(&other.as_f64()),
        }
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        self.combine(other, i128::checked_add, f64::add)
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        self.combine(other, i128::checked_sub, f64::sub)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score::ZERO, Score::add)
    }
}

/// A decimal has the 10 decimals of testlib's points, or as many as are no noise from adding up.
impl Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SIGNIFICANT_DIGITS: usize = 13;
        let decimal = match *self {
            Score::Whole(whole) => return whole.fmt(out),
            Score::Decimal(decimal) => decimal,
        };
        let whole_digits = format!("{:.0}", decimal.abs()).len();
        let decimals = SIGNIFICANT_DIGITS.saturating_sub(whole_digits).clamp(1, 10);
        let text = format!("{decimal:.decimals$}");
        out.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::Score;

    fn score(text: &str) -> Score {
        Score::parse(text).unwrap()
    }

    #[test]
    fn whole_scores_and_their_sums_are_exact() {
        let (top, next) = (score("9223372036854775808"), score("9223372036854775807"));
        assert!(next < top);
        assert_eq!((next - top).signed(), "-1");
        assert_eq!((top + next).to_string(), "18446744073709551615");
        assert_eq!(Score::from_json(&next.into()), Some(next));
    }

    #[test]
    fn decimals_show_no_noise_from_adding_up() {
        assert_eq!((score("0.1") + score("0.2")).signed(), "+0.3");
        assert_eq!((score("1.5") + score("98.5")).to_string(), "100");
        assert_eq!(Score::parse("inf"), None);
    }
}
