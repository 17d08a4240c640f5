//! Every way in which a judge might build the file.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// UVa's lines, without `-lcrypt`: it adds nothing, and not every machine has it.
const LANGUAGES: [&str; 2] = ["-x c -ansi", "-x c++ -std=c++11"];
const COMMON: &str = "-O2 -pipe -DONLINE_JUDGE -Wall -Wextra -Werror";

const LINKAGES: [&str; 2] = ["-fPIE -pie", "-fno-PIE -no-pie"];

/// Builds `source` as C and as C++, each with and without PIE.
pub fn build_every_way(source: &Path) -> Vec<PathBuf> {
    let with_linkages = |language| LINKAGES.map(|linkage| (language, linkage));
    build(source, &LANGUAGES.map(with_linkages).concat())
}

/// Builds `source` once in each language, and once with each linkage.
pub fn build_each_way(source: &Path) -> Vec<PathBuf> {
    build(source, &Vec::from_iter(LANGUAGES.into_iter().zip(LINKAGES)))
}

/// Builds `source` as C, with the libraries inside.
pub fn build_static(source: &Path) -> PathBuf {
    let program = source.with_file_name("static");
    let mut gcc = Command::new("gcc");
    gcc.arg(source).args(["-static", "-lm", "-o"]).arg(&program);
    gcc.assert().success();
    program
}

/// With `gcc`, and with the compiler that `ONEFILE_OLD_GCC` names, if it is set.
fn build(source: &Path, ways: &[(&str, &str)]) -> Vec<PathBuf> {
    if env::var_os("ONEFILE_OLD_GCC").is_none() {
        crate::support::skip("ONEFILE_OLD_GCC names no old compiler");
    }
    let compilers = [Some(OsString::from("gcc")), env::var_os("ONEFILE_OLD_GCC")];
    let mut programs = Vec::new();
    for compiler in compilers.iter().flatten() {
        for (language, linkage) in ways {
            let program = source.with_file_name(format!("build-{}", programs.len()));
            let mut command = Command::new(compiler);
            command.args(format!("{language} {COMMON} {linkage}").split(' '));
            command.arg(source).args(["-lm", "-o"]).arg(&program);
            command.assert().success().stderr("");
            programs.push(program);
        }
    }
    programs
}

/// What the program asks of the C library, less what the C compiler's own start-up code does.
pub fn imports(program: &Path) -> Vec<String> {
    let listing = Command::new("nm").arg("-u").arg(program).unwrap().stdout;
    let listing = String::from_utf8(listing).unwrap();
    let names = listing.lines().filter_map(|line| {
        let versioned = line.trim().strip_prefix("U ")?;
        versioned.split('@').next()
    });
    let own = names.filter(|&name| name != "__libc_start_main");
    own.map(str::to_owned).collect()
}
