//! Compiles a problem's bundle as its judge would.
//!
//! Bundling is quick and compiling is slow. So we bundle every time, and name the program after
//! a hash of all that went into it. An edit to code that the bundle leaves out compiles nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, thread};

use super::cache::{Build, ProgramCache};
use super::debug;
use crate::bundle::diagnostics::painted;
use crate::bundle::{self, Error, Request, SourceMap};
use crate::c_output;
use crate::cli::json::Json;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::Progress;
use crate::cli::{files, interrupt};
use crate::judge::process::{in_subprocess, Program};
use crate::project::cache::Key;
use crate::project::package::string;
use crate::project::{Judge, Language, Project};

const FILES: [&str; 2] = ["main.rs", "main.c"];

pub struct Built {
    /// The file that was compiled, for the user to submit.
    pub file: Option<PathBuf>,
    /// What that file held. Another `onefile` may have replaced it since.
    pub text: String,
    /// The error is the compiler's or the bundler's.
    pub program: Result<Program, String>,
    pub(super) warnings: String,
}

impl Built {
    pub fn of(program: Result<Program, String>) -> Built {
        Built {
            file: None,
            text: String::new(),
            program: program.map_err(|errors| painted(&errors)),
            warnings: String::new(),
        }
    }

    /// Prints the compiler's warnings.
    pub fn warn(&self) {
        if !self.warnings.is_empty() {
            note(painted(&self.warnings) + "\n");
        }
    }
}

/// Leaves `main.rs` or `main.c`, and the program made from it, in `target/onefile/<name>`.
pub fn submission(project: &Project, request: &Request) -> Result<Built, Failure> {
    let name = &request.binary.name;
    let judges = request.judge.map_or(Language::Rust, |judge| judge.language);
    let language = request.language.unwrap_or_else(|| runnable(judges));
    let cache = ProgramCache::open(project.work_folder(name))?;
    let file = cache
        .folder
        .join(FILES[usize::from(language == Language::C)]);
    let job = Job {
        project,
        request,
        language,
        cache: &cache,
        file: &file,
    };

    let mut progress = Progress::stderr();
    progress.show(format_args!("Compiling {name}"));
    let reply = in_subprocess(|| job.reply().to_string());
    // A compiler that Ctrl-C has ended says nothing about the code.
    interrupt::check()?;
    let reply = Json::parse(&reply.map_err(|cause| format!("cannot bundle `{name}`: {cause}"))?)?;
    let program = reply["program"].as_str();
    // Nobody should submit an earlier file in the belief that it is this one.
    for earlier in FILES.map(|name| cache.folder.join(name)) {
        if program.is_none() || earlier != file {
            let _ = fs::remove_file(earlier);
        }
    }
    let Some(program) = program else {
        let errors = reply["rejected"].as_str().ok_or(string(&reply["failed"]))?;
        return Ok(Built::of(Err(errors.to_owned())));
    };
    let text = fs::read_to_string(&file).map_err(|error| Failure::file("read", &file, error))?;
    let build = Build::Judges(SourceMap::from_json(&reply["map"]));
    Ok(Built {
        file: Some(file),
        text,
        program: Ok(Program::Own(Arc::new(cache.take(program.into(), build)?))),
        warnings: string(&reply["warnings"]),
    })
}

/// The bundling and compiling of one submission, which another process does.
struct Job<'a> {
    project: &'a Project,
    request: &'a Request<'a>,
    language: Language,
    cache: &'a ProgramCache,
    file: &'a Path,
}

impl Job<'_> {
    fn reply(&self) -> Json {
        let made = self.compile(false).or_else(|error| match error {
            Error::Rejected(_) => self.second_opinion(),
            failure => Err(failure),
        });
        made.unwrap_or_else(|error| match error {
            Error::Rejected(errors) => Json::object([("rejected", errors.into())]),
            Error::Failure(failure) => Json::object([("failed", failure.to_string().into())]),
        })
    }

    /// If the crate itself has errors, Cargo tells them best: its advice knows the code that the
    /// bundle leaves out. If not, the check may find that too much was left out, and put it back.
    fn second_opinion(&self) -> Result<Json, Error> {
        let Request { binary, judge, .. } = *self.request;
        if let Err(errors @ Error::Rejected(_)) = debug::build(self.project, binary, judge) {
            return Err(errors);
        }
        interrupt::check()?;
        self.compile(true)
    }

    fn compile(&self, check: bool) -> Result<Json, Error> {
        let judge = self.request.judge;
        let bundle = |judge, language| {
            let language = Some(language);
            let request = Request {
                judge,
                language,
                check,
                ..self.request.clone()
            };
            bundle::submission(self.project, &request)
        };
        // The C file takes a compilation of its own, so the Rust that it is made from stands for it.
        let is_c = self.language == Language::C;
        let unlimited = judge.map(|judge| Judge {
            size_limit: None,
            ..judge.clone()
        });
        let rust = bundle(
            if is_c { unlimited.as_ref() } else { judge },
            Language::Rust,
        )?;
        if !check {
            rust.report();
        }
        let source = (
            format!("{judge:?}"),
            rust.fingerprint(),
            Key::of_tool(),
            env::var_os("CC"),
            &rust.text,
        );
        // A program that drew warnings is never found again, so they are told each time.
        let place =
            |submitted: &str, warnings: &str| self.cache.place((&source, submitted, warnings));
        let mut program = place(&fs::read_to_string(self.file).unwrap_or_default(), "");
        let mut warnings = String::new();
        thread::scope(|scope| {
            if !is_c && !check {
                // Clippy does less than the compiler, so beside it, it delays no verdict.
                scope.spawn(|| rust.report_newer_items(true));
            }
            if !program.is_file() {
                let c = is_c.then(|| bundle(judge, Language::C)).transpose()?;
                let submission = c.as_ref().unwrap_or(&rust);
                warnings = submission.build(&self.cache.workbench())?;
                program = place(&submission.text, &warnings);
                self.cache.put(&program)?;
                files::replace(self.file, &submission.text)?;
            }
            Ok::<_, Error>(())
        })?;
        if let Some(judge) = judge.filter(|_| is_c) {
            let submitted = fs::read_to_string(self.file).unwrap_or_default();
            if let Some(doubt) = judge.doubt_about_size(&submitted, Language::C) {
                note(format_args!("warning: {doubt}"));
            }
        }
        Ok(Json::object([
            ("program", program.display().to_string().into()),
            ("warnings", warnings.into()),
            ("map", rust.source_map(self.language)?.to_json()),
        ]))
    }
}

/// The judge's language, unless this machine cannot run what we write in it.
fn runnable(language: Language) -> Language {
    if language == Language::C {
        if let Err(cause) = c_output::check_host() {
            note(format_args!(
                "warning: judging the Rust bundle, and not the C file: {cause}"
            ));
            return Language::Rust;
        }
    }
    language
}
