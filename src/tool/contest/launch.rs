//! Starts the user's browser or editor. No shell is involved, so an address or a path is only text.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const OPENER: &[&str] = if cfg!(windows) {
    &["rundll32.exe", "url.dll,FileProtocolHandler"]
} else if cfg!(target_os = "macos") {
    &["open"]
} else {
    &["xdg-open"]
};
/// An opener that fails does so at once. One that starts the browser may last as long as that.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);

/// An opener would also run a `file:` address, or take a word with a dash for an option.
pub fn is_web_address(url: &str) -> bool {
    let scheme = url
        .split_once("://")
        .map(|(scheme, _)| scheme.to_lowercase());
    let is_odd = |character: char| character.is_whitespace() || character.is_control();
    matches!(scheme.as_deref(), Some("http" | "https")) && !url.contains(is_odd)
}

pub fn open_page(url: &str) -> Result<(), String> {
    if !is_web_address(url) {
        return Err("it is no http or https address".to_owned());
    }
    match start(OPENER, url.as_ref())?.recv_timeout(TIME_TO_FAIL) {
        Ok(false) => Err(format!("`{}` failed", OPENER[0])),
        _ => Ok(()),
    }
}

/// `editor` is a program and its first arguments. With none, nothing happens.
pub fn open_in_editor(editor: &[String], file: &Path) -> Result<(), String> {
    match editor {
        [] => Ok(()),
        words => start(words, file.as_ref()).map(drop),
    }
}

/// The program outlives us and leaves our terminal alone. The channel tells whether it succeeded.
fn start(words: &[impl AsRef<OsStr>], last: &OsStr) -> Result<Receiver<bool>, String> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).arg(last);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let name = words[0].as_ref().to_string_lossy();
    let mut child = (command.spawn()).map_err(|error| format!("cannot start `{name}`: {error}"))?;
    let (sender, ending) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().is_ok_and(|status| status.success())));
    Ok(ending)
}
