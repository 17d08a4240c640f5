//! Where the system keeps a user's settings and caches. The `XDG_` variables hold on every system.

use std::env;
use std::path::PathBuf;

pub fn settings() -> Option<PathBuf> {
    own_folder(
        "XDG_CONFIG_HOME",
        "APPDATA",
        "Library/Application Support",
        ".config",
    )
}

/// Like many command-line tools, it uses `~/.cache` on macOS too.
pub fn cache() -> Option<PathBuf> {
    own_folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache", ".cache")
}

pub fn home() -> Option<PathBuf> {
    folder_in(if cfg!(windows) { "USERPROFILE" } else { "HOME" })
}

fn own_folder(
    variable: &str,
    on_windows: &str,
    on_macos: &str,
    elsewhere: &str,
) -> Option<PathBuf> {
    let usual = || match env::consts::OS {
        "windows" => folder_in(on_windows),
        "macos" => Some(home()?.join(on_macos)),
        _ => Some(home()?.join(elsewhere)),
    };
    Some(folder_in(variable).or_else(usual)?.join("onefile"))
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    Some(PathBuf::from(env::var_os(variable)?)).filter(|path| path.is_absolute())
}
