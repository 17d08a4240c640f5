//! `--watch`, `--copy`, source paths and progress.

use super::*;

#[test]
fn each_save_that_concerns_the_problem_is_judged() {
    // The program's own log is no save.
    let body = r#"std::fs::write("log", "").unwrap(); println!("{}", far::ANSWER)"#;
    let rest = "[package.metadata.onefile.problems.b]\n[dependencies]\nfar.path = '.far'\n";
    let folder = problem_running(body, rest);
    let files = [
        (
            ".far/Cargo.toml",
            "[package]\nname = 'far'\nversion = '0.1.0'\n",
        ),
        (".far/src/lib.rs", "pub const ANSWER: u8 = 1;"),
        ("src/bin/b.rs", ""),
        ("src/bin/.cph/.keep", ""),
    ];
    support::write_files(&folder, &files);
    let (whole, idle) = (manifest(&folder), "Watching for a save");
    let watcher = Running::start(&mut command(&folder, &["test", "a", "--watch"]));
    assert_has(&watcher.until(idle), "1 of 1 case passed");
    let sample = r#"{"tests": [{"input": "", "output": "22"}]}"#;
    for (file, text, result) in [
        (".far/src/lib.rs", "pub const ANSWER: u8 = 22;", "got `22`"),
        ("Cargo.toml", "[", "error:"),
        ("Cargo.toml", &whole, "got `22`"),
        ("judge/a/1.out", "22\n", "1 of 1 case passed"),
        ("src/bin/.cph/.a.rs_0.prob", sample, "2 of 2 cases passed"),
    ] {
        support::write_files(&folder, &[(".draft", text)]);
        fs::rename(folder.join(".draft"), folder.join(file)).unwrap();
        assert_has(&watcher.until(idle), result);
    }
}

#[test]
fn submission_is_copied_only_once_every_case_passes() {
    let folder = problem_running("println!(\"1\") /* é */", "");
    // The only clipboard programs that it can find are these.
    let tools = folder.join("tools");
    fs::create_dir(&tools).unwrap();
    let path = std::env::var("PATH").unwrap();
    let tool = |name: &str, body: &str| {
        write_script(&tools.join(name), &format!("export PATH='{path}'; {body}"));
    };
    tool("cargo", "exec cargo \"$@\"");
    tool("rustc", "exec rustc \"$@\"");
    let copy = |options: &[&str]| -> Outcome {
        let mut test = command(&folder, &[&["test", "--copy"], options].concat());
        test.env("PATH", &tools)
            .env("CARGO", "cargo")
            .env_remove("RUSTC");
        test.output().unwrap().into()
    };
    let outcome = copy(&[]);
    outcome.assert_shows(2, "AC ");
    assert_has(&outcome.stderr, "there is no clipboard program");

    tool("wl-copy", "exit 1");
    tool(
        "xclip",
        "[ \"$*\" = '-selection clipboard' ] && cat >pasted",
    );
    tool("pbcopy", "cat >pasted");
    assert_has(
        &copy(&["--memory-limit", "0.01"]).stderr,
        "Nothing was copied",
    );
    copy(&["--case", "1"]).assert_refused("--copy does not go with --case");
    copy(&["--debug"]).assert_refused("--copy does not go with --debug");
    assert!(!folder.join("pasted").exists());
    assert_has(&copy(&[]).stderr, "Copied");
    assert_eq!(
        read(&folder, "pasted"),
        read(&folder, "target/onefile/a/main.rs")
    );
}

#[test]
fn any_file_of_a_binary_names_it_from_any_folder() {
    let files = [
        ("src/bin/b/main.rs", "mod part; fn main() {}"),
        ("src/bin/b/part.rs", ""),
    ];
    let folder = problem_running("", "");
    support::write_files(&folder, &files);
    let bundle =
        |from: &str, path: &str| onefile(&folder.join(from), &["bundle", "--no-check", path]);
    bundle("judge", "../src/bin/a.rs").assert_shows(0, "onefile bundle a");
    let absolute = folder.join("src/bin/b/part.rs");
    bundle("/", absolute.to_str().unwrap()).assert_shows(0, "onefile bundle b");
    onefile(&folder, &["test", "src/lib.rs"]).assert_refused("no problem `src/lib.rs`");
    onefile(&folder, &["test", "a.rs"]).assert_refused("cannot read a.rs");
}

/// `script` lends it a terminal.
#[test]
#[cfg(target_os = "linux")]
fn first_build_shows_its_steps_on_a_terminal() {
    let folder = problem_running("", "");
    let mut script = Command::new("script");
    script.args(["-qec", "\"$ONEFILE\" run a", "/dev/null"]);
    script.env("ONEFILE", env!("CARGO_BIN_EXE_onefile"));
    script.env("TERM", "xterm").env_remove("CARGO_TARGET_DIR");
    match script.current_dir(&folder).output() {
        Ok(output) => Outcome::from(output).assert_shows(0, "\rCompiling contest v0.1.0"),
        Err(error) => crate::support::skip(&format!("`script` cannot be run: {error}")),
    }
}

#[test]
fn cargo_is_asked_about_dependencies_again_only_when_a_manifest_changes() {
    let folder = problem_running("far::run()", "[dependencies]\nfar.path = 'far'\n");
    let library = "#[cfg(feature = \"loud\")] pub fn run() { /* Loud. */ }\n\
        #[cfg(not(feature = \"loud\"))] pub fn run() { /* Soft. */ }";
    write_script(
        &folder.join("cargo"),
        "echo \"$1\" >>calls; exec cargo \"$@\"",
    );
    for (default, word, is_kept) in [
        ("", "Soft", false),
        ("", "Soft", true),
        ("'loud'", "Loud", false),
    ] {
        let features = format!("[features]\nloud = []\ndefault = [{default}]\n");
        let far = format!("[package]\nname = 'far'\nversion = '0.1.0'\n{features}");
        let files = [
            ("far/Cargo.toml", &*far),
            ("far/src/lib.rs", library),
            ("calls", ""),
        ];
        support::write_files(&folder, &files);
        let mut bundle = command(&folder, &["bundle", "--no-check"]);
        let output = bundle.env("CARGO", folder.join("cargo")).output();
        Outcome::from(output.unwrap()).assert_shows(0, word);
        let made = read(&folder, "calls").lines().count();
        assert_eq!(made == 1, is_kept, "{made} calls");
    }
}
