//! The same tokens with less between them. Licence notices stay when other comments go.

use std::collections::HashSet;

use super::observers::Observers;
use crate::bundle::link::package_of;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::layout::{comments, is_inner_doc, is_legal, is_outer_doc};
use crate::bundle::syntax::merging::would_merge;
use crate::bundle::syntax::token::{keep, Body, Token, Tokens};
use crate::project::dependencies::Dependencies;

/// Past this column of minified code, a space that is needed anyway becomes a line break.
const LINE_WIDTH: usize = 200;

const ITEM_STARTS: &str = "# $ const enum fn impl mod pub static struct trait type unsafe use";

/// Each drops what the one before it does, and more. Only the last touches the binary's own code.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Layout {
    AsWritten,
    /// A tab for each four spaces of a margin.
    Tabs,
    Uncommented,
    /// It has no blank lines either, but every other line break.
    Unindented,
    /// A crate from a registry has no space within a line that it can do without.
    Unspaced,
    Minified,
    AllMinified,
}

struct Compactor {
    layout: Layout,
    column: usize,
    /// The last token, if nothing has come after it.
    previous: &'static str,
    observers: Observers,
    /// The words of each part of a notice that has been written.
    said: HashSet<String>,
}

impl Layout {
    /// What the user is told of a bundle that has it.
    pub fn description(self) -> &'static str {
        match self {
            Layout::AsWritten => "its modules are not indented",
            Layout::Tabs => "its libraries are indented with tabs",
            Layout::Uncommented => "its libraries have no comments",
            Layout::Unindented => "its libraries have no comments or indentation",
            Layout::Unspaced => "its libraries have no comments, indentation or spare spaces",
            Layout::Minified => "its libraries are minified",
            Layout::AllMinified => "it is minified",
        }
    }

    pub fn applied(self, code: &Body, dependencies: &Dependencies) -> Body {
        let mut compactor = Compactor {
            layout: self,
            column: 0,
            previous: "",
            observers: Observers::of(&code.tokens),
            said: HashSet::new(),
        };
        if self == Layout::AllMinified {
            let mut code = code.clone();
            compactor.layout = Layout::Minified;
            compactor.body(&mut code, false, false);
            return code;
        }
        let mut tokens = Vec::new();
        for item in items(&code.tokens) {
            let mut copy = item.tokens.to_vec();
            if item.is_library() && self > Layout::AsWritten {
                let is_local =
                    package_of(item, dependencies).is_some_and(|id| dependencies.is_local(id));
                compactor.layout = match self {
                    Layout::Unspaced if is_local => Layout::Unindented,
                    _ => self,
                };
                // What comes before a library may be the binary's last comment.
                let lead = copy[0].lead;
                let (own, notice) = lead.split_at(lead.rfind("\n\n").unwrap_or(0));
                copy[0].lead = notice;
                compactor.tokens(&mut copy, false, false);
                copy[0].lead = keep(format!("{own}\n\n{}", copy[0].lead.trim_start()));
            }
            tokens.append(&mut copy);
        }
        Body { tokens, ..*code }
    }
}

impl Compactor {
    fn body(&mut self, body: &mut Body, is_observed: bool, are_arguments: bool) {
        body.head = self.trivia(body.head, is_observed);
        if !is_observed && self.layout > Layout::Tabs {
            body.head = body.head.trim_end();
        }
        if body.indented && self.layout > Layout::Uncommented {
            body.indented = false;
            body.tail = keep([body.tail, "\n"].concat());
            if let Some(first) = body.tokens.first_mut() {
                first.lead = keep(["\n", first.lead].concat());
            }
        }
        self.tokens(&mut body.tokens, is_observed, are_arguments);
        let is_data = are_arguments && body.tail.contains("///");
        body.tail = self.trivia(body.tail, is_observed || is_data);
    }

