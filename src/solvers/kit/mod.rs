//! What the solvers share. It knows no problem.

mod binomial;
mod bit_table;
mod input_error;
mod queue;
mod random;
mod scanner;
mod submission;

pub(crate) use self::binomial::choose;
pub(crate) use self::bit_table::BitTable;
pub use self::input_error::InputError;
pub(crate) use self::queue::Queue;
pub use self::random::Random;
pub(crate) use self::scanner::{alphabet, Alphabet, Scanner};
pub(crate) use self::submission::decimal;
pub use self::submission::{run, Attempt, Failure, Output};
