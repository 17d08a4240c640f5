//! `onefile bundle`.

use std::path::Path;

use super::load::request::Request;
use super::rustc::portability::Clippy;
use super::submission;
use super::write::file;
use crate::cli::args::{Args, Syntax};
use crate::cli::program::{note, print, Answer, Failure};
use crate::project::{naming, Language, Project, Target};

const SYNTAX: Syntax = Syntax {
    command: "onefile bundle",
    help: "\
Writes a binary and the code that it uses as one file, and checks that it compiles.

Usage: onefile bundle [BIN] [OPTIONS]

BIN is a binary or an example. It is optional if the package has one binary.

Options:
  -o, --output FILE         Write to FILE, not to standard output; .c or .cpp implies C
      --judge NAME          Use this judge's compiler, crates and size limit; see `onefile judges`
      --lang rust|c         C is for x86-64 Linux judges that have no Rust [default: the judge's]
      --minify              Drop comments and spare whitespace
      --exclude NAME        Leave out a crate that the judge provides; may be repeated
      --no-check            Do not compile the bundle
      --manifest-path PATH  The package's Cargo.toml [default: the nearest one]
  -h, --help                Print this help
  -V, --version             Print the version

Example:
  onefile bundle a --judge codeforces -o main.rs
",
    flags: &["--minify", "--no-check"],
    options: &[
        "--output -o",
        "--judge",
        "--lang",
        "--exclude",
        "--manifest-path",
    ],
};

impl<'a> Request<'a> {
    /// Reads `--judge`, `--lang` and `--exclude`, which every command that bundles takes.
    pub fn from_options(
        project: &'a Project,
        binary: &'a Target,
        args: &Args,
    ) -> Result<Self, Failure> {
        let judge = args.value("--judge").map(|name| project.judge(name));
        let lists = args.values("--exclude").into_iter();
        let excluded = lists.flat_map(|list| list.split(','));
        Ok(Request {
            judge: judge.transpose()?.or(project.judge_of(&binary.name)),
            language: args.converted("--lang", "`rust` or `c`", Language::from_name)?,
            exclude: excluded.map(str::to_owned).collect(),
            ..Request::new(binary)
        })
    }
}

/// C is written only when the command line asks for it: by the file's name, or by the judge's.
fn implied_language(args: &Args) -> Option<Language> {
    let file = Path::new(args.value("--output").unwrap_or_default());
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("c" | "cc" | "cpp" | "cxx") => Some(Language::C),
        _ => (!args.has("--judge")).then_some(Language::Rust),
    }
}

pub fn run_bundle(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(1)?;
    let name = args.positional.first().map(String::as_str);
    let project = Project::load_with_binary(args.value("--manifest-path").map(Path::new), name)?;
    let binary = project.binary(name.map(|name| naming::meant(&project, name).unwrap_or(name)))?;
    let asked = Request::from_options(&project, binary, &args)?;
    let request = Request {
        language: asked.language.or_else(|| implied_language(&args)),
        minify: args.has("--minify"),
        check: !args.has("--no-check"),
        ..asked
    };
    let made = submission(&project, &request)?;
    match args
        .value("--output")
        .filter(|&path| !matches!(path, "-" | "/dev/stdout"))
    {
        Some(path) => file::save(Path::new(path), &made.text, made.inputs())?,
        None => print(&made.text)?,
    }
    let clippy = match request.check {
        true => Clippy::Alone,
        false => Clippy::Skipped,
    };
    made.report(&made.obstacles(clippy)?.into_warnings());
    let wants_c = request.judge.filter(|judge| judge.language == Language::C);
    if let (Some(judge), Language::Rust) = (wants_c, made.language) {
        note(format_args!(
            "note: this is Rust, and {} takes none; `--lang c` writes the file to submit",
            judge.name
        ));
    }
    Ok(Answer::Success)
}
