//! What a generator is asked for, and the measure of what it prints.

use std::collections::hash_map::DefaultHasher;
use std::fmt::{self, Display};
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufReader, Read};
use std::path::Path;

/// The generator's arguments, which reproduce an input.
#[derive(Clone)]
pub struct Recipe {
    pub seed: u64,
    pub scale: Scale,
}

#[derive(Clone)]
pub enum Scale {
    /// No size is given.
    Usual,
    Size(u32),
    /// This and the next are for a generator with the kit.
    Grown {
        size: u32,
        reach: i64,
    },
    /// The name of a shape.
    Largest(String),
    /// Edited draws made the input, and no arguments do.
    Shrunk,
}

impl Recipe {
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = vec![self.seed.to_string()];
        match &self.scale {
            Scale::Usual | Scale::Shrunk => {}
            Scale::Size(size) => arguments.push(size.to_string()),
            Scale::Grown { size, reach } => arguments.extend([size.to_string(), reach.to_string()]),
            Scale::Largest(shape) => arguments.extend([shape.clone(), i64::MAX.to_string()]),
        }
        arguments
    }
}

impl Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let seed = self.seed;
        match &self.scale {
            Scale::Usual => write!(out, "seed {seed}"),
            Scale::Size(size)
            | Scale::Grown {
                size,
                reach: i64::MAX,
            } => {
                write!(out, "seed {seed}, size {size}")
            }
            Scale::Grown { size, reach } => write!(out, "seed {seed}, size {size}, reach {reach}"),
            Scale::Largest(shape) => write!(out, "{shape}"),
            Scale::Shrunk => write!(out, "shrunk"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub tokens: usize,
    pub bytes: usize,
    pub hash: u64,
}

impl Measure {
    pub fn of(input: &Path) -> io::Result<Measure> {
        let (mut tokens, mut bytes, mut hasher) = (0, 0, DefaultHasher::new());
        let mut was_space = true;
        for byte in BufReader::new(File::open(input)?).bytes() {
            let byte = byte?;
            tokens += usize::from(was_space && !byte.is_ascii_whitespace());
            (bytes, was_space) = (bytes + 1, byte.is_ascii_whitespace());
            hasher.write_u8(byte);
        }
        let hash = hasher.finish();
        Ok(Measure {
            tokens,
            bytes,
            hash,
        })
    }

    /// What "smaller" compares.
    pub fn length(&self) -> (usize, usize) {
        (self.tokens, self.bytes)
    }
}
