//! Finds the tokens at an offset. A path gives the index of each group around a token, and last
//! that of the token.

use std::ops::Range;

use super::text::{Text, OUTSIDE};
use super::unlink::Unlinked;
use crate::bundle::rustc::mir::Function;
use crate::bundle::syntax::token::{Name, Token, Tokens};

impl Unlinked {
    /// The innermost token that was printed at this offset, wherever repairs have put it since.
    pub fn path_to(&self, offset: usize) -> Option<Vec<usize>> {
        path_in(&self.code.tokens, &self.text, offset)
    }

    /// The fewest neighbours that hold both offsets, and the path of their group.
    pub fn covering(&self, first: usize, last: usize) -> Option<(Vec<usize>, Range<usize>)> {
        let (mut one, other) = (self.path_to(first)?, self.path_to(last)?);
        let deepest = one.len().min(other.len()) - 1;
        let depth = (0..deepest)
            .find(|&at| one[at] != other[at])
            .unwrap_or(deepest);
        let range = one[depth]..other[depth] + 1;
        one.truncate(depth);
        (!range.is_empty()).then_some((one, range))
    }

    /// The content of the group at `path`.
    pub fn list(&self, path: &[usize]) -> &[Token] {
        (path.iter()).fold(&self.code.tokens, |list, &index| list.inner_at(index))
    }

    /// The list that holds the token at `path`, and its index there.
    pub fn around(&self, path: &[usize]) -> (&[Token], usize) {
        let (&index, group) = path.split_last().expect("a path ends at a token");
        (self.list(group), index)
    }

    pub fn list_mut(&mut self, path: &[usize]) -> &mut Vec<Token> {
        list_at(&mut self.code.tokens, path)
    }

    /// The innermost macro in whose rules the path ends, and the length of the rules' own path.
    pub fn macro_around(&self, path: &[usize]) -> Option<(Name, usize)> {
        (1..path.len()).rev().find_map(|length| {
            let (list, start) = (
                self.list(&path[..length - 1]),
                path[length - 1].checked_sub(3)?,
            );
            list.is_macro_definition(start)
                .then(|| (list[start + 2].name(), length))
        })
    }

    /// Where a span of MIR starts.
    pub fn place(&self, span: &str) -> usize {
        self.span(span).map_or(OUTSIDE, |span| span.start)
    }

    /// The place to tell the user: the first of `spans` outside any macro, or else the function.
    pub fn culprit<'s>(
        &self,
        spans: impl IntoIterator<Item = &'s str>,
        function: &Function<'s>,
    ) -> usize {
        let spans = (spans.into_iter()).chain(function.lines().map(|line| line.span));
        let places = spans
            .map(|span| self.place(span))
            .filter(|&it| it != OUTSIDE);
        places
            .min_by_key(|&it| self.is_in_rules(it))
            .unwrap_or(OUTSIDE)
    }

    pub fn is_in_rules(&self, offset: usize) -> bool {
        (self.path_to(offset)).is_some_and(|path| self.macro_around(&path).is_some())
    }
}

pub fn list_at<'a>(code: &'a mut Vec<Token>, path: &[usize]) -> &'a mut Vec<Token> {
    path.iter().fold(code, |list, &index| {
        &mut list[index]
            .body
            .as_mut()
            .expect("a path leads through groups")
            .tokens
    })
}

fn path_in(list: &[Token], text: &Text, offset: usize) -> Option<Vec<usize>> {
    list.iter().enumerate().find_map(|(index, token)| {
        let extent = text.extent(token);
        if extent.as_ref().is_some_and(|it| !it.contains(&offset)) {
            return None;
        }
        let mut path = path_in(token.inner(), text, offset).or(extent.map(|_| Vec::new()))?;
        path.insert(0, index);
        Some(path)
    })
}
