//! A binary and its libraries as one crate, and the stages that take it from there to a file.

use std::sync::{Arc, OnceLock};
use std::thread;

use super::edition::{Migration, Proof};
use super::link::{self, Linked, Modules};
use super::load::request::Request;
use super::load::{self, provided, Absence, Hollow};
use super::prune;
use super::rustc::compiler::Compiler;
use super::rustc::lints;
use super::rustc::package::PackageCompiler;
use super::syntax::error::Error;
use super::syntax::sources::Sources;
use super::syntax::token::Body;
use super::write::style::Style;
use super::write::submission::{on_deep_stack, Submission};
use super::write::{self, fit::Fitted};
use crate::project::cache::{Cache, Key};
use crate::project::dependencies::{Dependencies, Resolved};
use crate::project::package::Edition;
use crate::project::rustc::Rustc;
use crate::project::{Judge, Project};

/// Compiles a bundle in Rust. `Error::Rejected` asks for a repair.
pub type Trial<'a, T> = &'a (dyn Fn(&Submission) -> Result<T, Error> + Sync);

/// Gives code in the bundle's edition its text.
type Writer<'a> = &'a dyn Fn(&Body) -> Result<Fitted, Error>;

pub struct Program<'a> {
    /// With nothing pruned.
    pub linked: Body,
    /// What it would take to load the same libraries hollow.
    pub hollow: Hollow,
    /// Stands for all that Cargo has to say about the libraries.
    pub stamp: Key,
    pub modules: Modules,
    pub migration: Migration,
    pub compiler: Arc<Compiler>,
    pub style: Style<'a>,
    pub notes: Vec<String>,
    pub project: &'a Project,
    pub request: &'a Request<'a>,
    /// Whether the trial makes a program.
    pub links: bool,
}

impl<'a> Program<'a> {
    /// The libraries that `hollow` lists are not read.
    pub fn new(
        project: &'a Project,
        request: &'a Request,
        links: bool,
        hollow: &Hollow,
    ) -> Result<Self, Error> {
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
        let mut crates = load::load(&packages, &judge, &mut sources, hollow)?;
        let hollow = Hollow::like(&crates, edition);
        let stamp = packages.stamp(&hollow.packages)?;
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
        Ok(Program {
            linked: code,
            hollow,
            stamp,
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
    pub fn repaired<T>(&self, trial: Trial<T>) -> Result<(Submission, T), Error> {
        let compiler = &self.compiler;
        let cargo = PackageCompiler::new(
            &compiler.dependencies,
            &compiler.binary,
            &self.project.target_dir,
        );
        let mut code = prune::prune(&self.linked, &compiler.absent_names(Absence::ProcMacro));
        compiler.sources.refuse_marked(&code)?;
        compiler.refuse_absent(&code)?;
        let fit = |code: &Body| write::fit::fit(code, self.request, &self.style, compiler);
        let mut notes = self.notes.clone();
        // Why the pruned code was given up.
        let mut first_errors = None;
        loop {
            let (candidate, errors) = match self.attempt(&code, &notes, &fit, trial)? {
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
            } else if let Err(Error::Rejected(hint)) = compiler.refuse_absent(&self.linked) {
                return Err(Error::Rejected(format!(
                    "{errors}\nThis may be why: {hint}"
                )));
            }
            notes.push(format!("unused code was kept, since without it {errors}"));
            first_errors = Some(errors + &self.migration.advice(compiler.binary.edition));
            code = self.linked.clone();
        }
    }

    /// What `attempt` writes, if the proof of the editions changes nothing.
    pub fn unrepaired(&self, code: &Body) -> Body {
        let respelled = self.migration.respell(code.clone());
        write::top_down(&self.migration.finish(respelled.code().clone()))
    }

    /// Moves the code to the bundle's edition, writes it and tries it.
    pub fn attempt<T>(
        &self,
        code: &Body,
        notes: &[String],
        write: Writer,
        trial: Trial<T>,
    ) -> Result<(Submission, Result<T, Error>), Error> {
        let (migration, compiler) = (&self.migration, &self.compiler);
        let write_and_try = |code: Body| {
            let fitted = write(&write::top_down(&migration.finish(code)))?;
            let candidate = Submission::new(fitted, self.request, compiler, notes);
            let outcome = trial(&candidate);
            Ok((candidate, outcome))
        };
        let respelled = migration.respell(code.clone());
        let code = respelled.code().clone();
        if !migration.is_needed() {
            return write_and_try(code);
        }
        // A proof seldom rewrites anything, unless the last one of this binary did.
        let memory = Key::of(("is unchanged", &compiler.binary.source, compiler.edition));
        let is_hopeful = compiler.cache.read(memory).map_or(true, |it| it == "true");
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
