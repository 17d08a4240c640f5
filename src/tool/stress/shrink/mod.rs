//! Looks for a smaller input that fails with the same verdict.
//!
//! Every candidate comes from the generator, so it is valid. Cutting pieces out of the failing
//! input would need to know its format, or it would find faults that no judge can provoke.

mod draws;
mod removal;
mod seeds;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use self::draws::{Oracle, Stop};
use super::finding::Finding;
use super::growth::Growth;
use super::kit::tape::Draw;
use super::recipe::{Measure, Recipe, Scale};
use super::trial::Trials;
use crate::cli::interrupt;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{counted, Progress};
use crate::judge::referee::verdict::Verdict;
use crate::judge::referee::Referee;

const TIME_ALLOWED: Duration = Duration::from_secs(15);
/// The search stops paying once it has gone this long with no gain, over so many attempts.
const TIME_IN_VAIN: Duration = Duration::from_secs(2);
const ATTEMPTS_IN_VAIN: usize = 30;
/// On an input of at most so many bytes, a time-out is taken for a hang, which shows sooner.
const HANGING_BYTES: usize = 4096;
const HANGING_TIME: Duration = Duration::from_millis(100);

/// Returns a smaller failure than `first`, if it finds one.
pub fn shrink(
    trials: &Trials,
    first: &Finding,
    growth: &Growth,
) -> Result<Option<Finding>, Failure> {
    match first.judgement.verdict {
        // What only the largest inputs show, or a large one that breaks a limit, needs its size.
        _ if matches!(first.recipe.scale, Scale::Largest(_)) => Ok(None),
        Verdict::TimeLimit | Verdict::MemoryLimit if first.measure.bytes > HANGING_BYTES => {
            Ok(None)
        }
        Verdict::TimeLimit => shrink_hang(trials, first, growth),
        _ => Shrinker::new(trials, first, growth).run(),
    }
}

/// Searches under a short time limit, and then confirms the result under the real one.
fn shrink_hang(
    trials: &Trials,
    first: &Finding,
    growth: &Growth,
) -> Result<Option<Finding>, Failure> {
    let mut rules = trials.referee.rules.clone();
    rules.time_limit = rules.time_limit.min(HANGING_TIME);
    let referee = Referee {
        rules: &rules,
        ..trials.referee
    };
    let hasty = Trials { referee, ..*trials };
    let Some(smaller) = Shrinker::new(&hasty, first, growth).run()? else {
        return Ok(None);
    };
    std::fs::rename(&smaller.case.input, trials.case(false).input)?;
    match trials.judge(&smaller.recipe, None) {
        Ok(outcome) if outcome.judgement.verdict == Verdict::TimeLimit => {
            Finding::of(trials, &smaller.recipe, outcome).map(Some)
        }
        _ => Ok(None),
    }
}

struct Shrinker<'a> {
    trials: &'a Trials<'a>,
    growth: &'a Growth,
    first: &'a Finding,
    smaller: Option<Finding>,
    /// The draws of the smallest input that the generator has made to fail, and its measure. A
    /// test that was cut out of an input may be smaller still.
    tape: Vec<Draw>,
    made: Measure,
    /// The hashes of the inputs that have been judged.
    seen: HashSet<u64>,
    attempts: usize,
    in_vain: usize,
    started: Instant,
    last_gain: Instant,
    /// The first trouble with a helper, which spoils only one candidate.
    trouble: Option<Failure>,
    progress: Progress,
}

