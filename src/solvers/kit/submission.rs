//! How a submission meets the world: standard input, buffered output, errors, exit codes.

use std::io::{self, BufWriter, ErrorKind, StdinLock, StdoutLock, Write};
use std::process::ExitCode;

pub type Output = BufWriter<StdoutLock<'static>>;
pub type Attempt<T> = Result<T, Failure>;

/// Why a submission stops early.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// Whoever read the output has gone, as in `| head`.
    ClosedPipe,
    Message(String),
}

impl Failure {
    /// Bad input, with its cause in parts.
    pub fn on_line(line: usize, cause: &[&str]) -> Failure {
        Failure::Message(["line ", &decimal(line), ": ", &cause.concat()].concat())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == ErrorKind::BrokenPipe {
            return Failure::ClosedPipe;
        }
        let code = decimal(error.raw_os_error().unwrap_or(0) as usize);
        Failure::Message(["cannot read or write (os error ", &code, ")"].concat())
    }
}

/// Runs a solver from standard input to standard output. A failure is reported after the
/// answers that came before it, with exit code 2.
pub fn run(solve: impl FnOnce(StdinLock<'static>, &mut Output) -> Attempt<()>) -> ExitCode {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let solved = solve(io::stdin().lock(), &mut output);
    let Err(Failure::Message(message)) = solved.and(output.flush().map_err(Failure::from)) else {
        return ExitCode::SUCCESS;
    };
    // If stderr fails too, the exit code is all that is left to tell.
    let _ = io::stderr().write_all(["error: ", &message, "\n"].concat().as_bytes());
    ExitCode::from(2)
}

/// The same as `to_string`, whose formatting would add kilobytes to the C form.
pub fn decimal(number: usize) -> String {
    let tens = (number >= 10).then(|| decimal(number / 10));
    tens.unwrap_or_default() + &"0123456789"[number % 10..][..1]
}

#[cfg(test)]
mod tests {
    use super::decimal;

    #[test]
    fn digits_match_the_standard_formatting() {
        for &number in &[0, 9, 10, 816, usize::MAX] {
            assert_eq!(decimal(number), number.to_string());
        }
    }
}
