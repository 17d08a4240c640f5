//! The finished file: building it, and what to say about it.

use std::path::{Path, PathBuf};
use std::thread;

use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::portability;
use crate::bundle::rustc::source_map::SourceMap;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::c_output;
use crate::cli::program::{note, Failure};
use crate::project::Language;

/// The passes recurse once for each level of brackets, modules and macro calls.
const STACK_BYTES: usize = 256 << 20;

/// The one file, ready for a judge.
pub struct Submission {
    pub text: String,
    pub language: Language,
    /// What the user should be told about it.
    pub notes: Vec<String>,
    /// Reasons why the judge may refuse it.
    pub warnings: Vec<String>,
    pub code: Body,
    pub compiler: Compiler,
}

impl Submission {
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
    pub fn rust_for_c(&self) -> String {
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

    /// Prints its warnings and notes on stderr.
    pub fn report(&self) {
        let in_code = self.compiler.sources.warnings(&self.code);
        for text in in_code.iter().chain(&self.warnings) {
            note(format_args!("warning: {text}"));
        }
        for text in &self.notes {
            note(format_args!("note: {text}"));
        }
    }

    /// Warns of what the judge's Rust is too old for. That may take as long as a compile check.
    /// `is_built` is whether the submission is being built too.
    pub fn report_newer_items(&self, is_built: bool) -> Result<(), Error> {
        let find = || {
            Ok(portability::newer_items(
                &self.code,
                &self.compiler,
                is_built,
            ))
        };
        if self.language == Language::Rust {
            for text in on_deep_stack(find)? {
                note(format_args!("warning: {text}"));
            }
        }
        Ok(())
    }

    /// Tells apart two compilations of one text.
    pub fn fingerprint(&self) -> String {
        self.compiler.fingerprint()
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
