//! Turns a binary and the crates that it uses into one file. The manual is `judge/manual/bundling.md`.
//!
//! ```text
//! files -> token trees -> one crate -> what is used -> one edition -> text -> compile check
//!          (load)         (link)       (prune)         (edition)      (write)  (rustc)
//! ```
//!
//! The stages share `syntax`, `macros` and `resolve`, and put their questions to `rustc`.

mod command;
mod edition;
mod link;
mod load;
mod macros;
mod prune;
mod resolve;
mod rustc;
mod syntax;
mod write;

use std::sync::OnceLock;

use crate::c_output;
use crate::cli::program::Failure;
use crate::project::cache::Cache;
use crate::project::dependencies::{Dependencies, PackageId, Resolved};
use crate::project::package::Edition;
use crate::project::rustc::{Rustc, Scratch};
use crate::project::{Judge, Language, Project};
pub use command::run_bundle;
use edition::Migration;
pub use load::request::Request;
use load::{provided, Absence};
use rustc::compiler::Compiler;
pub use rustc::diagnostics;
use rustc::package::PackageCompiler;
pub use rustc::source_map::SourceMap;
use rustc::{lints, portability};
pub use syntax::error::Error;
use syntax::print::plain;
use syntax::sources::Sources;
use syntax::token::{keep, Body, Name};
use write::fit::Style;
use write::submission::{on_deep_stack, Submission};
use write::threads;

pub fn submission(project: &Project, request: &Request) -> Result<Submission, Error> {
    on_deep_stack(|| {
        let language = request
            .language
            .or(request.judge.map(|judge| judge.language));
        let mut notes = Vec::new();
        let (code, unpruned, compiler) = assemble(project, request, &mut notes)?;
        let mut submission = Submission {
            text: String::new(),
            language: language.unwrap_or(Language::Rust),
            notes,
            warnings: Vec::new(),
            code,
            compiler,
        };
        let style = Style::new(project, request, submission.compiler.edition);
        match submission.language {
            Language::Rust => submission.write_rust(unpruned, project, &style, request)?,
            Language::C => submission.write_c(unpruned, project, &style, request)?,
        }
        let doubt = |judge: &Judge| judge.doubt_about_size(&submission.text, submission.language);
        submission.warnings.extend(request.judge.and_then(doubt));
        Ok(submission)
    })
}

impl Submission {
    fn write_rust(
        &mut self,
        unpruned: Unpruned,
        project: &Project,
        style: &Style,
        request: &Request,
    ) -> Result<(), Error> {
        let mut unpruned = Some(unpruned);
        let note = loop {
            let fitted = style.fit(&write::top_down(&self.code), &self.compiler)?;
            (self.code, self.text) = (fitted.code, fitted.text);
            if !request.check || self.check_or_mend(&mut unpruned, project)? {
                break fitted.note;
            }
        };
        self.notes.extend(note);
        (self.warnings).extend(portability::foreign_modules(
            &self.code.tokens,
            &self.compiler,
        ));
        Ok(())
    }

    fn write_c(
        &mut self,
        unpruned: Unpruned,
        project: &Project,
        style: &Style,
        request: &Request,
    ) -> Result<(), Error> {
        if let Some(name) = self.compiler.absent_names(Absence::Provided).first() {
            let cause =
                format!("C output needs every crate in the bundle, but `{name}` is excluded");
            return Err(Failure::new(cause).into());
        }
        // It is compiled in any case, and this way an error points at the user's line.
        let mut unpruned = Some(unpruned);
        loop {
            // In the Rust file's order, so that its code can map the lines that `dbg!` names.
            self.code = write::top_down(&self.code);
            self.text = self.rust_for_c();
            if self.check_or_mend(&mut unpruned, project)? {
                break;
            }
        }
        let program = c_output::Program {
            rust: &self.text,
            edition: self.compiler.edition,
            arguments: &self.compiler.arguments(),
            has_only_joined_threads: threads::are_joined_at_once(&self.code.tokens),
        };
        self.text = c_output::translate(&program, &style.origin())?;
        style.admit_c(&self.text)?;
        if request.check && c_output::check_host().is_ok() {
            let folder = Scratch::new()?;
            self.build(&folder.path.join("main"))?;
        }
        Ok(())
    }

