//! The `.sok` file that `solve -o` writes.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{crowded_hall, sokoban, CORNERED, CORRIDOR};
use crate::support::scratch_dir;

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Only a run that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(30);

#[test]
fn it_holds_every_level_with_its_credits_and_solution() {
    let folder = scratch_dir("archive");
    let path = folder.join("out.sok");
    let invalid = "#####\n# $.#\n#####\n";
    let input = format!("My set\n\n; A\n{CORRIDOR}Author: Ann\n\n{invalid}\n{CORNERED}");
    sokoban(&["solve", "-o", path.to_str().unwrap()], input);
    let expected = format!(
        "My set\n\n{CORRIDOR}Title: A\nAuthor: Ann\n\nSolution 1/1\nR\n\n\
         {invalid}:: invalid: no player\n\n{CORNERED}\n"
    );
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn credits_are_on_show_and_none_reads_back_as_a_title_or_a_board() {
    let path = scratch_dir("archive-credits").join("out.sok");
    let mut text = format!(":: ###\n:: #@#\n:: Licence: CC0\n:: Enjoy\n\n{CORRIDOR}");
    for _ in 0..2 {
        fs::write(&path, "").unwrap();
        let run = sokoban(&["solve", "-o", path.to_str().unwrap()], text);
        assert!(run.stdout.starts_with("Level 1: solved"), "{}", run.stdout);
        text = fs::read_to_string(&path).unwrap();
        assert!(
            text.starts_with(":: ###\n:: #@#\nLicence: CC0\nEnjoy\n"),
            "{text}"
        );
    }
}

/// Starts a run on `levels` and a hard one before them, and waits until `levels` are saved.
fn stuck_run(folder: &Path, levels: &[&str]) -> Child {
    fs::write(
        folder.join("in.xsb"),
        crowded_hall() + "\n" + &levels.join("\n"),
    )
    .unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_sokoban"))
        .args("solve in.xsb --optimal moves --jobs 2 --time-limit 60 -o out.sok".split(' '))
        .current_dir(folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while saved(folder).matches("Solution").count() < levels.len() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(POLL_INTERVAL);
    }
    child
}

fn saved(folder: &Path) -> String {
    fs::read_to_string(folder.join("out.sok")).unwrap_or_default()
}

#[test]
fn a_killed_run_keeps_solutions_that_were_waiting_for_an_earlier_level() {
    let folder = scratch_dir("killed");
    let mut child = stuck_run(&folder, &[CORRIDOR]);
    child.kill().unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"");
    assert_eq!(
        sokoban(&["verify", "-"], saved(&folder)).stdout,
        "Level 2: solved in 1 move, 1 push\n1 of 1 solution right, 1 level without one\n"
    );
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &mut Child) {
    use std::os::unix::process::ExitStatusExt;

    let kill = format!("kill -INT {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    let pressed = Instant::now();
    while child.try_wait().unwrap().is_none() && pressed.elapsed() < PATIENCE {
        thread::sleep(POLL_INTERVAL);
    }
    // A run that has ignored the signal ends by this one, and fails the test.
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_results_that_were_waiting() {
    let mut child = stuck_run(&scratch_dir("interrupted"), &[CORRIDOR]);
    press_ctrl_c(&mut child);
    assert_eq!(
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(),
        "Level 2: solved in 1 move, 1 push (fewest moves)\nR\n\
         Solved 1 of 2 levels (moves: 1, pushes: 1), 1 interrupted\n"
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_run_whose_output_nobody_reads() {
    let more_than_a_pipe_holds = format!("; {}\n{CORRIDOR}", "long ".repeat(50_000));
    let folder = scratch_dir("unread");
    let mut child = stuck_run(&folder, &[&more_than_a_pipe_holds]);
    press_ctrl_c(&mut child);
    let printed = child.wait_with_output().unwrap().stdout;
    // The report was stuck in the title, and the solution is in the file all the same.
    assert!(printed.len() < more_than_a_pipe_holds.len());
    assert!(saved(&folder).ends_with("Solution 1/1\nR\n\n"));
}

#[test]
fn an_edit_made_during_a_run_is_kept() {
    let folder = scratch_dir("edited");
    // The easy level waits for the hard one, so its solution is saved after the edit.
    let hall = crowded_hall();
    fs::write(folder.join("in.xsb"), format!("{hall}\n{CORRIDOR}")).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_sokoban"))
        .args("solve in.xsb --optimal moves --time-limit 1 -o out.sok".split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !saved(&folder).contains(CORRIDOR) && child.try_wait().unwrap().is_none() {
        thread::sleep(POLL_INTERVAL);
    }
    let edited = format!("; typed meanwhile\n\n{}", saved(&folder));
    fs::write(folder.join("out.sok"), &edited).unwrap();
    child.wait().unwrap();
    let text = saved(&folder);
    assert!(
        text.starts_with(&edited) && text.ends_with("Solution 1/1\nR\n\n"),
        "{text}"
    );
}

#[test]
fn a_bad_path_fails_before_any_search() {
    let path = scratch_dir("bad-path").join("missing/out.sok");
    let run = sokoban(&["solve", "-o", path.to_str().unwrap()], CORRIDOR);
    assert_eq!((run.code, &*run.stdout), (2, ""));
    assert!(run.stderr.starts_with("error: cannot write "));
}
