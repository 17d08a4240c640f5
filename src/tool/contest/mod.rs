//! What a contestant does around the judge. The manual is `judge/manual/contest.md`.
//!
//! `init`, `new` and `listen` add to a crate, each through one `Edit`.

mod add;
mod browser;
pub mod clipboard;
mod init;
mod listen;
mod new;
mod preferences;
mod run;
mod template;
pub mod watcher;

pub use self::init::run_init;
pub use self::listen::run_listen;
pub use self::new::run_new;
pub use self::run::run_run;
