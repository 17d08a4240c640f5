//! Prints verdicts, for people or as JSON lines, and sums them up.

pub mod explain;

use std::collections::BTreeMap;
use std::path::Path;

use crate::cli::json::Json;
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::terminal::{counted, printable, short_path, Color, Palette};
use crate::cli::units;
use crate::judge::cases::Case;
use crate::judge::process::Usage;
use crate::judge::referee::verdict::{Judgement, Verdict};

/// Later failures get one line each.
const FAILURES_IN_FULL: usize = 3;
const NO_PROGRAM: &str = "the judge could not build this submission";

pub struct Report {
    json: bool,
    palette: Palette,
    problem: Option<String>,
    name_width: usize,
    failures_shown: usize,
    tally: BTreeMap<Verdict, usize>,
    worst: Usage,
    /// The first case or problem that could not be judged.
    trouble: Option<String>,
}

impl Report {
    pub fn new(json: bool) -> Self {
        Report {
            json,
            palette: Palette::stdout(),
            problem: None,
            name_width: 0,
            failures_shown: 0,
            tally: BTreeMap::new(),
            worst: Usage::default(),
            trouble: None,
        }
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
        self.worst.time = self.worst.time.max(judgement.usage.time);
        self.worst.memory = self.worst.memory.max(judgement.usage.memory);
        if judgement.verdict == Verdict::Fail && self.trouble.is_none() {
            let input = short_path(&case.input);
            self.trouble = Some(format!("cannot judge {input}: {}", judgement.reason));
        }
        if self.json {
            return print(format!("{}\n", self.json_line(case, judgement)));
        }
        let in_full = !judgement.evidence.is_empty() && self.failures_shown < FAILURES_IN_FULL;
        self.failures_shown += usize::from(in_full);
        let name = format!("{:1$}", printable(&case.name), self.name_width);
        let evidence = if in_full {
            indented(&judgement.evidence)
        } else {
            String::new()
        };
        print(row(&name, judgement, score, self.palette) + &evidence)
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
        if self.json {
            let judgement = Judgement::new(verdict, NO_PROGRAM);
            return cases
                .iter()
                .try_for_each(|case| self.add(case, &judgement, None));
        }
        *self.tally.entry(verdict).or_default() += cases.len();
        print(unbuilt_row(verdict, self.palette))
    }

    /// Notes a problem whose cases could not be run.
    pub fn skip(&mut self, problem: &str) {
        self.trouble
            .get_or_insert_with(|| format!("{problem} was not judged"));
    }

    /// Prints the tally. A case that could not be judged is an error.
    pub fn close(self) -> Result<Answer, Failure> {
        let total: usize = self.tally.values().sum();
        let passed = self.tally.get(&Verdict::Accepted).copied().unwrap_or(0);
        if !self.json && total > 0 {
            let failures = self
                .tally
                .iter()
                .filter(|(&verdict, _)| verdict != Verdict::Accepted);
            let failures: Vec<_> = failures
                .map(|(verdict, count)| format!("{count} {}", verdict.code()))
                .collect();
            let score = format!("{passed} of {} passed", counted(total, "case"));
            let (seconds, memory) = (self.worst.time.as_secs_f64(), memory_text(self.worst));
            print(match failures.is_empty() {
                true => format!(
                    "{}, in at most {seconds:.3} s and {memory}\n",
                    self.palette.paint(Color::Green, score)
                ),
                false => format!(
                    "{}: {}\n",
                    self.palette.paint(Color::Red, score),
                    failures.join(", ")
                ),
            })?;
        }
        match self.trouble {
            Some(trouble) => Err(trouble.into()),
            None => Ok(Answer::success_if(total > 0 && passed == total)),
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
        members.extend(judgement.score.map(|score| ("score", score.into())));
        if judgement.verdict != Verdict::Accepted {
            members.push(("reason", judgement.reason.as_str().into()));
        }
        Json::object(members)
    }
}

/// `WA   sample  0.002 s    1.9 MB  line 3 has a trailing space`
pub fn row(name: &str, judgement: &Judgement, score: Option<String>, palette: Palette) -> String {
    let Judgement {
        verdict,
        usage,
        reason,
        ..
    } = judgement;
    let code = palette.paint(verdict.color(), format!("{:4}", verdict.code()));
    let (seconds, memory) = (usage.time.as_secs_f64(), memory_text(*usage));
    let score = score.map_or(String::new(), |score| score + "  ");
    let row = format!("{code} {name} {seconds:6.3} s {memory:>9}  {score}{reason}");
    format!("{}\n", row.trim_end())
}

pub fn unbuilt_row(verdict: Verdict, palette: Palette) -> String {
    let code = palette.paint(verdict.color(), format!("{:4}", verdict.code()));
    format!("{code} {NO_PROGRAM}\n")
}

pub fn indented(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| ["     ", line, "\n"].concat())
        .collect()
}

fn megabytes(usage: Usage) -> Option<f64> {
    usage.memory.map(units::megabytes)
}

fn memory_text(usage: Usage) -> String {
    megabytes(usage).map_or("? MB".to_owned(), |amount| format!("{amount:.1} MB"))
}