    /// Returns whether the text compiles. If not, the code has been mended and is to be written
    /// and checked again: lints are allowed, or `unpruned` has taken its place.
    fn check_or_mend(
        &mut self,
        unpruned: &mut Option<Unpruned>,
        project: &Project,
    ) -> Result<bool, Error> {
        let errors = match self.compiler.compile(&self.text, &self.code, None) {
            Err(Error::Rejected(errors)) => errors,
            outcome => return outcome.map(|_| true),
        };
        let lints = lints::overruled(&self.text, &self.compiler, &project.target_dir)?;
        if lints::allow(lints, &mut self.code) {
            return Ok(false);
        }
        let Some(unpruned) = unpruned.take() else {
            return Err(Error::Rejected(errors));
        };
        let unpruned = unpruned.finish(&mut self.compiler)?;
        if let Err(Error::Rejected(hint)) = self.compiler.refuse_absent(&unpruned) {
            return Err(Error::Rejected(format!(
                "{errors}\nThis may be why: {hint}"
            )));
        }
        let text = plain(&unpruned, true).text;
        if !self.compiler.check(&text)?.succeeded {
            return Err(Error::Rejected(errors));
        }
        (self.notes).push(format!("unused code was kept, since without it {errors}"));
        self.code = unpruned;
        Ok(false)
    }
}

/// The program with nothing dropped. It is seldom needed, so it is not yet in the bundle's edition.
struct Unpruned {
    code: Body,
    migration: Migration,
}

impl Unpruned {
    fn finish(mut self, compiler: &mut Compiler) -> Result<Body, Error> {
        self.migration.finish(&mut self.code, compiler)?;
        Ok(self.code)
    }
}

/// All crates as one.
struct Draft {
    unpruned: Body,
    used: Body,
    bundled: Vec<PackageId>,
    absent: Vec<(PackageId, Absence)>,
}

/// The code that the program uses, all of its code, and what compiles them.
fn assemble(
    project: &Project,
    request: &Request,
    notes: &mut Vec<String>,
) -> Result<(Body, Unpruned, Compiler), Error> {
    let Request { binary, judge, .. } = *request;
    let judge = judge.cloned().unwrap_or_else(|| Judge::named("the judge"));
    let rustc = Rustc::standing_in_for(judge.rust_version())?;
    let edition = choose_edition(judge.edition_for(binary.edition), &rustc, notes);
    let mut dependencies = Dependencies::resolve(project, binary, judge.system)?;
    let remarks = provided::mark(&mut dependencies, project, request)?;
    let mut sources = Sources::default();
    for Resolved { package, .. } in &dependencies.nodes {
        let library = package.library.iter().map(|library| library.source.clone());
        (sources.inputs).extend(library.chain([package.manifest.clone()]));
    }

    let packages = PackageCompiler::new(&dependencies, binary, &project.target_dir);
    let mut migration = Migration::new(edition, judge.rust_version());
    Migration::guess_rewrites(&packages, &mut sources);
    let mut draft = Draft::new(&packages, &judge, &mut migration, &mut sources)?;
    if migration.rewrite_files(&draft.used, &judge.flags, &packages, &mut sources)? {
        draft = Draft::new(&packages, &judge, &mut migration, &mut sources)?;
    }
    load::warn_of_feature_tests(&draft.used.tokens, &mut sources);
    let is_used = |id| draft.bundled.contains(&id) || draft.absent.iter().any(|it| it.0 == id);
    notes.extend((remarks.into_iter()).filter_map(|(id, text)| is_used(id).then_some(text)));

    let mut compiler = Compiler {
        edition,
        judge,
        rustc,
        stand_ins: [OnceLock::new(), OnceLock::new()],
        folder: project.work_folder(&binary.name),
        cache: Cache::new(&project.target_dir),
        binary: binary.clone(),
        dependencies,
        absent: draft.absent,
        sources,
    };
    compiler.refuse_absent(&draft.used)?;
    migration.finish(&mut draft.used, &mut compiler)?;
    let code = draft.unpruned;
    Ok((draft.used, Unpruned { code, migration }, compiler))
}

fn choose_edition(wanted: Edition, rustc: &Rustc, notes: &mut Vec<String>) -> Edition {
    let edition = wanted.min(rustc.version.newest_edition());
    notes.extend((edition < wanted).then(|| {
        let rust = rustc.version;
        format!("Rust {rust} has no edition {wanted}, so the bundle is written for {edition}")
    }));
    edition
}

impl Draft {
    fn new(
        packages: &PackageCompiler,
        judge: &Judge,
        migration: &mut Migration,
        sources: &mut Sources,
    ) -> Result<Draft, Error> {
        let dependencies = packages.dependencies;
        let mut crates = load::load(packages, judge, sources)?;
        migration.note_crates(&crates, packages);
        link::confine(&mut crates.libraries, dependencies);
        let absent = crates.absent.clone();
        let bundled = crates.libraries.iter().map(|it| it.package).collect();
        let of_macros = absent.iter().filter(|entry| entry.1 == Absence::ProcMacro);
        let of_macros =
            of_macros.filter_map(|entry| dependencies.nodes[entry.0].package.library.as_ref());
        let macro_crates: Vec<Name> = of_macros.map(|it| keep(it.crate_name())).collect();
        let unpruned = link::link(crates, dependencies, migration.edition);
        Ok(Draft {
            used: prune::prune(&unpruned, &macro_crates),
            unpruned,
            bundled,
            absent,
        })
    }
}
