//! Keeping comments with the right code, and blank lines tidy, while tokens come and go.

use super::attribute;
use super::lexer::{comment_length, is_space};
use super::token::{keep, Body, Token};

/// The comments in a token's lead, each with its offset.
pub fn comments(trivia: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = trivia[offset..].trim_start_matches(is_space);
        let length = comment_length(rest).filter(|&length| length > 0)?;
        let start = trivia.len() - rest.len();
        offset = start + length;
        Some((start, &rest[..length]))
    })
}

pub fn is_inner_doc(comment: &str) -> bool {
    comment.starts_with("//!") || comment.starts_with("/*!")
}

pub fn is_outer_doc(comment: &str) -> bool {
    let opens = |doc, plain| comment.starts_with(doc) && !comment.starts_with(plain);
    opens("///", "////") || opens("/**", "/***") && comment != "/**/"
}

/// Whether a comment reads like a copyright or licence notice.
pub fn is_legal(comment: &str) -> bool {
    const MARKS: [&str; 11] = [
        "apache license",
        "permission is hereby granted",
        "released under",
        "copyright",
        "©",
        "spdx-license-identifier",
        "licensed under",
        "license:",
        "licence:",
        "mit license",
        "public license",
    ];
    let text = comment.to_lowercase();
    MARKS.iter().any(|mark| text.contains(mark))
}

/// Splits a lead into the comments that end the previous token's line, and the rest.
fn split_line_end(lead: &'static str) -> (&'static str, &'static str) {
    let mut end = 0;
    for (start, comment) in comments(lead) {
        if lead[end..start].contains('\n') || is_outer_doc(comment) {
            break;
        }
        end = start + comment.len();
    }
    lead.split_at(if lead[end..].contains('\n') { end } else { 0 })
}

/// The lead, with a blank line before the token and its comments.
pub fn after_blank_line(lead: &'static str) -> &'static str {
    // A comment with no space before it opens a file, and ends no line.
    let (line_end, own) = match lead.starts_with('/') {
        true => ("", lead),
        false => split_line_end(lead),
    };
    let indented = own.trim_start_matches(' ').trim_start_matches('\n');
    keep(format!("{line_end}\n\n{indented}"))
}

/// Moves the comments that describe a whole module out of reach of its first item's removal.
pub fn detach_head(body: &mut Body, is_file: bool) {
    // They may also come between inner attributes, and after them.
    for index in (0..=attribute::skip_inner(&body.tokens)).step_by(3) {
        let lead = match body.tokens.get_mut(index) {
            Some(token) => &mut token.lead,
            None => &mut body.tail,
        };
        let head;
        (head, *lead) = lead.split_at(head_length(lead, is_file, index == 0));
        let separator = if body.head.is_empty() || head.is_empty() {
            ""
        } else {
            "\n"
        };
        let head = if index == 0 { head } else { head.trim_start() };
        body.head = keep([body.head, separator, head].concat());
    }
}

fn head_length(lead: &str, is_file: bool, is_first: bool) -> usize {
    let is_notice = is_file && is_legal(lead);
    let (mut end, mut is_documenting) = (0, false);
    for (start, comment) in comments(lead) {
        let after = start + comment.len();
        is_documenting |= is_outer_doc(comment);
        let stands_alone = is_file && is_first && lead[after..].starts_with("\n\n");
        if is_inner_doc(comment) || (is_notice || stands_alone) && !is_documenting {
            end = after;
        }
    }
    end
}

/// Builds a list of tokens from an old one.
#[derive(Default)]
pub struct Rebuilder {
    pub tokens: Vec<Token>,
    gap: Option<Gap>,
}

/// What happened since the last token that was kept.
#[derive(Clone, Copy)]
enum Gap {
    /// Code went, and its comments with it. This is the lead of its first token.
    Removed(&'static str),
    /// An attribute went, whose lead belongs to what follows.
    Inherited(&'static str),
}

impl Rebuilder {
    pub fn push(&mut self, mut token: Token) {
        token.lead = self.bridge(token.lead);
        self.tokens.push(token);
    }

    pub fn extend(&mut self, tokens: impl IntoIterator<Item = Token>) {
        let mut tokens = tokens.into_iter();
        // Only the first can follow a gap.
        if let Some(first) = tokens.next() {
            self.push(first);
        }
        self.tokens.extend(tokens);
    }

    /// Adds `tokens` in the place of a token with this lead.
    pub fn replace(&mut self, lead: &'static str, mut tokens: Vec<Token>) {
        match tokens.first_mut() {
            Some(first) => first.lead = lead,
            None => self.remove(lead),
        }
        self.extend(tokens);
    }

    /// Leaves out the code that starts with this lead.
    pub fn remove(&mut self, lead: &'static str) {
        self.gap = Some(match self.gap {
            Some(Gap::Removed(first)) if lead.contains("\n\n") && !first.contains("\n\n") => {
                Gap::Removed(keep(format!("{}\n\n", split_line_end(first).0)))
            }
            Some(Gap::Removed(first) | Gap::Inherited(first)) => Gap::Removed(first),
            None => Gap::Removed(lead),
        });
    }

    /// Leaves out a token but not its comments.
    pub fn skip(&mut self, lead: &'static str) {
        self.gap = Some(Gap::Inherited(self.bridge(lead)));
    }

    /// Puts the tokens into `body`, in the place of its old ones.
    pub fn finish(mut self, body: &mut Body) {
        if let Some(Gap::Removed(lead) | Gap::Inherited(lead)) = self.gap.take() {
            let line_end = split_line_end(lead).0;
            let last_line = body
                .tail
                .rfind('\n')
                .map(|_| &body.tail[body.tail.trim_end().len()..]);
            let last_line = last_line.and_then(|space| Some(&space[space.rfind('\n')?..]));
            body.tail = keep(format!("{line_end}{}", last_line.unwrap_or("\n")));
        }
        body.tokens = self.tokens;
    }

    /// A body like `old`, with the tokens in the place of its own.
    pub fn into_body(self, old: &Body) -> Body {
        let tokens = Vec::new();
        let mut body = Body { tokens, ..*old };
        self.finish(&mut body);
        body
    }

    fn bridge(&mut self, lead: &'static str) -> &'static str {
        match self.gap.take() {
            None => lead,
            Some(Gap::Inherited(earlier)) => keep(format!("{earlier}{}", lead.trim_start())),
            Some(Gap::Removed(removed)) => {
                let (line_end, own) = (split_line_end(removed).0, split_line_end(lead).1);
                let has_blank = removed.contains("\n\n");
                if !own.starts_with('\n') {
                    let space = if line_end.is_empty() { "" } else { "\n" };
                    return keep(format!("{line_end}{space}{own}"));
                }
                let wants_blank = has_blank || own.starts_with("\n\n") && !self.tokens.is_empty();
                let breaks = if wants_blank { "\n\n" } else { "\n" };
                keep(format!(
                    "{line_end}{breaks}{}",
                    own.trim_start_matches('\n')
                ))
            }
        }
    }
}
