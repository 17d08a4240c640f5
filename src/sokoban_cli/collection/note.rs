//! What each line of text between boards is.

use onefile::sokoban::text::Line;

/// Keys that say where a level comes from.
const CREDIT_KEYS: &str = "author collection copyright date description difficulty e-mail \
                           email homepage id licence license note notes set url website";
/// Keys about a solution or the file.
const OTHER_KEYS: &str = "comment comment-end moves optimizer pushes solver time";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Note<'a> {
    Blank,
    /// Text that can be no title.
    Remark,
    /// `Author: Ann`
    Credit,
    /// `Title: One push`
    Title(&'a str),
    /// `Solution (33 moves)`, with any moves that stand on the same line.
    Label(&'a str),
    Moves,
    /// A line that stands alone, as a title does.
    Text,
    /// A line of a paragraph.
    Prose,
}

/// The line without the marks that start a comment.
pub fn uncommented(line: &str) -> &str {
    let text = line.trim().trim_start_matches(';');
    text.strip_prefix("::").unwrap_or(text).trim()
}

pub fn is_comment(line: &str) -> bool {
    uncommented(line) != line.trim()
}

pub fn is_credit(line: &str) -> bool {
    note_of(line) == Note::Credit || is_byline(&line.to_ascii_lowercase())
}

pub fn is_author(line: &str) -> bool {
    let key = uncommented(line).split_once(':').map(|(key, _)| key.trim());
    key.is_some_and(|key| key.eq_ignore_ascii_case("author"))
}

/// `12`, `#12` or `Level 12`.
pub fn is_numbered(line: &str) -> bool {
    let text = uncommented(line).to_ascii_lowercase();
    let number = text
        .trim_start_matches("level")
        .trim_start_matches([' ', '#']);
    number.parse::<usize>().is_ok()
}

/// Sorts the lines between two boards.
pub fn notes_of<'a>(lines: &[Line<'a>]) -> Vec<Note<'a>> {
    let mut notes: Vec<Note> = lines.iter().map(|line| note_of(line.text)).collect();
    let mut comment_start = None;
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim().to_ascii_lowercase();
        let previous = index.checked_sub(1).map(|previous| notes[previous]);
        if text.starts_with("comment:") {
            comment_start = Some(index);
        } else if text.starts_with("comment-end") {
            notes[comment_start.take().unwrap_or(index)..=index].fill(Note::Remark);
        } else if matches!(previous, Some(Note::Label(_) | Note::Moves)) && is_mostly_moves(&text) {
            // A mistyped line stays in its solution, where it gets an error.
            notes[index] = Note::Moves;
        } else if matches!(previous, Some(Note::Text | Note::Title(_) | Note::Credit))
            && notes[index] == Note::Text
            && is_byline(uncommented(&text))
        {
            notes[index] = Note::Credit;
        }
    }
    notes
}

/// Turns text into prose where it runs on from line to line. A level's number stays a title.
pub fn mark_paragraphs(lines: &[Line], notes: &mut [Note]) {
    for index in 1..lines.len() {
        let runs_on = match notes[index - 1] {
            Note::Text | Note::Prose => true,
            // In a file without blank lines, a title follows the last level's credits.
            Note::Credit => index + 1 < lines.len(),
            _ => false,
        };
        let is_alike = is_comment(lines[index - 1].text) == is_comment(lines[index].text);
        if runs_on && is_alike && notes[index] == Note::Text {
            for member in [index - 1, index] {
                if notes[member] == Note::Text && !is_numbered(lines[member].text) {
                    notes[member] = Note::Prose;
                }
            }
        }
    }
}

/// A credit without a colon, in lower case: `by ann`, `made by ann`, `author ann`.
/// It counts only under another line, since "By the river" alone is a title.
fn is_byline(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or("");
    ["by", "author", "authors", "(c)"].contains(&first) || words.next() == Some("by")
}

/// The text of a solution file with its comments and labels blanked, so lines keep their numbers.
pub fn without_labels(text: &str) -> String {
    let lines = text.lines().map(|line| match note_of(line) {
        Note::Label(moves) => moves,
        Note::Credit | Note::Title(_) => "",
        _ if is_comment(line) => "",
        _ => line.split(';').next().unwrap_or(""),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn note_of(line: &str) -> Note<'_> {
    let text = uncommented(line);
    let (key, value) = text.split_once(':').unwrap_or(("", ""));
    let is_key = |keys: &str| {
        let is_it = |known: &str| known.eq_ignore_ascii_case(key.trim());
        keys.split(' ').any(is_it)
    };
    let last_value = text.rsplit_once(':').map_or("", |(_, value)| value.trim());
    let mut opening_words = text.split(|symbol: char| !symbol.is_alphabetic());
    let mut opening_words = opening_words
        .by_ref()
        .filter(|word| !word.is_empty())
        .take(2);

    if line.trim().is_empty() {
        Note::Blank
    } else if line.trim_start().starts_with("::") || is_ornament(text) {
        Note::Remark
    } else if is_key("title") {
        Note::Title(value.trim())
    } else if is_key(CREDIT_KEYS) || is_copyright(text) {
        Note::Credit
    } else if opening_words.any(|word| word.eq_ignore_ascii_case("solution")) {
        Note::Label(if is_moves(last_value) { last_value } else { "" })
    } else if is_key(OTHER_KEYS) {
        Note::Remark
    } else if is_moves(line) {
        Note::Moves
    } else {
        Note::Text
    }
}

fn is_copyright(text: &str) -> bool {
    text.contains('©') || text.to_ascii_lowercase().contains("copyright ")
}

/// A rule such as `-----`, or the fence of a Markdown code block.
fn is_ornament(text: &str) -> bool {
    text.starts_with("```") || text.chars().all(|symbol| "-=_*#~+. \t".contains(symbol))
}

fn is_move(symbol: char) -> bool {
    "lurdLURD".contains(symbol)
}

fn may_be_in_moves(symbol: char) -> bool {
    is_move(symbol) || symbol.is_ascii_digit() || "()[]{}* \t".contains(symbol)
}

fn is_moves(text: &str) -> bool {
    // One `*` marks the current position. Two are emphasis, as in the title `*Dull*`.
    text.contains(is_move) && text.chars().all(may_be_in_moves) && text.matches('*').count() < 2
}

fn is_mostly_moves(text: &str) -> bool {
    let strangers = text.chars().filter(|&symbol| !may_be_in_moves(symbol));
    let is_prose = text.starts_with(';') || text.contains(':');
    // A long game is wrapped anywhere, so a line may hold nothing but a mark.
    let is_mark = ["*", "]"].contains(&text);
    is_mark || (!is_prose && text.matches(is_move).count() >= (2 * strangers.count()).max(1))
}
