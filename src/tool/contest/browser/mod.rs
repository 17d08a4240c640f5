//! The way to and from the browser, which holds the user's logins so that we never do.
//!
//! Two extensions call a `server` on loopback. Competitive Companion posts a `task`, and cph-submit
//! polls for what lies in the `outbox`.

mod http;
pub mod outbox;
mod server;
mod task;

pub use self::server::Server;
pub use self::task::Task;
