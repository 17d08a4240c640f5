//! The exactly pruned libraries of a binary's last full run, which serve it again after an edit.
//!
//! ```text
//! binary + hollow libraries -> link -> + snapshot -> prune the binary -> its edition -> proof
//! ```
//!
//! The libraries are not read, pruned or compiled again. That is right for as long as their files
//! and settings are the same, the binary has no new `ties` to them, and the compiler finds it to be
//! the same program with the snapshot as with their whole interface. If anything is amiss, errors
//! in the user's code included, the full run takes over.

mod libraries;
mod record;
mod repairs;
mod ties;

use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, thread};

use super::load::request::Request;
use super::load::{Absence, Hollow};
use super::program::{Program, Trial};
use super::prune::exact::Precompiled;
use super::prune::prune_binary;
use super::syntax::error::Error;
use super::syntax::stored;
use super::syntax::token::{Body, Tokens};
use super::write::fit::{fit_pruned, Evidence};
use super::write::submission::{on_deep_stack, Submission};
use crate::cli::terminal::Progress;
use crate::project::cache::{Cache, Key};
use crate::project::Project;
pub use record::Snapshot;
use ties::Ties;

impl Snapshot {
    pub fn read(project: &Project, request: &Request) -> Option<Snapshot> {
        let stored = Cache::new(&project.target_dir).read_json(place(request))?;
        Snapshot::from_json(&stored)
    }

    /// Keeps a snapshot of a full run in the place of the last, and returns the bundle that it gives.
    /// `None` if there is no call for one, or if it cannot serve even this version of the binary.
    pub fn take(program: &Program, full: &Submission) -> Option<Submission> {
        let (compiler, place) = (&*program.compiler, place(program.request));
        let cache = &compiler.cache;
        cache.remove(place);
        let Evidence { before, reached } = full.evidence.clone()?;
        let kept = libraries::of(&full.code);
        let joined = libraries::replaced(&program.linked, &kept);
        let ties = Ties::of(&joined, &program.hollow.exported_macros);
        let hollow = Hollow {
            macros_keep_editions: ties.calls_outside_macro,
            declarations: libraries::exported_macros(&full.code, &program.modules),
            ..program.hollow.clone()
        };
        let again = Program::new(program.project, program.request, program.links, &hollow).ok()?;
        // A macro that had to be written out would now stay a call, or the user has saved meanwhile.
        (libraries::without(&again.linked) == libraries::without(&program.linked)).then_some(())?;

        // The rest takes seconds, so a failure is remembered. It seldom depends on more than this.
        let failure = Key::of((place, &ties.all, kept.tokens.spelled()));
        cache.read(failure).is_none().then_some(())?;
        let mut progress = Progress::stderr();
        progress.show("Compiling the libraries, so that the next runs are quick");
        let whole = repairs::with_repairs(&program.unrepaired(&program.linked), &before.tokens);
        let precompiled = whole.and_then(|it| Precompiled::new(&it, &full.code, reached, compiler));
        let files = compiler.sources.library_files.iter();
        let snapshot = precompiled.map(|precompiled| Snapshot {
            stamp: stamp(program),
            files: (files.map(|(path, hash)| (path.clone(), hash.to_string()))).collect(),
            hollow,
            ties: ties.all,
            libraries: stored::store(&kept, &compiler.sources),
            precompiled,
        });
        let check = |next: &Submission| match next.text == full.text {
            true => Ok(()),
            false => next.check(),
        };
        let made = snapshot.as_ref().and_then(|it| it.complete(again, &check));
        match snapshot.filter(|_| made.is_some()) {
            Some(snapshot) => cache.write(place, &snapshot.to_json()),
            None => cache.write(failure, &""),
        }
        Some(made?.0)
    }

    /// The bundle of the binary as it is now, and what `trial` made of it.
    pub fn resume<T>(
        &self,
        project: &Project,
        request: &Request,
        links: bool,
        trial: Trial<T>,
    ) -> Option<(Submission, T)> {
        let is_same = |(path, hash): &(PathBuf, String)| {
            fs::read(path).is_ok_and(|bytes| Key::of(bytes).to_string() == *hash)
        };
        self.files.iter().all(is_same).then_some(())?;
        let program = Program::new(project, request, links, &self.hollow).ok()?;
        // The proof does not compile the file as a whole, so something else must.
        let checked = |candidate: &Submission| match request.check || links {
            true => trial(candidate),
            false => candidate.check().and_then(|()| trial(candidate)),
        };
        self.complete(program, &checked)
    }

    /// `program` has hollow libraries.
    fn complete<T>(&self, mut program: Program, trial: Trial<T>) -> Option<(Submission, T)> {
        (stamp(&program) == self.stamp).then_some(())?;
        let sources = &mut Arc::get_mut(&mut program.compiler)?.sources;
        (sources.inputs).extend(self.files.iter().map(|file| file.0.clone()));
        let kept = stored::restore(&self.libraries, sources)?;
        let unfinished = libraries::unfinished(&kept, &program.modules);
        let joined = libraries::replaced(&program.linked, &unfinished);
        let ties = Ties::of(&joined, &self.hollow.exported_macros);
        ties.all.is_subset(&self.ties).then_some(())?;

        let compiler = &*program.compiler;
        let macro_crates = compiler.absent_names(Absence::ProcMacro);
        let code = prune_binary(&joined, &macro_crates)?;
        compiler.sources.refuse_marked(&code).ok()?;
        compiler.refuse_absent(&code).ok()?;
        // The error is never shown.
        let given_up = || Error::Rejected(String::new());
        let unrepaired = program.unrepaired(&code).tokens.spelled();
        let write = |code: &Body| {
            // A repair for the sake of an edition may be in a library's macro.
            let is_as_kept = code.tokens.spelled() == unrepaired;
            // The stages before this may have put the libraries in another order.
            let fitted = fit_pruned(&libraries::replaced(code, &kept), &program.style, compiler);
            fitted.filter(|_| is_as_kept).ok_or_else(given_up)
        };
        let (whole, precompiled) = (program.unrepaired(&program.linked), &self.precompiled);
        let prove_and_try = |candidate: &Submission| {
            thread::scope(|scope| {
                let prove = || Ok(precompiled.proves(&whole, &candidate.code, compiler));
                let proof = scope.spawn(move || on_deep_stack(prove));
                let outcome = trial(candidate);
                match proof.join() {
                    Ok(Ok(true)) => outcome,
                    _ => Err(given_up()),
                }
            })
        };
        let attempt = program.attempt(&code, &program.notes, &write, &prove_and_try);
        let (submission, outcome) = attempt.ok()?;
        Some((submission, outcome.ok()?))
    }
}

fn stamp(program: &Program) -> String {
    let (compiler, stamp) = (&program.compiler, program.stamp);
    let judge = format!("{:?}", compiler.judge);
    Key::of((stamp, judge, compiler.fingerprint())).to_string()
}

/// Each snapshot of a binary takes the place of the last.
fn place(request: &Request) -> Key {
    let judge = request.judge.map(|judge| &judge.name);
    Key::of(("snapshot", &request.binary.source, judge, request.minify))
}
