//! Tells a checker's crash from its verdict.
//!
//! An interpreter exits with 1 after an uncaught exception, and with 2 if it cannot read its
//! script. Those are also testlib's codes for a rejection, so only stderr can tell them apart.

/// How a line starts in the last words of Python, Java, Node and Perl.
const STARTS: [&str; 7] = [
    "Traceback (most recent call last)",
    "  File \"",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "Error: Cannot find module",
    "Node.js v",
    "Can't open perl script",
];
/// What Python, the shells and Ruby say after their own name or the script's.
const PARTS: [&str; 7] = [
    ": can't open file '",
    ": 0: cannot open ",
    ": 0: Can't open ",
    ": Syntax error: ",
    ": syntax error near ",
    " (LoadError)",
    "<main>'",
];
/// testlib's own messages, which may quote anything that the program has printed.
const REJECTIONS: [&str; 3] = ["wrong answer ", "wrong output format ", "unexpected eof "];

/// Python's `EOFError` means that the program has left a dialogue too early, and `assert` is how
/// many a short checker rejects an output. Neither is a crash.
pub fn has_crashed(stderr: &[u8], in_dialogue: bool) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    let has_line = |start: &str| stderr.lines().any(|line| line.starts_with(start));
    let is_trace = STARTS.into_iter().any(has_line) || PARTS.iter().any(|it| stderr.contains(it));
    let rejection = if in_dialogue {
        "EOFError"
    } else {
        "AssertionError"
    };
    is_trace && !has_line(rejection) && !REJECTIONS.into_iter().any(has_line)
}