impl<'a> Shrinker<'a> {
    fn new(trials: &'a Trials, first: &'a Finding, growth: &'a Growth) -> Shrinker<'a> {
        Shrinker {
            trials,
            growth,
            first,
            smaller: None,
            tape: Vec::new(),
            made: first.measure,
            seen: HashSet::new(),
            attempts: 0,
            in_vain: 0,
            started: Instant::now(),
            last_gain: Instant::now(),
            trouble: None,
            progress: Progress::stderr(),
        }
    }

    fn run(mut self) -> Result<Option<Finding>, Failure> {
        let recipe = &self.first.recipe;
        // However the search ends, what it has found is worth saving.
        if !self.trials.has_kit {
            let _ = seeds::shrink(&mut self, recipe.seed);
        } else if let Ok(Some((made, tape))) = self.trials.replay(recipe, &[]) {
            (self.made, self.tape) = (made, tape);
            let _ = draws::shrink(&mut self);
            let smaller = self.smaller.take().map(|it| it.isolated(self.trials));
            self.smaller = smaller.transpose()?;
        }
        self.progress.clear();
        if let Some(trouble) = self.trouble.filter(|_| interrupt::check().is_ok()) {
            note(format_args!("warning: {trouble}"));
        }
        let first = self.first.measure;
        let is_gain =
            |it: &Finding| it.measure.length() <= first.length() && it.measure.hash != first.hash;
        Ok(self.smaller.filter(is_gain))
    }

    /// Returns whether the recipe gives a smaller failure.
    fn attempt_seed(&mut self, recipe: &Recipe) -> Result<bool, Stop> {
        let best = self.smaller.as_ref().unwrap_or(self.first);
        // A larger input may hold a smaller test.
        let (length, has_tests) = (best.measure.length(), self.first.is_cut_out());
        self.attempt_with(|shrinker| {
            let measure = shrinker.trials.generate(recipe)??;
            if measure.length() >= length && !has_tests {
                return Ok(None);
            }
            let found = shrinker.judge(recipe, measure)?;
            let test = found.map(|it| it.isolated(shrinker.trials)).transpose()?;
            Ok(test.filter(|test| test.measure.length() < length))
        })
    }

    /// Keeps the count and the clock around one attempt.
    fn attempt_with(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<Option<Finding>, Failure>,
    ) -> Result<bool, Stop> {
        let is_in_vain = self.in_vain > ATTEMPTS_IN_VAIN && self.last_gain.elapsed() > TIME_IN_VAIN;
        if is_in_vain || self.started.elapsed() > TIME_ALLOWED || interrupt::check().is_err() {
            return Err(Stop);
        }
        let best = self.smaller.as_ref().unwrap_or(self.first);
        let tokens = counted(best.measure.tokens, "token");
        (self.progress).show(format_args!("Looking for a smaller input than {tokens}"));
        (self.attempts, self.in_vain) = (self.attempts + 1, self.in_vain + 1);
        match attempt(self) {
            Ok(Some(smaller)) => {
                (self.smaller, self.in_vain, self.last_gain) = (Some(smaller), 0, Instant::now())
            }
            Ok(None) => {}
            Err(failure) => drop(self.trouble.get_or_insert(failure)),
        }
        Ok(self.in_vain == 0)
    }

    /// The input that was just made, if it is new and fails as the first did.
    fn judge(&mut self, recipe: &Recipe, measure: Measure) -> Result<Option<Finding>, Failure> {
        if !self.seen.insert(measure.hash) {
            return Ok(None);
        }
        let outcome = self.trials.judge(recipe, self.growth.patience())?;
        let loses_answer = outcome.is_unanswered && self.first.case.expected.is_some();
        match outcome.judgement.verdict {
            Verdict::Fail => Err(outcome.judgement.reason.into()),
            verdict if verdict != self.first.judgement.verdict || loses_answer => Ok(None),
            _ => Finding::of(self.trials, recipe, outcome).map(Some),
        }
    }
}

impl Oracle for Shrinker<'_> {
    fn best(&self) -> &[Draw] {
        &self.tape
    }

    fn attempt(&mut self, tape: Vec<Draw>) -> Result<bool, Stop> {
        if tape == self.tape {
            return Ok(false);
        }
        let reaches = self.growth.usable_reaches();
        let recipe = Recipe {
            seed: self.attempts as u64,
            scale: Scale::Grown {
                size: 1,
                reach: reaches[self.attempts % reaches.len()],
            },
        };
        let named = Recipe {
            seed: self.first.recipe.seed,
            scale: Scale::Shrunk,
        };
        self.attempt_with(|shrinker| {
            let Some((made, tape)) = shrinker.trials.replay(&recipe, &tape)? else {
                return Ok(None);
            };
            let cost = |made: Measure, tape| (made.length(), draws::distance(tape));
            if cost(made, &tape) >= cost(shrinker.made, &shrinker.tape) {
                return Ok(None);
            }
            let found = shrinker.judge(&named, made)?;
            if found.is_some() {
                (shrinker.made, shrinker.tape) = (made, tape);
            }
            Ok(found)
        })
    }
}
