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
use crate::bundle::{self, Clippy, Error, Request, SourceMap, Submission};
use crate::c_output;
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::Progress;
use crate::judge::process::{in_subprocess, Program};
use crate::project::cache::Key;
use crate::project::files;
use crate::project::package::{string, Edition};
use crate::project::{Judge, Language, Project};

const FILES: [&str; 2] = ["main.rs", "main.c"];

pub struct Built {
    /// The file that was compiled, for the user to submit.
    pub file: Option<PathBuf>,
    /// What that file held. Another `onefile` may have replaced it since.
    pub text: String,
    /// The edition that the Rust bundle was made for.
    pub edition: Option<Edition>,
    /// The error is the compiler's or the bundler's.
    pub program: Result<Program, String>,
    pub(super) warnings: String,
}

impl Built {
    pub fn of(program: Result<Program, String>) -> Built {
        Built {
            file: None,
            text: String::new(),
            edition: None,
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
        edition: reply["edition"].as_f64().map(|year| year as Edition),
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
        let made = self.compile().map_err(|error| match error {
            Error::Rejected(_) => self.errors_of_crate().unwrap_or(error),
            failure => failure,
        });
        made.unwrap_or_else(|error| match error {
            Error::Rejected(errors) => Json::object([("rejected", errors.into())]),
            Error::Failure(failure) => Json::object([("failed", failure.to_string().into())]),
        })
    }

    /// If the crate itself has errors, Cargo tells them best: its advice knows the code that the
    /// bundle leaves out.
    fn errors_of_crate(&self) -> Option<Error> {
        let Request { binary, judge, .. } = *self.request;
        let error = debug::build(self.project, binary, judge).err();
        error.filter(|error| matches!(error, Error::Rejected(_)))
    }

    fn request<'a>(&'a self, judge: Option<&'a Judge>, language: Language) -> Request<'a> {
        Request {
            judge,
            language: Some(language),
            check: false,
            ..self.request.clone()
        }
    }

    fn compile(&self) -> Result<Json, Error> {
        // The C file takes a compilation of its own, so the Rust that it is made from stands for it.
        let (judge, is_c) = (self.request.judge, self.language == Language::C);
        let unlimited = judge.map(|judge| Judge {
            size_limit: None,
            ..judge.clone()
        });
        let request = self.request(
            if is_c { unlimited.as_ref() } else { judge },
            Language::Rust,
        );
        let build = |rust: &Submission| {
            thread::scope(|scope| {
                // Clippy does less than the compiler, so beside it, it delays no verdict.
                let obstacles =
                    (!is_c).then(|| scope.spawn(|| rust.obstacles(Clippy::BesideBuild)));
                let compiled = self.build(rust)?;
                let obstacles = obstacles.map(|it| it.join().expect("it only runs Clippy"));
                Ok((compiled, obstacles.transpose()?.unwrap_or_default()))
            })
        };
        let (rust, (compiled, obstacles)) = bundle::built(self.project, &request, &build)?;
        if let Some(errors) = obstacles.rejection() {
            return Ok(Json::object([("rejected", errors.into())]));
        }
        rust.report(&obstacles.into_warnings());
        let Compiled {
            program,
            text,
            warnings,
        } = compiled;
        files::replace(self.file, &text)?;
        if let Some(judge) = judge.filter(|_| is_c) {
            if let Some(doubt) = judge.doubt_about_size(&text, Language::C) {
                note(format_args!("warning: {doubt}"));
            }
        }
        Ok(Json::object([
            ("program", program.display().to_string().into()),
            ("warnings", warnings.into()),
            ("edition", u32::from(rust.edition()).into()),
            ("map", rust.source_map(self.language)?.to_json()),
        ]))
    }

    fn build(&self, rust: &Submission) -> Result<Compiled, Error> {
        let judge = self.request.judge;
        let source = (
            format!("{judge:?}"),
            rust.fingerprint(),
            Key::of_tool(),
            env::var_os("CC"),
            &rust.text,
        );
        // A program that drew warnings is never found again, so they are told each time.
        let compiled = |text: String, warnings: String| Compiled {
            program: self.cache.place((&source, &text, &warnings)),
            text,
            warnings,
        };
        let last = compiled(
            fs::read_to_string(self.file).unwrap_or_default(),
            String::new(),
        );
        if last.program.is_file() {
            return Ok(last);
        }
        let c = || bundle::submission(self.project, &self.request(judge, Language::C));
        let c = (self.language == Language::C).then(c).transpose()?;
        let submission = c.as_ref().unwrap_or(rust);
        let warnings = submission.build(&self.cache.workbench())?;
        let new = compiled(submission.text.clone(), warnings);
        self.cache.put(&new.program)?;
        Ok(new)
    }
}

struct Compiled {
    program: PathBuf,
    /// The file to submit.
    text: String,
    warnings: String,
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
