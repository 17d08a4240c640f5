//! The text between two boards, and which of its lines is a title.

use onefile::sokoban::text::Line;

use super::note::{
    is_author, is_comment, is_numbered, mark_paragraphs, notes_of, uncommented, Note,
};

/// The lines before the first board, between two boards, or after the last.
pub struct Gap<'a> {
    pub lines: Vec<Line<'a>>,
    pub notes: Vec<Note<'a>>,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    First,
    Between,
    Last,
}

/// A line that may name the board above it.
#[derive(Clone, Copy)]
pub struct Caption {
    index: usize,
    pub touches_board: bool,
    /// Whether it is plainly nearer to that board than to the next.
    pub is_nearer: bool,
}

impl<'a> Gap<'a> {
    pub fn new(lines: Vec<Line<'a>>, place: Place) -> Self {
        let notes = notes_of(&lines);
        let mut gap = Gap {
            lines,
            notes,
            place,
        };
        if place != Place::Last {
            gap.rescue_title(place == Place::First);
        }
        mark_paragraphs(&gap.lines, &mut gap.notes);
        gap
    }

    pub fn has_title(&self) -> bool {
        title_among(&self.notes).is_some()
    }

    /// The last line that could name the next board. Only a number does so across a paragraph.
    fn last_text(&self) -> Option<usize> {
        let says_nothing = |note: &Note| {
            matches!(
                note,
                Note::Blank | Note::Remark | Note::Credit | Note::Prose
            )
        };
        let index = self.notes.iter().rposition(|note| !says_nothing(note))?;
        let is_far = self.notes[index] == Note::Text && self.notes[index..].contains(&Note::Prose);
        (!is_far || is_numbered(self.lines[index].text)).then_some(index)
    }

    /// The one line of text here, unless it is nearer to the next board.
    pub fn caption(&self) -> Option<Caption> {
        let is_title = |&index: &usize| self.notes[index] == Note::Text && !self.names_game(index);
        let mut titles = (0..self.notes.len()).filter(is_title);
        let (Some(index), None, false) = (titles.next(), titles.next(), self.has_title()) else {
            return None;
        };
        let touches_board = !self.notes[..index].contains(&Note::Blank);
        let touches_next = self.place != Place::Last && !self.notes[index..].contains(&Note::Blank);
        let is_nearer = touches_board && !touches_next;
        (touches_board || !touches_next).then_some(Caption {
            index,
            touches_board,
            is_nearer,
        })
    }

    /// Makes the caption count as a `Title:` line.
    pub fn adopt(&mut self, Caption { index, .. }: Caption) {
        self.notes[index] = Note::Title(uncommented(self.lines[index].text));
    }

    /// Whether this line is the title of the moves after it. A comment is none.
    pub fn names_game(&self, index: usize) -> bool {
        let next = self.notes[index + 1..]
            .iter()
            .find(|&&note| note != Note::Blank);
        matches!(self.notes[index], Note::Text | Note::Prose)
            && next == Some(&Note::Moves)
            && !is_comment(self.lines[index].text)
    }

    /// "Dull" is spelled with moves and "Solution 2" looks like a label, yet both can be titles.
    fn rescue_title(&mut self, opens_file: bool) {
        let Some(index) = self.last_text() else {
            return;
        };
        let text = self.lines[index].text.trim();
        let is_word = (3..=6).contains(&text.len())
            && text.starts_with(char::is_uppercase)
            && text.chars().skip(1).all(char::is_lowercase);
        let before = self.notes[..index]
            .iter()
            .rfind(|&&note| note != Note::Blank);
        let is_labelled = before == Some(&Note::Label(""));
        let opens_paragraph = index > 0 && self.notes[index - 1] == Note::Blank;
        let stands_apart = opens_paragraph && (is_word || index + 1 == self.lines.len());
        match self.notes[index] {
            Note::Moves if opens_file || (stands_apart && !is_labelled) => {}
            Note::Label("") if opens_file || opens_paragraph => {}
            _ => return,
        }
        self.notes[index] = Note::Text;
    }

    /// Where the notes on the previous board end and those on the next begin.
    pub fn boundary(&self, titles_lead: bool) -> usize {
        let is_blank = |note: &Note| *note == Note::Blank;
        let first_blank = self.notes.iter().position(is_blank).unwrap_or(usize::MAX);
        let last_blank = self.notes.iter().rposition(is_blank).unwrap_or(0);
        let leads = |index: usize| match (index < first_blank, index >= last_blank) {
            (false, true) => true,
            (true, false) => false,
            _ => titles_lead,
        };
        let is_title = |index: &usize| matches!(self.notes[*index], Note::Title(_));
        let leading_title = (0..self.notes.len())
            .rfind(is_title)
            .filter(|&index| leads(index))
            .map(|index| self.authors_above(index).unwrap_or(index));
        let text = self
            .last_text()
            .filter(|&index| self.notes[index] == Note::Text);
        let paragraph = Some(last_blank + 1)
            .filter(|&index| first_blank < index && self.notes.get(index) == Some(&Note::Prose));
        leading_title
            .or(text)
            .or(paragraph)
            .unwrap_or(self.notes.len())
    }

    /// Where the `Author:` lines start that open a paragraph, and have the title at `index` under them.
    fn authors_above(&self, index: usize) -> Option<usize> {
        let blank = (0..index).rfind(|&above| !is_author(self.lines[above].text))?;
        (self.notes[blank] == Note::Blank).then_some(blank + 1)
    }

    /// The `Author:` lines in the paragraph that touches the next board, if it has a title too.
    pub fn authors_beside_title(&self) -> Vec<&'a str> {
        let blank = self.notes.iter().rposition(|&note| note == Note::Blank);
        let start = blank.map_or(0, |blank| blank + 1);
        let has_title = title_among(&self.notes[start..]).is_some();
        let lines = self.lines[start..]
            .iter()
            .map(|line| uncommented(line.text));
        lines.filter(|line| has_title && is_author(line)).collect()
    }

    /// The title that the lines from `start` on give to the next board.
    pub fn title_from(&self, start: usize) -> &'a str {
        let last_paragraph = self.notes[start..]
            .rsplit(|note| *note == Note::Blank)
            .next();
        let keyed = last_paragraph.and_then(title_among);
        let last = self.last_text().filter(|&index| index >= start);
        let last = last.and_then(|index| match self.notes[index] {
            Note::Title(title) => Some(title),
            Note::Text => Some(uncommented(self.lines[index].text)),
            _ => None,
        });
        keyed.or(last).unwrap_or("")
    }
}

/// The value of the first `Title:` line.
pub fn title_among<'a>(notes: &[Note<'a>]) -> Option<&'a str> {
    notes.iter().find_map(|note| match note {
        Note::Title(title) => Some(*title),
        _ => None,
    })
}
