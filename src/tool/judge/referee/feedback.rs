//! The folder in which a Kattis validator leaves its messages, its score, and the next pass's input.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cli::program::Failure;
use crate::judge::cases::Worth;
use crate::judge::diff::{quote_end, read_end};
use crate::judge::score::Score;
use crate::project::files;

const MESSAGE_FILES: [&str; 3] = ["teammessage.txt", "judgemessage.txt", "judgeerror.txt"];
const NEXT_INPUT: &str = "nextpass.in";

pub struct Feedback {
    folder: PathBuf,
    /// Where the input of a later pass is while that runs.
    later_input: PathBuf,
}

impl Feedback {
    pub fn in_scratch(scratch: &Path) -> Feedback {
        Feedback {
            folder: scratch.join("feedback"),
            later_input: scratch.join("later-pass"),
        }
    }

    /// Empties the folder for a new case; between passes a validator keeps its state there. Returns
    /// its path, which ends with a separator as the format demands.
    pub fn prepare_for(&self, input: &Path) -> Result<PathBuf, Failure> {
        if input != self.later_input {
            let _ = fs::remove_dir_all(&self.folder);
        }
        files::create_folder(&self.folder)?;
        Ok(self.folder.join(""))
    }

    pub fn messages(&self) -> Vec<String> {
        let read = |name| read_end(&self.folder.join(name)).unwrap_or_default();
        MESSAGE_FILES
            .into_iter()
            .flat_map(|name| quote_end(&read(name)))
            .collect()
    }

    /// Moves the input for another pass out of the folder, if the validator has left one.
    pub fn take_next_input(&self) -> io::Result<Option<PathBuf>> {
        if !self.asks_for_pass() {
            return Ok(None);
        }
        fs::rename(self.folder.join(NEXT_INPUT), &self.later_input)?;
        Ok(Some(self.later_input.clone()))
    }

    fn asks_for_pass(&self) -> bool {
        self.folder.join(NEXT_INPUT).exists()
    }

    /// The error completes "the validator …".
    pub fn score(&self, accepted: bool, worth: Worth) -> Result<Option<Score>, String> {
        let read = |name: &str| match fs::read(self.folder.join(name)) {
            Ok(bytes) => Score::parse(String::from_utf8_lossy(&bytes).trim())
                .map(Some)
                .ok_or(format!("wrote no number in {name}")),
            Err(_) => Ok(None),
        };
        // Only the last pass scores.
        let worth = if self.asks_for_pass() {
            Worth::Nothing
        } else {
            worth
        };
        let (score, multiplier) = (read("score.txt")?, read("score_multiplier.txt")?);
        let within = |number: Score, most: f64| (0.0..=most).contains(&number.as_f64());
        let fault = match (worth, score, multiplier) {
            (Worth::Unstated, ..) => return Ok(score.filter(|_| accepted)),
            (Worth::Nothing, ..) => return Ok(None),
            (Worth::Unbounded, None, _) if accepted => "wrote no score.txt for an unbounded score",
            (_, None, None) => return Ok(None),
            (_, Some(_), Some(_)) => "wrote both score.txt and score_multiplier.txt",
            _ if !accepted => "gave a score to an output that it rejects",
            (Worth::PassOrFail, ..) => "gave a score in a pass-fail group",
            (Worth::Unbounded, ..) => return Ok(score),
            // An equal share is a rounded quotient, which a validator may round the other way.
            (Worth::UpTo(most), Some(score), _) if within(score, most * (1.0 + 1e-9)) => {
                return Ok(Some(score))
            }
            (Worth::UpTo(most), _, Some(part)) if within(part, 1.0) => {
                return Ok(Some((part.as_f64() * most).into()))
            }
            (Worth::UpTo(_), ..) => "gave a score outside the case's range",
        };
        Err(fault.to_owned())
    }
}
