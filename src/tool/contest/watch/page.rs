//! What the screen shows, and its layout.
//!
//! ```text
//! 1850a AC  [1850b WA]  1850c                        the contest's problems
//! ── B. Ten Words of Wisdom ──────────────────────
//! WA   sample-1  0.002 s    2.0 MB  line 1, …        the report
//! ────────────────────────────────────────────────
//! Nothing was copied.                                the status
//! s submit  t stress  c copy  …
//! ```

use std::collections::HashMap;
use std::mem;

use crate::cli::terminal::{printable, Color, Palette};

const KEYS: [(&str, &str); 6] = [
    ("s", "submit"),
    ("t", "stress"),
    ("c", "copy"),
    ("←→", "problem"),
    ("↑↓", "scroll"),
    ("q", "quit"),
];
/// It is always this high, so that the report does not jump.
const STATUS_ROWS: usize = 2;
const RESET: &str = "\x1b[0m";

#[derive(Default)]
pub struct Page {
    /// Those of the contest, in order.
    pub problems: Vec<String>,
    pub current: Option<String>,
    pub title: String,
    /// Each problem's last verdict.
    pub marks: HashMap<String, (String, Color)>,
    /// It may hold colours.
    pub report: String,
    /// The first row of the report that is shown. `None` follows its end.
    pub top: Option<usize>,
    pub status: String,
    /// The largest `top` when it was last laid out.
    last_top: usize,
}

impl Page {
    pub fn scroll(&mut self, rows: isize) {
        let top = self
            .top
            .unwrap_or(self.last_top)
            .saturating_add_signed(rows);
        self.top = Some(top).filter(|&top| top < self.last_top);
    }

    /// The problem that lies this many places from the current one.
    pub fn neighbour(&self, places: isize) -> Option<String> {
        let index = self.current_index()?.checked_add_signed(places)?;
        self.problems.get(index).cloned()
    }

    fn current_index(&self) -> Option<usize> {
        (self.problems.iter()).position(|name| Some(name) == self.current.as_ref())
    }

    pub fn lines(&mut self, columns: usize, rows: usize, palette: Palette) -> Vec<String> {
        let rule = |label: &str| {
            let label = if label.is_empty() {
                String::new()
            } else {
                format!(" {label} ")
            };
            let rest = "─".repeat(columns.saturating_sub(label.chars().count() + 2));
            palette.paint(Color::Dim, "──") + &label + &palette.paint(Color::Dim, rest)
        };
        let mut lines = vec![
            self.problem_line(columns, palette),
            rule(&printable(&self.title)),
        ];

        let report = wrapped(&self.report, columns);
        let height = rows.saturating_sub(lines.len() + STATUS_ROWS + 2);
        self.last_top = report.len().saturating_sub(height);
        let top = self.top.map_or(self.last_top, |top| top.min(self.last_top));
        lines.extend(padded(report.into_iter().skip(top), height));
        lines.push(rule(&match self.last_top {
            0 => String::new(),
            last => format!("{top} more above, {} below", last - top),
        }));

        lines.extend(padded(
            wrapped(&self.status, columns).into_iter(),
            STATUS_ROWS,
        ));
        let keys =
            KEYS.map(|(key, action)| format!("{} {action}", palette.paint(Color::Bold, key)));
        lines.push(keys.join("   "));
        lines.truncate(rows);
        lines
    }

    /// If they do not all fit, it starts late enough to show the current one.
    fn problem_line(&self, columns: usize, palette: Palette) -> String {
        let label = |name: &String, palette: Palette| {
            let mark = self
                .marks
                .get(name)
                .map(|(mark, color)| palette.paint(*color, mark));
            let mark = mark.map_or(String::new(), |mark| format!(" {mark}"));
            match Some(name) == self.current.as_ref() {
                true => format!("[{}{mark}] ", palette.paint(Color::Bold, printable(name))),
                false => format!(" {}{mark}  ", printable(name)),
            }
        };
        let width = |name| label(name, Palette { enabled: false }).chars().count();
        let current = self.current_index();
        // Two columns are kept for the marks that stand for the problems left out.
        let (mut start, mut end, mut used) = (0, 0, 2);
        while end < self.problems.len() {
            used += width(&self.problems[end]);
            if used > columns && Some(end) > current {
                break;
            }
            while used > columns && start < end {
                used -= width(&self.problems[start]);
                start += 1;
            }
            end += 1;
        }
        let shown = self.problems[start..end].iter();
        let shown: String = shown.map(|name| label(name, palette)).collect();
        let more = |has_more| if has_more { "…" } else { "" };
        [more(start > 0), &shown, more(end < self.problems.len())].concat()
    }
}

fn padded(rows: impl Iterator<Item = String>, height: usize) -> impl Iterator<Item = String> {
    rows.chain(std::iter::repeat(String::new())).take(height)
}

/// Rows of at most `columns` characters. Colours stay, and nothing else may steer the terminal.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for mut line in text.lines() {
        let (mut row, mut width, mut color) = (String::new(), 0, "");
        while let Some(character) = line.chars().next() {
            if let Some(code) = color_code(line) {
                row += code;
                color = if code == RESET { "" } else { code };
                line = &line[code.len()..];
                continue;
            }
            if width == columns {
                rows.push(closed(mem::replace(&mut row, color.to_owned()), color));
                width = 0;
            }
            row.push(if character.is_control() {
                ' '
            } else {
                character
            });
            width += 1;
            line = &line[character.len_utf8()..];
        }
        rows.push(closed(row, color));
    }
    rows
}

fn closed(row: String, color: &str) -> String {
    row + if color.is_empty() { "" } else { RESET }
}

/// The sequence such as `ESC[1;31m` that `text` starts with.
fn color_code(text: &str) -> Option<&str> {
    let numbers = text.strip_prefix("\x1b[")?;
    let rest = numbers.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
    let rest = rest.strip_prefix('m')?;
    Some(&text[..text.len() - rest.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: Palette = Palette { enabled: false };

    #[test]
    fn long_lines_wrap_with_their_colour_and_cannot_steer_the_terminal() {
        let rows = wrapped("a\x1b[31mbcd\x1b[0m\n\x1b[2J", 3);
        assert_eq!(rows, ["a\x1b[31mbc\x1b[0m", "\x1b[31md\x1b[0m", " [2", "J"]);
    }

    #[test]
    fn current_problem_and_the_end_of_the_report_stay_in_sight() {
        let mut page = Page {
            problems: (0..600).map(|number| format!("p{number}")).collect(),
            current: Some("p300".to_owned()),
            report: (1..=9).map(|number| format!("{number}\n")).collect(),
            ..Page::default()
        };
        page.marks
            .insert("p299".to_owned(), ("AC".to_owned(), Color::Green));
        let lines = page.lines(20, 8, PLAIN);
        assert_eq!(lines[0], "… p299 AC  [p300] …");
        assert_eq!(lines[2..4], ["8", "9"]);
        page.scroll(-2);
        assert_eq!(page.lines(20, 8, PLAIN)[2..4], ["6", "7"]);
        assert_eq!(page.lines(1, 1, PLAIN).len(), 1);
    }
}
