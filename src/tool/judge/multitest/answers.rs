//! Cuts an expected output into the answers of its tests.

use std::ops::Range;

use super::input::is_blank;

/// So many lines of later answers, found in the expected output, show where one answer ends.
const LINES_MATCHED: usize = 8;

pub struct Answers<'a> {
    lines: Vec<&'a str>,
    /// The number of tokens before each line, and then of all.
    tokens_before: Vec<usize>,
}

impl<'a> Answers<'a> {
    pub fn new(text: &'a str) -> Answers<'a> {
        let lines: Vec<&str> = text.lines().collect();
        let mut tokens_before = vec![0];
        for (index, line) in lines.iter().enumerate() {
            tokens_before.push(tokens_before[index] + line.split_whitespace().count());
        }
        Answers {
            lines,
            tokens_before,
        }
    }

    pub fn whole(&self) -> String {
        self.text(0..self.lines.len())
    }

    /// These lines, with the tests in them numbered from 1.
    pub fn text(&self, lines: Range<usize>) -> String {
        let lines = self.lines[lines].iter().skip_while(|line| is_blank(line));
        renumbered(&lines.flat_map(|line| [line, "\n"]).collect::<String>())
    }

    /// How many lines it takes to hold as many tokens as `output` has.
    pub fn lines_for(&self, output: &str) -> usize {
        let tokens = output.split_whitespace().count();
        let lines = self.tokens_before.partition_point(|&it| it < tokens);
        lines.min(self.lines.len())
    }

    /// Where the answer of a test lies, if all `count` answers have as many lines as those of the
    /// tests before it, which `earlier` holds.
    pub fn even_share(&self, test: usize, count: usize, earlier: &str) -> Option<Range<usize>> {
        let filled = (0..self.lines.len()).filter(|&index| !is_blank(self.lines[index]));
        let ends: Vec<usize> = [0].into_iter().chain(filled.map(|it| it + 1)).collect();
        let each = Some((ends.len() - 1) / count).filter(|each| each * count == ends.len() - 1)?;
        let is_even = each > 0 && filled_lines(earlier).len() == each * (test - 1);
        is_even.then(|| ends[each * (test - 1)]..ends[each * test])
    }

    /// Where an answer lies, given the outputs of the tests before and after it.
    pub fn between(&self, earlier: &str, later: &str) -> Option<Range<usize>> {
        let (start, mut later) = (self.lines_for(earlier), filled_lines(later));
        // A shorter run of lines must also be the last.
        later.truncate(LINES_MATCHED);
        let is_end = |&end: &usize| {
            let rest = self.lines[end..].iter().filter(|line| !is_blank(line));
            let rest = rest.take(LINES_MATCHED).map(|line| tokens(line));
            !is_blank(self.lines[end - 1]) && rest.eq(later.iter().map(|line| tokens(line)))
        };
        Some(start..(start + 1..=self.lines.len()).find(is_end)?)
    }
}

/// The tokens of an output, without the numbers that it gives its tests.
pub fn tokens(output: &str) -> Vec<&str> {
    let lines = output.lines().map(|line| match label(line) {
        Some(digits) => &line[digits.end..],
        None => line,
    });
    lines.flat_map(str::split_whitespace).collect()
}

pub fn renumbered(output: &str) -> String {
    let mut numbers = 1..;
    let lines = output.split_inclusive('\n').map(|line| {
        let mut line = line.to_owned();
        if let Some((digits, number)) = label(&line).and_then(|it| Some((it, numbers.next()?))) {
            line.replace_range(digits, &number.to_string());
        }
        line
    });
    lines.collect()
}

/// The digits of a line that starts like `Case #12:`, `Scenario 12:` or `Maze #12`.
fn label(line: &str) -> Option<Range<usize>> {
    let start =
        line.find(|letter: char| !letter.is_ascii_alphabetic() && !" #".contains(letter))?;
    let digits = line[start..].bytes().take_while(u8::is_ascii_digit).count();
    let is_marked = line[..start].ends_with('#') || line[start + digits..].starts_with(':');
    let has_word = line.starts_with(|letter: char| letter.is_ascii_alphabetic());
    (has_word && digits > 0 && is_marked).then_some(start..start + digits)
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !is_blank(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_of_any_length_lies_between_the_outputs_around_it() {
        let answers = Answers::new("NO\nYES\n1 2\nNO\nNO\n");
        assert_eq!(answers.between("NO\n", "NO\nNO\n"), Some(1..3));
        assert_eq!(answers.between("NO\n", "YES\n"), None);
        assert_eq!(answers.even_share(2, 4, "NO\n"), None);
    }

    #[test]
    fn an_answer_alone_is_that_of_the_first_case() {
        let answers = Answers::new("Case #1: 7\n\nCase #2: 12\nYES 2\n");
        assert_eq!(answers.text(1..4), "Case #1: 12\nYES 2\n");
        assert_eq!(tokens("Case 9: 1\n"), tokens("Case 10: 1"));
        assert_ne!(tokens("YES 9\n"), tokens("YES 10\n"));
    }
}
