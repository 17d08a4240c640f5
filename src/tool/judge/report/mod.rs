//! Prints verdicts, for people or as JSON lines, and sums them up.

pub mod explain;
mod rows;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::rows::{indented, row, unbuilt_row};
use self::rows::{megabytes, memory_text, NO_PROGRAM};
use crate::cli::json::Json;
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::terminal::{counted, printable, short_path, Color, Palette};
use crate::judge::cases::Case;
use crate::judge::grade::Grade;
use crate::judge::process::Usage;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::score::Score;

/// Later failures get one line each.
const FAILURES_IN_FULL: usize = 3;

pub struct Report {
    json: bool,
    palette: Palette,
    problem: Option<String>,
    /// Those of `--vary` that the program has for now.
    variables: Vec<(String, String)>,
    name_width: usize,
    failures_shown: usize,
    tally: BTreeMap<Verdict, usize>,
    worst: Usage,
    first_failure: Option<Verdict>,
    /// The first case or problem that could not be judged.
    trouble: Option<String>,
}

impl Report {
    pub fn new(json: bool) -> Self {
        Report {
            json,
            palette: Palette::stdout(),
            problem: None,
            variables: Vec::new(),
            name_width: 0,
            failures_shown: 0,
            tally: BTreeMap::new(),
            worst: Usage::default(),
            first_failure: None,
            trouble: None,
        }
    }

    /// Has each line of JSON from here on name the variables that the program is given.
    pub fn set_variables(&mut self, variables: &[(String, String)]) {
        self.variables = variables.to_vec();
    }

    /// Starts the cases of a problem, or of a command. `file` is the bundle that is judged.
    pub fn open(
        &mut self,
        problem: Option<&str>,
        file: Option<&Path>,
        cases: &[Case],
    ) -> Result<(), Failure> {
        self.problem = problem.map(str::to_owned);
        self.name_width = cases
            .iter()
            .map(|case| case.name.chars().count())
            .max()
            .unwrap_or(0);
        self.failures_shown = 0;
        let Some(name) = problem.filter(|_| !self.json) else {
            return Ok(());
        };
        let file = file.map_or(String::new(), |file| format!(": {}", short_path(file)));
        print(format!(
            "{}{file}\n",
            self.palette.paint(Color::Bold, printable(name))
        ))
    }

    /// `score` is what the row says of the score.
    pub fn add(
        &mut self,
        case: &Case,
        judgement: &Judgement,
        score: Option<String>,
    ) -> Result<(), Failure> {
        *self.tally.entry(judgement.verdict).or_default() += 1;
        self.worst = self.worst.worst(judgement.usage);
        if judgement.verdict.is_failure() {
            self.first_failure.get_or_insert(judgement.verdict);
        }
        if judgement.verdict == Verdict::Fail && self.trouble.is_none() {
            let input = short_path(&case.input);
            self.trouble = Some(format!("cannot judge {input}: {}", judgement.reason));
        }
        if self.json {
            return print(format!("{}\n", self.json_line(case, judgement)));
        }
        let in_full = !judgement.evidence.is_empty() && self.failures_shown < FAILURES_IN_FULL;
        self.failures_shown += usize::from(in_full && judgement.verdict.is_failure());
        let name = format!("{:1$}", printable(&case.name), self.name_width);
        let evidence = if in_full {
            indented(&judgement.evidence)
        } else {
            String::new()
        };
        print(row(&name, judgement, score, self.palette) + &evidence)
    }

    /// Whether the next failure will be shown with its evidence.
    pub fn wants_evidence(&self) -> bool {
        !self.json && self.failures_shown < FAILURES_IN_FULL
    }

    /// Adds lines under the verdict of `case`. Beside JSON, they go to stderr, after its name.
    pub fn remark(&self, case: &Case, lines: &[String]) -> Result<(), Failure> {
        if !self.json {
            return print(indented(lines));
        }
        for line in lines {
            note(format_args!("{}: {line}", printable(&case.name)));
        }
        Ok(())
    }

    /// Prints a line for people. JSON goes without it.
    pub fn say(&self, line: &str) -> Result<(), Failure> {
        match self.json {
            true => Ok(()),
            false => print(format!("{line}\n")),
        }
    }

