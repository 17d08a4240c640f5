//! `sokoban solve`: its output, options and limits.

use std::io::Write;
use std::process::{Command, Stdio};

use super::{column, crowded_hall, results, sokoban, CORNERED, CORRIDOR, SMALL};

#[test]
fn text_gives_each_result_and_a_summary() {
    let run = sokoban(
        &["solve", "--optimal", "moves"],
        format!("; Easy\n{CORRIDOR}\n; 2\n{CORNERED}"),
    );
    let expected = "Level 1 \"Easy\": solved in 1 move, 1 push (fewest moves)\nR\n\
                    Level 2: unsolvable\n\
                    Solved 1 of 2 levels (moves: 1, pushes: 1), 1 unsolvable\n";
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (1, expected, ""));
}

#[test]
fn json_is_one_line_a_level_and_nothing_else() {
    let run = sokoban(&["solve", "--json"], format!("; \"A\"\\\x1b\n{CORRIDOR}"));
    let start = r#"{"level":1,"title":"\"A\"\\\u001b","status":"solved","moves":1,"pushes":1,"solution":"R","seconds":"#;
    let seconds = run
        .stdout
        .strip_prefix(start)
        .and_then(|rest| rest.strip_suffix("}\n"));
    assert!(
        seconds.is_some_and(|seconds| seconds.parse::<f64>().is_ok()),
        "{}",
        run.stdout
    );
    assert_eq!((run.code, &*run.stderr), (0, "Solved 1 of 1 level\n"));
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let run = sokoban(&["solve"], format!("; \x1b[2J\n{CORRIDOR}"));
    assert!(run.stdout.starts_with("Level 1 \"\\x1b[2J\": solved"));
}

#[test]
fn optimal_minimises_what_is_asked() {
    let fewest = |unit| results(&["--optimal", unit], SMALL)[0].number(unit);
    assert_eq!(
        (fewest("moves"), fewest("pushes")),
        (Some(34.0), Some(13.0))
    );
}

#[test]
fn a_solution_is_shortened_unless_that_is_turned_off() {
    let moves = |options| results(options, SMALL)[0].number("moves").unwrap();
    assert!(moves(&[]) < moves(&["--no-optimize"]));
}

#[test]
fn level_picks_by_place_in_the_file() {
    let input = [CORRIDOR; 5].join("\n");
    let numbers = |range| -> Vec<f64> {
        let results = results(&["--level", range], &input);
        results
            .iter()
            .filter_map(|result| result.number("level"))
            .collect()
    };
    assert_eq!((numbers("4"), numbers("2-3")), (vec![4.0], vec![2.0, 3.0]));
    let run = sokoban(&["solve", "--level", "4-6"], &input);
    assert_eq!(
        run.stderr,
        "error: standard input has 5 levels, so there is no level 6\n"
    );
}

#[test]
fn a_limit_ends_one_level_and_the_next_goes_on() {
    let input = format!("{}\n{CORRIDOR}", crowded_hall());
    for jobs in ["1", "2"] {
        let limits = [
            ("--time-limit", "0.2", "timeout"),
            ("--memory-limit", "14", "memory"),
        ];
        for (option, value, status) in limits {
            let results = results(
                &["--optimal", "moves", "--jobs", jobs, option, value],
                &input,
            );
            assert_eq!(column(&results, "status"), [status, "solved"]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_ulimit_is_a_memory_limit_and_no_crash() {
    for options in ["", "--jobs 2 --memory-limit 9999"] {
        let script = format!("ulimit -v 80000; exec \"$0\" solve --optimal moves {options}");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sokoban")]);
        let output = shell
            .write_stdin([crowded_hall(), crowded_hall()].join("\n"))
            .output()
            .unwrap();
        assert!(output.stdout.ends_with(b"2 out of memory\n"), "{output:?}");
    }
}

#[test]
fn jobs_change_neither_the_results_nor_their_order() {
    let input = [SMALL, CORRIDOR, CORNERED].repeat(10).join("\n");
    let alone = sokoban(&["solve"], &input);
    assert!(alone.stdout.contains("Solved 20 of 30 levels"));
    assert_eq!(
        sokoban(&["solve", "--jobs", "4"], &input).stdout,
        alone.stdout
    );
}

#[test]
fn spare_jobs_share_one_level() {
    for (board, status) in [(SMALL, "solved"), (CORNERED, "unsolvable")] {
        assert_eq!(
            column(&results(&["--jobs", "8"], board), "status"),
            [status]
        );
    }
}

#[test]
fn the_manual_prints_what_the_program_does() {
    let manual = include_str!("../../judge/manual/sokoban.md");
    let sessions: Vec<_> = manual.split("```console\n$ echo '").skip(1).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let (input, rest) = session.split_once("' | sokoban ").unwrap();
        let (command, rest) = rest.split_once('\n').unwrap();
        let arguments: Vec<_> = command.split(' ').collect();
        assert_eq!(
            sokoban(&arguments, input).stdout,
            rest.split("```").next().unwrap()
        );
    }
}

#[test]
fn bad_usage_is_explained() {
    let cases: [(&[&str], &str); 10] = [
        (&[], "no command given"),
        (&["slove"], "did you mean `solve`?"),
        (
            &["solve", "--optimal", "boxes"],
            "needs `moves` or `pushes`",
        ),
        (
            &["solve", "--level", "0"],
            "--level needs a number from 1 up",
        ),
        (
            &["solve", "--level", "3-2"],
            "--level needs a number from 1 up",
        ),
        (&["solve", "--time-limit", "-1"], "seconds above 0"),
        (&["solve", "--jobs", "0"], "whole number above 0"),
        (&["solve", "a.xsb", "b.xsb"], "one FILE at a time"),
        (&["solve", "missing.xsb"], "cannot read missing.xsb"),
        (&["verify"], "no FILE given"),
    ];
    for (arguments, message) in cases {
        let run = sokoban(arguments, "");
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn every_command_has_help_with_an_example_and_a_version() {
    for command in [&[][..], &["solve"], &["verify"], &["show"]] {
        let output = |flag| sokoban(&[command, &[flag]].concat(), "").stdout;
        assert!(output("--help").contains("Example:\n  sokoban "));
        assert_eq!(
            output("--version"),
            concat!("sokoban ", env!("CARGO_PKG_VERSION"), "\n")
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_even_during_a_search() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_sokoban"))
        .args(["solve", "--optimal", "moves"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let input = format!("{CORRIDOR}\n{}", crowded_hall());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    assert_eq!(child.wait_with_output().unwrap().stderr, b"");
}
