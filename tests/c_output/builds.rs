//! One program, built as Rust and in several ways as C.

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use assert_cmd::Command;

use super::{compilers, onefile, package, run, support};

/// How Rust's line opens, and the fixed line that C has in its place.
const FIXED_LINES: [(&str, &str); 3] = [
    ("thread '", "panicked (run the Rust build to see where)\n"),
    ("Error: ", "Error (run the Rust build to see which)\n"),
    ("memory allocation of", "memory allocation failed\n"),
];

pub struct Builds {
    pub rust: PathBuf,
    pub c: Vec<PathBuf>,
    pub size: usize,
    pub warnings: String,
}

impl Builds {
    pub fn of(name: &str, source: &str) -> Builds {
        let folder = package(name, source);
        let mut bundle = onefile(&folder);
        bundle.args(["bundle", "--judge", "uva", "--no-check", "-o", "main.c"]);
        let made = bundle.assert().success();
        let mut rustc = Command::from_std(support::rustc());
        rustc.args(["--edition=2021", "src/main.rs", "-o", "rust"]);
        rustc.current_dir(&folder).assert().success();
        Builds {
            rust: folder.join("rust"),
            c: compilers::build_each_way(&folder.join("main.c")),
            size: fs::read(folder.join("main.c")).unwrap().len(),
            warnings: String::from_utf8_lossy(&made.get_output().stderr).into_owned(),
        }
    }

    /// Every build gives the same output, and ends with `code`, or by the same signal for `None`.
    pub fn assert_agree(&self, input: &str, code: impl Into<Option<i32>>) {
        let expected = with_fixed_lines(run(&self.rust, input));
        assert_eq!(expected.status.code(), code.into());
        for program in &self.c {
            assert_eq!(run(program, input), expected, "{program:?}");
        }
    }
}

/// If Rust reports a failure, the fixed line for each report is all of stderr.
fn with_fixed_lines(mut output: Output) -> Output {
    let fixed = |line: &str| {
        let found = FIXED_LINES
            .iter()
            .find(|(opening, _)| line.starts_with(opening));
        found.map(|&(_, fixed)| fixed)
    };
    let errors = String::from_utf8_lossy(&output.stderr);
    let lines: String = errors.lines().filter_map(fixed).collect();
    if !lines.is_empty() {
        output.stderr = lines.into_bytes();
    }
    output
}
