//! Refuses a format that reads the samples only by chance, or that the kit cannot draw.

use super::format::{Format, Line, Part, Row, Test};
use super::values::numbers;

/// A row with more words than this is a sentence.
const MOST_WORDS: usize = 2;
/// A shorter number is not text because it happens to have `n` digits.
const LEAST_DIGITS: usize = 5;

pub fn is_plain(format: &Format) -> bool {
    // A last line of zeros marks the end of an input whose tests nothing counts.
    let is_zeros = |line: &Line| line.len() > 1 && line.iter().all(|&token| token == "0");
    let ends_in_zeros = |test: &Test| test.parts.concat().last().is_some_and(is_zeros);
    let has_end_mark = format.parts.len() > 2 && format.tests.iter().all(ends_in_zeros);
    let mut parts = 0..format.parts.len();
    let is_misread = parts.is_empty() || has_end_mark || ignores_count(format);
    !is_misread && parts.all(|index| is_plain_part(format, index))
}

/// Whether a number is taken for a mere value, though it always counts all the lines after its own.
/// Those are then rows that we cannot read, such as queries of several kinds.
fn ignores_count(format: &Format) -> bool {
    let counts_lines = |variable: usize, test: &Test| {
        let later: usize = test.parts[1..].iter().map(|lines| lines.len()).sum();
        later > 2 && test.variables[variable].parse() == Ok(later)
    };
    let lengths = || format.parts.iter().flat_map(Part::lengths);
    let mut first_line = 0..format.tests[0].parts[0].concat().len();
    lengths().all(|length| !first_line.contains(&length.variable))
        && first_line.any(|variable| format.tests.iter().all(|it| counts_lines(variable, it)))
}

fn is_plain_part(format: &Format, index: usize) -> bool {
    let (part, tokens) = (format.parts[index], format.tokens(index, ..));
    let is_decimal = |token: &&str| token.contains('.') && token.parse::<f64>().is_ok();
    // A length of one does not show that a variable gives it.
    let is_shown = |length| format.tests.iter().any(|it| it.value(length) > Some(1));
    if tokens.is_empty() || tokens.iter().any(is_decimal) || !part.lengths().all(is_shown) {
        return false;
    }
    match part.row {
        Row::Text(_) => {
            numbers(&tokens).is_none() || tokens.iter().any(|it| it.len() >= LEAST_DIGITS)
        }
        Row::Fields(count) => {
            let columns = (0..count).map(|column| format.tokens(index, column..=column));
            let words: Vec<_> = columns.filter(|it| numbers(it).is_none()).collect();
            words.len() <= MOST_WORDS && words.iter().all(|column| is_of_one_sort(column))
        }
        Row::Numbers(_) | Row::Counted => true,
    }
}

/// Numbers among words are more likely the counts of some other format.
fn is_of_one_sort(column: &[&str]) -> bool {
    let is_digits = |token: &&str| token.bytes().all(|byte| byte.is_ascii_digit());
    column.iter().all(is_digits) || !column.iter().any(is_digits)
}
