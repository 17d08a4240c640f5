//! Turns a binary and the crates that it uses into one file. The manual is `judge/manual/bundling.md`.
//!
//! ```text
//! files -> Crates -> Linked -> Pruned -> one edition -> Submission -> compile check
//!          (load)    (link)    (prune) ^  (edition)      (write)        (rustc)
//!                                      +------------- one repair -----------+
//! ```
//!
//! The stages share `syntax`, `macros` and `resolve`, and put their questions to `rustc`.

pub mod command;
mod edition;
mod link;
mod load;
mod macros;
mod prune;
mod resolve;
mod rustc;
mod syntax;
mod write;

use std::sync::{Arc, OnceLock};
use std::thread;

use crate::project::cache::{Cache, Key};
use crate::project::dependencies::{Dependencies, Resolved};
use crate::project::package::Edition;
use crate::project::rustc::Rustc;
use crate::project::{Judge, Language, Project};
use edition::{Migration, Proof};
use link::{Linked, Modules};
pub use load::request::Request;
use load::{provided, Absence};
use rustc::compiler::Compiler;
pub use rustc::diagnostics;
use rustc::lints;
use rustc::package::PackageCompiler;
pub use rustc::portability::Clippy;
pub use rustc::source_map::SourceMap;
pub use syntax::error::Error;
use syntax::sources::Sources;
use syntax::token::Body;
use write::style::Style;
use write::submission::on_deep_stack;
pub use write::submission::Submission;

/// Compiles a bundle in Rust. `Error::Rejected` asks for a repair.
type Trial<'a, T> = &'a (dyn Fn(&Submission) -> Result<T, Error> + Sync);

pub fn submission(project: &Project, request: &Request) -> Result<Submission, Error> {
    // C is made by compiling in any case, and this way an error points at the user's line.
    let is_c = request.language() == Language::C;
    let check = |rust: &Submission| (request.check || is_c).then(|| rust.check()).transpose();
    on_deep_stack(|| {
        let pruned = Pruned::new(project, request, false)?;
        let (rust, _) = pruned.repaired(&check)?;
        match is_c {
            true => rust.into_c(&pruned.style, request),
            false => Ok(rust),
        }
    })
}

/// The bundle in Rust, with `build` in the place of the compile check. That runs beside the proof,
/// so it may first be given a bundle that is not the last.
pub fn built<T: Send>(
    project: &Project,
    request: &Request,
    build: Trial<T>,
) -> Result<(Submission, T), Error> {
    on_deep_stack(|| Pruned::new(project, request, true)?.repaired(build))
}

/// The program as one crate, and all that the stages after pruning need.
struct Pruned<'a> {
    used: Body,
    /// With nothing dropped, in case too much was.
    unpruned: Body,
    modules: Modules,
    migration: Migration,
    compiler: Arc<Compiler>,
    style: Style<'a>,
    notes: Vec<String>,
    project: &'a Project,
    request: &'a Request<'a>,
    /// Whether the trial makes a program.
    links: bool,
}

impl<'a> Pruned<'a> {
    fn new(project: &'a Project, request: &'a Request, links: bool) -> Result<Self, Error> {
        let (Request { binary, judge, .. }, mut notes) = (request, Vec::new());
        let judge = judge.cloned().unwrap_or_else(|| Judge::named("the judge"));
        let rustc = Rustc::standing_in_for(judge.rust_version())?;
        let edition = choose_edition(judge.edition_for(binary.edition), &rustc, &mut notes);
        let mut dependencies = Dependencies::resolve(project, binary, judge.system)?;
        let remarks = provided::mark(&mut dependencies, project, request)?;
        let mut sources = Sources::default();
        for Resolved { package, .. } in &dependencies.nodes {
            let library = package.library.iter().map(|library| library.source.clone());
            (sources.inputs).extend(library.chain([package.manifest.clone()]));
        }

        let packages = PackageCompiler::new(&dependencies, binary, &project.target_dir);
        let mut crates = load::load(&packages, &judge, &mut sources)?;
        let migration = Migration::new(&crates, edition, &judge, &project.settings.judges);
        link::confine(&mut crates.libraries, &dependencies);
        let absent = crates.absent.clone();
        let Linked { code, modules } = link::link(crates, &dependencies, edition);
        let is_used = |id| modules.contains_key(&id) || absent.iter().any(|it| it.0 == id);
        notes.extend((remarks.into_iter()).filter_map(|(id, text)| is_used(id).then_some(text)));

        let compiler = Compiler {
            edition,
            judge,
            rustc,
            stand_ins: [OnceLock::new(), OnceLock::new()],
            folder: project.work_folder(&binary.name),
            cache: Cache::new(&project.target_dir),
            binary: (*binary).clone(),
            dependencies,
            absent,
            sources,
        };
        let used = prune::prune(&code, &compiler.absent_names(Absence::ProcMacro));
        compiler.sources.refuse_marked(&used)?;
        compiler.refuse_absent(&used)?;
        Ok(Pruned {
            used,
            unpruned: code,
            modules,
            migration,
            compiler: Arc::new(compiler),
            style: Style::new(project, request, edition),
            notes,
            project,
            request,
            links,
        })
    }

