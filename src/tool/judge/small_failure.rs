//! A failure that fits on the screen is shown whole, so that an answer can be checked by eye.

use std::fs;
use std::path::{Path, PathBuf};

use super::referee::verdict::{labelled, Judgement, Verdict};
use super::referee::Referee;
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::diff::{quote_start, quoted_lines};
use crate::project::text::bytes_without_mark;

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;

/// Judges the case, and adds its files to the evidence of a failure if they are small.
pub fn judge(referee: Referee, case: &Case) -> Result<Judgement, Failure> {
    let mut judgement = referee.judge(case)?;
    if judgement.verdict.is_failure() && judgement.verdict != Verdict::Fail {
        if let Some(lines) = whole(case, output_of(referee).as_deref(), &judgement) {
            judgement.evidence = lines;
        }
    }
    Ok(judgement)
}

/// The last output, unless the evidence has it as one side of a dialogue.
pub fn output_of(referee: Referee) -> Option<PathBuf> {
    referee.rules.interactor.is_none().then(|| referee.output())
}

/// The evidence for a case that the user has never seen, with at least the start of its input.
pub fn with_input(case: &Case, output: Option<&Path>, judgement: &Judgement) -> Vec<String> {
    whole(case, output, judgement).unwrap_or_else(|| {
        let input = labelled("input", quote_start(&case.input).unwrap_or_default());
        judgement.evidence.iter().cloned().chain(input).collect()
    })
}

/// The evidence with the input, the expected output and `output` after it, if all three are small.
fn whole(case: &Case, output: Option<&Path>, judgement: &Judgement) -> Option<Vec<String>> {
    let mut lines: Vec<String> = labelled("input", small_lines(&case.input)?).collect();
    let mut answers = Vec::new();
    for (label, file) in [("expected", case.expected.as_deref()), ("output", output)] {
        if let Some(file) = file {
            answers.push((label, small_lines(file)?));
        }
    }
    // A checker's judgement has their first lines, which would stand twice.
    let mut is_quoted = false;
    let rest = judgement.evidence.iter().filter(|line| {
        match line.split_once(" |").map(|(label, _)| label.trim()) {
            Some("") => {}
            label => is_quoted = answers.iter().any(|answer| Some(answer.0) == label),
        }
        !is_quoted
    });
    let rest: Vec<String> = rest.cloned().collect();
    // The picture of a difference already shows all of two single lines.
    let is_wrong = matches!(
        judgement.verdict,
        Verdict::WrongAnswer | Verdict::PresentationError
    );
    let is_pictured = is_wrong && rest.iter().any(|line| line.contains("output 1 |"));
    let is_short = |(_, lines): &(&str, Vec<String>)| lines.len() <= 1;
    if !(is_pictured && answers.iter().all(is_short) && !rest.concat().contains('…')) {
        lines.extend(
            answers
                .into_iter()
                .flat_map(|(label, all)| labelled(label, all)),
        );
    }
    Some([rest, lines].concat())
}

fn small_lines(file: &Path) -> Option<Vec<String>> {
    let is_small = |data: &fs::Metadata| data.len() <= (MOST_LINES * MOST_COLUMNS) as u64;
    fs::metadata(file)
        .ok()
        .filter(fs::Metadata::is_file)
        .filter(is_small)?;
    let bytes = fs::read(file).ok()?;
    let is_narrow = |line: &[u8]| line.len() <= MOST_COLUMNS;
    let lines = quoted_lines(bytes_without_mark(&bytes));
    (lines.len() <= MOST_LINES && bytes.split(|&it| it == b'\n').all(is_narrow)).then_some(lines)
}
