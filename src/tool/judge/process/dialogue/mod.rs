//! Runs a program against an interactor, and finds out which of them failed first.
//!
//! ```text
//!             stdout ──> relay ──> stdin
//!   program                                interactor
//!             stdin <─── relay <── stdout
//! ```
//!
//! Joined directly, each side would die of the other's death, and the order of the two exits
//! would be a race. So the relays hide a failure. If the interactor rejects, we end the program.
//! If the program fails, the interactor's input stays open: a verdict that it still reaches
//! rests on what the program said before, and if it only waits, the failure is the verdict.
//!
//! The two have a clock each, as in chess. A silence is charged to the side that breaks it, or
//! to the interactor while we can see it compute. A silence that nobody breaks is the program's.

mod relay;
mod supervisor;

use std::io::{self, BufWriter};
use std::path::Path;
use std::process::ExitStatus;

use self::relay::{Relay, SharedRecord};
pub use self::relay::{Speaker, Turn};
pub use self::supervisor::{Course, Dialogue};
use self::supervisor::{Side, Supervisor};
use super::watch::{create, Launch, Watch};
use crate::cli::interrupt;
use crate::cli::program::Failure;

/// `accepts` reads the interactor's exit. `output` gets a copy of what the program prints.
pub fn converse(
    program: Launch,
    interactor: Launch,
    accepts: &dyn Fn(ExitStatus) -> bool,
    output: &Path,
) -> Result<Dialogue, Failure> {
    interrupt::check()?;
    let copy = BufWriter::new(create(output)?);
    let mut asking = Watch::start(interactor, None, None)?;
    let mut answering = Watch::start(program, None, None)?;
    asking.family.leave_alone(&answering.family);
    let (to_interactor, from_interactor) = asking.events.take_line();
    let (to_program, from_program) = answering.events.take_line();
    let record = SharedRecord::new();
    let (answers, questions) = ((from_program, to_interactor), (from_interactor, to_program));
    let program_side = Side {
        watch: answering,
        relay: Relay::start(Speaker::Program, answers, copy, record.clone())?,
    };
    let interactor_side = Side {
        watch: asking,
        relay: Relay::start(Speaker::Interactor, questions, io::sink(), record.clone())?,
    };
    let dialogue = Supervisor::new(program_side, interactor_side, record).follow(accepts);
    interrupt::check()?;
    dialogue.map_err(|error| format!("cannot run `{}`: {error}", program.program).into())
}
