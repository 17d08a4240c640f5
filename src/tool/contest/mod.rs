//! What a contestant does around the judge. The manual is `judge/manual/contest.md`.
//!
//! `init`, `new` and `listen` add to a crate, each through one `Edit`. `run` and `submit` take one
//! problem, and `watch` joins them all on one screen.

mod add;
mod browser;
pub mod clipboard;
mod init;
mod launch;
mod listen;
mod new;
mod preferences;
mod run;
mod submit;
mod template;
mod tested;
mod watch;
pub mod watcher;

pub use self::init::run_init;
pub use self::listen::run_listen;
pub use self::new::run_new;
pub use self::run::run_run;
pub use self::submit::run_submit;
pub use self::watch::{run_watch, run_watch_step};