    /// The one loop of repairs. A bundle that does not compile, while its crate does, has the lints
    /// that stop it allowed, or else its unused code put back.
    fn repaired<T>(&self, trial: Trial<T>) -> Result<(Submission, T), Error> {
        let compiler = &self.compiler;
        let cargo = PackageCompiler::new(
            &compiler.dependencies,
            &compiler.binary,
            &self.project.target_dir,
        );
        let (mut code, mut notes) = (self.used.clone(), self.notes.clone());
        // Why the pruned code was given up.
        let mut first_errors = None;
        loop {
            let (candidate, errors) = match self.attempt(&code, &notes, trial)? {
                (submission, Ok(made)) => return Ok((submission, made)),
                (candidate, Err(Error::Rejected(errors))) if cargo.messages().is_ok() => {
                    (candidate, errors)
                }
                (_, Err(error)) => return Err(error),
            };
            if lints::allow(lints::that_stop(&candidate.text, compiler)?, &mut code) {
                continue;
            } else if let Some(errors) = first_errors {
                return Err(Error::Rejected(errors));
            } else if let Err(Error::Rejected(hint)) = compiler.refuse_absent(&self.unpruned) {
                return Err(Error::Rejected(format!(
                    "{errors}\nThis may be why: {hint}"
                )));
            }
            notes.push(format!("unused code was kept, since without it {errors}"));
            first_errors = Some(errors + &self.migration.advice(compiler.binary.edition));
            code = self.unpruned.clone();
        }
    }

    /// Moves the code to the bundle's edition, writes it and tries it.
    fn attempt<T>(
        &self,
        code: &Body,
        notes: &[String],
        trial: Trial<T>,
    ) -> Result<(Submission, Result<T, Error>), Error> {
        let (migration, compiler) = (&self.migration, &self.compiler);
        let write_and_try = |code: Body| {
            let code = write::top_down(&migration.finish(code));
            let candidate = Submission::new(&code, &self.style, self.request, compiler, notes)?;
            let outcome = trial(&candidate);
            Ok((candidate, outcome))
        };
        let respelled = migration.respell(code.clone());
        let code = respelled.code().clone();
        if !migration.is_needed() {
            return write_and_try(code);
        }
        // If the last proof of this binary rewrote nothing, this one will hardly do so either.
        let memory = Key::of(("is unchanged", &compiler.binary.source, compiler.edition));
        let is_hopeful = compiler.cache.read(memory).is_some_and(|it| it == "true");
        let (proof, early) = thread::scope(|scope| {
            let prove = || migration.prove(&respelled, &self.modules, compiler, self.links);
            let proof = scope.spawn(move || on_deep_stack(prove));
            let early = is_hopeful.then(|| write_and_try(code.clone()));
            (
                proof
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                early,
            )
        });
        let Proof { rewritten, error } = proof?;
        compiler.cache.write(memory, &rewritten.is_none());
        let (candidate, outcome) = match rewritten {
            Some(code) => write_and_try(code),
            None => early.unwrap_or_else(|| write_and_try(code)),
        }?;
        // The trial tells errors better, if it meets them too.
        let outcome =
            outcome.and_then(|made| error.map_or(Ok(made), |it| Err(Error::Rejected(it))));
        Ok((candidate, outcome))
    }
}

fn choose_edition(wanted: Edition, rustc: &Rustc, notes: &mut Vec<String>) -> Edition {
    let edition = wanted.min(rustc.version.newest_edition());
    notes.extend((edition < wanted).then(|| {
        let rust = rustc.version;
        format!("Rust {rust} has no edition {wanted}, so the bundle is written for {edition}")
    }));
    edition
}
