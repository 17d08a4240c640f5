//! The verdict of a comparison with the expected output.

use std::io;

use super::rules::Rules;
use super::verdict::{Judgement, Verdict};
use crate::cli::terminal::Palette;
use crate::judge::cases::{has_long_decimals, Terms};
use crate::judge::compare::{Files, Leniency, Mismatch, Tolerance, Wishes};
use crate::judge::diff::Diff;
use crate::judge::problem::stated::Origin;
use crate::project::judges::{Matching, Spacing};

/// The largest error that statements commonly allow. A wrong answer within it is a near miss.
const NEAR_MISS: f64 = 1e-3;

/// The wishes amend the case's own terms, or if it has none, the judge's habit.
pub fn compare(
    files: Files,
    terms: &Terms,
    rules: &Rules,
    wishes: Wishes,
    habit: Matching,
) -> io::Result<Judgement> {
    let usual = Leniency {
        yes_no_in_any_case: rules.yes_no_in_any_case,
        ..Leniency::from(habit)
    };
    let mut leniency = wishes.applied_to(terms.leniency.unwrap_or(usual));
    let mut mismatch = files.mismatch(leniency)?;
    // Nobody has said how the problem's numbers are compared.
    let is_open = terms.leniency.is_none() && !wishes.exact && wishes.tolerance.is_none();
    let by_tokens = leniency.matching.spacing == Spacing::Tokens;
    if mismatch.is_some()
        && is_open
        && !wishes.tokens
        && by_tokens
        && (terms.answers_are_inexact || has_long_decimals(files.expected))
    {
        leniency.tolerance = Some(Tolerance::guessed());
        mismatch = files.mismatch(leniency)?;
    }
    let Some(mismatch) = mismatch else {
        return Ok(Judgement::new(Verdict::Accepted, ""));
    };
    let mut judgement = described(files, mismatch, leniency)?;
    if is_open {
        add_doubt(&mut judgement, files, leniency, rules.origins.habit)?;
    }
    Ok(judgement)
}

/// Names the key that would accept the output, if the problem may well need it.
fn add_doubt(
    judgement: &mut Judgement,
    files: Files,
    used: Leniency,
    habit: Origin,
) -> io::Result<()> {
    let passes =
        |wishes: Wishes| Ok::<_, io::Error>(files.mismatch(wishes.applied_to(used))?.is_none());
    let (mut spaced, mut rounded, mut folded): (Wishes, Wishes, Wishes) = Default::default();
    spaced.tokens = true;
    rounded.tolerance = Some(NEAR_MISS);
    folded.ignore_case = Some(true);
    let mut guessed = |key: &str| {
        let doubt = format!("This comparison is a guess: set `judge` or `{key}`, or give --{key}.");
        judgement
            .evidence
            .extend((habit == Origin::Guess).then_some(doubt));
    };
    if passes(spaced)? {
        guessed("tokens");
    } else if passes(folded)? {
        guessed("ignore-case");
    } else if passes(rounded)? {
        judgement.reason +=
            "; if the statement allows an error, set `tolerance` or give --tolerance";
    }
    Ok(())
}

fn described(files: Files, mismatch: Mismatch, leniency: Leniency) -> io::Result<Judgement> {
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
