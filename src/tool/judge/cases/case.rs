//! One case, and what its package says about judging it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::judge::compare::{decimals_of, is_spacing, Leniency, LONG_DECIMALS};
use crate::project::text::bytes_without_mark;

/// How much of a file is read to tell what kind it is.
const BYTES_SAMPLED: u64 = 1 << 16;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    pub terms: Terms,
}

#[derive(Clone, Default)]
pub struct Terms {
    pub leniency: Option<Leniency>,
    /// Whether some answer of the problem has long decimals, which shows that all may be inexact.
    pub answers_are_inexact: bool,
    /// Whether the package is broken if the case has no answer.
    pub needs_answer: bool,
    /// The arguments of a Kattis validator.
    pub flags: Vec<String>,
    /// The arguments of the program.
    pub arguments: Vec<String>,
    /// A folder whose files the program finds in its own.
    pub files: Option<PathBuf>,
    pub worth: Worth,
}

/// Which scores a validator may give the case, by the rules of Kattis's 2025-09 format.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Worth {
    /// Those rules do not apply.
    #[default]
    Unstated,
    /// A sample's score is ignored.
    Nothing,
    PassOrFail,
    UpTo(f64),
    Unbounded,
}

impl Case {
    /// Whether its input and its answer are both there, and hold nothing but whitespace.
    pub fn is_blank(&self) -> bool {
        let is_blank = |file: &Path| {
            start_of(file).is_ok_and(|start| {
                let text = bytes_without_mark(&start);
                start.len() < BYTES_SAMPLED as usize && text.iter().all(|&byte| is_spacing(byte))
            })
        };
        self.expected.as_deref().is_some_and(is_blank) && is_blank(&self.input)
    }
}

impl Terms {
    pub fn comparing(leniency: Leniency) -> Terms {
        Terms {
            leniency: Some(leniency),
            ..Terms::default()
        }
    }
}

/// One sample's `1.5` is no more exact than another's `3.333333333`.
pub fn mark_long_decimals(cases: &mut [Case]) {
    let unruled = cases.iter().filter(|case| case.terms.leniency.is_none());
    let mut answers = unruled.filter_map(|case| case.expected.as_deref());
    let are_inexact = answers.any(has_long_decimals);
    for case in cases {
        case.terms.answers_are_inexact = are_inexact;
    }
}

pub fn has_long_decimals(answer: &Path) -> bool {
    let start = start_of(answer).unwrap_or_default();
    let mut tokens = bytes_without_mark(&start).split(|&byte| is_spacing(byte));
    start.contains(&b'.') && tokens.any(|token| decimals_of(token) >= Some(LONG_DECIMALS))
}

/// Anything but a regular file is an error, since opening a pipe may wait for ever.
pub fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut start = Vec::with_capacity(metadata.len().min(BYTES_SAMPLED) as usize + 1);
    File::open(file)?
        .take(BYTES_SAMPLED)
        .read_to_end(&mut start)?;
    Ok(start)
}
