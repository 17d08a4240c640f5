//! A scored problem's tree of groups. `judge::grade` adds a run's results up along it.

use std::path::{Path, PathBuf};

pub struct Group {
    /// Such as `secret/small`. The root has none.
    pub name: String,
    /// In the order in which the judge would run them.
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    pub acceptance: Acceptance,
    /// Whether the members after the first that fails do not count.
    pub stops_at_failure: bool,
    /// Earlier groups that must pass, or else this one scores 0.
    pub required: Vec<String>,
    pub maximum: Option<f64>,
    /// If the package's own grader decides, its arguments.
    pub grader_flags: Option<Vec<String>>,
}

pub enum Member {
    Case {
        input: PathBuf,
        /// Its score if it passes and the checker gives none.
        accepted: f64,
        rejected: f64,
    },
    Group(Group),
}

/// How the members' scores make the group's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aggregation {
    Sum,
    Mean,
    Least,
    Most,
    /// The group's maximum if all pass, and otherwise 0.
    AllOrNothing,
}

/// How the members' verdicts make the group's.
#[derive(Clone, Copy, Default)]
pub struct Acceptance {
    pub always: bool,
    pub if_any_passes: bool,
    /// Whether a failed group has its first failure's verdict, and not its worst's.
    pub tells_first_failure: bool,
}

impl Group {
    pub fn named(name: &str) -> Group {
        Group {
            name: name.to_owned(),
            members: Vec::new(),
            aggregation: Aggregation::Sum,
            acceptance: Acceptance::default(),
            stops_at_failure: false,
            required: Vec::new(),
            maximum: None,
            grader_flags: None,
        }
    }
}

impl Member {
    pub fn case(input: &Path, accepted: f64) -> Member {
        Member::Case {
            input: input.to_owned(),
            accepted,
            rejected: 0.0,
        }
    }
}
