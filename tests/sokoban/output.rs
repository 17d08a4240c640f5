//! `-o` and `--svg` lose nothing that a file holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use super::{column, results, sokoban, Run, CORRIDOR};
use crate::support::scratch_dir;

const LONGER: &str = "######\n#@$ .#\n######\n";

fn file(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = scratch_dir(&format!("output-{name}")).join("out");
    fs::write(&path, content).unwrap();
    path
}

fn run_into(path: &Path, command: &[&str], input: impl AsRef<[u8]>) -> Run {
    sokoban(&[command, &[path.to_str().unwrap()]].concat(), input)
}

#[test]
fn levels_join_a_file_whatever_its_style() {
    for old in [
        format!("One\n\n{CORRIDOR}\nSolution\nR\nComment: all night"),
        format!("Title: One\n{CORRIDOR}\nSolution\nR\n"),
        format!("{CORRIDOR}\nOne\n\n"),
        format!("; One\n{CORRIDOR}").replace('\n', "\r\n"),
        format!("; One\n{CORRIDOR}").replace('\n', "\r"),
    ] {
        for command in [&["solve", "-o"][..], &["optimize", "-", "-o"]] {
            let path = file("styles", &old);
            let input = format!("Author: Ann\n\nTwo\n\n{LONGER}\nSolution\nRlrR\n");
            assert_eq!(run_into(&path, command, &input).code, 0, "{old}");
            let new = fs::read_to_string(&path).unwrap();
            assert!(
                new.starts_with(&old) && new.contains("Author: Ann"),
                "{new}"
            );
            assert_eq!(column(&results(&[], &new), "title"), ["One", "Two"]);
            assert_eq!(sokoban(&["verify", "-", "--level", "2"], &new).code, 0);

            run_into(&path, command, &input);
            assert_eq!(fs::read_to_string(&path).unwrap(), new);
        }
    }
}

#[test]
fn an_author_above_a_board_stays_with_that_level() {
    for notes in ["Author: @\nTitle: @\n", "Title: @\nAuthor: @\n"] {
        let (ann, bob) = (notes.replace('@', "Ann"), notes.replace('@', "Bob"));
        let path = file("authors", "");
        run_into(
            &path,
            &["solve", "-o"],
            format!("{ann}{CORRIDOR}\n{bob}{LONGER}"),
        );
        let new = fs::read_to_string(path).unwrap();
        for (board, name) in [(CORRIDOR, "Ann"), (LONGER, "Bob")] {
            assert!(
                new.contains(&format!("{board}Title: {name}\nAuthor: {name}\n\n")),
                "{new}"
            );
        }
        assert_eq!(new.matches("Author").count(), 2);
    }
}

#[test]
fn solve_may_add_to_its_input() {
    let old = format!("; One\n{CORRIDOR}Comment: mine\n\n; Twin\n{CORRIDOR}");
    let path = file("input", &old);
    run_into(
        &path,
        &["solve", path.to_str().unwrap(), "--level", "2", "-o"],
        "",
    );
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        old + "\nSolution 1/1\nR\n\n"
    );
}

#[test]
fn runs_at_the_same_time_keep_each_others_solutions() {
    let path = file("together", "");
    thread::scope(|scope| {
        for length in 1..=8 {
            let (path, board) = (&path, format!("20#|#@${length}-.#|20#"));
            scope.spawn(move || assert_eq!(run_into(path, &["solve", "-o"], board).code, 0));
        }
    });
    let verified = sokoban(&["verify", "-"], fs::read(path).unwrap()).stdout;
    assert!(verified.ends_with("8 of 8 solutions right\n"), "{verified}");
}

#[test]
fn notes_in_another_encoding_are_copied_byte_for_byte() {
    // Two of these bytes are spaces in Latin-1, and letters elsewhere.
    let every_byte: Vec<u8> = (0x80..=0xff).chain([0x85, 0xa0]).collect();
    let lines = [
        [b"Title: ", &every_byte[..], b"\n"].concat(),
        [b"Author: \xa0", &every_byte[..], b"\n"].concat(),
    ];
    let input = [LONGER.as_bytes(), &lines.concat()].concat();
    for old in [String::new(), format!("; Café\n{CORRIDOR}")] {
        let path = file("encodings", &old);
        assert_eq!(run_into(&path, &["solve", "-o"], &input).code, 0);
        let new = fs::read(&path).unwrap();
        assert!(new.windows(input.len()).any(|part| part == input));
        assert!(old.is_empty() || column(&results(&[], new), "title")[0] == "Café");
    }
}

#[test]
fn a_file_of_something_else_is_refused_and_left_alone() {
    for content in ["[package]\nname = \"mine\"\n", "<svg width=\"1\"></svg>\n"] {
        let path = file("foreign", content);
        for command in [&["solve", "-o"][..], &["show", "-", "--svg"]] {
            let run = run_into(&path, command, CORRIDOR);
            assert!(run.code == 2 && run.stderr.contains("another file"));
            assert_eq!(fs::read_to_string(&path).unwrap(), content);
        }
    }
}

#[test]
fn a_picture_of_ours_is_replaced() {
    let path = file("picture", "");
    for (board, width) in [(CORRIDOR, 5), (LONGER, 6)] {
        assert_eq!(run_into(&path, &["show", "-", "--svg"], board).code, 0);
        assert!(fs::read_to_string(&path)
            .unwrap()
            .contains(&format!("\"0 0 {width} 3\"")));
    }
}
