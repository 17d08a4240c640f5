//! What a contestant does around the judge. The manual is `judge/manual/contest.md`.
//!
//! `init`, `new` and `listen` add to a crate, each through one `Edit`.

mod add;
pub mod clipboard;
mod edit;
mod init;
mod listen;
mod manifest;
mod new;
mod run;
pub mod watcher;

pub use self::init::run_init;
pub use self::listen::run_listen;
pub use self::new::run_new;
pub use self::run::run_run;
