//! Tries input after input, until one fails or enough have passed.

use std::time::Instant;

use super::batch::{self, Passage, Step};
use super::finding::Finding;
use super::growth::Growth;
use super::recipe::{Recipe, Scale};
use super::trial::Trials;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{counted, Color, Palette, Progress};

/// The most inputs that a job takes at a time. Even one job is worth starting, since it starts
/// programs faster than we do. More would plan too far ahead of what a slow reference can do.
const BATCH: usize = 32;
/// A batch is no longer than this, so that the line of progress stays fresh.
const BATCH_SECONDS: f64 = 0.25;
/// After so many seeds in a row with no case, there will be none.
const MOST_IN_VAIN: usize = 1000;

pub struct Search {
    pub growth: Growth,
    first_seed: u64,
    next_seed: u64,
    passed: usize,
    unanswered: usize,
    in_vain: usize,
    most_tokens: usize,
    /// The hash of the first input, while all have been the same.
    only_input: Option<u64>,
}

impl Search {
    pub fn from_seed(seed: u64) -> Search {
        Search {
            growth: Growth::new(),
            first_seed: seed,
            next_seed: seed,
            passed: 0,
            unanswered: 0,
            in_vain: 0,
            most_tokens: 0,
            only_input: None,
        }
    }

    /// Returns the first failure among so many cases.
    pub fn run(
        &mut self,
        trials: &Trials,
        cases: usize,
        jobs: usize,
    ) -> Result<Option<Finding>, Failure> {
        let (started, mut progress) = (Instant::now(), Progress::stderr());
        while self.passed < cases {
            let rate = self.passed as f64 / started.elapsed().as_secs_f64().max(1e-3);
            let in_time = (rate * BATCH_SECONDS) as usize;
            let batch = in_time.clamp(jobs, jobs.saturating_mul(BATCH));
            // The first trial is alone, since it shows how long the others may take.
            let at_once = match self.passed {
                0 => 1,
                passed => batch.min(cases - passed),
            };
            let steps: Vec<Step> = (0..at_once).map(|_| self.next_step(trials)).collect();
            progress.show(format_args!(
                "{} of {cases} passed, {rate:.0} a second; trying {}",
                self.passed, steps[0].recipe
            ));
            let (passages, finding) = batch::run(trials, &steps, jobs, &self.growth)?;
            if finding.is_some() {
                return Ok(finding);
            }
            for passage in passages {
                self.record(&steps[passage.step].recipe, &passage);
            }
            self.in_vain += at_once;
            if self.in_vain > MOST_IN_VAIN.max(at_once) {
                trials.generate(&steps[0].recipe)??;
                return Err("every input has become too much for the reference".into());
            }
        }
        Ok(None)
    }

    fn next_step(&mut self, trials: &Trials) -> Step {
        let (scale, patience) = match trials.has_kit {
            true => (self.growth.next_scale(), self.growth.patience()),
            false => (Scale::Usual, None),
        };
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        Step {
            recipe: Recipe { seed, scale },
            patience,
        }
    }

    fn record(&mut self, recipe: &Recipe, passage: &Passage) {
        (self.growth).learn(&recipe.scale, passage.time, passage.is_answered);
        if !passage.is_answered {
            self.unanswered += 1;
            return;
        }
        let is_same = self.passed == 0 || self.only_input == Some(passage.hash);
        self.only_input = is_same.then_some(passage.hash);
        self.most_tokens = self.most_tokens.max(passage.tokens);
        (self.passed, self.in_vain) = (self.passed + 1, 0);
    }

    /// What a search that found nothing has shown.
    pub fn summary(&self, trials: &Trials) -> String {
        let verb = if trials.compares { "passed" } else { "ran" };
        let color = match trials.compares && self.complaint().is_none() {
            true => Color::Green,
            false => Color::Yellow,
        };
        let count = format!("{} {verb}", counted(self.passed, "case"));
        let (first, last) = (self.first_seed, self.next_seed.wrapping_sub(1));
        let count = Palette::stdout().paint(color, count);
        let mut summary = format!("{count}, from seed {first} to {last}");
        if let Some((complaint, advice)) = self.complaint() {
            note(format_args!(
                "warning: {complaint}, so this shows little; the generator must {advice}"
            ));
            summary += &format!(", but {complaint}");
        } else if trials.has_kit {
            summary += &format!(", of up to {}", counted(self.most_tokens, "token"));
            if self.growth.is_held_back() {
                summary += ", since larger ones are slow";
            }
        }
        if self.unanswered > 0 {
            summary += &format!("; {} more were too much for the reference", self.unanswered);
        }
        if trials.has_kit && trials.compares {
            summary += "\nAdd --max to try the largest inputs, for time, memory and overflows.";
        }
        summary + "\n"
    }

    /// What is wrong with the inputs, and what the generator should do. A thousand passes of one
    /// input are one pass.
    fn complaint(&self) -> Option<(&'static str, &'static str)> {
        if self.most_tokens == 0 {
            Some(("every input was empty", "print the input on its stdout"))
        } else if self.only_input.is_some() && self.passed > 1 {
            let advice = "seed itself with its first argument";
            Some(("every input was the same", advice))
        } else {
            None
        }
    }
}
