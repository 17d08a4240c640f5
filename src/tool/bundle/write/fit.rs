//! Chooses the most readable text that the judge's size limit allows.

use std::env;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use super::compact::{minified, with_libraries_as, Layout};
use super::observers::with_arguments_of;
use super::order::has_nested_files;
use super::weights;
use crate::bundle::load::request::Request;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::c_output;
use crate::cli::program::Failure;
use crate::cli::terminal::one_line;
use crate::project::judges::SizeLimit;
use crate::project::package::Edition;
use crate::project::{Judge, Project};

/// The steps, each with what the user is told of the libraries. Some judges forbid the last.
const LAYOUTS: [(Layout, &str); 3] = [
    (Layout::Uncommented, "have no comments"),
    (Layout::Unindented, "have no comments or indentation"),
    (Layout::Minified, "are minified"),
];

pub struct Fitted {
    /// What the text spells.
    pub code: Body,
    pub text: String,
    /// What the limit has cost.
    pub note: Option<String>,
}

pub struct Style<'a> {
    project: &'a Project,
    request: &'a Request<'a>,
    edition: Edition,
    /// The binary's main file, from the package's folder.
    path: String,
    title: Option<String>,
}

impl<'a> Style<'a> {
    pub fn new(project: &'a Project, request: &'a Request, edition: Edition) -> Self {
        let source = &request.binary.source;
        let name = Path::new(source.file_name().unwrap_or_default());
        let inside = source.strip_prefix(project.package.root()).unwrap_or(name);
        let title = project
            .problem(&request.binary.name)
            .and_then(|problem| problem.title.as_ref());
        Style {
            project,
            request,
            edition,
            path: one_line(&inside.to_string_lossy()).replace('\\', "/"),
            title: title.map(|title| one_line(title)),
        }
    }

    pub fn fit(&self, code: &Body, compiler: &Compiler) -> Result<Fitted, Error> {
        let fitted = |code: &Body, text, note| {
            let code = code.clone();
            Ok(Fitted { code, text, note })
        };
        let text = match self.minifies() {
            true => self.minified(code),
            false => self.readable(code)?,
        };
        if self.admits(&text) {
            return fitted(code, text, None);
        }
        let over = self.excess(&text);
        let flat = self.flat(code);
        if self.admits(&flat) {
            let note = format!("{over}, so its modules are not indented");
            return fitted(code, flat, Some(note));
        }
        let mut smallest = (code.clone(), text);
        for (layout, loss) in self.layouts(&compiler.judge) {
            let compact = with_libraries_as(layout, code);
            let text = self.flat(&compact);
            if self.admits(&text) {
                return fitted(code, text, Some(format!("{over}, so its libraries {loss}")));
            }
            smallest = (compact, text);
        }
        Err(self.refusal(&smallest.0, &smallest.1, compiler))
    }

    fn layouts(&self, judge: &Judge) -> impl Iterator<Item = (Layout, &'static str)> {
        let allowed = match self.minifies() {
            true => 0,
            false => LAYOUTS.len() - usize::from(judge.forbids_obfuscation),
        };
        LAYOUTS.into_iter().take(allowed)
    }

    /// `text` is the smallest that is allowed.
    fn refusal(&self, code: &Body, text: &str, compiler: &Compiler) -> Error {
        let (judge, least) = (&compiler.judge, minified(code));
        let shown = if self.minifies() { &least } else { code };
        let causes = weights::explain(shown, &compiler.dependencies, judge);
        let last_resort = match judge.forbids_obfuscation {
            _ if !self.admits(&self.minified(code)) => String::new(),
            true => format!(
                "\nIt would fit if minified, but {} forbids obfuscated code.",
                judge.name
            ),
            false => "\nIt fits with `--minify`, which minifies your own code too.".to_owned(),
        };
        let excess = self.excess(text);
        Error::Rejected(format!("at its smallest, {excess}\n{causes}{last_resort}"))
    }

    pub fn origin(&self) -> c_output::Origin<'_> {
        let binary = &self.request.binary.name;
        c_output::Origin {
            title: self.title.as_ref().unwrap_or(binary),
            package: &self.project.package.name,
            binary,
            path: &self.path,
        }
    }

    fn limit(&self) -> Option<(&str, SizeLimit)> {
        let judge = self.request.judge?;
        Some((&judge.name, judge.size_limit?))
    }

    fn admits(&self, text: &str) -> bool {
        self.limit().map_or(true, |(_, limit)| limit.admits(text))
    }

    fn minifies(&self) -> bool {
        let problem = self.project.problem(&self.request.binary.name);
        let key = problem.and_then(|problem| problem.minify);
        self.request.minify || key.unwrap_or(self.project.settings.minify)
    }

    fn excess(&self, text: &str) -> String {
        self.limit().map_or(String::new(), |(judge, limit)| {
            format!(
                "the bundle has {}, and {judge} takes {limit}",
                limit.measure(text)
            )
        })
    }

    fn generated(&self) -> String {
        format!(
            "@generated by `onefile bundle {}`",
            self.request.binary.name
        )
    }

    fn header(&self) -> String {
        let title = self
            .title
            .as_ref()
            .map_or(String::new(), |title| format!("// {title}\n//\n"));
        format!(
            "{title}// {} from {} in the package `{}`.\n\
             // It holds only the code that the program uses. Edit the source, not this file.\n\n",
            self.generated(),
            self.path,
            self.project.package.name
        )
    }

    fn minified(&self, code: &Body) -> String {
        let text = plain(&minified(code), false).text;
        format!("// {}\n{}", self.generated(), text.trim_start())
    }

    /// Each file keeps its own margin.
    fn flat(&self, code: &Body) -> String {
        self.header() + plain(code, false).text.trim_start()
    }

    fn readable(&self, code: &Body) -> Result<String, Failure> {
        let wants_rustfmt = self.project.settings.rustfmt;
        let indents = wants_rustfmt || !has_nested_files(&code.tokens);
        let text = self.header() + plain(code, indents).text.trim_start();
        match wants_rustfmt {
            true => self.formatted(text),
            false => Ok(text),
        }
    }

    /// What rustfmt cannot parse stays as it is, for the compile check to explain.
    fn formatted(&self, text: String) -> Result<String, Failure> {
        let program = env::var_os("RUSTFMT").unwrap_or_else(|| "rustfmt".into());
        let cannot_run = |error| Failure::file("run", Path::new(&program), error);
        let mut command = Command::new(&program);
        command
            .arg(format!("--edition={}", self.edition))
            .current_dir(self.project.package.root());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_run)?;
        // rustfmt reads everything before it writes. If it has died, its status says so.
        let _ = child
            .stdin
            .take()
            .map(|mut input| input.write_all(text.as_bytes()));
        let output = child.wait_with_output().map_err(cannot_run)?;
        let errors = String::from_utf8_lossy(&output.stderr);
        match String::from_utf8(output.stdout) {
            Ok(formatted) if output.status.success() && !formatted.is_empty() => {
                Ok(with_arguments_of(&text, formatted))
            }
            _ if errors.contains("<stdin>") => Ok(text),
            _ => Err(format!("rustfmt failed:\n{}", errors.trim_end()).into()),
        }
    }
}
