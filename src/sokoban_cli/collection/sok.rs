//! Writing levels and solutions in the `.sok` format.

use onefile::sokoban::route::{count_pushes, spell, Move};
use onefile::sokoban::text::{split, Section};

use super::contents::{Collection, Entry};
use super::note::is_credit;
use super::original::Original;
use super::xsb;

/// Files differ in where they put a level's title.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TitlePlace {
    KeyBelow,
    KeyAbove,
    BareBelow,
}

impl TitlePlace {
    pub const ALL: [TitlePlace; 3] = [Self::KeyBelow, Self::KeyAbove, Self::BareBelow];
}

/// Writes the levels of one collection, with their notes as its file spells them.
pub struct Writer<'a> {
    collection: &'a Collection,
    original: Original<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(collection: &'a Collection) -> Self {
        Writer {
            collection,
            original: Original::of(&collection.bytes),
        }
    }

    /// A new file. An invalid board is copied as it is, so later levels keep their numbers.
    pub fn file(&self, entries: &[&Entry]) -> Vec<u8> {
        let is_renumbered = entries.first().is_some_and(|entry| entry.number > 1);
        let mut text = self.preface();
        for entry in entries {
            text.extend(self.level(entry, is_renumbered, TitlePlace::KeyBelow, &[]));
        }
        text
    }

    /// Levels to go at the end of `file`. Each gets those of its collection's credits that the
    /// file lacks, since the file's own preface does not speak for them.
    pub fn appendix(&self, entries: &[&Entry], file: &Collection, place: TitlePlace) -> Vec<u8> {
        let is_lacking = |line: &&String| is_credit(line) && !file.preface.contains(line);
        let credits: Vec<_> = self.collection.preface.iter().filter(is_lacking).collect();
        let level = |entry: &&Entry| self.level(entry, true, place, &credits);
        entries.iter().flat_map(level).collect()
    }

    /// The collection's own text. It holds the credits, so it stands where other programs show it,
    /// and not behind `::`. None of it may read back as a level's.
    fn preface(&self) -> Vec<u8> {
        let lines = &self.collection.preface;
        if lines.is_empty() {
            return Vec::new();
        }
        let is_board = |section: &Section| matches!(section, Section::Board(_));
        let has_board = split(&lines.join("\n")).iter().any(is_board);
        let (mut text, mut reading) = (Vec::new(), String::new());
        for line in lines {
            let is_hidden = has_board && line.contains(['#', 'W']);
            let mark = if is_hidden { ":: " } else { "" };
            text.extend([mark.as_bytes(), &self.note(line, 0), b"\n"].concat());
            reading += &format!("{mark}{line}\n");
        }
        // An empty title keeps the last line from naming a first level that has none.
        let with_level = xsb::read(&(reading + "\n###\n#@#\n###"));
        if !with_level.entries[0].title.is_empty() && self.collection.entries[0].title.is_empty() {
            text.extend(b"Title:\n");
        }
        text.push(b'\n');
        text
    }

    /// The board and its notes. One that `is_renumbered` and has no title gets its old number.
    fn level(
        &self,
        entry: &Entry,
        is_renumbered: bool,
        place: TitlePlace,
        shared_credits: &[&String],
    ) -> Vec<u8> {
        let board = match entry.level() {
            Ok(level) => level.to_string(),
            Err(error) => format!("{}:: invalid: {}\n", entry.drawing, error.cause),
        };
        let middle = entry.line_numbers.get(entry.line_numbers.len() / 2);
        let note = |text: &str| self.note(text, middle.copied().unwrap_or(0));
        let key: &[u8] = match place {
            TitlePlace::BareBelow => b"",
            TitlePlace::KeyBelow | TitlePlace::KeyAbove => b"Title: ",
        };
        let title = match &*entry.title {
            "" if !is_renumbered => Vec::new(),
            "" => [key, format!("Level {}\n", entry.number).as_bytes()].concat(),
            title => [key, &note(title), b"\n"].concat(),
        };
        let mut text = match place {
            TitlePlace::KeyAbove => [title, board.into_bytes()].concat(),
            TitlePlace::KeyBelow | TitlePlace::BareBelow => [board.into_bytes(), title].concat(),
        };
        for credit in entry.credits.iter().chain(shared_credits.iter().copied()) {
            text.extend(note(credit));
            text.push(b'\n');
        }
        text.push(b'\n');
        text
    }

    fn note(&self, text: &str, near_line: usize) -> Vec<u8> {
        let bytes = self.original.bytes_of(text, near_line);
        match text.split_once(": ") {
            // The key of a credit from SLC is ours, and only its value is the file's.
            Some((key, value)) if bytes == text.as_bytes() && !text.is_ascii() => {
                let value = self.original.bytes_of(value, near_line);
                [key.as_bytes(), b": ", &value].concat()
            }
            _ => bytes,
        }
    }
}

/// What follows a level that is solved.
pub fn solution(route: &[Move]) -> String {
    let (moves, pushes) = (route.len(), count_pushes(route));
    format!("Solution {moves}/{pushes}\n{}\n\n", spell(route))
}
