//! Compares a crate's functions in both editions, and finds what is to blame where they differ.

use std::collections::BTreeSet;

use super::destructors::Destructors;
use crate::bundle::edition::objection::{Objection, Repair};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::rustc::mir::{first_difference, Function, Printed, Steps};

pub const OTHER_TIME: &str = "a temporary is dropped at another time; give it a name with `let`";

const OTHER_STEPS: &str = "it calls other code; if a macro is called here, write out what it does";

const OTHER_CAPTURES: &str =
    "a closure takes other values; give each field that it uses a variable";

pub struct Comparison<'a> {
    pub unlinked: &'a Unlinked,
    /// The crate's functions in its own edition.
    pub own: &'a [Printed<'a>],
    pub destructors: Destructors<'a>,
    /// Whether the program can tell `!` from `()`.
    pub names_types: bool,
}

impl Comparison<'_> {
    pub fn with(&self, judges: &[Printed]) -> Option<Objection> {
        let mut objection: Option<Objection> = None;
        for index in 0..self.own.len().max(judges.len()) {
            let (own, judges) = (self.own.get(index), judges.get(index));
            let found = match own.zip(judges) {
                Some((own, judges)) if own == judges => None,
                Some((own, judges)) if own.name() == judges.name() => self.difference(own, judges),
                _ => {
                    let function = Function::parse(own.or(judges)?);
                    let place = self.unlinked.culprit([], &function);
                    return objection
                        .or(Some(Objection::new(place, "a macro declares other items")));
                }
            };
            match (&mut objection, found) {
                (Some(first), Some(found)) => first.repairs.extend(found.repairs),
                (_, found) => objection = objection.or(found),
            }
        }
        objection.or_else(|| self.own.iter().find_map(|it| self.quoted_keyword(it)))
    }

    /// Both sides have `r#gen` for the crate's `gen`, which shows if a macro makes a string of it.
    fn quoted_keyword(&self, function: &Printed) -> Option<Objection> {
        function.strings().find(|text| text.contains("r#gen"))?;
        let parsed = Function::parse(function);
        let is_word = |it: &&str| {
            self.unlinked
                .span(it)
                .is_some_and(|it| self.unlinked.text.all[it].contains("r#gen"))
        };
        let place = self.unlinked.culprit(
            parsed.lines().map(|line| line.span).filter(is_word),
            &parsed,
        );
        let cause = "`gen` is a keyword there, and would be printed as `r#gen`; rename it";
        Some(Objection::new(place, cause))
    }

    fn difference(&self, printed: &Printed, judges: &Printed) -> Option<Objection> {
        let functions = [printed, judges].map(Function::parse);
        let [own, judges] = &functions;
        let normalised = |step| self.normalised(step);
        let without = |ignored: &dyn Fn(&str) -> bool| {
            let ignores_drop = &|type_name: &str, span: &str| {
                ignored(span) || self.destructors.is_plain(type_name)
            };
            let read = |function| Steps {
                function,
                ignores_drop,
                normalised: &normalised,
            };
            let spans = first_difference([own, judges].map(read))?;
            Some(spans.map(str::to_owned))
        };
        without(&|_| false)?;

        let ends = |function| BTreeSet::from_iter(self.drops(function).map(|it| (it.1, it.2)));
        let (ends, other_ends) = (ends(own), ends(judges));
        let moved: BTreeSet<&str> = ends
            .symmetric_difference(&other_ends)
            .map(|it| it.0)
            .collect();
        if let Some(spans) = without(&|span| moved.contains(span)) {
            let place = self.unlinked.culprit(spans.iter().map(String::as_str), own);
            let repairs = self.repairs_in(printed, own, &[]);
            let owns = repairs.iter().any(|it| matches!(it, Repair::Owns(..)));
            let cause = if owns { OTHER_CAPTURES } else { OTHER_STEPS };
            return Some(Objection {
                repairs,
                ..Objection::new(place, cause)
            });
        }
        // The temporaries explain all. Of those, the ones to blame make a difference on their own.
        let is_guilty = |it: &&str| without(&|span| span != *it && moved.contains(span)).is_some();
        let mut guilty: Vec<&str> = moved.iter().copied().filter(is_guilty).collect();
        if guilty.is_empty() {
            guilty.extend(&moved);
        }
        let mut objection = Objection::new(
            self.unlinked.culprit(guilty.iter().copied(), own),
            OTHER_TIME,
        );
        objection.repairs.push(self.temporaries(own, &guilty, &[]));
        Some(objection)
    }

    fn normalised(&self, mut step: String) -> String {
        for shim in ["edition_shims::ArrayByValue", "edition_shims::BoxByValue"] {
            step = step.replace(shim, "std::iter::IntoIterator");
        }
        // Stable Rust cannot give `!` an impl of its own, so only a type's name tells it from `()`.
        let callee = step.trim_start_matches(['_', ' ', '=', '<']);
        let is_standard = callee.starts_with("std::") && !callee.starts_with("std::any::");
        match self.names_types && !is_standard {
            true => step,
            false => step.replace('!', "()").replace(", ()>", ">"),
        }
    }
}
