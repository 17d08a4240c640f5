//! The runs that `onefile test` keeps and ranks, and `onefile scores`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::{command, crate_with, folder_with, judge, onefile, Outcome};

/// Scores the number that the program printed.
const SCORER: [&str; 2] = ["--checker", r#"echo "Score = $(cat "$2")""#];

fn four_inputs() -> PathBuf {
    folder_with(&[
        ("in/0.txt", "100\n"),
        ("in/1.txt", "200\n"),
        ("in/2.txt", "400\n"),
        ("in/3.txt", "800\n"),
    ])
}

fn minimise(folder: &Path, program: &str, options: &[&str]) -> Outcome {
    let options = [&SCORER[..], &["--objective", "min"], options].concat();
    judge(folder, program, &options)
}

fn scores(folder: &Path, options: &[&str]) -> Outcome {
    onefile(folder, &[&["scores", "--dir", "."], options].concat())
}

#[test]
fn each_run_is_set_against_the_best_and_a_broken_one_replaces_nothing() {
    let folder = four_inputs();
    scores(&folder, &[]).assert_refused("has no run yet");
    let outcome = minimise(&folder, "cat", &["--note", "first"]);
    outcome.assert_shows(
        0,
        "Total score 1500, relative score 100.000%\nKept as run 1",
    );
    let outcome = minimise(&folder, "false", &[]);
    outcome.assert_shows(1, "Total score 0, relative score 0.000%");

    let outcome = minimise(&folder, "sed 's/100/80/; s/200/250/'", &[]);
    outcome.assert_shows(0, "score 80 (new best, gain 20)\n");
    outcome.assert_shows(0, "score 250 (80.000%, loss 50)\n");
    outcome.assert_shows(0, "run, 1: 1 gain, 1 loss, 2 equal");
    // The differences are 20, -20, 0 and 0, so the margin is 3.182 * 16.33 / 2.
    outcome.assert_shows(
        0,
        "relative score +0 (95% interval -26 to +26): within noise",
    );

    let outcome = minimise(&folder, "read n; echo $((n / 2))", &[]);
    outcome.assert_shows(0, "4 gains, 0 losses, 0 equal");
    // Run 3 is the best before, and the differences from it are 37.5, 60, 50 and 50.
    outcome.assert_shows(0, "+49 (95% interval +35 to +64): a real gain");

    let listed = scores(&folder, &["--json"]);
    assert_eq!(listed.each("note"), ["first", "", "", ""]);
    assert_eq!(listed.each("total"), ["1500", "0", "1530", "750"]);
    assert_eq!(listed.each("relative"), ["50", "0", "50.625", "100"]);
    assert_eq!(listed.each("failed"), ["0", "4", "0", "0"]);
    assert_eq!(listed.each("best"), ["false", "false", "false", "true"]);
    let compared = scores(&folder, &["--compare", "1,3"]);
    compared.assert_shows(0, "0       100     80     -20  +12.500 gain\n1 ");
    scores(&folder, &["--compare", "1,9"]).assert_refused("there is no run `9`");
    scores(&folder, &["--submission", "best"]).assert_refused("run 4 has no submission");
}

#[test]
fn scores_are_exact_up_to_2_to_the_63() {
    let folder = four_inputs();
    minimise(&folder, "echo 9223372036854775808", &[]);
    let outcome = minimise(&folder, "echo 9223372036854775807", &["-j", "2"]);
    outcome.assert_shows(0, "score 9223372036854775807 (new best, gain 1)");
    let listed = scores(&folder, &["--json"]);
    let totals = ["36893488147419103232", "36893488147419103228"];
    assert_eq!(listed.each("total"), totals);
    assert_eq!(listed.each("best"), ["false", "true"]);
}

#[test]
fn vary_keeps_a_run_for_each_combination_and_ranks_them() {
    let folder = four_inputs();
    let vary = ["--vary", "T=3,1", "--vary", "K=0,50", "--note", "grid"];
    let outcome = minimise(&folder, "read n; echo $((n * T + K))", &vary);
    let rows = outcome
        .stdout
        .lines()
        .filter(|line| line.ends_with(" grid"));
    let labels: Vec<&str> = rows.map(|row| &row[row.find("T=").unwrap()..]).collect();
    let ranked = ["T=1 K=0", "T=1 K=50", "T=3 K=0", "T=3 K=50"];
    assert_eq!(labels, ranked.map(|label| format!("{label} grid")));
    let totals = ["4500", "4700", "1500", "1700"];
    assert_eq!(scores(&folder, &["--json"]).each("total"), totals);
    minimise(&folder, "cat", &["--vary", "T"]).assert_refused("--vary needs a name and values");
}

#[test]
fn runs_at_the_same_time_keep_each_others_scores() {
    let folder = four_inputs();
    // No program ends before all four have started.
    let program = "touch .started$$; until [ $(ls .started* | wc -l) = 4 ]; do :; done; cat";
    let start = |case| {
        let options = ["test", "-c", program, "--time-limit", "60", "--case", case];
        let mut command = command(&folder, &[&options[..], &SCORER].concat());
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in ["0", "1", "2", "3"].map(start) {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(
        scores(&folder, &["--json"]).each("run"),
        ["1", "2", "3", "4"]
    );
    judge(&folder, "cat", &SCORER).assert_shows(0, "last run: 0 higher, 0 lower, 4 equal");
}

#[test]
fn the_page_keeps_text_as_text_and_replaces_only_itself() {
    let folder = four_inputs();
    minimise(&folder, "cat", &["--note", "<script>a & b</script>"]);
    minimise(&folder, "sed s/400/500/", &[]);
    for _ in 0..2 {
        scores(&folder, &["--html", "page.html"]).assert_shows(0, "");
    }
    let page = fs::read_to_string(folder.join("page.html")).unwrap();
    assert!(page.contains("&lt;script&gt;a &amp; b") && !page.contains("<script"));
    assert_eq!(page.matches("<circle").count(), 2);
    assert!(page.contains("Where run 2 differs most from run 1") && page.contains("-20.000 loss"));
    scores(&folder, &["--html", "in/0.txt"]).assert_refused("it is not a page of");
    assert_eq!(
        fs::read_to_string(folder.join("in/0.txt")).unwrap(),
        "100\n"
    );
}

#[test]
fn scores_json_is_the_first_run_and_runs_outlive_the_target_folder() {
    let keys = "[package.metadata.onefile.problems.a]\nobjective = 'min'\nself-scored = true\n";
    let source = r#"fn main() { eprintln!("Score = {}", std::env::var("T").unwrap()) }"#;
    let folder = crate_with(
        keys,
        &[
            ("src/bin/a.rs", source),
            ("judge/a/1.in", "1\n"),
            ("judge/a/2.in", "2\n"),
            // As release 0.1.0 wrote it, when the second case had failed.
            (
                "target/onefile/a/scores.json",
                r#"{"1 3829c0920eb35ad7":10,"2 4bcad65867cd3eb0":0}"#,
            ),
        ],
    );
    let outcome = onefile(&folder, &["test", "a", "--vary", "T=8"]);
    outcome.assert_shows(0, "score 8 (new best, gain 2)\n");
    outcome.assert_shows(0, "1: 2 gains, 0 losses");
    let judged = fs::read_to_string(folder.join("target/onefile/a/main.rs")).unwrap();

    fs::remove_dir_all(folder.join("target")).unwrap();
    fs::write(folder.join("src/bin/a.rs"), "").unwrap();
    let listed = onefile(&folder, &["scores", "a", "--json"]);
    assert_eq!(listed.each("total"), ["10", "16"]);
    let printed = onefile(&folder, &["scores", "a", "--submission", "best"]);
    assert_eq!(printed.stdout, judged);
    assert!(printed.stderr.contains("run 2 had T=8"), "{printed:?}");

    fs::write(folder.join(".onefile/runs/a/1/scores.txt"), "{}\n\nbroken").unwrap();
    let listed = onefile(&folder, &["scores", "a", "--json"]);
    listed.assert_refused("scores.txt: line 3: expected a case");
    assert_eq!(listed.each("run"), ["2"]);
}

#[test]
fn a_tester_starts_the_program_and_its_last_score_counts() {
    let tester = r#"read n
        answer=$(echo $n | "$@") || exit 1
        [ $answer = bad ] && { echo "Illegal move" >&2; answer=0; }
        echo $answer; echo "Score = $answer" >&2"#;
    let folder = folder_with(&[("tester.sh", tester), ("in/0.txt", "7\n")]);
    let run = |program| judge(&folder, program, &["--tester", "sh tester.sh", "--json"]);
    let outcome = run("read n; echo 'Score = 1' >&2; echo $((n * 6))");
    assert_eq!((outcome.code, outcome.each("score")), (Some(0), vec!["42"]));
    run("echo bad").assert_shows(1, r#""verdict":"WA""#);
    run("echo bad").assert_shows(1, "Illegal move");
    run("false").assert_shows(1, r#""verdict":"RE""#);
    judge(&folder, "cat", &["--tester", "true"]).assert_refused("printed no `Score = N`");
}

#[test]
fn a_program_scores_itself_only_if_the_problem_says_so() {
    let folder = folder_with(&[("1.in", "1\n"), ("1.out", "1\n")]);
    let program = "cat; echo 'Score = 5' >&2";
    assert!(judge(&folder, program, &["--json"])
        .each("score")
        .is_empty());
    judge(&folder, program, &["--self-scored"]).assert_shows(0, "score 5");
    judge(&folder, "cat", &["--self-scored"]).assert_shows(1, "printed no `Score = N`");
}
