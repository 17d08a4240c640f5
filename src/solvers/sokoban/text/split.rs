//! Telling boards from the prose around them.
//!
//! A line alone is often ambiguous: `---` is an empty row or a rule, and `# x #` is a row
//! with a typing mistake or a heading. So lines are sorted by shape, and the doubtful ones
//! take their meaning from their neighbours. A mistyped row stays in its board, where it gets
//! an error; as prose it would cut the board in two and renumber every later level.

use super::run_length::RUN_LENGTHS;
use super::symbols::SYMBOLS;

const WALLS: [char; 2] = ['#', 'W'];

/// A line of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Line<'a>> {
        let numbered = text.lines().zip(1..);
        numbered.map(|(text, number)| Line { number, text })
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// What stands before any comment, without trailing spaces.
    pub(super) fn drawing(&self) -> &'a str {
        let text = self.text.split(';').next().unwrap_or("");
        text.split("::").next().unwrap_or("").trim_end()
    }

    /// Whether this is the row of `x` that marks the dialect in which `*` is an empty goal.
    pub(super) fn is_ruler(&self) -> bool {
        let drawing = self.drawing().trim_start();
        drawing.len() >= 3 && drawing.chars().all(|symbol| "xX".contains(symbol))
    }
}

/// A part of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section<'a> {
    Prose(Line<'a>),
    Board(Vec<Line<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Board symbols only, with a wall.
    Row,
    /// Pieces without a wall, or a row with a stray character: a row if it touches a board.
    Rim,
    /// Floor without a wall, or half a row: a row only between others.
    Filler,
    Prose,
}

/// Cuts decoded text into boards and lines of prose.
pub fn split(text: &str) -> Vec<Section<'_>> {
    let lines = without_double_spacing(Line::all(text).collect());
    let shapes = shapes_of(&lines);
    let mut sections = Vec::new();
    let mut done = 0;
    let mut start = 0;
    for run in shapes.split(|&shape| shape == Shape::Prose) {
        // Filler at either end of a run is a rule above or below the board.
        let is_firm = |shape: &Shape| *shape != Shape::Filler;
        let mut first = start + run.iter().position(is_firm).unwrap_or(0);
        let end = start + run.iter().rposition(is_firm).map_or(0, |last| last + 1);
        if run.contains(&Shape::Row) && is_board(&lines[first..end]) {
            first -= usize::from(first > 0 && lines[first - 1].is_ruler());
            sections.extend(lines[done..first].iter().copied().map(Section::Prose));
            sections.push(Section::Board(lines[first..end].to_vec()));
            done = end;
        }
        start += run.len() + 1;
    }
    sections.extend(lines[done..].iter().copied().map(Section::Prose));
    sections
}

/// Text pasted from a web page may have a blank line after every line.
fn without_double_spacing(mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let is_spaced = |pair: &[Line<'_>]| pair[0].is_blank() || pair[1].is_blank();
    let holds_many_rows = |line: &Line<'_>| line.drawing().contains('|');
    if lines.windows(2).all(is_spaced) && !lines.iter().any(holds_many_rows) {
        let mut follows_text = false;
        lines.retain(|line| !std::mem::replace(&mut follows_text, !line.is_blank()));
    }
    lines
}

/// Anything from `Comment:` to `Comment-End:` is prose, even a drawing.
fn shapes_of(lines: &[Line<'_>]) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = lines.iter().map(|line| shape_of(line.drawing())).collect();
    let mut comment_start = None;
    for (index, line) in lines.iter().enumerate() {
        let key = line.text.split(':').next().unwrap_or("").trim();
        if key.eq_ignore_ascii_case("comment") {
            comment_start = Some(index);
        } else if key.eq_ignore_ascii_case("comment-end") {
            shapes[comment_start.take().unwrap_or(index)..index].fill(Shape::Prose);
        }
    }
    shapes
}

fn shape_of(drawing: &str) -> Shape {
    let is_symbol = |symbol: char| SYMBOLS.contains(symbol) || RUN_LENGTHS.contains(symbol);
    let core = drawing.trim_matches(|symbol| " \t-_".contains(symbol));
    // `#12` is a title, not a wall and a count.
    let is_numbered = drawing.ends_with(|symbol: char| symbol.is_ascii_digit());
    let is_walled = core.starts_with(WALLS) && core.ends_with(WALLS);
    if drawing.is_empty() || is_numbered {
        Shape::Prose
    } else if has_word(core) {
        // `#@oops $#` may be a row, but `# Level 1 #` is a banner.
        if is_walled && (core.contains(['@', '$', '*']) || !core.contains(' ')) {
            Shape::Filler
        } else {
            Shape::Prose
        }
    } else if drawing.chars().all(is_symbol) {
        // A `W` alone is more likely a title.
        if core.contains(WALLS) && core != "W" {
            Shape::Row
        } else if core.contains(['@', '$', '*']) {
            Shape::Rim
        } else {
            Shape::Filler
        }
    } else if core.matches('#').count() >= 2 {
        Shape::Rim
    } else if core.starts_with('#') || core.ends_with('#') || is_walled {
        Shape::Filler
    } else {
        Shape::Prose
    }
}

/// Whether there are three letters in a row that are neither pieces nor one key held down.
fn has_word(text: &str) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic())
        .filter(|word| word.chars().count() >= 3)
        .any(|word| {
            let mut strangers = word.chars().filter(|&letter| !"pPbBW".contains(letter));
            let first = strangers.next();
            strangers.any(|letter| Some(letter) != first)
        })
}

/// One or two lines of bare wall are an ornament, not a level that lacks its player.
fn is_board(lines: &[Line<'_>]) -> bool {
    let walled = lines.iter().filter(|line| line.drawing().contains(WALLS));
    let has_piece = |line: &Line<'_>| line.drawing().contains(['@', '+', '$', 'p', 'P', '|']);
    walled.count() >= 3 || lines.iter().any(has_piece)
}
