//! `onefile stress`, mostly with commands.

mod multitest;
mod routine;

use std::fs;
use std::path::Path;

use super::interactive::{DOUBLER, DOUBLING};
use super::{folder_with, judge, onefile, Outcome};

/// Counts from 1 to SIZE.
const COUNTER: &str = "seq ${2:-100}";
/// Loses the fifth line.
const FAULTY_COPY: &str = "sed 5d";

fn stress(folder: &Path, program: &str, generator: &str, options: &[&str]) -> Outcome {
    let arguments = ["stress", "--command", program, "--generator", generator];
    onefile(
        folder,
        &[
            &arguments,
            &["--reference", "cat", "--cases", "8", "--time-limit", "30"][..],
            options,
        ]
        .concat(),
    )
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn right_program_passes_on_consecutive_seeds_and_saves_nothing() {
    let folder = folder_with(&[]);
    let outcome = stress(
        &folder,
        "tee -a seen",
        "echo",
        &["--seed", "41", "--cases", "3"],
    );
    outcome.assert_shows(0, "3 cases passed, from seed 41 to 43");
    assert_eq!(read(&folder, "seen"), "41\n42\n43\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn smallest_failure_is_saved_as_a_new_case_that_fails_again() {
    let folder = folder_with(&[("t/stress-1.in", "mine"), ("t/stress-2.out", "mine")]);
    let outcome = stress(&folder, FAULTY_COPY, COUNTER, &["--dir", "t"]);
    outcome.assert_shows(1, "size 5");
    outcome.assert_shows(1, "Saved as t/stress-3.in (10 bytes)");
    assert_eq!(read(&folder, "t/stress-3.in"), "1\n2\n3\n4\n5\n");
    assert_eq!(
        [
            read(&folder, "t/stress-1.in"),
            read(&folder, "t/stress-2.out")
        ],
        ["mine"; 2]
    );
    judge(&folder, FAULTY_COPY, &["--case", "stress-3"]).assert_shows(1, "WA");
    judge(&folder, "cat", &["--case", "stress-3"]).assert_shows(0, "AC");
}

#[test]
fn jobs_find_the_earliest_failure_and_it_is_saved_once() {
    let folder = folder_with(&[]);
    let run = |options| stress(&folder, "sed s/[57]/x/", "echo $1 #", options);
    run(&["--jobs", "3"]).assert_shows(1, "WA   seed 5 ");
    run(&[]).assert_shows(1, "Already saved as stress-1.in");
    run(&["--reference", "sed s/5/y/"]).assert_shows(1, "an answer that is not the reference's");
    assert_eq!(read(&folder, "stress-1.out"), "5\n");
    assert!(!folder.join("stress-2.in").exists());
    stress(&folder, "cat", "echo", &["-j", "3"])
        .assert_shows(0, "8 cases passed, from seed 1 to 8");
}

#[test]
fn largest_inputs_run_alone_and_a_failure_among_them_is_saved() {
    let folder = folder_with(&[]);
    let options = ["--max", "--generator", "echo", "--reference", "false"];
    let outcome = onefile(
        &folder,
        &[&["stress", "-c", "grep -v 4"], &options[..]].concat(),
    );
    outcome.assert_shows(1, "RAN  seed 5");
    outcome.assert_shows(1, " s of 2 s, and ");
    assert_eq!(read(&folder, "stress-1.in"), "4\n");
}

#[test]
fn generator_without_sizes_is_shrunk_by_its_seeds_alone() {
    let ignores_size = "seq $((20 - $1 % 20))";
    for generator in [ignores_size, &format!("[ $# = 1 ] && {ignores_size}")] {
        let folder = folder_with(&[]);
        stress(&folder, FAULTY_COPY, generator, &[]).assert_shows(1, "seed 15 ");
        assert_eq!(read(&folder, "stress-1.in"), "1\n2\n3\n4\n5\n");
    }
}

#[test]
fn interrupt_during_the_shrinking_saves_the_best_so_far() {
    let folder = folder_with(&[]);
    let generator = "if [ $1 = 3 ]; then kill -INT $PPID; sleep 600; fi; seq $((9 - $1))";
    assert_eq!(stress(&folder, FAULTY_COPY, generator, &[]).code, None);
    assert_eq!(read(&folder, "stress-1.in").lines().count(), 7);
}

#[test]
fn checker_decides_when_there_is_one() {
    let same_lines = "sort -n \"$2\" | cmp -s - \"$3\"";
    stress(
        &folder_with(&[]),
        "sort -rn",
        COUNTER,
        &["--checker", same_lines],
    )
    .assert_shows(0, "8 cases passed");
}

#[test]
fn broken_generator_reference_or_checker_is_not_the_programs_fault() {
    let folder = folder_with(&[]);
    stress(&folder, "cat", "false", &[])
        .assert_refused("the generator exited with code 1 on seed 1");
    stress(
        &folder,
        "cat",
        COUNTER,
        &["--reference", "echo why >&2; exit 4"],
    )
    .assert_refused("| why");
    stress(&folder, "cat", COUNTER, &["--checker", "sh -c 'exit 3'"])
        .assert_refused("the checker exited with code 3");
    onefile(&folder, &["stress", "--command", "cat"]).assert_refused("--generator");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn generator_that_never_varies_gives_no_comfort() {
    for (generator, complaint) in [
        ("echo 5 # $1", "was the same"),
        ("true", "was empty"),
        ("echo # $1", "was empty"),
    ] {
        let outcome = stress(&folder_with(&[]), "cat", generator, &[]);
        outcome.assert_shows(0, &format!("but every input {complaint}"));
        assert!(outcome.stderr.starts_with("warning: "), "{outcome:?}");
    }
    assert_eq!(
        stress(&folder_with(&[]), "cat", "echo $(($1 / 8))", &[]).stderr,
        ""
    );
}

#[test]
fn checker_or_interactor_that_rejects_the_reference_is_blamed() {
    let folder = folder_with(&[]);
    stress(&folder, "cat", "echo", &["--checker", "false"])
        .assert_refused("the checker rejects the reference's own answer on seed 1");
    stress(&folder, DOUBLER, "echo", &["--interactor", DOUBLING])
        .assert_refused("the reference gets WA on seed 1");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn reference_is_optional_with_a_checker_or_an_interactor() {
    let checker = r#"[ $(cat "$2") = $((2 * $(cat "$1"))) ]"#;
    for arbiter in [
        &["--checker", checker][..],
        &["--interactor", DOUBLING],
        &[],
    ] {
        let folder = folder_with(&[]);
        let run = |program| {
            let common = [
                "stress",
                "--generator",
                "echo $1",
                "--cases",
                "3",
                "--time-limit",
                "30",
            ];
            onefile(&folder, &[&common[..], &["-c", program], arbiter].concat())
        };
        if arbiter.is_empty() {
            return run(DOUBLER).assert_shows(0, "not compared: there is no reference");
        }
        run(DOUBLER).assert_shows(0, "3 cases passed");
        run("read n; echo $((n * n + n))").assert_shows(1, "with no answer");
        assert_eq!(read(&folder, "stress-1.in"), "2\n");
        assert!(!folder.join("stress-1.out").exists());
    }
}

#[test]
fn interactive_reference_gives_the_checker_its_answer() {
    let records = r#"cat "$1"; read reply; echo $reply >"$2""#;
    let options = [
        "--interactor",
        records,
        "--checker",
        r#"cmp "$2" "$3""#,
        "--reference",
        DOUBLER,
    ];
    let folder = folder_with(&[]);
    stress(&folder, DOUBLER, "echo $1", &options).assert_shows(0, "8 cases passed");
    stress(&folder, "head -n 1", "echo $1", &options).assert_shows(1, "WA");
    assert_eq!(read(&folder, "stress-1.out"), "2\n");
}
