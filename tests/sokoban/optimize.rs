//! `sokoban optimize`, and the files that it writes.

use std::fs;
use std::path::{Path, PathBuf};

use super::{column, crowded_hall, sokoban, Json, Run, CORRIDOR};
use crate::support::scratch_dir;

/// The shortest route has two more pushes than are needed.
const DETOUR: &str = "#######\n#   .##\n#  $@##\n# $ # #\n#.    #\n#######\n";
/// One push to the right, with room for a needless step.
const HALL: &str = "######\n# @$.#\n######\n";

fn file(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = scratch_dir(name).join("levels.sok");
    fs::write(&path, content).unwrap();
    path
}

fn in_place(path: &Path, options: &[&str]) -> Run {
    let path = path.to_str().unwrap();
    sokoban(&[&["optimize", path, "-o", path], options].concat(), "")
}

#[test]
fn it_prints_the_counts_before_and_after() {
    let run = sokoban(&["optimize", "-", "lrr"], HALL);
    let expected = "Level 1: solved in 1 move, 1 push (fewest moves, then pushes), \
                    was 3 moves, 1 push\nR\nShortened 1 of 1 level\n";
    assert_eq!((run.code, &*run.stdout), (0, expected));

    let run = sokoban(&["optimize", "-", "lrr", "--json"], HALL);
    let result = Json::new(&run.stdout);
    let counts = ["moves", "pushes", "moves_before", "pushes_before"].map(|key| result.number(key));
    assert_eq!(counts, [1.0, 1.0, 3.0, 1.0].map(Some));
    assert_eq!(result.text("proven").unwrap(), "moves,pushes");
}

#[test]
fn each_order_of_the_counts_has_its_own_best() {
    let level = file("orders", DETOUR);
    let solved = sokoban(&["solve"], DETOUR).stdout;
    for (first, both, best) in [
        (
            "moves",
            "moves,pushes",
            "10 moves, 6 pushes (fewest moves, then pushes)",
        ),
        (
            "pushes",
            "pushes,moves",
            "14 moves, 4 pushes (fewest pushes, then moves)",
        ),
    ] {
        let proven = sokoban(&["solve", "--optimal", both], DETOUR).stdout;
        let shortened = sokoban(
            &["optimize", level.to_str().unwrap(), "-", "--for", first],
            &solved,
        )
        .stdout;
        assert!(
            proven.contains(best) && shortened.contains(best),
            "{proven}{shortened}"
        );
        assert_eq!(
            sokoban(&["verify", level.to_str().unwrap(), "-"], shortened).code,
            0
        );
    }
}

#[test]
fn it_starts_from_the_best_right_solution_and_names_the_rest_of_the_trouble() {
    let solutions = |all: &[&str]| -> String {
        all.iter()
            .map(|moves| format!("Solution\n{moves}\n\n"))
            .collect()
    };
    let levels =
        [&["lrlrR", "l", "lrR"][..], &[], &["l"]].map(|all| format!("{HALL}\n{}", solutions(all)));
    let run = sokoban(&["optimize", "-", "--json"], levels.concat());
    let results: Vec<_> = run.stdout.lines().map(Json::new).collect();
    assert_eq!(column(&results, "status"), ["solved", "missing", "wrong"]);
    assert_eq!(
        (run.code, results[0].number("moves_before")),
        (1, Some(3.0))
    );
    assert_eq!(sokoban(&["optimize", "-"], levels[..2].concat()).code, 0);

    let run = sokoban(
        &["optimize", "-"],
        format!("{HALL}\n{}", solutions(&["lr(R"])),
    );
    assert!(
        run.code == 2 && run.stderr.contains("level 1, line 6"),
        "{}",
        run.stderr
    );
    let run = sokoban(&["optimize", "-"], HALL);
    assert!(run.code == 2 && run.stderr.contains("stores no solution"));
}

#[test]
fn writing_to_the_input_only_adds_lines_and_only_once() {
    let first = format!("; by Ren\u{e9}\n\n{HALL}Title: One\nComment:\nhard\n\nreally\nComment-End:\nSolution\nlrR\n");
    let rest = format!("\n; Two\n{HALL}\nSolution\nlrlrR");
    let latin_1 = |text: &str| -> Vec<u8> {
        text.replace('\n', "\r\n")
            .chars()
            .map(|symbol| symbol as u8)
            .collect()
    };
    let path = file("in-place", latin_1(&(first.clone() + &rest)));
    let added = "\nSolution 1/1\nR\n\n";
    assert_eq!(in_place(&path, &["--level", "1"]).code, 0);
    assert_eq!(
        fs::read(&path).unwrap(),
        latin_1(&format!("{first}{added}{}", &rest[1..]))
    );
    for _ in 0..2 {
        assert_eq!(in_place(&path, &[]).code, 0);
        assert_eq!(
            fs::read(&path).unwrap(),
            latin_1(&format!("{first}{added}{}\n{added}", &rest[1..]))
        );
    }
}

#[test]
fn writing_to_the_file_of_solutions_keeps_its_other_levels() {
    let text = format!("{CORRIDOR}\nSolution\nR\n\n{HALL}\nSolution\nlrR\n");
    let path = file("solutions", &text);
    let path = path.to_str().unwrap();
    assert_eq!(sokoban(&["optimize", "-", path, "-o", path], HALL).code, 0);
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        text + "\nSolution 1/1\nR\n\n"
    );
}

#[test]
fn an_input_that_cannot_hold_solutions_is_left_alone() {
    let slc = "<SokobanLevels><LevelCollection><Level Id=\"1\">\n<L>######</L>\n<L># @$.#</L>\n\
               <L>######</L>\n</Level></LevelCollection></SokobanLevels>\n";
    let path = file("slc", slc);
    let run = in_place(&path, &["lrR"]);
    assert!(run.code == 2 && run.stderr.contains("give -o another file"));
    assert_eq!(fs::read_to_string(path).unwrap(), slc);
}

#[test]
fn a_limit_ends_it_with_a_solution() {
    let path = file("limits", crowded_hall());
    let path = path.to_str().unwrap();
    let solved = sokoban(&["solve", path], "").stdout;
    for limit in [&[][..], &["--memory-limit", "1"]] {
        let run = sokoban(
            &[&["optimize", path, "-", "--time-limit", "0.2"], limit].concat(),
            &solved,
        );
        assert!(run.code == 0 && !run.stdout.contains("fewest"));
        assert_eq!(sokoban(&["verify", path, "-"], run.stdout).code, 0);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_level_in_hand_and_those_to_come() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let hall = crowded_hall();
    let moves = sokoban(&["solve"], &hall)
        .stdout
        .lines()
        .nth(1)
        .unwrap()
        .to_owned();
    let text =
        format!("{HALL}\nSolution\nlrR\n\n") + &format!("{hall}\nSolution\n{moves}\n\n").repeat(2);
    let path = file("optimize-interrupted", text);
    let mut child = Command::new(env!("CARGO_BIN_EXE_sokoban"))
        .args("optimize levels.sok --time-limit 600 -o out.sok".split(' '))
        .current_dir(path.parent().unwrap())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines
        .next()
        .unwrap()
        .unwrap()
        .starts_with("Level 1: solved in 1 move"));
    super::archive::press_ctrl_c(&mut child);
    let saved = fs::read(path.with_file_name("out.sok")).unwrap();
    assert!(sokoban(&["verify", "-"], saved)
        .stdout
        .ends_with("3 of 3 solutions right\n"));
}
