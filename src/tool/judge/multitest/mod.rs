//! Which test fails, in an input that starts with a count of tests.
//!
//! We know nothing of the format. A binary search over smaller counts finds the first test that
//! fails. Its lines come from a simple pattern that fits the whole input, or else from how short
//! the input can be cut before the output changes. Either is only a guess, since `n` rows of one
//! test look the same. So we put the pieces in another order, and require that each still gets the
//! output that it gets alone. In any doubt the input stays whole.

mod answers;
mod input;
mod layout;
mod runner;
mod search;

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::answers::Answers;
use self::input::Input;
use self::layout::Layout;
use self::runner::{text_of, Runner};
use self::search::{Company, Search};
use super::cases::Case;
use super::referee::verdict::{Judgement, Verdict};
use super::referee::Referee;
use super::small_failure;
use crate::cli::interrupt;
use crate::cli::program::Failure;
use crate::project::rustc::Scratch;

/// A search takes some dozens of runs, so a slower case is left whole.
const SLOWEST_RUN: Duration = Duration::from_millis(500);
const TIME_ALLOWED: Duration = Duration::from_secs(10);
/// Patterns seldom fit by chance, so more than this are not tried.
const PATTERNS_TRIED: usize = 3;

/// A failing test, as a case of its own.
pub struct Isolated {
    pub place: Place,
    pub case: Case,
    pub judgement: Judgement,
    /// What the program printed for it.
    pub output: PathBuf,
    _files: Scratch,
}

/// Where it stood. It displays as "test 137 of 500".
#[derive(Clone, Copy)]
pub struct Place {
    test: usize,
    count: usize,
    company: Company,
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "test {} of {}", self.test, self.count)
    }
}

impl Place {
    /// What the user must know if the case is more than that one test.
    pub fn remark(&self) -> Option<String> {
        let shown = match self.company {
            Company::Alone => return None,
            Company::After(other) => format!("It fails after test {other}."),
            Company::AfterAll => "It fails after all of those before it.".to_owned(),
        };
        Some(format!(
            "Test {} passes alone, so state is left from an earlier test. {shown}",
            self.test
        ))
    }
}

/// Makes `judgement` name the failing test, and show that alone, if it is certain which.
pub fn narrow(referee: Referee, case: &Case, judgement: &mut Judgement) -> Result<(), Failure> {
    let Some(test) = isolate(referee, None, case, judgement)? else {
        return Ok(());
    };
    let (place, reason) = (test.place, &test.judgement.reason);
    if test.judgement.verdict == judgement.verdict {
        judgement.reason = format!("{place}: {reason}");
        judgement.evidence.clear();
    } else {
        let verdict = test.judgement.verdict.code();
        (judgement.evidence).push(format!(
            "The first failure is {verdict} on {place}: {reason}"
        ));
    }
    judgement.evidence.extend(place.remark());
    let lines = small_failure::with_input(&test.case, Some(&test.output), &test.judgement);
    judgement.evidence.extend(lines);
    Ok(())
}

/// The test of `case` that got this `judgement` from `referee`, if it is certain which.
pub fn isolate(
    referee: Referee,
    reference: Option<Referee>,
    case: &Case,
    judgement: &Judgement,
) -> Result<Option<Isolated>, Failure> {
    let is_wanted = matches!(
        judgement.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    );
    if !is_wanted || referee.rules.interactor.is_some() || judgement.usage.time > SLOWEST_RUN {
        return Ok(None);
    }
    let isolated = search(referee, reference, case);
    interrupt::check()?;
    Ok(isolated)
}

fn search(referee: Referee, reference: Option<Referee>, case: &Case) -> Option<Isolated> {
    let text = text_of(&case.input)?;
    let input = &Input::parse(&text)?;
    let expected = match case.expected.as_deref().filter(|_| reference.is_none()) {
        Some(file) => Some(text_of(file)?),
        None => None,
    };
    let answers = expected.as_deref().map(Answers::new);
    let files = Scratch::new().ok()?;
    let scratch = &files.path;
    let runner = &Runner {
        program: Referee { scratch, ..referee },
        reference: reference.map(|it| Referee { scratch, ..it }),
        whole: case,
        deadline: Instant::now() + TIME_ALLOWED,
    };
    let patterns = input.patterns().into_iter().take(PATTERNS_TRIED);
    let found = patterns.map(Some).chain([None]).find_map(|pattern| {
        let layout = Layout {
            input,
            runner,
            pattern,
        };
        let answers = answers.as_ref();
        Search { layout, answers }.find()
    })?;
    Some(Isolated {
        place: Place {
            test: found.test,
            count: input.count,
            company: found.company,
        },
        case: found.case,
        judgement: found.judgement,
        output: runner.program.output(),
        _files: files,
    })
}
