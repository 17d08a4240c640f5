//! What is known of each judge, how the metadata changes that, and the size limits.

use super::{run, solution};

const EMPTY_MAIN: &str = "fn main() {}\n";

/// The output with each run of spaces as one.
fn squeezed(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

#[test]
fn one_judge_is_shown_in_full_with_what_is_second_hand() {
    let folder = solution(EMPTY_MAIN, "", &[]);
    for (judge, lines) in [
        (
            "AtCoder",
            "edition 2024 (second-hand)|proconio 0.5.0 derive",
        ),
        (
            "codeforces",
            "stack-limit 256 MB (second-hand)|system Windows (second-hand)",
        ),
        (
            "dmoj",
            "rust 1.83 (second-hand)|size-limit 65536 characters|rand 0.8",
        ),
        ("domjudge", "size-limit 262144 bytes"),
        ("kattis", "size-limit 131072 bytes|hosts kattis.com"),
        ("kattis", "output-limit 8 MB"),
        ("spoj", "rust 1.56 (second-hand)|size-limit 50000 bytes"),
        ("luogu", "edition 2024|size-limit unknown"),
        (
            "uva",
            "rust none|largest-accepted 27011 bytes (second-hand)",
        ),
    ] {
        let shown = squeezed(&run(&folder, &format!("judges {judge}"), &[]).stdout);
        for line in lines.split('|') {
            assert!(shown.contains(&format!(" {line}\n")), "{line}: {shown}");
        }
    }
    run(&folder, "judges atcodr", &[]).assert_refused("did you mean `atcoder`");
}

#[test]
fn metadata_overrides_every_field() {
    let table = "[package.metadata.onefile.judges.codeforces]
        language = 'rust'
        rust = '1.80'
        edition = 2018
        flags = '-g'
        size-limit = '500 characters'
        largest-accepted = 400
        forbids-obfuscation = false
        stack-limit = 1.5
        memory-limit = 64
        output-limit = 2
        yes-no-in-any-case = false
        system = 'Linux'
        comparison = 'lines'
        ignore-case = true
        hosts = ['Example.org']
        exclude = ['given']
        crates = { proconio = { version = '0.4.5', features = ['derive'] }, rand = '0.8' }";
    let folder = solution(EMPTY_MAIN, table, &[]);
    assert_eq!(
        squeezed(&run(&folder, "judges codeforces", &[]).stdout),
        "codeforces\n language Rust\n rust 1.80\n edition 2018\n flags -g\n \
         size-limit 500 characters\n largest-accepted 400 bytes\n stack-limit 1.5 MB\n \
         memory-limit 64 MB\n output-limit 2 MB\n system Linux\n \
         comparison lines: each line must have the same tokens; letter case is ignored\n \
         hosts example.org\n exclude given\n crates 2\n proconio 0.4.5 derive\n rand 0.8\n"
    );
}

#[test]
fn a_bad_fact_is_refused_with_its_key() {
    for (line, cause) in [
        ("system = 'dos'", "`system` in"),
        ("stack-limit = 0", "`stack-limit` in"),
        ("comparison = true", "`comparison` in"),
        ("size-limit = '5 lines'", "`size-limit` in"),
        ("crates = ['rand']", "must be a table"),
        ("crates.rand = 'new'", "`rand` in"),
        ("crates.rand.features = []", "has no version"),
        (
            "[package.metadata.onefile]\njudge = 'nowhere'",
            "unknown judge `nowhere`",
        ),
    ] {
        let table = format!("[package.metadata.onefile.judges.school]\n{line}");
        run(&solution(EMPTY_MAIN, &table, &[]), "judges", &[]).assert_refused(cause);
    }
}

#[test]
fn a_size_that_the_judge_may_refuse_is_a_warning() {
    let bundle = "bundle a --no-check --judge school";
    let with = |line: &str| {
        let table = format!("[package.metadata.onefile.judges.school]\n{line}");
        run(&solution(EMPTY_MAIN, &table, &[]), bundle, &[])
    };
    let text = with("").stdout;
    let (size, pasted) = (text.len(), text.len() + text.lines().count());
    let tight = with(&format!("size-limit = {}", pasted - 1));
    tight.assert_remarks(&format!("a browser sends, the bundle has {pasted} bytes"));
    assert_eq!(tight.stdout, text);
    assert_eq!(with(&format!("size-limit = {pasted}")).stderr, "");
    with(&format!("largest-accepted = {}", size - 1)).assert_remarks("the largest file known");
    assert_eq!(with(&format!("largest-accepted = {size}")).stderr, "");
}
