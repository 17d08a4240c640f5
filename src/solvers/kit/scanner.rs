//! Reads lines of words from a stream of any length, in one pass.
//!
//! Blank lines, any kind of space, a byte order mark and the style of line ends stop here.

use super::alphabet::Alphabet;
use super::submission::Failure;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

const MAX_LINE_BYTES: usize = 64 << 20;
/// How much of a wrong word an error quotes.
const QUOTED_BYTES: usize = 20;

pub struct Scanner<R> {
    input: BufReader<R>,
    /// Whole lines, taken up to `next`. It is empty only once the input has ended.
    text: Vec<u8>,
    next: usize,
    /// The number of the current line, from 1.
    pub line: usize,
}

impl<R: Read> Scanner<R> {
    /// A scanner that stands before the first line, so that `next_line` comes first.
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
    pub fn next_line(&mut self) -> Result<(), Failure> {
        if !self.is_at_line_end() {
            return Err(self.expected("the end of the line"));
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

    /// Takes the next byte if it is in the alphabet.
    pub fn letter<T: Copy>(&mut self, alphabet: &Alphabet<T>) -> Option<T> {
        let meaning = alphabet.meaning(self.peek())?;
        self.next += 1;
        Some(meaning)
    }

    /// Takes a word with `read`, and the blanks after it. An error calls it `what`.
    #[inline(always)]
    pub fn word<T>(
        &mut self,
        what: &str,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Result<T, Failure> {
        let start = self.next;
        match read(self) {
            Some(meaning) if self.skip_blanks() || self.is_at_line_end() => Ok(meaning),
            _ => {
                self.next = start;
                Err(self.expected(what))
            }
        }
    }

    #[inline(always)]
    pub fn number(&mut self, range: RangeInclusive<u8>, what: &str) -> Result<u8, Failure> {
        const DIGITS: Alphabet<u8> = Alphabet::new(b"0123456789", [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
        self.word(what, |word| {
            let mut number = word.letter(&DIGITS)?;
            while let Some(digit) = word.letter(&DIGITS) {
                number = number.checked_mul(10)?.checked_add(digit)?;
            }
            range.contains(&number).then_some(number)
        })
    }

    /// Takes this byte and the blanks after it, if it comes next.
    pub fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == byte;
        if is_next {
            self.next += 1;
            self.skip_blanks();
        }
        is_next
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
        self.next += usize::from(self.peek() == b' ');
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
    #[cold]
    pub fn expected(&self, what: &str) -> Failure {
        let rest = self.text[self.next..].iter().take(QUOTED_BYTES);
        let word = rest.take_while(|byte| !b" \t\r\n".contains(byte));
        let word: String = word
            .flat_map(|byte| byte.escape_ascii())
            .map(char::from)
            .collect();
        let (quote, found) = match word.as_str() {
            _ if self.is_finished() => ("", "the end of the input"),
            "" => ("", "the end of the line"),
            word => ("\"", word),
        };
        Failure::on_line(
            self.line,
            &["expected ", what, ", found ", quote, found, quote],
        )
    }

    fn peek(&self) -> u8 {
        self.text.get(self.next).map_or(b'\n', |&byte| byte)
    }

    /// Waits for the line with this number, and takes along those that came with it.
    fn refill(&mut self, line: usize) -> Result<(), Failure> {
        self.text.clear();
        let mut input = self.input.by_ref().take(MAX_LINE_BYTES as u64);
        if input.read_until(b'\n', &mut self.text)? == MAX_LINE_BYTES {
            return Err(Failure::on_line(line, &["a line must be under 64 MiB"]));
        }
        if let Some(last) = self.input.buffer().iter().rposition(|&byte| byte == b'\n') {
            self.text.extend(&self.input.buffer()[..=last]);
            self.input.consume(last + 1);
        }
        let mark = "\u{feff}".as_bytes();
        self.next = if line == 1 && self.text.starts_with(mark) {
            mark.len()
        } else {
            0
        };
        Ok(())
    }
}
