//! What the compiler says in words: the rewrites that its lints propose, as for
//! `cargo fix --edition`, and the places of its errors.

use super::output::Output;
use crate::bundle::edition::objection::{Edit, Objection, Repair};
use crate::bundle::edition::text::{Span, OUTSIDE};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::is_among;
use crate::cli::json::Json;
use crate::project::package::{string, Edition};

/// The linker respells paths, and the bundle allows the next two. (`unsafe_op_in_unsafe_fn` goes by
/// the code E0133.) `up` sees to `gen`, and temporaries are rewritten only where they differ.
const HANDLED_ELSEWHERE: &str = "absolute_paths_not_starting_with_crate static_mut_refs E0133 \
    keyword_idents_2024 if_let_rescope tail_expr_drop_order";

/// These propose `.iter()`, which in a macro would also change the calls with a `Vec`.
const UNFIT_FOR_MACROS: &str = "array_into_iter boxed_slice_into_iter";

pub fn of_lints(diagnostics: &[Json], unlinked: &Unlinked) -> Option<Objection> {
    let mut objection: Option<Objection> = None;
    for diagnostic in diagnostics {
        let (lint, edits) = (
            string(&diagnostic["code"]["code"]),
            edits(diagnostic, unlinked),
        );
        let Some(place) = edits.first().map(|edit| edit.span.start) else {
            continue;
        };
        if diagnostic["level"].as_str() == Some("warning")
            && !is_among(&lint, HANDLED_ELSEWHERE)
            && !(is_among(&lint, UNFIT_FOR_MACROS) && unlinked.is_in_rules(place))
        {
            let first = || Objection::new(place, string(&diagnostic["message"]));
            objection
                .get_or_insert_with(first)
                .repairs
                .push(Repair::Edits(edits));
        }
    }
    objection
}

/// The first error of a compilation in this edition.
pub fn of_error(output: &Output, edition: Edition, unlinked: &Unlinked) -> Objection {
    let first = output.errors().first().copied().unwrap_or(&Json::Null);
    let place = blamed(first, unlinked)
        .first()
        .map_or(OUTSIDE, |it| it.span.start);
    let cause = format!(
        "this does not compile in edition {edition}: {}",
        string(&first["message"])
    );
    Objection {
        is_error: true,
        ..Objection::new(place, cause)
    }
}

/// A closure that borrows a field through a reference may outlive its function only since 2021.
/// The compiler proposes `move`, which takes the reference.
pub fn of_escaping_closures(errors: &[&Json], unlinked: &Unlinked) -> Vec<Repair> {
    let escaping = errors
        .iter()
        .filter(|it| string(&it["code"]["code"]) == "E0373");
    escaping
        .map(|it| Repair::Edits(edits(it, unlinked)))
        .collect()
}

/// The temporaries that a rewrite has taken out of the reach of their `let`.
pub fn of_short_temporaries(errors: &[&Json], unlinked: &Unlinked) -> Vec<Repair> {
    let short = errors
        .iter()
        .filter(|it| string(&it["code"]["code"]) == "E0716");
    let first = short.filter_map(|it| blamed(it, unlinked).into_iter().next());
    first.map(|it| Repair::Extension(it.span)).collect()
}

/// Where rustc is not sure, as when it names a new type parameter, the comparison has the last word.
fn edits(diagnostic: &Json, unlinked: &Unlinked) -> Vec<Edit> {
    let of_kind = |wanted| {
        let mut children = diagnostic["children"]
            .items()
            .iter()
            .map(|it| it["spans"].items());
        children.find(|it| {
            it.iter()
                .any(|it| it["suggestion_applicability"].as_str() == Some(wanted))
        })
    };
    let spans = of_kind("MachineApplicable").or(of_kind("MaybeIncorrect"));
    let edit = |json: &Json| {
        let (span, text) = (
            span_of(json, unlinked)?,
            string(&json["suggested_replacement"]),
        );
        Some(Edit { span, text })
    };
    let edits: Option<Vec<Edit>> = spans.unwrap_or_default().iter().map(edit).collect();
    // An edit that only adds a comment is advice for a person.
    let is_code = |edit: &Edit| !edit.text.trim_start().starts_with("//");
    edits.into_iter().flatten().filter(is_code).collect()
}

fn span_of(json: &Json, unlinked: &Unlinked) -> Option<Span> {
    let start = unlinked.start_of(json["file_name"].as_str()?)?;
    let offset = |key: &str| Some(start + json[key].as_f64()? as usize);
    Some(offset("byte_start")?..offset("byte_end")?)
}

/// A place that an error points at.
pub struct Blamed {
    pub span: Span,
    /// Whether it is a temporary that lives too long or not long enough.
    pub is_temporary: bool,
}

impl Blamed {
    pub fn overlaps(&self, span: &Span) -> bool {
        self.span.start < span.end && span.start < self.span.end
    }
}

/// The main place of each error comes first. One in a standard macro is that macro's call.
pub fn blamed(error: &Json, unlinked: &Unlinked) -> Vec<Blamed> {
    let mut spans: Vec<&Json> = error["spans"].items().iter().collect();
    spans.sort_by_key(|span| span["is_primary"].as_bool() != Some(true));
    let blamed = spans.into_iter().filter_map(|json| {
        let label = string(&json["label"]);
        let callers = std::iter::successors(Some(json), |it| Some(&it["expansion"]["span"]));
        let mut callers = callers.take_while(|it| !it.is_null());
        Some(Blamed {
            span: callers.find_map(|it| span_of(it, unlinked))?,
            is_temporary: label.starts_with("a temporary with")
                || label.starts_with("creates a temporary"),
        })
    });
    blamed.collect()
}
