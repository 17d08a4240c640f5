//! Applies the compiler's edits: the tokens around them are edited as text, and read again.

use std::cmp::Reverse;

use crate::bundle::edition::objection::Edit;
use crate::bundle::edition::template::replace;
use crate::bundle::edition::text::{added_at, Span};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::token::{keep, visit_mut};

/// Each proposal is some edits that go together. One that collides waits for the next round.
pub fn apply(unlinked: &mut Unlinked, proposals: Vec<&[Edit]>) {
    let (mut accepted, mut regions) = (Vec::<(Order, &Edit)>::new(), Vec::new());
    for edits in proposals {
        let collides = |edit: &Edit| {
            let overlaps =
                |other: &Span| edit.span.start < other.end && other.start < edit.span.end;
            // A macro's rules are reported once for each call.
            accepted
                .iter()
                .any(|(_, other)| edit == *other || overlaps(&other.span))
        };
        if let (false, Some(region)) = (edits.iter().any(collides), region(unlinked, edits)) {
            accepted.extend(edits.iter().map(|edit| (order(edit, edits), edit)));
            regions.push(region);
        }
    }
    accepted.sort_by_key(|&(order, _)| order);
    regions.sort_by_key(|region| region.start);
    regions.dedup_by(|next, region| {
        let is_joined = next.start <= region.end;
        region.end = region.end.max(if is_joined { next.end } else { 0 });
        is_joined
    });
    for region in regions {
        let is_inside =
            |edit: &&Edit| region.start <= edit.span.start && edit.span.end <= region.end;
        let edits = accepted.iter().map(|&(_, edit)| edit).filter(is_inside);
        rewrite(unlinked, region.clone(), edits.collect());
    }
}

/// The extent of the whole tokens that the edits touch.
fn region(unlinked: &Unlinked, edits: &[Edit]) -> Option<Span> {
    let touched =
        |offset: usize| offset - usize::from(unlinked.text.token_at(offset).offset != offset);
    let offsets = edits
        .iter()
        .flat_map(|it| [it.span.start, it.span.end].map(touched));
    let (group, range) = unlinked.covering(offsets.clone().min()?, offsets.max()?)?;
    let extent = |index: usize| unlinked.text.extent(&unlinked.list(&group)[index]);
    Some(extent(range.start)?.start..extent(range.end - 1)?.end)
}

type Order = (usize, usize, bool, Reverse<usize>);

/// Insertions at one place nest like brackets: what they close comes first, inner before outer,
/// and then what they open, outer before inner.
fn order(Edit { span, .. }: &Edit, all: &[Edit]) -> Order {
    let start = all
        .iter()
        .map(|edit| edit.span.start)
        .min()
        .unwrap_or_default();
    let end = all
        .iter()
        .map(|edit| edit.span.end)
        .max()
        .unwrap_or_default();
    let opens = span.start == start;
    (
        span.start,
        span.end,
        opens,
        Reverse(if opens { end } else { start }),
    )
}

fn rewrite(unlinked: &mut Unlinked, region: Span, edits: Vec<&Edit>) -> Option<()> {
    let (old, mut text, mut done) = (&unlinked.text.all, String::new(), region.start);
    // For each byte of the new text, its offset in the old.
    let mut offsets = Vec::new();
    for Edit { span, text: new } in edits {
        let kept = done..span.start.max(done);
        text.extend([&old[kept.clone()], new]);
        offsets.extend(kept.chain(new.bytes().map(|_| span.start)));
        done = done.max(span.end);
    }
    offsets.extend(done..region.end);
    let text = keep(text + &old[done..region.end]);
    let mut tokens = lex(text, 0).ok()?.tokens;
    visit_mut(&mut tokens, &mut |token| {
        token.origin = added_at(offsets[token.text.as_ptr() as usize - text.as_ptr() as usize]);
    });
    let (group, range) = unlinked.covering(region.start, region.end - 1)?;
    replace(unlinked.list_mut(&group), range, tokens);
    Some(())
}
