//! A program ends as it does in Rust, or is refused with its line.

use super::builds::Builds;
use super::{compilers, onefile, package};

#[test]
#[ignore = "slow; CI runs it"]
fn caught_panic_unwinds_and_the_program_goes_on() {
    let mut builds = Builds::of("caught", include_str!("programs/caught_panics.rs"));
    let source = builds.rust.with_file_name("main.c");
    builds.c.push(compilers::build_static(&source));
    for (ending, code) in [(0, 0), (3, 3), (1, 101)] {
        builds.assert_agree(&format!("4\n-7\nstop\n{ending}\n"), code);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn program_that_passes_every_failure_on_stays_small() {
    let source = r#"use std::io::{self, BufWriter, Write};
        fn solve() -> io::Result<()> {
            let input = io::read_to_string(io::stdin())?;
            let count = input.parse().map_err(|_| io::ErrorKind::InvalidData)?;
            let bytes = std::hint::black_box(vec![1_u8; count]);
            writeln!(BufWriter::new(io::stdout().lock()), "{}", bytes[0])
        }
        fn main() -> io::Result<()> {
            let handle = std::thread::spawn(|| solve().is_ok());
            if let Err(panic) = handle.join() { std::panic::resume_unwind(panic) }
            Err(io::ErrorKind::Other.into())
        }"#;
    let builds = Builds::of("passed-on", source);
    assert!(builds.size < 10_000, "{} bytes", builds.size);
    builds.assert_agree("5", 1);
    builds.assert_agree("0", 101);
    // No machine has this much memory, so both abort.
    builds.assert_agree(&(1_u64 << 60).to_string(), None);
}

#[test]
fn program_that_asks_for_the_name_of_its_thread_is_refused_with_its_line() {
    let source = "fn main() {\nprint!(\"{:?}\", std::thread::current().name());\n}";
    let mut bundle = onefile(&package("named", source));
    let refusal = bundle.args(["bundle", "--lang", "c"]).assert().code(2);
    let errors = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(
        errors.contains("src/main.rs:2: in C a thread has no name"),
        "{errors}"
    );
}
