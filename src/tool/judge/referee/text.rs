//! The verdict of a comparison with the expected output.

use std::io;

use crate::cli::terminal::Palette;
use crate::judge::compare::{Files, Leniency, Mismatch};
use crate::judge::diff::Diff;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::project::judges::Spacing;

pub fn compare(files: Files, leniency: Leniency) -> io::Result<Judgement> {
    let Some(mismatch) = files.mismatch(leniency)? else {
        return Ok(Judgement::new(Verdict::Accepted, ""));
    };
    let diff = Diff::at(files, mismatch)?;
    let mut judgement = Judgement {
        evidence: diff.picture(Palette::stdout()),
        ..Judgement::new(Verdict::WrongAnswer, diff.words)
    };
    // Only judges that mind all whitespace have a verdict for it.
    if leniency.matching.spacing != Spacing::Exact || leniency.tolerance.is_some() {
        return Ok(judgement);
    }
    if files.visible_mismatch(leniency.matching)?.is_none() {
        judgement.verdict = Verdict::PresentationError;
    } else if let Some(further) = wrong_token_after(mismatch, files, leniency)? {
        // A stray space must not hide the wrong number further down.
        let words = Diff::at(files, further)?.words;
        if words != judgement.reason {
            judgement.evidence.push(format!("Spacing aside, {words}"));
        }
    }
    Ok(judgement)
}

/// The first wrong token, unless `first` lies in it.
fn wrong_token_after(
    first: Mismatch,
    files: Files,
    mut leniency: Leniency,
) -> io::Result<Option<Mismatch>> {
    leniency.matching.spacing = Spacing::Tokens;
    let token = files.mismatch(leniency)?;
    Ok(token.filter(|token| token.output.offset >= first.output.offset))
}
