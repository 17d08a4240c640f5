//! The `.sok` file of `-o`, which is only ever added to.
//!
//! Each save reads the file as it is then, adds what is new, and renames the result over it. So
//! edits and other runs' solutions are kept, and the run may be killed at any moment.

mod draft;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use onefile::sokoban::route::{Direction, Move};

use crate::cli::lock::Lock;
use crate::cli::program::Failure;
use crate::cli::replace::replace;
use crate::collection::sok::Writer;
use crate::collection::{read_file, Collection, Entry};
use draft::Draft;

/// After a save, this many times as long passes before the next. Saving after each of
/// thousands of easy levels would take longer than solving them.
const REST_FACTOR: u32 = 10;

/// Stands for any solution when a file is tried out.
const TRIAL_ROUTE: [Move; 1] = [Move {
    direction: Direction::Right,
    pushes: true,
}];

pub struct Archive<'a> {
    path: PathBuf,
    /// A pipe or a device cannot be read or replaced, so it is written once, at the end.
    stream: Option<File>,
    writer: Writer<'a>,
    entries: &'a [Entry],
    /// By the level's place in `entries`.
    unsaved: BTreeMap<usize, Vec<Move>>,
    next_save: Instant,
}

/// Which of the chosen levels are added, if the file lacks them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Levels {
    All,
    /// One that the user has deleted meanwhile returns only with a solution.
    Solved,
}

impl<'a> Archive<'a> {
    /// Adds the chosen levels at once, so that an unfit file fails before any search.
    pub fn open(
        path: &str,
        collection: &'a Collection,
        entries: &'a [Entry],
    ) -> Result<Self, Failure> {
        let (real_path, stream) = open(Path::new(path))
            .map_err(|cause| Failure::file("write", Path::new(path), cause))?;
        let archive = Archive {
            path: real_path,
            stream,
            writer: Writer::new(collection),
            entries,
            unsaved: BTreeMap::new(),
            next_save: Instant::now(),
        };
        if archive.stream.is_none() {
            archive
                .try_out(read_file(path)?.bytes)
                .ok_or_else(|| archive.refusal())?;
            archive.save(Levels::All)?;
        }
        Ok(archive)
    }

    pub fn add(&mut self, index: usize, route: &[Move]) {
        self.unsaved.insert(index, route.to_vec());
    }

    /// Returns whether the file is now as complete as it can be.
    pub fn save_if_due(&mut self, is_urgent: bool) -> Result<bool, Failure> {
        let started = Instant::now();
        let is_due = !self.unsaved.is_empty() && (is_urgent || started >= self.next_save);
        if self.stream.is_none() && is_due {
            self.save(Levels::Solved)?;
            self.unsaved.clear();
            self.next_save = Instant::now() + started.elapsed() * REST_FACTOR;
        }
        Ok(self.unsaved.is_empty() || self.stream.is_some())
    }

    pub fn close(mut self) -> Result<(), Failure> {
        let Some(mut stream) = self.stream.as_ref() else {
            return self.save_if_due(true).map(drop);
        };
        let draft = self.merge(Vec::new(), Levels::All);
        let written = stream.write_all(draft.ok_or_else(|| self.refusal())?.bytes());
        written.map_err(|cause| Failure::file("write", &self.path, cause))
    }

    fn save(&self, levels: Levels) -> Result<(), Failure> {
        // The file itself is replaced, so runs take turns by its folder.
        let _lock = Lock::exclusive(self.path.parent().unwrap_or(&self.path))?;
        let read = || match fs::read(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            bytes => bytes.map_err(|cause| Failure::file("read", &self.path, cause)),
        };
        loop {
            let old = read()?;
            let new = self
                .merge(old.clone(), levels)
                .ok_or_else(|| self.refusal())?;
            if new.bytes() == old {
                return Ok(());
            }
            // An editor takes no lock, and may have saved while we merged.
            if read()? == old {
                return replace(&self.path, new.bytes());
            }
        }
    }

    fn merge(&self, bytes: Vec<u8>, levels: Levels) -> Option<Draft> {
        let mut draft = Draft::read(bytes)?;
        let mut places = draft.find(self.entries);
        let is_wanted = |index: &usize| levels == Levels::All || self.unsaved.contains_key(index);
        let lacking = (0..places.len()).filter(|&index| places[index].is_none());
        let lacking: Vec<_> = lacking
            .filter(is_wanted)
            .map(|index| &self.entries[index])
            .collect();
        if !lacking.is_empty() {
            draft = draft.with_levels(&self.writer, &lacking)?;
            places = draft.find(self.entries);
        }
        let routes = self
            .unsaved
            .iter()
            .map(|(&index, route)| Some((places[index]?, &route[..])));
        draft.with_solutions(routes.collect::<Option<_>>()?)
    }

    /// Whether the file could take a solution for every chosen level.
    fn try_out(&self, bytes: Vec<u8>) -> Option<Draft> {
        let draft = self.merge(bytes, Levels::All)?;
        let places = draft.find(self.entries).into_iter().flatten();
        let routes: HashMap<_, _> = places.map(|place| (place, &TRIAL_ROUTE[..])).collect();
        draft.with_solutions(routes)
    }

    fn refusal(&self) -> Failure {
        let cause = "it is not a plain .sok file; give -o another file";
        Failure::file("add solutions to", &self.path, cause)
    }
}

/// The real path of a file, which is created if need be, or else the open pipe or device.
fn open(path: &Path) -> io::Result<(PathBuf, Option<File>)> {
    let file = File::options().append(true).create(true).open(path)?;
    Ok(if file.metadata()?.is_file() {
        (path.canonicalize()?, None)
    } else {
        (path.to_owned(), Some(file))
    })
}
