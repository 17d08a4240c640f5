//! `onefile submit` and the current problem. Stand-ins take the place of cph-submit, the clipboard
//! and the browser, and each test has a port of its own.

use std::time::SystemTime;

use super::browser::*;
use super::*;

const RIGHT: &str = "fn main() { println!(\"1\") }\n";
const EMPTY: &str = "{\"empty\":true}";

/// A crate with one right solution for each `(name, judge, url)`.
fn solved(problems: &[(&str, &str, &str)]) -> PathBuf {
    let table = |(name, judge, url): &(&str, &str, &str)| {
        format!(
            "[package.metadata.onefile.problems.{name}]\n\
             title = 'G. T'\njudge = '{judge}'\nurl = '{url}'\ndir = 'cases'\ntime-limit = 100\n"
        )
    };
    let tables: Vec<String> = problems.iter().map(table).collect();
    let folder = crate_with(
        &tables.concat(),
        &[("cases/1.in", "0\n"), ("cases/1.out", "1\n")],
    );
    for (name, ..) in problems {
        support::write_files(&folder, &[(&format!("src/bin/{name}.rs"), RIGHT)]);
    }
    folder
}

fn submit(folder: &Path, port: u16, arguments: &[&str]) -> Command {
    let mut submit = on_desktop(folder, &[&["submit"], arguments].concat());
    submit.env("ONEFILE_SUBMIT_PORT", port.to_string());
    submit
}

#[test]
fn extension_gets_the_tested_file_once_and_a_web_page_never() {
    let url = "https://codeforces.com/contest/954/problem/G";
    let folder = solved(&[("mine", "codeforces", &url.replace("/G", "s?locale=en"))]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let port = listener.port;
    assert_eq!(
        poll(port, POLL_HEADERS).unwrap(),
        ("200".into(), EMPTY.into())
    );

    // The offer of a process that has been killed is never sent.
    let killed = Running::start(&mut submit(&folder, port, &[]));
    killed.until("Waiting for cph-submit");
    await_offer(&folder, port);
    drop(killed);
    assert_eq!(poll(port, POLL_HEADERS).unwrap().1, EMPTY);
    fs::remove_dir_all(folder.join(".cache")).unwrap();

    let running = Running::start(&mut submit(&folder, port, &[]));
    await_offer(&folder, port);
    for headers in [
        "Host: localhost\r\n",
        "Host: localhost\r\ncph-submit: true\r\nOrigin: https://a.example\r\n",
        "Host: a.example\r\ncph-submit: true\r\n",
    ] {
        let (status, body) = poll(port, headers).unwrap();
        assert_eq!(
            (&*status, body.contains("main")),
            ("403", false),
            "{headers}"
        );
    }
    let replies = thread::scope(|scope| {
        let polls = [(); 4].map(|()| scope.spawn(|| poll(port, POLL_HEADERS).unwrap().1));
        polls.map(|poll| poll.join().unwrap())
    });
    let sent: Vec<&String> = replies.iter().filter(|reply| *reply != EMPTY).collect();
    let source = read(&folder, "target/onefile/mine/main.rs");
    let expected = format!(
        r#"{{"empty":false,"url":"{url}","problemName":"954G","sourceCode":{source:?},"languageId":75}}"#
    );
    assert_eq!(sent, [&expected]);
    running.until("Handed mine to cph-submit, as Rust 2021.");
    assert!(!folder.join(".opened").exists());

    // Only the three refusals were worth a line.
    let printed = listener.click(&task("a.example/p/end", "T", ""), "end  T");
    assert_eq!(printed.lines().count(), 4, "{printed}");
}

#[test]
fn failed_case_sends_nothing_unless_forced_and_no_listener_is_needed() {
    let folder = solved(&[("a", "cses", "https://cses.fi/problemset/task/1094")]);
    support::write_files(&folder, &[("cases/1.out", "2\n")]);
    let port = free_port();
    let outcome = Outcome::from(submit(&folder, port, &["a"]).output().unwrap());
    outcome.assert_shows(1, "WA ");
    assert_has(&outcome.stderr, "Nothing was sent");
    assert!([".pasted", ".opened"]
        .iter()
        .all(|it| !folder.join(it).exists()));

    let running = Running::start(&mut submit(&folder, port, &["a", "--force"]));
    assert_has(
        &await_submission(port),
        "\"url\":\"https://cses.fi/problemset/task/1094\"",
    );
    running.until("Handed a to cph-submit");
}

#[test]
fn other_judges_get_the_clipboard_and_only_a_web_address_is_opened() {
    // The extension would take this address to Codeforces' own form.
    let url = "https://a.example/problem/G?x=$(id)&y=;";
    let folder = solved(&[("a", "codeforces", url)]);
    let run = || Outcome::from(submit(&folder, free_port(), &[]).output().unwrap());
    let outcome = run();
    outcome.assert_shows(
        0,
        &format!("Copied a. Pick Rust 2021, and paste it at {url}\n"),
    );
    assert!(!outcome.stderr.contains("cph-submit"), "{outcome:?}");
    assert_eq!(
        read(&folder, ".pasted"),
        read(&folder, "target/onefile/a/main.rs")
    );
    await_file(&folder.join(".opened"));
    assert_eq!(read(&folder, ".opened"), format!("{url}\n"));

    fs::remove_file(folder.join(".opened")).unwrap();
    let local = manifest(&folder).replace(url, "file://codeforces.com/problem/G");
    support::write_files(&folder, &[("Cargo.toml", &local)]);
    run().assert_shows(0, "not opened: it is no http or https address");
    assert!(!folder.join(".opened").exists());
}

#[test]
#[ignore = "slow; CI runs it"]
fn extension_that_does_not_call_leaves_the_file_on_the_clipboard() {
    let folder = solved(&[("a", "codeforces", "https://codeforces.com/gym/1/problem/G")]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let outcome = Outcome::from(submit(&folder, listener.port, &[]).output().unwrap());
    outcome.assert_shows(0, "Copied a. Pick Rust 2021");
    assert_has(&outcome.stderr, "cph-submit did not call");
    assert_eq!(poll(listener.port, POLL_HEADERS).unwrap().1, EMPTY);
}

#[test]
fn no_name_means_the_last_save_and_a_letter_the_newest_problem() {
    let names = [
        "abc9a", "abc10a", "abc10b", "pizza", "b", "abc10c1", "abc10c2",
    ];
    let folder = solved(&names.map(|name| (name, "cses", "")));
    let saved = fs::File::options()
        .append(true)
        .open(folder.join("src/bin/abc9a.rs"));
    saved
        .unwrap()
        .set_modified(SystemTime::now() + PATIENCE)
        .unwrap();
    let outcome = onefile(&folder, &["run", "--case", "none"]);
    outcome.assert_refused("Taking abc9a, which was saved last.");

    for (typed, meant) in [("a", "abc10a"), ("b", "b"), ("C1", "abc10c1")] {
        let outcome = onefile(&folder, &["test", typed, "--command", "echo 1"]);
        assert_eq!(outcome.stdout.lines().next(), Some(meant), "{outcome:?}");
    }
    onefile(&folder, &["bundle", "a", "--no-check"]).assert_shows(0, "onefile bundle abc10a");
    onefile(&folder, &["test", "c"]).assert_refused("did you mean `abc10c1` or `abc10c2`?");
    let outcome = onefile(&folder, &["test", "abc11b"]);
    outcome.assert_refused("did you mean `abc10b`?\nThe nearest of its 7 problems: abc10b,");
    assert_eq!(outcome.stderr.matches(", ").count(), 4);
}
