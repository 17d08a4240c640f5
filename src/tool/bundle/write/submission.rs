//! The finished file: building it, and what to say about it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use super::debugging;
use super::fit::{Evidence, Fitted};
use super::style::Style;
use crate::bundle::load::request::Request;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::portability::{Clippy, Obstacles};
use crate::bundle::rustc::source_map::SourceMap;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::c_output;
use crate::cli::program::{note, Failure};
use crate::project::package::Edition;
use crate::project::rustc::Scratch;
use crate::project::Language;

/// The passes recurse once for each level of brackets, modules and macro calls.
const STACK_BYTES: usize = 256 << 20;

/// The one file, ready for a judge.
pub struct Submission {
    pub text: String,
    pub language: Language,
    /// What the user should be told about it.
    notes: Vec<String>,
    /// Reasons why the judge may refuse it.
    warnings: Vec<String>,
    pub(in crate::bundle) code: Body,
    /// `None` unless its libraries were pruned exactly in this run.
    pub(in crate::bundle) evidence: Option<Evidence>,
    compiler: Arc<Compiler>,
}

impl Submission {
    /// The file in Rust. For a request for C, it is the Rust that `into_c` compiles.
    pub fn new(
        fitted: Fitted,
        request: &Request,
        compiler: &Arc<Compiler>,
        notes: &[String],
    ) -> Submission {
        let doubt = (compiler.judge).doubt_about_size(&fitted.text, Language::Rust);
        Submission {
            text: fitted.text,
            language: Language::Rust,
            notes: notes.iter().cloned().chain(fitted.note).collect(),
            warnings: Vec::from_iter(doubt.filter(|_| request.language() == Language::Rust)),
            code: fitted.code,
            evidence: fitted.evidence,
            compiler: compiler.clone(),
        }
    }

    pub fn into_c(self, style: &Style, request: &Request) -> Result<Submission, Error> {
        let (text, note) = super::c::translate(&self.code, &self.compiler, &style.origin())?;
        let made = Submission {
            warnings: Vec::from_iter(self.compiler.judge.doubt_about_size(&text, Language::C)),
            notes: self.notes.into_iter().chain(note).collect(),
            text,
            language: Language::C,
            ..self
        };
        if request.check && c_output::check_host().is_ok() {
            made.build(&Scratch::new()?.path.join("main"))?;
        }
        Ok(made)
    }

    /// Fails unless the Rust compiles.
    pub fn check(&self) -> Result<(), Error> {
        self.compiler
            .compile(&self.text, &self.code, None)
            .map(drop)
    }

    /// Compiles it as its judge would, and returns the warnings about the user's own code.
    pub fn build(&self, executable: &Path) -> Result<String, Error> {
        if self.language == Language::C {
            c_output::compile_c(&self.text, executable)?.map_err(Error::Rejected)?;
            return Ok(String::new());
        }
        on_deep_stack(|| (self.compiler).compile(&self.padded(), &self.code, Some(executable)))
    }

    /// For the places that the program names, when this code is built by way of `language`.
    pub fn source_map(&self, language: Language) -> Result<SourceMap, Error> {
        on_deep_stack(|| {
            let text = match language {
                Language::Rust => self.padded(),
                Language::C => self.rust_for_c(),
            };
            Ok(SourceMap::new(&text, &self.code, &self.compiler.sources))
        })
    }

    /// The text that C output is compiled from.
    fn rust_for_c(&self) -> String {
        plain(&self.code, true).text
    }

    /// The text, after enough blank lines to make its length a round number of lines.
    ///
    /// A function that has moved is compiled again, since its panics name their line. This way a
    /// new line in the binary, which comes first, does not move the libraries. A program that can
    /// read line numbers gets the judge's.
    fn padded(&self) -> String {
        const ROUND: usize = 1000;
        match self.text.contains("line!") || self.text.contains("Location") {
            true => self.text.clone(),
            false => "\n".repeat(ROUND - self.text.lines().count() % ROUND) + &self.text,
        }
    }

    /// Prints its warnings, these others, and its notes on stderr.
    pub fn report(&self, others: &[String]) {
        let leftovers = debugging::warnings(&self.code, &self.compiler.sources);
        for text in self.warnings.iter().chain(others).chain(&leftovers) {
            note(format_args!("warning: {text}"));
        }
        for text in &self.notes {
            note(format_args!("note: {text}"));
        }
    }

    /// What the judge could not compile.
    pub fn obstacles(&self, clippy: Clippy) -> Result<Obstacles, Error> {
        on_deep_stack(|| match self.language {
            Language::Rust => Ok(Obstacles::in_code(&self.code, &self.compiler, clippy)),
            Language::C => Ok(Obstacles::default()),
        })
    }

    /// Tells apart two compilations of one text.
    pub fn fingerprint(&self) -> String {
        self.compiler.fingerprint()
    }

    pub fn edition(&self) -> Edition {
        self.compiler.edition
    }

    pub fn inputs(&self) -> &[PathBuf] {
        &self.compiler.sources.inputs
    }
}

pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        let outcome = thread.map_err(Failure::from)?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
