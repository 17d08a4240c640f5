//! The judge's compiler and system, and the compilers that people have.

use std::path::Path;
use std::{env, fs};

use super::{edit, path_with_scripts, run, rust_is_at_least, rustc_says, script, solution};

const ANSWER: &str = "fn main() { println!(\"42\") }\n";
/// A judge whose Rust has no `div_ceil`, which came with 1.73.
const OLD_JUDGE: &str = "judge = 'old'\n[package.metadata.onefile.judges.old]\nrust = '1.61'";
const USES_DIV_CEIL: &str = "fn main() {\n    println!(\"{}\", 83u32.div_ceil(2));\n}\n";

fn move_to_2024(folder: &Path) {
    let manifest = folder.join("Cargo.toml");
    let text = fs::read_to_string(&manifest).unwrap();
    fs::write(manifest, text.replace("\"2021\"", "\"2024\"")).unwrap();
}

#[test]
fn atcoder_has_its_cfg_and_the_newest_edition_at_hand() {
    let code = "#[cfg(atcoder)]\nfn main() { println!(\"42\") }";
    let folder = solution(code, "judge = 'atcoder'", &[]);
    let outcome = run(&folder, "test a", &[]);
    outcome.assert_shows(0, "AC");
    if rust_is_at_least(88) {
        edit(
            &folder,
            "fn main() { if let 1 = 1 && true { println!(\"42\") } }",
        );
        // What Cargo rejects in the crate's own edition has no meaning for a bundle to keep.
        run(&folder, "test a", &[]).assert_shows(1, "CE");
        move_to_2024(&folder);
        run(&folder, "test a", &[]).assert_shows(0, "AC");
    } else if !rust_is_at_least(85) {
        outcome.assert_remarks("has no edition 2024");
    }
}

#[test]
fn edition_is_one_that_the_judges_rust_has() {
    if !rust_is_at_least(88) {
        return crate::support::skip("this Rust is older than 1.88");
    }
    let code = "fn main() { if let Some(n) = Some(42) && n > 0 { println!(\"{n}\") } }";
    let folder = solution(code, "judge = 'cses'", &[]);
    move_to_2024(&folder);
    run(&folder, "test a", &[]).assert_shows(1, "CE");
    let old = [
        ("src/bin/a.rs", "fn main() { old::call() }"),
        (
            "old/Cargo.toml",
            "[package]\nname = 'old'\nversion = '1.0.0'",
        ),
        (
            "old/src/lib.rs",
            "extern \"C\" { fn rand() -> i32; }\npub fn call() { unsafe { rand() }; }",
        ),
    ];
    let folder = solution("", "judge = 'cses'\n[dependencies]\nold.path = 'old'", &old);
    move_to_2024(&folder);
    run(&folder, "bundle a --no-check", &[]).assert_shows(0, "    extern \"C\"");
}

#[test]
fn an_item_that_is_too_new_is_named_with_both_versions() {
    let folder = solution(USES_DIV_CEIL, OLD_JUDGE, &[]);
    let (warning, code, verdict) = match rust_is_at_least(78) {
        true => (
            "src/bin/a.rs:2: `div_ceil` needs Rust 1.73, and old has 1.61",
            1,
            "CE",
        ),
        false => ("without Clippy it was not checked", 0, "AC"),
    };
    let first = run(&folder, "test a", &[]);
    first.assert_remarks(warning).assert_shows(code, verdict);

    script(&folder, "clippy-driver", "exit 1");
    let without_clippy = [("PATH", &path_with_scripts(&folder)[..])];
    run(&folder, "test a", &without_clippy).assert_remarks(warning);
    edit(&folder, ANSWER);
    run(&folder, "bundle a", &without_clippy).assert_remarks("without Clippy it was not checked");
    // It can find nothing for a judge of unknown age.
    run(&folder, "bundle a --judge domjudge", &without_clippy).assert_silent_on("Clippy");
}

#[test]
fn syntax_that_is_too_new_is_a_compile_error_until_the_judges_row_is_corrected() {
    let code = "fn main() {\n    let Some(n) = Some(42) else { return };\n    println!(\"{n}\")\n}";
    let folder = solution(code, OLD_JUDGE, &[]);
    let outcome = run(&folder, "test a", &[]);
    outcome.assert_remarks("error: src/bin/a.rs:2: `let … else` needs Rust 1.65, and old has 1.61");
    outcome.assert_remarks("set `rust` in [package.metadata.onefile.judges.old]");
    outcome.assert_shows(1, "CE");
    assert!(!folder.join("target/onefile/a/main.rs").exists());
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest.replace("1.61", "1.65")).unwrap();
    run(&folder, "test a", &[]).assert_shows(0, "AC");
}

