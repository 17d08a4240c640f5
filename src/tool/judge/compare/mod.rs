//! Compares an output with the expected one, in constant memory.

mod cursor;
mod gap;
mod leniency;
mod tolerance;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

pub use self::cursor::{is_spacing, Cursor, Position};
use self::gap::Gap;
pub use self::leniency::{Leniency, Wishes};
pub use self::tolerance::{decimals_of, finite_number, Tolerance, LONG_DECIMALS};
use crate::project::judges::{Matching, Spacing};

/// A longer token is compared in pieces of this size, and never as a number.
const TOKEN_PIECE: usize = 1024;

/// Where the two files part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub expected: Position,
    pub output: Position,
}

#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub expected: &'a Path,
    pub output: &'a Path,
}

impl Files<'_> {
    /// The first difference that is not forgiven. CRLF always equals LF.
    pub fn mismatch(self, leniency: Leniency) -> io::Result<Option<Mismatch>> {
        let matching = leniency.matching;
        if self.identical()? {
            Ok(None)
        } else if matching.spacing == Spacing::Exact && leniency.tolerance.is_none() {
            self.byte_mismatch(matching, |_| Ok(()))
        } else {
            self.token_mismatch(leniency)
        }
    }

    /// The first character that differs once all whitespace is removed.
    pub fn visible_mismatch(self, matching: Matching) -> io::Result<Option<Mismatch>> {
        self.byte_mismatch(matching, Cursor::skip_spacing)
    }

    /// The quick answer for the usual case, in which not a byte differs.
    pub fn identical(self) -> io::Result<bool> {
        let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
        let (mut expected, mut output) = (open(self.expected)?, open(self.output)?);
        loop {
            let (left, right) = (expected.fill_buf()?, output.fill_buf()?);
            let length = left.len().min(right.len());
            if length == 0 || left[..length] != right[..length] {
                return Ok(left.is_empty() && right.is_empty());
            }
            expected.consume(length);
            output.consume(length);
        }
    }

    /// The start of the first token or gap that differs.
    fn token_mismatch(self, leniency: Leniency) -> io::Result<Option<Mismatch>> {
        let matching = leniency.matching;
        let (mut expected, mut output) = self.cursors()?;
        let (mut wanted, mut got) = (Vec::new(), Vec::new());
        let mut inside_long_token = false;
        while !only_final_newline_is_left(&expected, &mut output)? {
            let gap_start = mismatch(&expected, &output);
            let spaced = [expected.byte, output.byte].map(|byte| byte.map_or(true, is_spacing));
            let gaps_differ = Gap::read(&mut expected, matching.spacing)?
                != Gap::read(&mut output, matching.spacing)?;
            let here = mismatch(&expected, &output);
            read_piece(&mut expected, matching, &mut wanted)?;
            read_piece(&mut output, matching, &mut got)?;
            let continued = spaced.map(|spaced| inside_long_token && !spaced);
            inside_long_token = wanted.len().max(got.len()) == TOKEN_PIECE;
            let whole = continued == [false; 2] && !inside_long_token;
            let matches = wanted == got || (whole && leniency.forgives(&wanted, &got));
            if continued[0] != continued[1] || !matches {
                return Ok(Some(here));
            } else if gaps_differ {
                return Ok(Some(gap_start));
            } else if wanted.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    fn byte_mismatch(
        self,
        matching: Matching,
        skip: impl Fn(&mut Cursor) -> io::Result<()>,
    ) -> io::Result<Option<Mismatch>> {
        let (mut expected, mut output) = self.cursors()?;
        loop {
            skip(&mut expected)?;
            skip(&mut output)?;
            let [wanted, got] = [&expected, &output].map(|side| side.folded(matching));
            if wanted != got {
                let forgiven = only_final_newline_is_left(&expected, &mut output)?;
                return Ok((!forgiven).then(|| mismatch(&expected, &output)));
            }
            if wanted.is_none() {
                return Ok(None);
            }
            expected.advance()?;
            output.advance()?;
        }
    }

    pub fn cursors(self) -> io::Result<(Cursor, Cursor)> {
        Ok((
            Cursor::expected(self.expected)?,
            Cursor::output(self.output)?,
        ))
    }
}

fn mismatch(expected: &Cursor, output: &Cursor) -> Mismatch {
    Mismatch {
        expected: expected.position,
        output: output.position,
    }
}

/// An answer that was pasted from a statement often lacks the newline that ends its last line.
fn only_final_newline_is_left(expected: &Cursor, output: &mut Cursor) -> io::Result<bool> {
    let ends_inside_line = expected.byte.is_none() && expected.position.column > 1;
    Ok(ends_inside_line && output.byte == Some(b'\n') && output.peek()?.is_none())
}

fn read_piece(cursor: &mut Cursor, matching: Matching, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.clear();
    while let Some(byte) = cursor
        .folded(matching)
        .filter(|&byte| !is_spacing(byte) && piece.len() < TOKEN_PIECE)
    {
        piece.push(byte);
        cursor.advance()?;
    }
    Ok(())
}
