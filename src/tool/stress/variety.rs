//! Notices a generator whose inputs test nothing: a thousand passes of one input are one pass.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::judge::compare::{is_spacing, Files};

pub struct Variety {
    /// A copy of the first input.
    first: PathBuf,
    seen: usize,
    all_same: bool,
    all_blank: bool,
}

impl Variety {
    pub fn new(scratch: &Path) -> Variety {
        Variety {
            first: scratch.join("first-input"),
            seen: 0,
            all_same: true,
            all_blank: true,
        }
    }

    pub fn see(&mut self, input: &Path) -> io::Result<()> {
        if self.seen == 0 {
            fs::copy(input, &self.first)?;
        }
        self.seen += 1;
        let files = Files {
            expected: &self.first,
            output: input,
        };
        self.all_same = self.all_same && files.identical()?;
        self.all_blank = self.all_blank && is_blank(input)?;
        Ok(())
    }

    /// What is wrong with the inputs, and what the generator should do.
    pub fn complaint(&self) -> Option<(&'static str, &'static str)> {
        if self.all_blank {
            Some(("every input was empty", "print the input on its stdout"))
        } else if self.all_same && self.seen > 1 {
            Some((
                "every input was the same",
                "seed itself with its first argument",
            ))
        } else {
            None
        }
    }
}

fn is_blank(path: &Path) -> io::Result<bool> {
    let mut bytes = BufReader::new(File::open(path)?).bytes();
    Ok(bytes.all(|byte| byte.is_ok_and(is_spacing)))
}
