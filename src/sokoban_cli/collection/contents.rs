//! What a collection holds, whatever its format.

use onefile::kit::InputError;
use onefile::sokoban::level::Level;
use onefile::sokoban::text::{read_picture, Edge, Line};

use crate::cli::terminal::printable;

#[derive(Default)]
pub struct Collection {
    /// The file's name, for messages.
    pub name: String,
    /// The file as it was read.
    pub bytes: Vec<u8>,
    /// The text before the first level.
    pub preface: Vec<String>,
    pub entries: Vec<Entry>,
}

/// One level of a collection. Its board is read on demand, since a few bytes of run lengths
/// can stand for a large level.
#[derive(Default)]
pub struct Entry {
    /// Counted from 1 in file order.
    pub number: usize,
    pub title: String,
    /// Lines such as `Author: …`.
    pub credits: Vec<String>,
    pub solutions: Vec<StoredSolution>,
    /// Moves that do not claim to solve the level.
    pub saved_games: Vec<StoredSolution>,
    /// The last line of the board and the notes that follow it.
    pub last_line: usize,
    /// The board's lines, and where each stands in the file.
    pub(super) drawing: String,
    pub(super) line_numbers: Vec<usize>,
    /// A fault in the markup around the board.
    pub(super) damage: Option<InputError>,
}

/// Moves as they stand in a file.
#[derive(Clone)]
pub struct StoredSolution {
    pub first_line: usize,
    pub lurd: String,
}

impl Entry {
    pub fn level(&self) -> Result<Level, InputError> {
        if let Some(damage) = &self.damage {
            return Err(damage.clone());
        }
        let numbered = self.drawing.lines().zip(&self.line_numbers);
        let lines = numbered.map(|(text, &number)| Line { number, text });
        read_picture(&lines.collect::<Vec<_>>(), Edge::Drop)
    }

    /// The board in XSB, which is the same however it is spelled. An invalid one has none.
    pub fn board(&self) -> Option<String> {
        self.level().ok().map(|level| level.to_string())
    }

    pub fn has_board_and_notes_of(&self, other: &Entry) -> bool {
        (&self.drawing, &self.title, &self.credits)
            == (&other.drawing, &other.title, &other.credits)
    }

    /// "level 2, line 9: no player"
    pub fn locate(&self, InputError { line, cause }: &InputError) -> String {
        format!("level {}, line {line}: {cause}", self.number)
    }

    /// `Level 2 "Title"`, fit for a terminal. A title that only repeats the number is left out.
    pub fn heading(&self) -> String {
        let plain = format!("Level {}", self.number);
        let title = &self.title;
        if title.is_empty() || title.parse() == Ok(self.number) || *title == plain {
            plain
        } else {
            format!("{plain} \"{}\"", printable(title))
        }
    }

    pub(super) fn add_row(&mut self, line: Line) {
        self.drawing.push_str(line.text);
        self.drawing.push('\n');
        self.line_numbers.push(line.number);
        self.last_line = line.number;
    }
}
