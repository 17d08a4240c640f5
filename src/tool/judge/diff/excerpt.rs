//! The text around one position of a file, however large the file and its lines are.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::judge::compare::{is_spacing, Position};
use crate::project::text::bytes_without_mark;

/// How many bytes are read on each side of the position.
pub const REACH: u64 = 4096;

pub struct Excerpt {
    pub position: Position,
    /// The whole lines before this one that are within reach, the nearest last.
    pub earlier: Vec<Vec<u8>>,
    /// This line, up to the position.
    pub before: Vec<u8>,
    /// The text from the position on, through later lines.
    pub after: Vec<u8>,
}

impl Excerpt {
    pub fn read(path: &Path, position: Position) -> io::Result<Excerpt> {
        let start = position.offset.saturating_sub(REACH);
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start))?;
        let leading = read_folded(&file, position.offset - start)?;
        let unmarked = (start == 0).then(|| bytes_without_mark(&leading));
        let lines = unmarked.unwrap_or(&leading).split(|&byte| byte == b'\n');
        let mut earlier: Vec<Vec<u8>> = lines.map(<[u8]>::to_vec).collect();
        let before = earlier.pop().unwrap_or_default();
        if start > 0 && !earlier.is_empty() {
            earlier.remove(0);
        }
        let after = read_folded(&file, REACH)?;
        Ok(Excerpt {
            position,
            earlier,
            before,
            after,
        })
    }

    /// This line from the position on, and then the later lines.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.after.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line))
    }

    pub fn rest_of_line(&self) -> &[u8] {
        self.lines().next().unwrap_or_default()
    }

    /// The byte at the position, or `None` at the end of the file.
    pub fn byte(&self) -> Option<u8> {
        self.after.first().copied()
    }

    /// The token that the position is in or just after.
    pub fn token(&self) -> Vec<u8> {
        let head = self.before.rsplit(|&byte| is_spacing(byte)).next();
        let tail = self.after.split(|&byte| is_spacing(byte)).next();
        [head.unwrap_or_default(), tail.unwrap_or_default()].concat()
    }
}

/// Up to `length` bytes, with CRLF as LF.
pub fn read_folded(file: &File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    let kept = (0..bytes.len()).filter(|&index| !bytes[index..].starts_with(b"\r\n"));
    Ok(kept.map(|index| bytes[index]).collect())
}
