//! Why there is no bundle.

use crate::cli::program::Failure;

pub enum Error {
    /// The fault is in the user's code: it does not compile, or it is too large.
    Rejected(String),
    Failure(Failure),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Error::Failure(failure)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Rejected(message) => Failure::Message(message),
            Error::Failure(failure) => failure,
        }
    }
}
