//! `onefile watch`, and what `test --watch` notices.

use std::io::Write;
use std::process::Stdio;

use super::browser::*;
use super::*;

const IDLE: &str = "Watching for a save";
const SUM: &str = include_str!("../../../src/tool/contest/templates/sum.rs");

/// In one step, so that it is one save.
fn save(folder: &Path, file: &str, text: &str) {
    support::write_files(folder, &[(".draft", text)]);
    fs::rename(folder.join(".draft"), folder.join(file)).unwrap();
}

fn problem(letter: &str) -> String {
    let url = format!("codeforces.com/contest/7/problem/{letter}");
    task(&url, &format!("{letter}. Sum"), "")
}

#[test]
fn pipe_gets_plain_lines_about_whichever_problem_was_saved_last() {
    let files = [
        ("template.rs", "// {{title}} {{url}}\nfn main() {}\n"),
        (".config/onefile/config.toml", "editor = 'edit --now'"),
    ];
    let folder = crate_with("", &files);
    let mut watch = on_desktop(&folder, &["watch", "--port", "0"]);
    write_script(
        &folder.join(".bin/edit"),
        "echo \"$@\" >.edit; mv .edit .edited",
    );
    let watch = Listener::of(&mut watch);
    watch.click(&problem("A"), "created src/bin/7a.rs");
    await_file(&folder.join(".edited"));
    let source = folder.join("src/bin/7a.rs");
    assert_eq!(
        read(&folder, ".edited"),
        format!("--now {}\n", source.display())
    );
    assert_has(
        &read(&folder, "src/bin/7a.rs"),
        "// A. Sum https://codeforces.com/contest/7/",
    );
    // Building ahead is no save, although it makes a `Cargo.lock`.
    await_file(&folder.join("target/onefile/7a/main.rs"));
    let printed = watch.click(&problem("B"), "created src/bin/7b.rs");
    assert!(printed.starts_with("7b  B. Sum"), "{printed}");

    save(&folder, "src/bin/7b.rs", SUM);
    let printed = watch.running.until(IDLE);
    assert!(
        printed.starts_with("7b: ") && !printed.contains('\x1b'),
        "{printed}"
    );
    assert_has(&printed, "Copied the submission of 7b");
    let passed = read(&folder, "target/onefile/7b/main.rs");
    assert_eq!(read(&folder, ".pasted"), passed);

    // A case counts as its problem's, and a failure copies nothing.
    save(&folder, "judge/7a/sample-1.out", "4\n");
    let printed = watch.running.until(IDLE);
    assert!(
        printed.trim_start().starts_with("7a: ") && printed.contains("2 WA"),
        "{printed}"
    );
    assert_eq!(read(&folder, ".pasted"), passed);
}

/// `script` lends it a terminal.
#[test]
#[cfg(target_os = "linux")]
fn screen_shows_the_contest_and_acts_on_single_keys() {
    if let Err(error) = Command::new("script").arg("--version").output() {
        return crate::support::skip(&format!("`script` cannot be run: {error}"));
    }
    let folder = crate_with("", &[]);
    let (own, port) = (on_desktop(&folder, &[]), free_port());
    let mut script = Command::new("script");
    script.args([
        "-qfec",
        "\"$ONEFILE\" watch --port 0; echo ended $?; stty -a",
        "/dev/null",
    ]);
    script.envs(
        own.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    script
        .env("ONEFILE", own.get_program())
        .env("ONEFILE_SUBMIT_PORT", port.to_string());
    script
        .env("TERM", "xterm")
        .env("NO_COLOR", "1")
        .env_remove("CARGO_TARGET_DIR");
    let mut watch = Listener::of(script.current_dir(&folder).stdin(Stdio::piped()));
    let mut keyboard = watch.running.child.stdin.take().unwrap();
    let mut press = |key: &str| keyboard.write_all(key.as_bytes()).unwrap();
    watch.click(&problem("A"), "[7a]");
    watch.click(&problem("B"), "[7a]  7b");

    save(&folder, "src/bin/7b.rs", &SUM.replace("a + b", "a * b"));
    watch.running.until(" 7a  [7b WA]");
    press("s");
    watch.running.until("Nothing was sent");
    press("c");
    watch.running.until("Copied the submission of 7b");
    assert_has(&read(&folder, ".pasted"), "a * b");

    press("\x1b[D");
    watch.running.until("[7a AC]  7b WA");
    press("s");
    assert_has(&await_submission(port), "\"problemName\":\"7A\"");
    watch.running.until("Handed 7a to cph-submit");
    press("q");
    watch.running.until("ended 0");
    assert_has(&watch.running.until("icanon"), " icanon");
}

#[test]
fn case_that_is_saved_during_a_round_is_judged() {
    let folder = folder_with(&[("t/1.in", "1\n"), ("t/1.out", "1\n")]);
    let adds_a_case = "[ -e t/2.in ] || { echo 99 >t/2.out; echo 2 >t/2.in; }; cat";
    let arguments = [
        "test",
        "--command",
        adds_a_case,
        "--dir",
        "t",
        "--time-limit",
        "30",
        "--watch",
    ];
    let watcher = Running::start(&mut command(&folder, &arguments));
    assert_has(&watcher.until(IDLE), "1 of 1 case passed");
    assert_has(&watcher.until(IDLE), "WA   2 ");
}

#[test]
fn script_outside_the_folder_is_watched_with_what_it_names() {
    let files = [
        ("t/1.in", "0\n"),
        ("t/1.out", "1\n"),
        ("far/solve.sh", "cat ../far/answer.txt"),
        ("far/answer.txt", "1\n"),
    ];
    let folder = folder_with(&files);
    let arguments = [
        "test",
        "-csh ../far/solve.sh",
        "-j2",
        "--time-limit",
        "30",
        "--watch",
    ];
    let watcher = Running::start(&mut command(&folder.join("t"), &arguments));
    assert_has(&watcher.until(IDLE), "1 of 1 case passed");
    save(&folder, "far/answer.txt", "2\n");
    assert_has(&watcher.until(IDLE), "got `2`");
}

#[test]
fn another_problems_source_is_watched_if_this_one_includes_it() {
    let tables = "[package.metadata.onefile.problems.easy]\n";
    let folder = problem_running("", tables);
    let files = [
        ("src/bin/a.rs", "include!(\"easy.rs\");"),
        ("src/bin/easy.rs", "fn main() { println!(\"1\") }"),
    ];
    support::write_files(&folder, &files);
    let watcher = Running::start(&mut command(&folder, &["test", "a", "--watch"]));
    assert_has(&watcher.until(IDLE), "1 of 1 case passed");
    save(&folder, "src/bin/easy.rs", "fn main() { println!(\"0\") }");
    assert_has(&watcher.until(IDLE), "got `0`");
}
