//! Which differences are forgiven: the judge's habit, as a problem and the options change it.

use super::tolerance::Tolerance;
use crate::cli::program::note;
use crate::project::judges::{Matching, Spacing};

/// The default forgives nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    pub matching: Matching,
    pub tolerance: Option<Tolerance>,
    pub yes_no_in_any_case: bool,
}

impl From<Matching> for Leniency {
    fn from(matching: Matching) -> Leniency {
        Leniency {
            matching,
            ..Leniency::default()
        }
    }
}

impl Leniency {
    /// Whether two whole tokens that differ still match.
    pub(super) fn forgives(self, expected: &[u8], output: &[u8]) -> bool {
        let is_word = |word: &[u8]| {
            [expected, output]
                .iter()
                .all(|it| it.eq_ignore_ascii_case(word))
        };
        let is_close = |tolerance: Tolerance| tolerance.allows(expected, output) == Some(true);
        (self.yes_no_in_any_case && (is_word(b"yes") || is_word(b"no")))
            || self.tolerance.is_some_and(is_close)
    }
}

/// What the options, or a problem's keys, say about comparing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wishes {
    pub exact: bool,
    pub tokens: bool,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
}

impl Wishes {
    pub fn is_contradictory(self) -> bool {
        self.exact && self.by_tokens()
    }

    pub fn is_empty(self) -> bool {
        self == Wishes::default()
    }

    /// These wishes, with what they leave open taken from `earlier`.
    pub fn over(self, earlier: Wishes) -> Wishes {
        match self.exact {
            true => self,
            false => Wishes {
                ignore_case: self.ignore_case.or(earlier.ignore_case),
                ..if self.by_tokens() { self } else { earlier }
            },
        }
    }

    pub fn applied_to(self, mut leniency: Leniency) -> Leniency {
        if self.exact {
            leniency = Leniency::default();
        } else if self.by_tokens() {
            leniency.matching.spacing = Spacing::Tokens;
            leniency.tolerance = self.tolerance.map(Tolerance::for_decimals);
        }
        if let Some(ignore_case) = self.ignore_case {
            leniency.matching.ignore_case = ignore_case;
            leniency.yes_no_in_any_case = false;
        }
        leniency
    }

    /// `1e6` is an easy slip for `1e-6`.
    pub fn warn_of_slip(self) {
        if let Some(error) = self.tolerance.filter(|&error| error >= 1.0) {
            note(format_args!(
                "warning: a tolerance of {error} accepts almost any number; did you mean one \
                 like 1e-6?"
            ));
        }
    }

    fn by_tokens(self) -> bool {
        self.tokens || self.tolerance.is_some()
    }
}
