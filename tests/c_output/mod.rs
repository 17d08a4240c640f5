//! `onefile bundle --lang c`: the C behaves as the Rust does.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

mod builds;
mod compilers;
mod endings;
mod ordinary;
mod sizes;

use crate::support;
use crate::support::programs::{uva589, uva816};

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;

use assert_cmd::Command;

/// All that our submissions may call. Nothing here opens a file, starts a process or maps memory.
const SUBMISSION_IMPORTS: &str = "__errno_location _exit abort bcmp calloc exit free malloc \
    memchr memcmp memcpy memmove memrchr memset pause posix_memalign read realloc signal write";

fn onefile(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_onefile"));
    command.current_dir(folder);
    command
}

/// A package whose one binary, `name`, is `source`.
fn package(name: &str, source: &str) -> PathBuf {
    let folder = support::scratch_dir(name);
    let manifest =
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n");
    let files = [("Cargo.toml", &*manifest), ("src/main.rs", source)];
    support::write_files(&folder, &files);
    folder
}

fn run(program: &Path, input: &str) -> Output {
    let mut command = Command::new(program);
    command.write_stdin(input).timeout(Duration::from_secs(60));
    command.output().unwrap()
}

fn check_solver(problem: &str, size_limit: usize, rust: &str, generate: fn(u64, usize) -> String) {
    let source = support::scratch_dir(problem).join("main.c");
    let mut bundle = onefile(&support::repository_path(""));
    // The file's name is what asks for C.
    bundle.args(["bundle", problem, "--no-check", "-o"]);
    bundle.arg(&source).assert().success().stderr("");

    let text = fs::read_to_string(&source).unwrap();
    // The oldest Rust makes larger code, and is held only to what UVa is known to take.
    let version = support::rustc().arg("-V").output().unwrap().stdout;
    let size_limit = match version.starts_with(b"rustc 1.75.") {
        true => 27_011,
        false => size_limit,
    };
    assert!(text.len() <= size_limit, "{} bytes", text.len());
    let comment = text.split("*/").next().unwrap();
    for fact in ["Rust", "@generated", &format!("src/bin/{problem}.rs")] {
        assert!(comment.contains(fact), "{comment}");
    }

    let cases = support::cases(problem).into_iter();
    let mut inputs: Vec<String> = cases.map(|(input, _)| input).collect();
    inputs.extend((0..5).map(|seed| generate(seed, 100)));
    // Good mazes and then a bad one: the answers, the error and the exit code must all match.
    inputs.push(inputs[0].replace("END\n", "X\n").replace("0 0\n", "X\n"));
    let expected = inputs.iter().map(|input| run(Path::new(rust), input));
    let expected: Vec<Output> = expected.collect();
    assert_eq!(expected[inputs.len() - 1].status.code(), Some(2));

    for program in compilers::build_every_way(&source) {
        for (input, expected) in inputs.iter().zip(&expected) {
            assert_eq!(&run(&program, input), expected, "{program:?}");
        }
        let mut imports = compilers::imports(&program);
        assert!(imports.contains(&"read".to_owned()), "{imports:?}");
        imports.retain(|name| !SUBMISSION_IMPORTS.split(' ').any(|known| known == name));
        assert!(imports.is_empty(), "{imports:?}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn uva816_is_small_and_behaves_as_its_rust_build() {
    let rust = env!("CARGO_BIN_EXE_uva816");
    check_solver("uva816", 16_000, rust, uva816::generator::generate);
}

#[test]
#[ignore = "slow; CI runs it"]
fn uva589_is_small_and_behaves_as_its_rust_build() {
    let rust = env!("CARGO_BIN_EXE_uva589");
    check_solver("uva589", 20_000, rust, uva589::generator::generate);
}

#[test]
fn rust_without_the_target_is_told_how_to_get_it() {
    use std::os::unix::fs::PermissionsExt;

    let folder = package("no-target", "fn main() {}");
    let real = support::rustc().get_program().to_owned();
    let script = "#!/bin/sh
        case $* in *target-libdir*) echo /no/such/folder ;; *) exec \"$REAL\" \"$@\" ;; esac";
    let rustc = folder.join("rustc");
    fs::write(&rustc, script).unwrap();
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    let mut bundle = onefile(&folder);
    bundle.env("RUSTC", rustc).env("REAL", real);
    bundle.args(["bundle", "--lang", "c", "-o", "main.c"]);
    let run = bundle.assert().code(2);
    let errors = String::from_utf8_lossy(&run.get_output().stderr);
    let advice = "rustup target add x86_64-unknown-linux-gnu";
    assert!(errors.contains(advice), "{errors}");
    assert!(!folder.join("main.c").exists());
}
