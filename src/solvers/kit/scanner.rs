//! Reads lines of words from a stream of any length, in one pass.
//!
//! Blank lines, any kind of space, a byte order mark and the style of line ends stop here.

use super::submission::{Attempt, Failure};
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

const MAX_LINE_BYTES: usize = 64 << 20;

/// Each byte's place among some letters. A `match` would cost branches that cannot be predicted.
pub type Alphabet = [Option<u8>; 256];

pub const fn alphabet(capitals: &[u8]) -> Alphabet {
    let (mut places, mut place) = ([None; 256], 0);
    while place < capitals.len() {
        places[capitals[place] as usize] = Some(place as u8);
        places[capitals[place].to_ascii_lowercase() as usize] = Some(place as u8);
        place += 1;
    }
    places
}

pub struct Scanner<R> {
    input: BufReader<R>,
    /// Whole lines, taken up to `next`. It is empty only once the input has ended.
    text: Vec<u8>,
    next: usize,
    /// The number of the current line, from 1.
    pub line: usize,
}

impl<R: Read> Scanner<R> {
    /// It stands before the first line, so `next_line` comes first.
    pub fn new(input: R) -> Scanner<R> {
        Scanner {
            input: BufReader::with_capacity(1 << 16, input),
            text: vec![b' '],
            next: 1,
            line: 1,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.peek(), b'\n' | b'\r')
    }

    /// Moves from the end of a line to the first word of the next that has one, if any has.
    #[inline(always)]
    pub fn next_line(&mut self) -> Attempt<()> {
        if !self.is_at_line_end() {
            return Err(self.expected_at(self.next, "the end of the line"));
        }
        let mut line = self.line;
        while self.is_at_line_end() {
            match self.text[self.next..] {
                [] if self.is_finished() => return Ok(()),
                [] => self.refill(line)?,
                [b'\r', b'\n', ..] => self.next += 1,
                _ => (self.next, line) = (self.next + 1, line + 1),
            }
            self.skip_blanks();
        }
        self.line = line;
        Ok(())
    }

    /// Takes the next byte if it is in the alphabet, and gives its place there.
    pub fn letter(&mut self, alphabet: &Alphabet) -> Option<u8> {
        let place = alphabet[usize::from(self.peek())]?;
        self.next += 1;
        Some(place)
    }

    fn digit(&mut self) -> Option<u8> {
        let digit = char::from(self.peek()).to_digit(10)?;
        self.next += 1;
        Some(digit as u8)
    }

    /// Takes a word with `read`, and the blanks after it. An error calls it `what`.
    #[inline(always)]
    pub fn word<T>(&mut self, what: &str, read: impl Fn(&mut Self) -> Option<T>) -> Attempt<T> {
        let start = self.next;
        let meaning = read(self).filter(|_| self.skip_blanks() || self.is_at_line_end());
        meaning.ok_or_else(|| self.expected_at(start, what))
    }

    #[inline(always)]
    pub fn number(&mut self, range: RangeInclusive<u8>, what: &str) -> Attempt<u8> {
        self.word(what, |word| {
            let mut number = word.digit()?;
            while let Some(digit) = word.digit() {
                number = number.checked_mul(10)?.checked_add(digit)?;
            }
            range.contains(&number).then_some(number)
        })
    }

    /// Takes what is left of the line, without trailing blanks.
    pub fn rest_of_line(&mut self) -> &[u8] {
        let mut taken = self.next..self.next;
        while !self.is_at_line_end() {
            self.next += 1;
            taken.end = self.next;
            self.skip_blanks();
        }
        &self.text[taken]
    }

    /// Skips spaces, tabs, no-break spaces and the Ctrl-Z of old editors. True if there were any.
    pub fn skip_blanks(&mut self) -> bool {
        let start = self.next;
        // Nearly always there is one space, which is quicker to take outside the loop.
        if self.peek() == b' ' {
            self.next += 1;
        }
        while !self.peek().is_ascii_graphic() {
            match self.text[self.next..] {
                [b' ' | b'\t' | 0x1a, ..] => self.next += 1,
                [0xc2, 0xa0, ..] => self.next += 2,
                _ => break,
            }
        }
        self.next > start
    }

    /// An error that quotes the next word.
    pub fn expected(&self, what: &str) -> Failure {
        self.expected_at(self.next, what)
    }

    #[cold]
    fn expected_at(&self, start: usize, what: &str) -> Failure {
        let rest = self.text[start..].iter().take(20);
        let word = rest.take_while(|byte| !byte.is_ascii_whitespace());
        let escaped = word.flat_map(|byte| byte.escape_ascii()).map(char::from);
        let found = match escaped.collect::<String>().as_str() {
            _ if self.is_finished() => "the end of the input".to_owned(),
            "" => "the end of the line".to_owned(),
            word => ["\"", word, "\""].concat(),
        };
        Failure::on_line(self.line, &["expected ", what, ", found ", &found])
    }

    fn peek(&self) -> u8 {
        self.text.get(self.next).map_or(b'\n', |&byte| byte)
    }

    /// Waits for the line with this number, and takes along those that came with it.
    fn refill(&mut self, line: usize) -> Attempt<()> {
        self.text.clear();
        let mut input = self.input.by_ref().take(MAX_LINE_BYTES as u64);
        if input.read_until(b'\n', &mut self.text)? == MAX_LINE_BYTES {
            return Err(Failure::on_line(line, &["a line must be under 64 MiB"]));
        }
        if let Some(last) = self.input.buffer().iter().rposition(|&byte| byte == b'\n') {
            self.text.extend(&self.input.buffer()[..=last]);
            self.input.consume(last + 1);
        }
        self.next = match (line, &self.text[..]) {
            (1, [0xef, 0xbb, 0xbf, ..]) => 3,
            _ => 0,
        };
        Ok(())
    }
}
