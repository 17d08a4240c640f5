//! Replays the draws of a tape, and records those that are really made.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::panic::Location;

use super::tape::{self, Draw, Kind};

/// A place in the generator's source.
#[derive(Clone, Copy)]
pub struct Site(i64);

impl Site {
    #[track_caller]
    pub fn of_caller() -> Site {
        let place = Location::caller();
        let (line, column) = (i64::from(place.line()), i64::from(place.column()));
        Site(line << 32 | column << 16 | (place.file().len() as i64) << 1)
    }

    /// For a call that makes draws of two sorts.
    pub fn beside(self) -> Site {
        Site(self.0 + 1)
    }
}

pub struct Recorder {
    /// What each site has yet to replay, last first.
    waiting: RefCell<BTreeMap<i64, Vec<Vec<i64>>>>,
    pub made: RefCell<Vec<Draw>>,
    file: Option<String>,
}

impl Recorder {
    pub fn of_file(file: Option<&String>) -> Recorder {
        let text = file.and_then(|file| fs::read_to_string(file).ok());
        let mut recorder = Recorder::of(text.and_then(|it| tape::read(&it)).unwrap_or_default());
        recorder.file = file.cloned();
        recorder
    }

    pub fn of(draws: Vec<Draw>) -> Recorder {
        let mut waiting = BTreeMap::<i64, Vec<Vec<i64>>>::new();
        for draw in draws.into_iter().rev() {
            waiting.entry(draw.site).or_default().push(draw.values);
        }
        Recorder {
            waiting: RefCell::new(waiting),
            made: RefCell::default(),
            file: None,
        }
    }

    /// The site's next values on the tape, moved into the range.
    pub fn replayed(&self, site: Site, range: &RangeInclusive<i64>) -> Vec<i64> {
        let mut waiting = self.waiting.borrow_mut();
        let values = waiting.get_mut(&site.0).and_then(Vec::pop);
        let in_range = |value: i64| value.clamp(*range.start(), *range.end());
        values.into_iter().flatten().map(in_range).collect()
    }

    /// Exactly `count` values: those on the tape, and then fresh ones. Fresh ones are random, so
    /// that a generator's loop until two draws differ comes to an end.
    pub fn proposal(
        &self,
        site: Site,
        range: &RangeInclusive<i64>,
        count: i64,
        fresh: impl FnOnce(i64, i64) -> Vec<i64>,
    ) -> Vec<i64> {
        let mut values = self.replayed(site, range);
        if values.len() < count as usize {
            values.extend(fresh(*range.start(), *range.end()));
        }
        values.truncate(count as usize);
        values
    }

    pub fn record(&self, site: Site, kind: Kind, range: &RangeInclusive<i64>, values: &[i64]) {
        self.made.borrow_mut().push(Draw {
            site: site.0,
            kind,
            low: *range.start(),
            high: *range.end(),
            values: values.to_vec(),
        });
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some(file) = &self.file {
            // Some file systems flush a file that was truncated, which is slow.
            let _ = fs::remove_file(file);
            fs::write(file, tape::write(&self.made.borrow())).expect("cannot write the tape");
        }
    }
}
