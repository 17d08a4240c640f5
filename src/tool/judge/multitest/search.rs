//! Finds the failing test under one layout, and confirms that the layout is true.

use std::ops::Range;
use std::slice::from_ref;

use super::answers::{renumbered, Answers};
use super::input::Piece;
use super::layout::{first_where, same, Layout};
use crate::judge::cases::Case;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::referee::Comparison;

/// How many earlier tests must pass alone before we blame state, with no reference to ask.
const TESTS_CHECKED: usize = 4;
/// How many earlier tests are tried as the first of a pair. Each costs some runs to find, unless a
/// pattern gives them all.
const PARTNERS: usize = 200;
const PROBED_PARTNERS: usize = 8;

/// With which other tests the failing one fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Alone,
    After(usize),
    /// No pair was found to fail.
    AfterAll,
}

pub struct Found {
    /// Counted from 1.
    pub test: usize,
    pub company: Company,
    pub case: Case,
    pub judgement: Judgement,
}

pub struct Search<'a> {
    pub layout: Layout<'a>,
    /// The case's expected output, where no reference can give the answer to a part of it.
    pub answers: Option<&'a Answers<'a>>,
}

impl Search<'_> {
    pub fn find(&self) -> Option<Found> {
        let (count, all) = (self.layout.input.count, self.layout.input.lines.len());
        let test = first_where(1, count, |tests| self.fails_within(tests))?;
        let piece = self.layout.test(test)?;
        let (start, end) = (piece.lines.start, piece.lines.end);
        let [head, tail] = [(test - 1, 0..start), (count - test, end..all)]
            .map(|(tests, lines)| Piece { tests, lines });
        let pieces = [head.clone(), piece.clone(), tail];
        let outputs = [0, 1, 2].map(|index| self.output_of(&pieces[index]));
        let is_confirmed = self.are_independent(&pieces, &outputs);
        let answer = match self.answers {
            Some(answers) => Some(self.answer_lines(answers, test, &outputs)?),
            None => None,
        };
        let found = |company, (case, judgement)| Found {
            test,
            company,
            case,
            judgement,
        };
        let alone = self.judge(from_ref(&piece), from_ref(&answer))?;
        if fails(&alone.1) {
            return is_confirmed.then(|| found(Company::Alone, alone));
        }
        if test == 1 || !(is_confirmed || self.earlier_ones_pass_alone(test)) {
            return None;
        }
        for (partner, first) in self.partners(test) {
            let answers = [self.earlier_answer(partner), answer.clone()];
            let pair = self.judge(&[first, piece.clone()], &answers);
            if let Some(pair) = pair.filter(|pair| fails(&pair.1)) {
                return Some(found(Company::After(partner), pair));
            }
        }
        let all = self.judge(&[head, piece], &[answer.map(|lines| 0..lines.end)])?;
        fails(&all.1).then(|| found(Company::AfterAll, all))
    }

    /// Whether one of the first `tests` tests fails.
    fn fails_within(&self, tests: usize) -> Option<bool> {
        let (runner, input) = (self.layout.runner, self.layout.first(tests));
        let expected = match self.answers {
            // A checker reads as much of the answer as it needs.
            Some(answers) if self.has_checker() => Some(answers.whole()),
            Some(answers) => match runner.read(&input)? {
                Ok(output) => Some(answers.text(0..answers.lines_for(&output))),
                Err(_) => return Some(true),
            },
            None => self.reference_answer(&input)?,
        };
        Some(fails(&runner.judge(&input, expected.as_deref())?.1))
    }

    /// Whether these pieces are tests: then each has an output of its own, wherever it stands.
    /// Those on which the program itself crashes are left out, but a reference must read all.
    fn are_independent(&self, pieces: &[Piece], outputs: &[Option<String>]) -> bool {
        let (mut order, mut expected) = (Vec::new(), String::new());
        let both_ways = (0..pieces.len()).chain((0..pieces.len()).rev());
        for index in both_ways.filter(|&index| pieces[index].tests > 0) {
            match &outputs[index] {
                Some(output) if !output.trim().is_empty() => {
                    order.push(pieces[index].clone());
                    expected.extend([output, "\n"]);
                }
                None if self.layout.runner.reference.is_none() => {}
                _ => return false,
            }
        }
        let output = self.layout.runner.read(&self.layout.input.of(&order));
        !order.is_empty() && output.is_some_and(|it| it.is_ok_and(|it| same(&it, &expected)))
    }

    /// The lines of the expected output that answer `test`, given the program's outputs for the
    /// tests before it, for itself, and for those after it.
    fn answer_lines(
        &self,
        answers: &Answers,
        test: usize,
        [earlier, own, later]: &[Option<String>; 3],
    ) -> Option<Range<usize>> {
        let earlier = earlier.as_deref()?;
        let even = answers.even_share(test, self.layout.input.count, earlier);
        if even.is_some() || self.has_checker() {
            return even;
        }
        let own = own.as_deref().unwrap_or_default();
        let start = answers.lines_for(earlier);
        let as_long = start..answers.lines_for(&[earlier, own].join("\n"));
        let is_own = |lines: &Range<usize>| same(&answers.text(lines.clone()), own);
        if !as_long.is_empty() && is_own(&as_long) {
            return Some(as_long);
        }
        // If its output ends the answer, the lines before may be missing from the previous test's.
        let lines = answers.between(earlier, later.as_deref()?)?;
        let is_suffix = lines.clone().skip(1).any(|from| is_own(&(from..lines.end)));
        (!is_suffix).then_some(lines)
    }

    /// The lines of the expected output that answer a test which passes where it stands.
    fn earlier_answer(&self, test: usize) -> Option<Range<usize>> {
        let answers = self.answers?;
        let output = |tests| match tests {
            0 => Some(String::new()),
            _ => self.layout.runner.read(&self.layout.first(tests))?.ok(),
        };
        let earlier = output(test - 1)?;
        match self.has_checker() {
            true => answers.even_share(test, self.layout.input.count, &earlier),
            false => Some(answers.lines_for(&earlier)..answers.lines_for(&output(test)?)),
        }
    }

    fn earlier_ones_pass_alone(&self, test: usize) -> bool {
        let passes = |earlier| {
            let (piece, answer) = (self.layout.test(earlier)?, self.earlier_answer(earlier));
            Some(!fails(&self.judge(&[piece], &[answer])?.1))
        };
        let mut nearest = (1..test).rev().take(TESTS_CHECKED);
        self.answers.is_some() && nearest.all(|earlier| passes(earlier) == Some(true))
    }

    /// Tests before `test`, the shortest first. The one just before it is the likeliest, so it stays.
    fn partners(&self, test: usize) -> Vec<(usize, Piece)> {
        let most = self
            .layout
            .pattern
            .as_ref()
            .map_or(PROBED_PARTNERS, |_| test);
        let nearest = (1..test).rev().take(most);
        let mut partners: Vec<_> =
            (nearest.flat_map(|it| Some((it, self.layout.test(it)?)))).collect();
        let previous = partners.first().cloned();
        partners.sort_by_cached_key(|(_, piece)| self.layout.input.of(from_ref(piece)).len());
        if partners.len() > PARTNERS {
            partners.truncate(PARTNERS);
            partners.extend(previous);
        }
        partners
    }

    fn judge(&self, pieces: &[Piece], lines: &[Option<Range<usize>>]) -> Option<(Case, Judgement)> {
        let input = self.layout.input.of(pieces);
        let expected = match self.answers {
            Some(answers) => {
                let texts = lines.iter().map(|it| Some(answers.text(it.clone()?)));
                Some(renumbered(&texts.collect::<Option<String>>()?))
            }
            None => self.reference_answer(&input)?,
        };
        self.layout.runner.judge(&input, expected.as_deref())
    }

    /// The outer `None` is a reference that fails, and the inner one is no reference.
    fn reference_answer(&self, input: &str) -> Option<Option<String>> {
        match self.layout.runner.reference {
            Some(_) => self.layout.runner.read(input)?.ok().map(Some),
            None => Some(None),
        }
    }

    fn output_of(&self, piece: &Piece) -> Option<String> {
        if piece.tests == 0 {
            return Some(String::new());
        }
        let input = self.layout.input.of(from_ref(piece));
        self.layout.runner.read(&input)?.ok()
    }

    fn has_checker(&self) -> bool {
        let rules = self.layout.runner.program.rules;
        matches!(rules.comparison, Comparison::Checker(_))
    }
}

/// Blank lines between answers are lost in the cutting, so spacing proves nothing.
fn fails(judgement: &Judgement) -> bool {
    judgement.verdict.is_failure() && judgement.verdict != Verdict::PresentationError
}
