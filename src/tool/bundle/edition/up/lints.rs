//! Runs the compatibility lints on crates, and keeps the gist of what they say.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use crate::bundle::syntax::is_among;
use crate::bundle::syntax::sources::canonical;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::{counted, Progress};
use crate::project::package::{string, Edition};
use crate::project::rustc::{self, Scratch};

/// The linker respells paths, and `spelling` sees to the rest of these. `unsafe_op_in_unsafe_fn`
/// goes by the code E0133.
const HANDLED_ELSEWHERE: &str = "absolute_paths_not_starting_with_crate static_mut_refs \
    E0133 edition_2024_expr_fragment_specifier missing_unsafe_on_extern \
    unsafe_attr_outside_unsafe keyword_idents_2024 ellipsis_inclusive_range_patterns \
    rust_2021_incompatible_or_patterns";

#[derive(PartialEq, Eq, Hash, Clone)]
pub struct Finding {
    pub lint: String,
    pub message: String,
    pub file: PathBuf,
    pub line: u32,
    /// Together, they keep the meaning. There may be none.
    pub edits: Vec<Edit>,
}

#[derive(PartialEq, Eq, Hash, Clone)]
pub struct Edit {
    pub file: PathBuf,
    /// In bytes of the file as it is saved.
    pub start: usize,
    pub end: usize,
    pub text: String,
}

/// The lints of later editions work on any earlier one, so one run serves a move across several.
pub fn arguments(from: Edition, to: Edition, flags: &[String]) -> Vec<String> {
    let crossed = (from + 3..=to).step_by(3);
    let groups = crossed.map(|edition| format!("--force-warn=rust-{edition}-compatibility"));
    groups.chain(flags.iter().cloned()).collect()
}

/// The findings as JSON, or the error that kept the lints from running.
type Answer = Result<Json, String>;

/// Runs each compiler, which has all its arguments but for its output. None waits for another.
pub fn run_all(commands: Vec<Command>) -> Result<Vec<Answer>, Failure> {
    let mut progress = Progress::stderr();
    if !commands.is_empty() {
        let count = counted(commands.len(), "crate");
        progress.show(format_args!("Moving {count} to a newer edition"));
    }
    thread::scope(|scope| {
        let start = |command| scope.spawn(|| run(command));
        let threads: Vec<_> = commands.into_iter().map(start).collect();
        let ends = threads.into_iter().map(|thread| thread.join());
        ends.map(|end| end.unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

fn run(mut command: Command) -> Result<Answer, Failure> {
    let folder = Scratch::new()?;
    command.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]);
    let outcome = rustc::outcome(command.arg(&folder.path), [folder.path.as_path()])?;
    let findings = outcome.diagnostics.iter().filter_map(gist);
    Ok(match outcome.succeeded {
        true => Ok(Json::Array(findings.collect())),
        false => Err(outcome.first_error()),
    })
}

fn gist(diagnostic: &Json) -> Option<Json> {
    let lint = diagnostic["code"]["code"].as_str()?;
    let mut spans = diagnostic["spans"].items().iter();
    let primary = spans.find(|span| span["is_primary"].as_bool() == Some(true))?;
    let file = |span: &Json| {
        let path = canonical(Path::new(&string(&span["file_name"])));
        Json::from(path.to_string_lossy().into_owned())
    };
    // Where rustc is not sure, as when it names a new type parameter, the check has the last word.
    let mut suggestions = ["MachineApplicable", "MaybeIncorrect"]
        .into_iter()
        .flat_map(|wanted| {
            let children = diagnostic["children"].items().iter();
            children
                .map(|child| child["spans"].items())
                .filter(move |spans| {
                    (spans.first()).is_some_and(|span| {
                        span["suggestion_applicability"].as_str() == Some(wanted)
                    })
                })
        });
    let edits = suggestions.next().unwrap_or_default().iter().map(|span| {
        Json::object([
            ("file", file(span)),
            ("start", span["byte_start"].clone()),
            ("end", span["byte_end"].clone()),
            ("text", span["suggested_replacement"].clone()),
        ])
    });
    // This form of the lint foretells a borrow error, which the check reports if it comes.
    let is_borrow = string(&primary["label"]).starts_with("this temporary value will be dropped");
    (!is_among(lint, HANDLED_ELSEWHERE) && !is_borrow).then(|| {
        Json::object([
            ("lint", lint.into()),
            ("message", diagnostic["message"].clone()),
            ("file", file(primary)),
            ("line", primary["line_start"].clone()),
            ("edits", Json::Array(edits.collect())),
        ])
    })
}

impl Finding {
    pub fn from_json(json: &Json) -> Finding {
        let number = |json: &Json| json.as_f64().unwrap_or_default() as usize;
        let edit = |json: &Json| Edit {
            file: string(&json["file"]).into(),
            start: number(&json["start"]),
            end: number(&json["end"]),
            text: string(&json["text"]),
        };
        Finding {
            lint: string(&json["lint"]),
            message: string(&json["message"]),
            file: string(&json["file"]).into(),
            line: number(&json["line"]) as u32,
            edits: json["edits"].items().iter().map(edit).collect(),
        }
    }
}
