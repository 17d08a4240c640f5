//! `onefile listen`, over real sockets. Each test's listener has a port that the system chose.

use std::net::TcpListener;

use super::browser::*;
use super::*;

fn problem_a(contest: &str) -> String {
    let url = format!("atcoder.jp/contests/{contest}/tasks/{contest}_a");
    task(&url, "A - Sum", "")
}

#[test]
fn each_click_makes_a_problem_and_a_second_one_touches_no_solution() {
    let folder = crate_with("", &[("template.rs", "fn main() {}\n")]);
    let listener = Listener::start(&mut command(&folder, &[]));
    assert_eq!(
        listener.click(&problem_a("abc1"), "samples"),
        "abc1a  A - Sum\n  created src/bin/abc1a.rs: atcoder, 30.5 s, 256 MB, 2 samples\n"
    );
    let table = r#"[package.metadata.onefile.problems.abc1a]
title = "A - Sum"
url = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
judge = "atcoder"
time-limit = 30.5
memory-limit = 256
"#;
    assert_has(&manifest(&folder), table);
    assert_eq!(read(&folder, "src/bin/abc1a.rs"), "fn main() {}\n");
    assert_eq!(read(&folder, "judge/abc1a/sample-2.out"), "9\n");

    let mine = [
        "src/bin/abc1a.rs",
        "judge/abc1a/sample-1.in",
        "src/bin/abc3a.rs",
    ];
    support::write_files(&folder, &mine.map(|path| (path, "mine")));
    let before = snapshot(&folder);
    fs::remove_file(folder.join("judge/abc1a/sample-2.in")).unwrap();
    listener.click(&problem_a("abc1"), "kept src/bin/abc1a.rs");
    assert_eq!(snapshot(&folder), before);

    listener.click(&problem_a("abc2"), "created src/bin/abc2a.rs");
    listener.click(&problem_a("abc3"), "created src/bin/abc3a-2.rs");
}

#[test]
fn contest_is_answered_before_any_of_it_is_added() {
    let folder = crate_with(
        "[package.metadata.onefile]\njudge = 'codeforces-2024'\n",
        &[],
    );
    let held = "while [ -e hold ]; do sleep 0.05; done; exec cargo \"$@\"";
    write_script(&folder.join("cargo"), held);
    let listener = Listener::start(command(&folder, &[]).env("CARGO", folder.join("cargo")));
    fs::write(folder.join("hold"), "").unwrap();
    let has_ipv6 = TcpListener::bind(("::1", 0)).is_ok();
    let headers = "Host: [::1]:1\r\nORIGIN: moz-extension://x\r\n\
        content-type: application/json; charset=utf-8\r\n";
    for (letter, by_ipv6) in [("A", false), ("B", has_ipv6)] {
        let url = format!("codeforces.com/contest/7/problem/{letter}");
        let request = post(headers, &task(&url, &format!("{letter}. T"), ""));
        let address = if by_ipv6 { "::1" } else { "127.0.0.1" };
        assert_eq!(status(listener.open(address, &request)), "200");
    }
    assert!(!folder.join("src/bin").exists());
    fs::remove_file(folder.join("hold")).unwrap();
    let printed = listener.running.until("src/bin/7b.rs: codeforces-2024");
    assert!(printed.starts_with("7a  A. T\n"), "{printed}");
}

#[test]
fn what_it_receives_stays_text() {
    let folder = crate_with("", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let title = r#"../\"\n[lib]\npath = 'x' \u001b[2J \u202e */ \\"#;
    let body = task("a.example/../../odd", title, r#""timeLimit": 1e300,"#);
    assert!(!listener
        .click(&body, "src/bin/odd.rs: generic, 256 MB")
        .contains('\x1b'));
    let outcome = onefile(&folder, &["test", "odd", "--time-limit", "30"]);
    outcome.assert_shows(0, "2 of 2 cases passed");
    let bundle = read(&folder, "target/onefile/odd/main.rs");
    assert!(bundle.starts_with("// ../\" [lib] path = 'x'  [2J   */ \\\n"));
}

#[test]
fn files_interaction_and_an_unknown_site_are_named() {
    let folder = crate_with("[package.metadata.onefile]\njudge = 'kattis'\n", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let rest = r#""interactive": true, "tests": [], "input": {"type": "file", "fileName": "a.in"},
        "output": {"type": "file", "fileName": "../a.out"},"#;
    let printed = listener.click(&task("a.example/p/1", "T", rest), "no plain file name");
    for part in [
        "0 samples",
        "It is interactive",
        "reads a.in,",
        "site is unknown",
    ] {
        assert_has(&printed, part);
    }
    let keys = "judge = \"generic\"\ntime-limit = 30.5\nmemory-limit = 256\n\
        input-file = \"a.in\"\ninteractive = true\n";
    assert!(manifest(&folder).ends_with(keys), "{}", manifest(&folder));
}

#[test]
fn web_pages_and_bad_requests_are_refused_and_block_nothing() {
    let folder = crate_with("", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let (before, body) = (snapshot(&folder), problem_a("abc1"));
    let whole = post(HEADERS, &body);
    let stalled = ["", &whole[..20], &whole[..whole.len() - 1]];
    let stalled = stalled.map(|start| listener.open("127.0.0.1", start));
    let with = |header: &str| post(&format!("{HEADERS}{header}\r\n"), &body);
    for (request, code) in [
        (with("Origin: https://a.example"), "403"),
        (with("Origin: http://localhost:8000"), "403"),
        (with("Origin: null"), "403"),
        (with("Host: a.example"), "403"),
        (whole.replace("localhost", "localhost.a.example"), "403"),
        (whole.replace("application/json", "text/plain"), "415"),
        (
            whole.replace("application/", "text/plain;application/"),
            "415",
        ),
        (whole.replace("POST", "OPTIONS"), "405"),
        (whole.replace("Content-Length", "Length"), "411"),
        (whole.replace("Length: ", "Length: 999999"), "413"),
        (with(&"x".repeat(70_000)), "431"),
        (post(HEADERS, "{"), "400"),
        (
            post(HEADERS, &task("a.example", "T", "\"tests\": [1],")),
            "400",
        ),
    ] {
        assert_eq!(listener.status_of(&request), code, "{request:.200}");
    }
    assert_eq!(snapshot(&folder), before);
    listener.click(&problem_a("abc2"), "created src/bin/abc2a.rs");
    assert_eq!(stalled.map(status), ["408"; 3]);
    assert!(!manifest(&folder).contains("abc1"));
}

#[test]
fn port_that_is_taken_at_either_address_is_named() {
    let folder = crate_with("", &[]);
    let holders = ["127.0.0.1", "::1"].map(|address| TcpListener::bind((address, 0)));
    for holder in holders.iter().flatten() {
        let port = holder.local_addr().unwrap().port().to_string();
        onefile(&folder, &["listen", "--port", &port])
            .assert_refused(&format!("port {port} is taken"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_loopback_is_bound() {
    let listener = Listener::start(&mut command(&crate_with("", &[]), &[]));
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")));
    let tables: String = tables.into_iter().flatten().collect();
    let port = format!(":{:04X}", listener.port);
    let own = |line: &str| {
        Some(
            line.split_whitespace()
                .nth(1)?
                .strip_suffix(&port)?
                .to_owned(),
        )
    };
    let addresses: Vec<String> = tables.lines().filter_map(own).collect();
    let loopback = ["0100007F", "00000000000000000000000001000000"];
    assert!(!addresses.is_empty());
    assert!(
        addresses.iter().all(|a| loopback.contains(&&**a)),
        "{addresses:?}"
    );
}
