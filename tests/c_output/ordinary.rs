//! Programs that were not written with C in mind.

use std::os::unix::process::ExitStatusExt;

use onefile::kit::Random;

use super::builds::Builds;
use super::{onefile, package, run, support};

#[test]
#[ignore = "slow; CI runs it"]
fn collections_floats_thread_locals_and_exit_codes_behave_as_in_rust() {
    let builds = Builds::of("tour", include_str!("programs/library_tour.rs"));
    let mut random = Random::new(7);
    for (ending, code) in [("0", 0), ("3", 3), ("exit", 42), ("x", 1), ("panic", 101)] {
        let mut input = ending.to_owned();
        for _ in 0..100 {
            input += &format!(" {}", random.next_u64() as i32);
        }
        builds.assert_agree(&input, code);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn thread_that_is_joined_at_once_has_its_stack_and_its_own_thread_locals() {
    let builds = Builds::of("stack", include_str!("programs/large_stack.rs"));
    assert!(builds.size <= 27_011, "{} bytes", builds.size);
    // Longer than both buffers, and with no newline at its end.
    let words = "é one two é ".repeat(2000) + &"long".repeat(500);
    builds.assert_agree(&format!("100000\r\n{words}\n\n{words}"), 0);
    for program in &builds.c {
        assert_eq!(run(program, "1000000\n").status.signal(), Some(11));
        assert_eq!(run(program, "deep\n").status.code(), Some(101));
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn program_that_needs_the_real_streams_gets_them() {
    let source = r#"use std::io::{stdin, IsTerminal};
        fn main() { print!("{}", stdin().is_terminal()) }"#;
    Builds::of("terminal", source).assert_agree("", 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn thread_that_runs_beside_its_parent_is_refused() {
    let source = "use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
        static GO: AtomicBool = AtomicBool::new(false);
        fn main() {
            let waiter = std::thread::spawn(|| while !GO.load(SeqCst) {});
            GO.store(true, SeqCst);
            waiter.join().unwrap();
        }";
    let folder = package("threads", source);
    let mut bundle = onefile(&folder);
    let refusal = bundle.args(["bundle", "-o", "main.CPP"]).assert().code(2);
    let errors = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(errors.contains("src/main.rs:4: "), "{errors}");
    assert!(errors.contains("right after `spawn`"), "{errors}");
}

#[test]
fn rust_for_a_judge_that_takes_none_comes_with_a_note() {
    let mut bundle = onefile(&support::repository_path(""));
    let made = bundle.args(["bundle", "uva816", "--no-check"]).assert();
    let made = made.success();
    assert!(made.get_output().stdout.starts_with(b"// UVa 816"));
    let notes = String::from_utf8_lossy(&made.get_output().stderr);
    assert!(notes.contains("uva takes none; `--lang c`"), "{notes}");
}
