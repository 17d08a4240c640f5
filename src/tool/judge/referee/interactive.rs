//! The verdict of a dialogue between the program and an interactor.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use super::arbiter::Arbiter;
use super::rules::Rules;
use super::verdict::{labelled, Judgement, Verdict};
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::diff::{quote_end, QUOTED_LINES};
use crate::judge::process::{self, Course, Dialogue, Launch, Run, Speaker, Turn};
use crate::project::files;

pub struct Conversation<'a> {
    pub interactor: &'a Arbiter,
    pub rules: &'a Rules,
    pub scratch: &'a Path,
    /// The file for what the program says.
    pub said: &'a Path,
    /// The file that the interactor may write for a checker.
    pub written: &'a Path,
    pub assess: &'a dyn Fn(&Path) -> Result<Judgement, Failure>,
}

impl Conversation<'_> {
    /// Also returns the program's run.
    pub fn judge(&self, program: Launch, case: &Case) -> Result<(Judgement, Run), Failure> {
        let interactor = self.interactor;
        files::write(self.written, "")?;
        let answer = case.expected.as_deref();
        let arguments = interactor.prepare(case, self.written, answer, self.scratch)?;
        let arguments: Vec<&OsStr> = arguments.iter().map(AsRef::as_ref).collect();
        let asking = Launch {
            program: &interactor.program,
            arguments: &arguments,
            limits: self.rules.arbiter_limits(),
        };
        let accepts = |status| interactor.accepts(status);
        let dialogue = process::converse(program, asking, &accepts, self.said)?;
        let mut judgement = self.blame(&dialogue, case)?;
        if judgement.verdict == Verdict::Accepted {
            judgement = self.review(case, judgement)?;
        }
        if judgement.verdict.is_failure() {
            let said = transcript(&dialogue.last_turns, interactor.title);
            judgement.evidence.splice(..0, said);
        }
        Ok((judgement, dialogue.program))
    }

    fn blame(&self, dialogue: &Dialogue, case: &Case) -> Result<Judgement, Failure> {
        let (title, run) = (self.interactor.title, &dialogue.interactor);
        let ruling = self.interactor.ruling(run, None, case, self.scratch)?;
        let fault = self.rules.own_fault(&dialogue.program);
        Ok(match dialogue.course {
            Course::Deadlock => Judgement::new(
                Verdict::TimeLimit,
                "both sides wait; does the program flush its output after each line?",
            ),
            Course::InteractorHung => {
                let reason = format!("the {title} hangs: it neither reads nor speaks");
                Judgement::new(Verdict::Fail, reason).quoting(title, quote_end(&run.stderr_end))
            }
            Course::Endless => Judgement::new(
                Verdict::TimeLimit,
                format!("the program was still asking when the {title} had used up its own limits"),
            ),
            Course::Abandoned => fault.unwrap_or(ruling),
            Course::Decided if ruling.verdict == Verdict::Accepted => fault.unwrap_or(ruling),
            Course::Decided => ruling,
        })
    }

    /// The interactor has accepted. Its output file is judged only if the user says how.
    fn review(&self, case: &Case, mut ruling: Judgement) -> Result<Judgement, Failure> {
        let written = self.written;
        if self.rules.comparison.is_chosen() {
            let second = (self.assess)(written)?;
            let earlier = ruling.score.filter(|_| second.verdict == Verdict::Accepted);
            let score = second.score.or(earlier);
            return Ok(Judgement { score, ..second });
        }
        let mut files = [Some(written), case.expected.as_deref()].into_iter();
        let has_text = |file: Option<_>| file.and_then(|path| fs::metadata(path).ok());
        if files.all(|file| has_text(file).is_some_and(|file| file.len() > 0))
            && (self.assess)(written)?.verdict == Verdict::WrongAnswer
        {
            ruling.reason = "the interactor's output file is not the expected one; \
                             --checker or --tokens would judge it"
                .to_owned();
        }
        Ok(ruling)
    }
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
