//! What came of each program, as a table or as JSON.

use super::task::Task;
use crate::cli::json::Json;
use crate::cli::program::Answer;
use crate::cli::terminal::{counted, printable, Color, Palette};
use crate::judge::referee::verdict::Verdict;
use crate::project::columns::{self, Align};

const COLUMNS: [(&str, Align); 6] = [
    ("verdict", Align::Left),
    ("program", Align::Left),
    ("problem", Align::Left),
    ("cases", Align::Right),
    ("slowest", Align::Right),
    ("remark", Align::Left),
];

#[derive(Default)]
pub struct Outcome {
    /// The first that is not `Accepted`, if any. `None` if the program was not verified.
    pub verdict: Option<Verdict>,
    /// It passed before, and has not been run again.
    pub is_unchanged: bool,
    /// How many were run.
    pub cases: usize,
    /// Of the slowest.
    pub seconds: f64,
    pub failed_case: Option<String>,
    /// Why it failed or was not verified, in one line.
    pub reason: String,
    /// More on a failure, for stderr.
    pub details: String,
}

impl Outcome {
    pub fn not_verified(reason: impl Into<String>) -> Outcome {
        Outcome {
            reason: reason.into(),
            ..Outcome::default()
        }
    }

    /// For a failure before any case. The first line of `message` is the reason.
    pub fn failed(verdict: Verdict, message: &str) -> Outcome {
        let (reason, details) = message.split_once('\n').unwrap_or((message, ""));
        Outcome {
            verdict: Some(verdict),
            details: details.to_owned(),
            ..Outcome::not_verified(reason)
        }
    }

    pub fn is_failure(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_failure)
    }

    fn members(&self) -> [(&'static str, Json); 6] {
        let reason = Some(self.reason.as_str()).filter(|it| !it.is_empty());
        [
            ("verdict", self.verdict.map(Verdict::code).into()),
            ("unchanged", self.is_unchanged.into()),
            ("cases", self.cases.into()),
            ("seconds", Json::rounded(self.seconds, 3)),
            ("failed_case", self.failed_case.as_deref().into()),
            ("reason", reason.into()),
        ]
    }

    /// A line of `--json`.
    pub fn json(&self, task: &Task) -> Json {
        let subject = [
            ("program", task.binary.name.as_str().into()),
            ("package", task.package.name.as_str().into()),
            ("url", task.url.as_str().into()),
        ];
        Json::object(subject.into_iter().chain(self.members()))
    }

    /// A job is another process, so its outcome travels as text.
    pub fn pack(&self) -> Json {
        let details = ("details", self.details.as_str().into());
        Json::object(self.members().into_iter().chain([details]))
    }

    pub fn unpack(json: &Json) -> Outcome {
        let text = |key| json[key].as_str().map(str::to_owned);
        Outcome {
            verdict: json["verdict"].as_str().and_then(Verdict::from_code),
            is_unchanged: json["unchanged"].as_bool().unwrap_or_default(),
            cases: json["cases"].as_f64().unwrap_or_default() as usize,
            seconds: json["seconds"].as_f64().unwrap_or_default(),
            failed_case: text("failed_case"),
            reason: text("reason").unwrap_or_default(),
            details: text("details").unwrap_or_default(),
        }
    }

    pub fn remark(&self) -> String {
        match (self.verdict, &self.failed_case) {
            (None, _) => format!("not verified: {}", self.reason),
            (_, Some(case)) => format!("{}: {}", printable(case), self.reason),
            _ if self.is_unchanged => "unchanged".to_owned(),
            _ => self.reason.clone(),
        }
    }

    fn cells(&self, task: &Task) -> Vec<String> {
        let if_run = |text: String| if self.cases > 0 { text } else { String::new() };
        vec![
            self.verdict.map_or("-", Verdict::code).to_owned(),
            printable(&task.binary.name),
            printable(task.problem_name()),
            if_run(self.cases.to_string()),
            if_run(format!("{:.3} s", self.seconds)),
            self.remark(),
        ]
    }
}

/// Failures come last, where the eye is when the command ends.
pub fn table(tasks: &[Task], outcomes: &[Outcome]) -> String {
    let mut sorted: Vec<(&Task, &Outcome)> = tasks.iter().zip(outcomes).collect();
    sorted.sort_by_key(|(_, outcome)| outcome.verdict);
    let rows: Vec<_> = sorted.iter().map(|(task, it)| it.cells(task)).collect();
    let (mut lines, palette) = (columns::lines(&COLUMNS, &rows), Palette::stdout());
    for (line, (_, outcome)) in lines[1..].iter_mut().zip(&sorted) {
        match outcome.verdict {
            Some(verdict) => {
                let code = verdict.code();
                line.replace_range(..code.len(), &palette.paint(verdict.color(), code));
            }
            None => *line = palette.paint(Color::Dim, &line),
        }
    }
    lines.push(tally(outcomes));
    lines.join("\n") + "\n"
}

/// To have verified nothing is no success.
pub fn answer(outcomes: &[Outcome]) -> Answer {
    let has_verdict = outcomes.iter().any(|it| it.verdict.is_some());
    Answer::success_if(has_verdict && !outcomes.iter().any(Outcome::is_failure))
}

fn tally(outcomes: &[Outcome]) -> String {
    let count = |wanted: fn(&Outcome) -> bool| outcomes.iter().filter(|it| wanted(it)).count();
    format!(
        "{}: {} passed ({} unchanged), {} failed, {} not verified",
        counted(outcomes.len(), "program"),
        count(|it| it.verdict == Some(Verdict::Accepted)),
        count(|it| it.is_unchanged),
        count(Outcome::is_failure),
        count(|it| it.verdict.is_none()),
    )
}
