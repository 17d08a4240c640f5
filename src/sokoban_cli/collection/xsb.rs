//! Collections in plain text (`.xsb`, `.sok`, `.txt`): which board each note belongs to.
//!
//! ```text
//! ; First steps      a lone line of text before a board is its title,
//! #####
//! #@$.#
//! #####
//! Title: One push    unless this follows, or the file has its titles under the boards
//! Author: Ann        a credit
//! Solution           a label, which may be left out
//! R                  moves, up to the next line that holds none
//! Attempt 1          moves with a title of their own are a saved game
//! rL
//! ```

use std::mem;
use std::ops::Range;

use super::contents::{Collection, Entry, StoredSolution};
use onefile::sokoban::text::{split, Section};

use super::gap::{title_among, Gap, Place};
use super::note::{uncommented, Note};

pub fn read(text: &str) -> Collection {
    let (mut entries, mut gaps) = boards_and_gaps(text);
    let Some((first, after_boards)) = gaps.split_first_mut().filter(|_| !entries.is_empty()) else {
        return Collection::default();
    };
    first.title_from(0).clone_into(&mut entries[0].title);
    let titles_follow = has_titles_under_boards(first, after_boards);
    // Some files put `Title:` above each board, and then none follows the last.
    let titles_lead =
        !titles_follow && first.has_title() && !after_boards.last().is_some_and(Gap::has_title);
    // Where several levels have their notes above them, so has the first.
    let has_notes_above = titles_lead && after_boards.iter().any(Gap::has_title);
    let first_authors = if has_notes_above {
        first.authors_beside_title()
    } else {
        Vec::new()
    };
    entries[0]
        .credits
        .extend(first_authors.iter().map(|&line| line.to_owned()));
    for (index, gap) in after_boards.iter_mut().enumerate() {
        let is_untitled = entries[index].title.is_empty();
        match gap.caption() {
            Some(caption) if titles_follow || (is_untitled && caption.is_nearer) => {
                gap.adopt(caption)
            }
            _ => {}
        }
        let mut boundary = gap.lines.len();
        if let Some(next) = entries.get_mut(index + 1) {
            boundary = gap.boundary(titles_lead);
            gap.title_from(boundary).clone_into(&mut next.title);
            next.credits.extend(credits(gap, boundary..gap.lines.len()));
        }
        give_to_previous(gap, boundary, &mut entries[index]);
    }
    let lines = first.lines.iter().map(|line| uncommented(line.text));
    let is_news = |line: &&str| {
        !["", "Title:", &entries[0].title].contains(line) && !first_authors.contains(line)
    };
    Collection {
        preface: lines.filter(is_news).map(str::to_owned).collect(),
        entries,
        ..Collection::default()
    }
}

/// There is one gap more than there are boards.
fn boards_and_gaps(text: &str) -> (Vec<Entry>, Vec<Gap<'_>>) {
    let (mut entries, mut gaps, mut prose) = (Vec::new(), Vec::new(), Vec::new());
    for section in split(text) {
        match section {
            Section::Prose(line) => prose.push(line),
            Section::Board(lines) => {
                let place = if gaps.is_empty() {
                    Place::First
                } else {
                    Place::Between
                };
                gaps.push(Gap::new(mem::take(&mut prose), place));
                let mut entry = Entry::default();
                lines.into_iter().for_each(|line| entry.add_row(line));
                entries.push(entry);
            }
        }
    }
    gaps.push(Gap::new(prose, Place::Last));
    (entries, gaps)
}

/// Every board has a caption, and what stands above the first is at most the file's heading.
fn has_titles_under_boards(first: &Gap, after_boards: &[Gap]) -> bool {
    let captions: Option<Vec<_>> = after_boards.iter().map(Gap::caption).collect();
    captions.is_some_and(|captions| {
        let all_touch = captions.len() > 1 && captions.iter().all(|caption| caption.touches_board);
        first.title_from(0).is_empty() || (all_touch && first.notes.last() == Some(&Note::Blank))
    })
}

fn credits<'a>(gap: &'a Gap, range: Range<usize>) -> impl Iterator<Item = String> + 'a {
    let credits = range.filter(|&index| gap.notes[index] == Note::Credit);
    credits.map(|index| uncommented(gap.lines[index].text).to_owned())
}

/// The first `end` lines of the gap are notes on `entry`.
fn give_to_previous(gap: &Gap, end: usize, entry: &mut Entry) {
    if let Some(title) = title_among(&gap.notes[..end]) {
        title.clone_into(&mut entry.title);
    }
    entry.credits.extend(credits(gap, 0..end));
    if let Some(last) = gap.lines[..end].iter().rfind(|line| !line.is_blank()) {
        entry.last_line = last.number;
    }
    let mut index = 0;
    while index < end {
        let start = index;
        index += 1;
        let mut lurd = match gap.notes[start] {
            Note::Label(moves) if !moves.is_empty() => moves.to_owned(),
            Note::Moves => gap.lines[start].text.to_owned(),
            _ => continue,
        };
        while index < end && gap.notes[index] == Note::Moves {
            lurd = lurd + "\n" + gap.lines[index].text;
            index += 1;
        }
        let first_line = gap.lines[start].number;
        let stored = StoredSolution { first_line, lurd };
        match is_saved_game(gap, start) {
            true => entry.saved_games.push(stored),
            false => entry.solutions.push(stored),
        }
    }
}

/// Whether the moves that start here have a title, and it does not call them a solution.
fn is_saved_game(gap: &Gap, start: usize) -> bool {
    let above = gap.notes[..start]
        .iter()
        .rposition(|&note| note != Note::Blank);
    above.is_some_and(|index| {
        let title = uncommented(gap.lines[index].text).to_ascii_lowercase();
        let says_so =
            index + 1 == start && (title.starts_with("save") || title.starts_with("snapshot"));
        says_so
            || (gap.names_game(index)
                && gap.notes[start] == Note::Moves
                && !title.contains("solution"))
    })
}