    fn tokens(&mut self, tokens: &mut [Token], is_observed: bool, are_arguments: bool) {
        for index in 0..tokens.len() {
            let Token { lead, text, .. } = tokens[index];
            // A doc comment of no item is there to be matched, if only as two token trees.
            let is_data = are_arguments
                && comments(lead).any(|(_, comment)| is_doc(comment))
                && !is_among(text, ITEM_STARTS);
            tokens[index].lead = self.trivia(lead, is_observed || is_data);
            let is_long = self.layout == Layout::Minified && self.column > LINE_WIDTH;
            if is_long && would_merge(self.previous, text, tokens.at(index + 1)) {
                (tokens[index].lead, self.column) = ("\n", 0);
            }
            self.advance(text);
            if tokens[index].body.is_some() {
                let is_observed = is_observed || self.observers.are_observed(tokens, index);
                let are_arguments = self.observers.are_arguments(tokens, index);
                if let Some(inner) = &mut tokens[index].body {
                    self.body(inner, is_observed, are_arguments);
                }
                self.advance(tokens[index].closer());
            }
        }
    }

    fn advance(&mut self, text: &'static str) {
        self.column += text.len();
        self.previous = text;
    }

    /// What is left of the whitespace and comments between two tokens.
    fn trivia(&mut self, trivia: &'static str, is_observed: bool) -> &'static str {
        if self.layout == Layout::Tabs {
            return with_tabs(trivia);
        }
        let kept: Vec<String> = if is_observed {
            let all = comments(trivia).map(|(_, comment)| comment.to_owned());
            all.filter(|comment| is_doc(comment)).collect()
        } else if trivia.contains('/') && is_legal(trivia) {
            let all = notices(trivia).into_iter();
            all.filter_map(|notice| self.unsaid(notice)).collect()
        } else {
            Vec::new()
        };
        let space = match (self.layout, trivia.rsplit_once('\n')) {
            _ if trivia.is_empty() => "",
            (Layout::Minified, _) | (Layout::Unspaced, None) if !is_observed => "",
            (Layout::Minified, _) | (_, None) => " ",
            (Layout::Unindented | Layout::Unspaced, _) => "\n",
            (_, Some((_, last_line))) => {
                let breaks = ["\n", "\n\n"][usize::from(trivia.contains("\n\n"))];
                let margin = last_line.len() - last_line.trim_start().len();
                with_tabs(keep([breaks, &last_line[..margin]].concat()))
            }
        };
        if !kept.is_empty() {
            (self.column, self.previous) = (0, "");
            let margin = space.rsplit_once('\n').map_or("", |(_, margin)| margin);
            return keep(format!("\n{}\n{margin}", kept.join("\n")));
        }
        if !space.is_empty() {
            self.previous = "";
        }
        space
    }

    /// The paragraphs and copyright lines of a notice that the file lacks so far. Most crates share
    /// their terms, and so do the files of one crate.
    fn unsaid(&mut self, notice: String) -> Option<String> {
        let mut is_new = |text: &str| {
            let words = text.split_whitespace().filter(|&word| word != "//");
            self.said.insert(String::from_iter(words).replace('.', ""))
        };
        // A block comment cannot be cut.
        if notice.contains("/*") {
            return is_new(&notice).then_some(notice);
        }
        let (mut new, mut lacks_terms) = (Vec::new(), false);
        for paragraph in notice.split("\n//\n") {
            if paragraph
                .lines()
                .all(|line| line.starts_with("// Copyright"))
            {
                let claims = Vec::from_iter(paragraph.lines().filter(|line| is_new(line)));
                new.extend((!claims.is_empty()).then(|| claims.join("\n")));
            } else if is_new(paragraph) {
                new.push(paragraph.to_owned());
            } else {
                lacks_terms = true;
            }
        }
        let reference = lacks_terms.then_some("\n// Terms as above.");
        (!new.is_empty()).then(|| new.join("\n//\n") + reference.unwrap_or_default())
    }
}

/// The lines inside a block comment stay as they are.
fn with_tabs(trivia: &'static str) -> &'static str {
    if !trivia.contains("\n    ") || trivia.contains("/*") {
        return trivia;
    }
    let mut lines: Vec<String> = trivia.split('\n').map(String::from).collect();
    for line in &mut lines[1..] {
        let levels = (line.len() - line.trim_start_matches(' ').len()) / 4;
        line.replace_range(..4 * levels, &"\t".repeat(levels));
    }
    keep(lines.join("\n"))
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
