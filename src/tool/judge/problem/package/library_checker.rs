//! A problem's folder in <https://github.com/yosupo06/library-checker-problems>, once that
//! repository's `generate.py` has made `in/` and `out/`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::contents::{Package, Shortage};
use super::files::{assignments, located, positive, read_text};
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::cli::units::{duration, MEGABYTE};
use crate::judge::problem::helper::{Helper, Role};
use crate::judge::process::Program;

pub const MANIFEST: &str = "info.toml";
/// The same for every problem.
const MEMORY_LIMIT: u64 = 1024 * MEGABYTE;

pub fn read(folder: &Path) -> Result<Package, Failure> {
    let (file, root) = (folder.join(MANIFEST), folder.canonicalize()?);
    let (mut package, mut parameters) = (Package::of_folder(folder), String::new());
    for entry in assignments(&read_text(&file)?) {
        match (entry.section, entry.key) {
            ("", "timelimit") => {
                let seconds = positive(&entry.value.replace('_', ""), entry.line);
                package.stated.time = Some(duration(seconds.map_err(|it| located(&file, it))?));
            }
            ("params", name) => parameters += &definition(name, entry.value, entry.is_quoted),
            _ => {}
        }
    }
    package.stated.memory = Some(MEMORY_LIMIT);
    package.conventions.headers = vec![("params.h".to_owned(), parameters)];
    let commons = root.ancestors().map(|above| above.join("common"));
    (package.conventions.includes).extend(commons.filter(|it| it.is_dir()).take(1));

    let helpers = &mut package.stated.helpers;
    helpers.extend(checker(&root).map(|checker| (Role::Checker, checker)));
    let reference = root.join("sol").join("correct.cpp");
    if reference.is_file() {
        helpers.insert(Role::Reference, Helper::Source(reference));
    }
    package.shortage = Shortage::IfNone(format!(
        "no cases in {}: Library Checker's generate.py makes them",
        short_path(folder)
    ));
    Ok(package)
}

/// testlib takes seconds to compile, so the checker that `generate.py` has left is used if it is fresh.
fn checker(root: &Path) -> Option<Helper> {
    let modified = |file: &Path| file.metadata().and_then(|data| data.modified()).ok();
    let source = root.join("checker.cpp");
    let built = root.join(format!("checker{EXE_SUFFIX}"));
    let edited = Some(modified(&source)?).max(modified(&root.join(MANIFEST)));
    Some(match built.is_file() && modified(&built) >= edited {
        true => Helper::Command(Program::File(built)),
        false => Helper::Source(source),
    })
}

/// The line of `params.h` for one parameter.
fn definition(name: &str, value: &str, is_quoted: bool) -> String {
    let number = value.replace('_', "");
    match (is_quoted, number.parse::<i128>()) {
        (true, _) => format!("#define {name} \"{value}\"\n"),
        (false, Ok(whole)) => format!("#define {name} (long long){whole}\n"),
        (false, Err(_)) => format!("#define {name} {number}\n"),
    }
}
