//! What one source says about a problem. The first source that speaks of a rule decides it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::helper::{Helper, Role};
use crate::cli::program::Failure;
use crate::cli::units::{bytes, duration};
use crate::judge::compare::Wishes;
use crate::judge::score::Objective;
use crate::project::judges::Stack;
use crate::project::{Judge, ProblemKeys};

/// Where a limit or a rule comes from, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Option,
    /// The problem's table in `Cargo.toml`.
    Key,
    Package,
    /// A file in the problem's folder that is named after its job, such as `checker.py`.
    FileName,
    Judge,
    /// The running times of the package's own solutions.
    Solutions,
    /// Nobody has said, so it is the usual value.
    Guess,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule<T> {
    pub value: T,
    pub origin: Origin,
}

/// Sizes are in bytes.
#[derive(Clone, Default)]
pub struct Stated {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub stack: Option<u64>,
    pub output: Option<u64>,
    pub wishes: Wishes,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub interactive: bool,
    pub objective: Option<Objective>,
    pub self_scored: bool,
    pub helpers: BTreeMap<Role, Helper>,
}

impl Stated {
    /// All but the helpers, which take a crate to resolve.
    pub(super) fn by_keys(keys: &ProblemKeys) -> Result<Stated, Failure> {
        let wishes = Wishes {
            exact: keys.exact,
            tokens: keys.tokens,
            tolerance: keys.tolerance,
            ignore_case: keys.ignore_case,
        };
        if wishes.is_contradictory() {
            let name = &keys.name;
            return Err(format!(
                "`{name}` is `exact`, which rules out its `tokens` and `tolerance`"
            )
            .into());
        }
        Ok(Stated {
            time: keys.time_limit.map(duration),
            memory: keys.memory_limit.map(bytes),
            stack: keys.stack_limit.map(bytes),
            output: keys.output_limit.map(bytes),
            wishes,
            input_file: keys.input_file.clone(),
            output_file: keys.output_file.clone(),
            interactive: keys.interactive,
            objective: keys.objective.as_deref().and_then(Objective::from_name),
            self_scored: keys.self_scored,
            helpers: BTreeMap::new(),
        })
    }

    pub(super) fn by_judge(judge: &Judge) -> Stated {
        Stated {
            memory: judge.memory_limit,
            output: judge.output_limit,
            stack: match judge.stack {
                Some(Stack::Bytes(bytes)) => Some(bytes),
                Some(Stack::Unlimited) | None => None,
            },
            ..Stated::default()
        }
    }
}

/// Every source, in the order of `Origin`.
pub struct Sources(pub Vec<(Origin, Stated)>);

impl Sources {
    pub fn first<T>(&self, ask: impl Fn(&Stated) -> Option<T>) -> Option<Rule<T>> {
        let mut sources = self.0.iter();
        sources.find_map(|(origin, stated)| {
            let origin = *origin;
            ask(stated).map(|value| Rule { value, origin })
        })
    }

    pub fn first_or<T>(&self, value: T, ask: impl Fn(&Stated) -> Option<T>) -> Rule<T> {
        let origin = Origin::Guess;
        self.first(ask).unwrap_or(Rule { value, origin })
    }

    pub fn value<T>(&self, ask: impl Fn(&Stated) -> Option<T>) -> Option<T> {
        self.first(ask).map(|rule| rule.value)
    }

    pub fn any(&self, ask: impl Fn(&Stated) -> bool) -> bool {
        self.0.iter().any(|(_, stated)| ask(stated))
    }

    /// Unlike a limit, each part of a comparison may come from another source.
    pub fn wishes(&self) -> Wishes {
        let weakest_first = self.0.iter().rev();
        weakest_first.fold(Wishes::default(), |weaker, (_, stated)| {
            stated.wishes.over(weaker)
        })
    }
}
