//! What the judge says of one run.

use crate::cli::terminal::Color;
use crate::judge::process::Usage;
use crate::judge::score::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// The program kept to its limits, and there was nothing to compare its output with.
    NotCompared,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The fault is the case's or the checker's. The name is testlib's.
    Fail,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::NotCompared => "RAN",
            Verdict::WrongAnswer => "WA",
            Verdict::PresentationError => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::Fail => "FAIL",
        }
    }

    pub fn from_code(code: &str) -> Option<Verdict> {
        let all = [
            Self::Accepted,
            Self::NotCompared,
            Self::WrongAnswer,
            Self::PresentationError,
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::OutputLimit,
            Self::RuntimeError,
            Self::CompileError,
            Self::Fail,
        ];
        all.into_iter().find(|verdict| verdict.code() == code)
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::NotCompared)
    }

    pub fn color(self) -> Color {
        match self {
            Verdict::Accepted => Color::Green,
            Verdict::PresentationError | Verdict::NotCompared => Color::Yellow,
            Verdict::Fail => Color::Magenta,
            _ => Color::Red,
        }
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    /// What the checker or the interactor has awarded.
    pub score: Option<Score>,
    /// The cause in one line. `Accepted` seldom has one.
    pub reason: String,
    /// Lines that show the cause, ready to print.
    pub evidence: Vec<String>,
    /// The end of what the program wrote there.
    pub stderr: Vec<u8>,
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Judgement {
            verdict,
            usage: Usage::default(),
            score: None,
            reason: reason.into(),
            evidence: Vec::new(),
            stderr: Vec::new(),
        }
    }

    /// Adds quoted lines to the evidence.
    pub fn quoting(mut self, label: &str, lines: Vec<String>) -> Self {
        self.evidence.extend(labelled(label, lines));
        self
    }
}

/// Sets `lines` behind a bar, with `label` before the first.
pub fn labelled(label: &str, lines: Vec<String>) -> impl Iterator<Item = String> + '_ {
    lines.into_iter().enumerate().map(move |(index, line)| {
        let row = format!("{:>10} | {line}", if index == 0 { label } else { "" });
        row.trim_end().to_owned()
    })
}
