//! `--watch`: does something again whenever a file is saved.
//!
//! It polls each file's time and size, which works on every system and with every way to save.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::cli::args::Args;
use crate::cli::interrupt;
use crate::cli::program::{note, report_error, Answer, Failure};
use crate::cli::terminal::{Color, Palette};
use crate::judge::cases::OUTPUTS_MARK;
use crate::judge::problem::choice::Chosen;
use crate::judge::problem::Setup;
use crate::project::dependencies::Dependencies;

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Some editors save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(30);
/// A save of these counts even during a round. Any other file may be the program's own log.
const SOURCE_EXTENSIONS: [&str; 6] = ["rs", "toml", "in", "py", "c", "cpp"];
/// Files that mark a folder of outputs: a cache such as a crate's `target`, or `--save-output`'s.
const MARKS: [&str; 2] = ["CACHEDIR.TAG", OUTPUTS_MARK];

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Ends only at Ctrl-C. The first mistake in the arguments or the manifest ends it too, but a later
/// one is an edit in progress.
pub fn repeat(args: &Args, round: impl Fn() -> Result<Answer, Failure>) -> Result<Answer, Failure> {
    let mut scope = Scope::of(args)?;
    loop {
        let before = scope.stamps();
        match round() {
            Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
            Err(failure) => interrupt::check().map(|()| report_error(failure))?,
            Ok(_) => {}
        }
        scope = Scope::of(args).unwrap_or(scope);
        let mut seen = scope.stamps();
        for (path, stamp) in seen.iter_mut().filter(|(path, _)| is_source(path)) {
            *stamp = *before.get(path).unwrap_or(stamp);
        }
        note(Palette::stderr().paint(Color::Dim, "Watching for a save; Ctrl-C stops.\n"));
        while scope.stamps() == seen {
            thread::sleep(POLL_INTERVAL);
            interrupt::check()?;
        }
        thread::sleep(SETTLING_TIME);
    }
}

fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|known| extension == *known)
}

/// cph hides its samples under such names too.
fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) && name != ".cph" && !name.ends_with(".prob")
}

/// What a verdict may depend on.
#[derive(Default)]
struct Scope {
    folders: Vec<PathBuf>,
    skipped: HashSet<PathBuf>,
}

impl Scope {
    fn of(args: &Args) -> Result<Scope, Failure> {
        let (setups, mut scope) = (Setup::all(args)?, Scope::default());
        let names: Vec<&str> = setups.iter().filter_map(Setup::name).collect();
        for setup in &setups {
            let mut cases = setup.folder();
            if cases.is_file() {
                cases.set_file_name(".");
            }
            scope.folders.push(cases);
            match setup.chosen() {
                Some(chosen) => scope.add_crate(chosen, &names)?,
                None => scope.folders.push(".".into()),
            }
        }
        Ok(scope)
    }

    /// The package and its dependencies on this machine, less the problems that are not judged.
    fn add_crate(&mut self, chosen: &Chosen, judged: &[&str]) -> Result<(), Failure> {
        let Chosen { project, problem } = chosen;
        let root = project.package.root().to_owned();
        if self.folders.contains(&root) {
            return Ok(());
        }
        self.folders.push(root);
        self.skipped.insert(project.target_dir.clone());
        let binary = project.binary(Some(&problem.name))?;
        let nodes = Dependencies::resolve(project, binary, None)?.nodes;
        let local = nodes.iter().filter(|it| it.package.is_local());
        (self.folders).extend(local.map(|node| node.package.root().to_owned()));
        let problems = project.settings.problems.iter();
        for other in problems.filter(|other| !judged.contains(&other.name.as_str())) {
            let source = project
                .binary(Some(&other.name))
                .map(|it| it.source.clone());
            self.skipped.extend(source);
            self.skipped.insert(other.folder.clone());
        }
        Ok(())
    }

    fn stamps(&self) -> Stamps {
        let (mut pending, mut stamps) = (self.folders.clone(), Stamps::new());
        let mut visited = HashSet::new();
        while let Some(folder) = pending.pop() {
            let is_marked = MARKS.iter().any(|mark| folder.join(mark).exists());
            // Links may form a circle.
            if is_marked || !visited.insert(folder.canonicalize().ok()) {
                continue;
            }
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entry.path();
                match fs::metadata(&path) {
                    _ if is_editors_own(&path) || self.skipped.contains(&path) => {}
                    Ok(found) if found.is_dir() => pending.push(path),
                    Ok(found) => drop(stamps.insert(path, (found.modified().ok(), found.len()))),
                    Err(_) => {}
                }
            }
        }
        stamps
    }
}
