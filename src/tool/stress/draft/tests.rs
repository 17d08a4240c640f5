use std::path::Path;

use super::copy::is_copy;
use super::*;

/// The body of the draft, on one line. Each sample is `input => answer`, with `/` between lines.
fn draft(samples: &[&str]) -> Option<String> {
    let text = |sample: &&str| {
        let sample = sample.replace('/', "\n");
        let (input, answer) = sample.split_once("=>").unwrap_or((&sample, "0"));
        (input.to_owned(), Some(answer.to_owned()))
    };
    let program = generator(&samples.iter().map(text).collect::<Vec<_>>())?;
    let body = program.split_once("start();")?.1.strip_suffix("}\n")?;
    Some(body.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_drafts(samples: &[&str], part: &str) {
    let body = draft(samples).unwrap_or_default();
    assert!(body.contains(part), "{samples:?} give: {body}");
}

#[test]
fn a_number_that_gives_a_length_is_a_size() {
    let expected = "let n = g.size(1..=100); let k = g.int(1..=10_000); line([n, k]); \
                    line(g.ints(n, -100..=100));";
    assert_eq!(draft(&["3 2500/5 -1 5"]).unwrap(), expected);
    assert_eq!(draft(&["\r/3\t2500 \r//5  -1 5\r/"]).unwrap(), expected);
    assert_drafts(&["2 2/7 7", "1 3/5 2 8"], "line(g.ints(n, 1..=100));");
    assert_drafts(&["2 2/7 7", "1 3/5 2 8"], "line([k, n]);");
}

#[test]
fn the_answer_tells_tests_from_rows() {
    assert_drafts(&["3/9 2/3 1/5 6 => 11/4/11"], "g.tests(");
    assert_drafts(&["3/9 2/3 1/5 6 => 26"], "for _ in 0..n {");
    assert_drafts(&["2/1/7/3/4 9 4 => 7/17"], "g.shared_size(");
}

#[test]
fn vectors_keep_the_rules_that_every_sample_shows() {
    assert_drafts(&["4/2 4 1 3"], "g.permutation(n)");
    assert_drafts(&["4/2 4 1 3", "2/5 5"], "g.ints(n, 1..=100)");
    assert_drafts(&["7/2 3 3 8 9 9 20"], "sorted.sort()");
    assert_drafts(&["5/1 1 3 2"], "g.int(1..=last)");
    assert_drafts(&["3/2 5 1/0/1 7 => 0"], "g.ints(count, 1..=100)");
}

#[test]
fn strings_and_grids_take_their_alphabets_from_the_samples() {
    assert_drafts(&["5/10110"], "g.string(n, \"01\")");
    assert_drafts(&["hello"], "g.string(g.size(1..=100), kit::LOWERCASE)");
    assert_drafts(&["2 3/S.#/..G"], "g.grid(n, m, \".#\", \"GS\")");
    assert_drafts(
        &["4/add 5/del 5/add 70/add 1"],
        "g.pick(&[\"add\", \"del\"])",
    );
    assert_drafts(&["3/100/250/300"], "line([g.int(1..=1_000)]);");
}

#[test]
fn rows_are_edges_only_if_they_form_a_simple_graph() {
    assert_drafts(&["4/1 2/2 3/4 2"], "g.tree(n) { line([u, v]); }");
    assert_drafts(
        &["4/0 1 9/2 1 4/3 0 2"],
        "line([u - 1, v - 1, g.int(1..=100)]);",
    );
    assert_drafts(&["4 2/1 2/4 3"], "g.graph(n, m)");
    assert_drafts(&["3 3/1 2/2 3/1 3"], "g.connected_graph(n, m)");
    assert_drafts(&["4 2/7 1 8 1/1 3/2 4"], "line([l, g.int(l..=n)]);");
    assert_drafts(&["2 90/5 3/70 2"], "for _ in 0..n { line([g.int(");
}

#[test]
fn what_is_not_plain_gets_no_draft() {
    for samples in [
        &[][..],
        &[""],
        &["2/0.5 1.25"],
        &["I am a student"],
        &["5/1 4/1 2/3/2/3"],
        &["3 4/7 1/9 9/5 6/8 2/6 6/0 0"],
        &["6/1 5/1 2/3/2/1 7/3"],
        &["2/4 5", "yes/no/maybe"],
    ] {
        assert_eq!(draft(samples), None, "{samples:?}");
    }
}

#[test]
fn a_reference_is_the_copy_until_its_code_is_edited() {
    let (old, new) = ("fn main() { f(1) }\n", "fn main() { f(2) }\n");
    let copy = copy::of(old, Path::new("/a/src/main.rs"), Path::new("/a/judge"));
    assert!(is_copy(&copy, old) && is_copy(&copy, new) && is_copy(new, new));
    assert!(is_copy(
        &copy.replace("{ f", "{\r\n    // to do\r\n    f"),
        new
    ));
    assert!(!is_copy(&copy.replace("f(1)", "f(3)"), new));
}
