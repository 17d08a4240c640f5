//! Puts text on the clipboard, through the system's own program.

use std::io::{self, Write};
use std::process::{Command, Stdio};

/// One that is installed may have no display to talk to, so each is tried in turn.
const PROGRAMS: &[&[&str]] = if cfg!(windows) {
    &[&["clip.exe"]]
} else if cfg!(target_os = "macos") {
    &[&["pbcopy"]]
} else {
    &[
        &["wl-copy"],
        &["xclip", "-selection", "clipboard"],
        &["xsel", "--input", "--clipboard"],
        // Under WSL.
        &["clip.exe"],
    ]
};

pub fn copy(text: &str) -> Result<(), String> {
    let mut trouble = None;
    for words in PROGRAMS {
        match feed(words, text) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => trouble = trouble.or(Some(format!("`{}` failed: {error}", words[0]))),
        }
    }
    Err(trouble.unwrap_or_else(|| {
        let names: Vec<&str> = PROGRAMS.iter().map(|words| words[0]).collect();
        format!("there is no clipboard program ({})", names.join(", "))
    }))
}

fn feed(words: &[&str], text: &str) -> io::Result<()> {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::piped());
    // On Linux it stays behind to serve the text. It must hold no pipe of ours, and outlive Ctrl-C.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let bytes: Vec<u8> = match words[0] {
        // It reads bytes by the console's code page, but knows UTF-16 by its byte order mark.
        "clip.exe" if !text.is_ascii() => {
            let units = [0xfeff].into_iter().chain(text.encode_utf16());
            units.flat_map(u16::to_le_bytes).collect()
        }
        _ => text.into(),
    };
    let mut child = command.spawn()?;
    let written = child.stdin.take().expect("piped").write_all(&bytes);
    match child.wait()? {
        status if status.success() => written,
        status => Err(io::Error::other(status.to_string())),
    }
}
