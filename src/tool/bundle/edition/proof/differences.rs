//! Compares a crate's functions, and proposes repairs for those that differ or do not compile.

use std::collections::{BTreeMap, BTreeSet};

use super::destructors::{Destructors, Effect};
use super::suggestions::{blamed, Blamed};
use super::Objection;
use crate::bundle::edition::repair::{Captured, Receiver, Repair, Temporary};
use crate::bundle::edition::unlink::{Span, Unlinked};
use crate::bundle::rustc::mir::{first_difference, Function, Leniency, Printed};
use crate::cli::json::Json;

pub struct Comparison<'a> {
    pub unlinked: &'a Unlinked,
    /// The crate's functions in its own edition.
    pub own: &'a [Printed<'a>],
    pub destructors: Destructors<'a>,
    /// Whether the program can tell `!` from `()`.
    pub names_types: bool,
}

/// By the span of each temporary whose drop may show, the spans of its drops.
type Drops<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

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
                    let place = self.place(function.lines().map(|line| line.span));
                    return objection
                        .or(Some(Objection::new(place, "a macro declares other items")));
                }
            };
            match (&mut objection, found) {
                (Some(first), Some(found)) => first.repairs.extend(found.repairs),
                (_, found) => objection = objection.or(found),
            }
        }
        objection
    }

    fn difference(&self, printed: &Printed, judges: &Printed) -> Option<Objection> {
        let functions = [printed, judges].map(Function::parse);
        let [own, judges] = &functions;
        let normalised = |step| self.normalised(step);
        let without = |ignored: &dyn Fn(&str) -> bool| {
            let ignores_drop = &|type_name: &str, span: &str| {
                ignored(span) || self.destructors.effect(type_name) == Effect::Plain
            };
            let leniency = Leniency {
                ignores_drop,
                normalised: &normalised,
            };
            let spans = first_difference([own, judges], &leniency)?;
            // A step of a standard macro has no span in the bundle.
            Some(self.place(spans.into_iter().chain(own.lines().map(|line| line.span))))
        };
        without(&|_| false)?;

        let (drops, other_drops) = (self.drops(own), self.drops(judges));
        let all = drops.keys().chain(other_drops.keys()).copied();
        let moved: BTreeSet<&str> = all
            .filter(|it| drops.get(it) != other_drops.get(it))
            .collect();
        if let Some(place) = without(&|span| moved.contains(span)) {
            let mut objection = Objection::new(place, "it calls other code, or drops other values");
            objection.repairs = self.repairs_in(printed, own, &[]);
            return Some(objection);
        }
        // The temporaries explain all. Of those, the ones to blame make a difference on their own.
        let is_guilty = |it: &&str| without(&|span| span != *it && moved.contains(span)).is_some();
        let mut guilty: Vec<&str> = moved.iter().copied().filter(is_guilty).collect();
        if guilty.is_empty() {
            guilty.extend(&moved);
        }
        let cause = "a temporary is dropped at another time; give it a name with `let`";
        let mut objection = Objection::new(self.place(guilty.iter().copied()), cause);
        objection.repairs = self.temporaries(own, &|span| guilty.contains(&span));
        Some(objection)
    }

    /// For a crate that compiles in its own edition only.
    pub fn repairs_for<'j>(&self, errors: impl Iterator<Item = &'j Json>) -> Vec<Repair> {
        let blamed: Vec<Blamed> = errors.flat_map(|it| blamed(it, self.unlinked)).collect();
        let is_temporary = |span: &str| {
            let span = self.unlinked.span(span);
            blamed
                .iter()
                .any(|it| it.is_temporary && Some(&it.span) == span.as_ref())
        };
        let mut repairs = Vec::new();
        for printed in self.own {
            let function = Function::parse(printed);
            if function
                .lines()
                .any(|line| self.is_blamed(line.span, &blamed))
            {
                repairs.extend(self.repairs_in(printed, &function, &blamed));
                repairs.extend(self.temporaries(&function, &is_temporary));
            }
        }
        // One that a standard macro has made is known only to the error.
        repairs.extend(blamed.iter().filter(|it| it.is_temporary).map(|it| {
            Repair::Temporary(Temporary {
                span: it.span.clone(),
                end: None,
                is_moved: false,
            })
        }));
        repairs
    }

    fn is_blamed(&self, span: &str, blamed: &[Blamed]) -> bool {
        let overlaps = |span: Span| {
            blamed
                .iter()
                .any(|it| it.span.start < span.end && span.start < it.span.end)
        };
        self.unlinked.span(span).is_some_and(overlaps)
    }

    /// The first of the spans that is in the bundle.
    fn place<'s>(&self, spans: impl IntoIterator<Item = &'s str>) -> usize {
        let mut own = spans
            .into_iter()
            .filter_map(|span| self.unlinked.span(span));
        own.next().map_or(usize::MAX, |span| span.start)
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

    fn drops<'f>(&self, function: &Function<'f>) -> Drops<'f> {
        let mut drops = Drops::new();
        for line in function
            .lines()
            .filter(|line| !line.text.starts_with("drop((*"))
        {
            let Some((name, type_name)) = function.dropped(line) else {
                continue;
            };
            let local = function.locals.get(name).filter(|local| !local.is_named);
            if let Some(local) =
                local.filter(|_| self.destructors.effect(type_name) != Effect::Plain)
            {
                drops.entry(local.span).or_default().insert(line.span);
            }
        }
        drops
    }

    /// Those that are wanted, and all that are dropped with them, whose order must be kept.
    fn temporaries(&self, function: &Function, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Repair> {
        let drops = self.drops(function);
        let wanted = drops.iter().filter(|(span, _)| is_wanted(span));
        let ends: BTreeSet<&str> = wanted.flat_map(|(_, ends)| ends).copied().collect();
        let together = drops.iter().filter(|(_, own)| !own.is_disjoint(&ends));
        let repairs = together.filter_map(|(&span, ends)| {
            let is_it = |line| {
                function
                    .dropped(line)
                    .filter(|it| function.locals.get(it.0).is_some_and(|it| it.span == span))
            };
            Some(Repair::Temporary(Temporary {
                span: self.unlinked.span(span)?,
                end: ends
                    .first()
                    .and_then(|end| self.unlinked.span(end))
                    .map(|end| end.start),
                is_moved: function
                    .lines()
                    .filter_map(is_it)
                    .any(|(name, _)| function.moves(name)),
            }))
        });
        repairs.collect()
    }

    /// For the function's calls of `.into_iter()`, and for its closures and itself as one.
    fn repairs_in(&self, printed: &Printed, function: &Function, blamed: &[Blamed]) -> Vec<Repair> {
        let mut repairs = Vec::from_iter(
            printed
                .closure()
                .map(|it| self.closure(it, false))
                .into_iter()
                .flatten(),
        );
        for line in function.lines() {
            let value = line.text.split_once(" = ").map_or("", |(_, value)| value);
            if let Some((receiver, _)) =
                value.split_once(" as std::iter::IntoIterator>::into_iter(")
            {
                let method = self.unlinked.span(line.name_span).map(|span| span.start);
                repairs.extend(
                    method
                        .zip(Receiver::of(receiver))
                        .map(|(at, it)| Repair::IntoIter(at, it)),
                );
            } else if let Some((_, rest)) = value
                .split_once("{closure@")
                .filter(|it| is_among_starts(it.0))
            {
                let name = rest.split('}').next().unwrap_or_default();
                repairs.extend(self.closure(name, self.is_blamed(line.span, blamed)));
            }
        }
        repairs
    }

    /// What a closure borrows can only cause an error. What it owns can also be dropped elsewhere.
    fn closure(&self, name: &str, is_blamed: bool) -> Vec<Repair> {
        let printed = self.own.iter().find(|it| it.closure() == Some(name));
        let (Some(printed), Some(Span { start, .. })) = (printed, self.unlinked.span(name)) else {
            return Vec::new();
        };
        let mut fields = Function::parse(printed).captures;
        fields.retain(|capture| capture.name.contains("__"));
        let is_wanted = is_blamed || fields.iter().any(|it| !it.is_borrowed);
        let fields = fields.iter().map(|it| Captured {
            path: it.name.replace("__", "."),
            reference: ["&mut ", "&"]
                .into_iter()
                .find(|mark| it.is_borrowed && it.type_name.starts_with(mark)),
            declared: self.place([it.span]),
        });
        let mut repairs =
            Vec::from_iter(is_wanted.then(|| Repair::Captures(start, fields.collect())));
        let is_typed =
            |name: &&str| self.names_types && printed.header.ends_with(&format!(") -> {name} {{"));
        repairs.extend(
            ["!", "()"]
                .into_iter()
                .find(is_typed)
                .map(|it| Repair::Returns(start, it)),
        );
        repairs
    }
}

/// A closure without captures is a constant.
fn is_among_starts(before: &str) -> bool {
    before.is_empty() || before.ends_with("const ZeroSized: ")
}
