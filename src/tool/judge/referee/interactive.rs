//! The verdict of a dialogue between the program and an interactor.

use std::ffi::OsStr;
use std::fs;

use super::arbiter::Arbiter;
use super::{own_fault, Referee};
use crate::cli::files;
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::diff::{quote_end, QUOTED_LINES};
use crate::judge::process::{self, Course, Dialogue, Ending, Launch, Limits, Run, Speaker, Turn};
use crate::judge::referee::verdict::{labelled, Judgement, Verdict};

impl Referee<'_> {
    /// Also returns the program's run.
    pub(super) fn converse(
        &self,
        interactor: &Arbiter,
        case: &Case,
        limits: Limits,
    ) -> Result<(Judgement, Run), Failure> {
        let written = self.interactor_output();
        files::write(&written, "")?;
        let answer = case.expected.as_deref();
        let arguments = interactor.prepare(case, &written, answer, self.scratch)?;
        let arguments: Vec<&OsStr> = arguments.iter().map(AsRef::as_ref).collect();
        let answering = Launch {
            program: self.program,
            arguments: &[],
            limits,
        };
        let asking = Launch {
            program: &interactor.program,
            arguments: &arguments,
            limits: self.rules.helper_limits(),
        };
        let accepts = |status| interactor.accepts(status);
        let dialogue = process::converse(answering, asking, &accepts, &self.output())?;
        let mut judgement = self.blame(interactor, &dialogue)?;
        if judgement.verdict == Verdict::Accepted {
            judgement = self.review(case, judgement)?;
        }
        if judgement.verdict != Verdict::Accepted {
            let said = transcript(&dialogue.last_turns, interactor.title);
            judgement.evidence.splice(..0, said);
        }
        Ok((judgement, dialogue.program))
    }

    fn blame(&self, interactor: &Arbiter, dialogue: &Dialogue) -> Result<Judgement, Failure> {
        let (title, run) = (interactor.title, &dialogue.interactor);
        let ruling = interactor.ruling(run, None, self.scratch)?;
        let fault = own_fault(&dialogue.program);
        Ok(match dialogue.course {
            Course::Deadlock => Judgement::new(
                Verdict::TimeLimit,
                "both sides wait; does the program flush its output after each line?",
            ),
            Course::InteractorHung => {
                let reason = format!("the {title} hangs: it neither reads nor speaks");
                Judgement::new(Verdict::Fail, reason).quoting(title, quote_end(&run.stderr_end))
            }
            Course::Abandoned => fault.unwrap_or(ruling),
            Course::Decided if ruling.verdict == Verdict::Accepted => fault.unwrap_or(ruling),
            Course::Decided if is_uncaught_exception(run) => Judgement {
                verdict: Verdict::Fail,
                reason: format!("the {title} crashed with an uncaught exception"),
                ..ruling
            },
            Course::Decided => ruling,
        })
    }

    /// The interactor has accepted. Its output file is judged only if the user says how.
    fn review(&self, case: &Case, mut ruling: Judgement) -> Result<Judgement, Failure> {
        let written = self.interactor_output();
        if self.rules.comparison.is_chosen() {
            let second = self.assess(case, &written)?;
            let earlier = ruling.score.filter(|_| second.verdict == Verdict::Accepted);
            let score = second.score.or(earlier);
            return Ok(Judgement { score, ..second });
        }
        let mut files = [Some(&written), case.expected.as_ref()].into_iter();
        let has_text = |file: Option<_>| file.and_then(|path| fs::metadata(path).ok());
        if files.all(|file| has_text(file).is_some_and(|file| file.len() > 0))
            && self.assess(case, &written)?.verdict == Verdict::WrongAnswer
        {
            ruling.reason = "the interactor's output file is not the expected one; \
                             --checker or --tokens would judge it"
                .to_owned();
        }
        Ok(ruling)
    }
}

/// Python and Java then exit with 1, which is also testlib's code for a wrong answer. Python's
/// `EOFError` is no crash of the interactor: the program has left too early.
fn is_uncaught_exception(run: &Run) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr_end);
    let has = |start| stderr.lines().any(|line| line.starts_with(start));
    let traces = ["Traceback (most", "  File \"", "Exception in thread"];
    matches!(run.ending, Ending::Exited(status) if status.code() == Some(1))
        && traces.into_iter().any(has)
        && !has("EOFError")
}

/// The last lines of the dialogue, each turn under its speaker's name.
fn transcript(turns: &[Turn], title: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (speaker, said) in turns.iter().rev() {
        if lines.len() >= QUOTED_LINES {
            lines.splice(..0, labelled("", vec!["…".to_owned()]));
            break;
        }
        let name = match speaker {
            Speaker::Program => "program",
            Speaker::Interactor => title,
        };
        let mut turn = quote_end(said);
        if let Some(last) = turn.last_mut().filter(|_| !said.ends_with(b"\n")) {
            *last += " (no newline)";
        }
        lines.splice(..0, labelled(name, turn));
    }
    if lines.is_empty() {
        lines.push("Neither side has printed anything.".to_owned());
    }
    lines
}
