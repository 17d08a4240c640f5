//! A `.sok` file in memory, to which lines are only ever added.
//!
//! Which board a line of text belongs to depends on the lines around it. So every change is read
//! back, and is `None` if a level would lose or gain anything but what was meant.

use std::collections::{HashMap, VecDeque};

use onefile::sokoban::route::Move;
use onefile::sokoban::text::{decode, is_utf16};

use crate::collection::sok::{self, TitlePlace, Writer};
use crate::collection::{is_comment, lines, Collection, Entry, StoredSolution};
use crate::game::Game;

pub struct Draft {
    /// As it reads, with its bytes.
    file: Collection,
}

impl Draft {
    /// `None` for a file that holds something else than levels and comments.
    pub fn read(bytes: Vec<u8>) -> Option<Draft> {
        let text = decode(&bytes);
        let is_filler = |line: &str| line.trim().is_empty() || is_comment(line);
        let mut file = Collection::parse("", &text);
        if file.entries.is_empty() && !text.lines().all(is_filler) {
            return None;
        }
        // Our lines cannot stand among those of UTF-16.
        file.bytes = if is_utf16(&bytes) { text.into() } else { bytes };
        Some(Draft { file })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    pub fn level_count(&self) -> usize {
        self.file.entries.len()
    }

    /// The index in this file of each of `entries`, which is that of a level with the same board.
    /// Among several such levels, the one with the same number is meant, or else the next unused.
    pub fn find(&self, entries: &[Entry]) -> Vec<Option<usize>> {
        let mut unused: Vec<_> = self.file.entries.iter().map(Entry::board).collect();
        let boards: Vec<_> = entries.iter().map(Entry::board).collect();
        let mut indexes = vec![None; entries.len()];
        for ((entry, board), found) in entries.iter().zip(&boards).zip(&mut indexes) {
            let index = entry.number - 1;
            if board.is_some() && unused.get(index) == Some(board) {
                (*found, unused[index]) = (Some(index), None);
            }
        }
        let mut by_board: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, board) in unused.into_iter().enumerate() {
            if let Some(board) = board {
                by_board.entry(board).or_default().push_back(index);
            }
        }
        for (board, found) in boards.iter().zip(&mut indexes) {
            *found = found.or_else(|| by_board.get_mut(board.as_ref()?)?.pop_front());
        }
        indexes
    }

    /// The file with these levels at its end.
    pub fn with_levels(self, writer: &Writer, entries: &[&Entry]) -> Option<Draft> {
        if self.bytes().is_empty() {
            return Draft::read(writer.file(entries));
        }
        let mut entries = entries.to_vec();
        entries.retain(|entry| entry.level().is_ok());
        if entries.is_empty() {
            return Some(self);
        }
        TitlePlace::ALL.into_iter().find_map(|place| {
            let mut bytes = self.bytes().to_vec();
            self.add_paragraph(&mut bytes, &writer.appendix(&entries, &self.file, place));
            let longer = Draft::read(bytes)?;
            let added = longer.file.entries.get(self.level_count()..)?;
            let is_copy = |(copy, entry): (&Entry, &&Entry)| {
                copy.board() == entry.board()
                    && (entry.title.is_empty() || copy.title == entry.title)
            };
            let has_all = added.len() == entries.len() && added.iter().zip(&entries).all(is_copy);
            (has_all && self.is_kept_in(&longer, |_| 0)).then_some(longer)
        })
    }

    /// The file with a solution after the notes of each level in `routes`, unless it has that one.
    pub fn with_solutions(self, mut routes: HashMap<usize, &[Move]>) -> Option<Draft> {
        routes.retain(|&index, route| !route.is_empty() && !self.holds(index, route));
        if routes.is_empty() {
            return Some(self);
        }
        let lines: Vec<_> = lines(self.bytes()).collect();
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (index, entry) in self.file.entries.iter().enumerate() {
            if let Some(route) = routes.get(&index) {
                let has_blank = lines
                    .get(entry.last_line)
                    .is_some_and(|line| is_blank(line));
                let end = entry.last_line + usize::from(has_blank);
                bytes.extend(lines.get(copied..end)?.concat());
                self.add_paragraph(&mut bytes, sok::solution(route).as_bytes());
                copied = end;
            }
        }
        bytes.extend(lines[copied..].concat());
        let longer = Draft::read(bytes)?;
        let added = |index| usize::from(routes.contains_key(&index));
        (longer.level_count() == self.level_count() && self.is_kept_in(&longer, added))
            .then_some(longer)
    }

    fn holds(&self, index: usize, route: &[Move]) -> bool {
        let is_route =
            |held: &StoredSolution| Game::read(&held.lurd).is_ok_and(|game| game.is(route));
        self.file.entries[index].solutions.iter().any(is_route)
    }

    /// Whether each level is the same in `longer`, but for this many `added` solutions.
    fn is_kept_in(&self, longer: &Draft, added: impl Fn(usize) -> usize) -> bool {
        let mut pairs = self
            .file
            .entries
            .iter()
            .zip(&longer.file.entries)
            .enumerate();
        pairs.all(|(index, (old, new))| {
            old.has_board_and_notes_of(new)
                && old.saved_games.len() == new.saved_games.len()
                && old.solutions.len() + added(index) == new.solutions.len()
        })
    }

    /// Adds lines to `text` after a blank one, with this file's line endings.
    fn add_paragraph(&self, text: &mut Vec<u8>, paragraph: &[u8]) {
        let ending: &[u8] = match lines(self.bytes()).next() {
            Some([.., b'\r', b'\n']) => b"\r\n",
            Some([.., b'\r']) => b"\r",
            _ => b"\n",
        };
        if !matches!(text.last(), Some(b'\n' | b'\r')) {
            text.extend(ending);
        }
        // Two line endings are enough to tell, and the text may be long.
        let tail = &text[text.len().saturating_sub(2 * ending.len())..];
        if tail != ending.repeat(2) {
            text.extend(ending);
        }
        let paragraph: Vec<_> = paragraph.split(|&byte| byte == b'\n').collect();
        text.extend(paragraph.join(ending));
    }
}

fn is_blank(line: &[u8]) -> bool {
    line.iter().all(u8::is_ascii_whitespace)
}
