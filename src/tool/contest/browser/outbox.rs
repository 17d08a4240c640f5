//! Hands a submission to cph-submit, exactly once.
//!
//! The extension polls one fixed port, which any `onefile` may be holding: this one, a `watch` or
//! another `submit`. So an offer is a file in the user's cache, and whichever process is polled
//! delivers it. Each step is one call that only one process can win:
//!
//! ```text
//! ID.offer --renamed by the server--> ID.taken --removed once the reply is written
//!          \-removed by its owner, who has stopped waiting
//! ```
//!
//! The owner pins `ID.owner` while it waits, so the offer of one that was killed is never sent.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::lock::{remove_unless_pinned, Lock};
use crate::cli::program::Failure;
use crate::project::files;
use crate::project::user_folders;

/// The extension polls every three seconds.
pub const PATIENCE: Duration = Duration::from_secs(10);
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Offers `reply` to the next poll of `port`, and calls `meanwhile` again and again until one
/// comes. Returns whether it was taken. If not, it never will be.
pub fn offer(port: u16, reply: &Json, mut meanwhile: impl FnMut()) -> Result<bool, Failure> {
    let folder = folder(port).ok_or("there is no home folder to keep the submission in")?;
    create_private(&folder).map_err(|error| Failure::file("create", &folder, error))?;
    let file = |extension| folder.join(format!("{}.{extension}", process::id()));
    let [owner, offered, taken] = ["owner", "offer", "taken"].map(file);
    // An earlier process of the same id may have been killed.
    for stale in [&offered, &taken] {
        let _ = fs::remove_file(stale);
    }
    files::write(&owner, "")?;
    let pin = Lock::pin(&owner)?;
    files::replace(&offered, reply.to_string())?;

    let started = Instant::now();
    while offered.exists() && started.elapsed() < PATIENCE && interrupt::check().is_ok() {
        meanwhile();
        thread::sleep(CHECK_INTERVAL);
    }
    let is_withdrawn = fs::remove_file(&offered).is_ok();
    // The server may be a thread of this process, which must not end in the middle of the reply.
    let started = Instant::now();
    while taken.exists() && started.elapsed() < PATIENCE {
        thread::sleep(CHECK_INTERVAL);
    }
    drop(pin);
    let _ = fs::remove_file(&owner);
    Ok(!is_withdrawn)
}

/// Answers a poll of `port` through `send`.
pub fn deliver(port: u16, send: impl FnOnce(&Json)) {
    let entries = folder(port).into_iter().flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let mut offers = paths.filter(|path| path.extension().is_some_and(|it| it == "offer"));
    match offers.find_map(|offer| take(&offer)) {
        Some((reply, taken)) => {
            send(&reply);
            let _ = fs::remove_file(taken);
        }
        None => send(&Json::object([("empty", true.into())])),
    }
}

fn take(offer: &Path) -> Option<(Json, PathBuf)> {
    let [owner, taken] = ["owner", "taken"].map(|extension| offer.with_extension(extension));
    remove_unless_pinned(&owner);
    // An owner that is suspended still has its pin.
    let age = offer.metadata().ok()?.modified().ok()?.elapsed();
    if !owner.exists() || age.is_ok_and(|age| age > PATIENCE) {
        return None;
    }
    let reply = Json::parse(&fs::read_to_string(offer).ok()?).ok()?;
    fs::rename(offer, &taken).ok()?;
    Some((reply, taken))
}

fn folder(port: u16) -> Option<PathBuf> {
    Some(user_folders::cache()?.join(format!("outbox-{port}")))
}

fn create_private(folder: &Path) -> io::Result<()> {
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.recursive(true).create(folder)
}
