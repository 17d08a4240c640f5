//! The same tokens in the least text. Of the comments, only licence notices stay.

use std::collections::HashSet;

use super::observers::Observers;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::layout::{comments, is_inner_doc, is_legal, is_outer_doc};
use crate::bundle::syntax::merging::would_merge;
use crate::bundle::syntax::token::{Body, Tokens};

/// Past this column, a space that is needed anyway becomes a line break.
const LINE_WIDTH: usize = 200;

const ITEM_STARTS: &str = "# $ const enum fn impl mod pub static struct trait type unsafe use";

struct Minifier {
    text: String,
    line_start: usize,
    previous: &'static str,
    observers: Observers,
    notices: HashSet<String>,
}

/// `header` opens the text, in the place of the body's own.
pub fn minified(header: &str, body: &Body) -> String {
    let mut minifier = Minifier {
        text: header.to_owned(),
        line_start: header.len(),
        previous: "",
        observers: Observers::of(&body.tokens),
        notices: HashSet::new(),
    };
    minifier.body(body, false, false);
    minifier.text + "\n"
}

impl Minifier {
    fn body(&mut self, body: &Body, is_observed: bool, are_arguments: bool) {
        let tokens = &body.tokens;
        self.trivia(body.head, is_observed);
        for (index, token) in tokens.iter().enumerate() {
            // A doc comment of no item is there to be matched, if only as two token trees.
            let is_data = are_arguments
                && comments(token.lead).any(|(_, comment)| is_doc(comment))
                && !is_among(token.text, ITEM_STARTS);
            self.trivia(token.lead, is_observed || is_data);
            if would_merge(self.previous, token.text, tokens.at(index + 1)) {
                self.separate();
            }
            self.token(token.text);
            if let Some(inner) = &token.body {
                let is_observed = is_observed || self.observers.are_observed(tokens, index);
                self.body(
                    inner,
                    is_observed,
                    self.observers.are_arguments(tokens, index),
                );
                self.token(token.closer());
            }
        }
        self.trivia(
            body.tail,
            is_observed || are_arguments && body.tail.contains("///"),
        );
    }

    fn token(&mut self, text: &'static str) {
        self.text += text;
        self.previous = text;
    }

    fn separate(&mut self) {
        match self.text.len() - self.line_start > LINE_WIDTH {
            true => self.line(""),
            false => self.token(" "),
        }
        self.previous = "";
    }

    fn line(&mut self, comment: &str) {
        if self.previous == "/" {
            self.text.push(' ');
        }
        self.text.extend([comment, "\n"]);
        (self.line_start, self.previous) = (self.text.len(), "");
    }

    fn trivia(&mut self, trivia: &str, is_observed: bool) {
        if is_observed && !trivia.is_empty() {
            self.separate();
            let all = comments(trivia).map(|(_, comment)| comment);
            all.filter(|comment| is_doc(comment))
                .for_each(|doc| self.line(doc));
        } else if trivia.contains('/') && is_legal(trivia) {
            for notice in notices(trivia) {
                if self.notices.insert(notice.clone()) {
                    if self.text.len() > self.line_start {
                        self.line("");
                    }
                    self.line(&notice);
                }
            }
        }
    }
}

fn is_doc(comment: &str) -> bool {
    is_inner_doc(comment) || is_outer_doc(comment)
}

/// Each run of comments that holds a notice, as plain comments.
fn notices(trivia: &str) -> Vec<String> {
    let mut runs: Vec<String> = Vec::new();
    let mut previous = None;
    for (start, comment) in comments(trivia) {
        let plain = match is_doc(comment) {
            true => format!("{} {}", &comment[..2], comment[3..].trim_start_matches(' ')),
            false => comment.to_owned(),
        };
        let continues = previous.is_some_and(|(end, was_doc)| {
            was_doc == is_doc(comment) && !trivia[end..start].contains("\n\n")
        });
        match runs.last_mut().filter(|_| continues) {
            Some(run) => run.extend(["\n", plain.trim_end()]),
            None => runs.push(plain),
        }
        previous = Some((start + comment.len(), is_doc(comment)));
    }
    runs.retain(|run| is_legal(run));
    runs
}
