//! Proposes repairs for a function that differs between the editions, or compiles in only one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::differences::Comparison;
use super::suggestions::{blamed, Blamed};
use crate::bundle::edition::objection::{Captured, Receiver, Repair, Temporary};
use crate::bundle::edition::text::Span;
use crate::bundle::rustc::mir::{Function, Printed};
use crate::cli::json::Json;

impl Comparison<'_> {
    /// For a crate that compiles in its own edition only.
    pub fn repairs_for(&self, errors: &[&Json]) -> Vec<Repair> {
        let blamed: Vec<Blamed> = errors
            .iter()
            .flat_map(|it| blamed(it, self.unlinked))
            .collect();
        let mut repairs = Vec::new();
        for printed in self.own {
            let function = Function::parse(printed);
            let spans: Vec<Span> = function
                .lines()
                .filter_map(|it| self.unlinked.span(it.span))
                .collect();
            let own = blamed
                .iter()
                .filter(|it| spans.iter().any(|span| it.overlaps(span)));
            if own.clone().next().is_some() {
                let temporaries: Vec<Span> = own
                    .filter(|it| it.is_temporary)
                    .map(|it| it.span.clone())
                    .collect();
                repairs.push(self.temporaries(&function, &[], &temporaries));
                repairs.extend(self.repairs_in(printed, &function, &blamed));
            }
        }
        repairs
    }

    /// Each drop of a temporary that may show: the temporary's name and span, and the drop's span.
    pub(super) fn drops<'f>(
        &'f self,
        function: &'f Function,
    ) -> impl Iterator<Item = (&'f str, &'f str, &'f str)> {
        function.lines().filter_map(|line| {
            let (name, type_name) = function.dropped(line)?;
            let local = function.locals.get(name).filter(|local| !local.is_named)?;
            let counts = !line.text.contains("(*") && !self.destructors.is_plain(type_name);
            counts.then_some((name, local.span, line.span))
        })
    }

    /// `errors` blame some more, whose drop may not show.
    pub(super) fn temporaries(
        &self,
        function: &Function,
        guilty: &[&str],
        errors: &[Span],
    ) -> Repair {
        let mut ends = BTreeMap::new();
        ends.extend(self.drops(function).map(|(name, _, end)| (name, end)));
        let each = ends.into_iter().map(|(name, end)| {
            let declared = function.locals[name].span;
            let span = (self.unlinked.span(declared)).or_else(|| self.call_of_vec(function, name));
            Temporary {
                is_guilty: guilty.contains(&declared)
                    || errors.iter().any(|it| Some(it) == span.as_ref()),
                span,
                end: Some(self.unlinked.place(end)),
                is_moved: function.moves(name),
            }
        });
        let mut all: Vec<Temporary> = each.collect();
        for span in errors.iter().cloned().map(Some) {
            if all.iter().all(|it| it.span != span) {
                all.push(Temporary {
                    span,
                    is_guilty: true,
                    end: None,
                    is_moved: false,
                });
            }
        }
        all.sort_by_key(|it| it.span.as_ref().map(|it| (it.end, Reverse(it.start))));
        Repair::Temporaries(self.unlinked.culprit([], function), all)
    }

    /// A temporary that `vec!` makes has a span in `std`. The first step after it whose code has
    /// such a call is most likely its use.
    fn call_of_vec(&self, function: &Function, local: &str) -> Option<Span> {
        let is_definition = |text: &str| text.split_once(" = ").is_some_and(|it| it.0 == local);
        let later = function
            .lines()
            .skip_while(|line| !is_definition(line.text));
        let start = (later.filter_map(|line| self.unlinked.span(line.span)))
            .find_map(|span| Some(span.start + self.unlinked.text.all[span].find("vec!")?))?;
        let path = self.unlinked.path_to(start)?;
        let (list, index) = self.unlinked.around(&path);
        Some(start..self.unlinked.text.extent(list.get(index + 2)?)?.end)
    }

    /// For the function's calls of `.into_iter()`, and for its closures and itself as one.
    pub(super) fn repairs_in(
        &self,
        printed: &Printed,
        function: &Function,
        blamed: &[Blamed],
    ) -> Vec<Repair> {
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
                repairs.extend(
                    self.closure(
                        name,
                        self.unlinked
                            .span(line.span)
                            .is_some_and(|span| blamed.iter().any(|it| it.overlaps(&span))),
                    ),
                );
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
        let owned = fields.iter().filter(|it| !it.is_borrowed);
        let owned: Vec<String> = owned.map(|it| it.name.to_owned()).collect();
        fields.retain(|capture| capture.name.contains("__"));
        let is_wanted = is_blamed || fields.iter().any(|it| !it.is_borrowed);
        let fields = fields.iter().map(|it| Captured {
            path: it.name.replace("__", "."),
            reference: ["&mut ", "&"]
                .into_iter()
                .find(|mark| it.is_borrowed && it.type_name.starts_with(mark)),
            declared: self.unlinked.place(it.span),
        });
        let mut repairs =
            Vec::from_iter(is_wanted.then(|| Repair::Captures(start, fields.collect())));
        repairs.extend((!owned.is_empty()).then_some(Repair::Owns(start, owned)));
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