    /// Fails every case. People get one row, which keeps the compiler's words in sight.
    pub fn add_unbuilt(&mut self, verdict: Verdict, cases: &[Case]) -> Result<(), Failure> {
        self.first_failure.get_or_insert(verdict);
        if self.json {
            let judgement = Judgement::new(verdict, NO_PROGRAM);
            return cases
                .iter()
                .try_for_each(|case| self.add(case, &judgement, None));
        }
        *self.tally.entry(verdict).or_default() += cases.len();
        print(unbuilt_row(verdict, self.palette))
    }

    /// Prints a scored package's groups, and its total.
    pub fn add_grades(&self, grades: &[Grade]) -> Result<(), Failure> {
        let worded = |Grade { score, maximum, .. }: &Grade| match maximum {
            Some(maximum) => format!("{score} of {}", Score::from(*maximum)),
            None => score.to_string(),
        };
        let Some((total, groups)) = grades.split_last() else {
            return Ok(());
        };
        for group in groups {
            let (name, verdict) = (printable(&group.name), group.verdict.code());
            self.say(&format!("Group {name}: {verdict}, {}", worded(group)))?;
        }
        self.say(&format!("Total score {}", worded(total)))
    }

    /// Notes why a problem has no verdict. The first such cause becomes the command's error.
    pub fn add_trouble(&mut self, cause: String) {
        self.trouble.get_or_insert(cause);
    }

    /// That of the first failure. Without one, `Fail` if something could not be judged.
    pub fn verdict(&self) -> Verdict {
        let otherwise = self
            .trouble
            .as_ref()
            .map_or(Verdict::Accepted, |_| Verdict::Fail);
        self.first_failure.unwrap_or(otherwise)
    }

    /// Prints the tally. A case that could not be judged is an error.
    pub fn close(mut self) -> Result<Answer, Failure> {
        let uncompared = self.tally.remove(&Verdict::NotCompared).unwrap_or(0);
        let total: usize = self.tally.values().sum();
        let passed = self.tally.remove(&Verdict::Accepted).unwrap_or(0);
        if total > 0 {
            self.say(&self.summary(passed, total, uncompared))?;
        }
        match self.trouble {
            Some(trouble) => Err(trouble.into()),
            None => Ok(Answer::success_if(total > 0 && passed == total)),
        }
    }

    /// Only failures are left in the tally.
    fn summary(&self, passed: usize, total: usize, uncompared: usize) -> String {
        let failures = self.tally.iter();
        let failures: Vec<_> = failures
            .map(|(it, count)| format!("{count} {}", it.code()))
            .collect();
        let score = format!("{passed} of {} passed", counted(total, "case"));
        let (seconds, memory) = (self.worst.time.as_secs_f64(), memory_text(self.worst));
        let summary = match failures.is_empty() {
            true => {
                let score = self.palette.paint(Color::Green, score);
                format!("{score}, in at most {seconds:.3} s and {memory}")
            }
            false => format!(
                "{}: {}",
                self.palette.paint(Color::Red, score),
                failures.join(", ")
            ),
        };
        match uncompared {
            0 => summary,
            more => format!("{summary}; {more} more not compared"),
        }
    }

    fn json_line(&self, case: &Case, judgement: &Judgement) -> Json {
        let mut members = Vec::new();
        members.extend(self.problem.as_deref().map(|name| ("problem", name.into())));
        members.extend([
            ("case", case.name.as_str().into()),
            ("verdict", judgement.verdict.code().into()),
            (
                "seconds",
                Json::rounded(judgement.usage.time.as_secs_f64(), 3),
            ),
            (
                "memory_mb",
                megabytes(judgement.usage)
                    .map(|amount| Json::rounded(amount, 1))
                    .into(),
            ),
        ]);
        if !self.variables.is_empty() {
            members.push(("environment", Json::from_pairs(&self.variables)));
        }
        members.extend(judgement.score.map(|score| ("score", score.into())));
        if judgement.verdict != Verdict::Accepted {
            members.push(("reason", judgement.reason.as_str().into()));
        }
        Json::object(members)
    }
}
