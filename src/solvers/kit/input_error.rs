//! A fault in the input, for readers that go on after one.

use super::submission::Failure;

/// What is wrong with the input, and on which line, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub line: usize,
    pub cause: String,
}

impl InputError {
    pub fn new(line: usize, cause: &str) -> InputError {
        let cause = cause.to_owned();
        InputError { line, cause }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        Failure::on_line(error.line, &[&error.cause])
    }
}
