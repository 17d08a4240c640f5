//! The first reference, which is a copy of the solution.

use std::path::Path;

const COPY_NOTICE: &str = "// Turn this copy of the solution into a brute force. Checksum:";

/// The `code` of the file `solution`, fit to stand in `folder`. By its last line, `is_copy` knows it
/// even after the solution has changed.
pub fn of(code: &str, solution: &Path, folder: &Path) -> String {
    let code = relocated(code, solution.parent().unwrap_or(solution), folder);
    format!("{}\n\n{COPY_NOTICE} {}\n", code.trim_end(), checksum(&code))
}

/// Whether the reference is the solution as it is, or as it was copied. Its answers then prove
/// nothing.
pub fn is_copy(reference: &str, solution: &str) -> bool {
    let sum = checksum(reference);
    sum == checksum(solution) || reference.contains(&format!("{COPY_NOTICE} {sum}"))
}

/// FNV-1a, which no release of Rust changes, of all but comment lines and what `rustfmt` may add.
fn checksum(code: &str) -> String {
    let lines = code.lines().filter(|it| !it.trim_start().starts_with("//"));
    let bytes = lines.flat_map(str::bytes);
    let kept = bytes.filter(|&byte| byte.is_ascii_graphic() && byte != b',');
    let step = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", kept.fold(0x811c_9dc5, step))
}

/// Points the file's modules back to the folder `origin`.
fn relocated(code: &str, origin: &Path, folder: &Path) -> String {
    let way_back = relative_path(folder, origin);
    let (mut moved, mut has_path) = (String::new(), false);
    for line in code.lines() {
        let declared = line.trim_start_matches("pub ").strip_prefix("mod ");
        let name = declared.and_then(|rest| rest.strip_suffix(';'));
        if let Some(name) = name.filter(|_| !has_path) {
            let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
            let file = files.iter().find(|file| origin.join(file).exists());
            moved.extend(file.map(|file| format!("#[path = {:?}]\n", way_back.clone() + file)));
        }
        let path = line.strip_prefix("#[path = \"");
        has_path = path.is_some();
        moved += &match path.filter(|path| Path::new(path).is_relative()) {
            Some(path) => format!("#[path = \"{}{path}\n", way_back.escape_debug()),
            None => format!("{line}\n"),
        };
    }
    moved
}

/// Such as `../../src/bin/`. `to` is absolute.
fn relative_path(from: &Path, to: &Path) -> String {
    let from = std::env::current_dir().unwrap_or_default().join(from);
    let pairs = from.components().zip(to.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let mut path = "../".repeat(from.components().count() - shared);
    for part in to.components().skip(shared) {
        path += &format!("{}/", part.as_os_str().to_string_lossy());
    }
    path
}
