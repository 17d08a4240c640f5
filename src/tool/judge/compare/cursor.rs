//! Reads a file of any size byte by byte, with CRLF as LF, and knows where it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::project::judges::Matching;
use crate::project::text::bytes_without_mark;

/// Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub offset: u64,
    pub line: u64,
    pub column: u64,
}

pub struct Cursor {
    reader: BufReader<File>,
    /// `None` at the end of the file.
    pub byte: Option<u8>,
    /// Where the character that `byte` belongs to starts.
    pub position: Position,
    consumed: u64,
}

impl Cursor {
    /// Opens a program's output, of which every byte counts.
    pub fn output(path: &Path) -> io::Result<Cursor> {
        Cursor::open(path, false)
    }

    /// Opens an expected output, to which an editor may have added a byte order mark.
    pub fn expected(path: &Path) -> io::Result<Cursor> {
        Cursor::open(path, true)
    }

    fn open(path: &Path, skips_mark: bool) -> io::Result<Cursor> {
        let mut reader = BufReader::new(File::open(path)?);
        let start = reader.fill_buf()?;
        let skipped = match skips_mark {
            true => start.len() - bytes_without_mark(start).len(),
            false => 0,
        };
        reader.consume(skipped);
        let consumed = skipped as u64;
        let position = Position {
            offset: consumed,
            line: 1,
            column: 1,
        };
        let mut cursor = Cursor {
            reader,
            byte: None,
            position,
            consumed,
        };
        cursor.byte = cursor.read_joining_crlf()?;
        Ok(cursor)
    }

    pub fn advance(&mut self) -> io::Result<()> {
        let (left, offset) = (self.byte, self.consumed);
        self.byte = self.read_joining_crlf()?;
        let Position { line, column, .. } = self.position;
        if left == Some(b'\n') {
            self.position = Position {
                offset,
                line: line + 1,
                column: 1,
            };
        } else if !(self.byte.is_some_and(continues_character) && left >= Some(0x80)) {
            self.position = Position {
                offset,
                line,
                column: column + 1,
            };
        }
        Ok(())
    }

    /// `byte`, in lower case where case is ignored.
    pub fn folded(&self, matching: Matching) -> Option<u8> {
        match matching.ignore_case {
            true => self.byte.as_ref().map(u8::to_ascii_lowercase),
            false => self.byte,
        }
    }

    pub fn skip_spacing(&mut self) -> io::Result<()> {
        while self.byte.is_some_and(is_spacing) {
            self.advance()?;
        }
        Ok(())
    }

    /// How many lines the whole file has. The last need not end in a newline.
    pub fn count_lines(mut self) -> io::Result<u64> {
        while self.byte.is_some() {
            self.advance()?;
        }
        Ok(self.position.line - u64::from(self.position.column == 1))
    }

    fn read_joining_crlf(&mut self) -> io::Result<Option<u8>> {
        let byte = self.read()?;
        if byte == Some(b'\r') && self.peek()? == Some(b'\n') {
            return self.read();
        }
        Ok(byte)
    }

    fn read(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        if byte.is_some() {
            self.reader.consume(1);
            self.consumed += 1;
        }
        Ok(byte)
    }

    /// The byte of the file that follows `byte`.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        match self.reader.buffer().first() {
            Some(&byte) => Ok(Some(byte)),
            None => Ok(self.reader.fill_buf()?.first().copied()),
        }
    }
}

/// Whitespace as C's `isspace` has it.
pub fn is_spacing(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn continues_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
