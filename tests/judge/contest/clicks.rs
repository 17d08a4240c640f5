//! Which judge and name a click gives, and what a second click changes.

use super::browser::*;
use super::*;

const PAGE: &str = "codeforces.com/contest/1/problem/A";

/// The member `tests`, with one line for each input and output.
fn samples(pairs: &[(u8, u8)]) -> String {
    let sample =
        |(input, output): &(u8, u8)| format!(r#"{{"input": "{input}\n", "output": "{output}\n"}}"#);
    let all: Vec<String> = pairs.iter().map(sample).collect();
    format!(r#""tests": [{}],"#, all.join(", "))
}

/// Each file among the problem's cases, as `NAME=TEXT`.
fn cases(folder: &Path) -> String {
    let shown = |(path, bytes): (PathBuf, Vec<u8>)| {
        let name = path
            .file_name()?
            .to_str()?
            .strip_prefix("sample-")?
            .to_owned();
        Some(format!("{name}={}", String::from_utf8(bytes).ok()?.trim()))
    };
    let all: Vec<String> = snapshot(&folder.join("judge/1a"))
        .into_iter()
        .filter_map(shown)
        .collect();
    all.join(" ")
}

#[test]
fn site_decides_the_judge_and_its_own_id_the_name() {
    let folder = crate_with("[package.metadata.onefile]\njudge = 'atcoder'\n", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let defaults = r#""timeLimit": 1000, "memoryLimit": 1024,"#;
    for (url, title, rest, summary) in [
        (
            "codeforc.es/contest/9005/problem/A",
            "A. T",
            "",
            "9005a.rs: codeforces,",
        ),
        (
            "vjudge.net/problem/Gym-900100C#author=x",
            "T",
            "",
            "gym_900100c.rs: generic,",
        ),
        (
            "hackerrank.com/challenges/thrice/problem?isFullScreen=true",
            "T",
            "",
            "thrice.rs: generic,",
        ),
        (
            "codeforces.com:1@a.example/p/other",
            "T",
            "",
            "other.rs: generic,",
        ),
        (
            "a.example/team/problems/7/text",
            "B: T",
            r#""group": "DOMjudge","#,
            "7b.rs: domjudge,",
        ),
        (
            "onlinejudge.org/index.php?problem=36",
            "100 - T",
            "",
            "uva100.rs: uva, 30.5 s, 2 samples",
        ),
        (
            "onlinejudge.org/external/1/101.pdf",
            "101 - T",
            defaults,
            "uva101.rs: uva, 2 samples",
        ),
        (
            "www.spoj.com/problems/ASSIGN/",
            "T",
            defaults,
            "assign.rs: spoj, 1 s, 1024 MB",
        ),
    ] {
        assert_has(
            &listener.click(&task(url, title, rest), "src/bin/"),
            summary,
        );
    }
}

#[test]
fn second_click_updates_what_the_user_has_not_edited() {
    let folder = crate_with("", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    listener.click(
        &task(PAGE, "A. X", &samples(&[(1, 5), (2, 2), (3, 3)])),
        "created",
    );
    let edited = manifest(&folder)
        .replace("A. X", "My own title")
        .replace("= 256", "= 64")
        .replace("= 30.5", "= 30.5 # Tight.");
    support::write_files(
        &folder,
        &[("Cargo.toml", &edited), ("judge/1a/sample-2.out", "22\n")],
    );

    let rest = samples(&[(1, 6), (2, 2)]) + r#""timeLimit": 3000, "memoryLimit": 512,"#;
    let printed = listener.click(&task(PAGE, "A. X", &rest), "withdrawn sample-3");
    assert_has(&printed, "Your `memory-limit` is kept; the site has 512.");
    assert_eq!(manifest(&folder), edited.replace("= 30.5", "= 3"));
    assert_eq!(cases(&folder), "1.in=1 1.out=6 2.in=2 2.out=22");
}

#[test]
fn users_file_is_never_paired_with_the_sites() {
    let folder = crate_with("", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    listener.click(&task(PAGE, "A. X", &samples(&[(1, 1)])), "created");
    support::write_files(&folder, &[("judge/1a/sample-2.in", "77\n")]);
    let both = task(PAGE, "A. X", &samples(&[(1, 1), (2, 2)]));
    listener.click(&both, "Your sample-2 is kept; the site's is sample-2-site.");
    let expected = "1.in=1 1.out=1 2-site.in=2 2-site.out=2 2.in=77";
    assert_eq!(cases(&folder), expected);

    // A folder from an earlier release has no record, so only what equals the site's is ours.
    fs::remove_file(folder.join("judge/1a/.clicked.json")).unwrap();
    listener.click(&both, "the site's is sample-2-site.");
    assert_eq!(cases(&folder), expected);
}

#[test]
fn two_problems_at_one_address_stay_two_and_a_translation_is_one() {
    let folder = crate_with("", &[]);
    let listener = Listener::start(&mut command(&folder, &[]));
    let translated = format!("{PAGE}?locale=ru");
    let [monday, tuesday] = [("Mon", 1), ("Tue", 2)]
        .map(|(day, n)| format!(r#""group": "{day}", {}"#, samples(&[(n, n)])));
    for (url, title, rest, result) in [
        (PAGE, "A. First", "", "created src/bin/1a.rs"),
        (PAGE, "A. Second", "", "created src/bin/1a-2.rs"),
        (PAGE, "A. Первая", "", "kept src/bin/1a.rs"),
        (&translated, "A. Premier", &monday, "kept src/bin/1a.rs"),
        (
            &PAGE.replace("contest", "gym"),
            "A. Premier",
            "",
            "created src/bin/1a-3.rs",
        ),
        (PAGE, "A. Second", "", "kept src/bin/1a-2.rs"),
        (
            "a.example/daily",
            "Puzzle",
            &monday,
            "created src/bin/daily.rs",
        ),
        (
            "a.example/daily",
            "Puzzle",
            &tuesday,
            "created src/bin/daily-2.rs",
        ),
    ] {
        assert_has(&listener.click(&task(url, title, rest), "src/bin/"), result);
    }
}
