//! Findings as a short list of warnings about the user's lines.

use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::Origin;

/// Warnings of one kind after this many are only counted.
const MOST_LISTED: usize = 10;

pub fn located(findings: Vec<(Origin, String)>, sources: &Sources) -> Vec<String> {
    let locate = |(origin, text)| sources.message(origin, text);
    let mut warnings: Vec<String> = findings.into_iter().map(locate).collect();
    warnings.dedup();
    let more = warnings.len().saturating_sub(MOST_LISTED);
    warnings.truncate(MOST_LISTED);
    warnings.extend((more > 0).then(|| format!("there are {more} more like that")));
    warnings
}