#[test]
fn the_judges_version_is_used_if_rustup_has_it() {
    let folder = solution(ANSWER, OLD_JUDGE, &[]);
    let host = rustc_says("host: ");
    let old = format!(
        "[ \"$1\" != -vV ] || exec printf 'host: {host}\\nrelease: 1.61.0\\n'
        echo the old compiler ran >&2; exit 1"
    );
    let old = script(&folder, "old", &old);
    let rustup = format!(
        "case $* in
            'toolchain list') echo 'stable-{host} (default)'; echo $HAS-{host} ;;
            'which --toolchain 1.61.0-{host} rustc') echo '{old}' ;;
            *) touch asked-for-more ;;
        esac"
    );
    script(&folder, "rustup", &rustup);
    let path = path_with_scripts(&folder);
    let with = |version| run(&folder, "bundle a", &[("PATH", &path), ("HAS", version)]);
    with("1.61.0").assert_refused("the old compiler ran");
    with("1.6.1").assert_shows(0, "fn main");
    assert!(!folder.join("asked-for-more").exists());
}

/// `ONEFILE_OLD_RUSTC` names Rust 1.75. Without it, one that Cargo cannot drive stands in.
#[test]
fn rustc_is_for_the_submission_and_never_reaches_cargo() {
    let checker = [("examples/agree.rs", "fn main() {}")];
    let folder = solution(ANSWER, "judge = 'cses'\nchecker = 'agree'", &checker);
    if rust_is_at_least(85) {
        move_to_2024(&folder);
    }
    let stand_in = "case $* in *--crate-name*) exit 1 ;; esac; exec rustc \"$@\"";
    let old = env::var("ONEFILE_OLD_RUSTC").unwrap_or_else(|_| script(&folder, "old", stand_in));
    let conda = "[package.metadata.onefile.judges.cses]\nflags = '-O -C linker=cc'\n";
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest + conda).unwrap();
    run(&folder, "test a", &[("RUSTC", &old)]).assert_shows(0, "AC");
}

#[test]
fn a_compiler_that_the_machine_fails_is_no_compile_error() {
    let folder = solution(ANSWER, "", &[]);
    let full = "[ \"$1\" != -vV ] || exec rustc -vV
        printf 'LLVM ERROR: IO failure on output stream: No space left on device\\n#0 0x7f\\n' >&2
        exit 1";
    let outcome = run(
        &folder,
        "test a",
        &[("RUSTC", &script(&folder, "full", full))],
    );
    outcome.assert_remarks("No space left on device");
    outcome.assert_silent_on("0x7f").assert_shows(2, "FAIL");

    edit(
        &folder,
        "extern \"C\" { fn nowhere(); }\nfn main() { unsafe { nowhere() } }",
    );
    run(&folder, "test a", &[]).assert_shows(1, "CE");
}

#[test]
fn a_module_that_windows_lacks_is_named_unless_it_is_guarded() {
    let code = "use std::os::unix::io::AsRawFd;
        use std::{io, os::{raw::c_int, fd::RawFd}};
        #[cfg(unix)]
        use std::os::unix::io::FromRawFd;
        mod os { pub mod unix {} }
        fn main() {
            #[cfg(not(windows))]
            { use std::os::unix::fs::FileExt; }
            let _: (c_int, RawFd) = (0, io::stdin().as_raw_fd());
        }";
    let folder = solution(code, "", &[]);
    assert_eq!(
        run(&folder, "bundle a --no-check --judge codeforces", &[]).stderr,
        "warning: src/bin/a.rs:1: codeforces runs Windows, which has no `std::os::unix`\n\
         warning: src/bin/a.rs:2: codeforces runs Windows, which has no `std::os::fd`\n"
    );
    assert_eq!(
        run(&folder, "bundle a --no-check --judge kattis", &[]).stderr,
        ""
    );
    let outcome = run(&folder, "test a --judge codeforces", &[]);
    outcome.assert_remarks("set `system`").assert_shows(1, "CE");
}

#[test]
fn dependencies_follow_the_judges_system() {
    let tables = "[target.'cfg(windows)'.dependencies]\nthere.path = 'there'
        [target.'cfg(unix)'.dependencies]\nhere.path = 'here'";
    let code = "#[cfg(windows)] use there::answer;\n#[cfg(unix)] use here::answer;
        fn main() { println!(\"{}\", answer()) }";
    let files = [
        (
            "there/Cargo.toml",
            "[package]\nname = 'there'\nversion = '1.0.0'",
        ),
        (
            "there/src/lib.rs",
            "pub fn answer() -> std::os::windows::raw::SOCKET { 7654 }",
        ),
        (
            "here/Cargo.toml",
            "[package]\nname = 'here'\nversion = '1.0.0'",
        ),
        (
            "here/src/lib.rs",
            "pub fn answer() -> std::os::unix::io::RawFd { 42 }",
        ),
    ];
    let folder = solution(code, tables, &files);
    let outcome = run(&folder, "test a --judge codeforces", &[]);
    outcome.assert_silent_on("Windows").assert_shows(0, "AC");
    run(&folder, "bundle a --no-check --judge codeforces", &[]).assert_shows(0, "7654");
    assert!(!run(&folder, "bundle a --no-check --judge kattis", &[])
        .stdout
        .contains("7654"));
}
